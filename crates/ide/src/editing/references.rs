//! Everything in a set that refers to a part.

use rift_deck::{Catalog, Reading};
use rift_scenario::Suite;
use rift_syntax::{Kind, Source, Span, Test};
use serde::Serialize;
use ts_rs::TS;

use super::mentions::{Breadth, Word};
use crate::checking::snapshots;
use crate::language::quoted;
use crate::part::Part;
use crate::{FileKind, Project};

#[derive(Serialize, TS)]
pub(crate) struct Reference {
    pub kind: ReferenceKind,
    /// That of the part which holds it.
    pub key: Option<String>,
    file: String,
    title: String,
    quote: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) enum ReferenceKind {
    /// Another definition.
    Text,
    /// A test that has no purpose without it.
    OwnTest,
    /// A test of something else.
    Test,
    Deck,
    Bans,
    Snapshot,
}

/// None if the part has a namesake, for which the name will go on standing.
pub(crate) fn to(project: &Project, part: &Part) -> Vec<Reference> {
    let Some(word) = word_of(project, part) else { return Vec::new() };
    let line_of = |span: &Span| {
        span.source().text()[span.source().line_range(span.source().line_of(span.range().start))].trim().to_owned()
    };
    let at = |kind, holder: Option<&Part>, title: &str, span: &Span| Reference {
        kind,
        key: holder.map(|holder| holder.key.clone()),
        file: span.file().to_owned(),
        title: title.to_owned(),
        quote: line_of(span),
    };
    let mut found = Vec::new();
    for other in project.parts().iter().filter(|other| other.key != part.key && word.occurs_in(other.span.text())) {
        let mentions =
            other.definition.iter().flat_map(|definition| word.in_definition(definition, false, Breadth::Usual));
        found.extend(mentions.take(1).map(|it| at(ReferenceKind::Text, Some(other), &other.name, &it.span)));
    }
    for (holder, test, kind) in tests(project, part, &word) {
        let mention = word.in_test(test, Breadth::Usual).into_iter().next();
        found.extend(mention.map(|it| at(kind, Some(holder), test.name.text(), &it.span)));
    }
    for (path, reading) in decks(project).iter().filter(|_| word.kind == Kind::Card) {
        let mention = reading.mentions.iter().find(|(name, _)| word.is(name));
        found.extend(mention.map(|(_, span)| at(ReferenceKind::Deck, None, crate::paths::stem(path), span)));
    }
    found.extend(in_bans(project, &word).first().map(|span| at(ReferenceKind::Bans, None, "The ban list", span)));
    if let Some((file, _)) = snapshots::stored_for(project, part) {
        found.push(Reference {
            kind: ReferenceKind::Snapshot,
            key: None,
            file,
            title: part.name.clone(),
            quote: String::new(),
        });
    }
    found
}

/// The name that others know the part by, if it is the only one to have it.
pub(super) fn word_of(project: &Project, part: &Part) -> Option<Word> {
    let definition = part.definition.as_ref().filter(|it| it.kind != Kind::Tag && !project.has_namesake(part))?;
    Some(Word::new(definition, project.set()))
}

/// The tests that name the part, each with the part that holds it.
pub(super) fn tests<'p>(project: &'p Project, part: &Part, word: &Word) -> Vec<(&'p Part, &'p Test, ReferenceKind)> {
    let suite = Suite::new(project.set());
    let holders = project.parts().iter().filter(|holder| word.occurs_in(holder.span.text()));
    let tests = holders.flat_map(|holder| holder.tests.iter().map(move |test| (holder, test)));
    let naming = tests.filter(|(_, test)| !word.in_test(test, Breadth::Usual).is_empty());
    let classed = naming.map(|(holder, test)| {
        // A card with errors is the subject of no test, so its tests are known by their titles or by their place.
        let is_titled = !word.in_title(test).is_empty();
        let is_own = match suite.subject(test) {
            Some(subject) if word.kind == Kind::Card && word.is(&subject) => true,
            Some(subject) => {
                is_titled && !rift_syntax::text::mentions(test.name.text(), &subject) && holder.key == part.key
            }
            None => is_titled || holder.key == part.key,
        };
        (holder, test, if is_own { ReferenceKind::OwnTest } else { ReferenceKind::Test })
    });
    classed.collect()
}

/// The deck lists. A text file that names no card at all is somebody's notes.
pub(crate) fn decks(project: &Project) -> Vec<(String, Reading)> {
    let catalog = Catalog::new(project.set());
    let read =
        |path: &str| Some((path.to_owned(), rift_deck::read(&Source::new(path, project.text(path).ok()?.0), &catalog)));
    project.paths(FileKind::Text).filter_map(read).filter(|(_, reading)| !reading.mentions.is_empty()).collect()
}

/// Where the set's own ban list has the card's name.
pub(super) fn in_bans(project: &Project, word: &Word) -> Vec<Span> {
    let list = project
        .bans_path()
        .filter(|_| word.kind == Kind::Card)
        .and_then(|path| Some((project.text(&path).ok()?.0, path)));
    let Some((text, path)) = list else { return Vec::new() };
    let source = Source::new(path, text);
    quoted(&source.span(0..source.text().len())).filter(|name| word.is(name.text())).collect()
}
