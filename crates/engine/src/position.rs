//! Setting up a game in the middle of play, as tests and the workbench do.

use rift_ir::{Action, CardType, Resources, Zone};

use crate::events::End;
use crate::library::Reads;
use crate::turn::Step;
use crate::{CardId, Event, Flags, Game, Library, Location, Mode, ObjectId, Pace, PlayerId};

/// A game being laid out by hand. Nothing triggers while it is built.
///
/// It starts in seat 0's Main Phase with every zone empty and no battlefields. Each player is on their third turn.
#[derive(Clone, Debug)]
pub struct Position<'l> {
    game: Game<'l>,
}

/// Where a card is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// On the board. A player who is given a unit at an uncontrolled battlefield controls it.
    At(Location),
    /// Facedown at a battlefield, since an earlier turn. The player controls that battlefield.
    Facedown(u8),
    /// In the Legend Zone.
    Legend,
    /// On top of a deck, or in another zone off the board.
    In(Zone),
}

impl<'l> Position<'l> {
    pub fn new(library: &'l Library, mode: Mode, seed: u64) -> Self {
        let mut game = Game::empty(library, mode, seed);
        game.pace = Pace::Every;
        game.turn.step = Step::Main;
        game.turn.number = 2 * u32::from(mode.players()) + 1;
        game.players.iter_mut().for_each(|player| player.turns = 3);
        Self { game }
    }

    /// The game so far, to look at.
    pub fn game(&self) -> &Game<'l> {
        &self.game
    }

    /// Adds an uncontrolled battlefield, and returns its index.
    pub fn add_battlefield(&mut self, card: CardId, owner: PlayerId) -> Option<u8> {
        self.game.add_battlefield(card, owner)
    }

    /// Changes which card a battlefield is.
    pub fn set_battlefield(&mut self, index: u8, card: CardId) {
        let id = self.game.battlefields[usize::from(index)].object;
        self.game.reprint(id, card);
    }

    /// Adds a card or token that `player` owns and controls.
    pub fn add(&mut self, card: CardId, player: PlayerId, spot: Spot) -> ObjectId {
        let (zone, location) = match spot {
            Spot::At(location) => (Zone::Board, Some(location)),
            Spot::Facedown(index) => (Zone::Facedown, Some(Location::Battlefield(index))),
            Spot::Legend => (Zone::Board, None),
            Spot::In(zone) => (zone, None),
        };
        let id = self.game.spawn(card, player, zone);
        let object = self.game.at_mut(id.slot);
        object.location = location;
        object.flags.set(Flags::ARRIVING, zone == Zone::Board && object.is(CardType::Unit));
        if let Some(Location::Battlefield(index)) = location
            && (zone == Zone::Facedown || object.is(CardType::Unit))
        {
            self.game.battlefields[usize::from(index)].controller.get_or_insert(player);
        }
        if zone == Zone::ChampionZone {
            self.set_chosen_champion(player, card);
        }
        id
    }

    /// Gives a player's deck a legend besides its starting one (103.1).
    pub fn add_further_legend(&mut self, player: PlayerId, card: CardId) {
        self.game.players[player.index()].legends.push(card);
    }

    pub fn set_chosen_champion(&mut self, player: PlayerId, card: CardId) {
        self.game.players[player.index()].champion = Some(card);
    }

    /// Changes the owner of an object on the board, leaving its controller.
    pub fn set_owner(&mut self, id: ObjectId, owner: PlayerId) {
        self.game.at_mut(id.slot).owner = owner;
    }

    /// The object, to set its damage, buffs and flags.
    pub fn object_mut(&mut self, id: ObjectId) -> &mut crate::Object {
        self.game.at_mut(id.slot)
    }

    /// Turns a card on the board to its back. Returns whether it has one.
    pub fn transform(&mut self, id: ObjectId) -> bool {
        if !self.game.at(id.slot).is_transformed {
            self.game.turn_over(id);
            self.game.battlefields.iter_mut().for_each(|battlefield| battlefield.contested = None);
        }
        let object = *self.game.at(id.slot);
        if let Some(index) = object.battlefield().filter(|_| object.is_unit()) {
            self.game.battlefields[usize::from(index)].controller.get_or_insert(object.controller);
        }
        object.is_transformed
    }

    /// Lists the results of the first coins (`Action::Flip`) or dice. Later ones come from the seed.
    pub fn list_results(&mut self, action: Action, results: &[i32]) {
        self.game.list_results(action, results);
    }

    /// Marks damage as a player's (142.3).
    pub fn damage(&mut self, id: ObjectId, amount: i32, by: PlayerId) {
        let object = self.game.at_mut(id.slot);
        object.damage = amount;
        object.damaged_by.add(by);
    }

    pub fn attach(&mut self, card: ObjectId, host: ObjectId) {
        let location = self.game.at(host.slot).location;
        let object = self.game.at_mut(card.slot);
        (object.link, object.location) = (Some(host), location);
    }

    pub fn set_control(&mut self, battlefield: u8, controller: Option<PlayerId>) {
        self.game.battlefields[usize::from(battlefield)].controller = controller;
    }

    /// Notes that a player has already conquered or held a battlefield this turn (472).
    pub fn remember_scoring(&mut self, action: Action, battlefield: u8, player: PlayerId) {
        self.game.battlefields[usize::from(battlefield)].scored.add(player);
        self.game.remember_earlier(Event { at: Some(Location::Battlefield(battlefield)), ..Event::by(action, player) });
    }

    /// Sets the points of a player and of their team.
    pub fn set_points(&mut self, player: PlayerId, points: i32) {
        self.game.set_points(player, points);
    }

    pub fn set_xp(&mut self, player: PlayerId, xp: i32) {
        self.game.players[player.index()].xp = xp;
    }

    /// Puts counters on a holder, or gives it a status as if its controller had. Returns whether it can hold them.
    pub fn add_marks(&mut self, holder: crate::Entity, mark: crate::MarkId, count: i32) -> bool {
        let game = &mut self.game;
        let Some(seen) = game.holder(holder).filter(|&seen| game.room(seen, mark) >= count.max(1)) else {
            return false;
        };
        let (held, giver) = (game.held(seen, mark), game.rules_scope().controller(seen).unwrap_or(game.turn.player));
        game.wake(mark);
        game.set_held(holder, mark, held + count);
        game.give_status(holder, mark, None, giver);
        true
    }

    /// Makes a player's costs come from a bottomless pool.
    pub fn make_bottomless(&mut self, player: PlayerId) {
        self.game.players[player.index()].pool.bottomless = true;
    }

    pub fn add_resources(&mut self, player: PlayerId, resources: &Resources) {
        self.game.players[player.index()].pool.funds.add(crate::play::Funds::of(resources, 0));
    }

    pub fn set_turn_player(&mut self, player: PlayerId) {
        (self.game.turn.player, self.game.turn.regular) = (player, player);
    }

    /// Sets how many turns a player has begun.
    pub fn set_turns(&mut self, player: PlayerId, turns: u32) {
        self.game.players[player.index()].turns = turns;
    }

    /// Starts at the very beginning of the turn player's turn, which is not yet counted among their turns.
    pub fn start_before_turn(&mut self) {
        self.game.turn.step = Step::Begin;
    }

    /// Starts before the first turn of the game, with the turn player going first.
    pub fn start_before_game(&mut self) {
        self.start_before_turn();
        self.game.turn.number = 0;
        self.game.turn.first = self.game.turn.player;
        self.game.players.iter_mut().for_each(|player| player.turns = 0);
    }

    /// Fills each hand to an opening hand, and has each player take their mulligan first (116, 117).
    pub fn start_with_mulligans(&mut self) {
        self.start_before_game();
        for player in self.game.players() {
            let missing = crate::turn::OPENING_HAND.saturating_sub(self.game.zone(player, Zone::Hand).count());
            let top: Vec<_> = self.game.zone(player, Zone::Deck).rev().take(missing).map(|card| card.id).collect();
            top.into_iter().for_each(|card| _ = self.game.change_zone(card, Zone::Hand));
        }
        self.game.offer_mulligans();
    }

    /// Notes that a player did something earlier this turn, to a card if the action has one. A play counts as both
    /// finalized and resolved.
    pub fn remember(&mut self, action: Action, by: PlayerId, card: Option<CardId>, amount: i32) {
        let mut event = Event { by: Some(by), amount, ..Event::of(action) };
        if let Some(card) = card {
            let id = self.game.spawn(card, by, Zone::Board);
            event.from = End::Zone(Zone::Hand);
            self.game.at_mut(id.slot).played_from = Some(Zone::Hand);
            event.subject = Some(self.game.cease(id));
        }
        self.game.remember_earlier(event);
    }

    /// The finished game. It has not run yet, so it has no decision until the interpreter starts it.
    pub fn finish(mut self) -> Game<'l> {
        self.game.touch(Reads::STRUCTURE);
        self.game.refresh();
        self.game.changes.clear();
        self.game.cleanup_due = true;
        self.game
    }
}
