//! The repairs of a whole set, to be read before any is made.

use rift_syntax::{Diagnostic, Repair, Safety};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rewrite::{Place, files_with};
use crate::draft::Draft;
use crate::language::Named;
use crate::pages::{Page, Step};
use crate::part::{Part, Target};
use crate::{Project, Refusal};

/// A repair often uncovers the next mistake in its card, which is checked again at most this many times.
const ROUNDS: usize = 50;
/// The parts that one request looks at. It stops after the first that needs a search.
const AT_ONCE: usize = 100;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Proposal {
    key: String,
    name: String,
    before: String,
    after: String,
    /// Whether nothing else can have been meant.
    safe: bool,
    errors_left: usize,
    /// What was wrong.
    reasons: Vec<String>,
    read_only: bool,
}

#[derive(Deserialize, TS)]
pub(crate) struct Acceptance {
    repairs: Vec<Accepted>,
}

#[derive(Deserialize, TS)]
struct Accepted {
    key: String,
    before: String,
    after: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Repaired {
    /// The keys of the parts that have changed since their repairs were found.
    skipped: Vec<String>,
}

pub(crate) fn proposals(project: &Project, Step { from }: Step) -> Result<Page<Proposal>, Refusal> {
    let is_faulty = |part: &&Part| {
        !part.faults.is_empty() || part.named(project.set()).is_some_and(|named| !named.early_diagnostics().is_empty())
    };
    let parts = project.parts();
    let faulty = parts.iter().enumerate().skip(from).take(AT_ONCE).find(|(_, part)| is_faulty(part));
    let proposal = faulty.map(|(_, part)| proposal(project, part)).transpose()?.flatten();
    let end = faulty.map_or(from.saturating_add(AT_ONCE), |(index, _)| index + 1);
    Ok(Page::new(project, end, parts.len(), proposal.into_iter().collect()))
}

fn proposal(project: &Project, part: &Part) -> Result<Option<Proposal>, Refusal> {
    let mut draft = Draft::of(part, project);
    let (mut safe, mut reasons, mut errors_left) = (true, Vec::new(), 0);
    for round in 0..ROUNDS {
        let preview = draft.preview(project)?;
        let diagnostics = preview.diagnostics(|named| Named::diagnostics(named).to_vec());
        errors_left = diagnostics.iter().filter(|it| it.is_error()).count();
        // A guess at a warning that only a repair has brought about is one that nobody has seen.
        let is_wanted = |it: &Diagnostic, repair: &Repair| round == 0 || it.is_error() || repair.safety == Safety::Safe;
        let offered = diagnostics.iter().filter_map(|it| Some((it, it.repair.as_ref()?)));
        let offered: Vec<_> =
            offered.filter(|(it, repair)| is_wanted(it, repair) && preview.holds(&repair.span)).collect();
        let repairs: Vec<_> = offered.iter().map(|(_, repair)| *repair).collect();
        let Some((text, _)) = rift_import::repair(&draft.text, &repairs).filter(|(text, _)| *text != draft.text) else {
            break;
        };
        safe &= repairs.iter().all(|repair| repair.safety == Safety::Safe);
        for (diagnostic, _) in offered {
            reasons.extend((!reasons.contains(&diagnostic.message)).then(|| diagnostic.message.clone()));
        }
        draft.text = text;
    }
    let (key, name, read_only) = (part.key.clone(), part.name.clone(), part.is_read_only());
    let Draft { original: before, text: after, .. } = draft;
    Ok((before != after).then_some(Proposal { key, name, before, after, safe, errors_left, reasons, read_only }))
}

pub(crate) fn accept(project: &mut Project, Acceptance { mut repairs }: Acceptance) -> Result<Repaired, Refusal> {
    repairs.sort_by(|a, b| a.key.cmp(&b.key));
    repairs.dedup_by(|a, b| a.key == b.key);
    let (mut texts, mut skipped) = (Vec::new(), Vec::new());
    for Accepted { key, before, after } in repairs {
        match project.part(&Target::Key { key: key.clone() }).ok().filter(|part| part.text() == before) {
            Some(part) => texts.push((Place::Of(part.clone()), after)),
            None => skipped.push(key),
        }
    }
    let title = match &texts[..] {
        [(Place::Of(part), _)] => format!("Repair {}", part.name),
        _ => format!("Repair {} cards", texts.len()),
    };
    project.change(&title, files_with(project, &texts)?)?;
    Ok(Repaired { skipped })
}
