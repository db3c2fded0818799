//! rift's own symbols for what the rules write in brackets (135.2.e). Each is drawn within a disc of radius 1.

use rift_ir::{Domain, Power};
use rift_syntax::text::lexicon;

use crate::color::Color;
use crate::drawing::{Drawing, Run};
use crate::font::Font;
use crate::shape::Segment::{Curve, Line, Move};
use crate::shape::{Point, Rect, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// A number, or a letter that stands for one.
    Energy(String),
    Power(Domain),
    AnyPower,
    OwnPower,
    Might,
    Exhaust,
    /// Leads from a keyword to its ability.
    Arrow,
    DoubleArrow,
}

impl Symbol {
    /// The symbol with this shorthand, given without its brackets.
    pub fn written(shorthand: &str) -> Option<Self> {
        Some(match lexicon::Symbol::written(shorthand)? {
            lexicon::Symbol::Energy(amount) => Self::Energy(amount.to_ascii_uppercase()),
            lexicon::Symbol::Power(Power::Domain { domain }) => Self::Power(domain),
            lexicon::Symbol::Power(Power::Any) => Self::AnyPower,
            lexicon::Symbol::Power(Power::Own) => Self::OwnPower,
            lexicon::Symbol::Might => Self::Might,
            lexicon::Symbol::Exhaust => Self::Exhaust,
            lexicon::Symbol::Arrow => Self::Arrow,
            lexicon::Symbol::DoubleArrow => Self::DoubleArrow,
        })
    }

    /// As a share of the type size, which is twice the radius.
    pub fn width(&self) -> f32 {
        if matches!(self, Self::Arrow | Self::DoubleArrow) { 0.7 } else { 1.08 }
    }

    fn in_writing(&self) -> String {
        match self {
            Self::Energy(amount) => format!("[{amount}]"),
            Self::Power(domain) => format!("[{}]", domain.letter()),
            Self::AnyPower => "[A]".into(),
            Self::OwnPower => "[C]".into(),
            Self::Might => "[M]".into(),
            Self::Exhaust => "[E]".into(),
            Self::Arrow => "[>]".into(),
            Self::DoubleArrow => "[>>]".into(),
        }
    }

    /// `own` are the domains of the card that it stands on.
    pub fn draw(&self, drawing: &mut Drawing, center: Point, radius: f32, own: &[Domain]) {
        drawing.caption(&self.in_writing(), center, self.width() * 2.0 * radius, 2.0 * radius);
        let mut fill = |shape: Shape, color| drawing.fill(shape.placed(center, radius), color);
        let disc = Shape::circle((0.0, 0.0), 1.0);
        match (self, own) {
            (Self::Energy(amount), _) => {
                fill(disc, Color::INK);
                let number = Run::new(amount, Font::Bold, radius * 1.5, Color::WHITE);
                drawing.trace(&number.within(radius * 1.45).centered_on(center));
            }
            (Self::Power(domain), _) | (Self::OwnPower, [domain]) => {
                fill(disc, Color::of(*domain));
                fill(emblem(*domain), Color::WHITE);
            }
            (Self::AnyPower, _) | (Self::OwnPower, []) => wheel(&Domain::ALL, fill),
            (Self::OwnPower, domains) => wheel(domains, fill),
            (Self::Might, _) => {
                fill(shield(), Color::INK);
                let chevron = [(-0.5, 0.02), (0.0, -0.46), (0.5, 0.02), (0.36, 0.3), (0.0, -0.05), (-0.36, 0.3)];
                fill(Shape::polygon(&chevron), Color::WHITE);
            }
            (Self::Exhaust, _) => {
                fill(Shape::rounded(Rect::new(-0.95, -0.95, 0.95, 0.95), 0.3), Color::INK);
                fill(turning_arrow(), Color::WHITE);
            }
            (Self::Arrow | Self::DoubleArrow, _) => {
                fill(Shape::polygon(&[(-0.55, -0.68), (0.6, 0.0), (-0.55, 0.68)]), Color::INK)
            }
        }
    }
}

/// A disc with a slice for each domain that may pay.
fn wheel(domains: &[Domain], mut fill: impl FnMut(Shape, Color)) {
    for (index, domain) in domains.iter().enumerate() {
        // Each slice is drawn to the end and then covered by the next, so that no seam shows.
        let from = index as f32 / domains.len() as f32;
        fill(Shape::wedge((0.0, 0.0), 1.0, from + 0.5, 1.5), Color::of(*domain));
    }
    fill(Shape::circle((0.0, 0.0), 0.32), Color::WHITE);
}

pub(crate) fn shield() -> Shape {
    Shape(vec![
        Move((0.0, -1.0)),
        Curve((0.3, -0.86), (0.55, -0.8), (0.84, -0.78)),
        Line((0.84, 0.02)),
        Curve((0.84, 0.5), (0.46, 0.84), (0.0, 1.04)),
        Curve((-0.46, 0.84), (-0.84, 0.5), (-0.84, 0.02)),
        Line((-0.84, -0.78)),
        Curve((-0.55, -0.8), (-0.3, -0.86), (0.0, -1.0)),
    ])
}

/// A domain's sign. Their outlines differ enough to be told apart in a grey print.
pub(crate) fn emblem(domain: Domain) -> Shape {
    match domain {
        Domain::Fury => flame(),
        Domain::Calm => wave(-0.36).and(wave(0.0)).and(wave(0.36)),
        Domain::Mind => star(),
        Domain::Body => Shape::polygon(&[(-0.66, 0.42), (-0.14, -0.62), (0.17, -0.02), (0.33, -0.26), (0.68, 0.42)]),
        Domain::Chaos => {
            Shape::polygon(&[(0.22, -0.74), (0.1, -0.14), (0.46, -0.14), (-0.22, 0.74), (-0.1, 0.14), (-0.46, 0.14)])
        }
        Domain::Order => temple(),
    }
}

fn flame() -> Shape {
    Shape(vec![
        Move((0.02, -0.74)),
        Curve((0.1, -0.36), (0.5, -0.2), (0.5, 0.2)),
        Curve((0.5, 0.48), (0.28, 0.66), (0.0, 0.66)),
        Curve((-0.28, 0.66), (-0.5, 0.48), (-0.5, 0.2)),
        Curve((-0.5, 0.02), (-0.44, -0.14), (-0.33, -0.27)),
        Curve((-0.31, -0.13), (-0.26, -0.03), (-0.17, 0.02)),
        Curve((-0.22, -0.28), (-0.15, -0.54), (0.02, -0.74)),
    ])
}

fn wave(y: f32) -> Shape {
    let (upper, lower) = (y - 0.1, y + 0.1);
    Shape(vec![
        Move((-0.56, upper)),
        Curve((-0.15, upper - 0.34), (0.15, upper + 0.34), (0.56, upper)),
        Line((0.56, lower)),
        Curve((0.15, lower + 0.34), (-0.15, lower - 0.34), (-0.56, lower)),
    ])
}

pub(crate) fn star() -> Shape {
    Shape(vec![
        Move((0.0, -0.76)),
        Curve((0.1, -0.26), (0.26, -0.1), (0.76, 0.0)),
        Curve((0.26, 0.1), (0.1, 0.26), (0.0, 0.76)),
        Curve((-0.1, 0.26), (-0.26, 0.1), (-0.76, 0.0)),
        Curve((-0.26, -0.1), (-0.1, -0.26), (0.0, -0.76)),
    ])
}

fn temple() -> Shape {
    let roof = Shape::polygon(&[(-0.6, -0.24), (0.0, -0.66), (0.6, -0.24)]);
    let column = |x: f32| Shape::rect(Rect::new(x - 0.1, -0.15, x + 0.1, 0.3));
    [-0.36, 0.0, 0.36]
        .map(column)
        .into_iter()
        .fold(roof, Shape::and)
        .and(Shape::rect(Rect::new(-0.55, 0.38, 0.55, 0.54)))
}

fn turning_arrow() -> Shape {
    let pivot = (-0.1, 0.28);
    let mut arrow = Shape::default();
    arrow.arc(pivot, 0.62, -0.18, 0.25);
    arrow.0.extend([Line((0.78, 0.28)), Line((0.38, 0.74)), Line((-0.02, 0.28))]);
    arrow.arc(pivot, 0.34, 0.25, -0.18);
    arrow.placed((-0.04, -0.18), 0.95)
}
