use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rift_compiler::set::Set;
use rift_export::{File, Painter, Request, Target};
use rift_syntax::Role;

use crate::report::counted;
use crate::{Context, Failure, Inputs, Outcome, Status, decks, inputs, replacing};

/// Write a set or a deck for Tabletop Simulator or Cockatrice, as pictures, or as a spreadsheet
#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    inputs: Inputs,
    /// What to write
    #[arg(long, value_enum, ignore_case = true)]
    to: To,
    /// The folder to write in, or the .json, .xml or .csv file, beside which any pictures go
    #[arg(long, short, value_name = "PATH")]
    out: PathBuf,
    /// Only the cards of this deck list, and the tokens that they make
    #[arg(long, value_name = "DECK")]
    deck: Option<PathBuf>,
    /// Where Tabletop Simulator will find the pictures: a web address or a folder [default: where they are written]
    #[arg(long, value_name = "ADDRESS")]
    pictures_at: Option<String>,
    /// Replace files that rift did not write, or that were changed since
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum To {
    /// A saved object of Tabletop Simulator, with its pictures
    Tabletop,
    /// A card database of Cockatrice, with its pictures
    Cockatrice,
    /// A PNG of each card
    Images,
    /// A spreadsheet that reads back as the same cards
    Csv,
}

impl Export {
    pub fn run(mut self, context: &Context) -> Outcome {
        let main = self.main_file()?;
        let folder = main.as_deref().and_then(Path::parent).unwrap_or(&self.out).to_owned();
        let list = decks::take_list(self.deck.take(), &mut self.inputs);
        let files = self.inputs.files(context)?;
        inputs::name_what_is_passed_over(&files, context);
        let set = inputs::set_of(&files, context);
        let deck = list.as_deref().map(|path| decks::read_whole(path, &set, context)).transpose()?;
        let written_at = std::path::absolute(Path::new(".").join(&folder))?;
        let request = Request {
            set: &set,
            files: &files,
            deck: deck.as_ref(),
            name: &name_of(main.clone().or(list).or(self.inputs.checked().into_iter().next())),
            pictures_at: &self.pictures_at.clone().unwrap_or_else(|| written_at.display().to_string()),
        };
        let export = rift_export::export(&request, self.target(), Painter::new(&replacing::read_art))?;
        context.show_aside(&export.losses);
        export.warnings.iter().for_each(|warning| context.remark(&format!("warning: {warning}")));

        // The main file comes last, so that it never names a picture that is not there.
        let main = export.main.as_ref().map(|file| (main.unwrap_or_else(|| folder.join(&file.path)), file));
        let pictures = export.pictures.iter().map(|file| (folder.join(&file.path), file));
        self.write(&pictures.chain(main.clone()).collect::<Vec<_>>(), &set)?;
        let pictures = counted(export.pictures.len(), "picture");
        context.say(&match &main {
            Some((path, _)) if export.pictures.is_empty() => format!("Wrote {}.", path.display()),
            Some((path, _)) => format!("Wrote {} and {pictures}.", path.display()),
            None => format!("Wrote {pictures} to {}.", folder.display()),
        })?;
        if let (To::Csv, Some((path, _))) = (self.to, &main) {
            self.warn_if_in_set(path, context);
        }
        Ok(Status::of(export.losses.iter().filter(|loss| loss.is_error())))
    }

    fn target(&self) -> Target {
        match self.to {
            To::Tabletop => Target::Tabletop,
            To::Cockatrice => Target::Cockatrice,
            To::Images => Target::Images,
            To::Csv => Target::Csv,
        }
    }

    /// `--out`, if it names a file and not a folder.
    fn main_file(&self) -> Result<Option<PathBuf>, Failure> {
        let name = self.out.to_string_lossy().to_lowercase();
        let ends_in = |extension: &str| name.ends_with(&format!(".{extension}"));
        let is_file = rift_import::Format::of_name(&name).is_some() || ["xml", "png", "zip"].into_iter().any(ends_in);
        match self.target().extension() {
            _ if self.out.is_dir() || !(is_file || self.out.exists()) => Ok(None),
            Some(extension) if ends_in(extension) => Ok(Some(self.out.clone())),
            Some(extension) => Err(Failure::new(format!("--out must be a folder, or end in .{extension}"))),
            None => Err(Failure::new("there is a picture for each card, so --out must be a folder")),
        }
    }

    /// Nothing is written unless everything may be.
    fn write(&self, files: &[(PathBuf, &File)], set: &Set) -> Result<(), Failure> {
        let holds_it = |path: &Path, file: &File| Some(std::fs::read(path).ok()? == file.bytes().ok()?);
        for (path, file) in files.iter().filter(|_| !self.force) {
            // A spreadsheet has no room for a seal.
            if !matches!(self.to, To::Csv) || holds_it(path, file) != Some(true) {
                replacing::require_replaceable(path, set)?;
            }
        }
        files.iter().try_for_each(|(path, file)| match self.to {
            To::Csv => Ok(rift_disk::write_atomically(path, &file.bytes()?)?),
            To::Tabletop | To::Cockatrice | To::Images => replacing::write(path, &file.bytes()?),
        })
    }

    fn warn_if_in_set(&self, spreadsheet: &Path, context: &Context) {
        let found = rift_disk::find(&self.inputs.checked(), &[]).unwrap_or_default();
        let real = rift_disk::real(spreadsheet);
        if found.iter().any(|file| file.role == Role::Checked && rift_disk::real(&file.path) == real) {
            let path = spreadsheet.display();
            context
                .remark(&format!("warning: {path} is among the set's files; move it, or each card is defined twice"));
        }
    }
}

/// What an export is called after: its file, its deck or its set.
fn name_of(path: Option<PathBuf>) -> String {
    let Some(path) = path else { return "example".to_owned() };
    let path = if path.is_dir() { rift_disk::real(&path) } else { path.with_extension("") };
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
