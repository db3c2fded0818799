//! The state of one game object (119).

use bitflags::bitflags;
use rift_ir::{Action, CardType, Domain, Name, Zone};

use crate::keywords::{Keywords, PaidKeywords};
use crate::library::Definition;
use crate::{CardId, KeywordId, Location, ObjectId, PlayerId, Players};

/// A card, a token, or an ability on the chain. Its characteristics are those that the layers last worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    pub id: ObjectId,
    /// The card that it is now, which a copy effect can change. An ability has its source's.
    pub card: CardId,
    pub printed: CardId,
    pub owner: PlayerId,
    /// For a battlefield, see [`crate::Battlefield::controller`] instead.
    pub controller: PlayerId,
    /// Who controls it when no effect says otherwise.
    pub(crate) keeper: PlayerId,
    pub zone: Zone,
    /// Also set for a facedown card, for a spell played from facedown, and for an ability of a located object.
    pub location: Option<Location>,
    pub played_from: Option<Zone>,
    /// What it is attached to; for an ability, its source; in banishment, what banished it.
    pub(crate) link: Option<ObjectId>,
    /// For an ability from effect text, the card that gave it.
    pub(crate) grantor: Option<ObjectId>,
    pub flags: Flags,
    /// It may be below 0 (143.2.c).
    pub might: i32,
    /// Its Might after the layer of traits (143.2.a).
    pub(crate) base_might: i32,
    /// Its Might when the layers were last applied.
    pub(crate) last_might: i32,
    pub damage: i32,
    pub buffs: u8,
    pub empowered: u8,
    /// It shows the back of its printed card.
    pub is_transformed: bool,
    pub(crate) marks: crate::marks::MarkSet,
    pub(crate) keywords: Keywords,
    /// The keywords whose additional or alternative costs were paid to play it.
    pub(crate) paid: PaidKeywords,
    /// One bit for each of its tags, shared between many tags.
    pub(crate) tags: u16,
    pub(crate) types: u8,
    pub(crate) domains: u8,
    pub(crate) damaged_by: Players,
    /// The players who have been shown it in a zone that hides it from them.
    pub(crate) shown_to: Players,
    pub(crate) energy_spent: u8,
    /// For a triggered ability, the named effects (383.4) that it is.
    pub(crate) effects: u8,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        const EXHAUSTED = 1;
        const STUNNED = 1 << 1;
        const ATTACKING = 1 << 2;
        const DEFENDING = 1 << 3;
        const TOKEN = 1 << 4;
        const ABILITY = 1 << 5;
        const ACTIVATED = 1 << 6;
        /// A token or an ability that has ceased to exist.
        const GONE = 1 << 7;
        /// Its own optional additional cost was paid.
        const PAID = 1 << 8;
        /// The cost of one of its keywords was paid.
        const PAID_KEYWORD = 1 << 11;
        /// Facedown since this turn (811.1.b).
        const JUST_HIDDEN = 1 << 9;
        /// Has been an attacker or a defender in this combat (383.4.e.2.a).
        const FOUGHT = 1 << 10;
        /// The layers have not been applied since it entered the board, so its Might has not changed yet.
        const ARRIVING = 1 << 15;
        /// In last-known information: it was alone.
        const WAS_ALONE = 1 << 12;
        /// Something is attached to it, or was until the events that are now happening.
        const EQUIPPED = 1 << 13;
        /// This is last-known information, not a present object.
        const PAST = 1 << 14;
    }
}

impl Object {
    /// A new object with the printed characteristics of a card.
    #[inline]
    pub(crate) fn new(id: ObjectId, definition: &Definition, owner: PlayerId, zone: Zone) -> Self {
        Self {
            id,
            card: definition.id,
            printed: definition.id,
            owner,
            controller: owner,
            keeper: owner,
            zone,
            location: None,
            played_from: None,
            link: None,
            grantor: None,
            flags: if definition.is_token { Flags::TOKEN } else { Flags::empty() },
            might: definition.might,
            base_might: definition.might,
            last_might: definition.might,
            damage: 0,
            buffs: 0,
            empowered: 0,
            is_transformed: false,
            marks: Default::default(),
            keywords: definition.text.keywords,
            paid: PaidKeywords::default(),
            tags: definition.tags,
            types: definition.types,
            domains: definition.domains,
            damaged_by: Players::default(),
            shown_to: Players::default(),
            energy_spent: 0,
            effects: 0,
        }
    }

    #[inline]
    pub fn is(&self, card_type: CardType) -> bool {
        self.types & type_bit(card_type) != 0
    }

    #[inline]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    pub fn has_domain(&self, domain: Domain) -> bool {
        self.domains & domain_bit(domain) != 0
    }

    /// What it is attached to.
    pub fn host(&self) -> Option<ObjectId> {
        self.link.filter(|_| self.zone == Zone::Board)
    }

    /// The source of an ability.
    pub fn source(&self) -> Option<ObjectId> {
        self.link.filter(|_| self.has(Flags::ABILITY))
    }

    #[inline]
    pub(crate) fn is_unit(&self) -> bool {
        self.is(CardType::Unit)
    }

    /// Whether the optional cost of an ability's keyword, or else that of its own text, was paid to play it.
    #[cold]
    pub(crate) fn was_paid(&self, ability: &crate::layers::Instance) -> bool {
        if ability.leaf.paid_with.is_empty() { self.has(Flags::PAID) } else { self.paid.has_that_of(ability) }
    }

    /// A battlefield or a legend, which stays where it is.
    pub(crate) fn is_fixture(&self) -> bool {
        self.zone == Zone::Board && (self.is(CardType::Battlefield) || self.is(CardType::Legend))
    }

    /// Units and gear (133.4.a).
    pub(crate) fn is_permanent(&self) -> bool {
        self.types & (type_bit(CardType::Unit) | type_bit(CardType::Gear)) != 0
    }

    #[inline]
    pub(crate) fn has_keyword(&self, keyword: KeywordId) -> bool {
        self.keywords.has(keyword)
    }

    pub(crate) fn battlefield(&self) -> Option<u8> {
        if let Some(Location::Battlefield(index)) = self.location { Some(index) } else { None }
    }
}

#[inline]
pub(crate) const fn type_bit(card_type: CardType) -> u8 {
    1 << card_type as u8
}

#[inline]
pub(crate) const fn domain_bit(domain: Domain) -> u8 {
    1 << domain as u8
}

#[inline]
pub(crate) fn tag_bit(tag: Name) -> u16 {
    1 << (tag.precomputed_hash() % u64::from(u16::BITS))
}

/// The bit of [`Object::effects`] for the triggers that card text can refer to by their action.
pub(crate) fn effect_bit(action: Action) -> u8 {
    match action {
        Action::Play => 1,
        Action::Conquer => 1 << 1,
        Action::Hold => 1 << 2,
        Action::Score => 1 << 1 | 1 << 2,
        Action::Attack => 1 << 3,
        Action::Defend => 1 << 4,
        Action::Kill => 1 << 5,
        Action::Move => 1 << 6,
        Action::Choose => 1 << 7,
        _ => 0,
    }
}
