//! What one viewer knows of a game's cards (128), and what they call them.
//!
//! **Invariant: whatever the page is sent names a card only through here.** The face of an object that the viewer
//! cannot see is never stored, and a card that changes zones is a new object, which has to be seen anew.

use std::collections::HashMap;

use rift_engine::{AbilityInfo, End, Entity, Flags, Index, Location, Mode, Object, ObjectId, PlayerId, Players, Slot};
use rift_ir::{CardType, Name, Zone};

use super::seating::{Seating, Viewer};
use super::text::{Text, text};

/// How the cards that a test describes are named in a library.
const BLANK: &str = "blank ";
const SIDES: [&str; 3] = ["left", "right", "middle"];

#[derive(Clone)]
pub(super) struct Memory<'l> {
    pub index: &'l Index<'l>,
    pub viewer: Viewer,
    pub seating: Seating,
    mode: Mode,
    /// What a set-up calls its cards.
    aliases: HashMap<Slot, String>,
    /// The objects that are seen now, or that were as they ended.
    known: HashMap<ObjectId, Known>,
    /// What objects were before they last became another card.
    former: HashMap<ObjectId, Known>,
    /// Where each card is, and was in its last life. That much is public.
    whereabouts: HashMap<Slot, (Whereabouts, Option<Whereabouts>)>,
    battlefields: HashMap<u8, Slot>,
    abilities: HashMap<Slot, AbilityInfo<'l>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub object: Object,
    /// Tells it from others of its name and controller, once it has shared the board with one.
    pub number: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Whereabouts {
    pub id: ObjectId,
    pub controller: PlayerId,
    pub zone: Zone,
    /// Of a facedown card.
    pub location: Option<Location>,
}

/// Something in a list, which says whose it is once for all that are theirs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mention {
    Named { whose: Option<String>, name: Text },
    Hidden,
}

impl<'l> Memory<'l> {
    pub fn new(index: &'l Index<'l>, mode: Mode, viewer: Viewer, seating: Seating) -> Self {
        let (aliases, known, former, whereabouts, battlefields, abilities) = Default::default();
        Self { index, viewer, seating, mode, aliases, known, former, whereabouts, battlefields, abilities }
    }

    pub fn call(&mut self, slot: Slot, alias: &str) {
        self.aliases.insert(slot, alias.to_owned());
    }

    pub fn note(&mut self, object: Object, seen_by: Players) {
        let Object { id, controller, zone, location, .. } = object;
        let now = Whereabouts { id, controller, zone, location };
        let (last, earlier) = self.whereabouts.entry(id.slot).or_insert((now, None));
        *earlier = if last.id == id { *earlier } else { Some(*last) };
        *last = now;
        if !self.viewer.is_among(seen_by, self.mode) {
            self.known.remove(&id);
            return;
        }
        if let (true, Some(Location::Battlefield(index))) = (object.is(CardType::Battlefield), location) {
            self.battlefields.insert(index, id.slot);
        }
        let number = self.known.get(&id).filter(|old| are_twins(&old.object, &object)).and_then(|old| old.number);
        let former = self.known.insert(id, Known { object, number }).filter(|old| old.object.card != object.card);
        self.former.extend(former.map(|former| (id, former)));
        if number.is_none() {
            self.number_twins_of(&object);
        }
    }

    /// Shows the viewer a card that the game does not.
    pub fn show(&mut self, object: Object) {
        self.known.insert(object.id, Known { object, number: None });
    }

    pub fn note_ability(&mut self, item: ObjectId, ability: AbilityInfo<'l>) {
        self.abilities.insert(item.slot, ability);
    }

    fn number_twins_of(&mut self, newcomer: &Object) {
        let is_present = |it: &Object| self.whereabouts[&it.id.slot].0.id == it.id && self.alias(it).is_none();
        let is_twin = |it: &&Known| are_twins(&it.object, newcomer) && is_present(&it.object);
        let mut twins: Vec<_> = self.known.values().filter(is_twin).map(|it| (it.object.id, it.number)).collect();
        if twins.len() < 2 {
            return;
        }
        twins.sort_by_key(|(id, _)| *id == newcomer.id);
        let free = (1..).filter(|free| twins.iter().all(|(_, number)| *number != Some(*free)));
        for ((id, _), number) in twins.iter().filter(|(_, number)| number.is_none()).zip(free) {
            self.known.entry(*id).and_modify(|known| known.number = Some(number));
        }
    }

    pub fn known(&self, id: ObjectId) -> Option<&Known> {
        self.known.get(&id)
    }

    pub fn former(&self, id: ObjectId) -> Option<&Known> {
        self.former.get(&id)
    }

    /// The card that has just left `from`. It is known if it was seen as it left, or is seen where it now is.
    pub fn moved(&self, slot: Slot, from: End) -> Option<&Known> {
        let (now, earlier) = self.whereabouts.get(&slot)?;
        let left = earlier.filter(|it| !matches!(from, End::Zone(zone) if zone != it.zone));
        left.and_then(|it| self.known(it.id)).or_else(|| self.known(now.id))
    }

    pub fn whereabouts(&self, slot: Slot) -> Option<Whereabouts> {
        Some(self.whereabouts.get(&slot)?.0)
    }

    pub fn came_from(&self, slot: Slot) -> Option<Whereabouts> {
        self.whereabouts.get(&slot)?.1
    }

    pub fn ability(&self, item: ObjectId) -> Option<AbilityInfo<'l>> {
        self.abilities.get(&item.slot).copied()
    }

    pub fn card(&self, known: &Known) -> Name {
        self.index.card(known.object.card).name
    }

    pub fn is_blank(&self, known: &Known) -> bool {
        self.card(known).starts_with(BLANK)
    }

    /// What the set-up calls it.
    pub fn alias(&self, object: &Object) -> Option<&str> {
        self.aliases.get(&object.id.slot).map(String::as_str)
    }

    /// What stands on its piece: "Recruit #2", "foe", "5 [M] unit".
    pub fn label(&self, known: &Known) -> String {
        let (card, object) = (self.card(known), &known.object);
        let name = match (card.strip_prefix(BLANK), self.alias(object), object.location) {
            (Some(_), _, Some(Location::Battlefield(index))) if object.is(CardType::Battlefield) => {
                return format!("the {} battlefield", SIDES.get(usize::from(index)).unwrap_or(&"added"));
            }
            (Some(_), Some(alias), _) => return alias.to_owned(),
            (None, Some(alias), _) if self.has_copy(object) => return format!("{card} ({alias})"),
            (Some("card") | None, ..) => card.as_str(),
            (Some(description), ..) => description,
        };
        known.number.map_or(name.to_owned(), |number| format!("{name} #{number}"))
    }

    fn has_copy(&self, object: &Object) -> bool {
        self.known.values().any(|it| {
            it.object.card == object.card && it.object.id.slot != object.id.slot && !it.object.has(Flags::ABILITY)
        })
    }

    /// What it is, whatever it is called.
    pub fn description(&self, known: &Known) -> Text {
        let card = self.card(known);
        Text::card(card.strip_prefix(BLANK).map_or(card.to_string(), |it| format!("a {it}")), &card)
    }

    pub fn name(&self, known: &Known) -> Text {
        Text::card(self.label(known), &self.card(known))
    }

    /// It says whose it is, unless that is `speaker`.
    pub fn mention(&self, known: Option<&Known>, speaker: Option<PlayerId>) -> Mention {
        let Some(known @ Known { object, .. }) = known else { return Mention::Hidden };
        if let Some(ability) = self.ability(object.id) {
            return Mention::Named { whose: None, name: self.ability_name(ability, Some(object.id)) };
        }
        let is_theirs = !object.is(CardType::Battlefield) && Some(object.controller) != speaker;
        Mention::Named { whose: is_theirs.then(|| self.seating.whose(object.controller)), name: self.name(known) }
    }

    pub fn entity(&self, entity: Entity, speaker: Option<PlayerId>) -> Mention {
        let name = match entity {
            Entity::Object(id) => return self.mention(self.known(id), speaker),
            Entity::Buff(id, _) => text!["a buff on ", self.object(id)],
            Entity::Player(player) => self.seating.name(player).into(),
            Entity::Base(player) => self.location(Location::Base(player)),
            Entity::Word(word) => self.index.word(word).as_str().into(),
        };
        Mention::Named { whose: None, name }
    }

    /// "The bot's Recruit #2", "your Scout's ability", "a card".
    pub fn object(&self, id: ObjectId) -> Text {
        match self.ability(id) {
            Some(ability) => self.ability_name(ability, Some(id)),
            None => self.mention(self.known(id), None).into(),
        }
    }

    /// The `item` of an ability that is on the chain shows whose it is (108.1.b), wherever its source may be.
    pub fn ability_name(&self, ability: AbilityInfo<'l>, item: Option<ObjectId>) -> Text {
        self.ability_name_for(None, ability, item)
    }

    pub fn ability_name_for(
        &self,
        speaker: Option<PlayerId>,
        ability: AbilityInfo<'l>,
        item: Option<ObjectId>,
    ) -> Text {
        let source: Text = match (self.known(ability.source), item.and_then(|item| self.known(item))) {
            (Some(source), _) => self.mention(Some(source), speaker).into(),
            (None, Some(item)) => text![self.seating.whose(item.object.controller), " ", self.name(item)],
            (None, None) => return "the ability of a hidden card".into(),
        };
        text![source, ability.keyword.map_or("'s ability".to_owned(), |keyword| format!("'s [{keyword}]"))]
    }

    pub fn location(&self, location: Location) -> Text {
        match location {
            Location::Base(player) => format!("{} base", self.seating.whose(player)).into(),
            Location::Battlefield(index) => {
                let now = self.battlefields.get(&index).and_then(|slot| self.known(self.whereabouts(*slot)?.id));
                now.map_or("a battlefield".into(), |known| self.name(known))
            }
        }
    }
}

impl From<Mention> for Text {
    fn from(mention: Mention) -> Self {
        match mention {
            Mention::Named { whose, name } => text![whose.map(|whose| whose + " "), name],
            Mention::Hidden => "a card".into(),
        }
    }
}

/// Whether a name and a controller would not tell two things on the board apart. Runes need no telling.
fn are_twins(a: &Object, b: &Object) -> bool {
    let counts = |it: &Object| it.zone == Zone::Board && !it.has(Flags::GONE) && !it.is(CardType::Rune);
    counts(a) && counts(b) && a.card == b.card && (a.controller == b.controller || a.is(CardType::Battlefield))
}
