//! Plays a probe's game: at random, with a leaning toward the card being probed.

use fastrand::Rng;
use rift_engine::{Answer, Entity, Game, Location, ObjectId, Question};
use rift_ir::{Name, Zone};

use super::EARLY;
use super::board::Dice;
use super::needs::Needs;

/// The weights of the kinds of answer. Each game draws its own, so that some games are hasty and some patient.
pub(super) struct Policy {
    card: Name,
    /// How many turns after the first are played.
    pub turns: u32,
    /// Playing or activating the card.
    subject: u32,
    other: u32,
    movement: u32,
    end_turn: u32,
    pass: u32,
    /// Declining, or closing a choice.
    refusal: u32,
    /// Picking the card, where any other pick has 10.
    favour: u32,
}

impl Policy {
    pub(super) fn new(card: Name, needs: &Needs, misses: u32, rng: &mut Rng) -> Self {
        let mut draw = |weights: &[u32]| rng.pick(weights).copied().unwrap_or(1);
        Self {
            card,
            turns: if needs.waits() {
                draw(&[1, 2, 4])
            } else if misses < EARLY {
                0
            } else {
                draw(&[0, 0, 2])
            },
            subject: draw(&[3, 30, 200]),
            other: draw(&[3, 10, 30]),
            movement: if needs.fights() { draw(&[10, 40, 200]) } else { draw(&[1, 3, 20]) },
            end_turn: if needs.waits() { draw(&[3, 20, 100]) } else { draw(&[1, 1, 5]) },
            pass: draw(&[20, 60, 400]),
            refusal: draw(&[1, 3, 10]),
            favour: draw(&[5, 30, 100]),
        }
    }

    pub(super) fn answer(&self, game: &Game<'_>, rng: &mut Rng) -> Option<Answer> {
        let decision = game.decision()?;
        let mut options = decision.options.clone();
        if matches!(decision.question, Question::Priority) {
            options.extend(game.resource_options().into_iter().filter(|it| matches!(it, Answer::Activate { .. })));
        }
        let weights: Vec<_> = options.iter().map(|&option| self.weight(game, decision.question, option)).collect();
        let mut roll = rng.u32(..weights.iter().sum::<u32>().max(1));
        let mut is_rolled = |weight: u32| roll.checked_sub(weight).map(|rest| roll = rest).is_none();
        options.into_iter().zip(weights).find(|&(_, weight)| is_rolled(weight)).map(|(option, _)| option)
    }

    /// An answer that starts nothing new.
    pub(super) fn wind_down(&self, game: &Game<'_>, rng: &mut Rng) -> Option<Answer> {
        let can_pass = game.decision()?.options.contains(&Answer::Pass);
        if can_pass { Some(Answer::Pass) } else { self.answer(game, rng) }
    }

    fn weight(&self, game: &Game<'_>, question: Question<'_>, option: Answer) -> u32 {
        let is_subject = |id: ObjectId| {
            let object = game.at(id.slot);
            game.card(if object.is_transformed { object.printed } else { object.card }).name == self.card
        };
        let bears_subject = |id: ObjectId| {
            let mut board = game.zone(game.at(id.slot).controller, Zone::Board);
            is_subject(id) || board.any(|it| it.host() == Some(id) && is_subject(it.id))
        };
        match option {
            Answer::Play { card: id } | Answer::Hide { card: id, .. } | Answer::Activate { source: id, .. } => {
                let card = game.card(game.at(id.slot).card);
                match () {
                    () if is_subject(id) => self.subject,
                    () if card.name == "blank card" => 1,
                    () => self.other,
                }
            }
            Answer::Move { to: Location::Battlefield(0) } => self.movement,
            Answer::Move { .. } => self.movement.div_ceil(3),
            Answer::EndTurn => self.end_turn,
            Answer::Pass => self.pass,
            Answer::Done if matches!(question, Question::Movers { .. }) => 20,
            Answer::No | Answer::Done => self.refusal,
            Answer::Pick(Entity::Object(id)) if bears_subject(id) => self.favour,
            Answer::Invite => 0,
            _ => 10,
        }
    }
}
