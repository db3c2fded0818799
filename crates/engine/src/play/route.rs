//! The terms on which a card is played, and where to.

use rift_ir::{Action, Arrival, CostPart, Precedence, Pricing, Rule, Speed, Status, Terms, Zone};

use super::ResourceCost;
use super::proposal::{Origin, Proposal};
use super::requirement::{Described, precedence_of};
use crate::layers::Instance;
use crate::library::{Class, CostPlan, Leaf, keyword};
use crate::query::Scope;
use crate::{End, Event, Game, How, Location, Locations, Object, Way};

/// One set of terms on which a card or ability can be played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Route<'l> {
    /// The permission that offers it.
    pub permit: Option<Instance<'l>>,
    /// The resources that stand in for the base cost (356.1.a).
    pub base: Option<ResourceCost>,
    /// The other steps of that cost.
    pub cost: Option<&'l CostPlan<'l>>,
    pub ignoring: Option<CostPart>,
    pub less: ResourceCost,
    pub speed: Option<Speed>,
    pub afterwards: Option<Zone>,
}

/// How an effect has a card or token played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Order<'l> {
    pub route: Route<'l>,
    pub status: Option<Status>,
    pub to: Option<Locations>,
    /// How `to` is found again at finalization, if it depends on the board.
    pub described: Option<Described<'l>>,
    pub also_to: Locations,
    /// What a token is given.
    pub gains: &'l [Leaf<'l>],
}

impl Order<'_> {
    pub(crate) fn confine_to(&mut self, location: Location) {
        (self.to, self.described) = (Some([location].into_iter().collect()), None);
    }
}

impl<'l> Scope<'_, 'l> {
    pub(crate) fn route(&self, terms: &'l Terms, plan: Option<&'l CostPlan<'l>>) -> Route<'l> {
        let mut route = Route { speed: terms.speed, afterwards: terms.afterwards, ..Route::default() };
        match &terms.pricing {
            Some(Pricing::For { cost }) => {
                route.cost = plan.or_else(|| self.game.library.cost_plan(cost));
                route.base = Some(route.cost.map(|plan| self.prices(plan)).unwrap_or_default());
            }
            Some(Pricing::Ignoring { part }) => route.ignoring = Some(*part),
            Some(Pricing::Decrease { price }) => route.less = self.price(price).unwrap_or_default(),
            None => {}
        }
        route
    }

    #[inline]
    pub(crate) fn prices(&self, plan: &CostPlan) -> ResourceCost {
        let known = plan.fixed_sum.filter(|_| self.game.fast_paths == crate::FastPaths::Taken);
        known.unwrap_or_else(|| self.add_up_prices(plan))
    }

    fn add_up_prices(&self, plan: &CostPlan) -> ResourceCost {
        plan.prices.iter().filter_map(|price| self.price(price)).fold(ResourceCost::default(), |mut sum, price| {
            sum.add(price);
            sum
        })
    }

    pub(crate) fn order(&self, arrival: &'l Arrival, route: Route<'l>) -> Order<'l> {
        Order {
            route,
            status: arrival.status,
            to: arrival.to.as_ref().map(|to| self.locations(to)),
            described: arrival.to.as_ref().and_then(|to| self.described(to.selector())),
            also_to: arrival.also_to.as_ref().map(|to| self.locations(to)).unwrap_or_default(),
            gains: &[],
        }
    }
}

impl<'l> Proposal<'l> {
    /// The event of playing it.
    pub fn event(&self, to: Option<Location>) -> Event {
        let action = if self.is_card() { Action::Play } else { Action::Use };
        Event {
            subject: Some(self.object.id.into()),
            from: self.object.played_from.map_or(End::None, End::Zone),
            to: to.map_or(End::None, End::At),
            at: to.or(self.object.location),
            how: How::FINALIZED,
            ..Event::by(action, self.player())
        }
    }

    /// Finds the ways in which a player may play the card of their own accord.
    pub(super) fn find_routes(&mut self, game: &Game<'l>) {
        let from = self.object.played_from;
        let is_usual = matches!(from, Some(Zone::Hand | Zone::ChampionZone)) && self.object.owner == self.player();
        if is_usual {
            self.routes.push(Route::default());
        } else if from == Some(Zone::Facedown) {
            // 811.1.b
            self.routes.push(Route {
                ignoring: Some(CostPart::Base),
                speed: Some(Speed::Reaction),
                ..Route::default()
            });
        }
        let permits = || {
            game.layers.of(Class::PERMIT).chain(&self.own).filter_map(|permit| match permit.leaf.rule()? {
                Rule::Permit { event, terms } if event.action == Action::Play => Some((event, terms)),
                _ => None,
            })
        };
        if !permits().any(|(event, terms)| is_route(event, terms) || event.to.is_none()) {
            return;
        }
        let names_location = permits().any(|(event, terms)| is_route(event, terms) && event.to.is_some());
        let mut found = Vec::new();
        let mut speed = None;
        self.look(game, |scope| {
            for to in std::iter::once(None).chain(game.all_locations().filter(|_| names_location).map(Some)) {
                for (permit, its) in scope.find(Class::PERMIT, &self.event(to), &self.own) {
                    let Some(Rule::Permit { event, terms }) = permit.leaf.rule() else { continue };
                    let is_new = found.iter().all(|it: &Route| it.permit.is_none_or(|it| it.key() != permit.key()));
                    if !is_route(event, terms) {
                        speed = speed.max(terms.speed.filter(|_| to.is_none()));
                    } else if is_new
                        && (event.from.is_some() || is_usual)
                        && game.has_uses(permit.leaf, || permit.key())
                    {
                        found.push(Route { permit: Some(*permit), ..its.route(terms, Some(&permit.leaf.cost)) });
                    }
                }
            }
        });
        self.routes.extend(found);
        self.routes.iter_mut().for_each(|route| route.speed = route.speed.max(speed));
    }

    pub fn way(&self, route: usize) -> Way {
        let nth = self.routes[..route].iter().filter(|route| route.permit.is_some()).count() as u8;
        self.routes[route].permit.map_or(Way::Usual, |permit| Way::Alternative { source: permit.source, nth })
    }

    /// Whether it may be played now wherever it goes (358.4).
    pub fn is_timely(&self, route: &Route) -> bool {
        let Origin::Discretion { needs } = self.origin else { return true };
        self.speed.max(route.speed) >= needs
    }

    /// Whether no effect, and no place where it was hidden, has a say in where it is played to.
    pub fn is_own_choice_of_place(&self) -> bool {
        matches!(self.origin, Origin::Discretion { .. }) && self.head.hidden_at.is_none()
    }

    /// Whether a permanent may be played to a location (355.2).
    pub fn may_enter(&self, scope: &Scope<'_, 'l>, route: &Route, own: &[Instance<'l>], to: Location) -> bool {
        let (game, player) = (scope.game, self.player());
        if !game.has_room_for(&self.object, to) {
            return false;
        }
        let (event, classes) =
            (|| self.event(Some(to)), own.iter().fold(game.layers.classes(), |all, it| all | it.class));
        if classes.contains(Class::FORBID) && scope.forbids(&event(), own) {
            return false;
        }
        let order = if let Origin::Effect(order) = &self.origin { Some(order) } else { None };
        let hidden_at = self.head.hidden_at.map(|at| [Location::Battlefield(at)].into_iter().collect());
        let ordered = order.and_then(|order| order.to);
        let fixed: Option<Locations> = ordered.or(hidden_at);
        let mut is_confined = false;
        if own.iter().any(|it| precedence_of(it) == Some(Precedence::Required)) {
            let meets = self.meets_requirements(scope, own, fixed, to);
            if !meets || fixed.is_some_and(|fixed| fixed.has(to)) {
                return meets;
            }
        } else if let Some(only) = fixed {
            if only.has(to) || ordered.is_some() {
                return only.has(to);
            }
            is_confined = true;
        }
        let is_usual = match to {
            Location::Base(_) => true,
            Location::Battlefield(index) => {
                self.object.is_unit() && game.battlefields[usize::from(index)].controller == Some(player)
            }
        };
        let timely = self.is_timely(route);
        (timely && !is_confined && (is_usual || order.is_some_and(|order| order.also_to.has(to))))
            || classes.contains(Class::PERMIT)
                && scope.find(Class::PERMIT, &event(), own).any(|(permit, _)| {
                    let Some(Rule::Permit { event, terms }) = permit.leaf.rule() else { return false };
                    let is_this_route = route.permit.is_some_and(|it| it.key() == permit.key());
                    let allows = event.to.is_some()
                        && (!is_confined || terms.precedence == Some(Precedence::EvenFromFacedown))
                        && (is_this_route || !is_route(event, terms))
                        && (timely || self.is_timely(&Route { speed: terms.speed, ..*route }));
                    if allows {
                        game.used(permit.leaf);
                    }
                    allows
                })
    }
}

/// Whether a permission is another way to play a card, and not just a further location or timing.
fn is_route(event: &rift_ir::EventPattern, terms: &Terms) -> bool {
    event.from.is_some() || terms.pricing.is_some() || terms.afterwards.is_some()
}

/// The timing that a card's keywords allow (806, 813).
#[inline]
pub(crate) fn speed_of(card: &Object) -> Option<Speed> {
    if card.has_keyword(keyword::REACTION) {
        Some(Speed::Reaction)
    } else {
        card.has_keyword(keyword::ACTION).then_some(Speed::Action)
    }
}

/// The keyword that allows a timing.
pub(super) fn keyword_of(speed: Option<Speed>) -> Option<crate::KeywordId> {
    speed.map(|speed| match speed {
        Speed::Reaction => keyword::REACTION,
        Speed::Action => keyword::ACTION,
    })
}
