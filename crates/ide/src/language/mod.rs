//! What any editor shows about one open `.rift` text. The language server and the page both ask here.

mod completion;
mod definition;
mod highlight;
mod hover;
mod named;
mod pointer;

use std::sync::Arc;

pub use completion::complete;
pub use definition::definition;
pub use highlight::{Colour, colours};
pub use hover::describe;
pub(crate) use named::Named;
pub(crate) use pointer::quoted;
use rift_compiler::set::Set;
use rift_syntax::{File, Source};

/// A document in its set. `file` is what `source` parses to.
pub struct View<'a> {
    pub set: &'a Set,
    pub file: &'a File,
    pub source: &'a Arc<Source>,
}
