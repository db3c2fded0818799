//! The clauses of one sentence, as an effect: who does them, in what order, at what cost and on what condition.

use super::action::either;
use super::attachment::{last_instruction, narrow_or_wide, same_subject, share_durations, start_of_cost};
use super::performer::is_players;
use crate::amount::cost_of;
use crate::prelude::*;
use crate::statement::{is_deed, is_statement};

impl Lowerer<'_> {
    pub(super) fn sentence_steps(&mut self, mut steps: Vec<Step>, first: Option<FirstPlayer>) -> Lowered<Effect> {
        super::causative::require_one_doer(&steps)?;
        share_durations(&mut steps)?;
        super::share_minimum(&mut steps);
        self.steps(&mut steps, first)
    }

    fn steps(&mut self, steps: &mut [Step], first: Option<FirstPlayer>) -> Lowered<Effect> {
        let Some(step) = steps.first_mut() else { return Ok(Effect::NOTHING) };
        // A condition before an instruction holds for the rest of the sentence (135.2.b.5.b).
        if let Some(condition) = step.condition.take() {
            // What a toss came to is asked case by case.
            let is_case = |it: &Conditional| it.facts.sole().is_some_and(crate::house::asks_outcome);
            if let Some(next) = steps.iter().position(|it| {
                is_case(&condition) && it.joiner != Joiner::Or && it.condition.as_ref().is_some_and(is_case)
            }) {
                let (case, later) = steps.split_at_mut(next);
                return Ok(sequence(vec![
                    self.provided(&condition, |this| this.steps(case, first))?,
                    self.steps(later, None)?,
                ]));
            }
            return self.provided(&condition, |this| this.steps(steps, first));
        }
        let (lead, own) = (&steps[0].clause, same_subject(steps));
        // What follows "you may" or a cost in its sentence depends on it, whoever does it, unless it is a new offer.
        let is_yours = lead.subject_noun().map_or(lead.subject.is_none(), |subject| subject.kind == NounKind::You)
            && is_deed(lead);
        let depends = is_yours
            && (lead.mood.modal == Some(Modal::May) || steps[..own].iter().any(|step| step.joiner == Joiner::To));
        let offer = steps.iter().skip(1).position(|step| {
            step.joiner == Joiner::And && step.clause.mood.modal == Some(Modal::May) && step.clause.subject.is_some()
        });
        let end = if depends { offer.map_or(steps.len(), |offer| offer + 1) } else { own };
        let (segment, later) = steps.split_at_mut(end);
        // In "each player discards 1 and draw 1", an "s" may be missing.
        if let Some(next) =
            later.first().filter(|it| it.joiner == Joiner::And && !it.is_set_off && it.clause.subject.is_none())
            && let Some(doer) =
                segment[0].clause.subject_noun().filter(|it| it.names_players() && it.kind != NounKind::You)
        {
            let verb = quote(next.clause.verb.span);
            return ambiguous(
                next.clause.verb.span,
                &[format!("{} ... and {verb}s", quote(doer.span)), format!("and you {verb}")],
            );
        }
        let attempts = self.discourse.attempts.len();
        let current = self.name_current_player(segment)?;
        let lead = &segment[0].clause;
        let deals = lead.main_verb() == Verb::Deal
            && is_deed(lead)
            && lead.subject_noun().is_some_and(|it| self.is_players_deed(it, lead));
        let mut effect = match deals || is_players(lead) {
            true => self.performed(segment, first)?,
            false => self.as_you(segment[0].clause.subject.is_none(), |this| this.costed(segment))?,
        };
        if let Some(var) = current.filter(|var| scope::reads(&effect).contains(var)) {
            effect = sequence(vec![naming(Selector::Performer, var), effect]);
        }
        match later.first().map(|next| next.joiner) {
            None => Ok(effect),
            Some(Joiner::To) => unsupported(later[0].clause.span),
            Some(Joiner::Or) => {
                let other = self.steps(later, None)?;
                self.join_attempts(attempts, Junction::Or);
                Ok(either(vec![effect, other]))
            }
            Some(Joiner::And | Joiner::Then) => Ok(sequence(vec![effect, self.steps(later, None)?])),
        }
    }

    /// "X to Y": X is the cost of all that follows.
    pub(super) fn costed(&mut self, steps: &mut [Step]) -> Lowered<Effect> {
        let own = same_subject(steps);
        let conditional = steps[..own].iter().skip(1).position(|step| step.condition.is_some()).map(|index| index + 1);
        let to = steps[..conditional.unwrap_or(own)]
            .iter()
            .skip(1)
            .position(|step| step.joiner == Joiner::To)
            .map(|to| to + 1);
        let Some(to) = to else {
            let (now, later) = steps.split_at_mut(conditional.unwrap_or(own));
            if let Some(next) = later.first_mut().filter(|_| conditional.is_some()) {
                next.clause.subject.clone_from(&now[0].clause.subject);
            }
            if later.first().is_some_and(|next| matches!(next.joiner, Joiner::Or | Joiner::To)) {
                return unsupported(later[0].clause.span);
            }
            return Ok(sequence(vec![self.runs(now)?, self.steps(later, None)?]));
        };
        let start = start_of_cost(steps, to);
        let (before, rest) = steps.split_at_mut(start);
        let (costs, rewards) = rest.split_at_mut(to - start);
        // In "choose an opponent to discard 1", the choosing is no price.
        if costs[0].clause.subject.is_some() || costs[costs.len() - 1].clause.main_verb().counts_as(Verb::Choose) {
            return unsupported(costs[0].clause.span);
        }
        let before = self.runs(before)?;
        let cost = self.steps_as_cost(costs)?;
        rewards[0].joiner = Joiner::Then;
        let mut reward = self.costed(rewards)?;
        // What is paid "to play me" is the whole price of it.
        if let Effect::Record { effect, .. } = &mut reward
            && let Effect::Play { cards: Objects::THIS, terms, .. } = &mut **effect
            && cost.steps.iter().all(|step| matches!(unrecorded(step), Effect::Pay { .. }))
        {
            terms.pricing.get_or_insert(Pricing::Ignoring { part: CostPart::Base });
        }
        Ok(sequence(vec![before, Effect::Costed { cost, effect: Box::new(reward) }]))
    }

    /// Clauses that are all paid, or of which one is.
    pub fn steps_as_cost(&mut self, steps: &[Step]) -> Lowered<Cost> {
        let (junction, attempts) = (junction_of(steps)?, self.discourse.attempts.len());
        if let Some(condition) = steps.iter().find_map(|step| step.condition.as_ref()) {
            return unsupported(condition.span);
        }
        let paid = steps.iter().map(|step| self.cost_step(step.clause.clone())).collect::<Lowered<_>>()?;
        if junction == Junction::Or {
            self.join_attempts(attempts, junction);
        }
        Ok(cost_of(junction, paid))
    }

    /// Clauses with one subject, of which those between one "then" and the next are a run.
    fn runs(&mut self, steps: &mut [Step]) -> Lowered<Effect> {
        let subject = steps.first().and_then(|step| step.clause.subject.clone());
        let (mut effects, mut party) = (Vec::new(), None);
        for run in steps.chunk_by_mut(|_, next| next.joiner != Joiner::Then) {
            let scopes = self.scopes(run)?;
            run.iter_mut().for_each(|step| step.clause.subject.clone_from(&subject));
            let mut rest = run;
            for (length, phrase) in scopes {
                let (own, later) = rest.split_at_mut(length);
                let mut lower = |this: &mut Self| this.run(own, &mut party);
                effects.push(match phrase {
                    Some(Adjunct { kind: AdjunctKind::Condition(condition), .. }) => {
                        let effect = lower(self)?;
                        self.provided(&condition, |_| Ok(effect))?
                    }
                    Some(Adjunct { kind: AdjunctKind::Occasions(moment), .. }) => {
                        self.at_moment(&moment, &mut lower)?
                    }
                    _ => lower(self)?,
                });
                rest = later;
            }
        }
        Ok(sequence(effects))
    }

    /// Cuts a run where a condition or a moment ends a clause: how many steps each part has, and its phrase.
    fn scopes(&mut self, run: &mut [Step]) -> Lowered<Vec<(usize, Option<Adjunct>)>> {
        let (mut scopes, mut start) = (Vec::new(), 0);
        for end in 0..run.len() {
            let clause = &mut run[end].clause;
            let is_skipped = clause.main_verb() == Verb::Skip;
            let Some(phrase) = take!(clause, AdjunctKind::Condition(Conditional { connective: Connective::If | Connective::Unless, .. }) | AdjunctKind::Occasions(_) if !is_skipped)
            else {
                continue;
            };
            let steps = &run[start..=end];
            let last = match junction_of(steps)? {
                // The condition in "2, or 4 if ..." is not that of the whole choice.
                Junction::Or if run[end].is_set_off || end + 1 < run.len() => return unsupported(phrase.span),
                Junction::Or => 0,
                Junction::And if end + 1 < run.len() && run[end + 1].joiner == Joiner::Or => {
                    return unsupported(phrase.span);
                }
                Junction::And => self.reach_back(steps, &phrase)?,
            };
            scopes.extend(
                [(last, None), (steps.len() - last, Some(phrase))].into_iter().filter(|(length, _)| *length > 0),
            );
            start = end + 1;
        }
        scopes.extend((start < run.len()).then_some((run.len() - start, None)));
        Ok(scopes)
    }

    /// The first of the steps that a phrase after the last belongs to.
    fn reach_back(&self, steps: &[Step], phrase: &Adjunct) -> Lowered<usize> {
        let last = last_instruction(steps);
        let gapped = steps.len() - 1;
        if matches!(phrase.kind, AdjunctKind::Condition(_)) {
            // "Deal 2 to a unit and 1 to another if ..." is one instruction, unless a comma parts it.
            return Ok(if gapped > last && steps[gapped].is_set_off { gapped } else { last });
        }
        let refers_back = |step: &Step| {
            step.clause.object.as_ref().is_some_and(|object| match &object.kind {
                TermKind::Noun(noun) | TermKind::ControlOf(noun) => {
                    noun.pronoun().is_some() || noun.names_card() || noun.determiner() == Some(&Determiner::That)
                }
                _ => false,
            })
        };
        match last.checked_sub(1).map(|before| &steps[before]) {
            // Nobody gains control only to lose it at once.
            Some(before)
                if before.clause.main_verb() == Verb::Lose && object_is!(before.clause, TermKind::ControlOf(_)) =>
            {
                Ok(last - 1)
            }
            Some(before)
                if refers_back(before)
                    && refers_back(&steps[last])
                    && !steps[last].is_set_off
                    && !is_statement(&before.clause) =>
            {
                narrow_or_wide(steps, last, phrase.span)
            }
            _ => Ok(last),
        }
    }

    fn run(&mut self, run: &mut [Step], party: &mut Option<Party>) -> Lowered<Effect> {
        let (junction, attempts) = (junction_of(run)?, self.discourse.attempts.len());
        let (mut effects, mut start) = (Vec::<Effect>::new(), self.context.clause);
        let is_joint = run.len() > 1 && junction == Junction::And;
        let at_once = run.last_mut().and_then(|last| take!(last.clause, AdjunctKind::AtOnce if is_joint));
        for Step { clause, .. } in run {
            // "Buff it too" only says that this adds to what came before.
            if !self.discourse.attempts.is_empty()
                && clause.main_verb() != Verb::Be
                && clause.take_adverb(Adverb::Also).is_some()
            {
                self.require_plain_addition(clause)?;
            }
            let is_gapped = clause.shape == Shape::Gapped;
            start = if is_gapped { start } else { clause.span.start };
            let effect = self.within(|context| context.clause = start, |this| this.step_or_follow_up(clause, party))?;
            clause.finish()?;
            // Damage or moves that share one verb happen at once (370.1.a.2).
            match effects.last_mut().filter(|_| {
                is_gapped && junction == Junction::And && matches!(clause.main_verb(), Verb::Deal | Verb::Move)
            }) {
                Some(Effect::Together { effects }) => effects.push(effect),
                Some(last) => *last = Effect::Together { effects: vec![take(last), effect] },
                None => effects.push(effect),
            }
        }
        if let Some(at_once) = at_once {
            let is_event = |it: &Effect| {
                matches!(unrecorded(it), Effect::Perform { objects, .. } if !matches!(objects.selector(), Selector::Top { .. }))
                    || matches!(
                        unrecorded(it),
                        Effect::Deal { .. } | Effect::Move { .. } | Effect::Put { order: None, .. }
                    )
            };
            return if effects.iter().all(is_event) {
                Ok(Effect::Together { effects })
            } else {
                unsupported(at_once.span)
            };
        }
        if junction == Junction::And {
            return Ok(sequence(effects));
        }
        self.join_attempts(attempts, junction);
        Ok(either(effects))
    }

    /// With "also", a clause may be meant to share its dealer or its duration with the one before.
    fn require_plain_addition(&self, clause: &Clause) -> Lowered<()> {
        let follows = |verbs: &[Verb]| self.discourse.deeds.last().is_some_and(|deed| verbs.contains(&deed.item.verb));
        let is_it = clause.subject_noun().and_then(Noun::pronoun) == Some(Pronoun::It);
        if clause.main_verb() == Verb::Deal && is_it && follows(&[Verb::Deal]) {
            return ambiguous(clause.span, &["deal ...".into(), "that unit deals ...".into()]);
        }
        let is_endless = has!(clause, AdjunctKind::Gifts(_))
            && !has!(clause, AdjunctKind::Duration(_) | AdjunctKind::During(_))
            && self.discourse.loose_duration.is_none();
        if is_endless && follows(&[Verb::Give, Verb::Have, Verb::Gain]) {
            return Err(clause.lacks("for how long, such as \"this turn\""));
        }
        Ok(())
    }

    pub(super) fn step(&mut self, clause: &mut Clause, party: &mut Option<Party>) -> Lowered<Effect> {
        crate::house::attach_at_random(clause)?;
        if let Some(effect) = self.undergone(clause)? {
            return Ok(effect);
        }
        match clause.subject.clone() {
            _ if is_statement(clause) => self.imposed(clause, party),
            Some(subject) => self.done_by_things(clause, &subject),
            // "Gains 2 XP" is somebody's doing, and no order.
            None if clause.verb.is_inflected
                && self.context.performer == Performer::You
                && self.context.controller.is_none() =>
            {
                Err(clause.lacks("who"))
            }
            None if clause.mood == Mood::default() => self.action(clause),
            None if clause.mood == (Mood { modal: Some(Modal::May), ..Mood::default() }) => {
                Ok(Effect::May { effect: Box::new(self.action(clause)?) })
            }
            None => unsupported(clause.span),
        }
    }

    /// In "play it and buff it", the card has yet to arrive, so the buffing follows as a reflexive trigger (354.3).
    fn step_or_follow_up(&mut self, clause: &mut Clause, party: &mut Option<Party>) -> Lowered<Effect> {
        let has_played = self.discourse.deeds.iter().any(|deed| deed.item.is_card_played);
        if !has_played
            || !self
                .trying(|this| this.step(&mut clause.clone(), &mut party.clone()))
                .is_err_and(|it| it.rule == Some(crate::need::ARRIVAL))
        {
            return self.step(clause, party);
        }
        let words = clause.span;
        let effect = self.within(|context| context.resolution = words.start, |this| this.step(clause, party))?;
        if self.context.performer != Performer::You {
            return unsupported(words);
        }
        Ok(Effect::Reflexive { trigger: Box::new(trigger(Vec::new(), effect)) })
    }

    /// An effect with its "if" or "unless". "Unless" before a player's action lets them pay to stop it.
    pub(super) fn provided(
        &mut self,
        words: &Conditional,
        lower: impl FnOnce(&mut Self) -> Lowered<Effect>,
    ) -> Lowered<Effect> {
        let payment = &words.facts.items[0];
        let is_action = !payment.is_past()
            && (object_is!(payment, TermKind::Caused(_))
                || !matches!(payment.main_verb(), Verb::Have | Verb::Control | Verb::Own | Verb::Be | Verb::Do));
        let payer = payment.subject_noun().filter(|it| it.names_players() || it.pronoun() == Some(Pronoun::They));
        let Some(payer) = payer.filter(|_| words.connective == Connective::Unless && is_action) else {
            let condition = self.condition(words)?;
            return Ok(when(condition, lower(self)?, None));
        };
        let is_any = payer.determiner() == Some(&Determiner::Any)
            || payer.kind == NounKind::Anyone
            || payer.determiner() == Some(&Determiner::A);
        let (payers, number) = self.in_stance(if is_any { Stance::Test } else { self.context.stance }, |this| {
            this.counted_things(payer, Need::PLAYER)
        })?;
        self.focus(payer.span.then(words.span), payer.span, Selector::Performer, Number::One);
        let attempts = self.discourse.attempts.len();
        let pay = |clause: &Clause| match clause.shape {
            Shape::Full if clause.span != payment.span => unsupported(clause.span),
            _ if clause.mood.modal.is_some() => unsupported(clause.span),
            _ => self.within(
                |context| context.performer = Performer::Subject,
                |this| this.cost_step(Clause { subject: None, ..clause.clone() }),
            ),
        };
        let cost = cost_of(words.facts.junction, words.facts.items.iter().map(pay).collect::<Lowered<_>>()?);
        self.join_attempts(attempts, words.facts.junction);
        self.discourse.attempts[attempts..].iter_mut().for_each(|it| it.item.by = again(&payers));
        if payers != Selector::You && !is_any {
            self.mention(words.span, again(&payers), number, Salience::Topic);
        }
        let needs = if is_any { Payers::Any } else { Payers::All };
        Ok(Effect::Unless { payers: payers.sorted()?, needs, cost, effect: Box::new(lower(self)?) })
    }
}

/// How clauses are joined, which has to be in one way.
fn junction_of(steps: &[Step]) -> Lowered<Junction> {
    match steps.iter().skip(1).filter(|step| step.joiner == Joiner::Or).count() {
        0 => Ok(Junction::And),
        options if options + 1 == steps.len() => Ok(Junction::Or),
        _ => {
            let words = |steps: &[Step]| quote(steps[0].clause.span.to(steps[steps.len() - 1].clause.span)).opening();
            let parts = |at: Joiner| {
                steps
                    .chunk_by(|_, next| next.joiner != at)
                    .map(words)
                    .map(|part| format!("{part}."))
                    .collect::<Vec<_>>()
            };
            let whole = steps[0].clause.span.to(steps[steps.len() - 1].clause.span);
            ambiguous(
                whole,
                &[parts(Joiner::And).join(" "), format!("Choose one — - {}", parts(Joiner::Or).join(" - "))],
            )
        }
    }
}
