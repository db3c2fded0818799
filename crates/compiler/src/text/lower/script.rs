//! Sentences of instructions, one after another, and how a later one bears on an earlier.

use std::collections::VecDeque;
use std::mem::discriminant;

use rift_ir1::{
    Action, Binding, Change, Condition, Duration, Effect, EventPattern, Filter, FirstPlayer, NodeMut, Power, Relation,
    Role, Selector, Spending, Zone,
};
use rift_syntax::text::{Node, Rule, Value};

use super::amount::{literal, stated_relation};
use super::clause::{Clause, nothing_replaced};
use super::cost::as_played;
use super::description::domain_of;
use super::gift::add_change;
use super::instruction::counts_things;
use super::past::{Tested, asks_how_it_was};
use super::place::zone_of;
use super::sentence::{Joiner, Outcome, Sentence};
use super::statement::is_statement;
use super::time::is_upcoming;
use super::trigger::awaits;
use super::{Host, Lowered, Lowerer, Stance, Verb, fail, part, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Seeks};
use crate::text::sort::{Holds, Kinds, Need};
use crate::text::{ProblemKind, Span, scope};

/// The effects so far, one for each sentence.
#[derive(Default)]
pub(super) struct Script {
    pub effects: Vec<Effect>,
    /// The words after the last sentence's "if", when it had one.
    branch: Option<Span>,
    /// Whether that was "if you do".
    is_done_branch: bool,
}

impl Lowerer<'_> {
    pub(super) fn script(&mut self, sentences: Vec<Sentence<'_>>) -> Lowered<Effect> {
        let mut script = Script::default();
        self.extend(&mut script, sentences.into(), None)?;
        Ok(sequence(script.effects))
    }

    /// Adds sentences to a script. `gate` is a dependent keyword that they all stand under.
    pub(super) fn extend(
        &mut self,
        script: &mut Script,
        mut sentences: VecDeque<Sentence<'_>>,
        gate: Option<Condition>,
    ) -> Lowered<()> {
        if let Some(gate) = gate {
            let replaces = sentences.front_mut().and_then(|first| first.instead.take());
            let is_endless = sentences.iter().any(|sentence| sentence.node.mentions("game"));
            let then = self.script(sentences.into())?;
            return match replaces {
                Some(instead) => self.displace(script, gate, then, instead, is_endless),
                None => {
                    script.effects.push(when(gate, then, None));
                    Ok(())
                }
            };
        }
        while let Some(sentence) = sentences.pop_front() {
            let outer = self.ambient.take();
            // What one case makes or chooses is not there to be spoken of in the next case.
            let is_case = sentence.opens_with(Rule::otherwise)
                || sentence.opens_with(Rule::if_clause) && sentence.follows_deed().is_none();
            match script.branch.take() {
                Some(branch) if sentence.follows_deed() == Some(Outcome::NotDone) && script.is_done_branch => {
                    self.discourse.close(&branch)
                }
                Some(branch) if is_case && !script.is_done_branch || sentence.opens_with(Rule::otherwise) => {
                    self.discourse.close_mentions(&branch)
                }
                _ => {}
            }
            script.is_done_branch = sentence.follows_deed() == Some(Outcome::Done);
            script.branch = sentence
                .leads
                .first()
                .filter(|_| is_case || script.is_done_branch)
                .map(|lead| lead.span().end..sentence.node.span().end);
            self.add_sentence(script, sentence, &mut sentences)?;
            self.end_sentence()?;
            self.ambient = outer;
        }
        Ok(())
    }

    fn add_sentence<'t>(
        &mut self,
        script: &mut Script,
        mut sentence: Sentence<'t>,
        later: &mut VecDeque<Sentence<'t>>,
    ) -> Lowered<()> {
        alternative(&mut sentence).into_iter().for_each(|second| later.push_front(second));
        let lasts = |lead: &mut Node<'_>| lead.is(Rule::duration) || is_upcoming(*lead);
        let stated = sentence.leads.extract_if(.., lasts).next();
        if let Some(duration) = stated {
            self.ambient = Some((self.duration(duration)?, duration.span(), false));
        }
        if let Some(usage) = sentence.block.filter(|block| block.is(Rule::usage) && sentence.leads.is_empty()) {
            return self.restrict_spending(script, usage);
        }
        if self.amends_counter(script, &sentence)? || self.exempts(script, &sentence)? {
            return Ok(());
        }
        if let Some(changes) = script.effects.last_mut().and_then(given_to_next).filter(|_| is_about_next(&sentence)) {
            let words = sentence.node;
            let abilities = self.apart(words, Host::Card(Kinds::CARD), |inner| inner.about_itself(sentence))?;
            add_change(changes, Change::Gain { abilities });
            return Ok(());
        }
        if let Some(otherwise) = sentence.take_lead(Rule::otherwise) {
            let effect = self.sentence(sentence, later)?;
            return match script.effects.last_mut().and_then(open_branch) {
                Some(branch) => {
                    *branch = Some(Box::new(effect));
                    Ok(())
                }
                None => {
                    fail(ProblemKind::NothingBefore, otherwise, "\"otherwise\" needs a sentence with \"if\" before it")
                }
            };
        }
        let looks_back = asks_how_it_was(&sentence);
        let is_replacement = sentence.leads.iter().any(|lead| lead.mentions("would") || lead.first().has(Rule::next));
        let Some(instead) = sentence.instead.take_if(|_| !is_replacement) else {
            // "This deals 1 Bonus Damage" holds for the damage before it too.
            let is_throughout = sentence.follows_deed().is_none()
                && sentence.steps.first().is_some_and(|step| {
                    step.clause.verb == Verb::Deal
                        && is_statement(&step.clause)
                        && step.clause.subject.is_some_and(|subject| subject.word() == "this")
                });
            let effect = self.sentence(sentence, later)?;
            if let (Some(words), Effect::If { condition, then, otherwise: None }) = (looks_back, &effect)
                && let Some(change) = script.effects.last_mut().and_then(last_change)
            {
                self.require_knowable(words, Tested::Before)?;
                return self.judge_before(change, condition.clone(), (**then).clone(), later);
            }
            looks_back.map_or(Ok(()), |words| self.require_knowable(words, Tested::After))?;
            script.effects.insert(if is_throughout { 0 } else { script.effects.len() }, effect);
            return Ok(());
        };
        let last = sentence.steps.last_mut().map(|step| &mut step.clause);
        let stated = sentence
            .leads
            .iter()
            .position(|lead| lead.is(Rule::if_clause))
            .map(|lead| sentence.leads.remove(lead))
            .or_else(|| last?.take(Rule::if_clause));
        let Some(stated) = stated else { return nothing_replaced(instead) };
        looks_back.map_or(Ok(()), |words| self.require_knowable(words, Tested::Before))?;
        let condition = self.condition(stated)?;
        let is_endless = sentence.node.mentions("game");
        self.is_restating = true;
        let effect = self.sentence(sentence, later);
        self.is_restating = false;
        let effect = effect?;
        self.displace(script, condition, effect, instead, is_endless)
    }

    /// "Stun a unit. If it was already stunned, ...": the condition is tested before the instruction that would hide it.
    fn judge_before<'t>(
        &mut self,
        change: &mut Effect,
        condition: Condition,
        then: Effect,
        later: &mut VecDeque<Sentence<'t>>,
    ) -> Lowered<()> {
        let mut otherwise = vec![take(change)];
        let then = sequence(vec![again(&otherwise[0]), then]);
        if let Some(mut sentence) = later.pop_front_if(|next| next.opens_with(Rule::otherwise)) {
            sentence.leads.remove(0);
            otherwise.push(self.sentence(sentence, later)?);
        }
        *change = when(condition, then, Some(sequence(otherwise)));
        Ok(())
    }

    /// "If ..., X instead": X takes the place of the last instruction of its own kind, or else of the last sentence.
    fn displace(
        &mut self,
        script: &mut Script,
        condition: Condition,
        mut then: Effect,
        instead: Node<'_>,
        is_endless: bool,
    ) -> Lowered<()> {
        let kind = discriminant(unrecorded(&then));
        let Some(last) = script.effects.len().checked_sub(1) else { return nothing_replaced(instead) };
        let index = script.effects.iter_mut().rposition(|effect| last_alike(effect, kind).is_some());
        let is_chain = matches!(&script.effects[last], Effect::If { otherwise: Some(_), .. });
        let usual = match index.filter(|_| !is_chain) {
            Some(index) => last_alike(&mut script.effects[index], kind),
            None => script.effects.last_mut(),
        };
        let Some(usual) = usual else { return nothing_replaced(instead) };
        // "Give it +4 [M] instead" lasts as long as what it takes the place of.
        if let (Some(old), Some(new @ Duration::Indefinite), false) = (lasting(usual), lasting(&mut then), is_endless) {
            *new = old.clone();
        }
        // Later words speak of whichever of the two was done.
        if let (Effect::Record { binds: old, .. }, Effect::Record { binds: new, .. }) = (&mut *usual, &mut then) {
            let (olds, news) = (old.clone(), new.clone());
            old.extend(news);
            new.extend(olds);
        }
        if let (Effect::Choose { what: old }, Effect::Choose { what: new }) = (unrecorded(usual), unrecorded(&then)) {
            self.mention_in(
                instead.span().end..usize::MAX,
                instead.span(),
                union(vec![again(old), again(new)]),
                Number::One,
            );
        }
        *usual = when(condition, then, Some(take(usual)));
        Ok(())
    }

    /// One sentence, from its first unread opening phrase on. A delayed ability may take later sentences too.
    pub(super) fn sentence<'t>(
        &mut self,
        mut sentence: Sentence<'t>,
        later: &mut VecDeque<Sentence<'t>>,
    ) -> Lowered<Effect> {
        let Some(&lead) = sentence.leads.first() else { return self.core(sentence, None) };
        // "When you burn a unit this way" looks back at the instruction before it.
        if lead.is(Rule::occasions) && lead.find(Rule::this_way).is_some() && lead.children().count() == 1 {
            sentence.leads.remove(0);
            let condition = self.condition(lead.first())?;
            return Ok(when(condition, self.sentence(sentence, later)?, None));
        }
        if matches!(lead.rule(), Rule::occasions | Rule::moment | Rule::frequency | Rule::as_clause)
            || lead.is(Rule::if_clause) && (lead.mentions("would") || awaits(lead))
        {
            return self.establish(sentence, later);
        }
        sentence.leads.remove(0);
        match lead.rule() {
            Rule::if_clause | Rule::for_each if let Some(event) = self.own_kill(lead, &sentence)? => {
                let sentences = match sentence
                    .block
                    .filter(|block| block.is(Rule::reflexive) && sentence.steps.is_empty() && sentence.leads.is_empty())
                {
                    Some(block) => Sentence::all(block.last())?,
                    None => vec![sentence],
                };
                self.reflexive(vec![event], sentences)
            }
            Rule::if_clause | Rule::unless_clause => {
                let effect = self.sentence(sentence, later)?;
                self.unless_paid(lead, effect)
            }
            Rule::for_each => self.for_each(lead, sentence.node, |this| this.sentence(sentence, later)),
            Rule::turn_order if sentence.leads.is_empty() => {
                self.core(sentence, Some(if lead.has(Rule::next) { FirstPlayer::Next } else { FirstPlayer::You }))
            }
            Rule::while_clause if let [step] = &mut sentence.steps[..] => {
                step.clause.rest.push(lead);
                self.sentence(sentence, later)
            }
            _ => unsupported(lead),
        }
    }

    fn core(&mut self, mut sentence: Sentence<'_>, first: Option<FirstPlayer>) -> Lowered<Effect> {
        if let Some(instead) = sentence.instead {
            return nothing_replaced(instead);
        }
        let mut effects: Vec<_> = (!sentence.steps.is_empty())
            .then(|| self.steps(&mut sentence.steps, first))
            .transpose()?
            .into_iter()
            .collect();
        if first.is_some() && !matches!(effects.first(), Some(Effect::By { .. })) {
            return unsupported(sentence.node);
        }
        if let Some(block) = sentence.block {
            effects.push(match block.rule() {
                Rule::effect_parameter => Effect::Parameter,
                Rule::modes => self.modes(block)?,
                Rule::offer => self.offer(block)?,
                Rule::cases => self.cases(block)?,
                Rule::gift_modes => self.gift_modes(block)?,
                Rule::reflexive => {
                    let mut effect = self.reflexive(Vec::new(), Sentence::all(block.last())?)?;
                    if let (Effect::Reflexive { trigger }, true) = (&mut effect, block.has(Rule::may)) {
                        trigger.may = Some(Selector::You);
                    }
                    match block.child(Rule::repetition) {
                        Some(times) => Effect::Times { times: self.repetition(times)?.1, effect: Box::new(effect) },
                        None => effect,
                    }
                }
                _ => return unsupported(block),
            });
        }
        Ok(sequence(effects))
    }

    /// "Do this:" is a new ability on the chain, with targets of its own (386).
    fn reflexive(&mut self, events: Vec<EventPattern>, sentences: Vec<Sentence<'_>>) -> Lowered<Effect> {
        let mut reflex = trigger(events, Effect::Parameter);
        self.fill_trigger(&mut reflex, sentences)?;
        Ok(Effect::Reflexive { trigger: Box::new(reflex) })
    }

    /// "If this kills it" and "for each unit this kills" wait for the cleanup in which damage kills (428.5.c).
    fn own_kill(&mut self, lead: Node<'_>, sentence: &Sentence<'_>) -> Lowered<Option<EventPattern>> {
        let Some(words) = lead.find(if lead.is(Rule::for_each) { Rule::gap } else { Rule::fact }) else {
            return Ok(None);
        };
        let clause = Clause::new(words)?;
        if clause.verb != Verb::Kill
            || lead.is(Rule::for_each) && !counts_things(lead)
            || clause.mood != Default::default()
            || clause.subject.is_none_or(|subject| subject.word() != "this")
        {
            return Ok(None);
        }
        if lead.is(Rule::if_clause) {
            return self.lone_event(words).map(Some);
        }
        self.claimed.push(words.span().start);
        let killed = self.tested(lead.first(), Need::MIGHT)?;
        let var = self.var_like(lead, &killed)?;
        self.mention_in(lead.span().end..sentence.node.span().end, lead.span(), bound(var), Number::One);
        let binds = vec![Binding { role: Role::Subject, var }];
        clause
            .finish()
            .map(|()| Some(EventPattern { with: Some(Selector::This), binds, ..event_on(Action::Kill, killed) }))
    }

    fn options(&mut self, block: Node<'_>) -> Lowered<Vec<Effect>> {
        let mut options = Vec::new();
        for mode in block.all(Rule::mode) {
            options.push(self.script(Sentence::all(mode.first())?)?);
            self.discourse.close(&mode.span());
        }
        Ok(options)
    }

    /// "An opponent chooses one —": they pick on resolution, and carry it out.
    fn offer(&mut self, block: Node<'_>) -> Lowered<Effect> {
        let chooser = block.first();
        let players = self.things(chooser, Need::PLAYER)?;
        self.mention_in(chooser.span().end..block.span().end, chooser.span(), Selector::Performer, Number::One);
        let outer = self.performer.replace(chooser.span());
        let options = self.in_stance(Stance::Plain, |this| this.options(block));
        self.performer = outer;
        match options? {
            options if options.len() > 1 => {
                Ok(Effect::By { players, first: None, effect: Box::new(Effect::Either { options }) })
            }
            _ => fail(ProblemKind::Unfinished, block, "there are too few modes to choose one of them"),
        }
    }

    fn modes(&mut self, block: Node<'_>) -> Lowered<Effect> {
        let modes = self.options(block)?;
        let number = part(block, Rule::quantity)?;
        let (fewest, count) = mode_range(number, u32::try_from(modes.len()).unwrap_or(u32::MAX))?;
        if count == 0 || modes.len() < 2 || count as usize > modes.len() || fewest > count {
            return fail(
                ProblemKind::Unfinished,
                number,
                format!("there are too few modes to choose {} of them", number.text()),
            );
        }
        let fresh = block
            .child(Rule::freshness)
            .map(|words| if words.says("turn") { this_turn() } else { Duration::Indefinite });
        let effect = Effect::Modes { count, fewest: (fewest < count).then_some(fewest), fresh, modes };
        Ok(if block.has(Rule::may) { Effect::May { effect: Box::new(effect) } } else { effect })
    }

    /// "Do the following based on its type": a reflexive trigger for each case that applies (387.1.b).
    fn cases(&mut self, block: Node<'_>) -> Lowered<Effect> {
        let card = self.owner(part(block, Rule::owner)?, Need::OBJECT)?;
        let mut cases = Vec::new();
        for case in block.all(Rule::case) {
            let label = case.first();
            let filter = match (label.rule(), &label.token().value) {
                (Rule::power, Value::Power(Power::Domain { domain })) => Filter::Domain { domain: *domain },
                (Rule::domain, _) => Filter::Domain { domain: domain_of(label)? },
                (Rule::kind, _) => self.kind(label)?.0,
                _ => return unsupported(label),
            };
            cases.push(when(
                is(card.clone(), vec![filter]),
                self.reflexive(Vec::new(), Sentence::all(case.last())?)?,
                None,
            ));
            self.discourse.close(&case.span());
        }
        Ok(sequence(cases))
    }

    /// "Use only to play spells", after an instruction that adds resources.
    fn restrict_spending(&mut self, script: &mut Script, usage: Node<'_>) -> Lowered<()> {
        let mut spending = Spending { on: None, during: None };
        for limit in usage.children() {
            match limit.rule() {
                Rule::used_resource => {}
                Rule::during => spending.during = Some(self.time(limit.first())?),
                Rule::spent_on => {
                    spending.on = Some(union(
                        limit
                            .children()
                            .map(|use_| self.tested(use_, Need::OBJECT).map(as_played))
                            .collect::<Lowered<_>>()?,
                    ))
                }
                _ => return unsupported(limit),
            }
        }
        let mut is_used = false;
        scope::each_mut(&mut script.effects, &mut |node| {
            if let NodeMut::Effect(Effect::Add { only, .. }) = node {
                (*only, is_used) = (Some(Box::new(spending.clone())), true);
            }
        });
        if is_used { Ok(()) } else { fail(ProblemKind::NothingBefore, usage, "nothing before this adds resources") }
    }

    /// "Return it to its owner's hand instead of putting it in their trash", after a counter.
    fn amends_counter(&mut self, script: &mut Script, sentence: &Sentence<'_>) -> Lowered<bool> {
        let Some(mut clause) = sentence
            .lone_clause()
            .filter(|clause| clause.peek(Rule::instead_of).is_some_and(|usual| usual.has(Rule::zone)))
            .cloned()
        else {
            return Ok(false);
        };
        let usual = clause.need(Rule::instead_of, "instead of what")?;
        let zone = match unrecorded(&self.action(&mut clause)?) {
            Effect::Put { zone, .. } if zone_of(usual.first())? == Zone::Trash => *zone,
            Effect::Banish { .. } => Zone::Banishment,
            Effect::Recycle { .. } => Zone::Deck,
            _ => return unsupported(usual),
        };
        let mut is_amended = false;
        scope::each_mut(&mut script.effects, &mut |node| {
            if let NodeMut::Effect(Effect::Counter { to, .. }) = node {
                (*to, is_amended) = (Some(zone), true);
            }
        });
        if is_amended { clause.finish().map(|()| true) } else { nothing_replaced(usual) }
    }

    /// "If ..., you don't kill a unit this way" leaves a player out of the instruction before it.
    fn exempts(&mut self, script: &mut Script, sentence: &Sentence<'_>) -> Lowered<bool> {
        let ([lead], [step], Some(Effect::By { players, .. })) =
            (&sentence.leads[..], &sentence.steps[..], script.effects.last_mut())
        else {
            return Ok(false);
        };
        let mut clause = step.clause.clone();
        let (true, Some(subject), Some(way)) =
            (lead.is(Rule::if_clause) && clause.mood.negated, clause.subject, clause.take(Rule::this_way))
        else {
            return Ok(false);
        };
        self.refer(way, Seeks::Objects(clause.verb))?;
        clause.object.take_if(|object| object.tokens().len() == 2 && object.word() == "a");
        let (spared, var) = (self.tested(subject, Need::PLAYER)?, self.var(subject, Holds::Kinds(Kinds::PLAYER))?);
        let exempt = every_filter(vec![Filter::Is { one_of: spared }, such_that(var, self.condition(*lead)?)]);
        *players = restrict(players.clone(), vec![not(exempt)]);
        clause.finish().map(|()| true)
    }
}

/// The fewest and the most that may be chosen, of so many modes.
fn mode_range(quantity: Node<'_>, modes: u32) -> Lowered<(u32, u32)> {
    let Some(count) = quantity.child(Rule::count) else {
        return match quantity.child(Rule::number) {
            Some(most) if literal(most)? == 2 => Ok((1, 2)),
            None if quantity.word() == "any" => Ok((0, modes)),
            None if modes == 2 => Ok((1, 2)),
            _ => unsupported(quantity),
        };
    };
    match (stated_relation(quantity)?, literal(count)?) {
        _ if count.tokens().len() > 1 || quantity.has(Rule::increment) => unsupported(quantity),
        (None | Some(Relation::Exactly), count) => Ok((count, count)),
        (Some(Relation::AtMost), most) => Ok((0, most)),
        (Some(Relation::AtLeast), fewest) => Ok((fewest, modes)),
        _ => unsupported(quantity),
    }
}

/// "Deal 2 to a unit, or 4 if it's stunned" is two sentences, of which this takes the second.
fn alternative<'t>(sentence: &mut Sentence<'t>) -> Option<Sentence<'t>> {
    let [_, last] = &sentence.steps[..] else { return None };
    let is_alternative = last.joiner == Joiner::Or && last.clause.node.is(Rule::gapped) && sentence.leads.is_empty();
    let instead = last.clause.peek(Rule::if_clause).filter(|_| is_alternative && sentence.block.is_none())?;
    let mut step = sentence.steps.pop()?;
    step.joiner = Joiner::Then;
    Some(Sentence { steps: vec![step], instead: Some(instead), ..sentence.clone() })
}

/// The last instruction of an effect, if it changes a thing that stays on the board.
fn last_change(effect: &mut Effect) -> Option<&mut Effect> {
    use Effect::*;
    if let Sequence { effects } = effect {
        return effects.last_mut().and_then(last_change);
    }
    let stays = matches!(
        unrecorded(effect),
        Ready { .. }
            | Exhaust { .. }
            | Stun { .. }
            | Buff { .. }
            | Empower { .. }
            | Disempower { .. }
            | Heal { .. }
            | Deal { .. }
            | Move { .. }
            | Recall { .. }
            | Give { .. }
            | Attach { .. }
            | Detach { .. }
    );
    stays.then_some(effect)
}

/// How long a change lasts.
fn lasting(effect: &mut Effect) -> Option<&mut Duration> {
    match effect {
        Effect::Record { effect, .. } => lasting(effect),
        Effect::Give { duration, .. } => Some(duration),
        _ => None,
    }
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

/// The last instruction of a kind that an effect carries out itself.
fn last_alike(effect: &mut Effect, kind: std::mem::Discriminant<Effect>) -> Option<&mut Effect> {
    if discriminant(unrecorded(effect)) == kind && !matches!(effect, Effect::Sequence { .. }) {
        return Some(effect);
    }
    match effect {
        Effect::Sequence { effects } => effects.iter_mut().rev().find_map(|step| last_alike(step, kind)),
        Effect::May { effect } | Effect::Bargain { effect: Some(effect), .. } => last_alike(effect, kind),
        _ => None,
    }
}

/// What an instruction gives to the next card that is played.
fn given_to_next(effect: &mut Effect) -> Option<&mut Vec<Change>> {
    match effect {
        Effect::Give { to: Selector::Next { .. }, changes, .. } => Some(changes),
        _ => None,
    }
}

/// Whether a sentence goes on speaking of the thing just named: "It can't be countered", "If that spell would ...".
fn is_about_next(sentence: &Sentence<'_>) -> bool {
    let first = sentence.node.find(Rule::subjects);
    first.is_some_and(|subject| subject.word() == "it" || subject.word() == "that" && !subject.mentions("player"))
}
