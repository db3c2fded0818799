//! Abilities as the lines of a card.

use rift_ir::{
    Ability, Action, Activation, Condition, Duration, Finding, Node, Period, Players, Rule, Selector, Time, Trigger,
    Walk,
};

use super::description::Determiner;
use super::effect::next_sentence;
use super::english::{Number, Tense, capitalized, full_stop, times, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    /// A whole text, an ability to a line.
    pub(super) fn text(&mut self, abilities: &[Ability]) -> String {
        let (mut text, abilities) = (String::new(), &super::keyword::without_their_instructions(abilities));
        for (index, ability) in abilities.iter().enumerate() {
            self.forks.next_ability();
            let follows_cost =
                index > 0 && matches!(abilities[index - 1], Ability::Passive { rule: Rule::AdditionalCost { .. } });
            if follows_cost && !self.naturally("new line") {
                text.push(' ');
            } else {
                text.extend((index > 0).then_some('\n'));
                self.referents.next_ability();
            }
            (self.has_died, self.has_offered) = (false, false);
            text += &self.ability(ability);
        }
        text
    }

    /// One ability, capitalised and with its full stop.
    pub(super) fn ability(&mut self, ability: &Ability) -> String {
        let text = self.line(ability);
        self.noted(ability, text)
    }

    fn line(&mut self, ability: &Ability) -> String {
        match ability {
            Ability::Keyword { name, value, expansion, .. } => self.keyword(*name, value.as_ref(), expansion),
            Ability::Activated { activation } => self.activation(activation),
            Ability::While { condition, abilities, otherwise }
                if let Some(keywords) = dependent_keywords(condition) =>
            {
                let mut lines: Vec<_> = otherwise.iter().map(|usual| self.ability(usual)).collect();
                let own = self.jointly(abilities, |this, ability| this.ability(ability));
                let own = if otherwise.is_empty() { own } else { format!("{} instead.", own.trim_end_matches('.')) };
                lines.push(format!("{keywords}[>] {own}"));
                lines.join("\n")
            }
            _ => full_stop(&capitalized(&self.statement(ability, ""))),
        }
    }

    /// An ability as part of a sentence. `span` is the duration of a delayed one.
    pub(super) fn statement(&mut self, ability: &Ability, span: &str) -> String {
        let text = self.stated(ability, span);
        self.noted(ability, text)
    }

    fn stated(&mut self, ability: &Ability, span: &str) -> String {
        match ability {
            Ability::Instructions { effect: rift_ir::Effect::Act { text, .. } } if self.is_action => {
                self.action_text(text)
            }
            Ability::Instructions { effect } => self.sentences(effect),
            Ability::Triggered { trigger } => self.trigger(trigger, "when", span),
            Ability::Replacement { replacement } => self.replacement(replacement, "if", span),
            Ability::Passive { rule } => self.rule(rule, span),
            Ability::While { condition, abilities, otherwise }
                if let ([only], []) = (abilities.as_slice(), otherwise.as_slice())
                    && let Some(text) = self.with_condition_inside(condition, only) =>
            {
                words([&text, span])
            }
            Ability::While { condition, abilities, otherwise } => {
                let usual = (!otherwise.is_empty())
                    .then(|| self.jointly(otherwise, |this, ability| this.statement(ability, span)));
                let is_standing = abilities.iter().all(|ability| {
                    !matches!(ability, Ability::Replacement { .. } | Ability::Passive { rule: Rule::Cost { .. } })
                });
                let opener = if is_standing && !condition.contains_node(|node| matches!(node, Node::EventPattern(_))) {
                    "while"
                } else {
                    "if"
                };
                let (opener, condition) = match condition {
                    Condition::Not { condition }
                        if matches!(**condition, Condition::Or { .. } | Condition::And { .. }) =>
                    {
                        ("unless", &**condition)
                    }
                    _ => (opener, condition),
                };
                let is_inner = std::mem::replace(&mut self.is_conditional, true);
                let dependents = |this: &mut Self| match this.prohibitions(abilities) {
                    Some(text) => words([&text, span]),
                    None => this.jointly(abilities, |this, ability| this.statement(ability, span)),
                };
                let own = if is_inner == self.naturally("condition first") {
                    words([&dependents(self), opener, &self.condition(condition)])
                } else {
                    format!("{opener} {}, {}", self.condition(condition), dependents(self))
                };
                self.is_conditional = is_inner;
                usual.map_or(own.clone(), |usual| next_sentence(&usual, &format!("{own} instead")))
            }
            Ability::Keyword { .. } | Ability::Activated { .. } => {
                let granted = self.granted(std::slice::from_ref(ability)).concat();
                words([&self.me.does("have", Tense::Present), &granted, span])
            }
        }
    }

    /// Abilities under one condition: "I have +1 [M] and enter ready".
    fn jointly(&mut self, abilities: &[Ability], write: impl Fn(&mut Self, &Ability) -> String) -> String {
        let subject = format!("{} ", self.me.subject());
        let mut joined = String::new();
        for ability in abilities {
            let text = write(self, ability);
            let is_same_subject =
                [&joined, &text].iter().all(|text| text.to_lowercase().starts_with(&subject.to_lowercase()));
            joined = match ability {
                _ if joined.is_empty() => text,
                Ability::Keyword { .. } if joined.ends_with(']') => format!("{joined}, {text}"),
                // The comma keeps a closing "while" from reaching back.
                Ability::While { .. } if !joined.ends_with('.') && self.naturally("comma") => {
                    format!("{joined}, and {text}")
                }
                _ if is_same_subject && self.naturally("one subject") => {
                    format!("{} and {}", joined.trim_end_matches('.'), &text[subject.len()..])
                }
                _ if self.naturally("one sentence") && !joined.ends_with('.') => format!("{joined} and {text}"),
                _ => next_sentence(&joined, &text),
            };
        }
        joined
    }

    pub(super) fn riders(&mut self, text: String, riders: &[Ability]) -> String {
        self.in_rider = true;
        let text = riders.iter().fold(text, |text, rider| next_sentence(&text, &self.statement(rider, "")));
        self.in_rider = false;
        text
    }

    fn activation(&mut self, activation: &Activation) -> String {
        self.home = activation.zone;
        let speed = activation.speed.map(|speed| format!("{}[>]", word::speed(speed))).unwrap_or_default();
        let cost = self.cost_line(&activation.cost);
        let effect = capitalized(&self.sentences(&activation.effect));
        let mut text = self.riders(words([speed, format!("{cost}:"), effect]), &activation.riders);
        let (mut condition, mut per_turn) = (activation.condition.as_ref(), activation.per_turn);
        if let Some(users) = &activation.users {
            let own_turn = Condition::During { time: Time { period: Period::Turn, of: Some(Players::YOU) } };
            let when = condition.take_if(|it| **it == own_turn).map(|_| {
                words([per_turn.take().map(|count| times(count as i32)).unwrap_or_default().as_str(), "on their turn"])
            });
            let who = match users.selector() {
                Selector::All { query } if query.filters.is_empty() => "each player".to_owned(),
                Selector::Union { of } if let [Selector::You, others] = &of[..] => self.plural(others).text,
                users => format!("only {}", self.plural(users).text),
            };
            text = next_sentence(&text, &words([&who, "may use this ability", &when.unwrap_or_default()]));
        }
        let condition = condition.map(|condition| match condition {
            Condition::During { time } => self.during(time),
            Condition::Is { .. } => format!("while {}", self.condition(condition)),
            _ => format!("if {}", self.condition(condition)),
        });
        let condition = condition.map(|condition| self.noted(activation, condition));
        let frequency = per_turn.map(|count| format!("{} each turn", times(count as i32)));
        let limits: Vec<_> = [condition, self.unsaid_home("while"), frequency].into_iter().flatten().collect();
        if !limits.is_empty() {
            text = next_sentence(&text, &format!("use only {}", limits.join(" and only ")));
        }
        full_stop(&text)
    }

    /// "While I'm in your trash", if the ability has not yet said where its card is.
    pub(super) fn unsaid_home(&mut self, opener: &str) -> Option<String> {
        let zone = self.home.take()?;
        Some(words([opener, &self.me.does(&format!("be in {}", word::zone_of("your", zone)), Tense::Present)]))
    }

    fn trigger(&mut self, trigger: &Trigger, opener: &str, span: &str) -> String {
        let frequency = trigger.per_turn.map(|count| format!("{} each turn,", times(count as i32))).unwrap_or_default();
        self.home = trigger.zone;
        // "When you play a gear until your next turn" would seem to be about the playing.
        let is_fronted = (span.starts_with("until") || span.starts_with("for ")) && self.naturally("span first");
        let (front, span) = if is_fronted { (format!("{span},"), "") } else { (String::new(), span) };
        let mut occasions = self.occasions(&trigger.events, opener, Tense::Present, span);
        let batch = super::idiom::batch_size(trigger);
        if let Some((least, _)) = &batch {
            occasions = format!(
                "{} at the same time",
                occasions.replacen("one or more", &format!("{} or more", super::english::cardinal(*least)), 1)
            );
        }
        let occasions = self.noted(trigger.events.as_slice(), occasions);
        let condition = self.intervening(batch.as_ref().map_or(trigger, |(_, rest)| rest));
        let body = self.trigger_body(trigger);
        let home = self.unsaid_home("while").map(|home| format!("{home},"));
        words([front, home.unwrap_or_default(), frequency, format!("{occasions},"), condition, body])
    }

    /// The "if ...," between a trigger's opening and its effect.
    pub(super) fn intervening(&mut self, trigger: &Trigger) -> String {
        let text = trigger.condition.as_ref().map(|condition| format!("if {},", self.condition(condition)));
        for Finding { var, what } in &trigger.found {
            let number = self.either("found", &[Number::Singular, Number::Plural]);
            self.referents.bind(*var, self.referent(what).numbered(number));
        }
        text.unwrap_or_default()
    }

    /// A delayed trigger, replacement or passive (390).
    pub(super) fn delayed(&mut self, abilities: &[Ability], duration: &Duration, uses: Option<u32>) -> String {
        let span = self.duration(duration);
        let next = "the next time";
        if let Some(text) = self.prohibitions(abilities) {
            return words([text, span]);
        }
        self.jointly(abilities, |this, ability| match (ability, uses) {
            (Ability::Triggered { trigger }, Some(1)) => match trigger.events.as_slice() {
                [event] if let Action::Start { period } | Action::End { period } = event.action => {
                    let is_this = event.by.is_none() && *duration == Duration::Current { period }
                        || (period == Period::Turn && event.by.is_none());
                    let moment = match is_this {
                        true => {
                            this.moment(event, "").replace("of each player's", "of this").replace("of each", "of this")
                        }
                        false => this.moment(event, "next"),
                    };
                    let condition = this.intervening(trigger);
                    if condition.is_empty() && !this.naturally("moment first") {
                        return words([this.trigger_body(trigger), moment]);
                    }
                    words([format!("{moment},"), condition, this.trigger_body(trigger)])
                }
                _ => {
                    let opener = if *duration == Duration::Indefinite {
                        this.either("next time", &["when", next])
                    } else {
                        next
                    };
                    this.trigger(trigger, opener, &span)
                }
            },
            (Ability::Replacement { replacement }, Some(1)) => this.replacement(replacement, next, &span),
            (Ability::Triggered { trigger }, Some(uses)) => {
                this.trigger(trigger, &format!("the next {} times", super::english::cardinal(uses as i32)), &span)
            }
            (Ability::Replacement { replacement }, Some(uses)) => this.replacement(
                replacement,
                &format!("the next {} times", super::english::cardinal(uses as i32)),
                &span,
            ),
            (Ability::Passive { rule: Rule::Permit { event, terms } }, Some(1)) => {
                this.permission(event, terms, &span, &Determiner::Any)
            }
            (_, None) if span.is_empty() && !this.naturally("endless") => {
                this.statement(ability, "for the rest of the game")
            }
            _ => this.statement(ability, &span),
        })
    }
}

/// "[Legion]" or "[Level 2][>>][Legion]", if a condition is nothing but dependent keywords.
pub(super) fn dependent_keywords(condition: &Condition) -> Option<String> {
    match condition {
        Condition::Keyword { name, value, .. } => Some(word::keyword(*name, *value)),
        Condition::And { conditions } => {
            Some(conditions.iter().map(dependent_keywords).collect::<Option<Vec<_>>>()?.join("[>>]"))
        }
        _ => None,
    }
}
