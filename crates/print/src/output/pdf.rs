//! PDF: nine cards to a page at their real size, edge to edge, with cutting marks in the margins.

use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};

use super::pdf_font::{Subset, compressed};
use crate::art::Encoding;
use crate::color::Color;
use crate::drawing::{LONG_SIDE, Mark, Run, SHORT_SIDE};
use crate::font::Font;
use crate::shape::{Rect, Segment, Shape};
use crate::{Art, Drawing, PrintError};

const ACROSS: usize = 3;
const ART: Name<'_> = Name(b"Art");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// Pages of these cards, each as many times as its count says.
pub fn pdf(cards: &[(Drawing, usize)], paper: Paper) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new();
    let mut copies = Vec::new();
    for (card, count) in cards {
        copies.extend(std::iter::repeat_n((document.card(card)?, card), *count));
    }
    let pages: Vec<Ref> = copies.chunks(ACROSS * ACROSS).map(|cards| document.page(cards, paper)).collect();
    document.finish(&pages)
}

impl Paper {
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (2100.0, 2970.0),
            Self::Letter => (2159.0, 2794.0),
        }
    }
}

struct Document {
    pdf: Pdf,
    next: Ref,
    page_tree: Ref,
    fonts: [Subset; 3],
}

impl Document {
    fn new() -> Self {
        let mut next = Ref::new(1);
        let fonts = Font::ALL.map(|font| Subset::new(font, next.bump()));
        Self { pdf: Pdf::new(), page_tree: next.bump(), next, fonts }
    }

    /// Writes a card once, for any number of places to show.
    fn card(&mut self, card: &Drawing) -> Result<Ref, PrintError> {
        let mut content = Content::new();
        let mut picture = None;
        for mark in &card.marks {
            match mark {
                Mark::Fill(shape, color) => fill(&mut content, shape, *color),
                Mark::Text(run) => self.text(&mut content, run),
                Mark::Picture(art, window) => {
                    picture = Some(self.image(art)?);
                    let cover = window.covered_by(art.width as f32, art.height as f32);
                    content.save_state().rect(window.left, window.top, window.width(), window.height());
                    content.clip_nonzero().end_path();
                    content.transform([cover.width(), 0.0, 0.0, -cover.height(), cover.left, cover.bottom]);
                    content.x_object(ART).restore_state();
                }
            }
        }
        let (id, stream, bounds) = (self.next.bump(), compressed(&content.finish()), card.bounds());
        let mut form = self.pdf.form_xobject(id, &stream);
        form.bbox(pdf_writer::Rect::new(0.0, 0.0, bounds.right, bounds.bottom)).filter(Filter::FlateDecode);
        let mut resources = form.resources();
        resources.fonts().pairs(self.fonts.iter().map(|font| (font.name(), font.id)));
        resources.x_objects().pairs(picture.map(|picture| (ART, picture)));
        Ok(id)
    }

    fn text(&mut self, content: &mut Content, run: &Run) {
        let font = &mut self.fonts[run.font as usize];
        set_color(content, run.color);
        content.begin_text().set_font(font.name(), run.size).set_text_matrix([1.0, 0.0, 0.0, -1.0, run.at.0, run.at.1]);
        let mut shown = content.show_positioned();
        let mut items = shown.items();
        for glyph in &run.glyphs {
            items.show(Str(&font.code(*glyph).to_be_bytes()));
            let tighter = run.font.width_of(glyph.id) - glyph.advance;
            if tighter != 0.0 {
                items.adjust((tighter * 1000.0).round());
            }
        }
        items.finish();
        shown.finish();
        content.end_text();
    }

    fn image(&mut self, art: &Art) -> Result<Ref, PrintError> {
        let (samples, filter) = if art.encoding == Encoding::ColorJpeg {
            (art.bytes().to_vec(), Filter::DctDecode)
        } else {
            let pixels = art.pixels()?;
            let over_ink = pixels.data().as_chunks::<4>().0.iter().flat_map(|pixel| {
                let showing = u16::from(u8::MAX - pixel[3]);
                [0, 1, 2].map(|i| pixel[i].saturating_add((u16::from(Color::INK.0[i]) * showing / 255) as u8))
            });
            (compressed(&over_ink.collect::<Vec<_>>()), Filter::FlateDecode)
        };
        let id = self.next.bump();
        let mut image = self.pdf.image_xobject(id, &samples);
        image.width(art.width as i32).height(art.height as i32).bits_per_component(8).filter(filter);
        image.color_space().device_rgb();
        Ok(id)
    }

    fn page(&mut self, cards: &[(Ref, &Drawing)], paper: Paper) -> Ref {
        let (width, height) = paper.size();
        let margins = ((width - ACROSS as f32 * SHORT_SIDE) / 2.0, (height - ACROSS as f32 * LONG_SIDE) / 2.0);
        let grid = Rect::new(0.0, 0.0, width, height).inset(margins.0, margins.1);
        let names: Vec<String> = (0..cards.len()).map(|place| format!("Card{place}")).collect();

        let mut content = Content::new();
        content.transform([points(1.0), 0.0, 0.0, -points(1.0), 0.0, points(height)]);
        fill(&mut content, &cutting_marks(grid), Color::INK);
        for (place, ((_, card), name)) in cards.iter().zip(&names).enumerate() {
            let left = grid.left + (place % ACROSS) as f32 * SHORT_SIDE;
            let top = grid.top + (place / ACROSS) as f32 * LONG_SIDE;
            // Square corners, so that straight cuts leave no white.
            fill(&mut content, &Shape::rect(Rect::new(left, top, left + SHORT_SIDE, top + LONG_SIDE)), Color::INK);
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, left, top]).transform(card.uprighting());
            content.x_object(Name(name.as_bytes())).restore_state();
        }
        let (id, stream) = (self.next.bump(), self.next.bump());
        self.pdf.stream(stream, &content.finish());
        let mut page = self.pdf.page(id);
        page.parent(self.page_tree).contents(stream);
        page.media_box(pdf_writer::Rect::new(0.0, 0.0, points(width), points(height)));
        page.resources().x_objects().pairs(names.iter().zip(cards).map(|(name, card)| (Name(name.as_bytes()), card.0)));
        id
    }

    fn finish(mut self, pages: &[Ref]) -> Result<Vec<u8>, PrintError> {
        for font in &self.fonts {
            font.write(&mut self.pdf, &mut self.next)?;
        }
        self.pdf.pages(self.page_tree).kids(pages.iter().copied()).count(pages.len() as i32);
        self.pdf.document_info(self.next.bump()).producer(TextStr("rift"));
        // Fitting the page to the printer would shrink the cards.
        let mut catalog = self.pdf.catalog(self.next.bump());
        catalog.pages(self.page_tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
        catalog.finish();
        Ok(self.pdf.finish())
    }
}

fn points(tenths_of_a_millimetre: f32) -> f32 {
    tenths_of_a_millimetre * 72.0 / 254.0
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

fn fill(content: &mut Content, shape: &Shape, color: Color) {
    set_color(content, color);
    for segment in &shape.clone().mapped(|(x, y)| ((x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)).0 {
        match *segment {
            Segment::Move((x, y)) => content.move_to(x, y),
            Segment::Line((x, y)) => content.line_to(x, y),
            Segment::Curve((x1, y1), (x2, y2), (x, y)) => content.cubic_to(x1, y1, x2, y2, x, y),
        };
    }
    content.fill_nonzero();
}

fn set_color(content: &mut Content, color: Color) {
    let [red, green, blue] = color.0.map(|channel| f32::from(channel) / 255.0);
    content.set_fill_rgb(red, green, blue);
}
