//! When spells, activated abilities and replacements work, and what they cost.

use rift_ir::{
    Ability, Activation, Condition, Effect, Next, Node, Occurrence, Outcome, Replacement, Rule, Speed, Walk,
};

use super::keywords::rule_of;
use super::reader::{Moment, Proviso, Setting};
use super::{Reader, Topic};

impl Reader<'_> {
    pub(super) fn ability(&mut self, ability: &Ability) {
        match ability {
            Ability::Keyword { name, value, instances, expansion } => {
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
            (Condition::Keyword { name, means, .. }, _) => (self.meaning(means), rule_of(name).unwrap_or("727")),
            (_, Some(words)) => (words.to_owned(), "364.3"),
            (Condition::And { conditions }, None) if conditions.iter().all(is_keyword) => {
                return conditions.iter().for_each(|keyword| self.dependence(keyword));
            }
            (Condition::Not { condition }, None) if let Some(words) = self.words(&**condition) => {
                (format!("it is not so that {words}"), "364.3")
            }
            (_, None) => ("its condition is met".to_owned(), "364.3"),
        };
        let text = format!("It is active only while {holds}, and switches on and off with that.");
        self.say(Topic::Condition, text, &[rule]);
    }

    fn instructions(&mut self, effect: &Effect) {
        let gives_timing = |node: Node<'_>| match node {
            Node::Ability(Ability::Keyword { name, .. }) => ["Action", "Reaction", "Hidden"].contains(&name.as_str()),
            Node::Rule(Rule::Permit { terms, .. }) => terms.speed.is_some(),
            _ => false,
        };
        if !self.card.abilities.contains_node(gives_timing) {
            let text = "The spell can be played only on your turn, outside showdowns and with an empty chain.";
            self.say(Topic::Timing, text, &["310.1.a"]);
        }
        let text = "Players may answer it first. Then its instructions are carried out in order.";
        self.say(Topic::Resolution, text, &["359.3.c", "359.3.d"]);
        self.within(Setting::at(Moment::Played), |this| this.effect(effect));
    }

    fn activation(&mut self, activation: &Activation) {
        let (text, rule) = match activation.speed {
            None => ("It can be used only on your turn, outside showdowns and with an empty chain.", "310.1.a"),
            Some(Speed::Action) => {
                ("It can be used on your turn, and in showdowns on any turn, with an empty chain.", "806.1.c.2")
            }
            Some(Speed::Reaction) => ("It can be used on any turn, even in answer to a spell or ability.", "813.1.c.2"),
        };
        self.say(Topic::Timing, text, &[rule]);
        if adds_resources(&activation.effect) {
            self.resolves_at_once();
            if activation.speed == Some(Speed::Reaction) {
                self.say(Topic::Timing, "It can also be used in the middle of paying a cost.", &["430.3"]);
            }
        }
        self.zone(activation.zone, "380");
        if activation.condition.is_some() {
            let only = self.words(activation).unwrap_or("if its condition is met");
            let text = format!("It can be used only {only}; that is not checked again on resolution.");
            self.say(Topic::Condition, text, &["377.2.b"]);
        }
        self.limit(activation.per_turn, "377.2.b");
        let when = "It is paid in full as the ability is used, and not given back if the ability is countered.";
        self.cost(&activation.cost, when, &["404.1.a", "426.1.c"]);
        self.within(Setting::at(Moment::Used), |this| this.effect(&activation.effect));
    }

    pub(super) fn resolves_at_once(&mut self) {
        self.say(Topic::Resolution, "It adds resources, so it resolves at once and nobody can answer it.", &["430.2"]);
    }

    fn replacement(&mut self, replacement: &Replacement) {
        let Replacement { events, condition, may, cost, outcome, per_turn, zone } = replacement;
        let (text, rule) = match outcome {
            Outcome::Instead { .. } => {
                ("When it applies, the event never happens, so nothing triggers on it.", "370.1.b")
            }
            Outcome::Before { .. } => ("When it applies, this is done first, and then the event happens.", "370.1.b"),
            Outcome::After { .. } => ("When it applies, this is done along with the event.", "370.1.b.1"),
            Outcome::Resize { .. } => ("When it applies, the event happens with another amount.", "370.1.b"),
            Outcome::Prevent { .. } => ("When it applies, the damage is reduced before it is dealt.", "438.1"),
            Outcome::Enter { .. } => ("What it applies to arrives this way from the start.", "369.3"),
        };
        self.say(Topic::Timing, text, &[rule]);
        if events.iter().any(|event| matches!(event.occurrence, Some(Occurrence::Nth { .. }))) {
            self.say(Topic::Timing, "An event that it has replaced is still counted.", &[]);
            self.counts(events);
        }
        let text = "A replacement does not use the chain, so nobody can answer it. It applies once to each event.";
        self.say(Topic::Resolution, text, &["370.1.c", "370.2"]);
        self.zone(*zone, "370.3");
        if let Some(condition) = condition {
            let text = format!("{} is checked just before the event.", self.quoted_condition(condition));
            self.say(Topic::Condition, text, &["370.1.c"]);
        }
        self.limit(*per_turn, "371.1");
        let setting = Setting::at(Moment::Replacing);
        self.within(may.as_ref().map_or(setting, |player| self.by(setting, player)), |this| {
            if may.is_some() {
                let who = this.setting.performer_does("decide");
                let text = format!("{who} each time whether to apply it. If not, the event happens as usual.");
                this.say(Topic::Decision, text, &["371.2"]);
            }
            if let Some(cost) = cost {
                let pays = this.setting.performer_does("pay");
                let when = format!("{pays} it as the event is about to happen; without it nothing is replaced.");
                this.cost(cost, &when, &["204.3"]);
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
