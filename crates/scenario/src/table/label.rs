//! Words for the objects, answers and questions of a game, as a test would write them.

use rift_engine::{AbilityInfo, Answer, Deciding, Decision, Entity, Flags, Location, PlayerId, Question, Slot, Way};
use rift_ir::CardType;

use super::View;
use crate::{blank, words};

impl<'l> View<'_, 'l> {
    pub(crate) fn player(self, player: PlayerId) -> &'static str {
        words::player(player, self.game.mode())
    }

    pub(crate) fn whose(self, player: PlayerId) -> String {
        words::possessive(player, self.game.mode())
    }

    pub(crate) fn does(self, player: PlayerId, verb: &str) -> String {
        words::does(player, self.game.mode(), verb)
    }

    pub(crate) fn label(self, slot: Slot) -> String {
        let object = self.game.at(slot);
        if object.has(Flags::ABILITY) {
            return object
                .source()
                .map_or("an ability".to_owned(), |source| format!("{}'s ability", self.label(source.slot)));
        }
        let battlefield =
            self.game.battlefields().iter().zip(words::BATTLEFIELDS).find(|(it, _)| it.object.slot == slot);
        if let Some(word) = battlefield.map(|(_, word)| word).or_else(|| self.aliases.of(slot)) {
            return word.to_owned();
        }
        let card = self.game.card(object.printed);
        match card.name.strip_prefix("blank ") {
            Some(description) => format!("a {description}"),
            None if blank::is_blank(card) && object.is(CardType::Rune) => {
                format!("a {}", card.name.replace("Rune", "rune"))
            }
            None => format!("\"{}\"", card.name),
        }
    }

    pub(crate) fn ability_label(self, info: AbilityInfo<'l>) -> String {
        let source = self.label(info.source.slot);
        match (info.keyword, self.ability_number(info)) {
            (Some(keyword), _) => format!("{source}'s [{keyword}]"),
            (None, Some(nth @ 1..)) => format!("{source}'s ability {}", nth + 1),
            (None, _) => format!("{source}'s ability"),
        }
    }

    pub(crate) fn entity_label(self, entity: Entity) -> String {
        match entity {
            Entity::Object(id) | Entity::Buff(id, _) => self.label(id.slot),
            Entity::Player(player) => self.player(player).to_owned(),
            Entity::Base(player) => format!("{} base", self.whose(player)),
            Entity::Word(word) => format!("\"{}\"", self.game.word(word)),
        }
    }

    pub(crate) fn location_label(self, location: Location) -> String {
        self.entity_label(self.game.entity(location))
    }

    /// An answer as one of a list of options.
    pub(crate) fn option_label(self, answer: Answer) -> String {
        let label = |id: rift_engine::ObjectId| self.label(id.slot);
        match answer {
            Answer::Pass => "pass".to_owned(),
            Answer::EndTurn => "end the turn".to_owned(),
            Answer::Play { card } => format!("play {}", label(card)),
            Answer::Activate { source, nth: 0 } => format!("activate {}", label(source)),
            Answer::Activate { source, nth } => format!("activate {} ability {}", label(source), nth + 1),
            Answer::Hide { card, at } => {
                format!("hide {} at {}", label(card), self.location_label(Location::Battlefield(at)))
            }
            Answer::Move { to } => format!("move to {}", self.location_label(to)),
            Answer::Invite => "invite a teammate".to_owned(),
            Answer::ExhaustRune { rune } => format!("exhaust {}", label(rune)),
            Answer::RecycleRune { rune, .. } => format!("recycle {}", label(rune)),
            Answer::Concede { .. } => "concede".to_owned(),
            Answer::Yes => "accept".to_owned(),
            Answer::No => "decline".to_owned(),
            Answer::Pick(entity) => self.entity_label(entity),
            Answer::Decide { deciding: Deciding::ByHand, .. } => "decide by hand".to_owned(),
            Answer::Decide { deciding: Deciding::ByDefault, .. } => "decide by default".to_owned(),
            Answer::Total(_) => format!("pay {}", words::symbols(&self.game.offered_total(answer).unwrap_or_default())),
            Answer::Done if self.game.payment_due().is_some() => "pay".to_owned(),
            Answer::Done => "done".to_owned(),
            Answer::Place(location) => self.location_label(location),
            Answer::Mode(mode) => format!("mode {}", mode + 1),
            Answer::Number(number) => number.to_string(),
            Answer::Way(Way::Usual) => "the usual cost".to_owned(),
            Answer::Way(Way::Alternative { source, .. }) => format!("the alternative from {}", label(source)),
            Answer::Ability { source, subject, .. } => {
                let info = self.game.offered_ability(answer);
                let ability = info.map_or_else(|| format!("{}'s ability", label(source)), |it| self.ability_label(it));
                let other = subject.filter(|subject| subject.object().is_none_or(|id| id.slot != source.slot));
                other.map_or(ability.clone(), |subject| format!("{ability} for {}", self.entity_label(subject)))
            }
            Answer::Assign { unit, amount } => format!("{amount} to {}", label(unit)),
        }
    }

    pub(crate) fn options(self, decision: &Decision<'l>) -> String {
        let mut labels: Vec<_> = decision.options.iter().map(|&option| self.option_label(option)).collect();
        labels.dedup();
        labels.join(", ")
    }

    /// "you must choose for scout's ability".
    pub(crate) fn asking(self, decision: &Decision<'l>) -> String {
        let adding = self.game.payment_due().map(|due| format!("add resources to pay {}", words::symbols(&due)));
        let task = match decision.question {
            Question::Priority => return format!("{} priority", self.does(decision.player, "have")),
            Question::Mulligan => "choose cards to set aside",
            Question::Movers { .. } => "choose units to move",
            Question::Way => "choose how to pay",
            Question::OptionalCost { .. } => "accept or decline an optional cost",
            Question::Location => "choose a location",
            Question::Choose { .. } => "choose",
            Question::Mode { .. } => "choose a mode",
            Question::May => "accept or decline",
            Question::AddedCost => "accept or decline an added cost",
            Question::Total => "choose what to pay",
            Question::Payment => adding.as_deref().unwrap_or("pay"),
            Question::CostOrder => "choose which cost is paid next",
            Question::BatchOrder => "choose which comes next",
            Question::Number => "choose a number",
            Question::Counter => "choose whose the next counter is",
            Question::Word => "choose a word",
            Question::TriggerOrder => "order triggers",
            Question::Instance { .. } => "choose which event it triggered on",
            Question::Cap => "choose what it happens to, since it cannot happen to all",
            Question::EventOrder => "choose whose event is replaced first",
            Question::ReplacementOrder => "choose which replacement applies first",
            Question::CardOrder => "order cards",
            Question::Predict => "choose predicted cards to recycle",
            Question::Facedown => "choose a facedown card to lose",
            Question::Assign { .. } => "assign damage",
            Question::Showdown => "choose which showdown begins",
            Question::BurnOut => "choose who gains a point",
        };
        let source = decision.source.map_or(String::new(), |source| format!(" for {}", self.label(source.slot)));
        format!("{} must {task}{source}", self.player(decision.player))
    }
}
