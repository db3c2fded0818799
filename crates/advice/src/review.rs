//! All that is said about one card, and the text that its repairs lead to.

use rift_ir::Card;
use rift_syntax::{Code, Safety, codes};
use rift_text::{CardText, Field, Notes, Problem, Repair, Vocabulary, compile_card};

use crate::lint::{Warning, lint};
use crate::teach::{Corpus, Lesson, review_card, unreviewed};

#[derive(Debug, Default)]
pub struct Review {
    pub lessons: Vec<Lesson>,
    pub warnings: Vec<Warning>,
    /// Each text that has repairs, with all of them made, if it then compiles.
    fixed: Vec<(Field, String)>,
}

/// What a card is reviewed against.
pub struct Setting<'a> {
    pub vocabulary: &'a Vocabulary,
    pub corpus: &'a Corpus,
    /// Whether the card has asked not to be warned of this.
    pub allows: &'a dyn Fn(&'static Code) -> bool,
}

impl Review {
    pub fn new(card: &CardText<'_>, outcome: Result<(&Card, &Notes), &[Problem]>, setting: &Setting<'_>) -> Self {
        let mut lessons = review_card(card, outcome.map(|(compiled, _)| compiled), setting.vocabulary, setting.corpus);
        let mut warnings = outcome.map(|(compiled, notes)| lint(compiled, card, notes)).unwrap_or_default();
        let silencer =
            |lesson: &Lesson| if lesson.is_hidden_rule() { &codes::RULE_IN_PARENTHESES } else { lesson.code };
        lessons.retain(|lesson| !(setting.allows)(silencer(lesson)));
        warnings.retain(|warning| !(setting.allows)(warning.lint.code()));
        let mut review = Self { lessons, warnings, fixed: Vec::new() };
        for field in [Field::Text, Field::Effect] {
            review.settle(field, card, setting.vocabulary);
        }
        review
    }

    /// The errors as the compiler words them, with no search for what was meant.
    pub fn unsearched(problems: &[Problem]) -> Self {
        Self { lessons: unreviewed(problems), ..Self::default() }
    }

    /// The whole of a text with every repair made, if it then compiles.
    pub fn fixed(&self, field: Field) -> Option<&str> {
        self.fixed.iter().find(|(fixed, _)| *fixed == field).map(|(_, text)| text.as_str())
    }

    /// Makes the repairs of one text. One that overlaps an earlier one is withdrawn, and so is a guess if the text
    /// would still not compile.
    fn settle(&mut self, field: Field, card: &CardText<'_>, vocabulary: &Vocabulary) {
        let mut made = Vec::<Repair>::new();
        let mut fits = |repair: &Repair| {
            let is_apart = made.iter().all(|it| it.span.end < repair.span.start || repair.span.end < it.span.start);
            made.extend(is_apart.then(|| repair.clone()));
            is_apart
        };
        for lesson in self.lessons.iter_mut().filter(|lesson| lesson.field == field) {
            lesson.repair.take_if(|(repair, _)| !fits(repair));
        }
        for warning in self.warnings.iter_mut().filter(|warning| warning.field == field) {
            warning.repair.take_if(|repair| !fits(repair));
        }
        if made.is_empty() {
            return;
        }
        made.sort_by_key(|repair| repair.span.start);
        let mut text = if field == Field::Text { card.text } else { card.effect }.to_owned();
        made.into_iter().rev().for_each(|repair| text.replace_range(repair.span, &repair.replacement));
        let repaired = match field {
            Field::Text => CardText { text: &text, effect: "", ..*card },
            Field::Effect => CardText { text: "", effect: &text, ..*card },
        };
        if compile_card(&repaired, vocabulary).is_ok() {
            return self.fixed.push((field, text));
        }
        for lesson in self.lessons.iter_mut().filter(|lesson| lesson.field == field) {
            lesson.repair.take_if(|(_, safety)| *safety == Safety::Guess);
        }
        self.warnings.iter_mut().filter(|warning| warning.field == field).for_each(|warning| warning.repair = None);
    }
}
