//! What an attack stands to lose to a trick, which nobody plays against the bot while it looks ahead.
//!
//! A showdown has decisions only if somebody could play something. So an attack is safe from a deck with no tricks.

use rift_engine::{Decision, Flags, Game, Location, PlayerId, Question};
use rift_ir::{CardType, Zone};

use super::counts::bounded;
use super::judge::Judge;

/// In log odds, of an attack that only just wins, against a defender with all the means for a trick.
const NARROWEST: f32 = 0.2;
/// So many ready runes, with as many cards, are all the means. So is a facedown card.
const AMPLE: i32 = 3;
/// Few tricks turn an attack that wins by this much Might.
const SAFE_MARGIN: i32 = 5;
/// How many times as much is at stake in an attack that ends the game.
pub(super) const DECISIVE: f32 = 3.0;

/// The risk of the bot's attack if combat went on from here. It is `None` at any other time.
pub(super) fn of_attack(world: &Game<'_>, decision: &Decision<'_>, judge: &mut Judge<'_>) -> Option<f32> {
    let showdown = world.showdown().filter(|_| matches!(decision.question, Question::Priority))?;
    let combat = showdown.combat.filter(|it| it.attacker == judge.player && world.chain_len() == 0)?;
    let count = |zone| world.zone(combat.defender, zone).count() as i32;
    let means = match count(Zone::Facedown) {
        0 => ready_runes(world, combat.defender).min(count(Zone::Hand)).min(AMPLE),
        _ => AMPLE,
    };
    if means == 0 {
        return Some(0.0);
    }
    let might = |player| -> i32 {
        let there = world
            .zone(player, Zone::Board)
            .filter(|it| it.location == Some(Location::Battlefield(showdown.battlefield)));
        there.filter(|it| it.is(CardType::Unit)).map(|it| bounded(it.might)).sum()
    };
    // A trick of its own does as much in reserve.
    let runes = ready_runes(world, combat.attacker);
    let reserve = world.zone(combat.attacker, Zone::Hand).map(|it| {
        let card = judge.texts.card(world, it.card);
        if card.is_quick() && card.energy <= runes { card.swing() } else { 0 }
    });
    let margin = (might(combat.attacker) - might(combat.defender)).max(1) + reserve.max().unwrap_or(0);
    Some(NARROWEST * (means * (SAFE_MARGIN - margin).max(0)) as f32 / (AMPLE * (SAFE_MARGIN - 1)) as f32)
}

pub(super) fn ready_runes(world: &Game<'_>, player: PlayerId) -> i32 {
    world.zone(player, Zone::Board).filter(|it| it.is(CardType::Rune) && !it.has(Flags::EXHAUSTED)).count() as i32
}
