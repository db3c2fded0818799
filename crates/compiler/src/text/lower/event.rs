//! Things that happen, as patterns. Triggers, replacements, prohibitions, tolls and history all come through here.

use rift_ir::{
    Action, Amount, Binding, Comparison, Component, EventPattern, Filter, Manner, Occurrence, Period, Place, Relation,
    Role, Selector, Status, Var, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::amount::literal;
use super::clause::Clause;
use super::description::status_of;
use super::noun::{Quantifier, names_players};
use super::place::landmark;
use super::{Lowered, Lowerer, Stance, Verb, part, sole, unsupported};
use crate::text::Span;
use crate::text::build::*;
use crate::text::discourse::{Deed, Number, Placed, Rank};
use crate::text::sort::{Holds, Kinds, Need};

/// The subject or the object of a clause.
#[derive(Clone, Debug)]
pub(super) struct Party<'t> {
    pub selector: Selector,
    pub is_player: bool,
    pub quantifier: Quantifier,
    pub number: Number,
    pub words: Span,
    /// The stat that the words name, if the selector is only its bearer: "my Might".
    pub stat: Option<Node<'t>>,
    pub component: Option<Component>,
}

impl Party<'_> {
    pub fn known(selector: Selector, kinds: Kinds) -> Self {
        let is_player = kinds == Kinds::PLAYER;
        Self {
            selector,
            is_player,
            quantifier: Quantifier::Definite,
            number: Number::One,
            words: 0..0,
            stat: None,
            component: None,
        }
    }
}

/// The variables that an event's parts are bound to, for the words after it to refer to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    pub subject: Var,
    pub player: Var,
    pub source: Var,
    pub origin: Var,
    pub destination: Var,
    pub location: Var,
    pub amount: Var,
}

/// The action of a verb that is done to an object, and what that object can be.
pub(super) fn transitive(verb: Verb) -> Option<(Action, Need)> {
    let on_board = Need::on_board;
    let card = |purpose| Need::new(Kinds::CARD | Kinds::RUNE, purpose);
    Some(match verb {
        Verb::Play | Verb::Ambush => {
            (Action::Play, Need::new(Kinds::CARD | Kinds::ABILITY, "be played").from(Zone::Hand))
        }
        Verb::Use | Verb::Activate => (Action::Use, Need::new(Kinds::ABILITY, "be used")),
        Verb::Kill => (Action::Kill, on_board(Kinds::PERMANENT, "be killed")),
        Verb::Banish => (Action::Banish, Need::new(Kinds::CARD | Kinds::ON_BOARD, "be banished")),
        Verb::Recycle => (Action::Recycle, card("be recycled")),
        Verb::Discard => (Action::Discard, Need { zone: Some(Zone::Hand), ..card("be discarded").from(Zone::Hand) }),
        Verb::Draw => (Action::Draw, card("be drawn")),
        Verb::Burn => (Action::Burn, card("be burned")),
        Verb::Put => (Action::Put, card("be put there")),
        Verb::Channel => (Action::Channel, Need::new(Kinds::RUNE, "be channeled")),
        Verb::Hide => (Action::Hide, card("be hidden").from(Zone::Hand)),
        Verb::Reveal => (Action::Reveal, card("be revealed").from(Zone::Hand)),
        Verb::Look => (Action::Look, card("be looked at")),
        Verb::Move => (Action::Move, on_board(Kinds::PERMANENT, "move")),
        Verb::Recall => (Action::Recall, on_board(Kinds::PERMANENT, "be recalled")),
        Verb::Ready => (Action::Ready, on_board(Kinds::ON_BOARD, "be readied")),
        Verb::Exhaust => (Action::Exhaust, on_board(Kinds::ON_BOARD, "be exhausted")),
        Verb::Stun => (Action::Stun, on_board(Kinds::UNIT, "be stunned")),
        Verb::Buff => (Action::Buff, on_board(Kinds::UNIT, "be buffed")),
        Verb::Heal => (Action::Heal, on_board(Kinds::UNIT, "be healed")),
        Verb::Empower => (Action::Empower, on_board(Kinds::ON_BOARD | Kinds::BATTLEFIELD, "be empowered")),
        Verb::Disempower => (Action::Disempower, on_board(Kinds::ON_BOARD | Kinds::BATTLEFIELD, "be disempowered")),
        Verb::Attach | Verb::Equip => (Action::Attach, on_board(Kinds::GEAR, "be attached")),
        Verb::Detach => (Action::Detach, on_board(Kinds::GEAR, "be detached")),
        Verb::Choose => (Action::Choose, Need::ANY),
        Verb::Counter => (
            Action::Counter,
            Need { zone: Some(Zone::Chain), ..Need::new(Kinds::CARD | Kinds::ABILITY, "be countered") },
        ),
        _ => return None,
    })
}

/// The action of a verb that units and their player both do, at a battlefield.
fn contest(clause: &Clause<'_>) -> Option<Action> {
    let is_combat = clause.object.is_some_and(|object| object.is(Rule::time) && object.last_token().word == "combat");
    Some(match clause.verb {
        Verb::Attack => Action::Attack,
        Verb::Defend => Action::Defend,
        Verb::Conquer => Action::Conquer,
        Verb::Hold => Action::Hold,
        Verb::Score if clause.unit().is_none() && !clause.object_is(Rule::tally) => Action::Score,
        Verb::Win if is_combat => Action::WinCombat,
        Verb::Lose if is_combat => Action::LoseCombat,
        _ => return None,
    })
}

const HOST: Need = Need::on_board(Kinds::UNIT, "have a card attached");
pub(super) const DAMAGED: Need = Need::on_board(Kinds::UNIT, "be dealt damage");

impl Lowerer<'_> {
    pub(super) fn new_occasion(&mut self, words: Node<'_>) -> Lowered<Occasion> {
        let mut var = |kinds| self.var(words, Holds::Kinds(kinds));
        Ok(Occasion {
            subject: var(Kinds::OBJECT)?,
            player: var(Kinds::PLAYER)?,
            source: var(Kinds::OBJECT)?,
            origin: var(Kinds::LOCATION)?,
            destination: var(Kinds::LOCATION)?,
            location: var(Kinds::LOCATION)?,
            amount: var(Kinds::all())?,
        })
    }

    /// The subject of a clause, as a test.
    pub(super) fn party<'t>(&mut self, words: Node<'t>, clause: &Clause<'t>) -> Lowered<Party<'t>> {
        self.in_stance(Stance::Test, |this| this.subject(words, clause, Need::ANY))
    }

    /// The subject of a clause, before any choice is made. `need` is what it has to be if it is no player.
    pub(super) fn subject<'t>(&mut self, words: Node<'t>, clause: &Clause<'t>, need: Need) -> Lowered<Party<'t>> {
        let words = sole(words);
        let mut party = Party { words: words.span(), ..Party::known(Selector::This, Kinds::OBJECT) };
        let (noun, need) = match words.rule() {
            Rule::stretch | Rule::victory_score | Rule::harm => return Ok(party),
            Rule::cost_part => {
                let (selector, component) = self.cost_component(words)?;
                return Ok(Party { selector, component: Some(component), quantifier: Quantifier::Bare, ..party });
            }
            Rule::stat_of => {
                party.stat = words.child(Rule::stat);
                (
                    words.child(Rule::owner).unwrap_or_else(|| words.last()),
                    super::amount::bearer(super::amount::stat_set(part(words, Rule::stat)?)?),
                )
            }
            _ if names_players(words) || words.word() == "they" && is_players_verb(clause) => (words, Need::PLAYER),
            _ if words.word() == "they" && need.kinds == Kinds::all() => {
                (words, Need::new(Kinds::OBJECT | Kinds::PLAYER, need.purpose))
            }
            _ if need.kinds == Kinds::all() => (
                words,
                transitive(clause.verb).filter(|_| clause.is_passive()).map_or(Need::OBJECT, |(_, need)| Need {
                    zone: None,
                    default_zone: None,
                    ..need
                }),
            ),
            _ => (words, need),
        };
        let extent = if noun.is(Rule::owner) { self.owner_extent(noun, need)? } else { self.extent(noun, need)? };
        let (quantifier, number) = (extent.quantifier.clone(), extent.number);
        let is_choice = self.stance != Stance::Test && !matches!(quantifier, Quantifier::Next | Quantifier::Nth(_))
            || !extent.group.is_empty();
        let selector = if is_choice { self.select(noun, extent)? } else { extent.selector };
        if !(noun.word() == "this" && noun.mentions("ability")) {
            self.demand(noun, &selector, need);
        }
        let quantifier = if matches!(selector, Selector::Chosen { .. }) { Quantifier::Definite } else { quantifier };
        Ok(Party { selector, is_player: need.kinds == Kinds::PLAYER, quantifier, number, ..party })
    }

    /// A clause that states just one event, which nothing refers back to.
    pub(super) fn lone_event(&mut self, fact: Node<'_>) -> Lowered<EventPattern> {
        let mut clause = Clause::new(fact)?;
        let party = self.party(clause.subject.map_or_else(|| unsupported(fact), Ok)?, &clause)?;
        match <[_; 1]>::try_from(self.patterns(&mut clause, &party, None, None)?) {
            Ok([event]) if !clause.mood.negated => clause.finish().map(|()| event),
            _ => unsupported(fact),
        }
    }

    /// The events that a clause describes, one for each verb. `gap` is an object that stands outside the clause.
    pub(super) fn patterns<'t>(
        &mut self,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<&Party<'t>>,
        occasion: Option<Occasion>,
    ) -> Lowered<Vec<EventPattern>> {
        // In "play a unit here or a card from your trash", each noun has its own circumstances.
        if let Some(list) = clause.object.filter(|list| {
            list.is(Rule::objects) && list.children().any(|item| item.has(Rule::from) || item.has(Rule::at))
        }) {
            let (whole, mut events) = (clause.clone(), Vec::new());
            for item in super::items(list) {
                *clause = Clause { object: Some(item), ..whole.clone() };
                events.extend(self.patterns(clause, party, gap, occasion)?);
            }
            return Ok(events);
        }
        let whole = clause.clone();
        let mut events = Vec::new();
        for verb in if whole.verbs.is_empty() { vec![whole.word] } else { whole.verbs.clone() } {
            *clause = whole.clone();
            clause.focus(verb);
            // In "banished or returned to your hand", only the last verb goes anywhere.
            if whole.verbs.last().is_some_and(|last| *last != verb) {
                let goes = clause.verb;
                clause.take_where(|to| {
                    to.is(Rule::to)
                        && if to.has(Rule::zone) {
                            goes != Verb::Put
                        } else {
                            !matches!(goes, Verb::Move | Verb::Play | Verb::Enter)
                        }
                });
            }
            let mut builder = Builder {
                event: EventPattern::of(Action::Play),
                subject: None,
                occasion,
                is_host: false,
                agent: None,
                owner: None,
                ends: Vec::new(),
            };
            self.in_stance(Stance::Test, |this| {
                this.frame(&mut builder, clause, party, gap)?;
                this.circumstances(&mut builder, clause)
            })?;
            if let Some(occasion) = occasion {
                self.bind(&mut builder, clause, party, occasion);
            }
            let is_either =
                whole.rest.iter().any(|node| node.child(Rule::scoring).is_some_and(|scoring| scoring.says("or")));
            let manners =
                if is_either { vec![Some(Manner::Conquer), Some(Manner::Hold)] } else { vec![builder.event.manner] };
            for event in manners.into_iter().map(|manner| EventPattern { manner, ..builder.event.clone() }) {
                events.extend(self.with_uses(event).into_iter().flat_map(split_on_this));
            }
        }
        Ok(events)
    }

    /// Who does what to what.
    fn frame<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<&Party<'t>>,
    ) -> Lowered<()> {
        if let Some(stretch) = clause.subject.filter(|subject| subject.is(Rule::stretch)) {
            return self.passing(builder, clause, stretch);
        }
        if let Some(harm) = clause.subject.filter(|subject| subject.is(Rule::harm)) {
            return self.harm(builder, clause, harm);
        }
        if let (Some(stat), Verb::Become, Some(object)) = (party.stat, clause.verb, clause.object) {
            clause.object = None;
            let [(rift_ir::Stat::Might, Comparison { relation: Relation::AtLeast, amount })] =
                &self.limits(super::amount::stat_named(stat)?, object)?[..]
            else {
                return unsupported(object);
            };
            (builder.event.action, builder.event.amount) =
                (Action::Reach, Some(comparison(Relation::Exactly, amount.clone())));
            return builder.set_subject(party.clone());
        }
        if party.stat.is_some()
            && !(party.stat.is_some_and(|stat| stat.mentions("might"))
                && matches!(clause.verb, Verb::Increase | Verb::Reduce))
        {
            return unsupported(clause.node);
        }
        if let Some(action) = contest(clause) {
            return self.contest(builder, clause, party, gap, action);
        }
        if clause.unit().is_some()
            || clause.object_is(Rule::tally)
            || matches!(clause.verb, Verb::Pay | Verb::Spend | Verb::Add)
                && clause.object.is_some_and(|object| object.find(Rule::price).is_some())
        {
            return self.measured(builder, clause, party);
        }
        let intransitive = match clause.verb {
            Verb::Die => Some(Action::Kill),
            Verb::Go => Some(Action::Put),
            Verb::Enter => Some(Action::Enter),
            Verb::Leave if clause.object.is_none_or(|object| object.is(Rule::zone)) => Some(Action::Leave),
            Verb::Leave => Some(Action::Move),
            Verb::Trigger => Some(Action::Trigger),
            Verb::Move | Verb::Ready | Verb::Exhaust
                if clause.object.is_none() && gap.is_none() && !party.is_player =>
            {
                transitive(clause.verb).map(|(action, _)| action)
            }
            Verb::Be if clause.mood.becomes && clause.word.word() == "mighty" => {
                Some(Action::Become { status: Status::Mighty })
            }
            Verb::Be if clause.mood.becomes && clause.word.word() == "damaged" => Some(Action::Deal),
            _ => None,
        };
        if let Some(action) = intransitive {
            builder.event.action = action;
            builder.set_subject(party.clone())?;
            return self.ends(builder, clause, None);
        }
        builder.event.action = match (clause.verb, clause.object.map(Node::rule)) {
            (Verb::Burn, None) if clause.word.mentions("out") => Action::BurnOut,
            (Verb::Predict, None) => Action::Predict,
            (Verb::Win, Some(Rule::the_game)) => clause.object.take().map_or(Action::WinGame, |_| Action::WinGame),
            (Verb::Be, None) if clause.word.word() == "equipped" && (clause.mood.becomes || clause.mood.is) => {
                builder.event.to = Some(Place::At { location: party.selector.clone() });
                builder.host(party.clone());
                return Ok(builder.event.action = Action::Attach);
            }
            _ => return self.transitive(builder, clause, party, gap),
        };
        self.agent(builder, party);
        Ok(())
    }

    fn agent(&mut self, builder: &mut Builder<'_>, party: &Party<'_>) {
        *(if party.is_player { &mut builder.event.by } else { &mut builder.event.with }) = Some(party.selector.clone());
        if let (true, Some(occasion), false) = (party.is_player, builder.occasion, party.selector == Selector::You) {
            // The rest of the event can already speak of this player: "their base".
            self.discourse.sorts.ranges[usize::from(occasion.player.0)] = Holds::Like(party.selector.clone());
            self.mention(party.words.clone(), bound(occasion.player), Number::One, Rank::Topic);
        }
    }

    fn noun_party<'t>(&mut self, noun: Node<'t>, need: Need) -> Lowered<Party<'t>> {
        let need = Need { zone: None, default_zone: None, ..need };
        if noun.is(Rule::portion) && noun.children().count() == 1 {
            let quantifier = self.quantifier(noun.first())?;
            return Ok(Party {
                quantifier,
                words: noun.span(),
                ..Party::known(all(rift_ir::Range::Anywhere, vec![Filter::Card]), Kinds::CARD)
            });
        }
        let extent = self.counted(noun, need)?;
        Ok(Party {
            quantifier: extent.quantifier,
            number: extent.number,
            words: noun.span(),
            ..Party::known(extent.selector, need.kinds)
        })
    }

    fn transitive<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<&Party<'t>>,
    ) -> Lowered<()> {
        let is_passive = clause.is_passive() || clause.word.word() == "put" && clause.mood.is;
        let (action, need) = match (clause.verb, clause.object.map(Node::rule)) {
            (Verb::Spend, _) => (Action::SpendBuff, Need::new(Kinds::BUFF, "be spent")),
            (Verb::Gain | Verb::Take, Some(Rule::control_of)) => (Action::Control, Need::OBJECT),
            (Verb::Give | Verb::Have | Verb::Increase | Verb::Reduce, _) => {
                return self.might_given(builder, clause, party);
            }
            (verb, _) => transitive(verb).map_or_else(|| unsupported(clause.word), Ok)?,
        };
        builder.event.action = action;
        if is_passive {
            builder.set_subject(party.clone())?;
            return self.ends(builder, clause, None);
        }
        self.agent(builder, party);
        let object =
            clause.object.take().map(|object| if object.is(Rule::control_of) { sole(object.first()) } else { object });
        self.ends(builder, clause, object)?;
        match (object, gap) {
            (Some(object), _) => {
                let object = self.noun_party(object, need)?;
                builder.set_subject(object)?;
            }
            (None, Some(gap)) => builder.set_subject(gap.clone())?,
            // A player who "moves" or "draws" does so once, however many things that takes.
            (None, None) if party.is_player => builder.event.occurrence = Occurrence::OneOrMore,
            (None, None) => return Err(clause.lacks("what")),
        }
        if action == Action::SpendBuff {
            builder.event.subject =
                buffed_units(builder.event.subject.take()).map_or_else(|()| unsupported(clause.node), Ok)?;
        }
        Ok(())
    }

    /// "Gives a unit -[M]", "my Might is increased".
    fn might_given<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
    ) -> Lowered<()> {
        builder.event.action = Action::Give;
        let is_loss = match (party.stat, clause.take(Rule::gifts)) {
            (Some(_), None) => clause.verb == Verb::Reduce,
            (None, Some(gifts)) if gifts.tokens().len() == 2 && gifts.has(Rule::might_change) => gifts.word() == "-",
            _ => return unsupported(clause.node),
        };
        builder.event.amount =
            Some(if is_loss { comparison(Relation::AtMost, -1) } else { comparison(Relation::AtLeast, 1) });
        match clause.object.take().or_else(|| clause.take(Rule::to).map(landmark)) {
            Some(object) => {
                self.agent(builder, party);
                builder.set_subject(self.noun_party(object, Need::MIGHT)?)
            }
            None => builder.set_subject(party.clone()),
        }
    }

    /// Where from, where to and where. The grammar may have hung these on the object.
    fn ends<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        object: Option<Node<'t>>,
    ) -> Lowered<()> {
        let action = builder.event.action;
        let arrives = matches!(action, Action::Play | Action::Enter | Action::Move);
        let travels = arrives
            || action.ignores_zone()
            || matches!(action, Action::Put | Action::Leave | Action::Attach | Action::Detach);
        let need = if matches!(action, Action::Attach | Action::Detach) { HOST } else { Need::LOCATION };
        if let Some(left) = clause.object.take_if(|_| matches!(clause.verb, Verb::Leave | Verb::Enter)) {
            builder.ends.push((left.span(), clause.verb == Verb::Leave));
            match left.rule() {
                Rule::zone if super::place::zone_of(left)? == Zone::Board => {}
                Rule::zone => return unsupported(left),
                _ => {
                    *(if clause.verb == Verb::Leave { &mut builder.event.from } else { &mut builder.event.to }) =
                        Some(Place::At { location: self.place(left)? })
                }
            }
        }
        let in_zone = |node: Node<'_>| node.is(Rule::at) && node.has(Rule::zones) && action == Action::Put;
        let to = clause.take_where(|node| travels && (node.is(Rule::to) && !node.has(Rule::or_from) || in_zone(node)));
        let to = to.or_else(|| {
            arrives.then(|| {
                if action == Action::Move { clause.take(Rule::at) } else { self.pull(clause, object, Rule::at) }
            })?
        });
        let from = travels
            .then(|| self.pull(clause, object, Rule::from).or_else(|| self.claim(landmark(to?), Rule::from)))
            .flatten();
        for (phrase, is_origin) in [(from, true), (to, false)] {
            let Some(phrase) = phrase else { continue };
            let (place, owner) = self.event_place(phrase, need)?;
            let is_zone = !matches!(place, Some(Place::At { .. }));
            if action == Action::Move && is_zone || !is_origin && !is_zone && !arrives && action != Action::Attach {
                return unsupported(phrase);
            }
            builder.owner = builder.owner.take().or(owner);
            builder.ends.push((phrase.span(), is_origin));
            *(if is_origin { &mut builder.event.from } else { &mut builder.event.to }) = place;
        }
        if matches!(action, Action::Hide | Action::Reveal)
            && let Some(at) = self.pull(clause, object, Rule::at).or_else(|| clause.take(Rule::to))
        {
            builder.event.at = Some(self.place(landmark(at))?);
        }
        Ok(())
    }

    fn contest<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<&Party<'t>>,
        action: Action,
    ) -> Lowered<()> {
        builder.event.action = action;
        let object = clause
            .object
            .take_if(|object| object.is(Rule::time) || object.has(Rule::place_word))
            .filter(|object| !object.is(Rule::time));
        if clause.is_passive() {
            builder.event.at = Some(party.selector.clone());
            return Ok(());
        }
        let with =
            clause.take(Rule::with).map(landmark).or_else(|| self.claim(object?, Rule::occupied_by).map(Node::first));
        match (party.is_player, with) {
            (true, with) => {
                self.agent(builder, party);
                with.map(|units| self.noun_party(units, Need::on_board(Kinds::UNIT, "fight")))
                    .transpose()?
                    .map_or(Ok(()), |units| builder.set_subject(units))?;
            }
            (false, None) => {
                self.discourse.demands.push(crate::text::discourse::Demand {
                    selector: party.selector.clone(),
                    words: party.words.clone(),
                    need: Need::new(Kinds::UNIT, "attack, defend, conquer or hold"),
                });
                builder.set_subject(party.clone())?;
            }
            (false, Some(with)) => return unsupported(with),
        }
        if let Some(object) = object {
            // What a battlefield "was" is how it was conquered.
            if action == Action::Conquer && object.mentions("uncontrolled")
                || object.mentions("open") && action == Action::Conquer
            {
                builder.event.manner = Some(Manner::Uncontrolled);
            }
            let mut place = self.place(object)?;
            if let (Selector::All { query }, Some(_)) = (&mut place, builder.event.manner) {
                query.filters.retain(|filter| !matches!(filter, Filter::Where { .. } | Filter::Status { .. }));
            }
            builder.event.at = Some(place).filter(|place| {
                *place != all(rift_ir::Range::Locations, vec![of_type(rift_ir::CardType::Battlefield)])
            });
        }
        builder.event.at = builder.event.at.take().or_else(|| gap.map(|gap| gap.selector.clone()));
        if clause.take_where(|node| action == Action::Conquer && node.is(Rule::after) && node.says("attack")).is_some()
        {
            builder.event.manner = Some(Manner::AfterAttack);
        }
        Ok(())
    }

    /// An event whose object is an amount: damage, points, XP, resources.
    fn measured<'t>(&mut self, builder: &mut Builder<'t>, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<()> {
        let measure = clause.need_object()?;
        let unit = match measure.find(Rule::price) {
            Some(price) if price.has(Rule::energy) => "energy",
            Some(_) => "power",
            None => part(measure, Rule::unit_of_measure)?.word(),
        };
        builder.event.action = match (clause.verb, unit) {
            (Verb::Deal | Verb::Take, "damage") => Action::Deal,
            (Verb::Prevent, "damage") => Action::Prevent,
            (Verb::Gain | Verb::Score, "point") => Action::GainPoints,
            (Verb::Lose, "point") => Action::LosePoints,
            (Verb::Gain, "xp") => Action::GainXp,
            (Verb::Spend | Verb::Pay, "xp") => Action::SpendXp,
            (Verb::Spend | Verb::Pay, "energy") => Action::PayEnergy,
            (Verb::Spend | Verb::Pay, "power") => Action::PayPower,
            (Verb::Add, "resource") if measure.tokens().len() == 1 && measure.is(Rule::measure) => Action::Add,
            _ => return unsupported(measure),
        };
        builder.event.amount = self.threshold(measure)?;
        if let Some(scoring) = clause.take_where(|node| node.has(Rule::scoring) && unit == "point") {
            builder.event.manner = Some(if scoring.mentions("holding") { Manner::Hold } else { Manner::Conquer });
        }
        if let Some(purpose) = clause.take_where(|node| node.is(Rule::purpose) && matches!(unit, "energy" | "power")) {
            builder.event.with = Some(self.tested(purpose.first(), Need::OBJECT)?);
            clause.rest.extend(purpose.child(Rule::duration));
        }
        if unit != "damage" {
            self.agent(builder, party);
            return self
                .damage_kind(&mut EventPattern::of(Action::Add), measure)
                .and_then(|()| measure.child(Rule::qualifier).map_or(Ok(()), unsupported));
        }
        self.damage_kind(&mut builder.event, measure)?;
        if clause.verb == Verb::Take || clause.is_passive() {
            self.discourse.demands.push(crate::text::discourse::Demand {
                selector: party.selector.clone(),
                words: party.words.clone(),
                need: DAMAGED,
            });
            if let Some(from) = clause.take(Rule::from) {
                builder.event.with = Some(self.tested(landmark(from), Need::OBJECT)?);
            }
            return builder.set_subject(party.clone());
        }
        self.agent(builder, party);
        builder.agent = (!party.is_player).then(|| party.clone());
        match clause.take(Rule::to) {
            Some(to) => builder.set_subject(self.noun_party(landmark(to), DAMAGED)?),
            None => Ok(()),
        }
    }

    /// "Combat damage", "spell and ability damage".
    pub(super) fn damage_kind(&mut self, event: &mut EventPattern, measure: Node<'_>) -> Lowered<()> {
        let kinds: Vec<_> = measure.all(Rule::qualifier).map(Node::word).collect();
        match kinds[..] {
            [] => {}
            ["combat"] => event.manner = Some(Manner::InCombat),
            ["non"] => event.manner = Some(Manner::ByEffect),
            ["spell", "ability"] => {
                event.with = Some(all(
                    in_zone(Zone::Chain),
                    vec![any_filter(vec![of_type(rift_ir::CardType::Spell), Filter::Ability])],
                ))
            }
            ["spell"] => event.with = Some(all(in_zone(Zone::Chain), vec![of_type(rift_ir::CardType::Spell)])),
            ["ability"] => event.with = Some(all(in_zone(Zone::Chain), vec![Filter::Ability])),
            _ => return unsupported(measure),
        }
        Ok(())
    }

    /// What the amount in a measure or a price has to be.
    pub(super) fn threshold(&mut self, measure: Node<'_>) -> Lowered<Option<Comparison>> {
        let test = match (measure.rule(), measure.child(Rule::quantity)) {
            (Rule::bound | Rule::price, _) => match <[_; 1]>::try_from(self.limits(None, measure)?) {
                Ok([(_, is)]) if measure.is(Rule::price) => Some(comparison(Relation::AtLeast, is.amount)),
                Ok([(_, is)]) => Some(is),
                Err(_) => return unsupported(measure),
            },
            (_, Some(quantity)) => match self.quantifier(quantity)? {
                Quantifier::Counted(relation, amount) => {
                    Some(comparison(relation.unwrap_or(Relation::AtLeast), amount))
                }
                _ => None,
            },
            _ if matches!(measure.word(), "no" | "more" | "less" | "fewer") || measure.has(Rule::next) => {
                return unsupported(measure);
            }
            _ => None,
        };
        Ok(test.filter(|test| *test != comparison(Relation::AtLeast, 1) || measure.find(Rule::price).is_some()))
    }

    /// "A showdown begins here", "a combat where you are the attacker ends in a tie".
    fn passing<'t>(&mut self, builder: &mut Builder<'t>, clause: &mut Clause<'t>, stretch: Node<'t>) -> Lowered<()> {
        let time = self.time(stretch.first())?;
        let is_tie = time.period == Period::Combat && clause.verb == Verb::End && clause.take(Rule::tie).is_some();
        builder.event.action = match clause.verb {
            Verb::End if is_tie => Action::Tie,
            Verb::Begin => Action::Start { period: time.period },
            Verb::End => Action::End { period: time.period },
            _ => return unsupported(clause.word),
        };
        builder.event.by = match stretch.child(Rule::fact_of_role) {
            Some(role) if !is_tie => return unsupported(role),
            Some(_) => Some(Selector::You),
            None => time.of,
        };
        if let Some(fighter) = stretch.child(Rule::fought_in) {
            if builder.event.action != (Action::End { period: Period::Combat }) {
                return unsupported(fighter);
            }
            builder.set_subject(self.noun_party(fighter.first(), Need::MIGHT)?)?;
        }
        builder.event.at = stretch.child(Rule::at).map(|at| self.place(landmark(at))).transpose()?;
        Ok(())
    }

    /// What any event may have: a means, a place, a time, a count.
    fn circumstances(&mut self, builder: &mut Builder<'_>, clause: &mut Clause<'_>) -> Lowered<()> {
        if let Some(by) =
            clause.take_where(|node| node.is(Rule::by) && builder.subject.is_some() && builder.event.by.is_none())
        {
            let agent = landmark(by);
            match names_players(agent) {
                true => builder.event.by = Some(self.tested(agent, Need::PLAYER)?),
                false => builder.event.with = Some(self.tested(agent, Need::OBJECT)?),
            }
        }
        if let Some(with) = clause.take_where(|node| {
            node.is(Rule::with) && builder.event.with.is_none() && builder.event.action != Action::Play
        }) {
            builder.event.with = Some(self.tested(landmark(with), Need::OBJECT)?);
        }
        if let Some(at) =
            clause.take_where(|node| node.is(Rule::at) && builder.event.at.is_none() && !node.has(Rule::zones))
        {
            builder.event.at = Some(self.place(landmark(at))?);
        }
        if let Some(during) = clause.take(Rule::during) {
            match self.time(during.first())? {
                time if time.period == Period::Combat
                    && time.of.is_none()
                    && builder.subject.is_some()
                    && matches!(builder.event.action, Action::Kill | Action::Deal) =>
                {
                    builder.event.manner = Some(Manner::InCombat)
                }
                time => builder.event.during = Some(time),
            }
        }
        if clause.take_where(|node| node.is(Rule::standard_move) && builder.event.action == Action::Move).is_some() {
            builder.event.manner = Some(Manner::StandardMove);
        }
        if let Some(nth) = clause.take(Rule::for_nth_time) {
            builder.event.occurrence = Occurrence::Nth { n: literal(nth.first())? };
        }
        if matches!(builder.event.occurrence, Occurrence::Nth { .. }) {
            clause.take(Rule::each_turn);
        }
        if builder.event.occurrence == Occurrence::OneOrMore {
            clause.take(Rule::at_once);
        }
        let mut states = Vec::new();
        if builder.subject.is_some() {
            states.extend(clause.take_word("alone").and_then(|_| status_of("alone")));
            states.extend(clause.take(Rule::one_on_one).map(|_| status(Status::OneOnOne)));
            states.extend(clause.take(Rule::in_fight).map(super::restriction::in_fight));
        }
        let is_implied = |owner: &Selector| {
            builder.event.action == Action::Play && builder.event.by.as_ref() == Some(owner)
                || builder.event.subject == Some(Selector::This)
                || *owner == all(rift_ir::Range::Players, Vec::new())
        };
        states
            .extend(builder.owner.clone().filter(|owner| !is_implied(owner)).map(|player| Filter::OwnedBy { player }));
        if !states.is_empty() {
            builder.event.subject = Some(restrict(
                builder.event.subject.take().unwrap_or(all(rift_ir::Range::Anywhere, Vec::new())),
                states,
            ));
        }
        // "Your second card" is the second that you draw or play, whoever controls it.
        if let (Some(by), Some(Selector::All { query }), Occurrence::Nth { .. }) =
            (&builder.event.by, &mut builder.event.subject, builder.event.occurrence)
        {
            query.filters.retain(|filter| {
                *filter != Filter::ControlledBy { player: by.clone() } || !builder.event.action.ignores_zone()
            });
        }
        builder.event.at.take_if(|at| {
            contest(clause).is_some()
                && *at == all(rift_ir::Range::Locations, vec![of_type(rift_ir::CardType::Battlefield)])
        });
        // The zone of a card that is played or taken is not tested on the card, so it is where it comes from.
        if let (Action::Play | Action::Hide | Action::Banish | Action::Recycle, None) =
            (builder.event.action, &builder.event.from)
        {
            builder.event.from = match &builder.event.subject {
                Some(Selector::Top { deck, .. }) => Some(Place::In { zone: *deck }),
                Some(Selector::All { query })
                    if let rift_ir::Range::Zones { zones } = &query.among
                        && let [zone] = zones[..]
                        && !matches!(zone, Zone::Board | Zone::Chain) =>
                {
                    Some(Place::In { zone })
                }
                _ => None,
            };
        }
        self.befriend(builder);
        Ok(())
    }

    /// On a battlefield, "friendly" beside "a player" is from that player's point of view.
    fn befriend(&self, builder: &mut Builder<'_>) {
        if let (Some(occasion), Some(Selector::All { .. }), Some(Selector::All { query })) =
            (builder.occasion, &builder.event.by, &mut builder.event.subject)
            && self.this() == Kinds::BATTLEFIELD
        {
            for filter in query.filters.iter_mut().filter(|filter| **filter == Filter::Friendly) {
                *filter = Filter::ControlledBy { player: bound(occasion.player) };
            }
        }
    }

    /// Binds the event's parts, and mentions those that the text spoke of.
    fn bind(&mut self, builder: &mut Builder<'_>, clause: &Clause<'_>, party: &Party<'_>, occasion: Occasion) {
        let Occasion { subject, player, source, origin, destination, location, amount } = occasion;
        let roles =
            [Role::Subject, Role::Player, Role::Source, Role::Origin, Role::Destination, Role::Location, Role::Amount];
        let vars = [subject, player, source, origin, destination, location, amount];
        builder.event.binds = roles.into_iter().zip(vars).map(|(role, var)| Binding { role, var }).collect();
        let (event, words) = (&builder.event, clause.node.span());
        let outer = std::mem::replace(&mut self.clause, words.start);
        let name = |this: &mut Self, var: Var, like: &Selector, words: Span, number, rank| {
            this.discourse.sorts.ranges[usize::from(var.0)] = Holds::Like(like.clone());
            this.mention(words, bound(var), number, rank);
        };
        let stated = |is_origin| builder.ends.iter().find(|end| end.1 == is_origin).map(|end| end.0.clone());
        for (var, end, is_origin) in [(origin, &event.from, true), (destination, &event.to, false)] {
            match (end, stated(is_origin)) {
                (Some(Place::At { location }), Some(words))
                    if !matches!(location, Selector::This | Selector::Bound { .. }) =>
                {
                    name(self, var, location, words, Number::One, Rank::Fresh)
                }
                (None, _) if !is_origin && event.action == Action::Move && event.from.is_none() => {
                    self.mention(clause.word.span(), bound(var), Number::One, Rank::Fresh)
                }
                _ => {}
            }
        }
        let battlefield = all(rift_ir::Range::Locations, vec![of_type(rift_ir::CardType::Battlefield)]);
        let is_fought = contest(&Clause { object: None, ..clause.clone() }).is_some()
            || matches!(event.action, Action::WinCombat | Action::LoseCombat | Action::Tie);
        match &event.at {
            at if is_fought
                || matches!(
                    event.action,
                    Action::Start { period: Period::Combat | Period::Showdown }
                        | Action::End { period: Period::Combat | Period::Showdown }
                ) =>
            {
                name(
                    self,
                    location,
                    &battlefield,
                    at.as_ref().map_or(clause.word.span(), |_| words.clone()),
                    Number::One,
                    Rank::Fresh,
                );
            }
            Some(at) => name(self, location, at, words.clone(), Number::One, Rank::Fresh),
            None if event.subject.is_some() => {
                self.mention(clause.word.span(), bound(location), Number::One, Rank::Weak)
            }
            None => {}
        }
        if let Some(with) = event.with.as_ref().filter(|with| matches!(with, Selector::All { .. })) {
            let rank = if builder.agent.is_some() || party.selector == *with { Rank::Topic } else { Rank::Weak };
            name(
                self,
                source,
                with,
                if rank == Rank::Topic { party.words.clone() } else { words.clone() },
                Number::One,
                rank,
            );
        }
        if let Some(done_to) = &builder.subject {
            let number = if event.occurrence == Occurrence::OneOrMore {
                Number::Many
            } else if done_to.number == Number::One {
                Number::One
            } else {
                Number::Either
            };
            let var = if builder.is_host { destination } else { subject };
            if !matches!(done_to.selector, Selector::This | Selector::Grantor | Selector::Bound { .. }) {
                name(self, var, &done_to.selector, done_to.words.clone(), number, Rank::Fresh);
                if done_to.words == party.words {
                    self.mention_in(words.end..usize::MAX, done_to.words.clone(), bound(var), number);
                }
            }
            if builder.owner.as_ref().is_some_and(|owner| *owner != Selector::You) {
                self.mention(
                    words.clone(),
                    Selector::OwnerOf { of: Box::new(bound(subject)) },
                    Number::One,
                    Rank::Fresh,
                );
            }
        }
        let has_amount = matches!(
            event.action,
            Action::Deal
                | Action::Prevent
                | Action::Give
                | Action::GainPoints
                | Action::LosePoints
                | Action::GainXp
                | Action::SpendXp
                | Action::PayEnergy
                | Action::PayPower
        );
        match (has_amount, event.occurrence) {
            (true, _) => self.discourse.amounts.push(Placed::after(words.clone(), Amount::Bound { var: amount })),
            (false, Occurrence::OneOrMore) => {
                self.discourse.amounts.push(Placed::after(words.clone(), count(bound(subject))))
            }
            _ => {}
        }
        let deed =
            Deed { verb: clause.verb, objects: bound(subject), doers: bound(player), done: None, lasting: false };
        self.discourse.deeds.push(Placed::after(words, deed));
        self.clause = outer;
    }

    /// An activated ability is "played" too (377.2), but that is an action of its own.
    pub(super) fn with_uses(&self, event: EventPattern) -> Vec<EventPattern> {
        let names_ability =
            rift_ir::Walk::contains_node(&event.subject, |node| matches!(node, rift_ir::Node::Filter(Filter::Ability)));
        let used = || EventPattern { action: Action::Use, ..event.clone() };
        match &event.subject {
            Some(subject) if event.action == Action::Play && self.kinds(subject) == Kinds::ABILITY => vec![used()],
            Some(_) if event.action == Action::Play && names_ability => vec![event.clone(), used()],
            _ => vec![event],
        }
    }

    /// An event with the damage as its subject: "damage would be dealt to me", "your damage is prevented".
    fn harm<'t>(&mut self, builder: &mut Builder<'t>, clause: &mut Clause<'t>, harm: Node<'t>) -> Lowered<()> {
        builder.event.action = match clause.verb {
            Verb::Deal if !harm.first().has(Rule::pending) => Action::Deal,
            Verb::Prevent if !harm.first().has(Rule::pending) => Action::Prevent,
            _ => return unsupported(clause.node),
        };
        builder.event.by = harm.says("your").then_some(Selector::You);
        builder.event.amount = self.threshold(harm.first())?;
        self.damage_kind(&mut builder.event, harm.first())?;
        match harm.child(Rule::to).or_else(|| clause.take(Rule::to)) {
            Some(to) => builder.set_subject(self.noun_party(landmark(to), DAMAGED)?),
            None => Ok(()),
        }
    }
}

/// Whether "they" before this verb can only be players.
fn is_players_verb(clause: &Clause<'_>) -> bool {
    let acts_on_object = clause.object.is_some() && transitive(clause.verb).is_some() && !clause.is_passive();
    let counts = matches!(clause.unit(), Some("xp" | "point" | "energy" | "power"))
        || clause.object_is(Rule::control_of)
        || clause.object_is(Rule::the_game);
    let is_own = matches!(
        clause.verb,
        Verb::Do
            | Verb::Conquer
            | Verb::Hold
            | Verb::Control
            | Verb::Own
            | Verb::Pay
            | Verb::Spend
            | Verb::Predict
            | Verb::Skip
            | Verb::Name
            | Verb::Add
            | Verb::Score
            | Verb::Draw
            | Verb::Play
            | Verb::Rechoose
    );
    acts_on_object
        || counts
        || is_own && !clause.is_passive()
        || clause.object_is(Rule::causative)
        || matches!(clause.verb, Verb::Give | Verb::Have | Verb::Take)
            && clause.object.is_some_and(|object| matches!(object.rule(), Rule::phrase | Rule::time))
}

/// The event of spending a buff happens to the unit that had it.
fn buffed_units(buffs: Option<Selector>) -> Result<Option<Selector>, ()> {
    let Some(Selector::All { query }) = buffs else { return Err(()) };
    match &query.filters[..] {
        [] | [Filter::ControlledBy { player: Selector::You }] => Ok(None),
        [Filter::AttachedTo { host }] => Ok(Some(host.clone())),
        _ => Err(()),
    }
}

/// "Me or another Dragon" is two events, since one that happens to this card needs no zone.
fn split_on_this(event: EventPattern) -> Vec<EventPattern> {
    match &event.subject {
        Some(Selector::Union { of }) if of.contains(&Selector::This) && event.occurrence == Occurrence::Each => {
            of.iter().map(|subject| EventPattern { subject: Some(subject.clone()), ..event.clone() }).collect()
        }
        _ => vec![event],
    }
}

/// A pattern, and the words that its parts came from.
struct Builder<'t> {
    event: EventPattern,
    occasion: Option<Occasion>,
    subject: Option<Party<'t>>,
    /// Whether `subject` is really what the event's subject is attached to.
    is_host: bool,
    /// The object that does it, if that is the clause's subject.
    agent: Option<Party<'t>>,
    /// Whose zone the event names.
    owner: Option<Selector>,
    /// The words of `from` and `to`, and whether each is `from`.
    ends: Vec<(Span, bool)>,
}

impl<'t> Builder<'t> {
    fn host(&mut self, party: Party<'t>) {
        (self.subject, self.is_host) = (Some(party), true);
    }

    fn set_subject(&mut self, party: Party<'t>) -> Lowered<()> {
        self.event.occurrence = match &party.quantifier {
            Quantifier::Nth(n) => Occurrence::Nth { n: *n },
            Quantifier::Counted(Some(Relation::AtLeast), Amount::Number { value: 1 }) => Occurrence::OneOrMore,
            Quantifier::Counted(None, Amount::Number { value: 1 })
            | Quantifier::Definite
            | Quantifier::Some
            | Quantifier::Every
            | Quantifier::Bare => Occurrence::Each,
            _ => {
                let message = "an event can be counted as \"a\", \"one or more\" or \"your second\", but not like this";
                return Err(Box::new(crate::text::Problem::new(
                    crate::text::ProblemKind::Unsupported,
                    party.words,
                    message,
                )));
            }
        };
        self.event.subject = Some(party.selector.clone());
        self.subject = Some(party);
        Ok(())
    }
}
