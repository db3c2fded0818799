//! Subjects, objects, and what follows a preposition.

use super::amount::{amount, degree_word, figure, limits, measure, price, property, quantity, stat};
use super::clause::clause;
use super::line::keyword;
use super::noun::{aspect, deck_end, domain, name, noun, side, zones};
use super::restriction::likeness;
use super::time::time;
use super::{Built, Parts};
use crate::text::Rule;
use crate::text::ast::*;

pub fn term(parts: &mut Parts<'_>) -> Built<Term> {
    let kind = match parts.rule() {
        Rule::zone | Rule::zones | Rule::zone_pair => TermKind::Zones(zones(parts)?),
        Rule::deck_end => TermKind::DeckEnd(deck_end(parts)?),
        Rule::anywhere => parts.idiom(TermKind::Anywhere),
        Rule::each_other => {
            let is_location = parts.says("location");
            parts.idiom(TermKind::EachOther { is_location })
        }
        Rule::scoring => TermKind::Scoring(scoring(parts)?),
        Rule::amount | Rule::number_of | Rule::extreme | Rule::stat_of | Rule::victory_score => {
            TermKind::Amount(amount(parts)?)
        }
        Rule::number => TermKind::Might(figure(parts)?),
        Rule::measure => TermKind::Measure(Box::new(measure(parts)?)),
        Rule::counters | Rule::counters_held => TermKind::Counters(super::mark::counters(parts)?),
        Rule::harm => TermKind::Damage {
            is_yours: parts.says("your"),
            measure: Box::new(parts.next(measure)?),
            to: parts.next_if_any(landmark)?.map(Box::new),
        },
        Rule::price => TermKind::Price(price(parts)?),
        Rule::cost_change => {
            parts.marks(&["or", "to", "play", "use"]);
            TermKind::CostChange { degree: degree_word(parts)?, options: parts.rest(price)? }
        }
        Rule::cost_part => TermKind::CostPart(Box::new(cost_part(parts)?)),
        Rule::cost_parameter => parts.idiom(TermKind::CostParameter),
        Rule::objects_parameter => parts.idiom(TermKind::ObjectsParameter),
        Rule::property => TermKind::Property(Box::new(property(parts)?)),
        Rule::bound => TermKind::Limits(limits(parts)?),
        Rule::within => {
            parts.marks(&["within", "point", "of"]);
            TermKind::Within { distance: parts.next(figure)?, of: parts.next(amount)? }
        }
        Rule::restated => TermKind::Restated {
            bearer: parts.next(noun)?,
            stat: parts.next(stat)?,
            change: Box::new(parts.next(clause)?),
        },
        Rule::likeness => TermKind::Likeness(Box::new(likeness(parts)?)),
        Rule::control_of => {
            parts.marks(&["control", "of"]);
            TermKind::ControlOf(parts.next(noun)?)
        }
        Rule::copy_of => TermKind::CopyOf(Box::new(copies(parts)?)),
        Rule::text_of => {
            parts.marks(&["text"]);
            TermKind::TextOf { is_effect_text: parts.says("effect"), owner: parts.next(noun)? }
        }
        Rule::tag_set => {
            let count = parts.optional(Rule::number, figure)?;
            let names = parts.optional(Rule::names, names)?.unwrap_or_default();
            parts.idiom(TermKind::Tags { count, names })
        }
        Rule::assortment => {
            let quantity = parts.next(quantity)?;
            let (aspect, among) = parts.next(variety)?;
            TermKind::Assortment { quantity, aspect, among }
        }
        Rule::named_aspect if parts.has(Rule::domain) => {
            parts.marks(&[",", "or"]);
            TermKind::Domains(parts.rest(domain)?)
        }
        Rule::named_aspect => {
            parts.marks(&["a"]);
            TermKind::Aspect(aspect(parts)?)
        }
        Rule::ballot => {
            parts.marks(&[",", "or"]);
            TermKind::Ballot(parts.rest(name)?)
        }
        Rule::piles => {
            parts.marks(&["either", "or"]);
            TermKind::Piles(parts.rest(noun)?)
        }
        Rule::only_one => {
            parts.marks(&["only"]);
            let mut one = parts.next(noun)?;
            let NounKind::Phrase(phrase) = &mut one.kind else { return parts.unread() };
            let Some(Determiner::Quantity(Quantity {
                kind: QuantityKind::Count { relation: relation @ None, .. },
                ..
            })) = &mut phrase.determiner
            else {
                return parts.unread();
            };
            *relation = Some(rift_ir::Relation::Exactly);
            TermKind::Noun(one)
        }
        Rule::only_that => {
            parts.marks(&["only"]);
            TermKind::OnlyThat(parts.next(noun)?)
        }
        Rule::chosen_alone => {
            parts.marks(&["and"]);
            TermKind::Only { one: parts.next(noun)?, none: parts.next(noun)? }
        }
        Rule::coins | Rule::dice | Rule::showing => TermKind::Chance(Box::new(super::house::toss(parts)?)),
        Rule::searched => {
            parts.marks(&["for"]);
            TermKind::Searched { place: Box::new(parts.next(term)?), sought: parts.next(noun)? }
        }
        Rule::bare_top => parts.idiom(TermKind::SearchedTop),
        Rule::the_game => parts.idiom(TermKind::TheGame),
        Rule::time => TermKind::Time(Box::new(time(parts)?)),
        Rule::stretch => TermKind::Stretch(Box::new(stretch(parts)?)),
        Rule::causative => {
            parts.marks(&["have"]);
            TermKind::Caused(Box::new(clause(parts)?))
        }
        Rule::declined => {
            parts.marks(&["choose", "not", "to"]);
            TermKind::Declined(Box::new(clause(parts)?))
        }
        Rule::it_replaced => {
            parts.flag(Rule::place_word).or_else(|| parts.flag(Rule::head));
            parts.idiom(TermKind::Replaced)
        }
        _ => TermKind::Noun(noun(parts)?),
    };
    parts.spanned(kind)
}

/// What follows the preposition of a phrase whose rule says which preposition it is.
pub fn landmark(parts: &mut Parts<'_>) -> Built<Term> {
    parts.marks(&["to", "into", "onto", "at", "in", "on", "away", "from", "with", "by", "[m]"]);
    parts.next(term)
}

pub fn scoring(parts: &mut Parts<'_>) -> Built<Scoring> {
    let scoring = match (parts.says("conquering"), parts.says("holding")) {
        (true, false) => Scoring::Conquering,
        (false, true) => Scoring::Holding,
        _ => Scoring::Either,
    };
    Ok(parts.idiom(scoring))
}

pub fn copies(parts: &mut Parts<'_>) -> Built<Copies> {
    parts.marks(&["a", "additional", "copy", "of"]);
    Ok(Copies { count: parts.optional(Rule::number, figure)?, of: parts.next(noun)? })
}

pub fn names(parts: &mut Parts<'_>) -> Built<Vec<rift_ir::Name>> {
    parts.marks(&["—", ":"]);
    parts.list(name).map(|list| list.items)
}

pub fn variety(parts: &mut Parts<'_>) -> Built<(rift_ir::Aspect, Noun)> {
    parts.marks(&["different", "among"]);
    Ok((parts.next(aspect)?, parts.next(noun)?))
}

fn cost_part(parts: &mut Parts<'_>) -> Built<CostPart> {
    parts.marks(&["the", "a", "cost", "additional", "of", "for", "pay"]);
    let keyword = parts.optional(Rule::cost_keyword, keyword)?.or(parts.optional(Rule::keyword, keyword)?);
    let additional = if parts.says("optional") { WhichCost::Optional } else { WhichCost::Additional };
    let side = parts.optional(Rule::side, side)?;
    let mut owners = parts.rest(noun)?;
    if parts.says("you") {
        owners.push(parts.spanned(NounKind::You)?);
    }
    Ok(CostPart { owners, side, which: keyword.map_or(additional, WhichCost::Keyword) })
}

fn stretch(parts: &mut Parts<'_>) -> Built<Stretch> {
    parts.marks(&["where"]);
    let fighter = |fought: &mut Parts<'_>| {
        fought.marks(&["that", "was", "is", "in"]);
        fought.next(noun)
    };
    Ok(Stretch {
        time: parts.next(time)?,
        is_your_attack: parts.flag(Rule::fact_of_role).is_some(),
        fighter: parts.optional(Rule::fought_in, fighter)?,
        at: parts.optional(Rule::at, landmark)?,
    })
}
