//! Set phrases that the IR spells out of several general pieces: "in combat with", "that I moved to or from".
//!
//! Each function recognises one shape and is `None` for any other, which is then worded piece by piece.

use rift_ir::{
    Action, Amount, Aspect, Comparison, Condition, Effect, EventPattern, Filter, Link, Query, Range, Relation,
    Selector, Stat, Status, Var, Zone,
};

use super::comparison::held_among;
use super::description::Determiner;
use super::english::{Noun, Number, Tense, words};
use super::reference::{Referent, Sort};
use super::words as word;
use super::writer::Writer;

const IN_COMBAT: Filter = Filter::Status { status: Status::InCombat };

impl Writer<'_> {
    /// A filter that has a phrase of its own after a noun.
    pub(super) fn set_restriction(&mut self, filter: &Filter, number: Number) -> Option<String> {
        let that = Noun::third("", number);
        match filter {
            Filter::Is { one_of: Selector::Bound { var } } => match self.referents.get(*var).sort {
                Sort::Voters(word) => Some(format!("who chose {word}")),
                Sort::Player => Some("who did".to_owned()),
                _ => None,
            },
            Filter::Not { filter }
                if let Filter::Is { one_of: Selector::Bound { var } } = **filter
                    && let Referent { sort: Sort::Player, deed: Some("do"), .. } = self.referents.get(var) =>
            {
                Some("who didn't".to_owned())
            }
            Filter::Is { one_of: Selector::Union { of } }
                if of
                    .iter()
                    .all(|end| matches!(end, Selector::Bound { .. }) && self.referent(end).sort == Sort::Location) =>
            {
                Some(format!("{} to or from", self.me.does("move", Tense::Past)))
            }
            Filter::Where { var, condition } => self
                .chosen_by(*var, condition, &that)
                .or_else(|| Some(format!("with {}", self.outdoing_all(*var, condition)?)))
                .or_else(|| self.who_did(condition)),
            _ => None,
        }
    }

    /// "That is being chosen by an enemy spell".
    fn chosen_by(&mut self, var: Var, condition: &Condition, that: &Noun) -> Option<String> {
        let Selector::All { query } = condition.as_exists()? else { return None };
        let chooser = without(query, &[Link::Target.is(Selector::Bound { var })])?;
        Some(words([that.does("be being chosen by", Tense::Present), self.described(&chooser, &Determiner::Any).text]))
    }

    /// "More Might than each other unit there".
    pub(super) fn outdoing_all(&mut self, var: Var, condition: &Condition) -> Option<String> {
        let (rivals, _, Condition::Compare { amount: Amount::Of { stat, of }, is }) = true_of_each(condition)? else {
            return None;
        };
        let degree = degree(is).filter(|_| **of == Selector::Bound { var })?;
        self.referents.bind(var, self.referent_among(&rivals));
        Some(format!("{degree} {} than {}", word::stat(*stat), self.described(&rivals, &Determiner::Each).text))
    }

    /// "Who didn't kill a unit this way".
    fn who_did(&mut self, condition: &Condition) -> Option<String> {
        let (condition, tense) = match condition {
            Condition::Not { condition } => (&**condition, Tense::PastNot),
            _ => (condition, Tense::Past),
        };
        let Condition::And { conditions } = condition else { return None };
        let [Condition::Is { .. }, deed] = conditions.as_slice() else { return None };
        let deed = self.deed_done(deed.as_exists()?, &Determiner::Any, tense)?;
        Some(format!("who {}", deed.split_once(' ')?.1))
    }

    /// "I'm in combat with an enemy unit".
    pub(super) fn in_combat_with(&mut self, conditions: &[Condition], tense: Tense) -> Option<String> {
        let [Condition::Is { subject, filters }, foes] = conditions else {
            return None;
        };
        let Selector::All { query } = foes.as_exists()? else { return None };
        let opposed =
            Filter::Not { filter: Box::new(Filter::Same { aspect: Aspect::Controller, with: subject.clone() }) };
        let foes = without(query, &[IN_COMBAT, opposed]).filter(|_| *filters == [IN_COMBAT])?;
        Some(words([self.any(subject).does("be in combat with", tense), self.described(&foes, &Determiner::Any).text]))
    }

    /// "I'm the only unit you control here".
    pub(super) fn the_only(&mut self, conditions: &[Condition], tense: Tense) -> Option<String> {
        let [Condition::Is { subject, filters }, Condition::Not { condition: others }] = conditions else {
            return None;
        };
        let Selector::All { query } = others.as_exists()? else { return None };
        let kind = without(query, &[Filter::Not { filter: Box::new(Filter::Is { one_of: subject.clone() }) }])?;
        (filters.iter().all(|filter| kind.filters.contains(filter)) && self.naturally("the only")).then(|| {
            let is = self.any(subject).does("be", tense);
            words([is, self.described(&kind, &Determiner::word("the only", Number::Singular)).text])
        })
    }

    /// "The first spell each player plays each turn": one whose controller has played none like it.
    pub(super) fn first_of_each_player(&mut self, cards: &Query) -> Option<Noun> {
        let (cards, var, Condition::Not { condition }) = such_that(cards)? else { return None };
        let Some(Selector::All { query: earlier }) = &condition.as_happened()?.subject else { return None };
        without(earlier, &[Filter::Same { aspect: Aspect::Controller, with: Selector::Bound { var } }])?;
        let first = Determiner::word("the first", Number::Singular);
        if let Some(card) = self.as_played(&cards, &first, &Determiner::Each, "each turn") {
            return Some(card);
        }
        let (kind, players) = held_among(&cards)?;
        let card = self.described_in_any_zone(&kind, &first);
        let plays = self.noun(&players, &Determiner::Each).does("play", Tense::Present);
        Some(Noun::third(words([&card.text, &plays, "each turn"]), Number::Singular))
    }

    /// "Opponents play with their hands revealed", for sight that every player is given.
    pub(super) fn exposure(&mut self, event: &EventPattern) -> Option<String> {
        let is_everyones = matches!(event.by.as_deref(), Some(Selector::All { query }) if query.filters.is_empty());
        let Some(Selector::All { query }) =
            event.subject.as_ref().filter(|_| is_everyones && event.action == Action::Look)
        else {
            return None;
        };
        let (Query { among: Range::Zones { zones }, filters }, players) = held_among(query)? else { return None };
        (zones == [Zone::Hand] && filters.is_empty()).then(|| {
            let hands = if players == Selector::You { "your hand" } else { "their hands" };
            self.plural(&players).does(&format!("play with {hands} revealed"), Tense::Present)
        })
    }

    /// "Choose either those cards or the rest".
    pub(super) fn piles(&mut self, options: &[Effect]) -> Option<String> {
        let pile = |option: &Effect| match option {
            Effect::Record { effect, binds } if let Effect::Choose { what } = &**effect => {
                Some((what.clone(), binds.first()?.var))
            }
            _ => None,
        };
        let [first, second] = options else { return None };
        let ((first, var), (second, _)) = (pile(first)?, pile(second)?);
        let text = format!("choose either {} or {}", self.object(&first).text, self.object(&second).text);
        self.referents.bind(var, self.referent(&first));
        Some(text)
    }
}

/// The units that "deal damage equal to their Mights to each other".
pub(super) fn fighters(together: &[Effect]) -> Option<&Selector> {
    let [Effect::ForEach { each, var, effect }] = together else { return None };
    let Effect::Deal { source: Some(source), amount: Amount::Of { stat: Stat::Might, of }, .. } = &**effect else {
        return None;
    };
    (*source == Selector::Bound { var: *var } && *source == **of).then_some(each)
}

/// "More" or "less".
pub(super) fn degree(is: &Comparison) -> Option<&'static str> {
    match is.relation {
        Relation::Greater => Some("more"),
        Relation::Less => Some("less"),
        _ => None,
    }
}

/// A query without some filters, if it has them all.
pub(super) fn without(query: &Query, filters: &[Filter]) -> Option<Query> {
    let rest = query.filters.iter().filter(|filter| !filters.contains(filter)).cloned().collect();
    filters
        .iter()
        .all(|filter| query.filters.contains(filter))
        .then(|| Query { among: query.among.clone(), filters: rest })
}

/// A query without its condition, the variable that the condition calls each thing, and the condition.
pub(super) fn such_that(query: &Query) -> Option<(Query, Var, &Condition)> {
    query.filters.iter().find_map(|filter| match filter {
        Filter::Where { var, condition } => Some((without(query, std::slice::from_ref(filter))?, *var, &**condition)),
        _ => None,
    })
}

/// "There is none of which it is false" says that a condition is true of each.
pub(super) fn true_of_each(condition: &Condition) -> Option<(Query, Var, &Condition)> {
    let Condition::Not { condition } = condition else { return None };
    let Selector::All { query } = condition.as_exists()? else { return None };
    let (things, var, Condition::Not { condition }) = such_that(query)? else { return None };
    Some((things, var, condition))
}

/// The player whose opponents these filters find, if it is not you.
pub(super) fn opponents_of(filters: &[Filter]) -> Option<&Selector> {
    let [Filter::Not { filter }, Filter::Or { filters: sides }] = filters else { return None };
    let Filter::Is { one_of } = &**filter else { return None };
    matches!(sides.as_slice(), [Filter::Enemy, Filter::Where { .. }] | [Filter::And { .. }, Filter::And { .. }])
        .then_some(one_of)
}

/// Players without the test of how many turns they have had, and the numbers in that test.
pub(super) fn on_turns(players: &Selector, relation: Relation) -> (Selector, Vec<u32>) {
    fn numbers(filter: &Filter, relation: Relation) -> Option<Vec<u32>> {
        match filter {
            Filter::Stat { stat: Stat::Turns, is: Comparison { relation: own, amount: Amount::Number { value } } } => {
                (*own == relation).then(|| vec![value.unsigned_abs()])
            }
            Filter::Or { filters } => {
                Some(filters.iter().map(|one| numbers(one, relation)).collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }
    let Selector::All { query } = players else { return (players.clone(), Vec::new()) };
    let filters: Vec<_> = query.filters.iter().filter(|filter| numbers(filter, relation).is_none()).cloned().collect();
    let players = match &query.among {
        Range::Within { of } if filters.is_empty() => (**of).clone(),
        among => Selector::All { query: Query { among: among.clone(), filters } },
    };
    (players, query.filters.iter().find_map(|filter| numbers(filter, relation)).unwrap_or_default())
}

/// The two things that change hands in "exchange control of", and for how long.
pub(super) fn exchanged(effect: &Effect) -> Option<(&Selector, &Selector, &rift_ir::Duration)> {
    let Effect::If { condition: Condition::And { .. }, then, otherwise: None } = effect else { return None };
    let Effect::Sequence { effects } = &**then else { return None };
    let [Effect::Record { .. }, Effect::Give { to: first, changes, duration, .. }, Effect::Give { to: second, .. }] =
        &effects[..]
    else {
        return None;
    };
    matches!(changes[..], [rift_ir::Change::Control { .. }]).then_some((first, second, duration))
}

/// A permission to play the top card of a deck, without the words for where that is.
pub(super) fn off_the_top(event: &EventPattern) -> Option<EventPattern> {
    let Some(Selector::All { query }) = &event.subject else { return None };
    let top = query.filters.iter().find(|it| matches!(it, Filter::Is { one_of: Selector::Top { .. } }))?;
    let query = without(query, std::slice::from_ref(top))?;
    Some(EventPattern { subject: Some(Selector::All { query }), from: None, ..event.clone() })
}

/// How many simultaneous events a trigger asks for, and the trigger without that condition.
pub(super) fn batch_size(trigger: &rift_ir::Trigger) -> Option<(i32, rift_ir::Trigger)> {
    let (first, others) = match trigger.condition.as_ref()? {
        Condition::And { conditions } => conditions.split_first()?,
        only => (only, &[][..]),
    };
    let Condition::Compare {
        amount: Amount::Count { of },
        is: Comparison { relation: Relation::AtLeast, amount: Amount::Number { value } },
    } = first
    else {
        return None;
    };
    let is_subject = |event: &EventPattern| {
        event.binds.iter().any(|it| it.role == rift_ir::Role::Subject && **of == Selector::Bound { var: it.var })
    };
    let condition = match others {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some(Condition::And { conditions: others.to_vec() }),
    };
    trigger.events.iter().all(is_subject).then(|| (*value, rift_ir::Trigger { condition, ..trigger.clone() }))
}
