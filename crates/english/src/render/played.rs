//! Cards that are described by how they are played: "units you play to a battlefield on your turn".

use rift_ir::{Condition, Filter, Link, Period, Query, Range, Selector, Zone};

use super::comparison::held_among;
use super::description::Determiner;
use super::english::{Noun, Tense, words};
use super::idiom::{such_that, without};
use super::writer::Writer;

impl Writer<'_> {
    /// The cards, if where or when they are played matters. `who` is the determiner of their players, and `otherwise`
    /// stands in the place of "on their turn".
    pub(super) fn as_played(
        &mut self,
        cards: &Query,
        determiner: &Determiner,
        who: &Determiner,
        otherwise: &str,
    ) -> Option<Noun> {
        let (mut kind, players) = held_among(cards).filter(|_| cards.among == Range::Anywhere)?;
        let to = kind.filters.extract_if(.., |it| matches!(it, Filter::Has { link: Link::Location, .. })).next();
        let played = without(&kind, &[Filter::In { zone: Zone::Chain }]);
        let on_turn = on_own_turn(&players);
        if to.is_none() && played.is_none() && on_turn.is_none() || !self.naturally("as played") {
            return None;
        }
        let when = match &on_turn {
            Some(Selector::You) => "on your turn",
            Some(_) => "on their turn",
            None => otherwise,
        };
        let cards = self.described_in_any_zone(&played.unwrap_or(kind), determiner);
        let play = self.noun(&on_turn.unwrap_or(players), who).does("play", Tense::Present);
        let to = match to {
            Some(Filter::Has { one_of, .. }) => self.place("to", &one_of, &Determiner::Any),
            _ => String::new(),
        };
        Some(Noun { text: words([cards.text.as_str(), &play, &to, when]), ..cards })
    }
}

/// The players of whom a selector picks the one whose turn it is.
fn on_own_turn(players: &Selector) -> Option<Selector> {
    let Selector::All { query } = players else { return None };
    let (rest, var, Condition::During { time }) = such_that(query)? else { return None };
    (time.period == Period::Turn && time.of.as_deref() == Some(&Selector::Bound { var })).then(|| match &rest.among {
        Range::Within { of } if rest.filters.is_empty() => (**of).clone(),
        _ => Selector::All { query: rest },
    })
}
