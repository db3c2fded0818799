//! What the pending decision is about, for whoever has to put it to a person.

use rift_ir::{Effect, Resources};

use super::draft::Stage;
use super::picks::{Planner, Step};
use super::total::Outlook;
use crate::layers::Instance;
use crate::machine::Frame;
use crate::{AbilityInfo, Answer, Event, Game};

/// What a [`crate::Question`] leaves unsaid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Matter<'l> {
    /// The ability that is being finalized, that would step into an event, or whose cost is in question.
    pub ability: Option<AbilityInfo<'l>>,
    /// The instruction that asks.
    pub effect: Option<&'l Effect>,
    /// The event that a replacement or an applied cost is about.
    pub event: Option<Event>,
}

impl<'l> Game<'l> {
    pub fn matter(&self) -> Matter<'l> {
        let info = |instance: Instance<'l>| self.ability_info(instance.source, instance.leaf);
        match self.stack.last() {
            Some(Frame::Effect(cursor)) => Matter { effect: Some(cursor.effect), ..Matter::default() },
            Some(Frame::Batch(batch)) => {
                let (instance, event) = batch.in_question().unzip();
                Matter { ability: instance.map(info), effect: None, event }
            }
            Some(Frame::Draft(draft)) => {
                let extra = match draft.picks.step {
                    _ if draft.stage != Stage::Choosing => None,
                    Step::Optional(nth) => draft.play.extras.get(usize::from(nth)).copied(),
                    Step::Amount(part) | Step::Cost { part, .. } | Step::Either(part) => {
                        Planner { game: self, play: &draft.play }.part(&draft.picks, part).and_then(|it| it.instance)
                    }
                    Step::Way | Step::Location | Step::Plan { .. } | Step::Done => None,
                };
                let effect = draft.play.leaf.and_then(|leaf| leaf.effect()).filter(|_| extra.is_none());
                Matter { ability: extra.or(draft.play.instance).map(info), effect, event: None }
            }
            _ => Matter::default(),
        }
    }

    /// The resources that the play which is being made comes to with an answer, and with no further optional cost.
    pub fn total_with(&self, answer: Answer) -> Option<Resources> {
        let Frame::Draft(draft) = self.stack.last()? else { return None };
        let planner = Planner { game: self, play: &draft.play };
        let mut picks = match draft.stage {
            Stage::Choosing => planner.after(&draft.picks, answer),
            Stage::Offered | Stage::Confirming => draft.picks.clone(),
            Stage::Waiting | Stage::Totalling | Stage::Paying | Stage::Finalized => return None,
        };
        while matches!(picks.step, Step::Optional(_)) {
            picks = planner.after(&picks, Answer::No);
        }
        let total = planner.affordable(&picks, Outlook::Exact);
        total.or_else(|| planner.totals(&picks, Outlook::Exact, |_| true)).map(|total| total.due.resources())
    }

    /// The ability that offers an `Answer::Way` of playing a card.
    pub fn offered_way(&self, answer: Answer) -> Option<AbilityInfo<'l>> {
        let Frame::Draft(draft) = self.stack.last()? else { return None };
        let route = (0..draft.play.routes.len()).find(|&route| Answer::Way(draft.play.way(route)) == answer)?;
        draft.play.routes[route].permit.map(|permit| self.ability_info(permit.source, permit.leaf))
    }
}
