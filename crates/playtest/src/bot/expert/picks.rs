//! The options that are worth a look, the likeliest first.

use std::cmp::Reverse;

use rift_engine::{Answer, Decision, Entity, Flags, Game, Location, ObjectId, Question};
use rift_ir::Zone;
use smallvec::{SmallVec, smallvec};

use super::counts::bounded;
use super::forces::{Forces, Unit};
use super::text::{Texts, Trait, Traits};
use crate::bot::{plan, reflex};

/// Of more options than this, such as all the names of cards, the rest are not looked at.
const MOST_OPTIONS: usize = 32;
/// The appeal of stopping a choice, which is less than that of anything on the side that it is meant for.
const STOPPING: i32 = 100;

/// An answer, or all the units of a standard move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    One(Answer),
    Movers(SmallVec<[ObjectId; 6]>),
}

pub(super) type Picks = SmallVec<[Pick; 8]>;

/// The answer that is given without looking ahead. With priority it is to do nothing.
pub(super) fn usual(world: &Game<'_>, decision: &Decision<'_>, texts: &mut Texts) -> Answer {
    let likeliest = matches!(decision.question, Question::Choose { .. }).then(|| {
        let aim = Aim::of(world, decision, texts);
        decision.options.iter().copied().min_by_key(|&answer| Reverse(appeal(world, decision, aim, answer)))
    });
    likeliest.flatten().unwrap_or_else(|| decision.options[reflex::choose(world, decision)])
}

/// With priority, everything. Otherwise about `breadth` of the options.
pub(super) fn of(world: &Game<'_>, decision: &Decision<'_>, breadth: usize, texts: &mut Texts) -> Picks {
    if let Question::Movers { to } = decision.question {
        return groups(world, decision, to, texts);
    }
    let mut options: SmallVec<[Answer; 16]> = decision.options.iter().copied().collect();
    let aim = Aim::of(world, decision, texts);
    let is_choice = matches!(decision.question, Question::Choose { .. });
    if is_choice {
        options.sort_by_cached_key(|&answer| Reverse(appeal(world, decision, aim, answer)));
    } else {
        let first = reflex::choose(world, decision);
        options[..=first].rotate_right(1);
    }
    options.truncate(MOST_OPTIONS);
    let mut distinct: SmallVec<[Answer; 16]> = SmallVec::new();
    for answer in options {
        if answer != Answer::Invite && !distinct.iter().any(|&earlier| plan::are_alike(world, earlier, answer)) {
            distinct.push(answer);
        }
    }
    if distinct.len() > breadth && is_choice {
        // The least of the side that it seems meant for, and the first of the rest, in case that guess is wrong.
        let meant = distinct.partition_point(|&answer| appeal(world, decision, aim, answer) > STOPPING);
        let meant = if meant == 0 { distinct.len() } else { meant };
        let likeliest = breadth.saturating_sub(1 + usize::from(meant < distinct.len())).max(1);
        let kept = distinct.iter().enumerate().filter(|(nth, _)| *nth < likeliest || nth + 1 == meant || *nth == meant);
        distinct = kept.map(|(_, &answer)| answer).collect();
    } else if distinct.len() > breadth && !matches!(decision.question, Question::Priority) {
        distinct = distinct.iter().copied().step_by(distinct.len().div_ceil(breadth)).collect();
    }
    distinct.into_iter().map(Pick::One).collect()
}

/// What the card that a choice comes from seems to do.
#[derive(Clone, Copy, Default)]
struct Aim {
    is_hostile: bool,
    /// The most Might that it could kill by damage or by weakening.
    reach: i32,
}

impl Aim {
    fn of(world: &Game<'_>, decision: &Decision<'_>, texts: &mut Texts) -> Self {
        let Some(source) = decision.source.and_then(|id| world.objects().get(id.slot.index())) else {
            return Self::default();
        };
        let card = texts.card(world, source.card);
        let reach = |traits: &Traits| traits[Trait::Damage] + traits[Trait::Weaken];
        Self { is_hostile: card.is_hostile(), reach: reach(&card.once).max(reach(&card.lasting)) }
    }
}

/// How likely a player is to choose something: harm goes to enemies, and everything to the strong and to the fighting.
fn appeal(world: &Game<'_>, decision: &Decision<'_>, aim: Aim, answer: Answer) -> i32 {
    let object = match answer {
        Answer::Pick(Entity::Object(id) | Entity::Buff(id, _)) => world.at(id.slot),
        Answer::Done => return STOPPING,
        _ => return 2 * STOPPING,
    };
    let is_friendly = world.mode().allied(object.controller, decision.player);
    let standing = match object.location {
        Some(Location::Battlefield(index)) if world.showdown().is_some_and(|it| it.battlefield == index) => 40,
        Some(Location::Battlefield(_)) => 3,
        _ => 0,
    };
    let fitness = match is_friendly {
        true => 3 * i32::from(!object.has(Flags::EXHAUSTED)),
        false => 10 * i32::from(object.might.saturating_sub(object.damage) <= aim.reach),
    };
    let is_meant = is_friendly != aim.is_hostile || !matches!(object.zone, Zone::Board | Zone::Chain);
    2 * STOPPING * i32::from(is_meant) + standing + fitness + bounded(object.might)
}

/// A few of the groups that the units on offer could make.
fn groups(world: &Game<'_>, decision: &Decision<'_>, to: Location, texts: &mut Texts) -> Picks {
    let forces = Forces::of(world, texts, |_, _, _| {});
    let is_offered = |unit: &&Unit| decision.options.contains(&Answer::Pick(Entity::Object(unit.id)));
    let mut offered: SmallVec<[&Unit; 8]> = forces.units.iter().filter(is_offered).collect();
    offered.sort_by_key(|unit| Reverse(unit.attack));
    let mut picks = Picks::new();
    let mut add = |group: &mut dyn Iterator<Item = &&Unit>| {
        let mut group: SmallVec<[ObjectId; 6]> = group.map(|unit| unit.id).collect();
        group.sort_unstable();
        if !group.is_empty() && !picks.contains(&Pick::Movers(group.clone())) {
            picks.push(Pick::Movers(group));
        }
    };
    let Location::Battlefield(target) = to else {
        for from in (0..).take(world.battlefields().len()) {
            let there = || offered.iter().filter(move |unit| unit.battlefield == Some(from));
            add(&mut there().take(there().count().saturating_sub(1)));
            add(&mut there().skip(1));
            add(&mut there());
        }
        return or_anyone(picks);
    };
    let mut home: SmallVec<[&Unit; 8]> = offered.iter().copied().filter(|unit| unit.battlefield.is_none()).collect();
    if home.is_empty() {
        home.clone_from(&offered);
    }
    add(&mut home.iter());
    if let Some(garrison) = forces.garrison(target, |player| !world.mode().allied(player, decision.player)) {
        let mut to_exceed = garrison.defence;
        let is_needed = |unit: &&&Unit| {
            to_exceed -= unit.attack;
            to_exceed + unit.attack >= 0
        };
        add(&mut home.iter().take_while(is_needed));
        add(&mut home.iter().rev().filter(|unit| unit.attack > garrison.defence).take(1));
        if home.iter().rev().skip(1).map(|unit| unit.attack).sum::<i32>() > garrison.defence {
            add(&mut home.iter().rev().skip(1));
        }
    } else {
        add(&mut home.iter().take(1));
        add(&mut home.iter().rev().take(1));
        add(&mut offered.iter().filter(|unit| unit.battlefield.is_some()).take(1));
    }
    add(&mut offered.iter());
    or_anyone(picks)
}

/// A move has to be finished, whatever is on offer.
fn or_anyone(picks: Picks) -> Picks {
    if picks.is_empty() { smallvec![Pick::Movers(SmallVec::new())] } else { picks }
}
