//! What a player with priority may do (312, 338, 347, 411.1).

use rift_ir::Action;

use super::Draft;
use super::picks::Planner;
use super::proposal::{Origin, Proposal};
use crate::fast_path::Window;
use crate::layers::Instance;
use crate::library::{Bearing, Class, Kind};
use crate::machine::Frame;
use crate::query::InPlay;
use crate::{Answer, Event, FastPaths, Flags, Game, Mode, Object, ObjectId, Pace, PlayerId, Question};

impl<'l> Game<'l> {
    /// Gives priority to whoever is due it.
    pub(crate) fn offer_priority(&mut self) {
        let player = self.priority_holder();
        let window = self.window(player);
        let mut options = self.new_options();
        let is_own_open_turn = window.needs.is_none() && player == self.turn.player;
        options.push(if is_own_open_turn { Answer::EndTurn } else { Answer::Pass });
        self.list_plays(&window, &mut options);
        if self.layers.classes().contains(Class::ACTIVATION) && self.may_have_timely_activation(&window) {
            self.list_activations(&window, |it| !it.leaf.adds_while_paying(), &mut options);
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
        if matches!(options[..], [Answer::Pass]) && self.pace == Pace::Choices && self.fast_paths == FastPaths::Taken {
            self.decision.options = options;
            return self.pass();
        }
        self.stack.push(Frame::Priority);
        self.ask(player, Question::Priority, None, options);
    }

    fn list_plays(&self, window: &Window, options: &mut Vec<Answer>) {
        let own = &self.players[window.player.index()];
        for pile in [&own.hand, &own.champion_zone] {
            for card in pile.iter().map(|&slot| self.at(slot)) {
                if !self.is_plainly_untimely(card, window)
                    && !self.is_plainly_too_dear(card, window)
                    && self.can_play(card, window)
                {
                    options.push(Answer::Play { card: card.id });
                }
            }
        }
        if self.opens_zones || !self.facedown.is_empty() {
            self.list_plays_from_elsewhere(window, options);
        }
    }

    #[inline(never)]
    fn list_plays_from_elsewhere(&self, window: &Window, options: &mut Vec<Answer>) {
        let mut offer = |card: &Object| {
            if self.can_play(card, window) {
                options.push(Answer::Play { card: card.id });
            }
        };
        for card in self.facedown.iter().map(|&slot| self.at(slot)) {
            let reveal = || Event {
                subject: Some(card.id.into()),
                at: card.location,
                ..Event::by(Action::Reveal, window.player)
            };
            if card.controller == window.player
                && !card.has(Flags::JUST_HIDDEN)
                && !self.rules_scope().playing(&InPlay::of(card)).forbids(&reveal(), &[])
            {
                offer(card);
            }
        }
        if !self.opens_zones {
            return;
        }
        let summary = &self.layers.summary;
        let anyones = summary.permits.has(Action::Play);
        let is_opened = anyones || summary.on_playing.contains(Bearing::OPENS_ZONES);
        for (player, piles) in (0..).map(PlayerId).zip(&self.players) {
            if player != window.player {
                piles.banishment.iter().filter(|_| anyones).for_each(|&slot| offer(self.at(slot)));
                continue;
            }
            let is_given = |card: &Object| window.is_unusual && self.modifications.iter().any(|it| it.to == card.id);
            for pile in [&piles.trash[..], &piles.banishment, piles.deck.last().map_or(&[], std::slice::from_ref)] {
                for card in pile.iter().map(|&slot| self.at(slot)) {
                    let own = self.definition(card).text.own;
                    if (is_opened || own.intersects(Class::PERMIT | Class::GRANTS_IN_PLAY) || is_given(card))
                        && !self.is_plainly_untimely(card, window)
                    {
                        offer(card);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn can_play(&self, card: &Object, window: &Window) -> bool {
        (card.is_permanent() || card.is(rift_ir::CardType::Spell))
            && self.is_plainly_playable(card, window).unwrap_or_else(|| self.finds_a_way(card, window))
    }

    #[inline(never)]
    fn finds_a_way(&self, card: &Object, window: &Window) -> bool {
        Planner { game: self, play: &self.card_in(card, window) }.is_possible()
    }

    #[inline(always)]
    fn card_in(&self, card: &Object, window: &Window) -> Proposal<'l> {
        self.propose_card(card, window.player, Origin::Discretion { needs: window.needs }, window.means())
    }

    /// An object's active activated abilities.
    pub(crate) fn activations_of(&self, source: ObjectId) -> impl Iterator<Item = &Instance<'l>> {
        self.layers.of(Class::ACTIVATION).filter(move |it| it.source == source && self.scope_of(it).is_active(it))
    }

    pub(super) fn list_activations(
        &self,
        window: &Window,
        wanted: impl Fn(&Instance<'l>) -> bool,
        options: &mut Vec<Answer>,
    ) {
        for instance in self.layers.of(Class::ACTIVATION) {
            let Kind::Activation(activation) = instance.leaf.kind else { continue };
            let source = self.at(instance.source.slot);
            if activation.speed < window.needs
                || !activation.users.as_ref().map_or_else(
                    || self.controller_of(source) == Some(window.player),
                    |users| self.scope_of(instance).has(users, window.player.into()),
                )
                || (instance.leaf.cost.exhausts_source && source.has(Flags::EXHAUSTED))
                || !wanted(instance)
                || !self.can_use(instance, window)
            {
                continue;
            }
            let nth = self.activations_of(instance.source).position(|other| std::ptr::eq(other, instance));
            options.extend(
                nth.and_then(|nth| nth.try_into().ok()).map(|nth| Answer::Activate { source: instance.source, nth }),
            );
        }
    }

    fn can_use(&self, instance: &Instance<'l>, window: &Window) -> bool {
        let plain_answer = if has_users(instance) { None } else { self.is_plainly_usable(instance, window) };
        plain_answer != Some(false)
            && self.may_use(instance, &self.scope_of_use(instance, window.player))
            && (plain_answer.is_some()
                || Planner { game: self, play: &self.ability_in(instance, window) }.is_possible())
    }

    /// Whoever uses an ability controls it (191.5.a.2).
    fn scope_of_use(&self, instance: &Instance<'l>, player: PlayerId) -> crate::Scope<'_, 'l> {
        let scope = self.scope_of(instance);
        if has_users(instance) { crate::Scope { head: scope.head.controlled_by(player), ..scope } } else { scope }
    }

    pub(super) fn ability_in(&self, instance: &Instance<'l>, window: &Window) -> Proposal<'l> {
        let scope = self.scope_of_use(instance, window.player);
        let object = self.ability_object(instance.leaf, &scope.head);
        self.propose_ability(*instance, object, scope.head, Origin::Discretion { needs: window.needs }, window.means())
    }

    pub(crate) fn act_on_priority(&mut self) {
        let (player, Some(answer)) = (self.decision.player, self.reply()) else { return };
        match answer {
            Answer::Pass => return self.pass(),
            Answer::Invite => return self.priority.invite(),
            Answer::ExhaustRune { rune } => return self.tap_rune(player, rune, None),
            Answer::RecycleRune { rune, domain } => return self.tap_rune(player, rune, Some(domain)),
            Answer::EndTurn => self.end_main_phase(),
            Answer::Play { card } => {
                self.begin_play(Draft::of(|| self.card_in(self.at(card.slot), &self.window(player))))
            }
            Answer::Activate { source, nth } => {
                let draft = |it| Draft::of(|| self.ability_in(it, &self.window(player)));
                let draft = self.activations_of(source).nth(nth.into()).map(draft);
                draft.into_iter().for_each(|draft| self.begin_play(draft));
            }
            Answer::Hide { card, at } => self.begin_hiding(player, card, at),
            Answer::Move { to } => self.begin_move(player, to),
            _ => {}
        }
        self.priority.acted();
    }
}

/// Whether an ability says who may use it (378.2).
fn has_users(instance: &Instance) -> bool {
    matches!(instance.leaf.kind, Kind::Activation(it) if it.users.is_some())
}
