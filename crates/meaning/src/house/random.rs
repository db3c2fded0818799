//! "At random": choices that chance makes, on resolution.

use crate::prelude::*;

/// Moves a clause's "at random" to the one noun that leaves something to be picked.
pub fn attach_at_random(clause: &mut Clause) -> Lowered<()> {
    let Some(words) = clause.take_adverb(Adverb::AtRandom) else { return Ok(()) };
    let has_cards = !matches!(clause.main_verb(), Verb::Deal | Verb::Split);
    let is_open = |noun: &Noun| match &noun.kind {
        NounKind::Portion { .. } => has_cards,
        NounKind::Partitive { share, .. } => matches!(share, Determiner::Quantity(_)),
        _ => matches!(noun.determiner(), Some(Determiner::A | Determiner::Another | Determiner::Quantity(_))),
    };
    let goals = clause
        .adjuncts
        .iter_mut()
        .filter_map(|it| if let AdjunctKind::To(to) = &mut it.kind { Some(to) } else { None });
    let nouns = clause.object.iter_mut().chain(goals);
    let mut open: Vec<_> = nouns
        .filter_map(|term| if let TermKind::Noun(noun) = &mut term.kind { Some(noun) } else { None })
        .filter(|noun| is_open(noun))
        .collect();
    match &mut open[..] {
        [noun] => noun.kind = NounKind::Random(Box::new(noun.clone())),
        [] => return fail(ProblemKind::Unsupported, words, "nothing here is left to be picked at random"),
        _ => {
            let problem = Problem::new(ProblemKind::Ambiguous, words, "it is not clear what is picked at random");
            return Err(Box::new(problem.help("put \"random\" before its noun: \"a random unit\"")));
        }
    }
    Ok(())
}

impl Lowerer<'_> {
    /// Reads a noun as a choice that is no target, and leaves that choice to chance.
    pub fn at_random(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Lowered<Selector>) -> Lowered<Selector> {
        if self.context.stance == Stance::Test {
            return fail(ProblemKind::Unsupported, span, "only an instruction can pick something at random");
        }
        match self.in_stance(Stance::Plain, read)? {
            Selector::Chosen { mut choice } if choice.quantity.relation == Relation::Exactly => {
                (choice.is_random, choice.timing) = (true, Timing::Plain);
                Ok(Selector::Chosen { choice })
            }
            _ => fail(
                ProblemKind::Unfinished,
                span,
                format!("\"{}\" does not say exactly how many are picked", quote(span)),
            ),
        }
    }
}
