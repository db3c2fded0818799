//! The opening of a trigger or a replacement: "when ...", "at the start of ...", "the first time ...".

use super::description::Determiner;
use super::english::{Number, Tense, list, ordinal, words};
use super::event::has_unit;
use super::history::GAP;
use super::idiom::on_turns;
use super::words as word;
use super::writer::Writer;
use rift_ir::{Action, EventPattern, Filter, Link, Manner, Occurrence, Per, Period, Relation, Selector, Since};

impl Writer<'_> {
    /// The opening of a trigger or a replacement. `opener` is "when", "if" or "as"; `span` is "each turn" or a duration.
    pub(super) fn occasions(&mut self, events: &[EventPattern], opener: &str, tense: Tense, span: &str) -> String {
        let Some(first) = events.first() else { return String::new() };
        let differs_in_verb = |event: &EventPattern| EventPattern { action: first.action, ..event.clone() } == *first;
        let is_one_verb = |event: &EventPattern| {
            (event.action == Action::Look || !word::verb(event.action).contains(' '))
                && !has_unit(event.action)
                && !is_moment(event.action)
        };
        if events.len() > 1
            && events[1].action != Action::Use
            && events.iter().all(|event| differs_in_verb(event) && is_one_verb(event))
            && self.naturally("verbs")
        {
            let actions: Vec<_> = events.iter().map(|event| event.action).collect();
            return self.occasion(first, &actions, opener, tense, span);
        }
        match events {
            // A list of cards and abilities is "played", although abilities are used (377.2).
            [_, used] if (first.action, used.action) == (Action::Play, Action::Use) && differs_in_verb(used) => {}
            [_, held] if (first.manner, held.manner) == (Some(Manner::Conquer), Some(Manner::Hold)) => {}
            _ => return self.each_occasion(events, opener, tense, span),
        }
        self.occasion(first, &[first.action], opener, tense, span)
            .replace("from conquering", "from conquering or holding")
    }

    fn each_occasion(&mut self, events: &[EventPattern], opener: &str, tense: Tense, span: &str) -> String {
        if let [first, _, ..] = events
            && matches!(first.occurrence, Some(Occurrence::Nth { .. }))
            && events.iter().all(|event| event.occurrence == first.occurrence)
            && self.naturally("one count")
        {
            let clauses: Vec<_> = events.iter().map(|event| self.event(event, tense)).collect();
            return opening(first, &clauses.join(" or "), opener, span);
        }
        let each: Vec<_> =
            events.iter().map(|event| self.occasion(event, &[event.action], opener, tense, span)).collect();
        let joined = each.join(" or ");
        if opener == "when" { joined } else { joined.replace(&format!(" or {opener} "), " or ") }
    }

    fn occasion(&mut self, event: &EventPattern, actions: &[Action], opener: &str, tense: Tense, span: &str) -> String {
        if let Action::Start { period } | Action::End { period } = event.action
            && tense == Tense::Present
            && (event.by.is_some() || !matches!(period, Period::Combat | Period::Showdown))
        {
            let moment = self.moment(event, "");
            return if span.is_empty() { moment } else { format!("{span}, {moment}") };
        }
        if let Some((each, event)) = self.for_each_controller(event) {
            let clause = self.clause_of(&event, actions, tense, &Determiner::Any);
            return format!("for {each}, {}", opening(&event, &clause, opener, span));
        }
        let yours = Link::Controller.is(Selector::You);
        if let (Some(Occurrence::Nth { n, since: Since::Turn, .. }), Some(Selector::You), Some(Selector::All { query })) =
            (event.occurrence, event.by.as_deref(), &event.subject)
            && query.filters.contains(&Filter::Card)
            && self.naturally("your first")
        {
            let mut query = query.clone();
            query.filters.retain(|filter| *filter != yours);
            let event = EventPattern { subject: Some(Selector::All { query }), ..event.clone() };
            let nth = Determiner::word(&format!("your {}", ordinal(n)), Number::Singular);
            return words([opener, &self.clause_of(&event, actions, tense, &nth), "each turn"]);
        }
        let clause = self.clause_of(event, actions, tense, &Determiner::Any);
        opening(event, &clause, opener, span)
    }

    /// The players who each have a count of their own, and the event as it is for one of them: "a unit they control dies".
    fn for_each_controller(&mut self, event: &EventPattern) -> Option<(String, EventPattern)> {
        let (Some(Occurrence::Nth { per: Per::Controller, .. }), Some(Selector::All { query })) =
            (event.occurrence, &event.subject)
        else {
            return None;
        };
        let (mut query, players) = super::comparison::held_among(query)?;
        query.filters.push(Link::Controller.is(Selector::Bound { var: GAP }));
        self.referents.bind_topic(GAP, self.referent(&players), super::writer::them());
        Some((
            self.noun(&players, &Determiner::Each).text,
            EventPattern { subject: Some(Selector::All { query }), ..event.clone() },
        ))
    }

    /// "At the start of your Beginning Phase". `which` is "next" or nothing.
    pub(super) fn moment(&mut self, event: &EventPattern, which: &str) -> String {
        let (edge, period) = match event.action {
            Action::Start { period } => ("start", period),
            Action::End { period } => ("end", period),
            _ => return String::new(),
        };
        let by = event.by.as_ref().map(|players| on_turns(players, Relation::Exactly));
        let owner = match (&by, which) {
            (Some((player, _)), _) => self.noun(player, &Determiner::Each).possessive(),
            (None, "") if period != Period::Combat && period != Period::Showdown => "each player's".to_owned(),
            (None, "") => "each".to_owned(),
            (None, _) => "the".to_owned(),
        };
        let nth = list(&by.into_iter().flat_map(|(_, turns)| turns).map(ordinal).collect::<Vec<_>>(), "or");
        let at = event.at.as_ref().map(|at| self.at(at)).unwrap_or_default();
        self.bind_event(event);
        words(["at the", edge, "of", &owner, which, &nth, word::period(period), &at])
    }
}

/// A clause with the words that say which of its events count.
fn opening(event: &EventPattern, clause: &str, opener: &str, span: &str) -> String {
    match event.occurrence {
        Some(Occurrence::Nth { n, since, .. }) => {
            let span = if span.is_empty() && since == Since::Turn { "each turn" } else { span };
            words(["the", &ordinal(n), "time", clause, span])
        }
        Some(Occurrence::OneOrMore) | None => words([opener, clause, span]),
    }
}

fn is_moment(action: Action) -> bool {
    matches!(action, Action::Start { .. } | Action::End { .. })
}
