//! `rift.toml` as it is written, and which other files of a folder count.

use serde::Deserialize;

use crate::{Format, unread_format};

const FORMAT: i64 = 1;

/// A set's file. Its paths are relative to the set's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// Files and folders of cards that the set refers to.
    pub with: Vec<String>,
    /// The ban list that replaces the built-in one.
    pub bans: Option<String>,
}

/// Read first and alone, since a later format may have any other keys.
#[derive(Deserialize)]
struct Versioned {
    format: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: Option<i64>,
    with: Option<Paths>,
    bans: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of paths in quotation marks")]
enum Paths {
    One(String),
    Many(Vec<String>),
}

impl Manifest {
    pub const NAME: &str = "rift.toml";

    /// # Errors
    /// With the reason, which follows the file's name.
    pub fn read(text: &str) -> Result<Self, String> {
        // Word processors curl quotation marks. A backslash can only be one of a Windows path.
        let text = text.replace(['\u{201c}', '\u{201d}'], "\"").replace('\u{a0}', " ");
        let text = text.replace("\\\\", "/").replace('\\', "/");
        let mistake = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message())
        };
        if let Some(format) = toml::from_str::<Versioned>(&text).map_err(mistake)?.format.filter(|it| *it != FORMAT) {
            return Err(format!("it is in format {format}, and this rift reads format {FORMAT}"));
        }
        let Written { with, bans, .. } = toml::from_str(&text).map_err(mistake)?;
        let with = match with {
            None => Vec::new(),
            Some(Paths::One(path)) => vec![path],
            Some(Paths::Many(paths)) => paths,
        };
        Ok(Self { with, bans })
    }

    /// The text of a new file.
    pub fn text(&self) -> String {
        let quoted = |path: &String| format!("\"{}\"", path.replace('\\', "/"));
        format!(
            "# This file marks the set's folder. Paths are relative to it.\nformat = {FORMAT}\n\n\
             # The cards that this set builds on, such as the printed ones: with = [\"../cards.json\"]\nwith = [{}]\n{}",
            self.with.iter().map(quoted).collect::<Vec<_>>().join(", "),
            self.bans.iter().map(|bans| format!("bans = {}\n", quoted(bans))).collect::<String>()
        )
    }
}

/// Whether a file or folder of this name is no part of a set: a hidden one, or the lock file of an open workbook.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || name == "node_modules"
}

/// Whether a file of this name in a set's folder is looked at for cards.
pub fn may_hold_cards(name: &str) -> bool {
    Format::of_name(name).is_some() || unread_format(name).is_some()
}
