//! Which of a sentence's clauses a phrase belongs to.
//!
//! A phrase at the end of "A and B" could belong to B, or to both. A reading is dropped if the rules exclude it or it
//! makes no sense, and if two remain the card is refused with a wording for each.
//!
//! - A condition belongs to the instruction that it follows (135.2.b.5.a).
//! - Clauses that share one verb are one instruction, and share what the last of them ends with.
//! - A duration is shared by the statements about one subject, and by any that cannot do without one.

use crate::prelude::*;
use crate::statement::{is_deed, is_statement};

/// How many steps at the start share the first one's subject.
pub fn same_subject(steps: &[Step]) -> usize {
    let Some((Step { clause: lead, .. }, others)) = steps.split_first() else { return 0 };
    let is_singular = lead.verb.is_inflected || lead.mood.voice == Voice::Is;
    let continues = |Step { clause, joiner, .. }: &&Step| {
        let agrees = match lead.subject.as_ref().map(Term::as_noun) {
            None => true,
            Some(_)
                if clause.shape == Shape::Gapped
                    || *joiner == Joiner::To
                    || clause.verb.is_inflected
                    || clause.mood != Mood::default() =>
            {
                true
            }
            Some(Some(subject))
                if subject.names_players() || subject.pronoun() == Some(Pronoun::They) && is_deed(lead) =>
            {
                is_deed(lead) && (lead.mood.modal.is_some() || !is_singular)
                    || !is_deed(lead) && lead.mood.is_negated && *joiner == Joiner::Or
            }
            Some(_) => {
                matches!(clause.main_verb(), Verb::Have | Verb::Enter | Verb::Cost)
                    || is_statement(lead) && clause.object.is_none() && has!(clause, AdjunctKind::Gifts(_))
                    || !is_singular
                        && matches!(clause.main_verb(), Verb::Deal | Verb::Take)
                        && crate::statement::scales_damage(clause)
            }
        };
        clause.subject.is_none() && agrees
    };
    1 + others.iter().take_while(continues).count()
}

/// Where the instruction starts that the last step belongs to.
pub fn last_instruction(steps: &[Step]) -> usize {
    steps.iter().rposition(|step| step.clause.shape != Shape::Gapped).unwrap_or(0)
}

/// The two wordings of "A and B PHRASE": with the phrase for B alone, and for both.
pub fn narrow_or_wide<T>(steps: &[Step], last: usize, phrase: Span) -> Lowered<T> {
    let first = steps[0].clause.span.to(steps[last - 1].clause.span);
    let second = Span { start: steps[last].clause.span.start, end: phrase.start.saturating_sub(1) };
    let borrowed = steps[0].clause.subject.as_ref().filter(|_| steps[last].clause.subject.is_none());
    let subject = borrowed.map(|subject| format!("{} ", quote(subject.span).opening()));
    let second_alone =
        subject.map_or(quote(second).opening().to_string(), |subject| format!("{subject}{}", quote(second)));
    let narrow = format!("{}. {second_alone} {}.", quote(first).opening(), quote(phrase));
    ambiguous(phrase, &[narrow, format!("{}, {}.", quote(phrase).opening(), quote(first.to(second)).inner())])
}

/// Hands the duration at the end of "A and B" to the earlier clauses that share it.
pub fn share_durations(steps: &mut [Step]) -> Lowered<()> {
    let lasts = |it: &&Adjunct| {
        matches!(&it.kind, AdjunctKind::Duration(_))
            || matches!(&it.kind, AdjunctKind::During(time) if crate::event::is_upcoming(time))
    };
    for run in steps.chunk_by_mut(|_, next| matches!(next.joiner, Joiner::And | Joiner::Or) && next.condition.is_none())
    {
        // In "+2 [M] this turn and [Tank]", the keyword may be for the turn, for good, or the card's own.
        if let [.., before, Step { clause: last, .. }] = &*run
            && last.shape == Shape::Gapped
            && has!(last, AdjunctKind::Gifts(_))
            && last.object.is_none()
            && !last.adjuncts.iter().any(|it| lasts(&it))
            && let Some(duration) = before.clause.adjuncts.iter().find(lasts)
        {
            let gift = quote(last.span);
            return ambiguous(last.span, &[format!("{gift} {}", quote(duration.span)), format!("Give it {gift}.")]);
        }
        for last in (1..run.len()).rev() {
            let Some(duration) = run[last].clause.adjuncts.iter().find(lasts).cloned() else { continue };
            let (earlier, later) = (&run[last - 1].clause, &run[last].clause);
            if !is_statement(earlier) && !object_is!(earlier, TermKind::ControlOf(_))
                || earlier.adjuncts.iter().any(|it| lasts(&it))
            {
                continue;
            }
            let is_its_stat = |subject: &Term| {
                matches!(&subject.kind, TermKind::Amount(ast::Amount { kind: AmountKind::Stat { bearer, .. }, .. })
                    if matches!(bearer.pronoun(), Some(Pronoun::Its | Pronoun::Their)))
            };
            let is_one_subject = later.shape == Shape::Gapped
                || earlier.subject.is_some()
                    && earlier.object.is_none()
                    && later.subject.as_ref().is_some_and(is_its_stat)
                || later.subject.is_none()
                    && same_subject(&run[last - 1..=last]) == 2
                    && run[..last].iter().any(|it| it.clause.subject.is_some());
            let can_last_forever = !earlier.mood.is_negated
                && earlier.mood.modal.is_none_or(|it| it == Modal::May)
                && (has!(earlier, AdjunctKind::Gifts(_))
                    || object_is!(earlier, TermKind::ControlOf(_) | TermKind::Amount(_)));
            if can_last_forever && !is_one_subject {
                return narrow_or_wide(run, last, duration.span);
            }
            run[last - 1].clause.adjuncts.push(duration);
        }
    }
    Ok(())
}

/// Whether a clause could be a cost without the text saying so: it gives something up.
fn is_sacrifice(clause: &Clause) -> bool {
    let gives_up = matches!(
        clause.main_verb(),
        Verb::Pay
            | Verb::Spend
            | Verb::Lose
            | Verb::Discard
            | Verb::Exhaust
            | Verb::Recycle
            | Verb::Kill
            | Verb::Banish
            | Verb::Burn
            | Verb::Disempower
            | Verb::Put
            | Verb::Reveal
            | Verb::Detach
            | Verb::Recall
    );
    let is_enemy = |noun: &Noun| {
        noun.phrase().is_some_and(|it| it.adjectives.iter().any(|it| it.kind == AdjectiveKind::Side(ast::Side::Enemy)))
    };
    gives_up && !clause.object_noun().is_some_and(is_enemy)
}

/// Where the cost starts in "A and B to C", whose "to" comes before the step at `to`.
pub fn start_of_cost(steps: &[Step], to: usize) -> usize {
    let mut start = last_instruction(&steps[..to]);
    while start > 0 {
        let (step, before) = (&steps[start], &steps[start - 1]);
        let is_a_list = start + 1 < to || start > 1 && before.joiner != Joiner::Then;
        let is_joined = match step.joiner {
            Joiner::Or => true,
            Joiner::And => is_sacrifice(&before.clause) && (!step.is_set_off || is_a_list),
            Joiner::Then | Joiner::To => false,
        };
        if !is_joined {
            break;
        }
        start -= 1;
    }
    start
}

/// "[1] less for each gear and [2] less for each unit, to a minimum of [3]": the minimum is that of the one verb.
pub fn share_minimum(steps: &mut [Step]) {
    for index in (1..steps.len()).rev() {
        let Ok([before, step]) = steps.get_disjoint_mut([index - 1, index]) else { continue };
        let is_bonus = |gift: &Gift| !matches!(gift.kind, GiftKind::Might { sign: Operator::Minus, .. });
        let raises = has!(before.clause, AdjunctKind::Gifts(gifts) if gifts.items.iter().all(is_bonus));
        if step.clause.shape == Shape::Gapped && !raises && !has!(before.clause, AdjunctKind::Minimum(_)) {
            before
                .clause
                .adjuncts
                .extend(step.clause.adjuncts.iter().filter(|it| matches!(it.kind, AdjunctKind::Minimum(_))).cloned());
        }
    }
}
