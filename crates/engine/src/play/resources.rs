//! Resources that are owed, and resources that are at hand (163).

use rift_ir::{CostPart, Domain, Power, Resources};

use crate::Object;
use crate::id::bits;

const DOMAINS: usize = Domain::ALL.len();
/// Power with no domain, which pays only for `[A]`.
pub(super) const PLAIN: usize = DOMAINS;
/// Power that pays for any domain (135.2.e.5.b).
const UNIVERSAL: usize = DOMAINS + 1;

/// Energy and Power to be paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ResourceCost {
    pub energy: i32,
    exact: [u8; DOMAINS],
    /// Power of any of `own_domains` (135.2.e.6.c).
    own: u8,
    own_domains: u8,
    any: i32,
}

/// Energy and Power to pay with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Funds {
    pub energy: i32,
    /// By domain, then plain, then universal.
    pub power: [u8; DOMAINS + 2],
}

impl ResourceCost {
    /// `domains` are those of the card, for `[C]`.
    #[inline]
    pub fn of(resources: &Resources, domains: u8) -> Self {
        let mut due = Self::generic(resources.energy.try_into().unwrap_or(i32::MAX), 0);
        for power in &resources.power {
            let count = match *power {
                Power::Domain { domain } => &mut due.exact[domain as usize],
                Power::Own if domains.is_power_of_two() => &mut due.exact[domains.trailing_zeros() as usize],
                Power::Own if domains != 0 => {
                    due.own_domains = domains;
                    &mut due.own
                }
                Power::Own | Power::Any => {
                    due.any += 1;
                    continue;
                }
            };
            *count = count.saturating_add(1);
        }
        due
    }

    /// Energy, and Power of any domain.
    pub fn generic(energy: i32, any: i32) -> Self {
        Self { energy, any, ..Self::default() }
    }

    #[inline]
    pub fn power(&self) -> i32 {
        self.exact.iter().fold(self.any.saturating_add(self.own.into()), |sum, &it| sum.saturating_add(it.into()))
    }

    #[inline]
    pub fn has_power(&self) -> bool {
        (self.exact != [0; DOMAINS]) | (self.own != 0) | (self.any != 0)
    }

    /// The kinds of a rune's Power that could go to it, a bit each.
    pub fn kinds_of_power(&self) -> u8 {
        let exact = (0..DOMAINS).fold(0, |kinds, domain| kinds | u8::from(self.exact[domain] > 0) << domain);
        if self.any > 0 { u8::MAX } else { exact | self.own_domains }
    }

    /// Whether Power of more than one domain could go to some of it.
    #[inline]
    pub fn is_flexible(&self) -> bool {
        self.own != 0 || self.any != 0
    }

    /// The one domain of its Power and how much that is, unless other Power could go to it or must.
    #[inline]
    pub fn in_one_domain(&self) -> Option<(usize, u8)> {
        let counts = u64::from_le_bytes(std::array::from_fn(|it| self.exact.get(it).copied().unwrap_or(0)));
        let domain = counts.trailing_zeros() % u64::BITS / u8::BITS;
        let count = u8::try_from(counts >> (domain * u8::BITS)).ok().filter(|_| !self.is_flexible())?;
        Some((domain as usize, count))
    }

    /// Only its Power that must be of certain domains.
    pub fn in_domains(self) -> Self {
        Self { energy: 0, any: 0, ..self }
    }

    pub fn is_free(&self) -> bool {
        self.energy == 0 && !self.has_power()
    }

    pub fn times(self, times: i32) -> Self {
        let (times, few) = (times.max(0), times.clamp(0, u8::MAX.into()) as u8);
        Self {
            energy: self.energy.saturating_mul(times),
            exact: self.exact.map(|count| count.saturating_mul(few)),
            own: self.own.saturating_mul(few),
            any: self.any.saturating_mul(times),
            ..self
        }
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.energy = self.energy.saturating_add(other.energy);
        self.exact.iter_mut().zip(other.exact).for_each(|(count, more)| *count = count.saturating_add(more));
        self.own = self.own.saturating_add(other.own);
        self.own_domains |= other.own_domains;
        self.any = self.any.saturating_add(other.any);
    }

    pub fn ignoring(self, part: CostPart) -> Self {
        match part {
            CostPart::Energy => Self { energy: 0, ..self },
            CostPart::Power => Self::generic(self.energy, 0),
            CostPart::Base | CostPart::Total => Self::default(),
        }
    }

    /// Applies a discount, which takes nothing below its own minimum (356.4.e). A discount of `[A]` takes off the
    /// Power that is hardest to pay.
    pub fn discount(&mut self, by: Self, minimum: Self) {
        self.energy -= by.energy.min(self.energy - minimum.energy).max(0);
        if !by.has_power() {
            return;
        }
        let mut room = self.power() - minimum.power();
        let mut take = |count: &mut u8, wanted: &mut i32| {
            let taken = (*wanted).min(room).min((*count).into()).max(0);
            (*count, *wanted, room) = (*count - taken as u8, *wanted - taken, room - taken);
        };
        let (mut own, mut any) = (i32::from(by.own), by.any);
        for domain in 0..DOMAINS {
            let mut wanted = by.exact[domain].into();
            take(&mut self.exact[domain], &mut wanted);
            if self.own_domains >> domain & 1 != 0 {
                take(&mut self.own, &mut wanted);
            }
            if by.own_domains >> domain & 1 != 0 {
                take(&mut self.exact[domain], &mut own);
            }
        }
        take(&mut self.own, &mut own);
        self.exact.iter_mut().for_each(|count| take(count, &mut any));
        take(&mut self.own, &mut any);
        self.any -= any.min(room).min(self.any).max(0);
    }

    /// Visits what a discount can leave. There are several if its `[A]` can go to Power of different domains.
    pub fn each_discount(mut self, by: Self, minimum: Self, visit: &mut dyn FnMut(Self)) {
        let in_domains = self.in_domains().power();
        let kinds = self.exact.iter().filter(|&&count| count > 0).count() + usize::from(self.own > 0);
        if kinds < 2 || by.any <= 0 || by.any >= in_domains {
            self.discount(by, minimum);
            return visit(self);
        }
        self.discount(Self { any: 0, ..by }, minimum);
        if self.power() <= minimum.power() || self.in_domains().power() == 0 {
            self.discount(Self::generic(0, by.any), minimum);
            return visit(self);
        }
        for kind in 0..=DOMAINS {
            let mut less = self;
            let count = less.exact.get_mut(kind).unwrap_or(&mut less.own);
            if let Some(fewer) = count.checked_sub(1) {
                *count = fewer;
                less.each_discount(Self::generic(0, by.any - 1), minimum, visit);
            }
        }
    }

    pub fn resources(&self) -> Resources {
        let exact = Domain::ALL.into_iter().zip(self.exact).map(|(domain, count)| (Power::Domain { domain }, count));
        let counts = exact.chain([(Power::Own, self.own), (Power::Any, self.any.clamp(0, u8::MAX.into()) as u8)]);
        let power = counts.flat_map(|(power, count)| std::iter::repeat_n(power, count.into())).collect();
        Resources { energy: self.energy.max(0) as u32, power }
    }
}

impl Funds {
    pub fn of(resources: &Resources, domains: u8) -> Self {
        ResourceCost::of(resources, domains).into()
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.energy = self.energy.saturating_add(other.energy);
        self.power.iter_mut().zip(other.power).for_each(|(count, more)| *count = count.saturating_add(more));
    }

    /// Takes as much of `owed` as it can out of this, and leaves the rest there.
    pub fn give_up(&mut self, owed: &mut Self) {
        let energy = self.energy.min(owed.energy);
        (self.energy, owed.energy) = (self.energy - energy, owed.energy - energy);
        for (have, owed) in self.power.iter_mut().zip(&mut owed.power) {
            let power = (*have).min(*owed);
            (*have, *owed) = (*have - power, *owed - power);
        }
    }

    pub fn total(&self) -> i32 {
        self.power.iter().fold(self.energy, |sum, &count| sum.saturating_add(count.into()))
    }

    #[inline]
    pub fn covers(&self, due: &ResourceCost) -> bool {
        self.energy >= due.energy && (!due.has_power() || self.power_after(due).is_some())
    }

    /// The Power that is left after paying a cost's, if it can be paid. The most flexible is spent last.
    pub fn power_after(&self, due: &ResourceCost) -> Option<[u8; DOMAINS + 2]> {
        let mut left = self.power;
        if due.own == 0 && due.any == 0 && left[UNIVERSAL] == 0 {
            let is_short = left.iter_mut().zip(due.exact).fold(false, |is_short, (have, wanted)| {
                let (rest, overdrawn) = have.overflowing_sub(wanted);
                *have = rest;
                is_short | overdrawn
            });
            return (!is_short).then_some(left);
        }
        take_power(&mut left, due).then_some(left)
    }

    /// How much of a cost's Power this cannot pay.
    pub fn power_short_of(&self, due: &ResourceCost) -> i32 {
        let mut left = Self { energy: 0, power: self.power };
        let before = left.total();
        take_power(&mut left.power, due);
        due.power() - (before - left.total())
    }

    pub fn has_universal(&self) -> bool {
        self.power[UNIVERSAL] > 0
    }

    /// Its Power of the six domains, as a cost.
    pub fn domains(&self) -> ResourceCost {
        ResourceCost { exact: std::array::from_fn(|domain| self.power[domain]), ..ResourceCost::default() }
    }

    /// The Power to set aside for the domains in a later cost, as far as the rest can pay one that is due now.
    pub fn set_aside(&self, later: &ResourceCost, due: &ResourceCost) -> Self {
        let mut rest = Self { energy: 0, power: self.power };
        take_power(&mut rest.power, &ResourceCost { any: 0, ..*later });
        for kind in (0..rest.power.len()).rev() {
            while rest.power[kind] < self.power[kind] && rest.power_after(due).is_none() {
                rest.power[kind] += 1;
            }
        }
        Self { energy: 0, power: std::array::from_fn(|kind| self.power[kind] - rest.power[kind]) }
    }

    pub fn resources(&self) -> Resources {
        let mut due =
            ResourceCost::generic(self.energy, i32::from(self.power[PLAIN]) + i32::from(self.power[UNIVERSAL]));
        due.exact.copy_from_slice(&self.power[..DOMAINS]);
        due.resources()
    }
}

/// The kind of Power that recycling a rune adds.
#[inline]
pub(crate) fn power_of(rune: &Object) -> usize {
    (u32::from(rune.domains) | 1 << PLAIN).trailing_zeros() as usize
}

/// Takes as much of a cost's Power as there is, and returns whether that was all of it.
fn take_power(left: &mut [u8; DOMAINS + 2], due: &ResourceCost) -> bool {
    let mut take = |kinds: u32, mut wanted: i32| {
        for kind in bits(kinds | 1 << UNIVERSAL) {
            let taken = wanted.min(left[usize::from(kind)].into());
            left[usize::from(kind)] -= taken as u8;
            wanted -= taken;
        }
        wanted == 0
    };
    let domains = (0..DOMAINS).filter(|&domain| due.exact[domain] > 0);
    domains.fold(true, |paid, domain| paid & take(1 << domain, due.exact[domain].into()))
        & (due.own == 0 || take(due.own_domains.into(), due.own.into()))
        & (due.any == 0 || take(u8::MAX.into(), due.any))
}

/// Symbols as they are added. `[A]` pays for anything, and so does the `[C]` of a card of several domains.
impl From<ResourceCost> for Funds {
    fn from(due: ResourceCost) -> Self {
        let mut funds = Self { energy: due.energy, ..Self::default() };
        funds.power[..DOMAINS].copy_from_slice(&due.exact);
        funds.power[UNIVERSAL] = due.own.saturating_add(due.any.clamp(0, u8::MAX.into()) as u8);
        funds
    }
}
