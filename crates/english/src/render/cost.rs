//! Costs, in a sentence and before a colon.

use super::effect::Mood;
use super::effect::them_or_you;
use super::english::{capitalized, list};
use super::words as word;
use super::writer::Writer;
use rift_ir::{Action, Cost, Effect, Selector};

impl Writer<'_> {
    /// A cost as instructions: "pay [1] and exhaust me".
    pub(super) fn cost_clause(&mut self, cost: &Cost, mood: Mood) -> String {
        let paying = |this: &mut Self, step: &Effect| match step {
            Effect::Parameter => mood.inflect("pay COST"),
            Effect::By { players, effect, .. } => {
                let player = this.any(players);
                let does = this.performed_by(them_or_you(&player), |this| this.clause(effect, Mood::Imperative));
                mood.inflect(&format!("have {} {does}", player.text))
            }
            _ => this.untargeted(|this| this.clause(step, mood)),
        };
        let steps: Vec<_> = cost.steps.iter().map(|step| paying(self, step)).collect();
        self.noted(cost, list(&steps, "and"))
    }

    /// A cost before a colon or after a keyword: "[1], [E], Kill this".
    pub(super) fn cost_line(&mut self, cost: &Cost) -> String {
        let step = |this: &mut Self, step: &Effect| match step {
            Effect::Perform { action: Action::Exhaust, objects } if *objects == Selector::This => "[E]".to_owned(),
            Effect::Pay { price } if let Some(resources) = price.as_fixed() => word::symbols(resources),
            Effect::Parameter => "COST".to_owned(),
            _ => capitalized(&this.cost_clause(&Cost { steps: vec![step.clone()] }, Mood::Imperative)),
        };
        let steps: Vec<_> = cost.steps.iter().map(|own| step(self, own)).collect();
        self.noted(cost, steps.join(", "))
    }
}
