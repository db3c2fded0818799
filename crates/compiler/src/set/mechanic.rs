//! What the blocks that define a mechanic have in common: their parameters, and the order that they are compiled in.

use std::sync::Arc;

use rift_ir::{Ability, Name, Next, ObjectType, ParameterType, Parameters, Walk};
use rift_syntax::text::mentions;
use rift_syntax::{Definition, Diagnostic, Key, Kind, Role, codes, limits};
use rustc_hash::FxHashMap;

use super::merge::Candidate;
use super::wording;
use crate::lint::never_true;
use crate::teach::Lesson;
use crate::text::{Problem, ProblemKind, Vocabulary};

/// A keyword, an action or another mechanic of a set.
#[derive(Debug)]
pub struct Mechanic<Compiled> {
    pub name: Name,
    pub role: Role,
    pub definition: Arc<Definition>,
    /// `None` if it has errors.
    pub compiled: Option<Compiled>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A kind of block, with its fields read.
pub(super) trait Block {
    type Compiled: Walk + Clone;

    /// The ways that another text can write its name.
    fn spellings(&self, name: Name) -> Vec<Name> {
        vec![name]
    }

    fn compile(&self, candidate: &Candidate, vocabulary: &Vocabulary) -> Result<Self::Compiled, Vec<Problem>>;
    /// The parameters that it has no use for.
    fn unused(&self, compiled: &Self::Compiled) -> Vec<&'static str>;
    fn abilities(compiled: &Self::Compiled) -> Vec<Ability>;
    fn add(compiled: Self::Compiled, vocabulary: &mut Vocabulary);
    fn review(&self, candidate: &Candidate, problems: Vec<Problem>, vocabulary: &Vocabulary) -> Vec<Lesson>;
}

/// A block on its way to being compiled.
pub(super) struct Draft<B: Block> {
    candidate: Candidate,
    block: B,
    outcome: Result<B::Compiled, Vec<Problem>>,
    /// What it is known to compile to.
    kept: Option<B::Compiled>,
}

/// A [`Draft`] of any kind.
pub(super) trait AnyDraft {
    fn candidate(&mut self) -> &mut Candidate;
    fn spellings(&self) -> Vec<Name>;
    /// Adds it to the vocabulary, if it compiles.
    fn attempt(&mut self, vocabulary: &mut Vocabulary);
    /// What is wrong with its text, unless it has compiled.
    fn problems(&mut self) -> Option<&mut Vec<Problem>>;
}

impl<B: Block> Draft<B> {
    pub fn new(candidate: Candidate, block: B) -> Self {
        Self { candidate, block, outcome: Err(Vec::new()), kept: None }
    }

    /// Takes the work of its twin in a set with the same glossary.
    pub fn keep(&mut self, twin: &Mechanic<B::Compiled>) {
        self.kept.clone_from(&twin.compiled);
    }

    pub fn finish(self, vocabulary: &Vocabulary) -> Mechanic<B::Compiled> {
        let (compiled, lessons) = match self.outcome {
            Ok(compiled) => (Some(compiled), Vec::new()),
            Err(problems) => (None, self.block.review(&self.candidate, problems, vocabulary)),
        };
        let (name, Candidate { definition, role, faults, .. }) = (self.candidate.name(), self.candidate);
        let faults = faults.into_iter().chain(lessons.iter().map(|lesson| wording::diagnostic(lesson, &definition)));
        let diagnostics = faults.map(|fault| fault.about(&name)).collect();
        Mechanic { name, role, definition, compiled, diagnostics }
    }

    fn checked(&mut self, vocabulary: &Vocabulary) -> Result<B::Compiled, Vec<Problem>> {
        let compiled = self.kept.take().map_or_else(|| self.block.compile(&self.candidate, vocabulary), Ok)?;
        let Candidate { definition, faults, .. } = &mut self.candidate;
        // Mechanics that each use the one before twice would otherwise double without end.
        let mut parts = 0;
        compiled.walk(&mut |_| {
            parts += 1;
            Next::Descend
        });
        if parts > limits::KEYWORD_PARTS {
            let kind = definition.kind.word();
            let message =
                format!("with the keywords and actions in it spelt out, this is longer than one {kind} may be");
            return Err(vec![Problem::new(ProblemKind::Limit, 0..definition.text(Key::Text).len(), message)]);
        }
        if !faults.iter().any(Diagnostic::is_error) {
            faults.extend(self.block.unused(&compiled).into_iter().map(|word| unused(definition, word)));
            if let Some(text) = definition.get(Key::Text) {
                let never = never_true(&B::abilities(&compiled), text.text()).into_iter().next();
                faults.extend(never.map(|it| {
                    Diagnostic::new(&codes::NEVER_APPLIES, text.span(it.label.span), it.message)
                        .labelled(it.label.message)
                }));
            }
        }
        if faults.iter().any(Diagnostic::is_error) { Err(Vec::new()) } else { Ok(compiled) }
    }
}

impl<B: Block> AnyDraft for Draft<B> {
    fn candidate(&mut self) -> &mut Candidate {
        &mut self.candidate
    }

    fn spellings(&self) -> Vec<Name> {
        self.block.spellings(self.candidate.name())
    }

    fn attempt(&mut self, vocabulary: &mut Vocabulary) {
        self.outcome = self.checked(vocabulary);
        self.outcome.iter().for_each(|compiled| B::add(compiled.clone(), vocabulary));
    }

    fn problems(&mut self) -> Option<&mut Vec<Problem>> {
        self.outcome.as_mut().err()
    }
}

fn unused(definition: &Definition, word: &str) -> Diagnostic {
    let name = &definition.name;
    let at = name
        .text()
        .to_ascii_uppercase()
        .rfind(word)
        .map_or_else(|| name.whole().clone(), |at| name.span(at..at + word.len()));
    Diagnostic::new(
        &codes::UNUSED_PARAMETER,
        at,
        format!("the text of this {} never uses {word}", definition.kind.word()),
    )
    .labelled("what a card writes here would be ignored")
    .help(format!("write {word} in the text, in capitals, or take it off the name"))
}

/// A block's name, and the words of the parameters that follow it. Only the last may be in lower case.
pub fn split_name(kind: Kind, written: &str) -> (&str, Vec<String>) {
    let (mut name, mut words) = (written, Vec::new());
    while let Some((before, last)) =
        name.rsplit_once(char::is_whitespace).filter(|_| matches!(kind, Kind::Keyword | Kind::Action))
    {
        let word = if words.is_empty() && (kind == Kind::Keyword || last == "x") {
            last.to_uppercase()
        } else {
            last.to_owned()
        };
        let is_object = kind == Kind::Action && word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
        if !is_object && ParameterType::ALL.iter().all(|it| it.word() != word) {
            break;
        }
        words.insert(0, word);
        name = before.trim_end();
    }
    (name, words)
}

pub(super) fn parameters(definition: &Definition, faults: &mut Vec<Diagnostic>) -> Parameters {
    let (mut types, mut object) = (Vec::new(), None);
    let mut refuse = |message: String, help: &str| {
        faults.push(Diagnostic::new(&codes::BAD_NAME, definition.name.whole().clone(), message).help(help));
    };
    for word in split_name(definition.kind, definition.name.text()).1 {
        let is_allowed = |it: &ParameterType| *it != ParameterType::Objects || definition.kind == Kind::Keyword;
        let parameter = ParameterType::ALL.into_iter().filter(is_allowed).find(|it| it.word() == word);
        match (parameter, ObjectType::ALL.into_iter().find(|it| it.word() == word)) {
            (Some(parameter), _) if types.contains(&parameter) => {
                refuse(format!("{word} is written twice"), "leave one out")
            }
            (Some(parameter), _) => types.push(parameter),
            (None, Some(_)) if object.is_some() => {
                refuse("an action is done to one object".to_owned(), "have its text choose the other: \"another unit\"")
            }
            (None, Some(named)) => object = Some(named),
            (None, None) => refuse(
                format!("{word} is no parameter"),
                "write X, COST or EFFECT, or for the object UNIT, GEAR, PERMANENT, BATTLEFIELD, CARD or PLAYER",
            ),
        }
    }
    if types.len() > 1 && types.contains(&ParameterType::Objects) {
        refuse("OBJECTS goes with no other parameter".to_owned(), "define two keywords");
    }
    Parameters { object, ..Parameters::of(types) }
}

/// Compiles each draft after those that its text names, in whatever order they were defined.
pub(super) fn compile(drafts: &mut [&mut dyn AnyDraft], vocabulary: &mut Vocabulary) {
    let named = Spellings::of(drafts);
    let mentioned = |draft: &mut &mut dyn AnyDraft| {
        let Candidate { definition, role, .. } = draft.candidate();
        let texts = definition.fields.iter().filter(|_| *role != Role::Prelude);
        texts.flat_map(|field| named.found_in(field.value.text())).collect()
    };
    let mut waiting = after_their_needs(&drafts.iter_mut().map(mentioned).collect::<Vec<_>>());
    // Two texts may name each other and yet only one of them need the other, so the order is only a good start.
    loop {
        let count = waiting.len();
        waiting.retain(|&index| {
            drafts[index].attempt(vocabulary);
            drafts[index].problems().is_some()
        });
        if waiting.len() == count || waiting.is_empty() {
            return blame(drafts, &waiting, &named);
        }
    }
}

/// Every place in a list of needs, each after those that it needs, as far as they make no circle.
fn after_their_needs(needs: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut is_met) = (Vec::new(), vec![false; needs.len()]);
    let mut steps: Vec<_> = (0..needs.len()).rev().map(|index| (index, false)).collect();
    while let Some((index, is_ready)) = steps.pop() {
        if is_ready {
            order.push(index);
        } else if !std::mem::replace(&mut is_met[index], true) {
            steps.push((index, true));
            steps.extend(needs[index].iter().map(|need| (*need, false)));
        }
    }
    order
}

/// Where a text fails at the name of a draft that failed too, says that in place of the problem.
fn blame(drafts: &mut [&mut dyn AnyDraft], failed: &[usize], named: &Spellings) {
    let mut needs = FxHashMap::default();
    for &index in failed {
        let definition = Arc::clone(&drafts[index].candidate().definition);
        let Some(text) = definition.get(Key::Text) else { continue };
        let is_about_name = |it: &&Problem| {
            use ProblemKind::*;
            matches!(it.kind, BrokenAction | UnknownKeyword | UnknownName | UnknownWord)
        };
        let need =
            drafts[index].problems().into_iter().flat_map(|it| it.iter()).filter(is_about_name).find_map(|problem| {
                let other = named
                    .found_in(text.text().get(problem.label.span.clone())?)
                    .into_iter()
                    .find(|it| failed.contains(it))?;
                Some((other, text.span(problem.label.span.clone())))
            });
        needs.extend(need.map(|need| (index, need)));
    }
    for (&index, (other, at)) in &needs {
        let way = std::iter::successors(Some(*other), |next| Some(needs.get(next)?.0)).take(needs.len());
        let is_circle = way.clone().any(|next| next == index);
        let (own, needed) = (drafts[index].candidate().name(), drafts[*other].candidate());
        let (name, kind, defined) = (needed.name(), needed.definition.kind, needed.definition.name.whole().clone());
        let fault = match is_circle {
            true => {
                let through = if *other == index { String::new() } else { format!(", by way of {name}") };
                Diagnostic::new(&codes::CIRCULAR, at.clone(), format!("{own} is defined by itself{through}"))
                    .labelled("spelt out, this would have no end")
                    .help("to have it happen again, write a triggered ability on the card")
            }
            false => super::entry::Broken { kind, name, at: defined }.used_at(at.clone()),
        };
        drafts[index].candidate().faults.push(fault);
        drafts[index].problems().into_iter().for_each(Vec::clear);
    }
}

/// The spellings of the drafts' names, by their first word.
struct Spellings(FxHashMap<String, Vec<(Name, usize)>>);

impl Spellings {
    fn of(drafts: &[&mut dyn AnyDraft]) -> Self {
        let mut by_word = FxHashMap::<_, Vec<_>>::default();
        for (index, draft) in drafts.iter().enumerate() {
            for spelling in draft.spellings() {
                by_word.entry(words(&spelling).next().unwrap_or_default()).or_default().push((spelling, index));
            }
        }
        Self(by_word)
    }

    fn found_in(&self, text: &str) -> Vec<usize> {
        let alike = words(text).filter_map(|word| self.0.get(&word)).flatten();
        alike.filter(|(spelling, _)| mentions(text, spelling)).map(|(_, index)| *index).collect()
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
