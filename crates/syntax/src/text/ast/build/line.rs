//! Lines, keywords, costs and sentences.

use rift_ir::{Name, Power};

use super::adjunct::{adjunct, conditional};
use super::amount::{figure, price, quantity, repetition};
use super::clause::{clause, gapped};
use super::gift::gifts;
use super::noun::{aspect, domain, kinds, noun};
use super::time::duration;
use super::{Built, Parts};
use crate::text::ast::*;
use crate::text::{Node, Rule, Value};

pub fn line(parts: &mut Parts<'_>) -> Built<Line> {
    let is_remainder = |node: &Node<'_>| node.is(Rule::rest) || node.is(Rule::contrast) && node.word() == "remaining";
    let remainder = parts.node.descendants().filter(is_remainder).last().map(|node| node.span().into());
    let is_nth = |node: Node<'_>| {
        let has_ordinal = || node.all(Rule::adjective).any(|it| it.has(Rule::ordinal));
        node.is(Rule::nth_one) || node.is(Rule::phrase) && node.word() == "the" && has_ordinal()
    };
    let is_at_each =
        |node: Node<'_>| node.is(Rule::at) && node.child(Rule::partitive).is_some_and(|it| it.word() == "each");
    let is_ordered = parts.node.descendants().any(|node| is_nth(node) || remainder.is_some() && is_at_each(node));
    let mut gates = Vec::new();
    let body = parts.next(|ability| body(ability, &mut gates))?;
    Ok(Line { span: parts.span(), gates, body, remainder, is_ordered })
}

fn body(parts: &mut Parts<'_>, gates: &mut Vec<Keyword>) -> Built<Body> {
    let gate = |gate: &mut Parts<'_>| {
        gate.marks(&[",", "[>]", "[>>]", "—"]);
        gate.rest(keyword)
    };
    gates.extend(parts.all(Rule::gate, gate)?.concat());
    match parts.rule() {
        Rule::gated => parts.next(|inner| body(inner, gates)),
        Rule::keywords => {
            parts.marks(&[",", "."]);
            let uses = parts.all(Rule::keyword_use, keyword_use)?;
            Ok(Body::Keywords { uses, riders: parts.optional(Rule::sentences, sentences)?.unwrap_or_default() })
        }
        Rule::fragment => {
            parts.marks(&["CONDITION", "DURATION", "while", "if", "."]);
            match parts.optional(Rule::duration, duration)? {
                Some(duration) => Ok(Body::Duration(duration)),
                None => parts.next(super::clause::facts).map(Body::Condition),
            }
        }
        Rule::activated => {
            parts.marks(&[":"]);
            Ok(Body::Activated { cost: parts.next(cost)?, sentences: parts.next(sentences)? })
        }
        _ => sentences(parts).map(Body::Prose),
    }
}

/// A keyword that is also an ordinary word may be written without brackets, and then has no value to name it.
pub fn keyword(parts: &mut Parts<'_>) -> Built<Keyword> {
    let Some(token) = parts.token() else { return parts.unread() };
    let (name, value) = match token.value {
        Value::Keyword(name, value) => (name, value),
        _ => {
            let (initial, rest) = token.word.split_at(1);
            (Name::from(&(initial.to_ascii_uppercase() + rest)), None)
        }
    };
    Ok(Keyword { span: parts.span(), name, value })
}

fn keyword_use(parts: &mut Parts<'_>) -> Built<KeywordUse> {
    parts.marks(&["[>]", "[>>]", "—", "/", "YIELDS"]);
    let (keyword, objects) = (parts.next(keyword)?, parts.optional(Rule::objects, noun)?);
    let effect = parts.optional(Rule::sentences, sentences)?;
    Ok(KeywordUse { span: parts.span(), keyword, objects, effect, costs: parts.rest(cost)? })
}

pub fn cost(parts: &mut Parts<'_>) -> Built<Cost> {
    parts.list(|step| match step.rule() {
        Rule::exhaust_symbol => Ok(step.idiom(CostStep::Exhaust)),
        Rule::cost_parameter => Ok(step.idiom(CostStep::Parameter)),
        Rule::price => price(step).map(CostStep::Price),
        _ => Ok(CostStep::Action(Box::new(clause(step)?))),
    })
}

pub fn sentences(parts: &mut Parts<'_>) -> Built<Vec<Sentence>> {
    let mut sentences = parts.rest(sentence)?;
    super::house::join_outcomes(&mut sentences);
    Ok(sentences)
}

fn sentence(parts: &mut Parts<'_>) -> Built<Sentence> {
    let is_card = |node: Node<'_>| match node.rule() {
        Rule::me => true,
        Rule::possessive => node.word() == "my",
        Rule::determiner | Rule::possessor => node.word() == "this",
        _ => false,
    };
    let mut sentence = Sentence {
        span: parts.span(),
        is_sequel: parts.node.word() == "then",
        leads: Vec::new(),
        steps: Vec::new(),
        block: None,
        instead: parts.flag(Rule::instead),
        names_card: parts.node.descendants().any(is_card),
    };
    parts.marks(&["then", "and", ",", "."]);
    while let Some(rule) = parts.peek() {
        match rule {
            Rule::body => sentence.steps = parts.next(steps)?,
            Rule::reflexive
            | Rule::modes
            | Rule::random_modes
            | Rule::offer
            | Rule::gift_modes
            | Rule::cases
            | Rule::usage
            | Rule::lethal
            | Rule::copies
            | Rule::more_legends
            | Rule::add_legend
            | Rule::effect_parameter => sentence.block = Some(parts.next(block)?),
            _ => {
                let mut lead = parts.next(adjunct)?;
                sentence.leads.extend(moment_of(&mut lead));
                sentence.leads.push(lead);
            }
        }
    }
    for step in &mut sentence.steps {
        sentence.instead = take_instead(&mut step.clause).or(sentence.instead);
    }
    // ", then for each ..." is read as a sentence of its own, so nothing before it may reach over it.
    let is_open = |step: &Step| {
        step.clause.mood.modal.is_some() || step.condition.is_some() || matches!(step.joiner, Joiner::To | Joiner::Or)
    };
    if parts.node.tokens().last().is_some_and(|last| last.word == ",")
        && (sentence.steps.iter().any(is_open)
            || sentence.instead.is_some()
            || sentence.leads.iter().any(|it| !matches!(it.kind, AdjunctKind::Occasions(_))))
    {
        return parts.unread();
    }
    Ok(sentence)
}

/// "If ... at the start of your turn" is a trigger with a condition.
fn moment_of(lead: &mut Adjunct) -> Option<Adjunct> {
    let AdjunctKind::Condition(Conditional { connective: Connective::If, facts, .. }) = &mut lead.kind else {
        return None;
    };
    let is_moment = |adjunct: &mut Adjunct| matches!(&adjunct.kind, AdjunctKind::Occasions(list) if matches!(list.items[0].kind, OccasionKind::Moment(_)));
    facts.items.last_mut().filter(|last| last.mood.tense == Tense::Present)?.adjuncts.extract_if(.., is_moment).next()
}

fn take_instead(clause: &mut Clause) -> Option<Span> {
    if let Some(Term { kind: TermKind::Caused(caused), .. }) = &mut clause.object
        && let Some(instead) = take_instead(caused)
    {
        return Some(instead);
    }
    clause.adjuncts.extract_if(.., |it| it.kind == AdjunctKind::Adverb(Adverb::Instead)).next().map(|it| it.span)
}

fn steps(parts: &mut Parts<'_>) -> Built<Vec<Step>> {
    parts.marks(&[","]);
    let (mut steps, mut bare) = (Vec::<Step>::new(), Vec::new());
    while let Some(rule) = parts.peek() {
        let (joiner, is_set_off) = if rule == Rule::joiner { parts.next(joiner)? } else { (Some(Joiner::Then), false) };
        let condition = if parts.peek() == Some(Rule::if_clause) { Some(parts.next(conditional)?) } else { None };
        let clause = match steps.last().filter(|_| parts.peek() == Some(Rule::gapped)) {
            Some(before) => parts.next(|part| gapped(part, &before.clause))?,
            None if parts.peek() == Some(Rule::modes) => super::clause::choosing(parts.next(block)?)?,
            None => parts.next(clause)?,
        };
        bare.push(joiner.is_none());
        steps.push(Step { joiner: joiner.unwrap_or(Joiner::And), is_set_off, condition, clause });
    }
    // "You may A, B" could be "A and B" or "A to B".
    if let ([earlier @ .., last], Some(true)) = (&steps[..], bare.last())
        && earlier.iter().any(|step| step.clause.mood.modal == Some(Modal::May))
        && last.clause.shape == Shape::Full
    {
        return Err(super::Unread::Words(last.clause.span));
    }
    // In "A, B, or C" the bare comma joins as the last word does.
    for index in (1..steps.len().saturating_sub(1)).rev() {
        if bare[index] && steps[index + 1].joiner == Joiner::Or {
            steps[index].joiner = Joiner::Or;
        }
    }
    super::gift::join_losses(&mut steps);
    Ok(steps)
}

/// The joining word, and whether a comma stands before it.
fn joiner(parts: &mut Parts<'_>) -> Built<(Option<Joiner>, bool)> {
    let words = [("and", Joiner::And), ("then", Joiner::Then), ("or", Joiner::Or), ("to", Joiner::To)];
    let last = words.into_iter().filter(|(word, _)| parts.says(word)).last();
    Ok((last.map(|(_, joiner)| joiner), parts.says(",")))
}

fn block(parts: &mut Parts<'_>) -> Built<Block> {
    parts.marks(&["—", ":", ".", "•", ","]);
    let mode = |mode: &mut Parts<'_>| {
        mode.marks(&["•"]);
        mode.next(sentences)
    };
    let kind = match parts.rule() {
        Rule::reflexive => {
            parts.marks(&["you", "do", "this"]);
            BlockKind::Reflexive {
                is_optional: parts.flag(Rule::may).is_some(),
                times: parts.optional(Rule::repetition, repetition)?,
                sentences: parts.next(sentences)?,
            }
        }
        Rule::modes => {
            parts.marks(&["you", "choose"]);
            let freshness = |words: &mut Parts<'_>| {
                let period = if words.says("turn") { Freshness::Turn } else { Freshness::Game };
                Ok(words.idiom(period))
            };
            BlockKind::Modes {
                is_optional: parts.flag(Rule::may).is_some(),
                quantity: parts.next(quantity)?,
                fresh: parts.optional(Rule::freshness, freshness)?,
                modes: parts.rest(mode)?,
            }
        }
        Rule::gift_modes => {
            parts.marks(&["choose", "to", "give"]);
            let (count, to) = (parts.next(figure)?, parts.next(noun)?);
            BlockKind::GiftModes {
                count,
                to,
                duration: parts.optional(Rule::duration, duration)?,
                modes: parts.rest(gifts)?,
            }
        }
        Rule::random_modes => {
            let modes = parts.rest(mode)?;
            parts.idiom(BlockKind::RandomModes(modes))
        }
        Rule::offer => {
            parts.marks(&["choose", "one"]);
            BlockKind::Offer { chooser: parts.next(noun)?, modes: parts.rest(mode)? }
        }
        Rule::cases => {
            parts.marks(&["do", "of", "the", "following", "based", "on"]);
            let count = parts.optional(Rule::number, figure)?;
            let basis = parts.optional(Rule::owner, noun)?.zip(parts.optional(Rule::aspect, aspect)?);
            BlockKind::Cases { count, basis, cases: parts.rest(case)? }
        }
        Rule::usage => {
            parts.marks(&["use", "spend", "activate", "do", "this", "ability", "it", "trigger", "only", "and"]);
            let resource = parts.flag(Rule::used_resource).map(|_| Used::Resource);
            let of = resource.or(parts.flag(Rule::own_abilities).map(|_| Used::OwnAbilities)).unwrap_or(Used::This);
            BlockKind::Usage { of, limits: parts.rest(adjunct)? }
        }
        Rule::lethal => {
            let (quantity, dealer, victims) = (parts.next(quantity)?, parts.next(noun)?, parts.next(noun)?);
            parts.idiom(BlockKind::Lethal { quantity, dealer, victims })
        }
        Rule::copies => {
            let copies = BlockKind::Copies(parts.next(quantity)?);
            parts.idiom(copies)
        }
        Rule::more_legends => {
            let kind =
                BlockKind::MoreLegends { are_different: parts.says("different"), quantity: parts.next(quantity)? };
            parts.idiom(kind)
        }
        Rule::add_legend => {
            let adds = parts.next(super::clause::verb)?;
            if adds.verb != Verb::Add {
                return Err(super::Unread::Words(adds.span));
            }
            let kind = BlockKind::AddLegend(parts.next_if_any(adjunct)?.map(Box::new));
            parts.idiom(kind)
        }
        _ => parts.idiom(BlockKind::Parameter),
    };
    parts.spanned(kind)
}

fn case(parts: &mut Parts<'_>) -> Built<Case> {
    parts.marks(&["•", "—"]);
    let label = |label: &mut Parts<'_>| match label.rule() {
        Rule::domain => domain(label).map(CaseLabel::Domain),
        Rule::kind => kinds(label).map(CaseLabel::Kind),
        _ => match label.token().map(|token| &token.value) {
            Some(Value::Power(Power::Domain { domain })) => Ok(CaseLabel::Domain(*domain)),
            _ => label.unread(),
        },
    };
    let sentences = parts.one(Rule::sentences, sentences)?;
    Ok(Case { span: parts.span(), label: parts.next_if_any(label)?, sentences })
}
