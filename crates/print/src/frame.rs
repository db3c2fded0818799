//! The frame: where everything stands on a card. From the top come the picture, the name, the text and the type line.

use rift_ir::Domain;

use crate::color::Color;
use crate::drawing::{Drawing, Mark, Orientation, Run};
use crate::font::Font;
use crate::shape::{Rect, Shape};
use crate::symbol::{Symbol, shield};
use crate::typeset::{Passage, Style};
use crate::{Face, markup, scenery};

const BORDER: f32 = 24.0;
const CORNER: f32 = 30.0;
const NAME_BAND: f32 = 84.0;
const FOOTER: f32 = 62.0;
const MARGIN: f32 = 24.0;
const TEXT_PADDING: f32 = 14.0;
const BONUS_COLUMN: f32 = 92.0;

/// Type sizes: about 9, 7.5 and 4 points.
const LARGEST_TYPE: f32 = 32.0;
const COMFORTABLE_TYPE: f32 = 26.0;
const SMALLEST_TYPE: f32 = 14.0;

/// The text of a card, fitted to it.
struct TextBox {
    rules: Passage,
    effect: Passage,
    size: f32,
    area: Rect,
    /// The height of the panel for the effect text and the Might bonus, at the foot of the area.
    panel: f32,
}

pub(crate) fn lay_out(face: &Face) -> Drawing {
    let mut drawing = Drawing::new(&face.name, face.orientation);
    let card = drawing.bounds();
    let inner = Rect::new(BORDER, BORDER, card.right - BORDER, card.bottom - FOOTER);
    let text = TextBox::fit(face, inner);
    let band = Rect { top: text.area.top - NAME_BAND, bottom: text.area.top, ..inner };
    let window = Rect { bottom: band.top, ..inner };

    drawing.fill(Shape::rounded(card, CORNER), Color::INK);
    picture(&mut drawing, window, face);
    name_band(&mut drawing, band, face);
    cost(&mut drawing, window, face);
    might(&mut drawing, window, face);
    text.draw(&mut drawing, face);
    footer(&mut drawing, Rect { top: inner.bottom, bottom: card.bottom - 8.0, ..inner }, face);
    drawing
}

/// The back that every card shares.
pub fn back() -> Drawing {
    let mut drawing = Drawing::new("Card back", Orientation::Upright);
    let card = drawing.bounds();
    let (center, ground) = (card.center(), Color::INK.mix(Color::NEUTRAL, 0.16));
    drawing.fill(Shape::rounded(card, CORNER), Color::INK);
    drawing.fill(Shape::rounded(card.inset(BORDER, BORDER), 14.0), Color::BRASS);
    drawing.fill(Shape::rounded(card.inset(BORDER + 3.0, BORDER + 3.0), 11.0), ground);
    drawing.fill(Shape::circle(center, 191.0), Color::BRASS);
    drawing.fill(Shape::circle(center, 188.0), Color::INK);
    for (index, domain) in Domain::ALL.into_iter().enumerate() {
        let (sin, cos) = (index as f32 * 60.0).to_radians().sin_cos();
        let at = (center.0 + 190.0 * sin, center.1 - 190.0 * cos);
        drawing.fill(Shape::circle(at, 52.0), ground);
        Symbol::Power(domain).draw(&mut drawing, at, 44.0, &[]);
    }
    drawing.write(Run::new("rift", Font::Bold, 120.0, Color::PAPER).centered_on(center));
    drawing
}

impl TextBox {
    /// Type shrinks to a comfortable size first, then the picture gives way, and only then does type get small.
    fn fit(face: &Face, inner: Rect) -> Self {
        let rules = Passage::new(markup::rules(&face.text).into_iter().chain(markup::flavor(&face.flavor)));
        let effect = Passage::new(markup::rules(&face.effect));
        let width = inner.width() - 2.0 * MARGIN;
        let panel = |size: f32| match (effect.is_empty(), &face.bonus) {
            (true, None) => 0.0,
            _ => (effect.height(width - BONUS_COLUMN, size) + 2.0 * TEXT_PADDING).max(80.0),
        };
        let needed = |size: f32| match rules.is_empty() {
            true => panel(size),
            false => rules.height(width, size) + 2.0 * TEXT_PADDING + panel(size),
        };
        let usual = if needed(LARGEST_TYPE) == 0.0 { 0.0 } else { (inner.height() * 0.34).round() };
        let most = inner.height() * 0.58;
        let fits = |size: &f32| needed(*size) <= if *size > COMFORTABLE_TYPE { usual } else { most };
        let sizes = std::iter::successors(Some(LARGEST_TYPE), |size| Some(size - 0.5));
        let size = sizes.take_while(|size| *size > SMALLEST_TYPE).find(fits).unwrap_or(SMALLEST_TYPE);

        let area = Rect { top: inner.bottom - needed(size).clamp(usual, most), ..inner };
        let panel = if needed(size) > most && !rules.is_empty() { panel(size).min(most / 2.0) } else { panel(size) };
        Self { size, area, panel: panel.min(most), rules, effect }
    }

    fn draw(&self, drawing: &mut Drawing, face: &Face) {
        let tint = face.colors().0;
        let style = Style { size: self.size, accent: tint.mix(Color::INK, 0.3), domains: &face.domains };
        let panel = Rect { top: self.area.bottom - self.panel, ..self.area };
        if self.area.height() > 0.0 {
            drawing.fill(Shape::rect(self.area), Color::PAPER);
        }
        self.rules.draw(drawing, Rect { bottom: panel.top, ..self.area }.inset(MARGIN, TEXT_PADDING), style);
        if self.panel == 0.0 {
            return;
        }
        drawing.fill(Shape::rect(panel), Color::PAPER.mix(tint, 0.16));
        drawing.fill(Shape::rect(Rect { bottom: panel.top + 2.0, ..panel }), tint);
        let column = Rect { right: panel.right - BONUS_COLUMN, ..panel };
        self.effect.draw(drawing, column.inset(MARGIN, TEXT_PADDING), style);
        if let Some(bonus) = &face.bonus {
            let center = (panel.right - 54.0, panel.center().1);
            drawing.fill(shield().mapped(|(x, y)| (x * 1.15, y)).placed(center, 33.0), Color::INK);
            drawing.write(Run::new(bonus, Font::Bold, 34.0, Color::WHITE).within(50.0).centered_on(center));
        }
    }
}

pub(crate) fn picture(drawing: &mut Drawing, window: Rect, face: &Face) {
    match &face.art {
        Some(art) => drawing.marks.push(Mark::Picture(art.clone(), window)),
        None => scenery::draw(drawing, window, face),
    }
}

fn name_band(drawing: &mut Drawing, band: Rect, face: &Face) {
    let (first, second) = face.colors();
    drawing.fill(Shape::rect(band), first.mix(Color::INK, 0.1));
    if second != first {
        let split = band.left + band.width() * 0.68;
        let slant = [(split + 36.0, band.top), (band.right, band.top), (band.right, band.bottom), (split, band.bottom)];
        drawing.fill(Shape::polygon(&slant), second.mix(Color::INK, 0.1));
    }
    let edge = if face.has_supertype { Color::BRASS } else { Color::INK };
    drawing.fill(Shape::rect(Rect::new(band.left, band.top - 3.0, band.right, band.top + 1.0)), edge);

    let (left, middle, width) = (band.left + MARGIN, band.center().1, band.width() - 2.0 * MARGIN);
    let title = |text: &str, size| Run::new(text, Font::Bold, size, Color::WHITE).within(width);
    let name = face.name.replace('\'', "’");
    match name.split_once(", ") {
        Some((name, epithet)) => {
            drawing.write(title(name, 40.0).starting_at((left, middle - 14.0)));
            let epithet = Run::new(epithet, Font::Italic, 25.0, Color::WHITE);
            drawing.write(epithet.within(width).starting_at((left, middle + 21.0)));
        }
        None => drawing.write(title(&name, 44.0).starting_at((left, middle))),
    }
}

/// Energy in the top left corner, where it shows in a fanned hand, and Power in a column beneath it.
fn cost(drawing: &mut Drawing, window: Rect, face: &Face) {
    let Some(cost) = &face.cost else { return };
    let center = (window.left + 50.0, window.top + 50.0);
    let first_pip = center.1 + 80.0;
    let pitch = ((window.bottom - first_pip) / cost.power.len().max(1) as f32).min(54.0);
    if !cost.power.is_empty() {
        let last_pip = first_pip + pitch * (cost.power.len() - 1) as f32;
        let ribbon = Rect::new(center.0, center.1, center.0, last_pip).inset(-31.0, -31.0);
        drawing.fill(Shape::rounded(ribbon, 31.0), Color::INK);
    }
    drawing.fill(Shape::circle(center, 58.0), Color::INK);
    drawing.fill(Shape::rect(Rect::new(window.left - 1.0, window.top - 1.0, center.0, center.1)), Color::INK);
    drawing.fill(Shape::circle(center, 48.0), Color::PAPER);
    drawing.write(Run::new(&cost.energy, Font::Bold, 68.0, Color::INK).within(70.0).centered_on(center));
    for (index, symbol) in cost.power.iter().enumerate() {
        symbol.draw(drawing, (center.0, first_pip + pitch * index as f32), 24.0, &face.domains);
    }
}

fn might(drawing: &mut Drawing, window: Rect, face: &Face) {
    let Some(might) = &face.might else { return };
    let center = (window.right - 46.0, window.top + 50.0);
    drawing.fill(shield().placed(center, 65.0), Color::INK);
    drawing.fill(shield().placed(center, 53.0), Color::PAPER);
    drawing.write(Run::new(might, Font::Bold, 64.0, Color::INK).within(66.0).centered_on((center.0, center.1 - 1.0)));
}

fn footer(drawing: &mut Drawing, area: Rect, face: &Face) {
    let middle = area.center().1;
    let mut right = area.right - 4.0;
    for domain in face.domains.iter().rev() {
        Symbol::Power(*domain).draw(drawing, (right - 18.0, middle), 18.0, &[]);
        right -= 42.0;
    }
    let mut kind = Run::new(&face.kind.to_uppercase(), Font::Bold, 22.0, Color::PAPER).tracked(0.07);
    let mut tags = Run::new(&face.tags.join(" · "), Font::Regular, 23.0, Color::PAPER.mix(Color::INK, 0.2));
    let (left, gap) = (area.left + 6.0, 18.0);
    let scale = ((right - left - gap - 8.0) / (kind.width() + tags.width())).min(1.0);
    kind.size *= scale;
    tags.size *= scale;
    let after_kind = left + kind.width() + gap;
    drawing.write(kind.starting_at((left, middle)));
    drawing.write(tags.starting_at((after_kind, middle)));
}
