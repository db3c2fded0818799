//! Costs within instructions (204.3): whether they can be paid, and paying them.

use rift_ir::{Action, Amount, Cost, Effect, Meter, Node, Price, Selector, Timing, Var, Walk};

use crate::actions::GameAction;
use crate::context::{Bound, Cursor};
use crate::machine::Frame;
use crate::play::{CostStep, Payment, ResourceCost};
use crate::query::Scope;
use crate::{Game, ObjectId};

/// With a bottomless pool, "any amount" goes up to this.
pub(crate) const MOST_OFFERED: i32 = 30;

impl<'l> Scope<'_, 'l> {
    /// Whether the performer can pay a cost in full (203.3).
    pub fn can_pay(&self, cost: &'l Cost) -> bool {
        let acted_on = cost.steps.iter().filter_map(GameAction::within).flat_map(|(_, what)| self.things(what));
        let busy: Vec<ObjectId> = acted_on.filter_map(|thing| thing.entity.object()).collect();
        cost.steps.iter().all(|step| fixed_price(step).is_some() || self.can_complete(step))
            && self.due(cost).is_some_and(|due| self.can_afford(due, &busy))
    }

    /// Whether a price comes to [0], which cannot be declined (445.1.b).
    pub fn is_nothing(&self, price: &Price) -> bool {
        self.price(price).is_some_and(|due| due.is_free())
    }

    pub fn is_free(&self, cost: &Cost) -> bool {
        cost.steps.iter().all(|step| fixed_price(step).is_some()) && self.due(cost).is_some_and(|due| due.is_free())
    }

    fn due(&self, cost: &Cost) -> Option<ResourceCost> {
        cost.steps.iter().filter_map(fixed_price).try_fold(ResourceCost::default(), |mut sum, price| {
            sum.add(self.price(price)?);
            Some(sum)
        })
    }

    fn can_afford(&self, due: ResourceCost, busy: &[ObjectId]) -> bool {
        due.is_free()
            || self.performer().is_some_and(|player| {
                self.game.affords(&Payment { player, due, purpose: None, context: None }, self.game.means(player), busy)
            })
    }

    /// Whether one step of a cost can be done in full.
    pub fn can_complete(&self, step: &'l Effect) -> bool {
        if let Some((game_action, what)) = GameAction::of(step) {
            return self.has_enough(game_action, what, step);
        }
        match step {
            Effect::Record { effect, .. } => self.can_complete(effect),
            Effect::Act { .. } => self.can_act_in_full(step, None),
            Effect::Sequence { effects } | Effect::Together { effects } => {
                effects.iter().all(|it| self.can_complete(it))
            }
            Effect::Either { options } => options.iter().any(|it| self.can_complete(it)),
            Effect::By { players, effect, .. } => {
                let players = self.players(players);
                !players.is_empty() && players.iter().all(|player| self.performed_by(player).can_complete(effect))
            }
            Effect::Flip { .. } | Effect::FlipUntilTails => !self.forbids(&self.event(Action::Flip), &[]),
            Effect::Roll { .. } => !self.forbids(&self.event(Action::Roll), &[]),
            Effect::BanishUntil { objects, .. } => self.has_enough(GameAction::new(Action::Banish), objects, step),
            Effect::Pay { price } => {
                any_amount(price).is_some() || self.price(price).is_some_and(|it| self.can_afford(it, &[]))
            }
            Effect::Lose { meter: Meter::Xp, amount } => {
                self.performer().is_some_and(|it| self.can_lose(Action::SPEND_XP, self.game.xp(it), amount))
            }
            Effect::Lose { meter: Meter::Points, amount } => {
                self.performer().is_some_and(|it| self.can_lose(Action::LOSE_POINTS, self.game.points(it), amount))
            }
            _ if let Some(holders) = step.holders() => self.can_complete_marking(step, holders),
            _ => self.can_begin(step) && !self.is_idle(step),
        }
    }

    fn can_lose(&self, action: Action, has: i32, amount: &Amount) -> bool {
        let amount = self.amount(amount).unwrap_or(0);
        amount <= 0 || (has >= amount && !self.forbids(&crate::Event { amount, ..self.event(action) }, &[]))
    }

    fn has_enough(&self, game_action: GameAction, what: &Selector, step: &'l Effect) -> bool {
        match what {
            Selector::Chosen { choice } if self.entries(choice.var).next().is_none() || self.play.is_none() => {
                self.able_to_pay(choice, step).len() >= self.bounds(choice).0
            }
            // Taking too many from a Main Deck burns out, and so can always be done.
            Selector::Top { deck: rift_ir::Zone::Deck, .. } if game_action.changes_zone() => true,
            Selector::Union { of } => of.iter().all(|what| self.has_enough(game_action, what, step)),
            _ => {
                let found = self.select(what);
                (!found.is_empty() || matches!(what, Selector::All { .. }))
                    && found
                        .iter()
                        .all(|&seen| self.can_do(game_action, seen) && self.can_act_in_full(step, Some(seen)))
            }
        }
    }

    /// Whether there is any point in offering an effect: it can be paid for, and its first choice has a candidate.
    pub fn can_begin(&self, effect: &'l Effect) -> bool {
        match effect {
            Effect::Record { effect, .. } => self.can_begin(effect),
            Effect::Sequence { effects } => effects.first().is_none_or(|first| self.can_begin(first)),
            Effect::Either { options } => options.iter().any(|it| self.can_begin(it)),
            Effect::Costed { cost, .. } => self.can_pay(cost),
            // 753.2
            Effect::Rechoose { item, keeps_modes } => self.any(item, &mut |seen| {
                seen.thing.entity.object().is_some_and(|it| self.game.rechoosing(it, *keeps_modes).is_some())
            }),
            Effect::Pay { .. } | Effect::Lose { meter: Meter::Xp, .. } | Effect::TakeCounters { .. } => {
                self.can_complete(effect)
            }
            Effect::Play { cards, arrival, terms }
                if matches!(**cards, Selector::This | Selector::Bound { .. } | Selector::Share { .. }) =>
            {
                let order = self.order(arrival, self.route(terms, None));
                let mut cards = self.select(cards).into_iter().filter_map(|seen| self.actual(seen));
                cards.any(|card| card.zone != rift_ir::Zone::Board && self.game.could_play(card, self.decider(), order))
            }
            _ => Game::choices_in(effect)
                .first()
                .is_none_or(|choice| choice.timing != Timing::Plain || !self.eligible(choice, effect).is_empty()),
        }
    }

    /// Whether an instruction has lost what it would act on, or where it would send it, and so can do nothing.
    pub fn is_idle(&self, effect: &'l Effect) -> bool {
        let is_lost = |selector: &Selector| match selector {
            Selector::Chosen { choice } => {
                let mut targets = self.entries(choice.var).filter_map(|bound| self.see(bound.thing));
                choice.timing != Timing::Plain && !targets.any(|seen| self.is_still_valid(choice, seen))
            }
            Selector::Bound { .. } | Selector::Share { .. } | Selector::Of { .. } => {
                !selector.contains_node(|node| matches!(node, Node::Choice(_))) && self.first(selector).is_none()
            }
            _ => false,
        };
        match effect {
            Effect::Record { effect, .. } => self.is_idle(effect),
            Effect::Move { units, to } => is_lost(units) || is_lost(to),
            Effect::Attach { cards, to } => is_lost(cards) || is_lost(to),
            Effect::Deal { to, .. } | Effect::Give { to, .. } => is_lost(to),
            _ if let Some(holders) = effect.holders() => is_lost(holders),
            _ => GameAction::of(effect).is_some_and(|(_, what)| is_lost(what)),
        }
    }

    /// The numbers that the performer can afford for "any amount".
    pub fn payable_amounts(&self, price: &Price, var: Var) -> impl Iterator<Item = i32> {
        (0..=MOST_OFFERED).take_while(move |&amount| {
            let bound = [Bound { amount, ..Bound::new(var, self.decider().into()) }];
            self.with_bound(&bound).price(price).is_some_and(|due| self.can_afford(due, &[]))
        })
    }

    /// What "any amount of XP" can be.
    pub fn spendable_xp(&self) -> impl Iterator<Item = i32> {
        let xp = self.game.xp(self.decider());
        (0..=MOST_OFFERED).take_while(move |amount| *amount <= xp)
    }
}

impl<'l> Game<'l> {
    /// Has the performer pay a cost that they can pay, before anything that is waiting now.
    pub fn pay(&mut self, cost: &'l Cost) {
        self.stack.push(Frame::Paying(self.is_paying()));
        self.update(|context| context.paying = true);
        let mut steps: smallvec::SmallVec<[&Effect; 4]> = cost.steps.iter().collect();
        steps.sort_by_key(|step| {
            (!matches!(step, Effect::Perform { action: Action::Exhaust, .. }), fixed_price(step).is_none())
        });
        let player = self.scope().decider();
        let as_steps = || steps.iter().map(|&effect| CostStep { effect, context: None }).collect();
        if self.by_hand.has(player) && self.order_steps(player, self.running(), as_steps()) {
            return;
        }
        self.stack.extend(steps.into_iter().rev().map(|step| Frame::Effect(Cursor::new(step))));
    }

    /// Whether the running effect is paying a cost, which is not asked about step by step.
    pub fn is_paying(&self) -> bool {
        self.contexts.last().is_some_and(|context| context.paying)
    }

    /// The performer pays resources, if they can.
    pub fn pay_price(&mut self, price: &Price) -> bool {
        let scope = self.scope();
        let Some((player, due)) =
            scope.performer().zip(scope.price(price)).filter(|&(_, due)| scope.can_afford(due, &[]))
        else {
            return false;
        };
        self.begin_payment(Payment { player, due, purpose: None, context: self.contexts.len().checked_sub(1) }, &[]);
        true
    }

    /// The variable of the "any amount" in a price.
    pub fn any_amount_in(price: &Price) -> Option<Var> {
        any_amount(price)
    }
}

fn any_amount(price: &Price) -> Option<Var> {
    let mut found = None;
    price.contains_node(|node| matches!(node, Node::Amount(Amount::Any { var }) if found.replace(*var).is_none()));
    found
}

/// What one option of a cost consists of.
pub(crate) fn steps_of(option: &Effect) -> &[Effect] {
    if let Effect::Sequence { effects } = option { effects } else { std::slice::from_ref(option) }
}

pub(crate) fn fixed_price(step: &Effect) -> Option<&Price> {
    match step {
        Effect::Pay { price } if any_amount(price).is_none() => Some(price),
        _ => None,
    }
}
