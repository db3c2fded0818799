//! Conditions on how a thing was, which an earlier instruction may since have changed.
//!
//! The game keeps no earlier states of a thing on the board, so such a condition is right only if it is tested before
//! the instruction that would hide the answer.

use crate::discourse::in_reach;
use crate::noun::cause_of;
use crate::prelude::*;

/// When a condition is tested, relative to the last instruction before its words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tested {
    Before,
    After,
}

/// Whether a clause asks how something was, as opposed to what was done to it.
pub fn asks_how_it_was(clause: &Clause) -> bool {
    let is_stative = clause.mood.voice == Voice::Is || matches!(clause.main_verb(), Verb::Have | Verb::Control);
    (clause.is_past() || clause.says(Adverb::Already))
        && is_stative
        && !clause.says(Adverb::ThisWay)
        && !clause.is_dated()
}

impl Lowerer<'_> {
    /// Refuses a condition that has two meanings, or whose answer is gone by the time that it is tested.
    pub fn require_knowable(&self, words: &Conditional, condition: &Condition, tested: Tested) -> Lowered<()> {
        let clauses = || words.facts.items.iter().filter(|clause| asks_how_it_was(clause));
        let mut deeds = in_reach(&self.discourse.deeds, words.span);
        deeds.retain(|deed| deed.item.result.is_some());
        let is_done_by = |verb: Verb, clause: &Clause| {
            clause
                .verbs()
                .iter()
                .any(|word| word.verb == verb && word.form == Form::Past || word.state.and_then(cause_of) == Some(verb))
        };
        if tested == Tested::Before && !deeds.is_empty() {
            let last = deeds.remove(0).item.verb;
            if let Some(clause) = clauses().find(|clause| is_done_by(last, clause) && !clause.says(Adverb::Already)) {
                let (before, after) = (
                    Span { start: words.span.start, end: clause.verb.span.start },
                    Span { start: clause.verb.span.start, end: words.span.end },
                );
                return ambiguous(
                    words.span,
                    &[format!("{}already {}", quote(before), quote(after)), format!("{} this way", quote(words.span))],
                );
            }
        }
        let is_about = |deed: &crate::discourse::Deed| {
            condition.contains_node(
                |node| matches!(node, Node::Selector(it) if *it == deed.objects || Some(it) == deed.acted_on.as_ref()),
            )
        };
        if clauses().any(|clause| clause.main_verb() != Verb::Play)
            && deeds.iter().any(|deed| deed.item.is_card_played && deed.item.acted_on.is_none() && is_about(&deed.item))
        {
            return self.unknowable(words.span);
        }
        // A thing that has left the board is read as it last was there.
        let has_left = deeds.first().is_some_and(|deed| deed.item.left.is_some() && is_about(&deed.item))
            && matches!(
                condition,
                Condition::Is { .. } | Condition::Not { .. } | Condition::And { .. } | Condition::Or { .. }
            );
        let reads = reads(condition);
        let hides = |deed: &crate::discourse::Deed| {
            deed.changes.intersects(reads)
                || clauses().any(|clause| is_done_by(deed.verb, clause) && clause.verb.state.is_some())
        };
        if clauses().next().is_some()
            && (!has_left || reads.contains(Changes::ZONE))
            && deeds.iter().any(|deed| hides(&deed.item))
        {
            return self.unknowable(words.span);
        }
        Ok(())
    }

    /// A trigger cannot ask how a thing was, if its own event has changed that and left the thing on the board.
    pub(super) fn require_unchanged(&self, clause: &Clause, condition: &Condition) -> Lowered<()> {
        let changes = |event: &EventPattern| {
            if event.action == Action::Conquer {
                Changes::CONTROL | Changes::LOCATION
            } else {
                event.action.facts().changes
            }
        };
        let hides = |changes: Changes| !changes.contains(Changes::ZONE) && changes.intersects(reads(condition));
        let has_happened = self.context.replaced.is_none()
            && in_reach(&self.discourse.deeds, clause.span).iter().all(|it| it.item.result.is_none());
        if has_happened && self.discourse.awaited.iter().map(changes).any(hides) {
            self.unknowable(clause.span)
        } else {
            Ok(())
        }
    }

    /// A trigger sees its subject as the event has left it (383.2.c). So in "when you ready an exhausted unit" the state
    /// is dropped, as the event implies it, and in "when you stun a stunned unit" it cannot be known.
    pub fn before_the_event(&self, words: Span, event: &mut EventPattern) -> Lowered<()> {
        // "A unit here moves to base" from here.
        if event.action == Action::Move
            && event.to.is_some()
            && event.from.is_none()
            && let Some(Selector::All { query }) = &mut event.subject
            && let Some(index) =
                query.filters.iter().position(|it| matches!(it, Filter::Has { link: Link::Location, .. }))
            && let Filter::Has { one_of, .. } = query.filters.remove(index)
        {
            event.from = Some(Filter::Is { one_of });
        }
        let (implied, changed) = match event.action {
            Action::Ready => (Some(status(Status::Exhausted)), vec![status(Status::Exhausted), status(Status::Ready)]),
            Action::Exhaust => (Some(status(Status::Ready)), vec![status(Status::Exhausted), status(Status::Ready)]),
            Action::Stun => (Some(not(status(Status::Stunned))), vec![status(Status::Stunned)]),
            Action::Heal => (Some(Filter::DAMAGED), vec![Filter::DAMAGED]),
            Action::Disempower => (Some(status(Status::Empowered)), vec![status(Status::Empowered)]),
            Action::Deal => (None, vec![Filter::DAMAGED]),
            Action::Buff => (None, vec![Filter::BUFFED]),
            Action::Empower => (None, vec![status(Status::Empowered)]),
            _ => return Ok(()),
        };
        let Some(Selector::All { query }) = &mut event.subject else { return Ok(()) };
        query.filters.retain(|filter| Some(filter) != implied.as_ref());
        fn tests(filter: &Filter, states: &[Filter]) -> bool {
            match filter {
                Filter::Not { filter } => tests(filter, states),
                Filter::And { filters } | Filter::Or { filters } => filters.iter().any(|it| tests(it, states)),
                _ => states.contains(filter),
            }
        }
        if !query.filters.iter().any(|filter| tests(filter, &changed)) {
            return Ok(());
        }
        let problem = Problem::new(
            ProblemKind::Ambiguous,
            words,
            "this event changes the very thing that its description asks about",
        );
        Err(Box::new(
            problem
                .labelled("before it, or after it?")
                .help("leave the word out, or begin with \"If ... would ...\", which looks before the event")
                .rule(cite::TRIGGER_CONDITIONS),
        ))
    }

    /// A description cannot ask how things were before an instruction that has changed them.
    pub fn require_untouched(&self, words: Span, condition: &Condition) -> Lowered<()> {
        let hides = |deed: &crate::discourse::Deed| deed.left.is_none() && deed.changes.intersects(reads(condition));
        if in_reach(&self.discourse.deeds, words).iter().any(|it| hides(&it.item)) {
            self.unknowable(words)
        } else {
            Ok(())
        }
    }

    /// Whether there is an earlier moment for the past tense to mean: that of an event or of an instruction.
    pub fn has_past(&self, at: Span) -> bool {
        !self.discourse.awaited.is_empty() || !in_reach(&self.discourse.deeds, at).is_empty()
    }

    pub fn unknowable<T>(&self, span: Span) -> Lowered<T> {
        let problem =
            Problem::new(ProblemKind::Ambiguous, span, format!("it is not clear when \"{}\" was so", quote(span)));
        Err(Box::new(
            problem.help("ask in the present tense, before anything changes it, or say \"this way\" or \"this turn\""),
        ))
    }
}

/// What a condition depends on, of the things that an instruction can change.
fn reads(condition: &Condition) -> Changes {
    let mut reads = Changes::empty();
    let of_stat = |stat: &Stat| match stat {
        Stat::Might | Stat::BaseMight | Stat::Bonus => Changes::MIGHT | Changes::ATTACHMENT,
        Stat::Damage => Changes::DAMAGE,
        Stat::Buffs => Changes::BUFFS,
        Stat::Counters { .. } => Changes::BUFFS | Changes::MARKS,
        Stat::Empowered => Changes::EMPOWERMENT,
        Stat::Keyword { .. } => Changes::ABILITIES,
        Stat::Points | Stat::Xp => Changes::all(),
        _ => Changes::empty(),
    };
    scope::each(condition, &mut |node| {
        reads |= match node {
            Node::Filter(Filter::Status { status: Status::Ready | Status::Exhausted }) => Changes::READINESS,
            Node::Filter(Filter::Marked { .. }) => Changes::MARKS,
            Node::Filter(Filter::Status { status: Status::Stunned }) => Changes::STUN,
            Node::Filter(Filter::Status { status: Status::Transformed }) => Changes::ABILITIES,
            Node::Filter(Filter::Status { status: Status::Empowered }) => Changes::EMPOWERMENT,
            Node::Filter(
                Filter::Status { status: Status::Equipped } | Filter::Attached | Filter::Has { link: Link::Host, .. },
            ) => Changes::ATTACHMENT,
            Node::Filter(Filter::Status { .. } | Filter::Occupied | Filter::Has { link: Link::Location, .. }) => {
                Changes::LOCATION
            }
            Node::Filter(Filter::Keyword { .. } | Filter::Tag { .. }) => Changes::ABILITIES,
            Node::Filter(Filter::Friendly | Filter::Enemy | Filter::Has { link: Link::Controller, .. }) => {
                Changes::CONTROL
            }
            Node::Filter(Filter::Stat { stat, .. }) | Node::Amount(Amount::Of { stat, .. }) => of_stat(stat),
            Node::Condition(Condition::Exists { what: Selector::All { .. } }) | Node::Amount(Amount::Count { .. }) => {
                Changes::ZONE
            }
            _ => Changes::empty(),
        };
    });
    reads
}
