//! Tells parentheses that hold a rule from those that hold a reminder.

use rift_syntax::text::{in_parentheses, lexicon};
use rift_text::Span;

use super::Source;
use super::table::Claim;
use super::tables::{ASIDES, LOOSE};
use super::token::{BREAK, Kind, Token};
use crate::teach::words::{line_at, words};

#[derive(Clone, Debug)]
pub struct Aside {
    /// With its parentheses.
    pub span: Span,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// What a keyword before it means, or nothing about the game.
    Reminder,
    /// A remark on a sentence, which may or may not add to it.
    Remark,
    Rule,
}

impl Source<'_> {
    pub fn asides(&self) -> Vec<Aside> {
        let (mut asides, mut from) = (Vec::new(), 0);
        while let Some(open) = self.text[from..].find('(').map(|at| from + at) {
            let Some(inside) = in_parentheses(&self.text[open + 1..]) else { break };
            let span = open..open + inside.len() + 2;
            let before = line_at(self.text, open).start.max(from)..open;
            from = span.end;
            asides.push(Aside { holds: self.holds(before, open + 1..span.end - 1), span });
        }
        asides
    }

    fn holds(&self, before: Span, inside: Span) -> Holds {
        let (before, tokens) = (self.tokens_of(before), self.tokens_of(inside.clone()));
        let is_value =
            |token: &&Token| matches!(token.kind, Kind::Number | Kind::Energy | Kind::Power) || token.is(".");
        let explained = before.iter().rev().find(|token| !is_value(token));
        let follows_keyword = explained.is_some_and(|token| matches!(token.kind, Kind::Keyword(_)));
        let written = self.text[inside.clone()].trim();
        let is_sentence = written.ends_with(['.', '"', '”', '!', '?']) && !written.starts_with(char::is_lowercase)
            || written.starts_with(char::is_uppercase) && tokens.len() > 8;
        let ends = |at: usize| [Token::mark(BREAK, at..at)];
        let line = [&ends(inside.start)[..], &tokens, &ends(inside.end)].concat();
        let (_, signs) = self.rewriter(&ASIDES).rewrite(line, &Vec::new());
        let is_explanation = follows_keyword && (is_sentence || tokens.len() > 5);
        if is_explanation && !signs.iter().any(|sign| sign.row.claim == Claim::Certain) {
            return Holds::Reminder;
        }
        if signs.iter().any(|sign| sign.row.wordings.is_empty()) {
            return Holds::Remark;
        }
        let is_of_games =
            |token: &Token| !token.is_alphabetic() || lexicon::contains(&token.key) || LOOSE.knows(&token.key);
        let is_fragment = || !is_sentence && 4 * tokens.iter().filter(|it| is_of_games(it)).count() > 3 * tokens.len();
        let is_about_play = |token: &Token| token.kind != Kind::Word || token.is_alphabetic() && !token.is_unknown();
        match tokens.iter().any(is_about_play) {
            _ if !signs.is_empty() || is_fragment() => Holds::Rule,
            true => Holds::Remark,
            false => Holds::Reminder,
        }
    }

    pub(super) fn tokens_of(&self, part: Span) -> Vec<Token> {
        let mut tokens = Vec::new();
        self.reader().read(&words(self.text, part), &mut tokens);
        tokens
    }
}
