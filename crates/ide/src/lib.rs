//! What an editor asks of a set, answered from files in memory. It reads no disk, clock or network.
//!
//! A host gives a [`Project`] its files, passes on each request of the workbench's page, and carries out the
//! [`Write`]s that come back with the reply. The requests are between the page and this crate alone, and are no public
//! interface.

mod bytes;
mod draft;
mod files;
mod overview;
mod page_types;
mod paths;
mod picture;
mod project;
mod refusal;
mod review;
mod routes;
mod standing;
mod table;

pub use bytes::Bytes;
pub use page_types::page_types;
pub use paths::FileKind;
pub use project::{Project, Write};
pub use refusal::Refusal;
pub use routes::Answer;
