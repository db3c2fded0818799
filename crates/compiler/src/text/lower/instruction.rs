//! The clauses of one sentence, as an effect: who does them, in what order, at what cost and on what condition.

use rift_ir1::{Amount, CostPart, Effect, FirstPlayer, Pricing, Selector};
use rift_syntax::text::{Node, Rule};

use super::action::either;
use super::amount::how_many;
use super::clause::{Clause, Modal};
use super::cost::cost_of;
use super::event::Party;
use super::noun::{Quantifier, names_players};
use super::sentence::{Joiner, Step};
use super::statement::{is_deed, is_statement};
use super::{Junction, Lowered, Lowerer, Stance, Verb, fail, junction, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Rank};
use crate::text::sort::{Kinds, Need};
use crate::text::{ProblemKind, Span};

/// How many steps at the start share the first one's subject.
pub(super) fn same_subject(steps: &[Step<'_>]) -> usize {
    let Some((first, others)) = steps.split_first() else { return 0 };
    let lead = &first.clause;
    let is_singular = lead.word.token().inflected || lead.mood.is;
    let continues = |step: &Step<'_>| {
        let clause = &step.clause;
        let agrees = match lead.subject {
            None => true,
            Some(_)
                if clause.node.is(Rule::gapped)
                    || step.joiner == Joiner::To
                    || clause.word.token().inflected
                    || clause.mood != Default::default() =>
            {
                true
            }
            Some(subject) if names_players(subject) || subject.word() == "they" && is_deed(lead) => {
                lead.mood.modal.is_some() && is_deed(lead) || !is_singular && is_deed(lead)
            }
            Some(_) => {
                matches!(clause.verb, Verb::Have | Verb::Enter | Verb::Cost)
                    || is_statement(lead) && clause.object.is_none() && clause.has(Rule::gifts)
            }
        };
        clause.subject.is_none() && agrees
    };
    1 + others.iter().take_while(|step| continues(step)).count()
}

/// Whether a "for each" names one kind of thing, which can then be taken one at a time.
pub(super) fn counts_things(lead: Node<'_>) -> bool {
    lead.first().is(Rule::phrase) && lead.children().count() == 1
}

/// Whether a player carries the clause out.
fn is_players(clause: &Clause<'_>) -> bool {
    let is_player = |subject: Node<'_>| {
        names_players(subject)
            || subject.word() == "they"
                && clause.verb != Verb::Deal
                && (clause.object.is_some() && !is_statement(clause)
                    || matches!(clause.verb, Verb::Predict | Verb::Give))
    };
    clause.subject.is_some_and(is_player) && is_deed(clause)
}

impl Lowerer<'_> {
    pub(super) fn steps(&mut self, steps: &mut [Step<'_>], first: Option<FirstPlayer>) -> Lowered<Effect> {
        let mut effects = Vec::new();
        let mut rest = steps;
        while !rest.is_empty() {
            let lead = &rest[0].clause;
            let is_yours = lead.subject.is_none_or(|subject| subject.is(Rule::you));
            // What follows "you may" or a cost in its sentence depends on it, whoever does it.
            let own = same_subject(rest);
            let depends = is_yours
                && is_deed(lead)
                && (lead.mood.modal == Some(Modal::May) || rest[..own].iter().any(|step| step.joiner == Joiner::To));
            let (segment, later) = rest.split_at_mut(if depends { rest.len() } else { own });
            if let (Joiner::Or | Joiner::To, false) = (segment[0].joiner, effects.is_empty()) {
                return unsupported(segment[0].clause.node);
            }
            effects.push(if is_players(&segment[0].clause) {
                self.performed(segment, first)?
            } else {
                self.bargain(segment)?
            });
            rest = later;
        }
        Ok(sequence(effects))
    }

    /// Clauses with a player as their subject.
    fn performed(&mut self, steps: &mut [Step<'_>], first: Option<FirstPlayer>) -> Lowered<Effect> {
        let words = steps[0].clause.node.span().start..steps[steps.len() - 1].clause.node.span().end;
        let lead = &mut steps[0].clause;
        let Some(subject) = lead.subject.take() else { return unsupported(lead.node) };
        let modal = lead.mood.modal.take();
        self.clause = words.start;
        let extent = self.extent(subject, Need::PLAYER)?;
        let is_many =
            extent.number == Number::Many && !subject.is(Rule::pronoun) || extent.quantifier == Quantifier::Every;
        let players = self.select(subject, extent)?;
        let is_you = players == Selector::You && self.performer.is_none();
        let stance = if is_you && modal != Some(Modal::Must) || self.controls_ability(subject) {
            self.stance
        } else {
            Stance::Plain
        };
        let outer = if is_you { self.performer.clone() } else { self.performer.replace(subject.span()) };
        if !is_you && players != Selector::You {
            self.mention_in(subject.span().end..words.end, subject.span(), Selector::Performer, Number::One);
            self.mention_in(
                words.end..usize::MAX,
                subject.span(),
                again(&players),
                if is_many { Number::Many } else { Number::One },
            );
        }
        // In "their owners play them", each plays only their own.
        if let (Selector::Of { link, of }, true) = (&players, is_many) {
            let own = restrict(again(of), vec![link.is(Selector::Performer)]);
            self.mention_in(subject.span().end..words.end, subject.span(), own, Number::Many);
        }
        self.discourse.shared.extend(is_many.then_some(words));
        let effect = self.in_stance(stance, |this| this.bargain(steps));
        self.performer = outer;
        let effect = match (effect?, modal) {
            (effect, Some(Modal::May)) => Effect::May { effect: Box::new(effect) },
            (effect, None | Some(Modal::Must)) => effect,
            _ => return unsupported(subject),
        };
        Ok(match unrecorded(&effect) {
            Effect::Vote { options, .. } => Effect::Vote { players, options: options.clone() },
            _ if is_you => effect,
            _ => Effect::By { players, first, effect: Box::new(effect) },
        })
    }

    /// On a battlefield, the player of a trigger's leading "may" controls it (190.6.c), and so has targets.
    fn controls_ability(&self, subject: Node<'_>) -> bool {
        self.may_lead == Some(subject.span().start)
    }

    /// "X to Y": the clauses since the last "then" are the cost of all that follow.
    fn bargain(&mut self, steps: &mut [Step<'_>]) -> Lowered<Effect> {
        let own = same_subject(steps);
        let Some(to) = steps[..own].iter().skip(1).position(|step| step.joiner == Joiner::To).map(|to| to + 1) else {
            let (own, later) = steps.split_at_mut(own);
            let first = self.runs(own)?;
            return if later.is_empty() { Ok(first) } else { Ok(sequence(vec![first, self.steps(later, None)?])) };
        };
        let is_listed = |step: &Step<'_>| {
            step.joiner != Joiner::Then || !self.source[..step.clause.node.span().start].trim_end().ends_with("then")
        };
        let start = (1..to).rev().find(|index| !is_listed(&steps[*index])).unwrap_or(0);
        let (before, rest) = steps.split_at_mut(start);
        let (costs, rewards) = rest.split_at_mut(to - start);
        let mut effects: Vec<_> = (!before.is_empty()).then(|| self.runs(before)).transpose()?.into_iter().collect();
        let paid = costs.iter().map(|step| self.cost_step(step.clause.clone())).collect::<Lowered<Vec<_>>>()?;
        let cost =
            cost_of(if costs.iter().skip(1).any(|step| step.joiner == Joiner::Or) { vec![either(paid)] } else { paid });
        rewards[0].joiner = Joiner::Then;
        let mut reward = self.bargain(rewards)?;
        // What is paid "to play me" is the whole price of it.
        if let Effect::Record { effect, .. } = &mut reward
            && let Effect::Play { cards: Selector::This, terms, .. } = &mut **effect
            && cost.steps.iter().all(|step| matches!(unrecorded(step), Effect::Pay { .. }))
        {
            terms.pricing.get_or_insert(Pricing::Ignoring { part: CostPart::Base });
        }
        effects.push(Effect::Bargain { otherwise: None, payer: None, cost, effect: Some(Box::new(reward)) });
        Ok(sequence(effects))
    }

    /// Clauses with one subject. Those between one "then" and the next share what the last of them ends with.
    fn runs(&mut self, steps: &mut [Step<'_>]) -> Lowered<Effect> {
        let subject = steps[0].clause.subject;
        let mut effects = Vec::new();
        let mut party = None;
        for run in steps.chunk_by_mut(|_, next| next.joiner != Joiner::Then) {
            run.iter_mut().for_each(|step| step.clause.subject = subject);
            let last = &mut run[run.len() - 1].clause;
            let is_tail = |node: Node<'_>| {
                matches!(node.rule(), Rule::if_clause | Rule::unless_clause | Rule::moment | Rule::nth_time)
            };
            let tail = if last.verb == Verb::Skip { None } else { last.take_where(is_tail) };
            // The condition in "2, or 4 if ..." is not that of the whole choice.
            if let (Some(tail), [.., Step { joiner: Joiner::Or, clause }]) = (tail, &*run)
                && clause.node.is(Rule::gapped)
                && self.source[..clause.node.span().start].trim_end().ends_with(", or")
            {
                return unsupported(tail);
            }
            let mut lower = |this: &mut Self| this.run(run, &mut party);
            effects.push(match tail {
                None => lower(self)?,
                Some(tail) if matches!(tail.rule(), Rule::moment | Rule::nth_time) => self.delayed(tail, &mut lower)?,
                Some(tail) => {
                    let effect = lower(self)?;
                    self.unless_paid(tail, effect)?
                }
            });
        }
        Ok(sequence(effects))
    }

    fn run<'t>(&mut self, run: &mut [Step<'t>], party: &mut Option<Party<'t>>) -> Lowered<Effect> {
        let shared = run[run.len() - 1].clause.peek(Rule::duration).filter(|_| run.len() > 1);
        let mut effects: Vec<Effect> = Vec::new();
        for step in run.iter_mut() {
            let clause = &mut step.clause;
            if is_statement(clause)
                && !clause.has(Rule::duration)
                && (clause.subject.is_some()
                    || clause.node.is(Rule::gapped)
                    || clause.verb == Verb::Give && shared.is_some_and(|_| run_is_gapped(clause)))
            {
                clause.rest.extend(shared);
            }
            let effect = match clause.subject {
                _ if is_statement(clause) => self.imposed(clause, party)?,
                Some(subject) => self.done_by_things(clause, subject)?,
                None if clause.mood == Default::default() => self.action(clause)?,
                None => return unsupported(clause.node),
            };
            clause.finish()?;
            // Damage or moves that share one verb happen at once (370.1.a.2).
            match effects.last_mut() {
                Some(last) if clause.node.is(Rule::gapped) && matches!(clause.verb, Verb::Deal | Verb::Move) => {
                    match last {
                        Effect::Together { effects } => effects.push(effect),
                        _ => *last = Effect::Together { effects: vec![take(last), effect] },
                    }
                }
                _ => effects.push(effect),
            }
        }
        match run.iter().skip(1).filter(|step| step.joiner == Joiner::Or).count() {
            0 => Ok(sequence(effects)),
            options if options + 1 == effects.len() => Ok(either(effects)),
            _ => fail(
                ProblemKind::Unsupported,
                run[0].clause.node,
                "a sentence that mixes \"and\" with \"or\" can be read in two ways",
            ),
        }
    }

    /// "It deals damage ...", "I may be moved with it".
    fn done_by_things<'t>(&mut self, clause: &mut Clause<'t>, subject: Node<'t>) -> Lowered<Effect> {
        self.clause = clause.node.span().start;
        let is_source = clause.verb == Verb::Deal && !clause.is_passive();
        let need =
            if is_source && subject.word() == "this" { Need::OBJECT } else { Need::on_board(Kinds::UNIT, "do this") };
        if subject.is(Rule::harm) && clause.verb == Verb::Deal && subject.span() == subject.first().span() {
            clause.object = Some(subject.first());
            let source = self.occasion.filter(|_| subject.word() == "that").map(|replaced| bound(replaced.source));
            let effect = self.deal(clause, source)?;
            return self.record(clause, effect);
        }
        let things = self.things(subject, need)?;
        // Each of several units deals its own damage.
        if is_source
            && !clause.rest.iter().any(|node| node.has(Rule::each_other))
            && (subject.word() == "each" || clause.node.says("each"))
            && things != Selector::This
        {
            let var = self.var_like(subject, &things)?;
            self.focus_on(clause, subject.span(), bound(var), Number::Either);
            let effect = self.deal(clause, Some(bound(var)))?;
            return Ok(Effect::ForEach { each: things, var, effect: Box::new(effect) });
        }
        if things != Selector::This {
            self.focus_on(clause, subject.span(), again(&things), Number::Either);
        }
        let effect = match clause.verb {
            Verb::Deal if is_source => {
                let is_ability =
                    things == Selector::This && !self.this().contains(Kinds::UNIT) || things == Selector::Grantor;
                self.deal(clause, (!is_ability).then(|| things.clone()))?
            }
            Verb::Take | Verb::Deal if clause.unit() == Some("damage") => {
                Effect::Deal { source: None, amount: self.stated_amount(clause)?, to: things.clone() }
            }
            Verb::Move if clause.object.is_none() => {
                let to = clause.take(Rule::to).or_else(|| clause.take(Rule::at));
                self.move_to(clause, things.clone(), to)?
            }
            _ => return unsupported(clause.word),
        };
        let effect = self.record(clause, effect)?;
        if things != Selector::This {
            let number = if matches!(subject.word(), "they" | "we") || subject.last_token().inflected {
                Number::Many
            } else {
                Number::One
            };
            self.mention_in(clause.node.span().end..usize::MAX, subject.span(), again(&things), number);
        }
        match clause.mood.modal {
            Some(Modal::May) => Ok(Effect::May { effect: Box::new(effect) }),
            None if !clause.mood.negated => Ok(effect),
            _ => unsupported(clause.node),
        }
    }

    /// An effect with its "if" or "unless". "Unless" before a player's action lets them pay to stop it.
    pub(super) fn unless_paid(&mut self, clause: Node<'_>, effect: Effect) -> Lowered<Effect> {
        let facts = clause.first();
        let mut payment = Clause::new(facts.first())?;
        let is_action = !payment.mood.past
            && (payment.object_is(Rule::causative)
                || !matches!(payment.verb, Verb::Have | Verb::Control | Verb::Own | Verb::Be | Verb::Do));
        let payer = payment.subject.filter(|subject| names_players(*subject) || subject.word() == "they");
        let (true, Some(payer)) = (clause.is(Rule::unless_clause) && is_action, payer) else {
            return Ok(when(self.condition(clause)?, effect, None));
        };
        let player = self.things(payer, Need::PLAYER)?;
        self.mention_in(payer.span().end..clause.span().end, payer.span(), Selector::Performer, Number::One);
        payment.subject = None;
        let mut steps = vec![self.cost_step(payment)?];
        for more in facts.all(Rule::continued) {
            steps.push(self.cost_step(Clause::new(more)?)?);
        }
        if let Some(second) = facts.all(Rule::fact).nth(1) {
            return unsupported(second);
        }
        let cost = cost_of(if junction(facts)? == Junction::Or { vec![either(steps)] } else { steps });
        Ok(Effect::Bargain { otherwise: Some(Box::new(effect)), payer: Some(player), cost, effect: None })
    }

    /// "For each X, ...": the effect once for each thing.
    pub(super) fn for_each(
        &mut self,
        lead: Node<'_>,
        sentence: Node<'_>,
        lower: impl FnOnce(&mut Self) -> Lowered<Effect>,
    ) -> Lowered<Effect> {
        if !counts_things(lead) {
            return Ok(Effect::Times {
                times: self.amount(lead)?,
                effect: Box::new(self.in_stance(Stance::Plain, lower)?),
            });
        }
        let each = self.tested(lead.first(), Need::ANY)?;
        let var = self.var_like(lead, &each)?;
        self.mention_in(lead.span().end..sentence.span().end, lead.span(), bound(var), Number::One);
        let effect = Box::new(self.in_stance(Stance::Plain, lower)?);
        self.mention(sentence.span(), each.clone(), Number::Many, Rank::Weak);
        Ok(match how_many(each.clone()) {
            times @ Amount::Times { .. } => Effect::Times { times, effect },
            _ => Effect::ForEach { each, var, effect },
        })
    }

    /// In the phrases that measure a clause, "it" and "its" are first of all the clause's subject.
    pub(super) fn focus_on(&mut self, clause: &Clause<'_>, words: Span, subject: Selector, number: Number) {
        for phrase in clause.rest.iter().filter(|node| {
            matches!(node.rule(), Rule::equal_to | Rule::for_each | Rule::duration) || node.mentions("itself")
        }) {
            self.mention_in(phrase.span(), words.clone(), subject.clone(), number);
        }
    }
}

/// Whether a "give" is the first of several that share its verb.
fn run_is_gapped(clause: &Clause<'_>) -> bool {
    clause.has(Rule::gifts) && clause.peek(Rule::gifts).is_some_and(|gifts| gifts.has(Rule::might_change))
}
