//! The examples in the docs work as they are written.

use crate::folder::Folder;

/// Each fenced block of a page: what follows the opening fence, and the text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

#[test]
fn the_cards_in_the_page_on_input_are_clean() {
    let cards = blocks(include_str!("../../docs/input.md")).filter(|(language, _)| *language != "sh");
    let checked = cards.map(|(language, text)| {
        let name = format!("cards.{language}");
        Folder::with(&name, text)
            .run(&format!("check {name}"))
            .exits(0)
            .prints("1 of 1 card compiled: 0 errors, 0 warnings")
    });
    assert_eq!(checked.count(), 3);
}
