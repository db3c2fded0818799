//! How good a board is, from what any card has: its type, its cost and its Might.

use rift_engine::{Entity, Flags, Game, Location, MAX_PLAYERS, Object, PlayerId};
use rift_ir::{Card, CardType, Zone};

/// A worth, in hundredths of a point.
pub(super) type Value = i32;

pub(super) const WIN: Value = 2_000;
const POINT: Value = 100;
const BATTLEFIELD: Value = 30;
/// What a battlefield is worth besides, if nobody could take it.
const SAFETY: Value = 80;
const CARD_IN_HAND: Value = 16;
const FACEDOWN_CARD: Value = 26;
const RUNE: Value = 7;
const XP: Value = 4;
/// One counter or status of the set's own, and how many of a kind are worth having.
const MARK: Value = 6;
const MOST_MARKS: i32 = 10;
/// No number on a card counts for more than this, so that sums cannot overflow.
const LARGEST: i32 = 50;

/// How far a player's side is ahead of the others.
pub(super) fn lead(world: &Game<'_>, player: PlayerId) -> Value {
    if world.is_over() {
        return if world.winners().has(player) { WIN } else { -WIN };
    }
    let mut worth = [0; MAX_PLAYERS];
    let mut reserves = [0; MAX_PLAYERS];
    let mut garrisons = [0; rift_engine::MAX_BATTLEFIELDS];
    for object in world.objects().iter().filter(|object| !object.has(Flags::GONE | Flags::ABILITY)) {
        worth[object.controller.index()] += match object.zone {
            Zone::Hand | Zone::ChampionZone => CARD_IN_HAND,
            Zone::Facedown => FACEDOWN_CARD,
            Zone::Board if object.is(CardType::Rune) => RUNE + i32::from(!object.has(Flags::EXHAUSTED)),
            Zone::Board if object.is(CardType::Unit) => {
                let might = lasting_might(world, object);
                match object.location {
                    Some(Location::Battlefield(index)) => garrisons[usize::from(index)] += might,
                    _ => reserves[object.controller.index()] += might,
                }
                unit(world, object)
            }
            Zone::Board => other_permanent(world, object),
            _ => continue,
        };
    }
    let allied = |a, b| world.mode().allied(a, b);
    for (battlefield, garrison) in world.battlefields().iter().zip(garrisons) {
        let Some(holder) = battlefield.controller else { continue };
        let rivals = world.players().filter(|&other| !allied(other, holder));
        let threat = rivals.map(|rival| reserves[rival.index()]).max().unwrap_or(0) + 2;
        worth[holder.index()] += BATTLEFIELD + SAFETY * garrison / (garrison + threat);
    }
    let (mut own, mut allies, mut others, mut rivals) = (0, 0, 0, 0);
    for seat in world.players() {
        let total = worth[seat.index()] + POINT * world.points(seat).min(LARGEST) + XP * world.xp(seat).min(LARGEST);
        let total = total + marks(world, Entity::Player(seat));
        let (sum, count) = if allied(seat, player) { (&mut own, &mut allies) } else { (&mut others, &mut rivals) };
        (*sum, *count) = (*sum + total, *count + 1);
    }
    if allies == 0 { -WIN } else { (own / allies - others / rivals.max(1)).clamp(1 - WIN, WIN - 1) }
}

pub(super) fn unit(world: &Game<'_>, unit: &Object) -> Value {
    let lasting = lasting_might(world, unit);
    let passing = 2 * (unit.might.clamp(0, LARGEST) - lasting) - unit.damage.min(LARGEST);
    let hindrance = 2 * i32::from(unit.has(Flags::EXHAUSTED)) + 3 * i32::from(unit.has(Flags::STUNNED));
    let substance = if unit.has(Flags::TOKEN) { 12 } else { 20 + 3 * energy(world.card(unit.card)) };
    substance + 8 * lasting + passing - hindrance + empowerment(unit) + marks(world, Entity::Object(unit.id))
}

/// Gear, legends and battlefields.
fn other_permanent(world: &Game<'_>, object: &Object) -> Value {
    let card = world.card(object.card);
    let worn = object.host().map_or(0, |_| 10 + 6 * card.bonus.unwrap_or(0).clamp(0, LARGEST));
    let substance = if object.has(Flags::TOKEN) { 6 } else { 28 + 4 * energy(card) };
    let gained = empowerment(object) + marks(world, Entity::Object(object.id));
    worn + gained + if object.is(CardType::Gear) { substance } else { 0 }
}

fn marks(world: &Game<'_>, holder: Entity) -> Value {
    MARK * world.boons(holder, MOST_MARKS)
}

fn empowerment(object: &Object) -> Value {
    18 * Value::from(object.empowered.min(1))
}

/// The Might that a unit is sure to have in later turns.
fn lasting_might(world: &Game<'_>, unit: &Object) -> i32 {
    world.card(unit.card).might.unwrap_or(0).clamp(0, LARGEST) + i32::from(unit.buffs)
}

pub(super) fn energy(card: &Card) -> i32 {
    card.cost.as_ref().map_or(0, |cost| cost.energy.min(LARGEST as u32) as i32)
}
