//! Compiles `counter` and `status` blocks.
//!
//! Card text needs to know only what form a mark has and what can hold it. So all are declared first, and their own
//! texts are compiled last, which lets definitions use one another in any order.

use std::sync::Arc;

use rift_ir::{
    CardType, Duration, Kinds, MarkDefinition, MarkForm, MarkText, Name, Walk, circular_statuses, marks_named,
};
use rift_syntax::text::{Fragment, MarkField, NameClass, lexicon};
use rift_syntax::{Definition, Diagnostic, Key, Kind, Role, codes, name_key};

use super::document::tokens_made;
use super::header::{one_of, words};
use super::merge::Candidate;
use super::{Set, wording};
use crate::teach::review_mark_field;
use crate::text::{MarkMeaning, MarkPhrase, Vocabulary, compile_mark_field};

/// Words that mean something else before "counter".
const BEFORE_COUNTER: &str = "a an all no any each every the of more fewer less many most fewest another additional \
    that those this its my your their with without last first and or to may must can then you i they it who player \
    opponent controller owner unit gear spell card ability rune legend battlefield token buff counter damage xp \
    put place remove move spend gain get lose have has pay double";

/// A counter or a status of a set.
#[derive(Debug)]
pub struct Mark {
    pub name: Name,
    pub role: Role,
    pub definition: Arc<Definition>,
    /// `None` if it has errors.
    pub compiled: Option<MarkDefinition>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A block with its plain fields read, and with no text yet.
pub(super) struct Draft {
    candidate: Candidate,
    declared: MarkDefinition,
}

/// Adds the marks' names to the vocabulary.
pub(super) fn declare(candidates: Vec<Candidate>, vocabulary: &mut Vocabulary) -> Vec<Draft> {
    let declare = |candidate| {
        let mut draft = Draft::read(candidate);
        if draft.check_name(vocabulary) {
            vocabulary.add_mark(draft.declared.clone());
        }
        draft
    };
    candidates.into_iter().map(declare).collect()
}

/// Compiles the marks' texts, once the vocabulary is whole.
pub(super) fn compile(drafts: Vec<Draft>, vocabulary: &mut Vocabulary) -> Vec<Mark> {
    let mut marks: Vec<_> = drafts.into_iter().map(|draft| draft.compile(vocabulary)).collect();
    let compiled: Vec<_> = marks.iter().filter_map(|mark| mark.compiled.clone()).collect();
    let circular = circular_statuses(&compiled);
    for mark in marks.iter_mut().filter(|mark| circular.contains(&mark.name)) {
        let at = mark.definition.get(Key::While).unwrap_or(&mark.definition.name).whole().clone();
        let fault = Diagnostic::new(&codes::BAD_DEFINITION, at, format!("being {} follows from itself", mark.name));
        mark.refuse(fault.help("make its \"while\" ask about something that does not lead back to it"));
    }
    marks.iter().filter_map(|mark| mark.compiled.clone()).for_each(|compiled| vocabulary.add_mark(compiled));
    marks
}

impl Set {
    pub fn mark(&self, name: Name) -> Option<&Mark> {
        self.marks.iter().rfind(|mark| mark.name == name)
    }

    /// The counters and statuses that a part of the IR names, and then those that they name in turn.
    pub fn marks_behind(&self, part: &impl Walk) -> Vec<&Mark> {
        let mut names = if self.marks.is_empty() { Vec::new() } else { marks_named(part) };
        let mut found = Vec::new();
        while let Some(mark) = names.get(found.len()).and_then(|name| self.mark(*name)) {
            let others: Vec<_> = marks_named(&mark.compiled).into_iter().filter(|it| !names.contains(it)).collect();
            names.extend(others);
            found.push(mark);
        }
        found
    }
}

impl Mark {
    /// What it is, in the designer's own words where there are any.
    pub fn summary(&self) -> String {
        let (name, on) = (self.name, self.definition.text(Key::On).to_lowercase());
        let what = if self.definition.kind == Kind::Counter { "counter" } else { "status" };
        let holders = if on.is_empty() { on } else { format!(" that a {} can have", on.replace(", ", " or ")) };
        let rest = self.reminder().map(|reminder| format!(" {reminder}")).unwrap_or_default();
        format!("{name} is a {what} of this set{holders}.{rest}")
    }

    /// What a player must know of it beyond its name.
    pub fn reminder(&self) -> Option<String> {
        let (name, field) = (self.name, |key| Some(self.definition.text(key)).filter(|text| !text.is_empty()));
        let sentence = |key, write: &dyn Fn(&str) -> String| field(key).map(|text| write(&text.replace('\n', " ")));
        let is_counter = self.definition.kind == Kind::Counter;
        let giver = if is_counter { format!("Each {name} counter") } else { format!("Being {name}") };
        let sentences = [
            sentence(Key::While, &|text| format!("{name} means \"{}.\"", text.trim_end_matches('.'))),
            sentence(Key::Text, &|text| format!("{giver} gives \"{text}\"")),
            sentence(Key::Lasts, &|text| format!("{name} lasts {}.", text.trim_end_matches('.'))),
            sentence(Key::Max, &|most| format!("The limit of {name} counters is {most}.")),
        ];
        Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    }

    pub(super) fn refuse(&mut self, fault: Diagnostic) {
        self.compiled = None;
        self.diagnostics.push(fault.about(&self.name));
    }

    /// The tokens that it makes, and the marks that it names.
    pub(super) fn needs(&self) -> (Vec<Name>, Vec<Name>) {
        (tokens_made(&self.compiled), marks_named(&self.compiled))
    }
}

impl Draft {
    fn read(mut candidate: Candidate) -> Self {
        let (name, Candidate { definition, faults, .. }) = (candidate.name(), &mut candidate);
        let has = |key| definition.get(key).is_some();
        let form = match definition.kind {
            Kind::Counter => MarkForm::Counter { most: most(definition, faults) },
            _ if has(Key::While) => MarkForm::Derived,
            _ => MarkForm::Given { lasts: Duration::Indefinite },
        };
        if let Some(lasts) = definition.get(Key::Lasts).filter(|_| has(Key::While)) {
            let message = "a status that follows from a condition lasts for as long as that holds";
            let fault = Diagnostic::new(&codes::BAD_DEFINITION, lasts.whole().clone(), message);
            faults.push(fault.help("keep \"while\" or \"lasts\", and leave out the other"));
        }
        let (on, has_players) = holders(definition, faults);
        let (objects, players) = (MarkText::default(), has_players.then(MarkText::default));
        Self { declared: MarkDefinition { name, form, on, objects, players }, candidate }
    }

    /// Whether card text can tell its name from every other word. If not, that is a fault.
    fn check_name(&mut self, vocabulary: &Vocabulary) -> bool {
        let (name, is_counter) = (self.declared.name, self.declared.is_counter());
        let (key, kind) = (name_key(&name), self.candidate.definition.kind.word());
        let is_number = lexicon::cardinal(&key).or(lexicon::ordinal(&key)).is_some() || key.parse::<u32>().is_ok();
        let is_taken = |(other, class): &(Name, NameClass)| {
            name_key(other) == key && (!is_counter || matches!(class, NameClass::Counter | NameClass::Status))
        };
        let other = name.chars().next().and_then(|letter| vocabulary.starting_with(letter).find(is_taken));
        let is_word = match is_counter {
            true => BEFORE_COUNTER.split_whitespace().any(|word| word == key),
            false => lexicon::contains(&key) && !is_spare(&key),
        };
        let (message, help) = match other {
            _ if self.candidate.faults.iter().any(|fault| fault.code.id == codes::DEFINED_TWICE.id) => return false,
            _ if is_counter && let Some(short) = key.strip_suffix(" counter").or(key.strip_suffix(" counters")) => {
                let short: Vec<_> = name.split(' ').take(short.split(' ').count()).collect();
                (
                    "a counter's name leaves out the word \"counter\"".to_owned(),
                    format!("write \"counter {}\"", short.join(" ")),
                )
            }
            _ if is_word || is_number => {
                (format!("\"{name}\" is already a word of the language"), format!("give the {kind} another name"))
            }
            _ if !is_counter && !name.starts_with(char::is_alphabetic) => {
                ("a status's name has to begin with a letter".to_owned(), "give it another name".to_owned())
            }
            Some((other, _)) => {
                (format!("\"{other}\" already names something else"), format!("give the {kind} another name"))
            }
            None => return true,
        };
        let at = self.candidate.definition.name.whole().clone();
        self.candidate.faults.push(Diagnostic::new(&codes::BAD_DEFINITION, at, message).help(help));
        false
    }

    fn compile(self, vocabulary: &Vocabulary) -> Mark {
        let Self { candidate: Candidate { definition, role, mut faults, .. }, mut declared } = self;
        let name = declared.name;
        if !declared.is_counter() && vocabulary.keywords().iter().any(|it| name_key(&it.name) == name_key(&name)) {
            let fault = Diagnostic::new(
                &codes::BAD_DEFINITION,
                definition.name.whole().clone(),
                format!("\"{name}\" already names a keyword"),
            );
            faults.push(fault.help("give the status another name"));
        }
        let on = declared.on.clone();
        let mut read = |key, fragment, is_of_player| {
            let value = definition.get(key)?;
            let phrase = MarkPhrase { field: MarkField { fragment, is_of_player }, on: &on, text: value.text() };
            let problems = match compile_mark_field(&phrase, vocabulary) {
                Ok(meaning) => return Some(meaning),
                Err(problems) => problems,
            };
            for fault in
                review_mark_field(&phrase, problems, vocabulary).iter().map(|it| wording::diagnostic_in(it, value))
            {
                // What is wrong for objects is said once, and what is wrong only for players is said to be.
                if !faults.iter().any(|said| said.label.span.order() == fault.label.span.order()) {
                    let note = "a player can hold this too, and \"I\" is then that player";
                    faults.push(if is_of_player && !on.is_empty() { fault.note(note) } else { fault });
                }
            }
            None
        };
        let objects = (!on.is_empty()).then_some((&mut declared.objects, false));
        for (text, is_of_player) in objects.into_iter().chain(declared.players.as_mut().map(|text| (text, true))) {
            if let Some(MarkMeaning::Condition(condition)) = read(Key::While, Some(Fragment::Condition), is_of_player) {
                text.condition = Some(condition);
            }
            if let Some(MarkMeaning::Abilities(abilities)) = read(Key::Text, None, is_of_player) {
                text.abilities = abilities;
            }
        }
        if let MarkForm::Given { lasts } = &mut declared.form
            && let Some(MarkMeaning::Duration(duration)) = read(Key::Lasts, Some(Fragment::Duration), false)
        {
            *lasts = duration;
        }
        faults.extend(super::unreachable::fault_of(&declared, &definition, vocabulary));
        let compiled = (!faults.iter().any(Diagnostic::is_error)).then_some(declared);
        let diagnostics = faults.into_iter().map(|fault| fault.about(&name)).collect();
        Mark { name, role, definition, compiled, diagnostics }
    }
}

/// The types that can hold a mark, and whether players can. With no `on`, a mark that says nothing fits anything.
fn holders(definition: &Definition, faults: &mut Vec<Diagnostic>) -> (Vec<CardType>, bool) {
    let of_kinds = |kinds: Kinds| {
        let types = CardType::ALL.into_iter().filter(|it| kinds.intersects(Kinds::of_type(*it)));
        (types.collect(), kinds.contains(Kinds::PLAYER))
    };
    let Some(value) = definition.get(Key::On) else {
        let [has_text, has_condition] = [Key::Text, Key::While].map(|key| definition.get(key).is_some());
        if has_text && has_condition {
            let message = "this does not say what the status is on, and its text would go to all that fits";
            let fault = Diagnostic::new(&codes::MISSING_FIELD, definition.name.whole().clone(), message);
            faults.push(fault.help("add \"on: Unit\", or whatever else can have it"));
        }
        let objects = Kinds::ON_BOARD | Kinds::BATTLEFIELD;
        return of_kinds(if has_text || has_condition { objects } else { objects | Kinds::PLAYER });
    };
    let types = CardType::ALL.map(|it| (it.word(), Kinds::of_type(it)));
    let choices = [&types[..], &[("Permanent", Kinds::PERMANENT), ("Player", Kinds::PLAYER)]].concat();
    let read = |word| one_of(&value.span_of(word), &choices, &codes::BAD_TYPE, "a type of card, or Player", faults);
    let kinds: Kinds = words(value.text()).filter_map(read).collect();
    if kinds.contains(Kinds::SPELL) {
        let message = "a spell is never on the board, so it can have no counter or status";
        faults.push(
            Diagnostic::new(&codes::BAD_DEFINITION, value.whole().clone(), message).rule(rift_ir::cite::COUNTERS),
        );
    }
    of_kinds(if kinds.is_empty() { Kinds::PERMANENT } else { kinds })
}

fn most(definition: &Definition, faults: &mut Vec<Diagnostic>) -> Option<u32> {
    let value = definition.get(Key::Max)?;
    let most =
        value.text().parse().ok().filter(|most| (1..=rift_syntax::text::MAX_NUMBER.unsigned_abs()).contains(most));
    if most.is_none() {
        let message = format!("the most counters is a number from 1 to {}", rift_syntax::text::MAX_NUMBER);
        faults.push(Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), message));
    }
    most
}

/// Whether a word of the language says nothing of how a thing is, so that with a capital it can name a status.
fn is_spare(word: &str) -> bool {
    matches!(word, "marked" | "burned" | "burnt")
        || word.ends_with("ing")
            && !matches!(
                word,
                "attacking" | "defending" | "during" | "being" | "nothing" | "something" | "anything" | "everything"
            )
}
