//! The `.rift` file format.

mod format;
mod layout;
mod parse;
mod write;

pub use format::format;
pub use parse::parse;
pub use write::{lines_of, write_block};
