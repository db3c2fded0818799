//! Draws a set's cards with their art.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rift_compiler::set::Entry;
use rift_print::{Art, Drawing, Face};

/// Gives the bytes of a picture, or says why it cannot.
type ReadArt<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, String>;

/// Reads each picture once, and keeps a list of what could not be drawn.
pub struct Painter<'a> {
    read: ReadArt<'a>,
    pictures: HashMap<PathBuf, Result<Art, String>>,
    warnings: Vec<String>,
}

impl<'a> Painter<'a> {
    pub fn new(read: ReadArt<'a>) -> Self {
        Self { read, pictures: HashMap::new(), warnings: Vec::new() }
    }

    /// A card is drawn whatever is wrong with it.
    pub fn draw(&mut self, entry: &Entry, reminders: &[String]) -> Option<Drawing> {
        let mut face = reminders.iter().fold(Face::of(&entry.as_drawn())?, |face, it| face.with_reminder(it));
        match Art::path_in(entry.definition()).map(|path| self.art_at(path)) {
            Some(Ok(art)) => face = face.with_art(art),
            Some(Err(problem)) => self.warn(entry, problem),
            None => {}
        }
        let drawing = face.draw();
        drawing.flaws().iter().for_each(|flaw| self.warn(entry, flaw));
        Some(drawing)
    }

    /// Each begins with the name of its card.
    pub fn into_warnings(self) -> Vec<String> {
        self.warnings
    }

    pub(crate) fn warn(&mut self, entry: &Entry, problem: impl std::fmt::Display) {
        self.warnings.push(format!("{}: {problem}", entry.name()));
    }

    fn art_at(&mut self, path: PathBuf) -> Result<Art, String> {
        let load = |path: &PathBuf| {
            let bytes = (self.read)(path).map_err(|error| format!("its art is left out: {error}"))?;
            Art::new(bytes).map_err(|error| format!("cannot use {} as its art: {error}", path.display()))
        };
        self.pictures.entry(path).or_insert_with_key(load).clone()
    }
}
