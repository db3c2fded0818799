//! The frame's colours.

use std::fmt;

use rift_ir::Domain;

/// An opaque sRGB colour. Tints are mixed rather than layered, so no format needs transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color(pub [u8; 3]);

impl Color {
    pub const INK: Self = Self::hex(0x171b24);
    pub const PAPER: Self = Self::hex(0xfaf6ec);
    pub const WHITE: Self = Self::hex(0xffffff);
    /// For reminder and flavor text.
    pub const QUIET: Self = Self::hex(0x5d6068);
    /// For a card with no domain.
    pub const NEUTRAL: Self = Self::hex(0x5b6b7c);
    pub const BRASS: Self = Self::hex(0xd9b86a);

    const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// A domain's colour (134.2), dark enough to carry white letters.
    pub fn of(domain: Domain) -> Self {
        Self::hex(match domain {
            Domain::Fury => 0xc2362f,
            Domain::Calm => 0x2b8a57,
            Domain::Mind => 0x2a6fbd,
            Domain::Body => 0xd4691a,
            Domain::Chaos => 0x7b47b3,
            Domain::Order => 0xb8920f,
        })
    }

    /// This colour, moved `share` of the way to another.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2].map(|i| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
