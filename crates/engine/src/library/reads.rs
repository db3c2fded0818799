//! Which parts of the game a passive depends on, so that the layers are applied only when one of them changed.

use bitflags::bitflags;
use rift_ir::{
    Ability, Action, Amount, CardType, Comparison, Condition, Filter, Link, MIGHTY, Next, Node, Occurrence, Query,
    Range, Relation, Selector, Since, Stat, Status, Walk, Zone,
};

use super::Actions;
use crate::fast_path::hints::required_types;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Reads: u32 {
        /// Which objects are on the board, what is attached, who controls what, and what has been granted.
        const STRUCTURE = 1;
        /// Which permanents are on the board, of those that grant nothing and have been given nothing.
        const ROSTER = 1 << 16;
        /// Something besides a rune has left the board. Only the roster and the survey of the board read this.
        const DEPARTURES = 1 << 18;
        /// Buffs, and Might that was given.
        const ARITHMETIC = 1 << 1;
        const POSITION = 1 << 2;
        const READINESS = 1 << 3;
        /// Combats and their designations.
        const COMBAT = 1 << 4;
        /// Which units are attackers and defenders. A change of this is one of `COMBAT` too.
        const DESIGNATIONS = 1 << 17;
        /// Damage, stuns and empowerment.
        const STATUS = 1 << 5;
        const RUNES = 1 << 6;
        /// The contents of the zones other than the board and the chain.
        const CARDS = 1 << 7;
        /// The cards and tokens on the chain.
        const CHAIN = 1 << 13;
        /// The abilities on the chain.
        const ABILITIES = 1 << 14;
        const SHOWDOWN = 1 << 15;
        /// Points and XP.
        const SCORE = 1 << 8;
        const HISTORY = 1 << 9;
        const TIME = 1 << 10;
        /// Who controls the battlefields. Asking for one's controller is noted as it happens, and not foreseen here.
        const CONTROL = 1 << 12;
        /// Might and keywords, which the layers themselves work out. What reads them is applied late (481).
        const LAYERED = 1 << 11;
    }
}

impl Reads {
    pub const OFF_BOARD: Self = Self::CARDS.union(Self::CHAIN).union(Self::ABILITIES);

    /// What a part of the IR reads. Abilities that it gives are read later, by whatever gains them.
    pub fn of(part: &impl Walk) -> Self {
        let mut reads = Self::empty();
        part.walk(&mut |node| {
            reads |= Self::of_node(node);
            if matches!(node, Node::Ability(_)) { Next::Skip } else { Next::Descend }
        });
        reads
    }

    pub(super) fn of_gate(gate: &Condition) -> Self {
        if crate::fast_path::locality::is_about_designation(gate) { Self::DESIGNATIONS } else { Self::of(gate) }
    }

    pub(crate) fn of_node(node: Node) -> Self {
        match node {
            Node::Ability(Ability::Keyword { value, .. }) => Self::of(value),
            Node::Selector(Selector::All { query }) => Self::of_query(query),
            Node::Filter(Filter::Same { aspect: rift_ir::Aspect::Might, .. })
            | Node::Amount(Amount::Variety { aspect: rift_ir::Aspect::Might, .. }) => Self::all(),
            Node::Selector(
                Selector::Of { link: Link::Location, .. } | Selector::Of { link: Link::Battlefield, .. },
            )
            | Node::Filter(
                Filter::Has { link: Link::Location, .. }
                | Filter::Triggered { at: Some(_), .. }
                | Filter::Occupied
                | Filter::Same { .. }
                | Filter::Destination { .. },
            )
            | Node::Amount(Amount::Variety { .. }) => Self::POSITION,
            Node::Selector(Selector::Top { .. } | Selector::TopUntil { .. }) => Self::CARDS,
            Node::Filter(Filter::In { .. } | Filter::Has { link: Link::Target, .. })
            | Node::Selector(Selector::Of { link: Link::Target, .. }) => Self::OFF_BOARD,
            Node::Filter(Filter::Has { link: Link::Battlefield, .. }) => Self::POSITION,
            // A status can follow from anything.
            Node::Filter(Filter::Marked { .. }) => Self::all(),
            Node::Filter(Filter::Keyword { .. }) => Self::LAYERED,
            Node::Filter(Filter::Status { status }) => Self::of_status(*status),
            Node::Filter(Filter::Stat { stat, .. })
            | Node::Amount(Amount::Of { stat, .. } | Amount::Highest { stat, .. } | Amount::Lowest { stat, .. }) => {
                Self::of_stat(*stat)
            }
            Node::Amount(Amount::VictoryScore) => Self::all() - Self::LAYERED,
            Node::Condition(Condition::During { .. }) => Self::TIME | Self::COMBAT | Self::SHOWDOWN,
            Node::EventPattern(_) => Self::HISTORY,
            _ => Self::empty(),
        }
    }

    fn of_query(query: &Query) -> Self {
        let runes = if may_be_rune(&query.filters) { Self::RUNES } else { Self::empty() };
        let chain = if required_types(&query.filters) == 0 { Self::CHAIN | Self::ABILITIES } else { Self::CHAIN };
        let of_zone = |zone: &Zone| match zone {
            Zone::Board => runes,
            Zone::Chain => chain,
            _ => Self::CARDS,
        };
        match &query.among {
            Range::Zones { zones } => zones.iter().map(of_zone).collect(),
            Range::Anywhere if is_about_played_cards(&query.filters) => runes | chain,
            Range::Anywhere | Range::Within { .. } => runes | Self::OFF_BOARD,
            Range::Buffs => Self::ARITHMETIC,
            Range::Players | Range::Locations => Self::empty(),
        }
    }

    fn of_status(status: Status) -> Self {
        match status {
            Status::Ready | Status::Exhausted => Self::READINESS,
            Status::Stunned | Status::Empowered => Self::STATUS,
            Status::Attacking | Status::Defending => Self::COMBAT,
            Status::InCombat | Status::InShowdown => Self::COMBAT | Self::SHOWDOWN | Self::POSITION,
            Status::LethallyDamaged => Self::all(),
            Status::Alone | Status::OneOnOne | Status::Uncontrolled => Self::POSITION | Self::CONTROL,
            Status::Equipped | Status::Transformed => Self::empty(),
        }
    }

    fn of_stat(stat: Stat) -> Self {
        match stat {
            Stat::Might | Stat::BaseMight | Stat::Keyword { .. } => Self::LAYERED,
            Stat::Damage | Stat::Empowered => Self::STATUS,
            Stat::Points | Stat::Xp => Self::SCORE,
            // Any other counter is a change of structure.
            Stat::Buffs | Stat::Counters { .. } => Self::ARITHMETIC,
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

/// Whether filters say where a card was or was not played from, which is only true of one that has been played.
#[inline]
pub(crate) fn is_about_played_cards(filters: &[Filter]) -> bool {
    filters.iter().any(|filter| match filter {
        Filter::Not { filter } => matches!(**filter, Filter::PlayedFrom { .. }),
        filter => matches!(filter, Filter::PlayedFrom { .. }),
    })
}

/// Whether a node waits for a unit's Might to reach a value, other than by its becoming Mighty.
pub(super) fn names_a_might(node: Node) -> bool {
    let mighty = Comparison { relation: Relation::Exactly, amount: MIGHTY.into() };
    matches!(node, Node::EventPattern(event) if event.action == Action::Reach && event.amount != Some(mighty))
}

/// The action whose history a node needs to be kept.
pub(super) fn history(node: Node) -> Actions {
    match node {
        Node::Amount(Amount::Times { event } | Amount::Tally { event } | Amount::Distinct { event, .. })
        | Node::Condition(Condition::Happened { event }) => Actions::of(event.action),
        Node::EventPattern(event) if event.is_nth() => Actions::of(event.action),
        _ => Actions::default(),
    }
}

/// The action whose history a node needs to be kept beyond its turn.
pub(super) fn history_of_game(node: Node) -> Actions {
    match node {
        Node::EventPattern(event) if matches!(event.occurrence, Some(Occurrence::Nth { since: Since::Game, .. })) => {
            Actions::of(event.action)
        }
        _ => Actions::default(),
    }
}
