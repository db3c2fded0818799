//! The type check: each noun is of a kind that its verb can take, and each thing read is there to be read.

use rift_ir1::{Ability, Filter, Node, Range, Rule, Selector, Var, Walk, Zone};

use super::discourse::{Demand, Discourse};
use super::lower::Verb;
use super::sort::Holds;
use super::{Problem, ProblemKind, Span, scope};

pub fn check(abilities: &Vec<Ability>, discourse: &Discourse, source: &str) -> Vec<Problem> {
    let mut problems: Vec<_> = discourse.demands.iter().filter_map(|demand| unmet(demand, discourse, source)).collect();
    problems.dedup_by_key(|problem| problem.label.span.clone());
    let is_optional_cost = |node| matches!(node, Node::Rule(Rule::AdditionalCost { optional: true, .. }));
    if !discourse.paid.is_empty() && !abilities.contains_node(is_optional_cost) {
        problems.extend(discourse.paid.iter().map(|words| {
            Problem::new(ProblemKind::NothingBefore, words.clone(), "this card has no optional additional cost")
                .labelled("there is nothing to have paid")
                .help("give it one: \"You may pay [1] as an additional cost to play me.\"")
                .rule("356.2.b")
        }));
    }
    problems
}

fn unmet(Demand { selector, words, need }: &Demand, discourse: &Discourse, source: &str) -> Option<Problem> {
    let text = &source[words.clone()];
    let problem =
        |message: String, label: String| Problem::new(ProblemKind::WrongObject, words.clone(), message).labelled(label);
    let kinds = discourse.sorts.of(selector).kinds;
    if kinds.is_empty() {
        return Some(problem(format!("nothing can be \"{text}\""), "these words rule each other out".into()));
    }
    if !kinds.intersects(need.kinds) {
        let message = format!("only {} can {}", need.kinds.describe(), need.purpose);
        return Some(problem(message, format!("this is {}", kinds.describe())));
    }
    if need.zone == Some(Zone::Board)
        && let Some(how) = unplayed_card(selector, discourse)
    {
        let message = format!("only something on the board can {}", need.purpose);
        return Some(problem(message, format!("this can only mean the card that was {how}")));
    }
    let (among, filters) = match selector {
        Selector::All { query } => (&query.among, &query.filters),
        Selector::Chosen { choice } => (&choice.query.among, &choice.query.filters),
        _ => return None,
    };
    let Range::Zones { zones } = among else { return None };
    let is_in_a_pile = zones.iter().all(|zone| matches!(zone, Zone::Hand | Zone::Trash | Zone::Deck));
    if is_in_a_pile && filters.contains(&Filter::Token) {
        let help = "to make a token, say which: \"Play a 1 [M] Recruit unit token.\"";
        return Some(
            problem("a token is never in a hand, a trash or a deck".into(), "this looks there".into())
                .help(help)
                .rule("186.1"),
        );
    }
    let zone = need.zone?;
    if zone == Zone::Hand && is_in_a_pile && filters.contains(&Filter::Enemy) {
        let message = format!("only a card in the player's own hand can {}", need.purpose);
        return Some(problem(message, "this is an enemy's".into()));
    }
    let place = match zone {
        Zone::Board => "on the board",
        Zone::Chain => "on the chain",
        _ => "in a hand",
    };
    let reaches =
        zones.contains(&zone) || zone == Zone::Board && zones.contains(&Zone::Facedown) && need.purpose == "be killed";
    (!reaches).then(|| problem(format!("only something {place} can {}", need.purpose), format!("this is not {place}")))
}

/// "drawn" or "discarded", if a pronoun found nothing better to stand for than such a card, and it is never played.
fn unplayed_card(selector: &Selector, discourse: &Discourse) -> Option<&'static str> {
    let Selector::Bound { var } = selector else { return None };
    let like = |var: &Var| match discourse.sorts.ranges.get(usize::from(var.0)) {
        Some(Holds::Like(referent)) => Some(referent),
        _ => None,
    };
    let referent = like(var)?;
    let is_its_choice =
        |it: &Selector| matches!(it, Selector::Chosen { choice } if *referent == Selector::Bound { var: choice.var });
    let is_meant = |objects: &Selector| {
        objects == referent || matches!(objects, Selector::Bound { var } if like(var).is_some_and(is_its_choice))
    };
    let deeds = || discourse.deeds.iter().map(|deed| &deed.item);
    let how = deeds().filter(|deed| is_meant(&deed.objects)).find_map(|deed| match deed.verb {
        Verb::Draw => Some("drawn"),
        Verb::Discard => Some("discarded"),
        _ => None,
    });
    how.filter(|_| deeds().all(|deed| deed.verb != Verb::Play))
}

/// Refuses finished IR that reads a variable which nothing gives a value, or that has too many.
pub fn check_variables(abilities: &Vec<Ability>, whole: Span) -> Option<Problem> {
    let written = scope::writes(abilities);
    if written.iter().any(|var| var.0 >= Var::LIMIT) {
        return Some(Problem::new(ProblemKind::Limit, whole, "this text keeps track of too many things"));
    }
    let dangling = scope::reads(abilities).iter().any(|var| !written.contains(var));
    let mut circular = false;
    scope::each(abilities, &mut |node| {
        if let Node::Effect(rift_ir1::Effect::Record { effect, binds }) = node {
            circular |= scope::reads(effect).iter().any(|var| binds.iter().any(|bind| bind.var == *var));
        }
    });
    (dangling || circular).then(|| {
        Problem::new(ProblemKind::Unsupported, whole, "this text refers to something that is not known at that point")
            .help("name the thing again instead of referring back to it")
    })
}
