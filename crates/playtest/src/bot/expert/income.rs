//! What an ability can bring in turn after turn.

use rift_engine::Game;
use rift_ir::{Ability, Action, Cost, Effect, Selector};

use super::text::{is_own_arrival, is_own_end};
use crate::size;

/// No ability is taken to bring in more Energy than this at a time.
const MOST: f64 = 6.0;

/// The size of an effect beyond the Energy that it takes, in halves of an Energy.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Income {
    pub activated: i32,
    pub triggered: i32,
}

impl Income {
    /// What happens only once, as its card comes or goes, brings in nothing.
    pub fn of(world: &Game<'_>, ability: &Ability) -> Self {
        match ability {
            Ability::Activated { activation } if !activation.cost.steps.iter().any(is_own_end) => {
                Self { activated: profit(world, &activation.effect, Some(&activation.cost)), triggered: 0 }
            }
            Ability::Triggered { trigger } => {
                let recurs = trigger.events.iter().any(|event| {
                    let is_own_death = event.action == Action::Kill && event.subject == Some(Selector::This);
                    !is_own_arrival(event) && !is_own_death
                });
                let profit = if recurs { profit(world, &trigger.effect, trigger.cost.as_ref()) } else { 0 };
                let is_sure = trigger.condition.is_none() && trigger.cost.is_none();
                Self { activated: 0, triggered: if is_sure { profit } else { profit / 2 } }
            }
            _ => Self::default(),
        }
    }
}

fn profit(world: &Game<'_>, effect: &Effect, cost: Option<&Cost>) -> i32 {
    let worth = size::of_effect(effect, &|token| world.card(world.library().token(token)?).might);
    let price = |step: &Effect| if let Effect::Pay { price } = step { size::energy(price) } else { 0.0 };
    let price: f64 = cost.into_iter().flat_map(|cost| &cost.steps).map(price).sum();
    (2.0 * (worth - price).clamp(0.0, MOST)).round() as i32
}
