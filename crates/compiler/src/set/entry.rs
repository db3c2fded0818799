//! One card or token of a set.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rift_advice::{Review, Setting};
use rift_ir::{Card, Name};
use rift_syntax::text::mentions;
use rift_syntax::{Definition, Diagnostic, Key, Kind, Role, Span, codes, name_key};

use super::document::tokens_made;
use super::merge::Candidate;
use super::{Header, Mark, Mechanic, faces, wording};
use crate::teach::{Corpus, Lesson, Lines, hides_a_rule};
use crate::text::{CardText, Notes, Problem, Vocabulary, compile_card};

/// With more names changed than this, compiling every text again is quicker than looking for them.
const MAX_CHANGED_NAMES: usize = 16;

/// A card, a token or a back face: as it was written, and compiled on demand.
#[derive(Debug)]
pub struct Entry {
    name: Name,
    role: Role,
    definition: Arc<Definition>,
    header: Header,
    ids: Vec<String>,
    /// The faults found without reading the text.
    faults: Vec<Diagnostic>,
    scope: Arc<Scope>,
    work: Work,
    diagnostics: OnceLock<Vec<Diagnostic>>,
    back: Option<Box<Entry>>,
    /// What it is the back of.
    front: Option<Arc<Definition>>,
    /// The IR with its back, and the tokens that either face makes.
    whole: OnceLock<Box<(Card, Vec<Name>)>>,
}

/// What is worked out from a card's text. It holds no span of any file, so an unchanged card keeps it when its file is
/// edited.
#[derive(Clone, Debug, Default)]
pub(super) struct Work {
    outcome: Arc<OnceLock<Outcome>>,
    review: Arc<OnceLock<Review>>,
    pub lines: Arc<Lines>,
}

type Outcome = Result<Success, Vec<Problem>>;

#[derive(Debug)]
struct Success {
    card: Card,
    notes: Notes,
    tokens: Vec<Name>,
    marks: Vec<Name>,
    /// The card is refused, since it would run without a rule that its parentheses hold.
    hides_a_rule: bool,
    transforms: bool,
}

/// What a card's text can name.
#[derive(Clone, Debug)]
pub(super) struct Scope {
    pub vocabulary: Arc<Vocabulary>,
    pub broken: Vec<Broken>,
    pub corpus: Arc<Corpus>,
}

/// A token or a keyword that does not compile.
#[derive(Clone, Debug)]
pub(super) struct Broken {
    pub kind: Kind,
    pub name: Name,
    pub at: Span,
}

/// The tokens, and the scope in which those that do not compile are marked as broken.
pub(super) fn tokens(
    headed: Vec<(faces::Headed, Work)>,
    marks: &mut [Mark],
    mut scope: Scope,
) -> (Vec<Entry>, Arc<Scope>) {
    scope.broken.extend(marks.iter().filter(|mark| mark.compiled.is_none()).map(Broken::mark));
    let mut shared = Arc::new(scope.clone());
    let new = |((candidate, header), work)| Entry::new(candidate, header, Arc::clone(&shared), work);
    let mut tokens: Vec<_> = headed.into_iter().map(new).collect();
    // A token that makes a broken token is broken too, so this repeats until no more are found.
    loop {
        let (known, is_new) = (scope.broken.len(), |token: &&Entry| shared.broken_token(token.name).is_none());
        scope.broken.extend(tokens.iter().filter(is_new).filter(|token| token.card().is_none()).map(|token| Broken {
            kind: Kind::Token,
            name: token.name,
            at: token.definition.name.whole().clone(),
        }));
        for mark in marks.iter_mut().filter(|_| !shared.broken.is_empty()) {
            let (tokens, named) = mark.needs();
            let tokens = tokens.into_iter().filter_map(|token| shared.broken_token(token));
            if let Some(broken) = tokens.chain(named.into_iter().filter_map(|it| shared.broken_mark(it))).next() {
                mark.refuse(broken.used_at(wording::mention(&mark.definition, &broken.name)));
                scope.broken.push(Broken::mark(mark));
            }
        }
        if scope.broken.len() == known {
            return (tokens, shared);
        }
        shared = Arc::new(scope.clone());
        tokens.iter_mut().for_each(|token| token.move_to(&shared));
    }
}

impl Entry {
    pub(super) fn new(candidate: Candidate, header: Header, scope: Arc<Scope>, work: Work) -> Self {
        let name = candidate.name();
        let Candidate { definition, role, faults, ids, back, front, .. } = candidate;
        let back = back.map(|back| Box::new(Self::new(back.0, back.1, Arc::clone(&scope), Work::default())));
        let faults = faults.into_iter().map(|fault| fault.about(&name)).collect();
        Self {
            name,
            role,
            definition,
            header,
            ids,
            faults,
            scope,
            work,
            diagnostics: OnceLock::new(),
            back,
            front,
            whole: OnceLock::new(),
        }
    }

    fn move_to(&mut self, scope: &Arc<Scope>) {
        (self.scope, self.diagnostics) = (Arc::clone(scope), OnceLock::new());
        self.back.iter_mut().for_each(|back| back.move_to(scope));
    }

    /// Its header, if a later version of the card is written the same and there was nothing to say about it.
    pub(super) fn header_for(&self, later: &Definition) -> Option<Header> {
        let is_same =
            self.definition.span.text() == later.span.text() && self.definition.unknowable == later.unknowable;
        // A tag may have taken its spelling from another card.
        let is_own = || self.header.tags.iter().all(|tag| later.text(Key::Tags).contains(tag.as_str()));
        (is_same && self.faults.is_empty() && is_own()).then(|| self.header.clone())
    }

    /// As much of its work as holds for a later version of the card, once these names have changed their meaning.
    pub(super) fn work_for(&self, later: &Candidate, header: &Header, changed: &[Name]) -> Option<Work> {
        let texts = [Key::Text, Key::Effect].map(|key| later.definition.text(key));
        if texts != self.texts() {
            return None;
        }
        // The advice on a text that does not compile may draw on any name.
        let compiles = || self.work.outcome.get().is_some_and(Result::is_ok);
        let is_touched = |name: &Name| texts.iter().any(|text| mentions(text, name));
        let is_spared =
            changed.is_empty() || changed.len() <= MAX_CHANGED_NAMES && compiles() && !changed.iter().any(is_touched);
        Some(match self.name == later.name() && self.header == *header && is_spared {
            true => self.work.clone(),
            false => Work { lines: Arc::clone(&self.work.lines), ..Work::default() },
        })
    }

    pub fn name(&self) -> Name {
        self.name
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// What is drawn: its definition, and for a back the fields that it has from its front.
    pub fn as_drawn(&self) -> Cow<'_, Definition> {
        self.front
            .as_ref()
            .map_or(Cow::Borrowed(&self.definition), |front| Cow::Owned(faces::completed(&self.definition, front)))
    }

    /// The card or token that it is the back of.
    pub fn front(&self) -> Option<&Definition> {
        self.front.as_deref()
    }

    pub fn back(&self) -> Option<&Self> {
        self.back.as_deref()
    }

    /// As much of the header as could be read.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The collector numbers of its printings.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// The tokens that its text makes.
    pub fn tokens_made(&self) -> &[Name] {
        self.whole().map_or(&[], |(_, tokens)| tokens)
    }

    /// What the compiler of text is given.
    pub fn text(&self) -> CardText<'_> {
        let (Header { types, domains, tags, .. }, [text, effect]) = (&self.header, self.texts());
        CardText { name: self.name.as_str(), types, domains, tags, text, effect }
    }

    /// The IR, if the card has no error.
    pub fn card(&self) -> Option<&Card> {
        self.whole().map(|(card, _)| card)
    }

    /// Where the IR came from, if the card has no error.
    pub fn notes(&self) -> Option<&Notes> {
        self.success().map(|success| &success.notes)
    }

    /// Its errors and warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| self.diagnostics_with(|| self.review()))
    }

    /// Its errors as the compiler words them, if its text has some and no repair has been searched for yet.
    pub fn unrepaired(&self) -> Option<Vec<Diagnostic>> {
        let is_waiting = !self.header.types.is_empty() && self.work.review.get().is_none();
        let problems = is_waiting.then(|| self.outcome().as_ref().err())??;
        let review = Review::unsearched(problems);
        Some(self.diagnostics_with(|| &review))
    }

    /// Those that are found without reading its text.
    pub fn header_diagnostics(&self) -> &[Diagnostic] {
        &self.faults
    }

    fn texts(&self) -> [&str; 2] {
        [Key::Text, Key::Effect].map(|key| self.definition.text(key))
    }

    fn whole(&self) -> Option<(&Card, &[Name])> {
        let front = self.success()?;
        let Some(back) = &self.back else { return Some((&front.card, &front.tokens)) };
        let back = back.card()?;
        let (card, tokens) = &**self.whole.get_or_init(|| {
            let card = Card { back: Some(Box::new(back.clone())), ..front.card.clone() };
            let tokens = tokens_made(&card);
            Box::new((card, tokens))
        });
        Some((card, tokens))
    }

    fn success(&self) -> Option<&Success> {
        if self.header.types.is_empty() || self.faults.iter().any(Diagnostic::is_error) {
            return None;
        }
        self.outcome().as_ref().ok().filter(|it| !it.hides_a_rule && self.broken_tokens().next().is_none())
    }

    fn outcome(&self) -> &Outcome {
        self.work.outcome.get_or_init(|| {
            let compiled = compile_card(&self.text(), &self.scope.vocabulary)?;
            let Header { supertype, types, domains, cost, might, bonus, tags, .. } = self.header.clone();
            let (name, abilities, effect) = (self.name, compiled.abilities, compiled.effect);
            let card =
                Card { name, supertype, types, domains, cost, might, bonus, tags, abilities, effect, back: None };
            let hides_a_rule = !self.header.allows(&codes::RULE_IN_PARENTHESES)
                && hides_a_rule(&self.text(), &card, &self.scope.vocabulary);
            let (tokens, marks) = (tokens_made(&card), rift_ir::marks_named(&card));
            Ok(Success {
                transforms: faces::transforms_itself(&card),
                tokens,
                marks,
                card,
                notes: compiled.notes,
                hides_a_rule,
            })
        })
    }

    fn diagnostics_with<'r>(&self, review: impl FnOnce() -> &'r Review) -> Vec<Diagnostic> {
        let mut found = self.faults.clone();
        // What a text means depends on the card's type, so without one its errors would mislead. Nor is
        // there any use in mending a text that is not the card's.
        if !self.header.types.is_empty() && !found.iter().any(|fault| fault.code.id == codes::OUTDATED_WORDING.id) {
            found.extend(self.text_diagnostics(review()).into_iter().map(|fault| fault.about(&self.name)));
        }
        found.extend(self.broken_back().map(|fault| fault.about(&self.name)));
        found.retain(|fault| fault.is_error() || !self.header.allows(fault.code));
        found
    }

    fn text_diagnostics(&self, review: &Review) -> Vec<Diagnostic> {
        let broken = self.broken_tokens().map(|token| token.used_at(wording::mention(&self.definition, &token.name)));
        let fixed = |field, diagnostic| wording::leading_to(review.fixed(field), diagnostic);
        let lessons = review.lessons.iter().map(|it| fixed(it.field, self.scope.explain(it, &self.definition)));
        let warnings = review.warnings.iter().map(|it| fixed(it.field, wording::warning(it, &self.definition)));
        let one_face =
            self.outcome().iter().filter(|it| it.transforms).filter_map(|_| faces::lacks_back(&self.definition));
        broken.chain(lessons).chain(warnings).chain(one_face).collect()
    }

    fn broken_back(&self) -> Option<Diagnostic> {
        // A back that has its type from a front with none is not at fault.
        let back = self.back().filter(|back| !self.header.types.is_empty() && back.card().is_none())?;
        let broken = Broken { kind: Kind::Face, name: back.name, at: back.definition.name.whole().clone() };
        let fault = broken.used_at(self.definition.get(Key::Back)?.whole().clone());
        let cause = back.diagnostics().iter().find(|fault| fault.is_error());
        Some(cause.into_iter().fold(fault, |fault, cause| fault.related(cause.label.span.clone(), &cause.message)))
    }

    fn review(&self) -> &Review {
        self.work.review.get_or_init(|| {
            let outcome = self.outcome().as_ref().map(|success| (&success.card, &success.notes)).map_err(Vec::as_slice);
            let (Scope { vocabulary, corpus, .. }, allows) = (&*self.scope, &|code| self.header.allows(code));
            Review::new(&self.text(), outcome, &Setting { vocabulary, corpus, allows })
        })
    }

    /// The tokens that its text makes, and the counters and statuses that it names, that do not compile.
    fn broken_tokens(&self) -> impl Iterator<Item = &Broken> {
        let made = self.outcome().iter().flat_map(|success| &success.tokens);
        let others = made.filter(|token| self.definition.kind != Kind::Token || **token != self.name);
        let marks = self.outcome().iter().flat_map(|success| &success.marks);
        let marks = marks.filter_map(|mark| self.scope.broken_mark(*mark));
        others.filter_map(|token| self.scope.broken_token(*token)).chain(marks)
    }
}

impl Scope {
    fn broken_token(&self, name: Name) -> Option<&Broken> {
        self.broken.iter().find(|broken| broken.kind == Kind::Token && broken.name == name)
    }

    fn broken_mark(&self, name: Name) -> Option<&Broken> {
        self.broken.iter().find(|broken| matches!(broken.kind, Kind::Counter | Kind::Status) && broken.name == name)
    }

    /// A name is unknown to the compiler when its definition is broken, which is then the thing to say.
    fn explain(&self, lesson: &Lesson, definition: &Definition) -> Diagnostic {
        let diagnostic = wording::diagnostic(lesson, definition);
        let words = name_key(diagnostic.label.span.text());
        let words = words.trim_matches(|c: char| !c.is_alphabetic());
        let words = words.strip_suffix(" counter").or(words.strip_suffix(" counters")).unwrap_or(words);
        let broken = self.broken.iter().find(|broken| diagnostic.is_error() && name_key(&broken.name) == words);
        broken.map_or_else(|| diagnostic.clone(), |broken| broken.used_at(diagnostic.label.span.clone()))
    }
}

impl Broken {
    pub fn of<Compiled>(mechanic: &Mechanic<Compiled>) -> Option<Self> {
        let Mechanic { name, definition, compiled, .. } = mechanic;
        compiled.is_none().then(|| Self { kind: definition.kind, name: *name, at: definition.name.whole().clone() })
    }

    fn mark(mark: &Mark) -> Self {
        Self { kind: mark.definition.kind, name: mark.name, at: mark.definition.name.whole().clone() }
    }

    pub fn used_at(&self, span: Span) -> Diagnostic {
        let message = format!("the {} {} has errors of its own", self.kind.word(), self.name);
        Diagnostic::new(&codes::BROKEN_DEPENDENCY, span, message)
            .labelled("used here")
            .related(self.at.clone(), "defined here")
            .help("mend its definition first")
    }
}
