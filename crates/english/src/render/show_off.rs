//! What may be shown off, and what was.

use rift_ir::{
    Ability, Amount, CardType, Choice, Condition, Filter, Next, Node, Query, Range, Rule, Selector, Walk, Zone,
};

use super::description::Determiner;
use super::english::{Noun, Number, Tense, words};
use super::writer::{Writer, you};

/// The further filters of something that is among what was shown off.
pub(super) fn among_shown(things: &Selector) -> Option<&[Filter]> {
    match things {
        Selector::ShownOff { .. } => Some(&[]),
        Selector::All { query: Query { among: Range::Within { of }, filters } } => {
            matches!(**of, Selector::ShownOff { .. }).then_some(filters)
        }
        _ => None,
    }
}

impl Writer<'_> {
    /// "Five units with different names". Where they may be goes without saying.
    pub(super) fn showable(&mut self, what: Option<&Choice>) -> String {
        let Some(choice) = what else { return "OBJECTS".to_owned() };
        let mut choice = choice.clone();
        let usual = Rule::showable().filters;
        choice.query.filters.retain(|filter| !usual.contains(filter));
        choice.query.among = match &choice.query.filters {
            filters if filters.contains(&Filter::Card) => Range::Anywhere,
            filters if filters.contains(&Filter::Type { is: CardType::Spell }) => {
                Range::Zones { zones: vec![Zone::Chain] }
            }
            _ => Range::Zones { zones: vec![Zone::Board] },
        };
        self.any(&Selector::Chosen { choice: Box::new(choice) }).text
    }

    /// What follows a keyword whose parameter is what may be shown off.
    pub(super) fn showable_in(&mut self, expansion: &[Ability]) -> String {
        let mut found = None;
        for ability in expansion {
            ability.walk(&mut |node| {
                if let Node::Rule(Rule::ShowOff { what }) = node {
                    found = found.or(what.as_deref());
                }
                Next::Descend
            });
        }
        self.apart(|this| this.showable(found))
    }

    /// "You showed off a unit".
    pub(super) fn showed_off(&mut self, condition: &Condition, tense: Tense) -> Option<String> {
        let (filters, determiner) = match condition {
            Condition::Exists { what } => (among_shown(what)?, Determiner::Any),
            Condition::Compare { amount: Amount::Count { of }, is } => {
                (among_shown(of)?, Determiner::Counted { text: self.how_many(is), number: Number::Plural })
            }
            _ => return None,
        };
        let what = (!filters.is_empty()).then(|| self.shown_kind(filters, &determiner));
        Some(words([you().does("show off", tense), what.unwrap_or_default()]))
    }

    /// "The unit you showed off".
    pub(super) fn shown(&mut self, filters: &[Filter], determiner: &Determiner) -> Noun {
        let number = self.either("how many shown", &[Number::Singular, Number::Plural]);
        let filters = if filters.is_empty() { &[Filter::Card] } else { filters };
        let determiner =
            if *determiner == Determiner::None { Determiner::None } else { Determiner::word("the", number) };
        Noun::third(format!("{} you showed off", self.shown_kind(filters, &determiner)), number)
    }

    fn shown_kind(&mut self, filters: &[Filter], determiner: &Determiner) -> String {
        self.described_in_any_zone(&Query { among: Range::Anywhere, filters: filters.to_vec() }, determiner).text
    }
}
