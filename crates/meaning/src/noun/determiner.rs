//! How many things a noun phrase speaks of, and whether they are known already.

use super::phrase::{has, last_kind, of_pair, ordinal};
use crate::amount::literal;
use crate::prelude::*;

impl Lowerer<'_> {
    /// In an instruction, "a third unit" is another one.
    pub(super) fn is_further(&self, phrase: &NounPhrase) -> bool {
        phrase.determiner == Some(Determiner::A) && self.context.stance != Stance::Test
    }

    pub(super) fn determiner(&mut self, span: Span, phrase: &NounPhrase) -> Lowered<Quantifier> {
        let NounPhrase { owner, determiner, adjectives, head, number, restrictions } = phrase;
        let (number, is_test) = (*number, self.context.stance == Stance::Test);
        let is_fighting = |it: &Adjective| matches!(&it.kind, AdjectiveKind::States(states) if matches!(states[..], [State::Attacking | State::Defending]));
        let is_role = match head {
            Head::Player(PlayerWord::Attacker | PlayerWord::Defender | PlayerWord::TurnPlayer) => true,
            Head::Player(PlayerWord::Player) => adjectives.iter().any(is_fighting),
            _ => matches!(last_kind(phrase), Some(Kind::Champion | Kind::ChosenChampion)),
        };
        let is_best = number == Number::One && restrictions.iter().any(|it| super::feature::best_in(it).is_some());
        // Any number of units can be somewhere or lack something, so "the unit here" has to have been mentioned.
        let is_general = |it: &Restriction| {
            matches!(
                it.kind,
                RestrictionKind::At(_)
                    | RestrictionKind::With { .. }
                    | RestrictionKind::Without(_)
                    | RestrictionKind::States(_)
            )
        };
        // "An opponent's spell" is one spell.
        let is_anyones = owner.as_ref().is_some_and(|owner| {
            matches!(owner.determiner(), Some(Determiner::A | Determiner::Another | Determiner::Any | Determiner::Each))
        });
        Ok(match determiner {
            _ if of_pair(phrase).is_some() => Quantifier::Definite,
            Some(Determiner::No | Determiner::Quantity(_) | Determiner::All)
                if ordinal(phrase).is_some() || adjectives.iter().any(|it| it.kind == AdjectiveKind::Next) =>
            {
                return unsupported(span);
            }
            Some(Determiner::All) if number == Number::One => return unsupported(span),
            _ if let Some((span, n)) = ordinal(phrase).filter(|_| !self.is_further(phrase)) => {
                Quantifier::Nth(literal(span, n)?)
            }
            Some(Determiner::Quantity(quantity)) => return self.quantifier(quantity),
            _ if adjectives.iter().any(|it| it.kind == AdjectiveKind::Next) => Quantifier::Next,
            _ if has(phrase, Contrast::Only) => Quantifier::Only,
            Some(Determiner::A | Determiner::Another) if number == Number::Many => {
                return fail(
                    ProblemKind::NotUnderstood,
                    span,
                    format!("\"{}\" is both singular and plural", quote(span)),
                );
            }
            Some(Determiner::Any) if number == Number::Many && !is_test => Quantifier::AnyNumber,
            // "Any gear attached to it" is seldom just one.
            Some(Determiner::Any) if number == Number::Either && !is_test && !restrictions.is_empty() => {
                let rest = quote(Span { start: span.start + "any ".len(), end: span.end });
                return ambiguous(span, &[format!("a {rest}"), format!("all {rest}"), format!("any number of {rest}")]);
            }
            Some(Determiner::A | Determiner::Another | Determiner::Any) => Quantifier::Some,
            Some(Determiner::Each | Determiner::All) => Quantifier::Every,
            Some(Determiner::Both) if is_test || matches!(head, Head::Player(_)) => Quantifier::Every,
            Some(Determiner::No) => Quantifier::No,
            Some(Determiner::Multiple) => Quantifier::Counted(Some(Relation::AtLeast), 2.into()),
            Some(Determiner::More) => Quantifier::Versus(Relation::Greater),
            Some(Determiner::Fewer) => Quantifier::Versus(Relation::Less),
            // A verb that reads "equal to ..." takes these words off first.
            Some(Determiner::ANumberOf) => return unsupported(span),
            Some(Determiner::The) if is_best => Quantifier::Some,
            Some(Determiner::The) if *head == Head::Place(PlaceWord::Base) && !self.has_named(span, Kinds::BASE) => {
                Quantifier::Bare
            }
            // In other games "the battlefield" is the whole board.
            Some(Determiner::The)
                if *head == Head::Place(PlaceWord::Battlefield)
                    && number == Number::One
                    && restrictions.is_empty()
                    && adjectives.is_empty()
                    && !self.has_named(span, Kinds::BATTLEFIELD) =>
            {
                return ambiguous(span, &["a battlefield".into(), "this battlefield".into(), "the board".into()]);
            }
            Some(Determiner::The)
                if !is_test
                    && !is_role
                    && number == Number::One
                    && last_kind(phrase) == Some(Kind::Unit)
                    && restrictions.iter().any(is_general)
                    && restrictions.iter().all(is_general) =>
            {
                Quantifier::Definite
            }
            Some(Determiner::The) if !restrictions.is_empty() || is_role => Quantifier::Bare,
            Some(Determiner::The | Determiner::This | Determiner::That | Determiner::Those(_) | Determiner::Both) => {
                Quantifier::Definite
            }
            None if owner.is_some() && is_best || last_kind(phrase) == Some(Kind::Something) => Quantifier::Some,
            None if is_anyones && number == Number::One && !is_role && last_kind(phrase) != Some(Kind::Legend) => {
                Quantifier::Some
            }
            None if number != Number::One
                || is_role
                || last_kind(phrase) == Some(Kind::Legend)
                || *head == Head::Place(PlaceWord::Base) =>
            {
                Quantifier::Bare
            }
            None if owner.is_some() && last_kind(phrase) == Some(Kind::Buff) => Quantifier::Some,
            None if owner.is_some() && matches!(last_kind(phrase), Some(Kind::Unit)) && restrictions.is_empty() => {
                Quantifier::Definite
            }
            None if owner.is_some()
                && !is_test
                && matches!(last_kind(phrase), Some(Kind::Unit | Kind::Spell | Kind::Rune | Kind::Card)) =>
            {
                Quantifier::Some
            }
            None if owner.is_some() || is_test => Quantifier::Bare,
            None => {
                return fail(
                    ProblemKind::Unfinished,
                    span,
                    format!("\"{}\" needs \"a\", \"each\" or a number before it", quote(span)),
                );
            }
        })
    }
}
