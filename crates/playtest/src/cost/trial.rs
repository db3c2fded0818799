//! The games of a study.
//!
//! Both players have the same deck in the same order, but that one has the card where the other has a rival. Then they
//! change seats. So two cards that are worth the same come out even, and little but the cards can tell the sides apart.

use fastrand::Rng;
use rift_engine::{CardId, Deck, Game, Library, Mode, Pace, PlayerId, Position, Spot, Tally};
use rift_ir::{Name, Zone};
use rustc_hash::FxHashSet;

use super::DEAREST;
use super::decks::Built;
use super::pool::{CardPool, Known};
use crate::abilities::{self, AbilityId};
use crate::bot::Bots;
use crate::play::{EARLY, play_out};
use crate::series::Kit;
use crate::{Bot, Error, Fault};

/// How much dearer the card is in the second half of a deal.
pub(super) const STEP: u32 = 2;
/// Two costs, each from both seats.
pub(super) const GAMES_IN_A_DEAL: u64 = 4;

/// Decks that are ready to be played with the card at any cost.
#[derive(Debug)]
pub(super) struct Trial {
    library: Library,
    /// By Energy cost.
    versions: Vec<Version>,
    /// Each has the first version, and its rivals.
    decks: Vec<(Deck, Vec<CardId>)>,
    /// The texts of the card's abilities that can fire.
    pub abilities: Vec<String>,
}

#[derive(Debug)]
struct Version {
    card: CardId,
    abilities: Vec<AbilityId>,
}

/// One shuffle, played at two costs.
#[derive(Clone, Debug)]
pub(super) struct Deal {
    pub rival: Name,
    /// The lower cost.
    pub cost: u32,
    /// At the lower cost and at the higher, from each seat.
    pub games: [[Outcome; 2]; 2],
}

/// How a game went for the player with the card.
#[derive(Clone, Debug, Default)]
pub(super) struct Outcome {
    /// In points at the end. It tells more than who won, and always has the winner ahead.
    pub lead: i32,
    pub card: Usage,
    pub rival: Usage,
    /// For each of [`Trial::abilities`].
    pub fired: Vec<bool>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub drawn: bool,
    pub played: bool,
}

impl Trial {
    pub(super) fn new(pool: &CardPool<'_>, subject: &Known<'_>, built: &[Built]) -> Result<Self, Error> {
        let mut seen = FxHashSet::from_iter([subject.card.name]);
        let names = built.iter().flat_map(|it| it.deck.cards().chain(it.rivals.iter().copied()));
        let others = names.filter(|name| seen.insert(*name)).filter_map(|name| pool.set.card(&name));
        let mut document = pool.set.document_of(std::iter::once(subject.entry).chain(others));
        // The versions all keep the card's name, which its text or another card's may mention.
        let at_cost = |energy| {
            let mut card = subject.card.clone();
            card.cost.iter_mut().for_each(|cost| cost.energy = energy);
            card
        };
        document.cards.splice(..1, (0..=DEAREST).map(at_cost));
        let library = Library::new(document)?;
        let (mut versions, mut texts) = (Vec::new(), Vec::new());
        for (id, card) in library.index().cards().take_while(|(_, card)| card.name == subject.card.name) {
            let abilities;
            (abilities, texts) = abilities::that_fire(subject.entry, card).into_iter().unzip();
            versions.push(Version { card: id, abilities });
        }
        let ready = |it: &Built| {
            let rivals = it.rivals.iter().filter_map(|name| library.find(name)).collect();
            Ok((Kit::new(&it.deck, &library)?.deck, rivals))
        };
        let decks = built.iter().map(ready).collect::<Result<_, Error>>()?;
        Ok(Self { library, versions, decks, abilities: texts })
    }

    /// The decks take turns, and each one's rivals.
    pub(super) fn play(&self, nth: u64, cost: u32, bot: Bot, seed: u64) -> Result<Deal, Fault> {
        let (lap, place) = (nth as usize / self.decks.len(), nth as usize % self.decks.len());
        let (deck, rivals) = &self.decks[place];
        let rival = rivals[(lap + 2 * place) % rivals.len()];
        let deck = self.shuffled(deck, &mut Rng::with_seed(seed));
        let play = |cost: u32, seat: u8| {
            let (version, seat) = (&self.versions[cost as usize], PlayerId(seat));
            let card_of = |player| if player == seat { version.card } else { rival };
            let mut game = Fault::catching(|| Ok(self.game(&deck, card_of, seed)))?;
            play_out(&mut game, &mut Bots::new([bot; 2].into_iter()), &mut Vec::new())?;
            Ok::<_, Fault>(Outcome::of(&game, seat, version, rival))
        };
        let games = [[play(cost, 0)?, play(cost, 1)?], [play(cost + STEP, 0)?, play(cost + STEP, 1)?]];
        Ok(Deal { rival: self.library.index().card(rival).name, cost, games })
    }

    fn is_subject(&self, card: CardId) -> bool {
        card.index() < self.versions.len()
    }

    /// The top card is first, and every copy of the card is early.
    fn shuffled(&self, deck: &Deck, rng: &mut Rng) -> Deck {
        let mut deck = deck.clone();
        [&mut deck.main, &mut deck.runes, &mut deck.battlefields].into_iter().for_each(|pile| rng.shuffle(pile));
        deck.main.sort_by_key(|&card| !self.is_subject(card));
        rng.shuffle(&mut deck.main[..EARLY]);
        deck
    }

    fn game(&self, deck: &Deck, card_of: impl Fn(PlayerId) -> CardId, seed: u64) -> Game<'_> {
        let mut position = Position::new(&self.library, Mode::Duel, seed);
        for (player, &battlefield) in (0..2).map(PlayerId).zip(&deck.battlefields) {
            let piles = [
                (deck.legend.as_slice(), Spot::Legend),
                (deck.champion.as_slice(), Spot::In(Zone::ChampionZone)),
                (&deck.main, Spot::In(Zone::Deck)),
                (&deck.runes, Spot::In(Zone::RuneDeck)),
            ];
            for (cards, spot) in piles {
                for &card in cards.iter().rev() {
                    position.add(if self.is_subject(card) { card_of(player) } else { card }, player, spot);
                }
            }
            deck.legends.iter().for_each(|&legend| position.add_further_legend(player, legend));
            position.add_battlefield(battlefield, player);
        }
        position.set_turn_player(PlayerId(0));
        position.start_with_mulligans();
        let mut game = position.finish();
        game.set_pace(Pace::Choices);
        game
    }
}

impl Outcome {
    fn of(game: &Game<'_>, seat: PlayerId, version: &Version, rival: CardId) -> Self {
        let other = PlayerId(1 - seat.0);
        let (lead, most) = (game.points(seat).saturating_sub(game.points(other)), Mode::Duel.victory_score());
        let lead = match [seat, other].map(|player| game.winners().has(player)) {
            [true, false] => lead.clamp(1, most),
            [false, true] => lead.clamp(-most, -1),
            _ => 0,
        };
        let usage = |of: (PlayerId, CardId)| Usage {
            drawn: game.tally().iter().any(|it| matches!(*it, Tally::Drawn { player, card } if (player, card) == of)),
            played: game.tally().iter().any(|it| matches!(*it, Tally::Played { player, card } if (player, card) == of)),
        };
        let has_fired = |&id: &AbilityId| {
            game.tally().iter().any(|it| matches!(it, Tally::Fired { ability, .. } if AbilityId::of(ability) == id))
        };
        let fired = version.abilities.iter().map(has_fired).collect();
        Self { lead, card: usage((seat, version.card)), rival: usage((other, rival)), fired }
    }
}

impl Deal {
    /// The lead at its two costs, each over both seats.
    pub(super) fn leads(&self) -> [f64; 2] {
        self.games.each_ref().map(|[first, second]| f64::from(first.lead + second.lead) / 2.0)
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.games.iter().flatten()
    }
}
