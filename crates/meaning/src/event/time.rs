//! Times, moments and durations.

use ast::{Boundary, Edge, WhichTime};

use crate::amount::figure;
use crate::prelude::*;

pub fn is_fight(period: Period) -> bool {
    matches!(period, Period::Combat | Period::Showdown)
}

pub(super) fn is_next(time: &ast::Time) -> bool {
    time.which == Some(WhichTime::Next)
}

/// "Your next turn", "their next Main Phase".
pub fn is_upcoming(time: &ast::Time) -> bool {
    is_next(time) && !is_fight(time.period)
}

fn turns(relation: Relation, ordinal: Figure) -> Filter {
    Filter::Stat { stat: Stat::Turns, is: comparison(relation, figure(ordinal)) }
}

impl Lowerer<'_> {
    /// "Your Beginning Phase", "a showdown". The caller deals with "next".
    fn period(&mut self, ast::Time { span, owner, determiner: _, which, period }: &ast::Time) -> Lowered<Time> {
        let mut of =
            owner.as_ref().map(|owner| self.tested(owner, Need::new(Kinds::PLAYER, "have a turn"))).transpose()?;
        match which {
            Some(WhichTime::Ordinals(ordinals)) => {
                let which = any_filter(ordinals.iter().map(|ordinal| turns(Relation::Exactly, *ordinal)).collect());
                of = Some(restrict(of.map_or_else(|| unsupported(*span), Ok)?, vec![which]));
            }
            Some(WhichTime::Extra) => return unsupported(*span),
            Some(WhichTime::Next) | None => {}
        }
        Ok(Time { period: *period, of: if_any(of.filter(|players| *players != everyone()))? })
    }

    /// A time that something happens during.
    pub fn time(&mut self, time: &ast::Time) -> Lowered<Time> {
        if is_next(time) || time.determiner == Some(Determiner::That) && time.period == Period::Turn {
            unsupported(time.span)
        } else {
            self.period(time)
        }
    }

    /// "The start of your Beginning Phase", "the end of this turn".
    pub fn edge(&mut self, Edge { span, boundary, is_clipped: _, time, at }: &Edge) -> Lowered<EventPattern> {
        let Time { period, of } = self.period(time)?;
        // No event tells this turn from one that the text has spoken of.
        if period == Period::Turn && time.determiner == Some(Determiner::That) {
            return unsupported(*span);
        }
        let action = if *boundary == Boundary::End { Action::End { period } } else { Action::Start { period } };
        let at = if_any(at.as_ref().map(|at| self.tested_place(at)).transpose()?)?;
        Ok(EventPattern { by: of, at, ..EventPattern::of(action) })
    }

    /// The duration that a phrase states, if it is one: "this turn", "during your next turn".
    pub fn lasting(&mut self, adjunct: &Adjunct) -> Lowered<Duration> {
        match &adjunct.kind {
            AdjunctKind::Duration(duration) => self.duration(duration),
            AdjunctKind::During(time) => Ok(Duration::During { time: Box::new(self.period(time)?) }),
            _ => unsupported(adjunct.span),
        }
    }

    /// The duration of a clause: its own, or one that it shares with the rest of its sentence.
    pub fn duration_of(&mut self, clause: &mut Clause) -> Lowered<Option<Duration>> {
        match take!(clause, AdjunctKind::Duration(_))
            .or_else(|| take!(clause, AdjunctKind::During(time) if is_upcoming(time)))
        {
            Some(stated) => self.lasting(&stated).map(Some),
            None => Ok(self.loose_duration()),
        }
    }

    /// The duration of a change that is made now, and so cannot wait for a later turn.
    pub fn immediate_duration(&mut self, clause: &mut Clause) -> Lowered<Duration> {
        match self.duration_of(clause)? {
            Some(Duration::During { .. }) => unsupported(clause.span),
            duration => Ok(duration.unwrap_or(Duration::Indefinite)),
        }
    }

    pub fn loose_duration(&mut self) -> Option<Duration> {
        let loose = self.discourse.loose_duration.as_mut()?;
        loose.is_used = true;
        Some(loose.duration.clone())
    }

    /// Ends a sentence, in which something has to have used a duration that stood apart.
    pub fn end_sentence(&mut self) -> Lowered<()> {
        match self.discourse.loose_duration.take().filter(|loose| !loose.is_used) {
            Some(loose) => fail(
                ProblemKind::Unsupported,
                loose.span,
                format!("nothing in this sentence can last \"{}\"", quote(loose.span)),
            ),
            None => Ok(()),
        }
    }

    pub fn duration(&mut self, ast::Duration { span, kind }: &ast::Duration) -> Lowered<Duration> {
        let until = |event| Duration::Until { event: Box::new(event) };
        Ok(match kind {
            DurationKind::This(period) => Duration::Current { period: *period },
            DurationKind::RestOfGame | DurationKind::ThisGame => Duration::Indefinite,
            DurationKind::While(facts) => {
                let condition = self.facts(*span, facts)?;
                // How a thing was cannot stop being so.
                let looks_back = condition.contains_node(|node| matches!(node, Node::EventPattern(_)));
                if !looks_back && facts.items.iter().any(|fact| fact.mood.tense == Tense::Past) {
                    return unsupported(*span);
                }
                Duration::While { condition: Box::new(condition) }
            }
            DurationKind::UntilEdge(edge)
                if edge.boundary == Boundary::End && is_upcoming(&edge.time) && edge.at.is_none() =>
            {
                Duration::Through { time: Box::new(self.period(&edge.time)?) }
            }
            DurationKind::UntilEdge(edge) => match self.edge(edge)? {
                EventPattern { action: Action::End { period: Period::Turn }, by: None, at: None, .. }
                    if edge.is_clipped && !is_next(&edge.time) =>
                {
                    return Err(Box::new(
                        Problem::new(ProblemKind::NotUnderstood, *span, "cards say \"this turn\"")
                            .repair(*span, "this turn"),
                    ));
                }
                EventPattern { action: Action::End { period }, by: None, at: None, .. } if !is_next(&edge.time) => {
                    Duration::Current { period }
                }
                event => until(event),
            },
            DurationKind::UntilTime(time) if is_next(time) => {
                let Time { period, of } = self.period(time)?;
                until(EventPattern { by: of, ..EventPattern::of(Action::Start { period }) })
            }
            DurationKind::UntilTime(_) => return unsupported(*span),
            DurationKind::Until(clause) => match <[_; 1]>::try_from(self.plain_events((**clause).clone())?) {
                Ok([event]) => until(event),
                Err(_) => return unsupported(*span),
            },
        })
    }

    /// The players who have not yet had as many turns as "until their third turn" says.
    pub fn before_turn(&mut self, clause: &mut Clause, players: Selector) -> Lowered<Selector> {
        let is_counted = |it: &DurationKind| matches!(it, DurationKind::UntilTime(it) if matches!(it.which, Some(WhichTime::Ordinals(_))));
        let Some(DurationKind::UntilTime(time)) =
            take!(clause, AdjunctKind::Duration(it) if is_counted(&it.kind) => it.kind)
        else {
            return Ok(players);
        };
        let own = if players == Selector::You { NounKind::You } else { NounKind::Pronoun(Pronoun::Their) };
        match (&time.which, time.period) {
            (Some(WhichTime::Ordinals(ordinals)), Period::Turn)
                if let [ordinal] = ordinals[..]
                    && time.owner.as_ref().is_some_and(|it| it.kind == own) =>
            {
                Ok(restrict(players, vec![turns(Relation::Less, ordinal)]))
            }
            _ => unsupported(time.span),
        }
    }
}
