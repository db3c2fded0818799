//! Setting up a game (110-118).

use rift_ir::{Action, Zone};

use crate::actions::GameAction;
use crate::machine::Frame;
use crate::{Answer, CardId, Entity, Event, Events, Fault, Game, Library, Mode, PlayerId, Question, Thing};

/// What a player brings (103). The engine plays it as it is; whether it is legal is for others to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    pub legend: Option<CardId>,
    /// The further legends that its cards allow (103.1).
    pub legends: Vec<CardId>,
    pub champion: Option<CardId>,
    /// The Main Deck, without the Chosen Champion.
    pub main: Vec<CardId>,
    pub runes: Vec<CardId>,
    /// One of these is picked at random.
    pub battlefields: Vec<CardId>,
}

pub(crate) const OPENING_HAND: usize = 4;
const USUAL_LENGTH: usize = 16;
const MULLIGAN: usize = 2;

impl<'l> Game<'l> {
    /// Sets up a game with a deck for each seat. The first player is random unless one is given. It has no decision
    /// until the interpreter starts it.
    pub fn new(
        library: &'l Library,
        mode: Mode,
        decks: &[Deck],
        first: Option<PlayerId>,
        seed: u64,
    ) -> Result<Self, Fault> {
        let needed = mode.players().into();
        if decks.len() != needed {
            return Err(Fault::WrongNumberOfDecks { needed, given: decks.len() });
        }
        let mut game = Self::empty(library, mode, seed);
        game.objects.reserve(decks.iter().map(|deck| deck.main.len() + deck.runes.len() + 12).sum());
        game.reserve();
        let first =
            first.filter(|first| first.0 < mode.players()).unwrap_or_else(|| PlayerId(game.rng.u8(..mode.players())));
        (game.turn.first, game.turn.player, game.turn.regular) = (first, first, first);
        for (deck, player) in decks.iter().zip((0..).map(PlayerId)) {
            game.seat(player, deck);
            // With four players, the first brings no battlefield (490.4.b).
            if !deck.battlefields.is_empty() && (player != first || mode.battlefields() == mode.players()) {
                let battlefield = deck.battlefields[game.rng.u32(..deck.battlefields.len() as u32) as usize];
                game.add_battlefield(battlefield, player);
            }
        }
        game.offer_mulligans();
        game.refresh();
        Ok(game)
    }

    /// Makes the room that a usual game grows into.
    fn reserve(&mut self) {
        self.past.reserve(USUAL_LENGTH);
        self.stack.reserve(USUAL_LENGTH);
        self.chain.reserve(USUAL_LENGTH / 2);
        self.history.reserve(USUAL_LENGTH);
        self.decision.options.reserve(2 * USUAL_LENGTH);
        self.layers.instances.reserve();
    }

    pub(crate) fn offer_mulligans(&mut self) {
        for thing in self.in_turn_order(self.seated, self.turn.first).into_iter().rev() {
            self.stack.extend(thing.entity.player().map(|player| Frame::Mulligan { player, aside: Vec::new() }));
        }
    }

    fn seat(&mut self, player: PlayerId, deck: &Deck) {
        let (mut main, mut runes) = (deck.main.clone(), deck.runes.clone());
        self.rng.shuffle(&mut main);
        self.rng.shuffle(&mut runes);
        self.players[player.index()].champion = deck.champion;
        self.players[player.index()].legends.clone_from(&deck.legends);
        let (hand, rest) = main.split_at(OPENING_HAND.min(main.len()));
        let zones = [
            (deck.legend.as_slice(), Zone::Board),
            (deck.champion.as_slice(), Zone::ChampionZone),
            (hand, Zone::Hand),
            (rest, Zone::Deck),
            (&runes, Zone::RuneDeck),
        ];
        for (cards, zone) in zones {
            self.spawn_all(cards, player, zone);
        }
    }

    /// 117. The game has not begun, so no ability sees these cards move.
    pub(crate) fn continue_mulligan(&mut self, player: PlayerId, mut aside: Vec<Thing>) {
        let answer = self.reply();
        if let Some(Answer::Pick(card)) = answer {
            aside.push(card.into());
        }
        if answer != Some(Answer::Done) && aside.len() < MULLIGAN {
            let mut options = self.new_options();
            options.push(Answer::Done);
            let hand = self.zone(player, Zone::Hand).filter(|card| !aside.contains(&card.id.into()));
            options.extend(hand.map(|card| Answer::Pick(Entity::Object(card.id))));
            self.stack.push(Frame::Mulligan { player, aside });
            return self.ask(player, Question::Mulligan, None, options);
        }
        self.rng.shuffle(&mut aside);
        let like = Event::by(Action::Draw, player);
        let drawn =
            self.zone(player, Zone::Deck).rev().take(aside.len()).map(|card| GameAction::DRAW.event(card, like));
        let recycled = aside
            .iter()
            .filter_map(|it| self.object(it.entity.object()?))
            .map(|card| GameAction::RECYCLE.event(card, like));
        for mut event in drawn.chain(recycled).collect::<Events>() {
            event.object().into_iter().for_each(|card| self.send(card, &mut event, None));
            self.log(|| crate::Entry::Happened(event));
        }
        for index in 0..self.players[player.index()].hand.len() {
            let card = self.at(self.players[player.index()].hand[index]).printed;
            self.count(|| crate::Tally::Drawn { player, card });
        }
        self.refresh();
    }
}
