//! Making objects, and moving them between zones (124).

use std::num::NonZeroU16;

use rift_ir::{Action, CardType, Zone};

use crate::game::Pile;
use crate::library::Reads;
use crate::{
    Battlefield, CardId, End, Entity, Event, Flags, Game, Location, MAX_BATTLEFIELDS, Object, ObjectId, PlayerId,
    Players, Slot, Thing,
};

/// Far more than any real game holds. Past it, the game stops with a fault.
const MAX_OBJECTS: usize = 4000;

impl Game<'_> {
    /// Makes a new card or token in a zone.
    pub(crate) fn spawn(&mut self, card: CardId, owner: PlayerId, zone: Zone) -> ObjectId {
        let definition = self.library.definition(card);
        let id = self.allocate(Object::new(ObjectId::UNBORN, definition, owner, zone));
        self.note_card(id.slot);
        id
    }

    /// Makes the cards that a player starts with in one zone.
    pub(crate) fn spawn_all(&mut self, cards: &[CardId], owner: PlayerId, zone: Zone) {
        let (first, library) = (self.objects.len(), self.library);
        if cards.is_empty() || first + cards.len() >= MAX_OBJECTS || zone == Zone::Board {
            return cards.iter().for_each(|&card| _ = self.spawn(card, owner, zone));
        }
        let slots = (first as u16..(first + cards.len()) as u16).map(Slot);
        self.objects.extend(slots.clone().zip(cards).map(|(slot, &card)| {
            Object::new(ObjectId { slot, life: NonZeroU16::MIN }, library.definition(card), owner, zone)
        }));
        self.pile_of(Slot(first as u16)).extend(slots.clone());
        self.touch(Reads::STRUCTURE);
        slots.for_each(|slot| self.note_card(slot));
    }

    /// Gives an object a slot, and lists it in its zone.
    pub(crate) fn allocate(&mut self, object: Object) -> ObjectId {
        let id = match self.free.pop() {
            Some(slot) => {
                let id = self.at(slot).id.next_life();
                *self.at_mut(slot) = Object { id, ..object };
                id
            }
            None => {
                if self.objects.len() == MAX_OBJECTS {
                    self.fail_with_too_many("objects");
                }
                let id = ObjectId { slot: Slot(self.objects.len() as u16), life: NonZeroU16::MIN };
                self.objects.push(Object { id, ..object });
                id
            }
        };
        self.list(id.slot);
        if object.zone == Zone::Board {
            self.touch(Reads::STRUCTURE);
        }
        id
    }

    /// Prepares the game for what a card's abilities need.
    #[inline(always)]
    pub(crate) fn note_card(&mut self, slot: Slot) {
        let definition = self.definition(self.at(slot));
        self.keep_history_for(definition);
        self.self_watched |= definition.text.watches_self;
        self.names_mights |= definition.names_mights;
        self.opens_zones |= definition.opens_zones;
        definition.marks.iter().for_each(|&mark| self.wake(mark));
        let is_unusual_rune = self.at(slot).is(CardType::Rune) && !definition.is_basic_rune;
        self.unusual_runes |= is_unusual_rune;
        if (definition.text.zoned || is_unusual_rune) && !self.zoned.contains(&slot) {
            self.zoned.push(slot);
            self.touch(Reads::STRUCTURE);
        }
    }

    /// Whether a rune may have a tag, or anything else that a basic rune lacks.
    #[inline]
    pub(crate) fn has_unusual_runes(&self) -> bool {
        self.unusual_runes || self.layers.tags.iter().any(|(id, _)| self.at(id.slot).is(CardType::Rune))
    }

    /// Makes an object a different printed card, keeping all else about it.
    pub(crate) fn reprint(&mut self, id: ObjectId, card: CardId) {
        let fresh = Object::new(id, self.library.definition(card), PlayerId(0), Zone::Board);
        let object = self.at_mut(id.slot);
        (object.card, object.printed, object.might) = (card, card, fresh.might);
        (object.keywords, object.types, object.domains) = (fresh.keywords, fresh.types, fresh.domains);
        (object.tags, object.base_might, object.is_transformed) = (fresh.tags, fresh.might, false);
        object.flags.set(Flags::TOKEN, fresh.has(Flags::TOKEN));
        self.note_card(id.slot);
        self.touch(Reads::STRUCTURE);
    }

    pub(crate) fn add_battlefield(&mut self, card: CardId, owner: PlayerId) -> Option<u8> {
        let index = Some(self.battlefields.len()).filter(|&count| count < MAX_BATTLEFIELDS)? as u8;
        let object = self.spawn(card, owner, Zone::Board);
        self.at_mut(object.slot).location = Some(Location::Battlefield(index));
        let nobody = Players::default();
        self.battlefields.push(Battlefield {
            object,
            controller: None,
            contested: None,
            scored: nobody,
            held_by: None,
        });
        Some(index)
    }

    /// Sends an object to another zone as a new object (124), and returns a reference that looks back at the old one.
    /// A token or an ability ceases to exist instead, unless it goes to the board or the chain (186.1). Running
    /// effects follow the object.
    pub(crate) fn change_zone(&mut self, id: ObjectId, zone: Zone) -> Thing {
        let ceases = self.at(id.slot).has(Flags::TOKEN | Flags::ABILITY) && !matches!(zone, Zone::Board | Zone::Chain);
        self.succeed(id, (!ceases).then_some(zone))
    }

    /// Does as [`Self::change_zone`] for the top card of a deck, while no effect is running.
    #[inline(always)]
    pub(crate) fn deal_top(&mut self, slot: Slot, zone: Zone) {
        let old = self.at(slot);
        let (id, owner, definition) = (old.id, old.owner, self.library.definition(old.printed));
        let is_usual = if zone == Zone::Board { definition.is_basic_rune } else { !definition.text.zoned };
        if !is_usual || old.card != old.printed || old.has(Flags::TOKEN) || self.is_altered(id) {
            self.change_zone(id, zone);
            return;
        }
        self.pile_of(slot).pop();
        self.touch(Reads::CARDS);
        *self.at_mut(slot) = Object::new(id.next_life(), definition, owner, zone);
        self.list(slot);
    }

    /// Removes an object from the game.
    pub(crate) fn cease(&mut self, id: ObjectId) -> Thing {
        self.succeed(id, None)
    }

    fn succeed(&mut self, id: ObjectId, zone: Option<Zone>) -> Thing {
        let old = *self.at(id.slot);
        let was = self.depart(&old);
        let new_id = id.next_life();
        if let Some(zone) = zone {
            *self.at_mut(id.slot) = Object::new(new_id, self.library.definition(old.printed), old.owner, zone);
            self.list(id.slot);
            if zone == Zone::Board && !self.definition(self.at(id.slot)).is_basic_rune {
                self.touch(Reads::STRUCTURE);
            }
        } else {
            let flags = Flags::GONE | (old.flags & (Flags::TOKEN | Flags::ABILITY));
            let (id, zone) = (new_id.next_life(), Zone::Banishment);
            *self.at_mut(id.slot) = Object { id, zone, flags, location: None, ..old };
            if self.trace.is_none() {
                self.free.push(id.slot);
            }
        }
        let thing = Thing { entity: Entity::Object(new_id), was };
        for context in self.contexts.iter_mut().rev() {
            context.head.follow(id, thing);
            context.bindings.follow(id, thing);
            // What a replacement sends elsewhere is lost to the effect that was interrupted (359.3.e.12).
            if context.replacing.is_some() && old.zone != Zone::Chain {
                break;
            }
        }
        if old.zone == Zone::Chain {
            // What has just triggered on something that it did reads it as it last was (359.3.f.3).
            let triggers = self.chain.iter_mut().filter(|item| !item.is_finalized() && item.trigger.is_some());
            triggers.for_each(|item| item.bindings.follow(id, thing));
        }
        if old.zone == Zone::Chain && old.is(CardType::Spell) {
            // What a spell leaves behind can still find it: "you may play this from your trash".
            self.chain.iter_mut().for_each(|item| item.head.follow(id, thing));
            self.delayed.iter_mut().for_each(|delayed| delayed.head.follow(id, thing));
        }
        thing
    }

    /// Moves a permanent from the chain to the board. It keeps its id, so that whatever played it still refers to it.
    pub(crate) fn land(&mut self, id: ObjectId, location: Location) {
        self.unlist(id.slot);
        self.chain.retain(|item| item.id != id);
        let object = self.at_mut(id.slot);
        (object.zone, object.location) = (Zone::Board, Some(location));
        object.flags |= Flags::ARRIVING;
        self.last_survey.add(&self.objects[id.slot.index()]);
        self.list(id.slot);
        if self.is_altered(id) {
            self.touch(Reads::STRUCTURE);
        }
        self.contest(id);
    }

    /// Whether an effect has changed an object, or the layers have changed it off the board.
    #[inline]
    fn is_altered(&self, id: ObjectId) -> bool {
        self.layers.has_changed(id.slot) || self.modifications.iter().any(|modification| modification.to == id)
    }

    /// Moves the top card of a pile to its bottom.
    pub(crate) fn bury_top(&mut self, slot: Slot) {
        let pile = &mut self.pile_of(slot)[..];
        if let Some(&top) = pile.last() {
            pile.copy_within(..pile.len() - 1, 1);
            pile[0] = top;
        }
    }

    /// Takes an object out of its zone, and returns its life if that will be looked back at.
    fn depart(&mut self, old: &Object) -> Option<NonZeroU16> {
        self.unlist(old.id.slot);
        if self.is_altered(old.id) {
            self.modifications.retain(|modification| modification.to != old.id);
            self.touch(Reads::STRUCTURE);
        }
        if old.zone == Zone::Chain {
            if self.keeps_targets
                && let Some(item) = self.chain.iter().find(|item| item.id == old.id)
            {
                self.past_targets.extend(item.bindings.targets().map(|target| (old.id, target)));
            }
            if self.house.is_some() {
                self.keep_item(old.id);
            }
            self.chain.retain(|item| item.id != old.id);
        }
        if !matches!(old.zone, Zone::Board | Zone::Chain) {
            return None;
        }
        if old.zone == Zone::Board && !self.is_rune_in_play(old) {
            self.touch(Reads::DEPARTURES);
        }
        if old.has(Flags::EQUIPPED) {
            // Attached cards stay where they are (719.5).
            for index in 0..self.board.len() {
                let object = self.at_mut(self.board[index]);
                if object.link.take_if(|host| *host == old.id).is_some() {
                    let (id, subject, at) = (object.id, Some(object.id.into()), object.location);
                    self.left_behind.push((id, old.id));
                    self.changes.push(Event { subject, at, from: End::Host(old.id), ..Event::of(Action::Detach) });
                    self.touch(Reads::STRUCTURE);
                }
            }
        }
        self.past.push(Object { flags: old.flags | Flags::PAST, ..*old });
        Some(old.id.life)
    }

    #[inline(always)]
    fn list(&mut self, slot: Slot) {
        self.touch_zone(slot);
        self.count_if_rune(slot, 1);
        self.pile_of(slot).push(slot);
    }

    #[inline(always)]
    fn unlist(&mut self, slot: Slot) {
        self.touch_zone(slot);
        self.count_if_rune(slot, -1);
        let pile = self.pile_of(slot);
        if pile.last() == Some(&slot) {
            pile.pop();
        } else if let Some(position) = pile.iter().position(|&other| other == slot) {
            pile.remove(position);
        }
    }

    #[inline(always)]
    fn count_if_rune(&mut self, slot: Slot, times: i16) {
        let object = &self.objects[slot.index()];
        if self.is_rune_in_play(object) {
            self.players[object.controller.index()].rune_count.add(object, times);
        }
    }

    /// A key to order objects by. Ids alone will not do, since only an untraced game uses a token's slot again.
    pub(crate) fn seniority(&self, id: ObjectId) -> (Option<usize>, ObjectId) {
        (self.board.iter().position(|&slot| slot == id.slot), id)
    }

    #[inline(always)]
    fn touch_zone(&mut self, slot: Slot) {
        let object = self.at(slot);
        let definition = self.definition(object);
        let text = &definition.text;
        let reads = match object.zone {
            Zone::Board if definition.is_basic_rune => Reads::RUNES,
            Zone::Board if text.grants_nothing && !text.zoned && object.link.is_none() => Reads::ROSTER,
            Zone::Board => Reads::STRUCTURE,
            _ if object.has(Flags::ABILITY) => Reads::ABILITIES,
            Zone::Chain if object.is(CardType::Spell) && text.active_on_chain => Reads::STRUCTURE,
            _ if text.zoned => Reads::STRUCTURE,
            Zone::Chain => Reads::CHAIN,
            _ => Reads::CARDS,
        };
        self.touch(reads);
    }

    #[inline(always)]
    pub(crate) fn pile_of(&mut self, slot: Slot) -> &mut Pile {
        let object = &self.objects[slot.index()];
        let owner = object.owner.index();
        match object.zone {
            Zone::Board if self.is_rune_in_play(object) => &mut self.players[object.controller.index()].runes,
            Zone::Board => &mut self.board,
            Zone::Facedown => &mut self.facedown,
            Zone::Chain => &mut self.on_chain,
            Zone::Hand => &mut self.players[owner].hand,
            Zone::Deck => &mut self.players[owner].deck,
            Zone::RuneDeck => &mut self.players[owner].rune_deck,
            Zone::Trash => &mut self.players[owner].trash,
            Zone::Banishment => &mut self.players[owner].banishment,
            Zone::ChampionZone => &mut self.players[owner].champion_zone,
        }
    }

    /// Changes where a permanent is, with whatever is attached to it (719.3.a).
    pub(crate) fn relocate(&mut self, id: ObjectId, to: Location) {
        self.at_mut(id.slot).location = Some(to);
        let has_attached = self.at(id.slot).has(Flags::EQUIPPED);
        for index in (0..self.board.len()).take_while(|_| has_attached) {
            let attached = self.at(self.board[index]);
            if attached.link == Some(id) && attached.location != Some(to) {
                self.relocate(attached.id, to);
            }
        }
        self.contest(id);
        self.touch(Reads::POSITION);
    }

    /// A unit contests a battlefield that its controller does not control (190.3.a).
    pub(crate) fn contest(&mut self, id: ObjectId) {
        let unit = *self.at(id.slot);
        if let Some(index) = unit.battlefield().filter(|_| unit.is_unit()) {
            let battlefield = &mut self.battlefields[usize::from(index)];
            if battlefield.controller != Some(unit.controller) {
                battlefield.contested.get_or_insert(unit.controller);
            }
        }
        self.cleanup_due = true;
    }
}
