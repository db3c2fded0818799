//! A name that fits beside the tag of an [`Action`](crate::Action), which every event of a game carries.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use ustr::UstrMap;

use crate::{Name, Walk};

/// A [`Name`] in three bytes. It is ordered and written as that name is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Name", into = "Name")]
pub struct ShortName([u8; 3]);

static NUMBERED: LazyLock<RwLock<(Vec<Name>, UstrMap<ShortName>)>> = LazyLock::new(RwLock::default);

impl ShortName {
    /// For a constant in which the name is never read.
    pub(crate) const FIRST: Self = Self([0; 3]);

    pub fn name(self) -> Name {
        let [low, middle, high] = self.0;
        NUMBERED.read().unwrap_or_else(PoisonError::into_inner).0[u32::from_le_bytes([low, middle, high, 0]) as usize]
    }
}

impl From<Name> for ShortName {
    fn from(name: Name) -> Self {
        let (names, numbers) = &mut *NUMBERED.write().unwrap_or_else(PoisonError::into_inner);
        *numbers.entry(name).or_insert_with(|| {
            let [low, middle, high, ..] = names.len().to_le_bytes();
            names.push(name);
            Self([low, middle, high])
        })
    }
}

impl From<ShortName> for Name {
    fn from(short: ShortName) -> Self {
        short.name()
    }
}

impl Ord for ShortName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name().cmp(&other.name())
    }
}

impl PartialOrd for ShortName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.name().as_str(), f)
    }
}

impl fmt::Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

impl JsonSchema for ShortName {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "ShortName".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<String>()
    }
}

impl Walk for ShortName {}
