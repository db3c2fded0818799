//! Times, moments and durations.

use rift_ir1::{Action, Duration, EventPattern, Filter, Period, Range, Relation, Selector, Stat, Time};
use rift_syntax::text::{Node, Rule};

use super::amount::figure;
use super::clause::Clause;
use super::place::landmark;
use super::{Lowered, Lowerer, Stance, part, unsupported};
use crate::text::build::*;
use crate::text::sort::{Kinds, Need};
use crate::text::{Problem, ProblemKind};

pub(super) fn period_of(node: Node<'_>) -> Lowered<Period> {
    Ok(match part(node, Rule::period)?.word() {
        "turn" => Period::Turn,
        "combat" => Period::Combat,
        "showdown" => Period::Showdown,
        "awaken" => Period::AwakenPhase,
        "beginning" => Period::BeginningPhase,
        "channel" => Period::ChannelPhase,
        "draw" => Period::DrawPhase,
        "ending" => Period::EndingPhase,
        _ => Period::MainPhase,
    })
}

/// "During your next turn", "on their next turn".
pub(super) fn is_upcoming(node: Node<'_>) -> bool {
    node.is(Rule::during)
        && node.first().has(Rule::next)
        && period_of(node.first()).is_ok_and(|period| !is_fight(period))
}

pub(super) fn is_fight(period: Period) -> bool {
    matches!(period, Period::Combat | Period::Showdown)
}

pub(super) fn turns(relation: Relation, ordinal: Node<'_>) -> Lowered<Filter> {
    Ok(Filter::Stat { stat: Stat::Turns, is: comparison(relation, figure(ordinal)?) })
}

impl Lowerer<'_> {
    /// "Your Beginning Phase", "a showdown". The caller deals with "next".
    pub(super) fn period(&mut self, node: Node<'_>) -> Lowered<Time> {
        let need = Need::new(Kinds::PLAYER, "have a turn");
        let mut of = node
            .child(Rule::owner)
            .map(|owner| self.in_stance(Stance::Test, |this| this.owner(owner, need)))
            .transpose()?;
        if node.has(Rule::ordinal) {
            let which =
                node.all(Rule::ordinal).map(|ordinal| turns(Relation::Exactly, ordinal)).collect::<Lowered<_>>()?;
            of = Some(restrict(of.map_or_else(|| unsupported(node), Ok)?, vec![any_filter(which)]));
        }
        if let Some(extra) = node.child(Rule::extra) {
            return unsupported(extra);
        }
        Ok(Time { period: period_of(node)?, of: of.filter(|players| *players != all(Range::Players, Vec::new())) })
    }

    /// A time that something happens during.
    pub(super) fn time(&mut self, node: Node<'_>) -> Lowered<Time> {
        node.child(Rule::next).map_or_else(|| self.period(node), unsupported)
    }

    /// "The start of your Beginning Phase", "the end of this turn".
    pub(super) fn edge(&mut self, edge: Node<'_>) -> Lowered<EventPattern> {
        let Time { period, of } = self.period(part(edge, Rule::time)?)?;
        // No event tells this turn from one that the text has spoken of.
        if period == Period::Turn && edge.first().word() == "that" && edge.first().children().count() == 1 {
            return unsupported(edge);
        }
        let action = if edge.says("end") { Action::End { period } } else { Action::Start { period } };
        let at =
            edge.child(Rule::at).map(|at| self.in_stance(Stance::Test, |this| this.place(landmark(at)))).transpose()?;
        Ok(EventPattern { by: of, at, ..EventPattern::of(action) })
    }

    /// The duration of a clause: its own, or one that it shares with the rest of its sentence.
    pub(super) fn duration_of(&mut self, clause: &mut Clause<'_>) -> Lowered<Option<Duration>> {
        match clause.take(Rule::duration).or_else(|| clause.take_where(is_upcoming)) {
            Some(duration) => self.duration(duration).map(Some),
            None => Ok(self.ambient_duration()),
        }
    }

    /// The duration of a change that is made now, and so cannot wait for a later turn.
    pub(super) fn immediate_duration(&mut self, clause: &mut Clause<'_>) -> Lowered<Duration> {
        match self.duration_of(clause)? {
            Some(Duration::During { .. }) => unsupported(clause.node),
            duration => Ok(duration.unwrap_or(Duration::Indefinite)),
        }
    }

    pub(super) fn ambient_duration(&mut self) -> Option<Duration> {
        let (duration, _, is_used) = self.ambient.as_mut()?;
        *is_used = true;
        Some(duration.clone())
    }

    /// Ends a sentence, in which something has to have used a duration that stood apart.
    pub(super) fn end_sentence(&mut self) -> Lowered<()> {
        match self.ambient.take() {
            Some((_, words, false)) => {
                let message = format!("nothing in this sentence can last \"{}\"", &self.source[words.clone()]);
                Err(Box::new(Problem::new(ProblemKind::Unsupported, words, message)))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn duration(&mut self, node: Node<'_>) -> Lowered<Duration> {
        let inner = node.first();
        let until = |event| Duration::Until { event: Box::new(event) };
        Ok(match inner.rule() {
            _ if is_upcoming(node) => Duration::During { time: Box::new(self.period(inner)?) },
            Rule::period => Duration::Current { period: period_of(node)? },
            Rule::facts => Duration::While { condition: Box::new(self.condition(inner)?) },
            Rule::edge
                if inner.says("end")
                    && inner.first().has(Rule::next)
                    && !inner.has(Rule::at)
                    && !is_fight(period_of(inner.first())?) =>
            {
                Duration::Through { time: Box::new(self.period(inner.first())?) }
            }
            Rule::edge => match self.edge(inner)? {
                EventPattern { action: Action::End { period }, by: None, at: None, .. } if !inner.mentions("next") => {
                    let word = part(part(inner, Rule::time)?, Rule::period)?.text();
                    if period == Period::Turn && !inner.mentions("the") {
                        let problem =
                            Problem::new(ProblemKind::NotUnderstood, node.span(), format!("cards say \"this {word}\""));
                        return Err(Box::new(problem.repair(node.span(), format!("this {word}"))));
                    }
                    Duration::Current { period }
                }
                event => until(event),
            },
            Rule::time if inner.has(Rule::next) => {
                let Time { period, of } = self.period(inner)?;
                until(EventPattern { by: of, ..EventPattern::of(Action::Start { period }) })
            }
            Rule::fact => until(self.lone_event(inner)?),
            _ if node.says("game") => Duration::Indefinite,
            _ => return unsupported(node),
        })
    }

    /// The players who have not yet had as many turns as "until their third turn" says.
    pub(super) fn before_turn(&mut self, clause: &mut Clause<'_>, players: Selector) -> Lowered<Selector> {
        let is_counted = |node: Node<'_>| {
            node.is(Rule::duration) && node.first().has(Rule::ordinal) && node.last_token().word == "turn"
        };
        let Some(time) = clause.take_where(is_counted).map(Node::first) else { return Ok(players) };
        if time.word() != if players == Selector::You { "your" } else { "their" } {
            return unsupported(time);
        }
        Ok(restrict(players, vec![turns(Relation::Less, part(time, Rule::ordinal)?)?]))
    }
}
