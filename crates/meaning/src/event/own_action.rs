//! The actions that a set defines, as events.

use super::Draft;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn own_event(
        &mut self,
        draft: &mut Draft,
        clause: &mut Clause,
        party: &Party,
        gap: Option<&Party>,
        verb: OwnAction,
    ) -> Lowered<()> {
        draft.event.action = verb.action();
        let is_this = |node| matches!(node, Node::Selector(Selector::This));
        let is_done_by_card = self.setting.vocabulary.action(verb).is_some_and(|it| it.text.contains_node(is_this));
        match verb.object {
            // Where the text has both an "I" and an object, as that of a fight does, the subject is that "I".
            Some(_)
                if is_done_by_card
                    && clause.object.is_none()
                    && gap.is_none()
                    && !clause.is_passive()
                    && !party.is_player =>
            {
                self.agent(draft, party)
            }
            // "When I explore", like "when I move".
            Some(_) if clause.object.is_none() && gap.is_none() && !party.is_player => {
                self.set_subject(draft, party.clone())
            }
            Some(_) => self.transitive(draft, clause, party, gap),
            None if clause.is_passive() || gap.is_some() => {
                fail(ProblemKind::WrongObject, clause.span, format!("[{}] is not done to anything", verb.name))
            }
            None => {
                // "When you scry 2 or more".
                let is_counted = self.setting.vocabulary.is_counted(verb);
                if let Some(quantity) = take_object!(clause, TermKind::Noun(Noun { kind: NounKind::Portion { quantity, from: None, .. }, .. }) if is_counted => quantity)
                {
                    let test = self.quantifier(&quantity)?.threshold();
                    draft.event.amount = Some(test.map_or_else(|| unsupported(quantity.span), Ok)?);
                }
                self.agent(draft, party)
            }
        }
    }
}
