//! Deletes a part, with what has no purpose without it.

use std::collections::BTreeMap;

use rift_syntax::{Kind, Span};
use serde::Deserialize;
use ts_rs::TS;

use super::mentions::Word;
use super::references::{self, ReferenceKind};
use super::rename::with_edits;
use super::rewrite::{Place, files_with};
use crate::checking::snapshots::Renewal;
use crate::part::{Part, Target};
use crate::{Project, Refusal};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Deletion {
    target: Target,
    /// Whether the tests of other cards that name it go too.
    other_tests: bool,
    /// The card that takes its place in decks. With none, its lines are removed.
    replacement: Option<String>,
}

pub(crate) fn delete(project: &mut Project, deletion: &Deletion) -> Result<(), Refusal> {
    let part = project.part(&deletion.target)?.clone();
    let word = references::word_of(project, &part);
    let title = format!("Delete {}", part.name);

    // Tests of other things may follow a definition in its file, and they stay.
    let start = part.span.range().start;
    let first_test = part.tests.iter().map(|test| test.span.range().start).find(|test| *test > start);
    let block = part.span.part(0..first_test.map_or(usize::MAX, |test| test - start));
    let mut cuts = BTreeMap::from([(&part.key, (&part, vec![without_trailing_comments(&block)]))]);
    for (holder, test, kind) in word.iter().flat_map(|word| references::tests(project, &part, word)) {
        if kind == ReferenceKind::OwnTest || deletion.other_tests {
            cuts.entry(&holder.key).or_insert((holder, Vec::new())).1.push(test.span.clone());
        }
    }
    let texts: Vec<_> =
        cuts.into_values().map(|(holder, spans)| (Place::Of(holder.clone()), without(holder, &spans))).collect();
    let mut files = files_with(project, &texts)?;
    if let Some(word) = word.as_ref().filter(|word| word.kind == Kind::Card) {
        files.extend(with_edits(project, in_decks(project, word, deletion.replacement.as_deref())?)?);
    }
    let renewal = word.map(|word| Renewal::before(project, &word));
    project.change(&title, files)?;
    renewal.map_or(Ok(()), |renewal| renewal.follow(project, &title, None))
}

/// A comment at the margin is about the block after it.
fn without_trailing_comments(block: &Span) -> Span {
    let last = block.text().rsplit(['\n', '\r']).find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    block.part(0..last.map_or(0, |line| block.source().span_of(line).range().end - block.range().start))
}

/// The part's text without these blocks and the blank lines after each.
fn without(part: &Part, blocks: &[Span]) -> String {
    let cut = |block: &Span| {
        let (source, range) = (block.source(), block.range());
        let after = &source.text()[range.end..part.span.range().end.max(range.end)];
        (source.span(range.start..range.end + after.len() - after.trim_start().len()), String::new())
    };
    part.edited(blocks.iter().map(cut).collect())
}

fn in_decks(project: &Project, word: &Word, replacement: Option<&str>) -> Result<Vec<(Span, String)>, Refusal> {
    let named = |name: &str| {
        let card = project.set().card(name).filter(|_| !word.is(name));
        card.map(|card| card.name()).ok_or_else(|| Refusal::Missing(format!("other card named \"{name}\"")))
    };
    let (replacement, mut edits) = (replacement.map(named).transpose()?, Vec::new());
    for (path, reading) in references::decks(project) {
        for (_, span) in reading.mentions.iter().filter(|(card, _)| word.is(card)) {
            let source = span.source();
            let line = source.line_range(source.line_of(span.range().start));
            let is_beside =
                |(card, other): &(rift_ir::Name, Span)| !word.is(card) && line.contains(&other.range().start);
            if reading.mentions.iter().any(is_beside) {
                let cure = "write it with a card's name on each line first";
                return Err(Refusal::Impossible(format!("{path} has {} in a code; {cure}", word.name)));
            }
            edits.push(match replacement {
                Some(card) => (span.clone(), card.to_string()),
                None => (source.span(line.start..line.end + 1), String::new()),
            });
        }
    }
    Ok(edits)
}
