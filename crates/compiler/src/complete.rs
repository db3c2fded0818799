//! Completion at a cursor: the next words of a card's text, the values of its header, and card names in a test.

use rift_ir::{CardType, Domain};
use rift_syntax::{Definition, File, Key, Source, name_key, plain};

use crate::set::Set;
use crate::teach::words::{all_words, at_sentence_start, capitalised, line_at};
use crate::teach::{Completion, CompletionKind, ranked};
use crate::text::{CardText, compile_card};

/// What can be written at a cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// How many bytes before the cursor are the start of the word, which each item replaces.
    pub typed: usize,
    /// Those that begin with what is typed, the likeliest first.
    pub items: Vec<Completion>,
}

/// Completes at this byte of a `.rift` file. `file` is what `source` parses to.
pub fn complete(set: &Set, file: &File, source: &Source, offset: usize) -> Completions {
    let offset = source.text().floor_char_boundary(offset);
    let start = line_at(source.text(), offset).start;
    let line = &source.text()[start..offset];
    if !line.starts_with(char::is_whitespace) {
        return matching(
            line,
            ["card", "token", "keyword", "action", "counter", "status", "face", "test"].map(String::from),
            CompletionKind::Field,
        );
    }
    let test = file.tests.iter().map(|test| test.span.range().start).rfind(|test| *test < start);
    let definition = file.definitions.iter().rfind(|definition| definition.span.range().start < start);
    match definition.filter(|definition| test < Some(definition.span.range().start)) {
        _ if line.trim_start().starts_with('#') => Completions::default(),
        Some(definition) => in_definition(set, definition, source, start, line),
        None => card_names(set, line),
    }
}

/// `line` begins at the byte `start` and ends at the cursor.
fn in_definition(set: &Set, definition: &Definition, source: &Source, start: usize, line: &str) -> Completions {
    let field = definition.fields.iter().rfind(|field| field.key_span.range().end < start + line.len());
    let value = field.and_then(|field| {
        let key = field.key_span.range().start;
        let is_indented = line.len() - line.trim_start().len() > key - line_at(source.text(), key).start;
        let value = if key >= start { line.split_once(':')?.1 } else { Some(line).filter(|_| is_indented)? };
        Some((field.key, value.trim_start()))
    });
    let Some((key, value)) = value else {
        let absent = definition.kind.keys().iter().filter(|key| definition.get(**key).is_none());
        return matching(line.trim_start(), absent.map(|key| format!("{}: ", key.word())), CompletionKind::Field);
    };
    let item = value.rsplit(',').next().unwrap_or(value).trim_start();
    let word = item.rsplit(' ').next().unwrap_or(item);
    match key {
        Key::Text | Key::Effect => next_words(set, value),
        Key::Type | Key::On => matching(word, CardType::ALL.map(|it| it.word().to_owned()), CompletionKind::Word),
        Key::Domain => matching(word, Domain::ALL.map(|it| it.word().to_owned()), CompletionKind::Word),
        Key::Back => matching(value, set.faces().iter().map(|face| face.name().to_string()), CompletionKind::Card),
        Key::Tags => matching(item, set.vocabulary().tags().iter().map(|tag| tag.to_string()), CompletionKind::Tag),
        _ => Completions::default(),
    }
}

/// The words that can come next in a card's text, given all of it before the cursor.
pub fn next_words(set: &Set, before: &str) -> Completions {
    let line = before[line_at(before, before.len())].trim_start().trim_start_matches(['-', '•']);
    if line.matches('(').count() > line.matches(')').count() {
        return Completions::default();
    }
    let line = in_quotes(line).unwrap_or(line);
    let written = line.trim_end_matches(|letter: char| letter.is_alphanumeric() || plain(letter) == '\'');
    let written = written.strip_suffix('[').unwrap_or(written);
    let typed = &line[written.len()..];

    // No sentence can go on with these marks, so the compiler stops at them and says what it expected.
    let text = &format!("{written} / /");
    let probe = CardText { name: "", types: &[CardType::Unit], domains: &[], tags: &[], text, effect: "" };
    let problems = compile_card(&probe, set.vocabulary()).err().unwrap_or_default();
    let Some(stop) = problems.first().filter(|problem| problem.label.span.start >= written.len()) else {
        return Completions::default();
    };
    let mut items = ranked(&stop.expected, &all_words(written), set.vocabulary(), set.corpus());
    if at_sentence_start(written) {
        items.iter_mut().for_each(|item| item.text = capitalised(&item.text));
    }
    let key = name_key(typed);
    items
        .retain(|item| [&item.text, item.text.trim_start_matches('[')].iter().any(|it| name_key(it).starts_with(&key)));
    Completions { typed: typed.len(), items }
}

/// The names of cards and tokens, if the cursor is inside quotes at the end of this line of a test.
pub fn card_names(set: &Set, line: &str) -> Completions {
    let names = set.entries().map(|entry| entry.name().to_string());
    in_quotes(line).map_or_else(Completions::default, |typed| matching(typed, names, CompletionKind::Card))
}

/// What follows a quotation mark that is still open.
fn in_quotes(line: &str) -> Option<&str> {
    let parts = line.split(|letter| plain(letter) == '"');
    parts.enumerate().last().filter(|(marks, _)| marks % 2 == 1).map(|(_, inside)| inside)
}

fn matching(typed: &str, choices: impl IntoIterator<Item = String>, kind: CompletionKind) -> Completions {
    let key = name_key(typed);
    let fitting = choices.into_iter().filter(|choice| name_key(choice).starts_with(&key));
    Completions { typed: typed.len(), items: fitting.map(|text| Completion { text, kind }).collect() }
}
