//! Putting one more card on the table, by a name or a description that may be mistyped.

use rift_compiler::set::{Entry, Set};
use rift_ir::CardType;
use rift_scenario::Script;
use rift_syntax::{Kind, name_key};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Setup;
use crate::draft::Draft;
use crate::{Project, Refusal};

const MOST_SUGGESTIONS: usize = 5;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Placing {
    draft: Draft,
    givens: Vec<String>,
    what: String,
    is_yours: bool,
    /// As a set-up says it: "in hand".
    place: String,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Placed {
    /// The set-up with the card in it.
    Givens { givens: Vec<String> },
    /// It is neither a card nor a description. These may be meant.
    Unknown { suggestions: Vec<String> },
}

/// The names that can be placed.
pub(crate) fn names(project: &Project) -> Vec<String> {
    placeable(project.set()).map(|entry| entry.name().to_string()).collect()
}

pub(crate) fn place(project: &Project, placing: &Placing) -> Result<Placed, Refusal> {
    let set = placing.draft.preview(project)?.set;
    let (what, place) = (placing.what.trim(), placing.place.as_str());
    let name = what.trim_matches(['"', '“', '”']);
    let has = if placing.is_yours { "you have" } else { "opponent has" };
    let line = match set.card(name).or_else(|| set.token(name)) {
        Some(entry) => line_for(entry, has, place),
        None => format!("given {has} {what} {place}"),
    };
    let is_named = set.entry(name).is_some();
    if !is_named && (Script::parse(&[&line]).is_err() || what.starts_with(['"', '“']) && !name.contains('"')) {
        return Ok(Placed::Unknown { suggestions: suggestions(&set, name) });
    }
    let givens = [&placing.givens[..], &[line]].concat();
    let setup = Setup::new(&set, &givens)?;
    setup.start(&setup.library)?;
    Ok(Placed::Givens { givens })
}

fn line_for(entry: &Entry, has: &str, place: &str) -> String {
    let (name, header) = (entry.name(), entry.header());
    match entry.definition().kind {
        _ if header.is(CardType::Battlefield) => {
            format!("given {} is \"{name}\"", if place == "at right" { "right" } else { "left" })
        }
        _ if header.is(CardType::Legend) => format!("given {has} \"{name}\" as legend"),
        Kind::Token => {
            format!("given {has} a \"{name}\" token {}", if place.starts_with("at ") { place } else { "at base" })
        }
        _ => format!("given {has} \"{name}\" {place}"),
    }
}

fn placeable(set: &Set) -> impl Iterator<Item = &Entry> {
    set.cards().iter().chain(set.tokens())
}

/// The name that it is a misspelling of, and those that it is a part of.
fn suggestions(set: &Set, typed: &str) -> Vec<String> {
    let names = || placeable(set).map(|entry| entry.name().as_str());
    let (nearest, part) = (rift_syntax::nearest(typed, names()), name_key(typed));
    let longer = names().filter(|name| Some(*name) != nearest && name_key(name).contains(&part));
    nearest.into_iter().chain(longer).take(MOST_SUGGESTIONS).map(str::to_owned).collect()
}
