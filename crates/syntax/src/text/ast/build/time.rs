//! Times, moments and durations.

use rift_ir::Period;

use super::amount::figure;
use super::clause::{clause, facts};
use super::noun::{determiner_word, noun};
use super::term::landmark;
use super::{Built, Parts};
use crate::text::Rule;
use crate::text::ast::*;

pub fn time(parts: &mut Parts<'_>) -> Built<Time> {
    parts.marks(&[",", "or"]);
    let ordinals = parts.all(Rule::ordinal, figure)?;
    let which = (!ordinals.is_empty()).then_some(WhichTime::Ordinals(ordinals));
    let which =
        which.or(parts.flag(Rule::next).map(|_| WhichTime::Next)).or(parts.flag(Rule::extra).map(|_| WhichTime::Extra));
    Ok(Time {
        span: parts.span(),
        owner: parts.optional(Rule::owner, noun)?,
        determiner: determiner_word(parts.word()),
        which,
        period: parts.next(period)?,
    })
}

fn period(parts: &mut Parts<'_>) -> Built<Period> {
    parts.marks(&["phase"]);
    Ok(match parts.word() {
        "turn" => Period::Turn,
        "combat" => Period::Combat,
        "showdown" => Period::Showdown,
        "awaken" => Period::AwakenPhase,
        "beginning" => Period::BeginningPhase,
        "channel" => Period::ChannelPhase,
        "draw" => Period::DrawPhase,
        "main" | "action" => Period::MainPhase,
        "ending" => Period::EndingPhase,
        _ => return parts.unread(),
    })
}

pub fn edge(parts: &mut Parts<'_>) -> Built<Edge> {
    parts.marks(&["of"]);
    let has_article = parts.says("the");
    let boundary = if parts.word() == "end" { Boundary::End } else { Boundary::Start };
    let time = parts.next(time)?;
    let is_clipped = !has_article && time.determiner != Some(Determiner::The);
    Ok(Edge { span: parts.span(), boundary, is_clipped, time, at: parts.next_if_any(landmark)? })
}

pub fn duration(parts: &mut Parts<'_>) -> Built<Duration> {
    let kind = match parts.peek() {
        Some(Rule::period) => DurationKind::This(parts.next(period)?),
        Some(Rule::edge) => DurationKind::UntilEdge(Box::new(parts.next(edge)?)),
        Some(Rule::time) => DurationKind::UntilTime(Box::new(parts.next(time)?)),
        Some(Rule::facts) => DurationKind::While(parts.next(facts)?),
        Some(_) => DurationKind::Until(Box::new(parts.next(clause)?)),
        None if parts.says("rest") => DurationKind::RestOfGame,
        None if parts.says("game") => DurationKind::ThisGame,
        None => DurationKind::This(Period::Turn),
    };
    let kind = parts.idiom(kind);
    parts.spanned(kind)
}
