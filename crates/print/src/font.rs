//! The built-in typeface, Noto Sans: the glyphs of a text, and their outlines.

use std::sync::LazyLock;

use harfrust::{BufferClusterLevel, Direction, Feature, FontRef, ShapeOptions, ShaperData, Tag, UnicodeBuffer};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider};

use crate::shape::{Point, Segment, Shape};

/// The height of a capital, as a share of the font's size.
pub(crate) const CAP_HEIGHT: f32 = 0.714;
/// Outlines are read at this size, since the reader rounds them to a fraction of a unit.
const OUTLINE_SIZE: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Font {
    Regular,
    Italic,
    Bold,
}

/// One shape of a font, placed. Its lengths are shares of the font's size.
#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub id: u32,
    /// The characters that it stands for. Where one character takes several glyphs, the first has it.
    pub text: String,
    /// How far the next glyph is, kerning included.
    pub advance: f32,
    /// How far it stands from its place on the line, as an accent does.
    pub offset: Point,
}

static PARSED: LazyLock<[(FontRef<'static>, ShaperData); 3]> = LazyLock::new(|| {
    Font::ALL.map(|font| {
        let tables = FontRef::new(font.bytes()).expect("the built-in fonts are well formed");
        let shaping = ShaperData::new(&tables);
        (tables, shaping)
    })
});

impl Font {
    pub const ALL: [Self; 3] = [Self::Regular, Self::Italic, Self::Bold];

    pub fn bytes(self) -> &'static [u8] {
        [notosans::REGULAR_TTF, notosans::ITALIC_TTF, notosans::BOLD_TTF][self as usize]
    }

    /// The glyphs of some text. A character that the font lacks gets glyph 0, an empty box.
    pub fn set(self, text: &str) -> Vec<Glyph> {
        let (tables, shaping) = &PARSED[self as usize];
        let shaper = shaping.shaper(tables).build();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
        buffer.guess_segment_properties();
        // Letters that are joined cannot be spread.
        let no_ligatures = [Feature::new(Tag::new(b"liga"), 0, ..)];
        let shaped = shaper.shape(buffer, ShapeOptions::new().features(&no_ligatures));

        let share = |units: i32| units as f32 / shaper.units_per_em() as f32;
        let (mut glyphs, mut rest) = (Vec::new(), shaped.glyph_positions().iter());
        let mut clusters = shaped.glyph_infos().chunk_by(|a, b| a.cluster == b.cluster).peekable();
        while let Some(cluster) = clusters.next() {
            let end = clusters.peek().map_or(text.len(), |next| next[0].cluster as usize);
            let mut characters = text.get(cluster[0].cluster as usize..end).unwrap_or_default().to_owned();
            glyphs.extend(cluster.iter().zip(&mut rest).map(|(glyph, place)| Glyph {
                id: glyph.glyph_id,
                text: std::mem::take(&mut characters),
                advance: share(place.x_advance),
                offset: (share(place.x_offset), -share(place.y_offset)),
            }));
        }
        glyphs
    }

    /// A glyph at size 1, with its origin on the baseline.
    pub fn outline(self, glyph: u32) -> Shape {
        let mut pen = Pen::default();
        if let Some(outline) = PARSED[self as usize].0.outline_glyphs().get(GlyphId::new(glyph)) {
            let settings = DrawSettings::unhinted(Size::new(OUTLINE_SIZE), LocationRef::default());
            outline.draw(settings, &mut pen).expect("the built-in fonts are well formed");
        }
        pen.shape.mapped(|(x, y)| (x / OUTLINE_SIZE, -y / OUTLINE_SIZE))
    }
}

#[derive(Default)]
struct Pen {
    shape: Shape,
    at: Point,
}

impl OutlinePen for Pen {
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
