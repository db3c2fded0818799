//! Where one ability ends and the next begins, when they share a line.

use super::opening::{is_timed, opens_ability};
use crate::instruction::{follows, opens_otherwise};
use crate::prelude::*;

/// Refuses a sentence that could go on from the one before it, or be an ability of its own.
pub(super) fn own_line<T>(sentence: Span) -> Lowered<T> {
    let problem = Problem::new(
        ProblemKind::Ambiguous,
        sentence,
        "this could be an ability of its own, or part of the one before it",
    );
    let help = "give it a line of its own, or tie it to the other with \"then\", \"give\", \"next\" or \"this turn\"";
    Err(Box::new(problem.labelled("which is meant?").help(help)))
}

impl Lowerer<'_> {
    /// Whether a sentence after a trigger can only be an ability of its own: it sets no time, and needs nothing from before.
    pub(super) fn stands_alone(&mut self, sentence: &Sentence) -> bool {
        if let Some(lead) = sentence.leads.first().filter(|lead| opens_ability(lead)) {
            let is_when = matches!(&lead.kind, AdjunctKind::Occasions(list)
                if list.items.iter().all(|it| matches!(it.kind, OccasionKind::When(_))));
            return is_when
                && !goes_on(sentence)
                && !sentence.leads.iter().any(is_timed)
                && self.trying(|this| this.printed_reaction(vec![sentence.clone()])).is_ok();
        }
        let is_fact = |clause: &Clause| match clause.main_verb() {
            Verb::Have => !clause.verb.is_get && has!(clause, AdjunctKind::Gifts(_)),
            verb => matches!(verb, Verb::Cost | Verb::Enter),
        };
        sentence.leads.is_empty() && self.could_be_passive(sentence, is_fact)
    }

    /// Refuses a later sentence of an effect that would be a passive on a line of its own.
    pub(super) fn require_one_ability(&mut self, later: &[Sentence]) -> Lowered<()> {
        let is_either = |clause: &Clause| match clause.main_verb() {
            Verb::Have | Verb::Gain | Verb::Lose => has!(clause, AdjunctKind::Gifts(_)),
            Verb::Play => clause.mood.modal.is_some() && clause.object_noun().is_some_and(Noun::names_card),
            _ => false,
        };
        later.iter().find(|it| self.could_be_passive(it, is_either)).map_or(Ok(()), |it| own_line(it.span))
    }

    fn could_be_passive(&mut self, sentence: &Sentence, is_statement: impl Fn(&Clause) -> bool) -> bool {
        let is_lasting = |Step { clause, .. }: &Step| {
            clause.subject.is_some()
                && is_statement(clause)
                && !has!(clause, AdjunctKind::Duration(_) | AdjunctKind::During(_))
        };
        !goes_on(sentence)
            && sentence.instead.is_none()
            && !sentence.steps.is_empty()
            && sentence.steps.iter().all(is_lasting)
            && self.trying(|this| this.passive_sentence(sentence.clone())).is_ok()
    }
}

/// Whether a sentence says that it goes on from the one before.
fn goes_on(sentence: &Sentence) -> bool {
    follows(sentence).is_some() || opens_otherwise(sentence) || sentence.is_sequel
}
