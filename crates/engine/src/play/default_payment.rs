//! What pays when a player does not say: what is in the pool, then what is only exhausted, and last what is lost.
//! Where Power of several domains would do, the domains that the player's hand needs are kept.

use rift_ir::{Effect, Next, Node, Walk};

use super::producer::{Producer, Producers};
use super::resources::power_of;
use super::{Funds, Payment, ResourceCost};
use crate::{Game, ObjectId, PlayerId};

/// How a game pays for a player who does not pay by hand. A saved game records it, since it decides what is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DefaultPayment {
    /// Loses as little as it can, and looks at the hand.
    #[default]
    Sparing,
    /// Uses an Add ability only where runes fall short, and does not look at the hand.
    RunesFirst,
}

/// The Power that the cards in a hand would take.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    /// Enough for any one of them.
    pub each: Funds,
    /// Enough for as many of them together as can be.
    pub all: Funds,
}

impl Needs {
    /// How soon one of some Power of a kind is spent: 0 if the hand needs it most, and 2 if not at all. It is then
    /// counted as kept.
    pub fn claim(&mut self, kind: usize) -> u8 {
        let rank = u8::from(self.each.power[kind] == 0) + u8::from(self.all.power[kind] == 0);
        [&mut self.each, &mut self.all].into_iter().for_each(|it| it.power[kind] = it.power[kind].saturating_sub(1));
        rank
    }
}

impl<'l> Game<'l> {
    pub fn set_default_payment(&mut self, default_payment: DefaultPayment) {
        self.default_payment = default_payment;
    }

    /// What a player's pool holds that can go to a payment.
    pub(super) fn floating(&self, payment: &Payment) -> Funds {
        let mut funds = self.players[payment.player.index()].pool.funds;
        if !self.reserves.is_empty() {
            funds.add(self.reserved_for(payment));
        }
        funds
    }

    /// How much a payment would take beyond the pool, and how much of that is Power, which is the dearer.
    pub(super) fn outlay(&self, payment: &Payment) -> (i32, i32) {
        let floating =
            if self.default_payment == DefaultPayment::Sparing { self.floating(payment) } else { Funds::default() };
        let power = floating.power_short_of(&payment.due);
        ((payment.due.energy - floating.energy).max(0).saturating_add(power), power)
    }

    /// What the cards in a player's hand and Champion Zone would take out of some Power.
    pub(super) fn needs(&self, player: PlayerId, have: Funds) -> Needs {
        let (own, mut needs, mut left) = (&self.players[player.index()], Needs::default(), have);
        if self.default_payment == DefaultPayment::RunesFirst {
            return needs;
        }
        let costs =
            || own.hand.iter().chain(&own.champion_zone).map(|&slot| self.printed_cost(self.at(slot)).in_domains());
        // A card of several domains can often make do with what is kept for the others.
        for cost in costs().filter(|it| !it.is_flexible()).chain(costs().filter(ResourceCost::is_flexible)) {
            if !needs.each.covers(&cost)
                && let Some(rest) = have.power_after(&cost)
            {
                needs.each.power = std::array::from_fn(|it| needs.each.power[it].max(have.power[it] - rest[it]));
            }
            left.power = left.power_after(&cost).unwrap_or(left.power);
        }
        needs.all.power = std::array::from_fn(|it| needs.each.power[it].max(have.power[it] - left.power[it]));
        needs
    }

    /// The Power that is left of some in a pool after a payment, if that is enough.
    pub(super) fn power_left(&self, payment: &Payment, floating: Funds) -> Option<Funds> {
        let plain = Funds { energy: 0, power: floating.power_after(&payment.due)? };
        if !payment.due.is_flexible() || plain.total() == 0 {
            return Some(plain);
        }
        let kept = floating.set_aside(&self.wanted_beyond_runes(payment.player, floating), &payment.due);
        let mut rest = floating;
        rest.give_up(&mut { kept });
        let mut left = Funds { energy: 0, power: rest.power_after(&payment.due)? };
        left.add(kept);
        Some(left)
    }

    /// The Power of some `more` that the hand needs, and that the player's runes do not have.
    fn wanted_beyond_runes(&self, player: PlayerId, more: Funds) -> ResourceCost {
        let mut runes = Funds::default();
        for kind in self.players[player.index()].runes.iter().map(|&slot| power_of(self.at(slot))) {
            runes.power[kind] = runes.power[kind].saturating_add(1);
        }
        let mut have = runes;
        have.add(more);
        let mut wanted = self.needs(player, have).all;
        runes.give_up(&mut wanted);
        wanted.domains()
    }

    /// The Add abilities that a payment uses, in order, other than those of `busy`.
    pub(super) fn producers_by_default(&self, payment: &Payment, busy: &[ObjectId]) -> Producers<'l> {
        let means = self.means(payment.player);
        let (mut chosen, mut more_means, mut more_busy) = (self.sparing_runes(payment, busy), means, busy.to_vec());
        for producer in &chosen {
            more_means.add(producer.gives);
            more_busy.push(producer.instance.source);
        }
        if more_means.covers(&payment.due) {
            return chosen;
        }
        match self.producers_for(payment, more_means, &more_busy) {
            Some(more) => chosen.extend(more),
            // One of those is needed in another way.
            None => chosen = self.producers_for(payment, means, busy).unwrap_or_default(),
        }
        chosen
    }

    /// The Add abilities that take nothing but `[E]`, and give Power for which a rune would be recycled.
    fn sparing_runes(&self, payment: &Payment, busy: &[ObjectId]) -> Producers<'l> {
        let (mut chosen, mut have) = (Producers::new(), self.floating(payment));
        // An Add ability's own cost leaves the others to the payment that it serves.
        if self.default_payment == DefaultPayment::RunesFirst
            || have.power_short_of(&payment.due) == 0
            || self.served_by(payment.player).is_some()
        {
            return chosen;
        }
        let mut ways = self.ways_to_add(payment, busy);
        ways.retain(|way| way.comes_back());
        let mut offered = Funds::default();
        ways.iter().for_each(|way| offered.add(way.gives));
        let wanted = Funds::from(self.wanted_beyond_runes(payment.player, offered));
        // The less else a source is good for, the sooner it is used.
        ways.sort_by_key(|way| {
            let is_needed = way.gives.power.iter().zip(wanted.power).any(|(&gives, wanted)| gives > 0 && wanted > 0);
            let source = self.at(way.instance.source.slot);
            (source.is_unit(), !way.is_restricted(), way.gives.has_universal(), is_needed, -way.gives.total())
        });
        // What pays for a domain is taken before what pays for any.
        for due in [payment.due.in_domains(), payment.due] {
            for way in &ways {
                let mut more = have;
                more.add(way.gives);
                let is_unused = chosen.iter().all(|other| other.instance.source != way.instance.source);
                if is_unused && more.power_short_of(&due) < have.power_short_of(&due) {
                    have = more;
                    chosen.push(*way);
                }
            }
        }
        chosen
    }
}

impl Producer<'_> {
    /// Whether it only exhausts its source, and only adds.
    fn comes_back(&self) -> bool {
        let (leaf, mut only_adds) = (self.instance.leaf, true);
        leaf.effect().into_iter().for_each(|effect| {
            effect.walk(&mut |node| {
                if let Node::Effect(effect) = node {
                    only_adds &= matches!(
                        effect,
                        Effect::Add { .. }
                            | Effect::If { .. }
                            | Effect::Sequence { .. }
                            | Effect::Either { .. }
                            | Effect::Modes { .. }
                    );
                }
                Next::Descend
            });
        });
        only_adds && self.costs.is_free() && leaf.cost.steps.len() == usize::from(leaf.cost.exhausts_source)
    }

    fn is_restricted(&self) -> bool {
        let restricts = |node| matches!(node, Node::Effect(Effect::Add { only: Some(_), .. }));
        self.instance.leaf.effect().is_some_and(|effect| effect.contains_node(restricts))
    }
}
