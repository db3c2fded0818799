//! What effects leave behind: changes to objects, delayed abilities (390), and when they end.

use std::num::NonZeroU32;

use rift_ir::{CardType, Change, Condition, Domain, EventPattern, Name, Period, Query, Var};

use crate::context::{Bindings, Bound, Head};
use crate::library::{Actions, Leaf, Reads};
use crate::query::{Count, Counted};
use crate::{CardId, Event, Game, KeywordId, ObjectId, PlayerId};

/// A change whose amounts and references have been worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fixed<'l> {
    Might(i32),
    Bonus(i32),
    SetMight(i32),
    Gain {
        leaf: &'l Leaf<'l>,
        value: i32,
        grantor: Option<ObjectId>,
    },
    Confer {
        leaf: &'l Leaf<'l>,
        value: i32,
    },
    Lose(Option<KeywordId>),
    /// It cannot gain a keyword.
    Bar(KeywordId),
    Copy(CardId),
    Tag(Name),
    Status(crate::MarkId),
    Type(CardType),
    Domain(Domain),
    Control(PlayerId),
}

/// A change that an effect made to one object.
#[derive(Clone, Debug)]
pub(crate) struct Modification<'l> {
    pub to: ObjectId,
    pub change: Fixed<'l>,
    pub expiry: Expiry<'l>,
    /// The passives with an earlier timestamp, if it can undo what they do (482.3).
    pub overrules: Vec<super::Key>,
}

/// Changes that wait for the next matching card that one of some players plays.
#[derive(Clone, Debug)]
pub(crate) struct Awaiting<'l> {
    pub players: crate::Players,
    pub card: &'l Query,
    /// What had been played already, and was yet to be finalized (420.5).
    pub earlier: Vec<ObjectId>,
    pub each: Option<Var>,
    pub changes: &'l [Change],
    pub head: Head,
    pub bindings: Bindings<'l>,
    pub expiry: Expiry<'l>,
}

/// A delayed ability.
#[derive(Clone, Debug)]
pub(crate) struct DelayedAbility<'l> {
    pub id: NonZeroU32,
    pub source: ObjectId,
    pub leaves: &'l [Leaf<'l>],
    pub head: Head,
    pub bindings: Bindings<'l>,
    pub expiry: Expiry<'l>,
    pub uses: Option<u32>,
    /// How much damage it has prevented to each unit (438.3).
    pub prevented: Vec<(Option<ObjectId>, i32)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Expiry<'l> {
    EndOf(Period),
    /// The end of the next such period that one of these players begins. An idle effect waits for it.
    Next {
        period: Period,
        of: crate::Players,
        is_idle: bool,
    },
    Until(&'l EventPattern, Box<Origin<'l>>),
    While(&'l Condition, Box<Origin<'l>>),
    /// When the cleanups after the current resolution are done.
    AfterCleanup,
    Never,
}

/// The effect that set a duration, which it is read as.
#[derive(Clone, Debug)]
pub(crate) struct Origin<'l> {
    pub head: Head,
    pub bindings: Bindings<'l>,
    /// The variable for the object that it is the duration of, until that is known.
    pub each: Option<Var>,
}

impl Fixed<'_> {
    pub fn touches(self) -> Reads {
        if matches!(self, Self::Might(_) | Self::Bonus(_)) { Reads::ARITHMETIC } else { Reads::STRUCTURE }
    }
}

impl<'l> Game<'l> {
    pub(crate) fn delayed(&self, id: NonZeroU32) -> Option<&DelayedAbility<'l>> {
        self.delayed.iter().find(|delayed| delayed.id == id)
    }

    pub(crate) fn add_modification(&mut self, to: ObjectId, change: Fixed<'l>, mut expiry: Expiry<'l>) {
        if let Expiry::Until(_, origin) | Expiry::While(_, origin) = &mut expiry {
            origin.bindings.things.extend(origin.each.take().map(|each| Bound::new(each, to.into())));
        }
        let watches = matches!(expiry, Expiry::Until(..) | Expiry::While(..));
        self.touch(if watches { Reads::STRUCTURE } else { change.touches() });
        if let Fixed::Copy(card) = change {
            self.keep_history_for(self.library.definition(card));
        }
        self.forget_uses(to, change);
        let overrules = self.passives_overruled_by(change);
        self.modifications.push(Modification { to, change, expiry, overrules });
    }

    /// Counts one use of an ability against its limit for the turn, and against the uses of a delayed ability.
    pub(crate) fn use_up(&mut self, instance: &super::Instance<'l>) {
        if instance.leaf.per_turn().is_some() {
            self.uses.push(instance.key());
        }
        self.use_up_delayed(instance);
    }

    pub(crate) fn use_up_delayed(&mut self, instance: &super::Instance<'l>) {
        let Some(index) = self.delayed.iter().position(|delayed| Some(delayed.id) == instance.delayed) else { return };
        if let Some(uses) = &mut self.delayed[index].uses {
            *uses = uses.saturating_sub(1);
            if *uses == 0 {
                self.delayed.remove(index);
                self.touch(Reads::STRUCTURE);
                self.refresh();
            }
        }
    }

    /// Whether an ability has not reached its limit for the turn.
    #[inline]
    pub(crate) fn has_uses(&self, leaf: &Leaf, key: impl FnOnce() -> super::Key) -> bool {
        leaf.per_turn().is_none_or(|limit| {
            let key = key();
            self.uses.iter().filter(|&&used| used == key).count() < limit as usize
        })
    }

    /// Whether anything lasts for a duration.
    #[inline]
    pub(crate) fn has_durations(&self) -> bool {
        !(self.modifications.is_empty() & self.delayed.is_empty() & self.awaiting.is_empty() & self.marks.is_none())
    }

    /// Makes the effects that were waiting for this period of the turn player's end with it.
    pub(crate) fn begin_last(&mut self, period: Period) {
        let all = self
            .modifications
            .iter_mut()
            .map(|it| &mut it.expiry)
            .chain(self.delayed.iter_mut().map(|it| &mut it.expiry));
        let all = all.chain(self.marks.iter_mut().flat_map(|it| &mut it.given).map(|it| &mut it.expiry));
        let mut wakes = false;
        for expiry in all.chain(self.awaiting.iter_mut().map(|it| &mut it.expiry)) {
            if let Expiry::Next { period: own, of, is_idle } = *expiry
                && own == period
                && of.has(self.turn.player)
            {
                (*expiry, wakes) = (Expiry::EndOf(period), wakes || is_idle);
            }
        }
        if wakes {
            self.touch(Reads::STRUCTURE);
        }
    }

    /// Ends the effects that last for a period.
    pub(crate) fn expire(&mut self, period: Period) {
        self.end_effects(|_, expiry| matches!(expiry, Expiry::EndOf(own) if *own == period));
        self.refresh();
        if !self.added_legends.is_empty() {
            self.end_added_legends();
        }
        if self.house.is_some() {
            self.end_banishments();
        }
    }

    pub(crate) fn expire_after_cleanup(&mut self) {
        self.end_effects(|_, expiry| matches!(expiry, Expiry::AfterCleanup));
        self.refresh();
    }

    /// Ends the effects that last until one of these events. This turn's history was `history` long before them.
    pub(crate) fn expire_on(&mut self, events: &[Event], history: usize) {
        self.end_effects(|game, expiry| match expiry {
            Expiry::Until(pattern, origin) => {
                let scope = game.scope_with(origin.head, &origin.bindings.things);
                let count = Count {
                    patterns: std::slice::from_ref(pattern),
                    before: &game.history[..history],
                    counted: Counted::Happened,
                };
                events.iter().enumerate().any(|(index, event)| {
                    !event.how.contains(crate::How::ANNOUNCED)
                        && scope.matches(pattern, event)
                        && scope.is_accompanied(pattern, event, events)
                        && (!pattern.is_nth() || scope.instances(count, pattern, events, index).is_some())
                })
            }
            _ => false,
        });
        self.refresh();
    }

    /// Ends the effects whose "for as long as" no longer holds, and returns whether there were any.
    pub(super) fn drop_lapsed(&mut self) -> bool {
        self.layers.summary.grants_read == Reads::all()
            && self.end_effects(|game, expiry| {
                let Expiry::While(condition, origin) = expiry else { return false };
                origin.each.is_none() && !game.scope_with(origin.head, &origin.bindings.things).holds(condition)
            })
    }

    /// The actions that end some duration, and what the "for as long as" durations and the derived statuses read.
    pub(super) fn expiries(&self) -> (Actions, Reads) {
        let all = self.modifications.iter().map(|it| &it.expiry).chain(self.delayed.iter().map(|it| &it.expiry));
        let all = all.chain(self.marks.iter().flat_map(|it| &it.given).map(|it| &it.expiry));
        let derived = if self.marks.as_ref().is_some_and(|it| it.has_derived) { Reads::all() } else { Reads::empty() };
        all.chain(self.awaiting.iter().map(|it| &it.expiry)).fold(
            (Actions::default(), derived),
            |(ends, reads), expiry| match expiry {
                Expiry::Until(pattern, _) => (ends | Actions::of(pattern.action), reads),
                Expiry::While(..) => (ends, Reads::all()),
                _ => (ends, reads),
            },
        )
    }

    #[inline]
    fn end_effects(&mut self, ends: impl Fn(&Self, &Expiry<'l>) -> bool) -> bool {
        let mut ended = Reads::empty();
        for index in (0..self.modifications.len()).rev() {
            if ends(self, &self.modifications[index].expiry) {
                ended |= self.modifications.remove(index).change.touches();
            }
        }
        for index in (0..self.delayed.len()).rev() {
            if ends(self, &self.delayed[index].expiry) {
                self.delayed.remove(index);
                ended |= Reads::STRUCTURE;
            }
        }
        for index in (0..self.awaiting.len()).rev() {
            if ends(self, &self.awaiting[index].expiry) {
                self.awaiting.remove(index);
            }
        }
        if self.marks.is_some() {
            ended |= self.end_statuses(&ends);
        }
        self.touch(ended);
        !ended.is_empty()
    }
}
