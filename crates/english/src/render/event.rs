//! Event patterns as clauses, in any tense: "you play a spell", "a unit would die", "I can't be chosen".

use rift_ir::{
    Action, Amount, Binding, Comparison, EventPattern, Filter, Link, MIGHTY, Manner, Node, Occurrence, Per, Range,
    Relation, Role, Selector, Stat, Status, Var, Walk, Zone,
};

use super::amount::unit_of;
use super::description::Determiner;
use super::english::{Noun, Number, Person, Tense, conjugate, indefinite, list, participle, words};
use super::reference::{Referent, Sort};
use super::words as word;
use super::writer::Writer;

/// Which part of an event is the subject of its clause.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    /// "You kill a unit".
    Player,
    /// "A spell chooses me".
    Source,
    /// "A unit dies".
    Intransitive,
    /// "A unit is banished".
    Passive,
}

impl Writer<'_> {
    /// An event about any one thing.
    pub(super) fn event(&mut self, event: &EventPattern, tense: Tense) -> String {
        self.clause_of(event, &[event.action], tense, &Determiner::Any)
    }

    /// An event about things in general, as in a prohibition.
    pub(super) fn general_event(&mut self, event: &EventPattern, tense: Tense) -> String {
        self.clause_of(event, &[event.action], tense, &Determiner::Plural)
    }

    pub(super) fn clause_of(
        &mut self,
        event: &EventPattern,
        actions: &[Action],
        tense: Tense,
        determiner: &Determiner,
    ) -> String {
        let (event, states) = &with_states_apart(event);
        let (event, owner) = &self.with_owner_apart(event);
        let voice = self.voice(event, actions, determiner, tense);
        self.bind_event(event);
        if *determiner == Determiner::Plural && self.naturally("in general") {
            let general = |bind: &&Binding| match bind.role {
                Role::Subject => matches!(event.subject, None | Some(Selector::All { .. })),
                _ => false,
            };
            for Binding { var, .. } in event.binds.iter().filter(general) {
                self.referents.bind(*var, self.referents.get(*var).numbered(Number::Plural));
            }
        }
        if event.action.is_of_marks() {
            return words([self.mark_event(event, actions, tense, determiner), states.clone()]);
        }
        if let (Action::Reach, Some(is)) = (event.action, &event.amount)
            && *is != Comparison::exactly(MIGHTY)
        {
            let owner = self.patient(event, determiner);
            let might = Noun::third(self.owned(&owner, "Might"), Number::Singular);
            return words([
                might.does("become", tense),
                self.amount(&is.amount),
                "or more".to_owned(),
                self.circumstances(event),
            ]);
        }
        let subject = match (voice, event.action) {
            (_, Action::Start { period } | Action::End { period }) => match &event.by {
                Some(player) => {
                    Noun::new(format!("{} {}", self.any(player).possessive(), word::period(period)), Person::It)
                }
                None => {
                    let fighter = event
                        .subject
                        .as_ref()
                        .map(|unit| format!("that {}", self.any(unit).does("be in", Tense::Past)));
                    Noun::new(words([indefinite(word::period(period)), fighter.unwrap_or_default()]), Person::It)
                }
            },
            (_, Action::Tie) => {
                let attacker = event
                    .by
                    .as_ref()
                    .map(|by| format!("where {} the attacker", self.any(by).does("be", Tense::Present)));
                Noun::new(words(["a combat".to_owned(), attacker.unwrap_or_default()]), Person::It)
            }
            (Voice::Player, _) => self.party(event.by.as_deref(), "player", determiner),
            (Voice::Source, _) => self.source(event, determiner),
            _ => self.patient(event, determiner),
        };
        let verbs: Vec<_> = actions.iter().map(|action| self.verb_in(*action, event, voice)).collect();
        let verb = match (verbs.as_slice(), tense) {
            (_, _) if voice == Voice::Passive => subject.does(
                &format!("be {}", list(&verbs.iter().map(|verb| participle(verb)).collect::<Vec<_>>(), "or")),
                tense,
            ),
            ([only], _) => subject.does(only, tense),
            (_, Tense::Present) => {
                let forms: Vec<_> = verbs.iter().map(|verb| conjugate(verb, subject.person, tense)).collect();
                words([subject.subject(), &list(&forms, "or")])
            }
            _ => subject.does(&list(&verbs, "or"), tense),
        };
        let object = self.objects_of(event, voice, determiner);
        let places = if matches!(event.action, Action::Search | Action::Shuffle) {
            String::new()
        } else {
            self.route_of(event, *owner)
        };
        let agent = match &event.by {
            Some(by) if voice == Voice::Passive => format!("by {}", self.noun(by, determiner).text),
            _ => String::new(),
        };
        let instrument = match &event.with {
            Some(_) if voice == Voice::Source => String::new(),
            Some(_) if matches!(event.action, Action::PAY_ENERGY | Action::PAY_POWER) => {
                format!("to play {}", self.source(event, determiner).text)
            }
            Some(_) if voice == Voice::Intransitive => format!("from {}", self.source(event, determiner).text),
            Some(_) if voice == Voice::Passive && agent.is_empty() => {
                format!("by {}", self.source(event, determiner).text)
            }
            Some(_) => format!("with {}", self.source(event, determiner).text),
            None if voice == Voice::Player && is_contest(event.action) && event.subject.is_some() => {
                format!("with {}", self.patient(event, determiner).text)
            }
            None => String::new(),
        };
        let company = event.alongside.as_ref().map(|others| format!("with {}", self.any(others).text));
        let circumstances = self.circumstances(event);
        words([verb, object, places, agent, instrument, company.unwrap_or_default(), states.clone(), circumstances])
    }

    fn voice(&mut self, event: &EventPattern, actions: &[Action], determiner: &Determiner, tense: Tense) -> Voice {
        use Action::*;
        let is_units_own = |action: &Action| is_contest(*action);
        let is_intransitive = |action: &Action| {
            matches!(action, Kill | Move | Enter | Trigger | Reach | Deal | Transform) || is_units_own(action)
        };
        match (&event.by, &event.subject, &event.with) {
            _ if event.action == Leave => Voice::Intransitive,
            (None, Some(_), _) if actions.iter().all(is_units_own) => Voice::Intransitive,
            (None, None, Some(_)) if matches!(event.action, Own { .. }) && !has_subject(event.action) => Voice::Source,
            _ if actions.iter().all(is_units_own) || !has_subject(event.action) => Voice::Player,
            // "Its controller" cannot come before the unit.
            (Some(by), Some(_), _) if reads_subject(by, event) => Voice::Passive,
            (None, Some(_), _) if event.action == Deal && tense == Tense::After("can't") => Voice::Passive,
            (Some(_), ..) if !matches!(event.action, Enter | Trigger | Reach) => Voice::Player,
            (None, Some(_), Some(_)) if event.action == Deal && !self.naturally("takes") => Voice::Intransitive,
            (None, _, Some(_))
                if (event.action == Deal
                    || (event.subject != Some(Selector::This) && *determiner == Determiner::Any))
                    == self.naturally("source") =>
            {
                Voice::Source
            }
            (None, _, None) if event.action == Put && event.to == Some(Filter::In { zone: Zone::Trash }) => {
                Voice::Intransitive
            }
            (None, _, None) if actions.iter().all(is_intransitive) => Voice::Intransitive,
            _ if matches!(event.action, Enter | Trigger | Reach) => Voice::Intransitive,
            _ => Voice::Passive,
        }
    }

    fn verb_in(&mut self, action: Action, event: &EventPattern, voice: Voice) -> String {
        match (action, voice) {
            (Action::Kill, Voice::Intransitive) => "die".to_owned(),
            (Action::Deal, Voice::Intransitive) => "take".to_owned(),
            (Action::Leave, _) if event.is_leaving() => self.either("leave", &["leave the board", "leave"]).to_owned(),
            (Action::Enter, _) if event.to.is_none() => self.either("enter", &["enter the board", "enter"]).to_owned(),
            (Action::Reach, _) => "become [Mighty]".to_owned(),
            (Action::Give, Voice::Player | Voice::Source) if let Some(change) = large_change(event) => {
                if change < 0 { "reduce" } else { "increase" }.to_owned()
            }
            (Action::Put, Voice::Intransitive) => "go".to_owned(),
            (Action::Put, _) if !matches!(event.to, Some(Filter::In { zone: Zone::Hand })) => "put".to_owned(),
            (Action::GAIN_POINTS, _) if event.manner.is_some() => "score".to_owned(),
            _ => word::verb(action).to_owned(),
        }
    }

    fn party(&mut self, selector: Option<&Selector>, unnamed: &str, determiner: &Determiner) -> Noun {
        match selector {
            Some(selector) => self.noun(selector, determiner),
            None if *determiner == Determiner::Any => Noun::third(indefinite(unnamed), Number::Singular),
            None => Noun::third(Number::Plural.inflect(unnamed), Number::Plural),
        }
    }

    fn source(&mut self, event: &EventPattern, determiner: &Determiner) -> Noun {
        self.party(event.with.as_deref(), "spell", determiner)
    }

    /// What the event happens to.
    pub(super) fn patient(&mut self, event: &EventPattern, determiner: &Determiner) -> Noun {
        let several = Determiner::word("one or more", Number::Plural);
        let determiner = match event.occurrence {
            Some(Occurrence::OneOrMore) => &several,
            Some(Occurrence::Nth { per: Per::Subject, .. }) => &Determiner::Each,
            Some(Occurrence::Nth { per: Per::Player | Per::Controller, .. }) | None => determiner,
        };
        match &event.subject {
            Some(Selector::All { query }) if event.action.ignores_zone() || event.action == Action::Put => {
                self.described_in_passing(query, determiner)
            }
            None if event.action == Action::Channel => self.party(None, "rune", determiner),
            subject => {
                self.party(subject.as_ref(), if event.action.ignores_zone() { "card" } else { "unit" }, determiner)
            }
        }
    }

    /// What follows the verb directly.
    fn objects_of(&mut self, event: &EventPattern, voice: Voice, determiner: &Determiner) -> String {
        if let Some(object) = self.house_object(event, determiner) {
            return object;
        }
        let is_bare = event.subject.is_none() && event.occurrence == Some(Occurrence::OneOrMore);
        if is_contest(event.action) || is_bare {
            return String::new();
        }
        let is_active = matches!(voice, Voice::Player | Voice::Source);
        let measure = self.measure_of(event, determiner);
        let is_named = is_active && has_subject(event.action) && (event.subject.is_some() || !has_unit(event.action));
        let patient = if is_named && event.action != Action::SpendBuff {
            self.patient(event, determiner).text
        } else {
            String::new()
        };
        match event.action {
            Action::Give if is_named && let Some(change) = large_change(event) => {
                format!("the Might of {patient} by {} or more", change.abs())
            }
            Action::Deal | Action::Prevent | Action::Give if is_named => format!("{measure} to {patient}"),
            Action::SpendBuff => match &event.subject {
                Some(unit) => format!("a buff on {}", self.any(unit).text),
                None => "a buff".to_owned(),
            },
            _ => words([patient, measure]),
        }
    }

    /// "Damage", "3 or more combat damage", "[4] or more".
    fn measure_of(&mut self, event: &EventPattern, determiner: &Determiner) -> String {
        if let (Action::Own { .. }, Some(is)) = (event.action, &event.amount) {
            return self.how_many(is);
        }
        if !has_unit(event.action) {
            return String::new();
        }
        let combat = if matches!(event.action, Action::Deal | Action::Prevent) { self.damage_kind(event) } else { "" };
        match (event.action, &event.amount) {
            (Action::Give, Some(Comparison { relation: Relation::AtMost | Relation::Less, .. })) => "-[M]".to_owned(),
            (Action::Give, _) => "+[M]".to_owned(),
            (Action::PAY_ENERGY, Some(is)) => self.bound(Stat::Energy, is),
            (Action::PAY_POWER, Some(is @ Comparison { amount: Amount::Number { .. }, .. })) => {
                self.bound(Stat::Power, is)
            }
            (_, Some(is)) => words([&self.how_many(is), combat, &unit_of(event, Number::Plural)]),
            (Action::GAIN_POINTS | Action::LOSE_POINTS, None)
                if *determiner == Determiner::Any && self.naturally("a point") =>
            {
                "a point".to_owned()
            }
            (_, None) => words([combat, &unit_of(event, Number::Plural)]),
        }
    }

    /// The word before "damage".
    pub(super) fn damage_kind(&mut self, event: &EventPattern) -> &'static str {
        match event.manner {
            Some(Manner::InCombat) => "combat",
            Some(Manner::ByEffect) => self.either("damage", &["non-combat", "spell and ability"]),
            _ => "",
        }
    }

    pub(super) fn bind_event(&mut self, event: &EventPattern) {
        let number = if event.occurrence == Some(Occurrence::OneOrMore) { Number::Plural } else { Number::Singular };
        let location = |place: &'_ Option<Filter>| {
            if let Some(Filter::Is { one_of: location }) = place { Some(location.clone()) } else { None }
        };
        self.has_died = event.action == Action::Kill && event.subject == Some(Selector::This);
        for bind in &event.binds {
            if (event.action, bind.role) == (Action::Copy, Role::Destination) {
                self.referents.bind_copy(bind.var);
                continue;
            }
            let (selector, sort, head) = match bind.role {
                Role::Subject => (event.subject.clone(), Sort::Object, "card"),
                Role::Performer => (event.by.as_deref().cloned(), Sort::Player, "player"),
                Role::Source => (event.with.as_deref().cloned(), Sort::Object, "spell"),
                Role::Origin => (location(&event.from), Sort::Location, "location"),
                Role::Destination => (location(&event.to), Sort::Location, "location"),
                Role::Location => (event.at.as_deref().cloned(), Sort::Location, "battlefield"),
                Role::Amount => continue,
            };
            let referent = selector.map_or(Referent::new(sort, head, number), |selector| self.referent(&selector));
            let referent = match bind.role {
                Role::Subject => referent.numbered(number).changed_by(event.action),
                Role::Destination if event.action == Action::Attach => {
                    referent.numbered(Number::Singular).after("equip")
                }
                _ => referent.numbered(Number::Singular),
            };
            self.referents.bind(bind.var, Referent { part: Some((event.action, bind.role)), ..referent });
        }
    }
}

fn reads_subject(by: &Selector, event: &EventPattern) -> bool {
    let is_subject = |var: &Var| event.binds.contains(&Binding { role: Role::Subject, var: *var });
    by.contains_node(|node| matches!(node, Node::Var(var) if is_subject(var)))
}

/// An event without the states of its subject that are said after the verb, and those words: "attacks alone".
fn with_states_apart(event: &EventPattern) -> (EventPattern, String) {
    let mut event = event.clone();
    let Some(Selector::All { query }) = &mut event.subject else { return (event, String::new()) };
    let is_own = matches!(query.among, Range::Within { .. });
    let mut states = Vec::new();
    query.filters.retain(|filter| match filter {
        Filter::Status { status: status @ (Status::Alone | Status::OneOnOne | Status::InCombat) }
            if is_own || event.by.is_none() =>
        {
            states.push(word::status(*status));
            false
        }
        Filter::Has { link: Link::Owner, one_of: Selector::You } => !is_own,
        _ => true,
    });
    if let (Range::Within { of }, []) = (&query.among, query.filters.as_slice()) {
        event.subject = Some((**of).clone());
    }
    (event, words(states))
}

/// Whether units and their player both do it, at a battlefield.
fn is_contest(action: Action) -> bool {
    use Action::*;
    matches!(action, Attack | Defend | Conquer | Hold | Score | WinCombat | LoseCombat)
}

/// Whether the event's amount is said after its verb, with what it is an amount of.
pub(super) fn has_unit(action: Action) -> bool {
    action.facts().has_amount && !matches!(action, Action::Predict | Action::Reach | Action::Heal | Action::Own { .. })
}

/// Whether the event's subject is said as that of its verb. The units in a combat that ends or ties are not.
fn has_subject(action: Action) -> bool {
    !action.facts().acts_on.is_empty()
        && !matches!(action, Action::Tie | Action::End { .. } | Action::Search | Action::Shuffle)
}

/// The least change of Might that an event asks for, where not just any will do.
fn large_change(event: &EventPattern) -> Option<i32> {
    match event.amount {
        Some(Comparison { amount: Amount::Number { value }, .. }) if value.abs() > 1 => Some(value),
        _ => None,
    }
}
