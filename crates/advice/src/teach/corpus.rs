//! The loaded cards, as examples of how things are worded.

use std::sync::{Arc, OnceLock};

use rift_ir::{CardType, Name};
use rift_syntax::{Definition, Key};
use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{Word, all_words, extent};
use rift_text::{CardText, Vocabulary, compile_card};

/// More cards than this would slow each message without making it better.
const MAX_CARDS: usize = 2_000;
/// How many of the closest lines are compiled to see whether they can serve as examples.
const MAX_TRIED: usize = 8;
const MAX_EXAMPLES: usize = 2;

/// The texts of a set's cards. They are read when a message or a completion first needs them.
#[derive(Debug, Default)]
pub struct Corpus {
    cards: Vec<Sample>,
    /// Each two words that stand side by side on some card.
    pairs: OnceLock<FxHashSet<(Name, Name)>>,
}

/// One card of a corpus.
#[derive(Debug)]
pub struct Sample {
    pub name: Name,
    pub types: Vec<CardType>,
    pub definition: Arc<Definition>,
    pub lines: Arc<Lines>,
}

/// The words of a text, which it keeps for as long as it is not edited.
#[derive(Debug, Default)]
pub struct Lines(OnceLock<Vec<Line>>);

#[derive(Debug)]
struct Line {
    span: rift_text::Span,
    /// After a line feed, which stands for the start of the line.
    words: Vec<Name>,
}

/// A line of a card that compiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example<'a> {
    pub card: Name,
    pub line: &'a str,
}

/// How often a word follows the two words before it, the one word before it, and anything.
pub type Frequency = [u32; 3];

impl Corpus {
    pub fn new(cards: impl Iterator<Item = Sample>) -> Self {
        Self { cards: cards.take(MAX_CARDS).collect(), pairs: OnceLock::new() }
    }

    /// How often each word is written after these.
    pub(super) fn followers(&self, before: &[Word<'_>]) -> impl Fn(&str) -> Frequency {
        let context = keys(before);
        let mut counts = FxHashMap::<Name, Frequency>::default();
        for (_, line) in self.lines() {
            for (position, word) in line.words.iter().enumerate().skip(1) {
                let pairs = line.words[..position].iter().rev().zip(context.iter().rev()).take(2);
                let shared = pairs.take_while(|(seen, wanted)| seen == wanted).count();
                counts.entry(*word).or_default()[2 - shared..].iter_mut().for_each(|count| *count += 1);
            }
        }
        move |key| Name::from_existing(key).and_then(|key| counts.get(&key)).copied().unwrap_or_default()
    }

    /// How many lines have this word.
    pub(super) fn uses(&self, key: &str) -> usize {
        let word = Name::from(key);
        self.lines().filter(|(_, line)| line.words.contains(&word)).count()
    }

    /// How many pairs of words in this text are on no card.
    pub(super) fn strangeness(&self, text: &str) -> usize {
        let pair = |words: &[Name]| (words[0], words[1]);
        let seen =
            self.pairs.get_or_init(|| self.lines().flat_map(|(_, line)| line.words.windows(2).map(pair)).collect());
        keys(&all_words(text)).windows(2).filter(|words| !seen.contains(&pair(words))).count()
    }

    /// The lines that share the most pairs of words with this one, of cards that compile.
    pub(super) fn closest(&self, words: &[Word<'_>], vocabulary: &Vocabulary) -> Vec<Example<'_>> {
        let (own, lines) = (keys(words), self.lines());
        let pairs: FxHashSet<_> = own.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let likeness = |line: &Line| {
            let shared = line.words.windows(2).filter(|pair| pairs.contains(&(pair[0], pair[1]))).count();
            200 * shared.min(pairs.len()) / (line.words.len() + own.len())
        };
        let mut lines: Vec<_> =
            lines.map(|(card, line)| (likeness(line), card, line)).filter(|it| it.0 >= 30).collect();
        lines.sort_by_key(|(likeness, ..)| std::cmp::Reverse(*likeness));
        lines.dedup_by(|a, b| a.2.words == b.2.words);
        let examples =
            lines.into_iter().take(MAX_TRIED).filter_map(|(_, Sample { name, types, definition, .. }, line)| {
                let text = definition.text(Key::Text);
                compile_card(&CardText { name, types, domains: &[], tags: &[], text, effect: "" }, vocabulary).ok()?;
                Some(Example { card: *name, line: &text[line.span.clone()] })
            });
        examples.take(MAX_EXAMPLES).collect()
    }

    fn lines(&self) -> impl Iterator<Item = (&Sample, &Line)> {
        self.cards.iter().flat_map(|card| card.lines().iter().map(move |line| (card, line)))
    }
}

impl Sample {
    fn lines(&self) -> &[Line] {
        self.lines.0.get_or_init(|| {
            let text = self.definition.text(Key::Text);
            let words = if text.len() > rift_syntax::text::MAX_TEXT_BYTES { Vec::new() } else { all_words(text) };
            let lines = words.split(|word| word.is("\n")).filter(|line| !line.is_empty());
            lines.map(|line| Line { span: extent(line), words: keys(line) }).collect()
        })
    }
}

/// The [`Line::words`] of a line.
fn keys(line: &[Word<'_>]) -> Vec<Name> {
    let words = line.iter().filter(|word| !matches!(word.text, "[" | "]")).map(|word| &*word.key);
    std::iter::once("\n").chain(words).map(Name::from).collect()
}
