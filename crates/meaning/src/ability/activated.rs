//! Activated abilities (376).

use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn activated(
        &mut self,
        words: &ast::Cost,
        sentences: Vec<Sentence>,
        speed: Option<Speed>,
    ) -> Lowered<Ability> {
        let is_shared = sentences.iter().any(|it| it.steps.first().is_some_and(|step| names_users(&step.clause)));
        let cost = self.within(|context| context.is_shared = is_shared, |this| this.cost(words))?;
        let whole = sentences.last().map_or(words.span, |last| words.span.to(last.span));
        let (riders, sentences): (Vec<_>, Vec<_>) = sentences.into_iter().partition(is_rider);
        let Some(start) = sentences.first().map(|first| first.span.start) else {
            return fail(ProblemKind::Unfinished, whole, "this ability has a cost and no effect");
        };
        self.require_one_ability(&sentences[1..])?;
        let effect = self.within(
            |context| (context.stance, context.resolution, context.is_shared) = (Stance::Target, start, is_shared),
            |this| this.script(sentences),
        )?;
        let mut activation = Activation {
            speed,
            cost,
            effect,
            condition: None,
            per_turn: None,
            riders: Vec::new(),
            zone: None,
            users: None,
        };
        riders.into_iter().try_for_each(|rider| self.rider(rider, &mut activation))?;
        activation.zone = self.discourse.own_zone.take();
        if self.this() == Kinds::SPELL && activation.zone.is_none() {
            return fail(
                ProblemKind::WrongCardType,
                words.span,
                "a spell is never on the board, so it cannot use an ability there",
            );
        }
        Ok(Ability::Activated { activation: Box::new(activation) })
    }

    /// A sentence about an activated ability: when it can be used, or what it costs.
    pub(super) fn rider(&mut self, sentence: Sentence, activation: &mut Activation) -> Lowered<()> {
        let limits = match &sentence.block {
            _ if !is_rider(&sentence) => return unsupported(sentence.span),
            None if let Some(clause) =
                crate::instruction::lone_clause(&sentence).filter(|it| it.main_verb() == Verb::Use) =>
            {
                return self.users(clause.clone(), activation);
            }
            Some(Block { kind: BlockKind::Usage { of: _, limits }, .. }) if sentence.leads.is_empty() => limits,
            _ => {
                activation.riders.extend(self.in_stance(Stance::Test, |this| this.passive_sentence(sentence))?);
                return Ok(());
            }
        };
        let mut conditions: Vec<_> = activation.condition.take().into_iter().collect();
        for limit in limits {
            match &limit.kind {
                AdjunctKind::Frequency(frequency) if activation.per_turn.is_none() => {
                    activation.per_turn = Some(self.per_turn(frequency)?)
                }
                _ => conditions.push(self.circumstantial(limit)?),
            }
        }
        activation.condition = provided(conditions);
        Ok(())
    }

    /// "Each player may use this ability once on their turn", "only opponents may use this ability" (378.2).
    fn users(&mut self, mut clause: Clause, activation: &mut Activation) -> Lowered<()> {
        let party = self.party(&clause)?;
        // Whose payment an Add ability may join is always its card's controller's (430.3).
        let adds = activation.effect.contains_node(|node| matches!(node, Node::Effect(Effect::Add { .. })));
        let is_offer = matches!(clause.mood.modal, Some(Modal::May | Modal::Can)) && !clause.mood.is_negated;
        if !party.is_player || !is_offer || adds || activation.users.is_some() || !clause.more_verbs.is_empty() {
            return unsupported(clause.span);
        }
        let users = match party.quantifier {
            Quantifier::Only => party.things,
            _ if party.things == everyone() && party.quantifier != Quantifier::No => party.things,
            Quantifier::Every | Quantifier::Bare | Quantifier::Some => union(vec![Selector::You, party.things]),
            _ => return unsupported(party.span),
        };
        let is_theirs = |time: &ast::Time| {
            time.period == Period::Turn
                && time.which.is_none()
                && time.owner.as_ref().and_then(Noun::pronoun) == Some(Pronoun::Their)
        };
        if take!(clause, AdjunctKind::During(time) if is_theirs(time)).is_some() {
            let own_turn = Condition::During { time: Time { period: Period::Turn, of: Some(Players::YOU) } };
            activation.condition = provided(activation.condition.take().into_iter().chain([own_turn]).collect());
            // Only one player has the turn, so the ability's count is theirs.
            if let Some(times) = take!(clause, AdjunctKind::Repetition(times) if activation.per_turn.is_none() => times)
            {
                activation.per_turn = Some(self.per_turn(&times)?);
            }
        }
        (activation.users, clause.object) = (Some(users.sorted()?), None);
        clause.finish()
    }
}

/// Whether a sentence is about its activated ability, rather than part of the effect.
fn is_rider(sentence: &Sentence) -> bool {
    let is_about_cost = |clause: &Clause| {
        matches!(clause.main_verb(), Verb::Cost | Verb::Reduce | Verb::Increase | Verb::Have)
            && super::prose::topic_noun(clause).is_some_and(is_this_ability)
    };
    let is_limit = |block: &Block| matches!(&block.kind, BlockKind::Usage { of: ast::Used::This, limits } if limits.iter().all(|it| !matches!(it.kind, AdjunctKind::SpentOn(_))));
    sentence.block.as_ref().is_some_and(is_limit)
        || sentence.steps.first().is_some_and(|step| is_about_cost(&step.clause) || names_users(&step.clause))
}

fn is_this_ability(noun: &Noun) -> bool {
    noun.names_card() && noun.bare_kinds() == Some(&[Kind::Ability])
}

fn names_users(clause: &Clause) -> bool {
    clause.main_verb() == Verb::Use && clause.subject.is_some() && clause.object_noun().is_some_and(is_this_ability)
}
