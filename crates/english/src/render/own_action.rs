//! The actions that a set defines: their uses, their definitions, and the forms of their verbs.

use rift_compiler::text::{ActionSource, Vocabulary, compile_action};
use rift_ir::{
    ActionDefinition, ActionText, Amount, CardType, Cost, Effect, Name, Next, Node, NodeMut, ObjectType, Price, Role,
    Walk,
};
use rift_syntax::text::{Inflection, lexicon};
use rift_syntax::{Key, Kind, write_block};

use super::argument::Arguments;
use super::effect::Mood;
use super::english::{Number, capitalized, words};
use super::reference::{Presence, Referent, Sort};
use super::words as word;
use super::writer::Writer;
use super::{Wording, commas, wording};

/// An `action` block.
pub(super) fn block(action: &ActionDefinition, vocabulary: &Vocabulary) -> Wording {
    let text = text(action, vocabulary);
    let name = words(std::iter::once(action.name().as_str()).chain(action.takes().words()));
    let forms = commas(action.forms.iter().map(Name::as_str));
    Wording { text: write_block(Kind::Action, &name, [(Key::Forms, forms.as_str()), (Key::Text, &text.text)]), ..text }
}

/// What an action does, with its parameters in capitals.
pub fn text(action: &ActionDefinition, vocabulary: &Vocabulary) -> Wording {
    let (ActionDefinition { verb, forms, .. }, parameters) = (action, action.takes());
    let writer = || Writer { parameters, is_action: true, ..Writer::new(CardType::Unit, vocabulary) };
    let compile = |text: &str| {
        let compiled = compile_action(&ActionSource { verb: *verb, parameters, forms, text }, vocabulary)?;
        Ok(vec![compiled.text.as_ability(*verb)])
    };
    wording(&[action.text.clone().as_ability(*verb)], writer, compile).0
}

impl Writer<'_> {
    /// "[Haunt 2] an enemy unit", "[Scries 2]".
    pub(super) fn own_action(&mut self, act: &Effect, mood: Mood) -> String {
        let Effect::Act { verb, objects, amount, text } = act else { return String::new() };
        let is_stated = mood.inflect(verb.word()) != verb.word();
        let name = if is_stated {
            capitalized(&self.with_own_forms(mood.inflect(verb.word())))
        } else {
            verb.name.to_string()
        };
        let (number, later) = match amount {
            None | Some(Amount::Number { value: 1 }) => (String::new(), None),
            Some(amount @ (Amount::Number { .. } | Amount::Parameter)) => (self.amount(amount), None),
            Some(amount) => (String::new(), Some(amount)),
        };
        let definition = self.vocabulary.action(*verb);
        let of = |it: &ActionDefinition| Arguments::in_effect(it.takes(), &it.text.effect, &text.effect);
        let Arguments { cost, effect } = definition.map(of).unwrap_or_default();
        let cost = cost.map(|steps| self.cost_argument(steps)).unwrap_or_default();
        let object = objects.as_ref().map(|objects| self.taken(objects)).unwrap_or_default();
        let link = if later.is_none() || objects.is_some() || self.naturally("equal to") { "equal to " } else { "" };
        let later = later.map(|amount| format!("{link}{}", self.amount(amount))).unwrap_or_default();
        let head = words([format!("[{}]", words([name, number])), cost, object, later]);
        let Some(effects) = effect else { return head };
        if let Some((var, objects)) = text.var(Role::Subject).zip(objects.as_ref()) {
            self.referents.bind(var, self.referent(objects).numbered(Number::Singular));
        }
        format!("{head}[>] {}", capitalized(&self.untargeted(|this| this.sentences(&Effect::Sequence { effects }))))
    }

    /// The cost that follows a keyword or an action: symbols, or else a dash and its steps.
    pub(super) fn cost_argument(&mut self, steps: Vec<Effect>) -> String {
        match steps.as_slice() {
            [Effect::Pay { price: Price::Times { resources, times: Amount::Number { value: 1 } } }] => {
                word::symbols(resources)
            }
            [Effect::Parameter] => "COST".to_owned(),
            _ => format!("— {}", self.cost_line(&Cost { steps })),
        }
    }

    /// The text of the action that is being defined.
    pub(super) fn action_text(&mut self, text: &ActionText) -> String {
        (self.is_action, self.given) = (false, text.var(Role::Subject));
        if let Some((var, object)) = self.given.zip(self.parameters.object) {
            let (sort, presence) = match object {
                ObjectType::Player => (Sort::Player, Presence::Elsewhere),
                ObjectType::Battlefield => (Sort::Location, Presence::OnBoard),
                ObjectType::Card => (Sort::Object, Presence::Elsewhere),
                ObjectType::Unit | ObjectType::Gear | ObjectType::Permanent => (Sort::Object, Presence::OnBoard),
            };
            self.referents.bind(var, Referent { presence, ..Referent::new(sort, object.noun(), Number::Singular) });
        }
        // Options that are whole sentences were a list of modes.
        let mut effect = text.effect.clone();
        let has_options = effect.contains_node(|node| matches!(node, Node::Effect(Effect::Either { .. })));
        if has_options && !self.naturally("options") {
            effect.walk_mut(&mut |node| match node {
                NodeMut::Effect(Effect::Act { .. }) => Next::Skip,
                NodeMut::Effect(effect) => {
                    if let Effect::Either { options } = effect {
                        *effect = Effect::Modes { count: 1, fewest: None, fresh: None, modes: std::mem::take(options) };
                    }
                    Next::Descend
                }
                _ => Next::Descend,
            });
        }
        self.untargeted(|this| this.sentences(&effect))
    }

    /// Verbs are inflected by the regular rules, which this puts right for those of the set: "smited" is "smote" after
    /// a subject, and else "smitten".
    pub(super) fn with_own_forms(&self, mut text: String) -> String {
        let verbs = self.vocabulary.verbs();
        for base in verbs.iter().filter(|form| form.inflection == Inflection::Base) {
            let first = |phrase: &'static str| phrase.split(' ').next().unwrap_or(phrase);
            let verb = first(base.written.as_str());
            if !text.contains(verb.trim_end_matches(['e', 'y'])) {
                continue;
            }
            let form = |wanted| {
                verbs
                    .iter()
                    .find(|it| it.verb == base.verb && it.inflection == wanted)
                    .map(|it| first(it.written.as_str()))
            };
            let (third, past, mut before) = (lexicon::with_s(verb), lexicon::past(verb), String::new());
            let put_right = |piece: &str| {
                let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
                let is_after_subject = ["you", "they", "I", "it", "player", "opponent"].contains(&before.as_str());
                let right = match word {
                    _ if word == third => form(Inflection::ThirdPerson),
                    _ if word == past => form(if is_after_subject { Inflection::Past } else { Inflection::Participle }),
                    _ => None,
                };
                word.clone_into(&mut before);
                right.unwrap_or(word).to_owned() + &piece[word.len()..]
            };
            text = text.split_inclusive([' ', '\n']).map(put_right).collect();
        }
        text
    }
}
