//! A sentence taken apart into its opening phrases and its clauses.

use rift_syntax::text::{Node, Rule};

use super::clause::Clause;
use super::{Lowered, Verb};

#[derive(Clone, Debug)]
pub(super) struct Sentence<'t> {
    pub node: Node<'t>,
    /// The phrases before a comma at the start that nothing has taken yet: "when ...", "if ...", "this turn".
    pub leads: Vec<Node<'t>>,
    pub steps: Vec<Step<'t>>,
    /// What stands in place of clauses, or after them: a list of modes, "do this: ...".
    pub block: Option<Node<'t>>,
    pub instead: Option<Node<'t>>,
}

/// A clause, and the word that joins it to the one before.
#[derive(Clone, Debug)]
pub(super) struct Step<'t> {
    pub joiner: Joiner,
    pub clause: Clause<'t>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joiner {
    And,
    Then,
    Or,
    /// What comes before is the cost of what comes after (740.4.a).
    To,
}

impl<'t> Sentence<'t> {
    pub fn all(sentences: Node<'t>) -> Lowered<Vec<Self>> {
        sentences.children().map(Self::new).collect()
    }

    fn new(node: Node<'t>) -> Lowered<Self> {
        let mut sentence = Self { node, leads: Vec::new(), steps: Vec::new(), block: None, instead: None };
        for child in node.children() {
            match child.rule() {
                Rule::body => sentence.read_body(child)?,
                Rule::instead => sentence.instead = Some(child),
                Rule::reflexive
                | Rule::modes
                | Rule::offer
                | Rule::gift_modes
                | Rule::cases
                | Rule::usage
                | Rule::lethal
                | Rule::copies
                | Rule::effect_parameter => {
                    sentence.block = Some(child);
                }
                // "If ... at the start of your turn" is a trigger with a condition.
                Rule::if_clause if let Some(moment) = child.first().last().last().child(Rule::moment) => {
                    sentence.leads.extend([moment, child])
                }
                _ => sentence.leads.push(child),
            }
        }
        Ok(sentence)
    }

    fn read_body(&mut self, body: Node<'t>) -> Lowered<()> {
        let (mut joiner, mut condition) = (Joiner::Then, None);
        for child in body.children() {
            let mut clause = match (child.rule(), self.steps.last()) {
                (Rule::joiner, _) => {
                    let words = [("then", Joiner::Then), ("or", Joiner::Or), ("to", Joiner::To)];
                    joiner = words
                        .into_iter()
                        .find(|(word, _)| child.mentions(word))
                        .map_or(Joiner::And, |(_, joiner)| joiner);
                    continue;
                }
                (Rule::if_clause, _) => {
                    (joiner, condition) = (Joiner::Then, Some(child));
                    continue;
                }
                (Rule::gapped, Some(before)) => Clause::gapped(child, &before.clause)?,
                _ => Clause::new(child)?,
            };
            let caused = clause.object.filter(|object| object.is(Rule::causative));
            self.instead = clause.take(Rule::instead).or_else(|| caused?.last().child(Rule::instead)).or(self.instead);
            clause.rest.extend(condition.take());
            self.steps.push(Step { joiner, clause });
        }
        // In "A, B, or C" the bare comma joins as the last word does.
        let joiners: Vec<_> = body.all(Rule::joiner).collect();
        for index in (1..joiners.len()).rev() {
            if joiners[index - 1].tokens().len() == 1
                && joiners[index - 1].word() == ","
                && self.steps[index + 1].joiner == Joiner::Or
            {
                self.steps[index].joiner = Joiner::Or;
            }
        }
        Ok(())
    }

    pub fn take_lead(&mut self, rule: Rule) -> Option<Node<'t>> {
        self.leads.iter().position(|lead| lead.is(rule)).map(|index| self.leads.remove(index))
    }

    pub fn opens_with(&self, rule: Rule) -> bool {
        self.leads.first().is_some_and(|lead| lead.is(rule))
    }

    pub fn block_is(&self, rule: Rule) -> bool {
        self.block.is_some_and(|block| block.is(rule))
    }

    /// The sentence's one clause, if it has nothing else.
    pub fn lone_clause(&self) -> Option<&Clause<'t>> {
        if let ([step], [], None) = (&self.steps[..], &self.leads[..], self.block) { Some(&step.clause) } else { None }
    }

    /// Whether it begins "If you do" or "If you don't", and which.
    pub fn follows_deed(&self) -> Option<Outcome> {
        let fact = self.leads.first().filter(|lead| lead.is(Rule::if_clause))?.first().first();
        let clause = Clause::new(fact).ok().filter(|clause| clause.verb == Verb::Do && fact.word() != "no")?;
        Some(if clause.mood.negated { Outcome::NotDone } else { Outcome::Done })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    NotDone,
}
