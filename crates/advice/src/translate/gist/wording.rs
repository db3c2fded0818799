//! Writes out what the chart has found, in the wordings of its rules.

use rift_syntax::text::lexicon;

use super::chart::{Chart, Origin};
use super::grammar::Piece;
use crate::teach::words::is_listed;
use crate::translate::Source;
use crate::translate::table::Form;
use crate::translate::tables::FINISH;
use crate::translate::token::{Kind, Token};

/// The words that open what is said of a noun after it.
const AFTER_NOUN: &str = "at in on from with without here there that that's you attached";
/// The wording of a class of words for which a card has none.
const NOTHING: &str = "∅";

impl Source<'_> {
    pub(super) fn worded(&self, chart: &Chart<'_>, index: usize) -> Vec<Token> {
        let item = chart.items[index];
        let mut tokens = Vec::new();
        match item.origin {
            Origin::Token => tokens.push(chart.words[item.start].token.clone()),
            Origin::Phrase(phrase) => {
                let words = phrase.wording.split(' ').filter(|word| *word != NOTHING);
                tokens.extend(words.map(|word| self.word(chart, index, word)));
            }
            Origin::Rule(rule, last) => {
                for piece in &rule.wording {
                    tokens.extend(self.piece(chart, index, last, piece, &tokens));
                }
            }
        }
        tokens
    }

    /// A word that stands for those of an item.
    fn word(&self, chart: &Chart<'_>, index: usize, word: &str) -> Token {
        let (first, last) = (&chart.words[chart.items[index].start], &chart.words[chart.items[index].end - 1]);
        Token::of_table(word, first.token.span.start..last.token.span.end.max(first.token.span.end), self.names)
    }

    fn piece(
        &self,
        chart: &Chart<'_>,
        index: usize,
        last: Option<usize>,
        piece: &Piece,
        before: &[Token],
    ) -> Vec<Token> {
        let rewriter = self.rewriter(&FINISH);
        match piece {
            Piece::Word(word) => vec![self.word(chart, index, word)],
            Piece::Slot(slot, form, default) => {
                let items = chart.filling(last, *slot).into_iter();
                let mut tokens: Vec<_> = items.flat_map(|item| self.worded(chart, item)).collect();
                tokens.extend(default.filter(|_| tokens.is_empty()).map(|word| self.word(chart, index, word)));
                if !matches!(form, Form::Plural | Form::Singular) {
                    return rewriter.in_form(&tokens, *form);
                }
                let (nouns, rest) = tokens.split_at(noun_end(&tokens));
                let each = nouns.split_inclusive(is_joiner).flat_map(|noun| {
                    let (noun, joiner) = noun.split_at(noun.len() - usize::from(noun.last().is_some_and(is_joiner)));
                    [rewriter.in_form(noun, *form), joiner.to_vec()].concat()
                });
                each.chain(rest.iter().cloned()).collect()
            }
            Piece::Agreeing(verb) => {
                let mut tokens = self.piece(chart, index, last, verb, before);
                if !tokens.is_empty() && !is_plural(before) {
                    tokens.splice(..1, rewriter.in_form(&tokens[..1], Form::ThirdPerson));
                } else if let Some(verb) = tokens.first_mut().filter(|verb| verb.is("be")) {
                    *verb = self.word(chart, index, "are");
                }
                tokens
            }
        }
    }
}

fn is_joiner(token: &Token) -> bool {
    token.is("or") || token.is("and")
}

fn noun_end(phrase: &[Token]) -> usize {
    phrase.iter().skip(1).position(|token| is_listed(&token.key, AFTER_NOUN)).map_or(phrase.len(), |at| at + 1)
}

/// Whether a verb after this subject has no -s.
fn is_plural(subject: &[Token]) -> bool {
    let is_many = |last: &Token| match last.kind {
        Kind::Noun { plural, .. } => plural,
        _ => is_listed(&last.key, "you they them we") || lexicon::stem(&last.key).is_some(),
    };
    let is_verb =
        |token: &Token| !token.is("ready") && lexicon::is_verb(lexicon::stem(&token.key).unwrap_or(&token.key));
    let subject = &subject[..subject.iter().position(is_verb).unwrap_or(subject.len())];
    let is_counted = subject.iter().any(|token| is_listed(&token.key, "a an another each that the"));
    subject[..noun_end(subject)].last().is_some_and(|last| is_many(last) || last.is("gear") && !is_counted)
}
