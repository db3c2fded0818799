//! Events in words: those that happen, and those that would.

use rift_engine::{End, Entity, Event, Held, How};
use rift_ir::{Action, CardType, MarkDefinition, Period, Zone};
use rift_scenario::describe_period;

use super::Teller;
use super::lines::{Level, Line, Topic};
use crate::table::memory::{Memory, Mention};
use crate::table::text::{Text, counted, text};

impl Teller<'_, '_> {
    pub(super) fn happening(&mut self, event: &Event) {
        self.open_combat_damage(event);
        match event.action {
            Action::GAIN_POINTS | Action::LOSE_POINTS => return self.points(event),
            Action::Conquer | Action::Hold => return self.scoring(event),
            Action::Start { period: Period::Combat } => self.log.lines.supersede(Topic::Showdown),
            Action::BurnOut => self.log.is_burning_out = true,
            _ => {}
        }
        let line = match event.entity() {
            Some(subject) => self.of_subject(event, subject),
            None => self.of_player(event),
        };
        line.into_iter().for_each(|line| self.say(line));
    }

    pub(super) fn open_combat_damage(&mut self, event: &Event) {
        let is_combat_damage = event.action == Action::Deal && event.how.contains(How::COMBAT_DAMAGE);
        if is_combat_damage && !std::mem::replace(&mut self.log.is_dealing_combat_damage, true) {
            self.say(Line::plain(Level::Action, "the units in the combat deal their damage"));
        }
        self.log.is_dealing_combat_damage &= event.action != Action::End { period: Period::Combat };
    }

    fn of_subject(&self, event: &Event, subject: Entity) -> Option<Line> {
        let (memory, seating, amount) = (self.memory, &self.memory.seating, event.amount);
        let known = subject.object().and_then(|id| match event.to {
            End::Zone(_) => memory.moved(id.slot, event.from),
            _ => memory.known(id),
        });
        let mention = |speaker| match subject {
            Entity::Object(_) => memory.mention(known, speaker),
            _ => memory.entity(subject, speaker),
        };
        let by_player = |level, verb: &str| match event.by {
            Some(player) => Line::after(level, seating.does(player, verb), mention(event.by)),
            None => Line::after(level, format!("the rules {verb}"), mention(None)),
        };
        let done = |verb| by_player(self.level(), verb);
        let it = |one: &str, several: &str| Line::before(Level::Detail, mention(None), [one, several]);
        let is = |state: &str| it(&format!("is {state}"), &format!("are {state}"));
        let owner = subject.object().and_then(|id| memory.whereabouts(id.slot)).map(|it| it.controller);
        let end = |preposition: &str, end| match end {
            End::At(location) => text![preposition, memory.location(location)],
            End::Host(host) => text![preposition, memory.object(host)],
            End::Zone(zone) => owner.map(|owner| text![preposition, seating.zone(owner, zone)]).into(),
            End::None | End::Mark(_) | End::Held { .. } => Text::default(),
        };
        let is_rune = known.is_some_and(|it| it.object.is(CardType::Rune));
        let state = event.how.contains(How::EXHAUSTED).then_some(", exhausted");
        Some(match event.action {
            // Paying with runes, and the exhausting of a standard move, go without saying.
            Action::Ready | Action::Exhaust if is_rune && !event.how.contains(How::BY_EFFECT) => return None,
            Action::Exhaust if self.cause.is_none() => return None,
            Action::Recycle if is_rune && !event.how.contains(How::BY_EFFECT) => {
                by_player(Level::Detail, "recycle").then(" for Power")
            }
            Action::Put if (event.from, event.to) == (End::Zone(Zone::Chain), End::Zone(Zone::Trash)) => return None,
            Action::Ready if self.cause.is_none() => done("ready"),
            Action::Draw => done("draw"),
            Action::Discard => done("discard"),
            Action::Recycle => done("recycle"),
            Action::Burn => done("burn"),
            Action::Channel => done("channel").then(state),
            Action::Hide => done("hide").then(end(" at ", event.at.map_or(End::None, End::At))),
            Action::Reveal => by_player(Level::Detail, "reveal").then(end(" from ", event.from)),
            Action::Look => done("look at").then(end(" in ", event.from)),
            Action::ShowOff => done("show off"),
            Action::Move if event.how.contains(How::STANDARD_MOVE) => done("move").then(end(" to ", event.to)),
            Action::Move => it("moves", "move").then(end(" to ", event.to)),
            Action::Enter => it("enters", "enter").then(end(" at ", event.to)).then(state),
            Action::Kill => it("dies", "die"),
            Action::Put if event.to == End::Zone(Zone::Deck) => {
                let side = if event.how.contains(How::BOTTOM) { " to the bottom of " } else { " on top of " };
                it("goes", "go").then(end(side, event.to))
            }
            Action::Put => it("goes", "go").then(end(" to ", event.to)),
            Action::Recall => is("recalled").then(end(" to ", event.to)),
            Action::Attach => is("attached").then(end(" to ", event.to)),
            Action::Detach => is("detached").then(end(" from ", event.from)),
            Action::Attack => it("attacks", "attack").about(Topic::Designation),
            Action::Defend => it("defends", "defend").about(Topic::Designation),
            Action::Deal => {
                let source = event.with.filter(|&it| Some(it) != self.cause && !event.how.contains(How::COMBAT_DAMAGE));
                let source = source.map(|source| text![" from ", memory.object(source)]);
                it("takes", "take").then(format!(" {amount} damage")).then(source)
            }
            Action::Prevent => {
                Line::after(Level::Detail, format!("{amount} damage to"), mention(None)).then(" is prevented")
            }
            Action::Heal => it("heals", "heal"),
            Action::SpendBuff => by_player(Level::Detail, "spend the buff of"),
            Action::Mark | Action::Unmark { .. } => self.marking(event, subject, mention(None))?,
            Action::Own { .. } => by_player(Level::Detail, &format!("use {} on", own_action(event)?)),
            Action::Search | Action::Shuffle => {
                let (End::Zone(zone), Some(owner)) = (event.from, subject.player()) else { return None };
                let verb = if event.action == Action::Search { "search " } else { "shuffle " };
                Line::plain(Level::Detail, seating.does(event.by?, verb) + &seating.zone(owner, zone))
            }
            // Other entries tell of these, or the player's own event does.
            Action::Play
            | Action::Use
            | Action::Trigger
            | Action::Choose
            | Action::Control
            | Action::Give
            | Action::Reach
            | Action::Transform
            | Action::WinCombat
            | Action::End { .. } => return None,
            action => is(action.facts().purpose.strip_prefix("be ")?),
        })
    }

    fn of_player(&self, event: &Event) -> Option<Line> {
        let (memory, amount) = (self.memory, event.amount);
        let here = event.at.map(|at| text![" at ", memory.location(at)]);
        let does = |verb: &str| Some(memory.seating.does(event.by?, verb));
        let detail = |verb: &str| Some(Line::plain(Level::Detail, does(verb)?));
        match event.action {
            Action::Start { period: Period::Showdown } => {
                Some(Line::plain(Level::Action, text!["a showdown begins", here]).about(Topic::Showdown))
            }
            Action::Start { period: Period::Combat } => {
                Some(Line::plain(Level::Action, text!["a combat begins", here]))
            }
            Action::End { period: Period::Combat } => Some(Line::plain(Level::Action, "the combat ends")),
            Action::WinCombat => Some(Line::plain(Level::Action, does("win the combat")?)),
            Action::Tie => {
                Some(Line::plain(Level::Action, "both sides still have units, so the attackers are recalled"))
            }
            Action::BurnOut => Some(Line::plain(Level::Action, does("burn out, having no card left in the deck")?)),
            Action::GAIN_XP => detail(&format!("gain {amount} XP")),
            Action::SPEND_XP => detail(&format!("spend {amount} XP")),
            Action::Add => detail(&format!("add {} to the rune pool", counted(amount, "resource"))),
            Action::Predict => detail(&format!("predict {amount}")),
            Action::Flip => detail(if amount == rift_ir::HEADS { "flip heads" } else { "flip tails" }),
            Action::Roll => detail(&format!("roll a {amount}")),
            Action::Own { .. } => detail(&format!("use {}", own_action(event)?)),
            _ => None,
        }
    }

    fn marking(&self, event: &Event, holder: Entity, mention: Mention) -> Option<Line> {
        let (index, mark) = (self.memory.index, event.mark()?);
        let name = index.mark_name(mark);
        let counters = Held::Counters(name, event.amount).to_string();
        let (verb, what) = match (event.action, index.mark_definition(mark).is_none_or(MarkDefinition::is_counter)) {
            (Action::Mark, true) => ("get", counters),
            (Action::Mark, false) => ("become", name.to_string()),
            (_, true) => ("lose", counters),
            (_, false) => ("stop", format!("being {name}")),
        };
        let line = match holder {
            Entity::Player(player) => Line::plain(Level::Detail, self.memory.seating.does(player, verb)),
            _ => Line::before(Level::Detail, mention, [&format!("{verb}s"), verb]),
        };
        Some(line.then(" ").then(what))
    }
}

/// An event that has not happened: "your Scout would die".
pub(in crate::table) fn would(event: &Event, memory: &Memory<'_>) -> Text {
    let player = || event.by.map_or("a player", |player| memory.seating.name(player));
    let subject = event.entity().map(|subject| Text::from(memory.entity(subject, None)));
    let here = event.at.map(|at| text![" ", memory.location(at)]);
    let by_player = |doing: &str| text![player(), " would ", doing];
    let amount = event.amount;
    match (event.action, subject) {
        (Action::Draw, _) => by_player("draw a card"),
        (Action::Burn, _) => by_player("burn a card"),
        (Action::Channel, _) => by_player("channel a rune"),
        (Action::Search, _) => by_player("search"),
        (Action::Shuffle, _) => by_player("shuffle"),
        (Action::Conquer, _) => text![by_player("conquer"), here],
        (Action::Hold, _) => text![by_player("hold"), here],
        (Action::GAIN_POINTS, _) => by_player(&format!("gain {}", counted(amount, "point"))),
        (Action::LOSE_POINTS, _) => by_player(&format!("lose {}", counted(amount, "point"))),
        (Action::GAIN_XP, _) => by_player(&format!("gain {amount} XP")),
        (Action::SPEND_XP, _) => by_player(&format!("spend {amount} XP")),
        (Action::Add, _) => by_player("add resources"),
        (Action::Tie, _) => "the attackers would be recalled".into(),
        (Action::Start { period }, _) => format!("the {} would begin", describe_period(period)).into(),
        (Action::Own { .. }, on) => text![by_player("use "), own_action(event), on.map(|on| text![" on ", on])],
        (Action::Deal, None) => by_player(&format!("deal {amount} damage")),
        (Action::Deal, Some(unit)) => text![unit, format!(" would take {amount} damage")],
        (Action::Kill, Some(it)) => text![it, " would die"],
        (Action::Give, Some(unit)) => text![unit, format!(" would get {amount:+} [M]")],
        (Action::Reach, Some(unit)) => text![unit, format!(" would reach {amount} [M]")],
        (Action::Put, Some(it)) => text![it, " would change zones"],
        (action @ (Action::Mark | Action::Unmark { .. }), Some(it)) => {
            let verb = if action == Action::Mark { " would get " } else { " would lose " };
            text![it, verb, event.mark().map(|mark| memory.index.mark_name(mark).as_str())]
        }
        (action, Some(it)) => text![it, " would ", action.facts().purpose],
        (action, None) if action.facts().acts_on.is_empty() => by_player(action.facts().purpose),
        (action, None) => text!["cards would ", action.facts().purpose],
    }
}

/// "[Haunt 2]", which needs no form of a verb that the game does not know.
fn own_action(event: &Event) -> Option<String> {
    let Action::Own { verb } = event.action else { return None };
    Some(if event.amount == 1 { format!("[{}]", verb.name) } else { format!("[{} {}]", verb.name, event.amount) })
}
