//! What can be typed next.

use rift_compiler::complete::{self, Completions};
use rift_compiler::teach::Completion;
use rift_syntax::Span;

use super::View;

/// What can stand at this byte, the likeliest first, each with the words that it replaces.
pub fn complete(view: &View<'_>, offset: usize) -> Vec<(Span, Completion)> {
    let Completions { typed, items } = complete::complete(view.set, view.file, view.source, offset);
    let after = view.source.text().get(offset..).unwrap_or_default();
    let replaced =
        |item: &Completion| view.source.span(offset - typed..offset + rest_of_word(&item.text, typed, after));
    items.into_iter().map(|item| (replaced(&item), item)).collect()
}

/// How many bytes after the caret belong to what is being completed: the "y" of "enem|y", and the " Jolt" of
/// "Spark| Jolt". Before a word nothing does.
fn rest_of_word(item: &str, typed: usize, after: &str) -> usize {
    if typed == 0 {
        return 0;
    }
    let word = after.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(after.len());
    let rest = item.get(typed..).unwrap_or_default();
    let is_there = after.get(..rest.len()).is_some_and(|written| written.eq_ignore_ascii_case(rest));
    let closer = usize::from(item.ends_with(']') && after[word..].starts_with(']'));
    if is_there { rest.len().max(word + closer) } else { word + closer }
}
