//! Copies of spells and abilities.

use crate::discourse::{Placed, in_reach};
use crate::prelude::*;

impl Lowerer<'_> {
    /// Only what is on the chain, or has just left it, has choices that a copy can have too.
    pub fn copy_item(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let items = self.acted_on(clause)?;
        let is_from_elsewhere = |deed: &Placed<crate::discourse::Deed>| {
            let is_it = deed.item.objects == items || deed.item.acted_on.as_ref() == Some(&items);
            let from_chain = [Verb::Counter, Verb::Choose, Verb::Rechoose, Verb::Copy];
            let has_resolved =
                deed.item.result.is_none() && matches!(deed.item.verb, Verb::Play | Verb::Use | Verb::Activate);
            is_it && !has_resolved && !from_chain.contains(&deed.item.verb)
        };
        if in_reach(&self.discourse.deeds, clause.span).iter().any(is_from_elsewhere) {
            let message = "only a spell or an ability that is on the chain, or has just resolved, can be copied";
            return fail(ProblemKind::WrongObject, clause.span, message);
        }
        perform(Action::Copy, items)
    }

    /// "The copy".
    pub fn the_copy(&mut self, at: Span, number: Number, need: Need) -> Lowered<Extent> {
        let Some(copy) = in_reach(&self.discourse.copies, at).into_iter().next() else {
            let problem =
                Problem::new(ProblemKind::NoReferent, at, format!("\"{}\" has nothing to refer to", quote(at)));
            return Err(Box::new(problem.help("make one first: \"Copy a friendly spell.\"")));
        };
        if need.action == Some(Action::Play) {
            return fail(ProblemKind::WrongObject, at, "a copy is put on the chain, and is not played");
        }
        self.discourse.references.push(crate::Reference { pronoun: at, referent: copy.words });
        let things = self.own_share(&copy.item, copy.shared.as_ref());
        self.mention(at, things.clone(), number, Salience::Fresh);
        Ok(Extent::definite(things, number))
    }

    /// Lets later words speak of the copy that is bound to a variable.
    pub fn mention_copy(&mut self, words: Span, var: Var) {
        self.discourse.sorts.ranges[usize::from(var.0)] = Holds::Kinds(Kinds::SPELL | Kinds::ABILITY);
        self.discourse.copies.push(Placed::after(words, bound(var)));
    }

    /// "Make new choices for ...". After a copying, "it" could be either spell.
    pub fn rechoose(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let noun = clause.need_noun()?;
        let item = self.things(&noun, Need::new(Kinds::SPELL | Kinds::ABILITY, "have choices"))?;
        let copies = in_reach(&self.discourse.copies, noun.span);
        if noun.pronoun().is_some() && copies.first().is_some_and(|copy| copy.item != item) {
            return ambiguous(noun.span, &["the copy".into(), "that spell".into()]);
        }
        Ok(Effect::Rechoose { item: item.sorted()?, keeps_modes: clause.take_adverb(Adverb::OnlyTargets).is_some() })
    }
}
