//! Paying resources (357.1, 445). Runes and Add abilities are used as needed, so that nobody has to.

use rift_ir::{Action, Spending, Zone};
use smallvec::SmallVec;

use super::producer::Producer;
use super::resources::{PLAIN, power_of};
use super::{Funds, ResourceCost};
use crate::context::Head;
use crate::library::{Actions, Reads};
use crate::machine::Frame;
use crate::query::InPlay;
use crate::{End, Entry, Event, Flags, Game, How, Object, ObjectId, PlayerId, Slot};

pub(crate) type Runes = SmallVec<[Slot; 12]>;

/// A player's rune pool (166).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pool {
    pub funds: Funds,
    /// Pays for anything and never runs out, for tests.
    pub bottomless: bool,
}

/// Resources in a rune pool that may be spent only in some way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reserve<'l> {
    pub player: PlayerId,
    pub funds: Funds,
    pub only: &'l Spending,
    pub head: Head,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Payment {
    pub player: PlayerId,
    pub due: ResourceCost,
    /// The card or ability that is being played, if that is what it is for.
    pub purpose: Option<Object>,
    /// The running effect that asks for it.
    pub context: Option<usize>,
}

/// A payment that waits for Add abilities, or for its player.
#[derive(Clone, Debug)]
pub(crate) struct Paying<'l> {
    pub(super) payment: Payment,
    /// What the rest of the cost needs, and Add abilities must leave alone.
    pub(super) busy: Vec<ObjectId>,
    /// Whether its player is adding resources by hand.
    is_open: bool,
    /// The ways of using an Add ability that they are choosing among.
    pub(super) ways: Vec<Producer<'l>>,
}

impl<'l> Game<'l> {
    /// Whether a player with these means can pay, using Add abilities other than those of `busy` if need be.
    #[inline]
    pub(crate) fn affords(&self, payment: &Payment, means: Funds, busy: &[ObjectId]) -> bool {
        means.covers(&payment.due)
            || (self
                .most_added(payment.player)
                .is_some_and(|most| means.energy.saturating_add(most) >= payment.due.energy)
                && self.producers_for(payment, means, busy).is_some())
    }

    /// The restricted resources that may go to a payment.
    pub(super) fn reserved_for(&self, payment: &Payment) -> Funds {
        let mut funds = Funds::default();
        self.reserves.iter().filter(|it| self.may_spend(it, payment)).for_each(|reserve| funds.add(reserve.funds));
        funds
    }

    fn may_spend(&self, reserve: &Reserve, payment: &Payment) -> bool {
        reserve.player == payment.player && self.allows(reserve.only, reserve.head, payment)
    }

    pub(super) fn allows(&self, only: &Spending, head: Head, payment: &Payment) -> bool {
        let scope = self.scope_with(head, &[]);
        let is_for = |on, object| scope.playing(&InPlay::of(object)).has_anywhere(on, object.into());
        only.during.as_ref().is_none_or(|time| scope.is_during(time, self.moment()))
            && only.on.as_deref().is_none_or(|on| payment.purpose.as_ref().is_some_and(|object| is_for(on, object)))
    }

    /// Makes a payment that can be afforded.
    pub(crate) fn begin_payment(&mut self, payment: Payment, busy: &[ObjectId]) {
        let player = payment.player;
        let has_choice = || !payment.due.is_free() && !self.players[player.index()].pool.bottomless;
        if self.by_hand.has(player) && has_choice() && self.served_by(player).is_none() {
            let paying = Paying { payment, busy: busy.to_vec(), is_open: true, ways: Vec::new() };
            return self.stack.push(Frame::Pay(Box::new(paying)));
        }
        self.pay_by_default(payment, busy);
    }

    pub(super) fn pay_by_default(&mut self, payment: Payment, busy: &[ObjectId]) {
        let may_add =
            self.most_added(payment.player).is_some() && !self.players[payment.player.index()].pool.bottomless;
        let producers = if may_add { self.producers_by_default(&payment, busy) } else { Default::default() };
        if producers.is_empty() {
            return self.spend(&payment);
        }
        self.stack.push(Frame::Pay(Box::new(Paying {
            payment,
            busy: busy.to_vec(),
            is_open: false,
            ways: Vec::new(),
        })));
        producers.iter().rev().for_each(|producer| self.use_producer(producer));
    }

    pub(crate) fn continue_payment(&mut self, paying: Box<Paying<'l>>) {
        if paying.is_open {
            let answer = self.reply();
            return self.continue_by_hand(paying, answer);
        }
        self.spend(&paying.payment);
    }

    /// The payment that a player is using an Add ability for.
    #[inline]
    pub(crate) fn served_by(&self, player: PlayerId) -> Option<&Paying<'l>> {
        self.stack.iter().rev().find_map(|frame| match frame {
            Frame::Pay(paying) if paying.payment.player == player => Some(&**paying),
            _ => None,
        })
    }

    /// Whether an object is kept for the rest of a cost, while an Add ability is paid for (357.3).
    pub(crate) fn is_kept_for_cost(&self, player: PlayerId, object: ObjectId) -> bool {
        self.served_by(player).is_some_and(|paying| paying.busy.contains(&object))
    }

    /// Pays from the pool and with runes.
    fn spend(&mut self, payment: &Payment) {
        let Payment { player, due, .. } = *payment;
        let (mut exhausted, mut recycled) = (Runes::new(), Runes::new());
        if !self.players[player.index()].pool.bottomless
            && !due.is_free()
            && !self.spend_plainly(payment, &mut exhausted, &mut recycled)
        {
            let (pooled, in_runes) = self.hold_back(payment);
            (exhausted, recycled) = self.draw_on_runes(payment, in_runes);
            self.deduct(payment);
            self.players[player.index()].pool.funds.add(pooled);
        }
        self.use_runes(player, &exhausted, &recycled);
        self.log(|| Entry::Paid { player, resources: due.resources() });
        let with = payment.purpose.map(|it| it.id).or(payment.context.and_then(|it| self.contexts[it].head.means()));
        let paid = |action, amount| Event { amount, with, ..Event::by(action, player) };
        if payment.context.is_some() {
            let cause = crate::events::Cause { context: payment.context, details: None };
            self.record(&paid(Action::PAY_ENERGY, due.energy.saturating_add(due.power())), &cause);
        }
        if self.is_watched(Actions::of(Action::PAY_ENERGY) | Actions::of(Action::PAY_POWER)) {
            let events = [paid(Action::PAY_ENERGY, due.energy), paid(Action::PAY_POWER, due.power())];
            self.announce(&events.into_iter().filter(|event| event.amount > 0).collect::<crate::Events>());
        }
    }

    /// While an Add ability is paid for, keeps back the domains that the payment which it serves will need. Returns
    /// what it took out of the pool for that, and what is to stay in runes.
    #[inline]
    fn hold_back(&mut self, payment: &Payment) -> (Funds, Funds) {
        let Some(later) = self.served_by(payment.player).map(|it| it.payment) else { return Default::default() };
        let all = self.means(payment.player).set_aside(&later.due, &payment.due);
        let (mut in_runes, mut pooled) = (all, all);
        self.players[payment.player.index()].pool.funds.give_up(&mut in_runes);
        pooled.give_up(&mut { in_runes });
        (pooled, in_runes)
    }

    /// Picks the runes to exhaust and to recycle, and adds what they give to the pool. A ready rune that is recycled
    /// is exhausted first, so that its Energy is not lost.
    fn draw_on_runes(&mut self, payment: &Payment, mut aside: Funds) -> (Runes, Runes) {
        let own = &self.players[payment.player.index()];
        let have = self.floating(payment);
        let is_ready = |slot: &Slot| !self.at(*slot).has(Flags::EXHAUSTED);
        let mut gained = Funds::default();
        let mut recycled = Runes::new();
        if payment.due.has_power() && have.power_after(&payment.due).is_none() {
            own.runes.iter().for_each(|&slot| gained.power[power_of(self.at(slot))] += 1);
            let mut all = have;
            all.add(gained);
            // Each rune that the rest can do without is kept: first those that the hand needs, then the ready ones,
            // and among them the scarce ones.
            let kinds = payment.due.kinds_of_power();
            recycled.extend(own.runes.iter().copied().filter(|&slot| kinds >> power_of(self.at(slot)) & 1 != 0));
            (0..=PLAIN).filter(|kind| kinds >> kind & 1 == 0).for_each(|kind| gained.power[kind] = 0);
            recycled.sort_by_key(|slot| (!is_ready(slot), gained.power[power_of(self.at(*slot))]));
            if payment.due.is_flexible() && gained.power.iter().filter(|&&count| count > 0).count() > 1 {
                self.put_needed_first(payment, all, &mut recycled);
            }
            recycled.retain(|slot| {
                let kind = power_of(self.at(*slot));
                let is_kept = aside.power[kind] > 0;
                [&mut aside, &mut all, &mut gained].into_iter().for_each(|it| it.power[kind] -= u8::from(is_kept));
                !is_kept
            });
            let mut needed = 0u8;
            recycled.retain(|slot| {
                let kind = power_of(self.at(*slot));
                all.power[kind] -= 1;
                if needed >> kind & 1 != 0 || all.power_after(&payment.due).is_none() {
                    all.power[kind] += 1;
                    needed |= 1 << kind;
                    return true;
                }
                gained.power[kind] -= 1;
                false
            });
        }
        let mut exhausted: Runes = recycled.iter().copied().filter(is_ready).collect();
        let short = (payment.due.energy - have.energy - exhausted.len() as i32).max(0) as usize;
        exhausted.extend(own.runes.iter().copied().filter(|it| is_ready(it) && !recycled.contains(it)).take(short));
        gained.energy = exhausted.len() as i32;
        self.players[payment.player.index()].pool.funds.add(gained);
        (exhausted, recycled)
    }

    /// Sorts runes by how much the hand needs them, once the domains that a payment names are paid out of `all`.
    fn put_needed_first(&self, payment: &Payment, all: Funds, runes: &mut [Slot]) {
        let named = Funds::from(payment.due).domains();
        let left = Funds { energy: 0, power: all.power_after(&named).unwrap_or(all.power) };
        let mut needs = self.needs(payment.player, left);
        let mut ranked: SmallVec<[(u8, Slot); 12]> =
            runes.iter().map(|&slot| (needs.claim(power_of(self.at(slot))), slot)).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        runes.iter_mut().zip(ranked).for_each(|(rune, (_, slot))| *rune = slot);
    }

    /// Takes a cost out of the pool, restricted resources first.
    fn deduct(&mut self, payment: &Payment) {
        let have = self.floating(payment);
        let left = self.power_left(payment, have).map(|left| left.power);
        self.was_underpaid |= left.is_none() || have.energy < payment.due.energy;
        let left = left.unwrap_or_default();
        let mut owed = Funds { energy: payment.due.energy, power: std::array::from_fn(|it| have.power[it] - left[it]) };
        for index in 0..self.reserves.len() {
            if self.may_spend(&self.reserves[index], payment) {
                self.reserves[index].funds.give_up(&mut owed);
            }
        }
        self.reserves.retain(|reserve| reserve.funds.total() > 0);
        self.players[payment.player.index()].pool.funds.give_up(&mut owed);
    }

    fn use_runes(&mut self, player: PlayerId, exhausted: &[Slot], recycled: &[Slot]) {
        let event = |game: &Self, action, slot| {
            let rune = game.at(slot);
            Event { subject: Some(rune.id.into()), at: rune.location, ..Event::by(action, player) }
        };
        let home = End::At(crate::Location::Base(player));
        let recycle = |game: &Self, slot| Event {
            from: home,
            to: End::Zone(Zone::RuneDeck),
            how: How::BOTTOM,
            ..event(game, Action::Recycle, slot)
        };
        if self.watches(Action::Exhaust) {
            let events: crate::Events = exhausted.iter().map(|&slot| event(self, Action::Exhaust, slot)).collect();
            self.happen_all(events);
        } else if !exhausted.is_empty() {
            self.exhaust_runes(player, exhausted);
            self.touch(Reads::READINESS);
            self.witness_changes();
        }
        // Each is an ability of its own.
        for &slot in recycled {
            if self.unusual_runes || self.is_watched(recycle(self, slot).actions()) {
                self.happen([recycle(self, slot)]);
            } else {
                self.send(self.at(slot).id, &mut recycle(self, slot), None);
                self.witness_changes();
            }
        }
    }

    /// Uses one of a rune's two abilities by hand.
    pub(super) fn tap_rune(&mut self, player: PlayerId, rune: ObjectId, power: Option<rift_ir::Domain>) {
        self.note_added_item();
        let funds = &mut self.players[player.index()].pool.funds;
        match power {
            Some(domain) => {
                let kind = if self.objects[rune.slot.index()].domains == 0 { PLAIN } else { domain as usize };
                funds.power[kind] = funds.power[kind].saturating_add(1);
                self.use_runes(player, &[], &[rune.slot]);
            }
            None => {
                funds.energy += 1;
                self.use_runes(player, &[rune.slot], &[]);
            }
        }
    }

    /// Empties every rune pool (167).
    pub(crate) fn empty_pools(&mut self) {
        self.players.iter_mut().for_each(|player| player.pool.funds = Funds::default());
        self.reserves.clear();
    }
}
