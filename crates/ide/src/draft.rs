//! The part that is being edited, and the set as it would be with it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rift_compiler::set::{Entry, Set};
use rift_syntax::{Definition, Diagnostic, File, Role, Source, Span, Test};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Project;
use crate::language::Named;
use crate::part::Part;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Draft {
    pub file: String,
    /// `None` until it is saved.
    pub key: Option<String>,
    /// The part as it was when it was opened.
    pub original: String,
    /// Its lines end in `\n`, whatever the file's do.
    pub text: String,
    read_only: bool,
    /// Digests of the other parts that had its name, so that none is mistaken for it once the files have changed.
    namesakes: Vec<String>,
}

/// The set as it would be if a draft were saved.
pub(crate) struct Preview {
    pub set: Set,
    /// What the draft's text parses to.
    pub file: File,
    /// All of the draft's text.
    pub span: Span,
    /// The first definition in the draft.
    pub definition: Option<Arc<Definition>>,
}

impl Draft {
    pub fn of(part: &Part, project: &Project) -> Self {
        let namesakes = project.parts().iter().filter(|other| other.key != part.key && other.is_namesake(part));
        Self {
            file: part.file().to_owned(),
            key: Some(part.key.clone()),
            original: part.text(),
            text: part.text(),
            read_only: part.is_read_only(),
            namesakes: namesakes.map(digest).collect(),
        }
    }

    pub fn unsaved(file: &str, text: &str) -> Self {
        let (original, namesakes) = Default::default();
        Self { file: file.to_owned(), key: None, original, text: text.to_owned(), read_only: false, namesakes }
    }

    /// The part that the draft was opened from, as it is now. Another program may have changed, moved or removed it.
    pub fn part<'p>(&self, project: &'p Project) -> Option<&'p Part> {
        let key = self.key.as_ref()?;
        let opened = parts_of(&self.file, &self.original).into_iter().next()?;
        let mut found: Vec<_> = project.parts().iter().filter(|part| part.is_namesake(&opened)).collect();
        let has_lost_one = found.len() <= self.namesakes.len();
        if let Some(same) = found.iter().find(|part| !has_lost_one && part.key == *key && part.text() == self.original)
        {
            return Some(same);
        }
        let mut are_others_known = true;
        for other in &self.namesakes {
            let copies = (0..found.len()).filter(|at| digest(found[*at]) == *other);
            let at = copies.min_by_key(|at| found[*at].key == *key);
            are_others_known &= at.map(|at| found.remove(at)).is_some();
        }
        let best = found.into_iter().max_by_key(|part| (part.text() == self.original, part.key == *key))?;
        // What is left may be a namesake that was edited, while this part was removed.
        (are_others_known || !has_lost_one || best.text() == self.original).then_some(best)
    }

    /// Only the draft's own text is parsed, and only the cards whose words it changes are compiled again.
    pub fn preview(&self, project: &Project) -> Result<Preview, crate::Refusal> {
        let source = Source::new(&*self.file, &*self.text);
        let mut drafted = rift_syntax::parse(&source);
        let mut files = project.files().to_vec();
        let part = self.part(project);
        let entry = part.filter(|part| part.is_data()).and_then(|part| part.definition.as_deref());
        if let (Some(old), Some(new)) = (entry, drafted.definitions.first_mut()) {
            keep_what_its_file_says(old, Arc::make_mut(new));
        }

        let holds = |span: &Span| part.is_some_and(|part| part.holds(span));
        // Taking the old definition's place keeps the vocabulary in its order, so that no other card is compiled again.
        let mut places =
            files.iter_mut().map(|(_, file)| (file.definitions.iter().position(|it| holds(&it.span)), file));
        let mut rest = drafted.clone();
        if let Some((Some(at), file)) = places.find(|(at, _)| at.is_some()) {
            file.definitions.splice(at..=at, std::mem::take(&mut rest.definitions));
        }
        for (_, file) in &mut files {
            file.tests.retain(|test| !holds(&test.span));
            file.diagnostics.retain(|fault| !holds(&fault.label.span));
        }
        files.push((Role::Checked, rest));
        let definition = drafted.definitions.first().cloned();
        Ok(Preview {
            set: project.set().updated(&files),
            file: drafted,
            span: source.span(0..self.text.len()),
            definition,
        })
    }
}

/// The parts that a text would make if it were a file.
pub(crate) fn parts_of(file: &str, text: &str) -> Vec<Part> {
    Part::all_in(&rift_syntax::parse(&Source::new(file, text)))
}

fn digest(part: &Part) -> String {
    let mut hasher = DefaultHasher::new();
    (part.file(), part.text()).hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

/// An entry of a data file has faults and gaps that its text does not show, such as a cell that is struck through.
fn keep_what_its_file_says(old: &Definition, new: &mut Definition) {
    (new.unknowable, new.printing) = (old.unknowable, old.printing);
    let moved = |fault: &Diagnostic| Diagnostic::new(fault.code, new.name.whole().clone(), &fault.message);
    let faults: Vec<_> = old.diagnostics.iter().map(moved).collect();
    new.diagnostics.extend(faults);
}

impl Preview {
    /// The draft's card, token or face.
    pub fn entry(&self) -> Option<&Entry> {
        let definition = self.definition.as_ref().filter(|it| crate::part::is_entry(it.kind))?;
        Named::of(definition, &self.set).and_then(Named::entry).or_else(|| self.set.entry(definition.name.text()))
    }

    /// What is wrong with the draft. No other card is compiled to find out.
    pub fn diagnostics(&self, of_definition: impl Fn(Named<'_>) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let of = |it: &Arc<Definition>| Named::of(it, &self.set).map_or_else(|| it.diagnostics.clone(), &of_definition);
        let mut own: Vec<_> =
            self.file.diagnostics.iter().cloned().chain(self.file.definitions.iter().flat_map(of)).collect();
        own.retain(|diagnostic| self.holds(&diagnostic.label.span));
        own.sort_by_key(|diagnostic| diagnostic.label.span.range().start);
        own
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.file.tests.iter()
    }

    pub fn holds(&self, span: &Span) -> bool {
        self.span.contains(span)
    }
}
