//! Conditions on how a thing was, which an earlier instruction may since have changed.
//!
//! The game keeps no earlier states of a thing on the board, so such a condition is right only if it is tested before
//! the instruction that would hide the answer.

use rift_syntax::text::{Node, Rule};

use super::sentence::Sentence;
use super::{Lowered, Lowerer, Verb, fail};
use crate::text::ProblemKind;

/// When a condition is tested, relative to the last instruction before its words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tested {
    Before,
    After,
}

impl Lowerer<'_> {
    /// Refuses a condition that has two meanings, or whose answer is gone by the time that it is tested.
    pub(super) fn require_knowable(&self, words: Node<'_>, tested: Tested) -> Lowered<()> {
        let start = words.span().start;
        let earlier = self.discourse.deeds.iter().filter(|deed| deed.item.done.is_some());
        let mut earlier: Vec<_> = earlier.filter(|deed| deed.reach.contains(&start)).collect();
        earlier.sort_by_key(|deed| deed.words.end);
        let mut verbs: Vec<_> = earlier.iter().map(|deed| deed.item.verb).collect();
        let names = |list: &str| list.split_whitespace().any(|word| words.mentions(word));
        if let Some(last) = verbs.pop_if(|_| tested == Tested::Before)
            && names(changes(last).0)
            && !names("already had")
        {
            let message = "this could mean before the last instruction, or by it: say \"already\" or \"this way\"";
            return fail(ProblemKind::AmbiguousReferent, words, message);
        }
        // A thing that has left the board is read as it last was there.
        let has_left = matches!(verbs.last(), Some(Verb::Kill | Verb::Banish | Verb::Recycle | Verb::Put));
        if !has_left && verbs.into_iter().map(changes).any(|(results, states)| names(results) || names(states)) {
            let message =
                "an earlier instruction may have changed this: ask before that instruction, or say \"this way\"";
            return fail(ProblemKind::AmbiguousReferent, words, message);
        }
        Ok(())
    }
}

/// A sentence's condition on how something was, as opposed to what was done to it.
pub(super) fn asks_how_it_was<'t>(sentence: &Sentence<'t>) -> Option<Node<'t>> {
    let is_past_state = |words: Node<'_>| {
        let is_past = words.mentions("was") || words.mentions("had");
        is_past && words.find(Rule::this_way).is_none() && words.find(Rule::duration).is_none()
    };
    sentence
        .node
        .descendants()
        .find(|words| matches!(words.rule(), Rule::if_clause | Rule::unless_clause) && is_past_state(*words))
}

/// The words for a thing that a verb was done to, and for the other states that it can alter.
fn changes(verb: Verb) -> (&'static str, &'static str) {
    const PLACES: &str = "at in here there alone";
    match verb {
        Verb::Ready => ("readied", "ready exhausted"),
        Verb::Exhaust => ("exhausted", "ready"),
        Verb::Stun => ("stunned", ""),
        Verb::Buff => ("buffed", "buff mighty might [m]"),
        Verb::Empower => ("empowered", ""),
        Verb::Disempower => ("disempowered", "empowered"),
        Verb::Heal => ("healed", "damaged damage"),
        Verb::Deal => ("dealt damaged", "damage"),
        Verb::Move => ("moved", PLACES),
        Verb::Recall => ("recalled", PLACES),
        Verb::Give => ("given", "had mighty might [m]"),
        Verb::Attach => ("attached", "unattached equipped mighty might [m]"),
        Verb::Detach => ("detached unattached", "attached equipped mighty might [m]"),
        _ => ("", ""),
    }
}
