//! Replacements that cards offer without "if ... would": "you may have me enter ready".

use rift_ir::{Ability, Action, Effect, EventPattern, Outcome, Players, Replacement, Selector};

use super::description::Determiner;
use super::effect::{Mood, next_sentence};
use super::english::{Tense, times, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn option(&mut self, replacement: &Replacement) -> Option<String> {
        let Replacement { events, condition, may: Some(Players::YOU), cost, outcome, per_turn, zone: None } =
            replacement
        else {
            return None;
        };
        let [event] = &events[..] else { return None };
        let (outcome, then) = with_sequel(outcome);
        let is_entry = matches!(outcome, Outcome::Enter { .. } | Outcome::After { effect: Effect::Perform { .. } })
            && event.action == Action::Enter;
        let is_declined = *outcome == Outcome::SKIP && event.by == Some(Players::YOU);
        if !(is_entry || is_declined) || !self.naturally("option") {
            return None;
        }
        let frequency = per_turn.map(|count| format!("{} each turn,", times(count as i32)));
        let condition = condition.as_ref().map(|condition| format!("if {},", self.condition(condition)));
        let cost = cost.as_ref().map(|cost| format!("{} to", self.cost_clause(cost, Mood::Imperative)));
        let offer = if is_entry { self.entry(event, outcome)? } else { self.refusal(event) };
        let offer = words([frequency, condition, Some("you may".to_owned()), cost, Some(offer)].into_iter().flatten());
        Some(match then {
            Some(then) => next_sentence(
                &offer,
                &format!("if you do, {}", self.untargeted(|this| this.clause(then, Mood::Imperative))),
            ),
            None => offer,
        })
    }

    fn entry(&mut self, event: &EventPattern, outcome: &Outcome) -> Option<String> {
        let subject = match event.subject.as_ref()? {
            Selector::All { query } => self.described_in_passing(query, &Determiner::Any),
            subject => self.any(subject),
        };
        self.bind_event(event);
        let how = match outcome {
            Outcome::Enter { status, at } => {
                words([status.map_or("", word::status), &at.as_ref().map(|at| self.at(at)).unwrap_or_default()])
            }
            Outcome::After { effect: Effect::Perform { action, .. } } => {
                super::english::participle(word::verb(*action))
            }
            _ => return None,
        };
        Some(words(["have", &subject.text, "enter", &how]))
    }

    fn refusal(&mut self, event: &EventPattern) -> String {
        self.event(event, Tense::After("choose not to")).trim_start_matches("you ").to_owned()
    }
}

/// An outcome apart from what "if you do" adds to it.
fn with_sequel(outcome: &Outcome) -> (&Outcome, Option<&Effect>) {
    fn once(step: &Effect) -> Option<&Outcome> {
        let Effect::Establish { abilities, uses: Some(1), .. } = step else { return None };
        if let [Ability::Replacement { replacement }] = &abilities[..] { Some(&replacement.outcome) } else { None }
    }
    if let Outcome::Before { effect: Effect::Sequence { effects } } = outcome
        && let [first, second] = &effects[..]
        && let (Some(entry), Some(Outcome::After { effect })) = (once(first), once(second))
    {
        return (entry, Some(effect));
    }
    (outcome, None)
}
