//! The engine, played with cards whose IR is built by hand, so that no wording stands between it and the test.

mod build;
mod combat;
mod counting;
mod events;
mod meanings;
mod promises;
mod table;
