//! What each line of a `.rift` file is. The parser and the formatter both read this.

use crate::{Key, Kind};

const TAB_WIDTH: usize = 4;

/// One line. Every string is a trimmed slice of the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub indent: usize,
    pub role: Role<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Role<'a> {
    Blank,
    Comment,
    /// The first line of a block.
    Start {
        block: Block,
        name: &'a str,
    },
    /// A line that is not indented and begins no block, or an indented one before any block.
    Stray,
    /// A line under a stray one, which is not reported again.
    UnderStray,
    Field {
        key: Option<Key>,
        name: &'a str,
        value: &'a str,
    },
    /// A further line of a field's value.
    More,
    /// A line of a definition that is neither a field nor indented under one.
    NotAField,
    Statement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Definition(Kind),
    Test,
}

impl Block {
    pub const ALL: [Self; 9] = [
        Self::Definition(Kind::Card),
        Self::Definition(Kind::Token),
        Self::Definition(Kind::Keyword),
        Self::Definition(Kind::Action),
        Self::Definition(Kind::Counter),
        Self::Definition(Kind::Status),
        Self::Definition(Kind::Tag),
        Self::Definition(Kind::Face),
        Self::Test,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Definition(kind) => kind.word(),
            Self::Test => "test",
        }
    }
}

#[derive(Clone, Copy)]
enum State {
    Outside,
    Lost,
    Test,
    /// With the latest field and its indentation.
    Definition(Option<(Option<Key>, usize)>),
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut state = State::Outside;
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(move |line| {
        let margin = line.chars().take_while(|c| c.is_whitespace());
        let indent = margin.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        let text = line.trim();
        Line { text, indent, role: role(&mut state, text, indent) }
    })
}

fn role<'a>(state: &mut State, text: &'a str, indent: usize) -> Role<'a> {
    if text.is_empty() {
        return Role::Blank;
    }
    if text.starts_with('#') {
        return Role::Comment;
    }
    let outside = matches!(state, State::Outside);
    if let Some((block, name)) = (indent == 0).then(|| start(text)).flatten() {
        *state = if block == Block::Test { State::Test } else { State::Definition(None) };
        return Role::Start { block, name };
    }
    if indent == 0 || outside {
        *state = State::Lost;
        return Role::Stray;
    }
    let State::Definition(latest) = *state else {
        return if matches!(state, State::Test) { Role::Statement } else { Role::UnderStray };
    };
    let field = text.split_once(':').map(|(name, value)| (name.trim_end(), value.trim_start()));
    let is_short =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_graphic()) || name.split_whitespace().count() <= 2;
    let field = field.filter(|(name, _)| name.starts_with(char::is_alphabetic) && is_short(name));
    let key = field.and_then(|(name, _)| Key::named(name));
    // A field that is indented a little too far is still a field, except under prose, which may hold a colon.
    let in_prose = latest.and_then(|(key, _)| key).is_some_and(Key::is_prose);
    if latest.is_some_and(|(_, margin)| indent > margin) && (in_prose || key.is_none()) {
        return Role::More;
    }
    let Some((name, value)) = field else { return Role::NotAField };
    *state = State::Definition(Some((key, indent)));
    Role::Field { key, name, value }
}

fn start(text: &str) -> Option<(Block, &str)> {
    let (word, name) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let block = Block::ALL.into_iter().find(|block| block.word().eq_ignore_ascii_case(word.trim_end_matches(':')))?;
    // "tag: Poro" is a field that has lost its indentation.
    if matches!(block, Block::Definition(Kind::Tag | Kind::Status)) && word.ends_with(':') {
        return None;
    }
    Some((block, name.trim_start()))
}
