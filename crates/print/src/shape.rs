//! Outlines. Lengths are tenths of a millimetre, and y runs down.

use std::f32::consts::{FRAC_PI_2, TAU};

pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

/// Closed contours, filled by the non-zero rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape(pub Vec<Segment>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Curve(Point, Point, Point),
}

impl Rect {
    pub fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn center(self) -> Point {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.left + x, self.top + y, self.right - x, self.bottom - y)
    }

    /// The smallest rectangle of these proportions that covers this one, with the same centre.
    pub fn covered_by(self, width: f32, height: f32) -> Self {
        let scale = (self.width() / width).max(self.height() / height);
        self.inset((self.width() - width * scale) / 2.0, (self.height() - height * scale) / 2.0)
    }
}

impl Shape {
    pub fn polygon(points: &[Point]) -> Self {
        let mut shape = Self::default();
        points.iter().for_each(|&point| shape.line_to(point));
        shape
    }

    pub fn rect(rect: Rect) -> Self {
        let Rect { left, top, right, bottom } = rect;
        Self::polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)])
    }

    pub fn rounded(rect: Rect, radius: f32) -> Self {
        let Rect { left, top, right, bottom } = rect.inset(radius, radius);
        let mut shape = Self::default();
        for (quarter, corner) in [(right, top), (right, bottom), (left, bottom), (left, top)].into_iter().enumerate() {
            let start = quarter as f32 / 4.0;
            shape.arc(corner, radius, start, start + 0.25);
        }
        shape
    }

    pub fn circle(center: Point, radius: f32) -> Self {
        let mut shape = Self::default();
        shape.arc(center, radius, 0.0, 1.0);
        shape
    }

    /// A slice of a disc. Angles are in turns, clockwise from the top.
    pub fn wedge(center: Point, radius: f32, from: f32, to: f32) -> Self {
        let mut shape = Self::polygon(&[center]);
        shape.arc(center, radius, from, to);
        shape
    }

    /// Continues along a circle. Angles are in turns, clockwise from the top.
    pub fn arc(&mut self, center: Point, radius: f32, from: f32, to: f32) {
        let pieces = ((to - from).abs() * 4.0).ceil().max(1.0);
        let step = (to - from) * TAU / pieces;
        let handle = 4.0 / 3.0 * (step / 4.0).tan() * radius;
        let along = |angle: f32, ahead: f32| {
            let (sin, cos) = angle.sin_cos();
            (center.0 + radius * cos - ahead * sin, center.1 + radius * sin + ahead * cos)
        };
        let first = from * TAU - FRAC_PI_2;
        self.line_to(along(first, 0.0));
        for piece in 0..pieces as u32 {
            let start = first + step * piece as f32;
            self.0.push(Segment::Curve(along(start, handle), along(start + step, -handle), along(start + step, 0.0)));
        }
    }

    pub fn line_to(&mut self, point: Point) {
        self.0.push(if self.0.is_empty() { Segment::Move(point) } else { Segment::Line(point) });
    }

    /// This shape with another's contours too.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Scaled about the origin, which then moves to `at`.
    pub fn placed(self, at: Point, scale: f32) -> Self {
        self.mapped(|(x, y)| (at.0 + x * scale, at.1 + y * scale))
    }

    pub fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        for segment in &mut self.0 {
            *segment = match *segment {
                Segment::Move(to) => Segment::Move(map(to)),
                Segment::Line(to) => Segment::Line(map(to)),
                Segment::Curve(first, second, to) => Segment::Curve(map(first), map(second), map(to)),
            };
        }
        self
    }
}
