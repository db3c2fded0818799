//! What is said about a text that is not in official wording, and about parentheses that hold a rule.

use rift_ir::{Ability, cite};
use rift_syntax::{Safety, codes};
use rift_text::{Label, Problem, Repair, Span};

use super::edit::{Draft, Reason};
use super::search::{Scene, is_lexical};
use super::words::{line_at, overlap};
use super::{BUDGET_BYTES, Corpus, Lesson, Subject, advice, spelling};
use crate::translate::{Aside, Holds, Host, Judge, Liberty, Source, Step, Translation};

/// The most phrases that one message points at, besides the first.
const MAX_RELATED: usize = 4;

impl Judge for Subject<'_> {
    fn compile(&self, text: &str) -> Option<Result<Vec<Ability>, Vec<Problem>>> {
        self.attempt(text)
    }

    fn strangeness(&self, text: &str) -> usize {
        self.corpus.strangeness(text)
    }
}

/// A translation of the text with its misspelt words put right.
pub struct Translated {
    respelt: Draft,
    translation: Translation,
}

impl Translated {
    pub fn meaning(&self) -> Option<&[Ability]> {
        self.translation.outcome.as_deref().ok()
    }

    pub fn text(&self) -> &str {
        self.translation.text()
    }

    pub fn is_certain(&self) -> bool {
        self.translation.is_certain && self.respelt.edits.is_empty()
    }

    /// The reasons for these steps, placed in the original and in its order.
    fn reasons(&self, wanted: impl Fn(&Step) -> bool) -> Vec<Reason> {
        let steps = self.translation.steps.iter().filter(|step| wanted(step));
        let placed = |reason: Reason| Reason { blame: self.respelt.original(reason.blame.clone()), ..reason };
        let mut reasons = Vec::<Reason>::new();
        for reason in steps.filter_map(|step| step.reason(&self.respelt.text)).map(placed) {
            if !reasons.iter().any(|earlier| overlap(&earlier.blame, &reason.blame)) {
                reasons.push(reason);
            }
        }
        reasons.sort_by_key(|reason| reason.blame.start);
        reasons
    }
}

impl Subject<'_> {
    pub(super) fn source<'a>(&'a self, text: &'a str) -> Source<'a> {
        let host = Host { types: self.types, field: self.field, vocabulary: self.vocabulary };
        Source { text, name: self.name, host, names: self.names }
    }

    /// The parentheses that hold a rule.
    pub(super) fn rules_aside(&self) -> Vec<Aside> {
        self.source(self.text).asides().into_iter().filter(|aside| aside.holds.is_rule()).collect()
    }

    /// Whether any parentheses do more than explain a keyword.
    pub(super) fn has_remark(&self) -> bool {
        self.source(self.text).asides().iter().any(|aside| aside.holds == Holds::Remark)
    }

    pub(super) fn translated(&self, problems: &[Problem], liberty: Liberty) -> Option<Translated> {
        // The tables are for whole abilities.
        if self.names.field().fragment.is_some() {
            return None;
        }
        let faults: Vec<_> = problems.iter().map(|problem| problem.label.span.clone()).collect();
        let translation = self.source(self.text).translate(&faults, liberty, self)?;
        let Err(left) = &translation.outcome else {
            return Some(Translated { respelt: Draft::new(self.text), translation });
        };
        let unknown = left.iter().filter(|it| is_lexical(it)).map(|it| translation.original(&it.label.span));
        let respelt = spelling::respelt(self, unknown.collect());
        let whole = 0..respelt.text.len();
        let second = (!respelt.edits.is_empty())
            .then(|| self.source(&respelt.text).translate(&[whole], liberty, self))
            .flatten();
        Some(match second.filter(|second| second.outcome.is_ok()) {
            Some(translation) => Translated { respelt, translation },
            None => Translated { respelt: Draft::new(self.text), translation },
        })
    }

    /// The one lesson for a text whose translation compiles. `fault` is where the compiler stopped.
    pub(super) fn reworded(&self, translated: &Translated, fault: &Span, safety: Safety) -> Lesson {
        let mut reasons = translated.reasons(|step| step.wording.is_some());
        reasons.extend(translated.respelt.reasons());
        let line = line_at(self.text, fault.start);
        let first = reasons.iter().position(|it| overlap(&it.blame, &line)).map(|index| reasons.remove(index));
        let unofficial = || {
            let message = "this is not worded as Riftbound cards are";
            Reason::new(&codes::LOOSE_WORDING, fault.clone(), message, "rift cannot follow it from here")
        };
        let mut lesson = Lesson::because(first.unwrap_or_else(unofficial), self.field);
        for reason in reasons.into_iter().take(MAX_RELATED) {
            lesson.notes.extend(reason.note.map(String::from).filter(|note| !lesson.notes.contains(note)));
            lesson.related.push(Label { span: reason.blame, message: reason.label });
        }
        self.with_repair(lesson, translated, safety)
    }

    fn with_repair(&self, lesson: Lesson, translated: &Translated, safety: Safety) -> Lesson {
        let text = self.polished(translated.text(), translated.meaning().unwrap_or_default());
        let verb = if safety == Safety::Safe { "write" } else { "try" };
        let help = Some(format!("{verb}:{}{text}", if text.contains('\n') { "\n" } else { " " }));
        Lesson { help, repair: Some((difference(self.text, &text), safety)), ..lesson }
    }

    /// What keeps a text from being translated, if translating it got any further than the compiler did.
    pub(super) fn untranslated(&self, translated: &Translated, problems: &[Problem]) -> Option<Vec<Lesson>> {
        let translation = &translated.translation;
        let left = translation.outcome.as_ref().err()?;
        let lines: Vec<_> =
            left.iter().map(|it| line_at(self.text, translation.original(&it.label.span).start)).collect();
        let is_cause = |step: &Step| step.row.wordings.is_empty() && lines.iter().any(|it| overlap(it, &step.span));
        let causes = translated.reasons(is_cause);
        if !causes.is_empty() {
            return Some(causes.into_iter().map(|cause| Lesson::because(cause, self.field)).collect());
        }
        let is_reworded = |problem: &Problem| {
            let is_left = left.iter().any(|it| translation.original(&it.label.span) == problem.label.span);
            let mut steps = translation.steps.iter();
            !is_left
                && steps.any(|it| {
                    it.wording.is_some() && it.row.heading.is_some() && overlap(&it.span, &problem.label.span)
                })
        };
        let lesson = |problem: &Problem| {
            let mut lesson = advice::advise(&Scene::new(self, translation.text(), problem));
            let line = &translation.text()[line_at(translation.text(), problem.label.span.start)];
            lesson.notes.insert(0, format!("so far, rift reads this as: {line}"));
            for label in std::iter::once(&mut lesson.label).chain(&mut lesson.related) {
                label.span = translation.original(&label.span);
            }
            Lesson { repair: None, ..lesson }
        };
        let is_loose = problems.iter().any(|problem| is_lexical(problem) && is_reworded(problem));
        is_loose.then(|| left.iter().take(super::MAX_LESSONS).map(lesson).collect())
    }

    /// What to say if a text compiles, to this meaning, only because a rule of it is in parentheses. It is an error,
    /// unless the words only look like a rule and cannot be worded as one. The `liberty` bears only on the repair.
    pub(super) fn hidden_rule(&self, meaning: &[Ability], liberty: Liberty) -> Option<Lesson> {
        let asides = self.rules_aside();
        let (Aside { span: first, .. }, others) = asides.split_first()?;
        // Whether a card is refused must not depend on the other cards.
        let alone = Subject { corpus: &Corpus::default(), budget: BUDGET_BYTES.into(), ..*self };
        let spans: Vec<_> = asides.iter().map(|aside| aside.span.clone()).collect();
        let translate = |liberty: Liberty| {
            let translation = self.source(self.text).translate(&spans, liberty, &alone).filter(|it| it.outcome.is_ok());
            translation.map(|translation| Translated { respelt: Draft::new(self.text), translation })
        };
        let translated = translate(Liberty::Rewording);
        if translated.as_ref().and_then(Translated::meaning) == Some(meaning) {
            return None;
        }
        let is_sure = translated.is_some() || asides.iter().any(|aside| aside.holds == Holds::Rule);
        let is_new = |it: &Translated| it.meaning() != Some(meaning);
        let translated = (is_sure && liberty != Liberty::Rewording)
            .then(|| translate(liberty).filter(is_new))
            .flatten()
            .or(translated);
        let code = if is_sure { &codes::HIDDEN_RULE } else { &codes::RULE_IN_PARENTHESES };
        let message = format!("\"{}\" is in parentheses, so it does nothing", &self.text[first.clone()]);
        let reason = Reason::new(code, first.clone(), message, "this reads like a rule");
        let mut lesson = Lesson::because(reason.rule(cite::REMINDER_TEXT), self.field);
        lesson.related.extend(others.iter().map(|it| Label { span: it.span.clone(), message: "so does this".into() }));
        lesson.notes.push("if it is only a reminder, give the card `allow: rule-in-parentheses`".into());
        Some(match translated {
            Some(it) => self.with_repair(lesson, &it, if it.is_certain() { Safety::Safe } else { Safety::Guess }),
            None => Lesson { help: Some("write it as part of the text, without the parentheses".into()), ..lesson },
        })
    }
}

/// The one replacement of whole words that turns a text into another.
fn difference(old: &str, new: &str) -> Repair {
    const SPACES: [char; 2] = [' ', '\n'];
    let same_length = |(a, b): (&str, &str)| (a == b).then_some(a.len());
    let start: usize = old.split_inclusive(SPACES).zip(new.split_inclusive(SPACES)).map_while(same_length).sum();
    let (old_rest, new_rest) = (old[start..].split_inclusive(SPACES), new[start..].split_inclusive(SPACES));
    let end: usize = old_rest.rev().zip(new_rest.rev()).map_while(same_length).sum();
    Repair { span: start..old.len() - end, replacement: new[start..new.len() - end].to_owned() }
}
