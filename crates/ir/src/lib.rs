//! The typed ability IR: what a card does, with no trace of how it was worded.
//!
//! There is one of each: one [`Selector`], [`Amount`], [`Condition`], [`Duration`], [`Cost`], [`Effect`] and
//! [`EventPattern`], and any of them may stand wherever its type is wanted. In JSON every enum is an object whose
//! `kind` names the variant. Numbers in comments are rules of the version in [`RULES_VERSION`].

#[macro_use]
mod walk;

mod ability;
mod action;
mod amount;
mod card;
mod chance;
pub mod cite;
mod condition;
mod effect;
mod event;
mod filter;
mod mark;
mod migrate;
mod name;
mod own_action;
mod price;
mod read;
mod rule;
mod selector;
mod short_name;
mod sort;
mod sorted;
mod support;
mod time;
mod validate;

pub use ability::*;
pub use action::*;
pub use amount::*;
pub use card::*;
pub use chance::*;
pub use condition::*;
pub use effect::*;
pub use event::*;
pub use filter::*;
pub use mark::*;
pub use migrate::migrate;
pub use name::*;
pub use own_action::*;
pub use price::*;
pub use read::*;
pub use rule::*;
pub use selector::*;
pub use short_name::ShortName;
pub use sort::*;
pub use sorted::*;
pub use support::*;
pub use time::*;
pub use validate::*;
pub use walk::{Next, Node, NodeMut, Walk};

/// The version of the Riftbound Core Rules that the project implements.
pub const RULES_VERSION: &str = "1.5";

/// The rules version of a stored file that names none. Files have named theirs since 1.5.
pub fn unnamed_rules() -> Name {
    Name::from("1.4")
}

/// The version of the IR's JSON form.
pub const FORMAT: u32 = 2;
