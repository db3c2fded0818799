//! The zones that an ability works from. One that works off the board says so itself (366.1).

use rift_ir::{Condition, Filter, Selector, Zone};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Zones(u16);

impl Zones {
    const BOARD: Self = Self::of(Zone::Board);

    const fn of(zone: Zone) -> Self {
        Self(1 << zone as u16)
    }

    #[inline]
    pub fn has(self, zone: Zone) -> bool {
        self.0 & Self::of(zone).0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Where the conditions around an ability say that its card is: "while I'm in your trash". It is empty if they
    /// name no zone off the board.
    pub(super) fn described_by(gates: &[(&Condition, bool)]) -> Self {
        let zones = all(gates.iter().filter(|(_, truth)| *truth).map(|(gate, _)| in_condition(gate)));
        zones.filter(|&zones| zones != Self::BOARD).unwrap_or_default()
    }
}

impl From<Option<Zone>> for Zones {
    fn from(zone: Option<Zone>) -> Self {
        zone.map(Self::of).unwrap_or_default()
    }
}

fn in_condition(condition: &Condition) -> Option<Zones> {
    match condition {
        Condition::Is { subject: Selector::This, filters } => all(filters.iter().map(in_filter)),
        Condition::And { conditions } => all(conditions.iter().map(in_condition)),
        Condition::Or { conditions } => any(conditions.iter().map(in_condition)),
        _ => None,
    }
}

fn in_filter(filter: &Filter) -> Option<Zones> {
    match filter {
        Filter::In { zone } => Some(Zones::of(*zone)),
        Filter::And { filters } => all(filters.iter().map(in_filter)),
        Filter::Or { filters } => any(filters.iter().map(in_filter)),
        _ => None,
    }
}

fn all(parts: impl Iterator<Item = Option<Zones>>) -> Option<Zones> {
    parts.flatten().reduce(|left, right| Zones(left.0 & right.0))
}

/// An alternative that names no zone is about the board.
fn any(parts: impl Iterator<Item = Option<Zones>>) -> Option<Zones> {
    let zones = parts.fold(0, |zones, part| zones | part.unwrap_or(Zones::BOARD).0);
    Some(Zones(zones)).filter(|&zones| zones != Zones::BOARD)
}
