//! The card databases, and where each keeps a card's fields.

use rift_syntax::{Errata, Key};

use crate::html;
use crate::json::node::Object;

pub(in crate::json) struct Database {
    /// As a message names it.
    pub name: &'static str,
    /// Paths that only its entries have all of.
    signature: &'static [&'static str],
    pub id: &'static str,
    pub fields: &'static [(Key, &'static str)],
    pub to_text: fn(&str) -> String,
    pub errata: Errata,
    pub lacks: &'static [Key],
    /// What users are told that it lacks.
    pub caveat: Option<&'static str>,
}

static DATABASES: [Database; 4] = [
    Database {
        name: "the card gallery",
        signature: &["abilityHtml"],
        id: "id",
        fields: &[
            (Key::Type, "type"),
            (Key::Energy, "energy"),
            (Key::Power, "power"),
            (Key::Domain, "domains"),
            (Key::Might, "might"),
            (Key::Tags, "tags"),
            (Key::Bonus, "mightBonus"),
            (Key::Text, "abilityHtml"),
            (Key::Effect, "effectHtml"),
        ],
        to_text: html::to_text,
        errata: Errata::Missing,
        lacks: &[Key::Supertype],
        caveat: Some("the card gallery lacks most errata, and does not mark the signature cards of new sets"),
    },
    Database {
        name: "Riftcodex",
        signature: &["classification.type"],
        id: "riftbound_id",
        fields: &[
            (Key::Supertype, "classification.supertype"),
            (Key::Type, "classification.type"),
            (Key::Energy, "attributes.energy"),
            (Key::Power, "attributes.power"),
            (Key::Domain, "classification.domain"),
            (Key::Might, "attributes.might"),
            (Key::Tags, "tags"),
            (Key::Text, "text.rich"),
        ],
        to_text: html::to_text,
        errata: Errata::Missing,
        lacks: &[Key::Effect, Key::Bonus],
        caveat: Some("Riftcodex lacks most errata, and the effect text and the Might bonus of every Equipment"),
    },
    Database {
        name: "Riot's feed",
        signature: &["set.value.id"],
        id: "id",
        fields: &[
            (Key::Supertype, "cardType.superType[].id"),
            (Key::Type, "cardType.type[].label"),
            (Key::Energy, "energy.value.id"),
            (Key::Power, "power.value.id"),
            (Key::Domain, "domain.values[].label"),
            (Key::Might, "might.value.id"),
            (Key::Tags, "tags.tags"),
            (Key::Bonus, "mightBonus.value.id"),
            (Key::Text, "text.richText.body"),
            (Key::Effect, "effect.richText.body"),
        ],
        to_text: html::to_text,
        errata: Errata::Missing,
        lacks: &[],
        caveat: Some("Riot's feed lacks most errata"),
    },
    Database {
        name: "RiftCombo's file",
        signature: &["publicCode", "base"],
        id: "id",
        fields: &[
            (Key::Type, "type"),
            (Key::Energy, "energy"),
            (Key::Power, "power"),
            (Key::Domain, "domains"),
            (Key::Might, "might"),
            (Key::Tags, "tags"),
            (Key::Bonus, "mightBonus"),
            (Key::Text, "text"),
            (Key::Effect, "effect"),
        ],
        to_text: html::plain_to_text,
        errata: Errata::Applied,
        lacks: &[],
        caveat: None,
    },
];

impl Database {
    /// The database that this entry comes from.
    pub fn of(entry: &Object<'_>) -> Option<&'static Self> {
        DATABASES.iter().find(|database| database.signature.iter().all(|path| entry.at(path).is_some()))
    }
}
