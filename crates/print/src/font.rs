//! The built-in typeface, Noto Sans: glyphs, their widths and their outlines.

use std::sync::LazyLock;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, OutlineBuilder, Tag};

use crate::shape::{Point, Segment, Shape};

/// The height of a capital, as a share of the font's size.
pub(crate) const CAP_HEIGHT: f32 = 0.714;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Font {
    Regular,
    Italic,
    Bold,
}

/// A character set in a font. Its lengths are shares of the font's size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub id: u16,
    pub character: char,
    /// How far the next glyph is, kerning included.
    pub advance: f32,
}

struct Parsed {
    face: Face<'static>,
    kerning: Vec<PairAdjustment<'static>>,
}

static PARSED: LazyLock<[Parsed; 3]> = LazyLock::new(|| Font::ALL.map(|font| Parsed::new(font.bytes())));

impl Font {
    pub const ALL: [Self; 3] = [Self::Regular, Self::Italic, Self::Bold];

    pub fn bytes(self) -> &'static [u8] {
        [notosans::REGULAR_TTF, notosans::ITALIC_TTF, notosans::BOLD_TTF][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["NotoSans-Regular", "NotoSans-Italic", "NotoSans-Bold"][self as usize]
    }

    pub fn face(self) -> &'static Face<'static> {
        &PARSED[self as usize].face
    }

    /// A length in the font's own units, as a share of its size.
    pub fn share(self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face().units_per_em())
    }

    /// A glyph's width without kerning.
    pub fn width_of(self, glyph: u16) -> f32 {
        self.share(self.face().glyph_hor_advance(GlyphId(glyph)).unwrap_or(0))
    }

    /// The glyphs of some text. A character that the font lacks gets glyph 0, an empty box.
    pub fn set(self, text: &str) -> Vec<Glyph> {
        let parsed = &PARSED[self as usize];
        let glyph = |character| {
            let id = parsed.face.glyph_index(character).map_or(0, |id| id.0);
            Glyph { id, character, advance: self.width_of(id) }
        };
        let mut glyphs: Vec<Glyph> = text.chars().map(glyph).collect();
        for next in 1..glyphs.len() {
            let kerning = parsed.kern(GlyphId(glyphs[next - 1].id), GlyphId(glyphs[next].id));
            glyphs[next - 1].advance += self.share(kerning.unwrap_or(0));
        }
        glyphs
    }

    /// A glyph at size 1, with its origin on the baseline.
    pub fn outline(self, glyph: u16) -> Shape {
        let mut pen = Pen::default();
        self.face().outline_glyph(GlyphId(glyph), &mut pen);
        pen.shape.mapped(|(x, y)| (self.share(x), -self.share(y)))
    }
}

impl Parsed {
    fn new(bytes: &'static [u8]) -> Self {
        let face = Face::parse(bytes, 0).expect("the built-in fonts are well formed");
        let mut kerning = Vec::new();
        if let Some(table) = face.tables().gpos
            && let Some(feature) = table.features.into_iter().find(|feature| feature.tag == Tag::from_bytes(b"kern"))
        {
            for lookup in feature.lookup_indices.into_iter().filter_map(|index| table.lookups.get(index)) {
                kerning.extend(lookup.subtables.into_iter().filter_map(|subtable| match subtable {
                    PositioningSubtable::Pair(pairs) => Some(pairs),
                    _ => None,
                }));
            }
        }
        Self { face, kerning }
    }

    fn kern(&self, first: GlyphId, second: GlyphId) -> Option<i16> {
        let adjust = |pairs: &PairAdjustment<'static>| {
            let covered = pairs.coverage().get(first)?;
            match pairs {
                PairAdjustment::Format1 { sets, .. } => sets.get(covered)?.get(second),
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(first), classes.1.get(second)))
                }
            }
        };
        self.kerning.iter().find_map(adjust).map(|(first, _)| first.x_advance)
    }
}

#[derive(Default)]
struct Pen {
    shape: Shape,
    at: Point,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.at = (x, y);
        self.shape.0.push(Segment::Move(self.at));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.at = (x, y);
        self.shape.0.push(Segment::Line(self.at));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let toward = |from: f32, control: f32| from + (control - from) * 2.0 / 3.0;
        self.curve_to(toward(self.at.0, x1), toward(self.at.1, y1), toward(x, x1), toward(y, y1), x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.at = (x, y);
        self.shape.0.push(Segment::Curve((x1, y1), (x2, y2), self.at));
    }

    fn close(&mut self) {}
}
