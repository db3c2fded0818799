//! The Riftbound Core Rules as a state machine.
