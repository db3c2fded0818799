//! The cards that a format does not allow (103.3.e).

use std::collections::HashSet;

use rift_ir::{Name, cite};
use rift_syntax::{Diagnostic, codes};
use serde::Deserialize;
use serde_json::Value;

use crate::{Catalog, Reading};

const FORMAT: u64 = 1;

/// A dated list of banned cards.
#[derive(Clone, Debug, Deserialize)]
pub struct Bans {
    as_of: String,
    standard_and_2v2: Vec<String>,
    #[serde(default, rename = "2v2_only")]
    only_in_2v2: Vec<String>,
}

/// A way of playing that has a ban list of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Standard,
    TwoVersusTwo,
}

/// Why a file is not a ban list.
#[derive(Debug, thiserror::Error)]
pub enum BansError {
    #[error("it is not a ban list, with \"as_of\" and \"standard_and_2v2\": {0}")]
    Shape(#[from] serde_json::Error),
    #[error("it is in format {0}, and this rift reads format {FORMAT}")]
    Format(Value),
    #[error("its date is \"{0:.40}\"; write it as 2026-11-23")]
    Date(String),
}

/// RiftCombo's `legality.json`.
#[derive(Deserialize)]
struct Legality {
    retrieved: String,
    entries: Vec<LegalityEntry>,
}

#[derive(Deserialize)]
struct LegalityEntry {
    format: String,
    name: String,
}

impl Bans {
    /// Riot's list, as it stood when this rift was made.
    pub const BUILT_IN: &str = include_str!("../bans.json");

    /// Reads a list in the form of [`Self::BUILT_IN`], or RiftCombo's.
    ///
    /// # Errors
    /// If it is anything else, or has no date.
    pub fn read(json: &str) -> Result<Self, BansError> {
        let value: Value = serde_json::from_str(json)?;
        if let Some(format) = value.get("format").filter(|format| **format != FORMAT) {
            return Err(BansError::Format(format.clone()));
        }
        let mut bans: Self = match value.get("entries") {
            Some(_) => serde_json::from_str::<Legality>(json)?.into(),
            None => serde_json::from_str(json)?,
        };
        let date = bans.as_of.split('T').next().unwrap_or_default();
        if date.replace(|c: char| c.is_ascii_digit(), "0") != "0000-00-00" {
            return Err(BansError::Date(bans.as_of));
        }
        bans.as_of = date.to_owned();
        Ok(bans)
    }

    /// The names that are those of no loaded or printed card, and so ban nothing.
    pub fn unknown_names<'a>(&'a self, catalog: &Catalog<'_>) -> Vec<&'a str> {
        let is_unknown = |name: &&str| catalog.named(name).is_none() && !Catalog::is_printed(name);
        self.standard_and_2v2.iter().chain(&self.only_in_2v2).map(String::as_str).filter(is_unknown).collect()
    }

    /// The loaded cards that are banned in every mode.
    pub fn cards(&self, catalog: &Catalog<'_>) -> HashSet<Name> {
        self.standard_and_2v2.iter().filter_map(|name| Some(catalog.named(name)?.name())).collect()
    }

    /// Adds a warning for each banned card of the deck, its sideboard included.
    pub fn warn(&self, reading: &mut Reading, catalog: &Catalog<'_>, format: Format) {
        let mut lists = vec![(&self.standard_and_2v2, "")];
        if format == Format::TwoVersusTwo {
            lists.push((&self.only_in_2v2, " in 2v2"));
        }
        let mut seen = HashSet::new();
        for (names, place) in lists {
            let banned: HashSet<_> = names.iter().filter_map(|name| Some(catalog.named(name)?.name())).collect();
            for (name, span) in reading.mentions.iter().filter(|(name, _)| banned.contains(name) && seen.insert(*name))
            {
                let message = format!("{name} is banned{place}, by the list of {}", self.as_of);
                let warning = Diagnostic::new(&codes::BANNED_CARD, span.clone(), message).about(name);
                reading
                    .problems
                    .push(warning.help("to use another list, name it with --bans").rule(cite::CARD_LEGALITY));
            }
        }
        reading.problems.sort_by_key(|problem| problem.label.span.order());
    }
}

impl From<Legality> for Bans {
    fn from(Legality { retrieved, entries }: Legality) -> Self {
        let names = |format| entries.iter().filter(|entry| entry.format == format).map(|it| it.name.clone()).collect();
        Self { as_of: retrieved, standard_and_2v2: names("constructed"), only_in_2v2: names("2v2") }
    }
}
