//! A report as one page, with its charts drawn in SVG.

use html_escape::encode_text;

use super::Length;
use super::estimate::Estimate;
use super::layout::{Block, Cell, Lean};

const PAGE: &str = include_str!("page.html");
/// Longer ranges of turns are put in wider columns.
const MOST_COLUMNS: u32 = 40;

pub(super) fn render(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) => format!("<h2>{}</h2>\n", encode_text(text)),
        Block::Sentence(text) => format!("<p>{}</p>\n", encode_text(text)),
        Block::Table(rows) => table(rows),
        Block::Histogram(lengths) => histogram(lengths),
    };
    PAGE.replace("<!-- report -->\n", &blocks.iter().map(block).collect::<String>())
}

fn table(rows: &[Vec<Cell>]) -> String {
    let row = |(index, cells): (usize, &Vec<Cell>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!("<tr>{}</tr>\n", cells.iter().map(|it| cell(tag, it)).collect::<String>())
    };
    format!("<div class=\"scroll\"><table>\n{}</table></div>\n", rows.iter().enumerate().map(row).collect::<String>())
}

fn cell(tag: &str, cell: &Cell) -> String {
    let (class, chart) = match cell {
        Cell::Words(_) => ("words", None),
        Cell::Figure(_) => ("figure", None),
        Cell::Bar(rate, even) => ("figure", rate.estimate.map(|estimate| bar(estimate, *even))),
        Cell::Notable(_, Lean::Up) => ("figure up", None),
        Cell::Notable(_, Lean::Down) => ("figure down", None),
    };
    format!("<{tag} class=\"{class}\">{}{}</{tag}>", encode_text(&cell.text()), chart.unwrap_or_default())
}

/// A rate as a bar, its interval as a line across the bar's end, and the even rate as a dashed mark.
fn bar(estimate: Estimate, even: f64) -> String {
    let [rate, low, high, even] = [estimate.rate, estimate.low, estimate.high, even].map(|share| 200.0 * share);
    format!(
        "<svg class=\"bar\" viewBox=\"0 0 200 16\" aria-hidden=\"true\"><rect class=\"track\" width=\"200\" height=\"16\"/>\
         <rect class=\"fill\" width=\"{rate:.1}\" height=\"16\"/><path class=\"even\" d=\"M{even:.1} 0v16\"/>\
         <path class=\"range\" d=\"M{low:.1} 4v8m0-4H{high:.1}m0-4v8\"/></svg>"
    )
}

fn histogram(lengths: &[Length]) -> String {
    let (Some(shortest), Some(longest)) = (lengths.first(), lengths.last()) else { return String::new() };
    let step = (longest.turns - shortest.turns) / MOST_COLUMNS + 1;
    let mut columns = vec![0; ((longest.turns - shortest.turns) / step + 1) as usize];
    lengths.iter().for_each(|length| columns[((length.turns - shortest.turns) / step) as usize] += length.games);
    let (tallest, width) = (columns.iter().copied().max().unwrap_or(1) as f64, 800.0 / columns.len() as f64);
    let column = |(index, games): (u32, &u64)| {
        let (x, height, turns) =
            (f64::from(index) * width, 140.0 * *games as f64 / tallest, shortest.turns + index * step);
        format!(
            "<rect class=\"fill\" x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{height:.1}\"><title>{games}</title></rect>\
             <text x=\"{:.1}\" y=\"156\">{turns}</text>",
            x + 1.0,
            140.0 - height,
            width - 2.0,
            x + width / 2.0,
        )
    };
    format!(
        "<svg class=\"histogram\" viewBox=\"0 0 800 176\" role=\"img\" aria-label=\"Games by their number of turns\">{}\
         <text x=\"400\" y=\"173\">turns</text></svg>\n",
        (0..).zip(&columns).map(column).collect::<String>()
    )
}
