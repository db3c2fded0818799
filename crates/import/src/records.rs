//! What every reader of data files does with the cards that it found.

use std::sync::Arc;

use rift_syntax::{Diagnostic, File, Key, Kind, Origin, Record, Span, codes, limits};

/// The cards of one data file, as they are found.
pub(crate) struct Records {
    name: Arc<str>,
    file: File,
}

impl Records {
    pub fn new(file_name: &Arc<str>) -> Self {
        Self { name: Arc::clone(file_name), file: File::default() }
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
