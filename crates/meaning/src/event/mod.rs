//! Things that happen, as patterns. Triggers, replacements, prohibitions, applied costs and history all come through here.

mod binding;
mod circumstance;
mod fight;
mod frame;
mod mark;
mod measure;
mod own_action;
mod party;
mod route;
mod time;

pub use party::Party;
pub use time::{is_fight, is_upcoming};

use crate::clause::term_of;
use crate::prelude::*;

/// The variables that an event's parts are bound to, for the words after it to refer to.
#[derive(Clone, Copy, Debug)]
pub struct EventVars {
    /// The action, once the event has been read and if it has only one.
    pub action: Option<Action>,
    pub subject: Var,
    pub player: Var,
    pub source: Var,
    pub origin: Var,
    pub destination: Var,
    pub location: Var,
    pub amount: Var,
}

impl EventVars {
    pub fn bindings(self) -> Vec<Binding> {
        let Self { action: _, subject, player, source, origin, destination, location, amount } = self;
        let roles = [
            Role::Subject,
            Role::Performer,
            Role::Source,
            Role::Origin,
            Role::Destination,
            Role::Location,
            Role::Amount,
        ];
        roles
            .into_iter()
            .zip([subject, player, source, origin, destination, location, amount])
            .map(|(role, var)| Binding { role, var })
            .collect()
    }
}

/// A pattern, and the words that its parts came from.
struct Draft {
    event: EventPattern,
    vars: Option<EventVars>,
    /// What it happens to.
    subject: Option<Party>,
    /// Whose zone the event names.
    owner: Option<Selector>,
    origin: Option<Span>,
    destination: Option<Span>,
}

/// The action of a verb that units and their player both do, at a battlefield.
pub fn contest(clause: &Clause) -> Option<Action> {
    let is_combat = object_is!(clause, TermKind::Time(time) if time.period == Period::Combat);
    Some(match clause.main_verb() {
        Verb::Attack => Action::Attack,
        Verb::Defend => Action::Defend,
        Verb::Conquer => Action::Conquer,
        Verb::Hold => Action::Hold,
        Verb::Score if clause.measure().is_none() => Action::Score,
        Verb::Win if is_combat => Action::WinCombat,
        Verb::Lose if is_combat => Action::LoseCombat,
        _ => return None,
    })
}

impl Lowerer<'_> {
    pub fn event_vars(&mut self, span: Span) -> Lowered<EventVars> {
        let mut var = |kinds| self.var(span, kinds);
        Ok(EventVars {
            action: None,
            subject: var(Kinds::OBJECT)?,
            player: var(Kinds::PLAYER)?,
            source: var(Kinds::OBJECT)?,
            origin: var(Kinds::LOCATION)?,
            destination: var(Kinds::LOCATION)?,
            location: var(Kinds::LOCATION)?,
            amount: var(Kinds::all())?,
        })
    }

    /// A clause that states events in the present tense, which nothing refers back to.
    pub fn plain_events(&mut self, mut clause: Clause) -> Lowered<Vec<EventPattern>> {
        if clause.shape == Shape::Existential
            || clause.mood.is_negated
            || clause.mood.modal.is_some()
            || clause.is_past()
        {
            return unsupported(clause.span);
        }
        let party = self.party(&clause)?;
        self.require_single_events(&clause)?;
        let events = self.patterns(&mut clause, &party, None, None)?;
        clause.finish().map(|()| events)
    }

    /// Refuses to wait for several things to happen, which could be together or one by one.
    pub fn require_single_events(&self, clause: &Clause) -> Lowered<()> {
        if !clause.more_verbs.is_empty() && clause.junction == Junction::And {
            let verbs = clause.verbs();
            let either: Vec<_> = verbs.iter().map(|word| quote(word.span).to_string()).collect();
            let problem = Problem::new(
                ProblemKind::Ambiguous,
                clause.verb.span.to(verbs[verbs.len() - 1].span),
                "these do not happen as one event",
            );
            return Err(Box::new(problem.help(format!(
                "write \"{}\" for either, or ask about one with \"if ... this turn\"",
                either.join(" or ")
            ))));
        }
        for noun in clause.subject_noun().into_iter().chain(clause.object_noun()) {
            let is_both = matches!(&noun.kind, NounKind::List(list) if list.junction == Junction::And);
            if is_both
                || matches!(noun.determiner(), Some(Determiner::All | Determiner::Both))
                || matches!(noun.kind, NounKind::Partitive { share: Determiner::All | Determiner::Both, .. })
            {
                let problem = Problem::new(
                    ProblemKind::Ambiguous,
                    noun.span,
                    format!("\"{}\" could mean together, or one by one", quote(noun.span)),
                );
                return Err(Box::new(
                    problem
                        .help("write \"a ...\" or \"... or ...\" for each by itself, or \"one or more ...\" for once"),
                ));
            }
        }
        Ok(())
    }

    /// The events that a clause describes, one for each verb. `gap` is an object that stands outside the clause.
    pub fn patterns(
        &mut self,
        clause: &mut Clause,
        party: &Party,
        gap: Option<&Party>,
        vars: Option<EventVars>,
    ) -> Lowered<Vec<EventPattern>> {
        // In "play a unit here or a card from your trash", each noun has its own circumstances.
        let is_placed = |item: &Noun| {
            item.phrase().is_some_and(|it| {
                it.restrictions.iter().any(|it| matches!(it.kind, RestrictionKind::At(_) | RestrictionKind::From(_)))
            })
        };
        if let Some(list) = take_object!(clause, TermKind::Noun(Noun { kind: NounKind::List(list), .. }) if list.items.iter().any(is_placed) => list)
        {
            let (whole, mut events) = (clause.clone(), Vec::new());
            for item in crate::noun::with_shared_ending(&list) {
                *clause = Clause { object: Some(term_of(item)), ..whole.clone() };
                events.extend(self.patterns(clause, party, gap, vars)?);
            }
            return Ok(events);
        }
        if let Some(Adjunct { span, kind: AdjunctKind::ToOrFrom(place) }) =
            take!(clause, AdjunctKind::ToOrFrom(_) if clause.verb.verb == Verb::Move)
        {
            let (whole, mut events) = (clause.clone(), Vec::new());
            for kind in [AdjunctKind::To(place.clone()), AdjunctKind::From(place)] {
                *clause = whole.clone();
                clause.adjuncts.push(Adjunct { span, kind });
                events.extend(self.patterns(clause, party, gap, vars)?);
            }
            return Ok(events);
        }
        let (whole, mut events) = (clause.clone(), Vec::new());
        let is_either = has!(whole, AdjunctKind::From(Term { kind: TermKind::Scoring(ast::Scoring::Either), .. }));
        for (index, verb) in whole.verbs().into_iter().enumerate() {
            *clause = Clause { verb, ..whole.clone() };
            // In "banished or returned to your hand", only the last verb goes anywhere; in "move or play a unit" both act on it.
            if index < whole.more_verbs.len() {
                take!(clause, AdjunctKind::To(to) if if to.is_zones() { verb.verb != Verb::Put } else { !matches!(verb.verb, Verb::Move | Verb::Play | Verb::Enter) });
                clause.object.take_if(|_| matches!(verb.verb, Verb::Defined(verb) if verb.object.is_none()));
                // In "conquer or play a spell", nobody conquers the spell.
                clause.object.take_if(|object| {
                    party.is_player
                        && matches!(verb.verb, Verb::Attack | Verb::Defend | Verb::Conquer | Verb::Hold)
                        && object
                            .as_noun()
                            .and_then(Noun::phrase)
                            .is_some_and(|it| matches!(it.head, Head::Things { .. }))
                });
                clause.object.take_if(|object| {
                    !party.is_player
                        && verb.verb != Verb::Deal
                        && verb.verb != Verb::Take
                        && matches!(object.kind, TermKind::Measure(_))
                });
            }
            let mut draft = Draft {
                event: EventPattern::of(Action::Play),
                vars,
                subject: None,
                owner: None,
                origin: None,
                destination: None,
            };
            let start = clause.span.start;
            self.within(
                |context| (context.stance, context.counted_in, context.clause) = (Stance::Test, Stance::Test, start),
                |this| {
                    this.frame(&mut draft, clause, party, gap)?;
                    this.circumstances(&mut draft, clause, party)?;
                    this.bind(&mut draft, clause, party);
                    Lowered::Ok(())
                },
            )?;
            if index < whole.more_verbs.len()
                && clause
                    .adjuncts
                    .iter()
                    .any(|it| matches!(it.kind, AdjunctKind::With(_) | AdjunctKind::By(_) | AdjunctKind::At(_)))
            {
                return unsupported(whole.span);
            }
            let manners =
                if is_either { vec![Some(Manner::Conquer), Some(Manner::Hold)] } else { vec![draft.event.manner] };
            for manner in manners {
                events.extend(
                    self.with_uses(EventPattern { manner, ..draft.event.clone() }).into_iter().flat_map(split_on_this),
                );
            }
        }
        Ok(events)
    }

    /// An activated ability is "played" too (377.2), but that is an action of its own.
    pub fn with_uses(&self, event: EventPattern) -> Vec<EventPattern> {
        let names_ability = event.subject.contains_node(|node| matches!(node, Node::Filter(Filter::Ability)));
        let used = || EventPattern { action: Action::Use, ..event.clone() };
        match &event.subject {
            Some(subject) if event.action == Action::Play && self.kinds(subject) == Kinds::ABILITY => vec![used()],
            Some(_) if event.action == Action::Play && names_ability => vec![event.clone(), used()],
            _ => vec![event],
        }
    }

    /// Refuses a use of events that the table of actions does not promise.
    pub fn supported(&self, events: &[EventPattern], used: Use, span: Span) -> Lowered<()> {
        if !matches!(used, Use::Trigger | Use::History) {
            let statuses = events.iter().filter_map(|event| event.mark?.name());
            statuses.into_iter().try_for_each(|status| self.require_given(span, status))?;
        }
        let message = match used {
            _ if events.iter().all(|event| event.action.facts().allows(used)) => return Ok(()),
            Use::Forbid | Use::Tax => "this follows from other things that happen, so it cannot be stopped by itself",
            Use::Instead | Use::Before | Use::After | Use::Resize => "this cannot be replaced in this way",
            Use::Permit => "this needs no permission, or cannot be given one",
            Use::Trigger | Use::History => "the game does not take note of this",
        };
        fail(ProblemKind::Unsupported, span, message)
    }
}

/// "Me or another Dragon" is two events, since one that happens to this card needs no zone.
fn split_on_this(event: EventPattern) -> Vec<EventPattern> {
    match &event.subject {
        Some(Selector::Union { of }) if of.contains(&Selector::This) && event.occurrence.is_none() => {
            of.iter().map(|subject| EventPattern { subject: Some(subject.clone()), ..event.clone() }).collect()
        }
        _ => vec![event],
    }
}
