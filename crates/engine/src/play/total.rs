//! Determining the total cost (356).

use std::borrow::Cow;

use rift_ir::{Action, Component, CostChange, CostPart, Filter, Node, Price, Rule, Walk, Zone};
use smallvec::SmallVec;

use super::discount::{Adjustment, Amounts, Change, Discount, Orders};
use super::picks::{Picks, Planner};
use super::{Payment, ResourceCost};
use crate::layers::Instance;
use crate::library::{Class, Leaf, keyword};
use crate::query::{InPlay, Scope};
use crate::{Entity, Event, Game, KeywordId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    Exact,
    /// The least that it could come to once the remaining choices are made.
    Hopeful,
}

/// A total cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Total {
    pub due: ResourceCost,
    /// Whether a target's Deflect or an applied cost added to it.
    pub incurred: bool,
}

impl Game<'_> {
    #[inline]
    pub(super) fn has_deflect(&self, target: Entity) -> bool {
        target.object().is_some_and(|id| self.object(id).is_some_and(|it| it.has_keyword(keyword::DEFLECT)))
    }
}

impl<'l> Planner<'_, 'l> {
    /// The total cost, if it can be paid. Discounts are taken in the way that takes the least beyond the pool.
    pub fn affordable(&self, picks: &Picks<'l>, outlook: Outlook) -> Option<Total> {
        self.totals(picks, outlook, |total| self.can_pay(picks, total.due))
    }

    /// Every total that the discounts can come to and that can be paid, with the one that is paid by default first.
    pub fn affordable_totals(&self, picks: &Picks<'l>) -> SmallVec<[ResourceCost; 2]> {
        let (mut amounts, _) = self.amounts(picks, Outlook::Exact, Orders::Every);
        amounts.0.retain(|due| self.can_pay(picks, *due));
        amounts.0
    }

    #[inline(always)]
    fn can_pay(&self, picks: &Picks<'l>, due: ResourceCost) -> bool {
        self.play.means.covers(&due)
            || self.game.affords(&self.payment(picks, due), self.play.means, &self.spent(picks, |_| true))
    }

    pub fn payment(&self, picks: &Picks<'l>, due: ResourceCost) -> Payment {
        Payment { player: self.play.player(), due, purpose: Some(self.finalized(picks).0), context: None }
    }

    /// Its abilities about being played, with those that its additional costs bring.
    #[inline(always)]
    pub fn own(&self, picks: &Picks<'l>) -> Cow<'_, [Instance<'l>]> {
        if picks.paid == 0 { Cow::Borrowed(&self.play.own) } else { self.own_and_paid_for(picks) }
    }

    fn own_and_paid_for(&self, picks: &Picks<'l>) -> Cow<'_, [Instance<'l>]> {
        let mut own = Cow::Borrowed(&self.play.own[..]);
        for extra in self.paid(picks) {
            if let Some(Rule::AdditionalCost { then, .. }) = extra.leaf.rule().filter(|_| extra.leaf.grants_if_paid) {
                let (leaves, source) = (self.game.library.leaves(then).iter(), self.play.object.id);
                let grantor = Some(extra.source).filter(|&grantor| grantor != source).or(extra.grantor);
                own.to_mut().extend(leaves.map(|leaf| Instance {
                    leaf,
                    class: leaf.class,
                    source,
                    grantor,
                    delayed: None,
                    ..*extra
                }));
            }
        }
        own
    }

    /// The first total that is accepted.
    pub fn totals(&self, picks: &Picks<'l>, outlook: Outlook, accept: impl Fn(&Total) -> bool) -> Option<Total> {
        if let Some(due) = self.plain_total(picks) {
            return Some(Total { due, incurred: false }).filter(accept);
        }
        let (amounts, incurred) = self.amounts(picks, outlook, Orders::Cheapest);
        amounts.0.into_iter().map(|due| Total { due, incurred: !incurred.is_free() }).find(accept)
    }

    /// What the total can come to, the least outlay first, and what was incurred of that.
    fn amounts(&self, picks: &Picks<'l>, outlook: Outlook, orders: Orders) -> (Amounts, ResourceCost) {
        let own = self.own(picks);
        self.look_without(picks, &[], outlook, |scope| {
            let Some(play) = scope.play else { return (Amounts(SmallVec::new()), ResourceCost::default()) };
            let mut object = *play.object;
            self.timing_for_location(scope, picks, &own).into_iter().for_each(|timing| object.keywords.add(timing));
            let play = InPlay { object: &object, ..*play };
            let scope = &scope.playing(&play);
            let adjustments = self.adjustments(scope, &own, outlook);
            let incurred = self.incurred(scope, picks, &own);
            let mut amounts = self.total(scope, picks, &adjustments, incurred, orders);
            if amounts.0.len() > 1 {
                let size = |due: &ResourceCost| (due.energy.saturating_add(due.power()), due.power());
                amounts.0.sort_by_key(|due| (self.game.outlay(&self.payment(picks, *due)), size(due)));
            }
            (amounts, incurred)
        })
    }

    /// The total in the usual case, where nothing adds to the base cost or changes it.
    #[inline]
    fn plain_total(&self, picks: &Picks<'l>) -> Option<ResourceCost> {
        let (game, route) = (self.game, self.route(picks));
        if picks.paid != 0
            || route.less.has_power()
            || game.layers.classes().contains(Class::APPLIED_COST)
            || self.play.own_classes.intersects(Class::COST | Class::APPLIED_COST)
            || game.may_change_cost(self.play.object.types, false)
            || picks.bindings.targets().any(|it| game.has_deflect(it))
        {
            return None;
        }
        let base = match self.play.instance {
            Some(ability) if !ability.leaf.cost.options.is_empty() => return None,
            Some(ability) if ability.leaf.cost.prices.is_empty() => ResourceCost::default(),
            Some(ability) => self.look(picks, |scope| scope.prices(&ability.leaf.cost)),
            None => route.base.unwrap_or(game.printed_cost(&self.play.object)),
        };
        let mut due = route.ignoring.map_or(base, |part| base.ignoring(part));
        if !route.less.is_free() {
            due.discount(route.less, ResourceCost::default());
        }
        Some(due)
    }

    fn total(
        &self,
        scope: &Scope<'_, 'l>,
        picks: &Picks<'l>,
        adjustments: &[Adjustment],
        incurred: ResourceCost,
        orders: Orders,
    ) -> Amounts {
        let route = self.route(picks);
        let of_keyword = |id: Option<KeywordId>, component: Option<Component>| matches!(component, Some(Component::Keyword { name }) if id.is_some() && self.game.library.keyword(name) == id);
        let (mut due, keyword) = match self.play.instance {
            Some(ability) => {
                (self.part(picks, 0).map(|base| base.due(scope, picks)).unwrap_or_default(), ability.leaf.keyword)
            }
            None => (
                route.base.unwrap_or(self.game.printed_cost(&self.play.object)),
                route.permit.and_then(|it| it.leaf.keyword),
            ),
        };
        let ignored =
            adjustments.iter().filter_map(|it| if let Change::Ignoring(part) = it.change { Some(part) } else { None });
        for part in ignored.chain(route.ignoring) {
            if part == CostPart::Total {
                return Amounts::of(ResourceCost::default());
            }
            due = due.ignoring(part);
        }
        let mut amounts = Amounts::of(due).adjusted(adjustments, orders, |component| of_keyword(keyword, component));
        for part in self
            .parts(picks)
            .filter(|part| part.instance.is_some_and(|it| it.class.contains(Class::EXTRA) && !it.leaf.shows_off()))
        {
            let leaf = part.instance.map(|instance| instance.leaf);
            let is_optional =
                !matches!(leaf.and_then(|it| it.rule()), Some(Rule::AdditionalCost { optional: false, .. }));
            // 356.4.c
            let extra = Amounts::of(part.due(&part.scope(scope), picks)).adjusted(adjustments, orders, |it| {
                (is_optional && it == Some(Component::OptionalCosts)) || of_keyword(leaf.and_then(|it| it.keyword), it)
            });
            amounts = amounts.plus(&extra);
        }
        amounts.add(incurred);
        let of_route = Discount { options: [route.less].into(), minimum: ResourceCost::default() };
        amounts.adjusted(adjustments, orders, |component| component.is_none()).less(&of_route)
    }

    /// Deflect (809), and the applied costs on playing and choosing (204.4).
    fn incurred(&self, scope: &Scope<'_, 'l>, picks: &Picks<'l>, own: &[Instance<'l>]) -> ResourceCost {
        let game = self.game;
        let mut due = ResourceCost::default();
        let applied_costs = |event: &Event, due: &mut ResourceCost| {
            for (applied, its) in scope.find(Class::APPLIED_COST, event, &[]) {
                game.used(applied.leaf);
                let mut bound = its.bound.to_vec();
                crate::query::bind_event(game, &applied.leaf.events()[0].binds, event, &mut bound);
                due.add(Scope { bound: &bound, ..its }.prices(&applied.leaf.cost));
            }
        };
        for event in self.choosings(picks) {
            let target = event.object().and_then(|id| game.on_board(id)).filter(|it| it.has_keyword(keyword::DEFLECT));
            if let Some(target) = target.filter(|it| !game.mode.allied(it.controller, self.play.player()))
                && !scope.ignores(keyword::DEFLECT, &event, own)
            {
                game.used_keyword(target, keyword::DEFLECT);
                due.add(ResourceCost::generic(0, game.keyword_value(target, keyword::DEFLECT)));
            }
            applied_costs(&event, &mut due);
        }
        if game.layers.classes().contains(Class::APPLIED_COST)
            && self.play.is_played()
            && (self.play.is_card() || self.play.object.has(crate::Flags::ACTIVATED))
        {
            applied_costs(&self.play.event(picks.location), &mut due);
        }
        due
    }

    fn adjustments(&self, scope: &Scope<'_, 'l>, own: &[Instance<'l>], outlook: Outlook) -> SmallVec<[Adjustment; 2]> {
        let mut found = SmallVec::<[Adjustment; 2]>::new();
        let Some(played) = scope.play.map(|play| play.object.into()) else { return found };
        for instance in self.game.layers.of(Class::COST).chain(own.iter().filter(|it| it.class.contains(Class::COST))) {
            let Some(Rule::Cost { of, each, component, change }) = instance.leaf.rule() else { continue };
            // The riders of an ability read its targets, and "I" in them is still its source.
            let is_rider = !self.play.is_card() && instance.source == self.play.object.id;
            if !is_rider && !instance.leaf.may_change_cost(self.play.object.types, true) {
                continue;
            }
            if !is_rider && !self.play.is_played() && speaks_of_playing(instance.leaf) {
                continue;
            }
            let hoped_for = outlook == Outlook::Hopeful && instance.leaf.reads_picks;
            let its = if is_rider { *scope } else { scope.of(instance) };
            if !(is_rider || its.has_anywhere(of, played)) || !(hoped_for || its.is_active(instance)) {
                continue;
            }
            let change = its.with(*each, played, |its| match &**change {
                CostChange::Increase { .. } if hoped_for => None,
                CostChange::Increase { price } => its.price(price).map(Change::More),
                CostChange::Ignoring { part } => Some(Change::Ignoring(*part)),
                CostChange::Decrease { price, minimum } => {
                    let domains = self.play.object.domains;
                    let options = match price {
                        Price::Either { options } => {
                            options.iter().map(|option| ResourceCost::of(option, domains)).collect()
                        }
                        Price::Times { resources, .. } if hoped_for && price.as_fixed().is_none() => {
                            [ResourceCost::of(resources, domains).times(u8::MAX.into())].into()
                        }
                        Price::CostOf { .. } if hoped_for => [ResourceCost::generic(i32::MAX, i32::MAX)].into(),
                        _ => [its.price(price).filter(|due| !due.is_free())?].into(),
                    };
                    Some(Change::Less(Discount {
                        options,
                        minimum: minimum.as_ref().map(|it| ResourceCost::of(it, domains)).unwrap_or_default(),
                    }))
                }
            });
            if let Some(change) = change {
                if outlook == Outlook::Exact {
                    self.game.used(instance.leaf);
                }
                found.push(Adjustment { component: *component, change });
            }
        }
        found
    }
}

/// Whether a change of cost is for abilities that are played: "that you play", "the first played each turn".
fn speaks_of_playing(leaf: &Leaf) -> bool {
    let is_playing = |node| match node {
        Node::EventPattern(event) => event.action == Action::Use,
        node => matches!(node, Node::Filter(Filter::In { zone: Zone::Chain })),
    };
    leaf.gates.iter().any(|(gate, _)| gate.contains_node(is_playing))
        || leaf.rule().is_some_and(|rule| rule.contains_node(is_playing))
}
