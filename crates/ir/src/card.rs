use macro_rules_attribute::apply;

use crate::{Ability, ActionDefinition, Instances, KeywordRule, Name, Parameters, Resources};

/// Compiled cards, with the tokens and keywords that they need.
#[apply(part!)]
pub struct Document {
    /// Always [`crate::FORMAT`] when written.
    pub format: u32,
    /// The version of the Core Rules that the cards were compiled for. They are played under this program's.
    #[serde(default = "crate::unnamed_rules")]
    #[schemars(with = "String")]
    pub rules: Name,
    pub cards: Vec<Card>,
    pub tokens: Vec<Card>,
    pub keywords: Vec<KeywordDefinition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<crate::MarkDefinition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<ActionDefinition>,
}

/// A card or a token.
#[apply(part!)]
pub struct Card {
    #[schemars(with = "String")]
    pub name: Name,
    pub supertype: Option<Supertype>,
    pub types: Vec<CardType>,
    pub domains: Vec<Domain>,
    pub cost: Option<Resources>,
    pub might: Option<i32>,
    /// The Might bonus (137).
    pub bonus: Option<i32>,
    #[schemars(with = "Vec<String>")]
    pub tags: Vec<Name>,
    /// The rules text (135).
    pub abilities: Vec<Ability>,
    /// The effect text (136). In it `This` is the unit that wears the card, and `Grantor` is the card.
    pub effect: Vec<Ability>,
    /// The face that it shows on the board while it is transformed, which has no back of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub back: Option<Box<Card>>,
}

/// A keyword that a set defines, as shorthand for text or as a rule of the game.
#[apply(part!)]
pub struct KeywordDefinition {
    #[schemars(with = "String")]
    pub name: Name,
    pub parameter: Option<ParameterType>,
    /// Those after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more_parameters: Vec<ParameterType>,
    pub on: Vec<CardType>,
    pub instances: Instances,
    #[serde(default)]
    pub rule: Option<KeywordRule>,
    /// What the keyword is short for, with `Amount::Parameter`, `Effect::Parameter` and `Effect::SecondParameter` where
    /// the parameters go.
    pub expansion: Vec<Ability>,
}

#[apply(part!)]
#[derive(Copy)]
pub enum ParameterType {
    Number,
    Cost,
    Effect,
    /// What may be shown off.
    Objects,
}

#[apply(part!)]
#[derive(Copy)]
pub enum CardType {
    Unit,
    Spell,
    Gear,
    Legend,
    Battlefield,
    Rune,
}

#[apply(part!)]
#[derive(Copy)]
pub enum Supertype {
    Champion,
    Signature,
}

#[apply(part!)]
#[derive(Copy)]
pub enum Domain {
    Fury,
    Calm,
    Mind,
    Body,
    Chaos,
    Order,
}

impl Card {
    /// Its front, and its back if it has one.
    pub fn faces(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.back.as_deref())
    }
}

impl KeywordDefinition {
    pub fn takes(&self) -> Parameters {
        Parameters::of(self.parameter.into_iter().chain(self.more_parameters.iter().copied()))
    }

    /// The keyword on a card.
    pub fn stated(&self, value: Option<crate::Amount>, expansion: Vec<Ability>) -> Ability {
        Ability::Keyword { name: self.name, value, instances: self.instances, rule: self.rule, expansion }
    }
}

impl CardType {
    pub const ALL: [Self; 6] = [Self::Unit, Self::Spell, Self::Gear, Self::Legend, Self::Battlefield, Self::Rune];

    /// The word in a card's type line.
    pub fn word(self) -> &'static str {
        ["Unit", "Spell", "Gear", "Legend", "Battlefield", "Rune"][self as usize]
    }
}

impl Domain {
    pub const ALL: [Self; 6] = [Self::Fury, Self::Calm, Self::Mind, Self::Body, Self::Chaos, Self::Order];

    pub fn word(self) -> &'static str {
        ["Fury", "Calm", "Mind", "Body", "Chaos", "Order"][self as usize]
    }

    /// The letter of the domain's symbol (134.2).
    pub fn letter(self) -> char {
        ['R', 'G', 'B', 'O', 'P', 'Y'][self as usize]
    }
}
