//! What each answer would do.

use rift_engine::{Answer, Deciding, Decision, Entity, Flags, Game, Location, ObjectId, Question, Way};
use rift_ir::{CardType, Effect, Resources, Zone};
use rift_scenario::describe_resources;

use super::Asking;
use crate::table::text::{Text, counted, quoted, text};

impl Asking<'_, '_> {
    pub(super) fn label(&self, answer: Answer) -> Text {
        let (game, memory, quotes) = (self.game, &self.onlooker.memory, &self.onlooker.quotes);
        let own = |id| memory.mention(memory.known(id), Some(self.decision.player));
        let saying = |words: Option<String>| words.map(|words| format!(": {}", quoted(&words)));
        match answer {
            Answer::Pass => "pass".into(),
            Answer::EndTurn => "end the turn".into(),
            Answer::Play { card } => {
                let prices: Vec<_> = self.prices(card).iter().map(describe_resources).collect();
                let cost = (!prices.is_empty()).then(|| format!(" for {}", prices.join(" or ")));
                text!["play ", own(card), self.origin(card), cost]
            }
            Answer::Hide { card, at } => {
                text!["hide ", own(card), self.origin(card), " at ", memory.location(Location::Battlefield(at))]
            }
            Answer::Activate { source, nth } => {
                let ability = game.activated_abilities(source).get(usize::from(nth)).and_then(|it| it.ability);
                text!["use ", own(source), self.origin(source), saying(quotes.ability(ability))]
            }
            Answer::Move { to } => text!["move units to ", memory.location(to)],
            Answer::Invite => "let your teammate act".into(),
            Answer::ExhaustRune { rune } => text!["exhaust ", own(rune), " for [1]"],
            Answer::RecycleRune { rune, domain } => {
                text!["recycle ", own(rune), self.state(rune), format!(" for [{}]", domain.letter())]
            }
            Answer::Concede { .. } => "concede".into(),
            Answer::Decide { deciding: Deciding::ByHand, .. } => "ask me how each cost is paid".into(),
            Answer::Decide { deciding: Deciding::ByDefault, .. } => "pay costs for me".into(),
            Answer::Total(_) => text!["pay ", game.offered_total(answer).as_ref().map(describe_resources)],
            Answer::Yes | Answer::No => self.yes_or_no(answer),
            Answer::Done => self.done().into(),
            Answer::Pick(Entity::Word(word)) => {
                let word = game.word(word);
                let mut cards = game.library().cards().chain(game.library().tokens());
                if cards.any(|(_, card)| card.name == word) {
                    Text::card(word.to_string(), &word)
                } else {
                    word.as_str().into()
                }
            }
            Answer::Pick(Entity::Object(id)) => text![self.object(id), self.surcharge(answer)],
            Answer::Pick(entity) => text![memory.entity(entity, None), self.surcharge(answer)],
            Answer::Place(location) => text![memory.location(location), self.surcharge(answer)],
            Answer::Mode(nth) => {
                let mode = match self.decision.question {
                    Question::Mode { modes } => modes.get(usize::from(nth)),
                    _ => game.offered_step(answer),
                };
                let words = mode.and_then(|mode| quotes.instruction(mode));
                text![words.unwrap_or(format!("option {}", nth + 1)), self.surcharge(answer)]
            }
            Answer::Number(number) => text![number.to_string(), self.surcharge(answer)],
            Answer::Way(Way::Usual) => text!["the usual way", self.total(answer)],
            Answer::Way(Way::Alternative { source, .. }) => {
                let words = saying(game.offered_way(answer).and_then(|it| quotes.ability(it.ability)));
                text!["as ", memory.object(source), " offers", self.total(answer), words]
            }
            Answer::Ability { source, subject, .. } => {
                let Some(ability) = game.offered_ability(answer) else { return memory.object(source) };
                let is_other = |it: &Entity| it.object().is_none_or(|id| id.slot != source.slot);
                let subject = subject.filter(is_other).filter(|_| self.matter.event.is_none());
                let subject = subject.map(|it| match it {
                    Entity::Object(id) => memory.mention(
                        memory.known(id).or_else(|| {
                            memory.known(memory.came_from(id.slot).filter(|it| it.zone == Zone::Board)?.id)
                        }),
                        None,
                    ),
                    _ => memory.entity(it, None),
                });
                let words = memory.known(source).and_then(|_| saying(quotes.ability(ability.ability)));
                text![memory.ability_name(ability, None), subject.map(|it| text![" for ", it]), words]
            }
            Answer::Assign { unit, amount } => text![format!("{amount} damage to "), self.object(unit)],
        }
    }

    /// What each way of playing a card costs. The usual one may not be among them.
    fn prices(&self, card: ObjectId) -> Vec<Resources> {
        let mut game = self.game.clone();
        game.stop_trace();
        let has_begun = rift_interpreter::answer(&mut game, Answer::Play { card }).is_ok();
        let is_its_way = |it: &&Decision<'_>| {
            matches!(it.question, Question::Way) && it.source.is_some_and(|it| it.slot == card.slot)
        };
        let mut prices: Vec<_> = match game.decision().filter(|_| has_begun).filter(is_its_way) {
            Some(ways) => ways.options.iter().filter_map(|way| game.total_with(*way)).collect(),
            None => self.game.cost_of(card).into_iter().collect(),
        };
        prices.dedup();
        prices
    }

    fn yes_or_no(&self, answer: Answer) -> Text {
        let is_payment = matches!(self.decision.question, Question::AddedCost)
            || self.matter.ability.is_none() && matches!(self.matter.effect, Some(Effect::Unless { .. }));
        let word = match (answer, is_payment) {
            (Answer::Yes, true) => "pay",
            (Answer::Yes, false) => "yes",
            (_, true) => "do not pay",
            (_, false) => "no",
        };
        text![word, matches!(self.decision.question, Question::OptionalCost { .. }).then(|| self.total(answer))]
    }

    fn done(&self) -> String {
        match (self.decision.question, self.picked().len()) {
            (Question::Payment, _) => "pay the rest for me".to_owned(),
            (Question::BatchOrder, _) => "leave the order as it is".to_owned(),
            (Question::Mulligan, 0) => "keep this hand".to_owned(),
            (Question::Mulligan, picked) => format!("swap {}", counted(picked, "card")),
            (Question::Movers { .. }, picked) => format!("move {}", counted(picked, "unit")),
            (Question::Predict, 0) => "recycle nothing".to_owned(),
            (Question::Predict, picked) => format!("recycle {}", counted(picked, "card")),
            (Question::Mode { .. }, _) => "choose no more".to_owned(),
            (_, 0) => "choose none".to_owned(),
            (_, _) => "choose no more".to_owned(),
        }
    }

    /// An object with whatever tells it from the other options: whose it is, where, and in what state.
    fn object(&self, id: ObjectId) -> Text {
        let (memory, player) = (&self.onlooker.memory, self.decision.player);
        let Some(object) = self.game.object(id) else { return memory.object(id) };
        let known = memory.known(id);
        let at = object.location.map(|at| text![" at ", memory.location(at)]);
        match object.zone {
            Zone::Board if object.is(CardType::Battlefield) => memory.object(id),
            Zone::Board if object.is(CardType::Rune) => text![memory.object(id), self.state(id)],
            Zone::Board => text![memory.object(id), at, self.state(id)],
            Zone::Chain => {
                let item = self.game.chain().into_iter().find(|item| item.id == id);
                item.map_or_else(|| memory.object(id), |item| self.onlooker.item(&item))
            }
            Zone::Facedown if known.is_some() => text![memory.object(id), ", facedown", at],
            Zone::Facedown => text![memory.seating.whose(object.controller), " facedown card", at],
            Zone::Hand if object.owner == player && matches!(self.decision.question, Question::Mulligan) => {
                memory.mention(known, Some(player)).into()
            }
            zone => {
                text![memory.mention(known, Some(object.controller)), " in ", memory.seating.zone(object.owner, zone)]
            }
        }
    }

    fn state(&self, id: ObjectId) -> Option<String> {
        let object = self.game.object(id)?;
        let states = [
            object.is(CardType::Unit).then(|| format!("{} [M]", object.might)),
            (object.damage > 0).then(|| format!("{} damage", object.damage)),
            object.has(Flags::EXHAUSTED).then(|| "exhausted".to_owned()),
        ];
        let states: Vec<_> = states.into_iter().flatten().collect();
        (!states.is_empty()).then(|| format!(" ({})", states.join(", ")))
    }

    /// Where a card is used from, unless that is a hand or the board.
    fn origin(&self, id: ObjectId) -> Option<Text> {
        let (memory, object) = (&self.onlooker.memory, self.game.object(id)?);
        match object.zone {
            Zone::Hand | Zone::Board => None,
            Zone::Facedown => Some(text![" from facedown at ", memory.location(object.location?)]),
            zone => Some(text![" from ", memory.seating.zone(object.owner, zone)]),
        }
    }

    fn total(&self, answer: Answer) -> Option<String> {
        Some(format!(", for {}", describe_resources(&self.game.total_with(answer)?)))
    }

    /// What the play comes to, if the answer changes that.
    fn surcharge(&self, answer: Answer) -> Option<String> {
        let total = describe_resources(&changed_total(self.game, answer)?);
        let reason = if let Answer::Pick(Entity::Object(id)) = answer { self.deflect_of(id) } else { None };
        Some(format!(", paying {total} in all{}", reason.map_or(String::new(), |it| format!(" with its [{it}]"))))
    }
}

/// What the play that is being made comes to with a choice, unless it costs that anyway.
pub(in crate::table) fn changed_total(game: &Game<'_>, choice: Answer) -> Option<Resources> {
    game.total_with(choice).filter(|total| Some(total) != game.total_with(Answer::Done).as_ref())
}
