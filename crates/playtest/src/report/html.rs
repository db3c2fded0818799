//! A report as one page, with its charts drawn in SVG.

use super::Length;
use super::blocks::{Block, Cell, Lean};
use super::estimate::Estimate;
use super::markup::{Markup, element, label, path, rectangle, svg, text};

const HEAD: &str = include_str!("head.html");
/// Longer ranges of turns are put in wider columns.
const MOST_COLUMNS: u32 = 40;

pub(crate) fn page(title: &str, blocks: &[Block]) -> String {
    let body: String = markup(blocks).iter().map(|block| format!("{block}\n")).collect();
    let title = text(title);
    format!("{HEAD}<title>{title}</title>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n")
}

/// Its look is left to classes.
pub(crate) fn markup(blocks: &[Block]) -> Vec<Markup> {
    let block = |block: &Block| match block {
        Block::Heading(words) => element("h2", &[], [text(words)]),
        Block::Sentence(words) => element("p", &[], [text(words)]),
        Block::Table(rows) => table(rows),
        Block::Histogram(lengths) => histogram(lengths),
        Block::Curve(curve) => curve.svg(),
    };
    blocks.iter().map(block).collect()
}

fn table(rows: &[Vec<Cell>]) -> Markup {
    let row = |(index, cells): (usize, &Vec<Cell>)| {
        element("tr", &[], cells.iter().map(|it| cell(if index == 0 { "th" } else { "td" }, it)))
    };
    let table = element("table", &[("class", &"data")], rows.iter().enumerate().map(row));
    element("div", &[("class", &"scroll")], [table])
}

fn cell(tag: &'static str, cell: &Cell) -> Markup {
    let (class, chart) = match cell {
        Cell::Words(_) => ("words", None),
        Cell::Figure(_) => ("figure", None),
        Cell::Bar(rate, even) => ("figure", rate.estimate.map(|estimate| bar(estimate, *even))),
        Cell::Notable(_, Lean::Up) => ("figure up", None),
        Cell::Notable(_, Lean::Down) => ("figure down", None),
    };
    element(tag, &[("class", &class)], std::iter::once(text(cell.text())).chain(chart))
}

/// A rate as a bar, its interval as a line across the bar's end, and the even rate as a dashed mark.
fn bar(estimate: Estimate, even: f64) -> Markup {
    let [rate, low, high, even] = [estimate.rate, estimate.low, estimate.high, even].map(|share| 200.0 * share);
    let parts = vec![
        rectangle("track", [0.0, 0.0, 200.0, 16.0], None),
        rectangle("fill", [0.0, 0.0, rate, 16.0], None),
        path("even", format!("M{even:.1} 0v16")),
        path("range", format!("M{low:.1} 4v8m0-4H{high:.1}m0-4v8")),
    ];
    svg("bar", [200, 16], None, parts)
}

fn histogram(lengths: &[Length]) -> Markup {
    let (Some(shortest), Some(longest)) = (lengths.first(), lengths.last()) else { return text("") };
    let step = (longest.turns - shortest.turns) / MOST_COLUMNS + 1;
    let mut columns = vec![0; ((longest.turns - shortest.turns) / step + 1) as usize];
    lengths.iter().for_each(|length| columns[((length.turns - shortest.turns) / step) as usize] += length.games);
    let (tallest, width) = (columns.iter().copied().max().unwrap_or(1) as f64, 800.0 / columns.len() as f64);
    let column = |(index, games): (u32, &u64)| {
        let (x, height) = (f64::from(index) * width, 140.0 * *games as f64 / tallest);
        [
            rectangle("fill", [x + 1.0, 140.0 - height, width - 2.0, height], Some(games.to_string())),
            label(x + width / 2.0, 156.0, shortest.turns + index * step),
        ]
    };
    let parts = (0..).zip(&columns).flat_map(column).chain([label(400.0, 173.0, "turns")]);
    svg("histogram", [800, 176], Some("Games by their number of turns"), parts.collect())
}
