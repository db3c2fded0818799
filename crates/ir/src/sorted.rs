//! Selectors that are known to yield one sort of thing, so that "kill you" can be neither built nor read.
//!
//! A battlefield is both an object and a location, and so `This` can be either. What a variable holds is not known
//! here: [`crate::validate`] checks that.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::{Kinds, Next, Node, NodeMut, Query, Selector, Sorts, Var, Walk};

/// A selector was put where it can yield nothing of the sort that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongSort {
    pub wanted: Kinds,
    pub found: Kinds,
}

impl fmt::Display for WrongSort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stands where {} is needed", self.found.describe(), self.wanted.describe())
    }
}

impl std::error::Error for WrongSort {}

impl Sorts {
    /// Checks that every part of a selector can yield something of the wanted kinds.
    pub fn check(&self, selector: &Selector, wanted: Kinds) -> Result<(), WrongSort> {
        let query = match selector {
            Selector::Union { of } => return of.iter().try_for_each(|part| self.check(part, wanted)),
            Selector::All { query } | Selector::Next { query, .. } => Some(query),
            Selector::Chosen { choice } => Some(&choice.query),
            _ => None,
        };
        let mut found = self.of(selector).kinds;
        // An object can have two types, so filters that no one kind passes leave only the range to go by.
        if let Some(query) = query.filter(|_| found.is_empty()) {
            found = self.of_query(&Query { among: query.among.clone(), filters: Vec::new() }).kinds;
        }
        if found.is_empty() || found.intersects(wanted) { Ok(()) } else { Err(WrongSort { wanted, found }) }
    }
}

macro_rules! sorted {
    ($($(#[$meta:meta])* $name:ident: $kinds:expr;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        #[serde(try_from = "Selector")]
        pub struct $name(Selector);

        impl $name {
            /// The kinds of thing that are of this sort.
            pub const KINDS: Kinds = $kinds;

            pub const fn bound(var: Var) -> Self {
                Self(Selector::Bound { var })
            }

            pub const fn selector(&self) -> &Selector {
                &self.0
            }
        }

        impl TryFrom<Selector> for $name {
            type Error = WrongSort;

            fn try_from(selector: Selector) -> Result<Self, WrongSort> {
                let sorts = Sorts { this: Kinds::OBJECT | Kinds::BATTLEFIELD, ranges: Vec::new() };
                sorts.check(&selector, Self::KINDS).map(|()| Self(selector))
            }
        }

        impl From<$name> for Selector {
            fn from(sorted: $name) -> Self {
                sorted.0
            }
        }

        impl Deref for $name {
            type Target = Selector;

            fn deref(&self) -> &Selector {
                &self.0
            }
        }

        impl PartialEq<Selector> for $name {
            fn eq(&self, other: &Selector) -> bool {
                self.0 == *other
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        /// A schema cannot tell the sorts apart.
        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                generator.subschema_for::<Selector>()
            }
        }

        /// A visitor sees the selector. One that changes it must keep its sort.
        impl Walk for $name {
            fn walk_inside<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>) -> Next) {
                self.0.walk(visit);
            }

            fn walk_inside_mut(&mut self, visit: &mut dyn FnMut(NodeMut<'_>) -> Next) {
                self.0.walk_mut(visit);
            }

            fn sorted_inside(&self, visit: &mut dyn FnMut(&Selector, Kinds)) {
                visit(&self.0, Self::KINDS);
            }
        }
    )*};
}

sorted! {
    /// Cards, tokens, abilities, battlefields or buffs.
    Objects: Kinds::OBJECT.union(Kinds::BATTLEFIELD).union(Kinds::BUFF);
    /// What can have counters and statuses.
    Holders: Kinds::ON_BOARD.union(Kinds::BATTLEFIELD).union(Kinds::PLAYER);
    Players: Kinds::PLAYER;
    /// Battlefields or bases.
    Locations: Kinds::LOCATION;
    /// Names, tags, types or domains that a player named.
    Words: Kinds::WORD;
}

impl Objects {
    pub const THIS: Self = Self(Selector::This);
    pub const GRANTOR: Self = Self(Selector::Grantor);
}

impl Players {
    pub const YOU: Self = Self(Selector::You);
    pub const PERFORMER: Self = Self(Selector::Performer);
}

impl Locations {
    /// The battlefield that has the ability.
    pub const THIS: Self = Self(Selector::This);
}
