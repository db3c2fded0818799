use clap::Args;
use rift_compiler::set::Set;
use rift_ir::CardType;
use rift_playtest::{Mode, SoakReport};
use rift_syntax::Role;

use crate::games::{Games, one_of};
use crate::report::counted;
use crate::{Context, Failure, Format, Inputs, Outcome, Status, inputs};

/// Play random decks of these cards at random, and look for faults and endless loops
#[derive(Args)]
pub struct Soak {
    #[command(flatten)]
    inputs: Inputs,
    /// The modes to play, in turn [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Mode::ALL, Mode::word))]
    mode: Vec<Mode>,
    #[command(flatten)]
    games: Games,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Soak {
    pub fn run(self, context: &Context) -> Outcome {
        let set = self.set(context)?;
        let broken: Vec<_> = set.checked().filter(|entry| entry.card().is_none()).map(|entry| entry.name()).collect();
        let errors: Vec<_> = set.diagnostics().into_iter().filter(|diagnostic| diagnostic.is_error()).collect();
        context.show_aside(&errors);
        let soak = rift_playtest::Soak::new(&set, &self.mode)?;
        let mut report = self.games.play(|run, progress| soak.run(run, progress))?;
        let saved = self.games.save(context, "soak", &mut report.faults, |seed, game| soak.replay(seed, game));
        report.cards += broken.len();
        report.cards_never_played.extend(broken);
        match self.format {
            Format::Text => describe(&report).iter().try_for_each(|line| context.say(line))?,
            Format::Json => context.json(&report)?,
        }
        saved.map(|()| Status::of(&report.faults).max(Status::of(errors)))
    }

    /// The example set is added to cards that have no legend or no battlefield to be played with.
    fn set(&self, context: &Context) -> Result<Set, Failure> {
        let mut files = self.inputs.files(context)?;
        inputs::name_what_is_passed_over(&files, context);
        inputs::require_something(files.iter().map(|(_, file)| file), context)?;
        let set = inputs::set_of(&files, context);
        let has = |card_type| set.cards().iter().any(|entry| entry.header().is(card_type));
        if has(CardType::Legend) && has(CardType::Battlefield) {
            return Ok(set);
        }
        context
            .remark("note: these cards cannot make a deck by themselves, so the built-in example set fills them out");
        files.extend(inputs::example(context, Role::Reference));
        Ok(Set::new(&files))
    }
}

fn describe(report: &SoakReport) -> Vec<String> {
    let mut lines: Vec<_> = report.faults.iter().map(ToString::to_string).collect();
    let SoakReport { games, finished, seed, decisions, cards, cards_never_played, .. } = report;
    if !cards_never_played.is_empty() {
        let names: Vec<_> = cards_never_played.iter().map(|name| format!("\"{name}\"")).collect();
        lines.push(format!("Never played: {}.", names.join(", ")));
    }
    if report.improvised_decks > 0 {
        let decks = counted(report.improvised_decks as usize, "deck");
        lines.push(format!("There were too few cards to make {decks} legal; add more with --with."));
    }
    lines.push(format!(
        "{finished} of {games} games finished, with {}. {} of {cards} cards were played, in {decisions} decisions. \
         Seed: {seed}.",
        counted(report.faults.len(), "fault"),
        cards - cards_never_played.len(),
    ));
    lines
}
