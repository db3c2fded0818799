//! The requests that change a set's cards. Each works out new texts for parts, and [`rewrite`] puts them in their files.

pub(crate) mod convert;
pub(crate) mod create;
pub(crate) mod delete;
pub(crate) mod fields;
pub(crate) mod history;
pub(crate) mod mentions;
mod merge;
pub(crate) mod references;
pub(crate) mod rename;
pub(crate) mod repairs;
mod rewrite;
pub(crate) mod save;
