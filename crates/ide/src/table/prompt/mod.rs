//! The pending decision, put to the person who has to take it.

mod option;
mod question;

use std::mem::discriminant;

pub(super) use option::changed_total;
use rift_engine::{Answer, Decision, Entity, Game, Matter, ObjectId, Question};
use rift_ir::{CardType, Zone};
use serde::Serialize;
use ts_rs::TS;

use super::Onlooker;
use super::scene::Places;
use super::text::{Text, capitalized, text};

#[derive(Serialize, TS)]
pub(super) struct Prompt {
    /// The player who is asked.
    who: String,
    question: Text,
    /// The card's words, and what else bears on the answer.
    notes: Vec<Text>,
    /// The pieces that have been picked for it so far.
    picked: Vec<usize>,
    options: Vec<Choice>,
    /// Adding resources first, and changing who decides. They are numbered on from `options`.
    further: Vec<Choice>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PromptOption")]
struct Choice {
    label: Text,
    /// The pieces on the table that stand for it.
    pieces: Vec<usize>,
    /// Passing, ending the turn or closing a list.
    moves_on: bool,
    #[serde(skip)]
    answer: Answer,
}

struct Asking<'a, 'l> {
    onlooker: &'a Onlooker<'l>,
    game: &'a Game<'l>,
    decision: &'a Decision<'l>,
    matter: Matter<'l>,
}

impl Prompt {
    /// There is none unless the viewer is the one who decides.
    pub fn new<'l>(onlooker: &Onlooker<'l>, game: &Game<'l>, places: &Places) -> Option<Self> {
        let decision = game.decision().filter(|it| onlooker.memory.viewer.knows_hand_of(it.player))?;
        // Whoever is asked whether to use a card of theirs is shown it, though it be in their deck (370.1.c.1).
        let hidden_source = decision
            .source
            .and_then(|id| game.object(id))
            .filter(|it| it.owner == decision.player && onlooker.memory.known(it.id).is_none());
        let shown = hidden_source.map(|source| {
            let mut onlooker = onlooker.clone();
            onlooker.memory.show(*source);
            onlooker
        });
        let asking = Asking { onlooker: shown.as_ref().unwrap_or(onlooker), game, decision, matter: game.matter() };
        let (question, mut notes) = asking.question();
        let picked = asking.picked();
        if !picked.is_empty() {
            let names = picked.iter().map(|it| onlooker.memory.entity(*it, Some(decision.player)).into());
            notes.push(text!["chosen so far: ", Text::list(names.collect())]);
        }
        Some(Self {
            who: capitalized(onlooker.memory.seating.name(decision.player)),
            question: question.sentence(),
            notes: notes.into_iter().map(Text::sentence).collect(),
            picked: picked.iter().filter_map(|it| places.of(it.object()?)).collect(),
            options: asking.choices(&decision.options, places),
            further: asking.choices(&game.further_options(), places),
        })
    }

    pub fn answer(&self, option: usize) -> Option<Answer> {
        self.options.iter().chain(&self.further).nth(option).map(|choice| choice.answer)
    }
}

impl Asking<'_, '_> {
    fn picked(&self) -> Vec<Entity> {
        let is_this = |question: &Question<'_>| match (*question, self.decision.question) {
            (Question::Choose { choice }, Question::Choose { choice: asked }) => std::ptr::eq(choice, asked),
            (question, asked) => discriminant(&question) == discriminant(&asked),
        };
        // One player's mulligan ends with an event or with `Done`, so none of these picks are another's.
        self.onlooker.picks.iter().filter(|(question, _)| is_this(question)).map(|(_, it)| *it).collect()
    }

    /// No two have the same label, and their order tells nothing of a deck's or a hand's.
    fn choices(&self, answers: &[Answer], places: &Places) -> Vec<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        for &answer in answers {
            let (label, object) = (self.label(answer).capitalized(), self.object_of(answer));
            let piece = object.and_then(|id| places.of(id));
            let is_one_of_alike = object.is_some_and(|id| self.is_interchangeable(id));
            match choices.iter_mut().find(|it| is_one_of_alike && it.label == label) {
                Some(alike) => alike.pieces.extend(piece),
                None => {
                    let moves_on = matches!(answer, Answer::Pass | Answer::EndTurn | Answer::Done);
                    choices.push(Choice { label, pieces: piece.into_iter().collect(), moves_on, answer });
                }
            }
        }
        let is_unordered = |choice: &Choice| {
            let object = self.object_of(choice.answer).and_then(|id| self.game.object(id));
            matches!(choice.answer, Answer::Pick(_)) && object.is_some_and(|it| !it.zone.is_public())
        };
        choices.sort_by_cached_key(|it| {
            (it.moves_on, it.answer == Answer::No, is_unordered(it).then(|| it.label.clone()))
        });
        let labels: Vec<_> = choices.iter().map(|choice| choice.label.clone()).collect();
        for (place, choice) in choices.iter_mut().enumerate() {
            let count = |among: &[Text]| among.iter().filter(|label| **label == labels[place]).count();
            if count(&labels) > 1 {
                choice.label =
                    text![labels[place].clone(), format!(" ({} of {})", count(&labels[..=place]), count(&labels))];
            }
            choice.pieces.sort_unstable();
        }
        choices
    }

    /// Whether any other that is described alike would do as well.
    fn is_interchangeable(&self, id: ObjectId) -> bool {
        let is_in_play = |zone| matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown);
        let is_ability = matches!(self.decision.question, Question::TriggerOrder | Question::ReplacementOrder);
        let known = self.onlooker.memory.known(id).filter(|_| !is_ability);
        known.is_some_and(|it| it.object.is(CardType::Rune) || !is_in_play(it.object.zone))
    }

    fn object_of(&self, answer: Answer) -> Option<ObjectId> {
        match answer {
            Answer::Play { card } | Answer::Hide { card, .. } => Some(card),
            Answer::ExhaustRune { rune } | Answer::RecycleRune { rune, .. } => Some(rune),
            Answer::Activate { source, .. } | Answer::Ability { source, .. } => Some(source),
            Answer::Pick(Entity::Object(it) | Entity::Buff(it, _)) | Answer::Assign { unit: it, .. } => Some(it),
            Answer::Move { to: location } | Answer::Place(location) => self.game.entity(location).object(),
            _ => None,
        }
    }
}
