//! Applies the rows of a table to a text's tokens, each row once and in order.

use rift_ir::Name;
use rift_syntax::codes;
use rift_syntax::text::{Names, lexicon};
use rift_text::Span;
use rustc_hash::FxHashSet;

use super::matcher::{Host, Match, Matcher};
use super::pattern::{Tests, forms};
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
    /// Whether cards use all the words that it replaced, so that they may have been right as they were.
    pub was_known: bool,
}

/// What one wording of one row would do.
pub struct Change {
    pub row: &'static Row,
    /// Which of its wordings.
    pub choice: usize,
    /// The indices of the tokens that it replaces.
    pub old: Span,
    pub new: Vec<Token>,
}

/// What a text has, which rules most rows out at a glance.
struct Present {
    words: FxHashSet<Name>,
    tests: Tests,
}

impl Present {
    fn in_text(matcher: &Matcher<'_>) -> Self {
        let words = matcher.tokens.iter().map(|token| token.key).collect();
        Self { words, tests: matcher.tests.iter().fold(0, |all, tests| all | tests) }
    }

    fn suits(&self, row: &Row) -> bool {
        row.may_match(|word| self.words.contains(word), self.tests)
    }
}

pub struct Rewriter<'a> {
    pub table: &'static Table,
    pub host: Host<'a>,
    pub names: &'a dyn Names,
}

impl Rewriter<'_> {
    pub fn rewrite(&self, tokens: Vec<Token>, choices: &Choices) -> (Vec<Token>, Vec<Step>) {
        let (mut matcher, mut steps) = (Matcher::new(tokens, &self.table.classes, self.host), Vec::new());
        let mut present = Present::in_text(&matcher);
        for (index, row) in self.table.rows.iter().enumerate() {
            if !present.suits(row) {
                continue;
            }
            // A row may look back at what it has written, but does not rewrite it.
            let (mut start, mut done, earlier) = (0, 0, steps.len());
            while start < matcher.tokens.len() && matcher.tokens.len() <= MAX_TOKENS {
                let Some(found) = matcher.find(row, start).filter(|it| it.body.start >= done) else {
                    start += 1;
                    continue;
                };
                let (step, body) = (self.step(index, &matcher.tokens, &found, choices), found.body);
                done = body.start + step.wording.as_ref().map_or(body.len(), Vec::len);
                start += usize::from(body.is_empty());
                if row.wordings.is_empty() {
                    // No later row may explain away what Riftbound does not have.
                    let mut tokens = matcher.tokens[body.clone()].to_vec();
                    tokens.iter_mut().for_each(Token::protect);
                    matcher.replace(body, &tokens);
                } else if let Some(wording) = &step.wording {
                    matcher.replace(body, wording);
                }
                steps.push(step);
            }
            if steps.len() > earlier {
                present = Present::in_text(&matcher);
            }
        }
        (matcher.tokens, steps)
    }

    /// What each row makes of the tokens by itself, at each place and in each wording.
    pub fn each_alone(&self, tokens: &[Token]) -> Vec<Change> {
        let (matcher, mut changes) = (Matcher::new(tokens.to_vec(), &self.table.classes, self.host), Vec::new());
        for (index, found) in self.matches(&matcher) {
            let (row, place) = (&self.table.rows[index], self.step(index, tokens, &found, &Vec::new()).place);
            for choice in 0..row.wordings.len() {
                let wording = self.step(index, tokens, &found, &vec![(place, choice)]).wording;
                changes.extend(wording.map(|new| Change { row, choice, old: found.body.clone(), new }));
            }
        }
        changes
    }

    /// The indices of the tokens that the first row to match would replace.
    pub fn first_match(&self, tokens: &[Token]) -> Option<Span> {
        let matcher = Matcher::new(tokens.to_vec(), &self.table.classes, self.host);
        self.matches(&matcher).next().map(|(_, found)| found.body)
    }

    /// Each with the index of its row.
    fn matches<'m>(&self, matcher: &'m Matcher<'m>) -> impl Iterator<Item = (usize, Match)> + use<'m> {
        let (present, table) = (Present::in_text(matcher), self.table);
        let rows = table.rows.iter().enumerate().filter(move |(_, row)| present.suits(row));
        rows.flat_map(move |(index, row)| {
            (0..matcher.tokens.len()).filter_map(move |start| Some((index, matcher.find(row, start)?)))
        })
    }

    fn step(&self, index: usize, tokens: &[Token], found: &Match, choices: &Choices) -> Step {
        let row = &self.table.rows[index];
        let (first, end) = (found.body.start, found.body.end);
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
            Piece::Copy(part, form) => self.in_form(&tokens[found.parts[*part].clone()], *form),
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
        let was_known = !tokens[first..end].iter().any(Token::is_unknown);
        Step { place, row, span, wording, is_certain, was_known }
    }

    pub fn in_form(&self, tokens: &[Token], form: Form) -> Vec<Token> {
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
