use macro_rules_attribute::apply;

use crate::{Amount, Comparison, Filter, Next, Node, Players, Relation, Stat, Var, Walk};

/// Picks out objects, players, locations or buffs. It yields a set, which may be empty.
///
/// Where a selector is a test (in an event pattern, a filter or a rule), a thing passes if it is in the set, so
/// "a friendly unit" there is `All`.
#[apply(node!)]
pub enum Selector {
    /// "I", "me", "this": the object that has the ability.
    This,
    /// The card that gave the ability: "this" in effect text (136.2.d).
    Grantor,
    /// The ability's controller. On an uncontrolled battlefield it is nobody (190.6.d).
    You,
    /// The player who carries out the instruction: `You`, except inside `Effect::By`. "Your hand" in "discard 1" and
    /// "their units" in "each player kills one of their units" are both the performer's.
    Performer,
    Bound {
        var: Var,
    },
    /// Inside a `By`, what an earlier `By` bound while the current performer was performing: "Each player may discard
    /// 1. If they do, they gain 2 XP."
    Share {
        var: Var,
    },
    /// What another ability of this card stored with `Effect::Remember` (394).
    Linked {
        var: Var,
    },
    /// What was shown off as these cards were played, as it was then (832.1.d.1). Of `This` it is what was shown off
    /// for the `Rule::ShowOff` that has the same grantor as the ability, or for all of them if none has (832.2.a).
    ShownOff {
        with: Box<Selector>,
    },
    /// Everything that matches, with no choice (355.10.d).
    All {
        query: Query,
    },
    /// What a player picks.
    Chosen {
        choice: Box<Choice>,
    },
    /// The next matching card that one of these players plays. Only `Effect::Give` takes it.
    Next {
        query: Query,
        by: Box<Players>,
    },
    Union {
        of: Vec<Selector>,
    },
    /// The top cards of players' Main Decks or Rune Decks. Taking too many from a Main Deck burns out (432.1).
    Top {
        count: Box<Amount>,
        deck: Zone,
        of: Box<Players>,
    },
    /// The top cards of a Main Deck, down to and including the first that passes the filters.
    TopUntil {
        filters: Vec<Filter>,
        of: Box<Players>,
    },
    /// What a link leads to from each of these: "its controller". "Here" is the location of `This`.
    Of {
        link: Link,
        of: Box<Selector>,
    },
}

/// A way from one thing to others. `Selector::Of` follows it, and `Filter::Has` tests where it leads.
#[apply(part!)]
#[derive(Copy)]
pub enum Link {
    /// The object that an ability is of.
    Source,
    Controller,
    Owner,
    /// A battlefield is its own location (199.1). A facedown card, and a spell played from facedown, is at its
    /// battlefield.
    Location,
    /// The location, only if it is a battlefield.
    Battlefield,
    /// The base of a player, or of an object's controller. As a destination, each unit goes to its own base.
    Base,
    /// What a card is attached to, or the unit that has a buff.
    Host,
    /// What a spell or ability chooses.
    Target,
}

/// The things in a range that pass every filter.
#[apply(part!)]
pub struct Query {
    pub among: Range,
    pub filters: Vec<Filter>,
}

/// Where a query looks. "Unit", "gear", "rune" and "legend" default to the board, "spell" and "ability" to the chain
/// (355.9.a). Whose hand or trash it is, is a `Link::Owner`.
///
/// Zones are not checked for a card being played (`Rule::Cost`, `Selector::Next`), nor for the subject of an action
/// that takes cards from anywhere (see `Action::ignores_zone`): there the pattern's `from` and `to` say it. A
/// `Rule::Modify` reaches cards being played only if its range is `Anywhere` or names their zone or the chain.
#[apply(part!)]
pub enum Range {
    Zones {
        zones: Vec<Zone>,
    },
    Anywhere,
    Players,
    /// Battlefields and bases. "A battlefield" is this range with `Filter::Type` of Battlefield.
    Locations,
    /// The buffs on units (704). A buff is controlled by the controller of its unit, which is its `Link::Host`.
    Buffs,
    /// "Among them", "one of those", "the rest".
    Within {
        of: Box<Selector>,
    },
}

#[apply(part!)]
#[derive(Copy)]
pub enum Zone {
    /// Bases, battlefields and legend zones.
    Board,
    Facedown,
    Chain,
    Hand,
    Trash,
    Deck,
    RuneDeck,
    ChampionZone,
    Banishment,
}

/// A choice among the things that a query finds. It may refer to the choices before it, in field order.
#[apply(node!)]
pub struct Choice {
    /// Holds what was chosen.
    pub var: Var,
    pub timing: Timing,
    /// How many are chosen. "Any number" is at least 0. As an effect, a plain choice takes as many as there are
    /// (359.3.e.11).
    pub quantity: Comparison,
    pub query: Query,
    /// What the chosen things must satisfy together (355.11).
    pub group: Vec<Group>,
    /// Chance picks in place of a player. The timing is then `Plain`, and the quantity is exact.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_random: bool,
}

/// When a choice is made, and by whom.
#[apply(part!)]
#[derive(Copy)]
pub enum Timing {
    /// A target (355.7): chosen by the controller at finalization, and checked again when its instruction executes.
    Target,
    /// Chosen at finalization without being a target: a move's destination (355.4).
    Announced,
    /// Chosen by the performer when the instruction executes, or when the cost is paid (355.10, 355.18).
    Plain,
}

#[apply(part!)]
pub enum Group {
    /// "At the same battlefield", "with the same controller".
    Same { aspect: Aspect },
    /// "At each location", "with different names".
    Different { aspect: Aspect },
    /// "With total Might 4 or less".
    Total { stat: Stat, is: Comparison },
}

/// Something that two things can have in common.
#[apply(part!)]
#[derive(Copy)]
pub enum Aspect {
    Location,
    Controller,
    Name,
    Type,
    Tag,
    Domain,
    /// Its controller's team: what has the same one is friendly to it (491.8.e).
    Team,
    /// The printed Energy cost.
    Energy,
    Might,
}

impl Zone {
    /// Whether every player may see the cards here, which makes choosing one a target (355.10.a).
    pub fn is_public(self) -> bool {
        !matches!(self, Self::Hand | Self::Deck | Self::RuneDeck)
    }
}

impl Choice {
    /// Visits it after the choices that restrict it, which are made first: "a unit at a battlefield you choose".
    pub fn with_inner_first<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        self.walk_inside(&mut |node| match node {
            Node::Choice(inner) => {
                inner.with_inner_first(visit);
                Next::Skip
            }
            _ => Next::Descend,
        });
        visit(self);
    }

    /// Whether it is of one thing at most.
    pub fn is_single(&self) -> bool {
        matches!(self.quantity.relation, Relation::Exactly | Relation::AtMost) && self.quantity.amount == 1.into()
    }
}

impl Link {
    /// What this leads to from some things.
    pub fn of(self, things: Selector) -> Selector {
        Selector::Of { link: self, of: Box::new(things) }
    }

    /// The test that this leads to one of some things.
    pub const fn is(self, one_of: Selector) -> Filter {
        Filter::Has { link: self, one_of }
    }
}
