use std::path::Path;
use std::sync::Arc;

use clap::Args;
use rift_compiler::set::Set;
use rift_deck::Reading;
use rift_playtest::{Bot, Entrant, Mode, Swap};

use crate::decks::Decks;
use crate::games::{Games, ReportFormat, one_of};
use crate::{Context, Failure, Outcome, Status};

/// Have bots play decks against each other, and report on their balance
#[derive(Args)]
pub struct Playtest {
    #[command(flatten)]
    decks: Decks,
    /// One bot for every deck, or one for each in order: expert,greedy
    #[arg(long, value_delimiter = ',', default_value = "expert", value_parser = one_of(Bot::ALL, Bot::word))]
    bot: Vec<Bot>,
    /// How many answers a bot may try for one decision [default: 600 for expert, 2000 for search]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    budget: Option<u32>,
    /// The mode of play; with four decks in teams, the first two play the last two
    #[arg(long, default_value = "duel", value_parser = one_of(Mode::ALL, Mode::word))]
    mode: Mode,
    /// Play the same games again with a card, or a deck list, in place of another, and compare
    #[arg(long, value_name = "OLD=NEW", value_parser = old_and_new)]
    swap: Vec<(String, String)>,
    /// Play decks that are unfinished or break the rules of deck construction
    #[arg(long)]
    allow_illegal: bool,
    #[command(flatten)]
    games: Games,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
}

impl Playtest {
    pub fn run(self, context: &Context) -> Outcome {
        let set = self.decks.set(context)?;
        let readings = self.decks.read(context, &set)?;
        self.admit(context, &readings)?;
        let entrants = self.entrants(readings)?;
        if let Some([one, other]) = rift_playtest::Playtest::teammates_alike(self.mode, &entrants)
            && !self.allow_illegal
        {
            return Err(Failure::new(format!(
                "{one} and {other} would be teammates with the same legend (rule {}); \
                 add --allow-illegal to play them anyway",
                rift_ir::cite::TEAMMATES_LEGENDS
            )));
        }
        let swap = |(old, new): &(String, String)| self.swap(context, &set, &entrants, old, new);
        let swaps = self.swap.iter().map(swap).collect::<Result<Vec<_>, _>>()?;
        let playtest = rift_playtest::Playtest::new(&set, entrants, self.mode, &swaps)?;
        let mut report = self.games.play(|run, progress| playtest.run(run, progress))?;
        let saved = self.games.save(context, "playtest", &mut report.faults, |seed, game| playtest.replay(seed, game));
        match self.format {
            ReportFormat::Text => context.print(&report.to_text())?,
            ReportFormat::Json => context.json(&report)?,
            ReportFormat::Html => context.print(&rift_syntax::printable(&report.to_html()))?,
        }
        saved.map(|()| Status::of(&report.faults))
    }

    /// Refuses the decks that may not be played, showing why.
    fn admit(&self, context: &Context, readings: &[(Arc<str>, Reading)]) -> Result<(), Failure> {
        for (file, reading) in readings {
            if reading.obstacles().next().is_some() {
                context.show_aside(reading.obstacles());
                return Err(Failure::new(format!("{file} cannot be played")));
            }
            if !reading.is_legal() && !self.allow_illegal {
                context.show_aside(reading.problems.iter().filter(|problem| problem.is_error()));
                return Err(Failure::new(format!("{file} is not legal; add --allow-illegal to play it anyway")));
            }
        }
        Ok(())
    }

    fn entrants(&self, readings: Vec<(Arc<str>, Reading)>) -> Result<Vec<Entrant>, Failure> {
        if self.bot.len() != 1 && self.bot.len() != readings.len() {
            let (bots, decks) = (self.bot.len(), readings.len());
            return Err(Failure::new(format!(
                "--bot names {bots} bots; name one, or one for each of the {decks} decks"
            )));
        }
        let entrant = |((file, reading), bot): ((Arc<str>, Reading), &Bot)| Entrant {
            name: file.to_string(),
            deck: reading.deck,
            bot: self.budget.map_or(*bot, |budget| bot.with_budget(budget)),
        };
        Ok(readings.into_iter().zip(self.bot.iter().cycle()).map(entrant).collect())
    }

    /// A swap of decks if `old` is one of the lists, and otherwise of cards.
    fn swap(&self, context: &Context, set: &Set, entrants: &[Entrant], old: &str, new: &str) -> Result<Swap, Failure> {
        let Some(entrant) = entrants.iter().find(|entrant| Path::new(&entrant.name).ends_with(old)) else {
            return Ok(Swap::Card { old: old.to_owned(), new: new.to_owned() });
        };
        let readings = Decks { decks: vec![new.into()], with: Vec::new() }.read(context, set)?;
        self.admit(context, &readings)?;
        match &readings[..] {
            [(_, reading)] => {
                Ok(Swap::Deck { old: entrant.name.clone(), name: new.to_owned(), new: reading.deck.clone() })
            }
            _ => Err(Failure::new(format!("{new} has several deck lists, and a swap takes one"))),
        }
    }
}

fn old_and_new(text: &str) -> Result<(String, String), &'static str> {
    let sides = text.split_once('=').map(|(old, new)| (old.trim().to_owned(), new.trim().to_owned()));
    sides.filter(|(old, new)| !old.is_empty() && !new.is_empty()).ok_or("write it as \"Old Card=New Card\"")
}
