//! What is asked, why, and for how much.

use rift_engine::{Answer, Entity, Location, Matter, Object, ObjectId, Question};
use rift_english::render::Passage;
use rift_ir::{Ability, Effect, KeywordRule, Name, Zone};
use rift_scenario::describe_resources;

use super::Asking;
use crate::table::log::would;
use crate::table::quotes::Part;
use crate::table::text::{Text, quoted, text};

impl<'l> Asking<'_, 'l> {
    /// The question, and the notes under it.
    pub(super) fn question(&self) -> (Text, Vec<Text>) {
        let (memory, part) = (&self.onlooker.memory, self.part());
        let passage = self.passage(part);
        let source = self.source();
        let from_source = |task: Text| match source.clone() {
            Some(source) => text![source, ": ", task],
            None => task,
        };
        let card = || self.decision.source.map(|id| memory.mention(memory.known(id), Some(self.decision.player)));
        let event = self.matter.event.map(|event| would(&event, memory));
        let cost = passage.cost.as_deref().map(quoted);
        let instruction = passage.instruction.as_deref().map(quoted);
        let mut notes: Vec<Text> = passage.ability.iter().map(|words| quoted(words).into()).collect();
        notes.extend(part.and_then(|part| self.onlooker.quotes.action_around(part)).map(Text::from));
        let mut note = |words: &str| notes.push(words.into());
        let question = match self.decision.question {
            Question::Priority => return self.priority(),
            Question::Mulligan => {
                note("you draw that many new cards, and the old ones go under your deck");
                "choose up to two cards of the opening hand to swap".into()
            }
            Question::Movers { to } => {
                note("they move together, and are exhausted");
                text!["choose the units that move to ", memory.location(to)]
            }
            Question::Way => text!["how do you want to pay for ", card(), "?"],
            Question::OptionalCost { keyword: Some(keyword), .. } => {
                text!["use [", keyword.as_str(), "] for ", card(), "?"]
            }
            Question::OptionalCost { .. } => {
                text!["pay an additional cost for ", card(), cost.map(|it| format!(": {it}")), "?"]
            }
            Question::Location if self.matter.effect.is_some() => from_source("choose where".into()),
            Question::Location => text!["where do you want to play ", card(), "?"],
            Question::Choose { .. } => from_source(match (&passage.choice, instruction.or(cost)) {
                (Some(what), _) if is_description(what) => format!("choose {what}").into(),
                (_, Some(purpose)) => format!("choose {} for {purpose}", self.kind_of_options()).into(),
                (_, None) => "make a choice".into(),
            }),
            Question::Mode { .. } => from_source("choose what it does".into()),
            Question::May => match self.matter {
                Matter { effect: Some(Effect::Unless { .. }), ability: None, .. } => {
                    from_source(text!["prevent this", cost.map(|cost| format!(" at the cost of {cost}")), "?"])
                }
                Matter { ability: None, .. } if let Some(words) = instruction => {
                    from_source(format!("{words}. Do you want to?").into())
                }
                _ => {
                    let asked = text!["use ", source, cost.map(|cost| format!(", at the cost of {cost}")), "?"];
                    event.map_or(asked.clone(), |event| text![event, ". ", asked.capitalized()])
                }
            },
            Question::AddedCost if let Some(event) = event => {
                note("otherwise it does not happen");
                text![event, ", but ", source, " puts a cost on that", cost.map(|it| format!(": {it}")), ". Pay it?"]
            }
            Question::AddedCost => {
                notes.extend(self.deflecting());
                notes.push("if you do not pay, it leaves the chain and does nothing".into());
                let total = self.game.total_with(Answer::Yes).as_ref().map(describe_resources);
                text!["pay ", total.unwrap_or("the added cost".to_owned()), " for ", source, "?"]
            }
            Question::Total => from_source("choose what to pay".into()),
            Question::Payment => {
                let due = self.game.payment_due().as_ref().map(describe_resources);
                from_source(text!["choose the runes and abilities that pay ", due])
            }
            Question::CostOrder => from_source("choose the part of the cost that is paid next".into()),
            Question::BatchOrder => from_source("choose which of these goes first".into()),
            Question::Number => {
                from_source(text!["choose the amount", instruction.or(cost).map(|it| format!(" for {it}"))])
            }
            Question::Counter => from_source("choose who gets or loses the next counter".into()),
            Question::Word => from_source(text!["choose one", instruction.map(|it| format!(" for {it}"))]),
            Question::TriggerOrder => {
                note(
                    "the last one on the chain resolves first, so the one that you choose now resolves after the others",
                );
                "several abilities triggered at once. Choose the one that goes on the chain next".into()
            }
            Question::Instance { .. } => {
                from_source("several things happened at once. Choose the one that it triggered on".into())
            }
            Question::Cap => {
                from_source("an effect limits how many this can happen to. Choose one that it happens to".into())
            }
            Question::EventOrder => from_source("it could apply to several of these. Choose the first".into()),
            Question::ReplacementOrder => {
                notes = vec!["the others apply afterwards only if there is still something for them to replace".into()];
                text![event, ", and several abilities could step in. Choose the one that applies first"]
            }
            Question::CardOrder if self.picked().is_empty() => {
                from_source("choose the card that goes on top of the deck".into())
            }
            Question::CardOrder => from_source("choose the card that goes under that".into()),
            Question::Predict => {
                note("these are the top of the deck. Those that you choose go to the bottom, and the others stay");
                from_source("choose the cards to recycle".into())
            }
            Question::Facedown => {
                "there are too many facedown cards at a battlefield. Choose one to put in the trash".into()
            }
            Question::Assign { remaining } if source.is_some() => {
                from_source(format!("divide the {remaining} damage that is left").into())
            }
            Question::Assign { remaining } => {
                note("each unit must be given lethal damage before the next is given any");
                format!("{remaining} combat damage is left to assign. Choose the next unit").into()
            }
            Question::Showdown => "several battlefields are contested. Choose where the showdown begins first".into(),
            Question::BurnOut => "the deck has run out. Choose the opponent who gains a point".into(),
        };
        (question, notes)
    }

    fn priority(&self) -> (Text, Vec<Text>) {
        let (game, onlooker) = (self.game, self.onlooker);
        let can_act = self.decision.options.len() > 1;
        if let Some(top) = game.chain().last() {
            let next = if can_act { " is about to resolve. React to it, or pass" } else { " is about to resolve" };
            let words = onlooker.words_of_item(game, top).map(Text::from);
            return (text![onlooker.item(top), next], words.into_iter().collect());
        }
        let Some(showdown) = game.showdown() else {
            let task = if can_act {
                "play a card, move units or end the turn"
            } else {
                "there is nothing left to do but end the turn"
            };
            return (task.into(), Vec::new());
        };
        let (kind, then) = match showdown.combat {
            Some(_) => ("combat", "once everyone passes, the units there deal their damage"),
            None => ("showdown", "once everyone passes, the player with units there takes control of it"),
        };
        let here = onlooker.memory.location(Location::Battlefield(showdown.battlefield));
        (
            text!["there is a ", kind, " at ", here, can_act.then_some(". Play an Action or a Reaction, or pass")],
            vec![then.into()],
        )
    }

    /// The card or ability that asks.
    fn source(&self) -> Option<Text> {
        let memory = &self.onlooker.memory;
        match self.matter {
            Matter { ability: Some(ability), event: Some(_), .. } => Some(memory.ability_name(ability, None)),
            _ => self.decision.source.map(|source| memory.object(source)),
        }
    }

    /// The part of a card that asks, unless the card is hidden.
    fn part(&self) -> Option<Part<'l>> {
        let memory = &self.onlooker.memory;
        let source = self.decision.source?;
        let asks_unseen =
            self.matter.event.and(self.matter.ability).is_some_and(|it| memory.known(it.source).is_none());
        let own = memory.known(source).filter(|_| !asks_unseen);
        let instructions = own.and_then(|it| {
            memory.index.card(it.object.card).abilities.iter().find(|it| matches!(it, Ability::Instructions { .. }))
        });
        let ability = self.matter.ability.or(memory.ability(source)).and_then(|it| it.ability);
        match (self.decision.question, self.matter) {
            _ if own.is_none() && (asks_unseen || memory.ability(source).is_none()) => None,
            (Question::Choose { choice }, _) => Some(Part::Choice(choice)),
            (Question::OptionalCost { cost, .. }, _) if !cost.steps.is_empty() => Some(Part::Cost(cost)),
            (Question::Mode { .. }, _) => None,
            (_, Matter { ability: None, effect: Some(effect), .. }) => Some(Part::Effect(effect)),
            _ => ability.or(instructions).map(Part::Ability).or(self.matter.effect.map(Part::Effect)),
        }
    }

    fn passage(&self, part: Option<Part<'l>>) -> Passage {
        let mut passage = part.map(|part| self.onlooker.quotes.passage(part)).unwrap_or_default();
        if let (Some(Part::Ability(Ability::Passive { rule })), None) = (part, &passage.cost) {
            passage.cost =
                rift_ir::Node::Rule(rule).cost().and_then(|it| self.onlooker.quotes.passage(Part::Cost(it)).cost);
        }
        passage
    }

    /// Why a target costs more.
    fn deflecting(&self) -> impl Iterator<Item = Text> {
        self.onlooker.picks.iter().filter_map(|(_, target)| {
            let (id, memory) = (target.object()?, &self.onlooker.memory);
            Some(text![
                memory.object(id),
                format!(" has [{}], so opponents pay Power to choose it", self.deflect_of(id)?)
            ])
        })
    }

    /// The keyword with which a target makes the player pay more (809).
    pub(super) fn deflect_of(&self, target: ObjectId) -> Option<Name> {
        let is_enemy =
            |it: &&Object| it.zone == Zone::Board && !self.game.mode().allied(it.controller, self.decision.player);
        let keywords = self.game.keywords(self.game.object(target).filter(is_enemy)?).into_iter();
        keywords.map(|(name, _)| name).find(|name| self.onlooker.quotes.rule_of(*name) == Some(KeywordRule::Deflect))
    }

    /// What the options have in common, for a choice that its card only implies.
    fn kind_of_options(&self) -> &'static str {
        let picks =
            || self.decision.options.iter().filter_map(|it| if let Answer::Pick(it) = *it { Some(it) } else { None });
        let is_card =
            |it: Entity| it.object().and_then(|id| self.game.object(id)).is_some_and(|it| it.zone != Zone::Board);
        match () {
            () if picks().all(|it| self.game.location(it).is_some()) => "the place",
            () if picks().all(is_card) => "a card",
            () => "one",
        }
    }
}

/// "Two units" can follow "choose", and the "1" of "discard 1" cannot.
fn is_description(words: &str) -> bool {
    words.contains(' ')
}
