//! The units on the board, and what they could conquer.

use rift_engine::{Flags, Game, Location, ObjectId, PlayerId};
use rift_ir::{CardType, Zone};
use smallvec::SmallVec;

use super::counts::bounded;
use super::income::Income;
use super::text::{Texts, Trait, Traits};

pub(super) type Mights = SmallVec<[i32; 12]>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub id: ObjectId,
    pub controller: PlayerId,
    /// `None` in a base.
    pub battlefield: Option<u8>,
    pub might: i32,
    /// Its Might as an attacker.
    pub attack: i32,
    /// The damage that kills it as a defender.
    pub defence: i32,
    pub is_ready: bool,
    pub can_gank: bool,
    pub is_fleeting: bool,
}

pub(super) struct Forces {
    pub units: SmallVec<[Unit; 16]>,
}

/// The units at one battlefield.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Garrison {
    pub defence: i32,
    /// Whether one of them will be there to hold it.
    pub is_lasting: bool,
}

impl Forces {
    /// `note` is shown each ability on the board, with its controller.
    pub fn of(world: &Game<'_>, texts: &mut Texts, mut note: impl FnMut(PlayerId, &Traits, Income)) -> Self {
        let board = world.players().flat_map(|player| world.zone(player, Zone::Board));
        let units = board.filter(|it| it.is(CardType::Unit)).map(|unit| Unit {
            id: unit.id,
            controller: unit.controller,
            battlefield: if let Some(Location::Battlefield(index)) = unit.location { Some(index) } else { None },
            might: bounded(unit.might),
            attack: if unit.has(Flags::STUNNED) { 0 } else { bounded(unit.might) },
            defence: bounded(unit.might.saturating_sub(unit.damage)),
            is_ready: !unit.has(Flags::EXHAUSTED),
            can_gank: false,
            is_fleeting: false,
        });
        let mut units: SmallVec<[Unit; 16]> = units.collect();
        for (source, nodes, value) in world.present_abilities() {
            let Some(object) = world.object(source).filter(|it| it.zone == Zone::Board) else { continue };
            let Some(controller) = world.controller_of(object).filter(|_| !object.is(CardType::Legend)) else {
                continue;
            };
            let &(ref traits, income) = texts.ability(world, nodes, value);
            // A battlefield's other abilities serve whoever is there.
            if !object.is(CardType::Battlefield) || traits[Trait::OnScore] > 0 {
                // A unit that is exhausted for an ability does not move.
                let activated = if object.is(CardType::Unit) { 0 } else { income.activated };
                note(controller, traits, Income { activated, ..income });
            }
            let (assault, shield) = (traits[Trait::Assault], traits[Trait::Shield]);
            let (ganking, fleeting) = (traits[Trait::Ganking], traits[Trait::Fleeting]);
            if assault + shield + ganking + fleeting > 0
                && let Some(unit) = units.iter_mut().find(|unit| unit.id == source)
            {
                (unit.attack, unit.defence) = (bounded(unit.attack + assault), bounded(unit.defence + shield));
                unit.can_gank |= ganking > 1;
                unit.is_fleeting |= fleeting > 1;
            }
        }
        Self { units }
    }

    /// The units at a battlefield of the players who pass a test, if they have any there.
    pub fn garrison(&self, battlefield: u8, whose: impl Fn(PlayerId) -> bool) -> Option<Garrison> {
        let there = self.units.iter().filter(|it| it.battlefield == Some(battlefield) && whose(it.controller));
        there.fold(None, |sum: Option<Garrison>, unit| {
            let Garrison { defence, is_lasting } = sum.unwrap_or_default();
            Some(Garrison { defence: defence + unit.defence, is_lasting: is_lasting || !unit.is_fleeting })
        })
    }

    /// The Mights of the units that pass a test and are placed to attack, the least first.
    pub fn attackers(&self, test: impl Fn(&Unit) -> bool) -> Mights {
        let placed = self.units.iter().filter(|it| (it.battlefield.is_none() || it.can_gank) && test(it));
        let mut mights: Mights = placed.map(|unit| unit.attack).collect();
        mights.sort_unstable();
        mights
    }
}

/// The defence of a battlefield with no units, which any attacker exceeds.
pub(super) const UNDEFENDED: i32 = -1;

/// How many battlefields some attackers could take. Both lists have the least first.
pub(super) fn conquests(attackers: &[i32], defences: &[i32]) -> i32 {
    let (mut left, mut taken) = (Mights::from_slice(attackers), 0);
    for &defence in defences {
        let mut to_exceed = defence;
        loop {
            if let Some(enough) = left.iter().position(|&might| might > to_exceed) {
                left.remove(enough);
                break;
            }
            let Some(greatest) = left.pop() else { return taken };
            to_exceed -= greatest;
        }
        taken += 1;
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conquest_takes_more_might_than_defends_and_no_unit_goes_twice() {
        assert_eq!(conquests(&[3], &[3]), 0);
        assert_eq!(conquests(&[2, 2], &[3]), 1);
        assert_eq!(conquests(&[2, 2], &[UNDEFENDED, 3]), 1);
        assert_eq!(conquests(&[0, 2, 2], &[UNDEFENDED, 3]), 2);
    }
}
