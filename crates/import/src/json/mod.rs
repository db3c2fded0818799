//! Card data in JSON.

mod download;
mod edit;
mod node;
mod pool;

use std::sync::Arc;

use download::Database;
pub(crate) use edit::edit_objects;
use node::{Node, Object};
use rift_syntax::{Diagnostic, File, Origin, Page, Source, codes, limits};

use crate::ReadError;
use crate::records::Records;

/// How many lists and pages a card may lie inside.
const DEPTH: usize = 4;
/// The keys under which a list of cards may stand.
const LISTS: [&str; 4] = ["cards", "items", "data", "cartes"];

pub(crate) fn read(source: &Arc<Source>) -> Result<File, ReadError> {
    let Contents { entries, pages, beside } = Contents::of(source)?;
    let mut records = Records::new(source.name());
    let (is_empty, mut is_download, mut caveats) = (entries.is_empty(), false, Vec::new());
    let mut keys = pool::Keys::default();
    for entry in entries {
        let Some(object) = entry.object() else {
            let fault = Diagnostic::new(&codes::BAD_ENTRY, entry.span(), "this entry is not a card");
            records.report(fault.help("a card is an object, with a \"name\", a \"type\" and so on"));
            continue;
        };
        match Database::of(&object) {
            Some(database) => {
                is_download |= object.get("name").is_some();
                caveats.extend(database.caveat.filter(|caveat| !caveats.contains(caveat)));
                download::add(&object, database, &mut records);
            }
            None => pool::add(&object, &mut keys, &mut records),
        }
    }
    if let Some(first) = records.first() {
        for caveat in caveats {
            records.report(Diagnostic::new(&codes::SOURCE_LACKS, first.clone(), caveat).labelled("in this file"));
        }
    }
    for (key, list) in beside.iter().filter(|_| !is_download) {
        let why = "put its entries in the list of cards, or in a file of their own".to_owned();
        records.unread((key, &Origin::Converted(list.span())), Some(why));
    }
    if is_empty || is_download || keys.define_cards() {
        Ok(File { pages, ..records.finish() })
    } else {
        Err(ReadError::NotCards)
    }
}

#[derive(Default)]
struct Contents<'a> {
    entries: Vec<Node<'a>>,
    pages: Vec<Page>,
    /// Other lists of named things that stand beside the cards, with their keys.
    beside: Vec<(String, Node<'a>)>,
}

impl<'a> Contents<'a> {
    /// The file holds cards, lists of cards or pages of them: one after another, or in a list.
    fn of(source: &'a Arc<Source>) -> Result<Self, ReadError> {
        let mut contents = Self::default();
        let tops = Node::all_in(source)?;
        for top in &tops {
            match top.object() {
                Some(object) if is_compiled(&object) => return Err(ReadError::Compiled),
                Some(object) if cards_in(&object).is_some() || is_card(&object) => contents.add(*top, 0)?,
                Some(_) => return Err(ReadError::NotCards),
                None => contents.add_all(top.list().ok_or(ReadError::NotCards)?, 0)?,
            }
        }
        if tops.is_empty() { Err(ReadError::NotCards) } else { Ok(contents) }
    }

    fn add(&mut self, node: Node<'a>, depth: usize) -> Result<(), ReadError> {
        let envelope = node.object().filter(|object| depth == 0 || !is_card(object));
        let inside = envelope.as_ref().map_or_else(|| node.list(), cards_in);
        let Some(inside) = inside.filter(|_| depth < DEPTH) else {
            self.entries.push(node);
            return if self.entries.len() > limits::DEFINITIONS { Err(ReadError::TooManyCards) } else { Ok(()) };
        };
        if let Some(envelope) = &envelope {
            self.pages.extend(download::page(envelope, &inside)?);
            let read = LISTS.into_iter().find(|key| envelope.get(key).is_some_and(Node::is_list));
            let others = envelope.members().filter(|(key, _)| read.is_some_and(|read| !read.eq_ignore_ascii_case(key)));
            let is_named = |list: &Node<'a>| list.list().and_then(|all| all.first()?.object()?.get("name")).is_some();
            self.beside.extend(others.filter(|(_, it)| is_named(it)).map(|(key, list)| (key.to_owned(), list)));
        }
        self.add_all(inside, depth)
    }

    fn add_all(&mut self, nodes: Vec<Node<'a>>, depth: usize) -> Result<(), ReadError> {
        nodes.into_iter().try_for_each(|node| self.add(node, depth + 1))
    }
}

fn cards_in<'a>(envelope: &Object<'a>) -> Option<Vec<Node<'a>>> {
    LISTS.into_iter().find_map(|key| envelope.get(key)?.list())
}

fn is_card(object: &Object<'_>) -> bool {
    let has = |key| object.get(key).is_some();
    has("name") && (has("type") || has("classification") || has("cardType")) && !has("version")
}

fn is_compiled(object: &Object<'_>) -> bool {
    ["format", "tokens", "keywords"].into_iter().all(|key| object.get(key).is_some())
}
