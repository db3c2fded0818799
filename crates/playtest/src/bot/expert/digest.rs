//! Fingerprints of what a player can see of a game.

use rift_engine::{Answer, Decision, Entity, Flags, Game, Location, Object, PlayerId};
use rift_ir::{CardType, Zone};

/// The same for two orders of actions that come to the same thing.
pub(super) fn of_position(world: &Game<'_>, viewer: PlayerId) -> u64 {
    let mut sum = mix([world.turn_number().into(), world.phase() as u64]);
    let mut add = |part: u64| sum = sum.wrapping_add(part);
    for object in world.objects().iter().filter(|it| !matches!(it.zone, Zone::Deck | Zone::RuneDeck)) {
        if !object.has(Flags::GONE) {
            add(of_object(world, viewer, object));
        }
    }
    for (source, _, value) in
        world.present_abilities().filter(|it| world.object(it.0).is_some_and(|it| it.zone == Zone::Board))
    {
        add(mix([source.slot.index() as u64, value as u64]));
    }
    for player in world.players() {
        let marks = world.marks_digest(Entity::Player(player));
        add(mix([player.0.into(), world.points(player) as u64, world.xp(player) as u64, marks]));
    }
    let pool = world.pool(viewer);
    add(mix([pool.energy.into(), pool.power.len() as u64, 0]));
    for (battlefield, index) in world.battlefields().iter().zip(0..) {
        let controller = battlefield.controller.map_or(0, |it| u64::from(it.0) + 1);
        add(mix([index, controller, battlefield.scored.count().into(), 0, 0]));
    }
    sum
}

/// The position, and the cards that are on offer in it.
pub(super) fn of_decision(world: &Game<'_>, decision: &Decision<'_>) -> u64 {
    let offered = decision.options.iter().map(|option| match option {
        Answer::Pick(Entity::Object(id)) => of_object(world, decision.player, world.at(id.slot)),
        _ => 0,
    });
    offered.fold(of_position(world, decision.player), |digest, option| mix([digest, option]))
}

fn of_object(world: &Game<'_>, viewer: PlayerId, object: &Object) -> u64 {
    let place = match object.location {
        None => 0,
        Some(Location::Base(_)) => 1,
        Some(Location::Battlefield(index)) => 2 + u64::from(index),
    };
    let public = object.zone as u64 | u64::from(object.controller.0) << 8 | place << 16;
    if object.zone != Zone::Board {
        return mix([public, if world.sees(viewer, object) { object.card.index() as u64 + 1 } else { 0 }]);
    }
    let public = public | (object.card.index() as u64) << 24 | u64::from(object.flags.bits()) << 40;
    if object.is(CardType::Rune) {
        return mix([public]);
    }
    let host = object.host().map_or(0, |host| host.slot.index() as u64 + 1);
    let held = u64::from(object.buffs) | u64::from(object.empowered) << 8 | host << 16;
    let stats = u64::from(object.might as u32) | u64::from(object.damage as u32) << 32;
    mix([public, held | (object.id.slot.index() as u64) << 40, stats, world.marks_digest(Entity::Object(object.id))])
}

pub(super) fn mix<const N: usize>(parts: [u64; N]) -> u64 {
    let round = |bits: u64, part: u64| {
        let bits = (bits ^ part).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits ^ bits >> 29
    };
    round(parts.into_iter().fold(N as u64 + 0x9e37_79b9_7f4a_7c15, round), 0)
}
