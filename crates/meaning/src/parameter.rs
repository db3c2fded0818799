//! Puts what a card writes after a keyword or an action where the definition has `COST` and `EFFECT`.

use crate::prelude::*;

/// What a card gives a definition.
#[derive(Clone, Default)]
pub struct Arguments {
    pub cost: Option<Cost>,
    pub effect: Option<Effect>,
}

impl Arguments {
    /// An argument may itself hold a parameter, of the definition that it is written in, and that one stays.
    pub fn fill(&self, definition: &mut impl Walk) {
        definition.walk_mut(&mut |node| {
            match node {
                NodeMut::Effect(place @ (Effect::Parameter | Effect::SecondParameter)) => {
                    let cost = self.cost.as_ref().filter(|_| *place == Effect::Parameter);
                    let steps = cost.map(|cost| cost.steps.clone()).or_else(|| Some(vec![self.effect.clone()?]));
                    steps.into_iter().for_each(|effects| *place = Effect::Sequence { effects });
                }
                NodeMut::Ability(Ability::Keyword { expansion, .. }) => self.fill_apart(expansion),
                NodeMut::Change(Change::Gain { abilities } | Change::Confer { abilities })
                | NodeMut::Effect(Effect::PlayToken { gains: abilities, .. }) => {
                    for ability in abilities {
                        let mut alone = vec![ability.clone()];
                        self.fill_apart(&mut alone);
                        *ability = alone.swap_remove(0);
                    }
                }
                _ => return Next::Descend,
            }
            Next::Skip
        });
        // The steps of a cost stand side by side.
        definition.walk_mut(&mut |node| {
            if let Some(cost) = node.cost() {
                cost.steps = std::mem::take(&mut cost.steps).into_iter().flat_map(steps).collect();
            }
            Next::Descend
        });
    }

    /// Fills abilities that number their variables afresh, so that the arguments' own have to make way.
    fn fill_apart(&self, abilities: &mut Vec<Ability>) {
        if !abilities.contains_node(|node| matches!(node, Node::Effect(Effect::Parameter | Effect::SecondParameter))) {
            return;
        }
        let (mut moved, mut seen) = (self.clone(), Vec::new());
        let mut make_way = |node: &mut NodeMut<'_>| {
            if let NodeMut::Var(var) = node {
                if !seen.contains(&**var) {
                    seen.push(**var);
                }
                let index = seen.iter().position(|it| it == &**var).and_then(|index| u8::try_from(index).ok());
                var.0 = index.map_or(u8::MAX, |index| index.saturating_add(Var::LIMIT));
            }
        };
        scope::each_mut(&mut moved.cost, &mut make_way);
        scope::each_mut(&mut moved.effect, &mut make_way);
        moved.fill(abilities);
        crate::canonicalise(abilities);
    }

    /// Whether they speak of the `X` of the definition that they are written in.
    pub fn read_number(&self) -> bool {
        reads_number(&self.cost) || reads_number(&self.effect)
    }
}

/// Whether `X` is read in this scope. Inside a keyword's expansion it is that keyword's.
pub fn reads_number(part: &impl Walk) -> bool {
    let mut is_read = false;
    scope::each(part, &mut |node| is_read |= matches!(node, Node::Amount(Amount::Parameter)));
    is_read
}

/// The words of the parameters that a definition's text has no use for.
pub fn unused_parameters(text: &impl Walk, takes: Parameters) -> Vec<&'static str> {
    let has = |wanted: &Effect| text.contains_node(|node| matches!(node, Node::Effect(effect) if effect == wanted));
    let is_used = |parameter: &ParameterType| match parameter {
        ParameterType::Number => reads_number(text),
        ParameterType::Cost => has(&Effect::Parameter),
        ParameterType::Effect => has(&takes.effect_placeholder()),
        ParameterType::Objects => text.contains_node(|node| matches!(node, Node::Rule(Rule::ShowOff { what: None }))),
    };
    takes.types().filter(|it| !is_used(it)).map(ParameterType::word).collect()
}

/// An ability that is given to something no longer knows the number of the keyword or the action that gave it.
pub fn require_reachable_number(abilities: &[Ability], spans: &[Span]) -> Lowered<()> {
    let loses_number = |node: Node<'_>| match node {
        Node::Change(Change::Gain { abilities } | Change::Confer { abilities })
        | Node::Effect(Effect::PlayToken { gains: abilities, .. }) => {
            abilities.iter().any(|it| !matches!(it, Ability::Keyword { .. }) && reads_number(it))
        }
        _ => false,
    };
    let Some((_, span)) = abilities.iter().zip(spans).find(|(ability, _)| ability.contains_node(loses_number)) else {
        return Ok(());
    };
    let problem = Problem::new(ProblemKind::Unsupported, *span, "X cannot stand inside quotation marks");
    Err(Box::new(problem.help("make the quoted ability a keyword with an X of its own, and give that: \"[Name X]\"")))
}
