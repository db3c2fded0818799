//! Sentences of instructions, one after another, and how a later one bears on an earlier.

use std::collections::VecDeque;

use super::changes_of;
use crate::clause::nothing_replaced;
use crate::condition::{Tested, asks_how_it_was};
use crate::discourse::{LooseDuration, in_reach};
use crate::event::is_upcoming;
use crate::prelude::*;
use crate::statement::{add_change, is_statement};

/// The effects so far, one for each sentence.
#[derive(Default)]
pub struct Script {
    pub effects: Vec<Effect>,
    /// The words after the last sentence's "if", when it had one.
    branch: Option<Span>,
    /// Whether that was "if you do".
    is_done_branch: bool,
    /// The players for each of whom the last sentence was read.
    for_each: Option<Selector>,
}

/// For a sentence that begins "If you do" or "If you don't", whether it was done.
pub fn follows(sentence: &Sentence) -> Option<bool> {
    let AdjunctKind::Condition(Conditional { connective: Connective::If, facts, .. }) = &sentence.leads.first()?.kind
    else {
        return None;
    };
    let clause = &facts.items[0];
    let is_nobody =
        clause.subject_noun().is_some_and(|it| it.kind == NounKind::NoOne || it.determiner() == Some(&Determiner::No));
    (clause.main_verb() == Verb::Do && !is_nobody).then_some(!clause.mood.is_negated)
}

/// The sentence's one clause, if it has nothing else.
pub fn lone_clause(sentence: &Sentence) -> Option<&Clause> {
    if let ([step], [], None) = (&sentence.steps[..], &sentence.leads[..], &sentence.block) {
        Some(&step.clause)
    } else {
        None
    }
}

pub fn opens_otherwise(sentence: &Sentence) -> bool {
    sentence.leads.first().is_some_and(|lead| lead.kind == AdjunctKind::Otherwise)
}

impl Lowerer<'_> {
    pub fn script(&mut self, sentences: Vec<Sentence>) -> Lowered<Effect> {
        let mut script = Script::default();
        self.extend(&mut script, sentences.into())?;
        Ok(sequence(script.effects))
    }

    /// Adds sentences that all stand under a dependent keyword.
    pub fn extend_under(&mut self, script: &mut Script, mut sentences: Vec<Sentence>, gate: Condition) -> Lowered<()> {
        match sentences.first_mut().and_then(|first| first.instead.take()) {
            Some(instead) => self.displace(script, gate, instead, sentences),
            None => {
                let then = self.script(sentences)?;
                script.effects.push(when(gate, then, None));
                Ok(())
            }
        }
    }

    pub fn extend(&mut self, script: &mut Script, mut sentences: VecDeque<Sentence>) -> Lowered<()> {
        while let Some(mut sentence) = sentences.pop_front() {
            alternative(&mut sentence)
                .or_else(|| amendment(&mut sentence))
                .into_iter()
                .for_each(|second| sentences.push_front(second));
            denial_as_otherwise(&mut sentence);
            let is_timeless =
                |step: &Step| !crate::statement::is_deed(&step.clause) && !has!(step.clause, AdjunctKind::Duration(_));
            if sentence.block.is_none() && sentence.steps.iter().all(is_timeless) {
                crate::statement::lasting_while_here(&mut sentence.leads);
            }
            super::next_card::restate_next_card(&mut sentence);
            let outer = self.discourse.loose_duration.take();
            // What one case makes or chooses is not there to be spoken of in the next case.
            let (done, is_otherwise) = (follows(&sentence), opens_otherwise(&sentence));
            let is_if = matches!(
                sentence.leads.first().map(|it| &it.kind),
                Some(AdjunctKind::Condition(Conditional { connective: Connective::If, .. }))
            );
            let is_case = is_otherwise || is_if && done.is_none();
            match script.branch.take() {
                Some(branch) if done == Some(false) && script.is_done_branch => self.discourse.close(branch),
                Some(branch) if is_case && !script.is_done_branch || is_otherwise => {
                    self.discourse.close_referents(branch)
                }
                _ => {}
            }
            script.is_done_branch = done == Some(true);
            script.branch = sentence
                .leads
                .first()
                .filter(|_| is_case || script.is_done_branch)
                .map(|lead| lead.span.then(sentence.span));
            let for_each =
                script.for_each.take().filter(|_| is_otherwise).or_else(|| self.is_for_each(&sentence, &sentences));
            match for_each {
                Some(players) => self.add_for_each(script, &players, sentence, &mut sentences)?,
                None => self.add(script, sentence, &mut sentences)?,
            }
            self.end_sentence()?;
            self.discourse.loose_duration = outer;
        }
        Ok(())
    }

    /// After "each player ...", a sentence that speaks of one player's result is meant for each of them (303.2.a).
    fn is_for_each(&mut self, sentence: &Sentence, later: &VecDeque<Sentence>) -> Option<Selector> {
        if self.context.performer != Performer::You || self.discourse.referents.iter().all(|it| it.shared.is_none()) {
            return None;
        }
        self.trying(|this| {
            this.discourse.meant_for_each = None;
            _ = this.sentence(sentence.clone(), &mut later.clone());
            this.discourse.meant_for_each.take()
        })
    }

    fn add_for_each(
        &mut self,
        script: &mut Script,
        players: &Selector,
        sentence: Sentence,
        later: &mut VecDeque<Sentence>,
    ) -> Lowered<()> {
        let (words, attempts) = (sentence.span, self.discourse.attempts.len());
        self.focus(words, words, Selector::Performer, Number::One);
        let is_otherwise = opens_otherwise(&sentence);
        let mut own = Script::default();
        let amends = is_otherwise
            || matches!(script.effects.last(), Some(Effect::By { effect, .. }) if self.offered_in(&mut effect.clone(), &sentence).is_some())
            || sentence.instead.is_some() && !sentence.leads.iter().any(crate::ability::opens_replacement);
        let mut first = None;
        if amends
            && let Some(Effect::By { effect, first: order, .. }) =
                script.effects.pop_if(|last| matches!(last, Effect::By { .. }))
        {
            first = order;
            own.effects.push(*effect);
        }
        self.within(
            |context| (context.performer, context.stance) = (Performer::Recalled, Stance::Plain),
            |this| this.add(&mut own, sentence, later),
        )?;
        let effect = sequence(own.effects);
        self.leave_performer(words, players, Number::Many, attempts, &effect);
        script.effects.push(Effect::By { players: players.clone().sorted()?, first, effect: Box::new(effect) });
        script.for_each = Some(players.clone());
        Ok(())
    }

    fn add(&mut self, script: &mut Script, mut sentence: Sentence, later: &mut VecDeque<Sentence>) -> Lowered<()> {
        if let Some(Block { span, kind: BlockKind::Usage { of, limits } }) =
            sentence.block.as_ref().filter(|_| sentence.leads.is_empty())
        {
            return if *of == ast::Used::OwnAbilities {
                unsupported(*span)
            } else {
                self.restrict_spending(script, *span, limits)
            };
        }
        if self.amends_counter(script, &sentence)? || self.exempts(script, &sentence)? {
            return Ok(());
        }
        if let Some(branch) = script.effects.last_mut().and_then(|last| self.offered_in(last, &sentence)) {
            *branch = sequence(vec![take(branch), self.sentence(sentence, later)?]);
            return Ok(());
        }
        if let Some(Effect::Give { to, changes, .. }) = script.effects.last_mut()
            && matches!(to.selector(), Selector::Next { .. })
            && (is_about_next(&sentence)
                || super::next_card::awaits_its_play(&sentence)
                    && Kinds::PERMANENT.contains(self.kinds(to.selector()) & Kinds::CARD))
        {
            let host = Host::Card(self.kinds(to.selector()) & Kinds::CARD);
            let abilities = self.apart(sentence.span, host, |inner| inner.about_itself(sentence))?;
            add_change(changes, Change::Gain { abilities });
            return Ok(());
        }
        if opens_otherwise(&sentence) {
            let otherwise = sentence.leads.remove(0).span;
            let effect = self.sentence(sentence, later)?;
            let Some(branch) = script.effects.last_mut().and_then(open_branch) else {
                return fail(
                    ProblemKind::NothingBefore,
                    otherwise,
                    "\"otherwise\" needs a sentence with \"if\" before it",
                );
            };
            *branch = Some(Box::new(effect));
            return Ok(());
        }
        let looks_back = past_condition(&sentence);
        if let Some(instead) =
            sentence.instead.take_if(|_| !sentence.leads.iter().any(crate::ability::opens_replacement))
        {
            let lead = sentence.leads.extract_if(.., |lead| matches!(lead.kind, AdjunctKind::Condition(_))).next();
            let stated = lead
                .or_else(|| sentence.steps.last_mut().and_then(|last| take!(last.clause, AdjunctKind::Condition(_))));
            let Some(Adjunct { kind: AdjunctKind::Condition(stated), .. }) = stated else {
                return nothing_replaced(instead);
            };
            let condition = self.condition(&stated)?;
            self.require_knowable(&stated, &condition, Tested::Before)?;
            return self.displace(script, condition, instead, vec![sentence]);
        }
        // "This deals 1 Bonus Damage" holds for the damage before it too.
        let is_bonus = |clause: &Clause| {
            clause.main_verb() == Verb::Deal
                && is_statement(clause)
                && clause.subject_noun().is_some_and(Noun::names_card)
        };
        let is_throughout =
            follows(&sentence).is_none() && sentence.steps.first().is_some_and(|step| is_bonus(&step.clause));
        let test =
            |this: &mut Self| looks_back.as_ref().and_then(|words| this.trying(|this| this.condition(words)).ok());
        let tested = test(self);
        let effect = self.sentence(sentence, later)?;
        if let (Some(words), Effect::If { condition, then, otherwise: None }) = (&looks_back, &effect)
            && let Some(change) = script.effects.last_mut().and_then(last_change)
        {
            self.require_knowable(words, condition, Tested::Before)?;
            return self.judge_before(change, condition.clone(), (**then).clone(), later);
        }
        let tested = tested.or_else(|| test(self));
        looks_back
            .zip(tested)
            .map_or(Ok(()), |(words, condition)| self.require_knowable(&words, &condition, Tested::After))?;
        script.effects.insert(if is_throughout { 0 } else { script.effects.len() }, effect);
        Ok(())
    }

    /// The branch with the offer that "if you don't" is about. Who was never made it has not turned it down.
    fn offered_in<'e>(&self, last: &'e mut Effect, sentence: &Sentence) -> Option<&'e mut Effect> {
        let attempt = in_reach(&self.discourse.attempts, sentence.span)
            .into_iter()
            .next()
            .filter(|_| follows(sentence) == Some(false))?;
        let then = match last {
            Effect::Sequence { effects } => return self.offered_in(effects.last_mut()?, sentence),
            Effect::If { then, otherwise: None, .. } => then,
            _ => return None,
        };
        let is_inside = scope::reads(&attempt.item.done).iter().any(|var| scope::writes(&**then).contains(var));
        if !is_inside
            || sentence.instead.is_some()
            || !then.contains_node(|node| matches!(node, Node::Effect(Effect::May { .. })))
        {
            return None;
        }
        if self.offered_in(&mut then.clone(), sentence).is_some() {
            self.offered_in(then, sentence)
        } else {
            Some(then)
        }
    }

    /// "Stun a unit. If it was already stunned, ...": the condition is tested before the instruction that would hide it.
    fn judge_before(
        &mut self,
        change: &mut Effect,
        condition: Condition,
        then: Effect,
        later: &mut VecDeque<Sentence>,
    ) -> Lowered<()> {
        let mut otherwise = vec![take(change)];
        let then = sequence(vec![again(&otherwise[0]), then]);
        if let Some(mut sentence) = later.pop_front_if(|next| opens_otherwise(next)) {
            sentence.leads.remove(0);
            otherwise.push(self.sentence(sentence, later)?);
        }
        *change = when(condition, then, Some(sequence(otherwise)));
        Ok(())
    }

    /// One sentence, from its first unread opening phrase on. A delayed ability may take later sentences too.
    pub(super) fn sentence(&mut self, mut sentence: Sentence, later: &mut VecDeque<Sentence>) -> Lowered<Effect> {
        let lasts = |lead: &mut Adjunct| {
            matches!(&lead.kind, AdjunctKind::Duration(_))
                || matches!(&lead.kind, AdjunctKind::During(time) if is_upcoming(time))
        };
        let mut stated = sentence.leads.extract_if(.., lasts).next();
        // With a duration, "you may play it" is a permission and no offer.
        if let [Step { clause, .. }] = &mut sentence.steps[..]
            && clause.mood.modal == Some(Modal::May)
            && sentence.leads.is_empty()
        {
            clause.adjuncts.extend(stated.take_if(|_| {
                matches!(clause.verb.verb, Verb::Play | Verb::Hide | Verb::Look | Verb::Move | Verb::Ambush)
            }));
        }
        // "Draw 1 for each unit this kills" has to wait, as "For each unit this kills, draw 1" does.
        if let ([], [Step { clause, .. }]) = (&sentence.leads[..], &mut sentence.steps[..]) {
            let each = take!(clause, AdjunctKind::ForEach(each) if super::block::counts_own_kills(each));
            sentence.leads.extend(
                each.map(|it| Adjunct { span: Span { start: sentence.span.start, end: sentence.span.start }, ..it }),
            );
        }
        if let Some(stated) = stated {
            self.discourse.loose_duration =
                Some(LooseDuration { duration: self.lasting(&stated)?, span: stated.span, is_used: false });
        }
        self.distribute(&mut sentence)?;
        let Some(lead) = sentence.leads.first() else { return self.core(sentence, None) };
        // "When you burn a unit this way" looks back at the instruction before it.
        if let AdjunctKind::Occasions(list) = &lead.kind
            && let Some(ast::Occasion { kind: OccasionKind::When(facts), span }) = list.sole()
            && facts.items.iter().any(|fact| fact.says(Adverb::ThisWay))
        {
            let condition = self.facts(*span, facts)?;
            sentence.leads.remove(0);
            return Ok(when(condition, self.sentence(sentence, later)?, None));
        }
        if crate::ability::opens_delayed(lead) {
            return self.establish(sentence, later);
        }
        let Adjunct { span, kind } = sentence.leads.remove(0);
        if let Some(events) = self.own_kill(span, &kind, sentence.span)? {
            return self.reflexive_sentence(events, sentence);
        }
        match kind {
            AdjunctKind::Condition(Conditional { connective: Connective::While, .. }) => {
                sentence
                    .steps
                    .iter_mut()
                    .for_each(|step| step.clause.adjuncts.push(Adjunct { span, kind: kind.clone() }));
                self.sentence(sentence, later)
            }
            // Damage kills in the cleanup after the effect, so only then is it known what has survived.
            AdjunctKind::Condition(Conditional { connective: Connective::If, ref facts, .. })
                if let Some(fact) = facts.sole().filter(|it| it.main_verb() == Verb::Survive) =>
            {
                self.if_it_survives(fact.clone(), sentence)
            }
            AdjunctKind::Condition(condition) => self.provided(&condition, |this| this.sentence(sentence, later)),
            AdjunctKind::ForEach(each) => {
                // "For each unit, if it ..., kill it. Otherwise, stun it."
                let is_case = matches!(sentence.leads.first(), Some(Adjunct { kind: AdjunctKind::Condition(_), .. }));
                let otherwise = later.pop_front_if(|next| is_case && opens_otherwise(next));
                let words = otherwise.as_ref().map_or(sentence.span, |next| sentence.span.to(next.span));
                self.for_each(span, &each, words, |this| match otherwise {
                    Some(otherwise) => {
                        this.script(vec![Sentence { span: span.then(sentence.span), ..sentence }, otherwise])
                    }
                    None => this.sentence(sentence, later),
                })
            }
            AdjunctKind::TurnOrder(first) if sentence.leads.is_empty() => self.core(sentence, Some(first)),
            _ => unsupported(span),
        }
    }

    fn core(&mut self, sentence: Sentence, first: Option<FirstPlayer>) -> Lowered<Effect> {
        let Sentence { span, is_sequel: _, leads: _, steps, block, instead, names_card: _ } = sentence;
        if let Some(instead) = instead {
            return nothing_replaced(instead);
        }
        let effect = self.sentence_steps(steps, first)?;
        if first.is_some() && !matches!(crate::build::steps(effect.clone()).first(), Some(Effect::By { .. })) {
            return unsupported(span);
        }
        Ok(sequence([Ok(effect)].into_iter().chain(block.map(|block| self.block(block))).collect::<Lowered<_>>()?))
    }
}

/// "If it's not," only denies the condition before it.
fn denial_as_otherwise(sentence: &mut Sentence) {
    let is_bare = |fact: &Clause| {
        let is_empty = fact.object.is_none() && fact.adjuncts.is_empty() && fact.verb.state.is_none();
        is_empty
            && fact.main_verb() == Verb::Be
            && fact.mood.is_negated
            && fact.subject_noun().is_some_and(|it| it.pronoun().is_some() || it.kind == NounKind::Me)
    };
    if let Some(lead) = sentence.leads.first_mut()
        && matches!(&lead.kind, AdjunctKind::Condition(Conditional { connective: Connective::If, facts, .. }) if facts.sole().is_some_and(is_bare))
    {
        lead.kind = AdjunctKind::Otherwise;
    }
}

/// A sentence's condition on how something was.
fn past_condition(sentence: &Sentence) -> Option<Conditional> {
    let adjuncts = sentence.leads.iter().chain(sentence.steps.iter().flat_map(|step| &step.clause.adjuncts));
    let conditions =
        adjuncts.filter_map(|it| if let AdjunctKind::Condition(condition) = &it.kind { Some(condition) } else { None });
    conditions
        .chain(sentence.steps.iter().filter_map(|step| step.condition.as_ref()))
        .find(|it| it.facts.items.iter().any(asks_how_it_was))
        .cloned()
}

/// "Deal 2 to a unit, or 4 if it's stunned" is two sentences, of which this takes the second.
fn alternative(sentence: &mut Sentence) -> Option<Sentence> {
    let [_, last] = &sentence.steps[..] else { return None };
    let is_alternative = last.joiner == Joiner::Or
        && last.clause.shape == Shape::Gapped
        && sentence.leads.is_empty()
        && sentence.block.is_none();
    let instead = last
        .clause
        .adjuncts
        .iter()
        .find(|it| {
            is_alternative && matches!(it.kind, AdjunctKind::Condition(Conditional { connective: Connective::If, .. }))
        })?
        .span;
    let step = Step { joiner: Joiner::Then, ..sentence.steps.pop()? };
    Some(Sentence { steps: vec![step], instead: Some(instead), ..sentence.clone() })
}

/// "Counter it and banish it instead of putting it in the trash" is two sentences, of which this takes the second.
fn amendment(sentence: &mut Sentence) -> Option<Sentence> {
    let is_later = sentence.steps.len() > 1 && sentence.block.is_none();
    let step = sentence.steps.pop_if(|last| {
        is_later && last.joiner == Joiner::And && has!(last.clause, AdjunctKind::InsteadOf(place) if place.is_zones())
    })?;
    Some(Sentence {
        span: step.clause.span.to(sentence.span),
        leads: Vec::new(),
        steps: vec![Step { joiner: Joiner::Then, ..step }],
        ..sentence.clone()
    })
}

/// The last instruction of an effect, if it changes a thing that stays on the board.
fn last_change(effect: &mut Effect) -> Option<&mut Effect> {
    if let Effect::Sequence { effects } = effect {
        return effects.last_mut().and_then(last_change);
    }
    let changes = changes_of(effect);
    (matches!(effect, Effect::Record { .. }) && !changes.is_empty() && !changes.contains(Changes::ZONE))
        .then_some(effect)
}

/// The "otherwise" of the last "if" that has none yet.
fn open_branch(effect: &mut Effect) -> Option<&mut Option<Box<Effect>>> {
    match effect {
        Effect::If { otherwise: otherwise @ None, .. } => Some(otherwise),
        Effect::If { otherwise: Some(other), .. } => open_branch(other),
        Effect::Sequence { effects } => effects.last_mut().and_then(open_branch),
        _ => None,
    }
}

/// Whether a sentence goes on speaking of the thing just named: "It can't be countered", "If that spell would ...".
fn is_about_next(sentence: &Sentence) -> bool {
    let lead = sentence.leads.iter().find_map(|lead| match &lead.kind {
        AdjunctKind::Condition(Conditional { facts, .. }) | AdjunctKind::As(facts) => facts.items.first(),
        AdjunctKind::Occasions(list) if let OccasionKind::When(facts) = &list.items[0].kind => facts.items.first(),
        _ => None,
    });
    let subject = lead.or(sentence.steps.first().map(|step| &step.clause)).and_then(Clause::subject_noun);
    subject.is_some_and(|it| {
        it.pronoun() == Some(Pronoun::It) || it.determiner() == Some(&Determiner::That) && !it.names_players()
    })
}
