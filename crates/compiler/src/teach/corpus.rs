//! The loaded cards, as examples of how things are worded.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use rift_ir::{CardType, Name};
use rift_syntax::{Definition, Key};

use super::words::{Word, all_words, extent};
use crate::text::{CardText, Vocabulary, compile_card};

/// More cards than this would slow each message without making it better.
const MAX_CARDS: usize = 2_000;
/// How many of the closest lines are compiled to see whether they can serve as examples.
const MAX_TRIED: usize = 8;
const MAX_EXAMPLES: usize = 2;

/// The texts of a set's cards. They are read when a message or a completion first needs them.
#[derive(Debug, Default)]
pub struct Corpus {
    cards: Vec<Sample>,
    index: OnceLock<Index>,
}

#[derive(Debug)]
struct Sample {
    name: Name,
    types: Vec<CardType>,
    definition: Arc<Definition>,
}

/// A word's place in [`Index::ids`].
type WordId = usize;
/// Stands before the first word of each line.
const LINE_START: WordId = 0;

#[derive(Debug)]
struct Index {
    ids: HashMap<String, WordId>,
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Line {
    card: usize,
    span: crate::text::Span,
    words: Vec<WordId>,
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
    pub fn new<'a>(cards: impl Iterator<Item = (Name, &'a [CardType], &'a Arc<Definition>)>) -> Self {
        let sample = |(name, types, definition): (_, &[_], _)| Sample {
            name,
            types: types.to_vec(),
            definition: Arc::clone(definition),
        };
        Self { cards: cards.take(MAX_CARDS).map(sample).collect(), index: OnceLock::new() }
    }

    /// How often each word is written after these.
    pub(super) fn followers(&self, before: &[Word<'_>]) -> impl Fn(&str) -> Frequency {
        let index = self.index();
        let context = index.known(before);
        let mut counts = vec![Frequency::default(); index.ids.len() + 1];
        for line in &index.lines {
            for (position, word) in line.words.iter().enumerate().skip(1) {
                let pairs = line.words[..position].iter().rev().zip(context.iter().rev()).take(2);
                let shared = pairs.take_while(|(seen, wanted)| Some(**seen) == **wanted).count();
                counts[*word][2 - shared..].iter_mut().for_each(|count| *count += 1);
            }
        }
        move |key| index.ids.get(key).map_or_else(Frequency::default, |id| counts[*id])
    }

    /// The lines that share the most pairs of words with this one, of cards that compile.
    pub(super) fn closest(&self, words: &[Word<'_>], vocabulary: &Vocabulary) -> Vec<Example<'_>> {
        let index = self.index();
        let known = index.known(words);
        let pairs: HashSet<_> = known.windows(2).filter_map(|pair| pair[0].zip(pair[1])).collect();
        let likeness = |line: &Line| {
            let shared = line.words.windows(2).filter(|pair| pairs.contains(&(pair[0], pair[1]))).count();
            200 * shared.min(pairs.len()) / (line.words.len() + known.len())
        };
        let mut lines: Vec<_> = index.lines.iter().map(|line| (likeness(line), line)).filter(|it| it.0 >= 30).collect();
        lines.sort_by_key(|(likeness, _)| std::cmp::Reverse(*likeness));
        lines.dedup_by(|a, b| a.1.words == b.1.words);
        let example = |(_, line): &(usize, &Line)| {
            let Sample { name, types, definition } = &self.cards[line.card];
            let text = definition.text(Key::Text);
            compile_card(&CardText { name, types, domains: &[], tags: &[], text, effect: "" }, vocabulary).ok()?;
            Some(Example { card: *name, line: &text[line.span.clone()] })
        };
        lines.iter().take(MAX_TRIED).filter_map(example).take(MAX_EXAMPLES).collect()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index { ids: HashMap::new(), lines: Vec::new() };
            for (card, sample) in self.cards.iter().enumerate() {
                let text = sample.definition.text(Key::Text);
                let words = if text.len() > rift_syntax::text::MAX_TEXT_BYTES { Vec::new() } else { all_words(text) };
                for line in words.split(|word| word.is("\n")).filter(|line| !line.is_empty()) {
                    let ids = unbracketed(line).map(|word| index.id(&word.key));
                    let words = std::iter::once(LINE_START).chain(ids).collect();
                    index.lines.push(Line { card, span: extent(line), words });
                }
            }
            index
        })
    }
}

impl Index {
    fn id(&mut self, key: &str) -> WordId {
        self.ids.get(key).copied().unwrap_or_else(|| {
            self.ids.insert(key.to_owned(), self.ids.len() + 1);
            self.ids.len()
        })
    }

    /// A line's words, with `None` for those that no card has.
    fn known(&self, line: &[Word<'_>]) -> Vec<Option<WordId>> {
        let ids = unbracketed(line).map(|word| self.ids.get(&word.key).copied());
        std::iter::once(Some(LINE_START)).chain(ids).collect()
    }
}

fn unbracketed<'a, 'w>(words: &'a [Word<'w>]) -> impl Iterator<Item = &'a Word<'w>> {
    words.iter().filter(|word| !matches!(word.text, "[" | "]"))
}
