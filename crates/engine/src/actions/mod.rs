//! The game actions (413-445), one to a file: the events that each proposes, when it is possible, and what it changes.
//!
//! Those that the interpreter asks for act for the context on top, which is that of the effect being stepped.

mod add;
mod attach;
mod channel;
mod create;
mod deal;
mod enter;
mod establish;
mod game_action;
mod give;
mod hide;
mod legend;
mod meter;
mod moving;
mod own;
pub(crate) mod plain;
mod play;
mod predict;
mod put;
mod replace;
mod split;
mod take;

pub use game_action::GameAction;
pub(crate) use game_action::about;
pub(crate) use own::Acting;
pub(crate) use play::Placing;
pub(crate) use predict::Ordering;
pub(crate) use split::Dividing;
pub(crate) use take::Taking;
