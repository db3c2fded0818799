//! What has happened this turn: "a unit has died this turn", "unit that has moved this turn".

use rift_ir::{CardType, Condition, EventPattern, Filter, Locations, Players, Query, Range, Role, Selector, Var};

use super::description::Determiner;
use super::english::{Noun, Number, Tense, list, words};
use super::house::date;
use super::writer::Writer;

/// Stands for a part of an event whose words have been settled beforehand. No card has this variable.
pub(super) const GAP: Var = Var(Var::LIMIT);

impl Writer<'_> {
    /// That something has happened this turn. `tense` is `Perfect` or `PerfectNot`.
    pub(super) fn history(&mut self, event: &EventPattern, tense: Tense) -> String {
        match open_subject(event) {
            Some(role) if tense == Tense::PerfectNot => {
                self.so_many_have(event, role, &Determiner::word("no", Number::Singular), Tense::Perfect)
            }
            None if tense == Tense::PerfectNot && matches!(event.subject, Some(Selector::All { .. })) => {
                self.so_many_have(event, Role::Subject, &Determiner::word("no", Number::Singular), Tense::Perfect)
            }
            _ => format!("{} {}", self.event(event, tense), date(event)),
        }
    }

    /// How often an event has happened. The singular would say that one thing did it so often.
    pub(super) fn so_often(&mut self, event: &EventPattern, often: &str, tense: Tense) -> String {
        let dated = match open_subject(event) {
            Some(role) => self.so_many_have(event, role, &Determiner::Plural, tense),
            None => self.history(event, tense),
        };
        match dated.strip_suffix(date(event)).filter(|_| self.naturally("often")) {
            Some(undated) => format!("{undated}{often} {}", date(event)),
            None => format!("{dated} {often}"),
        }
    }

    /// Several things that one player has done: "you haven't conquered or played a spell this turn".
    pub(super) fn deeds(&mut self, whole: &Condition, parts: &[Condition], tense: Tense) -> Option<String> {
        let events: Vec<_> = parts.iter().map(Condition::as_happened).collect::<Option<_>>()?;
        if !events.iter().all(|event| event.by == Some(Players::YOU) && date(event) == date(events[0]))
            || !self.naturally("one doer")
        {
            return None;
        }
        let clauses: Vec<_> = events.iter().map(|event| self.event(event, tense)).collect();
        let doer = if tense == Tense::Perfect { "you've " } else { "you haven't " };
        let deeds: Vec<_> = clauses.iter().map(|clause| clause.strip_prefix(doer).unwrap_or(clause)).collect();
        let conjunction = if matches!(whole, Condition::And { .. }) { "and" } else { "or" };
        Some(format!("{doer}{} {}", list(&deeds, conjunction), date(events.first()?)))
    }

    /// That one of several offers was taken: "you do", after "you may discard 1 or exhaust a unit".
    pub(super) fn either_done(&mut self, parts: &[Condition], tense: Tense) -> Option<String> {
        let recorded: Vec<_> = parts.iter().map(|part| part.as_exists().cloned()).collect::<Option<_>>()?;
        let first = parts.first().filter(|_| self.referents.are_alternatives(&recorded) && self.naturally("either"))?;
        Some(self.fact(first, tense))
    }

    /// That so many different things have had a role in an event: "two or more units have moved this turn".
    pub(super) fn so_many_have(
        &mut self,
        event: &EventPattern,
        role: Role,
        how_many: &Determiner,
        tense: Tense,
    ) -> String {
        let (things, referent) = self.role_in(event, role, how_many);
        if role == Role::Location {
            let event = EventPattern { at: None, ..event.clone() };
            return words([&self.event(&event, tense), "at", &things.text, date(&event)]);
        }
        self.referents.bind_topic(GAP, referent, things);
        format!("{} {}", self.event(&with_gap(event, role), tense), date(event))
    }

    /// The things that have had a role in an event: "card you've played this turn".
    pub(super) fn those_that_have(&mut self, event: &EventPattern, role: Role, number: Number) -> String {
        let (things, referent) = self.role_in(event, role, &number.pick(Determiner::None, Determiner::Plural));
        if role == Role::Location {
            let event = EventPattern { at: None, ..event.clone() };
            return words([&things.text, "where", &self.history(&event, Tense::Perfect)]);
        }
        self.referents.bind_topic(GAP, referent, Noun::third("", number));
        words([&things.text, &self.event(&with_gap(event, role), Tense::Perfect), date(event)])
    }

    fn role_in(
        &mut self,
        event: &EventPattern,
        role: Role,
        how_many: &Determiner,
    ) -> (Noun, super::reference::Referent) {
        let (said, among, kind) = match role {
            Role::Performer => (event.by.as_deref(), Range::Players, None),
            Role::Location => (event.at.as_deref(), Range::Locations, Some(CardType::Battlefield)),
            Role::Source => (event.with.as_deref(), Range::Anywhere, None),
            _ => (event.subject.as_ref(), Range::Anywhere, (!event.action.ignores_zone()).then_some(CardType::Unit)),
        };
        let filters = kind.map(|is| Filter::Type { is }).into_iter().collect();
        let things = said.cloned().unwrap_or(Selector::All { query: Query { among, filters } });
        let noun = match &things {
            Selector::All { query } => self.described_in_passing(query, how_many),
            _ => self.noun(&things, how_many),
        };
        (noun, self.referent(&things))
    }
}

fn with_gap(event: &EventPattern, role: Role) -> EventPattern {
    let event = event.clone();
    match role {
        Role::Performer => EventPattern { by: Some(Players::bound(GAP)), ..event },
        Role::Location => EventPattern { at: Some(Locations::bound(GAP)), ..event },
        Role::Source => EventPattern { with: Some(rift_ir::Objects::bound(GAP)), ..event },
        _ => EventPattern { subject: Some(Selector::Bound { var: GAP }), ..event },
    }
}

/// The role that is the subject of an event's sentence, if any of several things can have it.
fn open_subject(event: &EventPattern) -> Option<Role> {
    match (event.by.as_deref(), &event.subject, event.with.as_deref()) {
        (Some(Selector::All { .. }), ..) => Some(Role::Performer),
        (None, Some(Selector::All { .. }), _) => Some(Role::Subject),
        (None, _, Some(Selector::All { .. })) => Some(Role::Source),
        _ => None,
    }
}
