use rift_ir::{Amount, Comparison, Price, Selector, Stat};
use smallvec::SmallVec;

use super::filter::Trait;
use super::{Scope, Seen};
use crate::Entity;
use crate::play::ResourceCost;

impl Scope<'_, '_> {
    /// The value of an amount, or `None` for null (359.3.e.12).
    #[inline]
    pub fn amount(&self, amount: &Amount) -> Option<i32> {
        match amount {
            Amount::Number { value } => Some(*value),
            _ => self.work_out(amount),
        }
    }

    /// An amount as a number of things, of which there cannot be fewer than none.
    pub fn count(&self, amount: &Amount) -> usize {
        self.amount(amount).and_then(|count| count.try_into().ok()).unwrap_or(0)
    }

    fn work_out(&self, amount: &Amount) -> Option<i32> {
        let stats = |stat: Stat, of: &Selector| -> SmallVec<[i32; 8]> {
            self.select(of).iter().filter_map(|&seen| self.stat(stat, seen)).collect()
        };
        // A set that is found by description may be empty. A particular thing that is missing is null.
        let of_nothing = |of: &Selector| matches!(of, Selector::All { .. } | Selector::Top { .. }).then_some(0);
        match amount {
            Amount::Number { value } => Some(*value),
            Amount::Parameter => Some(self.head.parameter),
            Amount::Bound { var } | Amount::Any { var } => {
                Some(self.entries(*var).fold(0, |sum, bound| sum.saturating_add(bound.amount)))
            }
            Amount::Share { var } => Some(self.share(*var).fold(0, |sum, bound| sum.saturating_add(bound.amount))),
            Amount::Count { of } => Some(self.held(of).map_or_else(|| self.count_of(of), Iterator::count) as i32),
            Amount::Of { stat, of } => stats(*stat, of).into_iter().reduce(i32::saturating_add).or(of_nothing(of)),
            Amount::Highest { stat, among } => stats(*stat, among).into_iter().max().or(of_nothing(among)),
            Amount::Lowest { stat, among } => stats(*stat, among).into_iter().min().or(of_nothing(among)),
            Amount::Variety { aspect, among, only } => {
                let mut found = SmallVec::<[Trait; 8]>::new();
                for value in self.select(among).iter().flat_map(|&seen| self.traits(*aspect, seen)) {
                    let counts = only.is_empty() || only.iter().any(|&word| value == Trait::Word(word));
                    if counts && !found.contains(&value) {
                        found.push(value);
                    }
                }
                Some(found.len() as i32)
            }
            Amount::Times { event } => Some(self.this_turn(event).count() as i32),
            Amount::Tally { event } => {
                Some(self.this_turn(event).fold(0, |sum, it| sum.saturating_add(it.event.amount)))
            }
            Amount::Distinct { event, role } => Some(self.distinct(event, *role) as i32),
            Amount::Results { reading, of } => self.results(reading, of),
            Amount::VictoryScore => Some(self.game.victory_score()),
            Amount::Sum { terms } => terms.iter().try_fold(0i32, |sum, it| Some(sum.saturating_add(self.amount(it)?))),
            Amount::Product { factors } => {
                factors.iter().try_fold(1i32, |product, it| Some(product.saturating_mul(self.amount(it)?)))
            }
            Amount::Quotient { of, by, rounds_up } => {
                let (whole, by) = (self.amount(of)?, i32::try_from(*by).ok()?);
                Some(whole.checked_div_euclid(by)? + i32::from(*rounds_up && whole.rem_euclid(by) > 0))
            }
            Amount::Difference { from, minus } => Some(self.amount(from)?.saturating_sub(self.amount(minus)?).max(0)),
        }
    }

    pub(crate) fn stat(&self, stat: Stat, seen: Seen<'_>) -> Option<i32> {
        let game = self.game;
        if let Stat::Counters { of } = stat {
            return Some(game.counters_of(seen, of));
        }
        if let Entity::Player(player) = seen.thing.entity {
            let player = &game.players[player.index()];
            return match stat {
                Stat::Points => Some(player.points),
                Stat::Xp => Some(player.xp),
                Stat::Turns => Some(player.turns as i32),
                Stat::ExcessDamage => Some(player.excess_damage),
                _ => None,
            };
        }
        let object = seen.object?;
        match stat {
            // Might below 0 is read as 0 (143.2.c).
            Stat::Might => object.is_unit().then_some(object.might.max(0)),
            Stat::BaseMight => object.is_unit().then_some(object.base_might.max(0)),
            Stat::Bonus => game.definition(object).card.bonus,
            Stat::Energy => Some(game.printed_cost(object).energy),
            Stat::Power => Some(game.printed_cost(object).power()),
            Stat::EnergySpent => Some(object.energy_spent.into()),
            Stat::Buffs => Some(object.buffs.into()),
            Stat::Damage => Some(object.damage),
            Stat::Empowered => Some(object.empowered.into()),
            Stat::Keyword { name } => Some(game.library.keyword(name).map_or(0, |id| game.keyword_value(object, id))),
            Stat::Points | Stat::Xp | Stat::Turns | Stat::ExcessDamage | Stat::Counters { .. } => None,
        }
    }

    #[inline]
    pub(crate) fn compare(&self, value: i32, is: &Comparison) -> bool {
        self.amount(&is.amount).is_some_and(|other| is.relation.holds(value, other))
    }

    /// The resources in a price. Of "this or that", the first.
    pub(crate) fn price(&self, price: &Price) -> Option<ResourceCost> {
        let domains = || self.see(self.head.source).and_then(|seen| seen.object).map_or(0, |object| object.domains);
        match price {
            Price::Times { resources, times: Amount::Number { value: 1 } } => {
                Some(ResourceCost::of(resources, if resources.power.is_empty() { 0 } else { domains() }))
            }
            Price::Times { resources, times } => {
                Some(ResourceCost::of(resources, domains()).times(self.amount(times)?))
            }
            Price::CostOf { of } => Some(self.game.printed_cost(self.first(of)?.object?)),
            Price::Either { options } => Some(ResourceCost::of(options.first()?, domains())),
        }
    }
}
