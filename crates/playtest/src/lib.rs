//! Bots, many games and statistics for rift.
