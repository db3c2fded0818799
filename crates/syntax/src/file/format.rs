//! Lays a `.rift` file out.

use std::sync::Arc;

use super::layout::{self, Line, Role};
use crate::{Diagnostic, Key, Source, parse};

/// The file with two spaces a level, lower-case field names and one blank line between blocks. Comments, the order of
/// fields, every value and the kind of line end stay as they are.
///
/// # Errors
/// If the layout has mistakes, since moving such lines could change what they mean.
pub fn format(source: &Arc<Source>) -> Result<String, Vec<Diagnostic>> {
    let file = parse(source);
    let inside = file.definitions.iter().flat_map(|definition| definition.diagnostics.iter().cloned());
    let problems: Vec<_> = inside.chain(file.diagnostics).collect();
    if !problems.is_empty() {
        return Err(problems);
    }

    let mut writer = Writer::default();
    let mut lines = layout::lines(source.text()).peekable();
    while let Some(line) = lines.next() {
        match line.role {
            Role::Blank | Role::Comment => writer.waiting.push(line),
            Role::Start { block, name } => writer.start(&[block.word(), " ", name].concat()),
            Role::Field { name, value, .. } => {
                let name = Key::named(name).map_or(name, |key| key.word());
                if lines.peek().is_some_and(|next| matches!(next.role, Role::More)) || value.is_empty() {
                    writer.field(&[name, ":"].concat(), value);
                } else {
                    writer.line(1, &[name, ": ", value].concat());
                }
            }
            Role::More => writer.line(2, line.text),
            Role::Statement | Role::Stray | Role::UnderStray | Role::NotAField => writer.line(1, line.text),
        }
    }
    writer.between_blocks();
    let text = writer.text.trim_end();
    let line_end = if source.text()[source.line_range(0)].ends_with('\r') { "\r\n" } else { "\n" };
    Ok(text.lines().flat_map(|line| [line, line_end]).collect())
}

#[derive(Default)]
struct Writer<'a> {
    text: String,
    /// Comments and blank lines, whose place depends on what follows them.
    waiting: Vec<Line<'a>>,
}

impl Writer<'_> {
    fn start(&mut self, heading: &str) {
        self.between_blocks();
        self.put(0, heading);
    }

    /// A field whose value has several lines begins it on a line of its own, where it would not be a comment.
    fn field(&mut self, label: &str, first_line: &str) {
        if first_line.starts_with('#') {
            return self.line(1, &[label, " ", first_line].concat());
        }
        self.line(1, label);
        if !first_line.is_empty() {
            self.put(2, first_line);
        }
    }

    fn line(&mut self, level: usize, text: &str) {
        for waiting in std::mem::take(&mut self.waiting) {
            self.put(level, waiting.text);
        }
        self.put(level, text);
    }

    /// Indented comments that end a block stay with it. The others go with what follows.
    fn between_blocks(&mut self) {
        let waiting = std::mem::take(&mut self.waiting);
        let ending = |line: &&Line<'_>| !self.text.is_empty() && line.indent > 0 && !line.text.is_empty();
        let (before, after) = waiting.split_at(waiting.iter().take_while(ending).count());
        before.iter().for_each(|line| self.put(1, line.text));
        self.put(0, "");
        after.iter().for_each(|line| self.put(0, line.text));
    }

    fn put(&mut self, level: usize, text: &str) {
        if !text.is_empty() {
            self.text.extend([&"  ".repeat(level), text, "\n"]);
        } else if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}
