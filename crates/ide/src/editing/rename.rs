//! Renames a definition, with every reference following.
//!
//! The compiler judges the result: each definition must mean what it did, and each test that passed must still pass.
//! One that does not is tried again with another [`Breadth`], and if none will do, nothing is changed.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rift_compiler::set::Set;
use rift_scenario::Suite;
use rift_syntax::text::lexicon::spells;
use rift_syntax::text::mentions;
use rift_syntax::{Key, Kind, Span, limits, name_key, printable};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::mentions::{Breadth, Word};
use super::references;
use super::rewrite::{Place, files_with};
use super::save::is_taken;
use crate::checking::snapshots::Renewal;
use crate::draft::{Draft, parts_of};
use crate::part::{Part, Target};
use crate::{Bytes, Project, Refusal};

#[derive(Deserialize, TS)]
pub(crate) struct Renaming {
    target: Target,
    name: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Renamed {
    draft: Draft,
    /// Those that were written or removed.
    files: Vec<String>,
}

/// A definition or a test: the index of its part, and for a test its index there.
type Block = (usize, Option<usize>);

pub(crate) fn answer(project: &mut Project, Renaming { target, name }: &Renaming) -> Result<Renamed, Refusal> {
    let part = project.part(target)?.clone();
    let renamed = rename(project, &part, &name.split_whitespace().collect::<Vec<_>>().join(" "))?;
    Ok(Renamed {
        draft: Draft::of(&renamed, project),
        files: project.written().into_iter().map(|it| it.path).collect(),
    })
}

pub(super) fn require_possible(project: &Project, part: &Part, name: &str) -> Result<(), Refusal> {
    let reads_back = || parts_of("", &format!("{} {name}", part.kind)).first().is_some_and(|new| new.name == name);
    let reason = if part.definition.as_ref().is_none_or(|definition| definition.kind == Kind::Tag) {
        "only a card, a token, a face or a mechanic can be renamed".to_owned()
    } else if name.is_empty() {
        format!("a {} needs a name", part.kind)
    } else if name.chars().count() > limits::NAME_CHARS || printable(name) != name || !reads_back() {
        format!("\"{name:.40}\" cannot be the name of a {}", part.kind)
    } else if name_key(name) != name_key(&part.name) && is_taken(project, part, name) {
        format!("the name \"{name}\" is taken")
    } else {
        return Ok(());
    };
    Err(Refusal::Impossible(reason))
}

/// Returns the part as it then is. If it has a namesake, other parts go on meaning that one.
pub(super) fn rename(project: &mut Project, part: &Part, name: &str) -> Result<Part, Refusal> {
    require_possible(project, part, name)?;
    let (set, parts) = (Arc::clone(project.set()), project.parts().to_vec());
    let own = parts.iter().position(|other| other.key == part.key).ok_or(Refusal::Defect)?;
    let word = Word::new(part.definition.as_ref().ok_or(Refusal::Defect)?, &set);
    let is_alone = !project.has_namesake(part);
    // The new name could take over a word that meant something else.
    let is_concerned = |text: &str| is_alone && (word.occurs_in(text) || mentions(text, name));
    let concerned: Vec<_> = (0..parts.len()).filter(|at| *at == own || is_concerned(parts[*at].span.text())).collect();
    let title = format!("Rename {} to {name}", part.name);
    let renewal = is_alone.then(|| Renewal::before(project, &word));
    let (lists, decks) =
        if is_alone { (in_lists(project, &word, name)?, deck_sizes(project)) } else { Default::default() };

    let (start, mut breadths) = (project.mark(), HashMap::<Block, Breadth>::new());
    loop {
        let edited = concerned.iter().map(|&at| {
            let breadth = |test| breadths.get(&(at, test)).copied().unwrap_or(Breadth::Usual);
            (at, edits_in(&parts[at], &word, name, at == own, breadth))
        });
        let edited = edited.filter(|(_, edits)| !edits.is_empty());
        let texts: Vec<_> = edited.map(|(at, edits)| (Place::Of(parts[at].clone()), parts[at].edited(edits))).collect();
        project.change(&title, files_with(project, &texts)?)?;
        let spoilt = spoilt(project, (&set, &parts), &concerned, (&word.name, name))?;
        if spoilt.is_empty() {
            break;
        }
        for (block, how) in spoilt {
            let next = breadths.get(&block).copied().unwrap_or(Breadth::Usual).next();
            breadths
                .insert(block, next.ok_or_else(|| Refusal::Impossible(format!("with the name \"{name}\", {how}")))?);
        }
        project.roll_back(start);
    }
    project.change(&title, lists)?;
    let now = deck_sizes(project);
    if let Some((path, _)) = decks.iter().find(|(path, size)| now.get(*path).is_none_or(|now| now < *size)) {
        return Err(Refusal::Impossible(format!("the deck list {path} could not name \"{name}\"")));
    }
    renewal.map(|renewal| renewal.follow(project, &title, Some(name))).transpose()?;
    Ok(project.parts()[own].clone())
}

/// The edits that give a part the new name. `breadth` is asked about its definition, and about each test by its index.
pub(super) fn edits_in(
    part: &Part,
    word: &Word,
    name: &str,
    is_own: bool,
    breadth: impl Fn(Option<usize>) -> Breadth,
) -> Vec<(Span, String)> {
    let (mut edits, mut found) = (Vec::new(), Vec::new());
    if let Some(definition) = &part.definition {
        found.extend(word.in_definition(definition, is_own, breadth(None)));
        edits.extend(is_own.then(|| (definition.name.span(0..word.name.len()), name.to_owned())));
        // The forms of an irregular verb are not those of the new one.
        for field in definition.fields.iter().filter(|field| is_own && field.key == Key::Forms && !word.is(name)) {
            let source = field.key_span.source();
            let start = source.text()[..field.key_span.range().start].trim_end().len();
            edits.push((source.span(start..field.value.whole().range().end), String::new()));
        }
    }
    for (index, test) in part.tests.iter().enumerate() {
        let in_lines = word.in_test(test, breadth(Some(index)));
        if is_own || !in_lines.is_empty() || word.is_unmistakable() {
            found.extend(word.in_title(test));
        }
        found.extend(in_lines);
    }
    edits.extend(found.iter().flat_map(|mention| mention.renamed(name)));
    edits
}

/// The blocks that are not what they were, and how. Tests are run only once every definition is right.
fn spoilt(
    project: &Project,
    (old_set, old_parts): (&Set, &[Part]),
    concerned: &[usize],
    names: (&str, &str),
) -> Result<Vec<(Block, String)>, Refusal> {
    let (set, parts) = (project.set(), project.parts());
    if parts.len() != old_parts.len() {
        return Err(Refusal::Impossible(format!("the name \"{}\" cannot be written everywhere", names.1)));
    }
    let definitions = concerned.iter().filter_map(|&at| {
        let (before, named) = (old_parts[at].named(old_set)?.meaning()?, parts[at].named(set));
        let how = match named.and_then(|named| named.meaning()) {
            Some(after) if is_same_but_for(names, &before, &after) => return None,
            Some(_) => "would play differently".to_owned(),
            None => {
                let errors = named.into_iter().flat_map(|named| named.early_diagnostics()).find(|it| it.is_error());
                format!("would not compile{}", errors.map(|error| format!(": {}", error.message)).unwrap_or_default())
            }
        };
        Some(((at, None), format!("the {} {} {how}", parts[at].kind, old_parts[at].name)))
    });
    let definitions: Vec<_> = definitions.collect();
    if !definitions.is_empty() {
        return Ok(definitions);
    }
    let (suite, old_suite) = (Suite::new(set), Suite::new(old_set));
    let tests =
        concerned.iter().flat_map(|&at| parts[at].tests.iter().enumerate().map(move |(index, test)| (at, index, test)));
    let tests: Vec<_> = tests.collect();
    let failing = tests.iter().zip(suite.run_tests(tests.iter().map(|(.., test)| *test))).filter_map(
        |(&(at, index, _), outcome)| {
            let (failure, old) = (outcome.failures.first()?, old_parts[at].tests.get(index)?);
            let passed = old_suite.run_tests([old]).iter().all(|outcome| outcome.failures.is_empty());
            passed.then(|| {
                ((at, Some(index)), format!("the test \"{}\" would fail: {}", old.name.text(), failure.message))
            })
        },
    );
    Ok(failing.collect())
}

fn is_same_but_for(names: (&str, &str), before: &Value, after: &Value) -> bool {
    let same = |(a, b)| is_same_but_for(names, a, b);
    match (before, after) {
        (Value::String(a), Value::String(b)) => {
            a == b || name_key(a) == name_key(names.0) && name_key(b) == name_key(names.1)
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(same),
        (Value::Object(a), Value::Object(b)) => {
            // An action that is renamed has the regular forms of its new name.
            let keys = a.keys().chain(b.keys()).filter(|key| *key != "forms");
            keys.map(|key| a.get(key).zip(b.get(key))).all(|pair| pair.is_some_and(same))
        }
        _ => before == after,
    }
}

/// The deck lists and the ban list with the new name.
fn in_lists(project: &Project, word: &Word, name: &str) -> Result<Vec<(String, Option<Bytes>)>, Refusal> {
    let mut edits = Vec::new();
    for (_, reading) in references::decks(project).iter().filter(|_| word.kind == Kind::Card) {
        let letters = |text: &str| name_key(text).replace(|letter: char| !letter.is_alphanumeric(), "");
        for (_, span) in reading.mentions.iter().filter(|(card, _)| word.is(card)) {
            // A note of its printing, or a legend's champion, may stand beside the name. A number or a code stays true.
            let text = span.text();
            let spelt = text
                .char_indices()
                .rev()
                .find_map(|(at, _)| Some(span.part(at..at + spells(&text[at..], &word.name)?.0)));
            let whole = letters(text).contains(&letters(&word.name)).then(|| span.clone());
            edits.extend(spelt.or(whole).map(|span| (span, name.to_owned())));
        }
    }
    let in_json = Value::from(name).to_string();
    edits.extend(
        references::in_bans(project, word).into_iter().map(|span| (span, in_json[1..in_json.len() - 1].to_owned())),
    );
    with_edits(project, edits)
}

/// Text files with some of their spans replaced.
pub(super) fn with_edits(
    project: &Project,
    mut edits: Vec<(Span, String)>,
) -> Result<Vec<(String, Option<Bytes>)>, Refusal> {
    edits.sort_by_key(|(span, _)| (span.file().to_owned(), std::cmp::Reverse(span.range().start)));
    edits.dedup_by_key(|(span, _)| (span.file().to_owned(), span.range()));
    let edited = |edits: &[(Span, String)]| {
        let path = edits[0].0.file();
        let (mut text, encoding) = project.text(path)?;
        edits.iter().for_each(|(span, new)| text.replace_range(span.range(), new));
        Ok((path.to_owned(), Some(encoding.encode(&text).into())))
    };
    edits.chunk_by(|a, b| a.0.file() == b.0.file()).map(edited).collect()
}

fn deck_sizes(project: &Project) -> BTreeMap<String, usize> {
    references::decks(project).into_iter().map(|(path, reading)| (path, reading.deck.cards().count())).collect()
}
