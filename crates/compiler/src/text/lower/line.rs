//! The lines of a card, as abilities.

use std::collections::VecDeque;

use rift_ir::{Ability, Action, Activation, Condition, Effect, Selector, Speed, Zone};
use rift_syntax::text::{Node, Rule};

use super::clause::{Clause, Modal, nothing_replaced};
use super::cost::cost_of;
use super::gift::add_change;
use super::instruction::same_subject;
use super::keyword::Gate;
use super::script::Script;
use super::sentence::{Joiner, Outcome, Sentence};
use super::statement::{Stated, is_statement};
use super::{Lowered, Lowerer, Stance, Verb, fail, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Deed, Placed};
use crate::text::sort::{Kinds, Need};
use crate::text::{Problem, ProblemKind, Span, unreadable};

/// What the lines so far have come to.
#[derive(Default)]
struct Sheet {
    abilities: Vec<(Ability, Span)>,
    /// A spell's instructions, which are one ability however many lines they take.
    script: Script,
    /// Where that ability stands among the others, and its words.
    instructions: Option<(usize, Span)>,
}

impl Lowerer<'_> {
    /// The abilities in a part of the source, and what is wrong with the lines that gave none.
    pub(super) fn lines(&mut self, part: Span) -> (Vec<(Ability, Span)>, Vec<Problem>) {
        let (mut sheet, mut problems) = (Sheet::default(), Vec::new());
        for line in rift_syntax::text::parse(self.source, part, &self.names) {
            let tree = match line {
                Ok(tree) => tree,
                Err(errors) => {
                    problems.extend(errors.into_iter().map(|error| unreadable::problem(error, self.source)));
                    continue;
                }
            };
            let (line, instructed) = (tree.root(), sheet.script.effects.len());
            (self.zone, self.ambient, self.performer, self.stance) = (None, None, None, Stance::Test);
            match self.ability(line.first(), Vec::new(), &mut sheet) {
                Ok(abilities) => sheet.abilities.extend(abilities.into_iter().map(|ability| (ability, line.span()))),
                Err(problem) => {
                    self.discourse.anaphors.retain(|anaphor| !line.span().contains(&anaphor.words.start));
                    problems.push(*problem);
                }
            }
            if sheet.script.effects.len() > instructed
                || sheet.instructions.is_some() && line.mentions("instead") && !line.mentions("cost")
            {
                sheet.instructions.get_or_insert((sheet.abilities.len(), line.span())).1.end = line.span().end;
            } else if self.this() != Kinds::SPELL || !line.find(Rule::extra_cost).is_some() {
                self.discourse.close(&line.span());
            }
        }
        if let Some((index, words)) = sheet.instructions {
            sheet.abilities.insert(index, (Ability::Instructions { effect: sequence(sheet.script.effects) }, words));
        }
        (sheet.abilities, problems)
    }

    /// An ability, under the keywords whose arrows stand before it.
    fn ability<'t>(&mut self, node: Node<'t>, mut gates: Vec<Node<'t>>, sheet: &mut Sheet) -> Lowered<Vec<Ability>> {
        gates.extend(node.all(Rule::gate).flat_map(Node::children));
        if node.is(Rule::gated) {
            return self.ability(node.last(), gates, sheet);
        }
        let (mut speed, mut conditions, mut wrapper) = (None, Vec::new(), None);
        for words in gates {
            match self.gate(words)? {
                Gate::Speed(stated) if node.is(Rule::activated) => speed = Some(stated),
                Gate::Dependent(condition) => conditions.push(condition),
                Gate::Effect(keyword) if node.is(Rule::sentences) && wrapper.is_none() => {
                    wrapper = Some((words, keyword))
                }
                Gate::Speed(_) => {
                    return fail(
                        ProblemKind::KeywordParameter,
                        words,
                        format!("with an arrow, {} goes before an ability that has a cost and a colon", words.text()),
                    );
                }
                Gate::Effect(_) => return unsupported(words),
            }
        }
        let gate = provided(conditions);
        let abilities = match (node.rule(), wrapper) {
            (_, Some((words, keyword))) => vec![self.keyword_with_effect(words, keyword, node)?],
            (Rule::keywords, _) => self.keywords(node)?,
            (Rule::activated, _) => vec![self.activated(node, speed)?],
            _ => return self.prose(Sentence::all(node)?.into(), gate, sheet),
        };
        Ok(under(gate, abilities))
    }

    fn keywords(&mut self, node: Node<'_>) -> Lowered<Vec<Ability>> {
        let last = node.all(Rule::keyword_use).last();
        let mut abilities = Vec::new();
        for words in node.all(Rule::keyword_use) {
            abilities.extend(self.keyword_use(words, node.child(Rule::sentences).filter(|_| Some(words) == last))?);
        }
        Ok(abilities)
    }

    fn activated(&mut self, node: Node<'_>, speed: Option<Speed>) -> Lowered<Ability> {
        let cost = self.cost(node.first())?;
        let (riders, sentences): (Vec<_>, Vec<_>) = Sentence::all(node.last())?.into_iter().partition(is_rider);
        if sentences.is_empty() {
            return fail(ProblemKind::Unfinished, node, "this ability has a cost and no effect");
        }
        let effect = self.in_stance(Stance::Target, |this| this.script(sentences))?;
        let mut activation =
            Activation { speed, cost, effect, condition: None, per_turn: None, riders: Vec::new(), zone: None };
        riders.into_iter().try_for_each(|rider| self.rider(rider, &mut activation))?;
        activation.zone = self.zone.take();
        if self.this() == Kinds::SPELL && activation.zone.is_none() {
            return fail(
                ProblemKind::WrongCardType,
                node.first(),
                "a spell is never on the board, so it cannot use an ability there",
            );
        }
        Ok(Ability::Activated { activation: Box::new(activation) })
    }

    /// A sentence about an activated ability: when it can be used, or what it costs.
    pub(super) fn rider(&mut self, mut sentence: Sentence<'_>, activation: &mut Activation) -> Lowered<()> {
        let Some(usage) = sentence.block.filter(|block| block.is(Rule::usage)) else {
            if !is_rider(&sentence) {
                return unsupported(sentence.node);
            }
            activation.riders.extend(self.in_stance(Stance::Test, |this| this.conditional(&mut sentence))?);
            return Ok(());
        };
        let mut conditions: Vec<_> = activation.condition.take().into_iter().collect();
        for limit in usage.children() {
            match limit.rule() {
                Rule::frequency => activation.per_turn = Some(self.per_turn(limit)?),
                _ => conditions.push(self.limit(limit)?),
            }
        }
        activation.condition = provided(conditions);
        Ok(())
    }

    /// Sentences with no cost before them.
    fn prose(
        &mut self,
        mut sentences: VecDeque<Sentence<'_>>,
        gate: Option<Condition>,
        sheet: &mut Sheet,
    ) -> Lowered<Vec<Ability>> {
        let mut abilities = Vec::new();
        let mut displaces = None;
        while let Some(mut sentence) = sentences.pop_front() {
            if sentence.node.find(Rule::extra_cost).is_some() {
                abilities.extend(self.additional_cost(sentence, &mut sentences)?);
            } else if self.is_instruction(&sentence, sheet) {
                sentences.push_front(sentence);
                let gate = gate.clone();
                self.in_stance(Stance::Target, |this| {
                    this.extend(&mut sheet.script, std::mem::take(&mut sentences), gate)
                })?;
            } else if let Some(event) = sentence.leads.iter().position(|lead| is_event(*lead)) {
                let outer: Vec<_> = sentence.leads.extract_if(..event, |lead| !lead.is(Rule::frequency)).collect();
                let conditions = outer.into_iter().map(|lead| self.standing_condition(lead)).collect::<Lowered<_>>()?;
                sentences.push_front(sentence);
                let is_lasting = sentences[0].opens_with(Rule::as_clause);
                let start = self.discourse.deeds.len();
                abilities.extend(under(provided(conditions), vec![self.reactive(sentences.drain(..).collect())?]));
                self.discourse.deeds[start..]
                    .iter_mut()
                    .for_each(|deed| deed.item.lasting = is_lasting || matches!(deed.item.verb, Verb::Name));
            } else if let Some(instead) = sentence.instead.take() {
                displaces = Some(instead);
                let usual = abilities.pop().or_else(|| sheet.abilities.pop().map(|(ability, _)| ability));
                abilities.push(self.displacing(sentence, usual, gate.clone(), instead)?);
            } else {
                let mut stated = self.conditional(&mut sentence)?;
                if let Some(next) = sentences.pop_front_if(|next| afterwards(next).is_some()) {
                    self.permit_then(&mut stated, &next)?;
                }
                abilities.extend(stated);
            }
            self.end_sentence()?;
        }
        Ok(if displaces.is_some() || abilities.is_empty() { abilities } else { under(gate, abilities) })
    }

    /// On a spell, whatever is not about playing the card, nor a trigger that works from another zone.
    fn is_instruction(&self, sentence: &Sentence<'_>, sheet: &Sheet) -> bool {
        if self.this() != Kinds::SPELL {
            return false;
        }
        let is_me = |noun: Node<'_>| matches!(noun.word(), "this" | "i" | "me" | "my") && !noun.is(Rule::duration);
        if let Some(lead) = sentence.leads.iter().find(|lead| is_event(**lead)) {
            let is_timed =
                sentence.leads.iter().any(|lead| lead.find(Rule::duration).is_some() || lead.mentions("next"))
                    || lead.first().is(Rule::moment) && lead.mentions("end") && !lead.mentions("your");
            let is_about_me = sentence.node.find(Rule::me).is_some()
                || sentence.node.mentions("this") && !sentence.node.find(Rule::duration).is_some();
            return is_timed || !is_about_me;
        }
        let Some(clause) = sentence.steps.first().map(|step| &step.clause) else {
            return !sentence.block_is(Rule::copies);
        };
        let is_first = sheet.script.effects.is_empty()
            || sentence.follows_deed().is_none()
                && sentence.node.span().start
                    == self.source[..sentence.node.span().start].rfind('\n').map_or(0, |newline| newline + 1);
        let about_me = clause.subject.is_some_and(is_me)
            || clause.object.is_some_and(is_me) && clause.subject.is_none_or(|subject| subject.is(Rule::you));
        let pays_to = sentence.steps.last().is_some_and(|last| {
            last.joiner == Joiner::To
                && matches!(last.clause.verb, Verb::Repeat | Verb::Play)
                && last.clause.object.is_some_and(is_me)
        });
        let is_static = match clause.verb {
            Verb::Ignore if clause.has(Rule::while_doing) => {
                clause.node.mentions("this") && !clause.has(Rule::duration)
            }
            Verb::Cost | Verb::Reduce | Verb::Increase | Verb::Ignore => about_me,
            Verb::Play => about_me && is_first,
            Verb::Have | Verb::Gain | Verb::Counter | Verb::Choose => clause.subject.is_some_and(is_me),
            Verb::Deal => about_me && is_statement(clause) && sentence.follows_deed().is_none(),
            _ => pays_to,
        };
        !is_static
    }

    /// "While ...", "if ..." or "during ..." before or after a statement.
    fn standing_condition(&mut self, words: Node<'_>) -> Lowered<Condition> {
        match words.rule() {
            Rule::unless_clause | Rule::outside_of | Rule::fight_here => self.condition(words),

            _ => self.limit(words),
        }
    }

    /// A sentence of statements, with the conditions before and after them.
    fn conditional(&mut self, sentence: &mut Sentence<'_>) -> Lowered<Vec<Ability>> {
        let mut leads = std::mem::take(&mut sentence.leads);
        if let Some(block) = sentence.block {
            let conditions = leads.into_iter().map(|lead| self.standing_condition(lead)).collect::<Lowered<_>>()?;
            return Ok(under(provided(conditions), vec![self.fixed_statement(block)?]));
        }
        let is_condition = |node: Node<'_>| {
            matches!(
                node.rule(),
                Rule::if_clause | Rule::while_clause | Rule::unless_clause | Rule::outside_of | Rule::fight_here
            ) && node.last_token().word != "already"
        };
        // In "I have +1 [M] and can't move unless ...", only the prohibition has the exception.
        if sentence.steps.len() > 1
            && let Some(step) =
                sentence.steps.pop_if(|step| step.clause.mood.negated && step.clause.has(Rule::unless_clause))
        {
            let mut second = Sentence { steps: vec![step], ..sentence.clone() };
            second.steps[0].clause.subject = second.steps[0].clause.subject.or(sentence.steps[0].clause.subject);
            let conditions = leads.into_iter().map(|lead| self.standing_condition(lead)).collect::<Lowered<_>>()?;
            return Ok(under(
                provided(conditions),
                [self.conditional(sentence)?, self.conditional(&mut second)?].concat(),
            ));
        }
        let last = sentence
            .steps
            .last_mut()
            .map(|step| &mut step.clause)
            .filter(|clause| !clause.rest.iter().any(|node| node.word() == "only"));
        let tail = last.and_then(|clause| {
            clause
                .take_where(is_condition)
                .or_else(|| (clause.mood.modal.is_none() && !clause.mood.negated).then(|| clause.take(Rule::during))?)
        });
        // "While a unit defends alone, it gets ..." is about every such unit.
        let about_each = leads
            .last()
            .is_some_and(|lead| lead.is(Rule::while_clause) && matches!(lead.first().word(), "a" | "another"))
            && sentence.steps[0].clause.subject.is_some_and(|subject| subject.word() == "it");
        let each = if about_each { leads.pop().map(|lead| self.such_things(lead)).transpose()? } else { None };
        let mut abilities = self.statements(sentence, each)?;
        let mut conditions = Vec::new();
        for words in leads.into_iter().chain(tail) {
            if !words.is(Rule::if_clause) || !self.entering_at(words, &mut abilities)? {
                conditions.push(self.standing_condition(words)?);
            }
        }
        Ok(under(provided(conditions), abilities))
    }

    /// The things of which a "while" clause is true.
    fn such_things(&mut self, lead: Node<'_>) -> Lowered<Selector> {
        match self.condition(lead)? {
            Condition::Compare { amount: rift_ir::Amount::Count { of }, .. } => Ok(*of),
            _ => unsupported(lead),
        }
    }

    fn statements(&mut self, sentence: &mut Sentence<'_>, mut each: Option<Selector>) -> Lowered<Vec<Ability>> {
        let (mut abilities, end) = (Vec::new(), sentence.node.span().end);
        let mut rest = &mut sentence.steps[..];
        if let Some(to) = rest
            .iter()
            .position(|step| step.joiner == Joiner::To)
            .filter(|to| to + 1 == rest.len() && rest[0].clause.mood.modal.is_some())
        {
            let (costs, action) = rest.split_at_mut(to);
            let priced = self.priced(costs, &mut action[0].clause)?;
            return action[0].clause.finish().map(|()| priced);
        }
        while !rest.is_empty() {
            let (segment, later) = rest.split_at_mut(same_subject(rest));
            let subject = segment[0].clause.subject;
            let mut party = each.take().zip(subject).map(|(selector, subject)| super::event::Party {
                words: subject.span(),
                quantifier: super::noun::Quantifier::Every,
                ..super::event::Party::known(selector, Kinds::UNIT)
            });
            let mut stated: Vec<Stated> = Vec::new();
            for step in segment {
                let clause = &mut step.clause;
                clause.subject = subject;
                let is_permission =
                    clause.mood.modal == Some(Modal::May) || clause.rest.iter().any(|node| node.word() == "only");
                if !is_statement(clause) && !is_permission
                    || subject.is_none() && clause.verb == Verb::Give && party.is_none()
                    || matches!(step.joiner, Joiner::Or | Joiner::To)
                {
                    return self.stray_instruction(clause);
                }
                let topic = self.topic(clause, party.as_ref())?;
                let mentions = self.discourse.mentions.len();
                let next = self.statement(clause, &topic)?;
                // A condition at the end of the sentence can speak of each thing too.
                self.discourse.mentions[mentions..]
                    .iter_mut()
                    .filter(|mention| mention.words == topic.words)
                    .for_each(|mention| mention.reach.end = end);
                clause.finish()?;
                match (stated.last_mut(), next) {
                    (
                        Some(Stated::Changes { subject, changes, .. }),
                        Stated::Changes { subject: same, each, changes: more },
                    ) if *subject == same && !crate::text::scope::reads(&more).contains(&each) => {
                        more.into_iter().for_each(|change| add_change(changes, change));
                    }
                    (_, next) => stated.push(next),
                }
                if topic.number != crate::text::discourse::Number::One
                    && topic.quantifier != super::noun::Quantifier::Definite
                {
                    self.mention_in(end..usize::MAX, topic.words.clone(), topic.selector.clone(), topic.number);
                }
                party = Some(topic);
            }
            abilities.extend(stated.into_iter().flat_map(|stated| self.passives(stated)));
            rest = later;
        }
        Ok(abilities)
    }

    fn stray_instruction<T>(&self, clause: &Clause<'_>) -> Lowered<T> {
        let message = format!("on {}, an instruction has to say when it happens", self.this().describe());
        let problem = Problem::new(ProblemKind::WrongCardType, clause.node.span(), message);
        Err(Box::new(problem.help("begin with \"When ...,\" or with a cost and a colon").rule("135.2.b")))
    }

    /// "[Level 6][>] I cost [4] less instead": while this holds, the statement before it does not.
    fn displacing(
        &mut self,
        mut sentence: Sentence<'_>,
        usual: Option<Ability>,
        gate: Option<Condition>,
        instead: Node<'_>,
    ) -> Lowered<Ability> {
        let Some(usual) = usual.filter(|usual| {
            matches!(usual, Ability::While { .. } | Ability::Passive { .. } | Ability::Replacement { .. })
        }) else {
            return nothing_replaced(instead);
        };
        match <[_; 1]>::try_from(under(gate, self.conditional(&mut sentence)?)) {
            Ok([Ability::While { condition, abilities, .. }]) => {
                Ok(Ability::While { condition, abilities, otherwise: vec![usual] })
            }
            _ => nothing_replaced(instead),
        }
    }

    /// "You may play this from your trash. Then banish it." (829.1.b.1)
    fn permit_then(&mut self, stated: &mut [Ability], next: &Sentence<'_>) -> Lowered<()> {
        let mut is_used = false;
        for ability in stated.iter_mut() {
            crate::text::scope::each_mut(ability, &mut |node| {
                if let rift_ir::NodeMut::Rule(rift_ir::Rule::Permit { terms, .. }) = node {
                    (terms.afterwards, is_used) = (afterwards(next), true);
                }
            });
        }
        if is_used { Ok(()) } else { unsupported(next.node) }
    }

    /// An additional cost (356.2), with what "if you do" then says about the card.
    fn additional_cost<'t>(
        &mut self,
        mut sentence: Sentence<'t>,
        later: &mut VecDeque<Sentence<'t>>,
    ) -> Lowered<Vec<Ability>> {
        let stated =
            sentence.take_lead(Rule::extra_cost).or_else(|| sentence.steps.last_mut()?.clause.take(Rule::extra_cost));
        let (Some(stated), Some(lead)) = (stated, sentence.steps.first().cloned()) else {
            return unsupported(sentence.node);
        };
        let optional = lead.clause.mood.modal == Some(Modal::May);
        let of = match (stated.child(Rule::objects), sentence.take_lead(Rule::as_clause)) {
            (Some(cards), None) => self.tested(cards, Need::new(Kinds::CARD, "be played"))?,
            (None, Some(as_played)) => match self.lone_event(as_played.first().first())? {
                rift_ir::EventPattern {
                    action: Action::Play,
                    subject: Some(Selector::This),
                    from: None,
                    to: None,
                    ..
                } => Selector::This,
                rift_ir::EventPattern {
                    action: Action::Play, subject: Some(cards), by, from: None, to: None, ..
                } => restrict(cards, by.map(|player| rift_ir::Filter::ControlledBy { player }).into_iter().collect()),
                _ => return unsupported(as_played),
            },
            _ => {
                return fail(
                    ProblemKind::Unfinished,
                    stated,
                    "this does not say what it is a cost of: \"as an additional cost to play me\"",
                );
            }
        };
        let payer = lead
            .clause
            .subject
            .filter(|_| of != Selector::This)
            .map(|payer| self.tested(payer, Need::PLAYER))
            .transpose()?;
        let of = restrict(
            of,
            payer
                .filter(|players| *players != all(rift_ir::Range::Players, Vec::new()))
                .map(|player| rift_ir::Filter::ControlledBy { player })
                .into_iter()
                .collect(),
        );
        let start = self.discourse.deeds.len();
        let paid =
            sentence.steps.iter().map(|step| self.cost_step(step.clause.clone())).collect::<Lowered<Vec<_>>>()?;
        let is_either = sentence.steps.iter().any(|step| step.joiner == Joiner::Or);
        let cost = cost_of(if is_either { vec![Effect::Either { options: paid }] } else { paid });
        for Placed { item: Deed { done, lasting, .. }, .. } in &mut self.discourse.deeds[start..] {
            (*done, *lasting) = (Some(Condition::Paid).filter(|_| optional), true);
        }
        let conditions = std::mem::take(&mut sentence.leads)
            .into_iter()
            .map(|lead| self.standing_condition(lead))
            .collect::<Lowered<_>>()?;
        let (mut then, mut effects) = (Vec::new(), Vec::new());
        while let Some(mut next) = later.pop_front_if(|next| {
            optional
                && next.follows_deed() == Some(Outcome::Done)
                && (self.this() != Kinds::SPELL
                    || next
                        .steps
                        .first()
                        .is_some_and(|step| matches!(step.clause.verb, Verb::Cost | Verb::Reduce | Verb::Ignore)))
        }) {
            next.leads.remove(0);
            if of != Selector::This {
                let (words, host) = (next.node, super::Host::Card(self.kinds(&of)));
                then.extend(self.apart(words, host, |inner| inner.as_paid_for(next))?);
                continue;
            }
            if next.steps.first().is_some_and(|step| is_statement(&step.clause) && step.clause.verb != Verb::Give) {
                then.extend(self.conditional(&mut next)?);
            } else {
                // An older wording of a play effect.
                let mut played = trigger(
                    vec![rift_ir::EventPattern { by: Some(Selector::You), ..event_on(Action::Play, Selector::This) }],
                    Effect::Parameter,
                );
                played.condition = Some(Condition::Paid);
                self.fill_trigger(&mut played, std::iter::once(next).chain(later.drain(..)).collect())?;
                effects.push(triggered(played));
            }
        }
        let rule = passive(rift_ir::Rule::AdditionalCost { of: super::cost::as_played(of), optional, cost, then });
        Ok(under(provided(conditions), vec![rule]).into_iter().chain(effects).collect())
    }

    /// A sentence in which "it" is the card that is being given the sentence.
    pub(super) fn about_itself(&mut self, mut sentence: Sentence<'_>) -> Lowered<Vec<Ability>> {
        let words = sentence.node.span();
        let itself = self.var_like(sentence.node, &Selector::This)?;
        self.mention_in(words.clone(), words, bound(itself), crate::text::discourse::Number::One);
        let abilities = if sentence.leads.iter().any(|lead| is_event(*lead)) {
            vec![self.reaction(vec![sentence])?.0]
        } else {
            self.conditional(&mut sentence)?
        };
        self.discourse.aliases.push((itself, Selector::This));
        Ok(abilities)
    }

    /// What "if they do" says of another card whose additional cost was paid: "they play it to this battlefield".
    fn as_paid_for(&mut self, sentence: Sentence<'_>) -> Lowered<Vec<Ability>> {
        let Some(mut clause) = sentence.lone_clause().filter(|clause| clause.verb == Verb::Play).cloned() else {
            return self.about_itself(sentence);
        };
        let place = clause.take(Rule::to).or_else(|| clause.take(Rule::at)).map(super::place::landmark);
        clause.object.take_if(|object| object.word() == "it");
        if !place.is_some_and(|place| matches!(place.word(), "this" | "here")) {
            return unsupported(clause.node);
        }
        let there = location_of(Selector::Grantor);
        let play = |location| rift_ir::EventPattern {
            to: Some(rift_ir::Place::At { location }),
            ..event_on(Action::Play, Selector::This)
        };
        let permit = rift_ir::Rule::Permit { event: Box::new(play(there.clone())), terms: Box::default() };
        clause
            .finish()
            .map(|()| vec![passive(permit), forbid(play(all(rift_ir::Range::Locations, vec![except(there)])))])
    }
}

/// Abilities that are active only under a condition, if there is one.
fn under(condition: Option<Condition>, abilities: Vec<Ability>) -> Vec<Ability> {
    match condition {
        Some(condition) => vec![provided_that(condition, abilities)],
        None => abilities,
    }
}

/// Whether an opening phrase names an event to trigger on or to replace.
fn is_event(lead: Node<'_>) -> bool {
    matches!(lead.rule(), Rule::occasions | Rule::moment | Rule::as_clause)
        || lead.is(Rule::if_clause) && (lead.mentions("would") || lead.find(Rule::stretch).is_some())
}

/// Whether a sentence is about its activated ability, rather than part of the effect.
fn is_rider(sentence: &Sentence<'_>) -> bool {
    let is_this_ability = |noun: Node<'_>| noun.word() == "this" && noun.mentions("ability");
    let about_cost = |clause: &Clause<'_>| {
        matches!(clause.verb, Verb::Cost | Verb::Reduce | Verb::Increase | Verb::Have)
            && clause.subject.or(clause.object).is_some_and(is_this_ability)
    };
    sentence
        .block
        .is_some_and(|block| block.is(Rule::usage) && !block.has(Rule::spent_on) && !block.has(Rule::used_resource))
        || sentence.steps.first().is_some_and(|step| about_cost(&step.clause))
}

/// Where "Then banish it" or "Then recycle it" sends a spell that a permission let be played.
fn afterwards(sentence: &Sentence<'_>) -> Option<Zone> {
    let clause = sentence.lone_clause().filter(|clause| sentence.node.word() == "then" && clause.rest.is_empty())?;
    clause.object.filter(|object| matches!(object.rule(), Rule::me | Rule::pronoun))?;
    match clause.verb {
        Verb::Banish => Some(Zone::Banishment),
        Verb::Recycle => Some(Zone::Deck),
        _ => None,
    }
}
