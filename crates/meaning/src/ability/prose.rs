//! Sentences with no cost before them: what kind of ability each is.

use std::collections::VecDeque;

use super::Sheet;
use super::opening::opens_ability;
use crate::clause::nothing_replaced;
use crate::instruction::{follows, lone_clause};
use crate::prelude::*;
use crate::statement::{is_statement, restore_subject};

impl Lowerer<'_> {
    pub(super) fn prose(
        &mut self,
        line: Span,
        mut sentences: VecDeque<Sentence>,
        mut gate: Option<Condition>,
        sheet: &mut Sheet,
    ) -> Lowered<Vec<Ability>> {
        let mut abilities = Vec::new();
        while let Some(mut sentence) = sentences.pop_front() {
            restore_subject(&mut sentence.steps);
            self.context.is_per_player =
                self.this() != Kinds::SPELL && super::per_player::read_for_each_player(&mut sentence)?;
            if self.this() != Kinds::SPELL && super::option::is_option(&sentence) {
                abilities.extend(self.option(sentence, &mut sentences)?);
            } else if super::additional::is_additional_cost(&sentence) {
                abilities.extend(self.additional_cost(sentence, &mut sentences)?);
                sheet.is_line_open |= self.this() == Kinds::SPELL;
            } else if super::show_off::offers_showing(&sentence) {
                abilities.push(self.showing_offer(sentence)?);
            } else if matches!(sentence.block, Some(Block { kind: BlockKind::MoreLegends { .. }, .. })) {
                abilities.push(self.more_legends(sentence)?);
            } else if self.is_instruction(&sentence, line, sheet) {
                sentences.push_front(sentence);
                let (script, all) = (&mut sheet.script, std::mem::take(&mut sentences));
                self.in_stance(Stance::Target, |this| match gate.clone() {
                    Some(gate) => this.extend_under(script, all.into(), gate),
                    None => this.extend(script, all),
                })?;
                let is_later = |node: Node<'_>| matches!(node, Node::Effect(Effect::Reflexive { .. }));
                if self.discourse.own_zone == Some(Zone::Trash) && !sheet.script.effects.contains_node(is_later) {
                    let problem =
                        Problem::new(ProblemKind::Unsupported, line, "a spell is not in the trash while it resolves");
                    return Err(Box::new(problem.help("give \"You may play this from your trash\" a line of its own")));
                }
                let before =
                    sheet.abilities.len() + if gate.is_some() { abilities.len().min(1) } else { abilities.len() };
                sheet.instructions.get_or_insert((before, line)).1.end = line.end;
                sheet.is_line_open = true;
            } else if sentence.leads.iter().any(opens_ability) {
                abilities.extend(self.opened(sentence, &mut sentences)?);
            } else if let Some(instead) = sentence.instead.take() {
                let usual = abilities.pop().or_else(|| sheet.abilities.pop().map(|(ability, _)| ability));
                abilities.push(self.displacing(sentence, usual, gate.take(), instead)?);
            } else {
                // Nothing would use up "the next 1 damage" of a lasting ability.
                let is_next =
                    |step: &&Step| step.clause.measure().is_some_and(|it| matches!(it.share, Some(Share::Next { .. })));
                if let Some(step) = sentence.steps.iter().find(is_next) {
                    return Err(step.clause.lacks("when it is set up, such as \"When you play me\""));
                }
                let mut stated = self.passive_sentence(sentence)?;
                if let Some(next) = sentences.pop_front_if(|next| afterwards(next).is_some()) {
                    permit_then(&mut stated, &next)?;
                }
                abilities.extend(stated);
            }
            self.context.is_per_player = false;
            self.end_sentence()?;
        }
        Ok(if abilities.is_empty() { abilities } else { under(gate, abilities) })
    }

    /// A trigger or a replacement, with the sentences that go on from it, under the conditions that stand before it.
    fn opened(&mut self, mut first: Sentence, later: &mut VecDeque<Sentence>) -> Lowered<Vec<Ability>> {
        let event = first.leads.iter().position(opens_ability).unwrap_or(0);
        let outer: Vec<_> =
            first.leads.extract_if(..event, |lead| !matches!(lead.kind, AdjunctKind::Frequency(_))).collect();
        let conditions = outer.iter().map(|lead| self.circumstantial(lead)).collect::<Lowered<_>>()?;
        let is_as = first.leads.iter().any(|lead| matches!(lead.kind, AdjunctKind::As(_)));
        let mut sentences = vec![first];
        while let Some(next) = later.pop_front_if(|next| !is_about_choice(&sentences, next) && !self.stands_alone(next))
        {
            sentences.push(next);
        }
        self.require_one_ability(&sentences[1..])?;
        let (words, start) = (sentences[0].span.to(sentences[sentences.len() - 1].span), self.discourse.deeds.len());
        let ability = self.printed_reaction(sentences)?;
        // What a card chose as it arrived can be spoken of by its other abilities, on this line or a later one.
        let is_arrival = matches!(&ability, Ability::Triggered { trigger } if trigger.events.iter().all(|it| it.action == Action::Play && it.subject == Some(Selector::This)));
        for deed in
            self.discourse.deeds.iter_mut().skip(start).map(|deed| &mut deed.item).filter(|deed| deed.result.is_some())
        {
            deed.is_lasting = is_as
                || deed.verb == Verb::Name
                || is_arrival && (deed.verb.counts_as(Verb::Choose) || deed.verb == Verb::Banish);
        }
        self.discourse.close(words);
        Ok(under(provided(conditions), vec![ability]))
    }

    /// On a spell, whatever is not about playing the card, nor a trigger that works from another zone.
    fn is_instruction(&self, sentence: &Sentence, line: Span, sheet: &Sheet) -> bool {
        if self.this() != Kinds::SPELL {
            return false;
        }
        if sentence.leads.iter().any(opens_ability) {
            return !sentence.names_card || sentence.leads.iter().any(super::opening::is_timed);
        }
        let Some(clause) = sentence.steps.first().map(|step| &step.clause) else {
            return !matches!(sentence.block, Some(Block { kind: BlockKind::Copies(_), .. }));
        };
        let is_first =
            sheet.script.effects.is_empty() || follows(sentence).is_none() && sentence.span.start == line.start;
        let is_subject = clause.subject.as_ref().and_then(bearer_of).is_some_and(Noun::names_card);
        let is_about_me = is_subject
            || clause.object.as_ref().and_then(bearer_of).is_some_and(Noun::names_card)
                && clause.subject_noun().is_none_or(|it| it.kind == NounKind::You);
        let pays_to = |last: &Step| {
            last.joiner == Joiner::To
                && matches!(last.clause.main_verb(), Verb::Repeat | Verb::Play)
                && last.clause.object_noun().is_some_and(Noun::names_card)
        };
        let is_static = match clause.main_verb() {
            Verb::Ignore if has!(clause, AdjunctKind::WhilePaying(_)) => {
                sentence.names_card && !has!(clause, AdjunctKind::Duration(_))
            }
            Verb::Cost | Verb::Reduce | Verb::Increase | Verb::Ignore => is_about_me,
            Verb::Play => is_about_me && is_first,
            Verb::Have | Verb::Gain | Verb::Counter | Verb::Choose => is_subject,
            Verb::Deal => is_about_me && is_statement(clause) && follows(sentence).is_none(),
            _ => sentence.steps.last().is_some_and(pays_to),
        };
        !is_static
    }

    /// "[Level 6][>] I cost [4] less instead": while this holds, the statement before it does not.
    fn displacing(
        &mut self,
        sentence: Sentence,
        usual: Option<Ability>,
        gate: Option<Condition>,
        instead: Span,
    ) -> Lowered<Ability> {
        let is_statement = |usual: &Ability| {
            matches!(usual, Ability::While { .. } | Ability::Passive { .. } | Ability::Replacement { .. })
        };
        let Some(usual) = usual.filter(is_statement) else { return nothing_replaced(instead) };
        match <[_; 1]>::try_from(under(gate, self.passive_sentence(sentence)?)) {
            Ok([Ability::While { condition, abilities, .. }]) => {
                Ok(Ability::While { condition, abilities, otherwise: vec![usual] })
            }
            _ => nothing_replaced(instead),
        }
    }

    /// A sentence in which "it" is the card that is being given the sentence.
    pub fn about_itself(&mut self, mut sentence: Sentence) -> Lowered<Vec<Ability>> {
        // A card that is being played leaves the chain in the same turn.
        for lead in &mut sentence.leads {
            if let AdjunctKind::Condition(Conditional { facts, .. }) = &mut lead.kind {
                facts
                    .items
                    .iter_mut()
                    .filter(|it| it.mood.modal == Some(Modal::Would) && it.main_verb() == Verb::Go)
                    .for_each(|it| _ = it.take_this_turn());
            }
        }
        let itself = self.var_like(sentence.span, &Selector::This)?;
        self.focus(sentence.span, sentence.span, bound(itself), Number::One);
        let mut abilities = match sentence.leads.iter().any(opens_ability) {
            true => vec![self.printed_reaction(vec![sentence])?],
            false => self.passive_sentence(sentence)?,
        };
        scope::each_mut(&mut abilities, &mut |node| {
            if let NodeMut::Selector(it) = node
                && **it == bound(itself)
            {
                **it = Selector::This
            }
        });
        Ok(abilities)
    }
}

/// The noun of a term, or whose stat it names.
fn bearer_of(term: &Term) -> Option<&Noun> {
    if let TermKind::Amount(ast::Amount { kind: AmountKind::Stat { bearer, .. }, .. }) = &term.kind {
        Some(bearer)
    } else {
        term.as_noun()
    }
}

/// What a statement is about, whether as its subject or as the object of an imperative.
pub fn topic_noun(clause: &Clause) -> Option<&Noun> {
    bearer_of(clause.subject.as_ref().or(clause.object.as_ref())?)
}

/// Whether a sentence says what is so, with no end, of all that fits a choice just made: "Cards with that name cost ...".
fn is_about_choice(before: &[Sentence], sentence: &Sentence) -> bool {
    let chooses = before.iter().flat_map(|it| &it.steps).any(|step| step.clause.main_verb().counts_as(Verb::Choose));
    let Some(clause) = sentence.steps.first().map(|step| &step.clause).filter(|_| chooses && sentence.leads.is_empty())
    else {
        return false;
    };
    let is_dated = |it: &Restriction| matches!(&it.kind, RestrictionKind::Gap(it) if it.is_dated());
    let is_general = clause
        .subject_noun()
        .and_then(Noun::phrase)
        .is_some_and(|it| it.number == Number::Many && !it.restrictions.iter().any(is_dated));
    is_general
        && is_statement(clause)
        && sentence.steps.iter().all(|step| !has!(step.clause, AdjunctKind::Duration(_) | AdjunctKind::During(_)))
}

/// Where "Then banish it" or "Then recycle it" sends a spell that a permission let be played.
fn afterwards(sentence: &Sentence) -> Option<Zone> {
    let clause =
        lone_clause(sentence).filter(|it| sentence.is_sequel && it.adjuncts.is_empty() && it.subject.is_none())?;
    clause.object_noun().filter(|it| it.names_card() || it.pronoun().is_some())?;
    match clause.main_verb() {
        Verb::Banish => Some(Zone::Banishment),
        Verb::Recycle => Some(Zone::Deck),
        _ => None,
    }
}

/// "You may play this from your trash. Then banish it." (829.1.b.1)
fn permit_then(stated: &mut Vec<Ability>, next: &Sentence) -> Lowered<()> {
    let mut is_used = false;
    scope::each_mut(stated, &mut |node| {
        if let NodeMut::Rule(Rule::Permit { terms, .. }) = node {
            (terms.afterwards, is_used) = (afterwards(next), true);
        }
    });
    if is_used { Ok(()) } else { unsupported(next.span) }
}
