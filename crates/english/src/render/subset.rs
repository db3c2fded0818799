//! Some of what was spoken of: "one of them", "the rest", "units killed this way".

use rift_ir::{Filter, Link, Query, Range, Selector, Zone};

use super::comparison::held_among;
use super::description::{Determiner, Slot, is_exclusion};
use super::english::{Noun, Number, Tense, participle, words};
use super::words as word;
use super::writer::{Writer, them};

impl Writer<'_> {
    /// "One of them", "a unit from among them", "the rest".
    pub(super) fn within(&mut self, whole: &Selector, filters: &[Filter], determiner: &Determiner) -> Noun {
        let is_all = matches!(determiner, Determiner::All | Determiner::Plural);
        if is_all && filters.iter().all(is_exclusion) && self.naturally("the rest") {
            return Noun::third("the rest", Number::Plural);
        }
        if let Some(former) = self.as_they_were(whole, filters, determiner) {
            return former;
        }
        let things = self.referent(whole);
        if let [earlier @ .., Filter::Is { one_of }] = filters
            && let Some(deed) = things.deed
            && let Some(former) = self.as_they_were(one_of, earlier, determiner)
        {
            let done = Noun::third("", former.number()).does(&format!("be {} this way", participle(deed)), Tense::Past);
            return Noun { text: words([former.text, done]), ..former };
        }
        let deed = if matches!(whole, Selector::All { .. }) { None } else { things.deed };
        if let [Filter::Type { is }] = filters
            && things.number == Number::Singular
            && things.head == word::card_type(*is)
            && let Some(name) = things.definite()
            && self.naturally("the one")
        {
            return Noun::third(name, Number::Singular);
        }
        let is_own_share = filters == [Link::Owner.is(Selector::Performer)];
        let ways = if is_all { 4 } else { 2 };
        let pool = match self.sought.as_deref() {
            Some(sought) if is_all && sought == filters => 3,
            _ if is_all && is_own_share => 2,
            _ if *determiner != Determiner::One
                && !filters.is_empty()
                && !matches!(deed, None | Some("reveal" | "look at" | "choose")) =>
            {
                1
            }
            _ => 0,
        };
        match ((pool + self.forks.take("among", ways)) % ways, deed) {
            (1, Some(deed)) => {
                let is_share = matches!(whole, Selector::Share { .. }) && self.naturally("they did");
                let done = if is_share {
                    words([&self.performer.does(deed, Tense::Past), "this way"])
                } else {
                    word::this_way(deed)
                };
                return self.phrase(filters, "card", determiner, vec![(Slot::Clause, done)]);
            }
            (2, _) => return Noun::third("those cards", Number::Plural),
            (3, _) => return Noun::third("it", Number::Singular),
            _ => {}
        }
        let whole = self.plural(whole).text;
        match determiner {
            Determiner::One | Determiner::Any if filters.is_empty() => {
                Noun::third(format!("one of {whole}"), Number::Singular)
            }
            Determiner::Counted { text, number } if filters.is_empty() => {
                Noun::third(format!("{} of {whole}", text.trim_end_matches(" of")), *number)
            }
            _ => self.phrase(filters, "card", determiner, vec![(Slot::Place, format!("from among {whole}"))]),
        }
    }

    /// What an instruction took away together with what it left: "gear they controlled", "card they had in their hand".
    fn as_they_were(&mut self, whole: &Selector, filters: &[Filter], determiner: &Determiner) -> Option<Noun> {
        let Selector::Union { of } = whole else { return None };
        let [Selector::Bound { .. }, .., Selector::All { query: Query { among: Range::Zones { zones }, .. } }] =
            &of[..]
        else {
            return None;
        };
        let (things, holder) = held_among(&Query { among: Range::Anywhere, filters: filters.to_vec() })?;
        let things = self.described_in_any_zone(&things, determiner);
        let holder = if self.naturally("they had") && holder != Selector::You { them() } else { self.any(&holder) };
        let had = match zones[..] {
            [zone] if zone != Zone::Board => {
                words([&holder.does("have", Tense::Past), "in", &word::zone_of(&holder.possessive(), zone)])
            }
            _ => holder.does("control", Tense::Past),
        };
        Some(Noun { text: words([things.text, had]), ..things })
    }
}
