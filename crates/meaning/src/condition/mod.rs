//! What is or is not so.

mod history;
mod past;
mod presence;
mod state;

pub use past::{Tested, asks_how_it_was};

use crate::noun::in_fight;
use crate::prelude::*;

impl Lowerer<'_> {
    /// "If ...", "while ..." or "unless ...".
    pub fn condition(&mut self, Conditional { span, connective, facts }: &Conditional) -> Lowered<Condition> {
        Ok(negate_if(*connective == Connective::Unless, self.facts(*span, facts)?))
    }

    /// Any phrase that says when something holds.
    pub fn circumstantial(&mut self, Adjunct { span, kind }: &Adjunct) -> Lowered<Condition> {
        match kind {
            AdjunctKind::Condition(conditional) => self.condition(conditional),
            AdjunctKind::During(time) => Ok(Condition::During { time: self.time(time)? }),
            AdjunctKind::InFight(period) => Ok(Condition::During { time: Time { period: *period, of: None } }),
            AdjunctKind::OutsideOf(time) => Ok(negate(Condition::During { time: self.time(time)? })),
            AdjunctKind::FightHere(period) => Ok(is(self.here(*span)?, vec![in_fight(*period)])),
            _ => unsupported(*span),
        }
    }

    /// `whole` is the facts with the word before them.
    pub fn facts(&mut self, whole: Span, facts: &Facts) -> Lowered<Condition> {
        let change = |context: &mut crate::context::Context| {
            (context.stance, context.counted_in, context.is_in_condition) = (Stance::Test, Stance::Test, true);
            context.asked_of = facts.items.first().map(|fact| fact.span.start);
            context.asks_kind = facts.items.first().is_some_and(asks_kind);
        };
        self.within(change, |this| {
            let groups = facts.items.chunk_by(|_, next| matches!(next.shape, Shape::Continued | Shape::Governed));
            let conditions = groups.map(|group| this.about_one_subject(whole, group, facts.junction));
            Ok(joined(facts.junction, conditions.collect::<Lowered<_>>()?))
        })
    }

    /// Clauses that share their subject, and so its quantifier, and perhaps a "not".
    fn about_one_subject(&mut self, whole: Span, clauses: &[Clause], junction: Junction) -> Lowered<Condition> {
        let [first, others @ ..] = clauses else { return unsupported(whole) };
        if others.is_empty() {
            return self.fact(whole, first.clone());
        }
        let is_denied = first.mood.is_negated && others.iter().all(|it| it.shape == Shape::Governed);
        if is_denied && junction == Junction::And {
            let all = first.span.to(others[others.len() - 1].span);
            return fail(
                ProblemKind::Ambiguous,
                all,
                "this could deny each of these, or only all together: join them with \"or\", or repeat the \"not\"",
            );
        }
        let plain = |clause: &Clause| Clause {
            mood: Mood { is_negated: clause.mood.is_negated && !is_denied, ..clause.mood },
            ..clause.clone()
        };
        let party = self.trying(|this| this.party(first))?;
        let is_distributive = party.quantifier == Quantifier::Definite
            || party.quantifier == Quantifier::Some && junction == Junction::Or && !first.mood.is_negated;
        if is_distributive {
            let each = clauses.iter().map(|clause| self.fact(whole, plain(clause))).collect::<Lowered<_>>()?;
            return Ok(negate_if(is_denied, joined(junction, each)));
        }
        let party = self.party(first)?;
        self.quantify(first, &party, whole, |this, each| {
            let holds = clauses.iter().map(plain).map(|mut clause| {
                let holds = this.predication(&mut clause, each)?;
                clause.finish().map(|()| holds)
            });
            Ok(negate_if(is_denied, joined(junction, holds.collect::<Lowered<_>>()?)))
        })
    }

    fn fact(&mut self, whole: Span, mut clause: Clause) -> Lowered<Condition> {
        if clause.shape == Shape::Existential {
            return self.existence(clause, Vec::new());
        }
        if crate::house::asks_outcome(&clause) {
            let shows = self.outcome_fact(&mut clause)?;
            return clause.finish().map(|()| negate_if(clause.mood.is_negated, shows));
        }
        let Some(subject) = clause.subject.clone() else { return unsupported(clause.span) };
        let (noun, verb) = (subject.as_noun(), clause.main_verb());
        let is_it = noun.and_then(Noun::pronoun) == Some(Pronoun::It);
        let is_unknowable = matches!(clause.mood.modal, Some(Modal::May | Modal::Must | Modal::Would))
            || clause.mood.modal == Some(Modal::Can)
                && !clause.is_past()
                && verb != Verb::Do
                && !clause.says(Adverb::ThisWay);
        let condition = match (&subject.kind, verb) {
            _ if is_unknowable => return unsupported(clause.span),
            _ if asks_how_it_was(&clause) && !is_past_event(&clause) && !self.has_past(clause.span) => {
                return self.unknowable(clause.span);
            }
            // "If a friendly unit and an enemy unit died" says it of each.
            (TermKind::Noun(Noun { kind: NounKind::List(list), .. }), _) if !is_collective(&clause) => {
                let each = crate::noun::with_shared_ending(list).into_iter();
                let each = each.map(|item| {
                    self.fact(whole, Clause { subject: Some(crate::clause::term_of(item)), ..clause.clone() })
                });
                return Ok(joined(list.junction, each.collect::<Lowered<_>>()?));
            }
            (TermKind::Zones(zones), _) => self.zone_holds(zones, &mut clause)?,
            (_, Verb::Be)
                if is_it
                    && !clause.is_past()
                    && let Some(time) = take_object!(clause, TermKind::Time(time) => time) =>
            {
                Condition::During { time: self.time(&time)? }
            }
            (_, Verb::Be) if is_it && clause.verb.state == Some(State::Empty) => {
                negate(exists(self.named_zone(subject.span)?))
            }
            (
                TermKind::Amount(
                    amount @ ast::Amount { kind: AmountKind::NumberOf(_) | AmountKind::Extreme { .. }, .. },
                ),
                Verb::Be,
            ) if !clause.is_past() => {
                let amount = self.amount(amount)?;
                let limits = self.term_limits(Some(Stat::Might), &clause.need_object()?)?;
                every(limits.into_iter().map(|(_, is)| Condition::compare(amount.clone(), is)).collect())
            }
            (TermKind::Noun(Noun { kind: NounKind::Partitive { share, whole: group }, .. }), Verb::Do)
                if clause.object.is_none()
                    && (group.kind == NounKind::You || group.pronoun() == Some(Pronoun::They)) =>
            {
                let is_negated = std::mem::take(&mut clause.mood.is_negated);
                match share {
                    Determiner::Both | Determiner::All | Determiner::Each if !is_negated => {
                        negate(self.any_who(clause.span, false)?)
                    }
                    Determiner::No if !is_negated => negate(self.any_who(clause.span, true)?),
                    Determiner::Any => self.any_who(clause.span, !is_negated)?,
                    _ => return unsupported(subject.span),
                }
            }
            (TermKind::Noun(Noun { kind: NounKind::Partitive { share: _, whole: group }, .. }), _)
                if group.kind == NounKind::You =>
            {
                return unsupported(subject.span);
            }
            (TermKind::Noun(noun), Verb::Do) if clause.object.is_none() && is_particular(noun) => {
                let at = Span { start: whole.start, end: clause.span.end };
                let is_player = noun.names_players() || noun.pronoun() == Some(Pronoun::They);
                let who = match is_player.then(|| self.things(noun, Need::PLAYER)) {
                    // "They" may be the things that the instruction was about.
                    Some(Err(_)) if self.trying(|this| this.things(noun, Need::OBJECT).is_ok()) => None,
                    who => who.transpose()?,
                };
                self.did(at, who.as_ref())?
            }
            // What this card chooses as it is played can change what it costs.
            (TermKind::Noun(Noun { kind: NounKind::You, .. }), Verb::Choose) if !clause.is_past() => {
                let mut target = self.tested(&clause.need_noun()?, Need::ANY)?;
                if let Selector::All { query } = &mut target
                    && query.among == in_zone(Zone::Board)
                    && query.filters.iter().all(|filter| kinds_passing(filter) != Kinds::UNIT)
                {
                    query.among = Range::Anywhere;
                }
                is(Selector::This, vec![Link::Target.is(target)])
            }
            _ => {
                let party = self.party(&clause)?;
                if noun.and_then(Noun::pronoun) == Some(Pronoun::They)
                    && !party.is_player
                    && query_of(&party.things).is_some_and(|it| !matches!(it.among, Range::Within { .. }))
                    && !is_collective(&clause)
                {
                    let rest = quote(subject.span.then(clause.span));
                    return ambiguous(clause.span, &[format!("those that{rest}"), format!("all of them{rest}")]);
                }
                let looks_back = asks_how_it_was(&clause) && !is_past_event(&clause);
                let condition = self.of_party(&mut clause, &party)?;
                if looks_back {
                    self.require_unchanged(&clause, &condition)?;
                }
                return clause.finish().map(|()| condition);
            }
        };
        clause.finish()?;
        Ok(negate_if(clause.mood.is_negated, condition))
    }

    /// A predicate of as many of the subject as its determiner says.
    pub(crate) fn of_party(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        let is_event = is_past_event(clause);
        // The events of the turn can be counted as they are, unless each of the subject has to have its own.
        let is_each = match party.quantifier {
            Quantifier::Every => true,
            Quantifier::Counted(..) => party.is_player,
            // "Opponents have played two spells" counts them all together.
            Quantifier::Bare => !clause.more_verbs.is_empty() && clause.junction == Junction::And,
            _ if party.is_player => clause.mood.is_negated || history::counts(clause),
            Quantifier::Some => {
                has!(clause, AdjunctKind::Repetition(_))
                    || !clause.more_verbs.is_empty() && clause.junction == Junction::And
            }
            _ => false,
        };
        let is_place = clause.main_verb() == Verb::Be && clause.object.is_none() && has!(clause, AdjunctKind::At(_));
        if (is_event && party.quantifier == Quantifier::Some && !history::removes(clause)
            || is_place && matches!(party.quantifier, Quantifier::Some | Quantifier::Bare))
            && clause.mood.is_negated
            && !party.is_player
        {
            let (subject, rest) = (quote(party.span), quote(party.span.then(clause.span)));
            let message = format!(
                "this could be about one \"{subject}\" or about all of them: write \"no ...\", or \"there is {subject} that{rest}\""
            );
            return fail(ProblemKind::Ambiguous, clause.span, message);
        }
        if is_collective(clause) && party.quantifier != Quantifier::Definite && !party.is_player {
            self.mention(clause.span, party.things.clone(), Number::Many, Salience::Weak);
        }
        if party.quantifier == Quantifier::Definite || is_collective(clause) || party.is_total || is_event && !is_each {
            return self.predication(clause, party);
        }
        if is_event && !party.is_player && history::removes(clause) {
            return unsupported(clause.span);
        }
        let whole = clause.clone();
        self.quantify(&whole, party, whole.span, |this, each| this.predication(clause, each))
    }

    fn quantify(
        &mut self,
        clause: &Clause,
        party: &Party,
        reach: Span,
        holds: impl FnOnce(&mut Self, &Party) -> Lowered<Condition>,
    ) -> Lowered<Condition> {
        let var = self.var_like(clause.span, &party.things)?;
        self.focus(party.span.then(reach), party.span, bound(var), Number::Either);
        let holds = holds(self, &Party { things: bound(var), quantifier: Quantifier::Definite, ..party.clone() })?;
        let is_owned = clause.subject_noun().and_then(Noun::phrase).is_some_and(|it| it.owner.is_some())
            && !party.is_player
            && party.stat.is_none();
        if party.quantifier == Quantifier::Every || party.quantifier == Quantifier::Bare && is_owned {
            let fails = self.such_that(var, negate(holds));
            return Ok(negate(exists(restrict(party.things.clone(), vec![fails]))));
        }
        let passing = restrict(party.things.clone(), vec![self.such_that(var, holds.clone())]);
        // Only one player can control a thing, so "their" after this is that one's.
        if let (true, Condition::Is { subject, filters }) = (party.is_player, &holds)
            && filters[..] == [Link::Controller.is(bound(var))]
        {
            self.mention(clause.span, Link::Controller.of(subject.clone()), Number::One, Salience::Topic);
        } else if party.is_player && party.quantifier == Quantifier::Some {
            // "If a player has no cards, they draw 1" holds for each such player.
            self.mention(clause.span, passing.clone(), Number::Many, Salience::Topic);
        }
        // Words after the condition can speak of what it found, if there can be only one, or as a group.
        let is_part = clause
            .subject_noun()
            .is_some_and(|it| matches!(it.kind, NounKind::Partitive { .. } | NounKind::Pronoun(_)));
        if clause.says(Adverb::Alone) || party.number == Number::Many && !party.is_player && !is_part {
            self.mention(clause.span, passing.clone(), party.number, Salience::Topic);
        }
        Ok(Condition::compare(
            count(passing),
            party.quantifier.threshold().map_or_else(|| unsupported(clause.span), Ok)?,
        ))
    }

    /// What a clause says of particular things.
    pub fn predication(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        let who = party.things.clone();
        let is_history = is_past_event(clause) && clause.is_dated();
        clause.mood.is_negated ^= !is_history && clause.take_adverb(Adverb::NoLonger).is_some();
        let is_already = !is_history && clause.take_adverb(Adverb::Already).is_some();
        let condition = match clause.main_verb() {
            _ if party.stat.is_some() => self.stat_fact(clause, party)?,
            _ if is_history => return self.history(clause, party, None),
            _ if let Some(condition) = self.counter_fact(clause, party)? => condition,
            Verb::Do if clause.object.is_none() => is(who, vec![Filter::Is { one_of: self.doers(clause.span)? }]),
            Verb::Choose if let Some(words) = take_object!(clause, TermKind::Ballot(words) => words) => {
                let voters = |word: &Name| {
                    self.discourse.ballots.iter().find(|(known, _)| known == word).map(|(_, var)| bound(*var))
                };
                let Some(voters) = words.iter().map(voters).collect() else { return unsupported(clause.span) };
                is(who, vec![Filter::Is { one_of: union(voters) }])
            }
            _ if is_past_event(clause) => self.just_now(clause, party)?,
            _ if clause.mood.modal.is_some() || !clause.more_verbs.is_empty() && clause.verb.state.is_none() => {
                return unsupported(clause.span);
            }
            Verb::Have | Verb::Control | Verb::Own if !clause.is_passive() => self.possession(clause, party)?,
            Verb::Cost => is(who, self.cost_test(&clause.need_object()?)?),
            Verb::Choose if !party.is_player && !clause.is_passive() => {
                let filters = match clause.need_object()? {
                    Term { kind: TermKind::Only { one, none }, .. } => {
                        let one = Link::Target.is(self.tested(&one, Need::ANY)?);
                        vec![one, not(Link::Target.is(self.quantified(&none, Need::ANY)?.things))]
                    }
                    Term { kind: TermKind::OnlyThat(one), .. } => {
                        let one = self.tested(&one, Need::ANY)?;
                        let others = all(within(Link::Target.of(who.clone())), vec![except(one.clone())]);
                        let only = every(vec![is(who, vec![Link::Target.is(one)]), negate(exists(others))]);
                        return Ok(negate_if(clause.mood.is_negated, only));
                    }
                    Term { kind: TermKind::Noun(targets), .. } if is_counted(&targets) => {
                        let Extent { things, quantifier, .. } = self.quantified(&targets, Need::ANY)?;
                        let (Selector::All { query }, Some(is)) = (things, quantifier.threshold()) else {
                            return unsupported(targets.span);
                        };
                        if is == Comparison::at_least(1) {
                            let chooses = crate::build::is(who, vec![Link::Target.is(Selector::All { query })]);
                            return Ok(negate_if(clause.mood.is_negated, chooses));
                        }
                        let (span, mut filters) = (targets.span, query.filters);
                        match query.among {
                            among if among == in_zone(Zone::Board) => {
                                filters.retain(|it| *it != Filter::In { zone: Zone::Board })
                            }
                            _ => return unsupported(span),
                        }
                        let chosen = Condition::compare(count(all(within(Link::Target.of(who)), filters)), is);
                        return Ok(negate_if(clause.mood.is_negated, chosen));
                    }
                    target => vec![Link::Target.is(self.tested(target.noun()?, Need::ANY)?)],
                };
                is(who, filters)
            }
            Verb::Share => {
                let aspect =
                    take_object!(clause, TermKind::Aspect(aspect) => aspect).ok_or_else(|| clause.lacks("what"))?;
                let with = take!(clause, AdjunctKind::With(with) => with).ok_or_else(|| clause.lacks("with what"))?;
                is(who, vec![Filter::Same { aspect, with: self.tested(with.noun()?, Need::OBJECT)? }])
            }
            // "It's not there already": whether it is on the board at all.
            Verb::Be
                if is_already
                    && clause.verb.state.is_none()
                    && take!(
                        clause,
                        AdjunctKind::At(Term { kind: TermKind::Noun(Noun { kind: NounKind::There, .. }), .. })
                    )
                    .is_some() =>
            {
                exists(who)
            }
            _ => self.state(clause, party)?,
        };
        Ok(negate_if(std::mem::take(&mut clause.mood.is_negated), condition))
    }
}

fn is_particular(noun: &Noun) -> bool {
    matches!(noun.kind, NounKind::You | NounKind::Me | NounKind::Pronoun(Pronoun::It | Pronoun::They))
        || noun.phrase().is_some_and(|phrase| {
            phrase.determiner == Some(Determiner::That) || phrase.owner.is_some() && phrase.number == Number::One
        })
}

/// Whether a clause speaks of its subject as one group: "have total Might 10", "have all 4 tags".
fn is_collective(clause: &Clause) -> bool {
    object_is!(clause, TermKind::Tags { .. })
        || object_is!(clause, TermKind::Property(it) if matches!(it.kind, PropertyKind::Limits { is_total: true, .. }))
}

/// "Exactly one unit", "two or more units".
fn is_counted(noun: &Noun) -> bool {
    matches!(
        noun.determiner(),
        Some(Determiner::Quantity(Quantity { kind: QuantityKind::Count { relation: Some(_), .. }, .. }))
    )
}

/// Whether a clause tells of something that was done, rather than of how things are or were.
fn is_past_event(clause: &Clause) -> bool {
    let is_this_way = clause.says(Adverb::ThisWay);
    let is_state = clause.mood.voice == Voice::Is && clause.verb.state.is_some() && !clause.is_dated() && !is_this_way;
    let is_stative =
        matches!(clause.main_verb(), Verb::Be | Verb::Have | Verb::Control | Verb::Own | Verb::Cost | Verb::Do)
            && clause.mood.voice != Voice::Becomes;
    (clause.is_past() || is_this_way) && !is_state && !is_stative
}

/// "It's a spell", "it costs [3] or more": what could be asked of a card in a hand.
fn asks_kind(fact: &Clause) -> bool {
    let has_side = |it: &Adjective| matches!(it.kind, AdjectiveKind::Side(_) | AdjectiveKind::States(_));
    let is_kind = |noun: &Noun| matches!(&noun.kind, NounKind::Phrase(phrase) if !phrase.adjectives.iter().any(has_side) && phrase.restrictions.is_empty());
    fact.mood.tense == Tense::Present
        && (fact.verb.verb == Verb::Cost || fact.verb.verb == Verb::Be && fact.object_noun().is_some_and(is_kind))
}
