//! Sentences in which "each" gives a later "it" one thing at a time.

use crate::clause::term_of;
use crate::prelude::*;

fn is_each(noun: &Noun) -> bool {
    noun.determiner() == Some(&Determiner::Each)
        || matches!(noun.kind, NounKind::Partitive { share: Determiner::Each, .. })
}

/// The "each ..." that a clause acts on.
fn each_of(clause: &mut Clause) -> Option<&mut Noun> {
    let recipients = clause
        .adjuncts
        .iter_mut()
        .filter_map(|it| if let AdjunctKind::To(to) = &mut it.kind { Some(to) } else { None });
    clause.object.iter_mut().chain(recipients).find_map(|term| {
        if let TermKind::Noun(noun) = &mut term.kind
            && is_each(noun)
            && !noun.names_players()
        {
            Some(noun)
        } else {
            None
        }
    })
}

/// Puts "it" in a noun's place, and makes the opening phrase "for each ..." of it.
fn raise(noun: &mut Noun, start: usize) -> Adjunct {
    let each = std::mem::replace(
        noun,
        Noun {
            span: noun.span,
            kind: NounKind::Pronoun(if noun.names_players() { Pronoun::They } else { Pronoun::It }),
        },
    );
    let each = Countable { span: each.span, kind: CountableKind::Things(each) };
    Adjunct { span: Span { start, end: start }, kind: AdjunctKind::ForEach(vec![each]) }
}

/// In "units have +1 [M] unless they're tokens", the condition says which of them are meant.
pub fn narrow_plural(clause: &mut Clause) {
    let is_about_them = |fact: &Clause| {
        let is_players = matches!(fact.main_verb(), Verb::Control | Verb::Own | Verb::Do)
            || fact.mood.voice == Voice::Active && fact.main_verb() != Verb::Have;
        fact.subject_noun().and_then(Noun::pronoun) == Some(Pronoun::They)
            && !is_players
            && !fact.says(Adverb::Already)
            && !fact.is_past()
    };
    let is_tail =
        |it: &Adjunct| matches!(&it.kind, AdjunctKind::Condition(it) if it.facts.sole().is_some_and(is_about_them));
    let Some(index) = clause.adjuncts.iter().position(is_tail) else { return };
    let Adjunct { span, kind: AdjunctKind::Condition(tail) } = clause.adjuncts[index].clone() else { return };
    let recipients = clause
        .adjuncts
        .iter_mut()
        .filter_map(|it| if let AdjunctKind::To(to) = &mut it.kind { Some(to) } else { None });
    let group =
        clause.subject.iter_mut().chain(&mut clause.object).chain(recipients).find_map(|term| match &mut term.kind {
            TermKind::Noun(Noun { kind: NounKind::Phrase(phrase), .. })
                if phrase.number != Number::One
                    && matches!(phrase.head, Head::Things { .. })
                    && matches!(phrase.determiner, None | Some(Determiner::All)) =>
            {
                Some(phrase)
            }
            _ => None,
        });
    if let Some(group) = group {
        group.restrictions.push(as_restriction(span, tail));
        clause.adjuncts.remove(index);
    }
}

/// A condition of one clause, as "that is ...".
fn as_restriction(span: Span, Conditional { connective, mut facts, .. }: Conditional) -> Restriction {
    for fact in &mut facts.items {
        fact.subject = None;
        fact.mood.is_negated ^= connective == Connective::Unless;
    }
    Restriction { span, kind: RestrictionKind::Relatives(facts) }
}

impl Lowerer<'_> {
    /// Rewrites a sentence so that its "each" has the scope that it needs.
    pub(super) fn distribute(&mut self, sentence: &mut Sentence) -> Lowered<()> {
        let start = sentence.span.start;
        // "The next time each of them would die" waits once for each.
        if let Some(Adjunct { kind: AdjunctKind::Occasions(list), .. }) = sentence.leads.first_mut()
            && let [ast::Occasion { kind: OccasionKind::Nth { n: None, facts, .. }, .. }] = &mut list.items[..]
            && let [fact] = &mut facts.items[..]
        {
            let subject = fact.subject_noun().filter(|it| is_each(it)).cloned();
            let raised = match subject {
                Some(mut subject) => {
                    let raised = raise(&mut subject, start);
                    fact.subject = Some(term_of(subject));
                    Some(raised)
                }
                None => each_of(fact).map(|each| raise(each, start)),
            };
            sentence.leads.splice(..0, raised);
            return Ok(());
        }
        if let Some(Adjunct { kind: AdjunctKind::Occasions(list), .. }) = sentence.leads.first_mut()
            && let [ast::Occasion { kind: OccasionKind::Moment(edge), .. }] = &mut list.items[..]
            && edge.time.which == Some(ast::WhichTime::Next)
            && let Some(owner) = edge.time.owner.as_mut().filter(|it| is_each(it))
        {
            let raised = raise(owner, start);
            sentence.leads.insert(0, raised);
            return Ok(());
        }
        for Step { clause, .. } in &mut sentence.steps {
            narrow_plural(clause);
        }
        let ([], [Step { clause, .. }]) = (&sentence.leads[..], &mut sentence.steps[..]) else { return Ok(()) };
        let is_its =
            |noun: &Noun| noun.phrase().and_then(|it| it.owner.as_ref()).and_then(Noun::pronoun) == Some(Pronoun::Its);
        let is_about_it = |fact: &Clause| {
            !fact.is_past()
                && fact.subject_noun().is_some_and(|it| it.pronoun() == Some(Pronoun::It) || is_its(it))
                && !object_is!(fact, TermKind::Time(_))
        };
        let is_tail = |it: &Adjunct| matches!(&it.kind, AdjunctKind::Condition(it) if it.connective != Connective::While && it.facts.sole().is_some_and(is_about_it));
        let (Some(index), Some(each)) = (clause.adjuncts.iter().position(is_tail), each_of(clause).map(|it| it.span))
        else {
            return Ok(());
        };
        let Adjunct { span, kind: AdjunctKind::Condition(tail) } = clause.adjuncts[index].clone() else {
            return Ok(());
        };
        if self.trying(|this| this.it(each, Need::OBJECT).is_ok()) {
            let message = format!(
                "\"{}\" could be about \"{}\" or about what comes before: put it first, or write \"that is ...\"",
                quote(span),
                quote(each)
            );
            return fail(ProblemKind::Ambiguous, span, message);
        }
        let is_about_its = tail.facts.items[0].subject_noun().is_some_and(is_its);
        let Some(each) = each_of(clause) else { return Ok(()) };
        match (&mut each.kind, is_about_its) {
            // As a part of the description, it leaves the action one that happens to all at once.
            (NounKind::Phrase(phrase), false) => {
                phrase.restrictions.push(as_restriction(span, tail));
                clause.adjuncts.remove(index);
            }
            _ => sentence.leads.push(raise(each, start)),
        }
        Ok(())
    }
}
