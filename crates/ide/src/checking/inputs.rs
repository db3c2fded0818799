//! What a card's snapshot is made from. While that stays the same, the card need not be probed again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use rift_compiler::set::{Entry, Set};
use rift_syntax::{Test, name_key};

use crate::language::quoted;

pub(super) struct Inputs<'s> {
    set: &'s Set,
    /// It has taken in what any card may draw on: everything but the cards and the tests.
    shared: DefaultHasher,
    /// The tests that quote each name.
    tests: HashMap<String, Vec<&'s Test>>,
}

impl<'s> Inputs<'s> {
    pub fn of(set: &'s Set) -> Self {
        let words = set.tokens().iter().chain(set.faces()).map(Entry::definition);
        let words = words
            .chain(set.keywords().iter().map(|it| &*it.definition))
            .chain(set.actions().iter().map(|it| &*it.definition))
            .chain(set.marks().iter().map(|it| &*it.definition));
        let mut shared = DefaultHasher::new();
        words.for_each(|definition| definition.span.text().hash(&mut shared));
        set.vocabulary().tags().iter().for_each(|tag| tag.as_str().hash(&mut shared));
        let mut tests = HashMap::<_, Vec<_>>::new();
        for test in set.tests() {
            let mut names: Vec<_> = test.lines.iter().flat_map(quoted).map(|it| name_key(it.text().trim())).collect();
            names.sort();
            names.dedup();
            names.into_iter().for_each(|name| tests.entry(name).or_default().push(test));
        }
        Self { set, shared, tests }
    }

    /// Of the card, the tests that name it, the other cards in those, and its stored snapshot.
    pub fn digest(&self, card: &Entry, stored: &str) -> u64 {
        let mut hasher = self.shared.clone();
        (stored, card.definition().span.text()).hash(&mut hasher);
        for test in self.tests.get(&name_key(&card.name())).into_iter().flatten() {
            test.span.text().hash(&mut hasher);
            for other in test.lines.iter().flat_map(quoted).filter_map(|name| self.set.card(name.text().trim())) {
                (other.definition().span.text(), other.card().is_some(), other.role() as u8).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}
