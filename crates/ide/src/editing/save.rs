//! Saving a draft, without losing what another program has done to it or leaving a reference behind unasked.

use rift_syntax::{Source, lines_of, name_key};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::merge::merge;
use super::references::{Reference, ReferenceKind};
use super::rewrite::{Place, files_with};
use super::{references, rename};
use crate::checking::snapshots;
use crate::draft::{Draft, parts_of};
use crate::part::Part;
use crate::{Project, Refusal, paths};

#[derive(Deserialize, TS)]
pub(crate) struct Saving {
    draft: Draft,
    /// What becomes of the references to a name that the draft no longer defines. With `None` the page is asked.
    references: Option<Following>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Following {
    Follow,
    Leave,
}

#[derive(Serialize, TS)]
#[serde(tag = "outcome", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub(crate) enum Saved {
    /// The draft is the part as it now stands, unless the text was emptied.
    #[serde(rename = "saved")]
    Done { draft: Option<Draft>, merged: bool },
    /// Nothing was written. `theirs` is `None` if the part was removed, and saving `overwrite` keeps `mine`.
    Conflict { base: String, mine: String, theirs: Option<Draft>, overwrite: Box<Draft> },
    /// Nothing was written. `renamed_to` is `None` if the references cannot follow.
    Referred { name: String, renamed_to: Option<String>, references: Vec<Reference> },
}

pub(crate) fn save(project: &mut Project, Saving { draft, references }: Saving) -> Result<Saved, Refusal> {
    // The same request may come twice.
    let again = project.last_save.as_ref().filter(|(sent, _)| *sent == draft).map(|(_, saved)| saved);
    if let Some(saved) = again.filter(|saved| saved.part(project).is_some_and(|part| part.text() == saved.text)) {
        return Ok(Saved::Done { draft: Some(saved.clone()), merged: false });
    }
    let reply = save_once(project, &draft, references)?;
    if let Saved::Done { draft: Some(saved), .. } = &reply {
        project.last_save = Some((draft, saved.clone()));
    }
    Ok(reply)
}

fn save_once(project: &mut Project, draft: &Draft, following: Option<Following>) -> Result<Saved, Refusal> {
    let mine = draft.text.trim_start_matches('\n').trim_end();
    let drafted = parts_of(&draft.file, mine);
    let title = format!("Save {}", drafted.first().map_or(&draft.file, |part| &part.name));
    let Some(part) = draft.part(project).cloned() else {
        if draft.key.is_some() {
            return Ok(conflict(draft, None));
        }
        let saved = store(project, &title, Place::End(draft.file.clone()), mine)?;
        return Ok(Saved::Done { draft: saved.map(|part| Draft::of(&part, project)), merged: false });
    };
    let Some(text) = merge(&draft.original, mine, &part.text()) else {
        return Ok(conflict(draft, Some(Draft::of(&part, project))));
    };

    let drafted = parts_of(&draft.file, &text);
    let loses_name =
        part.definition.is_some() && !drafted.iter().any(|it| it.is_namesake(&part)) && !project.has_namesake(&part);
    let renamed = drafted.first().filter(|new| loses_name && new.kind == part.kind);
    let renamed = renamed.filter(|new| rename::require_possible(project, &part, &new.name).is_ok());
    if loses_name && following.is_none() {
        let mut references = references::to(project, &part);
        references.retain(|it| it.key.as_ref() != Some(&part.key));
        if references.iter().any(|reference| reference.kind != ReferenceKind::Snapshot) {
            return Ok(Saved::Referred {
                name: part.name,
                renamed_to: renamed.map(|new| new.name.clone()),
                references,
            });
        }
    }
    let (start, renamed) = (project.mark(), renamed.filter(|_| following != Some(Following::Leave)));
    let saved = match renamed.map(|new| store_renamed(project, &title, &part, new)) {
        Some(Ok(saved)) => Some(saved),
        Some(Err(refusal)) if following.is_some() => return Err(refusal),
        // With no reference elsewhere, a name that does not work is a mistake like any other, and can be saved.
        Some(Err(_)) | None => {
            project.roll_back(start);
            // A first line that is only mistyped will be mended, and its card will then want its snapshot.
            let is_gone = loses_name && drafted.iter().all(|it| it.kind != "broken");
            let orphan = snapshots::stored_for(project, &part).filter(|_| is_gone);
            project.change(&title, orphan.map(|(path, _)| (path, None)).into_iter().collect())?;
            store(project, &title, Place::Of(part), &text)?
        }
    };
    Ok(Saved::Done { draft: saved.map(|part| Draft::of(&part, project)), merged: text != mine })
}

/// The other edits are saved under the old name, and then that is renamed like any other.
fn store_renamed(project: &mut Project, title: &str, old: &Part, new: &Part) -> Result<Part, Refusal> {
    let name = new.definition.as_ref().ok_or(Refusal::Defect)?.name.span(0..new.name.len());
    let mut text = name.source().text().to_owned();
    text.replace_range(name.range(), &old.name);
    let saved = store(project, title, Place::Of(old.clone()), &text)?.ok_or(Refusal::Defect)?;
    rename::rename(project, &saved, &new.name)
}

fn conflict(draft: &Draft, theirs: Option<Draft>) -> Saved {
    let mut overwrite = Box::new(theirs.clone().unwrap_or_else(|| Draft::unsaved(&draft.file, "")));
    overwrite.text.clone_from(&draft.text);
    Saved::Conflict { base: draft.original.clone(), mine: draft.text.clone(), theirs, overwrite }
}

/// Writes a text, and returns the part that it begins.
pub(super) fn store(project: &mut Project, title: &str, place: Place, text: &str) -> Result<Option<Part>, Refusal> {
    let file = place.file().to_owned();
    if !project.holds_own_cards(&file) {
        return Err(Refusal::Forbidden(format!("{file} is not a file of the set's own cards")));
    }
    let first_line = text.lines().find(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    if first_line.is_some_and(|line| line.starts_with(char::is_whitespace)) {
        // In its file it would become a part of the card before it.
        return Err(Refusal::impossible("the first line must start at the left margin, as in \"card Spark\""));
    }
    let in_file =
        |project: &Project| project.parts().iter().filter(|part| part.file() == file).cloned().collect::<Vec<_>>();
    let before = in_file(project);
    let index_of = |part: &Part| before.iter().take_while(|other| other.key != part.key).count();
    let index = match &place {
        Place::Of(part) => index_of(part),
        Place::After(part) => index_of(part) + 1,
        Place::End(_) => before.len(),
    };

    let (entry, rest) = if place.is_in_data() { split_entry(text) } else { (text, "") };
    let is_in_data = place.is_in_data() && !entry.trim().is_empty();
    let mut texts = vec![(place, entry.to_owned())];
    texts.retain(|(place, text)| matches!(place, Place::Of(_)) || !text.trim().is_empty());
    texts.extend((!rest.is_empty()).then(|| (Place::End(paths::tests_beside(&file)), rest.to_owned())));
    let files = files_with(project, &texts)?;
    project.change(title, files)?;

    let Some(first_line) = first_line.map(str::trim) else { return Ok(None) };
    let after = in_file(project);
    // Tests with no definition before them join the part above.
    let mut near = after.get(index).into_iter().chain(after.get(index.wrapping_sub(1)));
    let holds_it = |part: &&Part| lines_of(part.span.text()).any(|line| line == first_line);
    let by_name =
        || project.parts().iter().rfind(|part| part.tests.iter().any(|it| first_line.ends_with(it.name.text())));
    Ok(near.find(|part| is_in_data || holds_it(part)).or_else(by_name).cloned())
}

/// The first definition, which a row can hold, and the blocks after it, which it cannot.
fn split_entry(text: &str) -> (&str, &str) {
    let file = rift_syntax::parse(&Source::new("", text));
    let later = file.definitions.iter().skip(1).map(|it| &it.span).chain(file.tests.iter().map(|test| &test.span));
    text.split_at(later.map(|span| span.range().start).min().unwrap_or(text.len()))
}

/// Whether a definition of the set, or one that it builds on, already answers to this name.
pub(super) fn is_taken(project: &Project, part: &Part, name: &str) -> bool {
    let (set, key) = (project.set(), name_key(name));
    let is_it = |other: &rift_ir::Name| name_key(other) == key;
    match part.kind {
        "keyword" => set.keywords().iter().any(|it| is_it(&it.name)),
        "action" => set.actions().iter().any(|it| is_it(&it.name)),
        "counter" | "status" => set.marks().iter().any(|it| is_it(&it.name)),
        _ => {
            set.entry(name).is_some()
                || project.parts().iter().any(|it| it.kind == part.kind && name_key(&it.name) == key)
        }
    }
}
