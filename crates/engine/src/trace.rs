//! A record of everything that happens in a game, for tests, logs and coverage.

use std::cell::RefCell;

use rift_ir::{Ability, Effect, Name, Period, Resources};

use crate::observe::Observer;
use crate::{AbilityInfo, Answer, CardId, Event, FastPaths, Game, ObjectId, PlayerId, Question};

/// One thing that happened.
#[derive(Clone, Debug)]
pub enum Entry<'l> {
    /// A decision was answered. `settled` as in [`crate::Decision`].
    Answered {
        player: PlayerId,
        question: Question<'l>,
        answer: Answer,
        settled: bool,
    },
    /// A turn or a phase began.
    Began {
        period: Period,
        player: PlayerId,
    },
    /// A card or ability went on the chain as a pending item. `ability` is `None` for a card.
    Pending {
        item: ObjectId,
        controller: PlayerId,
        ability: Option<AbilityInfo<'l>>,
    },
    Finalized {
        item: ObjectId,
    },
    /// A pending item left the chain: it was declined, or could not be played (358.5, 403.4).
    Withdrawn {
        item: ObjectId,
    },
    Resolving {
        item: ObjectId,
    },
    /// The resources of one payment, even if there were none.
    Paid {
        player: PlayerId,
        resources: Resources,
    },
    /// An event took place.
    Happened(Event),
    /// A prohibition stopped an event.
    Forbidden(Event),
    Replaced {
        event: Event,
        by: ObjectId,
        ability: Option<&'l Ability>,
    },
    /// A replacement effect of `by` began to run, in the middle of whatever was under way.
    Interrupted {
        by: ObjectId,
    },
    /// The latest such effect is over.
    Resumed,
    /// A target was no longer legal (359.3.e).
    Mistargeted {
        item: Option<ObjectId>,
        target: crate::Entity,
    },
    /// The layers changed an object's Might.
    Might {
        unit: ObjectId,
        from: i32,
        to: i32,
    },
    Gained {
        object: ObjectId,
        keyword: Name,
    },
    Lost {
        object: ObjectId,
        keyword: Name,
    },
    /// An object became a copy of a card, or stopped being one, or a token replaced it.
    Became {
        object: ObjectId,
        card: CardId,
    },
    /// Control of an object or of a battlefield changed.
    Controlled {
        object: ObjectId,
        by: Option<PlayerId>,
    },
    /// A delayed ability was created.
    Established {
        source: ObjectId,
    },
    /// A conquer gives a card in place of the Final Point (473.1.b.1).
    NoFinalPoint(Event),
    ExtraTurn {
        player: PlayerId,
    },
    Removed {
        player: PlayerId,
    },
    Won {
        player: PlayerId,
    },
    /// A part of a card took effect.
    Used(Part<'l>),
}

/// A part of a card's IR, identified by its address in the library.
#[derive(Clone, Copy, Debug)]
pub enum Part<'l> {
    /// An instruction that did something, or a structure (`If`, `May`, `Sequence`...) that was entered.
    Effect(&'l Effect),
    /// A passive that applied, a replacement that replaced, a trigger or activated ability that was finalized, or a
    /// keyword whose expansion did so. For the keywords that the engine implements: one that made a difference.
    Ability(&'l Ability),
}

/// Queries note the passives that they use, and they only borrow the game.
pub(crate) type Trace<'l> = Option<Box<RefCell<Recorded<'l>>>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recorded<'l> {
    entries: Vec<Entry<'l>>,
    pub observer: Option<Observer<'l>>,
}

impl<'l> Game<'l> {
    /// Starts recording what happens.
    pub fn start_trace(&mut self) {
        self.trace.get_or_insert_default().get_mut().entries.clear();
        self.set_fast_paths(FastPaths::Avoided);
        // The passives that already apply are noted as they are applied again.
        self.touch(crate::library::Reads::STRUCTURE);
        self.refresh();
    }

    /// Stops recording, as a copy that is used to look ahead should.
    pub fn stop_trace(&mut self) {
        self.trace = None;
        self.set_fast_paths(FastPaths::Taken);
    }

    /// Takes what has been recorded since the last call.
    pub fn take_trace(&mut self) -> Vec<Entry<'l>> {
        self.trace.as_mut().map(|trace| std::mem::take(&mut trace.get_mut().entries)).unwrap_or_default()
    }

    #[inline]
    pub fn log(&self, entry: impl FnOnce() -> Entry<'l>) {
        if let Some(trace) = &self.trace {
            self.write(trace, entry());
        }
    }

    #[cold]
    fn write(&self, trace: &RefCell<Recorded<'l>>, entry: Entry<'l>) {
        // Finding out who sees what notes the permissions that it uses, so the trace is not borrowed meanwhile.
        let observer = trace.borrow_mut().observer.take_if(|_| !matches!(entry, Entry::Used(_)));
        if let Some(mut observer) = observer {
            observer.note(self, &entry);
            trace.borrow_mut().observer = Some(observer);
        }
        trace.borrow_mut().entries.push(entry);
    }

    /// Notes that an ability made a difference.
    #[inline]
    pub(crate) fn used(&self, leaf: &crate::library::Leaf<'l>) {
        if let Some(trace) = &self.trace {
            trace.borrow_mut().entries.extend(leaf.nodes.iter().map(|&node| Entry::Used(Part::Ability(node))));
        }
    }
}
