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
    invitation: Invitation,
}

/// 489.8.a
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
    pub(crate) fn priority_holder(&self) -> PlayerId {
        let player = match (self.chain.last(), &self.showdown) {
            (Some(newest), _) => self.priority.holder.unwrap_or(self.at(newest.id.slot).controller),
            (None, Some(showdown)) => showdown.focus,
            (None, None) if self.priority.invitation == Invitation::Open => self.after(self.after(self.turn.player)),
            (None, None) => self.turn.player,
        };
        if self.seated.has(player) { player } else { self.after(player) }
    }

    pub(crate) fn pass(&mut self) {
        let next = self.after(self.priority_holder());
        if let Some(newest) = self.chain.last().map(|item| item.id) {
            (self.priority.holder, self.priority.passes) = (Some(next), self.priority.passes + 1);
            if self.priority.passes >= self.seated.count() {
                self.priority.restart();
                self.begin_resolving(newest);
            }
        } else if let Some(showdown) = &mut self.showdown {
            (showdown.focus, showdown.passes) = (next, showdown.passes + 1);
        } else {
            self.priority.invitation = Invitation::Declined;
        }
    }

    /// The chain has emptied, so the turn is open again (340.2).
    pub(crate) fn close_chain(&mut self) {
        self.priority.chain_exists = false;
        self.priority.restart();
        self.cleanup_due |= std::mem::take(&mut self.cleanup_deferred);
        if let Some(showdown) = self.showdown {
            let focus = if self.priority.passes_focus { self.after(showdown.focus) } else { showdown.focus };
            self.showdown = Some(super::Showdown { focus, passes: 0, ..showdown });
        }
    }
}
