//! Sentences of statements that are printed on a card.

use super::clause::{Clause, Modal, nothing_replaced};
use super::event::Party;
use super::gift::add_change;
use super::instruction::same_subject;
use super::line::afterwards;
use super::line::under;
use super::noun::Quantifier;
use super::sentence::{Joiner, Sentence};
use super::statement::{Stated, is_statement};
use super::{Lowered, Lowerer, Verb, unsupported};
use crate::text::build::*;
use crate::text::discourse::Number;
use crate::text::sort::Kinds;
use crate::text::{Problem, ProblemKind};
use rift_ir1::{Ability, Amount, Condition, NodeMut, Selector};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    /// "While ...", "if ..." or "during ..." before or after a statement.
    pub(super) fn standing_condition(&mut self, words: Node<'_>) -> Lowered<Condition> {
        match words.rule() {
            Rule::unless_clause | Rule::outside_of | Rule::fight_here => self.condition(words),

            _ => self.limit(words),
        }
    }

    /// A sentence of statements, with the conditions before and after them.
    pub(super) fn conditional(&mut self, sentence: &mut Sentence<'_>) -> Lowered<Vec<Ability>> {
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
            Condition::Compare { amount: Amount::Count { of }, .. } => Ok(*of),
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
            let mut party = each.take().zip(subject).map(|(selector, subject)| Party {
                words: subject.span(),
                quantifier: Quantifier::Every,
                ..Party::known(selector, Kinds::UNIT)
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
                if topic.number != Number::One && topic.quantifier != Quantifier::Definite {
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
    pub(super) fn displacing(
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
    pub(super) fn permit_then(&mut self, stated: &mut [Ability], next: &Sentence<'_>) -> Lowered<()> {
        let mut is_used = false;
        for ability in stated.iter_mut() {
            crate::text::scope::each_mut(ability, &mut |node| {
                if let NodeMut::Rule(rift_ir1::Rule::Permit { terms, .. }) = node {
                    (terms.afterwards, is_used) = (afterwards(next), true);
                }
            });
        }
        if is_used { Ok(()) } else { unsupported(next.node) }
    }
}
