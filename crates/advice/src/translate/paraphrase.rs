//! A translation that is written anew from the gist of a text. It is only ever offered.

use rift_ir::Ability;
use rift_text::Span;

use super::rewrite::{Choices, Step};
use super::tables::FINISH;
use super::token::{BREAK, Kind, SELF, Token};
use super::write::Written;
use super::{Judge, Liberty, Source, Translation};
use crate::teach::words::overlap;

/// What a reading is marked down by for being of words that the tables have already changed.
const SECOND_HAND_COST: u32 = 8;
/// What a reading has to cost less than: at all, to be preferred to what the tables have made, and to be close.
const MAX_COST: u32 = 28;
const MAX_COST_WITH_RIVAL: u32 = 15;
const MAX_CLOSE_COST: u32 = 14;

pub struct Paraphraser<'a> {
    pub source: &'a Source<'a>,
    pub judge: &'a dyn Judge,
    pub reminders: Vec<Span>,
    pub original: &'a [Token],
    /// What the tables make of the original, and how.
    pub reworded: Vec<Token>,
    pub steps: Vec<Step>,
}

impl Paraphraser<'_> {
    /// The cheapest reading that compiles. Its rival is the meaning of what the tables have made, if that does too.
    pub fn best(&self, liberty: Liberty, rival: Option<&[Ability]>) -> Option<Translation> {
        let mut least = match liberty {
            Liberty::Rewording => return None,
            Liberty::CloseParaphrase => MAX_CLOSE_COST,
            Liberty::Paraphrase if rival.is_some() => MAX_COST_WITH_RIVAL,
            Liberty::Paraphrase => MAX_COST,
        };
        let mut best = None;
        for (tokens, handicap) in [(&self.guarded(), 0), (&self.reworded, SECOND_HAND_COST)] {
            let gist = (handicap < least).then(|| self.source.gist(tokens)).flatten();
            let Some(gist) = gist.filter(|gist| gist.cost + handicap < least) else { continue };
            let (tokens, _) = self.source.rewriter(&FINISH).rewrite(gist.tokens, &Choices::new());
            let written = Written::new(&tokens, self.source.text, &self.reminders);
            let found = self.source.tried(written, tokens, self.judge)?;
            if found.outcome.is_ok() {
                (best, least) = (Some(found), gist.cost + handicap);
            }
        }
        best.map(|found| self.explained(found, rival))
    }

    /// The original, in which what Riftbound does not have cannot pass for idle talk.
    fn guarded(&self) -> Vec<Token> {
        let refusals: Vec<_> = self.steps.iter().filter(|step| step.row.wordings.is_empty()).collect();
        let guard = |token: &Token| match token.is_unknown() && refusals.iter().any(|it| overlap(&it.span, &token.span))
        {
            true => Token { kind: Kind::Declared, ..token.clone() },
            false => token.clone(),
        };
        self.original.iter().map(guard).collect()
    }

    /// With those steps of the tables that it bears out, which say why a phrase was changed.
    fn explained(&self, mut found: Translation, rival: Option<&[Ability]>) -> Translation {
        let (text, is_agreed) = (found.text().to_lowercase(), found.outcome.as_deref().ok() == rival);
        let is_said =
            |token: &Token| is_agreed || token.is(SELF) || token.is(BREAK) || text.contains(&token.text.to_lowercase());
        found.steps = self.steps.iter().filter(|step| step.wording.iter().flatten().all(is_said)).cloned().collect();
        found
    }
}
