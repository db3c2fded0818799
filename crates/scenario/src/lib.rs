//! The test language of rift, its generated probes and its snapshots.
