//! Adding resources (430).

use rift_ir::{Action, Price, Spending};

use crate::events::{Cause, Details};
use crate::play::Reserve;
use crate::{Event, Game, PlayerId};

impl<'l> Game<'l> {
    /// Adds resources to the performer's pool (430).
    pub fn add(&mut self, price: &Price, only: Option<&'l Spending>) -> bool {
        let scope = self.scope();
        let funds = scope.performer().and(scope.price(price)).map(crate::play::Funds::from);
        let Some(funds) = funds.filter(|funds| funds.total() > 0) else { return false };
        let event = Event { amount: funds.total(), ..scope.event(Action::Add) };
        self.propose([event].into_iter().collect(), self.cause(Some(Details::Resources(funds, only))));
        true
    }

    pub(crate) fn add_to_pool(&mut self, player: PlayerId, cause: &Cause<'l>) {
        let Some(&Details::Resources(funds, only)) = cause.details.as_deref() else { return };
        match only.zip(cause.context) {
            Some((only, index)) => self.reserves.push(Reserve { player, funds, only, head: self.contexts[index].head }),
            None => self.players[player.index()].pool.funds.add(funds),
        }
    }
}
