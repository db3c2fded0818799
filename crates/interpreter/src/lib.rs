//! Steps card effects on rift's engine and drives the game.
