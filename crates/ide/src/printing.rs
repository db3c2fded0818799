//! Cards to print, as a download.

use std::path::Path;

use rift_compiler::set::{Entry, Set};
use rift_deck::Catalog;
use rift_export::Painter;
use rift_syntax::{Role, Source, codes};
use serde::Deserialize;
use ts_rs::TS;

use crate::bytes::Download;
use crate::{Project, Refusal, paths};

#[derive(Deserialize, TS)]
pub(crate) struct Printing {
    /// With none and no deck, the set's own cards and tokens.
    cards: Vec<String>,
    deck: Option<String>,
    format: PrintFormat,
    paper: Paper,
    /// Whether to add reminder text for the set's own mechanics.
    reminders: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum PrintFormat {
    Pdf,
    Png,
    Svg,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Paper {
    A4,
    Letter,
}

pub(crate) fn print(project: &Project, request: &Printing) -> Result<Download, Refusal> {
    let set = project.set();
    let entries = entries(project, set, request)?;
    let is_pdf = request.format == PrintFormat::Pdf;
    if !is_pdf && entries.len() > 1 {
        return Err(Refusal::impossible("a picture holds one card; choose one, or make a PDF"));
    }
    let read = |path: &Path| {
        let path = paths::beside("", &path.to_string_lossy()).ok_or("it is outside the set's folder")?;
        project.bytes(&path).map(|bytes| bytes.to_vec()).map_err(|error| error.to_string())
    };
    let mut painter = Painter::new(&read);
    // A back follows its front, except in a picture, which holds one face.
    let faces = entries.iter().flat_map(|&(entry, count)| {
        std::iter::once(entry).chain(entry.back().filter(|_| is_pdf)).map(move |face| (face, count))
    });
    let reminders = |entry| if request.reminders { rift_english::explain::reminders(entry, set) } else { Vec::new() };
    let cards: Vec<_> =
        faces.filter_map(|(entry, count)| Some((painter.draw(entry, &reminders(entry))?, count))).collect();
    let (first, _) = cards.first().ok_or_else(|| Refusal::Missing("card to print".to_owned()))?;
    let paper = match request.paper {
        Paper::A4 => rift_print::Paper::A4,
        Paper::Letter => rift_print::Paper::Letter,
    };
    let (bytes, extension) = match request.format {
        PrintFormat::Pdf => (rift_print::pdf(&cards, paper), "pdf"),
        PrintFormat::Png => (rift_print::png(first), "png"),
        PrintFormat::Svg => (Ok(rift_print::svg(first).into_bytes()), "svg"),
    };
    let stem = match (&request.deck, &request.cards[..]) {
        (Some(deck), _) => paths::stem(deck),
        (None, [card]) => card,
        _ => paths::stem(project.name()),
    };
    let (name, base64) = (format!("{stem}.{extension}"), bytes.map_err(Refusal::impossible)?.into());
    Ok(Download { name, base64, warnings: painter.into_warnings() })
}

/// Each with its number of copies.
fn entries<'s>(project: &Project, set: &'s Set, request: &Printing) -> Result<Vec<(&'s Entry, usize)>, Refusal> {
    let named = |name: &str| set.entry(name).ok_or_else(|| Refusal::Missing(format!("card named \"{name}\"")));
    if let Some(deck) = &request.deck {
        // It need not be legal, but every line of it must be understood, or a card would silently be missing.
        let reading = rift_deck::read(&Source::new(&**deck, project.text(deck)?.0), &Catalog::new(set));
        if let Some(unread) = reading.obstacles().find(|problem| problem.code != &codes::UNPLAYABLE_CARD) {
            return Err(Refusal::Impossible(format!("{}: {}", unread.label.span.address(), unread.message)));
        }
        let names: Vec<_> = reading.deck.cards().collect();
        return names.chunk_by(|a, b| a == b).map(|copies| Ok((named(&copies[0])?, copies.len()))).collect();
    } else if !request.cards.is_empty() {
        return request.cards.iter().map(|name| Ok((named(name)?, 1))).collect();
    }
    Ok(set.cards().iter().chain(set.tokens()).filter(|it| it.role() == Role::Checked).map(|it| (it, 1)).collect())
}
