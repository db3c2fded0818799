//! Any instruction can be the text of a set's action, and that action then has every use that the rules' own have.

use rift_compiler::set::Set;
use rift_compiler::text::{Field, canonicalise};
use rift_english::render::{render, render_text};
use rift_ir::*;
use rift_syntax::{Source, parse};

use crate::pieces::Pieces;
use crate::{games, setting};

/// With `VERB` for the action.
const ON_A_UNIT: [&str; 9] = [
    "When you play me, [VERB] an enemy unit. If you do, draw 1.",
    "When I attack, VERB each other unit here. Gain 1 XP for each unit VERBed this way.",
    "[E], VERB another friendly unit: Draw 1.",
    "When you VERB a unit, gain 1 XP.",
    "If a friendly unit would be VERBed, gain 1 XP instead.",
    "Other friendly units can't be VERBed.",
    "Opponents must pay [1] to VERB me.",
    "If you've VERBed a unit this turn, I have +1 [M].",
    "I have +1 [M] for each enemy unit that was VERBed this turn.",
];
const COUNTED: [&str; 7] = [
    "When you play me, [VERB 2].",
    "When I attack, each player VERBs.",
    "[E], [VERB 2]: Buff me.",
    "The first time an opponent VERBs each turn, buff me.",
    "If you would VERB, VERB that much plus 1 instead.",
    "Opponents can't VERB.",
    "I have +1 [M] for each time you've VERBed this turn.",
];

impl Pieces {
    fn own_actions(&mut self) -> Vec<ActionDefinition> {
        let var = self.var();
        let on_a_unit = self.actions_on(|_| Selector::Bound { var }).into_iter().map(|it| (Some(ObjectType::Unit), it));
        let counted = self.counted_actions(|_| Amount::Parameter).into_iter().map(|it| (None, it));
        let is_plain =
            |(_, effect): &(_, Effect)| !effect.contains_node(|node| matches!(node, Node::Selector(Selector::This)));
        let define = |((object, effect), letter): ((Option<ObjectType>, Effect), char)| {
            let verb = OwnAction { name: Name::from(format!("Z{letter}ork").as_str()).into(), object };
            let binds = object.map(|_| Binding { role: Role::Subject, var }).into_iter().collect();
            let mut abilities = vec![ActionText { binds, effect }.as_ability(verb)];
            canonicalise(&mut abilities);
            let Ability::Instructions { effect: Effect::Act { text, .. } } = abilities.remove(0) else {
                unreachable!()
            };
            let parameters = object.is_none().then_some(ParameterType::Number).into_iter().collect();
            ActionDefinition { verb, parameters, forms: Vec::new(), on: Vec::new(), text: *text }
        };
        on_a_unit.chain(counted).filter(is_plain).zip('a'..='z').map(define).collect()
    }
}

#[test]
fn every_instruction_is_an_action_with_every_use() {
    let seed = setting("RIFT_SEED", 1);
    let mut pieces = Pieces::new(seed);
    let actions = pieces.own_actions();
    let definitions = Document { actions: actions.clone(), marks: pieces.marks.clone(), ..Set::new(&[]).library() };
    let mut source = render(&Document { cards: Vec::new(), ..definitions }).source;
    for action in &actions {
        let uses = if action.verb.object.is_some() { &ON_A_UNIT[..] } else { &COUNTED };
        for (index, text) in uses.iter().enumerate() {
            let (name, text) = (action.name(), text.replace("VERB", action.verb.word()));
            source += &format!("\ncard Sample {name} {index}\n type: Unit\n cost: [2]\n might: 3\n text: {text}\n");
        }
    }
    let set = Set::new(&[(rift_syntax::Role::Checked, parse(&Source::new("samples.rift", source)))]);
    let errors = set.diagnostics().into_iter().filter(|it| it.is_error());
    let mut failures: Vec<_> =
        errors.map(|it| format!("{:?} at {}: {}", it.card, it.label.span.text(), it.message)).collect();
    let differs = |action: &&ActionDefinition| set.vocabulary().action(action.verb) != Some(action);
    failures.extend(actions.iter().filter(differs).map(|it| format!("{:?} means something else", it.text)));
    let cards: Vec<_> = set.checked().filter_map(|entry| entry.card().cloned()).collect();
    let wordings = cards.iter().map(|card| render_text(card, Field::Text, set.vocabulary()));
    failures.extend(wordings.filter(|it| !it.is_exact).map(|it| format!("{} is not exact", it.text)));
    // The cards of one action play together, so that they meet its events.
    for action in &actions {
        let own: Vec<_> = cards.iter().filter(|card| card.name.contains(action.name().as_str())).cloned().collect();
        if let [first, others @ ..] = &own[..] {
            failures.extend(games::faults(std::slice::from_ref(first), others, &pieces.marks, seed));
        }
    }
    assert!(actions.len() >= 15 && failures.is_empty(), "{}", failures.join("\n"));
}
