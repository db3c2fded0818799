//! Changes to characteristics, as instructions ("give it +1 [M]") and as statements ("I have [Tank]").

use rift_ir::{
    Ability, Action, Amount, Borrowed, Change, Condition, Duration, Filter, Link, Node, Period, Query, Range, Selector,
    Stat, Var, Walk,
};

use super::description::Determiner;
use super::effect::Mood;
use super::english::{Noun, Number, Tense, conjugate, indefinite, list, words};
use super::filter::is_role;
use super::idiom::such_that;
use super::reference::Referent;
use super::words as word;
use super::writer::{Writer, them};

impl Writer<'_> {
    pub(super) fn gift(
        &mut self,
        to: &Selector,
        each: Option<Var>,
        changes: &[Change],
        duration: &Duration,
        mood: Mood,
    ) -> String {
        let moment = if std::mem::take(&mut self.is_after_subject) { Moment::Caused } else { Moment::Once };
        match (to, changes) {
            (Selector::Of { link: Link::Host, of }, [Change::Borrow { what: Borrowed::Text, from }])
                if **of == Selector::This =>
            {
                let from = self.any(from);
                let copy = format!("copy {} to this Equipment's effect text", self.owned(&from, "text"));
                return mood.inflect(&words([copy, self.duration(duration)]));
            }
            (Selector::Next { .. } | Selector::This, [Change::Gain { abilities }])
                if let [ability @ (Ability::Passive { .. } | Ability::Replacement { .. })] = abilities.as_slice()
                    && self.naturally("statement") =>
            {
                let card = Noun::third(words([self.object(to).text, self.duration(duration)]), Number::Singular);
                return self.quoting(|inner| {
                    inner.me = card;
                    inner.statement(ability, "")
                });
            }
            _ => {}
        }
        // With the gift first, its pronouns cannot be taken for the recipient.
        if each.is_none() && changes.iter().all(is_a_gift) && !self.naturally("recipient first") {
            let gifts = self.gifts(changes, &Duration::Indefinite);
            return mood.inflect(&words(["give", &gifts, "to", &self.plural(to).text, &self.duration(duration)]));
        }
        let object = self.subject_of_changes(to, each);
        let chosen = if let Selector::Chosen { choice } = to { Some(choice.var) } else { None };
        let is_own = |amount: &Amount, own: Stat| matches!(amount, Amount::Of { stat, of } if *stat == own && (**of == *to || [each, chosen].into_iter().flatten().any(|var| **of == Selector::Bound { var })));
        let instruction = match changes {
            [Change::Increase { stat, by, maximum: None }] if is_own(by, *stat) && self.naturally("double") => {
                format!("double {}", self.owned(&object, &word::stat(*stat)))
            }
            [Change::RaiseTo { might }] => {
                format!("increase {} to {}", self.owned(&object, "Might"), self.amount(might))
            }
            [Change::Control { player }] if matches!(**player, Selector::You | Selector::Performer) => {
                format!("gain control of {}", object.text)
            }
            [Change::Control { player }] => format!("give control of {} to {}", object.text, self.any(player).text),
            _ if changes.iter().all(is_a_gift) && !matches!(to, Selector::Next { .. }) => {
                let gifts = self.gifts(changes, duration);
                return mood.inflect(&words(["give", &object.text, &gifts]));
            }
            _ if changes.iter().all(is_a_gift) => {
                let object = words([object.text, self.duration(duration)]);
                return mood.inflect(&words(["give", &object, &self.gifts(changes, &Duration::Indefinite)]));
            }
            _ => return words([self.statement_of_changes(&object, changes, moment), self.duration(duration)]),
        };
        mood.inflect(&words([instruction, self.duration(duration)]))
    }

    /// "Friendly units have +1 [M]".
    pub(super) fn modification(&mut self, subject: &Selector, each: Option<Var>, changes: &[Change]) -> String {
        if let [Change::Increase { by, maximum: None, .. }] = changes
            && let Some(per_buff) = per_own_buff(by, each)
        {
            return format!("buffs give an additional +{per_buff} [M] to {}", self.plural(subject).text);
        }
        if let Selector::All { query } = subject
            && let Some(statement) = self.while_they(query, each, changes)
        {
            return statement;
        }
        let subject = self.subject_of_changes(subject, each);
        match changes {
            [Change::Increase { stat: Stat::Bonus, by: Amount::Of { stat: Stat::Bonus, .. }, maximum: None }] => {
                words([
                    subject.does("give double", Tense::Present),
                    format!("{} base Might bonus", subject.number().pick("its", "their")),
                ])
            }
            [Change::Increase { stat: Stat::Bonus, .. }] => {
                words([subject.does("give", Tense::Present), self.gifts(changes, &Duration::Indefinite)])
            }
            [Change::Control { player }] => words([self.any(player).does("control", Tense::Present), subject.text]),
            _ => self.statement_of_changes(&subject, changes, Moment::Always),
        }
    }

    /// A statement with part of its subject's description after it: "your units have +1 [M] while they're exhausted".
    fn while_they(&mut self, query: &Query, each: Option<Var>, changes: &[Change]) -> Option<String> {
        if let Some((things, var, condition)) = such_that(query) {
            if is_relative(condition, var) == self.naturally("while they") {
                return None;
            }
            let things = Selector::All { query: things };
            let statement = self.modification(&things, each, changes);
            self.referents.bind(var, Referent { is_each: true, ..self.referent(&things) });
            return Some(words([&statement, "while", &self.condition(condition)]));
        }
        let is_state = |filter: &Filter| {
            matches!(filter, Filter::Status { .. } | Filter::Has { link: Link::Location, .. }) || is_role(filter)
        };
        let (states, filters): (Vec<_>, Vec<_>) = query.filters.iter().cloned().partition(is_state);
        // With a duration, "your exhausted units" would be only those that are exhausted now.
        if states.is_empty() || self.is_delayed != self.naturally("while they") {
            return None;
        }
        let things = Selector::All { query: Query { among: query.among.clone(), filters } };
        Some(words([&self.modification(&things, each, changes), "while", &self.is(&them(), &states, Tense::Present)]))
    }

    pub(super) fn subject_of_changes(&mut self, subject: &Selector, each: Option<Var>) -> Noun {
        let Some(var) = each else { return self.in_passing(subject) };
        let noun = match subject {
            Selector::All { query: query @ Query { among: Range::Anywhere, .. } } => {
                self.described_in_passing(query, &Determiner::Each)
            }
            _ => self.noun(subject, &Determiner::Each),
        };
        let number = if self.naturally("each of them") { noun.number() } else { Number::Singular };
        let referent = Referent { is_each: true, ..self.referent(subject).numbered(number) };
        let same = if let Selector::Chosen { choice } = subject { Some(choice.var) } else { None };
        self.referents.bind_outcome(var, referent, same);
        noun
    }

    fn statement_of_changes(&mut self, subject: &Noun, changes: &[Change], moment: Moment) -> String {
        if let [Change::SetMight { might }] = changes {
            let whose = Noun::third(self.owned(subject, "base Might"), Number::Singular);
            return words([moment.says(&whose, moment.pick("become", "be")), self.amount(might)]);
        }
        let types: Vec<_> = changes.iter().filter_map(gained_type).collect();
        let others: Vec<_> = changes.iter().filter(|change| gained_type(change).is_none()).collect();
        if let [Change::SetMight { might }] = others[..] {
            let (before, after) = match might {
                Amount::Number { .. } | Amount::Parameter => (format!("{} [M]", self.amount(might)), String::new()),
                _ => (String::new(), format!("with Might equal to {}", self.amount(might))),
            };
            let kind = words([before, words(types)]);
            let kind = subject.number().pick(indefinite(&kind), Number::Plural.inflect(&kind));
            return words([moment.says(subject, moment.pick("become", "be")), kind, after]);
        }
        let mut predicates = Vec::new();
        for run in changes.chunk_by(|a, b| {
            is_a_gift(a) && is_a_gift(b) || lost(a).and(lost(b)).or(barred(a).and(barred(b))).is_some()
        }) {
            predicates.push(match run {
                [first, _, ..] if lost(first).is_some() => {
                    format!("lose {}", list(&run.iter().filter_map(lost).collect::<Vec<_>>(), "and"))
                }
                [first, _, ..] if barred(first).is_some() => {
                    format!("can't have {}", list(&run.iter().filter_map(barred).collect::<Vec<_>>(), "or"))
                }
                [change] if !is_a_gift(change) => self.predicate_of_change(change, subject.number(), moment),
                _ => format!("{} {}", moment.pick("gain", "have"), self.gifts(run, &Duration::Indefinite)),
            });
        }
        let mut predicates = predicates.into_iter();
        let first = moment.says(subject, &predicates.next().unwrap_or_default());
        predicates.fold(first, |text, more| format!("{text} and {}", conjugate(&more, subject.person, Tense::Present)))
    }

    fn predicate_of_change(&mut self, change: &Change, number: Number, moment: Moment) -> String {
        let be = moment.pick("become", "be");
        let kind = |noun: &str| number.pick(indefinite(noun), Number::Plural.inflect(noun));
        match change {
            Change::Confer { abilities } => format!("give {}", list(&self.granted(abilities), "and")),
            Change::Lose { keyword: Some(name) } => format!("lose [{name}]"),
            Change::Bar { keyword } => format!("can't have [{keyword}]"),
            Change::Lose { keyword: None } => "lose all abilities".to_owned(),
            Change::Copy { of } => format!("{be} {} of {}", kind("copy"), self.any(of).text),
            Change::Status { status } => format!("be {status}"),
            Change::Tag { tag } => format!("{be} {}", kind(tag)),
            Change::Type { is } => format!(
                "{be} {} in addition to {} other types",
                kind(&word::card_type(*is)),
                number.pick("its", "their")
            ),
            Change::Domain { domain } => format!("{} the {} domain", moment.pick("gain", "have"), domain.word()),
            Change::Named { word } => format!("{} {}", moment.pick("gain", "have"), self.any(word).text),
            Change::Control { player } => format!("be controlled by {}", self.any(player).text),
            Change::SetMight { might } => format!("have {} [M]", self.amount(might)),
            Change::RaiseTo { might } => {
                format!("have {} Might increased to {} [M]", number.pick("its", "their"), self.amount(might))
            }
            _ => format!("have {}", self.gifts(std::slice::from_ref(change), &Duration::Indefinite)),
        }
    }

    /// "+2 [M] and [Tank] this turn, to a minimum of 1 [M]".
    fn gifts(&mut self, changes: &[Change], duration: &Duration) -> String {
        let (mut gifts, mut counted, mut limits) = (Vec::new(), None, Vec::new());
        for (index, change) in changes.iter().enumerate() {
            match change {
                Change::Increase { by, maximum: limit, .. } | Change::Decrease { by, minimum: limit, .. } => {
                    let (sign, extreme) =
                        if matches!(change, Change::Increase { .. }) { ('+', "maximum") } else { ('-', "minimum") };
                    let (by, cap) = super::limit::capped(by);
                    limits.extend(cap.map(|cap| format!(", to a maximum of +{cap} [M]")));
                    match self.per(by).filter(|_| index + 1 == changes.len()) {
                        Some((each, things)) => {
                            gifts.push(format!("{sign}{} [M]", self.amount(&each)));
                            counted = Some(things);
                        }
                        None => gifts.push(self.measured(by, |_, number| format!("{sign}{}", words([number, "[M]"])))),
                    }
                    limits
                        .extend(limit.as_ref().map(|limit| format!(", to a {extreme} of {} [M]", self.amount(limit))));
                }
                Change::Gain { abilities } => gifts.extend(self.granted(abilities)),
                Change::Borrow { what, from } => {
                    let from = self.object(from);
                    gifts.push(match what {
                        Borrowed::Keywords => self.owned(&from, "keywords"),
                        Borrowed::ExhaustAbilities => format!("all [E] abilities of {}", from.text),
                        Borrowed::Tags => format!("all tags of {}", from.text),
                        Borrowed::Text => format!("the text of {}", from.text),
                    });
                }
                _ => {}
            }
        }
        let duration = self.duration(duration);
        let counted = counted.map(|things| self.for_each(things)).unwrap_or_default();
        words([list(&gifts, "and"), duration, counted, limits.concat()])
    }

    /// Abilities that something is given: keywords, and anything else in quotation marks.
    pub(super) fn granted(&mut self, abilities: &[Ability]) -> Vec<String> {
        let grant = |this: &mut Self, ability: &Ability| match ability {
            Ability::Keyword { name, value: Some(value), .. }
                if !matches!(value, Amount::Number { .. } | Amount::Parameter) =>
            {
                format!("[{name}] equal to {}", this.amount(value))
            }
            _ => {
                let text = this.quoting(|inner| inner.ability(ability));
                let is_bare =
                    matches!(ability, Ability::Keyword { .. }) && !text.contains("[>]") && !text.ends_with('.');
                if is_bare { text } else { format!("\"{text}\"") }
            }
        };
        abilities.iter().map(|ability| grant(self, ability)).collect()
    }

    pub(super) fn duration(&mut self, duration: &Duration) -> String {
        let text = self.span(duration);
        self.noted(duration, text)
    }

    fn span(&mut self, duration: &Duration) -> String {
        match duration {
            Duration::Current { period } => format!("this {}", word::period(*period)),
            Duration::Until { event } => match event.action {
                Action::Start { period } | Action::End { period } => {
                    let which = if event.action == (Action::Start { period })
                        && (event.by.is_some() || period != Period::Turn)
                        || matches!(period, Period::Combat | Period::Showdown)
                    {
                        "next"
                    } else {
                        ""
                    };
                    self.moment(event, which).replacen("at", "until", 1)
                }
                _ => format!("until {}", self.event(event, Tense::Present)),
            },
            Duration::Through { time } | Duration::During { time } => {
                let whose = time.of.as_ref().map_or("the".to_owned(), |player| self.any(player).possessive());
                let span = if matches!(duration, Duration::During { .. }) { "during" } else { "until the end of" };
                format!("{span} {whose} next {}", word::period(time.period))
            }
            Duration::While { condition } => format!("for as long as {}", self.condition(condition)),
            Duration::Indefinite => String::new(),
        }
    }
}

/// Whether a change is made by an instruction or stated by a passive.
#[derive(Clone, Copy)]
enum Moment {
    Once,
    /// Once, at a player's word: "have it lose [Tank]".
    Caused,
    Always,
}

impl Moment {
    fn pick(self, once: &'static str, always: &'static str) -> &'static str {
        match self {
            Self::Once | Self::Caused => once,
            Self::Always => always,
        }
    }

    fn says(self, subject: &Noun, predicate: &str) -> String {
        match self {
            Self::Caused => words(["have", &subject.text, predicate]),
            Self::Once | Self::Always => subject.does(predicate, Tense::Present),
        }
    }
}

/// Whether a condition speaks of a thing itself, and not only of something that it has, so that it can follow "that".
fn is_relative(condition: &Condition, var: Var) -> bool {
    let thing = Selector::Bound { var };
    !condition.contains_node(|node| {
        matches!(node, Node::Selector(Selector::Of { link: Link::Controller | Link::Owner, of }) if **of == thing)
    })
}

/// The number that an amount is for each buff on the object being changed.
fn per_own_buff(amount: &Amount, each: Option<Var>) -> Option<i32> {
    let own = Link::Host.is(Selector::Bound { var: each? });
    let buffs =
        Amount::Count { of: Box::new(Selector::All { query: Query { among: Range::Buffs, filters: vec![own] } }) };
    match amount {
        Amount::Product { factors } if let [Amount::Number { value }, counted] = factors.as_slice() => {
            (*counted == buffs).then_some(*value)
        }
        _ => (*amount == buffs).then_some(1),
    }
}

/// Whether a change can follow "give" or "have".
fn is_a_gift(change: &Change) -> bool {
    matches!(change, Change::Increase { .. } | Change::Decrease { .. } | Change::Gain { .. } | Change::Borrow { .. })
}

fn gained_type(change: &Change) -> Option<String> {
    if let Change::Type { is } = change { Some(word::card_type(*is)) } else { None }
}

/// The keyword that a change takes away.
fn lost(change: &Change) -> Option<String> {
    if let Change::Lose { keyword: Some(name) } = change { Some(format!("[{name}]")) } else { None }
}

/// The keyword that a change keeps away.
fn barred(change: &Change) -> Option<String> {
    if let Change::Bar { keyword } = change { Some(format!("[{keyword}]")) } else { None }
}
