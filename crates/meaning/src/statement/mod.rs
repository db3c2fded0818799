//! Statements of fact (363): printed, they are passive abilities; in an instruction, they hold for a time.

mod alteration;
mod change;
mod cost;
mod discount;
mod gift;
mod imposed;
mod passive;
mod permission;

pub use alteration::scales_damage;
pub use cost::as_played;
pub use gift::add_change;
pub use imposed::lasting_while_here;

use crate::amount::{stat_named, stat_set};
use crate::event::is_upcoming;
use crate::prelude::*;

/// What a statement comes to.
pub enum Stated {
    /// Changes to the subject's characteristics. `each` is the object being changed.
    Changes {
        subject: Selector,
        each: Var,
        changes: Vec<Change>,
    },
    Abilities(Vec<Ability>),
}

/// Whether a clause states how things are, rather than telling a player to do something once.
pub fn is_statement(clause: &Clause) -> bool {
    let of_things = clause.subject.as_ref().is_some_and(|subject| !subject.as_noun().is_some_and(Noun::names_players));
    let is_permission = clause.mood.modal == Some(Modal::May)
        && matches!(clause.main_verb(), Verb::Play | Verb::Hide | Verb::Look | Verb::Move | Verb::Ambush)
        && (has!(clause, AdjunctKind::Duration(_)) || has!(clause, AdjunctKind::During(time) if is_upcoming(time)));
    match clause.main_verb() {
        _ if object_is!(clause, TermKind::Caused(_))
            || object_is!(clause, TermKind::ControlOf(_)) && clause.mood.modal != Some(Modal::Can) =>
        {
            false
        }
        _ if clause.mood.is_negated || clause.mood.modal == Some(Modal::Can) || is_permission => true,
        _ if crate::mark::is_marking(clause) => false,
        Verb::Play => has!(clause, AdjunctKind::Exposed(_)),
        Verb::Give | Verb::Have | Verb::Be | Verb::Become | Verb::Cost | Verb::Enter | Verb::Control | Verb::Assign => {
            true
        }
        Verb::Double | Verb::Increase | Verb::Reduce | Verb::Ignore | Verb::Prevent | Verb::Skip => true,
        Verb::Gain | Verb::Lose => has!(clause, AdjunctKind::Gifts(_)),
        _ if scales_damage(clause) => true,
        Verb::Deal => clause.measure().is_some_and(|it| it.qualifiers.contains(&Qualifier::Bonus)),
        Verb::Add | Verb::Trigger => of_things,
        _ => false,
    }
}

/// Whether a player does this once, as opposed to it being so of them.
pub fn is_deed(clause: &Clause) -> bool {
    let changes =
        matches!(clause.main_verb(), Verb::Give | Verb::Double | Verb::Increase | Verb::Reduce | Verb::Prevent);
    !is_statement(clause) || changes && !clause.mood.is_negated && clause.mood.modal != Some(Modal::Can)
}

/// "Costs [1] less" and "Can't be stunned" leave out "I". Puts it back.
pub fn restore_subject(steps: &mut [Step]) {
    let Some(Step { clause, .. }) = steps.first_mut().filter(|step| step.clause.subject.is_none()) else { return };
    let is_intransitive = clause.object.is_none()
        && matches!(
            clause.main_verb(),
            Verb::Move
                | Verb::Attack
                | Verb::Defend
                | Verb::Conquer
                | Verb::Hold
                | Verb::Die
                | Verb::Ready
                | Verb::Enter
                | Verb::Transform
        );
    let is_of_things = match clause.main_verb() {
        _ if clause.mood != Mood::default() => {
            (clause.is_passive() || is_intransitive || clause.unit() == Some(Unit::Damage)) && !clause.is_past()
        }
        Verb::Cost | Verb::Enter => true,
        Verb::Have | Verb::Take | Verb::Deal => {
            clause.verb.is_inflected && !object_is!(clause, TermKind::Caused(_) | TermKind::ControlOf(_))
        }
        Verb::Gain | Verb::Lose => clause.verb.is_inflected && has!(clause, AdjunctKind::Gifts(_)),
        _ => false,
    };
    if is_of_things {
        let span = Span { start: clause.span.start, end: clause.span.start };
        clause.subject = Some(crate::clause::term_of(Noun { span, kind: NounKind::Me }));
    }
}

/// Whether changes give something that works as a card is played, and so has to reach it before it is on the board.
fn works_in_hand(changes: &Vec<Change>, vocabulary: &crate::Vocabulary) -> bool {
    changes.contains_node(|node| match node {
        Node::Rule(rule) => matches!(rule, Rule::AdditionalCost { .. } | Rule::Permit { .. } | Rule::ShowOff { .. }),
        Node::Ability(Ability::Keyword { name, .. }) => {
            vocabulary.rule_of(*name).is_some_and(KeywordRule::permits_play)
        }
        _ => false,
    })
}

/// Whether changes give a keyword that is only a way to pay for a card.
pub fn is_about_playing(changes: &[Change]) -> bool {
    let is_price = |ability: &Ability| {
        matches!(ability, Ability::Keyword { expansion, .. } if !expansion.is_empty() && expansion.iter().all(|it| {
            matches!(it, Ability::Passive { rule: Rule::AdditionalCost { .. } | Rule::Repeat { .. } })
        }))
    };
    changes.iter().any(|change| matches!(change, Change::Gain { abilities } if abilities.iter().any(is_price)))
}

impl Lowerer<'_> {
    /// What a statement is about. An imperative such as "give X ..." or "double X's Might" has that as its object.
    fn topic(&mut self, clause: &mut Clause, earlier: Option<&Party>) -> Lowered<Party> {
        // "Damage that would be dealt to me is doubled" is "double damage that would be dealt to me".
        if clause.main_verb() != Verb::Deal
            && !clause.mood.is_negated
            && clause.is_passive()
            && let Some(Term { span, kind: TermKind::Damage { is_yours, measure, to } }) =
                clause.subject.take_if(|it| matches!(it.kind, TermKind::Damage { .. }))
        {
            if is_yours {
                return unsupported(span);
            }
            clause.object = Some(Term { span, kind: TermKind::Measure(measure) });
            clause.adjuncts.extend(to.map(|to| Adjunct { span: to.span, kind: AdjunctKind::To(*to) }));
        }
        let (verb, gifts) = (
            clause.main_verb(),
            clause
                .adjuncts
                .iter()
                .find_map(|it| if let AdjunctKind::Gifts(gifts) = &it.kind { Some(gifts) } else { None }),
        );
        let need = match gifts {
            Some(gifts) if verb != Verb::Give || clause.subject.is_none() => Some(self.recipient(gifts)),
            _ if verb == Verb::Give => Some(Need::new(Kinds::GEAR | Kinds::BUFF | Kinds::UNIT, "give this")),
            _ if verb == Verb::Enter => Some(Need::new(Kinds::PERMANENT | Kinds::RUNE, "enter the board")),
            _ => (verb == Verb::Cost).then(|| Need::bearer(None)),
        };
        let is_stat = |object: &mut Term| {
            matches!(
                &object.kind,
                TermKind::CostPart(_)
                    | TermKind::Amount(ast::Amount { kind: AmountKind::Stat { .. } | AmountKind::VictoryScore, .. })
            )
        };
        let object = match verb {
            _ if clause.subject.is_some() => None,
            Verb::Give => clause.object.take().or_else(|| take!(clause, AdjunctKind::To(to) => to)),
            Verb::Double | Verb::Increase | Verb::Reduce | Verb::Ignore => clause.object.take_if(is_stat),
            _ => None,
        };
        let is_each = clause.take_adverb(Adverb::Each).is_some();
        let is_given = verb == Verb::Give && clause.subject.is_none();
        if object.is_some() {
            (clause.subject, clause.mood.modal) = (object, None);
        }
        let same = |earlier: &Party| Party { things: again(&earlier.things), ..earlier.clone() };
        let party = match (clause.subject.clone(), earlier) {
            (Some(subject), Some(earlier)) if earlier.span == subject.span => same(earlier),
            (Some(subject), _) => self.subject(&subject, clause, need)?,
            (None, Some(earlier)) if clause.shape == Shape::Gapped => same(earlier),
            (None, _) if is_given && self.context.is_restating => {
                Party::known(self.it(clause.span, need.unwrap_or(Need::OBJECT))?, Kinds::OBJECT)
            }
            (None, _) if is_given => return Err(clause.lacks("to what")),
            (None, _) if clause.mood.modal == Some(Modal::Can) || clause.verb.is_inflected => {
                return Err(clause.lacks("who"));
            }
            (None, _) => Party::known(
                if self.context.performer == Performer::You { Selector::You } else { Selector::Performer },
                Kinds::PLAYER,
            ),
        };
        if is_each && party.things == Selector::This {
            return Err(clause.lacks("each of what"));
        }
        if is_given {
            clause.verb.verb = Verb::Have;
        }
        Ok(party)
    }

    pub fn passives(&self, stated: Stated) -> Lowered<Vec<Ability>> {
        let (mut subject, each, changes) = match stated {
            Stated::Abilities(abilities) => return Ok(abilities),
            Stated::Changes { subject, each, changes } => (subject, each, changes),
        };
        if let Selector::All { query } = &mut subject
            && self.reaches_hand(query, &changes)
        {
            query.among = Range::Anywhere;
        }
        Ok(vec![passive(Rule::Modify { subject: subject.sorted()?, each: Some(each), changes })])
    }

    fn reaches_hand(&self, query: &Query, changes: &Vec<Change>) -> bool {
        let is_usual = matches!(&query.among, Range::Zones { zones } if zones.iter().all(|zone| matches!(zone, Zone::Board | Zone::Chain)));
        is_usual
            && works_in_hand(changes, self.setting.vocabulary)
            && !query.filters.iter().any(|it| matches!(it, Filter::Has { link: Link::Location, .. }))
    }

    fn statement(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Stated> {
        let verb = clause.main_verb();
        let stat =
            party.stat.map(if matches!(verb, Verb::Be | Verb::Become) { stat_set } else { stat_named }).transpose()?;
        let is_cost = party.component.is_some()
            || matches!(stat, Some(None | Some(Stat::Energy | Stat::Power)))
            || verb == Verb::Cost;
        let is_ruling =
            clause.mood.is_negated || clause.mood.modal.is_some() || clause.says(Adverb::Only) || verb == Verb::Assign;
        let one = |ability| Stated::Abilities(vec![ability]);
        match party.quantifier {
            // "No unit can ..." is "each unit can't ...".
            Quantifier::No if !clause.mood.is_negated && (is_ruling || verb == Verb::Have) => {
                clause.mood.is_negated = true;
                return self.statement(clause, &Party { quantifier: Quantifier::Every, ..party.clone() });
            }
            Quantifier::Counted(..) | Quantifier::AnyNumber => {
                let problem = Problem::new(
                    ProblemKind::Ambiguous,
                    party.span,
                    format!("nothing says which \"{}\" these are", quote(party.span).inner()),
                );
                return Err(Box::new(
                    problem.help("a statement is about all that fit; to pick some, choose them in an instruction"),
                ));
            }
            Quantifier::Nth(_) if (is_cost || verb == Verb::Enter) && !is_ruling => {}
            Quantifier::Only if is_ruling => {}
            Quantifier::Next if verb == Verb::Have || verb == Verb::Gain => {}
            Quantifier::Definite | Quantifier::Some | Quantifier::Every | Quantifier::Bare => {}
            Quantifier::No | Quantifier::Nth(_) | Quantifier::Only | Quantifier::Next | Quantifier::Versus(_) => {
                return unsupported(clause.span);
            }
        }
        let is_loss =
            verb == Verb::Have && clause.mood.is_negated && !party.is_player && has!(clause, AdjunctKind::Gifts(_));
        if clause.is_past() || party.is_total || !clause.more_verbs.is_empty() && !is_ruling {
            return unsupported(clause.span);
        }
        match verb {
            _ if is_loss => {
                clause.verb.verb = Verb::Lose;
                self.changes(clause, party, None)
            }
            _ if is_ruling => self.permission(clause, party).map(Stated::Abilities),
            Verb::Play if let Some(cards) = take!(clause, AdjunctKind::Exposed(cards) => cards) => {
                self.exposure(&cards, party).map(one)
            }
            _ if is_cost => self.cost_rule(clause, party).map(one),
            Verb::Increase
                if matches!(
                    &clause.subject,
                    Some(Term { kind: TermKind::Amount(ast::Amount { kind: AmountKind::VictoryScore, .. }), .. })
                ) =>
            {
                let by = take!(clause, AdjunctKind::By(by) => by).ok_or_else(|| clause.lacks("by how much"))?;
                Ok(one(passive(Rule::Raise { limit: Limit::VictoryScore, of: None, by: Some(self.term_amount(&by)?) })))
            }
            Verb::Enter => self.entering(clause, party).map(Stated::Abilities),
            Verb::Deal | Verb::Take | Verb::Prevent | Verb::Skip | Verb::Add | Verb::Trigger | Verb::Ignore => {
                self.rule_of_play(clause, party).map(one)
            }
            Verb::Double | Verb::Reduce | Verb::Increase if clause.unit() == Some(Unit::Damage) => {
                self.rule_of_play(clause, party).map(one)
            }
            Verb::Be if self.kinds(&party.things) == Kinds::ABILITY && clause.take_adverb(Adverb::Also).is_some() => {
                self.also_triggers(clause, party).map(Stated::Abilities)
            }
            _ => self.changes(clause, party, stat.flatten()),
        }
    }

    /// "I enter ready", "the first unit you play each turn enters with a buff".
    fn entering(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Vec<Ability>> {
        let var = self.var_like(clause.span, &party.things)?;
        let event = EventPattern {
            binds: vec![Binding { role: Role::Subject, var }],
            ..event_on(Action::Enter, party.things.clone())
        };
        if party.quantifier != Quantifier::Definite {
            self.focus(party.span.then(clause.span), party.span, bound(var), Number::Either);
        }
        let entering = if party.things == Selector::This { Selector::This } else { bound(var) };
        // "I enter exhausted with a Mist counter" says both how it enters and what follows.
        let marks = self.on_entering(clause, &entering)?.map(|effect| Outcome::After { effect });
        let mut outcomes = Vec::new();
        while outcomes.is_empty() && marks.is_none() || has!(clause, AdjunctKind::State(_) | AdjunctKind::At(_)) {
            let outcome = self.entrance(clause, entering.clone())?;
            let is_said = |it: &Outcome| *it == outcome || it.use_() == Use::Before && outcome.use_() == Use::Before;
            if outcomes.iter().any(is_said) {
                return unsupported(clause.span);
            }
            outcomes.push(outcome);
        }
        let outcomes = outcomes.into_iter().chain(marks);
        take_object!(clause, TermKind::Zones(board) if board.zones.iter().all(|it| it.zone == Zone::Board) => ());
        let arrival = outcomes.map(|outcome| replacing(replacement(vec![event.clone()], outcome))).collect();
        let Quantifier::Nth(n) = party.quantifier else { return Ok(arrival) };
        // The card has been played by the time that it enters.
        let is_yours = matches!(&party.things, Selector::All { query } if query.among == Range::Anywhere && query.filters.contains(&Link::Controller.is(Selector::You)));
        let (true, Ok(n)) = (is_yours, i32::try_from(n)) else { return unsupported(clause.span) };
        let played = Amount::Times { event: Box::new(event_on(Action::Play, party.things.clone())) };
        Ok(vec![provided_that(Condition::compare(played, Comparison::exactly(n)), arrival)])
    }

    /// "Ready", "there", "with a buff", after "enters".
    pub fn entrance(&mut self, clause: &mut Clause, entering: Selector) -> Lowered<Outcome> {
        take_object!(clause, TermKind::Zones(board) if board.zones.iter().all(|it| it.zone == Zone::Board) => ());
        let is_buff = |it: &Term| {
            it.as_noun()
                .is_some_and(|it| it.determiner() == Some(&Determiner::A) && it.bare_kinds() == Some(&[Kind::Buff]))
        };
        let is_empowered = |it: &List<Gift>| {
            matches!(it.sole(), Some(Gift { kind: GiftKind::Keyword { keyword, argument: None }, .. })
                if self.setting.vocabulary.rule_of(keyword.name) == Some(KeywordRule::Empowered))
        };
        if let Some(effect) = self.on_entering(clause, &entering)? {
            return Ok(Outcome::After { effect });
        }
        let state = take!(clause, AdjunctKind::State(state) => state)
            .or_else(|| take!(clause, AdjunctKind::With(buff) if is_buff(buff) => State::Buffed))
            .or_else(|| take!(clause, AdjunctKind::Gifts(gifts) if is_empowered(gifts) => State::Empowered));
        let status = match state {
            None => None,
            Some(State::Ready) => Some(Status::Ready),
            Some(State::Exhausted) => Some(Status::Exhausted),
            Some(State::Transformed) => Some(Status::Transformed),
            Some(state) => {
                let action =
                    crate::noun::cause_of(state).and_then(Verb::action).map_or_else(|| unsupported(clause.span), Ok)?;
                return Ok(Outcome::After { effect: perform(action, entering)? });
            }
        };
        let at = take!(clause, AdjunctKind::At(at) => at);
        // "Units enter ready here" may be about those that enter here, or send them all here.
        if let Some(at) =
            at.as_ref().filter(|_| status.is_some() && entering != Selector::This && self.context.event.is_none())
            && self.context.stance == Stance::Test
        {
            return ambiguous(
                at.span,
                &[format!("units you play {} enter ready", quote(at.span)), format!("enter {}", quote(at.span))],
            );
        }
        let at = at.map(|at| self.place(&at)).transpose()?;
        if status.is_none() && at.is_none() {
            Err(clause.lacks("how"))
        } else {
            Ok(Outcome::Enter { status, at: if_any(at)? })
        }
    }
}
