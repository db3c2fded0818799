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
    if parts.optional(Rule::one_or_more, |it| Ok(it.idiom(true)))?.is_some() {
        return Ok(Chance::OneOrMore { are_coins: parts.rule() == Rule::coins });
    }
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

/// "Die that shows a 6".
pub fn dice_showing(parts: &mut Parts<'_>) -> Built<Showing> {
    parts.marks(&["die", "dice", "that"]);
    if parts.next(shows)? { parts.unread() } else { parts.next(showing) }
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
    // "You win a flip" is an event, where "you win the flip" tells of the last one.
    let is_any_flip = parts.has(Rule::verb) && parts.says("a");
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
    let (subject, voice, verb, chance) = match is_any_flip {
        true => (
            Some(Term { span, kind: TermKind::Noun(Noun { span, kind: NounKind::You }) }),
            Voice::Active,
            Verb::Flip,
            Chance::Showing(is),
        ),
        false => (None, Voice::Is, Verb::Be, Chance::Outcome { of, is }),
    };
    Ok(Clause {
        span,
        shape: Shape::Full,
        subject,
        mood: Mood { is_negated, voice, ..Mood::default() },
        verb: VerbWord { span, verb, form: Form::Base, state: None, is_inflected: false, is_get: false },
        more_verbs: Vec::new(),
        junction: Junction::And,
        object: Some(Term { span, kind: TermKind::Chance(Box::new(chance)) }),
        adjuncts: Vec::new(),
    })
}

/// In "For each unit, flip a coin. If it's heads, kill it." the second sentence is part of each round.
pub fn join_outcomes(sentences: &mut Vec<Sentence>) {
    let is_outcome = |it: &Conditional| {
        let object = it.facts.sole().and_then(|fact| fact.object.as_ref()).map(|object| &object.kind);
        let is_of_one = |it: &Chance| {
            matches!(it, Chance::Showing(_) | Chance::Outcome { of: Tossed::TheOne | Tossed::Result(None), .. })
        };
        it.connective == Connective::If && matches!(object, Some(TermKind::Chance(it)) if is_of_one(it))
    };
    let is_plain = |it: &Sentence| it.block.is_none() && it.instead.is_none();
    sentences.dedup_by(|next, round| {
        let tosses_for_each = round.leads.iter().any(|it| matches!(it.kind, AdjunctKind::ForEach(_)))
            && round.steps.iter().any(|it| matches!(it.clause.verb.verb, Verb::Flip | Verb::Roll));
        let [Adjunct { kind: AdjunctKind::Condition(condition), .. }] = &next.leads[..] else { return false };
        let is_part = tosses_for_each && is_plain(round) && is_plain(next) && is_outcome(condition);
        if is_part && let Some(first) = next.steps.first_mut() {
            (first.is_set_off, first.condition) = (true, Some(condition.clone()));
            round.steps.append(&mut next.steps);
            (round.span, round.names_card) = (round.span.to(next.span), round.names_card || next.names_card);
        }
        is_part
    });
}
