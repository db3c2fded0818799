//! SVG. Letters are drawn as outlines, so that no font is needed, with unseen text over them to search and select.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::Drawing;
use crate::drawing::{Mark, Run};
use crate::shape::{Point, Segment, Shape};

/// Glyphs are defined at this size, where one decimal place is precise enough.
const EM: f32 = 1000.0;

/// One card at its real size.
pub fn svg(drawing: &Drawing) -> String {
    let (width, height) = (drawing.bounds().width(), drawing.bounds().height());
    let used: BTreeSet<_> = drawing.runs().flat_map(|run| run.glyphs.iter().map(|g| (run.font, g.id))).collect();
    let glyphs = used.into_iter().map(|(font, id)| {
        format!("<path id=\"g{}-{id}\" d=\"{}\"/>\n", font as u8, path(&font.outline(id).placed((0.0, 0.0), EM)))
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{}mm\" \
         height=\"{}mm\" viewBox=\"0 0 {width} {height}\" font-family=\"Noto Sans, sans-serif\">\n\
         <title>{}</title>\n<defs>\n{}</defs>\n{}{}</svg>\n",
        width / 10.0,
        height / 10.0,
        escaped(&drawing.title),
        glyphs.collect::<String>(),
        drawing.marks.iter().map(element).collect::<String>(),
        unseen_text(drawing),
    )
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Fill(shape, color) => format!("<path fill=\"{color}\" d=\"{}\"/>\n", path(shape)),
        Mark::Text(run) => letters(run),
        Mark::Caption(..) => String::new(),
        Mark::Picture(art, window) => format!(
            "<image x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"xMidYMid slice\" \
             xlink:href=\"data:{};base64,{}\"/>\n",
            window.left,
            window.top,
            window.width(),
            window.height(),
            art.format.to_mime_type(),
            STANDARD.encode(art.bytes.as_slice()),
        ),
    }
}

fn letters(run: &Run) -> String {
    let font = run.font as u8;
    let glyphs = run.positions().map(|(glyph, (x, y))| {
        let raised = if y == 0.0 { String::new() } else { format!(" y=\"{:.0}\"", y * EM) };
        format!("<use xlink:href=\"#g{font}-{}\" x=\"{:.0}\"{raised}/>", glyph.id, x * EM)
    });
    let ((x, y), glyphs) = (run.at, glyphs.collect::<String>());
    format!(
        "<g fill=\"{}\" transform=\"translate({x:.1} {y:.1}) scale({:.5})\">{glyphs}</g>\n",
        run.color,
        run.size / EM
    )
}

/// An element for each line, since a browser copies a line break after each.
fn unseen_text(drawing: &Drawing) -> String {
    let pieces: Vec<_> = drawing.marks.iter().filter_map(Mark::text).collect();
    let span = |(run, width): &(&Run, f32)| {
        format!("<tspan x=\"{:.1}\" textLength=\"{width:.1}\">{}</tspan>", run.at.0, escaped(&run.text()))
    };
    let line = |pieces: &[(&Run, f32)]| {
        let (Run { at: (_, y), size, .. }, spans) = (pieces[0].0, pieces.iter().map(span).collect::<String>());
        format!("<text y=\"{y:.1}\" font-size=\"{size:.1}\" fill-opacity=\"0\" xml:space=\"preserve\">{spans}</text>\n")
    };
    pieces.chunk_by(|(a, _), (b, _)| a.at.1 == b.at.1 && a.size == b.size).map(line).collect()
}

fn path(shape: &Shape) -> String {
    let point = |(x, y): Point| format!("{} {}", (x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0);
    let segment = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(first, second, to) => format!("C{} {} {}", point(first), point(second), point(to)),
    };
    shape.0.iter().map(segment).collect()
}

fn escaped(text: &str) -> String {
    let allowed = |c: &char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().filter(allowed).collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
