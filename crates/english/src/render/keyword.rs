//! Keywords, whose cost or effect has to be read back out of their expansion.

use rift_ir::{
    Ability, Amount, Cost, Effect, Name, Next, Node, Outcome, ParameterType, Price, Pricing, Rule, Speed, Walk,
};

use super::effect::steps;
use super::english::{capitalized, full_stop, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn keyword(&mut self, name: Name, value: Option<&Amount>, expansion: &[Ability]) -> String {
        let definition = self.vocabulary.keyword(name);
        let argument = definition.and_then(|definition| argument(&definition.expansion, expansion));
        match (value, definition.and_then(|definition| definition.parameter), argument) {
            (Some(Amount::Number { value }), ..) => word::keyword(name, Some(*value).filter(|value| *value != 1)),
            (Some(value), ..) => format!("[{name} {}]", self.amount(value)),
            (None, Some(ParameterType::Cost), Some(steps)) => {
                let text = match steps.as_slice() {
                    [Effect::Pay { price: Price::Times { resources, times: Amount::Number { value: 1 } } }] => {
                        format!("[{name}] {}", word::symbols(resources))
                    }
                    [Effect::Pay { price: Price::CostOf { .. } }] => format!("[{name}] equal to its cost"),
                    _ => format!("[{name}] — {}", self.apart(|this| this.cost_line(&Cost { steps }))),
                };
                let riders = expansion.iter().flat_map(|ability| {
                    if let Ability::Activated { activation } = ability { activation.riders.as_slice() } else { &[] }
                });
                let riders: Vec<_> = riders.cloned().collect();
                let with_riders = self.apart(|this| {
                    this.recall_targets(expansion);
                    this.riders(text.clone(), &riders)
                });
                let text = if riders.is_empty() { text } else { full_stop(&with_riders) };
                let usual = definition.and_then(|definition| speed_of(&definition.expansion));
                match speed_of(expansion).filter(|&speed| Some(speed) != usual) {
                    Some(speed) => format!("{}[>] {text}", word::speed(speed)),
                    None => text,
                }
            }
            (None, Some(ParameterType::Effect), Some(steps)) => {
                let body = self.apart(|this| {
                    match (expansion, definition.map(|definition| definition.expansion.as_slice())) {
                        ([Ability::Triggered { trigger }], Some([Ability::Triggered { trigger: own }]))
                            if own.effect == Effect::Parameter =>
                        {
                            trigger.events.iter().for_each(|event| this.bind_event(event));
                            words([this.intervening(trigger), this.trigger_body(trigger)])
                        }
                        _ => this.sentences(&Effect::Sequence { effects: steps }),
                    }
                });
                format!("[{name}][>] {}", full_stop(&capitalized(&body)))
            }
            (None, Some(ParameterType::Objects), _) => format!("[{name}] {}.", self.showable_in(expansion)),
            _ => format!("[{name}]"),
        }
    }

    /// Makes known the choices in a keyword's expansion, which the keyword leaves unsaid.
    fn recall_targets(&mut self, expansion: &[Ability]) {
        for ability in expansion {
            ability.walk(&mut |node| {
                if let Node::Choice(choice) = node {
                    let referent = self.referent_among(&choice.query).after("choose");
                    self.referents.bind(choice.var, referent);
                }
                Next::Descend
            });
        }
    }
}

fn speed_of(expansion: &[Ability]) -> Option<Speed> {
    if let [Ability::Activated { activation }] = expansion { activation.speed } else { None }
}

/// The cost or the effect that an expansion has where the keyword's definition has its parameter.
fn argument(definition: &[Ability], expansion: &[Ability]) -> Option<Vec<Effect>> {
    let (mut pattern, mut actual) = (Vec::new(), Vec::new());
    for (abilities, found) in [(definition, &mut pattern), (expansion, &mut actual)] {
        abilities.iter().for_each(|ability| parts(ability, found));
    }
    pattern.iter().zip(&actual).find_map(|(pattern, actual)| {
        let before = pattern.iter().position(|step| *step == Effect::Parameter)?;
        let after = pattern.len() - before - 1;
        Some(actual.get(before..actual.len().checked_sub(after)?)?.to_vec())
    })
}

/// Every cost and every list of instructions that an ability has at its top, in order. A missing one is empty.
fn parts(ability: &Ability, found: &mut Vec<Vec<Effect>>) {
    let cost = |cost: Option<&Cost>| cost.map(|cost| cost.steps.clone()).unwrap_or_default();
    let effect = |effect: &Effect| steps(effect).into_iter().cloned().collect();
    match ability {
        Ability::Instructions { effect: own } => found.push(effect(own)),
        Ability::Triggered { trigger } => found.extend([cost(trigger.cost.as_ref()), effect(&trigger.effect)]),
        Ability::Activated { activation } => found.extend([cost(Some(&activation.cost)), effect(&activation.effect)]),
        Ability::Replacement { replacement } => {
            found.push(cost(replacement.cost.as_ref()));
            if let Outcome::Instead { effect: own } | Outcome::Before { effect: own } | Outcome::After { effect: own } =
                &replacement.outcome
            {
                found.push(effect(own));
            }
        }
        Ability::Passive {
            rule: Rule::Repeat { cost: own } | Rule::Toll { cost: own, .. } | Rule::AdditionalCost { cost: own, .. },
        } => {
            found.push(cost(Some(own)));
        }
        Ability::Passive { rule: Rule::Permit { terms, .. } } => {
            if let Some(Pricing::For { cost: own }) = &terms.pricing {
                found.push(cost(Some(own)));
            }
        }
        Ability::While { abilities, .. } => abilities.iter().for_each(|inner| parts(inner, found)),
        Ability::Passive { .. } | Ability::Keyword { .. } => {}
    }
}
