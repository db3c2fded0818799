//! rift
