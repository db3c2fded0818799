//! Looking at a game.

use rift_ir::{Card, Name, Period, Resources, Zone};

use crate::library::Index;
use crate::{
    AbilityInfo, Battlefield, CardId, Decision, Entity, Flags, Game, Location, Mode, Object, ObjectId, Pace, PlayerId,
    Players, Showdown, Slot, WordId,
};

/// An item on the chain (328).
#[derive(Clone, Debug)]
pub struct ChainItem<'l> {
    pub id: ObjectId,
    pub controller: PlayerId,
    pub finalized: bool,
    /// `None` for a card or token.
    pub ability: Option<AbilityInfo<'l>>,
    pub targets: Vec<Entity>,
}

impl<'l> Game<'l> {
    /// What the game waits on. There is none once it is over.
    pub fn decision(&self) -> Option<&Decision<'l>> {
        self.asking.then_some(&self.decision)
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
    }

    /// The winning player or team. It is empty until the game is over.
    pub fn winners(&self) -> Players {
        self.winners
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn library(&self) -> &'l Index<'l> {
        self.library
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The players still in the game, in seat order.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.seated.iter()
    }

    pub fn first_player(&self) -> PlayerId {
        self.turn.first
    }

    pub fn turn_player(&self) -> PlayerId {
        self.turn.player
    }

    /// How many turns have begun.
    pub fn turn_number(&self) -> u32 {
        self.turn.number
    }

    pub fn phase(&self) -> Period {
        self.turn.step.phase()
    }

    pub fn showdown(&self) -> Option<&Showdown> {
        self.showdown.as_ref()
    }

    pub fn battlefields(&self) -> &[Battlefield] {
        &self.battlefields
    }

    pub fn points(&self, player: PlayerId) -> i32 {
        self.players[player.index()].points
    }

    pub fn xp(&self, player: PlayerId) -> i32 {
        self.players[player.index()].xp
    }

    /// What is in a player's rune pool, restricted resources included.
    pub fn pool(&self, player: PlayerId) -> Resources {
        let mut funds = self.players[player.index()].pool.funds;
        self.reserves.iter().filter(|reserve| reserve.player == player).for_each(|reserve| funds.add(reserve.funds));
        funds.resources()
    }

    /// The objects in a zone: those that the player controls on the board, facedown or on the chain, and those that
    /// they own elsewhere. Decks run from the bottom to the top. Battlefields are not listed.
    pub fn zone(&self, player: PlayerId, zone: Zone) -> impl DoubleEndedIterator<Item = &Object> {
        let own = &self.players[player.index()];
        let (first, second): (&[Slot], &[Slot]) = match zone {
            Zone::Board => (&self.board, &own.runes),
            Zone::Facedown => (&self.facedown, &[]),
            Zone::Chain => (&self.on_chain, &[]),
            _ => (own.pile(zone), &[]),
        };
        let mine = move |object: &&Object| object.controller == player && !object.is(rift_ir::CardType::Battlefield);
        first.iter().chain(second).map(|&slot| self.at(slot)).filter(mine)
    }

    /// What a slot holds now. A token or ability that has ceased to exist has [`Flags::GONE`].
    #[inline]
    pub fn at(&self, slot: Slot) -> &Object {
        &self.objects[slot.index()]
    }

    /// The object, unless it has since changed zones or ceased to exist.
    #[inline]
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(id.slot.index()).filter(|object| object.id == id)
    }

    /// Every card, token and ability that has a slot, in the order of their making.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    pub fn card(&self, card: CardId) -> &'l Card {
        self.library.definition(card).card
    }

    pub fn word(&self, word: WordId) -> Name {
        self.library.word(word)
    }

    /// The controller of an object. An uncontrolled battlefield has none.
    #[inline]
    pub fn controller_of(&self, object: &Object) -> Option<PlayerId> {
        if object.is(rift_ir::CardType::Battlefield)
            && let Some(index) = object.battlefield()
        {
            self.layers.saw_control.set(true);
            return self.battlefields[usize::from(index)].controller;
        }
        Some(object.controller)
    }

    /// An object's keywords, each with its value if it has one.
    pub fn keywords(&self, object: &Object) -> Vec<(Name, Option<i32>)> {
        let named = self.library.keywords().filter(|&(id, _)| object.has_keyword(id));
        named.map(|(id, name)| (name, Some(self.keyword_value(object, id)).filter(|&value| value > 0))).collect()
    }

    /// Whether an object has the keyword that carries a rule of play, whatever that is called.
    pub fn has_keyword_for(&self, object: &Object, rule: rift_ir::KeywordRule) -> bool {
        let mut rules = crate::library::keyword::RULES.into_iter().zip(0..);
        rules.any(|(own, id)| own == rule && object.has_keyword(crate::KeywordId(id)))
    }

    pub fn tags(&self, object: &Object) -> impl Iterator<Item = Name> {
        let gained = self.layers.tags.iter().filter(|(id, _)| *id == object.id).map(|&(_, tag)| tag);
        let printed: &[Name] = if object.has(Flags::ABILITY) { &[] } else { &self.card(object.card).tags };
        printed.iter().copied().chain(gained)
    }

    /// An object's active activated abilities, in the order that `Answer::Activate` counts them.
    pub fn activated_abilities(&self, source: ObjectId) -> Vec<AbilityInfo<'l>> {
        self.activations_of(source).map(|instance| self.ability_info(instance.source, instance.leaf)).collect()
    }

    /// Every ability that an object has now, printed or given: the object, the keywords and conditions around the
    /// ability and then the ability itself, and its keyword's value. The conditions have not been tested.
    pub fn present_abilities(&self) -> impl Iterator<Item = (ObjectId, &'l [&'l rift_ir::Ability], i32)> {
        let kept = self.layers.instances.iter().filter(|it| !it.class.is_empty());
        kept.map(|it| (it.source, &it.leaf.nodes[..], it.value))
    }

    /// The chain, oldest item first.
    pub fn chain(&self) -> Vec<ChainItem<'l>> {
        let describe = |item: &crate::play::Item<'l>| {
            let object = self.at(item.id.slot);
            ChainItem {
                id: item.id,
                controller: object.controller,
                finalized: item.is_finalized(),
                ability: object.source().zip(item.leaf).map(|(source, leaf)| self.ability_info(source, leaf)),
                targets: item.bindings.targets().collect(),
            }
        };
        self.chain.iter().map(describe).collect()
    }

    pub fn chain_len(&self) -> usize {
        self.chain.len()
    }

    /// Where an entity that is a location lies.
    pub fn location(&self, entity: Entity) -> Option<Location> {
        match entity {
            Entity::Base(player) => Some(Location::Base(player)),
            Entity::Object(id) => {
                let index = self.battlefields.iter().position(|battlefield| battlefield.object == id)?;
                Some(Location::Battlefield(index as u8))
            }
            _ => None,
        }
    }

    /// The entity that a location is.
    #[inline]
    pub fn entity(&self, location: Location) -> Entity {
        match location {
            Location::Base(player) => Entity::Base(player),
            Location::Battlefield(index) => Entity::Object(self.battlefields[usize::from(index)].object),
        }
    }

    pub(crate) fn ability_info(&self, source: ObjectId, leaf: &crate::library::Leaf<'l>) -> AbilityInfo<'l> {
        let keyword = leaf.keyword.map(|keyword| self.library.keyword_name(keyword));
        AbilityInfo { source, keyword, ability: leaf.nodes.last().copied() }
    }
}
