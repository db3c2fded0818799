//! Whether a play can be carried through to a legal end. An option is offered only if it can.
//!
//! Most plays are plain: once their costs are picked, the later choices can matter to their legality only through
//! Deflect. A plain play is judged once, and a choice that nothing later reads is only counted, never tried.

use rift_ir::{Choice, Range, Selector, Zone};
use smallvec::SmallVec;

use super::picks::{Options, Part, Picks, Planner, Step, picked};
use super::proposal::Origin;
use super::total::Outlook;
use crate::actions::GameAction;
use crate::context::Tag;
use crate::library::Class;
use crate::{Answer, Entity};

/// The subsets of so many candidates are quick to try.
const FEW_CANDIDATES: usize = 5;

impl<'l> Planner<'_, 'l> {
    /// Whether the play can be made at all.
    pub fn is_possible(&self) -> bool {
        !self.play.routes.is_empty() && self.completes(&mut self.start(), None, false)
    }

    /// The answers to the current step after which the play can be finished, given that it can be now.
    pub fn options(&self, picks: &Picks<'l>) -> Options {
        let mut options = self.answers(picks);
        if options.len() > 1 {
            let (is_free, is_judged) = (self.is_free(picks), self.is_priced(picks));
            options.retain(|&mut answer| {
                let is_dear = self.is_dear(picks, answer);
                (is_free && !is_dear) || self.completes(&mut self.after(picks, answer), None, is_judged && !is_dear)
            });
        }
        options
    }

    /// `passed` are the candidates of the current choice that the search has gone past, so that it tries each set
    /// once. `is_judged` says that a plain play is known to be legal as far as it has got.
    fn completes(&self, picks: &mut Picks<'l>, mut passed: Option<&[Answer]>, mut is_judged: bool) -> bool {
        loop {
            if picks.step == Step::Done {
                return is_judged || self.is_legal(picks);
            }
            if self.is_priced(picks) && !std::mem::replace(&mut is_judged, true) && !self.is_legal(picks) {
                return false;
            }
            match self.is_free(picks).then(|| self.has_plain_answer(picks)).flatten() {
                Some(true) => self.end_step(picks),
                Some(false) => return false,
                None => return self.try_answers(picks, passed, is_judged),
            }
            passed = None;
        }
    }

    fn try_answers(&self, picks: &Picks<'l>, passed: Option<&[Answer]>, is_judged: bool) -> bool {
        let answers = self.answers(picks);
        let may_stop = answers.last() == Some(&Answer::Done);
        if may_stop && self.completes(&mut self.after(picks, Answer::Done), None, is_judged) {
            return true;
        }
        // Without this, every subset of many candidates would be tried before they proved too few.
        let are_too_few =
            |(choice, tag)| picked(picks, choice, tag).count() + answers.len() < self.bounds(picks, choice).0;
        let is_hopeless =
            |(choice, tag)| are_too_few((choice, tag)) || !self.may_complete(picks, choice, tag, &answers);
        if answers.len() > FEW_CANDIDATES && self.choice(picks).is_some_and(is_hopeless) {
            return false;
        }
        let mut is_doubted = may_stop;
        let mut is_hopeful = is_judged || picks.step < (Step::Cost { part: 0, nth: 0 });
        let mut tried = Options::from_slice(passed.unwrap_or_default());
        for answer in answers {
            if answer == Answer::Done || tried.contains(&answer) {
                continue;
            }
            if is_doubted && !std::mem::replace(&mut is_hopeful, true) && !self.may_yet_be_legal(picks) {
                return false;
            }
            let mut next = self.after(picks, answer);
            let within = (matches!(answer, Answer::Pick(_)) && next.step == picks.step).then_some(&tried[..]);
            if self.completes(&mut next, within, is_judged && !self.is_dear(picks, answer)) {
                return true;
            }
            // Picks beyond those that are needed only help by their number, so one way of adding them is enough.
            if may_stop && passed.is_some() {
                return false;
            }
            tried.push(answer);
            is_doubted = true;
        }
        false
    }

    fn may_complete(&self, picks: &Picks<'l>, choice: &Choice, tag: Tag, answers: &[Answer]) -> bool {
        choice.group.is_empty() || {
            let entity = |answer: &Answer| if let Answer::Pick(entity) = *answer { Some(entity) } else { None };
            let (taken, others): (Vec<_>, Vec<_>) =
                (picked(picks, choice, tag).collect(), answers.iter().filter_map(entity).collect());
            let bounds = self.bounds(picks, choice);
            self.look(picks, |scope| scope.may_complete(choice, bounds, &taken, &others))
        }
    }

    /// Whether it is a plain play whose costs have been picked.
    #[inline]
    fn is_priced(&self, picks: &Picks) -> bool {
        self.play.is_plain && picks.step >= Step::Location
    }

    /// Whether an answer can add to what a plain play costs.
    #[inline]
    fn is_dear(&self, picks: &Picks, answer: Answer) -> bool {
        match answer {
            Answer::Pick(target) if picks.step >= Step::Location => self.game.has_deflect(target),
            answer => answer == Answer::Yes,
        }
    }

    /// Whether any answer to the current step that is not dear is as good as every other.
    fn is_free(&self, picks: &Picks<'l>) -> bool {
        self.play.is_plain
            && match picks.step {
                Step::Way | Step::Amount(_) | Step::Either(_) | Step::Done => false,
                Step::Optional(nth) => {
                    let leaf = self.play.extras[usize::from(nth)].leaf;
                    // What a cost takes away can open a location, and what it gives can be a discount.
                    leaf.cost.steps.is_empty() && !leaf.hints.helps_if_paid
                }
                Step::Cost { .. } => {
                    let is_pile = |zone: &Zone| !matches!(zone, Zone::Board | Zone::Facedown | Zone::Chain);
                    self.play.leaf.is_none_or(|leaf| leaf.hints.plan_ignores_cost)
                        && self.parts(picks).map(|part| part.plan.choices.len()).sum::<usize>() == 1
                        && self.choice(picks).is_some_and(|(choice, _)| {
                            choice.group.is_empty()
                                && matches!(&choice.query.among, Range::Zones { zones } if zones.iter().all(is_pile))
                        })
                }
                Step::Location => self.play.leaf.is_none(),
                Step::Plan { nth, .. } => self.play.leaf.is_some_and(|leaf| leaf.plan[usize::from(nth)].is_free),
            }
    }

    /// Whether a free step can be got through at no further cost, unless that takes a search to tell.
    fn has_plain_answer(&self, picks: &Picks<'l>) -> Option<bool> {
        let Some((choice, tag)) = self.choice(picks) else {
            return Some(picks.step != Step::Location || self.any_location(picks, |_| true));
        };
        let (fewest, most) = self.bounds(picks, choice);
        let taken: SmallVec<[Entity; 4]> = picked(picks, choice, tag).collect();
        match picks.step {
            _ if most < fewest => None,
            // With nothing picked for it, the cost is judged by whether it has enough candidates.
            Step::Cost { part, nth } => {
                let step = self.part(picks, part)?.plan.choices[usize::from(nth)].1;
                (taken.is_empty() && matches!(GameAction::of(step), Some((_, Selector::Chosen { .. })))).then_some(true)
            }
            _ => self.look_without(picks, &self.spent(picks, GameAction::changes_zone), Outlook::Exact, |scope| {
                scope.has_targets(choice, fewest.saturating_sub(taken.len()), &taken)
            }),
        }
    }

    fn may_yet_be_legal(&self, picks: &Picks<'l>) -> bool {
        matches!(self.play.origin, Origin::Rechoosing { .. })
            || (self.play.object.is_permanent() || self.is_timely(picks, Outlook::Hopeful))
                && self.affordable(picks, Outlook::Hopeful).is_some()
    }

    /// 358
    fn is_legal(&self, picks: &Picks<'l>) -> bool {
        if matches!(self.play.origin, Origin::Rechoosing { .. }) {
            return true;
        }
        let is_allowed = self.play.object.is_permanent()
            || (self.is_timely(picks, Outlook::Exact)
                && !(self.play.is_card()
                    && (self.game.layers.classes() | self.play.own_classes).contains(Class::FORBID)
                    && self.look(picks, |scope| scope.forbids(&self.play.event(None), &self.play.own))));
        is_allowed
            && self.affordable(picks, Outlook::Exact).is_some()
            && (!self.play.has_steps
                || self.parts(picks).filter(Part::has_steps).all(|part| {
                    self.look(picks, |scope| part.steps(picks).all(|step| part.scope(scope).can_complete(step)))
                }))
    }
}
