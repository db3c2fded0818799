//! A cheap count of what cards did in a game, for statistics.

use rift_ir::Ability;

use crate::{CardId, Game, PlayerId};

#[derive(Clone, Copy, Debug)]
pub enum Tally<'l> {
    /// The opening hand counts, as it is after the mulligan.
    Drawn { player: PlayerId, card: CardId },
    /// A card or token was finalized.
    Played { player: PlayerId, card: CardId },
    /// A spell's instructions, a trigger or an activated ability was finalized, or a replacement applied. `card` has
    /// the ability, perhaps from an effect; `ability` is the outermost keyword or condition around it.
    Fired { card: CardId, ability: &'l Ability },
}

impl<'l> Game<'l> {
    pub fn start_tally(&mut self) {
        self.tally = Some(Vec::with_capacity(128));
    }

    /// Stops counting, and returns what was counted. A copy that looks ahead should do this.
    pub fn take_tally(&mut self) -> Vec<Tally<'l>> {
        self.tally.take().unwrap_or_default()
    }

    pub fn tally(&self) -> &[Tally<'l>] {
        self.tally.as_deref().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn count(&mut self, entry: impl FnOnce() -> Tally<'l>) {
        if let Some(tally) = &mut self.tally {
            tally.push(entry());
        }
    }

    pub(crate) fn count_firing(&mut self, source: crate::ObjectId, leaf: &crate::library::Leaf<'l>) {
        if let Some((object, &ability)) = self.objects.get(source.slot.index()).zip(leaf.nodes.first()) {
            let card = object.card;
            self.count(|| Tally::Fired { card, ability });
        }
    }
}
