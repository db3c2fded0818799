//! Patterns of tokens. `docs/extending.md` has their notation.

use std::cell::RefCell;
use std::sync::LazyLock;

use rift_ir::{CardType, Name};
use rift_syntax::text::lexicon::{self, Forms};
use rift_text::{Field, Vocabulary};
use rustc_hash::FxHashMap;

use super::token::{Brackets, Kind, Token, key_of};

/// The lengths that a match can have, one bit for each. So no match is longer than 63 tokens.
type Lengths = u64;
const EMPTY: Lengths = 1;
const ONE: Lengths = 2;

type Test = fn(&Token, &Vocabulary) -> bool;

#[derive(Debug)]
pub enum Part {
    /// Any one of these words.
    Words(Vec<Name>),
    Test(Test),
    /// An index into [`Classes`].
    Class(usize),
    Choice(Vec<Vec<Part>>),
    Optional(Box<Part>),
    Repeated(Box<Part>),
    /// Matches no token, and only where the part does not match.
    Not(Box<Part>),
    /// As few tokens as will do, none of which is one of these.
    Until(Vec<Name>),
    /// Matches no token, and only on these kinds of text.
    On(Vec<String>),
}

/// The classes that a table defines, by name. One may use any that stands before it.
#[derive(Default)]
pub struct Classes(Vec<(String, Part)>);

/// The classes that need more than a list of words.
const TESTS: [(&str, Test); 21] = [
    ("any", |_, _| true),
    ("top", |token, _| token.kind == Kind::Start),
    ("line", |token, _| token.kind == Kind::Line),
    ("n", |token, _| token.kind == Kind::Number),
    ("energy", |token, _| token.kind == Kind::Energy),
    ("power", |token, _| token.kind == Kind::Power),
    ("keyword", |token, _| matches!(token.kind, Kind::Keyword(_))),
    ("numbered", |token, _| token.brackets == Brackets::WithNumber),
    ("costed", |token, _| matches!(token.kind, Kind::Keyword(takes) if takes.cost)),
    ("transitive", |token, _| matches!(token.kind, Kind::Keyword(takes) if takes.objects)),
    ("bracketed", |token, _| token.brackets != Brackets::None),
    ("tag", |token, _| matches!(token.kind, Kind::Noun { plural: false, .. })),
    ("tags", |token, _| matches!(token.kind, Kind::Noun { plural: true, .. })),
    ("token", |token, names| matches!(token.kind, Kind::Noun { name, .. } if names.token(name).is_some())),
    ("declared", |token, _| token.kind == Kind::Declared),
    ("unknown", |token, _| token.is_unknown()),
    ("word", |token, _| token.is_alphabetic()),
    ("verb", |token, _| lexicon::is_verb(&token.key)),
    ("verbs", |token, _| lexicon::stem(&token.key).is_some_and(lexicon::is_verb)),
    ("verbed", |token, _| forms(token).is_some_and(|it| token.is(it.participle) || token.is(it.past))),
    ("verbing", |token, _| forms(token).is_some_and(|it| token.is(it.ing))),
];

/// The verb that a token is any form of.
pub fn forms(token: &Token) -> Option<&'static Forms> {
    static BY_FORM: LazyLock<FxHashMap<Name, &Forms>> = LazyLock::new(|| {
        let spell =
            |it: &'static Forms| [it.base, it.third_person, it.past, it.participle, it.ing].map(|w| (w.into(), it));
        Forms::all().flat_map(spell).collect()
    });
    BY_FORM.get(&token.key).copied()
}

impl Classes {
    pub fn define(&mut self, name: &str, pattern: &str) -> Result<(), String> {
        let part = self.choice(&mut items(pattern).into_iter().chain(["}"]))?;
        self.0.push((name.to_owned(), part));
        Ok(())
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.0.iter().map(|(_, part)| part)
    }

    /// The class with this name. A digit after it only tells two uses apart.
    pub fn named(&self, name: &str) -> Result<Part, String> {
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let test = TESTS.iter().find(|(known, _)| *known == name).map(|(_, test)| Part::Test(*test));
        let defined = || self.0.iter().position(|(known, _)| known == name).map(Part::Class);
        test.or_else(defined).ok_or_else(|| format!("there is no class <{name}>"))
    }

    /// The part that begins with `item`.
    pub fn part<'a>(&self, item: &'a str, rest: &mut impl Iterator<Item = &'a str>) -> Result<Part, String> {
        let keys = |list: &str, between| list.split(between).map(key_of).collect();
        Ok(match item {
            "{" => self.choice(rest)?,
            "!{" => Part::Not(self.choice(rest)?.into()),
            ".." => Part::Until(keys("¶ . : ; , ( ) \" • [>]", ' ')),
            "..." => Part::Until(keys("¶ . : ; \" •", ' ')),
            "...." => Part::Until(keys("¶", ' ')),
            _ if item.chars().count() == 1 => Part::Words(vec![key_of(item)]),
            _ if let Some(inner) = item.strip_prefix('!') => Part::Not(self.part(inner, rest)?.into()),
            _ if let Some(inner) = item.strip_suffix('?') => Part::Optional(self.part(inner, rest)?.into()),
            _ if let Some(inner) = item.strip_suffix('*') => Part::Repeated(self.part(inner, rest)?.into()),
            _ if let Some(hosts) = item.strip_prefix('@') => Part::On(hosts.split('/').map(String::from).collect()),
            _ if let Some(name) = class_name(item) => self.named(name)?,
            _ => Part::Words(keys(item, '/')),
        })
    }

    /// What follows an opening brace.
    fn choice<'a>(&self, rest: &mut impl Iterator<Item = &'a str>) -> Result<Part, String> {
        let (mut options, mut option) = (Vec::new(), Vec::new());
        loop {
            match rest.next().ok_or("a brace is not closed")? {
                "|" => options.push(std::mem::take(&mut option)),
                "}" => break,
                item => option.push(self.part(item, rest)?),
            }
        }
        options.push(option);
        Ok(Part::Choice(options))
    }
}

/// The name in `<name>`.
pub fn class_name(item: &str) -> Option<&str> {
    item.strip_prefix('<')?.strip_suffix('>')
}

/// A pattern's words, braces and bars.
pub fn items(pattern: &str) -> Vec<&str> {
    let mut items = Vec::new();
    for mut rest in pattern.split_whitespace() {
        while let Some(at) = rest.find(['{', '|', '}']) {
            let start = if rest[..=at].ends_with("!{") { at - 1 } else { at };
            items.extend([&rest[..start], &rest[start..=at]]);
            rest = &rest[at + 1..];
        }
        items.push(rest);
    }
    items.retain(|item| !item.is_empty());
    items
}

impl Part {
    /// Words of which any match has one, if there are such.
    pub fn needs(&self) -> Option<Vec<Name>> {
        match self {
            Self::Words(words) => Some(words.clone()),
            Self::Choice(options) => {
                let of_option = |option: &Vec<Self>| option.iter().filter_map(Self::needs).max_by_key(|it| it[0].len());
                Some(options.iter().map(of_option).collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }

    /// Every word that it spells out.
    pub fn words(&self) -> Vec<Name> {
        match self {
            Self::Words(words) => words.clone(),
            Self::Choice(options) => options.iter().flatten().flat_map(Self::words).collect(),
            Self::Optional(part) | Self::Repeated(part) => part.words(),
            Self::Test(_) | Self::Class(_) | Self::Not(_) | Self::Until(_) | Self::On(_) => Vec::new(),
        }
    }

    fn is_lazy(&self) -> bool {
        matches!(self, Self::Until(_))
            || matches!(self, Self::Optional(part) if matches!(**part, Self::Until(_) | Self::Repeated(_)))
    }
}

/// The card that a text is on.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub types: &'a [CardType],
    pub field: Field,
    pub vocabulary: &'a Vocabulary,
}

impl Host<'_> {
    fn is(&self, word: &str) -> bool {
        word == "effect" && self.field == Field::Effect
            || self.types.iter().any(|it| it.word().eq_ignore_ascii_case(word))
    }
}

/// Matches patterns against one run of tokens, and remembers where each class matches.
pub struct Matcher<'a> {
    pub tokens: Vec<Token>,
    classes: &'a Classes,
    host: Host<'a>,
    known: RefCell<Vec<Option<Lengths>>>,
}

impl<'a> Matcher<'a> {
    pub fn new(tokens: Vec<Token>, classes: &'a Classes, host: Host<'a>) -> Self {
        let known = vec![None; classes.0.len() * (tokens.len() + 1)].into();
        Self { tokens, classes, host, known }
    }

    /// Where each part starts, and the last ends, if the parts match from this token on.
    pub fn bounds(&self, parts: &[Part], start: usize) -> Option<Vec<usize>> {
        if self.sequence(parts, start) == 0 {
            return None;
        }
        let (mut bounds, mut at) = (vec![start], start);
        for (index, part) in parts.iter().enumerate() {
            let rest_fits = |length: &usize| self.sequence(&parts[index + 1..], at + length) != 0;
            let mut fitting = bits(self.lengths(part, at)).filter(rest_fits);
            at += if part.is_lazy() { fitting.next() } else { fitting.last() }?;
            bounds.push(at);
        }
        Some(bounds)
    }

    fn sequence(&self, parts: &[Part], at: usize) -> Lengths {
        let mut lengths = EMPTY;
        for part in parts {
            lengths = if lengths == EMPTY { self.lengths(part, at) } else { self.extended(lengths, part, at) };
            if lengths == 0 {
                break;
            }
        }
        lengths
    }

    fn extended(&self, lengths: Lengths, part: &Part, at: usize) -> Lengths {
        bits(lengths).fold(0, |all, length| all | self.lengths(part, at + length) << length)
    }

    fn lengths(&self, part: &Part, at: usize) -> Lengths {
        let only_if = |holds: bool, lengths| if holds { lengths } else { 0 };
        let has_token = at < self.tokens.len();
        match part {
            Part::Words(words) => only_if(has_token && words.contains(&self.tokens[at].key), ONE),
            Part::Test(test) => only_if(has_token && test(&self.tokens[at], self.host.vocabulary), ONE),
            Part::Class(class) => {
                let slot = at * self.classes.0.len() + class;
                let known = self.known.borrow()[slot];
                known.unwrap_or_else(|| {
                    let lengths = self.lengths(&self.classes.0[*class].1, at);
                    self.known.borrow_mut()[slot] = Some(lengths);
                    lengths
                })
            }
            Part::Choice(options) => options.iter().fold(0, |all, option| all | self.sequence(option, at)),
            Part::Optional(part) => EMPTY | self.lengths(part, at),
            Part::Repeated(part) => {
                let (mut all, mut new) = (EMPTY, EMPTY);
                while new != 0 {
                    new = self.extended(new, part, at) & !all;
                    all |= new;
                }
                all
            }
            Part::Not(part) => only_if(self.lengths(part, at) == 0, EMPTY),
            Part::Until(stops) => {
                let count = self.tokens[at..].iter().take(62).take_while(|token| !stops.contains(&token.key)).count();
                (ONE << count) - ONE
            }
            Part::On(hosts) => only_if(hosts.iter().any(|word| self.host.is(word)), EMPTY),
        }
    }
}

fn bits(mut lengths: Lengths) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lengths != 0).then(|| lengths.trailing_zeros() as usize);
        lengths &= lengths.wrapping_sub(1);
        lowest
    })
}
