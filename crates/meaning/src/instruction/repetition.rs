//! "For each ..." and "twice": instructions that are done more than once.

use rift_ir::cite;

use crate::amount::how_many;
use crate::noun::one_for_each;
use crate::prelude::*;

impl Lowerer<'_> {
    /// A "for each" or "twice" after an instruction that has no number for it to multiply.
    pub(super) fn repeated(&mut self, clause: &mut Clause, effect: Effect) -> Lowered<Effect> {
        let times = match take!(clause, AdjunctKind::ForEach(_) | AdjunctKind::Repetition(_)) {
            None => return Ok(effect),
            Some(Adjunct { kind: AdjunctKind::ForEach(each), .. }) => self.count_all(&each)?,
            Some(Adjunct { kind: AdjunctKind::Repetition(times), .. })
                if let (None, times) = self.repetition(&times)? =>
            {
                times
            }
            Some(other) => return unsupported(other.span),
        };
        Ok(Effect::Times { times, effect: Box::new(effect) })
    }

    /// "For each X, ...": the effect once for each thing.
    pub(super) fn for_each(
        &mut self,
        lead: Span,
        each: &[Countable],
        sentence: Span,
        lower: impl FnOnce(&mut Self) -> Lowered<Effect>,
    ) -> Lowered<Effect> {
        let [Countable { kind: CountableKind::Things(noun), .. }] = each else {
            let times = self.count_all(each)?;
            return self.times(lead, times, lower);
        };
        let each = self.tested(noun, Need::ANY)?;
        if let times @ Amount::Times { .. } = how_many(each.clone(), self.setting.vocabulary) {
            return self.times(lead, times, lower);
        }
        let var = self.var_like(lead, &each)?;
        self.focus(lead.then(sentence), lead, bound(var), Number::One);
        let mut effect = lower(self)?;
        self.discourse.unbind(&[var]);
        self.discourse.tosses.repeat(&effect);
        self.mention(sentence, each.clone(), Number::Many, Salience::Weak);
        let choices = self.spread_targets(lead, &mut effect, Some((var, &each)))?;
        Ok(sequence(choices.into_iter().chain([Effect::ForEach { each, var, effect: Box::new(effect) }]).collect()))
    }

    fn times(
        &mut self,
        lead: Span,
        times: Amount,
        lower: impl FnOnce(&mut Self) -> Lowered<Effect>,
    ) -> Lowered<Effect> {
        let mut effect = lower(self)?;
        self.spread_targets(lead, &mut effect, None)?;
        self.discourse.tosses.repeat(&effect);
        Ok(Effect::Times { times, effect: Box::new(effect) })
    }

    /// Targets are chosen before anything resolves (355.5), so "for each opponent, kill a unit they control" chooses one
    /// unit for each of them first, and each round takes its own. Any other choice in a round is made in that round.
    fn spread_targets(
        &mut self,
        lead: Span,
        effect: &mut Effect,
        each: Option<(Var, &Selector)>,
    ) -> Lowered<Vec<Effect>> {
        let (mut choices, mut is_untargeted) = (Vec::new(), false);
        effect.walk_mut(&mut |node| {
            let NodeMut::Selector(selector) = node else {
                return if matches!(node, NodeMut::Ability(_) | NodeMut::Effect(Effect::Reflexive { .. })) { Next::Skip } else { Next::Descend };
            };
            let Selector::Chosen { choice } = selector else { return Next::Descend };
            let is_own = |it: &Filter| matches!((it, each), (Filter::Has { link: Link::Controller | Link::Owner | Link::Location, one_of }, Some((var, _))) if *one_of == bound(var));
            let mut query = choice.query.clone();
            let own = query.filters.extract_if(.., |it| is_own(it)).next();
            match (own, each) {
                (Some(Filter::Has { link, one_of }), Some((var, over))) if choice.timing == Timing::Target && choice.is_single() && !scope::reads(&query).contains(&var) => {
                    let mut group = Vec::new();
                    let quantity = one_for_each(link, over.clone(), choice.quantity.clone(), &mut query, &mut group);
                    choices.push(Choice { quantity, query, group, ..(**choice).clone() });
                    *selector = all(within(bound(choice.var)), vec![link.is(one_of)]);
                    return Next::Skip;
                }
                _ => is_untargeted |= std::mem::replace(&mut choice.timing, Timing::Plain) == Timing::Target,
            }
            Next::Descend
        });
        // Later words in a round speak of that round's own.
        for Choice { var, group, .. } in &choices {
            let link = if group.contains(&Group::Different { aspect: Aspect::Location }) {
                Link::Location
            } else {
                Link::Controller
            };
            let own = all(within(bound(*var)), each.map(|(each, _)| link.is(bound(each))).into_iter().collect());
            effect.walk_mut(&mut |node| match node {
                NodeMut::Selector(it) if query_of(it).is_some_and(|it| it.among == within(bound(*var))) => Next::Skip,
                NodeMut::Selector(it) if *it == bound(*var) => {
                    *it = own.clone();
                    Next::Skip
                }
                _ => Next::Descend,
            });
        }
        if is_untargeted {
            let problem = Problem::new(
                ProblemKind::Unsupported,
                lead,
                "targets are chosen before this is counted, so it is not clear which round has which",
            );
            return Err(Box::new(
                problem
                    .help(format!(
                        "put \"{}\" at the end of the instruction, or begin it with \"do this:\"",
                        quote(lead).inner()
                    ))
                    .rule(cite::CHOOSE_OBJECTS),
            ));
        }
        Ok(choices
            .into_iter()
            .map(|choice| Effect::Choose { what: Selector::Chosen { choice: Box::new(choice) } })
            .collect())
    }
}
