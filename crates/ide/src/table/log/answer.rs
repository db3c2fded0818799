//! The choices that a log tells. Most are told by what comes of them.

use rift_engine::{Answer, Entity, Matter, PlayerId, Question, Way};
use rift_ir::Effect;

use super::Teller;
use super::lines::{Level, Line};
use crate::table::memory::Mention;
use crate::table::text::{Text, quoted, text};

impl<'l> Teller<'_, 'l> {
    /// Whether a player had a choice is told only to someone who knows their hand.
    pub(super) fn answer(
        &mut self,
        player: PlayerId,
        question: Question<'l>,
        answer: Answer,
        settled: bool,
        matter: Matter<'l>,
    ) {
        let memory = self.memory;
        let does = |verb: &str| memory.seating.does(player, verb);
        if self.cause.is_some_and(|source| memory.ability(source).is_none() && memory.known(source).is_none()) {
            return;
        }
        match (question, answer) {
            (_, Answer::EndTurn) => self.say(Line::plain(Level::Action, does("end the turn"))),
            (Question::Mulligan, _) if self.log.swapping == Some(player) => {}
            (Question::Mulligan, Answer::Done) => self.say(Line::plain(Level::Action, does("keep the opening hand"))),
            (Question::Mulligan, _) => {
                self.log.swapping = Some(player);
                self.say(Line::plain(Level::Action, does("take a mulligan")));
            }
            (Question::Choose { .. } | Question::Counter, Answer::Pick(entity)) => match memory.entity(entity, None) {
                Mention::Hidden => {}
                // What is picked from a hand or a deck is told by what happens to it.
                _ if entity.object().and_then(|id| memory.known(id)).is_some_and(|it| !it.object.zone.is_public()) => {}
                chosen => self.say(Line::after(Level::Detail, does("choose"), chosen)),
            },
            (_, Answer::Pick(word @ Entity::Word(_))) => self.detail(text![does("choose "), memory.entity(word, None)]),
            (_, Answer::Number(number)) => self.detail(format!("{} {number}", does("choose"))),
            (Question::Mode { modes }, Answer::Mode(nth)) => {
                let words = modes.get(usize::from(nth)).and_then(|mode| self.quotes.instruction(mode));
                let mode = words.map_or(format!("option {}", nth + 1), |words| quoted(&words));
                self.detail(format!("{} {mode}", does("choose")));
            }
            (Question::OptionalCost { keyword, .. }, Answer::Yes) => {
                let cost = keyword.map_or("the additional cost".to_owned(), |keyword| format!("for [{keyword}]"));
                self.detail(format!("{} {cost}", does("choose to pay")));
            }
            (Question::AddedCost, Answer::Yes) => self.detail(does("agree to pay the added cost")),
            (Question::AddedCost, _) => self.detail(does("do not pay the added cost")),
            (Question::Way, Answer::Way(Way::Alternative { source, .. })) => {
                self.detail(text![does("use the other way to pay that "), memory.object(source), " offers"]);
            }
            // The replacement is told as it applies.
            (Question::May, Answer::Yes) if matter.event.is_some() => {}
            (Question::May, _) => {
                let was_unable = settled && answer == Answer::No && memory.viewer.knows_hand_of(player);
                let (verb, offer): (_, Text) = match matter {
                    Matter { ability: Some(ability), event: Some(_), .. } => {
                        ("use ", memory.ability_name(ability, None))
                    }
                    Matter { ability: None, effect: Some(Effect::Unless { .. }), .. } => {
                        ("pay ", "to prevent it".into())
                    }
                    Matter { ability: None, effect: Some(effect), .. }
                        if let Some(words) = self.quotes.instruction(effect) =>
                    {
                        ("do this: ", quoted(&words).into())
                    }
                    _ => ("use ", "it".into()),
                };
                let decided = match answer {
                    Answer::Yes => does("choose to "),
                    _ if was_unable => format!("{} cannot ", memory.seating.name(player)),
                    _ => does("do not "),
                };
                self.detail(text![decided, verb, offer]);
            }
            _ => {}
        }
    }
}
