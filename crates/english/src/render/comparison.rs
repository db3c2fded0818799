//! Conditions on numbers: "you control two or more gear", "you have more points than an opponent".

use super::amount::{counts_things, is_simple};
use super::description::Determiner;
use super::english::{Noun, Number, Tense, list, words};
use super::words as word;
use super::writer::Writer;
use rift_ir::{
    Amount, Comparison, Condition, EventPattern, Filter, Link, Query, Range, Relation, Role, Selector, Stat, Var, Zone,
};

impl Writer<'_> {
    pub(super) fn comparison(&mut self, amount: &Amount, is: &Comparison, tense: Tense) -> String {
        let in_tense = |own: Tense| if tense == Tense::PresentNot { own.negated() } else { own };
        let is_fixed = matches!(is.amount, Amount::Number { .. } | Amount::Parameter);
        match amount {
            Amount::Count { of } if let Some(versus) = self.versus(of, is, tense) => versus,
            Amount::Count { of } if is_simple(&is.amount) => {
                let how_many = self.so_many(is);
                match (self.deed_done(of, &how_many, in_tense(Tense::Past)), held(of)) {
                    (Some(deed), _) => deed,
                    _ if tense == Tense::Present => self.presence(of, &how_many),
                    (None, Some((things, holder))) => {
                        words([self.any(&holder).does("have", tense), self.described(&things, &how_many).text])
                    }
                    (None, None) => format!("there aren't {}", self.noun(of, &how_many).text),
                }
            }
            Amount::Times { event } if is_fixed && counts_things(event) && self.naturally("so many") => {
                let how_many = self.so_many(is);
                self.so_many_have(event, Role::Subject, &how_many, in_tense(Tense::Perfect))
            }
            Amount::Times { event } if is_fixed => {
                let often = self.how_often(is);
                self.so_often(event, &often, in_tense(Tense::Perfect))
            }
            Amount::Distinct { event, role } if is_fixed => {
                let how_many = self.so_many(is);
                self.so_many_have(event, *role, &how_many, in_tense(Tense::Perfect))
            }
            Amount::Tally { event } if is_fixed => {
                let event = EventPattern { amount: Some(is.clone()), ..(**event).clone() };
                format!("{} {}", self.event(&event, in_tense(Tense::Perfect)), super::house::date(&event))
            }
            Amount::Of { stat, of } if matches!(**of, Selector::All { .. }) && is_fixed => {
                let have = self.plural(of).does("have", tense);
                format!("{have} total {} {}", word::stat(*stat), self.bound(*stat, is))
            }
            Amount::Of { stat, of } if !matches!(**of, Selector::All { .. }) && self.naturally("has") => {
                let owner = self.any(of);
                self.is(&owner, &[Filter::Stat { stat: *stat, is: is.clone() }], tense)
            }
            Amount::Variety { among, only, .. } if is.amount == (only.len() as i32).into() => {
                format!(
                    "{} all of the following tags among them — {}",
                    self.plural(among).does("have", tense),
                    list(only, "and")
                )
            }
            _ => {
                let stat = if let Amount::Of { stat, .. } = amount { *stat } else { Stat::Might };
                let left = Noun::third(self.amount(amount), Number::Singular);
                words([left.does("be", tense), self.bound(stat, is)])
            }
        }
    }

    /// "With no cards in hand", said of the player in `var`.
    pub(super) fn holding(&mut self, var: Var, condition: &Condition) -> Option<String> {
        let (things, is) = match condition {
            Condition::Exists { what } => (what, None),
            Condition::Not { condition } => (condition.as_exists()?, Some(&Comparison::exactly(0))),
            Condition::Compare { amount: Amount::Count { of }, is } if is_simple(&is.amount) => (&**of, Some(is)),
            _ => return None,
        };
        let (things, _) = held(things).filter(|(_, holder)| *holder == Selector::Bound { var })?;
        if !matches!(&things.among, Range::Zones { zones } if zones.iter().all(|zone| matches!(zone, Zone::Hand | Zone::Trash)))
        {
            return None;
        }
        let how_many = match is {
            None => Determiner::Any,
            Some(is) if *is == Comparison::exactly(0) => Determiner::word("no", Number::Plural),
            Some(is) => self.so_many(is),
        };
        self.referents.take_topic(var);
        Some(format!("with {}", self.held_by_them(things, &how_many)))
    }

    fn so_many(&mut self, is: &Comparison) -> Determiner {
        let number = if *is == Comparison::exactly(1) { Number::Singular } else { Number::Plural };
        Determiner::Counted { text: self.how_many(is), number }
    }

    /// "You control more runes than an opponent".
    fn versus(&mut self, own: &Selector, is: &Comparison, tense: Tense) -> Option<String> {
        let more = [(Relation::Greater, "more"), (Relation::Less, "fewer")]
            .into_iter()
            .find(|(own, _)| *own == is.relation)?
            .1;
        let Amount::Count { of: rivals } = &is.amount else { return None };
        let ((things, holder), (same, rival)) = (held(own)?, held(rivals)?);
        (things == same).then(move || {
            let is_in_play =
                things.among == Range::Zones { zones: vec![Zone::Board] } || things.among == Range::Locations;
            let holds = self.any(&holder).does(if is_in_play { "control" } else { "have" }, tense);
            let more = Determiner::word(more, Number::Plural);
            let things =
                if is_in_play { self.described(&things, &more).text } else { self.held_by_them(things, &more) };
            format!("{holds} {things} than {}", self.any(&rival).text)
        })
    }
}

/// A description without the player who controls or owns the things, and that player.
fn held(things: &Selector) -> Option<(Query, Selector)> {
    let Selector::All { query } = things else { return None };
    held_among(query)
}

pub(super) fn held_among(query: &Query) -> Option<(Query, Selector)> {
    let (said, player) = query.filters.iter().find_map(|filter| match filter {
        Filter::Has { link: Link::Controller | Link::Owner, one_of: player } => Some((filter, player)),
        _ => None,
    })?;
    let filters = query.filters.iter().filter(|filter| *filter != said).cloned().collect();
    Some((Query { among: query.among.clone(), filters }, player.clone()))
}
