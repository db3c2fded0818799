use serde::{Deserialize, Serialize};

/// The name of a card, token, tag or keyword, spelled as it was declared. Interned, so comparing is cheap.
pub type Name = ustr::Ustr;

/// A named binding: what "it", "that unit" or "that much" refers to. It holds any number of things.
///
/// Variables are numbered from 0 across one card's text, and afresh inside a keyword's expansion and inside abilities
/// that are given to something. What a card's additional costs bind is visible to its own cost changes, its
/// instructions and its play effects.
///
/// When an effect sends a bound object to another zone, the variable follows it: later instructions act on the new
/// object, and read the one that left the board (359.3.e.13). A variable that is empty, or whose object left by other
/// means, yields nothing, and amounts read from it are null (359.3.e.12).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
pub struct Var(pub u8);

impl Var {
    /// How many variables one card may have.
    pub const LIMIT: u8 = 64;
}
