use macro_rules_attribute::apply;

use crate::{
    Action, Aspect, CardType, Comparison, Condition, Domain, Link, Locations, Name, Objects, Selector, Stat, Supertype,
    Var, Words, Zone,
};

/// A test of one object, player, location or buff.
#[apply(node!)]
pub enum Filter {
    Type {
        is: CardType,
    },
    Supertype {
        is: Supertype,
    },
    /// A Main Deck card, so not a token, rune, legend or battlefield (052).
    Card,
    Token,
    /// An ability on the chain, or about to go there. It has the keyword that it came from, and its source's location.
    Ability,
    /// An activated ability.
    Activated,
    /// A triggered ability with this action among its events, as in "conquer effects", and which happened `at` one
    /// of these locations: "for conquering here".
    Triggered {
        action: Action,
        at: Option<Locations>,
    },
    /// A location that is a base.
    Base,
    Tag {
        #[schemars(with = "String")]
        tag: Name,
    },
    Name {
        #[schemars(with = "String")]
        name: Name,
    },
    Domain {
        domain: Domain,
    },
    Keyword {
        #[schemars(with = "String")]
        name: Name,
    },
    /// Has the name, tag, type or domain that `Effect::Name` bound.
    Named {
        word: Words,
    },
    /// Has an aspect in common with one of the others.
    Same {
        aspect: Aspect,
        with: Selector,
    },
    ChosenChampion,
    Status {
        status: Status,
    },
    /// Has a status that a set defines.
    Marked {
        #[schemars(with = "String")]
        status: Name,
    },
    Stat {
        stat: Stat,
        is: Comparison,
    },
    /// On your side (740.1.a). Of players: you or an ally. A card off the board belongs to its owner (191.5.a.1).
    Friendly,
    /// Controlled by an opponent (740.1.b). Of players: an opponent.
    Enemy,
    /// The link leads to one of these: "you control", "at a battlefield", "attached to me".
    Has {
        link: Link,
        one_of: Selector,
    },
    /// Attached to anything.
    Attached,
    /// A location where some unit is (170.11).
    Occupied,
    In {
        zone: Zone,
    },
    /// One of these. "Other" and "another" are its negation.
    Is {
        one_of: Selector,
    },
    /// Was, or is being, played from this zone.
    PlayedFrom {
        zone: Zone,
    },
    /// Banished by an ability of this object, or by one that it granted (428.3).
    BanishedWith {
        source: Objects,
    },
    /// A location that these units could be moved to (355.4.a). Every chosen destination has this filter.
    Destination {
        of: Objects,
    },
    /// The condition holds with the thing bound to `var`. It says whatever no other filter does.
    Where {
        var: Var,
        condition: Box<Condition>,
    },
    Not {
        filter: Box<Filter>,
    },
    And {
        filters: Vec<Filter>,
    },
    Or {
        filters: Vec<Filter>,
    },
}

/// The Might at which a unit is Mighty (708).
pub const MIGHTY: i32 = 5;

impl Filter {
    pub const MIGHTY: Self = Self::Stat { stat: Stat::Might, is: Comparison::at_least(MIGHTY) };
    pub const BUFFED: Self = Self::Stat { stat: Stat::Buffs, is: Comparison::at_least(1) };
    pub const DAMAGED: Self = Self::Stat { stat: Stat::Damage, is: Comparison::at_least(1) };
}

/// A state that card text has a word for, and that no other filter can test.
#[apply(part!)]
#[derive(Copy)]
pub enum Status {
    Ready,
    Exhausted,
    Stunned,
    Empowered,
    /// Of a unit or a player.
    Attacking,
    /// Of a unit or a player.
    Defending,
    /// Of a unit (740.2.c), or of the battlefield where combat is going on.
    InCombat,
    /// At, or being, the battlefield where a showdown is going on.
    InShowdown,
    Alone,
    OneOnOne,
    Equipped,
    /// It shows its back face.
    Transformed,
    /// Of a unit with enough damage to die in the next cleanup (142.4).
    LethallyDamaged,
    /// Of a battlefield.
    Uncontrolled,
}
