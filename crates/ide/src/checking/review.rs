//! What the compiler makes of a draft, while it is being typed.

use rift_english::explain::{self, ExplainedAbility, explain};
use rift_scenario::{Script, Suite};
use rift_syntax::{Diagnostic, Key, Severity, Source, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::elsewhere::{self, Examined};
use super::tests::state_and_notes;
use crate::draft::{Draft, Preview};
use crate::editing::fields::{self, Field};
use crate::extent::{Edit, Extent, byte_at};
use crate::language::{self, Colour, View};
use crate::{Project, Refusal, picture};

const LONGEST_QUOTE: usize = 60;

#[derive(Serialize, TS)]
pub(crate) struct Review {
    subject: Option<Subject>,
    svg: Option<String>,
    problems: Vec<Problem>,
    /// The card in official wording, and then each ability as it is played.
    explanation: Option<Vec<Explanation>>,
    fields: Vec<Field>,
    colours: Vec<Coloured>,
    /// How many tests the draft has.
    tests: usize,
    /// `None` until repairs have been searched for and tests have been run.
    examined: Option<Examined>,
}

/// The first definition in a draft.
#[derive(Serialize, TS)]
struct Subject {
    kind: &'static str,
    name: String,
}

#[derive(Serialize, TS)]
struct Coloured {
    #[serde(flatten)]
    extent: Extent,
    colour: Colour,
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

/// What can be said at once, for each key that is pressed.
pub(crate) fn review(project: &Project, draft: &Draft) -> Result<Review, Refusal> {
    let preview = draft.preview(project)?;
    let mut diagnostics = preview.diagnostics(|named| named.early_diagnostics());
    diagnostics.extend(preview.tests().filter_map(|test| Script::of(test).err()).flatten());
    Ok(Review::new(project, &preview, diagnostics))
}

/// The same with the repairs, the draft's tests, and what it does to the rest of the set.
pub(crate) fn examine(project: &Project, draft: &Draft) -> Result<Review, Refusal> {
    let preview = draft.preview(project)?;
    let mut diagnostics = preview.diagnostics(|named| named.diagnostics().to_vec());
    let mut examined = elsewhere::examine(project, draft, &preview);
    if diagnostics.iter().any(Diagnostic::is_error) {
        // While the card has an error, its tests could only say so again.
        diagnostics.extend(preview.tests().filter_map(|test| Script::of(test).err()).flatten());
    } else {
        let outcomes = Suite::new(&preview.set).run_tests(preview.tests());
        examined.passed += outcomes.iter().filter(|outcome| outcome.failures.is_empty()).count();
        diagnostics.extend(outcomes.into_iter().flat_map(|outcome| outcome.failures));
    }
    Ok(Review { examined: Some(examined), ..Review::new(project, &preview, diagnostics) })
}

/// The words that can stand at the caret.
pub(crate) fn complete(project: &Project, Caret { draft, offset }: &Caret) -> Vec<Edit> {
    let source = Source::new(&*draft.file, &*draft.text);
    let view = View { set: project.set(), file: &rift_syntax::parse(&source), source: &source };
    let items = language::complete(&view, byte_at(*offset, &draft.text)).into_iter();
    items.map(|(replaced, item)| Edit { extent: Extent::of(replaced.range(), &draft.text), text: item.text }).collect()
}

impl Review {
    fn new(project: &Project, preview: &Preview, diagnostics: Vec<Diagnostic>) -> Self {
        let mut problems: Vec<_> = diagnostics.into_iter().map(|it| Problem::new(it, preview)).collect();
        let view = View { set: &preview.set, file: &preview.file, source: preview.span.source() };
        let coloured = |(bytes, colour)| Coloured { extent: Extent::of(bytes, preview.span.text()), colour };
        let definition = preview.definition.as_deref();
        Self {
            subject: definition.map(|it| Subject { kind: it.kind.word(), name: crate::part::name_of(it).to_owned() }),
            svg: draw(project, preview, &mut problems),
            problems,
            explanation: preview.entry().and_then(|entry| explain(entry, &preview.set)).map(Explanation::all),
            fields: definition.map(fields::of).unwrap_or_default(),
            colours: language::colours(&view).into_iter().map(coloured).collect(),
            tests: preview.tests().count(),
            examined: None,
        }
    }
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
        let (extent, severity) = (extent_of(span, preview), Severity::Warning.word());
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
        let (state, remarks) = state_and_notes(&diagnostic);
        let Diagnostic { code, message, label, related, repair, .. } = diagnostic;
        let labels = [&label].into_iter().chain(&related).filter(|label| !label.message.is_empty());
        let notes = labels.map(|label| format!("“{:.LONGEST_QUOTE$}”: {}", label.span.text(), label.message));
        let notes = notes.chain(remarks).collect();
        let related = related.iter().map(|label| &label.span).filter(|span| preview.holds(span));
        let repair = repair.filter(|repair| preview.holds(&repair.span));
        Self {
            extent: extent_of(&label.span, preview),
            severity,
            code: code.id,
            message,
            notes,
            state,
            related: related.map(|span| extent_of(span, preview)).collect(),
            repair: repair.map(|repair| Edit { extent: extent_of(&repair.span, preview), text: repair.replacement }),
        }
    }
}

fn extent_of(span: &Span, preview: &Preview) -> Extent {
    Extent::of(span.range(), preview.span.text())
}
