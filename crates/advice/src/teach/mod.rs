//! Turns the compiler's problems into what a designer needs: what was meant, why, and the repair.
//!
//! The compiler only says where a text stops making sense. `search` tries small edits near that place, which `spelling`,
//! `symbols` and `order` propose, and `loose` has the whole text translated. The likeliest result that compiles is the
//! repair, and its reason is the message. Where there is none, `advice` explains the problem itself. A card that compiles
//! only gets one pass over its words, for `slips` and for rules in parentheses.

mod advice;
mod citations;
mod corpus;
mod dictionary;
pub(crate) mod edit;
mod loose;
mod next;
mod order;
mod search;
mod slips;
mod spelling;
mod symbols;
mod terms;
mod undefined;
pub mod words;

use std::cell::Cell;

pub use corpus::{Corpus, Lines, Sample};
pub(crate) use dictionary::is_real;
use edit::{Draft, Evidence, Reason};
pub use next::{Completion, CompletionKind, ranked};
use rift_ir::{Ability, Card, CardType};
use rift_syntax::text::Names;
use rift_syntax::{Code, Safety, codes};
pub(crate) use search::is_lexical;
use search::{Mend, Scene};
pub(crate) use spelling::slip;
pub use terms::{Term, TermKind, terms};

use crate::translate::Liberty;
use rift_text::{
    CardText, Field, KeywordText, Label, NamesInScope, Problem, ProblemKind, Repair, Vocabulary, compile_card,
    compile_keyword,
};

/// How many bytes of candidate texts may be compiled for one text, so that no text takes long to refuse.
const BUDGET_BYTES: usize = 30_000;
/// The most that is said about one text.
const MAX_LESSONS: usize = 12;

/// One mistake in a text, as it is told to a designer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub code: &'static Code,
    /// The text that the spans are in.
    pub field: Field,
    pub message: String,
    pub label: Label,
    pub related: Vec<Label>,
    pub help: Option<String>,
    pub notes: Vec<String>,
    /// The number of the Core Rule that applies.
    pub rule: Option<&'static str>,
    pub repair: Option<(Repair, Safety)>,
}

type Compile<'a> = &'a dyn Fn(&str) -> Result<Vec<Ability>, Vec<Problem>>;

/// One text, and the means to try others in its place.
struct Subject<'a> {
    text: &'a str,
    /// The card's, or empty.
    name: &'a str,
    field: Field,
    types: &'a [CardType],
    vocabulary: &'a Vocabulary,
    corpus: &'a Corpus,
    names: &'a dyn Names,
    compile: Compile<'a>,
    budget: Cell<usize>,
}

/// The errors of a card that does not compile, or the slips of one that does.
pub(crate) fn review_card(
    card: &CardText<'_>,
    outcome: Result<&Card, &[Problem]>,
    vocabulary: &Vocabulary,
    corpus: &Corpus,
) -> Vec<Lesson> {
    each_text(card, vocabulary, corpus, |subject| match outcome {
        Ok(compiled) => subject.warnings(subject.part_of(compiled)),
        Err(problems) => subject.errors(problems.iter().filter(|it| it.field == subject.field).cloned().collect()),
    })
}

/// Whether a card would run without a rule that its parentheses hold, and so has to be refused.
pub fn hides_a_rule(card: &CardText<'_>, compiled: &Card, vocabulary: &Vocabulary) -> bool {
    let hidden =
        |subject: &Subject<'_>| Vec::from_iter(subject.hidden_rule(subject.part_of(compiled), Liberty::Rewording));
    (card.text.contains('(') || card.effect.contains('('))
        && each_text(card, vocabulary, &Corpus::default(), hidden).iter().any(Lesson::is_hidden_rule)
}

fn each_text(
    card: &CardText<'_>,
    vocabulary: &Vocabulary,
    corpus: &Corpus,
    teach: impl Fn(&Subject<'_>) -> Vec<Lesson>,
) -> Vec<Lesson> {
    let names = &NamesInScope::of_card(card.name, vocabulary);
    let review = |(field, text): (Field, &str)| {
        let compile = |text: &str| match field {
            Field::Text => compile_card(&CardText { text, effect: "", ..*card }, vocabulary).map(|it| it.abilities),
            Field::Effect => {
                compile_card(&CardText { text: "", effect: text, ..*card }, vocabulary).map(|it| it.effect)
            }
        };
        let types = if field == Field::Text { card.types } else { &[CardType::Unit] };
        let (name, budget) = (card.name, BUDGET_BYTES.into());
        teach(&Subject { text, name, field, types, vocabulary, corpus, names, compile: &compile, budget })
    };
    let texts = [(Field::Text, card.text), (Field::Effect, card.effect)];
    texts.into_iter().filter(|(_, text)| !text.is_empty()).flat_map(review).collect()
}

/// The errors of a card as the compiler words them, with no search for what was meant.
pub(crate) fn unreviewed(problems: &[Problem]) -> Vec<Lesson> {
    problems.iter().take(MAX_LESSONS).map(advice::plain).collect()
}

/// The errors of a field of a counter or a status that does not compile.
pub fn review_mark_field(
    phrase: &rift_text::MarkPhrase<'_>,
    problems: Vec<Problem>,
    vocabulary: &Vocabulary,
) -> Vec<Lesson> {
    let compile = |text: &str| {
        let meaning = rift_text::compile_mark_field(&rift_text::MarkPhrase { text, ..*phrase }, vocabulary)?;
        Ok(if let rift_text::MarkMeaning::Abilities(abilities) = meaning { abilities } else { Vec::new() })
    };
    let (text, types, corpus) = (phrase.text, phrase.on, &Corpus::default());
    let (names, budget) = (&NamesInScope::of_mark(phrase.field, vocabulary), BUDGET_BYTES.into());
    Subject { text, name: "", field: Field::Text, types, vocabulary, corpus, names, compile: &compile, budget }
        .errors(problems)
}

/// The errors of a keyword that does not compile.
pub fn review_keyword(keyword: &KeywordText<'_>, problems: Vec<Problem>, vocabulary: &Vocabulary) -> Vec<Lesson> {
    let compile = |text: &str| compile_keyword(&KeywordText { text, ..*keyword }, vocabulary).map(|it| it.expansion);
    let (text, types, corpus) = (keyword.text, keyword.on, &Corpus::default());
    let (names, budget) = (&NamesInScope::of_keyword(keyword, vocabulary), BUDGET_BYTES.into());
    Subject { text, name: "", field: Field::Text, types, vocabulary, corpus, names, compile: &compile, budget }
        .errors(problems)
}

/// The errors of an action that does not compile.
pub fn review_action(
    action: &rift_text::ActionSource<'_>,
    problems: Vec<Problem>,
    vocabulary: &Vocabulary,
) -> Vec<Lesson> {
    let compile = |text: &str| {
        let compiled = rift_text::compile_action(&rift_text::ActionSource { text, ..*action }, vocabulary)?;
        Ok(vec![compiled.text.as_ability(action.verb)])
    };
    let (text, types, corpus) = (action.text, &[CardType::Spell], &Corpus::default());
    let (names, budget) = (&NamesInScope::of_definition(action.parameters, vocabulary), BUDGET_BYTES.into());
    Subject { text, name: "", field: Field::Text, types, vocabulary, corpus, names, compile: &compile, budget }
        .errors(problems)
}

impl Subject<'_> {
    fn part_of<'c>(&self, card: &'c Card) -> &'c [Ability] {
        if self.field == Field::Text { &card.abilities } else { &card.effect }
    }

    /// Compiles another text in this one's place, while the budget lasts.
    fn attempt(&self, text: &str) -> Option<Result<Vec<Ability>, Vec<Problem>>> {
        self.spend(text).map(|()| (self.compile)(text))
    }

    fn spend(&self, text: &str) -> Option<()> {
        self.budget.get().checked_sub(text.len()).map(|left| self.budget.set(left))
    }

    /// A repair is safe only if no other way of reading the text gives another card.
    fn errors(&self, problems: Vec<Problem>) -> Vec<Lesson> {
        let Some(fault) = problems.first().map(|first| first.label.span.clone()) else { return Vec::new() };
        if let Some(limit) =
            problems.iter().find(|it| matches!(it.kind, ProblemKind::Limit | ProblemKind::BrokenAction))
        {
            return vec![advice::plain(limit)];
        }
        if let Some(reason) = dictionary::other_language(self.text, self.name, self.names) {
            let help =
                "write the rules in English under `text`, and these words under `printed`, which is drawn on the card";
            return vec![Lesson { help: Some(help.into()), ..Lesson::because(reason, self.field) }];
        }
        let (mut lessons, draft) = self.mends(problems.clone());
        let mended = (!draft.edits.is_empty()).then(|| (self.compile)(&draft.text).ok()).flatten();
        let has_rule_aside = !self.rules_aside().is_empty();
        let is_safe = |lesson: &Lesson| matches!(lesson.repair, Some((_, Safety::Safe)));
        let is_respelt = draft.edits.iter().all(|edit| edit.reason.code.id == codes::MISSPELLING.id);
        let is_slip = |edit: &edit::Edit| edit.evidence == Evidence::Certain || edit.span.len() > 3;
        if mended.is_some() && !has_rule_aside && is_respelt && draft.edits.iter().all(is_slip) {
            return lessons;
        }
        let is_doubtful = self.has_remark();
        for (_, safety) in lessons.iter_mut().filter(|_| is_doubtful).filter_map(|lesson| lesson.repair.as_mut()) {
            *safety = Safety::Guess;
        }
        self.budget.set(BUDGET_BYTES);
        // One sure slip in a card's own words needs no paraphrase.
        let is_mended = mended.is_some() && !has_rule_aside && lessons.iter().all(is_safe);
        let liberty = match problems.iter().any(|it| is_lexical(it) || !it.expected.is_empty()) {
            _ if is_mended => Liberty::Rewording,
            true => Liberty::Paraphrase,
            false => Liberty::CloseParaphrase,
        };
        let translated = self.translated(&problems, liberty);
        if let Some((translated, meaning)) = translated.as_ref().and_then(|it| Some((it, it.meaning()?))) {
            let is_agreed = mended.as_deref() == Some(meaning);
            let is_mended_safely = is_agreed && lessons.iter().all(is_safe);
            if is_agreed && translated.text() == draft.text && (is_mended_safely || !translated.is_certain()) {
                return lessons;
            }
            let is_only_reading = is_mended_safely || translated.is_certain() && (is_agreed || mended.is_none());
            return vec![self.reworded(translated, &fault, if is_only_reading { Safety::Safe } else { Safety::Guess })];
        }
        if let Some(causes) = translated.filter(|_| mended.is_none()).and_then(|it| self.untranslated(&it, &problems)) {
            return causes;
        }
        if has_rule_aside {
            // With the rest mended, the card would compile without that rule.
            lessons.iter_mut().for_each(|lesson| lesson.repair = None);
            lessons.extend(self.hidden_rule(&[], Liberty::Paraphrase));
        }
        lessons
    }

    /// Works through the problems in order. Each mend is kept, since it may clear up or uncover later ones.
    fn mends(&self, mut problems: Vec<Problem>) -> (Vec<Lesson>, Draft) {
        let (mut draft, mut lessons, mut told) = (Draft::new(self.text), Vec::new(), Vec::new());
        while lessons.len() < MAX_LESSONS {
            let start = |problem: &Problem| draft.original(problem.label.span.clone()).start;
            let is_new = |problem: &&Problem| !told.iter().any(|span: &rift_text::Span| span.contains(&start(problem)));
            let Some(problem) = problems.iter().find(is_new) else { break };
            told.push(start(problem)..start(problem) + 1);
            let mend = search::mend(self, &draft.text, problem, &problems);
            let lesson = mend.as_ref().and_then(|mend| self.mended(mend));
            let lesson = lesson.unwrap_or_else(|| advice::advise(&Scene::new(self, &draft.text, problem)));
            let lesson = lesson.placed(&draft, self.text);
            if let Some(mend) = mend {
                mend.draft.edits.into_iter().for_each(|edit| draft.apply(edit));
                problems = mend.problems;
            } else {
                told.push(lesson.label.span.clone());
            }
            lessons.push(lesson);
        }
        (lessons, draft)
    }

    fn mended(&self, Mend { draft, evidence, .. }: &Mend) -> Option<Lesson> {
        let mut reasons = draft.reasons();
        let mut lesson = Lesson::because(reasons.next()?, self.field);
        for reason in reasons {
            lesson.notes.extend(reason.note.map(String::from).filter(|note| !lesson.notes.contains(note)));
            lesson.related.push(Label { span: reason.blame, message: reason.label });
        }
        let (span, replacement) = draft.as_one_edit()?;
        let line = words::words(&draft.text, words::line_at(&draft.text, span.start));
        let verb = if evidence.safety() == Safety::Safe { "write" } else { "try" };
        lesson.help = Some(format!("{verb}: {}", &draft.text[words::extent(&line)]));
        lesson.repair = Some((Repair { span, replacement: replacement.to_owned() }, evidence.safety()));
        Some(lesson)
    }

    /// What is amiss in a text that compiles to this meaning.
    fn warnings(&self, meaning: &[Ability]) -> Vec<Lesson> {
        let (mut lessons, hidden) = (self.slips(meaning), self.hidden_rule(meaning, Liberty::Paraphrase));
        let Some(mut hidden) = hidden else { return lessons };
        // A symbol in parentheses is also a slip, and is told once.
        if let Some(index) = lessons.iter().position(|slip| slip.label.span == hidden.label.span) {
            let slip = lessons.remove(index);
            hidden = if hidden.repair.is_some() { hidden } else { Lesson { code: hidden.code, ..slip } };
        }
        lessons.insert(0, hidden);
        lessons
    }

    /// A text without those of its slips that leave this meaning as it is.
    fn polished(&self, text: &str, meaning: &[Ability]) -> String {
        let polish = |text: String, edit: edit::Edit| {
            let edited = [&text[..edit.span.start], &edit.replacement, &text[edit.span.end..]].concat();
            if (self.compile)(&edited).is_ok_and(|it| it == meaning) { edited } else { text }
        };
        let mut edits = slips::find(&self.source(text));
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        edits.into_iter().take(MAX_LESSONS).rev().fold(text.to_owned(), polish)
    }

    /// A slip's repair is safe if it leaves the card's meaning as it is.
    fn slips(&self, meaning: &[Ability]) -> Vec<Lesson> {
        let lesson = |mut edit: edit::Edit| {
            edit.reason.code = &codes::SLIP;
            let mut draft = Draft::new(self.text);
            draft.apply(edit);
            let is_same = self.attempt(&draft.text)?.ok()? == meaning;
            let evidence = if is_same { Evidence::Certain } else { Evidence::Likely };
            self.mended(&Mend { draft, evidence, problems: Vec::new() })
        };
        slips::find(&self.source(self.text)).into_iter().filter_map(lesson).take(MAX_LESSONS).collect()
    }
}

impl Lesson {
    pub(crate) fn is_hidden_rule(&self) -> bool {
        self.code.id == codes::HIDDEN_RULE.id
    }

    fn of(problem: &Problem, code: &'static Code) -> Self {
        let Problem { field, message, label, related, help, rule, repair, .. } = problem.clone();
        let repair = repair.map(|repair| (repair, Safety::Safe));
        Self { code, field, message, label, related, help, notes: Vec::new(), rule, repair }
    }

    fn because(Reason { code, blame, message, label, note, rule }: Reason, field: Field) -> Self {
        let (label, notes) = (Label { span: blame, message: label }, note.into_iter().map(String::from).collect());
        Self { code, field, message, label, related: Vec::new(), help: None, notes, rule, repair: None }
    }

    fn labelled(mut self, message: &str) -> Self {
        message.clone_into(&mut self.label.message);
        self
    }

    /// Moves a lesson about a draft to the original text. A repair of words that only the draft has is dropped.
    fn placed(mut self, draft: &Draft, original: &str) -> Self {
        for label in std::iter::once(&mut self.label).chain(&mut self.related) {
            label.span = draft.original(label.span.clone());
        }
        self.repair = self.repair.and_then(|(Repair { span, replacement }, safety)| {
            let placed = draft.original(span.clone());
            (original.get(placed.clone()) == draft.text.get(span))
                .then_some((Repair { span: placed, replacement }, safety))
        });
        self
    }
}
