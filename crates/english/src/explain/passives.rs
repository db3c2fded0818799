//! Where and when a passive ability applies.

use rift_ir::{Action, CardType, CostChange, EventPattern, Rule, Selector, Zone, cite};

use super::reader::Moment;
use super::{Reader, Topic};
use rift_compiler::text::Field;

impl Reader<'_> {
    pub(super) fn passive(&mut self, rule: &Rule) {
        self.presence(rule);
        match rule {
            Rule::Modify { subject, .. } if matches!(**subject, Selector::All { .. }) => {
                let text = "It covers whatever fits at each moment, including things that arrive later.";
                self.say(Topic::Duration, text, &[cite::PASSIVE_ABILITIES]);
            }
            Rule::Forbid { .. } => {
                self.say(Topic::Meaning, "A \"can't\" wins over any \"can\".", &[cite::CANT_BEATS_CAN])
            }
            Rule::Toll { cost, .. } => {
                self.cost(cost, "The action cannot be taken without it.", &[cite::APPLIED_COSTS])
            }
            Rule::Cost { change, .. } if matches!(**change, CostChange::Ignoring { .. }) => {
                self.say(Topic::Cost, "The printed cost is unchanged.", &[cite::PRINTED_COST]);
            }
            Rule::Cost { .. } => {
                let text = "Increases come before discounts, and no cost goes below 0. The printed cost is unchanged.";
                self.say(
                    Topic::Cost,
                    text,
                    &[cite::COST_INCREASES, cite::DISCOUNTS, cite::COSTS_STOP_AT_ZERO, cite::PRINTED_COST],
                );
            }
            Rule::AdditionalCost { optional: true, cost, .. } | Rule::Repeat { cost } => {
                let when = "It is optional, and is declared and paid as the card is played.";
                self.cost(cost, when, &[cite::CHOOSE_ADDITIONAL_COSTS, cite::OPTIONAL_ADDITIONAL_COSTS]);
            }
            Rule::AdditionalCost { cost, .. } => {
                self.cost(cost, "The card cannot be played without it.", &[cite::MANDATORY_ADDITIONAL_COSTS]);
            }
            _ => {}
        }
    }

    fn presence(&mut self, rule: &Rule) {
        let is_about_playing_this = match rule {
            Rule::Cost { of, .. } | Rule::AdditionalCost { of, .. } => *of == Selector::This,
            Rule::Permit { event, .. } | Rule::Forbid { event } => event.action == Action::Play && is_mine(event),
            Rule::Repeat { .. } | Rule::ShowOff { .. } => true,
            _ => false,
        };
        let (text, rules): (_, &[_]) = match rule {
            _ if self.setting.moment == Moment::Later => return,
            Rule::Copies { .. } | Rule::Legends { .. } => {
                ("It applies when a deck is built, and does nothing during a game.", &[])
            }
            _ if is_about_playing_this => {
                ("It applies as the card is played, from whatever zone.", &[cite::COST_PASSIVES_IN_ANY_ZONE])
            }
            _ if self.is_always_on_the_board(rule) => (
                "It applies all the time while this card is on the board, and does not use the chain.",
                &[cite::PASSIVES_ON_THE_BOARD],
            ),
            _ => ("It applies by itself, and does not use the chain.", &[cite::PASSIVE_ABILITIES]),
        };
        self.say(Topic::Timing, text, rules);
    }

    /// Whether a passive applies just when its card is on the board. An Equipment's own text is inactive while it is
    /// attached (718.2).
    fn is_always_on_the_board(&self, rule: &Rule) -> bool {
        let reaches_other_zones = matches!(
            rule,
            Rule::Forbid { event } | Rule::Permit { event, .. } | Rule::Toll { event, .. }
                if is_mine(event) && (event.action.ignores_zone() || event.action.facts().zone == Some(Zone::Chain))
        );
        let is_equipment = self.field == Field::Effect || self.card.bonus.is_some() || !self.card.effect.is_empty();
        let is_spell = self.card.types.contains(&CardType::Spell);
        self.setting.proviso.is_none() && !(reaches_other_zones || is_equipment || is_spell)
    }
}

fn is_mine(event: &EventPattern) -> bool {
    event.subject == Some(Selector::This)
}
