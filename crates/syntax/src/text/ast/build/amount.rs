//! Numbers, prices and comparisons.

use rift_ir::{Currency, Relation};

use super::clause::clause;
use super::line::keyword;
use super::noun::noun;
use super::restriction::passive;
use super::term::{names, variety};
use super::{Built, Parts};
use crate::text::ast::{self, *};
use crate::text::{Rule, Value};

pub fn figure(parts: &mut Parts<'_>) -> Built<Figure> {
    match parts.token().map(|token| &token.value) {
        Some(Value::Number(figure) | Value::Energy(figure)) => Ok(*figure),
        _ => parts.unread(),
    }
}

pub fn amount(parts: &mut Parts<'_>) -> Built<Amount> {
    let boxed = |parts: &mut Parts<'_>| amount(parts).map(Box::new);
    let kind = match parts.rule() {
        Rule::amount | Rule::count => return arithmetic(parts),
        Rule::equal_to => {
            parts.marks(&["equal", "to"]);
            return parts.next(amount);
        }
        Rule::number => AmountKind::Figure(figure(parts)?),
        Rule::multiple => AmountKind::Multiple { factor: parts.next(multiplier)?, of: parts.next(boxed)? },
        Rule::half => {
            parts.marks(&["half", "of", ",", "rounded"]);
            let rounding = parts.says("up").then_some(Degree::Up).or(parts.says("down").then_some(Degree::Down));
            AmountKind::Half { of: parts.next(boxed)?, rounding }
        }
        Rule::that_much => {
            parts.marks(&["much", "many", "amount", "number", "the", "of", "you", "this", "way"]);
            // In "that damage", the noun belongs to the measure around this.
            let is_damage = parts.says("damage") || parts.says("that") && parts.node.tokens().len() == 1;
            let unit = parts.optional(Rule::unit_of_measure, unit)?.or(is_damage.then_some(Unit::Damage));
            AmountKind::ThatMuch { unit, verb: Verb::of(parts.word()).map(|(verb, _)| verb) }
        }
        Rule::number_of => {
            parts.marks(&["the", "total", "number", "amount", "of", "one"]);
            AmountKind::NumberOf(Box::new(parts.next(countable)?))
        }
        Rule::extreme => {
            parts.marks(&["the", "among", "of"]);
            AmountKind::Extreme {
                degree: parts.next(degree_word)?,
                stat: parts.next(stat)?,
                among: Box::new(parts.next(noun)?),
            }
        }
        Rule::turn_total => {
            parts.marks(&["the", "amount", "of"]);
            let (qualifiers, unit) = (parts.all(Rule::qualifier, qualifier)?, parts.next(unit)?);
            let measure = Measure { span: parts.span(), share: None, qualifiers, unit, symbols: None, pending: None };
            let clause = parts.next(if parts.has(Rule::gap) { clause } else { passive })?;
            AmountKind::Total { measure: Box::new(measure), clause: Box::new(clause) }
        }
        Rule::gap_between => {
            parts.marks(&["the", "difference", "between", "in", "and"]);
            AmountKind::Gap(parts.next(boxed)?, parts.next_if_any(boxed)?)
        }
        Rule::result => AmountKind::Result(super::house::result(parts)?),
        Rule::victory_score => parts.idiom(AmountKind::VictoryScore),
        Rule::stat_of => {
            parts.marks(&["the", "of", "for", "already", "marked", "on"]);
            let (is_total, stat) = (parts.flag(Rule::total).is_some(), parts.one(Rule::stat, stat)?);
            AmountKind::Stat { bearer: Box::new(parts.next(noun)?), is_total, stat }
        }
        _ => return parts.unread(),
    };
    parts.spanned(kind)
}

fn arithmetic(parts: &mut Parts<'_>) -> Built<Amount> {
    let factor = parts.optional(Rule::multiplier, multiplier)?;
    let mut total = parts.next(amount)?;
    if let Some(factor) = factor {
        total =
            Amount { span: parts.span().to(total.span), kind: AmountKind::Multiple { factor, of: Box::new(total) } };
    }
    let operator = |word: &mut Parts<'_>| Ok(if word.word() == "plus" { Operator::Plus } else { Operator::Minus });
    while let Some(operator) = parts.optional(Rule::operator, operator)? {
        let right = Box::new(parts.next(amount)?);
        total = Amount {
            span: total.span.to(right.span),
            kind: AmountKind::Arithmetic { left: Box::new(total), operator, right },
        };
    }
    Ok(total)
}

fn multiplier(parts: &mut Parts<'_>) -> Built<Figure> {
    parts.marks(&["twice", "double", "time"]);
    Ok(parts.next_if_any(figure)?.unwrap_or(Figure::Literal(2)))
}

/// A comparative or a superlative.
pub fn degree_word(parts: &mut Parts<'_>) -> Built<Degree> {
    match parts.word() {
        "more" | "greater" | "higher" | "highest" | "greatest" | "most" => Ok(Degree::Up),
        "less" | "fewer" | "lower" | "lowest" | "least" | "fewest" => Ok(Degree::Down),
        _ => parts.unread(),
    }
}

pub fn stat(parts: &mut Parts<'_>) -> Built<StatName> {
    if parts.has(Rule::cost_stat) {
        return parts.next(stat);
    }
    // A cost is always the printed one (206).
    let is_base = parts.says("base");
    parts.marks(&["printed", "value"]);
    let kind = match parts.word() {
        "might" | "[m]" if parts.says("bonus") => StatKind::Bonus,
        "might" | "[m]" if is_base => StatKind::BaseMight,
        "might" | "[m]" => StatKind::Might,
        "energy" => StatKind::Cost(Some(Currency::Energy)),
        "power" => StatKind::Cost(Some(Currency::Power)),
        "cost" => StatKind::Cost(None),
        "point" | "score" => StatKind::Points,
        "xp" => StatKind::Xp,
        "damage" => StatKind::Damage,
        _ if parts.has(Rule::counter) => StatKind::Counters(parts.next(super::mark::counter_name)?),
        _ => StatKind::Keyword(parts.next(keyword)?),
    };
    parts.marks(&["cost"]);
    Ok(StatName { span: parts.span(), kind })
}

pub fn for_each(parts: &mut Parts<'_>) -> Built<Vec<Countable>> {
    parts.marks(&["for", "each", "every", "and", "of", "one"]);
    if parts.peek().is_none() {
        let them = parts.spanned(NounKind::Pronoun(Pronoun::They))?;
        return Ok(vec![parts.spanned(CountableKind::Things(them))?]);
    }
    parts.rest(countable)
}

fn countable(parts: &mut Parts<'_>) -> Built<Countable> {
    let kind = match parts.rule() {
        Rule::batch => {
            parts.marks(&["of", "one"]);
            CountableKind::Batch { size: parts.next(figure)?, of: Box::new(parts.next(countable)?) }
        }
        Rule::coins_showing => CountableKind::Coins(super::house::coins_showing(parts)?),
        Rule::counter_count => CountableKind::Counters(Box::new(super::mark::counter_count(parts)?)),
        Rule::dice_showing => CountableKind::Dice(super::house::dice_showing(parts)?),
        Rule::tag_list => {
            parts.marks(&["of", "the", "following", "tag", "among"]);
            CountableKind::Tags { among: parts.next(noun)?, names: parts.next(names)? }
        }
        Rule::variety => variety(parts).map(|(aspect, among)| CountableKind::Variety { aspect, among })?,
        Rule::times => {
            parts.marks(&["time"]);
            CountableKind::Times(Box::new(parts.next(clause)?))
        }
        Rule::cost_units => {
            parts.marks(&["cost", "in"]);
            let currency = if parts.word() == "energy" { Currency::Energy } else { Currency::Power };
            CountableKind::CostUnits { currency, of: parts.next(noun)? }
        }
        Rule::tally => {
            parts.marks(&["marked"]);
            let unit = parts.next(unit)?;
            match parts.says("on") {
                true => CountableKind::Marked { unit, on: parts.next(noun)? },
                false => CountableKind::Measured { unit, clause: parts.next_if_any(clause)?.map(Box::new) },
            }
        }
        Rule::passive => CountableKind::Passive(Box::new(passive(parts)?)),
        _ => CountableKind::Things(noun(parts)?),
    };
    parts.spanned(kind)
}

pub fn quantity(parts: &mut Parts<'_>) -> Built<Quantity> {
    let kind = match parts.optional(Rule::count, amount)?.map(Box::new) {
        None if parts.says("any") => parts.idiom(QuantityKind::Any),
        None => {
            let most = parts.next_if_any(figure)?;
            parts.idiom(most.map_or(QuantityKind::OneOrBoth, QuantityKind::OneOr))
        }
        Some(count) => match parts.optional(Rule::increment, degree_word)? {
            Some(degree) => QuantityKind::Increment { degree, count },
            None => QuantityKind::Count { relation: stated_relation(parts)?, count },
        },
    };
    parts.spanned(kind)
}

/// The relation before or after a number. A second one is left over.
fn stated_relation(parts: &mut Parts<'_>) -> Built<Option<Relation>> {
    parts.optional(if parts.has(Rule::relation) { Rule::relation } else { Rule::or_beyond }, relation)
}

/// "No more than", "or less", "at least".
fn relation(parts: &mut Parts<'_>) -> Built<Relation> {
    parts.marks(&["at", "to", "than", "equal", "exactly", "a"]);
    let Some(degree) = parts.optional(Rule::degree, degree_word)? else {
        return Ok(match parts.word() {
            "least" => Relation::AtLeast,
            "most" | "up" => Relation::AtMost,
            _ => Relation::Exactly,
        });
    };
    Ok(match (degree, parts.says("no"), parts.says("or")) {
        (_, true, true) => return parts.unread(),
        (Degree::Up, true, _) | (Degree::Down, _, true) => Relation::AtMost,
        (Degree::Down, true, _) | (Degree::Up, _, true) => Relation::AtLeast,
        (Degree::Up, ..) => Relation::Greater,
        (Degree::Down, ..) => Relation::Less,
    })
}

pub fn repetition(parts: &mut Parts<'_>) -> Built<Repetition> {
    parts.marks(&["time", "number", "of"]);
    let count = match (parts.optional(Rule::count, amount)?, parts.word()) {
        (Some(count), _) => Some(count),
        (None, "any") => None,
        (None, word) => {
            Some(parts.spanned(AmountKind::Figure(Figure::Literal(if word == "twice" { 2 } else { 1 })))?)
        }
    };
    Ok(Repetition {
        span: parts.span(),
        relation: stated_relation(parts)?,
        count,
        is_extra: parts.flag(Rule::extra).is_some(),
    })
}

pub fn measure(parts: &mut Parts<'_>) -> Built<Measure> {
    parts.marks(&["of", "the"]);
    let share = match (parts.optional(Rule::quantity, quantity)?, parts.word()) {
        (Some(quantity), "that") => Some(Share::PartOfThat(quantity)),
        (Some(quantity), _) => Some(Share::Quantity(quantity)),
        (None, "a") => Some(Share::A),
        (None, "all") => Some(Share::All),
        (None, "any") => Some(Share::Any),
        (None, "no") => Some(Share::No),
        (None, "more") => Some(Share::Compared(Degree::Up)),
        (None, "less" | "fewer") => Some(Share::Compared(Degree::Down)),
        (None, "double") => Some(Share::Double),
        (None, _) if parts.flag(Rule::next).is_some() => Some(Share::Next {
            owner: parts.optional(Rule::possessive, noun)?,
            count: parts.optional(Rule::count, amount)?,
        }),
        (None, _) => None,
    };
    let symbols = parts.optional(Rule::price, price)?;
    let unit = match &symbols {
        Some(symbols) if symbols.energy.is_empty() => Unit::Power,
        Some(_) => Unit::Energy,
        None => parts.one(Rule::unit_of_measure, unit)?,
    };
    let qualifiers = parts.all(Rule::qualifier, qualifier)?;
    Ok(Measure { span: parts.span(), share, qualifiers, unit, symbols, pending: parts.next_if_any(clause)? })
}

fn qualifier(parts: &mut Parts<'_>) -> Built<Qualifier> {
    parts.marks(&["and", "or"]);
    Ok(match parts.word() {
        "additional" => Qualifier::Additional,
        "bonus" => Qualifier::Bonus,
        "combat" => Qualifier::Combat,
        "non" if parts.says("combat") => Qualifier::NonCombat,
        "excess" => Qualifier::Excess,
        "lethal" => Qualifier::Lethal,
        "spell" => Qualifier::Spell,
        "ability" => Qualifier::Ability,
        _ => return parts.unread(),
    })
}

fn unit(parts: &mut Parts<'_>) -> Built<Unit> {
    Ok(match parts.word() {
        "damage" => Unit::Damage,
        "resource" => Unit::Resources,
        "xp" => Unit::Xp,
        "point" => Unit::Points,
        "energy" => Unit::Energy,
        "power" => Unit::Power,
        "[m]" => Unit::Might,
        _ => return parts.unread(),
    })
}

pub fn price(parts: &mut Parts<'_>) -> Built<Price> {
    let power = |symbol: &mut Parts<'_>| match symbol.token().map(|token| &token.value) {
        Some(Value::Power(power)) => Ok(*power),
        _ => symbol.unread(),
    };
    Ok(Price { span: parts.span(), energy: parts.all(Rule::energy, figure)?, power: parts.rest(power)? })
}

pub fn property(parts: &mut Parts<'_>) -> Built<Property> {
    let kind = match parts.peek() {
        Some(Rule::versus) => parts.next(versus)?,
        Some(Rule::best) => parts.next(|best| {
            best.marks(&["the"]);
            best.flag(Rule::on_it);
            let degree = best.next(degree_word)?;
            Ok(match best.optional(Rule::stat, stat)? {
                Some(stat) => PropertyKind::Best { degree, stat },
                None => PropertyKind::Most { degree, things: best.next(noun)? },
            })
        })?,
        _ => {
            parts.marks(&["a", "of"]);
            let stat =
                parts.optional(Rule::stat, stat)?.unwrap_or(StatName { span: parts.span(), kind: StatKind::Might });
            PropertyKind::Limits { is_total: parts.flag(Rule::total).is_some(), stat, limits: parts.next(limits)? }
        }
    };
    parts.spanned(kind)
}

fn versus(parts: &mut Parts<'_>) -> Built<PropertyKind> {
    parts.marks(&["and", "than", "the", "same", "as", "much", "many", "have", "do"]);
    let contrast = |contrast: &mut Parts<'_>| {
        contrast.flag(Rule::on_it);
        let currency = [("energy", Currency::Energy), ("power", Currency::Power)]
            .into_iter()
            .find(|(word, _)| contrast.says(word));
        let stat = match currency {
            Some((_, currency)) => StatName { span: contrast.span(), kind: StatKind::Cost(Some(currency)) },
            None => contrast.one(Rule::stat, stat)?,
        };
        Ok((relation(contrast)?, stat))
    };
    let mut contrasts = parts.all(Rule::contrasted, contrast)?;
    contrasts.extend(parts.optional(Rule::stat, stat)?.map(|stat| (Relation::Exactly, stat)));
    let rival = match (parts.flag(Rule::formerly), parts.next_if_any(value)?) {
        (Some(had), Some(ast::Value { span, kind: ValueKind::Noun(noun) })) => {
            Some(ast::Value { span: span.to(had), kind: ValueKind::Former(noun) })
        }
        (_, rival) => rival,
    };
    Ok(PropertyKind::Versus { contrasts, rival })
}

/// A `bound`, or a bare `value`.
pub fn limits(parts: &mut Parts<'_>) -> Built<Vec<Limit>> {
    if parts.rule() == Rule::bound {
        parts.marks(&["and"]);
        return parts.rest(limit);
    }
    limit(parts).map(|limit| vec![limit])
}

fn limit(parts: &mut Parts<'_>) -> Built<Limit> {
    let relation = stated_relation(parts)?;
    if parts.has(Rule::value) {
        return parts.next(limit).map(|inner| Limit { span: parts.span(), relation, ..inner });
    }
    let is_might = parts.says("[m]") || parts.says("might");
    let value = match parts.says("mine") {
        true => parts.spanned(ValueKind::Noun(parts.spanned(NounKind::Me)?))?,
        false => parts.next(value)?,
    };
    Ok(Limit { span: parts.span(), relation, value, is_might })
}

fn value(parts: &mut Parts<'_>) -> Built<ast::Value> {
    let kind = match parts.rule() {
        Rule::price => ValueKind::Price(price(parts)?),
        Rule::amount | Rule::number | Rule::stat_of => ValueKind::Amount(amount(parts)?),
        Rule::offset => {
            parts.marks(&["than"]);
            ValueKind::Offset {
                is_energy: parts.has(Rule::energy),
                by: parts.next(figure)?,
                degree: parts.next(degree_word)?,
                than: Box::new(parts.next(value)?),
            }
        }
        _ => ValueKind::Noun(noun(parts)?),
    };
    parts.spanned(kind)
}
