//! Changes of cost that are said of the player, "you may pay [1] less to play a gear", and limits on a rule's uses.

use super::as_played;
use crate::prelude::*;

pub(super) fn pays_another_price(clause: &Clause) -> bool {
    clause.main_verb() == Verb::Pay
        && object_is!(clause, TermKind::CostChange { .. })
        && clause.subject.is_some()
        && !clause.mood.is_negated
        && !clause.is_past()
        && matches!(clause.mood.modal, None | Some(Modal::May))
}

impl Lowerer<'_> {
    /// "You pay [1] less to play gear". With "may" it is an option that costs nothing, and gives the card the discount.
    pub(super) fn other_price(&mut self, pays: &mut Clause, plays: &mut Clause) -> Lowered<Ability> {
        let payer = self.party(pays)?;
        let events = self.patterns(plays, &payer, None, None)?;
        let [event @ EventPattern { subject: Some(cards), by, .. }] = &events[..] else {
            return unsupported(plays.span);
        };
        if *event != (EventPattern { by: by.clone(), ..event_on(Action::Play, cards.clone()) })
            || !matches!(cards, Selector::All { .. })
        {
            return unsupported(plays.span);
        }
        let whose = Some(payer.things.clone()).filter(|it| *it != everyone()).map(|it| Link::Controller.is(it));
        let of = restrict(as_played(cards.clone()), whose.into_iter().collect()).sorted()?;
        pays.verb.verb = Verb::Cost;
        let change = Box::new(self.cost_change(pays, &payer)?);
        pays.finish().and(plays.finish())?;
        if pays.mood.modal.is_none() {
            return Ok(passive(Rule::Cost { of, each: None, component: None, change }));
        }
        // The card that is given the discount could not read "me" or "here".
        let has_referent =
            change.contains_node(|node| matches!(node, Node::Selector(Selector::This | Selector::Bound { .. })));
        if has_referent || !matches!(*change, CostChange::Decrease { .. }) {
            return unsupported(pays.span);
        }
        let then = vec![passive(Rule::Cost { of: Objects::THIS, each: None, component: None, change })];
        Ok(passive(Rule::AdditionalCost { of, optional: true, cost: Cost { steps: Vec::new() }, then, per_turn: None }))
    }

    /// "Once each turn, ..." before an option, or before a permission to play cards from elsewhere or for another cost
    /// (386.3).
    pub fn limit_each_turn(&mut self, frequency: Option<Adjunct>, abilities: &mut [Ability]) -> Lowered<()> {
        let Some(Adjunct { span, kind: AdjunctKind::Frequency(frequency) }) = frequency else { return Ok(()) };
        let limit = match abilities {
            [Ability::While { abilities, otherwise, .. }] if otherwise.is_empty() => {
                return self
                    .limit_each_turn(Some(Adjunct { span, kind: AdjunctKind::Frequency(frequency) }), abilities);
            }
            [Ability::Passive { rule: Rule::AdditionalCost { of, per_turn, .. } }] if *of != Selector::This => per_turn,
            [Ability::Passive { rule: Rule::Permit { event, terms } }]
                if event.action == Action::Play
                    && event.subject != Some(Selector::This)
                    && (event.from.is_some() || terms.pricing.is_some()) =>
            {
                &mut terms.per_turn
            }
            _ => return unsupported(span),
        };
        *limit = Some(self.per_turn(&frequency)?);
        Ok(())
    }
}
