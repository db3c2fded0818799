//! The words of one line, and a position among them.

use std::ops::Range;

use rift_engine::Mode;

use super::Misreading;

/// The most that any number in a test may be, so that no line can ask for more cards than a game holds.
const LARGEST: i32 = 9999;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    /// What stands between square brackets.
    Symbol(&'a str),
    Comma,
    Possessive,
}

/// One way to read what comes next.
type Form<'f, 'a, T> = &'f dyn Fn(&mut Cursor<'a>) -> Option<T>;

/// Reads a line. A method that returns `None` or `false` has noted what it wanted, for the error message.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    position: usize,
    furthest: usize,
    wanted: Vec<&'static str>,
    pub mode: Mode,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, mode: Mode) -> Result<Self, Misreading> {
        Ok(Self { text, tokens: tokens(text)?, position: 0, furthest: 0, wanted: Vec::new(), mode })
    }

    /// Takes the next token if `read` makes something of it.
    pub(super) fn take<T>(&mut self, wanted: &'static str, read: impl FnOnce(Token<'a>) -> Option<T>) -> Option<T> {
        let found = self.tokens.get(self.position).and_then(|(token, _)| read(*token));
        match found {
            Some(_) => self.position += 1,
            None => self.miss(wanted),
        }
        found
    }

    /// Runs `read`, and goes back to where it began if that fails.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position;
        let found = read(self);
        if found.is_none() {
            self.position = start;
        }
        found
    }

    /// The first of the readings that succeeds.
    pub(super) fn first<T>(&mut self, readings: &[Form<'_, 'a, T>]) -> Option<T> {
        readings.iter().find_map(|read| self.attempt(read))
    }

    /// The first of the readings that takes the rest of the line.
    pub(super) fn first_to_end<T>(&mut self, readings: &[Form<'_, 'a, T>]) -> Option<T> {
        readings.iter().find_map(|read| self.attempt(|cursor| read(cursor).filter(|_| cursor.end().is_some())))
    }

    /// Takes these words, all or none. A word written `a|b` may be either.
    pub(super) fn words(&mut self, phrase: &'static str) -> Option<()> {
        self.attempt(|cursor| {
            phrase.split(' ').try_for_each(|word| {
                let fits = |found: &str| word.split('|').any(|spelling| spelling.eq_ignore_ascii_case(found));
                let wanted = word.split('|').next().unwrap_or(word);
                cursor.take(wanted, |token| matches!(token, Token::Word(found) if fits(found)).then_some(()))
            })
        })
    }

    pub(super) fn eat(&mut self, phrase: &'static str) -> bool {
        self.words(phrase).is_some()
    }

    /// The value beside the first phrase that comes next.
    pub(super) fn one_of<T: Clone>(&mut self, table: &[(&'static str, T)]) -> Option<T> {
        table.iter().find(|(phrase, _)| self.eat(phrase)).map(|(_, value)| value.clone())
    }

    /// `read` after a phrase, or nothing at all.
    pub(super) fn after<T>(&mut self, phrase: &'static str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|cursor| cursor.words(phrase).and_then(|()| read(cursor)))
    }

    /// `read` before a phrase, or nothing at all.
    pub(super) fn before<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>, phrase: &'static str) -> Option<T> {
        self.attempt(|cursor| read(cursor).filter(|_| cursor.eat(phrase)))
    }

    pub(super) fn word(&mut self, wanted: &'static str) -> Option<&'a str> {
        self.take(wanted, |token| if let Token::Word(word) = token { Some(word) } else { None })
    }

    pub(super) fn quoted(&mut self) -> Option<&'a str> {
        self.take("a name in quotes", |token| if let Token::Quoted(text) = token { Some(text) } else { None })
    }

    pub(super) fn symbol(&mut self, wanted: &'static str) -> Option<&'a str> {
        self.take(wanted, |token| if let Token::Symbol(text) = token { Some(text) } else { None })
    }

    pub(super) fn integer(&mut self) -> Option<i32> {
        self.take("a number", |token| match token {
            Token::Word(word) => word.parse().ok().filter(|number| (-LARGEST..=LARGEST).contains(number)),
            _ => None,
        })
    }

    /// A number that fits the type asked for.
    pub(super) fn number<T: TryFrom<i32>>(&mut self) -> Option<T> {
        self.attempt(|cursor| cursor.integer().filter(|&number| number >= 0)?.try_into().ok())
    }

    /// A number counted from 1, as an index.
    pub(super) fn ordinal<T: TryFrom<i32>>(&mut self) -> Option<T> {
        self.attempt(|cursor| (cursor.integer().filter(|&number| number >= 1)? - 1).try_into().ok())
    }

    pub(super) fn mark(&mut self, mark: Token<'_>) -> Option<()> {
        let wanted = if mark == Token::Comma { "a comma" } else { "'s" };
        self.take(wanted, |token| (token == mark).then_some(()))
    }

    /// One or more, with commas or "and" between them.
    pub(super) fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&read)?];
        while let Some(item) = self.attempt(|cursor| {
            let comma = cursor.mark(Token::Comma).is_some();
            (cursor.eat("and") || comma).then(|| read(cursor))?
        }) {
            items.push(item);
        }
        Some(items)
    }

    pub(super) fn end(&mut self) -> Option<()> {
        if self.position < self.tokens.len() {
            self.miss("the end of the line");
            return None;
        }
        Some(())
    }

    pub(super) fn all_quoted(&self) -> impl Iterator<Item = &'a str> {
        self.tokens.iter().filter_map(|(token, _)| if let Token::Quoted(text) = token { Some(*text) } else { None })
    }

    fn miss(&mut self, wanted: &'static str) {
        if self.position > self.furthest {
            self.furthest = self.position;
            self.wanted.clear();
        }
        if self.position == self.furthest && !self.wanted.contains(&wanted) {
            self.wanted.push(wanted);
        }
    }

    /// Says where the reading that got furthest stopped.
    pub(super) fn misreading(&self) -> Misreading {
        let (span, problem) = match self.tokens.get(self.furthest) {
            Some((_, span)) => (span.clone(), format!("a test cannot say `{}` here", &self.text[span.clone()])),
            None => (0..self.text.len(), "this line stops too soon".to_owned()),
        };
        let show = |wanted: &&str| if wanted.contains(' ') { (*wanted).to_owned() } else { format!("`{wanted}`") };
        let mut wanted = self.wanted.clone();
        let found = self.text[span.clone()].to_lowercase();
        let slip = |word: &&str| found.len() > 3 && strsim::damerau_levenshtein(word, &found) <= 2;
        if wanted.iter().any(slip) {
            wanted.retain(slip);
        }
        let wanted: Vec<_> = wanted.iter().map(show).collect();
        Misreading { span, message: format!("{problem}; expected {}", crate::words::series(&wanted, "or")) }
    }
}

fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Misreading> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let body = start + first.len_utf8();
        let enclosed = |closers: &[char]| {
            let (length, closer) = text[body..].match_indices(closers).next().ok_or_else(|| Misreading {
                span: start..text.len(),
                message: format!("this {first} is never closed"),
            })?;
            Ok((text[body..body + length].trim(), body + length + closer.len()))
        };
        let (token, end) = match first {
            _ if first.is_whitespace() => {
                start = body;
                continue;
            }
            '#' => break,
            ',' => (Token::Comma, body),
            '"' | '“' => enclosed(&['"', '”']).map(|(inside, end)| (Token::Quoted(inside), end))?,
            '[' => enclosed(&[']']).map(|(inside, end)| (Token::Symbol(inside), end))?,
            '\'' | '’' if text[body..].starts_with(['s', 'S']) => (Token::Possessive, body + 1),
            _ => {
                let ends_word = |letter: char| letter.is_whitespace() || ",\"“['’".contains(letter);
                let end = text[body..].find(ends_word).map_or(text.len(), |length| body + length);
                (Token::Word(&text[start..end]), end)
            }
        };
        tokens.push((token, start..end));
        start = end;
    }
    Ok(tokens)
}
