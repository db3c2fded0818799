//! Turns rift's IR back into English: a card in official wording, and how it is played.

pub mod explain;
pub mod render;
