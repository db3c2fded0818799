//! What a cost can come to, for each way of taking its discounts (356.3, 356.4).

use rift_ir::{Component, CostPart};
use smallvec::SmallVec;

use super::ResourceCost;

/// A change of cost that applies to a play.
pub(super) struct Adjustment {
    pub component: Option<Component>,
    pub change: Change,
}

pub(super) enum Change {
    More(ResourceCost),
    Less(Discount),
    Ignoring(CostPart),
}

pub(super) struct Discount {
    /// Several for "this or that less".
    pub options: SmallVec<[ResourceCost; 1]>,
    pub minimum: ResourceCost,
}

/// In which orders discounts are tried (356.4.d.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Orders {
    /// The highest minimum first, which never costs more (356.4.e).
    Cheapest,
    Every,
}

/// The different amounts that a cost can come to.
#[derive(Clone, Debug)]
pub(super) struct Amounts(pub SmallVec<[ResourceCost; 2]>);

impl Amounts {
    #[inline]
    pub fn of(cost: ResourceCost) -> Self {
        Self([cost].into_iter().collect())
    }

    /// Applies the increases and then the discounts of some components.
    pub fn adjusted(mut self, all: &[Adjustment], orders: Orders, wanted: impl Fn(Option<Component>) -> bool) -> Self {
        let mut discounts = SmallVec::<[&Discount; 2]>::new();
        for adjustment in all.iter().filter(|it| wanted(it.component)) {
            match &adjustment.change {
                Change::More(more) => self.add(*more),
                Change::Less(discount) => discounts.push(discount),
                Change::Ignoring(_) => {}
            }
        }
        discounts.sort_by_key(|it| -it.minimum.energy - it.minimum.power());
        match orders {
            Orders::Cheapest => discounts.iter().fold(self, |amounts, discount| amounts.less(discount)),
            Orders::Every => self.less_in_any_order(&discounts),
        }
    }

    pub fn add(&mut self, more: ResourceCost) {
        self.0.iter_mut().for_each(|amount| amount.add(more));
    }

    /// Each of these with each of another component's.
    pub fn plus(&self, other: &Self) -> Self {
        let sum = |mut one: ResourceCost, other| {
            one.add(other);
            one
        };
        self.0.iter().flat_map(|&one| other.0.iter().map(move |&other| sum(one, other))).collect()
    }

    pub fn less(mut self, Discount { options, minimum }: &Discount) -> Self {
        if let ([amount], [by]) = (&mut self.0[..], &options[..])
            && !by.has_power()
        {
            amount.discount(*by, *minimum);
            return self;
        }
        let mut all = Self(SmallVec::new());
        for (&amount, &by) in self.0.iter().flat_map(|amount| options.iter().map(move |by| (amount, by))) {
            amount.each_discount(by, *minimum, &mut |amount| all.insert(amount));
        }
        all
    }

    /// Only a minimum makes the order matter, and alike discounts need not be tried in each other's place.
    fn less_in_any_order(self, discounts: &[&Discount]) -> Self {
        if discounts.iter().all(|it| it.minimum.is_free()) {
            return discounts.iter().fold(self, |amounts, discount| amounts.less(discount));
        }
        let is_alike = |a: &Discount, b: &Discount| (&a.options, a.minimum) == (&b.options, b.minimum);
        let firsts =
            (0..discounts.len()).filter(|&it| !discounts[..it].iter().any(|other| is_alike(other, discounts[it])));
        let rest = |first: usize| [&discounts[..first], &discounts[first + 1..]].concat();
        firsts.flat_map(|first| self.clone().less(discounts[first]).less_in_any_order(&rest(first)).0).collect()
    }

    fn insert(&mut self, amount: ResourceCost) {
        if !self.0.contains(&amount) {
            self.0.push(amount);
        }
    }
}

impl FromIterator<ResourceCost> for Amounts {
    fn from_iter<I: IntoIterator<Item = ResourceCost>>(amounts: I) -> Self {
        let mut all = Self(SmallVec::new());
        amounts.into_iter().for_each(|amount| all.insert(amount));
        all
    }
}
