//! The phrases that open a sentence or follow a verb.

use rift_ir::{CostPart, Currency, FirstPlayer, Period};

use super::amount::{amount, figure, for_each, price, repetition, stat};
use super::clause::facts;
use super::gift::gifts;
use super::line::keyword;
use super::noun::{aspect, noun, side, state};
use super::term::{copies, landmark, term};
use super::time::{duration, edge, time};
use super::{Built, Parts};
use crate::text::Rule;
use crate::text::ast::*;

/// Whether a part of a clause is neither its subject nor its object.
pub fn is_adjunct(rule: Rule) -> bool {
    use Rule::*;
    set_phrase(rule).is_some()
        || matches!(
            rule,
            duration
                | past_turn
                | minimum
                | to
                | to_zone
                | gifts
                | gifts_held
                | as_reaction
                | moment
                | fight_here
                | during
                | in_fight
                | at
                | deck_end_at
                | from
                | ignoring
                | reducing
                | with
                | by
                | for_each
                | for_nth_time
                | for_price
                | equal_to
                | instead_of
                | extra_cost
                | in_addition
                | outside_of
                | while_doing
                | if_clause
                | while_clause
                | unless_clause
                | even_if
                | as_though
                | exposed
                | each_with
                | when
                | nth_time
                | and_copies
                | down_to
                | repetition
                | split
                | than
                | plus
                | after
                | state
                | also_state
                | depth
                | modifier
                | route
                | put_on
                | counters_held
                | side
        )
}

fn set_phrase(rule: Rule) -> Option<AdjunctKind> {
    Some(match rule {
        Rule::otherwise => AdjunctKind::Otherwise,
        Rule::each_turn => AdjunctKind::EachTurn,
        Rule::at_once => AdjunctKind::AtOnce,
        Rule::any_time => AdjunctKind::AnyTime,
        Rule::for_this => AdjunctKind::ForThis,
        Rule::no_longer => AdjunctKind::Adverb(Adverb::NoLonger),
        Rule::instead => AdjunctKind::Adverb(Adverb::Instead),
        Rule::this_way => AdjunctKind::Adverb(Adverb::ThisWay),
        Rule::at_random => AdjunctKind::Adverb(Adverb::AtRandom),
        Rule::any_order => AdjunctKind::Adverb(Adverb::AnyOrder),
        Rule::tie => AdjunctKind::Adverb(Adverb::InATie),
        Rule::in_cleanup => AdjunctKind::Adverb(Adverb::InCleanup),
        Rule::standard_move => AdjunctKind::Adverb(Adverb::StandardMove),
        Rule::as_damage => AdjunctKind::Adverb(Adverb::AsDamage),
        Rule::vice_versa => AdjunctKind::Adverb(Adverb::ViceVersa),
        Rule::even_facedown => AdjunctKind::Adverb(Adverb::EvenFromFacedown),
        Rule::one_on_one => AdjunctKind::Adverb(Adverb::OneOnOne),
        Rule::under_control => AdjunctKind::Adverb(Adverb::UnderYourControl),
        _ => return None,
    })
}

pub fn adjunct(parts: &mut Parts<'_>) -> Built<Adjunct> {
    parts.marks(&[","]);
    let kind = match parts.rule() {
        rule if let Some(kind) = set_phrase(rule) => {
            // "To play me", "with their standard move".
            parts.flag(Rule::me).or_else(|| parts.flag(Rule::possessive)).or_else(|| parts.flag(Rule::facedown));
            parts.idiom(kind)
        }
        Rule::occasions => AdjunctKind::Occasions(parts.list(occasion)?),
        Rule::moment | Rule::nth_time | Rule::when => {
            AdjunctKind::Occasions(List { span: parts.span(), junction: Junction::And, items: vec![occasion(parts)?] })
        }
        Rule::if_clause | Rule::while_clause | Rule::unless_clause => AdjunctKind::Condition(conditional(parts)?),
        Rule::gifts | Rule::gifts_held => AdjunctKind::Gifts(gifts(parts)?),
        Rule::duration | Rule::past_turn => AdjunctKind::Duration(duration(parts)?),
        Rule::repetition => AdjunctKind::Repetition(repetition(parts)?),
        Rule::for_each => AdjunctKind::ForEach(for_each(parts)?),
        Rule::state => AdjunctKind::State(state(parts)?),
        Rule::also_state => {
            parts.marks(&["and"]);
            AdjunctKind::State(parts.next(state)?)
        }
        Rule::put_on => {
            parts.marks(&["on", "onto"]);
            AdjunctKind::On(parts.next(noun)?)
        }
        Rule::counters_held => AdjunctKind::Counters(super::mark::counters(parts)?),
        Rule::side => AdjunctKind::Side(side(parts)?),
        Rule::modifier => AdjunctKind::Adverb(adverb(parts)?),
        Rule::in_fight => AdjunctKind::InFight(fight(parts)?),
        Rule::on_each => {
            parts.marks(&["on", "during", "in", "each", "of"]);
            AdjunctKind::During(parts.next(time)?)
        }
        Rule::during => {
            let is_in = parts.word() == "in";
            match parts.next(time)? {
                Time { period: period @ (Period::Combat | Period::Showdown), owner: None, which: None, .. }
                    if is_in =>
                {
                    AdjunctKind::InFight(period)
                }
                time => AdjunctKind::During(time),
            }
        }
        Rule::to if parts.flag(Rule::or_from).is_some() => AdjunctKind::ToOrFrom(landmark(parts)?),
        Rule::to | Rule::to_zone | Rule::deck_end_at => AdjunctKind::To(landmark(parts)?),
        Rule::at => AdjunctKind::At(landmark(parts)?),
        Rule::from if parts.says("among") => {
            parts.marks(&["from"]);
            AdjunctKind::FromAmong(parts.next(noun)?)
        }
        Rule::from => AdjunctKind::From(landmark(parts)?),
        Rule::with => AdjunctKind::With(landmark(parts)?),
        Rule::by => AdjunctKind::By(landmark(parts)?),
        Rule::route => {
            parts.marks(&["or"]);
            AdjunctKind::Stranded { to: parts.says("to"), from: parts.says("from") }
        }
        Rule::plus if parts.has(Rule::phrase) => {
            parts.marks(&["plus"]);
            AdjunctKind::PlusThings(parts.next(noun)?)
        }
        Rule::plus => {
            let operator = if parts.word() == "plus" { Operator::Plus } else { Operator::Minus };
            AdjunctKind::Plus(operator, parts.next(amount)?)
        }
        Rule::minimum => bound(parts)?,
        Rule::each_with => AdjunctKind::Describing(Box::new(parts.next(super::restriction::restriction)?)),
        Rule::exposed => match parts.one(Rule::participle, super::clause::verb)?.verb {
            crate::text::Verb::Reveal => AdjunctKind::Exposed(landmark(parts)?),
            _ => return parts.unread(),
        },
        _ => {
            let kind = after_set_words(parts)?;
            parts.idiom(kind)
        }
    };
    parts.spanned(kind)
}

/// A phrase that is set words and then at most one free phrase: "equal to ...", "as an additional cost to play ...".
fn after_set_words(parts: &mut Parts<'_>) -> Built<AdjunctKind> {
    Ok(match parts.rule() {
        Rule::as_clause => AdjunctKind::As(parts.next(facts)?),
        Rule::as_though => AdjunctKind::AsThough(parts.next(facts)?),
        Rule::even_if => AdjunctKind::EvenIf(parts.next(facts)?),
        Rule::fight_here => {
            parts.flag(Rule::here);
            match parts.next(adjunct)?.kind {
                AdjunctKind::During(time) => AdjunctKind::FightHere(time.period),
                _ => return parts.unread(),
            }
        }
        Rule::outside_of => AdjunctKind::OutsideOf(parts.next(time)?),
        Rule::frequency => {
            parts.flag(Rule::each_turn);
            AdjunctKind::Frequency(parts.next(repetition)?)
        }
        Rule::for_nth_time => AdjunctKind::ForNthTime(parts.next(figure)?),
        Rule::after if parts.says("attack") => AdjunctKind::AfterAttack,
        Rule::after => AdjunctKind::AfterThisTurn,
        Rule::while_doing => match parts.next_if_any(term)?.map(|paid| paid.kind) {
            None => AdjunctKind::WhileAssigning,
            Some(TermKind::Noun(cards)) => AdjunctKind::WhilePaying(cards),
            Some(TermKind::Amount(Amount { kind: AmountKind::Stat { bearer, stat, .. }, .. }))
                if stat.kind == StatKind::Cost(None) =>
            {
                AdjunctKind::WhilePaying(*bearer)
            }
            Some(_) => return parts.unread(),
        },
        Rule::turn_order => {
            AdjunctKind::TurnOrder(parts.flag(Rule::next).map_or(FirstPlayer::You, |_| FirstPlayer::Next))
        }
        Rule::split => AdjunctKind::Among(parts.next(noun)?),
        Rule::than => AdjunctKind::Than(parts.next(noun)?),
        Rule::equal_to => AdjunctKind::EqualTo(parts.next(amount)?),
        Rule::depth => AdjunctKind::Depth(parts.next(figure)?, parts.next_if_any(term)?),
        Rule::down_to => AdjunctKind::DownTo(parts.next(figure)?),
        Rule::and_copies => AdjunctKind::AndCopies(parts.next(copies)?),
        Rule::ignoring if parts.flag(Rule::all_costs).is_some() => AdjunctKind::Ignoring(CostPart::Total),
        Rule::ignoring => AdjunctKind::Ignoring(parts.one(Rule::cost_stat, cost_part)?),
        Rule::reducing => AdjunctKind::Reducing {
            part: parts.next(cost_part)?,
            by: parts.next(landmark)?,
            for_each: parts.next_if_any(for_each)?,
        },
        Rule::for_price if parts.flag(Rule::cost_parameter).is_some() => AdjunctKind::ForParameter,
        Rule::for_price => AdjunctKind::ForPrice(parts.next(price)?),
        Rule::extra_cost => AdjunctKind::ExtraCost(parts.next_if_any(noun)?),
        Rule::instead_of => AdjunctKind::InsteadOf(parts.next(term)?),
        Rule::purpose => AdjunctKind::Purpose(parts.next(noun)?),
        Rule::spent_on => AdjunctKind::SpentOn(parts.rest(noun)?),
        Rule::as_reaction => AdjunctKind::AsKeyword(parts.next(keyword)?),
        Rule::in_addition => AdjunctKind::InAddition(parts.next(aspect)?),
        _ => return parts.unread(),
    })
}

pub fn conditional(parts: &mut Parts<'_>) -> Built<Conditional> {
    let connective = match parts.rule() {
        Rule::if_clause => Connective::If,
        Rule::unless_clause => Connective::Unless,
        _ => Connective::While,
    };
    Ok(Conditional { span: parts.span(), connective: parts.idiom(connective), facts: parts.next(facts)? })
}

fn occasion(parts: &mut Parts<'_>) -> Built<Occasion> {
    let kind = match parts.rule() {
        Rule::when => OccasionKind::When(parts.next(facts)?),
        Rule::moment => OccasionKind::Moment(Box::new(parts.next(edge)?)),
        _ => {
            parts.flag(Rule::next);
            OccasionKind::Nth {
                n: parts.optional(Rule::ordinal, figure)?,
                uses: parts.optional(Rule::number, figure)?,
                each_turn: parts.flag(Rule::each_turn),
                duration: parts.optional(Rule::duration, duration)?.map(Box::new),
                facts: parts.next(facts)?,
            }
        }
    };
    let kind = parts.idiom(kind);
    parts.spanned(kind)
}

fn bound(parts: &mut Parts<'_>) -> Built<AdjunctKind> {
    parts.marks(&["up", "down", "to", "a", "of", "[m]"]);
    let bound = match parts.optional(Rule::price, price)? {
        Some(price) => Bound::Price(price),
        None if parts.says("+") => Bound::Change(parts.next(figure)?),
        None => Bound::Value(parts.next(figure)?),
    };
    Ok(if parts.word() == "minimum" { AdjunctKind::Minimum(bound) } else { AdjunctKind::Maximum(bound) })
}

fn cost_part(parts: &mut Parts<'_>) -> Built<CostPart> {
    Ok(match stat(parts)?.kind {
        StatKind::Cost(Some(Currency::Energy)) => CostPart::Energy,
        StatKind::Cost(Some(Currency::Power)) => CostPart::Power,
        _ => CostPart::Base,
    })
}

pub fn fight(parts: &mut Parts<'_>) -> Built<Period> {
    let period = if parts.says("combat") { Period::Combat } else { Period::Showdown };
    Ok(parts.idiom(period))
}

fn adverb(parts: &mut Parts<'_>) -> Built<Adverb> {
    Ok(match parts.word() {
        "only" => Adverb::Only,
        "also" | "too" => Adverb::Also,
        "already" => Adverb::Already,
        "alone" => Adverb::Alone,
        "again" => Adverb::Again,
        "now" => Adverb::Now,
        "first" => Adverb::First,
        "last" => Adverb::Last,
        "back" => Adverb::Back,
        "each" => Adverb::Each,
        _ => return parts.unread(),
    })
}
