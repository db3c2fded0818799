//! The words that have more than one form, or a class that the grammar does not show. Verbs are in `verbs.rs`, and a
//! word with nothing to say about it is only quoted in the grammar.

use super::Forms;

/// What a word can do, beyond what the grammar says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    /// It has a plural.
    Noun,
    /// Its plural is the same as its singular.
    Mass,
    /// It has a possessive: "owner's".
    Owner,
    /// It may stand between a number or an article and its noun.
    Adjective,
    /// It has a capital, and nothing else to note.
    Term,
}

macro_rules! words {
    ($($word:ident: $($class:ident)+;)*) => {
        /// Each word as cards write it inside a sentence.
        pub(super) const WORDS: &[(&str, &[WordClass])] = &[$((stringify!($word), &[$(WordClass::$class),+])),*];
    };
}

words! {
    ability: Noun Owner;
    additional: Adjective;
    ally: Noun;
    attached: Adjective;
    attacker: Noun;
    attacking: Adjective;
    base: Noun;
    battlefield: Noun;
    Body: Term;
    buff: Noun;
    buffed: Adjective;
    Calm: Term;
    card: Noun Owner;
    champion: Noun;
    Chaos: Term;
    choice: Noun;
    cleanup: Noun;
    coin: Noun;
    combat: Noun;
    controller: Noun Owner;
    copy: Noun;
    cost: Noun;
    damage: Mass;
    damaged: Adjective;
    deck: Noun;
    defender: Noun;
    defending: Adjective;
    detached: Adjective;
    different: Adjective;
    domain: Noun;
    effect: Noun;
    enemy: Adjective;
    Energy: Term;
    Equipment: Mass;
    equipped: Adjective;
    exhausted: Adjective;
    facedown: Adjective;
    friendly: Adjective;
    Fury: Term;
    gear: Mass Owner;
    Gold: Mass;
    hand: Noun;
    I: Term;
    keyword: Noun;
    legend: Noun;
    location: Noun;
    Main: Term;
    Might: Noun;
    Mighty: Term;
    Mind: Term;
    name: Noun;
    occupied: Adjective;
    open: Adjective;
    opponent: Noun Owner;
    other: Adjective;
    owner: Noun Owner;
    permanent: Noun;
    Phase: Noun;
    player: Noun Owner;
    point: Noun;
    Power: Term;
    random: Adjective;
    ready: Adjective;
    result: Noun;
    rune: Noun;
    showdown: Noun;
    something: Mass;
    spell: Noun Owner;
    stunned: Adjective;
    tag: Noun;
    teammate: Noun;
    time: Noun;
    token: Noun;
    transformed: Adjective;
    trash: Noun;
    trigger: Noun;
    turn: Noun;
    type: Noun;
    unit: Noun Owner;
    value: Noun;
    Victory: Term;
    XP: Mass;
    zone: Noun;
}

/// Other spellings, each with its canonical word.
pub(super) const VARIANTS: [(&str, &str); 4] = [("an", "a"), ("am", "is"), ("are", "is"), ("were", "was")];

/// Spellings that are read, and never suggested.
pub(super) const TOLERATED: [(&str, &str); 1] = [("channelled", "channeled")];

/// Words that say "not", each with the verb inside it.
pub(super) const NEGATIVES: [(&str, &str); 13] = [
    ("aren't", "is"),
    ("cannot", "can"),
    ("can't", "can"),
    ("couldn't", "could"),
    ("didn't", "did"),
    ("doesn't", "do"),
    ("don't", "do"),
    ("hadn't", "had"),
    ("hasn't", "have"),
    ("haven't", "have"),
    ("isn't", "is"),
    ("wasn't", "was"),
    ("weren't", "was"),
];

/// Subjects joined to a verb, each with the subject.
pub(super) const CONTRACTIONS: [(&str, &str); 8] = [
    ("I'm", "i"),
    ("I've", "i"),
    ("it's", "it"),
    ("that's", "that"),
    ("there's", "there"),
    ("they're", "they"),
    ("you're", "you"),
    ("you've", "you"),
];

/// From zero.
pub const CARDINALS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// From one.
pub const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// Words that a final -s would turn into another word, or into a slip.
pub(super) const UNINFLECTED: [&str; 10] = ["a", "i", "you", "your", "their", "the", "to", "no", "me", "have"];

impl WordClass {
    /// Whether the word, in any case, is of this class.
    pub fn has(self, word: &str) -> bool {
        self.words().any(|listed| listed.eq_ignore_ascii_case(word))
    }

    pub(super) fn words(self) -> impl Iterator<Item = &'static str> {
        WORDS.iter().filter(move |(_, classes)| classes.contains(&self)).map(|(word, _)| *word)
    }
}

/// Whether it is the base of a verb that can give an instruction, which "be" and "have" cannot.
pub fn is_verb(word: &str) -> bool {
    Forms::of(word).is_some() && !matches!(word, "be" | "have")
}

pub fn cardinal(word: &str) -> Option<i32> {
    (0..).zip(CARDINALS).find_map(|(value, spelled)| (spelled == word).then_some(value))
}

pub fn ordinal(word: &str) -> Option<i32> {
    (1..).zip(ORDINALS).find_map(|(value, spelled)| (spelled == word).then_some(value))
}
