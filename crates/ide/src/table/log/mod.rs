//! A game as a player would tell it. It is given what the viewer remembers, and never the game.

mod answer;
mod event;
mod lines;
mod score;

pub(super) use event::would;
pub(super) use lines::LogLine;
use lines::{Level, Line, Lines, Topic};
use rift_engine::{AbilityInfo, Answer, Entry, Event, Flags, Location, Matter, ObjectId, PlayerId};
use rift_ir::{Ability, CardType, KeywordRule, Outcome, Period, Resources, Zone};
use rift_scenario::describe_resources;

use super::memory::Memory;
use super::quotes::Quotes;
use super::text::{Text, quoted, text};

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    lines: Lines,
    /// The triggers that are not told yet. One goes on the chain before its event is recorded, and in the middle of
    /// a resolution, so it is told when its own turn comes.
    waiting: Vec<ObjectId>,
    /// A player's points and the Victory Score, for the change of points that is told next.
    score: (i32, i32),
    /// The battlefields whose scoring has been told this turn.
    scored: Vec<(PlayerId, Location)>,
    is_burning_out: bool,
    is_dealing_combat_damage: bool,
    swapping: Option<PlayerId>,
    is_ending_turn: bool,
}

/// Tells one entry.
pub(super) struct Teller<'a, 'l> {
    pub log: &'a mut Log,
    pub memory: &'a Memory<'l>,
    pub quotes: &'a Quotes<'l>,
    pub cause: Option<ObjectId>,
}

impl Log {
    pub fn told(&self) -> usize {
        self.lines.told
    }

    pub fn note_score(&mut self, points: i32, victory: i32) {
        self.score = (points, victory);
    }

    /// Whether the viewer may know of an item on the chain. A hidden card's trigger could still be declined unseen.
    pub fn shows(&self, item: ObjectId, memory: &Memory<'_>) -> bool {
        !self.waiting.contains(&item) || memory.ability(item).is_some_and(|it| memory.known(it.source).is_some())
    }

    pub fn written<'l>(&self, memory: &Memory<'l>, quotes: &Quotes<'l>) -> Vec<LogLine> {
        let waiting = self.waiting.iter().filter(|item| self.shows(**item, memory));
        let waiting = waiting.map(|item| triggering(*item, memory, quotes).written());
        self.lines.iter().map(Line::written).chain(waiting).collect()
    }
}

impl<'l> Teller<'_, 'l> {
    pub fn tell(&mut self, entry: &Entry<'l>, matter: Matter<'l>) {
        let (memory, seating) = (self.memory, &self.memory.seating);
        let (item, is_refusal) = match *entry {
            Entry::Finalized { item } => (Some(item), false),
            Entry::Withdrawn { item } => (Some(item), true),
            Entry::Answered { answer, .. } => (self.cause, answer == Answer::No),
            _ => (self.cause, false),
        };
        if let Some(item) = item.filter(|item| self.log.waiting.contains(item)) {
            let is_withdrawn = matches!(entry, Entry::Withdrawn { .. });
            if is_refusal && !self.log.shows(item, memory) {
                return self.log.waiting.retain(|it| *it != item || !is_withdrawn);
            }
            self.log.waiting.retain(|it| *it != item);
            self.say(triggering(item, memory, self.quotes));
            if is_withdrawn {
                return self.detail("it has nothing to act on, so it leaves the chain");
            }
        }
        match *entry {
            Entry::Answered { player, question, answer, settled } => {
                self.answer(player, question, answer, settled, matter);
            }
            Entry::Began { period: Period::Turn, player } => {
                self.log.scored.clear();
                self.log.is_ending_turn = false;
                self.say(Line::plain(Level::Turn, format!("{} turn", seating.whose(player))));
            }
            Entry::Began { period: Period::EndingPhase, .. } => self.log.is_ending_turn = true,
            Entry::Pending { item, controller, ability: None } => self.play(item, controller),
            Entry::Pending { item, controller, ability: Some(ability) } => match ability.ability {
                Some(Ability::Activated { .. }) => {
                    let name = memory.ability_name_for(Some(controller), ability, Some(item));
                    let used = text![seating.does(controller, "use "), name, words_of(ability, self.quotes)];
                    self.say(Line::plain(Level::Action, used));
                }
                _ => self.log.waiting.push(item),
            },
            Entry::Withdrawn { item } if memory.ability(item).is_none() => {
                self.detail(text![memory.object(item), " cannot be played after all, so the play is undone"]);
            }
            Entry::Resolving { item } => self.say(Line::plain(Level::Action, text![memory.object(item), " resolves"])),
            Entry::Paid { player, ref resources } if *resources != Resources::default() => {
                self.detail(format!("{} {}", seating.does(player, "pay"), describe_resources(resources)));
            }
            Entry::Happened(event) => self.happening(&event),
            Entry::Forbidden(event) => {
                self.stopping(&event, text![would(&event, memory), ", but an effect forbids it"])
            }
            Entry::Replaced { event, by, ability } => self.replacing(&event, by, ability),
            Entry::NoFinalPoint(event) => self.no_final_point(&event),
            Entry::Mistargeted { target, .. } => {
                self.detail(text![memory.entity(target, None), " is no longer a legal target"]);
            }
            Entry::Might { unit, from, to } => {
                self.change(unit, ["goes", "go"], format!(" from {from} [M] to {to} [M]"))
            }
            Entry::Gained { object, keyword } => self.change(object, ["gains", "gain"], format!(" [{keyword}]")),
            // A card had Reaction only for being facedown (811.6).
            Entry::Lost { object, keyword }
                if self.quotes.rule_of(keyword) == Some(KeywordRule::Reaction)
                    && memory.known(object).is_some_and(|it| it.object.played_from == Some(Zone::Facedown)) => {}
            Entry::Lost { object, keyword } => self.change(object, ["loses", "lose"], format!(" [{keyword}]")),
            Entry::Became { object, .. } => self.becoming(object),
            Entry::Controlled { object, by } => {
                let thing = memory.mention(memory.known(object), by);
                let opening = by.map_or("nobody now controls".to_owned(), |by| seating.does(by, "take control of"));
                self.say(Line::after(Level::Detail, opening, thing).about(Topic::Control));
            }
            Entry::ExtraTurn { player } => self.detail(seating.does(player, "get an extra turn after this one")),
            Entry::Removed { player } => self.say(Line::plain(Level::Score, seating.does(player, "lose the game"))),
            Entry::Won { player } => {
                self.log.waiting.clear();
                self.say(Line::plain(Level::Score, seating.does(player, "win the game")));
            }
            Entry::Began { .. }
            | Entry::Finalized { .. }
            | Entry::Withdrawn { .. }
            | Entry::Paid { .. }
            | Entry::Interrupted { .. }
            | Entry::Resumed
            | Entry::Established { .. }
            | Entry::Used(_) => {}
        }
    }

    fn say(&mut self, line: Line) {
        self.log.lines.push(line);
    }

    fn detail(&mut self, text: impl Into<Text>) {
        self.say(Line::plain(Level::Detail, text));
    }

    /// What an effect does is a detail of its resolving. What the rules do of themselves stands alone.
    fn level(&self) -> Level {
        if self.cause.is_some() { Level::Detail } else { Level::Action }
    }

    fn play(&mut self, item: ObjectId, player: PlayerId) {
        let memory = self.memory;
        let card = memory.known(item);
        let from = match memory.came_from(item.slot) {
            _ if card.is_some_and(|it| it.object.has(Flags::TOKEN) && !it.object.is(CardType::Spell)) => {
                Some(" (token)".into())
            }
            // A copy is told as it is made.
            None => return,
            Some(from) if from.zone == Zone::Hand => None,
            Some(from) => Some(match from.location.filter(|_| from.zone == Zone::Facedown) {
                Some(location) => text![" from facedown at ", memory.location(location)],
                None => text![" from ", memory.seating.zone(from.controller, from.zone)],
            }),
        };
        let played = Line::after(self.level(), memory.seating.does(player, "play"), memory.mention(card, Some(player)));
        self.say(played.then(from));
    }

    /// Only on the board, since what a card in a hand gains would tell what it is.
    fn change(&mut self, id: ObjectId, verbs: [&str; 2], rest: String) {
        if let Some(known) = self.memory.known(id).filter(|it| it.object.zone == Zone::Board) {
            let line = Line::before(Level::Detail, self.memory.mention(Some(known), None), verbs);
            let reason = match self.cause {
                Some(_) => None,
                None if self.log.is_ending_turn => Some(" as the turn ends"),
                None => Some(" through an ongoing effect"),
            };
            self.say(line.then(rest).then(reason).about(Topic::Trait));
        }
    }

    fn becoming(&mut self, id: ObjectId) {
        let memory = self.memory;
        let Some(known) = memory.known(id).filter(|it| it.object.zone == Zone::Board) else { return };
        let former = memory.former(id).map(|former| memory.mention(Some(former), None));
        self.detail(text![former.map_or("it".into(), Text::from), " becomes ", memory.description(known)]);
    }

    fn replacing(&mut self, event: &Event, source: ObjectId, ability: Option<&'l Ability>) {
        let info = AbilityInfo { source, keyword: None, ability };
        let name = self.memory.ability_name(info, None);
        let words = self.memory.known(source).map(|_| words_of(info, self.quotes));
        let outcome =
            if let Some(Ability::Replacement { replacement: it }) = ability { Some(&it.outcome) } else { None };
        let would = would(event, self.memory);
        let told = match outcome {
            Some(Outcome::Before { .. } | Outcome::After { .. } | Outcome::Enter { .. }) => text![name, " applies"],
            Some(Outcome::Resize { .. } | Outcome::Prevent { .. }) => text![would, ", but ", name, " changes that"],
            Some(Outcome::Instead { .. }) | None => text![would, ", but ", name, " replaces that"],
        };
        self.stopping(event, text![told, words]);
    }

    /// Tells of an event that something steps into, after what led to it.
    fn stopping(&mut self, event: &Event, text: Text) {
        self.open_combat_damage(event);
        self.scoring(event);
        self.detail(text);
    }
}

fn triggering<'l>(item: ObjectId, memory: &Memory<'l>, quotes: &Quotes<'l>) -> Line {
    let words = memory.ability(item).map(|ability| words_of(ability, quotes));
    Line::plain(Level::Action, text![memory.object(item), " triggers", words])
}

fn words_of<'l>(ability: AbilityInfo<'l>, quotes: &Quotes<'l>) -> Text {
    quotes.ability(ability.ability).map(|words| format!(": {}", quoted(&words))).into()
}
