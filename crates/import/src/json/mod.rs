//! Card data in JSON.

mod download;
mod node;
mod pool;

use std::sync::Arc;

use node::{Node, Object};
use rift_syntax::{Diagnostic, File, Source, codes, limits};

use crate::ReadError;
use crate::records::Records;

pub(crate) fn read(source: &Arc<Source>) -> Result<File, ReadError> {
    let entries = entries(source)?;
    if entries.len() > limits::DEFINITIONS {
        return Err(ReadError::TooManyCards);
    }
    let mut records = Records::new(source.name());
    let mut printings = download::Printings::default();
    let mut any_named = entries.is_empty();
    for entry in entries {
        let Some(object) = entry.object() else {
            let fault = Diagnostic::new(&codes::BAD_ENTRY, entry.span(), "this entry is not a card");
            records.report(fault.help("a card is an object, with a \"name\", a \"type\" and so on"));
            continue;
        };
        any_named |= object.get("name").is_some();
        if !printings.add(&object) {
            pool::add(&object, &mut records);
        }
    }
    printings.finish(&mut records);
    if any_named { Ok(records.finish()) } else { Err(ReadError::NotCards) }
}

/// The cards are a list, a list inside an object, or objects one after another.
fn entries(source: &Arc<Source>) -> Result<Vec<Node<'_>>, ReadError> {
    let mut entries = Vec::new();
    for top in Node::all_in(source).take(limits::DEFINITIONS + 1) {
        let top = top?;
        match top.object() {
            Some(object) => entries.extend(inside(&object)?),
            None => entries.extend(top.list().ok_or(ReadError::NotCards)?),
        }
    }
    if source.text().trim().is_empty() { Err(ReadError::NotCards) } else { Ok(entries) }
}

fn inside<'a>(object: &Object<'a>) -> Result<Vec<Node<'a>>, ReadError> {
    let has = |key| object.get(key).is_some();
    if has("format") && has("tokens") && has("keywords") {
        return Err(ReadError::Compiled);
    }
    let list = ["cards", "items", "data"].into_iter().find_map(|key| object.get(key)?.list());
    let is_card = has("name") && (has("type") || has("classification")) && !has("version");
    list.or_else(|| is_card.then(|| vec![object.node()])).ok_or(ReadError::NotCards)
}
