//! Where instructions break into sentences, and where a choice is best mentioned.

use super::action::{object_of, performed};
use super::distribution::choose_in_loop;
use super::effect::Mood;
use super::effect::is_alike;
use super::effect::next_line;
use super::effect::next_sentence;
use super::effect::steps;
use super::effect::unrecorded;
use super::english::{capitalized, full_stop, words};
use super::writer::Writer;
use rift_ir::{Action, Choice, Condition, Effect, Filter, Next, NodeMut, Selector, Timing, Trigger, Var, Walk};

impl Writer<'_> {
    /// Instructions as one or more sentences. The first is not capitalised, and the last may lack its full stop.
    pub(super) fn sentences(&mut self, effect: &Effect) -> String {
        let text = self.sentences_after(String::new(), &steps(effect));
        self.noted(effect, text)
    }

    fn sentences_after(&mut self, mut text: String, steps: &[&Effect]) -> String {
        let steps = self.with_choices_in_place(steps);
        let steps: Vec<_> = steps.iter().collect();
        let are_cases = |a: &Effect, b: &Effect| case(a).zip(case(b)).is_some_and(|(a, b)| a.subject == b.subject);
        for run in steps.chunk_by(|a, b| are_cases(a, b) || goes_on(a, b)) {
            let clause = match run {
                [step] => self.clause(step, Mood::Imperative),
                [first, ..] if case(first).is_some() => self.cases(run),
                _ if self.naturally("run on") => self.chain(run, Mood::Imperative),
                _ => {
                    let clauses: Vec<_> = run.iter().map(|step| self.clause(step, Mood::Imperative)).collect();
                    clauses.into_iter().reduce(|text, next| next_sentence(&text, &next)).unwrap_or_default()
                }
            };
            text = match clause {
                _ if clause.is_empty() => text,
                _ if text.is_empty() => clause,
                _ if clause.starts_with('[') && clause.contains("[>]") || text.to_lowercase().contains("do this:") => {
                    next_line(&text, &clause)
                }
                _ if clause.starts_with("do ") => next_sentence(&text, &format!("then {clause}")),
                _ => next_sentence(&text, &clause),
            };
        }
        text
    }

    /// The compiler moves a choice in front of a branch whose condition speaks of it. This moves it back, where a
    /// card would have it: "Deal 2 to a unit. If it's attacking, deal 4 to it instead."
    fn with_choices_in_place(&mut self, steps: &[&Effect]) -> Vec<Effect> {
        let mut placed: Vec<Effect> = Vec::new();
        for &original in steps {
            let mut step = original.clone();
            if let Some(choosing @ Effect::Choose { what: what @ Selector::Chosen { choice } }) = placed.last()
                && self.put_back(choice, what, &mut step)
            {
                if let Some(transcript) = &mut self.transcript {
                    transcript.rearrange(original, &step);
                    transcript.rearrange(choosing, &step);
                }
                placed.pop();
            }
            if let Some(Effect::Choose { what: Selector::Union { of } }) = placed.last()
                && super::idiom::exchanged(&step).is_some()
                && let Effect::If { then, .. } = &mut step
                && let Effect::Sequence { effects } = &mut **then
            {
                for (give, what) in effects.iter_mut().skip(1).zip(of) {
                    if let (Effect::Give { to, .. }, Ok(what)) = (give, what.clone().try_into()) {
                        *to = what;
                    }
                }
                placed.pop();
            }
            placed.push(step);
        }
        placed
    }

    /// Whether the choice has been written into the instruction that follows it.
    fn put_back(&mut self, choice: &Choice, what: &Selector, step: &mut Effect) -> bool {
        match step {
            Effect::If { then, otherwise, .. } => {
                let is_natural =
                    choice.timing != Timing::Target || otherwise.as_deref().is_some_and(|usual| is_alike(usual, then));
                is_natural == self.naturally("in place")
                    && substitute(otherwise.as_deref_mut().map_or(&mut **then, usual_branch), choice.var, what)
            }
            Effect::Unless { effect, .. } => self.naturally("in place") && substitute(effect, choice.var, what),
            Effect::ForEach { var, effect, .. } => choose_in_loop(choice, *var, effect),
            _ => false,
        }
    }

    /// Instructions after a trigger's opening, where a leading "if" would be read as its condition (383.2.a.1).
    pub(super) fn sentences_after_opening(&mut self, effect: &Effect) -> String {
        let all = steps(effect);
        match all.split_first() {
            Some((Effect::If { condition, then, otherwise }, later))
                if !matches!(condition, Condition::Keyword { .. })
                    && otherwise.is_some() != self.naturally("if last") =>
            {
                let mut text = words([self.clause(then, Mood::Imperative), "if".to_owned(), self.condition(condition)]);
                if let Some(otherwise) = otherwise {
                    text = next_sentence(&text, &format!("otherwise, {}", self.clause(otherwise, Mood::Imperative)));
                }
                let text = self.noted(all[0], text);
                self.sentences_after(text, later)
            }
            // A "may" that opens a whole sentence would be read as the trigger's own (383.3.a).
            Some((Effect::May { .. }, [_, ..])) if !self.naturally("may alone") => {
                all.iter().map(|step| self.clause(step, Mood::Imperative)).collect::<Vec<_>>().join(", and ")
            }
            _ => self.sentences(effect),
        }
    }

    /// Several instructions under one "if", "may" or subject.
    pub(super) fn chain(&mut self, steps: &[&Effect], mood: Mood) -> String {
        let stands_alone = |step: &Effect| {
            matches!(
                unrecorded(step),
                Effect::If { .. }
                    | Effect::May { .. }
                    | Effect::Modes { .. }
                    | Effect::ForEach { .. }
                    | Effect::Establish { .. }
            )
        };
        let mut text = String::new();
        for (index, step) in steps.iter().enumerate() {
            let apart =
                index > 0 && (stands_alone(step) || stands_alone(steps[index - 1])) == self.naturally("sentence");
            let clause = self.clause(step, if apart { Mood::Imperative } else { mood });
            text = match steps.len() - index {
                _ if text.is_empty() => clause,
                _ if clause.is_empty() => text,
                _ if apart => next_sentence(&text, &clause),
                _ if matches!(step, Effect::Reflexive { .. }) => format!("{text}, then {clause}"),
                1 if index == 1 => {
                    let is_ordered = matches!(
                        unrecorded(step),
                        Effect::Perform { action: Action::Draw | Action::Discard | Action::Recycle, .. }
                            | Effect::Play { .. }
                    );
                    format!("{text}{} {clause}", if is_ordered == self.naturally("and") { ", then" } else { " and" })
                }
                1 => format!("{text}, and {clause}"),
                _ => format!("{text}, {clause}"),
            };
        }
        text
    }

    /// "Do one of the following based on its domain:", for tests of one card that each lead to a reflexive trigger.
    fn cases(&mut self, steps: &[&Effect]) -> String {
        let cases: Vec<_> = steps.iter().filter_map(|step| case(step)).collect();
        let owner = self.any(cases[0].subject);
        let mut text = format!("do one of the following based on {}:", self.owned(&owner, cases[0].aspect));
        for Case { label, trigger, .. } in cases {
            text += &format!("\n- {label} — {}", full_stop(&capitalized(&self.trigger_body(trigger))));
        }
        text
    }
}

/// Whether two instructions read best in one sentence: "ready it and buff it", "discard 1, then draw 1".
fn goes_on(first: &Effect, second: &Effect) -> bool {
    let is_about_the_same = |step: &Effect| match step {
        Effect::Give { to, .. } => *to == Selector::This,
        Effect::Play { .. } | Effect::Deal { .. } => false,
        _ => matches!(object_of(step), Some((_, Selector::This | Selector::Bound { .. }))),
    };
    let is_about_cards =
        |step: &Effect| matches!(performed(step), Some((Action::Draw, Selector::Top { .. }) | (Action::Discard, _)));
    let (first, second) = (unrecorded(first), unrecorded(second));
    let is_short = object_of(first).is_some()
        && !matches!(first, Effect::Choose { .. } | Effect::Play { .. } | Effect::Counter { .. } | Effect::Put { .. });
    is_short && is_about_the_same(second) || is_about_cards(first) && is_about_cards(second)
}

/// The instruction that is written first, before each "instead".
fn usual_branch(effect: &mut Effect) -> &mut Effect {
    match effect {
        Effect::If { otherwise: Some(usual), .. } => usual_branch(usual),
        _ => effect,
    }
}

/// Puts a selector where a variable is first read, and says whether it is read at all.
fn substitute(effect: &mut Effect, var: Var, with: &Selector) -> bool {
    let mut found = false;
    effect.walk_mut(&mut |node| match node {
        NodeMut::Selector(selector) if !found && *selector == (Selector::Bound { var }) => {
            (*selector, found) = (with.clone(), true);
            Next::Skip
        }
        _ => Next::Descend,
    });
    found
}

/// One item of a list that follows "based on its type".
struct Case<'a> {
    subject: &'a Selector,
    aspect: &'static str,
    label: String,
    trigger: &'a Trigger,
}

fn case(step: &Effect) -> Option<Case<'_>> {
    let Effect::If { condition: Condition::Is { subject, filters }, then, otherwise: None } = step else { return None };
    let Effect::Reflexive { trigger } = &**then else { return None };
    let (aspect, label) = match filters.as_slice() {
        [Filter::Domain { domain }] => ("domain", format!("[{}]", domain.letter())),
        [Filter::Type { is }] => ("type", is.word().to_owned()),
        _ => return None,
    };
    Some(Case { subject, aspect, label, trigger })
}
