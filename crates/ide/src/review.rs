//! What the compiler makes of a draft, while it is being typed.

use rift_compiler::complete::{self, Completions};
use rift_english::explain::{self, ExplainedAbility, explain};
use rift_scenario::Suite;
use rift_syntax::{Diagnostic, Key, Severity, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::{Draft, Preview, Subject};
use crate::{Project, Refusal, picture};

const LONGEST_QUOTE: usize = 60;

#[derive(Serialize, TS)]
pub(crate) struct Review {
    subject: Option<Subject>,
    svg: Option<String>,
    problems: Vec<Problem>,
    /// The card in official wording, and then each ability as it is played.
    explanation: Option<Vec<Explanation>>,
    /// How many of the draft's tests pass.
    passed: usize,
}

#[derive(Serialize, TS)]
struct Problem {
    #[serde(flatten)]
    extent: Extent,
    severity: &'static str,
    code: &'static str,
    message: String,
    notes: Vec<String>,
    /// The board, where a test failed.
    state: Option<String>,
    related: Vec<Extent>,
    repair: Option<Edit>,
}

/// Part of a draft's text, in the UTF-16 units that the page counts.
#[derive(Serialize, TS)]
struct Extent {
    start: usize,
    end: usize,
}

#[derive(Serialize, TS)]
pub(crate) struct Edit {
    #[serde(flatten)]
    extent: Extent,
    text: String,
}

#[derive(Serialize, TS)]
struct Explanation {
    title: &'static str,
    text: String,
    points: Vec<Point>,
}

#[derive(Serialize, TS)]
struct Point {
    text: String,
    rules: Vec<&'static str>,
}

#[derive(Deserialize, TS)]
pub(crate) struct Caret {
    draft: Draft,
    /// In UTF-16 units.
    offset: usize,
}

pub(crate) fn review(project: &Project, draft: &Draft) -> Result<Review, Refusal> {
    let preview = draft.preview(project)?;
    let mut diagnostics = preview.diagnostics();
    // While the card has an error, its tests could only say so again.
    let has_error = diagnostics.iter().any(Diagnostic::is_error);
    let outcomes = if has_error { Vec::new() } else { Suite::new(&preview.set).run_tests(preview.tests()) };
    let passed = outcomes.iter().filter(|outcome| outcome.failures.is_empty()).count();
    diagnostics.extend(outcomes.into_iter().flat_map(|outcome| outcome.failures));

    let mut problems: Vec<_> = diagnostics.into_iter().map(|diagnostic| Problem::new(diagnostic, &preview)).collect();
    let svg = draw(project, &preview, &mut problems);
    let explained = preview.entry().and_then(|entry| explain(entry, &preview.set));
    Ok(Review {
        subject: preview.definition.as_deref().map(Subject::of),
        svg,
        problems,
        explanation: explained.map(Explanation::all),
        passed,
    })
}

/// The words that can stand at the caret.
pub(crate) fn complete(project: &Project, caret: &Caret) -> Result<Vec<Edit>, Refusal> {
    let preview = caret.draft.preview(project)?;
    let mut units = 0;
    let is_past = |(_, character): &(usize, char)| {
        units += character.len_utf16();
        units > caret.offset
    };
    let byte = caret.draft.text.char_indices().find(is_past).map_or(caret.draft.text.len(), |(byte, _)| byte);
    let Completions { typed, items } =
        complete::complete(&preview.set, &preview.file, preview.span.source(), preview.span.range().start + byte);
    let replaced = preview.span.part(byte.saturating_sub(typed)..byte);
    Ok(items.into_iter().map(|item| Edit { extent: Extent::of(&replaced, &preview), text: item.text }).collect())
}

fn draw(project: &Project, preview: &Preview, problems: &mut Vec<Problem>) -> Option<String> {
    let definition = preview.definition.as_ref()?;
    let back = preview.entry().filter(|entry| entry.front().is_some()).map(|entry| entry.as_drawn());
    let (face, missing_art) = picture::face(project, back.as_deref().unwrap_or(definition))?;
    let drawing = face.draw();
    let name = definition.name.whole();
    let art = definition.get(Key::Art).map_or(name, |value| value.whole());
    let flaws = drawing.flaws().into_iter().map(|flaw| (name, flaw.to_string()));
    for (span, message) in flaws.chain(missing_art.map(|reason| (art, reason))) {
        let (extent, severity) = (Extent::of(span, preview), Severity::Warning.word());
        let (notes, state, related, repair) = Default::default();
        problems.push(Problem { extent, severity, code: "print", message, notes, state, related, repair });
    }
    Some(rift_print::svg(&drawing))
}

impl Explanation {
    fn all(card: explain::Explanation) -> Vec<Self> {
        let said_back = card.reads_as.parts().map(|(_, title, text)| Self { title, text: text.into(), points: vec![] });
        let retitle = |ExplainedAbility { kind, text, points, .. }| {
            let points = points.into_iter().map(|explain::Point { text, rules, .. }| Point { text, rules }).collect();
            Self { title: kind.title(), text, points }
        };
        said_back.chain(card.abilities.into_iter().map(retitle)).collect()
    }
}

impl Problem {
    fn new(diagnostic: Diagnostic, preview: &Preview) -> Self {
        let severity = diagnostic.severity().word();
        let Diagnostic { code, message, label, related, help, notes, rule, repair, .. } = diagnostic;
        let (states, remarks): (Vec<_>, Vec<_>) = notes.into_iter().partition(|note| note.contains('\n'));
        let labels = [&label].into_iter().chain(&related).filter(|label| !label.message.is_empty());
        let notes = labels.map(|label| format!("“{:.LONGEST_QUOTE$}”: {}", label.span.text(), label.message));
        let notes = notes.chain(help).chain(remarks).chain(rule.map(|rule| format!("see Core Rule {rule}"))).collect();
        let related = related.iter().map(|label| &label.span).filter(|span| preview.holds(span));
        let repair = repair.filter(|repair| preview.holds(&repair.span));
        Self {
            extent: Extent::of(&label.span, preview),
            severity,
            code: code.id,
            message,
            notes,
            state: states.into_iter().next(),
            related: related.map(|span| Extent::of(span, preview)).collect(),
            repair: repair.map(|repair| Edit { extent: Extent::of(&repair.span, preview), text: repair.replacement }),
        }
    }
}

impl Extent {
    /// As much of the span as is in the draft.
    fn of(span: &Span, preview: &Preview) -> Self {
        let start = preview.span.range().start;
        let units = |byte: usize| preview.span.part(0..byte.saturating_sub(start)).text().encode_utf16().count();
        Self { start: units(span.range().start), end: units(span.range().end) }
    }
}
