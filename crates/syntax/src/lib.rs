//! Reads rift's files and card text into trees with spans.

mod definition;
mod diagnostic;
mod download;
mod file;
pub mod limits;
mod record;
mod source;
mod spelling;
pub mod text;
mod value;

pub use definition::{Definition, Field, File, Key, Kind, Role, Test};
pub use diagnostic::{Code, Colors, Diagnostic, Label, Repair, Safety, Severity, codes};
pub use download::{Edition, Errata, Page, Printing};
pub use file::{format, lines_of, parse, write_block};
pub use record::Record;
pub use source::{Cell, Origin, Place, Source, Span, offset_in};
pub use spelling::{is_plain, name_key, nearest, plain, printable};
pub use value::Value;
