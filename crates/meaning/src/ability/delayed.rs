//! Triggers and replacements that an instruction sets up (390).

use std::collections::VecDeque;

use rift_ir::cite;

use super::opening::{Opening, Recurrence, is_timed};
use super::run_on::own_line;
use crate::instruction::{changes_of, follows, objects_of, opens_otherwise};
use crate::prelude::*;

impl Lowerer<'_> {
    /// A delayed ability. It takes the sentences after it that go on from it.
    pub fn establish(&mut self, first: Sentence, later: &mut VecDeque<Sentence>) -> Lowered<Effect> {
        let start = first.span;
        // "At the end of your turn, ..." after another sentence of a permanent could as well be for every turn.
        let is_recurring = |it: &ast::Occasion| matches!(it.kind, OccasionKind::Moment(_));
        let may_stand_alone = self.this() != Kinds::SPELL
            && start.start > self.context.resolution
            && !first.is_sequel
            && first.leads.first().is_some_and(|lead| {
                matches!(&lead.kind, AdjunctKind::Occasions(list) if list.items.iter().all(is_recurring))
                    && !is_timed(lead)
            });
        let mut sentences = vec![first];
        while let Some(next) = later.pop_front_if(|next| self.goes_on(&sentences, next)) {
            sentences.push(next);
        }
        let words = start.to(sentences[sentences.len() - 1].span);
        let (ability, opening) = self.delaying(words, |this| this.reaction(sentences))?;
        if may_stand_alone && !is_sequel(&ability) {
            return own_line(start);
        }
        self.established(words, ability, opening)
    }

    /// An instruction with its moment after it: "... at the end of this turn".
    pub fn at_moment(
        &mut self,
        moment: &List<ast::Occasion>,
        lower: &mut dyn FnMut(&mut Self) -> Lowered<Effect>,
    ) -> Lowered<Effect> {
        let start = self.discourse.attempts.last().map_or(0, |last| last.words.end);
        let (words, lead) = (
            Span { start, end: moment.span.end },
            Adjunct { span: moment.span, kind: AdjunctKind::Occasions(moment.clone()) },
        );
        let (mut effect, opening) = self.delaying(words, |this| {
            let effect =
                this.within(|context| (context.stance, context.resolution) = (Stance::Target, start), lower)?;
            Ok((effect, this.opening(&lead)?))
        })?;
        if opening.is_pending {
            return unsupported(moment.span);
        }
        // In "kill a unit the next time it moves", the unit has to be known before anything can be waited for.
        let (awaited, mut choices) = (scope::reads(&opening.events), Vec::new());
        scope::each_mut(&mut effect, &mut |node| {
            if let NodeMut::Selector(selector) = node
                && let Selector::Chosen { choice } = selector
                && awaited.contains(&choice.var)
            {
                let var = choice.var;
                choices.push(Effect::Choose { what: std::mem::replace(*selector, bound(var)) });
            }
        });
        let trigger =
            Trigger { condition: provided(opening.conditions.clone()), ..trigger(opening.events.clone(), effect) };
        choices.push(self.established(moment.span, triggered(trigger), opening)?);
        Ok(sequence(choices))
    }

    /// "Skip the next time that unit would move this turn" (444).
    pub fn skip_next(&mut self, next: &List<ast::Occasion>) -> Lowered<Effect> {
        let opening = self.opening(&Adjunct { span: next.span, kind: AdjunctKind::Occasions(next.clone()) })?;
        let skip = Replacement {
            condition: provided(opening.conditions.clone()),
            ..replacement(opening.events.clone(), Outcome::SKIP)
        };
        self.supported(&opening.events, Use::Instead, next.span)?;
        self.established(next.span, replacing(skip), opening)
    }

    fn delaying<T>(&mut self, words: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let zone = self.discourse.own_zone;
        let lowered =
            self.within(|context| (context.delayed, context.performer) = (Some(words.start), Performer::You), lower);
        self.discourse.own_zone = zone;
        lowered
    }

    fn established(&mut self, words: Span, mut ability: Ability, opening: Opening) -> Lowered<Effect> {
        let stated = opening.duration.map(|(duration, _)| duration).or_else(|| self.loose_duration());
        // With no time stated, an ability about one object lasts as long as that object does (391.5.a).
        // One about this card alone, which owes nothing to what set it up, reads like an ability of its own.
        let is_linked = opening.events.iter().all(|event| {
            matches!(event.subject, Some(Selector::Bound { .. }))
                || event.subject == Some(Selector::This) && is_sequel(&ability)
                || matches!(event.with.as_deref(), Some(Selector::Bound { .. }))
        });
        let is_final = opening.is_pending
            || opening.events.iter().all(|event| event.action.facts().changes.contains(Changes::ZONE));
        let uses_up = |effect: &Effect| {
            let is_earlier =
                |things: &Selector| matches!(things, Selector::Bound { var } if !scope::writes(&ability).contains(var));
            changes_of(effect).contains(Changes::ZONE) && objects_of(unrecorded(effect)).is_some_and(is_earlier)
        };
        let is_used_up =
            matches!(&ability, Ability::Triggered { trigger } if trigger.may.is_none() && uses_up(&trigger.effect));
        let uses = match (opening.recurrence, &stated) {
            (Recurrence::Once, _) | (Recurrence::Moment, None) => Some(opening.uses),
            (Recurrence::Moment, Some(_)) if self.discourse.loose_duration.is_none() => Some(1),
            (Recurrence::Moment | Recurrence::Always, Some(_)) => None,
            (Recurrence::Always, None) if is_used_up => Some(1),
            (Recurrence::Always, None) if is_linked => is_final.then_some(1),
            (Recurrence::Always, None) => {
                let problem = Problem::new(ProblemKind::Ambiguous, words, "this does not say for how long it waits")
                    .rule(cite::DELAYED_TRIGGERS);
                return Err(Box::new(problem.help("write \"this turn\" after the event, begin with \"The next time\" or \"For the rest of the game,\", or give an ability a line of its own")));
            }
        };
        // A spell counts as played when it has resolved, but what it waits for is a later one.
        if let (Ability::Triggered { trigger }, true) = (&mut ability, self.this() == Kinds::SPELL) {
            let plays = trigger
                .events
                .iter_mut()
                .filter(|event| event.action == Action::Play)
                .filter_map(|event| event.subject.as_mut());
            plays
                .filter(|cards| matches!(cards, Selector::All { .. }) && self.kinds(cards).contains(Kinds::SPELL))
                .for_each(|cards| *cards = restrict(cards.clone(), vec![except(Selector::This)]));
        }
        self.discourse.close(words);
        let written = scope::writes(&ability);
        self.discourse.unbind(&written);
        self.discourse
            .attempts
            .retain(|attempt| !scope::reads(&attempt.item.done).iter().any(|var| written.contains(var)));
        let fixed = std::mem::take(&mut self.discourse.fixed_groups).into_iter();
        let fixed = fixed.map(|Finding { var, what }| naming(what, var));
        Ok(sequence(
            fixed
                .chain([Effect::Establish {
                    abilities: vec![ability],
                    duration: stated.unwrap_or(Duration::Indefinite),
                    uses,
                }])
                .collect(),
        ))
    }

    /// Whether a sentence goes on with the delayed ability before it: it says so, or it speaks of what only that knows.
    fn goes_on(&mut self, before: &[Sentence], next: &Sentence) -> bool {
        let verbs = |sentence: &Sentence| sentence.steps.iter().map(|step| step.clause.main_verb()).collect::<Vec<_>>();
        let (earlier, later) = (before.iter().flat_map(verbs).collect::<Vec<_>>(), verbs(next));
        let has_moment = next.steps.iter().any(|step| has!(step.clause, AdjunctKind::Occasions(_)));
        let restates = next.instead.is_some()
            && !has_moment
            && !next.leads.iter().any(super::opens_replacement)
            && later.iter().any(|verb| earlier.contains(verb));
        let amends_play = earlier.contains(&Verb::Play)
            && later.first().is_some_and(|verb| matches!(verb, Verb::Enter | Verb::Cost | Verb::Reduce | Verb::Ignore));
        let is_pronoun = |noun: &Noun| matches!(noun.pronoun(), Some(Pronoun::It | Pronoun::They));
        let follows_play = earlier.last() == Some(&Verb::Play)
            && next.leads.is_empty()
            && next.steps.first().is_some_and(|step| step.clause.object_noun().is_some_and(is_pronoun));
        let limits = matches!(next.block, Some(Block { kind: BlockKind::Usage { .. }, .. }));
        if follows(next).is_some()
            || opens_otherwise(next)
            || next.is_sequel
            || restates
            || amends_play
            || follows_play
            || limits
        {
            return true;
        }
        let (own, sentences) =
            (before[0].span.to(before[before.len() - 1].span), [before, std::slice::from_ref(next)].concat());
        self.trying(|this| {
            let references = this.discourse.references.len();
            let is_read = this.delaying(own, |this| this.reaction(sentences)).is_ok();
            is_read
                && this.discourse.references[references..]
                    .iter()
                    .any(|it| next.span.contains(it.pronoun.start) && own.contains(it.referent.start))
        })
    }
}

/// Whether a delayed ability speaks of something from before it.
fn is_sequel(ability: &Ability) -> bool {
    scope::reads(ability).iter().any(|var| !scope::writes(ability).contains(var))
}
