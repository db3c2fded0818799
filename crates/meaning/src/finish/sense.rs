//! Abilities whose every phrase has a meaning, but that as a whole would not do what they seem to say.

use rift_ir::Next;

use crate::prelude::*;

/// On a battlefield "enemy" is its controller's enemy (190.6). Beside things of either side, and with no "you" to go
/// by, a reader takes it for theirs instead.
pub fn require_point_of_view(ability: &Ability, words: Span) -> Lowered<()> {
    let has_side = |query: &Query| query.filters.iter().any(|it| matches!(it, Filter::Friendly | Filter::Enemy));
    let takes_sides =
        |it: &Filter| matches!(it, Filter::Type { is: CardType::Unit | CardType::Gear | CardType::Spell });
    let (mut names_side, mut names_you, mut names_anyones) = (false, false, false);
    ability.walk(&mut |node| {
        match node {
            // What a battlefield gives is read from the side of the thing that has it.
            Node::Change(Change::Gain { .. } | Change::Confer { .. }) | Node::Ability(Ability::Keyword { .. }) => {
                return Next::Skip;
            }
            Node::Ability(Ability::Triggered { trigger }) => names_you |= trigger.controller.is_some(),
            Node::Selector(Selector::You) => names_you = true,
            // "An opponent" who acts is plainly the controller's.
            Node::Selector(Selector::All { query }) if query.among == Range::Players => {
                names_anyones |= !has_side(query);
            }
            Node::Selector(Selector::All { query }) => {
                names_side |= has_side(query);
                names_anyones |= !has_side(query) && query.filters.iter().any(takes_sides);
            }
            Node::Choice(choice) => names_side |= has_side(&choice.query),
            _ => {}
        }
        Next::Descend
    });
    if !names_side || names_you || !names_anyones {
        return Ok(());
    }
    let problem = Problem::new(
        ProblemKind::Ambiguous,
        words,
        "a battlefield has no side, so this does not say whose friend or enemy is meant",
    );
    let help = "write \"you control\" or \"you don't control\" for the battlefield's controller, or \"that are friendly to it\" for the thing that is named";
    Err(Box::new(problem.labelled("from whose point of view?").help(help)))
}

/// An action that would change nothing does not happen, so there is no event to replace.
pub fn require_replaceable(ability: &Ability, words: Span) -> Lowered<()> {
    let is_idle = |event: &EventPattern| {
        let done = match event.action {
            Action::Buff => Filter::BUFFED,
            Action::Stun => status(Status::Stunned),
            Action::Ready => status(Status::Ready),
            Action::Exhaust => status(Status::Exhausted),
            _ => return false,
        };
        matches!(&event.subject, Some(Selector::All { query }) if query.filters.contains(&done))
    };
    let replaces_nothing = |node: Node<'_>| matches!(node, Node::Ability(Ability::Replacement { replacement }) if replacement.events.iter().any(is_idle));
    if !ability.contains_node(replaces_nothing) {
        return Ok(());
    }
    let problem = Problem::new(
        ProblemKind::Unsupported,
        words,
        "nothing happens to a thing that is already that way, so there is nothing to replace",
    );
    let help = "put it on the card that acts: \"If it's stunned, deal 3 to it. Otherwise, stun it.\"";
    Err(Box::new(problem.labelled("this would never apply").help(help)))
}

/// A target is checked again as its instruction is carried out (359.3.e.2), and by then it has been chosen.
pub fn require_lasting_targets(ability: &Ability, words: Span) -> Lowered<()> {
    let is_unchosen = |node: Node<'_>| {
        matches!(node, Node::Condition(Condition::Not { condition })
            if matches!(&**condition, Condition::Happened { event }
                if event.action == Action::Choose
                    && matches!(event.subject, Some(Selector::Bound { .. }))
                    && matches!(event.by, None | Some(Players::YOU))))
    };
    let spoils_itself = |node: Node<'_>| matches!(node, Node::Choice(choice) if choice.timing == Timing::Target && choice.query.contains_node(is_unchosen));
    if !ability.contains_node(spoils_itself) {
        return Ok(());
    }
    let problem = Problem::new(ProblemKind::Unsupported, words, "choosing this target would make it stop fitting")
        .labelled("a target has to fit still when the instruction is carried out")
        .help("ask about what was done to it instead, as in \"a unit that hasn't been dealt damage this turn\"");
    Err(Box::new(problem))
}
