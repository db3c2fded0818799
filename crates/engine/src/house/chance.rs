//! Coins, dice and picks at random, all from the game's seed.

use rift_ir::{Action, Choice, Effect, HEADS, Reading, Selector, TAILS};
use smallvec::SmallVec;

use crate::query::Scope;
use crate::{Entity, Event, Game};

/// With more coins or dice than this in one instruction, the game stops with a fault.
const MOST_TOSSED: usize = 4000;

/// A result that a test listed, and that the die it was used for does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misfit {
    pub result: i32,
    pub sides: i32,
}

impl<'l> Game<'l> {
    /// The performer flips coins, all at once.
    pub fn flip(&mut self, coins: usize) -> bool {
        self.toss(Action::Flip, coins, 1)
    }

    /// The performer rolls dice, all at once.
    pub fn roll(&mut self, dice: usize, sides: u32) -> bool {
        self.toss(Action::Roll, dice, sides.try_into().unwrap_or(i32::MAX).max(1))
    }

    /// Until a die is rolled, the amount of its event is its number of sides.
    fn toss(&mut self, action: Action, count: usize, amount: i32) -> bool {
        if count > MOST_TOSSED {
            self.fail_with_too_many("coins or dice");
            return false;
        }
        let scope = self.scope();
        let count = if scope.performer().is_some() { count } else { 0 };
        let event = Event { amount, ..scope.event(action) };
        self.commit(std::iter::repeat_n(event, count).collect())
    }

    /// The result is drawn only now, so that nobody who steps in before the event can know it.
    #[cold]
    pub(crate) fn land_toss(&mut self, event: &mut Event) {
        let (house, sides) = (self.house.as_mut(), event.amount);
        event.amount = if event.action == Action::Flip {
            house.and_then(|it| it.coins.pop_front()).unwrap_or_else(|| if self.rng.bool() { HEADS } else { TAILS })
        } else {
            house.and_then(|it| it.dice.pop_front()).unwrap_or_else(|| self.rng.i32(1..=sides))
        };
        if event.action == Action::Flip {
            self.house().was_heads = event.amount == HEADS;
        }
        if event.action == Action::Roll && !(1..=sides).contains(&event.amount) {
            self.house().misfit.get_or_insert(Misfit { result: event.amount, sides });
        }
    }

    /// Whether a coin has been flipped since this was last asked, and the latest was heads.
    pub fn take_heads(&mut self) -> bool {
        std::mem::take(&mut self.house().was_heads)
    }

    /// The first listed result that its die could not have given.
    pub fn misfit(&self) -> Option<Misfit> {
        self.house.as_ref()?.misfit
    }

    pub(crate) fn list_results(&mut self, action: Action, results: &[i32]) {
        let house = self.house();
        if action == Action::Flip { &mut house.coins } else { &mut house.dice }.extend(results);
    }

    /// One of some options, each as likely as any other.
    pub fn one_at_random<'o, T>(&mut self, options: &'o [T]) -> Option<&'o T> {
        self.rng.choice(options)
    }

    /// Binds a choice to things that are picked at random, one after another, from those that could be chosen.
    #[cold]
    pub(crate) fn pick_at_random(&mut self, choice: &'l Choice, effect: &'l Effect) {
        let scope = self.scope();
        let found = if self.is_paying() { scope.able_to_pay(choice, effect) } else { scope.eligible(choice, effect) };
        let mut candidates: Vec<Entity> = found.iter().map(|seen| seen.thing.entity).collect();
        drop(found);
        let most = scope.bounds(choice).1;
        // The order has to be the same whether or not the game takes its short cuts.
        candidates.sort_by_key(|it| it.object().map(|id| self.seniority(id).0));
        self.rng.shuffle(&mut candidates);
        let (scope, mut picked) = (self.scope(), SmallVec::<[Entity; 4]>::new());
        for entity in candidates {
            if picked.len() < most && scope.see(entity.into()).is_some_and(|it| scope.may_join(choice, &picked, it)) {
                picked.push(entity);
            }
        }
        let kept = if scope.is_group(choice, &picked) { picked.len() } else { 0 };
        self.bind(choice.var, picked[..kept].iter().map(|&entity| entity.into()), 0);
    }
}

impl Scope<'_, '_> {
    pub(crate) fn results(&self, reading: &Reading, of: &Selector) -> Option<i32> {
        let results = self.held(of)?.map(|bound| bound.amount);
        match reading {
            Reading::Heads => Some(results.filter(|&it| it == HEADS).count() as i32),
            Reading::Tails => Some(results.filter(|&it| it == TAILS).count() as i32),
            Reading::Showing { is } => Some(results.filter(|&it| self.compare(it, is)).count() as i32),
            Reading::Total => results.reduce(i32::saturating_add),
            Reading::Highest => results.max(),
            Reading::Lowest => results.min(),
        }
    }
}
