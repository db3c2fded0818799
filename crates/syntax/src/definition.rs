//! What every reader of files produces, whatever the format.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::{Diagnostic, Page, Printing, Span, Value};

/// Why a file is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It holds the standard tokens and keywords.
    Prelude,
    /// Other files may refer to what it defines.
    Reference,
    /// Its cards are checked and its tests are run.
    Checked,
}

/// The contents of one file.
#[derive(Clone, Debug, Default)]
pub struct File {
    pub definitions: Vec<Arc<Definition>>,
    pub tests: Vec<Test>,
    /// What is wrong with the file outside its definitions.
    pub diagnostics: Vec<Diagnostic>,
    /// The parts of a database's list that it holds, if it is a download that says so.
    pub pages: Vec<Page>,
    /// The file itself or its sheets, where they plainly hold no cards.
    pub passed_over: Vec<String>,
}

/// A card, token or keyword as it was written. Nothing in its values has been checked.
#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: Kind,
    /// For a keyword or an action, the name is followed by those of its parameters.
    pub name: Value,
    pub fields: Vec<Field>,
    /// Fields that the file's format has no place for, so that their absence means nothing.
    pub unknowable: &'static [Key],
    /// Present if it is an entry of a download.
    pub printing: Option<Printing>,
    /// The whole block.
    pub span: Span,
    /// What is wrong with its layout. An error here keeps it from compiling.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Card,
    Token,
    Keyword,
    Action,
    Counter,
    Status,
    /// Tags that text may name although no card has them. Its name is a list.
    Tag,
    /// The back of the cards that name it.
    Face,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: Key,
    pub key_span: Span,
    pub value: Value,
}

/// A field's name. The order is that in which a block is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    /// Collector numbers, by which deck codes name the card.
    Id,
    /// Whether it replaces another definition of the same name.
    Errata,
    Supertype,
    Type,
    Cost,
    Energy,
    Power,
    Domain,
    Might,
    Tags,
    Bonus,
    /// The name of a card's other face.
    Back,
    On,
    /// The forms of an irregular verb.
    Forms,
    Instances,
    /// The most of a counter that one holder can have.
    Max,
    /// The condition that a status follows from.
    While,
    /// How long a status is given for.
    Lasts,
    /// The rule of the game that a keyword carries.
    Rule,
    /// Warnings that are not wanted on this card.
    Allow,
    /// The path of a picture.
    Art,
    Text,
    Effect,
    /// What is drawn in place of the text. It is never compiled.
    Printed,
    Flavor,
}

/// A `test` block.
#[derive(Clone, Debug)]
pub struct Test {
    pub name: Span,
    /// Its statements, without indentation, blank lines and comments.
    pub lines: Vec<Span>,
    /// The whole block.
    pub span: Span,
}

impl File {
    /// How many definitions and tests it has.
    pub fn blocks(&self) -> usize {
        self.definitions.len() + self.tests.len()
    }
}

impl Definition {
    /// A field's value, unless it is absent or empty.
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.fields.iter().find(|field| field.key == key).map(|field| &field.value).filter(|v| !v.text().is_empty())
    }

    /// A field's text, which is empty if the field is absent.
    pub fn text(&self, key: Key) -> &str {
        self.get(key).map_or("", Value::text)
    }

    /// The comments in its block, which hold the notes of a data file's card.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        crate::lines_of(self.span.text()).filter_map(|line| line.strip_prefix('#')).map(str::trim_start)
    }
}

impl Kind {
    pub const ALL: [Self; 8] =
        [Self::Card, Self::Token, Self::Keyword, Self::Action, Self::Counter, Self::Status, Self::Tag, Self::Face];

    /// The word that begins its block.
    pub fn word(self) -> &'static str {
        ["card", "token", "keyword", "action", "counter", "status", "tag", "face"][self as usize]
    }

    /// The fields that its block may have.
    pub fn keys(self) -> &'static [Key] {
        use Key::*;
        match self {
            Self::Card | Self::Token => &[
                Id, Errata, Supertype, Type, Cost, Energy, Power, Domain, Might, Tags, Bonus, Back, Allow, Art, Text,
                Effect, Printed, Flavor,
            ],
            Self::Face => &[
                Id, Errata, Supertype, Type, Cost, Energy, Power, Domain, Might, Tags, Bonus, Allow, Art, Text, Effect,
                Printed, Flavor,
            ],
            Self::Keyword => &[Errata, On, Instances, Rule, Text],
            Self::Counter => &[Errata, On, Max, Text],
            Self::Status => &[Errata, On, While, Lasts, Text],
            Self::Action => &[Errata, Forms, Text],
            Self::Tag => &[],
        }
    }
}

impl Key {
    pub fn word(self) -> &'static str {
        self.spellings()[0]
    }

    /// Whether its value is running text, in which lines matter.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Text | Self::Effect | Self::Printed | Self::Flavor)
    }

    /// The field with this name, in any letter case and with or without spaces.
    pub fn named(name: &str) -> Option<Self> {
        static KEYS: LazyLock<FxHashMap<&str, Key>> = LazyLock::new(|| {
            let keys = Kind::ALL.iter().flat_map(|kind| kind.keys());
            keys.flat_map(|key| key.spellings().iter().map(|spelling| (*spelling, *key))).collect()
        });
        let evened = || name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>();
        KEYS.get(name).or_else(|| KEYS.get(&*evened())).copied()
    }

    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Id => &["id", "ids", "cardid"],
            Self::Errata => &["errata"],
            Self::Supertype => &["supertype", "supertypes"],
            Self::Type => &["type", "types", "cardtype"],
            Self::Cost => &["cost"],
            Self::Energy => &["energy", "energycost"],
            Self::Power => &["power", "powercost"],
            Self::Domain => &["domain", "domains"],
            Self::Might => &["might"],
            Self::Tags => &["tags", "tag"],
            Self::Bonus => &["bonus", "mightbonus"],
            Self::Back => &["back", "backface"],
            Self::On => &["on"],
            Self::Forms => &["forms"],
            Self::Instances => &["instances"],
            Self::Max => &["max", "maximum"],
            Self::While => &["while"],
            Self::Lasts => &["lasts"],
            Self::Rule => &["rule"],
            Self::Allow => &["allow"],
            Self::Art => &["art"],
            Self::Text => &["text", "rulestext", "cardtext", "abilitytext", "ability", "abilities", "rules"],
            Self::Effect => &["effect", "effecttext"],
            Self::Printed => &["printed", "printedtext"],
            Self::Flavor => &["flavor", "flavour", "flavortext", "flavourtext"],
        }
    }
}
