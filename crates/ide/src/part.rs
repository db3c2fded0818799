//! The parts of a set's files, which the page lists and the editor holds one at a time.

use std::collections::HashMap;
use std::sync::Arc;

use rift_compiler::set::{Set, split_name};
use rift_syntax::{Definition, Diagnostic, File, Kind, Span, Test, codes, name_key, nearest};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::language::Named;
use crate::{Project, Refusal};

/// A definition with the tests that follow it, a block that is mistyped, a test that follows neither, or a row.
#[derive(Clone)]
pub(crate) struct Part {
    /// Tells it from every other, even one of the same name. It lasts until the part is renamed.
    pub key: String,
    /// The word that begins its block, or "broken".
    pub kind: &'static str,
    pub name: String,
    pub span: Span,
    pub definition: Option<Arc<Definition>>,
    pub tests: Vec<Test>,
    /// What is wrong with it outside its definition.
    pub faults: Vec<Diagnostic>,
}

/// Names a part.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(untagged)]
pub(crate) enum Target {
    Key { key: String },
    Name { kind: Option<String>, name: String },
}

impl Part {
    pub fn all_in(file: &File) -> Vec<Self> {
        let defined = file.definitions.iter().map(|definition| Self {
            definition: Some(Arc::clone(definition)),
            ..Self::new(definition.kind.word(), name_of(definition), &definition.span)
        });
        let mut parts: Vec<_> = defined.collect();
        if parts.iter().all(|part| part.span.origin().is_none()) {
            parts = with_loose_lines(parts, file);
        }
        let mut namesakes = HashMap::new();
        for part in &mut parts {
            let count = namesakes.entry((part.kind, name_key(&part.name))).or_insert(0);
            *count += 1;
            part.key = format!("{}/{} {count} {}", part.span.file(), part.kind, name_key(&part.name));
        }
        parts
    }

    fn new(kind: &'static str, name: &str, span: &Span) -> Self {
        let (key, tests, faults) = Default::default();
        Self { key, kind, name: name.to_owned(), span: span.clone(), definition: None, tests, faults }
    }

    pub fn file(&self) -> &str {
        self.span.file()
    }

    /// As the editor shows it.
    pub fn text(&self) -> String {
        with_line_feeds(self.span.text().trim_end())
    }

    /// Whether it is an entry of a spreadsheet or of JSON.
    pub fn is_data(&self) -> bool {
        self.span.origin().is_some()
    }

    pub fn is_read_only(&self) -> bool {
        self.is_data() && !self.definition.as_deref().is_some_and(rift_import::can_edit)
    }

    pub fn holds(&self, span: &Span) -> bool {
        self.span.contains(&span.part(0..0))
    }

    pub fn named<'s>(&self, set: &'s Set) -> Option<Named<'s>> {
        Named::of(self.definition.as_ref()?, set)
    }

    pub fn is_namesake(&self, other: &Self) -> bool {
        self.kind == other.kind && name_key(&self.name) == name_key(&other.name)
    }

    /// Its text with some spans of it replaced. Of those that overlap only the first is.
    pub fn edited(&self, mut edits: Vec<(Span, String)>) -> String {
        edits.sort_by_key(|(span, _)| span.range().start);
        let (whole, mut done, mut text) = (self.span.source().text(), self.span.range().start, String::new());
        for (span, replacement) in edits {
            if span.range().start >= done {
                text.extend([&whole[done..span.range().start], &replacement]);
                done = span.range().end;
            }
        }
        with_line_feeds((text + whole.get(done..self.span.range().end).unwrap_or_default()).trim_end())
    }
}

/// What a definition is called, without the parameters of a keyword or an action.
pub(crate) fn name_of(definition: &Definition) -> &str {
    split_name(definition.kind, definition.name.text()).0
}

/// Whether two kinds of definition can be meant by the same name in quotation marks.
pub(crate) fn is_entry(kind: Kind) -> bool {
    matches!(kind, Kind::Card | Kind::Token | Kind::Face)
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The definitions of a `.rift` file, with every other line that is no comment given to some part.
fn with_loose_lines(mut parts: Vec<Part>, file: &File) -> Vec<Part> {
    let is_line = |fault: &&Diagnostic| {
        [&codes::STRAY_LINE, &codes::BAD_NAME].contains(&fault.code) && fault.label.span.origin().is_none()
    };
    let strays: Vec<_> = file.diagnostics.iter().filter(is_line).collect();
    let broken = |fault: &Diagnostic| {
        // With its margin, which may be the mistake.
        let (line, source) = (&fault.label.span, fault.label.span.source());
        let start = source.line_range(source.line_of(line.range().start)).start;
        Part::new("broken", line.text(), &source.span(start..line.range().end))
    };
    let start = |part: &Part| part.span.range().start;
    parts.extend(strays.iter().filter(|fault| begins_definition(fault)).map(|fault| broken(fault)));

    let first = parts.iter().map(start).min().unwrap_or(usize::MAX);
    let tests = file.tests.iter().map(|test| Part::new("test", test.name.text(), &test.span));
    parts.extend(tests.filter(|test| start(test) < first));
    let first = parts.iter().map(start).min().unwrap_or(usize::MAX);
    parts.extend(strays.first().map(|fault| broken(fault)).filter(|stray| start(stray) < first));
    parts.sort_by_key(start);

    let starts: Vec<_> = parts.iter().map(start).collect();
    let holder = |span: &Span| starts.partition_point(|start| *start <= span.range().start).saturating_sub(1);
    file.tests.iter().for_each(|test| parts[holder(&test.span)].tests.push(test.clone()));
    strays.into_iter().for_each(|fault| parts[holder(&fault.label.span)].faults.push(fault.clone()));
    for (index, part) in parts.iter_mut().enumerate() {
        let source = Arc::clone(part.span.source());
        let up_to_next = &source.text()[starts[index]..starts.get(index + 1).copied().unwrap_or(source.text().len())];
        // A comment at the margin after the last block is about what comes next.
        let last = up_to_next.rsplit(['\n', '\r']).find(|line| !line.trim().is_empty() && !line.starts_with('#'));
        part.span = source.span(starts[index]..last.map_or(part.span.range().end, |it| source.span_of(it).range().end));
    }
    parts
}

/// Whether a line that was not understood is the first of a definition, with its first word mistyped or with no name.
fn begins_definition(fault: &Diagnostic) -> bool {
    let word = fault.repair.as_ref().map_or(fault.label.span.text(), |repair| &repair.replacement);
    (fault.repair.is_some() || fault.code == &codes::BAD_NAME) && !word.to_lowercase().starts_with("test")
}

impl Project {
    pub(crate) fn part(&self, target: &Target) -> Result<&Part, Refusal> {
        let (kind, name) = match target {
            Target::Key { key } => {
                let found = self.parts().iter().find(|part| part.key == *key);
                return found.ok_or_else(|| Refusal::Missing("such card in the set any more".to_owned()));
            }
            Target::Name { kind, name } => (kind.as_deref(), name),
        };
        let candidates =
            || self.parts().iter().filter(|it| kind.map_or(it.definition.is_some(), |kind| kind == it.kind));
        let key = name_key(name);
        match candidates().filter(|part| name_key(&part.name) == key).collect::<Vec<_>>()[..] {
            [part] => Ok(part),
            [] => {
                let meant = nearest(name, candidates().map(|part| &*part.name));
                let guess = meant.map(|meant| format!("; did you mean \"{meant}\"?")).unwrap_or_default();
                let kind = kind.unwrap_or("card, token or mechanic");
                Err(Refusal::Missing(format!("{kind} named \"{name}\" in the set{guess}")))
            }
            [first, second, ..] => {
                let [first, second] = [first, second].map(|it| format!("the {} at {}", it.kind, it.span.address()));
                Err(Refusal::Impossible(format!("\"{name}\" could be {first} or {second}")))
            }
        }
    }

    /// Whether another definition has this part's name, so that the name stays when the part is renamed or removed.
    pub(crate) fn has_namesake(&self, part: &Part) -> bool {
        self.parts().iter().any(|other| other.key != part.key && other.is_namesake(part))
    }
}
