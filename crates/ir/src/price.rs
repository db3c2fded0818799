use macro_rules_attribute::apply;

use crate::{Ability, Amount, Domain, Effect, Node, NodeMut, Objects, Rule, Speed, Time, Zone};

/// What must be done to get something (201): instructions that must each be possible in full (203.3).
///
/// `[E]` exhausts `This`, and symbols are `Pay`. Its choices are `Timing::Plain` (355.10.c). A step is an
/// action, or a `Record`, `By` or `Either` around actions.
#[apply(part!)]
pub struct Cost {
    pub steps: Vec<Effect>,
}

/// Gives a cost of a node, by a reference of either kind.
macro_rules! cost_of {
    ($node:expr, $kind:ident, $($borrow:tt)+) => {
        match $node {
            $kind::Ability(Ability::Triggered { trigger }) | $kind::Effect(Effect::Reflexive { trigger }) => {
                ($($borrow)+ trigger.cost).into_iter().next()
            }
            $kind::Ability(Ability::Activated { activation }) => Some($($borrow)+ activation.cost),
            $kind::Ability(Ability::Replacement { replacement }) => ($($borrow)+ replacement.cost).into_iter().next(),
            $kind::Effect(Effect::Costed { cost, .. } | Effect::Unless { cost, .. })
            | $kind::Rule(Rule::Toll { cost, .. } | Rule::AdditionalCost { cost, .. } | Rule::Repeat { cost }) => Some(cost),
            $kind::Effect(Effect::Play { terms, .. }) | $kind::Rule(Rule::Permit { terms, .. }) => {
                if let Some(Pricing::For { cost }) = $($borrow)+ terms.pricing { Some(cost) } else { None }
            }
            _ => None,
        }
    };
}

impl<'a> Node<'a> {
    /// The cost that is one of its own fields.
    pub fn cost(self) -> Option<&'a Cost> {
        cost_of!(self, Node, &)
    }
}

impl<'a> NodeMut<'a> {
    /// The cost that is one of its own fields.
    pub fn cost(self) -> Option<&'a mut Cost> {
        cost_of!(self, NodeMut, &mut)
    }
}

/// Energy and Power, as symbols.
#[apply(part!)]
#[derive(Default)]
pub struct Resources {
    pub energy: u32,
    pub power: Vec<Power>,
}

#[apply(part!)]
#[derive(Copy)]
pub enum Power {
    Domain {
        domain: Domain,
    },
    /// `[A]` (135.2.e.5).
    Any,
    /// `[C]`: any of the card's own domains (135.2.e.6).
    Own,
}

/// An amount of resources.
#[apply(part!)]
pub enum Price {
    /// "[2]", which is once, "[1] for each...", "that much Energy", "any amount of [A]".
    Times { resources: Resources, times: Amount },
    /// The printed cost of a card: "equal to its cost".
    CostOf { of: Objects },
    /// "[1] or [A]", in a discount.
    Either { options: Vec<Resources> },
}

impl Price {
    /// Just these symbols.
    pub fn fixed(resources: Resources) -> Self {
        Self::Times { resources, times: 1.into() }
    }

    pub fn as_fixed(&self) -> Option<&Resources> {
        match self {
            Self::Times { resources, times: Amount::Number { value: 1 } } => Some(resources),
            _ => None,
        }
    }
}

/// The special terms on which an effect or a permission has a card played or hidden.
#[apply(part!)]
#[derive(Default)]
pub struct Terms {
    pub pricing: Option<Pricing>,
    /// Timing that comes with a permission, as Ambush gives.
    pub speed: Option<Speed>,
    /// Where a spell goes when it leaves the chain: "then recycle it" is `Deck` (391.3.a).
    pub afterwards: Option<Zone>,
    /// How the locations of a permission stand to the others that the card could, or must, be played to.
    pub precedence: Option<Precedence>,
    /// How many cards a permission lets be played each turn (386.3).
    pub per_turn: Option<u32>,
}

#[apply(part!)]
#[derive(Copy)]
pub enum Precedence {
    /// The card must go to one of them, unless it obeys a requirement that contradicts this (355.17).
    Required,
    /// They are open even to a card that is played from facedown, despite 811.1.d.1.
    EvenFromFacedown,
}

#[apply(part!)]
pub enum Pricing {
    /// "For [A]" replaces the base cost (356.1.a).
    For { cost: Cost },
    /// "Ignoring its cost" (356.1.b).
    Ignoring { part: CostPart },
    /// "Reducing its cost by [2]". The card being played is not yet on the board.
    Decrease { price: Price },
}

#[apply(part!)]
#[derive(Copy)]
pub enum CostPart {
    Energy,
    Power,
    /// The base cost.
    Base,
    /// "Any and all costs" (356.5.a).
    Total,
}

/// What added resources may be spent on.
#[apply(part!)]
pub struct Spending {
    /// The cards and abilities that they may pay for.
    pub on: Option<Objects>,
    pub during: Option<Time>,
}
