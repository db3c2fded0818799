//! Reads a text for its gist, however it is phrased.
//!
//! The `grammar` knows the many words for each notion of the game, and the notions that each clause of a card is made of.
//! The `chart` finds the cheapest way to account for every word, where a clause may have its parts in any order and a
//! small word may be passed over, each at a price. The `wording` is then a card's own, and owes nothing to the original's.

mod chart;
mod grammar;
mod notation;
mod word;
mod wording;

use std::ops::Range;

use chart::{Chart, Origin, phrases_at};
pub use grammar::GRAMMAR;
use word::Word;

use super::Source;
use super::token::Token;
use crate::teach::words::is_listed;

/// A text of more words is not read.
const MAX_WORDS: usize = 160;
/// How many parentheses are left out one at a time.
const MAX_GLOSSES: usize = 3;
/// What it costs to leave out parentheses that say nothing new.
const GLOSS_COST: u32 = 2;

/// A text in the words of a card, before its pronouns and capitals are settled.
pub struct Gist {
    pub tokens: Vec<Token>,
    /// Lower for a reading that takes fewer liberties.
    pub cost: u32,
}

impl Source<'_> {
    pub(super) fn gist(&self, tokens: &[Token]) -> Option<Gist> {
        if tokens.len() > MAX_WORDS {
            return None;
        }
        let words = self.words(tokens);
        let glosses = parentheses(&words);
        let each_alone = glosses.chunks(1).take(if glosses.len() > 1 { MAX_GLOSSES } else { 0 });
        let choices = std::iter::once(&glosses[..]).filter(|all| !all.is_empty()).chain(each_alone);
        let without = choices.map(|glosses| self.without(glosses, &words));
        std::iter::once(self.read(&words)).chain(without).flatten().min_by_key(|gist| gist.cost)
    }

    fn read(&self, words: &[Word]) -> Option<Gist> {
        let mut chart = Chart::new(words, self.host);
        let (item, cost) = chart.whole()?;
        Some(Gist { tokens: self.worded(&chart, item), cost })
    }

    /// The reading that leaves out these parentheses, if they only say again what it says, as in "tap it (exhaust it)".
    fn without(&self, glosses: &[Range<usize>], words: &[Word]) -> Option<Gist> {
        let is_kept = |index: &usize| !glosses.iter().any(|gloss| gloss.contains(index));
        let gist =
            self.read(&(0..words.len()).filter(is_kept).map(|index| words[index].clone()).collect::<Vec<_>>())?;
        let is_whole = glosses.iter().all(|gloss| is_said(&words[gloss.clone()], &gist.tokens));
        is_whole.then_some(Gist { cost: gist.cost + GLOSS_COST, ..gist })
    }
}

/// Whether each of the words is noise, or stands for something that the tokens say.
fn is_said(words: &[Word], tokens: &[Token]) -> bool {
    let says = |word: &str| {
        tokens.iter().any(|it| it.text.trim_matches(['[', ']']).eq_ignore_ascii_case(word.trim_matches(['[', ']'])))
    };
    let mut said = 0;
    words.iter().enumerate().all(|(start, Word { token, .. })| {
        let phrases = phrases_at(words, start).into_iter().filter(|(class, item)| {
            *class == GRAMMAR.noise() || matches!(item.origin, Origin::Phrase(it) if it.wording.split(' ').all(says))
        });
        let is_plain = says(&token.text) || is_listed(&token.key, "( ) , . ; :");
        said = phrases.map(|(_, item)| item.end).chain(is_plain.then_some(start + 1)).fold(said, usize::max);
        said > start
    })
}

fn parentheses(words: &[Word]) -> Vec<Range<usize>> {
    let closed = |open: usize| Some(open..open + 1 + words[open..].iter().position(|word| word.token.is(")"))?);
    (0..words.len()).filter(|index| words[*index].token.is("(")).filter_map(closed).collect()
}
