//! Each word of a text, with the words of the grammar that it may be a form or a misspelling of.

use std::sync::LazyLock;

use rift_ir::Name;
use rift_syntax::text::{is_known_word, lexicon};
use rustc_hash::FxHashMap;

use super::GRAMMAR;
use crate::teach::{is_real, slip};
use crate::translate::Source;
use crate::translate::token::{Brackets, Kind, SELF, Token};

/// Some of [`S`], [`ED`] and [`ING`].
pub type Endings = u8;
pub const S: Endings = 1;
pub const ED: Endings = 2;
pub const ING: Endings = 4;

/// Each with what the stem had in its place.
const ENDINGS: [(&str, &str, Endings); 8] = [
    ("s", "", S),
    ("es", "", S),
    ("ies", "y", S),
    ("ed", "", ED),
    ("ed", "e", ED),
    ("ied", "y", ED),
    ("ing", "", ING),
    ("ing", "e", ING),
];
/// "Is" is no form of "I", nor "as" of "a".
const MIN_STEM: usize = 3;
/// What the grammar calls any word in capitals.
const SHOUTED: &str = "↑";
const MISSPELT_COST: u32 = 3;
/// For reading a tag as an ordinary word, or an ordinary word as a part of the card's name.
const NAME_COST: u32 = 3;
const CONTRACTED: [(&str, &str); 5] = [("'m", "am"), ("'re", "are"), ("'ve", "have"), ("'ll", "will"), ("'", "'s")];

/// The stem of each irregular form.
static IRREGULAR: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let verbs = include_str!("grammar/irregular.txt").lines().filter_map(|line| line.split_once(": "));
    verbs.flat_map(|(stem, forms)| forms.split(' ').map(move |form| (form, stem))).collect()
});

#[derive(Clone)]
pub struct Word {
    pub token: Token,
    pub stems: Vec<Stem>,
}

#[derive(Clone, Copy)]
pub struct Stem {
    pub key: Name,
    pub endings: Endings,
    pub cost: u32,
}

/// The one or two words that a word with an apostrophe stands for.
pub fn uncontracted(word: &str) -> impl Iterator<Item = &str> {
    let (first, second) = match (word, word.strip_suffix("n't"), word.rfind('\'').filter(|at| *at > 0)) {
        ("can't", ..) => ("can", Some("not")),
        ("won't", ..) => ("will", Some("not")),
        (_, Some(verb), _) => (verb, Some("not")),
        (_, _, Some(at)) => {
            let spelt_out = CONTRACTED.iter().find(|(short, _)| *short == &word[at..]).map(|(_, long)| *long);
            (&word[..at], spelt_out.or(word.get(at..)))
        }
        _ => (word, None),
    };
    std::iter::once(first).chain(second)
}

impl Source<'_> {
    pub(super) fn words(&self, tokens: &[Token]) -> Vec<Word> {
        let parts = |token: &Token| match token.kind {
            Kind::Word if token.is("cannot") => ["can", "not"].map(|part| Token::mark(part, token.span.clone())).into(),
            Kind::Word | Kind::Declared if token.text.len() > 2 && token.text.contains(['\'', '’']) => {
                let written = token.text.to_lowercase().replace('’', "'");
                uncontracted(&written).map(|part| Token::of_table(part, token.span.clone(), self.names)).collect()
            }
            Kind::Number => vec![Token { text: token.key.to_uppercase().as_str().into(), ..token.clone() }],
            _ => vec![token.clone()],
        };
        tokens.iter().flat_map(parts).map(|token| Word { stems: self.stems(&token), token }).collect()
    }

    fn stems(&self, token: &Token) -> Vec<Stem> {
        let (written, exact) = (token.text.to_lowercase(), |key| Stem { key, endings: 0, cost: 0 });
        let mut stems = match token.kind {
            Kind::Word if token.is_alphabetic() => inflected(&token.key),
            Kind::Declared if !is_known_word(&token.text, self.names) => inflected(&written),
            Kind::Keyword(_) => vec![exact(token.key), exact(written.as_str().into())],
            Kind::Noun { .. } => inflected(&written).into_iter().map(|it| Stem { cost: NAME_COST, ..it }).collect(),
            _ => vec![exact(token.key)],
        };
        let is_own_name = self.name.split([' ', ',']).any(|part| part.eq_ignore_ascii_case(&written));
        if is_own_name && !lexicon::contains(&written) {
            stems.push(Stem { cost: NAME_COST, ..exact(SELF.into()) });
        }
        // A capital or brackets mark a name, which may be the designer's own.
        let is_plain = token.is_unknown() && token.brackets == Brackets::None && token.text == token.key;
        if stems.is_empty() && is_plain && !is_real(&written) {
            stems = respelt(&written);
        }
        let is_shouted = |text: &str| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
        if self.text.get(token.span.clone()).is_some_and(is_shouted) && !is_shouted(self.text) {
            stems.push(exact(SHOUTED.into()));
        }
        stems
    }
}

/// The words of the grammar that this is a form of.
fn inflected(word: &str) -> Vec<Stem> {
    let (words, mut stems) = (&GRAMMAR.words, vec![(word.to_owned(), 0)]);
    for (ending, was, endings) in ENDINGS {
        let Some(stem) = word.strip_suffix(ending).filter(|stem| stem.len() + was.len() >= MIN_STEM) else { continue };
        stems.push(([stem, was].concat(), endings));
        let undoubled =
            stem.char_indices().last().and_then(|(at, last)| stem[..at].ends_with(last).then(|| &stem[..at]));
        stems.extend(undoubled.filter(|_| was.is_empty()).map(|stem| (stem.to_owned(), endings)));
    }
    let irregular = ENDINGS.iter().find(|(ending, ..)| word.ends_with(ending)).map_or(ED, |(.., endings)| *endings);
    stems.extend(IRREGULAR.get(word).map(|stem| ((*stem).to_owned(), irregular)));
    let known = |(stem, endings): (String, Endings)| {
        let key = Name::from_existing(&stem).filter(|key| words.contains(key))?;
        Some(Stem { key, endings, cost: u32::from(endings > S) })
    };
    stems.into_iter().filter_map(known).collect()
}

/// Those that it is one slip from, with or without its ending.
fn respelt(word: &str) -> Vec<Stem> {
    let bare = ENDINGS
        .iter()
        .filter_map(|(ending, was, endings)| Some(([word.strip_suffix(ending)?, was].concat(), *endings)));
    let mut stems = Vec::new();
    for (typed, endings) in bare.chain([(word.to_owned(), 0)]).filter(|(typed, _)| typed.len() > MIN_STEM) {
        let alike = GRAMMAR.words.iter().filter(|key| key.len() > MIN_STEM && key.get(..1) == typed.get(..1));
        let near = |key: &Name| Some(Stem { key: *key, endings, cost: MISSPELT_COST + slip(&typed, key, 1)? / 2 });
        stems.extend(alike.filter_map(near));
    }
    stems.sort_by_key(|stem| (stem.cost, stem.key.as_str()));
    stems
}
