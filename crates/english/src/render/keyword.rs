//! Keywords, whose cost or effect has to be read back out of their expansion.

use rift_ir::{Ability, Amount, Effect, KeywordDefinition, Name, Next, Node, Price, Speed, Walk};

use super::argument::Arguments;
use super::english::{capitalized, full_stop, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn keyword(&mut self, name: Name, value: Option<&Amount>, expansion: &[Ability]) -> String {
        let definition = self.vocabulary.keyword(name);
        let head = match value.filter(|_| definition.is_none_or(|it| it.takes().number)) {
            Some(Amount::Number { value }) => word::keyword(name, Some(*value).filter(|value| *value != 1)),
            Some(value) => format!("[{name} {}]", self.amount(value)),
            None => format!("[{name}]"),
        };
        let Some(definition) = definition else { return head };
        if definition.takes().objects {
            return format!("{head} {}.", self.showable_in(expansion));
        }
        let Arguments { cost, effect } = Arguments::in_abilities(definition.takes(), &definition.expansion, expansion);
        let head = match cost {
            Some(steps) => self.with_cost(&head, steps, definition, expansion),
            None => head,
        };
        let Some(effects) = effect else { return head };
        let body = self.apart(|this| match (expansion, &definition.expansion[..]) {
            ([Ability::Triggered { trigger }], [Ability::Triggered { trigger: own }])
                if own.effect == definition.takes().effect_placeholder() && own.may.is_none() && own.cost.is_none() =>
            {
                trigger.events.iter().for_each(|event| this.bind_event(event));
                words([this.intervening(trigger), this.trigger_body(trigger)])
            }
            _ => this.sentences(&Effect::Sequence { effects }),
        });
        format!("{head}[>] {}", full_stop(&capitalized(&body)))
    }

    fn with_cost(
        &mut self,
        head: &str,
        steps: Vec<Effect>,
        definition: &KeywordDefinition,
        expansion: &[Ability],
    ) -> String {
        let text = match steps.as_slice() {
            [Effect::Pay { price: Price::CostOf { .. } }] => format!("{head} equal to its cost"),
            _ => format!("{head} {}", self.apart(|this| this.cost_argument(steps))),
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
        match speed_of(expansion).filter(|&speed| Some(speed) != speed_of(&definition.expansion)) {
            Some(speed) => format!("{}[>] {text}", word::speed(speed)),
            None => text,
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

/// A spell's abilities, with each keyword that stands for instructions in place of those.
pub(super) fn without_their_instructions(abilities: &[Ability]) -> Vec<Ability> {
    if !abilities.iter().any(Ability::instructs) {
        return abilities.to_vec();
    }
    let mut keywords = abilities.iter().filter(|it| it.instructs());
    let mut lines = Vec::new();
    for ability in abilities.iter().filter(|it| !it.instructs()) {
        let Ability::Instructions { effect } = ability else {
            lines.push(ability.clone());
            continue;
        };
        let is_own = |step: &Effect| !matches!(step, Effect::OfKeyword { .. });
        for run in super::effect::steps(effect).chunk_by(|step, next| is_own(step) && is_own(next)) {
            lines.extend(match run {
                [Effect::OfKeyword { .. }] => keywords.next().cloned(),
                [only] => Some(Ability::Instructions { effect: (*only).clone() }),
                _ => Some(Ability::Instructions {
                    effect: Effect::Sequence { effects: run.iter().copied().cloned().collect() },
                }),
            });
        }
    }
    lines
}
