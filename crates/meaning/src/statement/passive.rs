//! Sentences of statements that are printed on a card.

use rift_ir::cite;

use super::change::is_unless_already;
use super::{Stated, add_change, is_statement, restore_subject};
use crate::instruction::{last_instruction, narrow_or_wide, same_subject};
use crate::prelude::*;

impl Lowerer<'_> {
    /// A sentence of statements, with the conditions before and after them.
    pub fn passive_sentence(&mut self, sentence: Sentence) -> Lowered<Vec<Ability>> {
        let Sentence { span, is_sequel: _, mut leads, mut steps, block, instead, names_card: _ } = sentence;
        if let Some(instead) = instead {
            return crate::clause::nothing_replaced(instead);
        }
        restore_subject(&mut steps);
        crate::instruction::share_minimum(&mut steps);
        if let [step] = &mut steps[..] {
            crate::instruction::narrow_plural(&mut step.clause);
        }
        // "While a unit defends alone, it gets ..." is about every such unit.
        let is_it =
            steps.first().is_some_and(|step| step.clause.subject_noun().and_then(Noun::pronoun) == Some(Pronoun::It));
        let is_about_each = |lead: &mut Adjunct| {
            is_it
                && matches!(&lead.kind, AdjunctKind::Condition(it) if it.connective != Connective::Unless
                && it.facts.items[0].subject_noun().is_some_and(|it| matches!(it.determiner(), Some(Determiner::A | Determiner::Another))))
        };
        let each = leads.pop_if(is_about_each);
        let arrival = leads.pop_if(|lead| own_play(lead).is_some());
        let frequency = leads.extract_if(.., |it| matches!(it.kind, AdjunctKind::Frequency(_))).next();
        // The limit is on the permission, and "each unit" would seem to give every unit one of its own.
        let is_each = |it: &&Noun| matches!(it.determiner(), Some(Determiner::Each | Determiner::All));
        if let Some(each) = frequency.as_ref().and(steps.first()).and_then(|it| it.clause.object_noun()).filter(is_each)
        {
            return unsupported(each.span);
        }
        let conditions = leads.iter().map(|lead| self.circumstantial(lead)).collect::<Lowered<_>>()?;
        let each = each.map(|lead| self.such_things(&lead)).transpose()?;
        let mut abilities = match block {
            Some(block) if steps.is_empty() => vec![self.fixed_statement(&block)?],
            Some(block) => return unsupported(block.span),
            None => self.conditioned(&mut steps, span, each)?,
        };
        if let Some(arrival) = arrival {
            abilities = self.under_adjunct(&arrival, abilities)?;
        }
        self.limit_each_turn(frequency, &mut abilities)?;
        self.discourse.unbind(&scope::writes(&abilities));
        Ok(under(provided(conditions), abilities))
    }

    /// The things of which a "while" clause is true.
    fn such_things(&mut self, lead: &Adjunct) -> Lowered<Selector> {
        match self.circumstantial(lead)? {
            Condition::Exists { what } => Ok(what),
            _ => unsupported(lead.span),
        }
    }

    /// Statements, each under the conditions that belong to it.
    fn conditioned(&mut self, steps: &mut [Step], sentence: Span, each: Option<Selector>) -> Lowered<Vec<Ability>> {
        let Some(first) = steps.first_mut() else { return Ok(Vec::new()) };
        if let Some(condition) = first.condition.take() {
            let condition = self.condition(&condition)?;
            return Ok(under(Some(condition), self.conditioned(steps, sentence, each)?));
        }
        let Some(end) = (0..steps.len()).find(|index| {
            tail_of(&steps[*index].clause).is_some()
                || steps.get(index + 1).is_some_and(|next| next.condition.is_some())
        }) else {
            return self.statements(steps, sentence, each);
        };
        // A part that has no subject of its own goes on with the first's.
        for index in 1..same_subject(steps) {
            steps[index].clause.subject = steps[0]
                .clause
                .subject
                .clone()
                .filter(|_| index == end + 1 || index == last_instruction(&steps[..=end]));
        }
        let (own, later) = steps.split_at_mut(end + 1);
        let tail = tail_of(&own[end].clause).map(|index| own[end].clause.adjuncts.remove(index));
        let (free, bound) = own.split_at_mut(tail.as_ref().map_or(Ok(0), |tail| reach_back(own, tail))?);
        if let Some((first, others)) = bound.split_first_mut() {
            others
                .iter_mut()
                .filter(|it| it.clause.subject == first.clause.subject)
                .for_each(|it| it.clause.subject = None);
        }
        let (free, mut abilities) =
            (self.statements(free, sentence, each.clone())?, self.statements(bound, sentence, each.clone())?);
        if let Some(tail) = tail {
            abilities = self.under_adjunct(&tail, abilities)?;
        }
        Ok([free, abilities, self.conditioned(later, sentence, each)?].concat())
    }

    /// "If you play me to a battlefield, I enter ready" is about where the card enters. Any other is a condition.
    fn under_adjunct(&mut self, adjunct: &Adjunct, mut abilities: Vec<Ability>) -> Lowered<Vec<Ability>> {
        match (own_play(adjunct), &mut abilities[..]) {
            (Some(to), [Ability::Replacement { replacement }]) if replacement.events[0].action == Action::Enter => {
                replacement.events[0].to = Some(Filter::Is { one_of: self.place(to)? });
                Ok(abilities)
            }
            _ => Ok(under(Some(self.circumstantial(adjunct)?), abilities)),
        }
    }

    fn statements(&mut self, steps: &mut [Step], sentence: Span, mut each: Option<Selector>) -> Lowered<Vec<Ability>> {
        if let [pays, action] = steps
            && action.joiner == Joiner::To
            && super::discount::pays_another_price(&pays.clause)
        {
            return self.other_price(&mut pays.clause, &mut action.clause).map(|rule| vec![rule]);
        }
        let last_subject = steps.iter().rposition(|step| step.clause.subject.is_some()).unwrap_or(0);
        if let (earlier, [costs @ .., action]) = steps.split_at_mut(last_subject)
            && action.joiner == Joiner::To
            && costs.first().is_some_and(|first| {
                first.clause.mood.modal.is_some() && (earlier.is_empty() || first.joiner == Joiner::And)
            })
        {
            let earlier = self.statements(earlier, sentence, each)?;
            let priced = self.priced(costs, &mut action.clause)?;
            return action.clause.finish().map(|()| [earlier, priced].concat());
        }
        if let Some(purpose) = steps.iter().find(|step| step.joiner == Joiner::To) {
            return unsupported(purpose.clause.span);
        }
        let (mut abilities, mut rest) = (Vec::new(), steps);
        while !rest.is_empty() {
            let (segment, later) = rest.split_at_mut(same_subject(rest));
            let (subject, mood) = (segment[0].clause.subject.clone(), segment[0].clause.mood);
            let mut party = each.take().zip(subject.as_ref()).map(|(things, subject)| Party {
                span: subject.span,
                quantifier: Quantifier::Every,
                ..Party::known(things, Kinds::UNIT)
            });
            let mut stated: Vec<Stated> = Vec::new();
            for (index, Step { clause, joiner, .. }) in segment.iter_mut().enumerate() {
                clause.subject.clone_from(&subject);
                // "Can't draw cards or gain XP" forbids both.
                let is_denied = index > 0
                    && *joiner == Joiner::Or
                    && mood.is_negated
                    && !clause.mood.is_negated
                    && clause.mood.modal.is_none();
                if is_denied {
                    clause.mood = Mood { voice: clause.mood.voice, ..mood };
                }
                let is_permission = clause.mood.modal == Some(Modal::May) || clause.says(Adverb::Only);
                let is_gift = subject.is_none() && clause.main_verb() == Verb::Give;
                if !is_statement(clause) && !is_permission
                    || is_gift
                    || index > 0 && !is_denied && matches!(joiner, Joiner::Or | Joiner::To)
                {
                    return self.stray_instruction(clause.span);
                }
                let topic = self.topic(clause, party.as_ref())?;
                let referents = self.discourse.referents.len();
                let next = self.statement(clause, &topic)?;
                // A condition at the end of the sentence can speak of each thing too.
                self.discourse
                    .referents
                    .iter_mut()
                    .skip(referents)
                    .filter(|it| it.words == topic.span)
                    .for_each(|it| it.reach.end = sentence.end);
                clause.finish()?;
                if matches!(&next, Stated::Changes { subject, changes, .. } if self.is_given_on_arrival(clause, subject, changes) && !is_about_playing(changes))
                {
                    return ambiguous(
                        topic.span,
                        &["Units you control ...".into(), "When you play a unit, give it ...".into()],
                    );
                }
                join(&mut stated, next);
                if topic.number != Number::One && topic.quantifier != Quantifier::Definite {
                    self.focus(sentence.onwards(), topic.span, topic.things.clone(), topic.number);
                }
                party = Some(topic);
            }
            for stated in stated {
                abilities.extend(self.passives(stated)?);
            }
            if later.first().is_some_and(|next| matches!(next.joiner, Joiner::Or | Joiner::To)) {
                return unsupported(later[0].clause.span);
            }
            rest = later;
        }
        Ok(abilities)
    }

    fn stray_instruction<T>(&self, span: Span) -> Lowered<T> {
        let message = format!("on {}, an instruction has to say when it happens", self.this().describe());
        let problem = Problem::new(ProblemKind::WrongCardType, span, message);
        Err(Box::new(problem.help("begin with \"When ...,\" or with a cost and a colon").rule(cite::INSTRUCTIONS)))
    }
}

/// Changes to one subject are one rule.
fn join(stated: &mut Vec<Stated>, next: Stated) {
    match (stated.last_mut(), next) {
        (
            Some(Stated::Changes { subject, each, changes }),
            Stated::Changes { subject: same, each: later, changes: mut more },
        ) if *subject == same => {
            scope::each_mut(&mut more, &mut |node| {
                if let NodeMut::Var(var) = node
                    && **var == *each
                {
                    **var = later
                }
            });
            scope::each_mut(changes, &mut |node| {
                if let NodeMut::Var(var) = node
                    && **var == *each
                {
                    **var = later
                }
            });
            *each = later;
            more.into_iter().for_each(|change| add_change(changes, change));
        }
        (_, next) => stated.push(next),
    }
}

fn is_about_playing(changes: &Vec<Change>) -> bool {
    changes.contains_node(|node| {
        matches!(
            node,
            Node::EventPattern(EventPattern { action: Action::Play | Action::Enter, .. })
                | Node::Rule(Rule::Repeat { .. })
        )
    })
}

/// Which of a clause's adjuncts is a condition of the whole statement.
fn tail_of(clause: &Clause) -> Option<usize> {
    let is_plain = clause.mood.modal.is_none() && !clause.mood.is_negated;
    let is_condition = |it: &Adjunct| match &it.kind {
        AdjunctKind::Condition(condition) => !is_unless_already(condition),
        AdjunctKind::OutsideOf(_) | AdjunctKind::FightHere(_) => true,
        AdjunctKind::During(_) | AdjunctKind::InFight(_) => is_plain,
        _ => false,
    };
    clause.adjuncts.iter().position(is_condition).filter(|_| !clause.says(Adverb::Only))
}

/// The first of the statements that a condition after the last belongs to.
fn reach_back(steps: &[Step], tail: &Adjunct) -> Lowered<usize> {
    let last = last_instruction(steps);
    let (earlier, own) = (&steps[..last], &steps[last]);
    let connective = if let AdjunctKind::Condition(condition) = &tail.kind { Some(condition.connective) } else { None };
    // How a card arrives cannot depend on how it is on the board, and an exception is to the prohibition before it.
    let is_of_arrival = |step: &Step| matches!(step.clause.main_verb(), Verb::Enter | Verb::Cost | Verb::Play);
    let is_exception = connective == Some(Connective::Unless) && own.clause.mood.is_negated;
    let is_gift = |step: &Step| has!(step.clause, AdjunctKind::Gifts(_)) && step.clause.mood == Mood::default();
    match () {
        () if last == 0 || own.joiner == Joiner::To || own.joiner == Joiner::Or => Ok(0),
        () if own.is_set_off
            || is_exception
            || connective != Some(Connective::If) && earlier.iter().all(is_of_arrival) && !is_of_arrival(own) =>
        {
            Ok(last)
        }
        // What one subject has is one list, however often "have" is said.
        () if steps.iter().all(is_gift)
            && own.clause.subject == steps[0].clause.subject
            && own.clause.span.start > steps[0].clause.span.end
            && own.clause.subject.as_ref().is_some_and(|it| it.span.start < own.clause.span.start) =>
        {
            Ok(0)
        }
        () => narrow_or_wide(steps, last, tail.span),
    }
}

/// Where to, in "if you play me to ..." and "if I'm played to ...".
fn own_play(adjunct: &Adjunct) -> Option<&Term> {
    let AdjunctKind::Condition(Conditional { connective: Connective::If, facts, .. }) = &adjunct.kind else {
        return None;
    };
    let clause = facts.sole().filter(|it| it.main_verb() == Verb::Play && !it.is_past() && !it.mood.is_negated)?;
    let is_me = clause.object_noun().or(clause.subject_noun()).is_some_and(Noun::names_card);
    if let ([Adjunct { kind: AdjunctKind::To(to) | AdjunctKind::At(to), .. }], true) = (&clause.adjuncts[..], is_me) {
        Some(to)
    } else {
        None
    }
}
