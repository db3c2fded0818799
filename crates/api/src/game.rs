use rift_engine::Fault;

use crate::{Choice, Decision, Deck, Error, Marks, Object, Player, Zone};

/// A game under the Core Rules. It runs by itself from one decision to the next, paying costs and taking any decision
/// that has only one answer. A clone is cheap, and plays on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Game<'c>(pub(crate) rift_engine::Game<'c>);

/// A mode of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Two players.
    Duel,
    /// Three players, each for themselves.
    Skirmish,
    /// Four players, each for themselves.
    War,
    /// Seats 0 and 2 against seats 1 and 3.
    Teams,
}

/// Who takes the small choices of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deciding {
    /// The game does, in the way that costs the player least.
    #[default]
    ByDefault,
    /// Each is a [`Decision`]: what a discount takes off, which runes and Add abilities pay, and the order of a cost's
    /// steps and of runes that are recycled together.
    ByHand,
}

impl<'c> Game<'c> {
    /// Deals a game with a deck for each seat, up to its first mulligan. The seed settles everything that is random.
    ///
    /// # Errors
    /// [`Error::Setup`] if the mode takes another number of decks, or they are of different [`crate::Cards`].
    pub fn new(mode: Mode, decks: &[Deck<'c>], seed: u64) -> Result<Self, Error> {
        let cards = decks.first().ok_or_else(|| Error::Setup("no deck was given".to_owned()))?.cards;
        if decks.iter().any(|deck| !std::ptr::eq(deck.cards, cards)) {
            return Err(Error::Setup("the decks are not all of the same compiled cards".to_owned()));
        }
        let mode = match mode {
            Mode::Duel => rift_engine::Mode::Duel,
            Mode::Skirmish => rift_engine::Mode::Skirmish,
            Mode::War => rift_engine::Mode::War,
            Mode::Teams => rift_engine::Mode::Teams,
        };
        let lists: Vec<_> = decks.iter().map(|deck| deck.list.clone()).collect();
        let mut game = rift_engine::Game::new(&cards.library, mode, &lists, None, seed).map_err(error)?;
        rift_interpreter::start(&mut game).map_err(error)?;
        Ok(Self(game))
    }

    /// What the game waits on. There is none once it is over.
    pub fn decision(&self) -> Option<Decision> {
        self.0.decision().map(|decision| Decision::new(&self.0, decision))
    }

    /// Answers the pending decision with one of its choices, and runs the game up to the next.
    ///
    /// # Errors
    /// [`Error::NoSuchChoice`] if the decision does not offer it, and [`Error::Fault`] if the game cannot go on.
    pub fn answer(&mut self, choice: &Choice) -> Result<(), Error> {
        let is_listed = self.0.decision().is_some_and(|decision| decision.options.contains(&choice.answer));
        if !is_listed && !self.0.resource_options().contains(&choice.answer) {
            return Err(Error::NoSuchChoice);
        }
        rift_interpreter::answer(&mut self.0, choice.answer).map_err(error)
    }

    /// Says from now on who takes the small choices of a player, such as which runes pay. A player who is not in this
    /// game is ignored.
    pub fn set_deciding(&mut self, player: Player, deciding: Deciding) {
        let deciding = match deciding {
            Deciding::ByDefault => rift_engine::Deciding::ByDefault,
            Deciding::ByHand => rift_engine::Deciding::ByHand,
        };
        if self.seats(player) {
            self.0.set_deciding(player.0, deciding);
        }
    }

    /// The winning player or team. It is empty until the game is over.
    pub fn winners(&self) -> Vec<Player> {
        self.0.winners().iter().map(Player).collect()
    }

    /// Every player who began the game, in seat order.
    pub fn players(&self) -> Vec<Player> {
        (0..self.0.mode().players()).map(|seat| Player(rift_engine::PlayerId(seat))).collect()
    }

    /// How many turns have begun.
    pub fn turn(&self) -> u32 {
        self.0.turn_number()
    }

    /// A player's points. A player who is not in this game has none.
    pub fn points(&self, player: Player) -> i32 {
        if self.seats(player) { self.0.points(player.0) } else { 0 }
    }

    /// A player's counters and statuses.
    pub fn marks(&self, player: Player) -> Marks {
        if self.seats(player) { Marks(self.0.marks(rift_engine::Entity::Player(player.0))) } else { Marks::default() }
    }

    /// What a player has in a zone, whether or not the rules let anyone see it. A deck is listed from the bottom.
    pub fn objects(&self, player: Player, zone: Zone) -> Vec<Object> {
        let objects = self.seats(player).then(|| self.0.zone(player.0, zone.to_ir()));
        objects.into_iter().flatten().map(|object| Object::new(&self.0, object)).collect()
    }

    fn seats(&self, player: Player) -> bool {
        player.0.0 < self.0.mode().players()
    }
}

fn error(fault: Fault) -> Error {
    match fault {
        Fault::WrongNumberOfDecks { .. } => Error::Setup(fault.to_string()),
        _ => Error::Fault(fault.to_string()),
    }
}
