//! What a player with priority may do (312, 338, 347, 410.1).

use rift_ir::{Action, Domain, Speed, Zone};

use super::picks::Planner;
use super::proposal::{Origin, Proposal};
use super::route::speed_of;
use super::{Funds, Payment};
use crate::context::Head;
use crate::layers::Instance;
use crate::library::{Ask, Class, Kind, Planned, keyword};
use crate::machine::Frame;
use crate::query::InPlay;
use crate::{Answer, Event, Flags, Game, Mode, Object, ObjectId, PlayerId, Question};

/// A player's chance to act.
#[derive(Clone, Copy)]
struct Window {
    player: PlayerId,
    /// The permission that acting now takes (308.1.a, 309.1.a).
    needs: Option<Speed>,
    means: Funds,
    /// The classes of the active passives that bear on playing a card from a hand.
    passives: Class,
}

const BEARS_ON_PLAY: Class = HELPS.union(Class::FORBID).union(Class::TOLL);
/// The passives that can make a card cheaper, or playable when it otherwise is not.
const HELPS: Class = Class::PERMIT.union(Class::GRANTS_IN_PLAY).union(Class::COST).union(Class::EXTRA);

impl<'l> Game<'l> {
    fn window(&self, player: PlayerId) -> Window {
        let needs = if self.chain.is_empty() { self.showdown.map(|_| Speed::Action) } else { Some(Speed::Reaction) };
        let active = self
            .layers
            .of(self.layers.on_playing & BEARS_ON_PLAY)
            .filter(|it| !it.leaf.on_playing.is_empty() && (it.leaf.reads_picks || self.scope_of(it).is_active(it)));
        let passives = active.fold(Class::empty(), |classes, it| classes | (it.leaf.on_playing & BEARS_ON_PLAY));
        Window { player, needs, means: self.means(player), passives }
    }

    /// Gives priority to whoever is due it.
    pub(crate) fn offer_priority(&mut self) {
        let player = self.priority_holder();
        let window = self.window(player);
        let mut options = self.new_options();
        let is_own_open_turn = window.needs.is_none() && player == self.turn.player;
        options.push(if is_own_open_turn { Answer::EndTurn } else { Answer::Pass });
        self.list_plays(&window, &mut options);
        if self.layers.classes.contains(Class::ACTIVATION) {
            self.list_activations(&window, |it| !adds_while_paying(it), &mut options);
        }
        if player == self.turn.player && self.chain.is_empty() {
            self.list_hidings(player, &mut options);
        }
        if is_own_open_turn {
            self.list_moves(player, &mut options);
            if self.mode == Mode::Teams && self.priority.may_invite() {
                options.push(Answer::Invite);
            }
        }
        self.stack.push(Frame::Priority);
        self.ask(player, Question::Priority, None, options);
    }

    /// The further answers that the player with priority may give, to add resources by hand.
    pub fn resource_options(&self) -> Vec<Answer> {
        let mut options = Vec::new();
        let Some(player) = self.decision().filter(|it| matches!(it.question, Question::Priority)).map(|it| it.player)
        else {
            return options;
        };
        for rune in self.players[player.index()].runes.iter().map(|&slot| self.at(slot)) {
            options.extend((!rune.has(Flags::EXHAUSTED)).then_some(Answer::ExhaustRune { rune: rune.id }));
            let domain = Domain::ALL.into_iter().find(|&domain| rune.has_domain(domain)).unwrap_or(Domain::Fury);
            options.push(Answer::RecycleRune { rune: rune.id, domain });
        }
        self.list_activations(&self.window(player), adds_while_paying, &mut options);
        options
    }

    fn list_plays(&self, window: &Window, options: &mut Vec<Answer>) {
        let own = &self.players[window.player.index()];
        let mut offer = |card: &Object| {
            if self.can_play(card, window) {
                options.push(Answer::Play { card: card.id });
            }
        };
        own.hand.iter().chain(&own.champion_zone).for_each(|&slot| offer(self.at(slot)));
        for card in self.facedown.iter().map(|&slot| self.at(slot)) {
            let reveal = || Event {
                subject: Some(card.id.into()),
                at: card.location,
                ..Event::by(Action::Reveal, window.player)
            };
            if card.controller == window.player
                && !card.has(Flags::JUST_HIDDEN)
                && !self.rules_scope().forbids(&reveal(), &[])
            {
                offer(card);
            }
        }
        // A permission for another zone gives no timing unless it says so.
        let gives_timing = self.layers.permits.has(Action::Play)
            && self
                .layers
                .of(Class::PERMIT)
                .any(|it| matches!(it.leaf.rule(), Some(rift_ir::Rule::Permit { terms, .. }) if terms.speed.is_some()));
        if self.opens_zones {
            let anyones = self.layers.permits.has(Action::Play);
            let piles = self.players.iter().flat_map(|it| it.trash.iter().chain(&it.banishment).chain(it.deck.last()));
            for card in piles.map(|&slot| self.at(slot)) {
                let may_be_timely = gives_timing
                    || self.definition(card).text.own.intersects(Class::GRANTS_IN_PLAY)
                    || self.definition(card).text.gives_own_timing
                    || !self.gifts.is_empty()
                    || self.layers.classes.contains(Class::GRANTS_IN_PLAY);
                if speed_of(card) < window.needs && !may_be_timely {
                    continue;
                }
                let its_own = || {
                    self.definition(card).text.own.contains(Class::PERMIT)
                        || self.gifts.iter().any(|it| it.to == card.id)
                };
                if (card.owner == window.player && (anyones || its_own())) || (anyones && card.zone == Zone::Banishment)
                {
                    offer(card);
                }
            }
        }
    }

    #[inline]
    fn can_play(&self, card: &Object, window: &Window) -> bool {
        (card.is_permanent() || card.is(rift_ir::CardType::Spell))
            && self
                .is_plainly_playable(card, window)
                .unwrap_or_else(|| Planner { game: self, play: &self.card_in(card, window) }.is_possible())
    }

    /// Whether a card can be played, in the usual case that is clear without a search.
    #[inline]
    fn is_plainly_playable(&self, card: &Object, window: &Window) -> Option<bool> {
        let (definition, others) = (self.definition(card), window.passives);
        let is_plain = matches!(card.zone, Zone::Hand | Zone::ChampionZone)
            && self.awaiting.is_empty()
            && self.gifts.iter().all(|gift| gift.to != card.id);
        if !is_plain || self.trace.is_some() {
            return None;
        }
        if speed_of(card) < window.needs {
            return (!(others | definition.text.own).intersects(Class::PERMIT | Class::GRANTS_IN_PLAY))
                .then_some(false);
        }
        let may_cheapen =
            others.intersects(HELPS - Class::COST) || (others.contains(Class::COST) && self.may_change_cost(card));
        if may_cheapen || definition.text.may_cheapen {
            return None;
        }
        if !window.means.covers(&definition.cost) {
            let payment = Payment { player: window.player, bill: definition.cost, purpose: Some(*card), context: None };
            if !self.affords(&payment, window.means, &[]) {
                return Some(false);
            }
        }
        if others.intersects(Class::FORBID | Class::TOLL) || definition.text.may_hinder {
            return None;
        }
        match definition.text.instructions().filter(|_| !card.is_permanent()).map_or(&[][..], |leaf| &leaf.plan) {
            [] => Some(true),
            [Planned { ask: Ask::Choice { choice, split: None }, guards }]
                if guards.is_empty() && choice.group.is_empty() && definition.text.own.is_empty() =>
            {
                self.has_plain_targets(choice, card, window.player)
            }
            _ => None,
        }
    }

    /// Whether another card's passive could change what a card costs without any optional cost.
    fn may_change_cost(&self, card: &Object) -> bool {
        let played = Object { zone: Zone::Chain, played_from: Some(card.zone), ..*card };
        self.layers.of(Class::COST).any(|it| match it.leaf.rule() {
            Some(rift_ir::Rule::Cost { of, component: None, .. }) => {
                it.leaf.reads_picks
                    || self.scope_of(it).playing(&InPlay::of(&played)).has_anywhere(of, (&played).into())
            }
            _ => false,
        })
    }

    /// Whether the resources in an ability's cost are out of reach, where nothing could reduce them.
    fn is_plainly_too_dear(&self, instance: &Instance<'l>, window: &Window) -> bool {
        let has_help = self.layers.classes.intersects(Class::COST | Class::ADDS)
            || !self.reserves.is_empty()
            || !instance.leaf.riders.is_empty();
        let is_fixed = |price: &&rift_ir::Price| price.as_fixed().is_some();
        !has_help
            && instance.leaf.cost.prices.iter().all(is_fixed)
            && !window.means.covers(&self.scope_of(instance).prices(&instance.leaf.cost))
    }

    /// Whether a spell's one choice has enough candidates, unless Deflect could decide that.
    fn has_plain_targets(&self, choice: &rift_ir::Choice, card: &Object, player: PlayerId) -> Option<bool> {
        let played = Object { zone: Zone::Chain, played_from: Some(card.zone), ..*card };
        let (play, head) = (InPlay::of(&played), Head { item: Some(card.id), ..Head::new(card.id.into(), player) });
        let scope = self.scope_with(head, &[]).playing(&play);
        let (needed, mut free, mut dear) = (scope.bounds(choice).0, 0, 0);
        let enough = needed == 0
            || scope.search(&choice.query, &mut |seen| {
                *if seen.object.is_some_and(|it| it.has_keyword(keyword::DEFLECT)) { &mut dear } else { &mut free } +=
                    1;
                free >= needed
            });
        (enough || free + dear < needed).then_some(enough)
    }

    fn card_in(&self, card: &Object, window: &Window) -> Proposal<'l> {
        self.propose_card(card, window.player, Origin::Discretion { needs: window.needs }, window.means)
    }

    /// An object's active activated abilities.
    pub(crate) fn activations_of(&self, source: ObjectId) -> impl Iterator<Item = &Instance<'l>> {
        self.layers.of(Class::ACTIVATION).filter(move |it| it.source == source && self.scope_of(it).is_active(it))
    }

    fn list_activations(&self, window: &Window, wanted: impl Fn(&Instance) -> bool, options: &mut Vec<Answer>) {
        for instance in self.layers.of(Class::ACTIVATION) {
            let Kind::Activation(activation) = instance.leaf.kind else { continue };
            let source = self.at(instance.source.slot);
            if activation.speed < window.needs
                || self.controller_of(source) != Some(window.player)
                || (instance.leaf.cost.exhausts_source && source.has(Flags::EXHAUSTED))
                || !wanted(instance)
                || self.is_plainly_too_dear(instance, window)
                || !self.may_use(instance, &self.scope_of(instance))
                || !(Planner { game: self, play: &self.ability_in(instance, window) }).is_possible()
            {
                continue;
            }
            let nth = self.activations_of(instance.source).position(|other| std::ptr::eq(other, instance));
            options.extend(
                nth.and_then(|nth| nth.try_into().ok()).map(|nth| Answer::Activate { source: instance.source, nth }),
            );
        }
    }

    fn ability_in(&self, instance: &Instance<'l>, window: &Window) -> Proposal<'l> {
        let scope = self.scope_of(instance);
        let object = self.ability_object(instance.leaf, &scope.head);
        self.propose_ability(*instance, object, scope.head, Origin::Discretion { needs: window.needs }, window.means)
    }

    pub(crate) fn act_on_priority(&mut self) {
        let (player, Some(answer)) = (self.decision.player, self.reply()) else { return };
        match answer {
            Answer::Pass => return self.pass(),
            Answer::Invite => return self.priority.invite(),
            Answer::ExhaustRune { rune } => return self.tap_rune(player, rune, None),
            Answer::RecycleRune { rune, domain } => return self.tap_rune(player, rune, Some(domain)),
            Answer::EndTurn => self.end_main_phase(),
            Answer::Play { card } => self.begin_play(self.card_in(self.at(card.slot), &self.window(player))),
            Answer::Activate { source, nth } => {
                let play =
                    self.activations_of(source).nth(nth.into()).map(|it| self.ability_in(it, &self.window(player)));
                play.into_iter().for_each(|play| self.begin_play(play));
            }
            Answer::Hide { card, at } => self.begin_hiding(player, card, at),
            Answer::Move { to } => self.begin_move(player, to),
            _ => {}
        }
        self.priority.acted();
    }
}

/// Whether payments use an ability by themselves, so that it need not be listed.
fn adds_while_paying(instance: &Instance) -> bool {
    let is_reaction = matches!(instance.leaf.kind, Kind::Activation(it) if it.speed == Some(Speed::Reaction));
    instance.class.contains(Class::ADDS)
        && is_reaction
        && instance.leaf.plan.is_empty()
        && instance.leaf.cost.choices.is_empty()
}
