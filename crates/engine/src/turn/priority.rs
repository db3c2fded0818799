//! Who may act (311-313), and passing (339, 347.2).

use crate::{Game, PlayerId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Priority {
    /// Who has priority on the chain. `None` is the controller of its newest item (337.4).
    holder: Option<PlayerId>,
    passes: u32,
    pub chain_exists: bool,
    /// Whether focus passes when this chain has emptied (346.1).
    pub passes_focus: bool,
    /// That of the item of this chain that resolved last.
    pub generation: u32,
    invitation: Invitation,
}

/// 491.8.a
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Invitation {
    #[default]
    None,
    Open,
    Declined,
}

impl Priority {
    /// The chain has changed, so everyone must pass again.
    pub fn restart(&mut self) {
        (self.holder, self.passes) = (None, 0);
    }

    pub fn may_invite(&self) -> bool {
        self.invitation == Invitation::None
    }

    pub fn invite(&mut self) {
        self.invitation = Invitation::Open;
    }

    pub fn acted(&mut self) {
        self.invitation = Invitation::None;
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn priority_holder(&self) -> PlayerId {
        let player = match (self.chain.last(), &self.showdown) {
            (Some(newest), _) => self.priority.holder.unwrap_or(self.at(newest.id.slot).controller),
            (None, Some(showdown)) => showdown.focus,
            (None, None) if self.priority.invitation == Invitation::Open => self.after(self.after(self.turn.player)),
            (None, None) => self.turn.player,
        };
        if self.seated.has(player) { player } else { self.after(player) }
    }

    /// An Add ability has come and gone. Priority stays (430.2.a), but the passes before it no longer count (339.1).
    pub(crate) fn note_added_item(&mut self) {
        self.priority.passes = 0;
        self.showdown.iter_mut().for_each(|showdown| showdown.passes = 0);
    }

    pub(crate) fn pass(&mut self) {
        let next = self.after(self.priority_holder());
        if !self.chain.is_empty() {
            (self.priority.holder, self.priority.passes) = (Some(next), self.priority.passes + 1);
        } else if let Some(showdown) = &mut self.showdown {
            (showdown.focus, showdown.passes) = (next, showdown.passes + 1);
        } else {
            self.priority.invitation = Invitation::Declined;
        }
    }

    /// Hands on the priority and focus of a player who is about to be removed, and forgets a pass of theirs (652.5).
    pub(super) fn pass_on_from(&mut self, leaver: PlayerId) {
        let (holder, next) = (self.priority_holder(), self.after(leaver));
        let has_passed = |holder: PlayerId, passes: u32| {
            holder != leaver
                && std::iter::successors(Some(leaver), |&it| Some(self.after(it)))
                    .take(passes as usize + 1)
                    .any(|it| it == holder)
        };
        let passes = self.priority.passes - u32::from(has_passed(holder, self.priority.passes));
        self.showdown = self.showdown.map(|it| super::Showdown {
            focus: if it.focus == leaver { next } else { it.focus },
            passes: it.passes - u32::from(has_passed(it.focus, it.passes)),
            ..it
        });
        if !self.chain.is_empty() {
            (self.priority.holder, self.priority.passes) = (Some(if holder == leaver { next } else { holder }), passes);
        }
    }

    /// Resolves the newest item if everyone has passed (339.1), and otherwise gives the next player priority.
    pub(crate) fn continue_chain(&mut self) {
        match self.chain.last().filter(|_| self.priority.passes >= self.seated.count()).map(|item| item.id) {
            Some(newest) => {
                self.priority.restart();
                self.begin_resolving(newest);
            }
            None => self.offer_priority(),
        }
    }

    /// The chain has emptied, so the turn is open again (340.2).
    pub(crate) fn close_chain(&mut self) {
        (self.priority.chain_exists, self.priority.generation) = (false, 0);
        self.priority.restart();
        self.cleanup_due |= std::mem::take(&mut self.cleanup_deferred);
        if let Some(showdown) = self.showdown {
            let focus = if self.priority.passes_focus { self.after(showdown.focus) } else { showdown.focus };
            self.showdown = Some(super::Showdown { focus, passes: 0, ..showdown });
        }
    }
}
