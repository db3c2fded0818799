//! Places the problems of a text in the file that the text came from.

use rift_syntax::{Code, Definition, Diagnostic, Key, Repair, Safety, Span, Value, codes};

use crate::lint::Warning;
use crate::text::{self, Field, Problem, ProblemKind};

pub(super) fn diagnostic(problem: &Problem, definition: &Definition) -> Diagnostic {
    let value = value(definition, problem.field);
    let label = &problem.label;
    let mut diagnostic =
        Diagnostic::new(code(problem.kind), value.span(label.span.clone()), &problem.message).labelled(&label.message);
    for label in &problem.related {
        diagnostic = diagnostic.related(value.span(label.span.clone()), &label.message);
    }
    let repair = problem.repair.as_ref().and_then(|edit| repair(edit, value, Safety::Safe));
    Diagnostic { help: problem.help.clone(), rule: problem.rule, repair, ..diagnostic }
}

pub(super) fn warning(warning: &Warning, definition: &Definition) -> Diagnostic {
    let value = value(definition, warning.field);
    let diagnostic = Diagnostic::new(warning.lint.code(), value.span(warning.label.span.clone()), &warning.message)
        .labelled(&warning.label.message)
        .note(format!("if this is meant, give the card `allow: {}`", warning.lint.name()));
    let repair = warning.repair.as_ref().and_then(|edit| repair(edit, value, Safety::Guess));
    Diagnostic { help: warning.help.clone(), rule: warning.rule, repair, ..diagnostic }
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

fn code(kind: ProblemKind) -> &'static Code {
    match kind {
        ProblemKind::NotUnderstood => &codes::NOT_UNDERSTOOD,
        ProblemKind::Unsupported => &codes::UNSUPPORTED,
        ProblemKind::Unfinished => &codes::UNFINISHED,
        ProblemKind::UnknownWord => &codes::UNKNOWN_WORD,
        ProblemKind::UnknownName => &codes::UNKNOWN_NAME,
        ProblemKind::UnknownKeyword => &codes::UNKNOWN_KEYWORD,
        ProblemKind::UnknownSymbol => &codes::UNKNOWN_SYMBOL,
        ProblemKind::Unbalanced => &codes::UNBALANCED,
        ProblemKind::Limit => &codes::TEXT_LIMIT,
        ProblemKind::KeywordOnWrongType => &codes::KEYWORD_ON_WRONG_TYPE,
        ProblemKind::KeywordParameter => &codes::KEYWORD_PARAMETER,
        ProblemKind::TokenMismatch => &codes::TOKEN_MISMATCH,
        ProblemKind::NoReferent => &codes::NO_REFERENT,
        ProblemKind::AmbiguousReferent => &codes::AMBIGUOUS_REFERENT,
        ProblemKind::NothingBefore => &codes::NOTHING_BEFORE,
        ProblemKind::WrongObject => &codes::WRONG_OBJECT,
        ProblemKind::NoLocation => &codes::NO_LOCATION,
        ProblemKind::WrongCardType => &codes::WRONG_CARD_TYPE,
    }
}
