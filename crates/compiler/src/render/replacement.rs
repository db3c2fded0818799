//! Replacement effects: "if ... would ..., ... instead", "as ...", "... enters ready".

use rift_ir::{Action, Amount, Effect, EventPattern, Outcome, Place, Replacement, Selector};

use super::description::Determiner;
use super::effect::{Mood, them_or_you};
use super::english::{Tense, times, words};
use super::event::damage_kind;
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn replacement(&mut self, replacement: &Replacement, opener: &str, span: &str) -> String {
        let Replacement { events, condition, may, cost, outcome, per_turn, zone } = replacement;
        let is_plain = condition.is_none() && may.is_none() && cost.is_none() && per_turn.is_none() && zone.is_none();
        if let ([event], true) = (events.as_slice(), is_plain)
            && let Some(statement) = self.as_statement(event, outcome, opener, span)
        {
            return statement;
        }
        let frequency = per_turn.map(|count| format!("{} each turn,", times(count as i32))).unwrap_or_default();
        let occasions = match outcome {
            Outcome::After { .. } if opener == "if" => self.occasions(events, "as", Tense::Present, span),
            _ => self.occasions(events, opener, Tense::After("would"), span),
        };
        (self.home, self.has_died) = (*zone, false);
        let condition = condition.as_ref().map(|condition| format!("if {},", self.condition(condition)));
        let player = may.as_ref().map(|player| self.any(player));
        let performer = player.as_ref().map_or(self.performer.clone(), them_or_you);
        let body = self.performed_by(performer, |this| {
            let cost = cost.as_ref().map(|cost| format!("{} to", this.cost_clause(cost, Mood::Imperative)));
            words([
                cost.unwrap_or_default(),
                this.untargeted(|this| this.outcome(outcome, events.first().map(|event| event.action))),
            ])
        });
        let may = player.map(|player| format!("{} may", player.subject())).unwrap_or_default();
        let home = self.unsaid_home("while").map(|home| format!("{home},"));
        words([home.unwrap_or_default(), frequency, format!("{occasions},"), condition.unwrap_or_default(), may, body])
    }

    /// The replacements that cards state without "if ... would".
    fn as_statement(&mut self, event: &EventPattern, outcome: &Outcome, opener: &str, span: &str) -> Option<String> {
        let EventPattern { action, subject, with, to, manner, binds, .. } = event.clone();
        let is_particular = !matches!(event.subject, Some(Selector::All { .. }));
        if *event != (EventPattern { subject, with, to, manner, binds, ..EventPattern::of(action) }) {
            return None;
        }
        match (action, outcome) {
            (Action::Enter, Outcome::Enter { status, at }) if opener == "if" || is_particular => {
                let subject = self.in_passing(event.subject.as_ref()?);
                let played = match &event.to {
                    Some(Place::At { location }) => {
                        format!("if you play {} {},", subject.text, self.place("to", location, &Determiner::Any))
                    }
                    _ => String::new(),
                };
                let at = at.as_ref().map(|at| self.at(at)).unwrap_or_default();
                Some(words([
                    played.as_str(),
                    &subject.does("enter", Tense::Present),
                    status.map_or("", word::status),
                    &at,
                    span,
                ]))
            }
            (Action::Add, Outcome::After { effect: Effect::Add { price, only: None } }) => {
                let adds = self.plural(event.with.as_ref()?).does("[Add] an additional", Tense::After(""));
                Some(words([adds.as_str(), &self.price(price, ""), span]))
            }
            (Action::Deal, _) if opener == "if" => {
                let opening = match outcome {
                    Outcome::Prevent { amount: None } => "prevent all".to_owned(),
                    Outcome::Prevent { amount: Some(amount) } => format!("prevent the next {}", self.amount(amount)),
                    Outcome::Resize { amount: Amount::Product { factors } }
                        if matches!(factors.as_slice(), [Amount::Number { value: 2 }, Amount::Bound { .. }]) =>
                    {
                        "double all".to_owned()
                    }
                    _ => return None,
                };
                let to = event.subject.as_ref().map(|units| format!("to {}", self.plural(units).text));
                let by = event.with.as_ref().map(|source| format!("by {}", self.plural(source).text));
                let dealt = if to.is_some() || by.is_some() { "that would be dealt" } else { "" };
                Some(words([
                    &opening,
                    damage_kind(event),
                    "damage",
                    dealt,
                    &to.unwrap_or_default(),
                    &by.unwrap_or_default(),
                    span,
                ]))
            }
            _ => None,
        }
    }

    fn outcome(&mut self, outcome: &Outcome, action: Option<Action>) -> String {
        match outcome {
            Outcome::Instead { effect } => {
                let text = self.clause(effect, Mood::Imperative);
                text.split_once(". ")
                    .map_or(format!("{text} instead"), |(first, rest)| format!("{first} instead. {rest}"))
            }
            Outcome::Before { effect } => {
                let text = self.sentences(effect);
                text.split_once(". ").map_or(format!("{text} first"), |(first, rest)| format!("{first} first. {rest}"))
            }
            Outcome::After { effect } => self.sentences(effect),
            Outcome::Skip => "skip it".to_owned(),
            Outcome::Prevent { amount: None } => "prevent it".to_owned(),
            Outcome::Prevent { amount: Some(amount) } => format!("prevent {}", self.counted(amount, "damage", "")),
            Outcome::Resize { amount } => match action {
                Some(Action::Play) => "play that token and an additional copy of it instead".to_owned(),
                Some(Action::Deal) => format!("it takes {} instead", self.counted(amount, "damage", "")),
                Some(Action::GainXp) => format!("gain {} instead", self.counted(amount, "XP", "")),
                Some(Action::GainPoints) => format!("gain {} instead", self.counted(amount, "point", "")),
                _ => format!("{} {} instead", action.map_or("gain", word::verb), self.count(amount)),
            },
            Outcome::Enter { status, at } => {
                let at = at.as_ref().map(|at| self.at(at)).unwrap_or_default();
                words(["it enters", status.map_or("", word::status), &at, "instead"])
            }
        }
    }
}
