//! Coins and dice.

use super::amount::{amount, degree_word, figure, limits, quantity};
use super::clause::verb;
use super::{Built, Parts, Unread};
use crate::text::Rule;
use crate::text::ast::*;

/// An object that is coins, dice, or what they show.
pub fn toss(parts: &mut Parts<'_>) -> Built<Chance> {
    if parts.rule() == Rule::showing {
        return showing(parts).map(Chance::Showing);
    }
    parts.marks(&["coin", "die", "dice"]);
    let sides = |sides: &mut Parts<'_>| {
        sides.marks(&["—", "sided"]);
        sides.next(figure)
    };
    let sides = parts.optional(Rule::sides, sides)?;
    let count = match parts.says("a") {
        true => Some(parts.spanned(AmountKind::Figure(Figure::Literal(1)))?),
        false => parts.next_if_any(amount)?,
    };
    Ok(if parts.rule() == Rule::coins { Chance::Coins(count) } else { Chance::Dice { count, sides } })
}

fn showing(parts: &mut Parts<'_>) -> Built<Showing> {
    Ok(match parts.rule() {
        Rule::coin_side => Showing::Coin(coin_side(parts)?),
        Rule::parity => Showing::Parity { is_even: parts.word() == "even" },
        Rule::bound => Showing::Limits(limits(parts)?),
        Rule::numbers => {
            parts.marks(&[",", "or", "a"]);
            Showing::OneOf(parts.rest(figure)?)
        }
        _ => {
            parts.marks(&["a", "number", "result"]);
            parts.next(showing)?
        }
    })
}

fn coin_side(parts: &mut Parts<'_>) -> Built<CoinSide> {
    Ok(if parts.word() == "heads" { CoinSide::Heads } else { CoinSide::Tails })
}

/// The verb between a toss and what it shows. Returns whether it is denied.
fn shows(parts: &mut Parts<'_>) -> Built<bool> {
    let is_negated = parts.says("not");
    // "They aren't both heads" is not "neither is heads".
    if is_negated && (parts.says("both") || parts.says("all")) {
        return parts.unread();
    }
    Ok(parts.idiom(is_negated))
}

/// "Heads", "coin that comes up tails".
pub fn coins_showing(parts: &mut Parts<'_>) -> Built<CoinSide> {
    if parts.optional(Rule::shows, shows)? == Some(true) {
        return parts.unread();
    }
    let side = parts.next(coin_side)?;
    Ok(parts.idiom(side))
}

/// "The result", "the highest roll".
pub fn result(parts: &mut Parts<'_>) -> Built<Option<Degree>> {
    let degree = parts.next_if_any(degree_word)?;
    Ok(parts.idiom(degree))
}

fn tossed(parts: &mut Parts<'_>) -> Built<Tossed> {
    let which = match (parts.next_if_any(quantity)?, parts.word()) {
        (Some(quantity), _) => Tossed::Counted(quantity),
        (None, "it" | "the") => Tossed::TheOne,
        (None, "they" | "both" | "all") => Tossed::All,
        (None, "any" | "either") => Tossed::Any,
        (None, _) => Tossed::None,
    };
    Ok(parts.idiom(which))
}

/// A fact about what a toss came to.
pub fn outcome(parts: &mut Parts<'_>) -> Built<Clause> {
    let span = parts.span();
    let is_negated = parts.optional(Rule::shows, shows)?.unwrap_or(false);
    let of = match parts.optional(Rule::result, result)? {
        Some(degree) => Tossed::Result(degree),
        None => parts.optional(Rule::tossed, tossed)?.unwrap_or(Tossed::TheOne),
    };
    let is = match parts.optional(Rule::verb, verb)? {
        Some(VerbWord { verb: Verb::Win, .. }) => parts.idiom(Showing::Coin(CoinSide::Heads)),
        Some(VerbWord { verb: Verb::Lose, .. }) => parts.idiom(Showing::Coin(CoinSide::Tails)),
        Some(other) => return Err(Unread::Words(other.span)),
        None => parts.next(showing)?,
    };
    Ok(Clause {
        span,
        shape: Shape::Full,
        subject: None,
        mood: Mood { is_negated, voice: Voice::Is, ..Mood::default() },
        verb: VerbWord { span, verb: Verb::Be, form: Form::Base, state: None, is_inflected: false },
        more_verbs: Vec::new(),
        junction: Junction::And,
        object: Some(Term { span, kind: TermKind::Chance(Box::new(Chance::Outcome { of, is })) }),
        adjuncts: Vec::new(),
    })
}
