//! The counters (741) and statuses that a set defines. Their events are in [`crate::event`].

mod condition;
mod counter;
mod status;

pub use status::status_change;

use crate::prelude::*;

pub fn kind_named(name: Option<Name>) -> CounterKind {
    name.map_or(CounterKind::Any, |name| CounterKind::Named { name })
}

/// Takes a term that is counters. Buffs are counters too (702), where `is_of_buffs` says that the verb has no other way.
pub fn take_counters(term: &mut Option<Term>, is_of_buffs: bool) -> Option<Counters> {
    let counters = match &term.as_ref()?.kind {
        TermKind::Counters(counters) => (**counters).clone(),
        TermKind::Noun(noun) if is_of_buffs => buffs(noun)?,
        _ => return None,
    };
    *term = None;
    Some(counters)
}

/// "A buff from a friendly unit", "all of its buffs".
fn buffs(noun: &Noun) -> Option<Counters> {
    let (whole, part) = match &noun.kind {
        NounKind::Partitive { share, whole } => (&**whole, Some(share)),
        _ => (noun, None),
    };
    let NounPhrase { owner, determiner, adjectives, head, number, restrictions } = whole.phrase()?;
    let is_buff =
        matches!(head, Head::Things { kinds, alternatives, .. } if *kinds == [Kind::Buff] && alternatives.is_empty());
    let share = match part.or(determiner.as_ref()) {
        _ if !is_buff || !adjectives.is_empty() => return None,
        Some(Determiner::A | Determiner::Another) => CounterShare::A,
        Some(Determiner::Quantity(quantity)) => CounterShare::Quantity(quantity.clone()),
        None if owner.is_none() => CounterShare::Bare,
        None | Some(Determiner::All | Determiner::Each | Determiner::The) => CounterShare::All,
        Some(_) => return None,
    };
    let place = |preposition, holders: &Noun| Some(CounterPlace { preposition, holders: holders.clone() });
    let place = match &restrictions.iter().map(|it| &it.kind).collect::<Vec<_>>()[..] {
        [] => None,
        [RestrictionKind::On(holders)] => place(Preposition::On, holders),
        [RestrictionKind::From(holders)] => place(Preposition::From, holders.as_noun()?),
        [RestrictionKind::FromAmong(holders)] => place(Preposition::FromAmong, holders),
        _ => return None,
    };
    let counted = Counted {
        span: noun.span,
        share,
        owner: owner.clone(),
        is_additional: false,
        kind: Some(CounterKind::Buff),
        number: *number,
        is_of_each_kind: false,
    };
    let kinds = List { span: noun.span, junction: Junction::And, items: vec![counted] };
    Some(Counters { kinds, scale: None, done: None, place })
}

/// Takes the words that say who gets counters, or else who loses them, from wherever they stand in a clause.
pub fn holder_in(counters: &mut Counters, clause: &mut Clause, is_gain: bool) -> Lowered<Option<Noun>> {
    let mut said: Vec<_> = counters.kinds.items.iter_mut().filter_map(|it| it.owner.take()).collect();
    match counters.place.take() {
        Some(CounterPlace { preposition: Preposition::From | Preposition::FromAmong, holders }) if is_gain => {
            return unsupported(holders.span);
        }
        place => said.extend(place.map(|place| place.holders)),
    }
    if is_gain {
        said.extend(take!(clause, AdjunctKind::On(holders) => holders));
        said.extend(take!(clause, AdjunctKind::To(Term { kind: TermKind::Noun(holders), .. }) => holders));
        said.extend(take_object!(clause, TermKind::Noun(holders) if clause.verb.verb == Verb::Give => holders));
    } else {
        said.extend(take!(clause, AdjunctKind::From(Term { kind: TermKind::Noun(holders), .. }) => holders));
    }
    // In "my last counter is removed from me", both name the same holder.
    said.dedup_by(|later, earlier| later.kind == earlier.kind || later.pronoun().is_some());
    said.get(1).map(|second| second.span).map_or_else(|| Ok(said.pop()), unsupported)
}

/// Whether "on it" or "on me" only repeats a clause's subject.
pub fn is_same_holder(holder: &Noun, party: &Party) -> bool {
    matches!(holder.pronoun(), Some(Pronoun::It | Pronoun::Its | Pronoun::They | Pronoun::Their))
        || holder.names_card() && matches!(party.things, Selector::This | Selector::Grantor)
        || holder.kind == NounKind::You && party.things == Selector::You
}

/// Whether a clause's subject is what has, gets or loses a counter or a status.
pub fn is_about_holder(clause: &Clause) -> bool {
    let has_marks = object_is!(clause, TermKind::Counters(_)) || has!(clause, AdjunctKind::State(State::Named(_)));
    matches!(clause.verb.state, Some(State::Named(_)))
        || has_marks && matches!(clause.main_verb(), Verb::Have | Verb::Gain | Verb::Lose)
}

/// Turns "there are 3 Mist counters on this" into "this has 3 Mist counters".
pub fn said_of_holder(clause: &mut Clause) {
    if let Some(Term { kind: TermKind::Counters(counters), .. }) = &mut clause.object
        && clause.shape == Shape::Existential
        && let Some(place) = counters.place.take_if(|it| it.preposition == Preposition::On)
    {
        (clause.shape, clause.verb.verb, clause.mood.voice) = (Shape::Full, Verb::Have, Voice::Active);
        clause.subject = Some(crate::clause::term_of(place.holders));
    }
}

/// Whether a verb that otherwise makes a statement here gives counters or a status, once.
pub fn is_marking(clause: &Clause) -> bool {
    let is_number = |it: &ast::Amount| matches!(&it.kind, AmountKind::NumberOf(it) if matches!(it.kind, CountableKind::Counters(_)));
    let has_marks = object_is!(clause, TermKind::Counters(_))
        || object_is!(clause, TermKind::Amount(it) if is_number(it))
        || has!(clause, AdjunctKind::Counters(_) | AdjunctKind::State(State::Named(_)));
    has_marks && matches!(clause.main_verb(), Verb::Give | Verb::Double)
}

impl Lowerer<'_> {
    /// What can hold a counter or a status.
    pub fn mark_need(&self, name: Name) -> Need {
        let mark = self.setting.vocabulary.mark(name);
        let purpose =
            if mark.is_some_and(MarkDefinition::is_counter) { "have this counter" } else { "have this status" };
        Need { kinds: mark.map_or(Holders::KINDS, MarkDefinition::holders), purpose, ..Need::of(Action::Mark) }
    }

    pub fn counter_need(&self, kind: CounterKind) -> Need {
        match kind {
            CounterKind::Named { name } => self.mark_need(name),
            CounterKind::Buff => Need::of(Action::Buff),
            CounterKind::Any => Need { purpose: "have counters", ..Need::of(Action::Mark) },
        }
    }

    /// What a pronoun has to be, to hold the one kind of counter that is spoken of.
    pub fn need_to_hold(&self, holder: &Noun, counters: &Counters) -> Option<Need> {
        let kind = counters.kinds.sole()?.kind.filter(|_| holder.pronoun() == Some(Pronoun::It))?;
        Some(self.counter_need(kind).anywhere())
    }

    /// The player who carries out the current instruction.
    fn doer(&self) -> Selector {
        if self.context.performer == Performer::You { Selector::You } else { Selector::Performer }
    }

    /// Refuses a description that asks for a counter or a status which its things can never have.
    pub fn require_holders(&self, span: Span, things: &Selector) -> Lowered<()> {
        let filters = query_of(things).into_iter().flat_map(|query| &query.filters);
        filters.into_iter().try_for_each(|filter| self.require_holder(span, things, filter))
    }

    pub fn require_holder(&self, span: Span, things: &Selector, filter: &Filter) -> Lowered<()> {
        let Some(name) = Node::Filter(filter).mark() else { return Ok(()) };
        let need = self.mark_need(name);
        // A card that has left is still asked about as it last was, but a pile holds no such cards (748).
        let is_in_a_pile = matches!(query_of(things), Some(Query { among: Range::Zones { zones }, .. }) if !zones.contains(&Zone::Board));
        self.demand(span, things, if is_in_a_pile { Need { action: None, ..need } } else { need.anywhere() })
    }

    /// Refuses to give, end, forbid or replace a status that follows from a condition.
    pub fn require_given(&self, span: Span, status: Name) -> Lowered<()> {
        if self.setting.vocabulary.mark(status).is_none_or(|mark| mark.form != MarkForm::Derived) {
            return Ok(());
        }
        let message = format!("being {status} follows from its \"while\", so no card can begin, end or stop it");
        let problem = Problem::new(ProblemKind::Unsupported, span, message);
        Err(Box::new(problem.help("speak of what it follows from, or leave \"while\" out of its block")))
    }
}
