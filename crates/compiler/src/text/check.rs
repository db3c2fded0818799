//! The type check: each noun is of a kind that its verb can take, and each thing read is there to be read.

use rift_ir::{Ability, Node, Range, Rule, Selector, Var, Walk, Zone};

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
    if need.zone == Some(Zone::Board) && is_drawn_card(selector, discourse) {
        let message = format!("only something on the board can {}", need.purpose);
        return Some(problem(message, "this can only mean the card that was drawn".into()));
    }
    let among = match selector {
        Selector::All { query } => &query.among,
        Selector::Chosen { choice } => &choice.query.among,
        _ => return None,
    };
    let (Range::Zones { zones }, Some(zone)) = (among, need.zone) else { return None };
    let place = match zone {
        Zone::Board => "on the board",
        Zone::Chain => "on the chain",
        _ => "in a hand",
    };
    let reaches =
        zones.contains(&zone) || zone == Zone::Board && zones.contains(&Zone::Facedown) && need.purpose == "be killed";
    (!reaches).then(|| problem(format!("only something {place} can {}", need.purpose), format!("this is not {place}")))
}

/// Whether a pronoun found nothing better to stand for than a card that was drawn and never played.
fn is_drawn_card(selector: &Selector, discourse: &Discourse) -> bool {
    let Selector::Bound { var } = selector else { return false };
    let Some(Holds::Like(referent)) = discourse.sorts.ranges.get(usize::from(var.0)) else { return false };
    let deeds = || discourse.deeds.iter().map(|deed| &deed.item);
    deeds().any(|deed| deed.verb == Verb::Draw && deed.objects == *referent) && deeds().all(|it| it.verb != Verb::Play)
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
        if let Node::Effect(rift_ir::Effect::Record { effect, binds }) = node {
            circular |= scope::reads(effect).iter().any(|var| binds.iter().any(|bind| bind.var == *var));
        }
    });
    (dangling || circular).then(|| {
        Problem::new(ProblemKind::Unsupported, whole, "this text refers to something that is not known at that point")
            .help("name the thing again instead of referring back to it")
    })
}
