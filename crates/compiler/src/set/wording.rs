//! Places the problems of a text in the file that the text came from.

use rift_syntax::{Definition, Diagnostic, Key, Repair, Safety, Span, Value};

use crate::lint::Warning;
use crate::teach::Lesson;
use crate::text::{self, Field};

pub(super) fn diagnostic(lesson: &Lesson, definition: &Definition) -> Diagnostic {
    diagnostic_in(lesson, value(definition, lesson.field))
}

pub(super) fn diagnostic_in(lesson: &Lesson, value: &Value) -> Diagnostic {
    let label = &lesson.label;
    let mut diagnostic =
        Diagnostic::new(lesson.code, value.span(label.span.clone()), &lesson.message).labelled(&label.message);
    for label in &lesson.related {
        diagnostic = diagnostic.related(value.span(label.span.clone()), &label.message);
    }
    let repair = lesson.repair.as_ref().and_then(|(edit, safety)| repair(edit, value, *safety));
    Diagnostic { help: lesson.help.clone(), notes: lesson.notes.clone(), rule: lesson.rule, repair, ..diagnostic }
}

pub(super) fn warning(warning: &Warning, definition: &Definition) -> Diagnostic {
    let value = value(definition, warning.field);
    let diagnostic = Diagnostic::new(warning.lint.code(), value.span(warning.label.span.clone()), &warning.message)
        .labelled(&warning.label.message)
        .note(format!("if this is meant, give the card `allow: {}`", warning.lint.name()));
    let repair = warning.repair.as_ref().and_then(|edit| repair(edit, value, Safety::Guess));
    Diagnostic { help: warning.help.clone(), rule: warning.rule, repair, ..diagnostic }
}

/// The diagnostic of a card whose text is this once all its repairs are made.
pub(super) fn leading_to(fixed_text: Option<&str>, diagnostic: Diagnostic) -> Diagnostic {
    let repair = diagnostic.repair.map(|repair| Repair { fixed_text: fixed_text.map(String::from), ..repair });
    Diagnostic { repair, ..diagnostic }
}

/// The first place where a card's text has this name.
pub(super) fn mention(definition: &Definition, name: &str) -> Span {
    let find = |value: &Value| value.text().find(name).map(|at| value.span(at..at + name.len()));
    let found = [Key::Text, Key::Effect].into_iter().filter_map(|key| definition.get(key)).find_map(find);
    found.unwrap_or_else(|| definition.name.whole().clone())
}

/// One of a definition's texts, or its name if it has no such text.
fn value(definition: &Definition, field: Field) -> &Value {
    definition.get(if field == Field::Text { Key::Text } else { Key::Effect }).unwrap_or(&definition.name)
}

fn repair(edit: &text::Repair, value: &Value, safety: Safety) -> Option<Repair> {
    Some(Repair {
        span: value.span(edit.span.clone()),
        replacement: edit.replacement.replace('\n', &value.line_break()),
        safety,
        fixed_text: Some(value.edited(edit.span.clone(), &edit.replacement)?),
    })
}
