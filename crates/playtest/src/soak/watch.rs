//! Random play, with what must be true of a game checked after every answer.

use std::hash::BuildHasher;

use fastrand::Rng;
use rift_engine::{Answer, Decision, Entry, Flags, Game, Object, ObjectId, PlayerId, Question};
use rift_ir::{Action, Node, Rule, Walk, Zone};
use rustc_hash::FxBuildHasher;

use crate::play::Driver;
use crate::run::subseed;
use crate::{Fault, FaultKind};

/// The checks that copy the game are made after one answer in this many.
const SAMPLING: u32 = 16;

pub(super) struct Watcher<'l> {
    rng: Rng,
    /// A copy that records a trace, as tests and replays do, and is given the same answers. Now and then it is
    /// replaced by its own clone.
    twin: Option<Game<'l>>,
    /// The card or ability that a player has begun to play of their own accord.
    begun: Option<ObjectId>,
    /// Whether some card of this game lets a player look at hidden cards for a while.
    permits_looking: bool,
    /// Whether some card of this game shows off.
    shows_off: bool,
}

impl Default for Watcher<'_> {
    fn default() -> Self {
        Self { rng: Rng::with_seed(0), twin: None, begun: None, permits_looking: false, shows_off: false }
    }
}

impl<'l> Driver<'l> for Watcher<'l> {
    fn begin(&mut self, game: &Game<'l>) -> Result<(), Fault> {
        let mut twin = game.clone();
        twin.start_trace();
        rift_interpreter::start(&mut twin)?;
        let permits = |node| matches!(node, Node::Rule(Rule::Permit { event, .. }) if event.action == Action::Look);
        let mut cards: Vec<_> = game.objects().iter().map(|object| object.card).collect();
        cards.sort_unstable();
        cards.dedup();
        let shows_off = cards
            .iter()
            .any(|&card| game.card(card).contains_node(|node| matches!(node, Node::Rule(Rule::ShowOff { .. }))));
        let permits_looking = cards.into_iter().any(|card| game.card(card).contains_node(permits));
        *self = Self {
            rng: Rng::with_seed(subseed(game.seed(), 0)),
            twin: Some(twin),
            begun: None,
            permits_looking,
            shows_off,
        };
        Ok(())
    }

    fn choose(&mut self, _: &Game<'l>, decision: &Decision<'l>) -> usize {
        self.rng.u32(..decision.options.len() as u32) as usize
    }

    fn follow(&mut self, game: &Game<'l>, option: usize) -> Result<(), Fault> {
        if let Some(broken) = game.broken_invariant() {
            return Err(Fault::new(FaultKind::Invariant, broken));
        }
        let is_sampled = self.rng.u32(..SAMPLING) == 0;
        if let Some(mut twin) = self.twin.take() {
            if let Some(&answer) = twin.decision().and_then(|decision| decision.options.get(option)) {
                rift_interpreter::answer(&mut twin, answer)?;
            }
            self.check_completion(&mut twin)?;
            require(game.outline() == twin.outline(), FaultKind::Divergence, "a copy of the game went another way")?;
            self.twin = Some(if is_sampled { twin.clone() } else { twin });
        }
        let Some(decision) = game.decision() else {
            return require(!game.winners().is_empty(), FaultKind::Invariant, "the game ended without a winner");
        };
        self.check_view(game, decision)?;
        if is_sampled { check_imagining(game, decision.player, self.rng.u64(..)) } else { Ok(()) }
    }
}

impl<'l> Watcher<'l> {
    /// Whatever is offered with priority can be played to the end.
    fn check_completion(&mut self, twin: &mut Game<'l>) -> Result<(), Fault> {
        let mut is_beginning = false;
        for entry in twin.take_trace() {
            match entry {
                Entry::Answered { question: Question::Priority, answer, .. } => {
                    (is_beginning, self.begun) =
                        (matches!(answer, Answer::Play { .. } | Answer::Activate { .. }), None);
                }
                Entry::Pending { item, .. } if is_beginning => (is_beginning, self.begun) = (false, Some(item)),
                // A death in the cleanup before its choices may rightly leave it without a target (319.3).
                Entry::Happened(event) if event.action == Action::Kill && event.with.is_none() => self.begun = None,
                Entry::Withdrawn { item } if self.begun == Some(item) => {
                    let name = twin.card(twin.at(item.slot).card).name;
                    let message = format!("\"{name}\" was offered, and then could not be played");
                    return Err(Fault::new(FaultKind::DeadEnd, message));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A player with priority sees no deck, and no other player's hand or facedown card (128), and is offered no card
    /// that they cannot see.
    fn check_view(&self, game: &Game<'l>, decision: &Decision<'l>) -> Result<(), Fault> {
        let player = decision.player;
        let is_blind =
            |answer: &Answer| matches!(answer, Answer::Play { card } if !game.sees(player, game.at(card.slot)));
        require(!decision.options.iter().any(is_blind), FaultKind::Privacy, "a player may play a card unseen")?;
        if self.permits_looking || !matches!(decision.question, Question::Priority) {
            return Ok(());
        }
        // A card that is shown off stays revealed until what showed it has resolved (425.1.a.3).
        let may_be_shown = self.shows_off && game.chain_len() > 0;
        let is_secret = |object: &&Object| match object.zone {
            Zone::Hand if may_be_shown => false,
            Zone::Hand | Zone::Facedown => object.controller != player,
            zone => matches!(zone, Zone::Deck | Zone::RuneDeck),
        };
        let mut secrets = game.objects().iter().filter(|object| !object.has(Flags::GONE)).filter(is_secret);
        require(!secrets.any(|it| game.sees(player, it)), FaultKind::Privacy, "a player sees a hidden card")
    }
}

/// What a bot is shown does not depend on which hidden card is where.
fn check_imagining(game: &Game<'_>, player: PlayerId, seed: u64) -> Result<(), Fault> {
    let [one, other] = [game, &game.imagined_by(player, !seed)].map(|game| game.imagined_by(player, seed));
    let is_same = one.objects().iter().map(looks).eq(other.objects().iter().map(looks));
    require(is_same, FaultKind::Privacy, "a bot's view depends on cards that are hidden from it")
}

fn looks(it: &Object) -> u64 {
    FxBuildHasher.hash_one((
        it.card,
        it.controller,
        it.zone,
        it.location,
        it.flags.bits(),
        it.might,
        it.damage,
        it.buffs,
    ))
}

fn require(holds: bool, kind: FaultKind, message: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(kind, message)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::example::{LIBRARY, duel};

    /// Tells the watcher one answer, and gives the game what `twist` makes of it.
    struct Liar(Watcher<'static>, usize, fn(usize, usize) -> usize);

    impl Driver<'static> for Liar {
        fn begin(&mut self, game: &Game<'static>) -> Result<(), Fault> {
            self.0.begin(game)
        }

        fn choose(&mut self, game: &Game<'static>, decision: &Decision<'static>) -> usize {
            self.1 = self.0.choose(game, decision);
            self.2(self.1, decision.options.len())
        }

        fn follow(&mut self, game: &Game<'static>, _: usize) -> Result<(), Fault> {
            self.0.follow(game, self.1)
        }
    }

    fn fault(twist: fn(usize, usize) -> usize) -> Option<FaultKind> {
        duel(1).play(&LIBRARY, &mut Liar(Watcher::default(), 0, twist)).result.err().map(|fault| fault.kind)
    }

    #[test]
    fn a_copy_that_goes_another_way_is_noticed() {
        assert_eq!(fault(|option, _| option), None);
        assert_eq!(fault(|option, options| (option + 1) % options), Some(FaultKind::Divergence));
    }

    #[test]
    fn a_panic_ends_only_its_game() {
        assert_eq!(fault(|_, options| options), Some(FaultKind::Panic));
    }
}
