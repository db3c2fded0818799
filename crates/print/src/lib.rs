//! Draws cards in rift's own frame.
//!
//! A [`Face`] is what stands on a card, taken from its definition whether or not it compiles. Laying it out gives a
//! [`Drawing`]: shapes and positioned glyphs that every output format paints alike. Nothing here does I/O.

mod art;
mod color;
mod drawing;
mod face;
mod font;
mod frame;
mod markup;
mod output;
mod scenery;
mod shape;
mod symbol;
mod typeset;

pub use art::{Art, ArtError};
pub use drawing::{Drawing, Flaw};
pub use face::Face;
pub use frame::back;
pub use output::{Paper, PrintError, Sheet, pdf, png, svg, tabletop_sheets};
