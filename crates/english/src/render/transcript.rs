//! The words that each part of the IR was given, in the sentence where it stands.

use std::any::TypeId;
use std::hash::{DefaultHasher, Hash, Hasher};

use rift_ir::{Effect, Next, Node, Walk};
use rustc_hash::FxHashMap;

use super::writer::Writer;

/// Who carries out an instruction. The same IR is "discard your hand" for one and "discards their hand" for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Performer {
    #[default]
    You,
    Another,
}

/// A part is known by its value, since the writer often words a copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key(u64);

impl Key {
    fn of<Part: Hash + ?Sized + 'static>(part: &Part) -> Self {
        let mut hasher = DefaultHasher::new();
        (TypeId::of::<Part>(), part).hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Transcript {
    words: FxHashMap<(Key, Performer), String>,
    /// Instructions that were rearranged before they were worded, and what each became.
    rearranged: FxHashMap<Key, Key>,
}

impl Transcript {
    /// The words of a part, as this performer's if it was worded for both.
    pub fn get<Part: Hash + ?Sized + 'static>(&self, part: &Part, performer: Performer) -> Option<&str> {
        let key = Key::of(part);
        let keys = [Some(key), self.rearranged.get(&key).copied()].into_iter().flatten();
        let mut candidates = keys.flat_map(|key| [performer, Performer::You, Performer::Another].map(|by| (key, by)));
        candidates.find_map(|candidate| self.words.get(&candidate)).map(String::as_str)
    }

    /// Notes that each instruction in `before` is worded as the one at its place in `after`.
    pub fn rearrange(&mut self, before: &Effect, after: &Effect) {
        let keys = |effect: &Effect| {
            let mut keys = Vec::new();
            effect.walk(&mut |node| {
                if let Node::Effect(part) = node {
                    keys.push(Key::of(part));
                }
                Next::Descend
            });
            keys
        };
        self.rearranged.extend(keys(before).into_iter().zip(keys(after)));
    }
}

impl Writer<'_> {
    /// Passes on the words of a part, and keeps them if a transcript is being made.
    pub(super) fn noted<Part: Hash + ?Sized + 'static>(&mut self, part: &Part, words: String) -> String {
        let words = self.with_own_forms(words);
        if let Some(transcript) = self.transcript.as_mut().filter(|_| !words.is_empty()) {
            let performer = if self.performer.text == "you" { Performer::You } else { Performer::Another };
            transcript.words.entry((Key::of(part), performer)).or_insert_with(|| words.replace('\n', " "));
        }
        words
    }
}
