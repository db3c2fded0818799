//! Matches written answers to the options of a decision, and knows which decisions need none.

use std::fmt;

use rift_engine::{Answer, Decision, Entity, Location, Question, Way};
use rift_ir::{Ability, CardType, Effect, Node, Order, Walk};

use crate::script::{Item, Name};
use crate::table::{Fit, View};

impl<'l> View<'_, 'l> {
    /// The option that an item means.
    pub(crate) fn meaning(self, item: &Item, decision: &Decision<'l>) -> Option<Answer> {
        self.meaning_among(item, decision, &decision.options)
    }

    pub(crate) fn meaning_among(self, item: &Item, decision: &Decision<'l>, options: &[Answer]) -> Option<Answer> {
        let offered = |answer| options.contains(&answer).then_some(answer);
        let is_may = matches!(decision.question, Question::May);
        match item {
            // Alike triggers are only ever ordered, so `choose` goes on to their targets.
            Item::Pick(_) if self.orders_alike_triggers(decision) => None,
            Item::Pick(name) | Item::Next(name) => self.named(name, decision, options),
            Item::Nothing => offered(Answer::Done).or_else(|| offered(Answer::No).filter(|_| is_may)),
            Item::Done => offered(Answer::Done),
            // The triggers of one "do the following" have no names of their own.
            Item::Mode(nth) if self.orders_cases(decision) => options.get(usize::from(*nth)).copied(),
            Item::Mode(mode) => offered(Answer::Mode(*mode)),
            Item::Number(number) => offered(Answer::Number(*number)),
            Item::Accept => offered(Answer::Yes).or(match decision.options[..] {
                [pick @ Answer::Pick(_), Answer::Done] | [Answer::Done, pick @ Answer::Pick(_)] => offered(pick),
                _ => None,
            }),
            Item::Decline => offered(Answer::No).or_else(|| offered(Answer::Done)),
            Item::Pay(None) => offered(Answer::Done).filter(|_| matches!(decision.question, Question::Payment)),
            Item::Pay(Some(total)) => options.iter().copied().find(|&option| {
                self.game.offered_total(option).is_some_and(|offered| super::check::are_same(total, &offered))
            }),
            Item::Assign(wanted, name) => options.iter().copied().find(|option| {
                matches!(*option, Answer::Assign { unit, amount }
                    if amount == *wanted && self.fit(name, Entity::Object(unit), decision.player).is_some())
            }),
        }
    }

    fn named(self, name: &Name, decision: &Decision<'l>, options: &[Answer]) -> Option<Answer> {
        let fit = |entity| self.fit(name, entity, decision.player);
        let fit_of = |option| match (option, decision.question) {
            (Answer::Pick(entity), _) => fit(entity),
            (Answer::Place(location), _) => fit(self.game.entity(location)),
            (Answer::Ability { subject, .. }, _) => {
                let info = self.game.offered_ability(option)?;
                self.names_ability(name, info, subject).then_some(Fit::Exact)
            }
            (Answer::Mode(mode), Question::Mode { modes }) => {
                is_deck_end(name, modes.get(usize::from(mode))?).then_some(Fit::Exact)
            }
            _ => None,
        };
        let fitting = options.iter().filter_map(|&option| Some((fit_of(option)?, option)));
        fitting.min_by_key(|&(fit, _)| fit).map(|(_, option)| option)
    }

    /// The answer to a decision that a test may leave unanswered.
    pub(crate) fn default_answer(self, decision: &Decision<'l>) -> Option<Answer> {
        let offered = |answer| decision.options.contains(&answer).then_some(answer);
        let first = decision.options.first().copied();
        match decision.question {
            _ if decision.options.len() == 1 => first,
            Question::Instance { usual } => offered(Answer::Pick(usual)),
            Question::OptionalCost { .. } => offered(Answer::No),
            Question::Total | Question::CostOrder | Question::Cap => first,
            Question::BatchOrder => offered(Answer::Done),
            Question::Payment => None,
            Question::Way => offered(Answer::Way(Way::Usual)).or(first),
            _ if decision.settled || self.orders_alike_triggers(decision) => first,
            Question::Location => offered(Answer::Place(Location::Base(decision.player))),
            Question::May if self.is_cost_without_may(decision) => offered(Answer::Yes),
            _ => self.one_of_alike(decision),
        }
    }

    /// Whether the decision is to pay for a pending trigger that has no "may", as only 405.2 lets a player refuse.
    fn is_cost_without_may(self, decision: &Decision<'l>) -> bool {
        self.game.chain().iter().any(|item| {
            let ability = item.ability.and_then(|info| info.ability);
            Some(item.id) == decision.source
                && !item.finalized
                && matches!(ability, Some(Ability::Triggered { trigger }) if trigger.may.is_none())
        })
    }

    /// Whether the decision is the order of several triggers of one ability of one source.
    fn orders_alike_triggers(self, decision: &Decision<'l>) -> bool {
        let mut identities = self.game.triggers_to_order().map(|it| (it.source, it.ability.map(std::ptr::from_ref)));
        matches!(decision.question, Question::TriggerOrder)
            && identities.next().is_some_and(|first| identities.all(|other| other == first))
    }

    /// Whether the decision is the order of different reflexive triggers of one source.
    fn orders_cases(self, decision: &Decision<'l>) -> bool {
        let is_reflexive = |&option: &Answer| self.game.offered_ability(option).is_some_and(|it| it.ability.is_none());
        self.orders_alike_triggers(decision) && !decision.settled && decision.options.iter().all(is_reflexive)
    }

    /// The first option, if all are objects that cannot be told apart. Of runes, as many are taken as may be.
    fn one_of_alike(self, decision: &Decision<'l>) -> Option<Answer> {
        let object = |option: &Answer| match *option {
            Answer::Pick(Entity::Object(id) | Entity::Buff(id, _)) => Some(self.game.at(id.slot)),
            _ => None,
        };
        let &pick = decision.options.iter().find(|option| object(option).is_some())?;
        let first = object(&pick)?;
        let is_alike = |option: &Answer| match object(option) {
            Some(other) => other.id == first.id && !first.is(CardType::Rune) || self.are_alike(first, other),
            None => *option == Answer::Done && first.is(CardType::Rune),
        };
        decision.options.iter().all(is_alike).then_some(pick)
    }
}

/// Whether the name is `top` or `bottom`, and the effect puts a card there.
fn is_deck_end(name: &Name, effect: &Effect) -> bool {
    let Name::Word(word) = name else { return false };
    effect.contains_node(|node| match node {
        Node::Effect(Effect::Put { order: Some(Order::First), .. }) => word == "top",
        Node::Effect(
            Effect::Put { order: Some(Order::Last), .. } | Effect::Perform { action: rift_ir::Action::Recycle, .. },
        ) => word == "bottom",
        _ => false,
    })
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pick(name) | Self::Next(name) => write!(f, "{name}"),
            Self::Nothing => f.write_str("`nothing`"),
            Self::Done => f.write_str("`done`"),
            Self::Mode(mode) => write!(f, "mode {}", u32::from(*mode) + 1),
            Self::Number(number) => write!(f, "{number}"),
            Self::Accept => f.write_str("`accept`"),
            Self::Decline => f.write_str("`decline`"),
            Self::Pay(None) => f.write_str("`pay`"),
            Self::Pay(Some(total)) => f.write_str(&crate::words::symbols(total)),
            Self::Assign(amount, name) => write!(f, "{amount} to {name}"),
        }
    }
}
