//! Whether a card or an ability can be played, in the usual cases that are clear without a search.

use std::ops::ControlFlow;

use rift_ir::{Action, Choice, CostChange, Price, Rule, Speed, Zone};

use super::FastPaths;
use crate::context::Head;
use crate::layers::{Instance, Modification};
use crate::library::{Ask, Bearing, Class, Leaf, Planned, keyword};
use crate::play::{Funds, Payment, speed_of};
use crate::query::{InPlay, Scope};
use crate::{Game, Object, PlayerId};

/// A player's chance to act.
pub(crate) struct Window {
    pub player: PlayerId,
    /// The permission that acting now takes (308.1.a, 309.1.a).
    pub needs: Option<Speed>,
    /// Whether an effect may have changed a card off the board, or short cuts are off.
    pub is_unusual: bool,
    available: Means,
}

/// What a player could pay with.
struct Means {
    means: Funds,
    /// The most Energy that they could pay, if they have anything to pay with besides their means.
    most_energy: Option<i32>,
}

/// The classes of the passives that can bear on a play.
const BEARING: Class = Class::PERMIT.union(Class::COST).union(HINDERING);
const HINDERING: Class = Class::FORBID.union(Class::APPLIED_COST).union(Class::EXTRA).union(Class::GRANTS_IN_PLAY);

impl Means {
    fn lacks_energy(&self, energy: i32) -> bool {
        self.most_energy.unwrap_or(self.means.energy) < energy
    }
}

impl Window {
    pub fn means(&self) -> Funds {
        self.available.means
    }
}

impl<'l> Game<'l> {
    #[inline(always)]
    pub(crate) fn window(&self, player: PlayerId) -> Window {
        let needs = if self.chain.is_empty() { self.showdown.map(|_| Speed::Action) } else { Some(Speed::Reaction) };
        let is_given = |modification: &Modification| self.at(modification.to.slot).zone != Zone::Board;
        let is_unusual = self.fast_paths == FastPaths::Avoided
            || !self.awaiting.is_empty()
            || self.modifications.iter().any(is_given);
        let means = self.means(player);
        let most_energy = self.most_added(player).map(|it| it.saturating_add(means.energy));
        Window { player, needs, is_unusual, available: Means { means, most_energy } }
    }

    /// Whether a card that is not facedown is too slow to be played now.
    #[inline(always)]
    pub(crate) fn is_plainly_untimely(&self, card: &Object, window: &Window) -> bool {
        speed_of(card) < window.needs
            && !window.is_unusual
            && !(self.layers.classes() | self.definition(card).text.own).contains(Class::TIMING)
    }

    /// Whether a card in a hand takes more Energy than its player has, and nothing can help.
    #[inline(always)]
    pub(crate) fn is_plainly_too_dear(&self, card: &Object, window: &Window) -> bool {
        let definition = self.definition(card);
        window.available.lacks_energy(definition.cost.energy)
            && !(window.is_unusual | definition.text.may_cheapen)
            && !self.layers.summary.on_playing.contains(Bearing::HELPS)
            && speed_of(card) >= window.needs
    }

    #[inline]
    pub(crate) fn may_have_timely_activation(&self, window: &Window) -> bool {
        window.needs.is_none() || window.is_unusual || self.layers.summary.on_playing.contains(Bearing::IS_QUICK)
    }

    #[inline(always)]
    pub(crate) fn is_plainly_playable(&self, card: &Object, window: &Window) -> Option<bool> {
        match card.zone {
            _ if window.is_unusual || speed_of(card) < window.needs => None,
            Zone::Facedown => None,
            Zone::Hand | Zone::ChampionZone => self.is_plainly_playable_from_hand(card, window),
            _ => self.is_too_dear_elsewhere(card, window).then_some(false),
        }
    }

    #[inline(always)]
    fn is_plainly_playable_from_hand(&self, card: &Object, window: &Window) -> Option<bool> {
        let definition = self.definition(card);
        let (text, others) = (&definition.text, self.layers.summary.on_playing);
        if !window.available.means.covers(&definition.cost)
            && let ControlFlow::Break(answer) = self.judge_shortfall(card, window)
        {
            return answer;
        }
        if text.may_hinder || (others.contains(Bearing::HINDERS) && self.is_maybe_hindered(card, window.player)) {
            return None;
        }
        if card.is_permanent() { Some(true) } else { self.has_targets_in_hand(card, window.player) }
    }

    /// Goes on only if Add abilities make up what a player lacks for a card.
    #[inline(never)]
    fn judge_shortfall(&self, card: &Object, window: &Window) -> ControlFlow<Option<bool>> {
        let (definition, available) = (self.definition(card), &window.available);
        if (definition.text.may_cheapen || self.layers.summary.on_playing.contains(Bearing::HELPS))
            && let Some(discount) = self.most_discount(card, window.player)
        {
            let least = definition.cost.energy.saturating_sub(discount);
            return ControlFlow::Break(available.lacks_energy(least).then_some(false));
        }
        if available.most_energy.is_none() || available.lacks_energy(definition.cost.energy) {
            return ControlFlow::Break(Some(false));
        }
        let payment = Payment { player: window.player, due: definition.cost, purpose: Some(*card), context: None };
        if !self.affords(&payment, available.means, &[]) {
            return ControlFlow::Break((!self.may_gain_in_play(card)).then_some(false));
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn has_targets_in_hand(&self, spell: &Object, player: PlayerId) -> Option<bool> {
        match self.definition(spell).text.instructions() {
            Some(leaf) if !leaf.plan.is_empty() => self.as_if_played(spell, player, |it| it.has_all_targets(leaf)),
            _ => Some(true),
        }
    }

    /// Reads the game as if a card in a hand were being played, with nothing chosen.
    #[inline]
    fn as_if_played<R>(&self, card: &Object, player: PlayerId, read: impl FnOnce(&Scope<'_, 'l>) -> R) -> R {
        let played = Object { zone: Zone::Chain, played_from: Some(card.zone), ..*card };
        let head = Head { item: Some(card.id), ..Head::new(card.id.into(), player) };
        read(&self.scope_with(head, &[]).playing(&InPlay::of(&played)))
    }

    /// The passives of other cards that may bear on playing one from a hand in some way, if they are active.
    #[inline]
    fn bearing_on(&self, card: &Object, how: Bearing) -> impl Iterator<Item = &Instance<'l>> {
        let types = card.types;
        self.layers.of(BEARING).filter(move |it| {
            let hints = &it.leaf.hints;
            hints.summary.on_playing.contains(how) && types & hints.subject_types == hints.subject_types
        })
    }

    #[inline(never)]
    fn is_maybe_hindered(&self, card: &Object, player: PlayerId) -> bool {
        let mut passives = self.bearing_on(card, Bearing::HINDERS);
        passives.any(|it| self.as_if_played(card, player, |scope| scope.may_apply(it, card)))
    }

    /// No less than the Energy that passives could take off a card's cost, if any could help to play it.
    fn most_discount(&self, card: &Object, player: PlayerId) -> Option<i32> {
        let own = self.definition(card).text.leaves.iter().filter(|leaf| leaf.hints.cheapens);
        let own = own.map(|leaf| self.as_if_played(card, player, |scope| scope.most_discount(leaf)));
        let others = self.bearing_on(card, Bearing::HELPS).filter_map(|it| {
            self.as_if_played(card, player, |scope| {
                scope.may_apply(it, card).then(|| scope.of(it).most_discount(it.leaf))
            })
        });
        own.chain(others).reduce(i32::saturating_add)
    }

    fn may_gain_in_play(&self, card: &Object) -> bool {
        (self.layers.classes() | self.definition(card).text.own).contains(Class::GRANTS_IN_PLAY)
    }

    /// Whether only a card's own text lets it be played from where it is, and for more than the player has.
    fn is_too_dear_elsewhere(&self, card: &Object, window: &Window) -> bool {
        let summary = &self.layers.summary;
        window.available.lacks_energy(self.definition(card).text.least_energy_elsewhere)
            && !summary.permits.has(Action::Play)
            && !summary.on_playing.contains(Bearing::HELPS)
    }

    /// For an ability that is timely, and whose source is ready if it must be.
    pub(crate) fn is_plainly_usable(&self, instance: &Instance<'l>, window: &Window) -> Option<bool> {
        let (leaf, cost) = (instance.leaf, &instance.leaf.cost);
        let is_fixed = |price: &&Price| price.as_fixed().is_some();
        if window.is_unusual
            || !cost.prices.iter().all(is_fixed)
            || !cost.options.is_empty()
            || !leaf.riders.is_empty()
            || self.may_change_cost(0, false)
        {
            return None;
        }
        let scope = self.scope_of(instance);
        if !cost.prices.is_empty() {
            let (available, due) = (&window.available, scope.prices(cost));
            if !available.means.covers(&due) {
                return (available.most_energy.is_none() || available.lacks_energy(due.energy)).then_some(false);
            }
        }
        let is_hindered = self.layers.classes().intersects(HINDERING);
        let is_on_board = self.at(instance.source.slot).zone == Zone::Board && instance.delayed.is_none();
        if is_hindered || !is_on_board || cost.steps.len() > usize::from(cost.exhausts_source) {
            return None;
        }
        scope.has_all_targets(leaf)
    }

    /// Whether no passive could open or close a location to a card whose own abilities are of these classes.
    #[inline]
    pub(crate) fn goes_to_usual_places(&self, own: Class) -> bool {
        self.fast_paths == FastPaths::Taken && !(self.layers.classes() | own).intersects(Class::FORBID | Class::PERMIT)
    }

    /// Whether a passive could change the cost of something with these types. An ability has none.
    #[inline]
    pub(crate) fn may_change_cost(&self, types: u8, has_extras: bool) -> bool {
        self.layers.classes().contains(Class::COST)
            && self.layers.of(Class::COST).any(|it| it.leaf.may_change_cost(types, has_extras))
    }
}

impl<'l> Scope<'_, 'l> {
    /// Whether another card's passive could apply to the card being played, whatever is chosen for it.
    fn may_apply(&self, passive: &Instance<'l>, card: &Object) -> bool {
        let its = self.of(passive);
        let is_subject = || match passive.leaf.rule().zip(self.play) {
            Some((Rule::Cost { of, .. }, play)) => {
                its.has_anywhere(of, play.object.into()) || self.game.may_gain_in_play(card)
            }
            _ => true,
        };
        passive.class.contains(Class::HEEDS_CHOICES) || (its.is_active(passive) && is_subject())
    }

    fn most_discount(&self, leaf: &Leaf) -> i32 {
        match leaf.rule().filter(|_| !leaf.class.contains(Class::HEEDS_CHOICES)) {
            Some(Rule::Cost { each: None, change, .. }) => match &**change {
                CostChange::Decrease { price: price @ Price::Times { .. }, .. } => {
                    self.price(price).map_or(0, |it| it.energy)
                }
                _ => i32::MAX,
            },
            _ => i32::MAX,
        }
    }

    /// Whether each choice of a play has enough candidates, unless that takes a search to tell.
    fn has_all_targets(&self, leaf: &Leaf) -> Option<bool> {
        for planned in &leaf.plan {
            let Planned { ask: Ask::Choice { choice, split: None }, guards, is_free } = planned else { return None };
            if !guards.is_empty() || leaf.hints.plans_by_payment {
                return None;
            }
            if !self.has_targets(choice, self.bounds(choice).0, &[])? {
                return Some(false);
            }
            if !is_free {
                return None;
            }
        }
        Some(true)
    }

    /// Whether a choice has enough candidates besides those that are `taken`, unless Deflect could decide that.
    pub(crate) fn has_targets(&self, choice: &Choice, needed: usize, taken: &[crate::Entity]) -> Option<bool> {
        let (mut plain, mut dear) = (0, 0);
        let enough = needed == 0
            || self.any_candidate(choice, |seen| {
                let count =
                    if seen.object.is_some_and(|it| it.has_keyword(keyword::DEFLECT)) { &mut dear } else { &mut plain };
                *count += usize::from(!taken.contains(&seen.thing.entity));
                plain >= needed
            });
        (enough || plain + dear < needed).then_some(enough)
    }
}
