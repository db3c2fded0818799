//! The Add abilities that can be used while paying (357.1.a, 430.3), and which of them a payment needs.

use rift_ir::{Action, Amount, Effect, Outcome, Price, Replacement, Speed, Var};
use smallvec::SmallVec;

use super::{Funds, Payment, ResourceCost};
use crate::context::{Bindings, Bound, Context, Head, Tag};
use crate::layers::Instance;
use crate::library::{Class, Kind};
use crate::machine::Frame;
use crate::query::{InPlay, Scope};
use crate::{Event, Flags, Game, ObjectId, PlayerId};

/// One way of using an Add ability.
#[derive(Clone, Copy, Debug)]
pub(super) struct Producer<'l> {
    instance: Instance<'l>,
    costs: ResourceCost,
    gives: Funds,
    /// The "any amount" that it converts.
    amount: Option<(Var, i32)>,
    /// The option of an "X or Y" that it takes.
    option: Option<&'l Effect>,
}

pub(super) type Producers<'l> = SmallVec<[Producer<'l>; 2]>;

/// A converter is tried with amounts up to this.
const MOST_CONVERTED: i32 = 24;

impl<'l> Game<'l> {
    /// No less than the Energy that a player could add while paying, if they could add anything.
    #[inline]
    pub(crate) fn most_added(&self, player: PlayerId) -> Option<i32> {
        let is_ready = |it: &&Instance| {
            let source = self.at(it.source.slot);
            source.controller == player && !(it.leaf.cost.exhausts_source && source.has(Flags::EXHAUSTED))
        };
        let most = self.layers.of(Class::ADDS).filter(is_ready).map(|it| it.leaf.hints.most_energy);
        let is_unbounded = self.layers.summary.intercepts.has(Action::Add) || !self.reserves.is_empty();
        if is_unbounded { Some(i32::MAX) } else { most.reduce(i32::saturating_add) }
    }

    /// The fewest Add abilities, in the order to use them, with which a payment can be made.
    pub(super) fn producers_for(
        &self,
        payment: &Payment,
        mut means: Funds,
        busy: &[ObjectId],
    ) -> Option<Producers<'l>> {
        means.add(self.reserved_for(payment));
        let mut ways = Vec::new();
        for instance in self.layers.of(Class::ADDS) {
            if self.at(instance.source.slot).controller == payment.player && !busy.contains(&instance.source) {
                self.ways_to_use(instance, payment, &mut ways);
            }
        }
        // What costs nothing comes first, so that it can pay for the rest. What is only exhausted is preferred.
        ways.sort_by_key(|way| {
            (!way.costs.is_free(), way.instance.leaf.cost.steps.len(), self.seniority(way.instance.source))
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

    fn ways_to_use(&self, instance: &Instance<'l>, payment: &Payment, ways: &mut Vec<Producer<'l>>) {
        let (Kind::Activation(activation), cost) = (&instance.leaf.kind, &instance.leaf.cost) else { return };
        let scope = self.scope_of(instance);
        let usable = activation.speed == Some(Speed::Reaction)
            && instance.leaf.plan.is_empty()
            && cost.choices.is_empty()
            && cost.steps.iter().all(|step| scope.can_complete(step))
            && self.may_use(instance, &scope);
        if !usable {
            return;
        }
        let mut way = Producer {
            instance: *instance,
            costs: ResourceCost::default(),
            gives: Funds::default(),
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
            Effect::Either { options } => {
                options.iter().for_each(|it| offer(&scope, it, Producer { option: Some(it), ..way }))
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
        context.bindings.modes.extend(producer.option.map(|option| (Tag::Shared, option)));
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
    if !chosen.iter().any(same_source) && means.covers(&more_spent) {
        chosen.push(*way);
        if search(rest, more_means, more_spent, due, chosen) {
            return true;
        }
        chosen.pop();
        if way.costs.is_free() && !rest.iter().any(same_source) {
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
