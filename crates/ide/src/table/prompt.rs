//! The pending decision, as buttons.

use rift_compiler::text::Field;
use rift_engine::{Answer, Decision, Entity, Game, Question};
use rift_english::render::Phrases;
use serde::Serialize;
use ts_rs::TS;

use super::passing;
use super::scene::{Onlooker, Sight};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct Prompt {
    question: String,
    options: Vec<Choice>,
    /// Adding resources first, and changing who decides. They are numbered on from `options`.
    further: Vec<Choice>,
    can_resolve: bool,
}

#[derive(Serialize, TS)]
struct Choice {
    label: String,
    /// The piece on the table that stands for it.
    piece: Option<usize>,
}

impl Prompt {
    pub fn new<'l>(onlooker: &Onlooker<'_, 'l>, decision: &Decision<'l>) -> Self {
        let (session, game) = (onlooker.session, onlooker.game());
        let source = decision.source.map(|source| game.card(game.at(source.slot).card));
        let phrases = || source.map(|card| Phrases::new(card, Field::Text, onlooker.set.vocabulary()));
        let detailed = |words: String, detail: Option<String>| match detail {
            Some(detail) => format!("{words}: {detail}"),
            None => words,
        };
        let choice = |&answer: &Answer| {
            let mode = match (decision.question, answer) {
                (Question::Mode { modes }, Answer::Mode(mode)) => modes.get(usize::from(mode)),
                _ => game.offered_step(answer),
            };
            let wording = mode.and_then(|mode| Some(phrases()?.of(mode)?.to_owned()));
            Choice { label: detailed(session.option(answer), wording), piece: piece(game, answer) }
        };
        let detail = match decision.question {
            Question::OptionalCost { keyword: Some(keyword), .. } => Some(format!("[{keyword}]")),
            Question::OptionalCost { cost, .. } => phrases().and_then(|phrases| Some(phrases.of(cost)?.to_owned())),
            Question::Assign { remaining } => Some(format!("{remaining} left")),
            _ => None,
        };
        Self {
            question: detailed(session.question(decision), detail),
            options: decision.options.iter().map(choice).collect(),
            further: game.further_options().iter().map(choice).collect(),
            can_resolve: onlooker.sight == Sight::Everything && passing(game).is_some(),
        }
    }
}

fn piece(game: &Game<'_>, answer: Answer) -> Option<usize> {
    let object = match answer {
        Answer::Play { card } | Answer::Hide { card, .. } => card,
        Answer::ExhaustRune { rune } | Answer::RecycleRune { rune, .. } => rune,
        Answer::Activate { source, .. } | Answer::Ability { source, .. } => source,
        Answer::Pick(Entity::Object(object) | Entity::Buff(object, _)) | Answer::Assign { unit: object, .. } => object,
        Answer::Move { to: location } | Answer::Place(location) => game.entity(location).object()?,
        _ => return None,
    };
    Some(object.slot.index())
}
