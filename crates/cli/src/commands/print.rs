use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rift_compiler::set::{Entry, Set};
use rift_export::Painter;
use rift_print::Drawing;
use rift_syntax::{Role, name_key, nearest};

use crate::report::counted;
use crate::{Context, Failure, Inputs, Outcome, Status, decks, replacing};

/// Draw cards: one as SVG or PNG, or a set or a deck as a PDF or for Tabletop Simulator
#[derive(Args)]
pub struct Print {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write: .pdf, .svg or .png
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Only the card, token or back face with this name; may be repeated
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
    /// The cards of this deck list, each as often as it is listed
    #[arg(long, value_name = "DECK", conflicts_with = "card")]
    deck: Option<PathBuf>,
    /// The size of a PDF's pages
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    paper: Paper,
    /// Write PNG sheets and a card back for Tabletop Simulator
    #[arg(long, conflicts_with = "paper")]
    tabletop: bool,
    /// Add reminder text for the set's own keywords, actions, counters and statuses, from their definitions
    #[arg(long)]
    reminders: bool,
    /// Replace files that rift did not write, or that were changed since
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy)]
enum Output {
    Pdf,
    Svg,
    Png,
    Tabletop,
}

impl Print {
    pub fn run(mut self, context: &Context) -> Outcome {
        let output = self.output()?;
        self.deck = decks::take_list(self.deck.take(), &mut self.inputs);
        let set = self.inputs.load(context)?;
        let entries = self.entries(&set, context)?;
        self.require_replaceable(&self.out, &set)?;
        if let (Output::Svg | Output::Png, count @ 2..) = (output, entries.len()) {
            return Err(Failure::new(format!(
                "a picture holds one card, and there are {count}; name one with --card, write a .pdf, or add --tabletop"
            )));
        }
        // A back follows its front, except in a picture, which holds one face.
        let has_room = matches!(output, Output::Pdf | Output::Tabletop);
        let faces = entries.iter().flat_map(|&(entry, count)| {
            std::iter::once(entry).chain(entry.back().filter(|_| has_room)).map(move |face| (face, count))
        });
        let mut painter = Painter::new(&replacing::read_art);
        let cards =
            faces.filter_map(|(entry, count)| Some((painter.draw(entry, &self.reminders(entry, &set))?, count)));
        let cards: Vec<_> = cards.collect();
        painter.into_warnings().iter().for_each(|warning| context.remark(&format!("warning: {warning}")));
        let Some((first, _)) = cards.first() else { return Err(Failure::new("there is no card to print")) };
        let paper = match self.paper {
            Paper::A4 => rift_print::Paper::A4,
            Paper::Letter => rift_print::Paper::Letter,
        };
        let (bytes, count) = match output {
            Output::Svg => (rift_print::svg(first).into_bytes(), 1),
            Output::Png => (rift_print::png(first)?, 1),
            Output::Pdf => (rift_print::pdf(&cards, paper)?, cards.iter().map(|(_, count)| count).sum()),
            Output::Tabletop => return self.write_sheets(&cards, &set, context),
        };
        replacing::write(&self.out, &bytes)?;
        context.say(&format!("Wrote {} to {}.", counted(count, "card"), self.out.display()))?;
        Ok(Status::Clean)
    }

    fn reminders(&self, entry: &Entry, set: &Set) -> Vec<String> {
        if self.reminders { rift_english::explain::reminders(entry, set) } else { Vec::new() }
    }

    fn output(&self) -> Result<Output, Failure> {
        match extension(&self.out).as_str() {
            "png" if self.tabletop => Ok(Output::Tabletop),
            _ if self.tabletop => Err(Failure::new("Tabletop Simulator takes pictures, so --out must end in .png")),
            "pdf" => Ok(Output::Pdf),
            "svg" => Ok(Output::Svg),
            "png" => Ok(Output::Png),
            _ => Err(Failure::new(format!("{} does not end in .pdf, .svg or .png", self.out.display()))),
        }
    }

    /// The cards to print, each with its number of copies.
    fn entries<'s>(&self, set: &'s Set, context: &Context) -> Result<Vec<(&'s Entry, usize)>, Failure> {
        if let Some(path) = &self.deck {
            return deck(path, set, context);
        }
        if !self.card.is_empty() {
            return self.card.iter().map(|name| Ok((named(set, name)?, 1))).collect();
        }
        let own = set.cards().iter().chain(set.tokens()).filter(|entry| entry.role() == Role::Checked);
        Ok(own.map(|entry| (entry, 1)).collect())
    }

    fn require_replaceable(&self, path: &Path, set: &Set) -> Result<(), Failure> {
        if self.force { Ok(()) } else { replacing::require_replaceable(path, set) }
    }

    fn write_sheets(&self, cards: &[(Drawing, usize)], set: &Set, context: &Context) -> Outcome {
        let stem = rift_disk::name_of(self.out.file_stem().unwrap_or_default().as_ref());
        let beside =
            |suffix: &str| self.out.with_file_name(rift_disk::path_of(format!("{stem}-{suffix}.png").as_ref()));
        let sheets = rift_print::tabletop_sheets(cards)?;
        let mut suffixes = (2..=sheets.len()).map(|number| number.to_string()).chain(["back".to_owned()]);
        suffixes.try_for_each(|suffix| self.require_replaceable(&beside(&suffix), set))?;
        for (number, sheet) in (1..).zip(sheets) {
            let path = if number == 1 { self.out.clone() } else { beside(&number.to_string()) };
            replacing::write(&path, &sheet.png)?;
            let (path, rift_print::Sheet { columns, rows, cards, .. }) = (path.display(), sheet);
            context.say(&format!("Wrote {path}: width {columns}, height {rows}, number {cards}."))?;
        }
        replacing::write(&beside("back"), &rift_print::png(&rift_print::back())?)?;
        context.say(&format!("Wrote the card back to {}.", beside("back").display()))?;
        Ok(Status::Clean)
    }
}

fn named<'s>(set: &'s Set, name: &str) -> Result<&'s Entry, Failure> {
    set.entry(name).ok_or_else(|| {
        let names = set.entries().map(|entry| entry.name().as_str());
        let guess = nearest(name, names).map_or(String::new(), |near| format!("; did you mean \"{near}\"?"));
        Failure::new(format!("no card is named \"{name}\"{guess}"))
    })
}

fn deck<'s>(path: &Path, set: &'s Set, context: &Context) -> Result<Vec<(&'s Entry, usize)>, Failure> {
    let names: Vec<_> = decks::read_whole(path, set, context)?.cards().collect();
    let copies = names.chunk_by(|a, b| name_key(a) == name_key(b));
    copies.map(|copies| Ok((named(set, &copies[0])?, copies.len()))).collect()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
