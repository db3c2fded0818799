//! Which part of a database's list a download says that it is.

use std::ops::Range;

use rift_syntax::{Origin, Page};

use super::Database;
use crate::ReadError;
use crate::json::node::{Node, Object};

/// The page that this object is, around these entries, if it says how long the whole list is.
///
/// # Errors
/// If it is a page of something other than the cards in English.
pub(in crate::json) fn page(envelope: &Object<'_>, entries: &[Node<'_>]) -> Result<Option<Page>, ReadError> {
    let number = |path| envelope.text(path).parse::<u64>().ok();
    let page = |list: String, entries: Range<u64>, path| {
        let (total, node) = (number(path)?, envelope.at(path)?);
        let span = Origin::Converted(node.span()).showing(&format!("{path}: {total}"), node.span().source().name());
        Some(Page { list, entries, total, span })
    };
    let received = entries.len() as u64;
    if envelope.at("metadata.totalItems").is_some() {
        let (locale, list) = (envelope.text("metadata.locale"), envelope.text("metadata.smartListMachineName"));
        if !list.is_empty() && !list.ends_with("cards") {
            return Err(ReadError::NotCards);
        } else if !locale.is_empty() && !locale.to_lowercase().starts_with("en") {
            return Err(ReadError::Locale(locale));
        }
        // Pages of Riot's feed come back short, so one stands for all that was asked for. The list may grow meanwhile.
        let from = number("metadata.from").unwrap_or(0);
        let end = from.saturating_add(number("metadata.limit").unwrap_or(received));
        return Ok(page("feed".to_owned(), from..next_offset(envelope).unwrap_or(end), "metadata.totalItems"));
    }
    if entries.first().and_then(|first| Database::of(&first.object()?)).is_none() {
        return Ok(None);
    }
    Ok(match (number("page"), number("size"), number("total"), number("count")) {
        // Each search of Riftcodex is a list of its own.
        (Some(index), Some(size), Some(total), _) => {
            let from = index.saturating_sub(1).saturating_mul(size);
            page(format!("search of {total}"), from..from.saturating_add(size), "total")
        }
        (.., Some(count)) => page(format!("file of {count}"), 0..received, "count"),
        _ => None,
    })
}

/// Where Riot's feed says that its next page starts.
fn next_offset(envelope: &Object<'_>) -> Option<u64> {
    envelope.text("linkdata.next").split(['?', '&']).find_map(|part| part.strip_prefix("from=")?.parse().ok())
}
