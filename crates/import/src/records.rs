//! What every reader of data files does with the cards that it found.

use std::collections::HashSet;
use std::sync::Arc;

use rift_syntax::{Diagnostic, File, Key, Kind, Origin, Record, Span, codes, limits, nearest};

/// The cards of one data file, as they are found.
pub(crate) struct Records {
    name: Arc<str>,
    file: File,
    /// The columns and keys that have been named as not read, each with its sheet.
    unread: HashSet<(Option<Arc<str>>, String)>,
}

impl Records {
    pub fn new(file_name: &Arc<str>) -> Self {
        Self { name: Arc::clone(file_name), file: File::default(), unread: HashSet::new() }
    }

    /// Adds a card. `faults` gives what is wrong with its entry, at the span of its name.
    pub fn add(&mut self, record: Record, faults: &[String]) {
        self.add_with(record, |name| {
            faults.iter().map(|it| Diagnostic::new(&codes::BAD_ENTRY, name.clone(), it)).collect()
        });
    }

    /// Adds a card, with the faults that are made from the span of its name.
    pub fn add_with(&mut self, mut record: Record, faults: impl FnOnce(&Span) -> Vec<Diagnostic>) {
        let words =
            || [Key::Type, Key::Supertype].into_iter().flat_map(|key| record.get(key).split([' ', ',', '\t', '\n']));
        let is_said = |kind: &Kind| words().any(|word| word.eq_ignore_ascii_case(kind.word()));
        record.kind = [Kind::Face, Kind::Token].into_iter().find(is_said).unwrap_or(record.kind);
        let mut definition = record.into_definition(&self.name);
        let name = definition.name.whole();
        if name.text().is_empty() {
            return self.report(Diagnostic::new(&codes::BAD_NAME, definition.span.part(0..4), "this card has no name"));
        }
        definition.diagnostics = faults(name);
        self.file.definitions.push(Arc::new(definition));
    }

    /// Says once that a column or a key is not read. `why` is given if its heading is not the reason.
    pub fn unread(&mut self, (label, origin): (&str, &Origin), why: Option<String>) {
        let (noun, sheet) = match origin {
            Origin::Cell(cell, _) => ("column", cell.sheet.clone()),
            Origin::Json(_) | Origin::Converted(_) => ("key", None),
        };
        let label = &label[..label.floor_char_boundary(limits::NAME_CHARS)];
        if !self.unread.insert((sheet, label.to_owned())) {
            return;
        }
        let fields = Kind::Card.keys().iter().map(|key| key.word()).filter(|word| word.len() > 3);
        let meant = nearest(label, fields).map(|meant| format!("did you mean \"{meant}\"?"));
        let usual = || "if it holds rules, call it \"Ability\"; if not, put \"notes\" in its name".to_owned();
        let message = format!("the {noun} \"{label}\" is not read");
        let warning = Diagnostic::new(&codes::UNREAD_COLUMN, self.span_of(label, origin.clone()), message);
        self.report(warning.help(why.or(meant).unwrap_or_else(usual)));
    }

    /// Notes a part of the file that plainly holds no cards.
    pub fn pass_over(&mut self, part: &str) {
        self.file.passed_over.push(format!("{part} of {}", self.name));
    }

    /// A span for a value that belongs to no card.
    pub fn span_of(&self, text: &str, origin: Origin) -> Span {
        origin.showing(text, &self.name)
    }

    /// The span of the first card's name.
    pub fn first(&self) -> Option<Span> {
        self.file.definitions.first().map(|definition| definition.name.whole().clone())
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let errors = self.file.diagnostics.iter().filter(|known| known.severity() == diagnostic.severity());
        if errors.count() < limits::PROBLEMS {
            self.file.diagnostics.push(diagnostic);
        }
    }

    pub fn finish(self) -> File {
        self.file
    }
}
