//! When spells, activated abilities and replacements work, and what they cost.

use rift_ir::{
    Ability, Activation, Condition, Effect, Next, Node, Occurrence, Outcome, Replacement, Rule, Speed, Walk, cite,
};

use super::reader::{Moment, Proviso, Setting};
use super::{Reader, Topic};

impl Reader<'_> {
    pub(super) fn ability(&mut self, ability: &Ability) {
        match ability {
            Ability::Keyword { name, value, instances, rule: _, expansion } => {
                self.keyword(*name, value.as_ref(), *instances, expansion);
            }
            Ability::Instructions { effect } => self.instructions(effect),
            Ability::Triggered { trigger } if self.setting.moment == Moment::Later => self.later_trigger(trigger),
            Ability::Triggered { trigger } => self.trigger(trigger),
            Ability::Activated { activation } => self.activation(activation),
            Ability::Replacement { replacement } => self.replacement(replacement),
            Ability::Passive { rule } => self.passive(rule),
            Ability::While { condition, abilities, otherwise } => {
                self.dependence(condition);
                for words in otherwise.iter().filter_map(|usual| self.words(usual)).collect::<Vec<_>>() {
                    let text = format!("At other times this applies: \"{}\".", words.trim_end_matches('.'));
                    self.say(Topic::Condition, text, &[]);
                }
                self.within(self.setting.under(Proviso::While), |this| {
                    abilities.iter().for_each(|ability| this.ability(ability));
                });
            }
        }
    }

    fn dependence(&mut self, condition: &Condition) {
        let (holds, rule) = match (condition, self.words(condition)) {
            (Condition::Keyword { name, means, .. }, _) => {
                (self.meaning(means), cite::keyword(name).unwrap_or(cite::DEPENDENT_KEYWORDS))
            }
            (_, Some(words)) => (words.to_owned(), cite::CONDITIONAL_PASSIVES),
            (Condition::And { conditions }, None) if conditions.iter().all(is_keyword) => {
                return conditions.iter().for_each(|keyword| self.dependence(keyword));
            }
            (Condition::Not { condition }, None) if let Some(words) = self.words(&**condition) => {
                (format!("it is not so that {words}"), cite::CONDITIONAL_PASSIVES)
            }
            (_, None) => ("its condition is met".to_owned(), cite::CONDITIONAL_PASSIVES),
        };
        let text = format!("It is active only while {holds}, and switches on and off with that.");
        self.say(Topic::Condition, text, &[rule]);
    }

    fn instructions(&mut self, effect: &Effect) {
        let gives_timing = |node: Node<'_>| match node {
            Node::Ability(Ability::Keyword { rule, .. }) => rule.is_some_and(rift_ir::KeywordRule::permits_play),
            Node::Rule(Rule::Permit { terms, .. }) => terms.speed.is_some(),
            _ => false,
        };
        if !self.card.abilities.contains_node(gives_timing) {
            let text = "The spell can be played only on your turn, outside showdowns and with an empty chain.";
            self.say(Topic::Timing, text, &[cite::DEFAULT_TIMING]);
        }
        let text = "Players may answer it first. Then its instructions are carried out in order.";
        self.say(Topic::Resolution, text, &[cite::REACTIONS_BEFORE_RESOLUTION, cite::SPELL_RESOLUTION]);
        self.within(Setting::at(Moment::Played), |this| this.effect(effect));
    }

    fn activation(&mut self, activation: &Activation) {
        let (text, rule) = match activation.speed {
            None => {
                ("It can be used only on your turn, outside showdowns and with an empty chain.", cite::DEFAULT_TIMING)
            }
            Some(Speed::Action) => (
                "It can be used on your turn, and in showdowns on any turn, with an empty chain.",
                cite::ACTION_ON_ABILITIES,
            ),
            Some(Speed::Reaction) => {
                ("It can be used on any turn, even in answer to a spell or ability.", cite::REACTION_ON_ABILITIES)
            }
        };
        self.say(Topic::Timing, text, &[rule]);
        if adds_resources(&activation.effect) {
            self.resolves_at_once();
            if activation.speed == Some(Speed::Reaction) {
                self.say(
                    Topic::Timing,
                    "It can also be used in the middle of paying a cost.",
                    &[cite::ADD_WHILE_PAYING],
                );
            }
        }
        self.zone(activation.zone, cite::ACTIVATION_ZONES);
        if activation.condition.is_some() {
            let only = self.words(activation).unwrap_or("if its condition is met");
            let text = format!("It can be used only {only}; that is not checked again on resolution.");
            self.say(Topic::Condition, text, &[cite::ACTIVATION_CONDITIONS]);
        }
        self.limit(activation.per_turn, cite::ACTIVATION_CONDITIONS);
        let when = "It is paid in full as the ability is used, and not given back if the ability is countered.";
        self.cost(&activation.cost, when, &[cite::ACTIVATION_COSTS, cite::COUNTERING_REFUNDS_NOTHING]);
        self.within(Setting::at(Moment::Used), |this| this.effect(&activation.effect));
    }

    pub(super) fn resolves_at_once(&mut self) {
        self.say(
            Topic::Resolution,
            "It adds resources, so it resolves at once and nobody can answer it.",
            &[cite::ADD_RESOLVES_AT_ONCE],
        );
    }

    fn replacement(&mut self, replacement: &Replacement) {
        let Replacement { events, condition, may, cost, outcome, per_turn, zone } = replacement;
        let (text, rule) = match outcome {
            Outcome::Instead { .. } => {
                ("When it applies, the event never happens, so nothing triggers on it.", cite::REPLACED_EVENTS)
            }
            Outcome::Before { .. } => {
                ("When it applies, this is done first, and then the event happens.", cite::REPLACED_EVENTS)
            }
            Outcome::After { .. } => {
                ("When it applies, this is done along with the event.", cite::REPLACEMENTS_THAT_ADD)
            }
            Outcome::Resize { .. } => {
                ("When it applies, the event happens with another amount.", cite::REPLACED_EVENTS)
            }
            Outcome::Prevent { .. } => {
                ("When it applies, the damage is reduced before it is dealt.", cite::PREVENTING_DAMAGE)
            }
            Outcome::Enter { .. } => ("What it applies to arrives this way from the start.", cite::ENTRY_REPLACEMENTS),
        };
        self.say(Topic::Timing, text, &[rule]);
        if events.iter().any(|event| matches!(event.occurrence, Some(Occurrence::Nth { .. }))) {
            self.say(Topic::Timing, "An event that it has replaced is still counted.", &[]);
            self.counts(events);
        }
        let text = "A replacement does not use the chain, so nobody can answer it. It applies once to each event.";
        self.say(Topic::Resolution, text, &[cite::REPLACEMENTS_APPLY_FIRST, cite::REPLACEMENTS_APPLY_ONCE]);
        self.zone(*zone, cite::REPLACEMENT_ZONES);
        if let Some(condition) = condition {
            let text = format!("{} is checked just before the event.", self.quoted_condition(condition));
            self.say(Topic::Condition, text, &[cite::REPLACEMENTS_APPLY_FIRST]);
        }
        self.limit(*per_turn, cite::REPLACEMENTS_EACH_TURN);
        let setting = Setting::at(Moment::Replacing);
        self.within(may.as_ref().map_or(setting, |player| self.by(setting, player)), |this| {
            if may.is_some() {
                let who = this.setting.performer_does("decide");
                let text = format!("{who} each time whether to apply it. If not, the event happens as usual.");
                this.say(Topic::Decision, text, &[cite::OPTIONAL_REPLACEMENTS]);
            }
            if let Some(cost) = cost {
                let pays = this.setting.performer_does("pay");
                let when = format!("{pays} it as the event is about to happen; without it nothing is replaced.");
                this.cost(cost, &when, &[cite::COSTS_WITHIN_INSTRUCTIONS]);
            }
            if let Outcome::Instead { effect } | Outcome::Before { effect } | Outcome::After { effect } = outcome {
                this.effect(effect);
            }
        });
    }
}

fn is_keyword(condition: &Condition) -> bool {
    matches!(condition, Condition::Keyword { .. })
}

/// Whether any of the instructions adds resources, leaving out those of abilities that they create or give.
pub(super) fn adds_resources(effect: &Effect) -> bool {
    let mut adds = false;
    effect.walk(&mut |node| match node {
        Node::Effect(Effect::Reflexive { .. }) | Node::Ability(_) => Next::Skip,
        _ => {
            adds |= matches!(node, Node::Effect(Effect::Add { .. }));
            Next::Descend
        }
    });
    adds
}
