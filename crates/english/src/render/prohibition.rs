//! What can't happen: "I can't be stunned", "only buffed units can move", "opponents can't draw more than two cards".

use rift_ir::{
    Ability, Action, Amount, Comparison, Condition, EventPattern, Filter, Query, Range, Relation, Rule, Selector,
};

use super::description::Determiner;
use super::english::{Number, Tense, cardinal, list, ordinal, times, words};
use super::event::has_unit;
use super::history::GAP;
use super::idiom::{on_turns, such_that};
use super::writer::Writer;

const CANNOT: Tense = Tense::After("can't");

impl Writer<'_> {
    pub(super) fn prohibition(&mut self, event: &EventPattern) -> String {
        if let Some(text) = self.cap(event).or_else(|| self.only(event)).or_else(|| self.unpreventable(event)) {
            return text;
        }
        let (by, turns) = event.by.as_ref().map(|players| on_turns(players, Relation::AtMost)).unzip();
        let whose = if by == Some(Selector::You) { "your" } else { "their" };
        let until = turns
            .and_then(|turns| turns.first().copied())
            .map(|turns| format!("until {whose} {} turn", ordinal(turns.saturating_add(1))));
        let is_refusal = match event.action {
            Action::Deal => event.subject.is_none() == self.naturally("don't"),
            action => action == Action::Trigger,
        };
        let event = EventPattern { by: by.and_then(|by| by.try_into().ok()), ..event.clone() };
        words([
            self.general_event(&event, if is_refusal { Tense::PresentNot } else { CANNOT }),
            until.unwrap_or_default(),
        ])
    }

    /// Several prohibitions with one subject: "friendly units can't be stunned or dealt damage".
    pub(super) fn prohibitions(&mut self, abilities: &[Ability]) -> Option<String> {
        let forbidden = |ability| {
            if let &Ability::Passive { rule: Rule::Forbid { ref event } } = ability { Some(&**event) } else { None }
        };
        let events: Vec<&EventPattern> = abilities.iter().map(forbidden).collect::<Option<_>>()?;
        if events.len() < 2 || !self.naturally("one can't") {
            return None;
        }
        if let [arriving @ EventPattern { to: Some(rift_ir::Filter::Is { one_of: place }), from: None, .. }, leaving] =
            events[..]
            && *leaving == (EventPattern { to: None, from: arriving.to.clone(), ..arriving.clone() })
        {
            let moving = self.general_event(&EventPattern { to: None, ..arriving.clone() }, CANNOT);
            return Some(format!("{moving} to or from {}", self.plural(place).text));
        }
        let differs_in_verb =
            |event: &&EventPattern| EventPattern { action: events[0].action, ..(*event).clone() } == *events[0];
        if events.iter().all(|event| differs_in_verb(event) && !has_unit(event.action)) && self.naturally("verbs") {
            let actions: Vec<_> = events.iter().map(|event| event.action).collect();
            return Some(self.clause_of(events[0], &actions, CANNOT, &Determiner::Plural));
        }
        let clauses: Vec<_> = events.iter().map(|event| self.prohibition(event)).collect();
        [" can't be ", " can't "].into_iter().find_map(|cannot| {
            let shared = format!("{}{cannot}", clauses[0].split_once(cannot)?.0);
            let rests: Vec<_> = clauses.iter().map(|clause| clause.strip_prefix(&shared)).collect::<Option<_>>()?;
            Some(format!("{shared}{}", list(&rests, "or")))
        })
    }

    /// A prohibition on those who have done the same often enough this turn.
    fn cap(&mut self, event: &EventPattern) -> Option<String> {
        let Selector::All { query } = event.by.as_deref()? else { return None };
        let (players, _, condition) = such_that(query)?;
        let (done, most) = match condition {
            Condition::Happened { event } => (event, 1),
            Condition::Compare {
                amount: Amount::Times { event },
                is: Comparison { relation: Relation::AtLeast, amount: Amount::Number { value } },
            } => (event, *value),
            _ => return None,
        };
        if (EventPattern { by: event.by.clone(), ..(**done).clone() }) != *event || !self.naturally("cap") {
            return None;
        }
        let players = match players {
            Query { among: Range::Within { of }, filters } if filters.is_empty() => *of,
            query => Selector::All { query },
        };
        let mut event = EventPattern { by: Some(players.try_into().ok()?), ..event.clone() };
        let mut often = format!("more than {}", times(most));
        if let Some(things @ Selector::All { query }) = &event.subject {
            let too_many = Determiner::word(&format!("more than {}", cardinal(most)), Number::of(most));
            let noun = self.described_in_passing(query, &too_many);
            self.referents.bind_topic(GAP, self.referent(things), noun);
            (event.subject, often) = (Some(Selector::Bound { var: GAP }), String::new());
        }
        Some(words([&self.general_event(&event, CANNOT), &often, "each turn"]))
    }

    /// A prohibition on everything but what fits a description.
    fn only(&mut self, event: &EventPattern) -> Option<String> {
        let Some(Selector::All { query: Query { among, filters } }) = &event.subject else { return None };
        let [Filter::Not { filter }] = filters.as_slice() else { return None };
        let Filter::And { filters } = &**filter else { return None };
        let spared = Selector::All { query: Query { among: among.clone(), filters: filters.clone() } };
        let event = EventPattern { subject: Some(spared), ..event.clone() };
        (event.by.is_none() && self.naturally("only"))
            .then(|| format!("only {}", self.general_event(&event, Tense::After("can"))))
    }

    /// In a prevention, `by` and `with` are those of the damage.
    fn unpreventable(&mut self, event: &EventPattern) -> Option<String> {
        if event.action != Action::Prevent || !self.naturally("damage first") {
            return None;
        }
        let whose = event.by.as_ref().map(|by| self.plural(by).possessive()).unwrap_or_default();
        let to = event.subject.as_ref().map(|units| format!("to {}", self.plural(units).text)).unwrap_or_default();
        let by = event.with.as_ref().map(|with| format!("by {}", self.plural(with).text)).unwrap_or_default();
        let dealt = if to.is_empty() && by.is_empty() { "" } else { "dealt" };
        let kind = self.damage_kind(event);
        Some(words([
            &whose,
            kind,
            "damage",
            dealt,
            &to,
            &by,
            "can't be prevented",
            &self.route(event),
            &self.circumstances(event),
        ]))
    }
}
