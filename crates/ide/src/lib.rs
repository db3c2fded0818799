//! What an editor asks of a set, answered from files in memory. It reads no disk, clock or network.
//!
//! A host gives a [`Project`] its files, passes on each request of the workbench's page, and carries out the
//! [`Write`]s that come back with the reply. The requests are between the page and this crate alone, and are no public
//! interface.

mod balance;
mod bytes;
mod checking;
mod draft;
mod editing;
mod extent;
mod files;
pub mod language;
mod overview;
mod page_types;
mod pages;
mod part;
mod paths;
mod picture;
mod printing;
mod project;
mod refusal;
mod routes;
mod table;
mod transaction;

pub use bytes::Bytes;
pub use page_types::page_types;
pub use paths::FileKind;
pub use project::Project;
pub use refusal::Refusal;
pub use transaction::{Answer, Write};

pub use table::{Onlooker, Seating, Viewer};
