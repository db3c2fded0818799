//! "For each player, ...": an ability that is about each player in turn.

use crate::prelude::*;

/// Takes "for each player" off a printed sentence, and puts the players where it first says "they".
pub(super) fn read_for_each_player(sentence: &mut Sentence) -> Lowered<bool> {
    let Some(Adjunct { span, kind: AdjunctKind::ForEach(each) }) = sentence.leads.first().cloned() else {
        return Ok(false);
    };
    let [Countable { kind: CountableKind::Things(players), .. }] = &each[..] else { return Ok(false) };
    let Some(phrase) = players.phrase().filter(|_| players.names_players()) else { return Ok(false) };
    sentence.leads.remove(0);
    let (they, determiner) = match sentence.leads.first_mut().map(|lead| &mut lead.kind) {
        Some(AdjunctKind::Occasions(List { items, .. })) if items.len() == 1 => match &mut items[0].kind {
            OccasionKind::When(facts) | OccasionKind::Nth { facts, .. } => (in_facts(facts), Determiner::A),
            OccasionKind::Moment(edge) => (edge.time.owner.as_mut().and_then(in_noun), Determiner::Each),
        },
        Some(AdjunctKind::As(facts)) => (in_facts(facts), Determiner::A),
        Some(AdjunctKind::Condition(it)) if it.facts.items[0].mood.modal == Some(Modal::Would) => {
            (in_facts(&mut it.facts), Determiner::A)
        }
        Some(_) => (None, Determiner::Each),
        None => (sentence.steps.first_mut().and_then(|step| in_clause(&mut step.clause)), Determiner::Each),
    };
    let Some(they) = they else { return unsupported(span) };
    they.kind = NounKind::Phrase(Box::new(NounPhrase { determiner: Some(determiner), ..phrase.clone() }));
    Ok(true)
}

fn in_facts(facts: &mut Facts) -> Option<&mut Noun> {
    if let [fact] = &mut facts.items[..] { in_clause(fact) } else { None }
}

fn in_clause(clause: &mut Clause) -> Option<&mut Noun> {
    clause
        .subject
        .iter_mut()
        .chain(&mut clause.object)
        .find_map(|term| if let TermKind::Noun(noun) = &mut term.kind { in_noun(noun) } else { None })
}

fn in_noun(noun: &mut Noun) -> Option<&mut Noun> {
    if matches!(noun.pronoun(), Some(Pronoun::They | Pronoun::Their)) {
        return Some(noun);
    }
    match &mut noun.kind {
        NounKind::Partitive { whole, .. } => in_noun(whole),
        NounKind::Phrase(phrase) => {
            let NounPhrase { owner, restrictions, .. } = &mut **phrase;
            owner.as_mut().and_then(in_noun).or_else(|| {
                restrictions
                    .iter_mut()
                    .find_map(|it| if let RestrictionKind::Gap(gap) = &mut it.kind { in_clause(gap) } else { None })
            })
        }
        _ => None,
    }
}
