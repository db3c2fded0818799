//! The names of the things in a game.

use std::num::NonZeroU16;

/// A seat. Turn order is seat order, starting from the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u8);

/// A card or token of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(pub(crate) u16);

/// A keyword of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeywordId(pub(crate) u32);

/// A counter or a status of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MarkId(pub(crate) u16);

/// Something that a player can name (759): a card's name, a tag, a type or a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub(crate) u32);

/// One physical card, which stays the same from zone to zone. Tokens and abilities have one too; theirs is reused
/// after they cease to exist, unless the game is traced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub(crate) u16);

/// A game object. A card that goes to or from a non-board zone keeps its slot and begins a new life (124).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub slot: Slot,
    pub(crate) life: NonZeroU16,
}

/// A base or a battlefield (198).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    Base(PlayerId),
    /// An index into [`crate::Game::battlefields`].
    Battlefield(u8),
}

/// Anything that can be chosen or referred to. A battlefield is an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entity {
    Object(ObjectId),
    Player(PlayerId),
    Base(PlayerId),
    /// The nth buff on a unit.
    Buff(ObjectId, u8),
    Word(WordId),
}

/// A reference to an entity, which may look back at what an object was before it left the board or the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    pub entity: Entity,
    pub(crate) was: Option<NonZeroU16>,
}

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Players(pub(crate) u8);

/// A set of locations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locations(u32);

/// The most players that a game can seat.
pub const MAX_PLAYERS: usize = 8;
/// The most battlefields that a game can hold.
pub const MAX_BATTLEFIELDS: usize = 24;

impl PlayerId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl CardId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Slot {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl ObjectId {
    /// Stands for an ability that is not on the chain yet.
    pub(crate) const UNBORN: Self = Self { slot: Slot(u16::MAX), life: NonZeroU16::MIN };

    pub(crate) fn next_life(self) -> Self {
        Self { life: self.life.checked_add(1).unwrap_or(NonZeroU16::MIN), ..self }
    }
}

impl Entity {
    pub fn object(self) -> Option<ObjectId> {
        if let Self::Object(id) = self { Some(id) } else { None }
    }

    pub fn player(self) -> Option<PlayerId> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }
}

impl Thing {
    /// The object whose characteristics this reads.
    pub(crate) fn seen(self) -> Option<ObjectId> {
        self.entity.object().map(|id| ObjectId { life: self.was.unwrap_or(id.life), ..id })
    }
}

impl From<Entity> for Thing {
    fn from(entity: Entity) -> Self {
        Self { entity, was: None }
    }
}

impl From<ObjectId> for Thing {
    fn from(id: ObjectId) -> Self {
        Entity::Object(id).into()
    }
}

impl From<PlayerId> for Thing {
    fn from(player: PlayerId) -> Self {
        Entity::Player(player).into()
    }
}

impl Players {
    pub(crate) const ALL: Self = Self(u8::MAX);

    pub(crate) fn only(player: PlayerId) -> Self {
        Self(1 << player.0)
    }

    pub fn has(self, player: PlayerId) -> bool {
        self.0 >> player.0 & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = PlayerId> {
        bits(self.0.into()).map(PlayerId)
    }

    pub(crate) fn add(&mut self, player: PlayerId) {
        self.0 |= 1 << player.0;
    }

    pub(crate) fn without(self, player: PlayerId) -> Self {
        Self(self.0 & !(1 << player.0))
    }
}

impl Locations {
    fn bit(location: Location) -> u32 {
        match location {
            Location::Base(player) => 1 << player.0,
            Location::Battlefield(index) => 1 << (MAX_PLAYERS as u8 + index),
        }
    }

    pub fn has(self, location: Location) -> bool {
        self.0 & Self::bit(location) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Location> {
        bits(self.0).map(|bit| match bit.checked_sub(MAX_PLAYERS as u8) {
            Some(index) => Location::Battlefield(index),
            None => Location::Base(PlayerId(bit)),
        })
    }

    pub(crate) fn add(&mut self, location: Location) {
        self.0 |= Self::bit(location);
    }
}

impl FromIterator<Location> for Locations {
    fn from_iter<I: IntoIterator<Item = Location>>(locations: I) -> Self {
        Self(locations.into_iter().fold(0, |set, location| set | Self::bit(location)))
    }
}

/// The positions of the set bits, lowest first.
pub(crate) fn bits(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        bit
    })
}
