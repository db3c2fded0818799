//! What follows a noun and narrows it.

use rift_ir::Currency;

use super::adjunct::fight;
use super::amount::{measure, property};
use super::clause::clause;
use super::gift::{gift, gifts};
use super::noun::{aspect, name, noun, state};
use super::term::{landmark, scoring, term};
use super::{Built, Parts};
use crate::text::Rule;
use crate::text::ast::*;

pub fn restriction(parts: &mut Parts<'_>) -> Built<Restriction> {
    let kind = match parts.rule() {
        Rule::at => RestrictionKind::At(landmark(parts)?),
        Rule::from if parts.says("among") => RestrictionKind::FromAmong(after(parts, &["from"])?),
        Rule::from => RestrictionKind::From(landmark(parts)?),
        Rule::anywhere if parts.says("everywhere") => RestrictionKind::Everywhere,
        Rule::anywhere => parts.idiom(RestrictionKind::Anywhere),
        Rule::in_fight => RestrictionKind::InFight(fight(parts)?),
        Rule::worn => parts.idiom(RestrictionKind::States(vec![State::Attached])),
        Rule::doing => RestrictionKind::States(parts.rest(state)?),
        Rule::having | Rule::of_word => {
            parts.marks(&[",", "each", "with", "and", "of"]);
            let rivals = parts.optional(Rule::rivals, |rivals| after(rivals, &["among"]))?;
            RestrictionKind::With { features: parts.rest(feature)?, rivals }
        }
        Rule::property | Rule::measure | Rule::counters_held => {
            RestrictionKind::With { features: vec![feature(parts)?], rivals: None }
        }
        Rule::lacking => {
            parts.marks(&["without", "with", "no"]);
            RestrictionKind::Without(parts.next(feature)?)
        }
        Rule::gap => RestrictionKind::Gap(Box::new(clause(parts)?)),
        Rule::relatives => RestrictionKind::Relatives(parts.list(clause)?),
        Rule::relative => RestrictionKind::Relatives(List {
            span: parts.span(),
            junction: Junction::And,
            items: vec![clause(parts)?],
        }),
        Rule::passive => RestrictionKind::Passive(Box::new(passive(parts)?)),
        Rule::where_clause => {
            parts.marks(&["where"]);
            RestrictionKind::Where(Box::new(parts.next(clause)?))
        }
        Rule::whose => RestrictionKind::Whose(Box::new(whose(parts)?)),
        Rule::costing => {
            parts.marks(&["costing"]);
            RestrictionKind::Costing(parts.next(term)?)
        }
        Rule::other_than if parts.says("else") => RestrictionKind::Else,
        Rule::other_than => RestrictionKind::OtherThan(after(parts, &["other", "than", "besides", "except", "for"])?),
        Rule::of => RestrictionKind::Of(after(parts, &["of"])?),
        Rule::worn_by => RestrictionKind::On(after(parts, &["on"])?),
        Rule::choosing => RestrictionKind::Choosing(after(parts, &["choosing"])?),
        Rule::occupied_by => RestrictionKind::OccupiedBy(after(parts, &["with"])?),
        Rule::for_scoring => {
            parts.marks(&["for"]);
            RestrictionKind::ForScoring { scoring: parts.next(scoring)?, at: parts.next(landmark)? }
        }
        Rule::called if parts.flag(Rule::me).is_some() => parts.idiom(RestrictionKind::NamedAsMe),
        Rule::called => {
            parts.marks(&["named"]);
            RestrictionKind::Named(parts.next(name)?)
        }
        Rule::beyond_first => parts.idiom(RestrictionKind::BeyondFirst),
        Rule::possessing => RestrictionKind::Possessing {
            things: after(parts, &["with"])?,
            than: parts.next_if_any(|than| after(than, &["than", "do", "have", "control"]))?,
        },
        _ => return parts.unread(),
    };
    parts.spanned(kind)
}

/// "Whose controller has ..." as "its controller has ...".
fn whose(parts: &mut Parts<'_>) -> Built<Clause> {
    parts.marks(&["whose"]);
    let span = parts.span();
    let its = Noun { span, kind: NounKind::Pronoun(Pronoun::Its) };
    let kind = match parts.optional(Rule::stat, super::amount::stat)? {
        Some(stat) => {
            TermKind::Amount(Amount { span, kind: AmountKind::Stat { bearer: Box::new(its), is_total: false, stat } })
        }
        None => {
            let head = Head::Player(parts.next(super::noun::player_word)?);
            let player = NounPhrase {
                owner: Some(its),
                determiner: None,
                adjectives: Vec::new(),
                head,
                number: Number::One,
                restrictions: Vec::new(),
            };
            TermKind::Noun(Noun { span, kind: NounKind::Phrase(Box::new(player)) })
        }
    };
    Ok(Clause { subject: Some(Term { span, kind }), ..clause(parts)? })
}

/// The noun after some words that mark its phrase.
fn after(parts: &mut Parts<'_>, marks: &[&str]) -> Built<Noun> {
    parts.marks(marks);
    parts.next(noun)
}

/// A participle after a noun, as the clause that it is short for.
pub fn passive(parts: &mut Parts<'_>) -> Built<Clause> {
    clause(parts).map(|clause| Clause { mood: Mood { voice: Voice::Is, ..clause.mood }, ..clause })
}

fn feature(parts: &mut Parts<'_>) -> Built<Feature> {
    let kind = match parts.rule() {
        Rule::property => FeatureKind::Property(Box::new(property(parts)?)),
        Rule::measure => FeatureKind::Measure(Box::new(measure(parts)?)),
        Rule::counters_held => FeatureKind::Counters(super::mark::counters(parts)?),
        Rule::costed => {
            parts.marks(&["a", "cost"]);
            FeatureKind::Costed(if parts.word() == "energy" { Currency::Energy } else { Currency::Power })
        }
        Rule::gifts_held => FeatureKind::Gifts(gifts(parts)?),
        Rule::likeness => FeatureKind::Likeness(Box::new(likeness(parts)?)),
        Rule::marker => {
            parts.marks(&["a", "attached", "on", "to", "it", "them"]);
            match parts.word() {
                "buff" => FeatureKind::Buff,
                "damage" => FeatureKind::Damage,
                _ => FeatureKind::Attached(parts.next(name)?),
            }
        }
        _ => FeatureKind::Gifts(List { span: parts.span(), junction: Junction::And, items: vec![gift(parts)?] }),
    };
    parts.spanned(kind)
}

pub fn likeness(parts: &mut Parts<'_>) -> Built<Likeness> {
    parts.marks(&["the", "same", "as", "a", "than", "from"]);
    let (is_same, aspect) = (!parts.says("different"), parts.next(aspect)?);
    let other = match parts.word() {
        "my" => Some(parts.spanned(NounKind::Me)?),
        "this" => Some(parts.spanned(NounKind::This)?),
        "its" => Some(parts.spanned(NounKind::Pronoun(Pronoun::Its))?),
        _ => parts.next_if_any(noun)?,
    };
    Ok(Likeness { is_same, aspect, other })
}
