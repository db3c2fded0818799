//! The types of the language: what kinds of thing a selector can yield.

use crate::{CardType, Filter, Link, Query, Range, Selector, Stat, Status, Zone};

bitflags::bitflags! {
    /// Kinds of thing that card text speaks of.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Kinds: u16 {
        const UNIT = 1;
        const SPELL = 1 << 1;
        const GEAR = 1 << 2;
        const LEGEND = 1 << 3;
        const BATTLEFIELD = 1 << 4;
        const RUNE = 1 << 5;
        const ABILITY = 1 << 6;
        const PLAYER = 1 << 7;
        const BASE = 1 << 8;
        const BUFF = 1 << 9;
        /// A tag, name, type or domain that a player named.
        const WORD = 1 << 10;

        const PERMANENT = Self::UNIT.bits() | Self::GEAR.bits();
        const CARD = Self::PERMANENT.bits() | Self::SPELL.bits();
        const ON_BOARD = Self::PERMANENT.bits() | Self::LEGEND.bits() | Self::RUNE.bits();
        const OBJECT = Self::CARD.bits() | Self::ON_BOARD.bits() | Self::ABILITY.bits();
        const LOCATION = Self::BATTLEFIELD.bits() | Self::BASE.bits();
    }
}

impl Kinds {
    pub fn of_type(card_type: CardType) -> Self {
        Self::from_bits_truncate(1 << card_type as u16)
    }

    pub fn of_types(types: &[CardType]) -> Self {
        types.iter().copied().map(Self::of_type).collect()
    }

    /// "a unit or a gear", for a message.
    pub fn describe(self) -> String {
        const WORDS: [&str; 11] = [
            "a unit",
            "a spell",
            "a gear",
            "a legend",
            "a battlefield",
            "a rune",
            "an ability",
            "a player",
            "a base",
            "a buff",
            "a name",
        ];
        let present = WORDS.into_iter().enumerate().filter(|(bit, _)| self.bits() & (1 << bit) != 0);
        present.map(|(_, word)| word).collect::<Vec<_>>().join(" or ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Friendly,
    Enemy,
}

/// What is known of a selector's things without a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    pub kinds: Kinds,
    pub side: Option<Side>,
}

impl Sort {
    /// Whether one thing could have both sorts.
    pub fn overlaps(self, other: Self) -> bool {
        self.kinds.intersects(other.kinds) && self.side.zip(other.side).is_none_or(|(left, right)| left == right)
    }
}

impl From<Kinds> for Sort {
    fn from(kinds: Kinds) -> Self {
        Self { kinds, side: None }
    }
}

/// Works out sorts, given what `This` is and what each variable ranges over.
#[derive(Clone, Debug)]
pub struct Sorts {
    pub this: Kinds,
    pub ranges: Vec<Holds>,
}

/// What a variable can hold.
#[derive(Clone, Debug)]
pub enum Holds {
    Kinds(Kinds),
    Like(Selector),
}

impl Sorts {
    pub fn of(&self, selector: &Selector) -> Sort {
        match selector {
            Selector::This => Sort { kinds: self.this, side: Some(Side::Friendly) },
            Selector::Grantor => Sort { kinds: Kinds::GEAR, side: Some(Side::Friendly) },
            Selector::You => Sort { kinds: Kinds::PLAYER, side: Some(Side::Friendly) },
            Selector::Performer
            | Selector::Of { link: Link::Controller, .. }
            | Selector::Of { link: Link::Owner, .. } => Kinds::PLAYER.into(),
            Selector::Bound { var } | Selector::Share { var } | Selector::Linked { var } => {
                match self.ranges.get(usize::from(var.0)) {
                    Some(Holds::Like(selector)) => self.of(selector),
                    Some(Holds::Kinds(kinds)) => (*kinds).into(),
                    None => Kinds::all().into(),
                }
            }
            Selector::All { query } | Selector::Next { query, .. } => self.of_query(query),
            Selector::Chosen { choice } => self.of_query(&choice.query),
            Selector::Union { of } => of.iter().map(|part| self.of(part).kinds).collect::<Kinds>().into(),
            Selector::ShownOff { .. } => (Kinds::CARD | Kinds::ON_BOARD).into(),
            Selector::Top { deck: Zone::RuneDeck, .. } => Kinds::RUNE.into(),
            Selector::Top { .. } | Selector::TopUntil { .. } => Kinds::CARD.into(),
            Selector::Of { link: Link::Location, of } if self.of(of).kinds == Kinds::BATTLEFIELD => {
                Kinds::BATTLEFIELD.into()
            }
            Selector::Of { link: Link::Location, .. } => Kinds::LOCATION.into(),
            Selector::Of { link: Link::Battlefield, .. } => Kinds::BATTLEFIELD.into(),
            Selector::Of { link: Link::Base, .. } => Kinds::BASE.into(),
            Selector::Of { link: Link::Host, .. } => Kinds::ON_BOARD.into(),
            Selector::Of { link: Link::Source, .. } => Kinds::OBJECT.into(),
            Selector::Of { link: Link::Target, .. } => Kinds::all().into(),
        }
    }

    pub fn of_query(&self, query: &Query) -> Sort {
        let mut sort = match &query.among {
            Range::Zones { zones } => zones.iter().copied().map(kinds_in).collect::<Kinds>().into(),
            Range::Anywhere => Kinds::OBJECT.into(),
            Range::Players => Kinds::PLAYER.into(),
            Range::Locations => Kinds::LOCATION.into(),
            Range::Buffs => Kinds::BUFF.into(),
            Range::Within { of } => self.of(of),
        };
        for filter in &query.filters {
            sort.kinds &= kinds_passing(filter);
            match filter {
                Filter::Friendly | Filter::Has { link: Link::Controller, one_of: Selector::You } => {
                    sort.side = Some(Side::Friendly)
                }
                Filter::Enemy => sort.side = Some(Side::Enemy),
                _ => {}
            }
        }
        sort
    }
}

/// The kinds of thing that can be in a zone.
pub fn kinds_in(zone: Zone) -> Kinds {
    match zone {
        Zone::Board => Kinds::ON_BOARD | Kinds::BATTLEFIELD,
        Zone::Chain => Kinds::CARD | Kinds::ABILITY,
        Zone::RuneDeck => Kinds::RUNE,
        Zone::ChampionZone => Kinds::UNIT,
        Zone::Banishment => Kinds::CARD | Kinds::RUNE,
        Zone::Facedown | Zone::Hand | Zone::Trash | Zone::Deck => Kinds::CARD,
    }
}

/// The kinds of thing that can pass a filter.
pub fn kinds_passing(filter: &Filter) -> Kinds {
    match filter {
        Filter::Type { is } => Kinds::of_type(*is),
        Filter::Card | Filter::Supertype { .. } | Filter::PlayedFrom { .. } => Kinds::CARD,
        Filter::Token => Kinds::PERMANENT | Kinds::BATTLEFIELD,
        Filter::Ability | Filter::Activated | Filter::Triggered { .. } | Filter::Has { link: Link::Source, .. } => {
            Kinds::ABILITY
        }
        Filter::Base => Kinds::BASE,
        Filter::Tag { tag } if tag.as_str() == "Equipment" => Kinds::GEAR,
        Filter::Tag { .. } => Kinds::CARD | Kinds::LEGEND,
        Filter::ChosenChampion => Kinds::UNIT,
        Filter::Has { link: Link::Target, .. } => Kinds::SPELL | Kinds::ABILITY,
        Filter::Stat { stat: Stat::Might | Stat::BaseMight | Stat::Damage | Stat::Buffs, .. } => Kinds::UNIT,
        Filter::Stat { stat: Stat::Energy | Stat::Power, .. } => Kinds::CARD | Kinds::ABILITY,
        Filter::Stat { stat: Stat::Points | Stat::Xp, .. } => Kinds::PLAYER,
        Filter::Status { status } => match status {
            Status::Ready | Status::Exhausted => Kinds::ON_BOARD,
            Status::Empowered | Status::Transformed => Kinds::ON_BOARD | Kinds::BATTLEFIELD,
            Status::Attacking | Status::Defending => Kinds::UNIT | Kinds::PLAYER,
            Status::InCombat | Status::InShowdown => Kinds::PERMANENT | Kinds::BATTLEFIELD,
            Status::Uncontrolled => Kinds::BATTLEFIELD,
            _ => Kinds::UNIT,
        },
        Filter::Attached => Kinds::PERMANENT,
        Filter::Occupied => Kinds::BATTLEFIELD,
        Filter::In { zone } => kinds_in(*zone),
        Filter::And { filters } => filters.iter().map(kinds_passing).fold(Kinds::all(), Kinds::intersection),
        Filter::Or { filters } => filters.iter().map(kinds_passing).collect(),
        Filter::Not { filter } => match **filter {
            Filter::Type { is } => !Kinds::of_type(is),
            _ => Kinds::all(),
        },
        _ => Kinds::all(),
    }
}
