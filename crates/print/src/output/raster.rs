//! PNG: one card, or the grids that Tabletop Simulator takes for a custom deck.

use tiny_skia::{FillRule, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, SpreadMode, Transform};

use crate::color::Color;
use crate::drawing::{LONG_SIDE, Mark, SHORT_SIDE};
use crate::shape::{Rect, Segment, Shape};
use crate::{Art, Drawing, PrintError};

/// Pixels to a tenth of a millimetre, at 300 to the inch.
const PRINT_SCALE: f32 = 300.0 / 254.0;

// Tabletop Simulator takes at most 10 by 7 cards, on a picture best kept within 4,096 pixels.
const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
const CELL: (usize, usize) = (408, 570);

/// One picture of many cards, with the numbers that Tabletop Simulator asks for.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub png: Vec<u8>,
    pub columns: usize,
    pub rows: usize,
    pub cards: usize,
}

/// One card at 300 pixels to the inch.
pub fn png(drawing: &Drawing) -> Result<Vec<u8>, PrintError> {
    let bounds = drawing.bounds();
    let mut canvas = canvas((bounds.width() * PRINT_SCALE).round(), (bounds.height() * PRINT_SCALE).round())?;
    paint(&mut canvas, drawing, Transform::from_scale(PRINT_SCALE, PRINT_SCALE))?;
    encode(&canvas)
}

/// As many sheets as the cards need. The last place of each holds the card back, which is what the simulator shows of
/// a hidden card.
pub fn tabletop_sheets(cards: &[(Drawing, usize)]) -> Result<Vec<Sheet>, PrintError> {
    let copies: Vec<&Drawing> = cards.iter().flat_map(|(card, count)| std::iter::repeat_n(card, *count)).collect();
    copies.chunks(MOST_COLUMNS * MOST_ROWS - 1).map(sheet).collect()
}

fn sheet(cards: &[&Drawing]) -> Result<Sheet, PrintError> {
    let places = cards.len() + 1;
    let rows = places.div_ceil(MOST_COLUMNS).max(2);
    let columns = places.div_ceil(rows).max(2);
    let mut canvas = canvas((columns * CELL.0) as f32, (rows * CELL.1) as f32)?;
    let [red, green, blue] = Color::INK.0;
    canvas.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
    let back = crate::back();
    for (place, card) in cards.iter().copied().enumerate().chain([(columns * rows - 1, &back)]) {
        let [sx, ky, kx, sy, tx, ty] = card.uprighting();
        let transform = Transform::from_row(sx, ky, kx, sy, tx, ty)
            .post_scale(CELL.0 as f32 / SHORT_SIDE, CELL.1 as f32 / LONG_SIDE)
            .post_translate((place % columns * CELL.0) as f32, (place / columns * CELL.1) as f32);
        paint(&mut canvas, card, transform)?;
    }
    Ok(Sheet { png: encode(&canvas)?, columns, rows, cards: cards.len() })
}

fn paint(canvas: &mut Pixmap, drawing: &Drawing, transform: Transform) -> Result<(), PrintError> {
    for mark in &drawing.marks {
        match mark {
            Mark::Fill(shape, color) => fill(canvas, shape, &solid(*color), transform),
            Mark::Text(run) => {
                let glyphs = run.positions().map(|(glyph, x)| run.font.outline(glyph.id).placed((x, 0.0), 1.0));
                let line = glyphs.fold(Shape::default(), Shape::and).placed(run.at, run.size);
                fill(canvas, &line, &solid(run.color), transform);
            }
            Mark::Picture(art, window) => picture(canvas, art, *window, transform)?,
        }
    }
    Ok(())
}

fn picture(canvas: &mut Pixmap, art: &Art, window: Rect, transform: Transform) -> Result<(), PrintError> {
    let cover = window.covered_by(art.width as f32, art.height as f32);
    let mut pixels = art.pixels()?;
    // Sampling reads only neighbouring pixels, so a large picture is halved first or it would look grainy.
    while pixels.width() as f32 > 2.0 * cover.width() * transform.get_scale().0 && pixels.height() > 1 {
        let mut half = self::canvas((pixels.width() / 2) as f32, (pixels.height() / 2) as f32)?;
        let whole = Rect::new(0.0, 0.0, half.width() as f32, half.height() as f32);
        fill(&mut half, &Shape::rect(whole), &stretched(&pixels, whole), Transform::identity());
        pixels = half;
    }
    fill(canvas, &Shape::rect(window), &stretched(&pixels, cover), transform);
    Ok(())
}

fn stretched(pixels: &Pixmap, over: Rect) -> Paint<'_> {
    let (across, down) = (over.width() / pixels.width() as f32, over.height() / pixels.height() as f32);
    let placing = Transform::from_row(across, 0.0, 0.0, down, over.left, over.top);
    let shader = Pattern::new(pixels.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, placing);
    Paint { shader, ..Paint::default() }
}

fn solid(Color([red, green, blue]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn fill(canvas: &mut Pixmap, shape: &Shape, paint: &Paint<'_>, transform: Transform) {
    let mut builder = PathBuilder::new();
    for segment in &shape.0 {
        match *segment {
            Segment::Move((x, y)) => builder.move_to(x, y),
            Segment::Line((x, y)) => builder.line_to(x, y),
            Segment::Curve((x1, y1), (x2, y2), (x, y)) => builder.cubic_to(x1, y1, x2, y2, x, y),
        }
    }
    if let Some(path) = builder.finish() {
        canvas.fill_path(&path, paint, FillRule::Winding, transform, None);
    }
}

fn canvas(width: f32, height: f32) -> Result<Pixmap, PrintError> {
    Pixmap::new(width as u32, height as u32).ok_or_else(|| PrintError::Picture(format!("it is {width} by {height}")))
}

fn encode(canvas: &Pixmap) -> Result<Vec<u8>, PrintError> {
    canvas.encode_png().map_err(|error| PrintError::Picture(error.to_string()))
}
