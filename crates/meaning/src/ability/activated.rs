//! Activated abilities (376).

use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn activated(
        &mut self,
        words: &ast::Cost,
        sentences: Vec<Sentence>,
        speed: Option<Speed>,
    ) -> Lowered<Ability> {
        let cost = self.cost(words)?;
        let whole = sentences.last().map_or(words.span, |last| words.span.to(last.span));
        let (riders, sentences): (Vec<_>, Vec<_>) = sentences.into_iter().partition(is_rider);
        let Some(start) = sentences.first().map(|first| first.span.start) else {
            return fail(ProblemKind::Unfinished, whole, "this ability has a cost and no effect");
        };
        let effect = self.within(
            |context| (context.stance, context.resolution) = (Stance::Target, start),
            |this| this.script(sentences),
        )?;
        let mut activation =
            Activation { speed, cost, effect, condition: None, per_turn: None, riders: Vec::new(), zone: None };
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
}

/// Whether a sentence is about its activated ability, rather than part of the effect.
fn is_rider(sentence: &Sentence) -> bool {
    let is_this_ability = |noun: &Noun| noun.names_card() && noun.bare_kinds() == Some(&[Kind::Ability]);
    let is_about_cost = |clause: &Clause| {
        matches!(clause.main_verb(), Verb::Cost | Verb::Reduce | Verb::Increase | Verb::Have)
            && super::prose::topic_noun(clause).is_some_and(is_this_ability)
    };
    let is_limit = |block: &Block| matches!(&block.kind, BlockKind::Usage { of: ast::Used::This, limits } if limits.iter().all(|it| !matches!(it.kind, AdjunctKind::SpentOn(_))));
    sentence.block.as_ref().is_some_and(is_limit)
        || sentence.steps.first().is_some_and(|step| is_about_cost(&step.clause))
}
