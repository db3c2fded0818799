//! The public library of rift.
