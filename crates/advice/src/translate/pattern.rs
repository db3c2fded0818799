//! Patterns of tokens. `docs/extending.md` has their notation.

use std::sync::LazyLock;

use rift_ir::Name;
use rift_syntax::text::lexicon::{self, Forms};
use rift_text::Vocabulary;
use rustc_hash::FxHashMap;

use super::token::{Brackets, Kind, Token, key_of};

type Test = fn(&Token, &Vocabulary) -> bool;

/// Some of [`TESTS`], one bit for each.
pub type Tests = u32;

/// A text has one of these words, or a token that passes one of these tests.
#[derive(Clone, Default)]
pub struct Need {
    pub words: Vec<Name>,
    pub tests: Tests,
}

#[derive(Debug)]
pub enum Part {
    /// Any one of these words.
    Words(Vec<Name>),
    /// One of [`TESTS`].
    Test(Tests),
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
pub struct Classes(Vec<(String, Part, Option<Need>)>);

/// The classes that need more than a list of words.
const TESTS: [(&str, Test); 22] = [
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
    ("strange", |token, _| token.is_unknown() && token.brackets == Brackets::None && !super::is_loose_word(&token.key)),
    ("word", |token, _| token.is_alphabetic()),
    ("verb", |token, _| lexicon::is_verb(&token.key)),
    ("verbs", |token, _| lexicon::stem(&token.key).is_some_and(lexicon::is_verb)),
    ("verbed", |token, _| forms(token).is_some_and(|it| token.is(it.participle) || token.is(it.past))),
    ("verbing", |token, _| forms(token).is_some_and(|it| token.is(it.ing))),
];

/// The tests that a token passes.
pub fn passed(token: &Token, vocabulary: &Vocabulary) -> Tests {
    TESTS.iter().rev().fold(0, |all, (_, test)| all << 1 | Tests::from(test(token, vocabulary)))
}

pub fn test_named(name: &str) -> Option<Tests> {
    TESTS.iter().position(|(known, _)| *known == name).map(|index| 1 << index)
}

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
        let need = part.need(self);
        self.0.push((name.to_owned(), part, need));
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, index: usize) -> &Part {
        &self.0[index].1
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.0.iter().map(|(_, part, _)| part)
    }

    /// The class with this name. A digit after it only tells two uses apart.
    pub fn named(&self, name: &str) -> Result<Part, String> {
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let test = test_named(name).map(Part::Test);
        let defined = || self.0.iter().position(|(known, ..)| known == name).map(Part::Class);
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
    /// What any text that it matches has, if that is little enough to be worth asking.
    pub fn need(&self, classes: &Classes) -> Option<Need> {
        const MAX_WORDS: usize = 40;
        match self {
            Self::Words(words) => Some(Need { words: words.clone(), tests: 0 }),
            Self::Test(test) => Some(Need { words: Vec::new(), tests: *test }),
            Self::Class(class) => classes.0[*class].2.clone().filter(|need| need.words.len() <= MAX_WORDS),
            Self::Choice(options) => options.iter().try_fold(Need::default(), |all, option| {
                // A longer word is likely to be rarer.
                let needs = option.iter().filter_map(|part| part.need(classes));
                let rarest = needs.max_by_key(|need| need.words.first().map_or(0, |word| word.len()))?;
                Some(Need { words: [all.words, rarest.words].concat(), tests: all.tests | rarest.tests })
            }),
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

    pub fn is_lazy(&self) -> bool {
        matches!(self, Self::Until(_))
            || matches!(self, Self::Optional(part) if matches!(**part, Self::Until(_) | Self::Repeated(_)))
    }
}
