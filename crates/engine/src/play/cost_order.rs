//! The order in which a player pays the steps of a cost that are not resources (357.2).

use rift_ir::{Action, Effect, Walk};

use crate::context::{Context, Cursor};
use crate::fast_path::hints::is_picked;
use crate::machine::Frame;
use crate::{Answer, Game, ObjectId, PlayerId, Question};

/// Steps that a player is putting in order, and paying one at a time.
#[derive(Clone, Debug)]
pub(crate) struct CostOrder<'l> {
    player: PlayerId,
    source: Option<ObjectId>,
    /// Those that are left, each with its place in the text.
    left: Vec<(u8, CostStep<'l>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct CostStep<'l> {
    pub effect: &'l Effect,
    /// That of the ability which brought it, unless it is paid in the context on top.
    pub context: Option<Context<'l>>,
}

impl<'l> Game<'l> {
    /// Has a player who decides by hand pay some steps in the order that they choose. Returns whether there is such a
    /// choice, and does nothing if not. Exhausting comes first, since what has left the board cannot be exhausted.
    pub(crate) fn order_steps(&mut self, player: PlayerId, source: Option<ObjectId>, steps: Vec<CostStep<'l>>) -> bool {
        let is_open = |step: &&CostStep| !goes_first(step.effect);
        // A step may speak of what an earlier one did.
        if steps.iter().filter(is_open).count() < 2 || steps.iter().any(|step| step.effect.contains_node(is_picked)) {
            return false;
        }
        let (first, open): (Vec<_>, Vec<_>) = steps.into_iter().partition(|step| goes_first(step.effect));
        let left = first.into_iter().map(|step| (0, step)).chain((0..).zip(open)).collect();
        self.stack.push(Frame::CostOrder(Box::new(CostOrder { player, source, left })));
        true
    }

    pub(crate) fn continue_cost_order(&mut self, mut order: Box<CostOrder<'l>>) {
        let next = match (self.reply(), &order.left[..]) {
            (_, []) => return,
            (Some(Answer::Mode(nth)), left) => left.iter().position(|&(other, _)| other == nth).unwrap_or(0),
            (_, [(_, first), rest @ ..]) if rest.is_empty() || goes_first(first.effect) => 0,
            (_, left) => {
                let (player, source, options) =
                    (order.player, order.source, left.iter().map(|&(nth, _)| Answer::Mode(nth)).collect());
                self.stack.push(Frame::CostOrder(order));
                return self.ask(player, Question::CostOrder, source, options);
            }
        };
        let (_, CostStep { effect, context }) = order.left.remove(next);
        self.stack.push(Frame::CostOrder(order));
        match context {
            Some(context) => self.run(context, std::iter::once(effect)),
            None => self.push(Cursor::new(effect)),
        }
    }

    /// The step that an answer to [`Question::CostOrder`] stands for.
    pub fn offered_step(&self, answer: Answer) -> Option<&'l Effect> {
        let Frame::CostOrder(order) = self.stack.last()? else { return None };
        order.left.iter().find(|&&(nth, _)| answer == Answer::Mode(nth)).map(|(_, step)| step.effect)
    }
}

fn goes_first(step: &Effect) -> bool {
    matches!(step, Effect::Perform { action: Action::Exhaust, .. } | Effect::Pay { .. })
}
