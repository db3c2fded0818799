//! Where a card, a token, a keyword or a test's alias is defined.

use rift_syntax::Span;

use super::View;
use super::pointer::covers;

pub fn definition(view: &View<'_>, offset: usize) -> Option<Span> {
    view.named_at(offset).map(|(named, _)| named.definition().name.whole().clone()).or_else(|| alias(view, offset))
}

/// The word after "as" that is the same as the word here.
fn alias(view: &View<'_>, offset: usize) -> Option<Span> {
    let lines = &view.test_at(offset)?.lines;
    let words = lines.iter().flat_map(|line| line.text().split(|letter: char| " ,'".contains(letter)));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).map(|word| view.source.span_of(word)).collect();
    let used = words.iter().find(|word| covers(word, offset))?;
    words.windows(2).find(|pair| pair[0].text() == "as" && pair[1].text() == used.text()).map(|pair| pair[1].clone())
}
