//! When each kind of ability works, and what it costs.

use rift_ir::{
    Ability, Action, Activation, Condition, Cost, Effect, EventPattern, Node, Occurrence, Outcome, Replacement, Rule,
    Selector, Speed, Trigger, Walk, Zone,
};

use super::keywords::rule_of;
use super::{Reader, Topic};

/// When an ability's targets and modes are chosen (355.5, 402.2).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Played,
    Used,
    Triggered,
    /// A delayed or reflexive trigger, which chooses for itself (355.5.b).
    Later,
}

impl Moment {
    pub fn words(self) -> &'static str {
        match self {
            Self::Played => "as the card is played",
            Self::Used => "as the ability is used",
            Self::Triggered => "as the ability goes on the chain",
            Self::Later => "as that later ability goes on the chain",
        }
    }
}

impl Reader<'_> {
    pub(super) fn ability(&mut self, ability: &Ability) {
        self.ability_at(ability, Moment::Played);
    }

    pub(super) fn ability_at(&mut self, ability: &Ability, moment: Moment) {
        match ability {
            Ability::Keyword { name, value, instances, expansion } => {
                self.keyword(*name, value.as_ref(), *instances, expansion);
            }
            Ability::Instructions { effect } => self.instructions(effect),
            Ability::Triggered { trigger } if moment == Moment::Later => self.trigger_body(trigger, moment),
            Ability::Triggered { trigger } => self.trigger(trigger),
            Ability::Activated { activation } => self.activation(activation),
            Ability::Replacement { replacement } => self.replacement(replacement),
            Ability::Passive { rule } => self.passive(rule, moment),
            Ability::While { condition, abilities, otherwise } => {
                self.dependence(condition);
                if !otherwise.is_empty() {
                    let text = format!("At other times this applies: {}", self.phrases.abilities(otherwise));
                    self.say(Topic::Condition, text, &[]);
                }
                abilities.iter().for_each(|ability| self.ability_at(ability, moment));
            }
        }
    }

    fn dependence(&mut self, condition: &Condition) {
        let (plain, rule) = match condition {
            Condition::Keyword { name, means, .. } => (&**means, rule_of(name).unwrap_or("727")),
            _ => (condition, "364.3"),
        };
        let text =
            format!("It is active only while {}, and switches on and off with that.", self.phrases.condition(plain));
        self.say(Topic::Condition, text, &[rule]);
    }

    fn instructions(&mut self, effect: &Effect) {
        let is_timing = |name: &str| ["Action", "Reaction", "Hidden"].contains(&name);
        let abilities = &self.card.abilities;
        if !abilities
            .contains_node(|node| matches!(node, Node::Ability(Ability::Keyword { name, .. }) if is_timing(name)))
        {
            let text = "The spell can be played only on your turn, outside showdowns and with an empty chain.";
            self.say(Topic::Timing, text, &["310.1.a"]);
        }
        let text = "Players may answer it first. Then its instructions are carried out in order.";
        self.say(Topic::Resolution, text, &["359.3.c", "359.3.d"]);
        self.effect(effect, Moment::Played);
    }

    fn trigger(&mut self, trigger: &Trigger) {
        let text = format!("It triggers {}, and goes on the chain.", self.phrases.trigger(&trigger.events));
        self.say(Topic::Timing, text, &["383.3"]);
        trigger.events.iter().for_each(|event| self.event(event));
        self.zone(trigger.zone, "385.2");
        self.trigger_body(trigger, Moment::Triggered);
    }

    /// The finer points of a trigger's event.
    fn event(&mut self, event: &EventPattern) {
        let is_mine = event.subject == Some(Selector::This);
        let (text, rule) = match (event.action, event.occurrence) {
            (_, Some(Occurrence::OneOrMore)) => {
                ("Things that happen at the same time trigger it only once.", "370.1.a.2")
            }
            (_, Some(Occurrence::Nth { .. })) => {
                ("Of several matching events at the same time, you pick the one that counts.", "383.1.b")
            }
            (Action::Play, _) if is_mine => ("The card is already on the board by then.", "383.4.a.2"),
            (Action::Play, _) => ("A card that is countered does not count as played.", "425.1.b"),
            (Action::Kill, _) if is_mine => {
                ("It reads this card's location and stats as they were before it died.", "808.1.d.3")
            }
            (Action::Choose, _) => ("\"Choose\" here means being made a target.", "383.4.b.3"),
            (Action::Attack, _) => ("This happens at most once in a combat.", "383.4.e.2.a"),
            (Action::Defend, _) => ("This happens at most once in a combat.", "383.4.f.2.a"),
            _ => return,
        };
        self.say(Topic::Timing, text, &[rule]);
    }

    pub(super) fn trigger_body(&mut self, trigger: &Trigger, moment: Moment) {
        if let Some(condition) = &trigger.condition {
            let condition = self.phrases.condition(condition);
            let text = format!("\"If {condition}\" is checked once, on triggering, and not again on resolution.");
            self.say(Topic::Condition, text, &["383.2.a.1"]);
        }
        self.limit(trigger.per_turn, "383.3.e");
        if let Some(player) = &trigger.may {
            let who = if *player == Selector::You { "You decide" } else { "That player decides" };
            let text = format!("{who} whether to use it at all {}, before anyone can answer.", moment.words());
            self.say(Topic::Decision, text, &["383.3.a"]);
        }
        if let Some(cost) = &trigger.cost {
            let when = format!("It is paid {}; without it the ability is removed.", moment.words());
            self.cost(cost, &when, &["383.3.b", "404.2"]);
        }
        self.effect(&trigger.effect, moment);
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
        if matches!(activation.effect, Effect::Add { .. }) {
            self.say(Topic::Resolution, "It resolves at once, and nobody can answer it.", &["429.2"]);
            if activation.speed == Some(Speed::Reaction) {
                self.say(Topic::Timing, "It can also be used in the middle of paying a cost.", &["429.3"]);
            }
        }
        self.zone(activation.zone, "380");
        if let Some(condition) = &activation.condition {
            let text = format!(
                "It can be used only if {}; that is not checked again on resolution.",
                self.phrases.condition(condition)
            );
            self.say(Topic::Condition, text, &["377.2.b"]);
        }
        self.limit(activation.per_turn, "377.2.b");
        let when = "It is paid in full as the ability is used, and not given back if the ability is countered.";
        self.cost(&activation.cost, when, &["403.1.a", "425.1.c"]);
        self.effect(&activation.effect, Moment::Used);
    }

    fn replacement(&mut self, replacement: &Replacement) {
        let event = self.phrases.foreseen(&replacement.events);
        let (text, rule) = match &replacement.outcome {
            Outcome::Instead { .. } => (
                format!("If {event}, it is replaced: the event itself never happens, so nothing triggers on it."),
                "370.1.b",
            ),
            Outcome::Before { .. } => (format!("If {event}, this is done first, and then that happens."), "370.1.b"),
            Outcome::After { .. } => (format!("If {event}, this is done along with it."), "370.1.b.1"),
            Outcome::Resize { .. } => (format!("If {event}, it happens with another amount."), "370.1.b"),
            Outcome::Prevent { .. } => (format!("If {event}, the damage is reduced before it is dealt."), "437.1"),
            Outcome::Enter { .. } => (format!("If {event}, it arrives this way from the start."), "369.3"),
        };
        self.say(Topic::Timing, text, &[rule]);
        let text = "A replacement does not use the chain, so nobody can answer it. It applies once to each event.";
        self.say(Topic::Resolution, text, &["370.1.c", "370.2"]);
        self.zone(replacement.zone, "370.3");
        if let Some(condition) = &replacement.condition {
            let text = format!("\"If {}\" is checked just before the event.", self.phrases.condition(condition));
            self.say(Topic::Condition, text, &["370.1.c"]);
        }
        self.limit(replacement.per_turn, "371.1");
        if replacement.may.is_some() {
            self.say(Topic::Decision, "It may be declined each time, and then the event happens as usual.", &["371.2"]);
        }
        if let Some(cost) = &replacement.cost {
            self.cost(cost, "It is paid as the event is about to happen; without it nothing is replaced.", &["204.3"]);
        }
        if let Outcome::Instead { effect } | Outcome::Before { effect } | Outcome::After { effect } =
            &replacement.outcome
        {
            self.effect(effect, Moment::Later);
        }
    }

    fn passive(&mut self, rule: &Rule, moment: Moment) {
        let about_playing_this = match rule {
            Rule::Cost { of, .. } | Rule::AdditionalCost { of, .. } => *of == Selector::This,
            Rule::Permit { event, .. } | Rule::Forbid { event } => {
                event.action == Action::Play && event.subject == Some(Selector::This)
            }
            Rule::Repeat { .. } => true,
            _ => false,
        };
        if matches!(rule, Rule::Copies { .. }) {
            self.say(Topic::Timing, "It applies when a deck is built, and does nothing during a game.", &[]);
        } else if about_playing_this {
            self.say(Topic::Timing, "It applies as the card is played, from whatever zone.", &["366.2.a"]);
        } else if moment != Moment::Later {
            let text = "It applies all the time while this card is on the board, and does not use the chain.";
            self.say(Topic::Timing, text, &["365.1"]);
        }
        match rule {
            Rule::Modify { subject, .. } if *subject != Selector::This => {
                let text = "It covers whatever fits at each moment, including things that arrive later.";
                self.say(Topic::Duration, text, &["364"]);
            }
            Rule::Forbid { .. } => self.say(Topic::Meaning, "A \"can't\" wins over any \"can\".", &["054"]),
            Rule::Toll { cost, .. } => self.cost(cost, "The action cannot be taken without it.", &["204.4"]),
            Rule::Cost { .. } => {
                let text = "Increases come before discounts, and no cost goes below 0. The printed cost is unchanged.";
                self.say(Topic::Cost, text, &["356.3", "356.4", "356.6", "206"]);
            }
            Rule::AdditionalCost { optional: true, cost, .. } | Rule::Repeat { cost } => {
                self.cost(
                    cost,
                    "It is optional, and is declared and paid as the card is played.",
                    &["355.1.a", "356.2.b"],
                );
            }
            Rule::AdditionalCost { cost, .. } => {
                self.cost(cost, "The card cannot be played without it.", &["356.2.a.1"]);
            }
            _ => {}
        }
    }

    pub(super) fn cost(&mut self, cost: &Cost, when: &str, rules: &[&'static str]) {
        let text = format!("\"{}\" is a cost. {when}", self.phrases.cost(cost));
        self.say(Topic::Cost, text, rules);
        if cost.contains_node(|node| matches!(node, Node::Choice(_))) {
            self.say(Topic::Cost, "What is chosen to pay a cost is not a target.", &["355.10.c"]);
        }
    }

    fn limit(&mut self, per_turn: Option<u32>, rule: &'static str) {
        let times = match per_turn {
            None => return,
            Some(1) => "once".to_owned(),
            Some(times) => format!("{times} times"),
        };
        self.say(Topic::Condition, format!("It works at most {times} each turn."), &[rule]);
    }

    fn zone(&mut self, zone: Option<Zone>, rule: &'static str) {
        if let Some(zone) = zone {
            let text = format!("It works only while this card is in {}.", self.phrases.zone(zone));
            self.say(Topic::Timing, text, &[rule]);
        }
    }
}
