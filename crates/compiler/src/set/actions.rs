//! Reads `action` blocks.

use rift_ir::{ActionDefinition, Effect, EventPattern, Name, Next, Node, OwnAction, Parameters, Role, Walk};
use rift_syntax::text::OwnForm;
use rift_syntax::{Definition, Diagnostic, Key, codes};

use super::Set;
use super::mechanic::{self, Block, Draft, Mechanic};
use super::merge::Candidate;
use crate::teach::{Lesson, review_action};
use crate::text::{ActionSource, Problem, Vocabulary, compile_action, unused_parameters};

/// An action of a set.
pub type Action = Mechanic<ActionDefinition>;

impl Set {
    pub fn action(&self, verb: OwnAction) -> Option<&Action> {
        self.actions.iter().rfind(|action| action.name == verb.name.name())
    }

    /// The actions that a part of the IR does or speaks of, each once.
    pub fn actions_behind(&self, part: &impl Walk) -> Vec<&Action> {
        let mut found: Vec<&Action> = Vec::new();
        part.walk(&mut |node| {
            let action = match node {
                Node::Effect(Effect::Act { verb, .. })
                | Node::EventPattern(EventPattern { action: rift_ir::Action::Own { verb }, .. }) => self.action(*verb),
                _ => None,
            };
            found.extend(action.filter(|new| found.iter().all(|it| it.name != new.name)));
            Next::Descend
        });
        found
    }
}

impl Action {
    /// What it means, in the designer's own words: "To haunt X a unit: Put X Mist counters on that unit."
    pub fn summary(&self) -> String {
        let takes = self.compiled.as_ref().map(ActionDefinition::takes).unwrap_or_default();
        let object = takes.object.map(|object| (object.word(), format!("that {}", object.noun())));
        let (mut text, mut opens_sentence) = (String::new(), true);
        for piece in
            self.definition.text(Key::Text).replace('\n', " ").split_inclusive(|it: char| !it.is_alphanumeric())
        {
            let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
            let plain = match (word, &object) {
                ("COST", _) => "the stated cost",
                ("EFFECT", _) => "do what follows",
                (_, Some((parameter, plain))) if word == *parameter => plain,
                _ => word,
            };
            let capitals = usize::from(opens_sentence && plain != word);
            text += &[plain[..capitals].to_uppercase().as_str(), &plain[capitals..], &piece[word.len()..]].concat();
            opens_sentence = piece.ends_with('.') || opens_sentence && word.is_empty();
        }
        let number = if takes.number { " X" } else { "" };
        let object = takes.object.map(|object| format!(" a {}", object.noun())).unwrap_or_default();
        format!("To {}{number}{object}: {text}", self.name.to_lowercase())
    }
}

/// An action block with its fields read.
pub(super) struct ActionBlock {
    verb: OwnAction,
    parameters: Parameters,
    forms: Vec<Name>,
}

/// Reads a block and declares its verb, so that any text can speak of it.
pub(super) fn read(mut candidate: Candidate, vocabulary: &mut Vocabulary) -> Draft<ActionBlock> {
    let (name, Candidate { definition, faults, .. }) = (candidate.name(), &mut candidate);
    let is_sound = !faults.iter().any(Diagnostic::is_error);
    let (parameters, forms) = (mechanic::parameters(definition, faults), forms(definition, faults));
    let verb = OwnAction { name: name.into(), object: parameters.object };
    let at = || definition.name.whole().clone();
    if definition.get(Key::Text).is_none() {
        let fault =
            Diagnostic::new(&codes::MISSING_FIELD, at(), format!("the action {name} does not say what it does"));
        faults.push(fault.help("add \"text:\" with its instructions"));
    }
    let own = OwnForm::all(verb, parameters, &forms);
    let shared =
        |form: &OwnForm| vocabulary.verbs().iter().find(|it| it.written == form.written && it.verb.name != verb.name);
    let clash = own.iter().find_map(|form| match shared(form) {
        Some(other) => Some(format!("\"{}\" is a form of the action {} too", form.written, other.verb.name)),
        None => form.is_taken().then(|| format!("\"{}\" is a word of card text already", form.written)),
    });
    if !is_words(&name) {
        let fault = Diagnostic::new(&codes::BAD_NAME, at(), "the name of an action is a verb, in letters alone");
        faults.push(fault.help("for example: action Haunt X UNIT"));
    } else if let Some(message) = clash {
        faults.push(Diagnostic::new(&codes::TAKEN_WORD, at(), message).help("give the action another name"));
    } else if is_sound || vocabulary.verbs().iter().all(|it| it.verb.name != verb.name) {
        vocabulary.add_verb(verb, parameters, &forms);
    }
    Draft::new(candidate, ActionBlock { verb, parameters, forms })
}

fn is_words(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_alphabetic())
        && text.chars().all(|it| it.is_alphabetic() || " -'".contains(it))
}

fn forms(definition: &Definition, faults: &mut Vec<Diagnostic>) -> Vec<Name> {
    let Some(value) = definition.get(Key::Forms) else { return Vec::new() };
    let forms: Vec<_> =
        value.text().split([',', ';', '\n']).map(str::trim).filter(|it| !it.is_empty()).take(5).collect();
    if forms.len() == 4 && forms.iter().all(|form| is_words(form)) {
        return forms.into_iter().map(|form| Name::from(&form.to_lowercase())).collect();
    }
    let message = "a verb has four forms besides its name: with -s, in the past, as a participle and with -ing";
    faults.push(
        Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), message)
            .help("for example: smites, smote, smitten, smiting"),
    );
    Vec::new()
}

impl ActionBlock {
    fn source<'a>(&'a self, candidate: &'a Candidate) -> ActionSource<'a> {
        let Self { verb, parameters, ref forms } = *self;
        ActionSource { verb, parameters, forms, text: candidate.definition.text(Key::Text) }
    }
}

impl Block for ActionBlock {
    type Compiled = ActionDefinition;

    fn spellings(&self, _: Name) -> Vec<Name> {
        OwnForm::all(self.verb, self.parameters, &self.forms).into_iter().map(|form| form.written).collect()
    }

    fn compile(&self, candidate: &Candidate, vocabulary: &Vocabulary) -> Result<ActionDefinition, Vec<Problem>> {
        compile_action(&self.source(candidate), vocabulary)
    }

    fn unused(&self, ActionDefinition { text, .. }: &ActionDefinition) -> Vec<&'static str> {
        let is_object = |node| matches!(node, Node::Var(var) if text.var(Role::Subject) == Some(*var));
        let object = self.verb.object.filter(|_| !text.effect.contains_node(is_object));
        unused_parameters(text, self.parameters).into_iter().chain(object.map(|it| it.word())).collect()
    }

    fn abilities(compiled: &ActionDefinition) -> Vec<rift_ir::Ability> {
        vec![compiled.text.clone().as_ability(compiled.verb)]
    }

    fn add(compiled: ActionDefinition, vocabulary: &mut Vocabulary) {
        vocabulary.add_action(compiled);
    }

    fn review(&self, candidate: &Candidate, problems: Vec<Problem>, vocabulary: &Vocabulary) -> Vec<Lesson> {
        review_action(&self.source(candidate), problems, vocabulary)
    }
}
