//! Applies the rows of a table to a text's tokens, each row once and in order.

use rift_ir::Name;
use rift_syntax::codes;
use rift_syntax::text::{Names, lexicon};
use rift_text::Span;
use rustc_hash::FxHashSet;

use super::pattern::{Host, Matcher, forms};
use super::table::{Claim, Form, Heading, Piece, Row, Table, Wording};
use super::token::{Brackets, Kind, Token};
use super::write;
use crate::teach::edit::Reason;

/// No row is applied to more tokens than this.
pub const MAX_TOKENS: usize = 400;

/// A place where a row matches: the row's index, and the first byte of the original that it replaces.
pub type Place = (usize, usize);
/// The places where another wording than the first is taken. One past the last leaves the words as they are.
pub type Choices = Vec<(Place, usize)>;

/// One use of a row.
#[derive(Clone)]
pub struct Step {
    pub place: Place,
    pub row: &'static Row,
    /// The words of the original.
    pub span: Span,
    /// What stands there now, unless it was left as it was.
    pub wording: Option<Vec<Token>>,
    /// Whether the words can have meant nothing else.
    pub is_certain: bool,
}

pub struct Rewriter<'a> {
    pub table: &'static Table,
    pub host: Host<'a>,
    pub names: &'a dyn Names,
}

impl Rewriter<'_> {
    pub fn rewrite(&self, tokens: Vec<Token>, choices: &Choices) -> (Vec<Token>, Vec<Step>) {
        let mut present: FxHashSet<Name> = tokens.iter().map(|token| token.key).collect();
        let (mut matcher, mut steps) = (Matcher::new(tokens, &self.table.classes, self.host), Vec::new());
        for (index, row) in self.table.rows.iter().enumerate() {
            if !row.needs.iter().all(|words| words.iter().any(|word| present.contains(word))) {
                continue;
            }
            // A row may look back at what it has written, but does not rewrite it.
            let (mut start, mut done) = (0, 0);
            while start < matcher.tokens.len() && matcher.tokens.len() <= MAX_TOKENS {
                let Some(bounds) = matcher.bounds(&row.parts, start).filter(|it| it[row.body.start] >= done) else {
                    start += 1;
                    continue;
                };
                let body = bounds[row.body.start]..bounds[row.body.end];
                let step = self.step(index, &matcher.tokens, &bounds, choices);
                done = body.start + step.wording.as_ref().map_or(body.len(), Vec::len);
                if row.wordings.is_empty() {
                    // No later row may explain away what Riftbound does not have.
                    let mut tokens = matcher.tokens;
                    tokens[body.clone()].iter_mut().for_each(Token::protect);
                    matcher = Matcher::new(tokens, &self.table.classes, self.host);
                } else if let Some(wording) = &step.wording {
                    present.extend(wording.iter().map(|token| token.key));
                    let mut tokens = matcher.tokens;
                    tokens.splice(body.clone(), wording.iter().cloned());
                    matcher = Matcher::new(tokens, &self.table.classes, self.host);
                }
                start += usize::from(body.is_empty());
                steps.push(step);
            }
        }
        (matcher.tokens, steps)
    }

    /// What each row makes of the tokens by itself, at each place and in each wording, with the indices that it replaces.
    pub fn each_alone(&self, tokens: &[Token]) -> Vec<(Span, Vec<Token>)> {
        let (matcher, mut results) = (Matcher::new(tokens.to_vec(), &self.table.classes, self.host), Vec::new());
        for (index, row) in self.table.rows.iter().enumerate() {
            for bounds in (0..tokens.len()).filter_map(|start| matcher.bounds(&row.parts, start)) {
                let (body, place) = (
                    bounds[row.body.start]..bounds[row.body.end],
                    self.step(index, tokens, &bounds, &Vec::new()).place,
                );
                let wordings = (0..row.wordings.len())
                    .filter_map(|it| self.step(index, tokens, &bounds, &vec![(place, it)]).wording);
                results.extend(
                    wordings.map(|it| (body.clone(), [&tokens[..body.start], &it, &tokens[body.end..]].concat())),
                );
            }
        }
        results
    }

    fn step(&self, index: usize, tokens: &[Token], bounds: &[usize], choices: &Choices) -> Step {
        let row = &self.table.rows[index];
        let (first, end) = (bounds[row.body.start], bounds[row.body.end]);
        // What is only put in is blamed on the words around it.
        let blamed = if first == end {
            &tokens[first.saturating_sub(1)..tokens.len().min(end + 1)]
        } else {
            &tokens[first..end]
        };
        let spans = blamed.iter().map(|token| token.span.clone());
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        let place = (index, span.start);
        let choice = choices.iter().find(|(chosen, _)| *chosen == place).map_or(0, |(_, choice)| *choice);
        let written = |piece: &Piece| match piece {
            Piece::Word(word) => vec![Token::of_table(word, span.clone(), self.names)],
            Piece::Copy(part, form) => self.in_form(&tokens[bounds[*part]..bounds[part + 1]], *form),
        };
        let wording: Option<Vec<_>> = match row.wordings.get(choice) {
            Some(Wording::Pieces(pieces)) => Some(pieces.iter().flat_map(written).collect()),
            Some(Wording::Unchanged) | None => None,
        };
        let is_same = |wording: &Vec<Token>| {
            wording.iter().map(|it| it.text).eq(tokens[first..end].iter().map(|it| it.text))
                && wording.iter().map(|it| it.kind).eq(tokens[first..end].iter().map(|it| it.kind))
        };
        let wording = wording.filter(|wording| !is_same(wording));
        // A name in brackets may be a keyword that the designer has yet to define.
        let has_name = tokens[first..end].iter().any(|it| it.brackets != Brackets::None && it.is_unknown());
        let is_certain =
            choice == 0 && (wording.is_none() && row.claim != Claim::Usual || row.claim == Claim::Certain && !has_name);
        Step { place, row, span, wording, is_certain }
    }

    fn in_form(&self, tokens: &[Token], form: Form) -> Vec<Token> {
        let Some((last, others)) = tokens.split_last() else { return Vec::new() };
        let word = |word: &str| Token::of_table(word, last.span.clone(), self.names);
        let number = |change: i32| {
            last.key.parse::<i32>().map_or(last.text.to_string(), |it| it.saturating_add(change).to_string())
        };
        let facts = if let Kind::Noun { name, .. } = last.kind { self.host.vocabulary.token(name) } else { None };
        let changed = match (form, last.kind, forms(last)) {
            (Form::Base, _, Some(verb)) => vec![word(verb.base)],
            (Form::ThirdPerson, _, Some(verb)) => vec![word(verb.third_person)],
            (Form::Singular, Kind::Noun { name, .. }, _) => vec![Token::noun(name, &name, last.span.clone())],
            (Form::Plural, Kind::Noun { name, .. }, _) => {
                vec![Token::noun(name, &lexicon::plural(&name), last.span.clone())]
            }
            (Form::Singular, Kind::Word, _) => vec![lexicon::stem(&last.key).map_or_else(|| last.clone(), word)],
            (Form::Plural, Kind::Word, _) if lexicon::stem(&last.key).is_none() => {
                vec![word(&lexicon::plural(&last.text))]
            }
            (Form::Digits, Kind::Number, _) => vec![word(&number(0))],
            (Form::Digits, Kind::Energy, _) => vec![word(last.text.trim_matches(['[', ']']))],
            (Form::Less, Kind::Number, _) => vec![word(&number(-1))],
            (Form::More, Kind::Number, _) => vec![word(&number(1))],
            (Form::Energy, Kind::Number, _) => vec![word(&format!("[{}]", number(0)))],
            (Form::Might, ..) => {
                facts.and_then(|it| it.might).map_or(Vec::new(), |it| vec![word(&it.to_string()), word("[M]")])
            }
            (Form::Type, ..) => {
                facts.iter().flat_map(|it| &it.types).map(|it| word(&it.word().to_lowercase())).collect()
            }
            _ => vec![last.clone()],
        };
        [others, &changed].concat()
    }
}

impl Step {
    /// What to tell the designer, if the row has a heading.
    pub fn reason(&self, text: &str) -> Option<Reason> {
        let Row { heading, rule, note, wordings, .. } = self.row;
        let written = text.get(self.span.clone())?.trim();
        let start = self.span.start + text[self.span.clone()].find(written)?;
        let (code, message) = match (*heading)? {
            Heading::Game(game) => (&codes::OTHER_GAME, format!("\"{written}\" comes from {game}")),
            Heading::Message(code, message) => (code, message.replace("{}", written)),
        };
        let label = match &self.wording {
            None if wordings.is_empty() => "Riftbound has no such thing".to_owned(),
            None => return None,
            Some(wording) => match write::phrase(wording) {
                phrase if wording.is_empty() || phrase.is_empty() => "leave this out".to_owned(),
                phrase if self.is_certain => format!("Riftbound says \"{phrase}\""),
                phrase => format!("the nearest in Riftbound is \"{phrase}\""),
            },
        };
        Some(Reason { note: *note, rule: *rule, ..Reason::new(code, start..start + written.len(), message, label) })
    }
}
