//! Ordinary English, so that a real word is not taken for a slip of the finger, nor French for many unknown words.

use std::sync::LazyLock;

use rift_syntax::codes;
use rift_syntax::text::{Names, is_known_word, lexicon};

use super::edit::Reason;
use super::words::{Word, all_words, extent};
use crate::translate::is_loose_word;

/// In order, without their regular endings. `LICENSE-DICTIONARY` says where they come from.
static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("dictionary.txt").lines().collect());

const ENDINGS: [(&str, &str); 8] =
    [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e")];
/// So few strange words are more likely names or slips than another language.
const MIN_FOREIGN_WORDS: usize = 2;

/// Whether a lower-case word is one of English, or one that players write.
pub fn is_real(word: &str) -> bool {
    let word = word.strip_suffix("'s").unwrap_or(word);
    let stems = ENDINGS.iter().filter_map(|(ending, was)| Some([word.strip_suffix(ending)?, was].concat()));
    let is_listed = |word: &str| WORDS.binary_search(&word).is_ok();
    is_listed(word)
        || stems.filter(|stem| stem.len() > 2).any(|stem| is_listed(&stem))
        || word.len() > 1 && is_loose_word(word)
}

/// The one thing to say about a text of which most words are not English.
pub fn other_language(text: &str, card_name: &str, names: &dyn Names) -> Option<Reason> {
    let words: Vec<_> = all_words(text).into_iter().filter(Word::is_alphabetic).collect();
    let is_name = |word: &Word<'_>| {
        let is_own = card_name.split([' ', ',', '-']).any(|part| part == word.text);
        !lexicon::contains(&word.key) && (is_own || is_known_word(word.text, names))
    };
    let words: Vec<_> = words.into_iter().filter(|word| !is_name(word) && word.text.len() > 1).collect();
    let foreign = words.iter().filter(|word| !lexicon::contains(&word.key) && !is_real(&word.key)).count();
    let of_cards = words.iter().filter(|word| lexicon::contains(&word.key)).count();
    let is_other_script =
        words.iter().any(|word| word.text.chars().filter(|it| *it > '\u{36f}' && it.is_alphabetic()).count() > 2);
    let is_mostly_foreign = 2 * foreign >= words.len() && 4 * of_cards <= words.len();
    (is_mostly_foreign && (foreign >= MIN_FOREIGN_WORDS || is_other_script) || words.len() == 1 && is_other_script)
        .then(|| {
            Reason::new(
                &codes::OTHER_LANGUAGE,
                extent(&words),
                "this text is not in English",
                "rift plays only English text",
            )
        })
}
