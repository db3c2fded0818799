//! Counters.

use rift_ir::{CounterKind, Name};

use super::adjunct::adjunct;
use super::amount::{figure, quantity};
use super::clause::{clause, verb};
use super::noun::noun;
use super::restriction::passive;
use super::{Built, Parts};
use crate::text::ast::*;
use crate::text::{Rule, Value};

/// A `counters` or a `counters_held`.
pub fn counters(parts: &mut Parts<'_>) -> Built<Box<Counters>> {
    let junction = parts.junction()?;
    let items = [parts.all(Rule::counted, counted)?, parts.all(Rule::elided, counted)?].concat();
    Ok(Box::new(Counters {
        kinds: List { span: parts.span(), junction, items },
        scale: parts.optional(Rule::equal_to, adjunct)?.or(parts.optional(Rule::plus, adjunct)?),
        done: parts.optional(Rule::verb, verb)?.map(|word| word.verb),
        place: parts.next_if_any(place)?,
    }))
}

/// The name before "counter", if there is one.
pub fn counter_name(parts: &mut Parts<'_>) -> Built<Option<Name>> {
    Ok(parts.token().and_then(|token| if let Value::Name(name) = token.value { Some(name) } else { None }))
}

fn counted(parts: &mut Parts<'_>) -> Built<Counted> {
    let is_plural = parts.node.children().any(|child| child.is(Rule::counter) && child.token().inflected);
    let name = parts.optional(Rule::counter, counter_name)?;
    let (is_additional, owner) = (parts.says("additional"), parts.optional(Rule::owner, noun)?);
    let share = match (parts.optional(Rule::ordinal, figure)?, parts.optional(Rule::quantity, quantity)?) {
        (Some(n), _) => CounterShare::Nth(n),
        (_, Some(quantity)) => CounterShare::Quantity(quantity),
        _ if parts.says("last") => CounterShare::Last,
        _ if parts.says("number") => CounterShare::Bare,
        _ => match parts.word() {
            "a" | "another" => CounterShare::A,
            "any" => CounterShare::Any,
            "no" => CounterShare::No,
            "that" | "those" => CounterShare::Those,
            "" if owner.is_none() => CounterShare::Bare,
            _ => CounterShare::All,
        },
    };
    parts.marks(&["a", "the", "of", "those"]);
    Ok(Counted {
        span: parts.span(),
        share,
        owner,
        is_additional,
        kind: name.map(|name| name.map_or(CounterKind::Any, |name| CounterKind::Named { name })),
        number: if is_plural { Number::Many } else { Number::One },
        is_of_each_kind: parts.flag(Rule::each_kind).is_some(),
    })
}

fn place(parts: &mut Parts<'_>) -> Built<CounterPlace> {
    if parts.rule() == Rule::on_it {
        let kind = match (parts.says("me"), parts.says("this"), parts.says("them")) {
            (true, ..) => NounKind::Me,
            (_, true, _) => NounKind::This,
            (.., true) => NounKind::Pronoun(Pronoun::They),
            _ => NounKind::Pronoun(Pronoun::It),
        };
        let holders = parts.spanned(kind)?;
        return Ok(parts.idiom(CounterPlace { preposition: Preposition::OnIt, holders }));
    }
    let preposition = match (parts.says("from") || parts.says("off"), parts.says("among")) {
        (false, false) => Preposition::On,
        (true, false) => Preposition::From,
        (false, true) => Preposition::Among,
        (true, true) => Preposition::FromAmong,
    };
    parts.marks(&["on", "onto", "of", "split", "divided"]);
    Ok(CounterPlace { preposition, holders: parts.next(noun)? })
}

pub fn counter_count(parts: &mut Parts<'_>) -> Built<CounterCount> {
    parts.marks(&["of", "the", "those"]);
    let had = |had: &mut Parts<'_>| {
        had.flag(Rule::on_it);
        clause(had)
    };
    Ok(CounterCount {
        name: parts.one(Rule::counter, counter_name)?,
        owner: parts.optional(Rule::owner, noun)?,
        place: parts.optional(Rule::held_on, place)?,
        clause: match parts.peek() {
            Some(Rule::counter_deed) => Some(parts.next(passive)?),
            _ => parts.next_if_any(had)?,
        },
    })
}
