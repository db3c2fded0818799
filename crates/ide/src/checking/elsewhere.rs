//! What a draft does to the rest of its set.

use rift_deck::{Catalog, Reading};
use rift_scenario::Suite;
use rift_syntax::text::mentions;
use rift_syntax::{Diagnostic, Kind, Source};
use serde::Serialize;
use ts_rs::TS;

use super::tests::Failure;
use crate::Project;
use crate::draft::{Draft, Preview};
use crate::editing::mentions::{Breadth, Word};
use crate::editing::references::decks;
use crate::part::Part;

/// A keyword may be on hundreds of cards, and the page waits for this.
const MOST_TESTS: usize = 24;

#[derive(Serialize, TS)]
pub(crate) struct Examined {
    /// How many tests pass, in the draft and elsewhere.
    pub passed: usize,
    elsewhere: Vec<Trouble>,
    /// How many tests elsewhere bear on it and were not run.
    untried: usize,
}

#[derive(Serialize, TS)]
struct Trouble {
    /// That of the part which has it. A deck has none.
    key: Option<String>,
    file: String,
    title: String,
    #[serde(flatten)]
    failure: Failure,
}

/// The cards that would stop compiling, the tests that would fail, and the decks that could not be played.
pub(super) fn examine(project: &Project, draft: &Draft, preview: &Preview) -> Examined {
    let own = draft.part(project);
    let others = || project.parts().iter().filter(|part| own.is_none_or(|own| own.key != part.key));
    let old = own.and_then(|part| part.definition.as_ref()).map(|it| Word::new(it, project.set()));
    let mut words: Vec<_> = preview.file.definitions.iter().map(|it| Word::new(it, &preview.set)).chain(old).collect();

    // A card that makes a token is changed with it, and so is whatever names that card.
    let tags = project.set().vocabulary().differences(preview.set.vocabulary());
    let (mut users, mut waiting): (Vec<&Part>, Vec<_>) = (Vec::new(), others().collect());
    let mut searched = 0;
    while searched < words.len() {
        let uses = |part: &mut &Part| {
            part.definition.as_ref().is_some_and(|definition| {
                let text = definition.span.text();
                let names = |word: &Word| {
                    word.occurs_in(text) && !word.in_definition(definition, false, Breadth::Second).is_empty()
                };
                words[searched..].iter().any(names) || searched == 0 && tags.iter().any(|tag| mentions(text, tag))
            })
        };
        let found: Vec<_> = waiting.extract_if(.., uses).collect();
        searched = words.len();
        let shared = found.iter().filter_map(|part| part.definition.as_ref()).filter(|it| it.kind != Kind::Card);
        words.extend(shared.map(|definition| Word::new(definition, &preview.set)));
        users.extend(found);
    }

    let trouble = |part: &Part, title: &str, diagnostic: &Diagnostic| Trouble {
        key: Some(part.key.clone()),
        file: part.file().to_owned(),
        title: title.to_owned(),
        failure: Failure::new(diagnostic),
    };
    let error_in = |part: &Part, set| part.named(set)?.early_diagnostics().into_iter().find(Diagnostic::is_error);
    let newly_broken = users.iter().filter(|part| error_in(part, project.set()).is_none());
    let mut elsewhere: Vec<_> =
        newly_broken.filter_map(|part| Some(trouble(part, &part.name, &error_in(part, &preview.set)?))).collect();

    let users: std::collections::HashSet<_> = users.iter().map(|part| rift_syntax::name_key(&part.name)).collect();
    let bears_on_it = |(_, test): &(&Part, &rift_syntax::Test)| {
        let mut quoted = test.lines.iter().filter(|_| !users.is_empty()).flat_map(crate::language::quoted);
        words.iter().any(|word| word.occurs_in(test.span.text()) && !word.in_test(test, Breadth::Second).is_empty())
            || quoted.any(|name| users.contains(&rift_syntax::name_key(name.text())))
    };
    let mut tests: Vec<_> =
        others().flat_map(|part| part.tests.iter().map(move |test| (part, test))).filter(bears_on_it).collect();
    let untried = tests.len().saturating_sub(MOST_TESTS);
    tests.truncate(MOST_TESTS);
    let outcomes = Suite::new(&preview.set).run_tests(tests.iter().map(|(_, test)| *test));
    let failures =
        tests.iter().zip(&outcomes).filter_map(|((part, _), it)| Some(trouble(part, &it.name, it.failures.first()?)));
    elsewhere.extend(failures);

    let catalog = Catalog::new(&preview.set);
    for (file, _) in decks(project).into_iter().filter(|(_, reading)| problem_of(reading).is_none()) {
        let text = project.text(&file).map(|(text, _)| text).unwrap_or_default();
        let reading = rift_deck::read(&Source::new(&*file, text), &catalog);
        if let Some(error) = problem_of(&reading) {
            let title = format!("The deck {}", crate::paths::stem(&file));
            elsewhere.push(Trouble { key: None, file, title, failure: Failure::new(error) });
        }
    }
    Examined { passed: outcomes.iter().filter(|outcome| outcome.failures.is_empty()).count(), elsewhere, untried }
}

fn problem_of(deck: &Reading) -> Option<&Diagnostic> {
    deck.obstacles().chain(deck.problems.iter().filter(|problem| problem.is_error())).next()
}
