//! The cards that oracles are asked about.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;
use rift_compiler::set::{Entry, Set};
use rift_compiler::text::{CardText, compile_card};
use rift_ir::{Ability, Name};
use rift_syntax::{Key, Kind, Role, Source, write_block};

use crate::pattern;

/// The project's own cards, and the printed ones if they are there.
pub static STORED: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let own = [vec![root.join("cards")], vec![root.join("tests/language")]];
    let sets = own.into_iter().chain(crate::pool::path().map(|pool| vec![pool, root.join("tests/printed")]));
    sets.flat_map(|paths| Sample::all_of(Set::new(&rift_disk::load(&paths, &[]).unwrap()))).collect()
});

/// A card, in the set that gives it its words and its tests.
#[derive(Clone)]
pub struct Sample {
    pub set: Arc<Set>,
    pub name: Name,
}

/// A card's rules text and its effect text.
pub type Texts = [String; 2];

/// The IR of its [`Texts`].
pub type Meaning = [Vec<Ability>; 2];

impl Sample {
    /// A card that is written as `Type: text`, with `¶` between lines.
    pub fn new(written: &str) -> Self {
        let (card_type, text) = written.split_once(": ").unwrap();
        let text = text.replace('¶', "\n");
        let is_played = ["Unit", "Spell", "Gear"].contains(&card_type);
        let fields = [
            (Key::Type, card_type),
            (Key::Cost, if is_played { "[2]" } else { "" }),
            (Key::Might, if card_type == "Unit" { "3" } else { "" }),
            (Key::Text, &text),
        ];
        let file = rift_syntax::parse(&Source::new("sample.rift", write_block(Kind::Card, "Specimen", fields)));
        Self::all_of(Set::new(&[(Role::Checked, file)])).remove(0)
    }

    fn all_of(set: Set) -> Vec<Self> {
        let set = Arc::new(set);
        let has_text = |card: &&Entry| !card.text().text.is_empty();
        set.checked()
            .filter(has_text)
            .filter(|card| !crate::download::lacks(&set, &card.name()))
            .map(|card| Self { set: Arc::clone(&set), name: card.name() })
            .collect()
    }

    pub fn entry(&self) -> &Entry {
        self.set.card(&self.name).unwrap()
    }

    pub fn printed(&self) -> Texts {
        let CardText { text, effect, .. } = self.entry().text();
        [text, effect].map(str::to_owned)
    }

    /// Without reminder text.
    pub fn texts(&self) -> Texts {
        static REMINDER: LazyLock<Regex> = LazyLock::new(|| pattern(r" *\([^()]*\)"));
        self.printed()
            .map(|text| rift_syntax::lines_of(&REMINDER.replace_all(&text, "")).collect::<Vec<_>>().join("\n"))
    }

    /// What the card would mean with these texts, unless it is refused.
    pub fn meaning(&self, texts: &Texts) -> Option<Meaning> {
        let card = CardText { text: &texts[0], effect: &texts[1], ..self.entry().text() };
        let outcome = catch_unwind(AssertUnwindSafe(|| compile_card(&card, self.set.vocabulary())));
        let compiled = outcome.unwrap_or_else(|_| panic!("the compiler panics on: {}", one_line(texts))).ok()?;
        Some([compiled.abilities, compiled.effect])
    }

    /// The card's texts with one of them changed, in each way that `changes` gives, and what it says of that way.
    pub fn variants<T>(&self, changes: impl Fn(&str) -> Vec<(String, T)>) -> Vec<(Texts, T)> {
        let texts = self.texts();
        let of_field = |field: usize| {
            let with = |(changed, about)| {
                let mut texts = texts.clone();
                texts[field] = changed;
                (texts, about)
            };
            changes(&texts[field]).into_iter().map(with).collect::<Vec<_>>()
        };
        (0..2).filter(|&field| !texts[field].is_empty()).flat_map(of_field).collect()
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types: Vec<_> = self.entry().text().types.iter().map(|it| it.word()).collect();
        write!(f, "{}, {}: {}", self.name, types.join(" "), one_line(&self.texts()))
    }
}

pub fn one_line([text, effect]: &Texts) -> String {
    let effect = if effect.is_empty() { String::new() } else { format!("\neffect: {effect}") };
    format!("{text}{effect}").replace('\n', " ¶ ")
}
