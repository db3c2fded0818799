//! Taking a player through the choices of a pending item (355, 403).

use rift_ir::{Action, Resources, Zone};

use super::picks::{Picks, Planner, Step};
use super::proposal::{Origin, Proposal};
use super::route::Route;
use super::total::Outlook;
use super::{Item, ResourceCost};
use crate::context::{Bound, Tag};
use crate::library::{Ask, Class, Kind};
use crate::machine::Frame;
use crate::{Answer, Decision, Entry, Game, ObjectId, Question};

/// A pending item that is being finalized.
#[derive(Clone, Debug)]
pub(crate) struct Draft<'l> {
    pub(super) play: Proposal<'l>,
    pub(super) picks: Picks<'l>,
    pub(super) stage: Stage,
    /// The total that its player has picked by hand.
    pub(super) total: Option<ResourceCost>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// A trigger's controller has been asked whether to perform it, or to pay what it incurred.
    Offered,
    /// A cleanup is under way, after which the play may no longer be possible.
    Waiting,
    Choosing,
    Confirming,
    /// Its player has been asked which total to pay.
    Totalling,
    Paying,
    Finalized,
}

impl<'l> Draft<'l> {
    /// A proposal is large, so it is put in its box as soon as it is made.
    #[inline(always)]
    pub(super) fn of(play: impl FnOnce() -> Proposal<'l>) -> Box<Self> {
        let room = Box::new_uninit();
        Box::write(room, Self { play: play(), picks: Picks::default(), stage: Stage::Choosing, total: None })
    }
}

impl<'l> Game<'l> {
    /// Finalizes the oldest pending item (337.1), once simultaneous triggers have been ordered.
    pub(crate) fn finalize_next(&mut self, index: usize) {
        if self.has_unordered_triggers() {
            return self.order_triggers();
        }
        let item = &self.chain[index];
        if item.other_instances.is_some() {
            return self.pick_instance(item.id);
        }
        let (object, means) = (*self.at(item.id.slot), self.means(self.at(item.id.slot).controller));
        let mut draft = Draft::of(|| match (item.trigger, &item.order) {
            (Some(instance), _) => self.propose_ability(instance, object, item.head, Origin::Trigger, means),
            (None, order) => {
                let mut order = order.clone().unwrap_or_default();
                order.to = order.described.map(|it| it.locations(self, object.controller)).or(order.to);
                self.propose_card(&object, object.controller, Origin::Effect(order), means)
            }
        });
        if item.trigger.is_some() {
            draft.play.bindings = item.bindings.clone();
        }
        let play = &draft.play;
        if play.instance.is_some_and(|it| !self.has_uses(it.leaf, || it.key())) {
            return self.withdraw(play);
        }
        let possible = Planner { game: self, play }.is_possible();
        // Any cost of a trigger may be declined (405.2), unless it comes to nothing (445.1.b).
        let is_owed = |cost| !self.scope_with(play.head, &play.bindings.things).is_free(cost);
        let is_optional = matches!(play.leaf.map(|it| &it.kind), Some(Kind::Trigger(it))
            if it.may.is_some() || it.cost.as_ref().is_some_and(is_owed));
        if is_optional {
            let (player, source) = (play.head.performer.unwrap_or(play.player()), object.id);
            self.push_draft(draft, Stage::Offered);
            self.ask_whether(player, Question::May, Some(source), possible);
        } else if possible {
            self.push_draft(draft, Stage::Choosing);
        } else {
            self.withdraw(play);
        }
    }

    /// Finalizes a triggered ability that adds resources, ahead of whatever is under way (430.2).
    pub(crate) fn finalize_add(&mut self, item: ObjectId) {
        if let Some(index) = self.chain.iter().position(|it| it.id == item && !it.is_finalized()) {
            self.stack.push(Frame::FinalizeAdd { item });
            self.finalize_next(index);
        }
    }

    /// Asks a player who decides by hand which total to pay, unless there is nothing to pay.
    pub(super) fn ask_for_total(&mut self, mut draft: Box<Draft<'l>>) {
        let totals = Planner { game: self, play: &draft.play }.affordable_totals(&draft.picks);
        match totals[..] {
            [] => return self.withdraw(&draft.play),
            [only] if only.is_free() && matches!(draft.play.origin, Origin::Trigger) => {
                draft.total = Some(only);
                return self.pay_costs(draft);
            }
            _ => draft.stage = Stage::Totalling,
        }
        let (player, source) = (draft.play.player(), draft.play.object.id);
        self.stack.push(Frame::Draft(draft));
        self.ask_among(player, Question::Total, Some(source), (0..=u8::MAX).take(totals.len()).map(Answer::Total));
    }

    fn total_of(&self, draft: &Draft<'l>, answer: Answer) -> Option<ResourceCost> {
        let Answer::Total(nth) = answer else { return None };
        Planner { game: self, play: &draft.play }.affordable_totals(&draft.picks).get(usize::from(nth)).copied()
    }

    /// The resources that an `Answer::Total` of the pending decision stands for.
    pub fn offered_total(&self, answer: Answer) -> Option<Resources> {
        let Frame::Draft(draft) = self.stack.last()? else { return None };
        self.total_of(draft, answer).map(|total| total.resources())
    }

    pub(super) fn push_draft(&mut self, mut draft: Box<Draft<'l>>, stage: Stage) {
        (draft.picks, draft.stage) = (Planner { game: self, play: &draft.play }.start(), stage);
        self.stack.push(Frame::Draft(draft));
    }

    pub(crate) fn continue_draft(&mut self, mut draft: Box<Draft<'l>>) {
        match (draft.stage, self.reply()) {
            (Stage::Paying, _) => self.finalize(draft),
            (Stage::Finalized, _) => self.proceed(&draft),
            (Stage::Offered | Stage::Confirming, Some(Answer::No)) => self.withdraw(&draft.play),
            (Stage::Confirming, _) => self.pay_costs(draft),
            (Stage::Totalling, answer) => {
                draft.total = answer.and_then(|answer| self.total_of(&draft, answer));
                self.pay_costs(draft);
            }
            (Stage::Waiting, _) if !(Planner { game: self, play: &draft.play }).is_possible() => {
                self.withdraw(&draft.play)
            }
            (Stage::Offered | Stage::Waiting, _) | (Stage::Choosing, None) => self.ask_next(draft),
            (Stage::Choosing, Some(answer)) => {
                draft.picks = Planner { game: self, play: &draft.play }.after(&draft.picks, answer);
                self.ask_next(draft);
            }
        }
    }

    fn ask_next(&mut self, mut draft: Box<Draft<'l>>) {
        let planner = Planner { game: self, play: &draft.play };
        let player =
            if let Origin::Rechoosing { chooser, .. } = draft.play.origin { chooser } else { draft.play.player() };
        let source = Some(draft.play.object.id);
        if draft.picks.step == Step::Done {
            let may_incur = !draft.play.is_plain || draft.picks.bindings.targets().any(|it| self.has_deflect(it));
            if matches!(draft.play.origin, Origin::Trigger)
                && may_incur
                && planner.affordable(&draft.picks, Outlook::Exact).is_some_and(|it| it.incurred && !it.due.is_free())
            {
                draft.stage = Stage::Confirming;
                self.stack.push(Frame::Draft(draft));
                return self.ask_whether(player, Question::AddedCost, source, true);
            }
            return self.pay_costs(draft);
        }
        let found = planner.options(&draft.picks);
        if found.is_empty() {
            return self.withdraw(&draft.play);
        }
        let (question, settled) =
            (planner.question(&draft.picks), found.len() == 1 || planner.takes_all(&draft.picks, &found));
        let mut options = self.new_options();
        options.extend(found);
        draft.stage = Stage::Choosing;
        self.stack.push(Frame::Draft(draft));
        self.pose(Decision { player, question, source, options, settled });
    }

    /// Takes a pending item off the chain. A card goes back to where it came from (358.5, 403.4).
    pub(super) fn withdraw(&mut self, play: &Proposal<'l>) {
        let id = play.object.id;
        if matches!(play.origin, Origin::Rechoosing { .. }) || self.object(id).is_none() {
            return;
        }
        self.log(|| Entry::Withdrawn { item: id });
        self.change_zone(
            id,
            play.object
                .played_from
                .filter(|&zone| zone != Zone::Chain && zone != Zone::Facedown)
                .unwrap_or(Zone::Trash),
        );
        self.witness_changes();
    }

    /// Lets the performer make a chain item's modes and targets anew (750). Returns whether it has any.
    pub fn rechoose(&mut self, id: ObjectId, keeps_modes: bool) -> bool {
        self.rechoosing(id, keeps_modes).map(|play| self.push_draft(Draft::of(|| play), Stage::Choosing)).is_some()
    }

    /// A chain item's choices made anew, if it has any and they can all be made legally (753).
    pub(crate) fn rechoosing(&self, id: ObjectId, keeps_modes: bool) -> Option<Proposal<'l>> {
        let (item, object) = (self.item(id).filter(|item| item.is_finalized())?, *self.at(id.slot));
        let origin = Origin::Rechoosing { runs: item.runs, chooser: self.scope().decider() };
        let mut play = Proposal::new(object, item.head_now(&object), item.leaf, origin, Default::default());
        play.routes.push(Route::default());
        play.bindings.things.extend(item.bindings.things.iter().copied().filter(|it| !matches!(it.tag, Tag::Run(_))));
        if keeps_modes {
            play.bindings.modes.clone_from(&item.bindings.modes);
        }
        let planner = Planner { game: self, play: &play };
        (planner.start().step != Step::Done && planner.is_possible()).then_some(play)
    }

    /// Whether an answer remakes a single choice just as it was, of which a trace has nothing to tell.
    pub(crate) fn keeps_choice(&self, answer: Answer) -> bool {
        let Some(Frame::Draft(draft)) = self.stack.last() else { return false };
        let planner = Planner { game: self, play: &draft.play };
        let is_kept =
            |(choice, tag): (&rift_ir::Choice, _)| choice.is_single() && planner.had_picked(choice, tag, answer);
        matches!(draft.play.origin, Origin::Rechoosing { .. }) && planner.choice(&draft.picks).is_some_and(is_kept)
    }

    /// Its targets are chosen now, even those that it had, and what they would have cost is ignored (754, 755).
    pub(super) fn finish_rechoosing(&mut self, draft: &Draft<'l>) {
        let events: crate::Events = Planner { game: self, play: &draft.play }.choosings(&draft.picks).collect();
        if let Some(item) = self.chain.iter_mut().find(|item| item.id == draft.play.object.id) {
            item.bindings = draft.picks.bindings.clone();
        }
        self.announce(&events);
    }

    /// Has the performer pay an Equipment's Equip cost less a discount, as if they were choosing `unit`, and attaches
    /// it (821.1.c). Returns whether that can be done.
    pub fn equip(&mut self, equipment: ObjectId, less: &Resources, unit: ObjectId) -> bool {
        let (Some(gear), Some(player)) = (self.on_board(equipment), self.scope().performer()) else { return false };
        let mut equips = Vec::new();
        self.definition(gear).text.leaves.iter().for_each(|leaf| leaf.each(&mut |leaf| equips.push(leaf)));
        equips.extend(self.layers.of(Class::ACTIVATION).filter(|it| it.source == equipment).map(|it| it.leaf));
        let is_equip = |it: &&rift_ir::Ability| it.keyword_rule() == Some(rift_ir::KeywordRule::Equip);
        equips.retain(|leaf| leaf.nodes.iter().any(is_equip) && leaf.class.contains(Class::ACTIVATION));
        let plays = equips.into_iter().map(|leaf| {
            let instance = crate::layers::Instance::new(leaf, equipment);
            let head = self.head_of(&instance, gear).controlled_by(player);
            let mut play = self.propose_ability(
                instance,
                self.ability_object(leaf, &head),
                head,
                Origin::CostOnly,
                self.means(player),
            );
            play.routes[0].less = ResourceCost::of(less, 0);
            if let Some(Ask::Choice { choice, .. }) = leaf.plan.first().map(|planned| planned.ask) {
                play.bindings.things.push(Bound::new(choice.var, unit.into()));
            }
            play
        });
        let attach = crate::Event {
            subject: Some(equipment.into()),
            to: crate::End::Host(unit),
            ..crate::Event::by(Action::Attach, player)
        };
        let found = plays.into_iter().find(|play| Planner { game: self, play }.is_possible());
        let Some(mut play) = found.filter(|_| self.is_possible(&attach)) else { return false };
        play.head.item = None;
        self.push_draft(Draft::of(|| play), Stage::Choosing);
        true
    }

    /// What a card's controller would pay to play it now, with no optional cost and before choosing any target.
    pub fn cost_of(&self, card: ObjectId) -> Option<Resources> {
        let card = self.object(card)?;
        let mut play =
            self.propose_card(card, card.controller, Origin::Discretion { needs: None }, self.means(card.controller));
        play.routes.truncate(1);
        if play.routes.is_empty() {
            play.routes.push(Route::default());
        }
        let planner = Planner { game: self, play: &play };
        let mut picks = planner.start();
        while matches!(picks.step, Step::Optional(_)) {
            picks = planner.after(&picks, Answer::No);
        }
        planner.totals(&picks, Outlook::Exact, |_| true).map(|total| total.due.resources())
    }

    /// Whether an effect could have a card played on these terms (420.3.c).
    pub(crate) fn could_play(&self, card: &crate::Object, player: crate::PlayerId, order: super::Order<'l>) -> bool {
        let play = self.propose_card(card, player, Origin::Effect(Box::new(order)), self.means(player));
        Planner { game: self, play: &play }.is_possible()
    }

    /// Where an effect could have a permanent played to on these terms.
    pub(crate) fn places_to_play(
        &self,
        card: &crate::Object,
        player: crate::PlayerId,
        order: super::Order<'l>,
    ) -> Vec<crate::Location> {
        let play = self.propose_card(card, player, Origin::Effect(Box::new(order)), self.means(player));
        let (planner, mut places) = (Planner { game: self, play: &play }, Vec::new());
        planner.any_location(&planner.start(), |to| {
            places.push(to);
            false
        });
        places
    }

    /// Puts a card or an activated ability on the chain (354, 402).
    #[inline]
    pub(super) fn put_pending(&mut self, play: &mut Proposal<'l>) {
        let id =
            if play.is_card() { self.move_to_chain(play.object.id, play.player()) } else { self.allocate(play.object) };
        play.rename(id);
        let adds = play.leaf.is_some_and(|leaf| leaf.class.contains(Class::ADDS));
        self.push_item(Item::new(id, play.head, play.leaf), !adds);
        self.witness_changes();
    }

    /// Begins a play that a player with priority has chosen.
    pub(super) fn begin_play(&mut self, mut draft: Box<Draft<'l>>) {
        self.put_pending(&mut draft.play);
        // A cleanup comes before the choices (319.3). Only a death in it can bear on them.
        let waits = self.cleanup_due && self.doomed().next().is_some();
        self.push_draft(draft, if waits { Stage::Waiting } else { Stage::Choosing });
        if waits {
            self.clean_up();
        }
    }
}
