//! Tokens as text, with the spaces, capitals, brackets and full stops of a printed card.

use rift_syntax::text::lexicon::article;
use rift_text::Span;

use super::token::{BREAK, Brackets, Kind, SELF, Token};
use crate::teach::words::{at_sentence_start, capitalised, is_listed};

/// A text, and for each of its tokens the bytes that it has here and those that it had in the original.
#[derive(Default)]
pub struct Written {
    pub text: String,
    places: Vec<(Span, Span)>,
}

impl Written {
    /// Each of the `reminders`, which are parts of `original`, ends the line of the word that it followed.
    pub fn new(tokens: &[Token], original: &str, reminders: &[Span]) -> Self {
        let lines: Vec<_> = tokens.split(|token| token.is(BREAK)).collect();
        let home = |reminder: &Span| {
            let before = |line: &[Token]| line.iter().map(|it| it.span.start).filter(|at| *at < reminder.start).max();
            (0..lines.len()).filter(|index| !lines[*index].is_empty()).max_by_key(|index| before(lines[*index]))
        };
        let first_word = lines.iter().copied().flatten().map(|token| token.span.start).min().unwrap_or(0);
        let (leading, reminders) = reminders.split_at(reminders.partition_point(|reminder| reminder.end <= first_word));
        let mut written = Self::default();
        let mut breaks = tokens.iter().filter(|token| token.is(BREAK));
        for (index, line) in lines.iter().enumerate() {
            written.text.push_str(if line.is_empty() || written.text.is_empty() { "" } else { "\n" });
            for reminder in leading.iter().filter(|_| !line.is_empty() && written.text.is_empty()).collect::<Vec<_>>() {
                written.text.extend([&original[reminder.clone()], " "]);
            }
            written.words(line);
            if needs_stop(line) {
                written.text.push('.');
            }
            for reminder in reminders.iter().filter(|reminder| home(reminder) == Some(index)) {
                written.text.extend([" ", &original[reminder.clone()]]);
            }
            let end = written.text.len();
            written
                .places
                .extend(breaks.next().map(|_| (end..end, line.last().map_or(0..0, |last| last.span.clone()))));
        }
        written
    }

    /// The words of the original that these bytes stand for.
    pub fn original(&self, span: &Span) -> Span {
        let touched =
            self.places.iter().filter(|(here, _)| here.start < span.end.max(span.start + 1) && span.start < here.end);
        let before = || self.places.iter().rfind(|(here, _)| here.start <= span.start).map(|(_, there)| there.clone());
        let spans = touched.map(|(_, there)| there.clone());
        spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).or_else(before).unwrap_or_default()
    }

    /// The indices of the tokens that these bytes touch.
    pub fn tokens_at(&self, span: &Span) -> Span {
        let first = self.places.partition_point(|(here, _)| here.end <= span.start);
        first..self.places.partition_point(|(here, _)| here.start < span.end).max(first)
    }

    /// The bytes of the tokens with these indices.
    pub fn bytes_of(&self, tokens: &Span) -> Span {
        let spans = self.places.iter().take(tokens.end).skip(tokens.start).map(|(here, _)| here.clone());
        spans.reduce(|first, last| first.start..last.end).unwrap_or_default()
    }

    fn words(&mut self, tokens: &[Token]) {
        let mut in_quotes = false;
        for (index, token) in tokens.iter().enumerate() {
            let (previous, next) = (index.checked_sub(1).map(|at| &tokens[at]), tokens.get(index + 1));
            let is_glued = |previous: &Token| {
                if token.is("\"") || previous.is("\"") {
                    in_quotes || is_listed(&token.key, ". ,")
                } else {
                    is_glued(previous, token)
                }
            };
            if previous.is_some_and(|previous| !is_glued(previous)) {
                self.text.push(' ');
            }
            let opens_sentence = at_sentence_start(&self.text) && !self.text.ends_with("\" ");
            let holds_number =
                |name: &Token, number: &Token| name.brackets == Brackets::WithNumber && number.kind == Kind::Number;
            let word = match token.key.as_str() {
                _ if next.is_some_and(|next| holds_number(token, next)) => format!("[{}", token.text),
                _ if previous.is_some_and(|previous| holds_number(previous, token)) => {
                    format!("{}]", token.key.to_uppercase())
                }
                _ if token.brackets != Brackets::None => format!("[{}]", token.text),
                "a" | "an" => next.map_or("a", |next| article(&next.text)).to_owned(),
                "•" => "-".to_owned(),
                SELF => "me".to_owned(),
                _ => token.text.to_string(),
            };
            let start = self.text.len();
            self.text.push_str(&if opens_sentence && token.kind != Kind::Line { capitalised(&word) } else { word });
            self.places.push((start..self.text.len(), token.span.clone()));
            in_quotes ^= token.is("\"");
        }
    }
}

/// Some tokens, as they would stand inside a sentence.
pub fn phrase(tokens: &[Token]) -> String {
    const LEAD: &str = "so ";
    let mut written = Written { text: LEAD.to_owned(), places: Vec::new() };
    written.words(tokens);
    written.text[LEAD.len()..].replace(BREAK, "").trim().to_owned()
}

fn is_glued(previous: &Token, token: &Token) -> bool {
    let is_price = |token: &Token| matches!(token.kind, Kind::Energy | Kind::Power);
    is_listed(&token.key, ". , : ; ) ] 's [>] [>>] /")
        || is_listed(&previous.key, "+ - ( [ / non-")
        || is_price(previous) && token.kind == Kind::Power
}

/// A line of keywords has none.
fn needs_stop(line: &[Token]) -> bool {
    let is_ended = line.last().is_some_and(|last| is_listed(&last.key, ". : , — \" [>]"));
    !is_ended && line.iter().any(|token| token.is_alphabetic() || token.kind == Kind::Declared)
}
