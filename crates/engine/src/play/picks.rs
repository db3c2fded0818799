//! The choices of a play (355), and whether they can be carried through to a legal end.
//!
//! Nothing here changes the game. An option is offered only if a search finds some way to finish after it.

use rift_ir::{Action, Choice, Effect, Freshness, Rule, Timing};
use smallvec::SmallVec;

use super::proposal::{Origin, Proposal};
use super::route::Route;
use super::total::Outlook;
use crate::actions::Deed;
use crate::context::{Bindings, Bound, Head, Tag};
use crate::layers::Instance;
use crate::library::{Ask, CostPlan, Guard, Planned};
use crate::query::{InPlay, Scope};
use crate::{Answer, Entity, Flags, Game, Location, Object, ObjectId, Question};

/// What has been decided so far.
#[derive(Clone, Debug)]
pub(crate) struct Picks<'l> {
    pub step: Step,
    pub route: usize,
    /// The additional costs that will be paid, a bit each.
    pub paid: u32,
    pub location: Option<Location>,
    pub bindings: Bindings<'l>,
}

/// What is decided next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Step {
    Way,
    Optional(u8),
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

pub(super) type Options = SmallVec<[Answer; 8]>;

impl<'l> Planner<'_, 'l> {
    pub fn start(&self) -> Picks<'l> {
        let mut picks =
            Picks { step: Step::Way, route: 0, paid: 0, location: None, bindings: self.play.bindings.clone() };
        if self.play.routes.len() == 1 {
            picks.step = Step::Optional(0);
            self.settle(&mut picks);
        }
        picks
    }

    /// Whether the play can be made at all.
    pub fn is_possible(&self) -> bool {
        !self.play.routes.is_empty() && self.completes(&self.start(), None)
    }

    /// The answers to the current step after which the play can be finished.
    pub fn options(&self, picks: &Picks<'l>) -> Options {
        let mut options = self.answers(picks);
        options.retain(|answer| self.completes(&self.after(picks, *answer), None));
        options
    }

    /// `floor` is the search's last pick in the same choice, so that it tries each set once.
    fn completes(&self, picks: &Picks<'l>, floor: Option<Entity>) -> bool {
        if picks.step == Step::Done {
            return self.is_legal(picks);
        }
        let answers = self.answers(picks);
        let may_stop = answers.last() == Some(&Answer::Done);
        if may_stop && self.completes(&self.after(picks, Answer::Done), None) {
            return true;
        }
        let mut failed = may_stop;
        for answer in answers {
            let pick = if let Answer::Pick(entity) = answer { Some(entity) } else { None };
            if answer == Answer::Done || (pick.is_some() && pick <= floor) {
                continue;
            }
            if std::mem::take(&mut failed) && !self.may_yet_afford(picks) {
                return false;
            }
            let next = self.after(picks, answer);
            if self.completes(&next, pick.filter(|_| next.step == picks.step)) {
                return true;
            }
            // Picks beyond those that are needed only help by their number, so one way of adding them is enough.
            if may_stop && floor.is_some() {
                return false;
            }
            failed = true;
        }
        false
    }

    fn may_yet_afford(&self, picks: &Picks<'l>) -> bool {
        picks.step < Step::Cost { part: 0, nth: 0 } || self.affordable(picks, Outlook::Hopeful).is_some()
    }

    /// 358
    fn is_legal(&self, picks: &Picks<'l>) -> bool {
        if matches!(self.play.origin, Origin::Rechoosing { .. }) {
            return true;
        }
        let is_allowed = self.play.object.is_permanent()
            || (self.play.is_timely(self.route(picks))
                && !(self.play.is_card()
                    && self.look(picks, |scope| scope.forbids(&self.play.event(None), &self.play.own))));
        let has_steps = |part: &Part| !part.plan.steps.is_empty();
        is_allowed
            && self.parts(picks).filter(has_steps).all(|part| {
                self.look(picks, |scope| part.plan.steps.iter().all(|step| part.scope(scope).can_complete(step)))
            })
            && self.affordable(picks, Outlook::Exact).is_some()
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

    fn part(&self, picks: &Picks, index: u8) -> Option<Part<'l>> {
        let Some(extra) = index.checked_sub(1) else {
            return match (self.play.instance, self.route(picks)) {
                _ if matches!(self.play.origin, Origin::Rechoosing { .. }) => None,
                (Some(ability), _) => Some(Part { plan: &ability.leaf.cost, instance: None, tag: Tag::Shared }),
                (None, route) => Some(Part { plan: route.cost?, instance: route.permit, tag: Tag::Cost(u8::MAX) }),
            };
        };
        let waived = self.route(picks).ignoring == Some(rift_ir::CostPart::Total);
        let instance = self.play.extras.get(usize::from(extra)).filter(|_| picks.paid >> extra & 1 != 0 && !waived)?;
        Some(Part { plan: &instance.leaf.cost, instance: Some(*instance), tag: instance.tag })
    }

    pub fn parts(&self, picks: &Picks) -> impl Iterator<Item = Part<'l>> {
        (0..=self.play.extras.len() as u8).filter_map(|index| self.part(picks, index))
    }

    /// It and its head, as they would be when finalized with these picks.
    pub fn finalized(&self, picks: &Picks) -> (Object, Head) {
        let (mut object, mut head) = (self.play.object, self.play.head);
        let is_own_option =
            |it: &Instance| it.tag == Tag::Shared && matches!(it.leaf.rule(), Some(Rule::AdditionalCost { .. }));
        if self.play.is_card() && self.paid(picks).any(is_own_option) {
            object.flags |= Flags::PAID;
            head.paid = true;
        }
        object.location = picks.location.or(object.location);
        (object, head)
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
        let (object, head) = self.finalized(picks);
        let play =
            InPlay { object: &object, picks: &picks.bindings.things, absent, hopeful: outlook == Outlook::Hopeful };
        let tag = Tag::Run(if let Step::Plan { run, .. } = picks.step { run } else { 0 });
        read(&Scope { tag, ..self.game.scope_with(head, play.picks) }.playing(&play))
    }

    /// The objects that its costs act on, and whether they leave their zone.
    pub fn spent(&self, picks: &Picks<'l>, wanted: impl Fn(Deed) -> bool) -> SmallVec<[ObjectId; 2]> {
        let mut spent = SmallVec::new();
        for part in self.parts(picks) {
            for (_, what) in
                part.plan.steps.iter().filter_map(|step| Deed::within(step)).filter(|&(deed, _)| wanted(deed))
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
                    None => Step::Cost { part: 0, nth: 0 },
                    Some(Some(Rule::AdditionalCost { optional: false, .. })) => {
                        picks.paid |= 1 << nth;
                        Step::Optional(nth + 1)
                    }
                    Some(_) => return,
                },
                Step::Cost { part, .. } if usize::from(part) > extras.len() => Step::Location,
                Step::Cost { part, nth }
                    if self.part(picks, part).is_none_or(|it| usize::from(nth) >= it.plan.choices.len()) =>
                {
                    Step::Cost { part: part + 1, nth: 0 }
                }
                Step::Location if !self.play.object.is_permanent() => Step::Plan { run: 0, nth: 0 },
                Step::Plan { .. } if plan.is_empty() || matches!(self.play.origin, Origin::CostOnly) => Step::Done,
                Step::Plan { run, nth } => match plan.get(usize::from(nth)) {
                    None if run + 1 < self.runs(picks) => Step::Plan { run: run + 1, nth: 0 },
                    None => Step::Done,
                    Some(planned) if self.is_wanted(picks, planned, run) => return,
                    Some(_) => Step::Plan { run, nth: nth + 1 },
                },
                _ => return,
            }
        }
    }

    fn is_wanted(&self, picks: &Picks<'l>, planned: &Planned, run: u8) -> bool {
        planned.guards.iter().all(|guard| match *guard {
            Guard::Mode(mode) => picks.bindings.has_mode(Tag::Run(run), mode),
            Guard::Condition(condition, truth) => self.look(picks, |scope| scope.holds(condition)) == truth,
        })
    }

    fn planned(&self, nth: u16) -> Option<Ask<'l>> {
        Some(self.play.leaf?.plan.get(usize::from(nth))?.ask)
    }

    /// The choice that the current step is, with the tag of its picks.
    fn choice(&self, picks: &Picks) -> Option<(&'l Choice, Tag)> {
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
                    _ => Question::May,
                }
            }
            (Step::Plan { nth, .. }, _) => match self.planned(nth) {
                Some(Ask::Modes(Effect::Modes { modes, .. })) => Question::Mode { modes },
                _ => Question::May,
            },
            (Step::Location, _) => Question::Location,
            _ => Question::Way,
        }
    }

    /// Whether every one of these options must be picked, so that only the order is open.
    pub fn takes_all(&self, picks: &Picks<'l>, options: &[Answer]) -> bool {
        self.choice(picks).is_some_and(|(choice, tag)| {
            !options.contains(&Answer::Done)
                && picked(picks, choice, tag).count() + options.len() <= self.bounds(picks, choice).0
        })
    }

    /// The fewest and the most things that the current choice takes.
    fn bounds(&self, picks: &Picks<'l>, choice: &Choice) -> (usize, usize) {
        self.look(picks, |scope| match picks.step {
            Step::Cost { part, .. } => self.part(picks, part).map_or((0, 0), |part| part.scope(scope).bounds(choice)),
            Step::Plan { nth, .. } => {
                let (fewest, most) = scope.bounds(choice);
                let Some(Ask::Choice { split: Some(split), .. }) = self.planned(nth) else { return (fewest, most) };
                let first = scope.candidates(choice).first().copied();
                (fewest, most.min(scope.damage_to_split(split.source, split.amount, first) as usize))
            }
            _ => (0, 0),
        })
    }

    /// Every answer to the current step, whether or not the play can be finished after it. `Done` comes last.
    fn answers(&self, picks: &Picks<'l>) -> Options {
        match (picks.step, self.choice(picks)) {
            (_, Some((choice, tag))) => self.picks_for(picks, choice, tag),
            (Step::Way, _) => (0..self.play.routes.len()).map(|route| Answer::Way(self.play.way(route))).collect(),
            (Step::Optional(_), _) => [Answer::No, Answer::Yes].into_iter().collect(),
            (Step::Location, _) => {
                self.look_without(picks, &self.spent(picks, Deed::changes_zone), Outlook::Exact, |scope| {
                    let open =
                        self.game.all_locations().filter(|&to| self.play.may_enter(scope, self.route(picks), to));
                    open.map(Answer::Place).collect()
                })
            }
            (Step::Plan { run, nth }, _) => match self.planned(nth) {
                Some(Ask::Modes(Effect::Modes { fresh, modes, .. })) => {
                    let open = (0..).zip(modes).filter(|(_, mode)| self.is_open(picks, run, *fresh, mode));
                    open.map(|(index, _)| Answer::Mode(index)).collect()
                }
                _ => Options::new(),
            },
            _ => Options::new(),
        }
    }

    fn is_open(&self, picks: &Picks, run: u8, fresh: Option<Freshness>, mode: &Effect) -> bool {
        let source = self.play.head.source.seen();
        let spent = |&(by, spent, turn): &(ObjectId, &Effect, u32)| {
            Some(by) == source
                && std::ptr::eq(spent, mode)
                && (fresh == Some(Freshness::Ever) || turn == self.game.turn.number)
        };
        let taken =
            |&(tag, chosen): &(Tag, &Effect)| std::ptr::eq(chosen, mode) && (fresh.is_some() || tag == Tag::Run(run));
        let rechoosing = matches!(self.play.origin, Origin::Rechoosing { .. });
        !picks.bindings.modes.iter().any(taken)
            && (fresh.is_none() || rechoosing || !self.game.spent_modes.iter().any(spent))
    }

    fn picks_for(&self, picks: &Picks<'l>, choice: &'l Choice, tag: Tag) -> Options {
        let (fewest, most) = self.bounds(picks, choice);
        let already: SmallVec<[Entity; 4]> = picked(picks, choice, tag).collect();
        let mut options = Options::new();
        if already.len() < most {
            self.look_without(picks, &self.spent(picks, Deed::changes_zone), Outlook::Exact, |scope| {
                let part = if let Step::Cost { part, nth } = picks.step {
                    self.part(picks, part).zip(Some(nth))
                } else {
                    None
                };
                let scope = part.as_ref().map_or(*scope, |(part, _)| part.scope(scope));
                let deed =
                    part.and_then(|(part, nth)| Deed::of(part.plan.choices[usize::from(nth)].1)).map(|(deed, _)| deed);
                let used = deed.map(|deed| self.spent(picks, |other| other == deed)).unwrap_or_default();
                let open = scope.candidates(choice).into_iter().filter(|&seen| {
                    let entity = seen.thing.entity;
                    !already.contains(&entity)
                        && entity.object().is_none_or(|id| !used.contains(&id))
                        && deed.is_none_or(|deed| scope.can_do(deed, seen))
                        && scope.may_join(choice, &already, seen)
                });
                options.extend(open.map(|seen| Answer::Pick(seen.thing.entity)));
            });
            if let Origin::Rechoosing { old, .. } = &self.play.origin {
                // A choice may be left as it was, even if it is no longer legal (753).
                let kept =
                    old.things.iter().filter(|it| it.var == choice.var && it.tag == tag).map(|it| it.thing.entity);
                let kept: Options = kept
                    .filter(|it| !already.contains(it))
                    .map(Answer::Pick)
                    .filter(|it| !options.contains(it))
                    .collect();
                options.extend(kept);
            }
        }
        if already.len() >= fewest
            && (choice.group.is_empty() || self.look(picks, |scope| scope.is_group(choice, &already)))
        {
            options.push(Answer::Done);
        }
        options
    }

    /// The picks with one more answer.
    pub fn after(&self, picks: &Picks<'l>, answer: Answer) -> Picks<'l> {
        let mut next = picks.clone();
        let is_over = match (answer, self.choice(picks), picks.step) {
            (Answer::Pick(entity), Some((choice, tag)), _) => {
                let target = (choice.timing == Timing::Target)
                    .then(|| entity.object().and_then(|id| self.game.object(id)?.location));
                next.bindings.things.push(Bound { tag, target, ..Bound::new(choice.var, entity.into()) });
                choice.group.is_empty() && picked(&next, choice, tag).count() >= self.bounds(picks, choice).1
            }
            (Answer::Mode(index), _, Step::Plan { run, nth }) => match self.planned(nth) {
                Some(Ask::Modes(Effect::Modes { count, modes, .. })) => {
                    next.bindings.modes.push((Tag::Run(run), &modes[usize::from(index)]));
                    modes.iter().filter(|mode| next.bindings.has_mode(Tag::Run(run), mode)).count() >= *count as usize
                }
                _ => true,
            },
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
            next.step = match picks.step {
                Step::Way => Step::Optional(0),
                Step::Optional(nth) => Step::Optional(nth + 1),
                Step::Cost { part, nth } => Step::Cost { part, nth: nth + 1 },
                Step::Location => Step::Plan { run: 0, nth: 0 },
                Step::Plan { run, nth } => Step::Plan { run, nth: nth + 1 },
                Step::Done => Step::Done,
            };
            self.settle(&mut next);
        }
        next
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
    pub fn scope<'a>(&self, play: &Scope<'a, 'l>) -> Scope<'a, 'l> {
        let head = match &self.instance {
            Some(instance) if Some(instance.source) != play.head.item => play.of(instance).head,
            _ => play.head,
        };
        Scope { head: Head { performer: play.head.performer, ..head }, tag: self.tag, ..*play }
    }
}

fn picked<'a>(picks: &'a Picks, choice: &Choice, tag: Tag) -> impl Iterator<Item = Entity> + use<'a> {
    let var = choice.var;
    picks.bindings.things.iter().filter(move |it| it.var == var && it.tag == tag).map(|bound| bound.thing.entity)
}
