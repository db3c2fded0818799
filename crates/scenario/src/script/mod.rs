//! The test language: lines of text to statements.

mod check;
mod cursor;
mod given;
mod held;
mod phrase;
mod play;
mod statement;

use std::ops::Range;

use cursor::Cursor;
pub(crate) use phrase::STATES;
use rift_engine::Mode;
use rift_syntax::{Diagnostic, Span, Test, codes};
pub(crate) use statement::*;

/// The lines of a test, understood.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(crate) mode: Mode,
    pub(crate) lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub text: String,
    pub statement: Statement,
    /// Every name that the line puts in quotes.
    pub quoted: Vec<String>,
}

/// Words that mean nothing in a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misreading {
    /// Bytes of the line.
    pub span: Range<usize>,
    pub message: String,
}

impl Script {
    /// Reads a `test` block, or reports each line that is not understood.
    pub fn of(test: &Test) -> Result<Self, Vec<Diagnostic>> {
        let diagnostic = |(line, Misreading { span, message }): (usize, Misreading)| {
            Diagnostic::new(&codes::BAD_STATEMENT, test.lines[line].part(span), message)
        };
        let lines: Vec<_> = test.lines.iter().map(Span::text).collect();
        Self::parse(&lines).map_err(|misread| misread.into_iter().map(diagnostic).collect())
    }

    /// Reads a test, or lists each line that is not understood by its index.
    pub fn parse<S: AsRef<str>>(lines: &[S]) -> Result<Self, Vec<(usize, Misreading)>> {
        // The mode says which players there are, so it is read first.
        let mode = lines.iter().find_map(|line| Cursor::new(line.as_ref(), Mode::Duel).ok()?.mode_line());
        let mut script = Self { mode: mode.unwrap_or_default(), lines: Vec::new() };
        let mut misreadings = Vec::new();
        for (index, text) in lines.iter().enumerate() {
            match Line::parse(text.as_ref(), script.mode).and_then(|line| script.in_order(line)) {
                Ok(line) => script.lines.push(line),
                Err(misreading) => misreadings.push((index, misreading)),
            }
        }
        if misreadings.is_empty() { Ok(script) } else { Err(misreadings) }
    }

    fn in_order(&self, line: Line) -> Result<Line, Misreading> {
        if matches!(line.statement, Statement::Given(_)) && self.lines.iter().any(Line::is_play) {
            let message = "`given` lines must come before the game begins".to_owned();
            return Err(Misreading { span: 0..line.text.len(), message });
        }
        Ok(line)
    }

    /// The numbers of the Core Rules that the test proves.
    pub fn proves(&self) -> impl Iterator<Item = &str> {
        let rules = self.lines.iter().filter_map(|line| match &line.statement {
            Statement::Proves(rules) => Some(rules),
            _ => None,
        });
        rules.flatten().map(String::as_str)
    }

    /// The names in quotes, in order.
    pub(crate) fn quoted(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(|line| &line.quoted).map(String::as_str)
    }

    /// The set-up lines, each with its index.
    pub(crate) fn givens(&self) -> impl Iterator<Item = (usize, &Given)> {
        self.lines.iter().enumerate().filter_map(|(index, line)| match &line.statement {
            Statement::Given(given) => Some((index, given)),
            _ => None,
        })
    }
}

impl Line {
    pub(crate) fn parse(text: &str, mode: Mode) -> Result<Self, Misreading> {
        let mut cursor = Cursor::new(text, mode)?;
        let Some(statement) = cursor.whole_statement() else {
            let needs_seats = [Mode::War, Mode::Teams]
                .into_iter()
                .any(|mode| Cursor::new(text, mode).is_ok_and(|mut cursor| cursor.whole_statement().is_some()));
            let message = "this mode of play has no such player; choose another with `given the mode is`".to_owned();
            return Err(if needs_seats { Misreading { span: 0..text.len(), message } } else { cursor.misreading() });
        };
        Ok(Self { text: text.trim().to_owned(), statement, quoted: cursor.all_quoted().map(str::to_owned).collect() })
    }

    /// Whether the line needs the game to be under way.
    pub(crate) fn is_play(&self) -> bool {
        !matches!(self.statement, Statement::Given(_) | Statement::Proves(_))
    }
}

impl Cursor<'_> {
    fn whole_statement(&mut self) -> Option<Statement> {
        self.first_to_end(&[
            &|c| c.after("given", Self::given).map(Statement::Given),
            &|c| c.after("expect", Self::check).map(Statement::Expect),
            &|c| c.after("proves", |c| c.list(Self::rule)).map(Statement::Proves),
            &|c| c.after("call", Self::call),
            &|c| c.wait().map(Statement::Wait),
            &|c| Some(Statement::Move(c.player()?, c.player_move()?)),
        ])
    }

    fn rule(&mut self) -> Option<String> {
        self.take("a rule number", |token| match token {
            cursor::Token::Word(word) if word.starts_with(|digit: char| digit.is_ascii_digit()) => {
                Some(word.trim_end_matches('.').to_owned())
            }
            _ => None,
        })
    }

    fn call(&mut self) -> Option<Statement> {
        let whose = self.whose();
        self.eat("a|an");
        Some(Statement::Call {
            whose,
            what: self.description()?,
            place: self.place(),
            aliases: self.list(Self::alias)?,
        })
    }
}
