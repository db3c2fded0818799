//! A list of keywords that is kept apart from a card's text.

use rift_syntax::name_key;

use crate::entry::{Datum, evened};

/// `Tank, Assault 2` as lines of text, without those that the card's text begins a line with. Some sheets list every
/// keyword that a text mentions, so one that it only mentions may or may not be the card's own.
pub(crate) fn keywords_to_add(datum: &Datum<'_>, text: &str, faults: &mut Vec<String>) -> String {
    let (text, mut lines) = (evened(text), Vec::new());
    for keyword in keywords_in(&datum.text).take(rift_syntax::limits::LIST_ITEMS) {
        let key = name_key(&keyword);
        let head = key.split_inclusive(']').next().unwrap_or_default();
        let name = head.trim_end_matches(|c: char| !c.is_alphabetic());
        let bare = head.trim_matches(['[', ']']);
        // "Assault" lists "[Assault 2]", and "Assault 1" does not.
        let is_it =
            |symbol: &str| symbol == head || (name.len() + 1 == head.len() && symbol.starts_with(&format!("{name} ")));
        let has_it = |line: &str| leading_symbols(line).any(is_it) || line.split(" (").next() == Some(bare);
        if text.lines().any(has_it) {
            continue;
        }
        if text.contains(&format!("{name}]")) || text.contains(&format!("{name} ")) {
            faults.push(format!(
                "\"{:.40}\" lists {keyword:.40}, which the text mentions too, so it is not clear that this card has it; \
                 if it does, write it on a line of the text, and if not, take it off the list",
                datum.label.0
            ));
        }
        lines.push(keyword);
    }
    lines.join("\n")
}

/// Each keyword in its brackets, with any cost after them.
fn keywords_in(list: &str) -> impl Iterator<Item = String> {
    let is_keyword = |symbol: &str| symbol.chars().skip(1).take_while(|c| c.is_alphabetic()).count() > 1;
    let (mut items, mut depth) = (vec![String::new()], 0_usize);
    for (at, letter) in list.char_indices() {
        let follows_keyword = letter == '[' && is_keyword(&list[at..]) && list[..at].trim_end().ends_with([']', ')']);
        if depth == 0 && (follows_keyword || ",;/|\n".contains(letter)) {
            items.push(String::new());
        }
        if depth > 0 || !",;/|\n".contains(letter) {
            items.last_mut().into_iter().for_each(|item| item.push(letter));
        }
        depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
    }
    items.into_iter().filter_map(|item| {
        let item = item.trim();
        let (name, rest) = item.split_at(item.find(['[', '(', ':', '{']).unwrap_or(item.len()));
        let bracketed = format!("[{}] {}", name.trim_end().trim_end_matches('.'), rest);
        (!item.is_empty()).then(|| if name.is_empty() { item } else { bracketed.trim_end() }.to_owned())
    })
}

/// The bracketed words that a line begins with.
fn leading_symbols(line: &str) -> impl Iterator<Item = &str> {
    let symbols = line.split_inclusive(']').map(|part| match part.trim_start_matches([' ', ',']) {
        reminder if reminder.starts_with('(') => reminder.split_once(") ").map_or(reminder, |(_, after)| after),
        symbol => symbol,
    });
    symbols.take_while(|symbol| symbol.starts_with('['))
}
