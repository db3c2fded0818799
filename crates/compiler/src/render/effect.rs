//! The structure of instructions: sequences, branches, options and who carries them out.

use std::mem::discriminant;

use rift_ir::{
    Action, Amount, Binding, Condition, Cost, Effect, EventPattern, Filter, FirstPlayer, Freshness, Next, Node,
    NodeMut, Price, Query, Role, Selector, Timing, Trigger, Var, Walk,
};

use super::action::object_of;
use super::amount::is_countable;
use super::description::Determiner;
use super::english::{Noun, Number, Person, Tense, capitalized, cardinal, conjugate, full_stop, list, times, words};
use super::reference::{Referent, Sort};
use super::words as word;
use super::writer::{Writer, them, you};

/// The form of an instruction's verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mood {
    /// "Draw 1", which is also the form after "may" and "to".
    Imperative,
    /// After a subject: "draws 1".
    Stated(Person),
}

impl Mood {
    pub fn inflect(self, verb_phrase: &str) -> String {
        match self {
            Self::Imperative => verb_phrase.to_owned(),
            Self::Stated(person) => conjugate(verb_phrase, person, Tense::Present),
        }
    }
}

impl Writer<'_> {
    /// Instructions as one or more sentences. The first is not capitalised, and the last may lack its full stop.
    pub(super) fn sentences(&mut self, effect: &Effect) -> String {
        self.sentences_after(String::new(), &steps(effect))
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
        for step in steps {
            let mut step = (*step).clone();
            if let (
                Some(Effect::Choose { what: what @ Selector::Chosen { choice } }),
                Effect::If { then, otherwise, .. },
            ) = (placed.last(), &mut step)
            {
                let is_natural =
                    choice.timing != Timing::Target || otherwise.as_deref().is_some_and(|usual| is_alike(usual, then));
                if is_natural == self.naturally("in place")
                    && substitute(otherwise.as_mut().unwrap_or(then), choice.var, what)
                {
                    placed.pop();
                }
            }
            placed.push(step);
        }
        placed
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
                self.sentences_after(text, later)
            }
            _ => self.sentences(effect),
        }
    }

    /// Instructions within one sentence, as far as English allows.
    pub(super) fn clause(&mut self, effect: &Effect, mood: Mood) -> String {
        match effect {
            Effect::Sequence { .. } => self.chain(&steps(effect), mood),
            Effect::Together { effects } => self.together(effects, mood),
            Effect::If { condition, then, otherwise } => self.branch(condition, then, otherwise.as_deref(), mood),
            Effect::May { effect } => {
                self.has_offered = true;
                let subject =
                    if mood == Mood::Imperative { self.performer.subject().to_owned() } else { String::new() };
                words([subject, "may".to_owned(), self.after_subject(|this| this.clause(effect, Mood::Imperative))])
            }
            Effect::Bargain { cost, effect } => {
                let cost = self.cost_clause(cost, mood);
                format!("{cost} to {}", self.after_subject(|this| this.clause(effect, Mood::Imperative)))
            }
            Effect::Unless { effect, player, cost } => {
                let (effect, player) = (self.clause(effect, mood), self.any(player));
                let pays =
                    self.performed_by(them_or_you(&player), |this| this.cost_clause(cost, Mood::Stated(player.person)));
                format!("{effect} unless {} {pays}", player.subject())
            }
            Effect::Either { options } => match self.piles(options) {
                Some(piles) => mood.inflect(&piles),
                None => self.options(options, mood),
            },
            Effect::Modes { count, fresh, modes } => self.modes(*count, *fresh, modes),
            Effect::By { players, first, effect } => self.by(players, *first, effect),
            Effect::ForEach { each: each @ Selector::Bound { .. }, var, effect }
                if let Effect::Deal { source: Some(Selector::Bound { var: source }), .. } = unrecorded(effect)
                    && source == var =>
            {
                let subject = Noun::third(format!("each of {}", self.plural(each).text), Number::Singular);
                self.referents.bind_topic(*var, self.referent(each).numbered(Number::Singular), subject);
                self.clause(effect, mood)
            }
            Effect::ForEach { each, var, effect } => {
                let things =
                    self.countable(&Amount::Count { of: Box::new(each.clone()) }, Number::Singular).unwrap_or_default();
                let referent = self.referent(each).numbered(Number::Singular);
                self.referents.bind(*var, referent);
                format!("for each {things}, {}", self.untargeted(|this| this.clause(effect, Mood::Imperative)))
            }
            Effect::Times { times: Amount::Number { value }, effect } => match &**effect {
                Effect::Reflexive { trigger } => {
                    format!("do this {}: {}", times(*value), capitalized(&self.trigger_body(trigger)))
                }
                _ => words([self.clause(effect, mood), times(*value)]),
            },
            Effect::Times { times, effect } if self.naturally("each first") => {
                format!("{}, {}", self.for_each(times), self.untargeted(|this| this.clause(effect, Mood::Imperative)))
            }
            Effect::Times { times, effect } if is_countable(times) => {
                words([self.clause(effect, mood), self.for_each(times)])
            }
            Effect::Times { times, effect } => format!("{} {} times", self.clause(effect, mood), self.count(times)),
            Effect::Record { effect, binds } => {
                let text = self.clause(effect, mood);
                self.record(effect, binds);
                text
            }
            Effect::Reflexive { trigger } => self.reflexive(trigger),
            Effect::Establish { abilities, duration, uses } => {
                let outer = std::mem::replace(&mut self.is_delayed, true);
                let text = self.delayed(abilities, duration, *uses);
                self.is_delayed = outer;
                text
            }
            Effect::Parameter => "EFFECT".to_owned(),
            _ => self.action(effect, mood),
        }
    }

    /// Several instructions under one "if", "may" or subject.
    fn chain(&mut self, steps: &[&Effect], mood: Mood) -> String {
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
                _ if index == 0 => clause,
                _ if apart => next_sentence(&text, &clause),
                _ if matches!(step, Effect::Reflexive { .. }) => format!("{text}, then {clause}"),
                1 if index == 1 => {
                    let is_ordered = matches!(
                        unrecorded(step),
                        Effect::Draw { .. } | Effect::Discard { .. } | Effect::Play { .. } | Effect::Recycle { .. }
                    );
                    format!("{text}{} {clause}", if is_ordered == self.naturally("and") { ", then" } else { " and" })
                }
                1 => format!("{text}, and {clause}"),
                _ => format!("{text}, {clause}"),
            };
        }
        text
    }

    /// Instructions with one verb: "move me there and it here".
    fn together(&mut self, effects: &[Effect], mood: Mood) -> String {
        if let [Effect::Move { units: Selector::Bound { var }, .. }, Effect::Move { units: Selector::Bound { .. }, to }] =
            effects
            && *to == (Selector::LocationOf { of: Box::new(Selector::Bound { var: *var }) })
            && self.naturally("trade")
        {
            return mood.inflect("move each to the other's location");
        }
        let clauses: Vec<_> = effects.iter().map(|effect| self.clause(effect, mood)).collect();
        let verb = clauses.first().and_then(|first| first.split_inclusive(' ').next()).unwrap_or_default();
        let gapped = clauses
            .iter()
            .enumerate()
            .map(|(index, clause)| clause.strip_prefix(verb).filter(|_| index > 0).unwrap_or(clause));
        gapped.collect::<Vec<_>>().join(" and ")
    }

    fn branch(&mut self, condition: &Condition, then: &Effect, otherwise: Option<&Effect>, mood: Mood) -> String {
        if let Condition::Keyword { name, value, .. } = condition {
            let usual = otherwise.map(|otherwise| self.clause(otherwise, mood));
            let line = format!("{}[>] {}", word::keyword(*name, *value), capitalized(&self.clause(then, mood)));
            return usual.map_or(line.clone(), |usual| next_line(&usual, &format!("{line} instead")));
        }
        if mood != Mood::Imperative && otherwise.is_none() {
            return words([self.clause(then, mood), "if".to_owned(), self.condition(condition)]);
        }
        if let (Effect::Play { cards, arrival, .. }, Some(usual)) = (unrecorded(then), otherwise)
            && matches!(unrecorded(usual), Effect::Play { .. })
            && self.naturally("play there")
        {
            let (usual, condition) = (self.clause(usual, mood), self.condition(condition));
            let may = if arrival.also_to.is_some() { "you may" } else { "" };
            let card = self.object(cards).text;
            let place = arrival
                .to
                .iter()
                .chain(&arrival.also_to)
                .map(|to| self.place("to", to, &Determiner::Any))
                .collect::<String>();
            return next_sentence(&usual, &words([&format!("if {condition},"), may, "play", &card, &place]));
        }
        let Some(otherwise) = otherwise else {
            let needs_the_choice = then.contains_node(|node| {
                matches!(node, Node::Choice(choice) if condition.contains_node(|read| matches!(read, Node::Var(var) if *var == choice.var)))
            });
            return match (needs_the_choice != self.naturally("if first"), condition) {
                (true, Condition::Not { condition }) if !self.naturally("unless") => {
                    format!("unless {}, {}", self.condition(condition), self.clause(then, mood))
                }
                (true, _) => format!("if {}, {}", self.condition(condition), self.clause(then, mood)),
                (false, _) => words([self.clause(then, mood), "if".to_owned(), self.condition(condition)]),
            };
        };
        if is_alike(then, otherwise) != self.naturally("otherwise") {
            let first = format!("if {}, {}", self.condition(condition), self.clause(then, mood));
            next_sentence(&first, &format!("otherwise, {}", self.clause(otherwise, mood)))
        } else {
            let usual = self.clause(otherwise, mood);
            next_sentence(&usual, &format!("if {}, {} instead", self.condition(condition), self.clause(then, mood)))
        }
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

    fn options(&mut self, options: &[Effect], mood: Mood) -> String {
        let clauses: Vec<_> = options.iter().map(|option| self.clause(option, mood)).collect();
        list(&clauses, "or")
    }

    fn modes(&mut self, count: u32, fresh: Option<Freshness>, modes: &[Effect]) -> String {
        let fresh = match fresh {
            None => "",
            Some(Freshness::ThisTurn) => "you haven't chosen this turn",
            Some(Freshness::Ever) => "you haven't already chosen",
        };
        let mut text = words(["choose", &cardinal(count as i32), fresh, "—"]);
        let before = self.referents.clone();
        for mode in modes {
            self.referents = before.clone();
            text += &format!("\n- {}", full_stop(&capitalized(&self.sentences(mode))));
        }
        text
    }

    fn by(&mut self, players: &Selector, first: Option<FirstPlayer>, effect: &Effect) -> String {
        if let (Some((others, spared, condition)), Some((verb, _))) =
            (exemption(players), object_of(unrecorded(effect)))
        {
            let (usual, condition) = (self.by(&others, first, effect), self.condition(condition));
            return next_sentence(
                &usual,
                &format!("if {condition}, {} this way", self.any(spared).does(verb, Tense::PresentNot)),
            );
        }
        let order = match first {
            None => "",
            Some(FirstPlayer::You) => "starting with you,",
            Some(FirstPlayer::Next) => "starting with the next player,",
        };
        let subject = self.noun(players, &Determiner::Each);
        let each = if matches!(players, Selector::Union { .. }) && !matches!(unrecorded(effect), Effect::May { .. }) {
            "each"
        } else {
            ""
        };
        let does = self.performed_by(them_or_you(&subject), |this| this.clause(effect, Mood::Stated(subject.person)));
        words([order, subject.subject(), each, &does])
    }

    fn reflexive(&mut self, trigger: &Trigger) -> String {
        let opening = match trigger.events.as_slice() {
            [] => String::new(),
            [event @ EventPattern { action: Action::Kill, subject: Some(killed), .. }] => {
                let opening = match killed {
                    Selector::All { .. } if self.naturally("each kill") => {
                        format!("for each {} this kills,", self.noun(killed, &Determiner::None).text)
                    }
                    _ => format!("if this kills {},", self.any(killed).text),
                };
                self.bind_event(event);
                opening
            }
            events => format!("{},", self.occasions(events, "if", Tense::Present, "")),
        };
        let condition = trigger.condition.as_ref().map(|condition| format!("if {},", self.condition(condition)));
        words([opening, condition.unwrap_or_default(), "do this:".to_owned(), capitalized(&self.trigger_body(trigger))])
    }

    /// A trigger's "may", cost and effect.
    pub(super) fn trigger_body(&mut self, trigger: &Trigger) -> String {
        let player = trigger.may.as_ref().map(|player| self.any(player));
        let may = player.as_ref().map(|player| format!("{} may", player.subject()));
        self.performed_by(player.as_ref().map_or_else(you, them_or_you), |this| {
            let cost = trigger.cost.as_ref().map(|cost| format!("{} to", this.cost_clause(cost, Mood::Imperative)));
            this.has_offered |= may.is_some();
            let write = |this: &mut Self| match trigger.effect {
                Effect::Sequence { .. } if this.is_delayed => this.clause(&trigger.effect, Mood::Imperative),
                _ => this.sentences_after_opening(&trigger.effect),
            };
            let effect = if may.is_none() && cost.is_none() { write(this) } else { this.after_subject(write) };
            words([may.unwrap_or_default(), cost.unwrap_or_default(), effect])
        })
    }

    /// Writes what follows "may" or "to", where a subject cannot stand.
    fn after_subject(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let text = write(self);
        match (text.strip_prefix("you "), text.strip_prefix("they ")) {
            (Some(rest), _) => rest.trim_start_matches("must ").to_owned(),
            (_, Some(rest)) if !rest.starts_with("deal") => format!("have them {rest}"),
            _ => text,
        }
    }

    /// Notes what later words can call the things that an instruction acted on.
    fn record(&mut self, effect: &Effect, binds: &[Binding]) {
        for Binding { role, var } in binds {
            let referent = match role {
                Role::Subject => self.acted_on(effect),
                Role::Player => Referent::new(Sort::Player, "player", Number::Singular).after("do"),
                Role::Source | Role::Amount => continue,
                Role::Origin | Role::Destination | Role::Location => {
                    let is_base = effect.contains_node(|node| matches!(node, Node::Filter(Filter::Base)));
                    Referent::new(Sort::Location, if is_base { "base" } else { "battlefield" }, Number::Singular)
                }
            };
            self.referents.bind_outcome(*var, referent, own_choice(effect));
            let doer = if matches!(effect, Effect::By { players, .. } if *players != Selector::You) {
                them()
            } else {
                self.performer.clone()
            };
            self.referents.done_by(*var, doer);
        }
    }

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
        list(&steps, "and")
    }

    /// A cost before a colon or after a keyword: "[1], [E], Kill this".
    pub(super) fn cost_line(&mut self, cost: &Cost) -> String {
        let step = |this: &mut Self, step: &Effect| match step {
            Effect::Exhaust { objects: Selector::This } => "[E]".to_owned(),
            Effect::Pay { price: Price::Symbols { resources } } => word::symbols(resources),
            Effect::Parameter => "COST".to_owned(),
            _ => capitalized(&this.cost_clause(&Cost { steps: vec![step.clone()] }, Mood::Imperative)),
        };
        cost.steps.iter().map(|own| step(self, own)).collect::<Vec<_>>().join(", ")
    }
}

/// Whether two instructions read best in one sentence: "ready it and buff it", "discard 1, then draw 1".
fn goes_on(first: &Effect, second: &Effect) -> bool {
    let is_about_the_same = |step: &Effect| match step {
        Effect::Give { to, .. } => matches!(to, Selector::This),
        Effect::Play { .. } | Effect::Deal { .. } => false,
        _ => matches!(object_of(step), Some((_, Selector::This | Selector::Bound { .. }))),
    };
    let is_about_cards =
        |step: &Effect| matches!(step, Effect::Draw { cards: Selector::Top { .. } } | Effect::Discard { .. });
    let (first, second) = (unrecorded(first), unrecorded(second));
    let is_short = object_of(first).is_some()
        && !matches!(first, Effect::Choose { .. } | Effect::Play { .. } | Effect::Counter { .. } | Effect::Put { .. });
    is_short && is_about_the_same(second) || is_about_cards(first) && is_about_cards(second)
}

fn is_alike(a: &Effect, b: &Effect) -> bool {
    discriminant(unrecorded(a)) == discriminant(unrecorded(b))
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

/// Players without one who is left out under a condition, that player, and the condition.
fn exemption(players: &Selector) -> Option<(Selector, &Selector, &Condition)> {
    let Selector::All { query } = players else { return None };
    let (Filter::Not { filter }, others) = query.filters.split_last()? else { return None };
    let Filter::And { filters } = &**filter else { return None };
    let [Filter::Is { one_of }, Filter::Where { condition, .. }] = filters.as_slice() else { return None };
    Some((Selector::All { query: Query { among: query.among.clone(), filters: others.to_vec() } }, one_of, condition))
}

/// The instructions that have words of their own.
pub(super) fn steps(effect: &Effect) -> Vec<&Effect> {
    match effect {
        Effect::Sequence { effects } => {
            effects.iter().filter(|step| !matches!(step, Effect::Remember { .. })).collect()
        }
        _ => vec![effect],
    }
}

pub(super) fn unrecorded(effect: &Effect) -> &Effect {
    if let Effect::Record { effect, .. } = effect { effect } else { effect }
}

/// The variable that already holds what an instruction acts on.
fn own_choice(effect: &Effect) -> Option<Var> {
    match object_of(effect)?.1 {
        Selector::Chosen { choice } => Some(choice.var),
        Selector::Bound { var } => Some(*var),
        _ => None,
    }
}

pub(super) fn them_or_you(player: &Noun) -> Noun {
    if player.text == "you" { you() } else { them() }
}

pub(super) fn next_sentence(text: &str, next: &str) -> String {
    let gap = if text.contains('\n') { '\n' } else { ' ' };
    format!("{}{gap}{}", full_stop(text), capitalized(next))
}

fn next_line(text: &str, next: &str) -> String {
    format!("{}\n{}", full_stop(text), capitalized(next))
}
