//! The rift command line.
