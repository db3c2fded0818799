//! The boards that a card can be tried on.

use rift_compiler::set::Entry;
use rift_ir::CardType;
use rift_scenario::Suite;
use rift_syntax::{Kind, Span};
use serde::Serialize;
use ts_rs::TS;

use crate::draft::Draft;
use crate::{Project, Refusal};

const BYSTANDERS: [&str; 2] =
    ["given you have a 2 [M] unit as pal at base", "given opponent has a 3 [M] unit as foe at left"];

/// A board to start from.
#[derive(Serialize, TS)]
pub(crate) struct Start {
    title: String,
    givens: Vec<String>,
    /// How its probe or test goes on.
    sequel: Vec<String>,
}

/// A plain board, then those of the card's probes and of its written tests.
pub(crate) fn starts(project: &Project, draft: &Draft) -> Result<Vec<Start>, Refusal> {
    let preview = draft.preview(project)?;
    let (entry, placed) = (preview.entry(), preview.entry().map(placing));
    let mut starts = vec![Start::new("A unit on each side", placed.as_deref().into_iter().chain(BYSTANDERS))];
    let outcomes = Suite::new(&preview.set).run_cards(&[], |card| entry.is_some_and(|entry| entry.name() == card));
    let probes = (1..).zip(outcomes.iter().flat_map(|outcome| &outcome.probes));
    starts.extend(probes.map(|(nth, lines)| Start::new(&format!("Probe {nth}"), lines.iter().map(String::as_str))));
    for test in preview.tests() {
        starts.push(Start::new(&format!("Test: {}", test.name.text()), test.lines.iter().map(Span::text)));
    }
    Ok(starts)
}

/// The line that puts a card where it can be tried.
fn placing(entry: &Entry) -> String {
    let (name, header) = (entry.name(), entry.header());
    if let Some(front) = entry.front().map(|front| front.name.text()) {
        return match () {
            () if header.is(CardType::Battlefield) => format!("given left is \"{front}\", transformed"),
            () if header.is(CardType::Legend) => format!("given you have \"{front}\" as legend, transformed"),
            () => format!("given you have \"{front}\" at base, transformed"),
        };
    }
    match entry.definition().kind {
        _ if header.is(CardType::Battlefield) => format!("given left is \"{name}\""),
        _ if header.is(CardType::Legend) => format!("given you have \"{name}\" as legend"),
        _ if header.is(CardType::Rune) => format!("given you have \"{name}\" at base"),
        Kind::Token => format!("given you have a \"{name}\" token at base"),
        _ => format!("given you have \"{name}\" in hand"),
    }
}

impl Start {
    fn new<'a>(title: &str, lines: impl Iterator<Item = &'a str>) -> Self {
        let (givens, sequel) = lines.map(str::to_owned).partition(|line| line.starts_with("given "));
        Self { title: title.to_owned(), givens, sequel }
    }
}
