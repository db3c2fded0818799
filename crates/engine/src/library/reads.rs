//! Which parts of the game a passive depends on, so that the layers are applied only when one of them changed.

use bitflags::bitflags;
use rift_ir::{
    Ability, Amount, CardType, Condition, Filter, Link, Next, Node, Occurrence, Query, Range, Selector, Stat, Status,
    Walk, Zone,
};

use super::Actions;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Reads: u16 {
        /// Which objects are on the board, what is attached, who controls what, and what has been granted.
        const STRUCTURE = 1;
        /// Buffs, and Might that was given.
        const ARITHMETIC = 1 << 1;
        const POSITION = 1 << 2;
        const READINESS = 1 << 3;
        /// Showdowns and combat designations.
        const COMBAT = 1 << 4;
        /// Damage, stuns and empowerment.
        const STATUS = 1 << 5;
        const RUNES = 1 << 6;
        /// The contents of the zones off the board.
        const CARDS = 1 << 7;
        /// Points and XP.
        const SCORE = 1 << 8;
        const HISTORY = 1 << 9;
        const TIME = 1 << 10;
        /// Who controls the battlefields.
        const CONTROL = 1 << 12;
        /// Might and keywords, which the layers themselves work out. What reads them is applied late (479).
        const LAYERED = 1 << 11;
    }
}

impl Reads {
    /// What a part of the IR reads. Abilities that it gives are read later, by whatever gains them.
    pub fn of(part: &impl Walk) -> Self {
        let mut reads = Self::empty();
        part.walk(&mut |node| {
            reads |= Self::of_node(node);
            if matches!(node, Node::Ability(_)) { Next::Skip } else { Next::Descend }
        });
        reads
    }

    fn of_node(node: Node) -> Self {
        match node {
            Node::Ability(Ability::Keyword { value, .. }) => Self::of(value),
            Node::Selector(Selector::All { query }) => Self::of_query(query),
            Node::Selector(
                Selector::Of { link: Link::Location, .. } | Selector::Of { link: Link::Battlefield, .. },
            )
            | Node::Filter(
                Filter::Has { link: Link::Location, .. }
                | Filter::Triggered { at: Some(_), .. }
                | Filter::Same { .. }
                | Filter::Destination { .. },
            )
            | Node::Amount(Amount::Variety { .. }) => Self::POSITION,
            Node::Selector(Selector::Top { .. } | Selector::TopUntil { .. })
            | Node::Filter(Filter::In { .. } | Filter::Has { link: Link::Target, .. }) => Self::CARDS,
            Node::Selector(Selector::Of { link: Link::Target, .. }) => Self::CARDS,
            Node::Filter(Filter::Has { link: Link::Battlefield, .. }) => Self::POSITION,
            Node::Filter(Filter::Has { link: Link::Base, .. }) => Self::CONTROL,
            Node::Selector(Selector::You | Selector::Performer | Selector::Of { link: Link::Controller, .. })
            | Node::Filter(Filter::Friendly | Filter::Enemy | Filter::Has { link: Link::Controller, .. }) => {
                Self::CONTROL
            }
            Node::Filter(Filter::Keyword { .. }) => Self::LAYERED,
            Node::Filter(Filter::Status { status }) => Self::of_status(*status),
            Node::Filter(Filter::Stat { stat, .. })
            | Node::Amount(Amount::Of { stat, .. } | Amount::Highest { stat, .. } | Amount::Lowest { stat, .. }) => {
                Self::of_stat(*stat)
            }
            Node::Amount(Amount::VictoryScore) => Self::all() - Self::LAYERED,
            Node::Condition(Condition::During { .. }) => Self::TIME | Self::COMBAT,
            Node::EventPattern(_) => Self::HISTORY,
            _ => Self::empty(),
        }
    }

    fn of_query(query: &Query) -> Self {
        let runes = if may_be_rune(&query.filters) { Self::RUNES } else { Self::empty() };
        match &query.among {
            Range::Zones { zones } if zones == &[Zone::Board] => runes,
            Range::Zones { .. } | Range::Anywhere | Range::Within { .. } => runes | Self::CARDS,
            Range::Buffs => Self::ARITHMETIC,
            Range::Players | Range::Locations => Self::empty(),
        }
    }

    fn of_status(status: Status) -> Self {
        match status {
            Status::Ready | Status::Exhausted => Self::READINESS,
            Status::Stunned | Status::Damaged | Status::Empowered => Self::STATUS,
            Status::Buffed => Self::ARITHMETIC,
            Status::Mighty => Self::LAYERED,
            Status::Attacking | Status::Defending => Self::COMBAT,
            Status::InCombat | Status::InShowdown => Self::COMBAT | Self::POSITION,
            Status::Alone | Status::OneOnOne | Status::Occupied | Status::Uncontrolled | Status::Open => {
                Self::POSITION | Self::CONTROL
            }
            Status::Attached | Status::Equipped => Self::empty(),
        }
    }

    fn of_stat(stat: Stat) -> Self {
        match stat {
            Stat::Might | Stat::Keyword { .. } => Self::LAYERED,
            Stat::Damage | Stat::Empowered => Self::STATUS,
            Stat::Points | Stat::Xp => Self::SCORE,
            Stat::Turns => Self::TIME,
            Stat::ExcessDamage => Self::COMBAT | Self::STATUS,
            Stat::Bonus | Stat::Energy | Stat::Power | Stat::EnergySpent => Self::empty(),
        }
    }
}

/// Whether a basic rune could pass these filters. Most queries of the board can skip the runes.
#[inline]
pub(crate) fn may_be_rune(filters: &[Filter]) -> bool {
    filters.iter().all(|filter| match filter {
        Filter::Type { is } => *is == CardType::Rune,
        Filter::Card | Filter::Tag { .. } | Filter::Token | Filter::Supertype { .. } => false,
        Filter::And { filters } => may_be_rune(filters),
        Filter::Or { filters } => filters.iter().any(|filter| may_be_rune(std::slice::from_ref(filter))),
        _ => true,
    })
}

/// The action whose history a node needs to be kept.
pub(super) fn history(node: Node) -> Actions {
    match node {
        Node::Condition(Condition::Happened { event })
        | Node::Amount(Amount::Times { event } | Amount::Tally { event }) => Actions::of(event.action),
        Node::EventPattern(event) if matches!(event.occurrence, Some(Occurrence::Nth { .. })) => {
            Actions::of(event.action)
        }
        _ => Actions::default(),
    }
}
