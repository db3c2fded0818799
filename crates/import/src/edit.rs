//! Writes edited cards back into a CSV, TSV or JSON file, and changes no other byte of it.
//!
//! The readers make many allowances, so an edit counts only once the file has been read back and says what was meant.

use std::collections::HashSet;
use std::sync::Arc;

use rift_syntax::{Definition, Key, Origin, Source, lines_of};

use crate::{json, sheet};

/// A change to the entries of a data file. A block is one definition as `.rift` text, whose comments are its notes.
#[derive(Clone, Copy, Debug)]
pub enum EntryEdit<'a> {
    Replace(&'a Definition, &'a str),
    Remove(&'a Definition),
    /// After this entry, or else under the headings.
    Insert(Option<&'a Definition>, &'a str),
}

/// An [`EntryEdit`] with its block read.
pub(crate) struct Change<'a> {
    pub old: Option<&'a Definition>,
    /// Whether `old` stays as it is, and only says where the new entry goes.
    pub is_insertion: bool,
    pub new: Option<Arc<Definition>>,
    pub notes: Vec<&'a str>,
}

/// Whether the definition's file is one that [`edit_entries`] can write. A workbook and a download are not.
pub fn can_edit(definition: &Definition) -> bool {
    definition.printing.is_none()
        && matches!(definition.span.origin(), Some(Origin::Cell(_, Some(_)) | Origin::Json(_)))
}

/// The text of the file called `name` after these edits to the entries that were read from it.
///
/// # Errors
/// With the reason, if the file has no way to say what a block does.
pub fn edit_entries(name: &str, text: &str, edits: &[EntryEdit<'_>]) -> Result<String, String> {
    let changes = edits.iter().map(Change::new).collect::<Result<Vec<_>, _>>()?;
    let read =
        |text: &str| crate::read(name, text.as_bytes()).map(|file| file.definitions).map_err(|it| it.to_string());
    let (source, before) = (Source::new(name, text), read(text)?);
    let meant = meant(&before, &changes);
    let is_json = crate::Format::of_name(name) == Some(crate::Format::Json);
    // A text that lies in several cells stays in them if it can. If not, it is gathered into one.
    let mut gathered = HashSet::new();
    loop {
        let edited = if is_json {
            json::edit_objects(&source, &changes)?
        } else {
            sheet::edit_rows(&source, &changes, &gathered)?
        };
        let after = read(&edited)?;
        if after.len() != meant.len() {
            return Err("an entry needs a name and at least one field".to_owned());
        }
        let pairs = meant.iter().zip(&after);
        let wrong = pairs.filter_map(|((meant, by), read)| {
            let known = by.map_or(Some(*meant), |by| changes[by].replaced()).map_or(0, |old| old.diagnostics.len());
            let new_fault = || (read.diagnostics.len() > known).then(|| meant.name.text().to_owned());
            Some((difference(meant, read).or_else(new_fault)?, *by))
        });
        let wrong: Vec<_> = wrong.collect();
        let Some((first, _)) = wrong.first() else { return Ok(edited) };
        let tried = gathered.len();
        gathered.extend(wrong.iter().filter_map(|(_, by)| *by));
        if gathered.len() == tried {
            return Err(format!("{first} would not read back the same"));
        }
    }
}

impl<'a> Change<'a> {
    fn new(edit: &EntryEdit<'a>) -> Result<Self, String> {
        let (old, block, is_insertion) = match *edit {
            EntryEdit::Replace(old, block) => (Some(old), block, false),
            EntryEdit::Insert(after, block) => (after, block, true),
            EntryEdit::Remove(old) => {
                return Ok(Self { old: Some(old), is_insertion: false, new: None, notes: vec![] });
            }
        };
        let file = rift_syntax::parse(&Source::new("", block));
        // A line that is not understood has no cell to go to.
        if let Some(fault) =
            file.diagnostics.iter().chain(file.definitions.iter().flat_map(|it| &it.diagnostics)).next()
        {
            return Err(format!("{} (\"{:.60}\")", fault.message, fault.label.span.text()));
        }
        let ([new], []) = (&file.definitions[..], &file.tests[..]) else {
            return Err("an entry holds one card, token or mechanic".to_owned());
        };
        let notes = lines_of(block).filter_map(|line| line.strip_prefix('#')).map(str::trim_start).collect();
        Ok(Self { old, is_insertion, new: Some(Arc::clone(new)), notes })
    }

    /// The entry as it was, unless it is new.
    pub fn replaced(&self) -> Option<&'a Definition> {
        self.old.filter(|_| !self.is_insertion)
    }

    /// The fields that are to be written, with their new values.
    pub fn fields(&self) -> Vec<(Key, String)> {
        let Some(new) = &self.new else { return Vec::new() };
        let mut keys: Vec<_> = self.replaced().into_iter().chain([&**new]).flat_map(keys).collect();
        keys.sort();
        keys.dedup();
        let was = |key| self.replaced().map(|old| sheet::value(old, key)).unwrap_or_default();
        keys.into_iter().map(|key| (key, sheet::value(new, key))).filter(|(key, value)| *value != was(*key)).collect()
    }
}

/// The entries that the file should then have, each with the index of the change that made it.
fn meant<'a>(before: &'a [Arc<Definition>], changes: &'a [Change<'_>]) -> Vec<(&'a Definition, Option<usize>)> {
    let mut places: Vec<_> = before.iter().map(|entry| (entry.span.order().0, Some((&**entry, None)))).collect();
    let mut added = Vec::new();
    for (index, change) in changes.iter().enumerate() {
        let place = change.old.map_or(0, |old| old.span.order().0);
        let new = change.new.as_deref().map(|new| (new, Some(index)));
        match places.binary_search_by_key(&place, |(place, _)| *place) {
            Ok(at) if !change.is_insertion => places[at].1 = new,
            _ => added.push((place, new)),
        }
    }
    places.extend(added);
    places.sort_by_key(|(place, _)| *place);
    places.into_iter().filter_map(|(_, entry)| entry).collect()
}

/// Names the first thing in which two entries differ.
fn difference(meant: &Definition, read: &Definition) -> Option<String> {
    let name = meant.name.text();
    if meant.kind != read.kind || !name.split_whitespace().eq(read.name.text().split_whitespace()) {
        return Some(name.to_owned());
    }
    let differs = |key: &Key| !lines_of(&sheet::value(meant, *key)).eq(lines_of(&sheet::value(read, *key)));
    keys(meant).chain(keys(read)).find(differs).map(|key| format!("the {} of {name}", key.word()))
}

/// The type is always among them, since it says what kind of block an entry is.
fn keys(definition: &Definition) -> impl Iterator<Item = Key> {
    definition.fields.iter().map(|field| field.key).chain([Key::Type])
}
