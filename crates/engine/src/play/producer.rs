//! The Add abilities that can be used while paying (357.1.a, 430.3), and which of them a payment needs.

use rift_ir::{Action, Amount, Choice, Effect, Outcome, Price, Replacement, Speed, Var};
use smallvec::SmallVec;

use super::{Funds, Payment, ResourceCost};
use crate::context::{Bindings, Bound, Context, Head, Tag};
use crate::layers::Instance;
use crate::library::{Class, Kind};
use crate::machine::Frame;
use crate::query::{InPlay, Scope};
use crate::{Answer, Event, Flags, Game, ObjectId, PlayerId, Question};

/// One way of using an Add ability.
#[derive(Clone, Copy, Debug)]
pub(super) struct Producer<'l> {
    pub instance: Instance<'l>,
    pub costs: ResourceCost,
    pub gives: Funds,
    /// How many objects its cost picks, and how many it has to pick from.
    picks: (usize, usize),
    /// The "any amount" that it converts.
    amount: Option<(Var, i32)>,
    /// The options of its "X or Y" or its modes, and the one that it takes.
    option: Option<(&'l [Effect], u8)>,
}

impl<'l> Producer<'l> {
    /// What tells it from the other ways of using its ability.
    pub fn question(&self) -> Option<Question<'l>> {
        self.option.map(|(modes, _)| Question::Mode { modes }).or(self.amount.map(|_| Question::Number))
    }

    pub fn answer(&self) -> Option<Answer> {
        self.option.map(|(_, nth)| Answer::Mode(nth)).or(self.amount.map(|(_, amount)| Answer::Number(amount)))
    }
}

pub(super) type Producers<'l> = SmallVec<[Producer<'l>; 2]>;

/// A converter is tried with amounts up to this.
const MOST_CONVERTED: i32 = 24;

impl<'l> Game<'l> {
    /// No less than the Energy that a player could add while paying, if they could add anything.
    #[inline(always)]
    pub(crate) fn most_added(&self, player: PlayerId) -> Option<i32> {
        if self.layers.summary.intercepts.has(Action::Add) || !self.reserves.is_empty() {
            return Some(i32::MAX);
        }
        if self.layers.classes().contains(Class::ADDS) { self.most_added_by_abilities(player) } else { None }
    }

    fn most_added_by_abilities(&self, player: PlayerId) -> Option<i32> {
        let is_ready = |it: &&Instance| {
            let source = self.at(it.source.slot);
            source.controller == player && !(it.leaf.cost.exhausts_source && source.has(Flags::EXHAUSTED))
        };
        self.layers.of(Class::ADDS).filter(is_ready).map(|it| it.leaf.hints.most_energy).reduce(i32::saturating_add)
    }

    /// The fewest Add abilities, in the order to use them, with which a payment can be made.
    pub(super) fn producers_for(
        &self,
        payment: &Payment,
        mut means: Funds,
        busy: &[ObjectId],
    ) -> Option<Producers<'l>> {
        means.add(self.reserved_for(payment));
        let mut ways = self.ways_to_add(payment, busy);
        // What costs nothing comes first, so that it can pay for the rest. What is only exhausted is preferred.
        ways.sort_by_key(|way| {
            let cost = &way.instance.leaf.cost;
            (!way.costs.is_free(), cost.choices.len(), cost.steps.len(), self.seniority(way.instance.source))
        });
        let mut chosen = Producers::new();
        if !search(&ways, means, ResourceCost::default(), &payment.due, &mut chosen) {
            return None;
        }
        for index in (0..chosen.len()).rev() {
            let dropped = chosen.remove(index);
            if !suffice(&chosen, means, &payment.due) {
                chosen.insert(index, dropped);
            }
        }
        Some(chosen)
    }

    /// Each way of using each of a player's Add abilities for a payment, other than those of `busy`.
    pub(super) fn ways_to_add(&self, payment: &Payment, busy: &[ObjectId]) -> Vec<Producer<'l>> {
        let mut ways = Vec::new();
        for instance in self.layers.of(Class::ADDS) {
            if self.at(instance.source.slot).controller == payment.player && !busy.contains(&instance.source) {
                self.ways_to_use(instance, payment, busy, &mut ways);
            }
        }
        ways
    }

    pub(super) fn ways_to_use(
        &self,
        instance: &Instance<'l>,
        payment: &Payment,
        busy: &[ObjectId],
        ways: &mut Vec<Producer<'l>>,
    ) {
        let (Kind::Activation(activation), cost) = (&instance.leaf.kind, &instance.leaf.cost) else { return };
        let scope = self.scope_of(instance);
        let is_modal = matches!(activation.effect, Effect::Modes { count: 1, fresh: None, .. });
        let usable = activation.speed == Some(Speed::Reaction)
            && instance.leaf.plan.len() == usize::from(is_modal)
            && cost.steps.iter().all(|step| scope.can_complete(step))
            && self.may_use(instance, &scope);
        if !usable {
            return;
        }
        // The card that is paid for may still be in the hand or the trash that the cost picks from.
        let is_spare = |id: ObjectId| !busy.contains(&id) && payment.purpose.is_none_or(|it| it.id != id);
        let spare = |&(choice, step): &(&Choice, &'l Effect)| {
            scope.able_to_pay(choice, step).iter().filter(|it| it.thing.entity.object().is_none_or(is_spare)).count()
        };
        let picked = cost.choices.iter().map(|(choice, _)| scope.bounds(choice).0).sum();
        if cost.choices.iter().any(|it| spare(it) < scope.bounds(it.0).0) {
            return;
        }
        let mut way = Producer {
            instance: *instance,
            costs: ResourceCost::default(),
            gives: Funds::default(),
            picks: (picked, cost.choices.iter().map(spare).sum()),
            amount: None,
            option: None,
        };
        cost.prices.iter().filter_map(|price| scope.price(price)).for_each(|price| way.costs.add(price));
        let mut offer = |scope: &Scope<'_, 'l>, effect: &Effect, way: Producer<'l>| {
            if let Some(mut gives) = self.yield_of(scope, effect, payment) {
                gives.add(self.extra_yield(instance, scope, payment));
                ways.push(Producer { gives, ..way });
            }
        };
        match &activation.effect {
            Effect::Either { options } | Effect::Modes { modes: options, .. } => {
                for (nth, option) in (0..).zip(options) {
                    offer(&scope, option, Producer { option: Some((options, nth)), ..way });
                }
            }
            Effect::Costed { cost, effect } => {
                let [Effect::Pay { price: price @ Price::Times { times: Amount::Any { var }, .. } }] = &cost.steps[..]
                else {
                    return;
                };
                for amount in 1..=payment.due.energy.max(payment.due.power()).min(MOST_CONVERTED) {
                    let bound = [Bound { amount, ..Bound::new(*var, payment.player.into()) }];
                    let (scope, mut costs) = (scope.with_bound(&bound), way.costs);
                    costs.add(scope.price(price).unwrap_or_default());
                    offer(&scope, effect, Producer { costs, amount: Some((*var, amount)), ..way });
                }
            }
            effect => offer(&scope, effect, way),
        }
    }

    /// What an effect would add that can go to a payment.
    fn yield_of(&self, scope: &Scope<'_, 'l>, effect: &Effect, payment: &Payment) -> Option<Funds> {
        match effect {
            Effect::Add { price, only } if only.as_ref().is_none_or(|only| self.allows(only, scope.head, payment)) => {
                Some(scope.price(price)?.into())
            }
            Effect::If { condition, then, otherwise } => {
                self.yield_of(scope, if scope.holds(condition) { then } else { otherwise.as_ref()? }, payment)
            }
            Effect::Act { objects: None, .. } => {
                scope.inside_action(effect, |inner, text| self.yield_of(inner, text, payment))?
            }
            Effect::Sequence { effects } => {
                effects.iter().filter_map(|it| self.yield_of(scope, it, payment)).reduce(|mut sum, more| {
                    sum.add(more);
                    sum
                })
            }
            _ => None,
        }
    }

    /// What replacements would add along with an ability.
    fn extra_yield(&self, instance: &Instance<'l>, scope: &Scope<'_, 'l>, payment: &Payment) -> Funds {
        let mut extra = Funds::default();
        if self.layers.summary.intercepts.has(Action::Add) {
            let ability = self.ability_object(instance.leaf, &scope.head);
            let (play, event) =
                (InPlay::of(&ability), Event { with: Some(ability.id), ..Event::by(Action::Add, payment.player) });
            for (replacement, its) in scope.playing(&play).find(Class::REPLACEMENT, &event, &[]) {
                if let Kind::Replacement(Replacement {
                    outcome: Outcome::After { effect }, condition, may: None, ..
                }) = replacement.leaf.kind
                    && condition.as_ref().is_none_or(|condition| its.holds(condition))
                {
                    extra.add(self.yield_of(&its, effect, payment).unwrap_or_default());
                }
            }
        }
        extra
    }

    /// Uses an Add ability at once, without the chain (430.3).
    pub(super) fn use_producer(&mut self, producer: &Producer<'l>) {
        let (instance, leaf) = (producer.instance, producer.instance.leaf);
        let Kind::Activation(activation) = leaf.kind else { return };
        let head = self.scope_of(&instance).head;
        let item = self.allocate(self.ability_object(leaf, &head));
        self.used(leaf);
        self.count_firing(instance.source, leaf);
        self.use_up(&instance);
        let mut context = Context::new(Head { item: Some(item), ..head }, Bindings::default());
        if let Some((var, amount)) = producer.amount {
            context.bindings.things.push(Bound { amount, ..Bound::new(var, head.controller.into()) });
            context.prebound = 1 << var.0;
        }
        context.bindings.modes.extend(producer.option.map(|(options, nth)| (Tag::Shared, &options[usize::from(nth)])));
        context.willing = true;
        self.stack.push(Frame::Resolved { item });
        self.run(context, std::iter::once(&activation.effect));
        self.pay(&activation.cost);
    }
}

/// Tries each way of using each source once. A free one that is its source's only way can never hurt.
fn search<'l>(
    ways: &[Producer<'l>],
    means: Funds,
    spent: ResourceCost,
    due: &ResourceCost,
    chosen: &mut Producers<'l>,
) -> bool {
    let mut owed = spent;
    owed.add(*due);
    if means.covers(&owed) {
        return true;
    }
    let mut at_best = means;
    ways.iter().for_each(|way| at_best.add(way.gives));
    let Some((way, rest)) = ways.split_first().filter(|_| at_best.covers(&owed)) else { return false };
    let (mut more_means, mut more_spent) = (means, spent);
    more_means.add(way.gives);
    more_spent.add(way.costs);
    let same_source = |other: &Producer| other.instance.source == way.instance.source;
    // Costs that pick objects may all want the same ones.
    let picked: usize = chosen.iter().chain([way]).map(|it| it.picks.0).sum();
    let has_enough = way.picks.0 == 0 || picked <= way.picks.1;
    if !chosen.iter().any(same_source) && has_enough && means.covers(&more_spent) {
        chosen.push(*way);
        if search(rest, more_means, more_spent, due, chosen) {
            return true;
        }
        chosen.pop();
        if way.costs.is_free() && way.picks.0 == 0 && !rest.iter().any(same_source) {
            return false;
        }
    }
    search(rest, means, spent, due, chosen)
}

fn suffice(producers: &[Producer], mut means: Funds, due: &ResourceCost) -> bool {
    let mut owed = ResourceCost::default();
    let each_is_paid_for = producers.iter().all(|producer| {
        owed.add(producer.costs);
        let paid = means.covers(&owed);
        means.add(producer.gives);
        paid
    });
    owed.add(*due);
    each_is_paid_for && means.covers(&owed)
}
