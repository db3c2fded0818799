//! The picture on a card that has no art: a landscape in its domains' colours, drawn from its name so that each card
//! is recognisable and always looks the same.

use fastrand::Rng;

use crate::Face;
use crate::color::Color;
use crate::drawing::Drawing;
use crate::shape::{Rect, Segment, Shape};
use crate::symbol::{emblem, star};

const RIDGES: u8 = 4;

pub(crate) fn draw(drawing: &mut Drawing, window: Rect, face: &Face) {
    let seed = face.name.bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
    let mut random = Rng::with_seed(seed);
    let (sky, land) = face.colors();
    let inside = |(x, y): (f32, f32)| (x.clamp(window.left, window.right), y.clamp(window.top, window.bottom));

    drawing.fill(Shape::rect(window), sky.mix(Color::PAPER, 0.52));
    let across = window.left + window.width() * (0.36 + 0.28 * random.f32());
    let sun = (across, window.top + window.height() * (0.3 + 0.07 * random.f32()));
    let radius = (window.height() * 0.21).min(window.width() * 0.17);
    for (reach, light) in [(3.4, 0.59), (2.4, 0.67), (1.6, 0.77), (1.0, 0.96)] {
        // A polygon, unlike a curve, can be cut to the window point by point.
        let around = (0..180).map(|step| (step as f32 * 2.0).to_radians().sin_cos());
        let halo: Vec<_> =
            around.map(|(y, x)| inside((sun.0 + x * radius * reach, sun.1 + y * radius * reach))).collect();
        drawing.fill(Shape::polygon(&halo), sky.mix(Color::PAPER, light));
    }
    let sign = face.domains.first().map_or_else(star, |domain| emblem(*domain));
    drawing.fill(sign.placed(sun, radius * 0.86), sky.mix(Color::PAPER, 0.2));

    for ridge in 0..RIDGES {
        let near = f32::from(ridge) / f32::from(RIDGES - 1);
        let level = window.top + window.height() * (0.62 + 0.27 * near);
        let color = land.mix(Color::PAPER, 0.36 * (1.0 - near)).mix(Color::INK, 0.58 * near * near);
        drawing.fill(hills(window, level, &mut random), color);
    }
}

fn hills(window: Rect, level: f32, random: &mut Rng) -> Shape {
    let crests = random.u8(3..6);
    let stride = window.width() / f32::from(crests);
    let mut rise = if random.bool() { 1.0 } else { -1.0 };
    let mut height = || {
        rise = -rise;
        level + rise * window.height() * (0.01 + 0.07 * random.f32())
    };
    let mut from = (window.left, height());
    let mut shape = Shape::polygon(&[(window.right, window.bottom), (window.left, window.bottom), from]);
    for _ in 0..crests {
        let to = (from.0 + stride, height());
        shape.0.push(Segment::Curve((from.0 + stride * 0.45, from.1), (to.0 - stride * 0.45, to.1), to));
        from = to;
    }
    shape
}
