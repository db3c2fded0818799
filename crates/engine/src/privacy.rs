//! What each player may know (128).

use rift_ir::{Action, Zone};

use crate::Scope;
use crate::layers::Instance;
use crate::library::{Class, keyword};
use crate::{CardId, Event, Flags, Game, Object, PlayerId, Slot};

impl Game<'_> {
    /// Whether a player may see an object's face.
    pub fn sees(&self, player: PlayerId, object: &Object) -> bool {
        let permitted = || {
            let look = crate::actions::GameAction::new(Action::Look).event(object, Event::by(Action::Look, player));
            // Sight is given of the cards in a zone, and not of all cards like them.
            let is_there = |(permit, its): &(&Instance, Scope)| {
                permit
                    .leaf
                    .events()
                    .iter()
                    .filter_map(|event| event.subject.as_ref())
                    .all(|it| its.has(it, object.into()))
            };
            self.rules_scope()
                .find(Class::PERMIT, &look, &[])
                .filter(is_there)
                .inspect(|(it, _)| self.used(it.leaf))
                .count()
                > 0
        };
        match object.zone {
            _ if self.over && object.zone == Zone::Facedown => true,
            Zone::Hand | Zone::Facedown if object.controller == player => true,
            Zone::Hand | Zone::Facedown | Zone::Deck | Zone::RuneDeck => {
                object.shown_to.has(player) || (self.layers.summary.permits.has(Action::Look) && permitted())
            }
            _ => true,
        }
    }

    /// One game that this could be, as far as a player can tell: the cards hidden from them are dealt anew among the
    /// hidden places, and the future is reseeded. It depends on nothing that they cannot see but the deck lists.
    pub fn imagined_by(&self, player: PlayerId, seed: u64) -> Self {
        let mut game = self.clone();
        game.stop_trace();
        (game.tally, game.by_hand) = (None, Default::default());
        game.house.iter_mut().for_each(|house| house.forget_results());
        (game.seed, game.rng) = (seed, fastrand::Rng::with_seed(seed));
        for owner in self.players() {
            for is_rune_deck in [false, true] {
                let is_hidden = |it: &&Object| {
                    it.owner == owner
                        && (it.zone == Zone::RuneDeck) == is_rune_deck
                        && !it.has(Flags::GONE)
                        && !game.sees(player, it)
                };
                let hidden: Vec<_> = game.objects.iter().filter(is_hidden).map(|it| (it.id.slot, it.printed)).collect();
                game.deal_anew(&hidden);
            }
        }
        game.refresh();
        game.changes.clear();
        game.cleanup_due = self.cleanup_due;
        game
    }

    fn deal_anew(&mut self, hidden: &[(Slot, CardId)]) {
        let mut cards: Vec<CardId> = hidden.iter().map(|&(_, card)| card).collect();
        cards.sort_unstable();
        self.rng.shuffle(&mut cards);
        // A facedown card is most likely one with Hidden, so those are dealt first.
        let (facedown, others): (Vec<_>, Vec<_>) =
            hidden.iter().map(|it| it.0).partition(|&it| self.at(it).zone == Zone::Facedown);
        for slot in facedown.into_iter().chain(others) {
            let hides = |&card: &CardId| self.library.definition(card).text.keywords.has(keyword::HIDDEN);
            let likely = cards.iter().position(hides).filter(|_| self.at(slot).zone == Zone::Facedown);
            let card = cards.swap_remove(likely.unwrap_or(cards.len() - 1));
            self.reprint(self.at(slot).id, card);
        }
    }
}
