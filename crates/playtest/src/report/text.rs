//! A report for a terminal.

use super::blocks::{Block, Cell};

pub(crate) fn render(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) => format!("\n{text}\n"),
        Block::Sentence(text) => format!("{text}\n"),
        Block::Table(rows) => table(rows),
        Block::Histogram(_) => String::new(),
        Block::Curve(curve) => table(&curve.rows()),
    };
    rift_syntax::printable(&blocks.iter().map(block).collect::<String>())
}

fn table(rows: &[Vec<Cell>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].text().chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let pad = |(cell, &width): (&Cell, &usize)| {
        let text = cell.text();
        let space = " ".repeat(width - text.chars().count());
        if matches!(cell, Cell::Words(_)) { format!("  {text}{space}") } else { format!("  {space}{text}") }
    };
    rows.iter().map(|row| row.iter().zip(&widths).map(pad).collect::<String>().trim_end().to_owned() + "\n").collect()
}
