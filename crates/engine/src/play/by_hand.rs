//! Adding resources by hand: with priority, and whenever a payment is asked (430.3, 445.2.c).

use rift_ir::{Cost, Domain, Effect, Speed};

use super::draft::Stage;
use super::payment::Paying;
use super::picks::Planner;
use super::producer::Producer;
use super::total::Outlook;
use super::{Funds, Payment, ResourceCost};
use crate::fast_path::Window;
use crate::layers::Instance;
use crate::library::Class;
use crate::machine::Frame;
use crate::{Answer, Decision, Flags, Game, ObjectId, PlayerId, Question};

/// Who takes the choices that the engine can take for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Deciding {
    #[default]
    ByDefault,
    /// The player is asked: [`Question::Total`], [`Question::Payment`], [`Question::CostOrder`] and
    /// [`Question::BatchOrder`].
    ByHand,
}

/// Whether a rune may be recycled while it is ready, which wastes its Energy.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Waste {
    Allowed,
    Barred,
}

impl<'l> Game<'l> {
    pub fn deciding(&self, player: PlayerId) -> Deciding {
        if self.by_hand.has(player) { Deciding::ByHand } else { Deciding::ByDefault }
    }

    pub fn set_deciding(&mut self, player: PlayerId, deciding: Deciding) {
        self.by_hand = self.by_hand.without(player);
        if deciding == Deciding::ByHand {
            self.by_hand.add(player);
        }
    }

    /// Every answer that is not listed, for the player who is asked: adding resources, and changing who decides.
    pub fn further_options(&self) -> Vec<Answer> {
        let other = |player| if self.by_hand.has(player) { Deciding::ByDefault } else { Deciding::ByHand };
        let mut options = self.resource_options();
        options.extend(self.decision().map(|it| Answer::Decide { player: it.player, deciding: other(it.player) }));
        options
    }

    /// The further answers that add resources by hand, for a player who has priority or is asked whether to pay. The
    /// same question is then asked again.
    pub fn resource_options(&self) -> Vec<Answer> {
        let mut options = Vec::new();
        let Some(&Decision { player, question, .. }) = self.decision() else { return options };
        if matches!(question, Question::Priority) {
            self.list_runes(player, Waste::Allowed, &mut options);
            self.list_activations(&self.window(player), |it| it.leaf.adds_while_paying(), &mut options);
        } else if self.asked_to_pay(player, question).is_some() {
            self.list_runes(player, Waste::Allowed, &mut options);
            self.list_activations(&self.paying_window(player), adds, &mut options);
        }
        options
    }

    fn list_runes(&self, player: PlayerId, waste: Waste, options: &mut Vec<Answer>) {
        for rune in self.players[player.index()].runes.iter().map(|&slot| self.at(slot)) {
            let is_ready = !rune.has(Flags::EXHAUSTED);
            options.extend(is_ready.then_some(Answer::ExhaustRune { rune: rune.id }));
            let domain = Domain::ALL.into_iter().find(|&domain| rune.has_domain(domain)).unwrap_or(Domain::Fury);
            options.extend(
                (waste == Waste::Allowed || !is_ready).then_some(Answer::RecycleRune { rune: rune.id, domain }),
            );
        }
    }

    fn paying_window(&self, player: PlayerId) -> Window {
        let mut window = self.window(player);
        window.needs = Some(Speed::Reaction);
        window
    }

    /// Whether the player can pay, if the question that the frame on top waits on is whether to pay resources.
    fn asked_to_pay(&self, player: PlayerId, question: Question<'l>) -> Option<bool> {
        let yes_or_no = matches!(question, Question::May | Question::AddedCost);
        match self.stack.last()? {
            Frame::Draft(draft) => {
                let mut play = draft.play.clone();
                play.means = self.means(play.player());
                let planner = Planner { game: self, play: &play };
                match (draft.stage, question) {
                    (Stage::Offered, _) => play.leaf.filter(|it| it.cost.has_price).map(|_| planner.is_possible()),
                    (Stage::Confirming, _) => Some(planner.affordable(&draft.picks, Outlook::Exact).is_some()),
                    (Stage::Choosing, Question::OptionalCost { cost, .. }) if has_price(cost) => {
                        Some(planner.options(&draft.picks).contains(&Answer::Yes))
                    }
                    _ => None,
                }
            }
            Frame::Effect(cursor) if yes_or_no || matches!(question, Question::Number) => {
                let scope = self.scope().performed_by(player);
                match cursor.effect {
                    Effect::Unless { cost, .. } => has_price(cost).then(|| scope.can_pay(cost)),
                    Effect::May { effect } => begins_by_paying(effect).then(|| scope.can_begin(effect)),
                    effect => begins_by_paying(effect).then(|| scope.can_begin(effect)),
                }
            }
            Frame::Batch(batch) if yes_or_no => {
                let (head, bindings, cost) = batch.asked_cost().filter(|(.., cost)| has_price(cost))?;
                Some(self.scope_with(head, &bindings.things).can_pay(cost))
            }
            _ => None,
        }
    }

    /// Takes one of [`Self::resource_options`] at a question that is not priority.
    pub(crate) fn add_before_answering(&mut self, answer: Answer) {
        let Decision { player, question, source, .. } = self.decision;
        self.asking = false;
        self.stack.push(Frame::AskAgain(Box::new(Asked { player, question, source })));
        self.add_by_hand(player, answer);
    }

    pub(crate) fn ask_again(&mut self, Asked { player, question, source }: Asked<'l>) {
        if let Some(Frame::Draft(draft)) = self.stack.last() {
            let means = self.means(draft.play.player());
            if let Some(Frame::Draft(draft)) = self.stack.last_mut() {
                draft.play.means = means;
            }
        }
        // Those that have no answer yet ask by themselves.
        if matches!(question, Question::May | Question::AddedCost) {
            self.ask_whether(player, question, source, self.asked_to_pay(player, question) == Some(true));
        }
    }

    fn add_by_hand(&mut self, player: PlayerId, answer: Answer) {
        match answer {
            Answer::ExhaustRune { rune } => self.tap_rune(player, rune, None),
            Answer::RecycleRune { rune, domain } => self.tap_rune(player, rune, Some(domain)),
            Answer::Activate { source, nth } => {
                let window = self.paying_window(player);
                let play = self.activations_of(source).nth(nth.into()).map(|it| self.ability_in(it, &window));
                if let Some(mut play) = play {
                    self.put_pending(&mut play);
                    self.push_draft(super::Draft::of(|| play), Stage::Choosing);
                }
            }
            _ => {}
        }
    }

    /// Lets a player add resources for a payment until they are done. Only what leaves it affordable is offered.
    pub(super) fn continue_by_hand(&mut self, mut paying: Box<Paying<'l>>, answer: Option<Answer>) {
        let (payment, mut ways) = (paying.payment, std::mem::take(&mut paying.ways));
        let (player, source) = (payment.player, payment.purpose.map(|it| it.id).or_else(|| self.running_for(&payment)));
        match answer {
            None => {
                let options = self.payment_options(&paying);
                self.stack.push(Frame::Pay(paying));
                return self.ask(player, Question::Payment, source, options);
            }
            Some(Answer::Done) => return self.pay_by_default(payment, &paying.busy),
            Some(Answer::Activate { source, nth }) => {
                ways = self.activations_of(source).nth(nth.into()).map_or(ways, |it| self.helpful_ways(it, &paying));
            }
            Some(answer) => ways.retain(|way| way.answer() == Some(answer)),
        }
        let first = ways.first().copied();
        if let Some((way, question)) = first.and_then(|way| Some((way, way.question()?))).filter(|_| ways.len() > 1) {
            let options = ways.iter().filter_map(Producer::answer).collect();
            paying.ways = ways;
            self.stack.push(Frame::Pay(paying));
            return self.ask(player, question, Some(way.instance.source), options);
        }
        self.stack.push(Frame::Pay(paying));
        match first {
            Some(way) => self.use_producer(&way),
            None => answer.into_iter().for_each(|answer| self.add_by_hand(player, answer)),
        }
    }

    /// What is to be paid, if the pending decision is a [`Question::Payment`].
    pub fn payment_due(&self) -> Option<rift_ir::Resources> {
        let decision = self.decision().filter(|it| matches!(it.question, Question::Payment))?;
        self.served_by(decision.player).map(|paying| paying.payment.due.resources())
    }

    fn running_for(&self, payment: &Payment) -> Option<ObjectId> {
        self.contexts.get(payment.context?)?.head.means()
    }

    fn payment_options(&self, paying: &Paying<'l>) -> Vec<Answer> {
        let (payment, means) = (&paying.payment, self.means(paying.payment.player));
        let mut options = vec![Answer::Done];
        let without_one = Funds { energy: means.energy - 1, ..means };
        let waste = if self.affords(payment, without_one, &paying.busy) { Waste::Allowed } else { Waste::Barred };
        self.list_runes(payment.player, waste, &mut options);
        let is_helpful = |it: &Instance<'l>| {
            let is_spare = || {
                let due = self.scope_of(it).prices(&it.leaf.cost);
                !it.leaf.plan.is_empty() && self.affords_after(paying, it.source, due, Funds::default())
            };
            adds(it) && !paying.busy.contains(&it.source) && (!self.helpful_ways(it, paying).is_empty() || is_spare())
        };
        self.list_activations(&self.paying_window(payment.player), is_helpful, &mut options);
        options
    }

    /// The ways of using an Add ability after which a payment can still be made.
    fn helpful_ways(&self, instance: &Instance<'l>, paying: &Paying<'l>) -> Vec<Producer<'l>> {
        let mut ways = Vec::new();
        self.ways_to_use(instance, &paying.payment, &paying.busy, &mut ways);
        ways.retain(|way| self.affords_after(paying, instance.source, way.costs, way.gives));
        ways
    }

    fn affords_after(&self, paying: &Paying<'l>, source: ObjectId, costs: ResourceCost, gives: Funds) -> bool {
        let (mut both, mut means) = (paying.payment, self.means(paying.payment.player));
        let can_start = means.covers(&costs);
        both.due.add(costs);
        means.add(gives);
        can_start && self.producers_for(&both, means, &[&paying.busy[..], &[source]].concat()).is_some()
    }
}

/// A question that waits while its player adds resources.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Asked<'l> {
    player: PlayerId,
    question: Question<'l>,
    source: Option<ObjectId>,
}

fn adds(instance: &Instance) -> bool {
    instance.class.contains(Class::ADDS)
}

fn has_price(cost: &Cost) -> bool {
    cost.steps.iter().any(begins_by_paying)
}

pub(crate) fn begins_by_paying(effect: &Effect) -> bool {
    match effect {
        Effect::Pay { .. } => true,
        Effect::Costed { cost, .. } => has_price(cost),
        Effect::Record { effect, .. } => begins_by_paying(effect),
        Effect::Sequence { effects } => effects.first().is_some_and(begins_by_paying),
        Effect::Either { options } => options.iter().any(begins_by_paying),
        _ => false,
    }
}
