//! Single phrases of a card, for explanations.

use rift_ir::{
    Ability, Amount, Card, Condition, Cost, Duration, Effect, EventPattern, Next, NodeMut, Period, Selector, Walk, Zone,
};

use super::effect::Mood;
use super::english::Tense;
use super::words;
use super::writer::Writer;
use crate::text::{Field, Vocabulary};

/// Words the parts of one ability out of their sentences.
pub struct Phrases<'a> {
    writer: Writer<'a>,
}

impl<'a> Phrases<'a> {
    pub fn new(card: &Card, field: Field, vocabulary: &'a Vocabulary) -> Self {
        let mut writer = Writer::for_card(card, field, vocabulary);
        // Writing the whole text teaches the writer what each variable holds.
        writer.text(if field == Field::Text { &card.abilities } else { &card.effect });
        writer.referents.next_ability();
        Self { writer }
    }

    pub fn noun(&mut self, selector: &Selector) -> String {
        self.writer.object(selector).text
    }

    pub fn amount(&mut self, amount: &Amount) -> String {
        self.writer.amount(amount)
    }

    pub fn condition(&mut self, condition: &Condition) -> String {
        self.writer.condition(condition)
    }

    pub fn cost(&mut self, cost: &Cost) -> String {
        self.writer.cost_clause(cost, Mood::Imperative)
    }

    pub fn effect(&mut self, effect: &Effect) -> String {
        self.writer.clause(effect, Mood::Imperative).replace('\n', " ")
    }

    pub fn duration(&mut self, duration: &Duration) -> String {
        self.writer.duration(duration)
    }

    /// "When I attack or defend", "at the start of your Beginning Phase".
    pub fn trigger(&mut self, events: &[EventPattern]) -> String {
        self.writer.occasions(events, "when", Tense::Present, "")
    }

    /// "A unit would die".
    pub fn foreseen(&mut self, events: &[EventPattern]) -> String {
        self.writer.occasions(events, "", Tense::After("would"), "")
    }

    pub fn abilities(&mut self, abilities: &[Ability]) -> String {
        self.writer.apart(|writer| writer.text(abilities)).replace('\n', " ")
    }

    /// A keyword's expansion with its number written in.
    pub fn with_parameter(&self, expansion: &[Ability], value: Option<&Amount>) -> Vec<Ability> {
        let mut expansion = expansion.to_vec();
        expansion.walk_mut(&mut |node| match (node, value) {
            (NodeMut::Amount(amount @ Amount::Parameter), Some(value)) => {
                *amount = value.clone();
                Next::Skip
            }
            _ => Next::Descend,
        });
        expansion
    }

    pub fn zone(&self, zone: Zone) -> String {
        words::zone_of("your", zone)
    }

    pub fn period(&self, period: Period) -> &'static str {
        words::period(period)
    }
}
