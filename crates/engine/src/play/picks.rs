//! The choices of a play (355), step by step. Nothing here changes the game.

use rift_ir::{Action, Choice, Effect, Rule, Timing};
use smallvec::SmallVec;

use super::ResourceCost;
use super::proposal::{Origin, Proposal};
use super::route::Route;
use super::total::Outlook;
use crate::actions::GameAction;
use crate::context::{Bindings, Bound, Head, Tag};
use crate::keywords::PaidKeywords;
use crate::layers::Instance;
use crate::library::{Ask, CostPlan, Guard, Planned};
use crate::query::{InPlay, Scope};
use crate::running::cost::{fixed_price, steps_of};
use crate::{Answer, Entity, Flags, Game, Location, Object, ObjectId, Question};

/// What has been decided so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Picks<'l> {
    pub step: Step,
    pub route: usize,
    /// The additional costs that will be paid, a bit each.
    pub paid: u32,
    pub location: Option<Location>,
    pub bindings: Bindings<'l>,
}

/// What is decided next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub(crate) enum Step {
    #[default]
    Way,
    Optional(u8),
    /// The "any amount" of the base cost (part 0) or of an additional cost.
    Amount(u8),
    /// A choice in the base cost (part 0) or in an additional cost.
    Cost {
        part: u8,
        nth: u8,
    },
    Location,
    /// A mode or a target of one execution.
    Plan {
        run: u8,
        nth: u16,
    },
    /// The "this or that" of the base cost (part 0) or of an additional cost.
    Either(u8),
    Done,
}

/// One of the costs of a play.
pub(super) struct Part<'l> {
    pub plan: &'l CostPlan<'l>,
    /// The ability that brings it, unless it is the play's own.
    pub instance: Option<Instance<'l>>,
    pub tag: Tag,
}

/// A play being thought through.
#[derive(Clone, Copy)]
pub(super) struct Planner<'a, 'l> {
    pub game: &'a Game<'l>,
    pub play: &'a Proposal<'l>,
}

pub(super) type Options = SmallVec<[Answer; 12]>;

impl<'l> Planner<'_, 'l> {
    #[inline]
    pub fn start(&self) -> Picks<'l> {
        let mut picks =
            Picks { step: Step::Way, route: 0, paid: 0, location: None, bindings: self.play.bindings.clone() };
        if self.play.routes.len() == 1 {
            let is_bare = self.play.extras.is_empty()
                && self.part(&picks, 0).is_none_or(|it| it.plan.choices.is_empty() && it.plan.early_amount.is_none());
            picks.step = if is_bare { Step::Location } else { Step::Optional(0) };
            if !(is_bare && self.play.object.is_permanent()) {
                self.settle(&mut picks);
            }
        }
        picks
    }

    pub fn route(&self, picks: &Picks) -> &Route<'l> {
        &self.play.routes[picks.route]
    }

    /// How many times its instructions will be executed (820.3).
    pub fn runs(&self, picks: &Picks) -> u8 {
        if let Origin::Rechoosing { runs, .. } = self.play.origin {
            return runs;
        }
        1 + self.paid(picks).filter(|extra| matches!(extra.leaf.rule(), Some(Rule::Repeat { .. }))).count() as u8
    }

    pub fn paid(&self, picks: &Picks) -> impl Iterator<Item = &Instance<'l>> {
        crate::id::bits(picks.paid).map(|index| &self.play.extras[usize::from(index)])
    }

    #[inline(always)]
    pub fn part(&self, picks: &Picks, index: u8) -> Option<Part<'l>> {
        let Some(extra) = index.checked_sub(1) else {
            return match &self.play.instance {
                _ if matches!(self.play.origin, Origin::Rechoosing { .. }) => None,
                Some(ability) => Some(Part { plan: &ability.leaf.cost, instance: None, tag: Tag::Shared }),
                None => {
                    let route = self.route(picks);
                    Some(Part { plan: route.cost?, instance: route.permit, tag: Tag::Cost(u8::MAX) })
                }
            };
        };
        self.extra_part(picks, extra)
    }

    #[inline(never)]
    fn extra_part(&self, picks: &Picks, extra: u8) -> Option<Part<'l>> {
        let waived = self.route(picks).ignoring == Some(rift_ir::CostPart::Total);
        let is_due = |it: &&Instance| picks.paid >> extra & 1 != 0 && (!waived || it.leaf.shows_off());
        let instance = self.play.extras.get(usize::from(extra)).filter(is_due)?;
        Some(Part { plan: &instance.leaf.cost, instance: Some(*instance), tag: instance.tag })
    }

    #[inline]
    pub fn parts(&self, picks: &Picks) -> impl Iterator<Item = Part<'l>> {
        (0..1 + (u32::BITS - picks.paid.leading_zeros()) as u8).filter_map(|index| self.part(picks, index))
    }

    /// It and its head, as they would be when finalized with these picks.
    #[inline(always)]
    pub fn finalized(&self, picks: &Picks) -> (Object, Head) {
        let (mut object, mut head) = (self.play.object, self.play.head);
        if self.pays_options(picks) {
            let is_paid;
            (is_paid, object.paid) = self.options_paid(picks);
            object.flags.set(Flags::PAID, is_paid);
            object.flags.set(Flags::PAID_KEYWORD, object.paid != PaidKeywords::default());
            head.paid = is_paid;
        }
        object.location = picks.location.or(object.location);
        (object, head)
    }

    #[inline(always)]
    fn pays_options(&self, picks: &Picks) -> bool {
        (picks.paid != 0 || self.route(picks).permit.is_some()) && self.play.is_card()
    }

    /// Whether the optional cost of a card's own text is paid, and which of its keywords' are.
    #[cold]
    fn options_paid(&self, picks: &Picks) -> (bool, PaidKeywords) {
        let own = || {
            let alternative = self.route(picks).permit.iter().filter(|it| !it.leaf.paid_with.is_empty());
            self.paid(picks).chain(alternative).filter(|it| it.source == self.play.object.id)
        };
        let is_paid =
            own().any(|it| it.leaf.keyword.is_none() && matches!(it.leaf.rule(), Some(Rule::AdditionalCost { .. })));
        (is_paid, PaidKeywords::of(own()))
    }

    /// Reads the game as it is while the play is being made.
    pub fn look<R>(&self, picks: &Picks<'l>, read: impl FnOnce(&Scope<'_, 'l>) -> R) -> R {
        self.look_without(picks, &[], Outlook::Exact, read)
    }

    pub fn look_without<R>(
        &self,
        picks: &Picks<'l>,
        absent: &[ObjectId],
        outlook: Outlook,
        read: impl FnOnce(&Scope<'_, 'l>) -> R,
    ) -> R {
        let changed;
        let (object, head) = if picks.location.is_some() || self.pays_options(picks) {
            changed = self.finalized(picks);
            (&changed.0, changed.1)
        } else {
            (&self.play.object, self.play.head)
        };
        let play = InPlay {
            object,
            picks: &picks.bindings.things,
            absent,
            hopeful: outlook == Outlook::Hopeful,
            extras: &self.play.extras,
        };
        let tag = Tag::Run(if let Step::Plan { run, .. } = picks.step { run } else { 0 });
        read(&Scope { tag, ..self.game.scope_with(head, play.picks) }.playing(&play))
    }

    /// The objects that its costs act on, and whether they leave their zone.
    #[inline]
    pub fn spent(&self, picks: &Picks<'l>, wanted: impl Fn(GameAction) -> bool) -> SmallVec<[ObjectId; 2]> {
        if self.play.has_steps { self.spent_by_steps(picks, wanted) } else { SmallVec::new() }
    }

    fn spent_by_steps(&self, picks: &Picks<'l>, wanted: impl Fn(GameAction) -> bool) -> SmallVec<[ObjectId; 2]> {
        let mut spent = SmallVec::new();
        for part in self.parts(picks) {
            for (_, what) in part
                .plan
                .steps
                .iter()
                .filter_map(|step| GameAction::within(step))
                .filter(|&(game_action, _)| wanted(game_action))
            {
                self.look(picks, |scope| {
                    spent.extend(part.scope(scope).select(what).iter().filter_map(|it| it.thing.entity.object()))
                });
            }
        }
        spent
    }

    /// Moves on from a step that needs no answer.
    fn settle(&self, picks: &mut Picks<'l>) {
        let (extras, plan) = (&self.play.extras, self.play.leaf.map_or(&[][..], |leaf| &leaf.plan));
        loop {
            picks.step = match picks.step {
                Step::Optional(nth) => match extras.get(usize::from(nth)).map(|extra| extra.leaf.rule()) {
                    None => Step::Amount(0),
                    Some(Some(Rule::AdditionalCost { optional: false, .. })) => {
                        picks.paid |= 1 << nth;
                        Step::Optional(nth + 1)
                    }
                    Some(_) => return,
                },
                Step::Amount(from) => {
                    let mut parts = from..=(u32::BITS - picks.paid.leading_zeros()) as u8;
                    match parts.find(|&part| self.part(picks, part).is_some_and(|it| it.plan.early_amount.is_some())) {
                        Some(part) if part == from => return,
                        Some(part) => Step::Amount(part),
                        None => Step::Cost { part: 0, nth: 0 },
                    }
                }
                Step::Cost { part, .. } if u32::from(part) > u32::BITS - picks.paid.leading_zeros() => Step::Location,
                Step::Cost { part, nth }
                    if self.part(picks, part).is_none_or(|it| usize::from(nth) >= it.plan.choices.len()) =>
                {
                    Step::Cost { part: part + 1, nth: 0 }
                }
                Step::Location if !self.play.object.is_permanent() => Step::Plan { run: 0, nth: 0 },
                Step::Plan { .. } if plan.is_empty() || matches!(self.play.origin, Origin::CostOnly) => {
                    self.next_either(picks, 0)
                }
                Step::Plan { run, nth } => match plan.get(usize::from(nth)) {
                    None if run + 1 < self.runs(picks) => Step::Plan { run: run + 1, nth: 0 },
                    None => self.next_either(picks, 0),
                    Some(planned) if self.is_wanted(picks, planned, run) => return,
                    Some(_) => Step::Plan { run, nth: nth + 1 },
                },
                _ => return,
            }
        }
    }

    /// The first "this or that" from a part on, or else the end. A plain play has none.
    #[inline(always)]
    fn next_either(&self, picks: &Picks<'l>, from: u8) -> Step {
        if self.play.is_plain { Step::Done } else { self.find_either(picks, from) }
    }

    #[inline(never)]
    fn find_either(&self, picks: &Picks<'l>, from: u8) -> Step {
        let mut parts = from..=(u32::BITS - picks.paid.leading_zeros()) as u8;
        parts.find(|&part| !self.options_of(picks, part).is_empty()).map_or(Step::Done, Step::Either)
    }

    pub fn options_of(&self, picks: &Picks, part: u8) -> &'l [Effect] {
        self.part(picks, part).map_or(&[], |part| part.plan.options)
    }

    fn is_wanted(&self, picks: &Picks<'l>, planned: &Planned, run: u8) -> bool {
        // With "new targets", the modes are there from the start.
        if let Ask::Modes(Effect::Modes { modes, .. }) = planned.ask
            && modes.iter().any(|mode| self.play.bindings.has_mode(Tag::Run(run), mode))
        {
            return false;
        }
        planned.guards.iter().all(|guard| match *guard {
            Guard::Mode(mode) => picks.bindings.has_mode(Tag::Run(run), mode),
            Guard::Condition(condition, truth) => self.look(picks, |scope| scope.holds(condition)) == truth,
            Guard::Lacking(condition) => self.look(picks, |scope| {
                scope.holds(condition)
                    || matches!(planned.ask, Ask::Choice { choice, .. } if !scope.candidates(choice).is_empty())
            }),
        })
    }

    pub fn planned(&self, nth: u16) -> Option<Ask<'l>> {
        Some(self.play.leaf?.plan.get(usize::from(nth))?.ask)
    }

    /// The choice that the current step is, with the tag of its picks.
    #[inline(always)]
    pub fn choice(&self, picks: &Picks) -> Option<(&'l Choice, Tag)> {
        match picks.step {
            Step::Cost { part, nth } => {
                self.part(picks, part).map(|part| (part.plan.choices[usize::from(nth)].0, part.tag))
            }
            Step::Plan { run, nth } => match self.planned(nth)? {
                Ask::Choice { choice, .. } => Some((choice, Tag::Run(run))),
                Ask::Modes(_) => None,
            },
            _ => None,
        }
    }

    pub fn question(&self, picks: &Picks) -> Question<'l> {
        match (picks.step, self.choice(picks)) {
            (_, Some((choice, _))) => Question::Choose { choice },
            (Step::Optional(nth), _) => {
                let leaf = self.play.extras[usize::from(nth)].leaf;
                let keyword = leaf.keyword.map(|keyword| self.game.library.keyword_name(keyword));
                match leaf.rule() {
                    Some(Rule::AdditionalCost { cost, .. } | Rule::Repeat { cost }) => {
                        Question::OptionalCost { keyword, cost }
                    }
                    Some(Rule::ShowOff { .. }) => Question::OptionalCost { keyword, cost: &super::show_off::FREE },
                    _ => Question::May,
                }
            }
            (Step::Plan { nth, .. }, _) => match self.planned(nth) {
                Some(Ask::Modes(Effect::Modes { modes, .. })) => Question::Mode { modes },
                _ => Question::May,
            },
            (Step::Amount(_), _) => Question::Number,
            (Step::Either(part), _) => Question::Mode { modes: self.options_of(picks, part) },
            (Step::Location, _) => Question::Location,
            _ => Question::Way,
        }
    }

    /// The picks with one more answer.
    pub fn after(&self, picks: &Picks<'l>, answer: Answer) -> Picks<'l> {
        let mut next = picks.clone();
        let is_over = match (answer, self.choice(picks), picks.step) {
            (Answer::Pick(entity), Some((choice, tag)), _) => {
                let target = (choice.timing == Timing::Target)
                    .then(|| entity.object().and_then(|id| self.game.object(id)?.location));
                next.bindings.things.push(Bound { tag, target, ..Bound::new(choice.var, entity.into()) });
                let part = if let Step::Cost { part, .. } = picks.step { self.part(picks, part) } else { None };
                for &(_, record) in part.iter().flat_map(|it| &it.plan.records).filter(|(of, _)| *of == choice.var) {
                    next.bindings.things.push(Bound { tag, amount: 1, ..Bound::new(record, entity.into()) });
                }
                choice.group.is_empty() && picked(&next, choice, tag).count() >= self.bounds(picks, choice).1
            }
            (Answer::Mode(index), _, Step::Plan { run, nth }) => match self.planned(nth) {
                Some(Ask::Modes(Effect::Modes { count, modes, .. })) => {
                    next.bindings.modes.push((Tag::Run(run), &modes[usize::from(index)]));
                    modes.iter().filter(|mode| next.bindings.has_mode(Tag::Run(run), mode)).count() >= *count as usize
                }
                _ => true,
            },
            (Answer::Number(amount), _, Step::Amount(part)) => {
                let chosen = self.part(picks, part).and_then(|part| Some((part.tag, part.plan.early_amount?.0)));
                let player = self.play.player().into();
                next.bindings.things.extend(chosen.map(|(tag, var)| Bound { tag, amount, ..Bound::new(var, player) }));
                true
            }
            (Answer::Mode(index), _, Step::Either(part)) => {
                next.bindings
                    .modes
                    .extend(self.part(picks, part).map(|it| (it.tag, &it.plan.options[usize::from(index)])));
                true
            }
            (Answer::Way(way), ..) => {
                next.route = (0..self.play.routes.len()).find(|&route| self.play.way(route) == way).unwrap_or(0);
                true
            }
            (Answer::Yes, _, Step::Optional(nth)) => {
                next.paid |= 1 << nth;
                true
            }
            (Answer::Place(location), ..) => {
                next.location = Some(location);
                true
            }
            _ => true,
        };
        if is_over {
            self.end_step(&mut next);
        }
        next
    }

    /// Moves on to the next step that needs an answer.
    pub fn end_step(&self, picks: &mut Picks<'l>) {
        picks.step = match picks.step {
            Step::Way => Step::Optional(0),
            Step::Optional(nth) => Step::Optional(nth + 1),
            Step::Amount(part) => Step::Amount(part + 1),
            Step::Cost { part, nth } => Step::Cost { part, nth: nth + 1 },
            Step::Location => Step::Plan { run: 0, nth: 0 },
            Step::Plan { run, nth } => Step::Plan { run, nth: nth + 1 },
            Step::Either(part) => self.next_either(picks, part + 1),
            Step::Done => Step::Done,
        };
        self.settle(picks);
    }

    /// The events of its choosing its targets (383.4.b).
    pub fn choosings<'p>(&self, picks: &'p Picks) -> impl Iterator<Item = crate::Event> + use<'p> {
        let chosen =
            crate::Event { with: Some(self.play.object.id), ..crate::Event::by(Action::Choose, self.play.player()) };
        let targets = picks.bindings.things.iter().filter_map(|bound| Some((bound.thing, bound.target?)));
        targets.map(move |(thing, at)| crate::Event { subject: Some(thing), at, ..chosen })
    }
}

impl<'l> Part<'l> {
    /// The steps of the option that has been picked of its "this or that".
    fn picked_option(&self, picks: &Picks<'l>) -> &'l [Effect] {
        self.plan.options.iter().find(|it| picks.bindings.has_mode(self.tag, it)).map_or(&[], steps_of)
    }

    /// What it takes besides resources.
    pub fn steps(&self, picks: &Picks<'l>) -> impl Iterator<Item = &'l Effect> + use<'l> {
        let more = self.picked_option(picks).iter().filter(|step| fixed_price(step).is_none());
        self.plan.steps.iter().copied().chain(more)
    }

    #[inline]
    pub fn has_steps(&self) -> bool {
        !self.plan.steps.is_empty() || !self.plan.options.is_empty()
    }

    /// The resources that it takes, read in its own scope.
    pub fn due(&self, scope: &Scope<'_, 'l>, picks: &Picks<'l>) -> ResourceCost {
        let mut due = scope.prices(self.plan);
        self.picked_option(picks)
            .iter()
            .filter_map(|step| scope.price(fixed_price(step)?))
            .for_each(|more| due.add(more));
        due
    }

    pub fn scope<'a>(&self, play: &Scope<'a, 'l>) -> Scope<'a, 'l> {
        let head = match &self.instance {
            Some(instance) if Some(instance.source) != play.head.item => play.of(instance).head,
            _ => play.head,
        };
        Scope { head: Head { performer: play.head.performer, ..head }, tag: self.tag, ..*play }
    }
}

pub(super) fn picked<'a>(picks: &'a Picks, choice: &Choice, tag: Tag) -> impl Iterator<Item = Entity> + use<'a> {
    let var = choice.var;
    picks.bindings.things.iter().filter(move |it| it.var == var && it.tag == tag).map(|bound| bound.thing.entity)
}
