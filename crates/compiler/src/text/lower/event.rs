//! Things that happen, as patterns. Triggers, replacements, prohibitions, tolls and history all come through here.

use rift_ir1::{Action, Amount, Component, EventPattern, Filter, Manner, Occurrence, Relation, Selector, Var, Zone};
use rift_syntax::text::{Node, Rule};

use super::amount::{bearer, stat_set};
use super::clause::Clause;
use super::noun::{Quantifier, names_players};
use super::{Lowered, Lowerer, Stance, Verb, items, part, sole, unsupported};
use crate::text::discourse::Number;
use crate::text::sort::{Holds, Kinds, Need};
use crate::text::{Problem, ProblemKind, Span};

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
pub(super) fn contest(clause: &Clause<'_>) -> Option<Action> {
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

pub(super) const HOST: Need = Need::on_board(Kinds::UNIT, "have a card attached");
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
                (words.child(Rule::owner).unwrap_or_else(|| words.last()), bearer(stat_set(part(words, Rule::stat)?)?))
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
            for item in items(list) {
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

    /// An activated ability is "played" too (377.2), but that is an action of its own.
    pub(super) fn with_uses(&self, event: EventPattern) -> Vec<EventPattern> {
        let names_ability = rift_ir1::Walk::contains_node(&event.subject, |node| {
            matches!(node, rift_ir1::Node::Filter(Filter::Ability))
        });
        let used = || EventPattern { action: Action::Use, ..event.clone() };
        match &event.subject {
            Some(subject) if event.action == Action::Play && self.kinds(subject) == Kinds::ABILITY => vec![used()],
            Some(_) if event.action == Action::Play && names_ability => vec![event.clone(), used()],
            _ => vec![event],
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

/// "Me or another Dragon" is two events, since one that happens to this card needs no zone.
fn split_on_this(event: EventPattern) -> Vec<EventPattern> {
    match &event.subject {
        Some(Selector::Union { of }) if of.contains(&Selector::This) && event.occurrence.is_none() => {
            of.iter().map(|subject| EventPattern { subject: Some(subject.clone()), ..event.clone() }).collect()
        }
        _ => vec![event],
    }
}

/// A pattern, and the words that its parts came from.
pub(super) struct Builder<'t> {
    pub event: EventPattern,
    pub occasion: Option<Occasion>,
    pub subject: Option<Party<'t>>,
    /// Whether `subject` is really what the event's subject is attached to.
    pub is_host: bool,
    /// The object that does it, if that is the clause's subject.
    pub agent: Option<Party<'t>>,
    /// Whose zone the event names.
    pub owner: Option<Selector>,
    /// The words of `from` and `to`, and whether each is `from`.
    pub ends: Vec<(Span, bool)>,
}

impl<'t> Builder<'t> {
    pub(super) fn host(&mut self, party: Party<'t>) {
        (self.subject, self.is_host) = (Some(party), true);
    }

    pub(super) fn set_subject(&mut self, party: Party<'t>) -> Lowered<()> {
        self.event.occurrence = match &party.quantifier {
            Quantifier::Nth(n) => Some(Occurrence::Nth { n: *n }),
            Quantifier::Counted(Some(Relation::AtLeast), Amount::Number { value: 1 }) => Some(Occurrence::OneOrMore),
            Quantifier::Counted(None, Amount::Number { value: 1 })
            | Quantifier::Definite
            | Quantifier::Some
            | Quantifier::Every
            | Quantifier::Bare => None,
            _ => {
                let message = "an event can be counted as \"a\", \"one or more\" or \"your second\", but not like this";
                return Err(Box::new(Problem::new(ProblemKind::Unsupported, party.words, message)));
            }
        };
        self.event.subject = Some(party.selector.clone());
        self.subject = Some(party);
        Ok(())
    }
}
