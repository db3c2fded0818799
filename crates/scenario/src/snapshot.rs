//! A card's golden snapshot, in the file format of insta.

mod format1;
mod reshaped;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use rift_ir::{Card, MarkDefinition, Name, RULES_VERSION};
use rift_syntax::name_key;
use similar::TextDiff;

use crate::coverage::NodeSet;
use crate::run::Runner;
use crate::script::Script;
use crate::table::Extent;
use crate::{CardOutcome, Catalog, outline, probe};

/// The version of a snapshot's contents.
const FORMAT: u32 = 2;
/// What stands before the rules version in the header, which insta does not compare.
const RULES_FIELD: &str = "description: Core Rules ";

/// A card's IR and the traces of its tests and probes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The name of its file, without `.snap`. It is safe on every file system.
    pub stem: String,
    /// What insta compares: the file without its header.
    pub body: String,
}

/// How a stored snapshot stands to its card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Likeness {
    Same,
    /// It is in an older format or has an older form of the IR, and the card still plays as it records.
    SameInOldFormat,
    /// With a unified diff.
    Different(String),
}

impl Likeness {
    pub(crate) fn of(stored: &str, card: &CardOutcome, catalog: &Catalog) -> Self {
        match body_of(stored).strip_prefix(format1::START) {
            Some(old) => format1::diff(old, card, catalog).map_or(Self::SameInOldFormat, Self::Different),
            None => match card.snapshot.diff(stored) {
                None => Self::Same,
                Some(_) if reshaped::holds(&body_of(stored), card, catalog) => Self::SameInOldFormat,
                Some(diff) => Self::Different(diff),
            },
        }
    }
}

impl Snapshot {
    pub(crate) fn new(card: &Card, catalog: &Catalog, stem: String, sections: &[String]) -> Self {
        let meaning = meaning_of(card, catalog.marks_behind(card));
        let body = format!("snapshot format {FORMAT}\n\n{meaning}\n{}", sections.join("\n"));
        Self { stem, body: body.trim_end().to_owned() }
    }

    /// One that holds only its card's name, which is enough to [`Self::locate`] the stored one.
    pub fn unrecorded(name: &str) -> Self {
        let body = format!("snapshot format {FORMAT}\n\nname: {}", serde_json::Value::from(name));
        Self { stem: stems(&[name]).concat(), body }
    }

    /// The folder of snapshots that stands beside a file of cards.
    pub const FOLDER: &str = "snapshots";

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.snap", self.stem))
    }

    /// Where it is stored by default, given the file that defines its card.
    pub fn path_beside(&self, card_file: &Path) -> PathBuf {
        self.path_in(&card_file.with_file_name(Self::FOLDER))
    }

    /// Its file in a folder, and what is stored there. `read` gives `None` for a file that does not exist. A file of
    /// anything else is left alone, so two cards never share one, even if they are tested apart.
    ///
    /// # Errors
    /// Those of `read`.
    pub fn locate<E>(
        &self,
        folder: &Path,
        read: impl Fn(&Path) -> Result<Option<String>, E>,
    ) -> Result<(PathBuf, Option<String>), E> {
        let name = Self::card_of(&self.body).unwrap_or_default();
        let (slug, mut usual) = (slug(&name), self.path_in(folder));
        let hashed = folder.join(format!("{slug}_{:08x}.snap", hash(&name)));
        let plain = (!is_device(&slug)).then(|| folder.join(format!("{slug}.snap")));
        for path in [Some(usual.clone()), Some(hashed.clone()), plain].into_iter().flatten() {
            let Some(stored) = read(&path)? else { continue };
            if Self::card_of(&stored).is_some_and(|card| name_key(&card) == name_key(&name)) {
                return Ok((path, Some(stored)));
            } else if path == usual {
                usual.clone_from(&hashed);
            }
        }
        Ok((usual, None))
    }

    /// The name of the card that a stored file is about, if it is a snapshot of rift's.
    pub fn card_of(stored: &str) -> Option<String> {
        let mut body = stored.lines().skip_while(|line| !line.starts_with("snapshot format "));
        serde_json::from_str(body.find_map(|line| line.strip_prefix("name: "))?).ok()
    }

    /// The contents of its file.
    pub fn file(&self) -> String {
        format!("---\nsource: rift test\n{RULES_FIELD}{RULES_VERSION}\n---\n{}\n", self.body)
    }

    /// The version of the Core Rules that a stored file was recorded under.
    pub fn rules_of(stored: &str) -> Name {
        let mut header = stored.lines().skip(1).take_while(|line| *line != "---");
        header.find_map(|line| line.strip_prefix(RULES_FIELD)).map_or_else(rift_ir::unnamed_rules, Name::from)
    }

    /// How this differs from a stored file of the same format, as a unified diff. [`crate::Suite::compare`] takes any.
    pub fn diff(&self, stored: &str) -> Option<String> {
        unified_diff(&body_of(stored), &self.body)
    }
}

/// The outlines of a card and of the marks that it uses.
fn meaning_of<'a>(card: &Card, marks: impl IntoIterator<Item = &'a MarkDefinition>) -> String {
    std::iter::once(outline::fields(card)).chain(marks.into_iter().map(outline::fields)).collect::<Vec<_>>().join("\n")
}

/// Plays the lines of a stored probe again. Gives its section as it is now, and what it executed.
fn stored_probe(section: &str, catalog: &Catalog) -> Result<(String, BTreeMap<Name, NodeSet>), String> {
    let heading = section.lines().next().unwrap_or_default();
    let lines: Vec<_> = section.lines().skip(1).map(str::trim).filter(|line| !line.starts_with('|')).collect();
    probe::play(catalog, heading, &lines).map(|(section, executed)| (section.trim_end().to_owned(), executed))
}

fn body_of(file: &str) -> String {
    let file = file.replace("\r\n", "\n");
    let after_header = file.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    after_header.map_or(file.as_str(), |(_, body)| body).trim_end().to_owned()
}

fn unified_diff(stored: &str, now: &str) -> Option<String> {
    (stored != now).then(|| {
        let (stored, now) = (format!("{stored}\n"), format!("{now}\n"));
        TextDiff::from_lines(&stored, &now).unified_diff().context_radius(3).header("stored", "now").to_string()
    })
}

/// A test's lines, each followed by what it made happen.
pub(crate) fn section(heading: &str, script: &Script, runner: &Runner<'_>, extent: Extent) -> String {
    let mut text = format!("{heading}\n");
    let mut trace = runner.table.trace(extent).into_iter().peekable();
    for (line, &end) in script.lines.iter().zip(&runner.starts[1..]) {
        _ = writeln!(text, "  {}", line.text);
        while let Some((_, happening)) = trace.next_if(|&(index, _)| index < end) {
            _ = writeln!(text, "    | {happening}");
        }
    }
    text
}

/// A file stem for each name. Names that would share one, or that lose letters in it, also get a hash.
pub(crate) fn stems(names: &[&str]) -> Vec<String> {
    let slugs: Vec<_> = names.iter().map(|name| slug(name)).collect();
    let mut sorted: Vec<_> = slugs.iter().collect();
    sorted.sort_unstable();
    let shared: Vec<_> = sorted.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    let stem = |(name, slug): (&&str, &String)| {
        let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).count();
        let is_faithful = !slug.is_empty() && letters(slug) == letters(name) && !is_device(slug);
        if is_faithful && shared.binary_search(&slug).is_err() {
            slug.clone()
        } else {
            format!("{slug}_{:08x}", hash(name))
        }
    };
    names.iter().zip(&slugs).map(stem).collect()
}

fn slug(name: &str) -> String {
    const LONGEST: usize = 80;
    let lower = name.to_ascii_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> =
        lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    words.join("-").chars().take(LONGEST).collect()
}

/// The file names that Windows reserves.
fn is_device(slug: &str) -> bool {
    let numbered = slug.len() == 4 && ["com", "lpt"].contains(&slug.trim_end_matches(|it: char| it.is_ascii_digit()));
    numbered || ["con", "prn", "aux", "nul"].contains(&slug)
}

/// FNV-1a, which unlike the standard hashers is the same in every version of Rust.
fn hash(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_safe_and_distinct() {
        let names = ["Tam's Lantern", "../../etc/x", "Nul", "灯", "Oak, Old", "Oak Old", &"a".repeat(300)];
        let stems = stems(&names);
        assert_eq!(stems[..2], ["tams-lantern", "etc-x"]);
        assert!(stems[2..].iter().all(|stem| stem.contains('_') && stem.len() < 100), "{stems:?}");
        assert_ne!(stems[4], stems[5]);
    }

    #[test]
    fn a_file_matches_whatever_its_header_and_line_ends() {
        let snapshot = Snapshot { stem: "x".to_owned(), body: "one\ntwo".to_owned() };
        assert_eq!(snapshot.diff(&snapshot.file()), None);
        assert_eq!(snapshot.diff("---\r\nsource: a.rs\r\nexpression: b\r\n---\r\none\r\ntwo\r\n"), None);
        assert!(
            snapshot.diff(&snapshot.file().replace("two", "three")).is_some_and(|diff| diff.contains("-three\n+two"))
        );
    }
}
