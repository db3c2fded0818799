//! The part of a file that is being edited: a definition and the tests that follow it.

use std::ops::Range;
use std::sync::Arc;

use rift_compiler::set::{Entry, Set};
use rift_ir::Name;
use rift_syntax::{Definition, Diagnostic, File, Kind, Role, Source, Span, Test, name_key};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Project, Refusal};

const NEW_CARD: &str = "card New Card\n  type: Unit\n  cost: [2]\n  domain: Fury\n  might: 2\n  text: ";

/// When it was read, the file held `before + original + after`. Saving replaces `original` and nothing else.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Draft {
    file: String,
    before: String,
    /// Empty for a card that is not in the file yet.
    original: String,
    after: String,
    /// Its lines end in `\n`, whatever the file's do.
    pub text: String,
    read_only: bool,
}

/// Names a card, token or keyword.
#[derive(Debug, Deserialize, Serialize, TS)]
pub(crate) struct Subject {
    pub kind: String,
    pub name: String,
}

/// The set as it would be if a draft were saved.
pub(crate) struct Preview {
    pub set: Set,
    pub file: File,
    /// The draft's text, in its file.
    pub span: Span,
    /// The first definition in the draft.
    pub definition: Option<Arc<Definition>>,
}

impl Draft {
    pub fn open(project: &Project, subject: &Subject) -> Result<Self, Refusal> {
        let own = project.files().iter().filter(|(role, _)| *role == Role::Checked);
        let mut definitions = own.flat_map(|(_, file)| file.definitions.iter().map(move |found| (file, found)));
        let (file, definition) = definitions
            .find(|(_, found)| subject.is(found))
            .ok_or_else(|| Refusal::Missing(format!("{} named {} in the set", subject.kind, subject.name)))?;
        let span = &definition.span;
        let (whole, Range { start, end }) = (span.source().text(), extent(file, definition));
        let original = whole[start..end].trim_end();
        Ok(Self {
            file: span.file().to_owned(),
            before: whole[..start].to_owned(),
            original: original.to_owned(),
            after: whole[start + original.len()..].to_owned(),
            text: original.replace("\r\n", "\n").replace('\r', " "),
            read_only: !is_rift(span.file()),
        })
    }

    pub fn new(project: &Project) -> Result<Self, Refusal> {
        let path = project.file_for_new_cards();
        if !is_rift(path) {
            let advice = "run `rift import` to turn it into .rift files";
            return Err(Refusal::Impossible(format!("cards cannot be added to {path}; {advice}")));
        }
        let before = if project.has(path) { project.text(path)?.0 } else { String::new() };
        let (original, after) = Default::default();
        Ok(Self { file: path.to_owned(), before, original, after, text: NEW_CARD.to_owned(), read_only: false })
    }

    /// Writes the draft, unless its file has changed since it was read. Returns the draft as it then is.
    pub fn save(self, project: &mut Project) -> Result<Self, Refusal> {
        let expected = [&*self.before, &self.original, &self.after].concat();
        if !is_rift(&self.file) {
            return Err(Refusal::Forbidden(format!("{} is not a .rift file in the set's folder", self.file)));
        }
        let stored = project.has(&self.file).then(|| project.text(&self.file)).transpose()?;
        if stored.as_ref().map_or("", |(text, _)| text) != expected {
            return Err(Refusal::Changed(self.file));
        }
        let line_end = if expected.contains("\r\n") { "\r\n" } else { "\n" };
        let ((before, after), original) = (self.surroundings(line_end), self.text.replace('\n', line_end));
        let whole = [&*before, &original, &after].concat();
        let bytes = stored.map_or_else(|| whole.clone().into_bytes(), |(_, encoding)| encoding.encode(&whole));
        project.change("Save", vec![(self.file.clone(), Some(bytes.into()))])?;
        Ok(Self { before, original, after, ..self })
    }

    pub fn preview(&self, project: &Project) -> Result<Preview, Refusal> {
        let name = self.file.clone();
        let (before, after) = self.surroundings("\n");
        let source = Source::new(name.as_str(), [&*before, &self.text, &after].concat());
        let span = source.span(before.len()..before.len() + self.text.len());
        let drafted = rift_syntax::parse(&source);
        let definition = drafted.definitions.iter().find(|found| starts_in(&span, &found.span)).cloned();

        let mut files = project.files().to_vec();
        // Taking the old file's place keeps the vocabulary in its order, so that no other card is compiled again.
        let place = files.iter().position(|(_, file)| file.definitions.iter().any(|old| old.span.file() == name));
        for (_, file) in &mut files {
            // A card of a spreadsheet is shown as a block of its own, which stands in for that card alone.
            let is_replaced = |old: &Definition| {
                let is_drafted = || definition.as_ref().is_some_and(|new| Subject::of(new).is(old));
                old.span.file() == name && (old.span.origin().is_none() || is_drafted())
            };
            file.definitions.retain(|old| !is_replaced(old));
            file.tests.retain(|test| test.span.file() != name);
            file.diagnostics.retain(|fault| fault.label.span.file() != name);
        }
        files.insert(place.unwrap_or(files.len()), (Role::Checked, drafted.clone()));
        Ok(Preview { set: project.set().updated(&files), file: drafted, span, definition })
    }

    /// What stands before and after the text. A new card is set off by a blank line.
    fn surroundings(&self, line_end: &str) -> (String, String) {
        let (mut before, mut after) = (self.before.clone(), self.after.clone());
        if self.original.is_empty() && after.is_empty() {
            while !before.is_empty() && !before.ends_with(&line_end.repeat(2)) {
                before.push_str(line_end);
            }
            after.push_str(line_end);
        }
        (before, after)
    }
}

impl Subject {
    pub fn of(definition: &Definition) -> Self {
        Self { kind: definition.kind.word().to_owned(), name: definition.name.text().to_owned() }
    }

    fn is(&self, definition: &Definition) -> bool {
        definition.kind.word() == self.kind && name_key(definition.name.text()) == name_key(&self.name)
    }
}

impl Preview {
    /// The draft's card or token.
    pub fn entry(&self) -> Option<&Entry> {
        let definition = self.definition.as_ref()?;
        match definition.kind {
            Kind::Card => self.set.card(definition.name.text()),
            Kind::Token => self.set.token(definition.name.text()),
            Kind::Face => self.set.face(definition.name.text()),
            Kind::Keyword | Kind::Action | Kind::Counter | Kind::Status | Kind::Tag => None,
        }
    }

    /// What is wrong with the draft. No other card is compiled to find out.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let is_drafted = |name: Name| {
            let mut drafted = self.file.definitions.iter().filter(|definition| self.holds(&definition.span));
            drafted.any(|definition| name_key(definition.name.text()) == name_key(&name))
        };
        let entries = self.set.entries().filter(|entry| is_drafted(entry.name()));
        let keywords = self.set.keywords().iter().flat_map(|keyword| &keyword.diagnostics);
        let keywords = keywords.chain(self.set.actions().iter().flat_map(|action| &action.diagnostics));
        let marks = self.set.marks().iter().flat_map(|mark| &mark.diagnostics);
        let all = self.file.diagnostics.iter().chain(entries.flat_map(Entry::diagnostics)).chain(keywords).chain(marks);
        let mut own: Vec<_> = all.filter(|diagnostic| self.holds(&diagnostic.label.span)).cloned().collect();
        own.sort_by_key(|diagnostic| diagnostic.label.span.range().start);
        own
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.set.tests().iter().filter(|test| self.holds(&test.span))
    }

    pub fn holds(&self, span: &Span) -> bool {
        starts_in(&self.span, span)
    }
}

fn is_rift(path: &str) -> bool {
    rift_import::Format::of_name(path) == Some(rift_import::Format::Rift)
}

fn starts_in(outer: &Span, inner: &Span) -> bool {
    outer.contains(&inner.part(0..0))
}

/// The bytes from a definition to the end of the last test before the next one.
fn extent(file: &File, definition: &Definition) -> Range<usize> {
    let own = definition.span.range();
    let starts = file.definitions.iter().map(|other| other.span.range().start);
    let next = starts.filter(|start| *start > own.start).min().unwrap_or(usize::MAX);
    let tests = file.tests.iter().map(|test| test.span.range()).filter(|test| (own.start..next).contains(&test.start));
    own.start..tests.map(|test| test.end).max().unwrap_or(own.end)
}
