//! Draws a diagnostic under the lines that it is about.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use ariadne::{Color, Config, IndexType, Report, ReportKind};

use crate::{Diagnostic, Label, Severity, Span, printable};

/// Labels this many lines apart or fewer are drawn in one excerpt.
const NEAR_LINES: usize = 12;
/// How much of a very long line is shown on each side of a label, and of a very long label, in bytes.
const CONTEXT: usize = 400;
/// Brackets an excerpt's number until its address is put in. [`printable`] text cannot contain it.
const MARK: char = '\u{1}';
const MARGIN_PAINT: &str = "\u{1b}[38;5;246m";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    Plain,
    Ansi,
}

/// The part of a source around some labels. Drawing only this keeps a report's cost apart from its file's size.
struct Excerpt<'a> {
    first: &'a Span,
    range: Range<usize>,
}

impl Diagnostic {
    /// The report for a terminal, ending in a line feed.
    pub fn render(&self, colors: Colors) -> String {
        let color = if self.severity() == Severity::Error { Color::Red } else { Color::Yellow };
        let mut excerpts = Vec::new();
        let labels: Vec<_> = std::iter::once(&self.label).chain(&self.related).collect();
        let homes: Vec<_> = labels.iter().map(|label| home(&mut excerpts, &label.span)).collect();
        let locate = |label: &Label, home: usize| {
            let (range, start) = (shown(&label.span), excerpts[home].range.start);
            (format!("{MARK}{home}{MARK}"), range.start - start..range.end - start)
        };

        let title = format!("{}[{}]", self.severity().word(), self.code.id);
        let kind = ReportKind::Custom(&title, color);
        let config = Config::new().with_index_type(IndexType::Byte).with_color(colors == Colors::Ansi);
        let mut report = Report::build(kind, locate(&self.label, 0)).with_config(config);
        report.set_message(clipped(&self.message));
        let mut placed: Vec<_> = labels.iter().zip(&homes).enumerate().collect();
        // On one line the rightmost comes first, so that no label's arrow crosses another's.
        let position = |span: &Span| (span.source().line_of(span.range().start), Reverse(span.range().start));
        placed.sort_by_key(|(_, (label, home))| (**home, position(&label.span)));
        for (order, (index, (label, home))) in (0..).zip(placed) {
            let message = if label.message.is_empty() { "here".to_owned() } else { clipped(&label.message) };
            let drawn = ariadne::Label::new(locate(label, *home)).with_message(message).with_order(order);
            report.add_label(drawn.with_color(if index == 0 { color } else { Color::Cyan }));
        }
        report.with_helps(self.help.as_deref().map(clipped));
        let rule = self.rule.map(|rule| format!("see rule {rule}"));
        report.with_notes(self.notes.iter().chain(&rule).map(|note| clipped(note)));

        let mut bytes = Vec::new();
        let drawn = report.finish().write(Excerpts::new(&excerpts), &mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        match drawn {
            Ok(()) if colors == Colors::Plain => addressed(&without_paint(&text), &excerpts),
            Ok(()) => addressed(&text, &excerpts),
            Err(_) => format!("{title}: {}\n", clipped(&self.message)),
        }
    }
}

/// The index of the excerpt that shows this span, which is widened or added as needed.
fn home<'a>(excerpts: &mut Vec<Excerpt<'a>>, span: &'a Span) -> usize {
    let (source, range) = (span.source(), shown(span));
    let (first, last) = (source.line_range(source.line_of(range.start)), source.line_range(source.line_of(range.end)));
    let around = source.span(first.start.max(range.start.saturating_sub(CONTEXT))..last.end.min(range.end + CONTEXT));
    let around = around.range();
    let near = |excerpt: &Excerpt<'_>| {
        Arc::ptr_eq(excerpt.first.source(), source)
            && source.line_of(excerpt.range.start).abs_diff(source.line_of(range.start)) <= NEAR_LINES
            && excerpt.range.start.abs_diff(range.start) <= NEAR_LINES * CONTEXT
    };
    if let Some(index) = excerpts.iter().position(near) {
        let known = &mut excerpts[index].range;
        *known = known.start.min(around.start)..known.end.max(around.end);
        return index;
    }
    excerpts.push(Excerpt { first: span, range: around });
    excerpts.len() - 1
}

fn shown(span: &Span) -> Range<usize> {
    span.part(0..CONTEXT).range()
}

fn clipped(text: &str) -> String {
    let end = text.floor_char_boundary(10 * CONTEXT);
    printable(&text[..end]) + if end < text.len() { "…" } else { "" }
}

/// Puts in each excerpt's true address and line numbers, since ariadne saw it as a file of its own.
fn addressed(report: &str, excerpts: &[Excerpt<'_>]) -> String {
    let line_of = |excerpt: &Excerpt<'_>, offset| excerpt.first.source().line_of(offset);
    let width = excerpts.iter().map(|excerpt| (line_of(excerpt, excerpt.range.end) + 1).ilog10()).max().unwrap_or(0);
    let (mut text, mut first_line) = (String::new(), None);
    for line in report.lines() {
        let mut parts = line.splitn(3, MARK);
        let mut line = parts.next().unwrap_or_default().to_owned();
        if let Some(excerpt) = parts.next().and_then(|number| excerpts.get(number.parse::<usize>().ok()?)) {
            first_line = Some(line_of(excerpt, excerpt.range.start));
            line += &printable(&excerpt.first.address()).replace('\n', " ");
            line += parts.next().unwrap_or_default().trim_start_matches(|c: char| c == ':' || c.is_ascii_digit());
        }
        let line = first_line.and_then(|first| renumbered(&line, first, width as usize + 2)).unwrap_or(line);
        text.extend([line.trim_end_matches(' '), "\n"]);
    }
    text
}

/// A line of the drawing with its margin widened, and its number moved on by `offset`.
fn renumbered(line: &str, offset: usize, width: usize) -> Option<String> {
    let (margin, rest) = line.split_at(line.find(['│', '┆', '╭', '├', '╯'])?);
    let paint = if margin.contains('\u{1b}') { MARGIN_PAINT } else { "" };
    let number =
        without_paint(margin).trim().parse().map_or_else(|_| String::new(), |n: usize| (n + offset).to_string());
    let margin = if rest.starts_with('╯') { "─".repeat(width + 1) } else { format!("{number:>width$} ") };
    Some([paint, &margin, rest].concat())
}

/// ariadne paints a custom title even when colours are off.
fn without_paint(text: &str) -> String {
    let mut pieces = text.split('\u{1b}');
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest))).collect()
}

struct Excerpts(Vec<ariadne::Source>);

impl Excerpts {
    fn new(excerpts: &[Excerpt<'_>]) -> Self {
        let drawn = |excerpt: &Excerpt<'_>| {
            let source = excerpt.first.source();
            // The space gives a label at the very end of a line something to stand under.
            let text = printable(&source.text()[excerpt.range.clone()]) + " ";
            ariadne::Source::from(text)
        };
        Self(excerpts.iter().map(drawn).collect())
    }
}

impl ariadne::Cache<String> for Excerpts {
    type Storage = String;

    fn fetch(&mut self, id: &String) -> Result<&ariadne::Source, impl std::fmt::Debug> {
        id.trim_matches(MARK).parse::<usize>().ok().and_then(|index| self.0.get(index)).ok_or("no such excerpt")
    }

    fn display<'a>(&self, id: &'a String) -> Option<impl std::fmt::Display + 'a> {
        Some(id)
    }
}
