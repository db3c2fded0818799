//! A trace with what each player could see as it was written (128). A card's place at a later decision does not tell
//! that, since one step can take it through several zones.

use rift_ir::Action;

use crate::{Entry, Event, Game, Matter, Object, ObjectId, Players};

/// One step of an observed game.
#[derive(Clone, Debug)]
pub enum Observation<'l> {
    /// An object as it now is: it is new, or its life, zone, card, controller or audience has changed.
    Object { object: Object, seen_by: Players },
    /// The points of the player whose points the next entry changes, after it, and the Victory Score.
    Score { points: i32, victory: i32 },
    /// `cause` is what asked, for an answer, and otherwise the spell, ability or object whose effect was running.
    /// Only an answer has a `matter`.
    Entry { entry: Entry<'l>, cause: Option<ObjectId>, matter: Matter<'l> },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Observer<'l> {
    observations: Vec<Observation<'l>>,
    /// What was last reported of each slot.
    reported: Vec<(Object, Players)>,
}

impl<'l> Game<'l> {
    /// Starts a trace that is observed too.
    pub fn start_observing(&mut self) {
        self.start_trace();
        self.trace.iter_mut().for_each(|trace| trace.get_mut().observer = Some(Observer::default()));
    }

    /// Takes what has been observed since the last call, up to the present state of every object.
    pub fn take_observations(&mut self) -> Vec<Observation<'l>> {
        let Some(mut observer) = self.trace.as_mut().and_then(|trace| trace.get_mut().observer.take()) else {
            return Vec::new();
        };
        observer.look_at(self);
        let observations = std::mem::take(&mut observer.observations);
        if let Some(trace) = &mut self.trace {
            trace.get_mut().observer = Some(observer);
        }
        observations
    }
}

impl<'l> Observer<'l> {
    pub fn note(&mut self, game: &Game<'l>, entry: &Entry<'l>) {
        self.look_at(game);
        if let Entry::Happened(Event { action: Action::GAIN_POINTS | Action::LOSE_POINTS, by: Some(by), .. }) = *entry {
            self.observations.push(Observation::Score { points: game.points(by), victory: game.victory_score() });
        }
        let (cause, matter) = match entry {
            Entry::Answered { .. } => (game.decision.source, game.matter()),
            _ => (game.running(), Matter::default()),
        };
        self.observations.push(Observation::Entry { entry: entry.clone(), cause, matter });
    }

    fn look_at(&mut self, game: &Game<'l>) {
        let gist = |it: &Object| (it.id, it.zone, it.card, it.controller);
        for (slot, &object) in game.objects.iter().enumerate() {
            let mut seen_by = Players::default();
            let seats = (0..game.mode.players()).map(crate::PlayerId);
            seats.filter(|&player| game.sees(player, &object)).for_each(|player| seen_by.add(player));
            match self.reported.get_mut(slot) {
                Some((old, audience)) if gist(old) == gist(&object) && *audience == seen_by => continue,
                Some(old) => *old = (object, seen_by),
                None => self.reported.push((object, seen_by)),
            }
            self.observations.push(Observation::Object { object, seen_by });
        }
    }
}
