//! Puts new texts of parts into their files, whatever the format. The rest of each file stays as it is, with its
//! encoding and its line ends.

use std::collections::BTreeMap;

use rift_import::{EntryEdit, Format};

use crate::part::Part;
use crate::{Bytes, Project, Refusal};

/// Where a text goes.
pub(crate) enum Place {
    /// In place of the part. A blank text removes it.
    Of(Part),
    After(Part),
    /// At the end of this file, which need not exist.
    End(String),
}

impl Place {
    pub fn file(&self) -> &str {
        match self {
            Self::Of(part) | Self::After(part) => part.file(),
            Self::End(file) => file,
        }
    }

    /// Whether it is in a spreadsheet or in JSON.
    pub fn is_in_data(&self) -> bool {
        match self {
            Self::Of(part) | Self::After(part) => part.is_data(),
            Self::End(file) => Format::of_name(file).is_some_and(|format| format != Format::Rift),
        }
    }
}

/// The files with these texts in them.
pub(crate) fn files_with(
    project: &Project,
    texts: &[(Place, String)],
) -> Result<Vec<(String, Option<Bytes>)>, Refusal> {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    texts.iter().for_each(|edit| by_file.entry(edit.0.file()).or_default().push(edit));
    let rewritten = |(file, edits): (&str, Vec<&(Place, String)>)| {
        let is_read_only = |place: &Place| match place {
            Place::Of(part) | Place::After(part) => part.is_read_only(),
            Place::End(file) => Format::of_name(file) == Some(Format::Workbook),
        };
        if edits.iter().any(|(place, _)| is_read_only(place)) {
            let cure = "convert it to a .rift file first, on the workbench's page or with `rift import`";
            return Err(Refusal::Impossible(format!("rift cannot write to {file}; {cure}")));
        }
        let stored = project.has(file).then(|| project.text(file)).transpose()?;
        let old = stored.as_ref().map_or("", |(text, _)| text);
        let text = if edits[0].0.is_in_data() { in_data(project, file, old, &edits)? } else { in_rift(old, &edits) };
        Ok((
            file.to_owned(),
            Some(stored.map_or_else(|| text.clone().into(), |(_, encoding)| encoding.encode(&text).into())),
        ))
    };
    by_file.into_iter().map(rewritten).collect()
}

fn in_rift(old: &str, edits: &[&(Place, String)]) -> String {
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = line_end.repeat(2);
    let position = |place: &Place| match place {
        Place::Of(part) => part.span.range(),
        Place::After(part) => part.span.range().end..part.span.range().end,
        Place::End(_) => old.len()..old.len(),
    };
    let mut edits = edits.to_vec();
    edits.sort_by_key(|(place, _)| position(place).start);
    let (mut whole, mut done) = (String::new(), 0);
    for (place, text) in edits {
        let (range, text) = (position(place), text.trim_start_matches('\n').trim_end().replace('\n', line_end));
        whole += &old[done.min(range.start)..range.start];
        done = done.max(range.end);
        match place {
            // The blank lines after a part go with it, or those before it if it is the last.
            Place::Of(_) if text.is_empty() => {
                done = old.len() - old[done..].trim_start_matches(['\r', '\n']).len();
                if done == old.len() && whole.ends_with(&gap) {
                    whole.truncate(whole.len() - line_end.len());
                }
            }
            Place::Of(_) => whole += &text,
            Place::After(_) => whole.extend([&*gap, &text]),
            Place::End(_) => {
                while !whole.is_empty() && !whole.ends_with(&gap) {
                    whole += line_end;
                }
                whole.extend([&text, line_end]);
            }
        }
    }
    whole + &old[done..]
}

fn in_data(project: &Project, file: &str, old: &str, edits: &[&(Place, String)]) -> Result<String, Refusal> {
    let last = project.parts().iter().rfind(|part| part.file() == file).and_then(|part| part.definition.as_deref());
    let entries = edits.iter().filter_map(|(place, text)| match place {
        Place::Of(part) if text.trim().is_empty() => Some(EntryEdit::Remove(part.definition.as_ref()?)),
        Place::Of(part) => Some(EntryEdit::Replace(part.definition.as_ref()?, text)),
        Place::After(part) => Some(EntryEdit::Insert(part.definition.as_deref(), text)),
        Place::End(_) => Some(EntryEdit::Insert(last, text)),
    });
    let edited = rift_import::edit_entries(file, old, &entries.collect::<Vec<_>>());
    edited.map_err(|reason| Refusal::Impossible(format!("{file} cannot hold this: {reason}")))
}
