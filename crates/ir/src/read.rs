//! Reading a document that comes from outside, in this format or an earlier one.

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use thiserror::Error;

use crate::migrate::declare_keyword_rules;
use crate::{Document, FORMAT, Invalid, Name, migrate, validate, validate_action, validate_keyword, validate_mark};

/// Why some JSON is not a document that can be run.
#[derive(Debug, Error)]
pub enum Unreadable {
    #[error("its IR is in format {0}, and this rift reads formats up to {FORMAT}")]
    Format(u64),
    #[error(transparent)]
    Shape(#[from] serde_json::Error),
    #[error("in \"{name}\", {fault}")]
    Invalid { name: Name, fault: Invalid },
}

impl Document {
    /// Reads a document, brings it up to date and checks it.
    pub fn from_json(mut json: Value) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }

        match Versioned::deserialize(&json)?.format {
            // Format 1 promised no more than its types do. The engine reads what it left unbound as nothing.
            1 => {
                migrate(&mut json);
                declare_keyword_rules(&mut json);
                Ok(serde_json::from_value(json)?)
            }
            format if format == u64::from(FORMAT) => {
                declare_keyword_rules(&mut json);
                serde_json::from_value::<Self>(json)?.validated()
            }
            format => Err(Unreadable::Format(format)),
        }
    }

    /// [`Self::from_json`] for a field of another file, as its `deserialize_with`.
    pub fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }

    /// The JSON Schema of the current format.
    pub fn schema() -> Value {
        schemars::schema_for!(Self).to_value()
    }

    fn validated(self) -> Result<Self, Unreadable> {
        let cards = self.cards.iter().chain(&self.tokens).map(|card| (card.name, validate(card)));
        let keywords = self.keywords.iter().map(|keyword| (keyword.name, validate_keyword(keyword)));
        let actions = self.actions.iter().map(|action| (action.name(), validate_action(action)));
        let marks = self.marks.iter().map(|mark| (mark.name, validate_mark(mark)));
        for (name, verdict) in cards.chain(keywords).chain(actions).chain(marks) {
            verdict.map_err(|fault| Unreadable::Invalid { name, fault })?;
        }
        Ok(self)
    }
}
