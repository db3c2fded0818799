//! What a text goes on to say of "the next unit you play".

use crate::prelude::*;

/// "Reduce the cost of the next unit you play ... and give it ...": puts that card in the place of "it".
pub(super) fn restate_next_card(sentence: &mut Sentence) {
    let Some((first, others)) = sentence.steps.split_first_mut() else { return };
    let is_next =
        |it: &&Noun| it.phrase().is_some_and(|it| it.adjectives.iter().any(|it| it.kind == AdjectiveKind::Next));
    let Some(next) = crate::ability::topic_noun(&first.clause).filter(is_next) else { return };
    for step in others.iter_mut().take_while(|it| it.joiner == Joiner::And && it.clause.main_verb() == Verb::Give) {
        if let Some(Term { kind: TermKind::Noun(it), .. }) = &mut step.clause.object
            && it.pronoun() == Some(Pronoun::It)
        {
            it.kind = next.kind.clone();
        }
    }
}

/// "When you play it, ...".
pub(super) fn awaits_its_play(sentence: &Sentence) -> bool {
    let Some(Adjunct { kind: AdjunctKind::Occasions(list), .. }) = sentence.leads.first() else { return false };
    let Some(ast::Occasion { kind: OccasionKind::When(facts), .. }) = list.sole() else { return false };
    let plays_it =
        |it: &Clause| it.main_verb() == Verb::Play && it.object_noun().and_then(Noun::pronoun) == Some(Pronoun::It);
    !sentence.names_card && facts.sole().is_some_and(plays_it)
}

/// In text that is given for this turn, "Kill me at end of turn" is "At end of turn, kill me".
pub fn front_moments(gives: &mut Clause, duration: Option<&Duration>) {
    if duration != Some(&Duration::Current { period: Period::Turn }) {
        return;
    }
    let lists = gives
        .adjuncts
        .iter_mut()
        .filter_map(|it| if let AdjunctKind::Gifts(list) = &mut it.kind { Some(list) } else { None });
    let quotes = lists
        .flat_map(|list| &mut list.items)
        .filter_map(|it| if let GiftKind::Quote(lines) = &mut it.kind { Some(lines) } else { None });
    for line in quotes.flatten() {
        if let ast::Body::Prose(sentences) = &mut line.body
            && let [Sentence { leads, steps, .. }] = &mut sentences[..]
            && let ([], [step]) = (&leads[..], &mut steps[..])
        {
            let is_moment = |it: &ast::Occasion| matches!(it.kind, OccasionKind::Moment(_));
            leads.extend(take!(step.clause, AdjunctKind::Occasions(list) if list.items.iter().all(is_moment)));
        }
    }
}
