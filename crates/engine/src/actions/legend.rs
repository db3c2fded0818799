//! Creating one of a deck's further legends, for a duration (174.2.b, 440.3).

use rift_ir::{Action, CardType, Duration, Zone};

use crate::layers::Fixed;
use crate::{CardId, Entity, Event, Game, ObjectId};

/// The change that an added legend carries for its duration. The legend exists for as long as the change does.
const EXISTS: Fixed<'static> = Fixed::Type(CardType::Legend);

impl<'l> Game<'l> {
    fn absent_legends(&self) -> impl Iterator<Item = (CardId, Entity)> {
        let player = self.scope().decider();
        // 440.3.c
        let exists = move |card| self.board().any(|it| it.printed == card && it.owner == player);
        let absent = self.players[player.index()].legends.iter().filter(move |&&card| !exists(card));
        absent.filter_map(|&card| Some((card, Entity::Word(self.library.word_id(self.card(card).name)?))))
    }

    /// The names of the legends that the performer could add for a duration.
    pub fn addable_legends(&self, duration: &'l Duration) -> Vec<Entity> {
        self.absent_legends().filter(|_| self.expiry(duration).is_some()).map(|(_, name)| name).collect()
    }

    /// Adds the legend of this name to the performer's Legend Zone, ready.
    pub fn add_legend(&mut self, name: Entity, duration: &'l Duration) -> bool {
        let card = self.absent_legends().find(|it| it.1 == name).map(|(card, _)| card);
        let (Some(card), Some(expiry)) = (card, self.expiry(duration)) else { return false };
        let (player, like) = (self.scope().decider(), self.scope().event(Action::Enter));
        let id = self.spawn(card, player, Zone::Board);
        self.add_modification(id, EXISTS, expiry);
        self.added_legends.push(id);
        let entered = Event { subject: Some(id.into()), ..like };
        self.record(&entered, &self.cause(None));
        self.announce(&[entered]);
        true
    }

    /// An added legend ceases to exist once its duration has ended.
    #[cold]
    pub(crate) fn end_added_legends(&mut self) {
        let lasts = |game: &Self, id: ObjectId| {
            game.modifications.iter().any(|it| it.to == id && matches!(it.change, Fixed::Type(CardType::Legend)))
        };
        while let Some(index) = self.added_legends.iter().position(|&id| !lasts(self, id)) {
            let id = self.added_legends.remove(index);
            if self.on_board(id).is_some() {
                self.cease(id);
                self.refresh();
            }
        }
    }
}
