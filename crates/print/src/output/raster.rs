//! PNG: one card, or the grids that Tabletop Simulator takes for a custom deck.

use resvg::tiny_skia::{self, Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::color::Color;
use crate::drawing::{LONG_SIDE, Mark, SHORT_SIDE};
use crate::{Drawing, PrintError};

const UNITS_TO_THE_INCH: f32 = 254.0;
const UNITS_TO_THE_METRE: f32 = 10_000.0;
/// Pixels to a tenth of a millimetre, at 300 to the inch.
const PRINT_SCALE: f32 = 300.0 / UNITS_TO_THE_INCH;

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
    encode(canvas, PRINT_SCALE)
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
    Ok(Sheet { png: encode(canvas, CELL.0 as f32 / SHORT_SIDE)?, columns, rows, cards: cards.len() })
}

fn paint(canvas: &mut Pixmap, drawing: &Drawing, transform: Transform) -> Result<(), PrintError> {
    // Sampling reads only neighbouring pixels, so a picture with many more than ours would look grainy.
    let (mut drawing, finest) = (drawing.clone(), 1.5 * transform.get_scale().0);
    for mark in &mut drawing.marks {
        if let Mark::Picture(art, window) = mark {
            *art = art.covering(window.width() * finest, window.height() * finest)?;
        }
    }
    let options = Options { dpi: UNITS_TO_THE_INCH, ..Options::default() };
    let tree = Tree::from_str(&crate::svg(&drawing), &options).map_err(failed)?;
    resvg::render(&tree, transform, &mut canvas.as_mut());
    Ok(())
}

fn canvas(width: f32, height: f32) -> Result<Pixmap, PrintError> {
    Pixmap::new(width as u32, height as u32).ok_or_else(|| PrintError::Picture(format!("it is {width} by {height}")))
}

/// The file records its `scale`, in pixels to a tenth of a millimetre, so that it prints at the cards' real size.
fn encode(canvas: Pixmap, scale: f32) -> Result<Vec<u8>, PrintError> {
    let (mut bytes, to_the_metre) = (Vec::new(), (scale * UNITS_TO_THE_METRE).round() as u32);
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width(), canvas.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: to_the_metre,
        yppu: to_the_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(&canvas.take_demultiplied()).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}

fn failed(cause: impl ToString) -> PrintError {
    PrintError::Picture(cause.to_string())
}
