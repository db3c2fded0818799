use macro_rules_attribute::apply;

use crate::{Ability, Name};

/// Compiled cards, with the tokens and keywords that they need.
#[apply(part!)]
pub struct Document {
    /// Always [`crate::FORMAT`] when written.
    pub format: u32,
    pub cards: Vec<Card>,
    pub tokens: Vec<Card>,
    pub keywords: Vec<KeywordDefinition>,
}

/// A card or a token.
#[apply(part!)]
pub struct Card {
    pub name: Name,
    pub supertype: Option<Supertype>,
    pub types: Vec<CardType>,
    pub domains: Vec<Domain>,
    pub cost: Option<Resources>,
    pub might: Option<i32>,
    /// The Might bonus (137).
    pub bonus: Option<i32>,
    pub tags: Vec<Name>,
    /// The rules text (135).
    pub abilities: Vec<Ability>,
    /// The effect text (136). In it `This` is the unit that wears the card, and `Grantor` is the card.
    pub effect: Vec<Ability>,
}

/// A keyword that a set defines as shorthand for text.
#[apply(part!)]
pub struct KeywordDefinition {
    pub name: Name,
    pub parameter: Option<ParameterType>,
    pub on: Vec<CardType>,
    pub instances: Instances,
    /// What the keyword is short for, with `Amount::Parameter` or `Effect::Parameter` where the parameter goes.
    pub expansion: Vec<Ability>,
}

pub use rift_ir::{CardType, Domain, Instances, ParameterType, Power, Resources, Supertype};

impl crate::Walk for CardType {}
impl crate::Walk for Domain {}
impl crate::Walk for Instances {}
impl crate::Walk for ParameterType {}
impl crate::Walk for Power {}
impl crate::Walk for Resources {}
impl crate::Walk for Supertype {}
