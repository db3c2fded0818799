//! The grammar of rift's card language, and its prelude.
