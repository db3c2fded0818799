//! Reads the blocks of a `.rift` file.

use std::sync::Arc;

use super::layout::{self, Block, Line, Role};
use crate::{Definition, Diagnostic, Field, File, Key, Kind, Source, Span, Test, Value, codes, limits, nearest};

/// Reads every block that can be read, and reports the rest. It stops once there are more than
/// [`limits::DEFINITIONS`].
pub fn parse(source: &Arc<Source>) -> File {
    let mut parser = Parser { source, file: File::default(), open: None };
    for line in layout::lines(source.text()) {
        parser.line(line);
        parser.file.diagnostics.truncate(limits::PROBLEMS);
        if parser.file.blocks() > limits::DEFINITIONS {
            break;
        }
    }
    parser.close();
    parser.file
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    file: File,
    open: Option<Open>,
}

enum Open {
    /// `taking` is the index of the field that further lines belong to.
    Definition {
        definition: Definition,
        taking: Option<usize>,
    },
    Test(Test),
}

impl Parser<'_> {
    fn line(&mut self, line: Line<'_>) {
        let span = || self.source.span_of(line.text);
        match (line.role, &mut self.open) {
            (Role::Blank | Role::Comment | Role::UnderStray, _) => return,
            (Role::Start { block, name }, _) => return self.start(block, span(), self.source.span_of(name)),
            (Role::Stray, _) => return self.stray(span()),
            (_, None) => return,
            (_, Some(Open::Test(test))) => test.lines.push(span()),
            (Role::Field { key, name, value }, Some(Open::Definition { definition, taking })) => {
                *taking = add_field(definition, key, self.source.span_of(name), self.source.span_of(value));
            }
            (Role::More, Some(Open::Definition { definition, taking })) => {
                if let Some(field) = taking.and_then(|index| definition.fields.get_mut(index)) {
                    field.value.push_line(span());
                }
            }
            (Role::NotAField | Role::Statement, Some(Open::Definition { definition, .. })) => {
                let problem = not_a_field(definition, span());
                report(definition, problem);
            }
        }
        if let Some(
            Open::Test(Test { span: whole, .. }) | Open::Definition { definition: Definition { span: whole, .. }, .. },
        ) = &mut self.open
        {
            whole.extend_over(line.text);
        }
    }

    fn start(&mut self, block: Block, span: Span, name: Span) {
        self.close();
        if name.text().is_empty() {
            let word = block.word();
            let problem = Diagnostic::new(&codes::BAD_NAME, span, format!("this {word} has no name"));
            self.file.diagnostics.push(problem.help(format!("write the name after \"{word}\", on the same line")));
            return;
        }
        self.open = Some(match block {
            Block::Test => Open::Test(Test { name, lines: Vec::new(), span }),
            Block::Definition(kind) => {
                let name = Value::new(name);
                let definition = Definition {
                    kind,
                    name,
                    fields: Vec::with_capacity(8),
                    unknowable: &[],
                    printing: None,
                    span,
                    diagnostics: vec![],
                };
                Open::Definition { definition, taking: None }
            }
        });
    }

    /// A stray line that follows a definition may be a part of it that lost its indentation, so unless it looks like
    /// the start of another block, that definition must not compile without it.
    fn stray(&mut self, span: Span) {
        let word = span.text().split(|c: char| c.is_whitespace() || c == ':').next().unwrap_or_default();
        let problem = Diagnostic::new(&codes::STRAY_LINE, span.clone(), "this line is not part of any card or test");
        let is_field = span.text().split_once(':').is_some_and(|(name, _)| Key::named(name).is_some());
        let meant = nearest(word, Block::ALL.map(Block::word)).filter(|meant| !is_field && *meant != word);
        match (meant, &mut self.open) {
            (Some(meant), _) => {
                let problem = problem.help(format!("did you mean \"{meant}\"?"));
                self.file.diagnostics.push(problem.suggest(span.part(0..word.len()), meant));
            }
            (None, Some(Open::Definition { definition, .. })) => {
                let name = definition.name.text();
                let problem = problem.help(format!("indent it if it belongs to {name}, or put # before a comment"));
                report(definition, if is_field { problem.repair(span.part(0..0), "  ") } else { problem });
            }
            (None, _) => self.file.diagnostics.push(problem.help(
                "a block starts at the left margin with card, token, keyword or test, and its other lines are indented",
            )),
        }
        // A test that lost a statement could pass without it.
        if let (None, Some(Open::Test(_))) = (meant, &self.open) {
            self.open = None;
        }
        self.close();
    }

    fn close(&mut self) {
        match self.open.take() {
            Some(Open::Definition { definition, .. }) => self.file.definitions.push(Arc::new(definition)),
            Some(Open::Test(test)) => self.file.tests.push(test),
            None => {}
        }
    }
}

fn report(definition: &mut Definition, problem: Diagnostic) {
    if definition.diagnostics.len() < limits::PROBLEMS {
        definition.diagnostics.push(problem);
    }
}

/// Returns the index of the new field.
fn add_field(definition: &mut Definition, key: Option<Key>, name: Span, value: Span) -> Option<usize> {
    let Some(key) = key.filter(|key| definition.kind.keys().contains(key)) else {
        let problem = unknown_field(definition.kind, name);
        report(definition, problem);
        return None;
    };
    if let Some(first) = definition.fields.iter().find(|field| field.key == key) {
        let message = format!("{} has \"{}\" twice", definition.name.text(), key.word());
        let problem = Diagnostic::new(&codes::REPEATED_FIELD, name, message)
            .labelled("again here")
            .related(first.key_span.clone(), "first here")
            .help("keep one; a text of several lines goes indented under a single \"text:\"");
        report(definition, problem);
        return None;
    }
    definition.fields.push(Field { key, key_span: name, value: Value::new(value) });
    Some(definition.fields.len() - 1)
}

fn unknown_field(kind: Kind, name: Span) -> Diagnostic {
    let words = || kind.keys().iter().map(|key| key.word());
    let message = format!("a {} has no field called \"{}\"", kind.word(), name.text());
    let problem = Diagnostic::new(&codes::UNKNOWN_FIELD, name.clone(), message);
    match nearest(name.text(), words()) {
        Some(meant) => problem.help(format!("did you mean \"{meant}\"?")).repair(name, meant),
        None => problem.help(format!("its fields are {}", words().collect::<Vec<_>>().join(", "))),
    }
}

fn not_a_field(definition: &Definition, line: Span) -> Diagnostic {
    let problem = Diagnostic::new(&codes::NOT_A_FIELD, line.clone(), "this line does not say which field it is");
    let (word, rest) = line.text().split_once(' ').unwrap_or((line.text(), ""));
    let last = definition.fields.last().map(|field| field.key);
    match (last, Key::named(word).filter(|_| !rest.is_empty())) {
        (Some(key @ (Key::Text | Key::Effect | Key::Printed)), _) => {
            problem.help(format!("if it is more of the card's text, indent it further than \"{}:\"", key.word()))
        }
        (_, Some(_)) => {
            problem.help(format!("put a colon after \"{word}\"")).repair(line.part(word.len()..word.len()), ":")
        }
        _ => problem.help("a field is a name, a colon and a value, such as \"type: Unit\" or \"text: Draw 1.\""),
    }
}
