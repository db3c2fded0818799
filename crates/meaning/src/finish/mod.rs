//! The passes over a whole text's IR: joining up what it says in separate places, one form for one meaning, and the
//! validator.

mod canon;
mod futile;
mod link;
pub mod scope;
mod sense;
mod stay;
mod unify;

pub use canon::canonicalise;
pub use unify::modernise;

use rift_ir::cite;

use crate::Meaning;
use crate::prelude::*;

impl Lowerer<'_> {
    pub fn finish(mut self, mut abilities: Vec<Ability>, spans: Vec<Span>) -> Lowered<Meaning> {
        self.require_paid_costs(&abilities)?;
        for (ability, words) in abilities.iter_mut().zip(&spans) {
            if ability
                .contains_node(|node| matches!(node, Node::Effect(Effect::Give { .. } | Effect::Establish { .. })))
            {
                self.fix_places(ability, *words)?;
            }
        }
        // Text that bound nothing has nothing to link.
        if !self.discourse.sorts.ranges.is_empty() {
            canon::simplify(&mut abilities);
            link::link(&mut abilities, &self.discourse.sorts);
            link::settle_choices(&mut abilities);
        }
        link::lift_empower_limit(&mut abilities);
        canonicalise(&mut abilities);
        let read = scope::reads(&abilities);
        for (ability, words) in abilities.iter().zip(&spans) {
            let mut references = self.discourse.references.iter().map(|it| it.pronoun);
            futile::require_used_choices(ability, *words, &read, references.rfind(|it| words.contains(it.start)))?;
            futile::require_effect(ability, self.this(), *words)?;
            sense::require_replaceable(ability, *words)?;
            sense::require_lasting_targets(ability, *words)?;
            if self.this() == Kinds::BATTLEFIELD {
                sense::require_point_of_view(ability, *words)?;
            }
        }
        let whole = spans.first().zip(spans.last()).map_or_else(Span::default, |(first, last)| first.to(*last));
        if scope::writes(&abilities).iter().any(|var| var.0 >= Var::LIMIT) {
            return fail(ProblemKind::Limit, whole, "this text keeps track of too many things");
        }
        self.discourse.references.dedup();
        Ok(Meaning { abilities, spans, references: self.discourse.references })
    }

    /// "If you paid the additional cost" needs just one such cost to mean.
    fn require_paid_costs(&self, abilities: &Vec<Ability>) -> Lowered<()> {
        let is_optional = |node| {
            matches!(
                node,
                Node::Rule(Rule::AdditionalCost { optional: true, .. } | Rule::Repeat { .. } | Rule::Permit { .. })
            )
        };
        for (span, keyword) in &self.discourse.paid {
            let mut costs = 0;
            scope::each(abilities, &mut |node| {
                costs += usize::from(match (node, keyword) {
                    (Node::Ability(Ability::Keyword { name, expansion, .. }), Some(keyword)) => {
                        name == keyword && expansion.contains_node(is_optional)
                    }
                    (Node::Rule(Rule::AdditionalCost { optional: true, of, .. }), None) => *of == Selector::This,
                    (Node::Rule(Rule::Permit { terms, .. }), None) => {
                        self.setting.keyword.is_some() && terms.pricing.is_some()
                    }
                    _ => false,
                });
            });
            let problem = match (costs, keyword) {
                (0, _) => Problem::new(ProblemKind::NothingBefore, *span, "this card has no such optional cost")
                    .labelled("there is nothing to have paid")
                    .help("give it one: \"You may pay [1] as an additional cost to play me.\""),
                (2.., None) => Problem::new(
                    ProblemKind::AmbiguousReferent,
                    *span,
                    "this card has more than one optional additional cost",
                )
                .help("put \"If you do, ...\" straight after the one that is meant"),
                _ => continue,
            };
            return Err(Box::new(problem.rule(cite::OPTIONAL_ADDITIONAL_COSTS)));
        }
        Ok(())
    }
}

/// Refuses abilities that the validator finds fault with. That is the last guard: each fault should have been found
/// before, with a better message.
pub fn validated(meaning: Meaning, this: Kinds) -> Lowered<Meaning> {
    let Err(invalid) = validate_abilities(&meaning.abilities, this) else { return Ok(meaning) };
    let valid = (1..=meaning.abilities.len())
        .take_while(|count| validate_abilities(&meaning.abilities[..*count], this).is_ok())
        .count();
    let span = meaning.spans.get(valid).copied().unwrap_or_default();
    let problem = Problem::new(ProblemKind::Unsupported, span, "the game cannot do this as it is written");
    Err(Box::new(problem.labelled(invalid.to_string())))
}
