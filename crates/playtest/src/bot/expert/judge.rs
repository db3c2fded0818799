//! What a position is worth to one player, in log odds of winning.

use rift_engine::{CardId, Game, PlayerId};
use rift_ir::Zone;
use rustc_hash::FxHashMap;

use super::features::{Features, Supposition, View};
use super::forces::{Forces, Mights, UNDEFENDED, conquests};
use super::network::Network;
use super::picks;
use super::text::Texts;
use crate::bot::greedy::is_at_rest;

pub(super) const WIN: f32 = 30.0;
/// The value of a line of play that breaks the game.
pub(super) const BROKEN: f32 = -2.0 * WIN;
/// A turn that has not ended after this many answers is judged as it stands.
const LONGEST_ENDING: usize = 40;
/// What is expected of a conquest that is yet to be made, and of each point of Might that could still attack.
const CONQUEST: f32 = 0.45;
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
    /// While the weights are being fitted they are taken alone, with nothing supposed about tricks or dear cards.
    pub is_fitting: bool,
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

    /// The value of a position at the start of a Main Phase, perhaps with another hand. It is the mean over opponents.
    pub fn as_it_is(&mut self, world: &Game<'_>, hand: Option<&[CardId]>) -> f32 {
        if world.is_over() || world.players().all(|player| player != self.player) {
            return if world.winners().has(self.player) { WIN } else { -WIN };
        }
        let (mut sum, mut rivals) = (0.0, 0.0);
        for rival in world.players().filter(|&other| !world.mode().allied(other, self.player)) {
            let view = View { viewer: self.player, rival };
            let supposed = Supposition { hand, defends_with_tricks: !self.is_fitting };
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
        let forces = Forces::of(world, &mut self.texts, |_, _| {});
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
        CONQUEST * conquests(&attackers, &defences) as f32
            + READY_MIGHT * (margin * i32::from(!attackers.is_empty())) as f32
    }
}
