//! Things that are chosen together and then told apart: "Choose two units. Heal the first and stun the second."

use crate::prelude::*;

/// "The fourth" is as far as cards go.
const MOST_ORDERED: i32 = 4;

impl Lowerer<'_> {
    /// "Two units" as a choice for each, if the noun is a few things with nothing to satisfy together.
    pub fn one_by_one(&mut self, noun: &Noun, need: Need) -> Lowered<Option<Vec<Selector>>> {
        let count_of = |extent: &Extent| match extent.quantifier {
            Quantifier::Counted(None, Amount::Number { value: count @ 2..=MOST_ORDERED }) => (extent.group.is_empty()
                && extent.for_each.is_none()
                && extent.var.is_none()
                && !chooses(&extent.things))
            .then_some(count),
            _ => None,
        };
        let Some(count) = self.trying(|this| this.extent(noun, need)).ok().as_ref().and_then(count_of) else {
            return Ok(None);
        };
        let (things, referents, mut each) =
            (self.extent(noun, need)?.things, self.discourse.referents.len(), Vec::new());
        self.demand(noun.span, &things, need)?;
        for _ in 0..count {
            let others = restrict(things.clone(), each.iter().map(|one| except(again(one))).collect());
            each.push(self.select(noun.span, Extent::new(others, Quantifier::Some, Number::One))?);
        }
        // None of them is "it" until it has been named.
        self.discourse.referents.truncate(referents);
        self.discourse.ordered = again(&each);
        self.mention(noun.span, union(again(&each)), Number::Many, Salience::Fresh);
        Ok(Some(each))
    }

    /// "Two units", "me and a friendly unit".
    pub fn two(&mut self, noun: &Noun, need: Need) -> Lowered<[Selector; 2]> {
        let each = match self.one_by_one(noun, need)? {
            Some(each) => each,
            None if let Selector::Union { of } = self.things(noun, need)? => of,
            None => Vec::new(),
        };
        each.try_into().or_else(|_| unsupported(noun.span))
    }

    /// "The first", counted from 0.
    pub(super) fn nth(&mut self, at: Span, index: usize) -> Lowered<Selector> {
        let things = match &self.discourse.ordered[..] {
            [] => return self.pair(at)?.get(index).cloned().map_or_else(|| crate::discourse::nothing_fits(at), Ok),
            ordered => ordered.get(index).cloned(),
        };
        let is_in_reach = |it: &crate::discourse::Placed<crate::discourse::Referent>| {
            it.reach.contains(at.start) && it.item.things == union(self.discourse.ordered.clone())
        };
        let Some(things) = things.filter(|_| self.discourse.referents.iter().any(is_in_reach)) else {
            return crate::discourse::nothing_fits(at);
        };
        self.mention(at, things.clone(), Number::One, Salience::Fresh);
        Ok(things)
    }
}
