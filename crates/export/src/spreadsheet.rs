//! A set as CSV.

use rift_compiler::set::Set;
use rift_syntax::{Definition, Diagnostic, Key, Kind, Role, Source, lines_of};

use crate::names::file_stem;
use crate::{Error, Export, File, Request};

pub(crate) fn export(request: &Request<'_>) -> Result<Export, Error> {
    if request.deck.is_some() {
        return Err(Error::DeckAsSpreadsheet);
    }
    let (text, losses) = as_rift(request.set, request.files);
    let written = rift_syntax::parse(&Source::new("", text));
    if written.definitions.is_empty() {
        return Err(Error::Empty);
    }
    let (path, csv) = (format!("{}.csv", file_stem(request.name)), rift_import::write_delimited(&written, ','));
    require_same(&written, &csv)?;
    let warnings = (!written.tests.is_empty()).then(|| "a spreadsheet has no place for the set's tests".to_owned());
    Ok(Export { main: Some(File::new(path, csv)), losses, warnings: Vec::from_iter(warnings), ..Export::default() })
}

/// The checked files as one `.rift` file, and what could not be carried over.
pub fn as_rift(set: &Set, files: &[(Role, rift_syntax::File)]) -> (String, Vec<Diagnostic>) {
    let own = files.iter().filter(|(role, _)| *role == Role::Checked).flat_map(|(_, file)| &file.definitions);
    let tags = own.filter(|definition| definition.kind == Kind::Tag);
    let (cards, losses) = set.to_rift();
    (tags.map(|tags| format!("tag {}\n\n", tags.name.text())).collect::<String>() + &cards, losses)
}

/// The reader makes allowances for what people type in cells, such as `\n`, HTML and "n/a", so a text that holds one
/// on purpose would come back changed.
fn require_same(written: &rift_syntax::File, csv: &str) -> Result<(), Error> {
    let read = rift_import::read("export.csv", csv.as_bytes()).unwrap_or_default();
    for (index, before) in written.definitions.iter().enumerate() {
        let name = before.name.text();
        let after = read.definitions.get(index).filter(|after| after.kind == before.kind && after.name.text() == name);
        let after = after.ok_or_else(|| Error::ReadsDifferently(name.to_owned()))?;
        if let Some(key) = before.kind.keys().iter().find(|key| value(before, **key) != value(after, **key)) {
            return Err(Error::ReadsDifferently(format!("the {} of {name}", key.word())));
        }
    }
    Ok(())
}

/// A field's lines, without what a spreadsheet writes in its own way: the kind of block, and the sign of a bonus.
fn value(definition: &Definition, key: Key) -> Vec<&str> {
    let text = definition.text(key);
    match key {
        Key::Type => text.split_whitespace().filter(|it| !it.eq_ignore_ascii_case(definition.kind.word())).collect(),
        Key::Bonus => vec![text.trim_start_matches('+')],
        _ => lines_of(text).collect(),
    }
}
