//! Reads rift's files and card text into trees with spans.
