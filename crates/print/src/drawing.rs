//! A laid-out card, ready to be painted in any format.

use std::fmt;

use crate::Art;
use crate::color::Color;
use crate::font::{CAP_HEIGHT, Font, Glyph};
use crate::shape::{Point, Rect, Shape};

/// A card's short side, in tenths of a millimetre.
pub(crate) const SHORT_SIDE: f32 = 630.0;
pub(crate) const LONG_SIDE: f32 = 880.0;

/// One card, laid out.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(crate) title: String,
    pub(crate) orientation: Orientation,
    /// From the back to the front.
    pub(crate) marks: Vec<Mark>,
    pub(crate) flaws: Vec<Flaw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    Upright,
    Sideways,
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Fill(Shape, Color),
    Text(Run),
    /// What a symbol is searched for and copied as, squeezed to this width. It is not seen.
    Caption(Run, f32),
    /// Covers the rectangle, and is cut off at its edges.
    Picture(Art, Rect),
}

/// Glyphs of one style on one baseline.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub font: Font,
    pub size: f32,
    pub color: Color,
    /// The left end of the baseline.
    pub at: Point,
    pub glyphs: Vec<Glyph>,
}

/// Something on a card that could not be drawn as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Even in the smallest type, so its end was left out.
    TooLong,
    /// These characters are drawn as empty boxes.
    NotInFont(String),
}

impl Drawing {
    pub(crate) fn new(title: &str, orientation: Orientation) -> Self {
        Self { title: title.to_owned(), orientation, marks: Vec::new(), flaws: Vec::new() }
    }

    /// The card's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn flaws(&self) -> Vec<Flaw> {
        let glyphs = self.runs().flat_map(|run| &run.glyphs);
        let missing: std::collections::BTreeSet<char> =
            glyphs.filter(|g| g.id == 0).flat_map(|g| g.text.chars()).collect();
        let missing = (!missing.is_empty()).then(|| Flaw::NotInFont(missing.into_iter().collect()));
        self.flaws.iter().cloned().chain(missing).collect()
    }

    pub(crate) fn bounds(&self) -> Rect {
        match self.orientation {
            Orientation::Upright => Rect::new(0.0, 0.0, SHORT_SIDE, LONG_SIDE),
            Orientation::Sideways => Rect::new(0.0, 0.0, LONG_SIDE, SHORT_SIDE),
        }
    }

    /// The matrix that turns the card to stand upright, with its corner at the origin.
    pub(crate) fn uprighting(&self) -> [f32; 6] {
        match self.orientation {
            Orientation::Upright => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            Orientation::Sideways => [0.0, -1.0, 1.0, 0.0, 0.0, LONG_SIDE],
        }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = &Run> {
        self.marks.iter().filter_map(|mark| Some(mark.text()?.0))
    }

    pub(crate) fn fill(&mut self, shape: Shape, color: Color) {
        self.marks.push(Mark::Fill(shape, color));
    }

    pub(crate) fn write(&mut self, run: Run) {
        if !run.glyphs.is_empty() {
            self.marks.push(Mark::Text(run));
        }
    }

    /// Says what the shapes of this width, around this point, are in writing.
    pub(crate) fn caption(&mut self, text: &str, (x, y): Point, width: f32, size: f32) {
        let run = Run::new(text, Font::Regular, size, Color::INK).starting_at((x - width / 2.0, y));
        self.marks.push(Mark::Caption(run, width));
    }

    /// Draws letters as mere shapes, where a caption says what they are.
    pub(crate) fn trace(&mut self, run: &Run) {
        let glyphs = run.positions().map(|(glyph, at)| run.font.outline(glyph.id).placed(at, 1.0));
        self.fill(glyphs.fold(Shape::default(), Shape::and).placed(run.at, run.size), run.color);
    }

    pub(crate) fn note(&mut self, flaw: Flaw) {
        if !self.flaws.contains(&flaw) {
            self.flaws.push(flaw);
        }
    }
}

impl Mark {
    /// What can be selected here, and how wide it is.
    pub fn text(&self) -> Option<(&Run, f32)> {
        match self {
            Self::Text(run) => Some((run, run.width())),
            Self::Caption(run, width) => Some((run, *width)),
            Self::Fill(..) | Self::Picture(..) => None,
        }
    }
}

impl Run {
    pub fn new(text: &str, font: Font, size: f32, color: Color) -> Self {
        Self { font, size, color, at: (0.0, 0.0), glyphs: font.set(text) }
    }

    pub fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() * self.size
    }

    pub fn text(&self) -> String {
        self.glyphs.iter().map(|glyph| glyph.text.as_str()).collect()
    }

    /// With its letters spread by this share of its size.
    pub fn tracked(mut self, spacing: f32) -> Self {
        for next in 1..self.glyphs.len() {
            let is_accent = self.glyphs[next].advance == 0.0;
            self.glyphs[next - 1].advance += if is_accent { 0.0 } else { spacing };
        }
        self
    }

    /// Made smaller, if it is wider than this.
    pub fn within(mut self, width: f32) -> Self {
        self.size *= (width / self.width()).min(1.0);
        self
    }

    /// Beginning at this point, which is half way up its capitals.
    pub fn starting_at(mut self, (x, y): Point) -> Self {
        self.at = (x, y + self.size * CAP_HEIGHT / 2.0);
        self
    }

    pub fn centered_on(self, (x, y): Point) -> Self {
        let left = x - self.width() / 2.0;
        self.starting_at((left, y))
    }

    /// Each glyph, with its place from the start in shares of the size.
    pub fn positions(&self) -> impl Iterator<Item = (&Glyph, Point)> {
        self.glyphs.iter().scan(0.0, |x, glyph| {
            Some((glyph, (std::mem::replace(x, *x + glyph.advance) + glyph.offset.0, glyph.offset.1)))
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "its text does not fit even in the smallest type, so the end is left out"),
            Self::NotInFont(characters) => write!(f, "the font has no {characters:?}, so a box is drawn instead"),
        }
    }
}
