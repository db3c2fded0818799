//! Changes a set's `rift.toml`, and keeps its comments.

use rift_import::Manifest;

use crate::{Project, Refusal, paths};

/// A `rift.toml` as it is written, and what it says.
pub(super) struct Written {
    pub text: String,
    pub says: Manifest,
}

impl Written {
    /// That of a set, or a new one.
    pub fn of(project: &Project) -> Result<Self, Refusal> {
        if project.has(Manifest::NAME) { Self::read(&project.bytes(Manifest::NAME)?) } else { Ok(Self::new()) }
    }

    pub fn new() -> Self {
        Self { text: Manifest::default().text(), says: Manifest::default() }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let (text, _) = rift_import::decode(bytes).map_err(|error| Refusal::unreadable(Manifest::NAME, error))?;
        let says = Manifest::read(&text).map_err(|reason| Refusal::unreadable(Manifest::NAME, reason))?;
        Ok(Self { text, says })
    }

    /// Makes the cards at this path a reference.
    pub fn build_on(&mut self, path: &str) {
        let place = |written: &str| paths::beside(Manifest::NAME, written);
        if !self.says.with.iter().any(|known| place(known) == place(path)) {
            self.says.with.push(path.to_owned());
            self.write("with");
        }
    }

    /// Takes on what another set's file says, and keeps all of its own.
    pub fn join(&mut self, other: Manifest) {
        other.with.iter().for_each(|path| self.build_on(path));
        if self.says.bans.is_none() && other.bans.is_some() {
            self.says.bans = other.bans;
            self.write("bans");
        }
    }

    /// Drops the paths that lead to none of these files, and gives them.
    pub fn keep_within(&mut self, files: &[&str]) -> Vec<String> {
        let is_missing = |written: &mut String| {
            let place = paths::beside(Manifest::NAME, written);
            !place.is_some_and(|place| place.is_empty() || files.iter().any(|file| paths::is_within(file, &place)))
        };
        let mut dropped: Vec<_> = self.says.with.extract_if(.., is_missing).collect();
        if !dropped.is_empty() {
            self.write("with");
        }
        if let Some(bans) = self.says.bans.take_if(is_missing) {
            dropped.push(bans);
            self.write("bans");
        }
        dropped
    }

    /// Puts what it now says for one key in place of that key's lines.
    fn write(&mut self, key: &str) {
        let (fresh, mut lines) = (self.says.text(), self.text.lines().collect::<Vec<_>>());
        let sets_key = |line: &&str| line.trim_start().trim_start_matches(['"', '\'']).starts_with(key);
        let start = lines.iter().position(sets_key).unwrap_or(lines.len());
        // A list ends at the first bracket that ends a line, but for a comment.
        let closes = |line: &&str| line.split('#').next().is_some_and(|it| it.trim_end().ends_with(']'));
        let is_one_line = lines.get(start).is_some_and(|line| Manifest::read(line).is_ok());
        let length = if is_one_line { 1 } else { lines[start..].iter().position(closes).map_or(0, |last| last + 1) };
        lines.splice(start..start + length, fresh.lines().filter(sets_key));
        let edited = lines.join("\n") + "\n";
        self.text = if Manifest::read(&edited).is_ok_and(|it| it == self.says) { edited } else { fresh.clone() };
    }
}
