//! Might, keywords and abilities as things that are given or had.

use rift_ir::Borrowed;

use super::amount::{amount, price};
use super::line::{cost, keyword};
use super::noun::{aspect, domain, name, noun};
use super::{Built, Parts, read};
use crate::text::ast::*;
use crate::text::{Rule, Value};

pub fn gifts(parts: &mut Parts<'_>) -> Built<List<Gift>> {
    parts.list(gift)
}

pub fn gift(parts: &mut Parts<'_>) -> Built<Gift> {
    let kind = match parts.rule() {
        Rule::might_change => {
            parts.marks(&["a", "[m]"]);
            let sign =
                parts.one(Rule::sign, |sign| Ok(if sign.word() == "+" { Operator::Plus } else { Operator::Minus }))?;
            GiftKind::Might { is_additional: parts.says("additional"), sign, amount: parts.next_if_any(amount)? }
        }
        Rule::keyword | Rule::cost_keyword => GiftKind::Keyword { keyword: keyword(parts)?, argument: None },
        Rule::keyword_gift => {
            parts.marks(&["—", "[>]"]);
            GiftKind::Keyword { keyword: parts.next(keyword)?, argument: parts.next_if_any(argument)? }
        }
        Rule::quote => GiftKind::Quote(quote(parts)?),
        Rule::borrowed => {
            parts.marks(&["all", "the", "ability", "rule", "of"]);
            let what = match parts.flag(Rule::exhaust_symbol) {
                Some(_) => Borrowed::ExhaustAbilities,
                None => match parts.word() {
                    "keyword" => Borrowed::Keywords,
                    "tag" => Borrowed::Tags,
                    _ => Borrowed::Text,
                },
            };
            GiftKind::Borrowed { what, from: parts.next(noun)? }
        }
        Rule::all_abilities if parts.says("no") => parts.idiom(GiftKind::NoAbilities),
        Rule::all_abilities => parts.idiom(GiftKind::AllAbilities),
        Rule::named_word => {
            parts.marks(&["the", "named", "chosen"]);
            GiftKind::Named(NamedWord { is_demonstrative: parts.says("that"), aspect: parts.next(aspect)? })
        }
        _ => {
            parts.marks(&["the", "tag", "domain"]);
            match parts.optional(Rule::name, name)? {
                Some(tag) => GiftKind::Tag(tag),
                None => GiftKind::Domain(parts.next(domain)?),
            }
        }
    };
    parts.spanned(kind)
}

/// "Lose [Shield] and can't gain it" is "can't have [Shield]".
pub fn join_losses(steps: &mut Vec<Step>) {
    steps.dedup_by(|ban, loss| {
        let is_ban = ban.joiner == Joiner::And
            && ban.condition.is_none()
            && ban.clause.subject.is_none()
            && ban.clause.mood == Mood { modal: Some(Modal::Can), is_negated: true, ..Mood::default() }
            && matches!(ban.clause.verb.verb, Verb::Gain | Verb::Have);
        let is_loss = loss.clause.verb.verb == Verb::Lose && loss.clause.mood == Mood::default();
        let joined = (is_ban && is_loss).then(|| as_one(&loss.clause, &ban.clause)).flatten();
        joined.map(|clause| loss.clause = clause).is_some()
    });
}

/// The two as one clause, if they are about the same keywords and the same time.
fn as_one(loss: &Clause, ban: &Clause) -> Option<Clause> {
    let keywords = |adjunct: &Adjunct| {
        let AdjunctKind::Gifts(gifts) = &adjunct.kind else { return None };
        let name = |gift: &Gift| match gift.kind {
            GiftKind::Keyword { keyword: Keyword { name, value: None, .. }, argument: None } => Some(name),
            _ => None,
        };
        gifts.items.iter().map(name).collect::<Option<Vec<_>>>()
    };
    let ([gifts, lasts @ ..], None) = (&loss.adjuncts[..], &loss.object) else { return None };
    let lost = keywords(gifts).filter(|_| loss.more_verbs.is_empty() && ban.more_verbs.is_empty())?;
    let pronoun = NounKind::Pronoun(if lost.len() == 1 { Pronoun::It } else { Pronoun::They });
    let rest = match (ban.object.as_ref().map(|object| &object.kind), &ban.adjuncts[..]) {
        (Some(TermKind::Noun(noun)), rest) if noun.kind == pronoun => rest,
        (None, [same, rest @ ..]) if keywords(same) == Some(lost) => rest,
        _ => return None,
    };
    let is_said_again = |said: &Adjunct| matches!(&said.kind, AdjunctKind::Duration(one) if rest.iter().any(|it| matches!(&it.kind, AdjunctKind::Duration(other) if other.kind == one.kind)));
    lasts.iter().all(is_said_again).then(|| Clause {
        span: loss.span.to(ban.span),
        mood: ban.mood,
        verb: VerbWord { verb: Verb::Have, ..ban.verb },
        adjuncts: std::iter::once(gifts).chain(rest).cloned().collect(),
        ..loss.clone()
    })
}

fn argument(parts: &mut Parts<'_>) -> Built<Argument> {
    Ok(match parts.rule() {
        Rule::cost => Argument::Cost(cost(parts)?),
        Rule::price => Argument::Cost(List {
            span: parts.span(),
            junction: Junction::And,
            items: vec![CostStep::Price(price(parts)?)],
        }),
        Rule::quote => Argument::Quote(quote(parts)?),
        Rule::objects => Argument::Objects(noun(parts)?),
        _ => Argument::EqualTo(amount(parts)?),
    })
}

fn quote(parts: &mut Parts<'_>) -> Built<Vec<Line>> {
    let Some(Value::Quote(inside)) = parts.token().map(|token| token.value.clone()) else { return parts.unread() };
    let lines = read(parts.text.source, inside, parts.text.names).into_iter().collect::<Built<Vec<_>>>()?;
    if lines.is_empty() { parts.unread() } else { Ok(lines) }
}
