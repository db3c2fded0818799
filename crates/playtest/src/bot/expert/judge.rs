//! What a position is worth to one player, in log odds of winning.

use rift_engine::{CardId, Game, PlayerId};
use rift_ir::Zone;
use rustc_hash::FxHashMap;

use super::features::{Features, Supposition, View};
use super::forces::{Forces, Mights, UNDEFENDED, conquests};
use super::network::Network;
use super::picks;
use super::risk::ready_runes;
use super::text::{Texts, Trait};
use super::waiting::Losses;
use crate::bot::greedy::is_at_rest;

pub(super) const WIN: f32 = 30.0;
/// The value of a line of play that breaks the game.
pub(super) const BROKEN: f32 = -2.0 * WIN;
/// What a draw is worth in a game that seems lost: the card may be another than the one that the bot imagines.
const HOPE: f32 = 0.01;
const MOST_UNDRAWN: usize = 100;
/// What it is worth to be able to counter a spell on the coming turn.
const GUARD: f32 = 0.25;
/// A turn that has not ended after this many answers is judged as it stands.
const LONGEST_ENDING: usize = 40;
/// What is expected of a conquest that is yet to be made, of each point of Might that it kills, and of each that could
/// still attack.
const CONQUEST: f32 = 0.45;
const SLAIN_MIGHT: f32 = 0.15;
const READY_MIGHT: f32 = 0.01;

/// Judges the positions that can follow from one decision.
pub(super) struct Judge<'a> {
    pub network: &'a Network,
    pub texts: Texts,
    pub player: PlayerId,
    /// The turn of the decision.
    pub turn: u32,
    /// How many answers have been tried.
    pub steps: u32,
    /// While the weights are being fitted they are taken alone, with nothing supposed about the cards.
    pub is_fitting: bool,
    pub losses: Losses,
    /// By digest.
    values: FxHashMap<u64, f32>,
}

impl<'a> Judge<'a> {
    pub fn new(network: &'a Network, player: PlayerId, turn: u32) -> Self {
        Self {
            network,
            texts: Texts::default(),
            player,
            turn,
            steps: 0,
            is_fitting: false,
            losses: Losses::new(),
            values: FxHashMap::default(),
        }
    }

    /// The value of a position if nobody does anything more this turn. The rules themselves end the turn and begin the
    /// next, so whatever expires, triggers or scores by then is seen for what it is.
    pub fn if_left(&mut self, world: &Game<'_>, digest: u64) -> f32 {
        if let Some(&value) = self.values.get(&digest).filter(|_| !world.is_over()) {
            return value;
        }
        let value = if self.is_due(world) {
            self.as_it_is(world, None)
        } else {
            let mut later = world.clone();
            if self.end_turn(&mut later) { self.as_it_is(&later, None) } else { BROKEN }
        };
        if !world.is_over() {
            self.values.insert(digest, value);
        }
        value
    }

    /// Goes on to the next Main Phase, and says whether the game could.
    pub fn end_turn(&mut self, world: &mut Game<'_>) -> bool {
        for _ in 0..LONGEST_ENDING {
            let Some(decision) = world.decision().filter(|_| !self.is_due(world)) else { break };
            let answer = picks::usual(world, decision, &mut self.texts);
            self.steps += 1;
            if rift_interpreter::answer(world, answer).is_err() {
                return false;
            }
        }
        true
    }

    fn is_due(&self, world: &Game<'_>) -> bool {
        world.decision().is_none_or(|decision| world.turn_number() > self.turn && is_at_rest(world, decision))
    }

    /// The value of a position at the start of a Main Phase, perhaps with another hand.
    pub fn as_it_is(&mut self, world: &Game<'_>, hand: Option<&[CardId]>) -> f32 {
        let value = self.supposing(
            world,
            Supposition {
                hand,
                defends_with_tricks: !self.is_fitting,
                decks_are_built: !self.is_fitting,
                is_spent: false,
            },
        );
        let loss = |card: CardId| self.losses.iter().find(|it| it.0 == card).map(|it| it.1);
        let lost: f32 = world.zone(self.player, Zone::Hand).filter_map(|it| loss(it.card)).sum();
        let guard = if !self.is_fitting && self.can_counter(world) { GUARD } else { 0.0 };
        if value.abs() < WIN { (value + guard - lost).clamp(1.0 - WIN, WIN - 1.0) } else { value }
    }

    /// Whether it is the turn of an opponent with cards, and the bot has the runes ready to counter one.
    fn can_counter(&mut self, world: &Game<'_>) -> bool {
        let (mover, runes) = (world.turn_player(), ready_runes(world, self.player));
        if runes == 0 || world.mode().allied(mover, self.player) || world.zone(mover, Zone::Hand).next().is_none() {
            return false;
        }
        world.zone(self.player, Zone::Hand).any(|it| {
            let card = self.texts.card(world, it.card);
            card.is_quick() && card.once[Trait::Counter] > 0 && card.energy <= runes
        })
    }

    /// What the weights make of a position. It is the mean over opponents.
    pub fn supposing(&mut self, world: &Game<'_>, supposed: Supposition<'_>) -> f32 {
        if world.is_over() || world.players().all(|player| player != self.player) {
            let undrawn = world.zone(self.player, Zone::Deck).take(MOST_UNDRAWN).count() as f32;
            return if world.winners().has(self.player) { WIN } else { -WIN - HOPE * undrawn };
        }
        let (mut sum, mut rivals) = (0.0, 0.0);
        for rival in world.players().filter(|&other| !world.mode().allied(other, self.player)) {
            let view = View { viewer: self.player, rival };
            let features = Features::supposing(world, view, supposed, &mut self.texts);
            let odds = self.network.judge(&features).clamp(1.0 - WIN, WIN - 1.0);
            (sum, rivals) = (sum + if view.is_movers(world) { odds } else { -odds }, rivals + 1.0);
        }
        if rivals > 0.0 { sum / rivals } else { WIN }
    }

    /// A rough guess at what the turn player can still gain by moving units.
    pub fn threat(&mut self, world: &Game<'_>) -> f32 {
        let mover = world.turn_player();
        let is_ready =
            |it: &rift_engine::Object| it.is(rift_ir::CardType::Unit) && !it.has(rift_engine::Flags::EXHAUSTED);
        if !world.zone(mover, Zone::Board).any(is_ready) {
            return 0.0;
        }
        let forces = Forces::of(world, &mut self.texts, |_, _, _| {});
        let attackers = forces.attackers(|unit| unit.controller == mover && unit.is_ready);
        let is_ally = |player| world.mode().allied(player, mover);
        let targets = world.battlefields().iter().zip(0..).filter(|(it, _)| !it.controller.is_some_and(is_ally));
        let defence = |index| forces.garrison(index, |player| !is_ally(player)).map_or(UNDEFENDED, |it| it.defence);
        let mut defences: Mights = targets.map(|(_, index)| defence(index)).collect();
        defences.sort_unstable();
        let Some(weakest) = defences.iter().find(|&&it| it != UNDEFENDED) else {
            return CONQUEST * conquests(&attackers, &defences) as f32;
        };
        let margin = (attackers.iter().sum::<i32>() - weakest).clamp(-6, 6) + 6;
        let taken = conquests(&attackers, &defences);
        let slain: i32 = defences.iter().take(taken as usize).map(|&it| it.max(0)).sum();
        CONQUEST * taken as f32
            + SLAIN_MIGHT * slain as f32
            + READY_MIGHT * (margin * i32::from(!attackers.is_empty())) as f32
    }
}
