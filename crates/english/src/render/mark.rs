//! Counters and statuses: their instructions, their events, and the blocks that define them.

use rift_compiler::text::{MarkMeaning, MarkPhrase, Vocabulary, compile_mark_field};
use rift_ir::{
    Action, Amount, CardType, Comparison, CounterKind, Effect, EventPattern, Fate, Kinds, MarkDefinition, MarkForm,
    MarkPattern, MarkText, Relation, Selector, Spread, WhichCounters,
};
use rift_syntax::text::{Fragment, MarkField};
use rift_syntax::{Key, Kind, write_block};

use super::description::Determiner;
use super::effect::Mood;
use super::english::{Noun, Number, Tense, full_stop, indefinite, list, ordinal, words};
use super::reference::Sort;
use super::writer::Writer;
use super::{Wording, commas, wording};

/// "Mist counter".
pub(crate) fn counter(kind: CounterKind, number: Number) -> String {
    let noun = number.inflect(if kind == CounterKind::Buff { "buff" } else { "counter" });
    words([kind.name().map_or("", |name| name.as_str()), &noun])
}

/// "A Mist counter", "2 Mist counters", "that many Mist counters". With no number it is only the plural.
fn so_many(number: &str, kind: CounterKind) -> String {
    match number {
        "1" => indefinite(&counter(kind, Number::Singular)),
        _ => words([number.replace("that much", "that many"), counter(kind, Number::Plural)]),
    }
}

impl Writer<'_> {
    /// An instruction that has [`Effect::holders`].
    pub(super) fn marking(&mut self, effect: &Effect, mood: Mood) -> String {
        let phrase = match effect {
            Effect::Become { subject, status, duration } => {
                let is_told = mood == Mood::Imperative && !self.is_after_subject;
                let holder = self.object(subject);
                let gives = if is_told == self.naturally("becomes") {
                    holder.does(&format!("become {status}"), Tense::Present)
                } else {
                    mood.inflect(&format!("make {} {status}", holder.text))
                };
                let lasting = duration.as_ref().map(|duration| match self.duration(duration) {
                    none if none.is_empty() => "for the rest of the game".to_owned(),
                    lasting => lasting,
                });
                return words([gives, lasting.unwrap_or_default()]);
            }
            Effect::Cease { subject, status } => {
                let holder = self.object(subject);
                if (mood == Mood::Imperative && !self.is_after_subject) == self.naturally("becomes") {
                    return holder.does(&format!("be no longer {status}"), Tense::Present);
                }
                format!("remove {status} from {}", holder.text)
            }
            Effect::PutCounters { of, amount, on, spread } => self.putting(*of, amount, on, *spread),
            Effect::DoubleCounters { of, on } => {
                format!("double the number of {} on {}", counter(*of, Number::Plural), self.object(on).text)
            }
            Effect::TakeCounters { of, amount, limit, from, spread, fate } => {
                let verb = match fate {
                    Fate::Removed if self.is_doer(from) => "lose",
                    Fate::Removed => "remove",
                    Fate::Spent => "spend",
                    Fate::Moved { .. } => "move",
                };
                let taken = |this: &mut Self, counters: String| {
                    let to = if let Fate::Moved { to } = fate { Some(to) } else { None };
                    let from = this.source_of(from, *spread, fate, amount.is_none());
                    words([counters, from, to.map(|to| format!("to {}", this.object(to).text)).unwrap_or_default()])
                };
                let counters = match amount {
                    None => taken(self, so_many("all", *of)),
                    Some(Amount::Any { .. }) => {
                        let number = self.picked_number(limit.as_ref());
                        taken(self, so_many(&number, *of))
                    }
                    Some(amount) => self.measured(amount, |this, number| taken(this, so_many(number, *of))),
                };
                words([verb, &counters])
            }
            _ => String::new(),
        };
        mood.inflect(&phrase)
    }

    fn is_doer(&self, holders: &Selector) -> bool {
        *holders == Selector::Performer || *holders == Selector::You && self.performer.text == "you"
    }

    fn putting(&mut self, kind: CounterKind, amount: &Amount, on: &Selector, spread: Spread) -> String {
        if self.is_doer(on) && kind != CounterKind::Any {
            return format!("gain {}", self.measured(amount, |_, number| so_many(number, kind)));
        }
        let (verb, preposition) = if spread == Spread::Each { ("put", "on") } else { ("distribute", "among") };
        let each_kind = if kind == CounterKind::Any { "of each kind" } else { "" };
        let counters = self.measured(amount, |this, number| {
            words([&so_many(number, kind), each_kind, preposition, &this.object(on).text])
        });
        words([verb, &counters])
    }

    fn picked_number(&mut self, limit: Option<&Comparison>) -> String {
        match limit {
            None => "any number of".to_owned(),
            Some(Comparison { relation: Relation::AtMost, amount }) => format!("up to {}", self.count(amount)),
            Some(limit) => self.how_many(limit),
        }
    }

    /// "From me". The performer's own counters, and all that they could spend, go unsaid.
    fn source_of(&mut self, from: &Selector, spread: Spread, fate: &Fate, is_all: bool) -> String {
        let is_untyped = |part: &Selector| matches!(part, Selector::All { query } if rift_ir::Sorts { this: Kinds::all(), ranges: Vec::new() }.of_query(query).kinds.contains(Kinds::ON_BOARD));
        let is_anything = is_untyped(from) || matches!(from, Selector::Union { of } if of.iter().any(is_untyped));
        let is_moved = matches!(fate, Fate::Moved { .. });
        match spread {
            _ if !is_moved && (self.is_doer(from) || is_anything && (is_all || *fate == Fate::Spent)) => String::new(),
            Spread::Among if matches!(from, Selector::All { .. }) => format!("from among {}", self.plural(from).text),
            Spread::Among => format!("from among {}", self.object(from).text),
            Spread::Each => format!("from {}", self.noun_for_each(from).text),
        }
    }

    fn noun_for_each(&mut self, things: &Selector) -> Noun {
        if matches!(things, Selector::All { .. }) { self.noun(things, &Determiner::Each) } else { self.object(things) }
    }

    /// What follows "with" or "has".
    pub(super) fn counters_held(&mut self, kind: CounterKind, is: &Comparison) -> String {
        match is {
            _ if *is == Comparison::at_least(1) => so_many("1", kind),
            _ if *is == Comparison::at_most(0) => so_many("no", kind),
            _ if is.amount == 1.into() && is.relation == Relation::Exactly => {
                format!("exactly 1 {}", counter(kind, Number::Singular))
            }
            _ => words([self.how_many(is), counter(kind, Number::Plural)]),
        }
    }

    /// What follows "for each" or "the number of".
    pub(super) fn counters_on(&mut self, kind: CounterKind, holders: &Selector, number: Number) -> String {
        let is_player = self.referent(holders).sort == Sort::Player;
        let holders = if matches!(holders, Selector::All { .. }) { self.plural(holders) } else { self.any(holders) };
        let whose = if is_player { holders.does("have", Tense::Present) } else { format!("on {}", holders.text) };
        words([counter(kind, number), whose])
    }

    /// "Mist counter put on me this turn", "Echo counter you've spent this turn".
    pub(super) fn counters_tallied(&mut self, event: &EventPattern, kind: CounterKind, number: Number) -> String {
        let (verb, preposition) = counter_verb(event.action);
        let is_own =
            event.by.is_none() && event.subject.as_ref().is_some_and(|it| self.referent(it).sort == Sort::Player);
        let holder = event.subject.as_ref().map(|it| self.any(it));
        let done = match (holder, &event.by) {
            (Some(holder), _) if is_own => holder.does(own_verb(event.action), Tense::Perfect),
            (holder, by) => {
                let done = by
                    .as_ref()
                    .map_or_else(|| super::english::participle(verb), |by| self.any(by).does(verb, Tense::Perfect));
                words([done, holder.map(|it| format!("{preposition} {}", it.text)).unwrap_or_default()])
            }
        };
        words([&counter(kind, number), &done, &self.circumstances(event), "this turn"])
    }

    /// An event of counters or of a status.
    pub(super) fn mark_event(
        &mut self,
        event: &EventPattern,
        actions: &[Action],
        tense: Tense,
        how: &Determiner,
    ) -> String {
        let clause = |&action: &Action| {
            let agent = event.by.as_deref().or(event.with.as_deref()).map(|agent| self.noun(agent, how));
            let clause = match event.mark {
                Some(MarkPattern::Status { name }) => {
                    let holder = self.patient(event, how);
                    match (agent, action == Action::Mark) {
                        (Some(agent), true) => agent.does(&format!("make {} {name}", holder.text), tense),
                        (Some(agent), false) => agent.does(&format!("remove {name} from {}", holder.text), tense),
                        (None, true) => holder.does(&format!("become {name}"), tense),
                        (None, false) if tense == Tense::Present => holder.does(&format!("be no longer {name}"), tense),
                        (None, false) => holder.does(&format!("lose {name}"), tense),
                    }
                }
                Some(MarkPattern::Counters { of, which }) => {
                    self.counter_clause(event, action, (of, which), agent, tense, how)
                }
                None => {
                    self.counter_clause(event, action, (CounterKind::Any, WhichCounters::Together), agent, tense, how)
                }
            };
            let means = event.with.as_deref().filter(|_| event.by.is_some());
            words([clause, means.map(|it| format!("with {}", self.noun(it, how).text)).unwrap_or_default()])
        };
        let clauses: Vec<_> = actions.iter().map(clause).collect();
        words([list(&clauses, "or"), self.circumstances(event)])
    }

    fn counter_clause(
        &mut self,
        event: &EventPattern,
        action: Action,
        (kind, which): (CounterKind, WhichCounters),
        agent: Option<Noun>,
        tense: Tense,
        how: &Determiner,
    ) -> String {
        let one = |word: &str| Noun::third(words([word, &counter(kind, Number::Singular)]), Number::Singular);
        let counters = match (which, &event.amount) {
            (WhichCounters::Each, _) => Noun::third(so_many("1", kind), Number::Singular),
            (WhichCounters::Nth { n }, _) => one(&format!("the {}", ordinal(n))),
            (WhichCounters::Last, _) => one("the last"),
            (_, Some(is)) => Noun::third(so_many(&self.how_many(is), kind), Number::Plural),
            (_, None) => {
                Noun::third(so_many(if *how == Determiner::Plural { "" } else { "one or more" }, kind), Number::Plural)
            }
        };
        let is_player = event.subject.as_ref().is_some_and(|it| self.referent(it).sort == Sort::Player);
        let holder = event.subject.is_some().then(|| self.patient(event, how));
        let (verb, preposition) = counter_verb(action);
        let place = holder.as_ref().map(|it| format!("{preposition} {}", it.text)).unwrap_or_default();
        match (agent, holder) {
            (Some(agent), _) => words([agent.does(verb, tense), counters.text, place]),
            (None, Some(holder)) if is_player && action != Action::SPEND_COUNTERS => {
                words([holder.does(own_verb(action), tense), counters.text])
            }
            (None, _) => words([counters.does(&format!("be {}", super::english::participle(verb)), tense), place]),
        }
    }

    /// "I enter with 2 Mist counters", "friendly units enter Rooted".
    pub(super) fn entering_with(&mut self, event: &EventPattern, effect: &Effect) -> Option<String> {
        let enters = self.in_passing(event.subject.as_ref()?).does("enter", Tense::Present);
        self.bind_event(event);
        match effect {
            Effect::PutCounters { of, amount, spread: Spread::Each, .. } => {
                Some(format!("{enters} with {}", self.measured(amount, |_, number| so_many(number, *of))))
            }
            Effect::Become { status, duration: None, .. } => Some(format!("{enters} {status}")),
            _ => None,
        }
    }

    /// The event again, with another number of counters.
    pub(super) fn recounted(&mut self, event: &EventPattern, kind: CounterKind, amount: &Amount) -> String {
        let counters = so_many(&self.count(amount), kind);
        if event.by.is_none() && event.subject == Some(Selector::You) {
            return words([own_verb(event.action), &counters]);
        }
        words([counter_verb(event.action).0, &counters])
    }
}

/// The verb with which a player does it, and the word before the holder.
fn counter_verb(action: Action) -> (&'static str, &'static str) {
    match action {
        Action::Mark => ("put", "on"),
        Action::SPEND_COUNTERS => ("spend", "from"),
        _ => ("remove", "from"),
    }
}

/// The verb whose subject is the holder.
fn own_verb(action: Action) -> &'static str {
    if action == Action::Mark { "gain" } else { "lose" }
}

/// The fields of a mark, each in official wording. One that it lacks is empty.
pub struct MarkWording {
    pub on: String,
    pub condition: Wording,
    pub lasts: Wording,
    pub text: Wording,
}

pub fn render_mark(mark: &MarkDefinition, vocabulary: &Vocabulary) -> MarkWording {
    let is_of_player = mark.on.is_empty();
    let MarkText { condition, abilities } = mark.players.as_ref().filter(|_| is_of_player).unwrap_or(&mark.objects);
    let compile = |fragment, text: &str| {
        let field = MarkField { fragment, is_of_player: is_of_player && fragment != Some(Fragment::Duration) };
        compile_mark_field(&MarkPhrase { field, on: &mark.on, text }, vocabulary)
    };
    let writer = || Writer::new(mark.on.first().copied().unwrap_or(CardType::Legend), vocabulary);
    let phrase = |fragment, meaning: Option<MarkMeaning>, write: &dyn Fn(&mut Writer) -> String| {
        let Some(meaning) = meaning else { return Wording { text: String::new(), is_exact: true } };
        let write = |forks: &mut super::Forks| {
            let mut writer = Writer { forks: std::mem::take(forks), ..writer() };
            let text = write(&mut writer);
            *forks = writer.forks;
            text
        };
        let distance = |text: &String| match compile(Some(fragment), text) {
            Ok(compiled) if compiled == meaning => super::Distance::Exact,
            Ok(_) => super::Distance::Differs(1),
            Err(problems) => super::Distance::Refused(problems.len(), 0),
        };
        super::search(write, distance)
            .map_or_else(|text| Wording { text, is_exact: false }, |(text, _)| Wording { text, is_exact: true })
    };
    let lasts = match &mark.form {
        MarkForm::Given { lasts } if *lasts != rift_ir::Duration::Indefinite => Some(lasts),
        _ => None,
    };
    let text = wording(abilities, writer, |text| {
        Ok(if let MarkMeaning::Abilities(abilities) = compile(None, text)? { abilities } else { Vec::new() })
    });
    MarkWording {
        on: commas(mark.on.iter().map(|it| it.word()).chain(mark.players.as_ref().map(|_| "Player"))),
        condition: phrase(Fragment::Condition, condition.clone().map(MarkMeaning::Condition), &|writer| {
            condition.iter().map(|it| super::english::capitalized(&full_stop(&writer.condition(it)))).collect()
        }),
        lasts: phrase(Fragment::Duration, lasts.cloned().map(MarkMeaning::Duration), &|writer| {
            lasts.iter().map(|it| writer.duration(it)).collect()
        }),
        text: text.0,
    }
}

pub(super) fn mark_block(mark: &MarkDefinition, vocabulary: &Vocabulary) -> Wording {
    let MarkWording { on, condition, lasts, text } = render_mark(mark, vocabulary);
    let most = if let MarkForm::Counter { most: Some(most) } = mark.form { most.to_string() } else { String::new() };
    let fields = [
        (Key::On, &on),
        (Key::Max, &most),
        (Key::While, &condition.text),
        (Key::Lasts, &lasts.text),
        (Key::Text, &text.text),
    ];
    let kind = if mark.is_counter() { Kind::Counter } else { Kind::Status };
    Wording {
        text: write_block(kind, &mark.name, fields.map(|(key, value)| (key, value.as_str()))),
        is_exact: condition.is_exact && lasts.is_exact && text.is_exact,
    }
}
