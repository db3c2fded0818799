//! What a card does, as numbers by which cards are compared. Its cost is no part of them.
//!
//! They are read from the IR's JSON form, so that every kind of node counts without being listed here.

use std::collections::BTreeMap;

use rift_compiler::set::Set;
use rift_ir::{Card, Supertype};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::size::Size;

/// The fields that hold what a card does. All others say to what, or how much.
const VERB_FIELDS: [&str; 15] = [
    "abilities",
    "change",
    "changes",
    "effect",
    "effects",
    "event",
    "events",
    "expansion",
    "modes",
    "options",
    "otherwise",
    "outcome",
    "rule",
    "steps",
    "then",
];
/// How much a feature weighs before its rarity: a verb or keyword, a detail of one, and that detail wherever it stands.
const VERB: f64 = 1.5;
const DETAIL: f64 = 0.7;
const LOOSE_DETAIL: f64 = 0.4;
/// What every card has, so that two with no text are alike.
const BLANK: f64 = 0.3;
/// The share of their weight that the parts of a keyword keep.
const IN_KEYWORD: f64 = 0.5;
const LARGEST_AMOUNT: f64 = 12.0;
const LARGEST_MIGHT: i32 = 30;

#[derive(Debug)]
pub(super) struct Features {
    /// What its text has, of length one.
    text: Sparse,
    /// The logarithms of the numbers in its text.
    amounts: Sparse,
    size: Size,
    /// With an Equipment's bonus.
    might: f64,
    supertype: Option<Supertype>,
}

/// Values by the number of a feature, in order.
#[derive(Debug)]
struct Sparse(Vec<(usize, f64)>);

/// Rare features weigh more.
pub(super) fn of_all(cards: &[&Card], set: &Set) -> Vec<Features> {
    let bags: Vec<_> = cards.iter().map(|card| Bag::of(card)).collect();
    // The number of each feature, and how many cards have it.
    let mut known = FxHashMap::<&str, (usize, f64)>::default();
    for key in bags.iter().flat_map(|bag| bag.text.keys().chain(bag.amounts.keys())) {
        let next = known.len();
        known.entry(key).or_insert((next, 0.0)).1 += 1.0;
    }
    let features = |(bag, card): (&Bag, &&Card)| {
        let weighed = bag.text.iter().map(|(key, weight)| {
            let (number, holders) = known[key.as_str()];
            (number, weight * (cards.len() as f64 / holders).ln_1p().sqrt())
        });
        let mut text = Sparse::new(weighed);
        let length = text.dot(&text).sqrt();
        text.0.iter_mut().for_each(|(_, weight)| *weight /= length);
        let amounts =
            bag.amounts.iter().map(|(key, sum)| (known[key.as_str()].0, sum.clamp(0.0, LARGEST_AMOUNT).ln_1p()));
        let might = card.might.or(card.bonus).unwrap_or(0).clamp(0, LARGEST_MIGHT).into();
        Features {
            text,
            amounts: Sparse::new(amounts),
            size: Size::of(card, &|token| set.token(&token)?.card()?.might),
            might,
            supertype: card.supertype,
        }
    };
    bags.iter().zip(cards).map(features).collect()
}

impl Features {
    /// From 0 to 1.
    pub(super) fn similarity(&self, other: &Self) -> f64 {
        let [own, others, shared] =
            [(self, self), (other, other), (self, other)].map(|(a, b)| a.amounts.dot(&b.amounts));
        let apart = (self.might - other.might).powi(2) / 4.0
            + (self.size.once.total() - other.size.once.total()).powi(2) / 16.0
            + (own + others - 2.0 * shared) / 10.0;
        (0.25 + 0.75 * self.text.dot(&other.text)) / (1.0 + apart)
    }

    /// The Energy that its text is expected to add to its cost, before other cards are asked.
    pub(super) fn expected(&self) -> f64 {
        0.6 * self.size.once.total() + self.size.discount
    }

    /// How far the costs of the two are expected to go together.
    pub(super) fn covariance(&self, other: &Self) -> f64 {
        let is_same_supertype = self.supertype.is_some() && self.supertype == other.supertype;
        let (own, others) = (&self.size, &other.size);
        let kind_by_kind: f64 = own.once.0.iter().zip(others.once.0).map(|(a, b)| a * b).sum();
        self.might * other.might
            + 0.1 * own.once.total() * others.once.total()
            + 0.25 * own.discount * others.discount
            + 0.2 * own.lasting.total() * others.lasting.total()
            + 0.02 * kind_by_kind
            + 0.7 * self.text.dot(&other.text)
            + 0.03 * self.amounts.dot(&other.amounts)
            + 0.3 * f64::from(is_same_supertype)
    }
}

impl Sparse {
    fn new(values: impl Iterator<Item = (usize, f64)>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by_key(|(number, _)| *number);
        Self(values)
    }

    fn dot(&self, other: &Self) -> f64 {
        let product = |(number, value): &(usize, f64)| {
            other.0.binary_search_by_key(number, |(number, _)| *number).ok().map(|index| value * other.0[index].1)
        };
        self.0.iter().filter_map(product).sum()
    }
}

#[derive(Default)]
struct Bag {
    text: BTreeMap<String, f64>,
    amounts: BTreeMap<String, f64>,
}

/// Where a node stands.
#[derive(Clone, Copy)]
struct Place<'v> {
    field: &'v str,
    /// Whether it is part of what the card does, or of a trigger, a cost or a condition.
    role: &'v str,
    verb: &'v str,
    weight: f64,
}

impl Bag {
    fn of(card: &Card) -> Self {
        let mut bag = Self::default();
        bag.note(String::new(), BLANK);
        for abilities in card.faces().flat_map(|face| [&face.abilities, &face.effect]) {
            let json = serde_json::to_value(abilities).unwrap_or_default();
            bag.read(&json, Place { field: "abilities", role: "does", verb: "", weight: 1.0 });
        }
        bag
    }

    fn note(&mut self, key: String, weight: f64) {
        let known = self.text.entry(key).or_default();
        *known = known.max(weight);
    }

    fn count(&mut self, Place { field, role, verb, .. }: Place<'_>, amount: f64) {
        *self.amounts.entry(format!("{role} {verb} {field} amount")).or_default() += amount;
    }

    fn read<'v>(&mut self, node: &'v Value, mut place: Place<'v>) {
        let Place { field, role, verb, weight } = place;
        let fields = match node {
            Value::Array(items) => return items.iter().for_each(|item| self.read(item, place)),
            Value::String(name) => return self.note(format!("{field} {name}"), DETAIL * weight),
            Value::Object(fields) => fields,
            Value::Null | Value::Bool(_) | Value::Number(_) => return,
        };
        if let (Some(name), Some(expansion)) = (node["name"].as_str(), fields.get("expansion")) {
            self.note(format!("{role} {verb} keyword {name}"), VERB * weight);
            self.read(&node["value"], Place { verb: name, ..place });
            return self.read(expansion, Place { weight: IN_KEYWORD * weight, ..place });
        }
        if let Some(number) = node["value"].as_f64().filter(|_| node["kind"] == "number") {
            return self.count(place, number);
        }
        if let (Some(energy), Some(power)) = (node["energy"].as_f64(), node["power"].as_array()) {
            return self.count(place, energy + power.len() as f64);
        }
        match node["action"]["kind"].as_str().or(node["kind"].as_str()) {
            Some(word) if VERB_FIELDS.contains(&field) => {
                place.verb = word;
                self.note(format!("{role} {word}"), VERB * weight);
            }
            Some(word) => {
                self.note(format!("{role} {verb} {word}"), DETAIL * weight);
                self.note(word.to_owned(), LOOSE_DETAIL * weight);
            }
            None => {}
        }
        for (field, inner) in fields.iter().filter(|(field, _)| !["kind", "action", "binds"].contains(&field.as_str()))
        {
            let role = match (role, field.as_str()) {
                ("does", "event" | "events") => "when",
                ("does", part @ ("cost" | "condition")) => part,
                _ => role,
            };
            self.read(inner, Place { field, role, ..place });
        }
    }
}
