//! Each card's snapshot: how it compares, accepting it, and keeping it in step with a rename or a deletion.

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use rift_compiler::set::Entry;
use rift_ir::Name;
use rift_scenario::{CardOutcome, Likeness, Snapshot, Suite};
use rift_syntax::{Kind, name_key};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::inputs::Inputs;
use crate::editing::mentions::Word;
use crate::language::quoted;
use crate::pages::{Page, Step};
use crate::part::Part;
use crate::{FileKind, Project, Refusal};

/// The cards that one request looks at. It stops after the first that has to be probed, which plays hundreds of boards.
const AT_ONCE: usize = 100;

/// How each card last compared, with a digest of all that this depended on.
#[derive(Default)]
pub(crate) struct Comparisons(HashMap<Name, (u64, Comparison)>);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Comparison {
    Same,
    Different,
    Missing,
}

#[derive(Serialize, TS)]
pub(crate) struct Compared {
    card: String,
    comparison: Comparison,
}

#[derive(Deserialize, TS)]
pub(crate) struct SnapshotRequest {
    card: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SnapshotVersions {
    comparison: Comparison,
    stored: Option<String>,
    now: String,
    /// Whether all of its tests pass, without which it cannot be accepted.
    is_sound: bool,
}

#[derive(Deserialize, TS)]
pub(crate) struct SnapshotAcceptance {
    snapshots: Vec<Seen>,
}

#[derive(Deserialize, TS)]
#[ts(rename = "SeenSnapshot")]
struct Seen {
    card: String,
    /// What the designer was shown, if anything.
    now: Option<String>,
}

#[derive(Serialize, TS)]
pub(crate) struct SnapshotsAccepted {
    /// The cards with an error or a failing test.
    refused: Vec<String>,
}

/// A card's snapshot as it would be now, and its file.
struct Taken {
    outcome: CardOutcome,
    path: String,
    stored: Option<String>,
    comparison: Comparison,
}

pub(crate) fn compare(project: &mut Project, Step { from }: Step) -> Page<Compared> {
    let set = Arc::clone(project.set());
    let cards: Vec<_> = set.checked().filter(|card| card.card().is_some()).collect();
    let (inputs, mut items) = (Inputs::of(&set), Vec::new());
    for card in cards.iter().skip(from).take(AT_ONCE) {
        let compared = |comparison| Compared { card: card.name().to_string(), comparison };
        let Some((_, stored)) = stored_of(project, card) else {
            items.push(compared(Comparison::Missing));
            continue;
        };
        let digest = inputs.digest(card, &stored);
        if let Some((_, known)) = project.comparisons.0.get(&card.name()).filter(|(earlier, _)| *earlier == digest) {
            items.push(compared(*known));
            continue;
        }
        let comparison = take(project, &[card.name()]).pop().map_or(Comparison::Missing, |it| it.comparison);
        project.comparisons.0.insert(card.name(), (digest, comparison));
        items.push(compared(comparison));
        break;
    }
    Page::new(project, from.saturating_add(items.len()), cards.len(), items)
}

pub(crate) fn versions(
    project: &Project,
    SnapshotRequest { card }: &SnapshotRequest,
) -> Result<SnapshotVersions, Refusal> {
    let names: Vec<_> = project.set().card(card).map(Entry::name).into_iter().collect();
    let taken =
        take(project, &names).pop().ok_or_else(|| Refusal::Missing(format!("card named {card} that compiles")))?;
    // The header says only which program wrote the file.
    let body = |file: &String| {
        file.lines().skip_while(|line| !line.starts_with("snapshot format ")).collect::<Vec<_>>().join("\n")
    };
    let Taken { outcome, stored, comparison, .. } = taken;
    Ok(SnapshotVersions {
        comparison,
        stored: stored.as_ref().map(body),
        now: outcome.snapshot.body,
        is_sound: outcome.is_sound,
    })
}

pub(crate) fn accept(project: &mut Project, acceptance: &SnapshotAcceptance) -> Result<SnapshotsAccepted, Refusal> {
    let name_of = |seen: &Seen| project.set().card(&seen.card).map(Entry::name);
    let mut taken = take(project, &acceptance.snapshots.iter().filter_map(name_of).collect::<Vec<_>>());
    taken.retain(|it| it.outcome.is_sound);
    let mut refused = Vec::new();
    for seen in &acceptance.snapshots {
        match taken.iter().find(|it| Some(it.outcome.name) == name_of(seen)) {
            Some(it) if seen.now.as_ref().is_some_and(|shown| *shown != it.outcome.snapshot.body) => {
                return Err(Refusal::Changed(seen.card.clone()));
            }
            Some(_) => {}
            None => refused.push(seen.card.clone()),
        }
    }
    let title = match &taken[..] {
        [one] => format!("Accept the snapshot of {}", one.outcome.name),
        _ => format!("Accept {} snapshots", taken.len()),
    };
    project.change(&title, taken.into_iter().map(|it| (it.path, Some(it.outcome.snapshot.file().into()))).collect())?;
    Ok(SnapshotsAccepted { refused })
}

/// Runs these cards' tests and probes. One that does not compile is left out.
fn take(project: &Project, names: &[Name]) -> Vec<Taken> {
    if names.is_empty() {
        return Vec::new();
    }
    let (set, suite) = (project.set(), Suite::new(project.set()));
    let keys: Vec<_> = names.iter().map(|name| name_key(name)).collect();
    let naming = set
        .tests()
        .iter()
        .filter(|test| test.lines.iter().flat_map(quoted).any(|it| keys.contains(&name_key(it.text().trim()))));
    let tests = suite.run_tests(naming.filter(|test| suite.subject(test).is_some_and(|card| names.contains(&card))));
    let taken =
        suite.run_cards(&tests, |name| names.iter().any(|it| it.as_str() == name)).into_iter().filter_map(|outcome| {
            let (path, stored) = locate(project, set.card(&outcome.name)?, &outcome.snapshot);
            let comparison = match stored.as_deref().map(|stored| suite.compare(&outcome, stored)) {
                None => Comparison::Missing,
                Some(Likeness::Different(_)) => Comparison::Different,
                Some(Likeness::Same | Likeness::SameInOldFormat) => Comparison::Same,
            };
            Some(Taken { outcome, path, stored, comparison })
        });
    taken.collect()
}

/// Where a card's snapshot belongs, and what is stored there.
fn locate(project: &Project, card: &Entry, snapshot: &Snapshot) -> (String, Option<String>) {
    let in_set = |path: &Path| path.to_string_lossy().replace('\\', "/");
    let folder = Path::new(card.definition().span.file()).with_file_name(Snapshot::FOLDER);
    let read = |path: &Path| {
        let path = in_set(path);
        Ok::<_, Infallible>(project.has(&path).then(|| project.text(&path).map(|(text, _)| text).unwrap_or_default()))
    };
    let Ok((path, stored)) = snapshot.locate(&folder, read);
    (in_set(&path), stored)
}

/// The path and the contents of a card's stored snapshot, which are found without running anything.
fn stored_of(project: &Project, card: &Entry) -> Option<(String, String)> {
    let (path, stored) = locate(project, card, &Snapshot::unrecorded(&card.name()));
    Some((path, stored?))
}

pub(crate) fn stored_for(project: &Project, part: &Part) -> Option<(String, String)> {
    stored_of(project, part.named(project.set())?.entry().filter(|_| part.kind == "card")?)
}

/// The snapshots that speak of a name which is about to change or go.
pub(crate) struct Renewal {
    /// The card that has the name, and its stored snapshot.
    own: Option<(Name, String, String)>,
    /// The cards whose snapshots held until now. One that differed already is still for the designer to read.
    holding: Vec<Name>,
}

impl Renewal {
    pub fn before(project: &Project, word: &Word) -> Self {
        let set = project.set();
        let stored = project.paths(FileKind::Snapshot);
        let speaking = stored.filter_map(|path| project.text(path).ok()).filter(|(text, _)| word.occurs_in(text));
        let mut cards: Vec<_> =
            speaking.filter_map(|(text, _)| Some(set.card(&Snapshot::card_of(&text)?)?.name())).collect();
        // Without the name, a test may pass to another card that it names.
        let naming = set.tests().iter().filter(|test| word.occurs_in(test.span.text()));
        cards.extend(
            naming.flat_map(|test| &test.lines).flat_map(quoted).filter_map(|it| Some(set.card(it.text())?.name())),
        );
        let own = set.card(&word.name).filter(|_| word.kind == Kind::Card);
        cards.retain(|name| set.card(name).and_then(|card| stored_of(project, card)).is_some());
        let holding = take(project, &cards).into_iter().filter(|it| it.comparison == Comparison::Same);
        Self {
            own: own.and_then(|card| stored_of(project, card).map(|(path, text)| (card.name(), path, text))),
            holding: holding.map(|it| it.outcome.name).collect(),
        }
    }

    /// `name` is the new one, or `None` if it was deleted.
    pub fn follow(mut self, project: &mut Project, title: &str, name: Option<&str>) -> Result<(), Refusal> {
        if let Some((old, path, text)) = self.own {
            project.change(title, vec![(path, None)])?;
            if let Some(card) = name.and_then(|name| project.set().card(name)) {
                let [from, to] = [old, card.name()].map(|name| serde_json::Value::from(name.as_str()).to_string());
                self.holding.iter_mut().filter(|it| **it == old).for_each(|it| *it = card.name());
                let (path, _) = locate(project, card, &Snapshot::unrecorded(&card.name()));
                project.change(title, vec![(path, Some(text.replace(&from, &to).into()))])?;
            }
        }
        let changed = take(project, &self.holding)
            .into_iter()
            .filter(|it| it.comparison != Comparison::Same && it.outcome.is_sound);
        project.change(title, changed.map(|it| (it.path, Some(it.outcome.snapshot.file().into()))).collect())
    }
}
