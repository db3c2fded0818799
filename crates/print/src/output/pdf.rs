//! PDF: nine cards to a page at their real size, edge to edge, with cutting marks in the margins.

use image::ImageFormat;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::graphic::Graphic;
use krilla::image::Image;
use krilla::metadata::{Metadata, TextDirection};
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings};

use crate::color::Color;
use crate::drawing::{LONG_SIDE, Mark, Run, SHORT_SIDE};
use crate::font::{Font, Glyph};
use crate::shape::{Rect, Segment, Shape};
use crate::{Art, Drawing, PrintError};

const ACROSS: usize = 3;
/// To a tenth of a millimetre.
const POINTS: f32 = 72.0 / 254.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// Pages of these cards, each as many times as its count says. A card and a picture are stored once each.
pub fn pdf(cards: &[(Drawing, usize)], paper: Paper) -> Result<Vec<u8>, PrintError> {
    let settings = SerializeSettings { pretty: true, enable_tagging: false, ..SerializeSettings::default() };
    let mut document = Document::new_with(settings);
    document.set_metadata(Metadata::new().producer("rift".into()).text_direction(TextDirection::LeftToRight));
    let (width, height) = paper.size();
    let size = PageSettings::from_wh(width * 72.0 / 254.0, height * 72.0 / 254.0).unwrap_or_default();
    let margins = ((width - ACROSS as f32 * SHORT_SIDE) / 2.0, (height - ACROSS as f32 * LONG_SIDE) / 2.0);
    let grid = Rect::new(0.0, 0.0, width, height).inset(margins.0, margins.1);

    let mut painter = Painter::new();
    let copies: Vec<&Drawing> = cards.iter().flat_map(|(card, count)| std::iter::repeat_n(card, *count)).collect();
    for cards in copies.chunks(ACROSS * ACROSS) {
        let mut page = document.start_page_with(size.clone());
        painter.page(&mut page.surface(), cards, grid)?;
    }
    document.finish().map(unscaled).map_err(|error| PrintError::Document(format!("{error:?}")))
}

impl Paper {
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (2100.0, 2970.0),
            Self::Letter => (2159.0, 2794.0),
        }
    }
}

/// Asks the viewer not to fit the page to the printer, which would shrink the cards. krilla has no word for that
/// preference, so it takes the place of one of the same length that says only what is the default.
fn unscaled(mut pdf: Vec<u8>) -> Vec<u8> {
    let (spare, wanted) = (b"    /Direction /L2R", b"/PrintScaling /None");
    if let Some(at) = pdf.windows(spare.len()).rposition(|bytes| bytes == spare) {
        pdf[at..at + spare.len()].copy_from_slice(wanted);
    }
    pdf
}

struct Painter {
    fonts: [krilla::text::Font; 3],
    images: Vec<(Art, Image)>,
}

impl Painter {
    fn new() -> Self {
        let embedded = |font: Font| krilla::text::Font::new(font.bytes().into(), 0);
        let fonts = Font::ALL.map(|font| embedded(font).expect("the built-in fonts are well formed"));
        Self { fonts, images: Vec::new() }
    }

    fn page(&mut self, surface: &mut Surface<'_>, cards: &[&Drawing], grid: Rect) -> Result<(), PrintError> {
        let graphics: Vec<_> = cards.iter().map(|card| self.card(surface, card)).collect::<Result<_, _>>()?;
        transformed(surface, Transform::from_scale(POINTS, POINTS), |surface| {
            fill(surface, &cutting_marks(grid), Color::INK);
            for (place, (card, graphic)) in cards.iter().zip(graphics).enumerate() {
                let left = grid.left + (place % ACROSS) as f32 * SHORT_SIDE;
                let top = grid.top + (place / ACROSS) as f32 * LONG_SIDE;
                // Square corners, so that straight cuts leave no white.
                fill(surface, &Shape::rect(Rect::new(left, top, left + SHORT_SIDE, top + LONG_SIDE)), Color::INK);
                let [sx, ky, kx, sy, tx, ty] = card.uprighting();
                let placing = Transform::from_row(sx, ky, kx, sy, left + tx, top + ty);
                transformed(surface, placing, |surface| surface.draw_graphic(graphic));
            }
        });
        Ok(())
    }

    fn card(&mut self, page: &mut Surface<'_>, card: &Drawing) -> Result<Graphic, PrintError> {
        let mut stream = page.stream_builder();
        let mut surface = stream.surface();
        for mark in &card.marks {
            match mark {
                Mark::Fill(shape, color) => fill(&mut surface, shape, *color),
                Mark::Text(run) => self.text(&mut surface, run, NormalizedF32::ONE),
                Mark::Caption(run, width) => {
                    let squeeze = width / run.width();
                    let about_its_start = Transform::from_row(squeeze, 0.0, 0.0, 1.0, run.at.0 * (1.0 - squeeze), 0.0);
                    transformed(&mut surface, about_its_start, |surface| self.text(surface, run, NormalizedF32::ZERO));
                }
                Mark::Picture(art, window) => picture(&mut surface, self.image(art)?, *window),
            }
        }
        surface.finish();
        Ok(Graphic::new(stream.finish(), false))
    }

    fn text(&self, surface: &mut Surface<'_>, run: &Run, opacity: NormalizedF32) {
        let mut characters = 0..0;
        let placed = |glyph: &Glyph| {
            if !glyph.text.is_empty() {
                characters = characters.end..characters.end + glyph.text.len();
            }
            let (across, down) = glyph.offset;
            KrillaGlyph::new(GlyphId::new(glyph.id), glyph.advance, across, -down, 0.0, characters.clone(), None)
        };
        let glyphs: Vec<_> = run.glyphs.iter().map(placed).collect();
        let (start, font) = (Point::from_xy(run.at.0, run.at.1), self.fonts[run.font as usize].clone());
        surface.set_fill(Some(Fill { opacity, ..solid(run.color) }));
        surface.draw_glyphs(start, &glyphs, font, &run.text(), run.size, false);
    }

    fn image(&mut self, art: &Art) -> Result<Image, PrintError> {
        if let Some((_, image)) = self.images.iter().find(|(known, _)| known == art) {
            return Ok(image.clone());
        }
        let embed = if art.format == ImageFormat::Png { Image::from_png } else { Image::from_jpeg };
        let image = embed(art.bytes.clone().into(), false).map_err(PrintError::Document)?;
        self.images.push((art.clone(), image.clone()));
        Ok(image)
    }
}

fn picture(surface: &mut Surface<'_>, image: Image, window: Rect) {
    let cover = window.covered_by(image.size().0 as f32, image.size().1 as f32);
    if let (Some(edge), Some(size)) = (path(&Shape::rect(window)), Size::from_wh(cover.width(), cover.height())) {
        surface.push_clip_path(&edge, &FillRule::NonZero);
        transformed(surface, Transform::from_translate(cover.left, cover.top), |it| it.draw_image(image, size));
        surface.pop();
    }
}

fn transformed(surface: &mut Surface<'_>, transform: Transform, draw: impl FnOnce(&mut Surface<'_>)) {
    surface.push_transform(&transform);
    draw(surface);
    surface.pop();
}

fn cutting_marks(grid: Rect) -> Shape {
    let (gap, length, half) = (10.0, 50.0, 0.6);
    let marks = (0..=ACROSS).flat_map(|line| {
        let (x, y) = (grid.left + line as f32 * SHORT_SIDE, grid.top + line as f32 * LONG_SIDE);
        let upright =
            [grid.top - gap - length, grid.bottom + gap].map(|y| Rect::new(x - half, y, x + half, y + length));
        let level = [grid.left - gap - length, grid.right + gap].map(|x| Rect::new(x, y - half, x + length, y + half));
        upright.into_iter().chain(level)
    });
    marks.map(Shape::rect).fold(Shape::default(), Shape::and)
}

fn fill(surface: &mut Surface<'_>, shape: &Shape, color: Color) {
    surface.set_fill(Some(solid(color)));
    path(shape).iter().for_each(|path| surface.draw_path(path));
}

fn solid(Color([red, green, blue]): Color) -> Fill {
    Fill { paint: rgb::Color::new(red, green, blue).into(), opacity: NormalizedF32::ONE, rule: FillRule::NonZero }
}

fn path(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in shape.clone().mapped(|(x, y)| ((x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)).0 {
        match segment {
            Segment::Move((x, y)) => path.move_to(x, y),
            Segment::Line((x, y)) => path.line_to(x, y),
            Segment::Curve((x1, y1), (x2, y2), (x, y)) => path.cubic_to(x1, y1, x2, y2, x, y),
        }
    }
    path.finish()
}
