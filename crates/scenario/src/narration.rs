//! A whole game in the words of a test's trace.

use rift_engine::{Answer, Entry, Event, Game, Location, Question};
use rift_ir::{Action, CardType, Period};

use crate::table::{Aliases, Extent, Table};

/// Plays a game one answer at a time, and tells what happened.
#[derive(Clone, Debug)]
pub struct Narrator<'l>(Table<'l>);

impl<'l> Narrator<'l> {
    /// Runs a new game to its first decision.
    pub fn start(game: Game<'l>) -> Result<Self, String> {
        Table::start(game, Aliases::default(), Vec::new()).map(Self)
    }

    pub fn game(&self) -> &Game<'l> {
        &self.0.game
    }

    pub fn give(&mut self, answer: Answer) -> Result<(), String> {
        self.0.give(answer)
    }

    /// What the lines call each seat.
    pub fn seats(&self) -> impl Iterator<Item = &'static str> {
        (0..self.game().mode().players()).map(|seat| self.0.view().player(rift_engine::PlayerId(seat)))
    }

    /// The battlefields, then each turn as a heading with what happened in it indented below.
    pub fn lines(&self) -> Vec<String> {
        let (view, game) = (self.0.view(), self.game());
        let battlefields = (0..).zip(game.battlefields()).map(|(index, battlefield)| {
            let name = game.card(game.at(battlefield.object.slot).printed).name;
            format!("{} is \"{name}\"", view.location_label(Location::Battlefield(index)))
        });
        let mut lines: Vec<_> = battlefields.collect();
        let mut told = self.0.trace(Extent::Everything).into_iter().peekable();
        let mut turns = 0;
        for (index, entry) in self.0.log.iter().enumerate() {
            let line = told.next_if(|(at, _)| *at == index).map(|(_, line)| line);
            lines.extend(match *entry {
                Entry::Began { period: Period::Turn, player } => {
                    turns += 1;
                    Some(format!("Turn {turns}: {}", view.player(player)))
                }
                Entry::Answered { question: Question::Priority, answer: Answer::Pass, settled: true, .. } => None,
                Entry::Answered { question: Question::Priority, player, answer, .. } => {
                    Some(format!("  > {}: {}", view.player(player), view.option_label(answer)))
                }
                Entry::Happened(event) if turns_a_rune(game, &event) => None,
                _ => line.map(|line| format!("    {line}")),
            });
        }
        lines
    }

    /// The board, the chain and the pending decision, as they are now.
    pub fn board(&self) -> String {
        self.0.view().report()
    }
}

/// These would be half of a game's lines, and each payment is told anyway.
fn turns_a_rune(game: &Game<'_>, event: &Event) -> bool {
    let subject = event.entity().and_then(|entity| entity.object());
    matches!(event.action, Action::Ready | Action::Exhaust)
        && event.with.is_none()
        && subject.is_some_and(|id| game.at(id.slot).is(CardType::Rune))
}
