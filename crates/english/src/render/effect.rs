//! The structure of instructions: sequences, branches, options and who carries them out.

use std::mem::discriminant;

use rift_ir::{
    Action, Amount, Binding, Condition, Duration, Effect, EventPattern, Filter, Link, Node, Payers, Range, Role,
    Selector, Trigger, Var, Walk,
};

use super::ability::dependent_keywords;
use super::action::object_of;
use super::amount::is_countable;
use super::description::Determiner;
use super::english::{Noun, Number, Person, Tense, capitalized, cardinal, conjugate, full_stop, list, times, words};
use super::idiom::fighters;
use super::reference::{Referent, Sort};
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
    /// Instructions within one sentence, as far as English allows.
    pub(super) fn clause(&mut self, effect: &Effect, mood: Mood) -> String {
        let text = self.structure(effect, mood);
        self.noted(effect, text)
    }

    fn structure(&mut self, effect: &Effect, mood: Mood) -> String {
        match effect {
            Effect::Sequence { .. } => self.chain(&steps(effect), mood),
            Effect::Together { effects } => self.together(effects, mood),
            Effect::If { .. } if let Some((first, second, duration)) = super::idiom::exchanged(effect) => {
                let both = list(&[self.object(first).text, self.object(second).text], "and");
                mood.inflect(&words(["exchange control of", &both, &self.duration(duration)]))
            }
            Effect::If { condition, then, otherwise } => {
                let mark = self.referents.mark();
                let text = self.branch(condition, then, otherwise.as_deref(), mood);
                if otherwise.is_some() {
                    self.referents.branch(&mark);
                }
                text
            }
            Effect::May { effect } => {
                self.has_offered = true;
                let subject =
                    if mood == Mood::Imperative { self.performer.subject().to_owned() } else { String::new() };
                words([subject, "may".to_owned(), self.after_subject(|this| this.clause(effect, Mood::Imperative))])
            }
            Effect::Costed { cost, effect } => {
                let cost = self.cost_clause(cost, mood);
                format!("{cost} to {}", self.after_subject(|this| this.clause(effect, Mood::Imperative)))
            }
            Effect::Unless { payers, needs, cost, effect } => {
                let effect = self.clause(effect, mood);
                let enough = match needs {
                    Payers::All => Determiner::Each,
                    Payers::Any => Determiner::word("any", Number::Singular),
                };
                let payer = self.noun(payers, &enough);
                let pays =
                    self.performed_by(them_or_you(&payer), |this| this.cost_clause(cost, Mood::Stated(payer.person)));
                words([&effect, "unless", payer.subject(), &pays])
            }
            Effect::Either { options } => match self.piles(options) {
                Some(piles) => mood.inflect(&piles),
                None => self.options(options, mood),
            },
            Effect::Modes { count, fewest, fresh, modes } => self.modes(*count, *fewest, fresh.as_ref(), modes),
            Effect::By { players, first, effect } => {
                let mark = self.referents.mark();
                let text = self.by(players, *first, effect);
                if matches!(**players, Selector::All { .. } | Selector::Union { .. }) {
                    self.referents.pool(&mark);
                }
                text
            }
            Effect::ForEach { each, var, effect } => self.for_each_thing(each, *var, effect, mood),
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
            // What was spoken of is noted for a delayed ability, which the text does not say.
            Effect::Record { effect, binds }
                if let Effect::Choose { what: what @ Selector::All { query } } = &**effect
                    && !matches!(query.among, Range::Within { .. }) =>
            {
                binds.iter().for_each(|bind| self.referents.bind(bind.var, self.referent(what)));
                String::new()
            }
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
            Effect::Parameter if self.parameters.cost => mood.inflect("pay COST"),
            Effect::Parameter | Effect::SecondParameter => "EFFECT".to_owned(),
            Effect::OfKeyword { effect, .. } => self.clause(effect, mood),
            _ => self.action(effect, mood),
        }
    }

    /// Instructions with one verb: "move me there and it here".
    fn together(&mut self, effects: &[Effect], mood: Mood) -> String {
        if let Some(units) = fighters(effects) {
            let units = self.object(units);
            let whose = if units.text == "we" { "our" } else { "their" };
            return format!("{} deal damage equal to {whose} Mights to each other", units.subject());
        }
        if let Some(units) = self.exchange(effects) {
            return mood.inflect(&format!("move {units} at the same time"));
        }
        if let [Effect::Move { units: first, .. }, Effect::Move { units: second, to }] = effects
            && let (Selector::Bound { var }, Selector::Bound { .. }) = (first.selector(), second.selector())
            && *to == (Link::Location.of(Selector::Bound { var: *var }))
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
        if effects.windows(2).all(|pair| {
            is_alike(&pair[0], &pair[1]) && !matches!(unrecorded(&pair[0]), Effect::Perform { .. } | Effect::Put { .. })
        }) {
            return gapped.collect::<Vec<_>>().join(" and ");
        }
        format!("{} at the same time", list(&clauses, "and"))
    }

    fn branch(&mut self, condition: &Condition, then: &Effect, otherwise: Option<&Effect>, mood: Mood) -> String {
        if let Some(keywords) = dependent_keywords(condition) {
            let usual = otherwise.map(|otherwise| self.clause(otherwise, mood));
            let line = format!("{keywords}[>] {}", capitalized(&self.clause(then, mood)));
            return usual.map_or(line.clone(), |usual| next_line(&usual, &format!("{line} instead")));
        }
        if mood != Mood::Imperative && otherwise.is_none() {
            return words([self.clause(then, mood), self.closing_condition(condition)]);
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
                (false, _) => words([self.clause(then, mood), self.closing_condition(condition)]),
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

    /// The "if ..." or "unless ..." after an instruction.
    fn closing_condition(&mut self, condition: &Condition) -> String {
        match condition {
            Condition::Not { condition } if matches!(**condition, Condition::Or { .. } | Condition::And { .. }) => {
                format!("unless {}", self.condition(condition))
            }
            _ => format!("if {}", self.condition(condition)),
        }
    }

    fn options(&mut self, options: &[Effect], mood: Mood) -> String {
        let mark = self.referents.mark();
        let clauses: Vec<_> = options.iter().map(|option| self.clause(option, mood)).collect();
        self.referents.branch(&mark);
        list(&clauses, "or")
    }

    fn modes(&mut self, count: u32, fewest: Option<u32>, fresh: Option<&Duration>, modes: &[Effect]) -> String {
        let fresh = match fresh {
            None => "",
            Some(Duration::Indefinite) => "you haven't already chosen",
            Some(_) => "you haven't chosen this turn",
        };
        let most = cardinal(count as i32);
        let how_many = match fewest {
            None => most,
            Some(0) => format!("up to {most}"),
            Some(1) if modes.len() == 2 => "one or both".to_owned(),
            Some(fewest) if count as usize == modes.len() => format!("{} or more", cardinal(fewest as i32)),
            Some(fewest) => format!("{} or {most}", cardinal(fewest as i32)),
        };
        let mut text = words(["choose", &how_many, fresh, "—"]);
        let before = self.referents.clone();
        for mode in modes {
            self.referents = before.clone();
            text += &format!("\n- {}", full_stop(&capitalized(&self.sentences(mode))));
        }
        text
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
        let condition = self.intervening(trigger);
        words([opening, condition, "do this:".to_owned(), capitalized(&self.trigger_body(trigger))])
    }

    /// A trigger's "may", cost and effect.
    pub(super) fn trigger_body(&mut self, trigger: &Trigger) -> String {
        if let (None, Some(controller)) = (&trigger.may, &trigger.controller) {
            return self.by(controller, None, &trigger.effect);
        }
        let player = trigger.may.as_ref().map(|player| self.any(player));
        let may = player.as_ref().map(|player| format!("{} may", player.subject()));
        self.performed_by(player.as_ref().map_or_else(you, them_or_you), |this| {
            let cost = trigger.cost.as_ref().map(|cost| format!("{} to", this.cost_clause(cost, Mood::Imperative)));
            this.has_offered |= may.is_some();
            let write = |this: &mut Self| match trigger.effect {
                Effect::Sequence { .. } if this.is_delayed => this.clause(&trigger.effect, Mood::Imperative),
                // In a sentence of its own, the second would seem to happen even if the offer is declined.
                Effect::Sequence { ref effects }
                    if may.is_some()
                        && effects.len() == 2
                        && !effects.iter().any(|it| matches!(it, Effect::If { .. }))
                        && this.naturally("one offer") =>
                {
                    this.clause(&trigger.effect, Mood::Imperative)
                }
                _ => this.sentences_after_opening(&trigger.effect),
            };
            let effect = if may.is_none() && cost.is_none() { write(this) } else { this.after_subject(write) };
            words([may.unwrap_or_default(), cost.unwrap_or_default(), effect])
        })
    }

    /// Writes what follows "may" or "to", where a subject cannot stand.
    pub(super) fn after_subject(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        self.is_after_subject = true;
        let text = write(self);
        self.is_after_subject = false;
        match (text.strip_prefix("you "), text.strip_prefix("they ")) {
            (Some(rest), _) => rest.trim_start_matches("must ").to_owned(),
            (_, Some(rest)) if !rest.starts_with("deal") => format!("have them {rest}"),
            _ => text,
        }
    }

    /// Notes what later words can call the things that an instruction acted on.
    pub(super) fn record(&mut self, effect: &Effect, binds: &[Binding]) {
        for Binding { role, var } in binds {
            // What a toss shows is never a pronoun's.
            if matches!(effect, Effect::Flip { .. } | Effect::FlipUntilTails | Effect::Roll { .. })
                && *role == Role::Subject
            {
                self.referents.done_by(*var, self.performer.clone());
                continue;
            }
            let referent = match role {
                Role::Subject => self.acted_on(effect),
                Role::Performer => Referent::new(Sort::Player, "player", Number::Singular).after("do"),
                Role::Amount if matches!(effect, Effect::Deal { .. } | Effect::Split { .. }) => {
                    self.referents.dealt.push(*var);
                    continue;
                }
                Role::Source | Role::Amount => continue,
                Role::Destination if matches!(effect, Effect::Perform { action: Action::Copy, .. }) => {
                    self.referents.bind_copy(*var);
                    continue;
                }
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
}

pub(super) fn is_alike(a: &Effect, b: &Effect) -> bool {
    match (unrecorded(a), unrecorded(b)) {
        (Effect::Perform { action: a, .. }, Effect::Perform { action: b, .. }) => a == b,
        (Effect::Act { verb: a, .. }, Effect::Act { verb: b, .. }) => a == b,
        // One "instead" after another.
        (a, Effect::If { otherwise: Some(usual), .. }) | (Effect::If { otherwise: Some(usual), .. }, a) => {
            is_alike(a, usual)
        }
        (a, b) => discriminant(a) == discriminant(b),
    }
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
pub(super) fn own_choice(effect: &Effect) -> Option<Var> {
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

pub(super) fn next_line(text: &str, next: &str) -> String {
    format!("{}\n{}", full_stop(text), capitalized(next))
}
