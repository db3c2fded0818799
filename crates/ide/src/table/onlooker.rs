//! One viewer's way through a game.

use rift_compiler::set::Set;
use rift_engine::{Answer, Entity, Entry, Game, Observation, Question};

use super::log::{Log, Teller};
use super::memory::Memory;
use super::quotes::Quotes;
use super::seating::{Seating, Viewer};

/// Follows an observed game, and shows it as its viewer may see it.
#[derive(Clone)]
pub struct Onlooker<'l> {
    pub(super) memory: Memory<'l>,
    pub(super) quotes: Quotes<'l>,
    pub(super) log: Log,
    /// What has been picked since anything last happened, and for which question.
    pub(super) picks: Vec<(Question<'l>, Entity)>,
}

impl<'l> Onlooker<'l> {
    pub fn new(game: &Game<'l>, set: &'l Set, viewer: Viewer, seating: Seating) -> Self {
        Self {
            memory: Memory::new(game.library(), game.mode(), viewer, seating),
            quotes: Quotes::new(game.library(), set),
            log: Log::default(),
            picks: Vec::new(),
        }
    }

    pub fn watch(&mut self, observations: &[Observation<'l>]) {
        for observation in observations {
            match *observation {
                Observation::Object { object, seen_by } => self.memory.note(object, seen_by),
                Observation::Score { points, victory } => self.log.note_score(points, victory),
                Observation::Entry { ref entry, cause, matter } => {
                    match *entry {
                        Entry::Answered { question, answer: Answer::Pick(it), .. } => self.picks.push((question, it)),
                        _ => self.picks.clear(),
                    }
                    if let Entry::Pending { item, ability: Some(ability), .. } = *entry {
                        self.memory.note_ability(item, ability);
                    }
                    Teller { log: &mut self.log, memory: &self.memory, quotes: &self.quotes, cause }
                        .tell(entry, matter);
                }
            }
        }
    }
}
