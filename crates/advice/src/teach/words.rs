//! Words as their writer sees them, right or wrong.

use rift_syntax::plain;
use rift_syntax::text::{lexicon, written_words};

use rift_text::Span;

/// A word, a number, a symbol such as `[M]`, a line break or one mark of punctuation.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    /// In lower case, with plain quotes and dashes.
    pub key: String,
    pub span: Span,
}

/// The words in a part of `source`, without reminder text.
pub fn words(source: &str, part: Span) -> Vec<Word<'_>> {
    let word = |span: Span| {
        let text = &source[span.clone()];
        let key = match text.is_ascii() {
            true => text.to_ascii_lowercase(),
            false => text.chars().map(plain).flat_map(char::to_lowercase).collect(),
        };
        Word { text, key, span }
    };
    written_words(source, part).into_iter().map(word).collect()
}

/// All the words of a text.
pub fn all_words(text: &str) -> Vec<Word<'_>> {
    words(text, 0..text.len())
}

impl Word<'_> {
    pub fn is(&self, key: &str) -> bool {
        self.key == key
    }

    /// Whether it is one of these words, which are separated by spaces.
    pub fn among(&self, list: &str) -> bool {
        is_listed(&self.key, list)
    }

    pub fn is_alphabetic(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_digits(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Its value, in digits or in letters.
    pub fn number(&self) -> Option<usize> {
        self.key.parse().ok().or_else(|| usize::try_from(lexicon::cardinal(&self.key)?).ok())
    }

    /// What stands between the brackets of a symbol.
    pub fn symbol(&self) -> Option<&str> {
        self.text.strip_prefix('[')?.strip_suffix(']')
    }

    /// Whether a new sentence begins after it.
    pub fn ends_sentence(&self) -> bool {
        matches!(self.key.as_str(), "." | ":" | "\n" | "[>]" | "•" | "\"") || self.text == "—"
    }
}

/// Whether a word is one of these, which are separated by spaces.
pub fn is_listed(word: &str, list: &str) -> bool {
    list.as_bytes().split(|byte| *byte == b' ').any(|listed| listed.iter().copied().eq(word.bytes()))
}

pub fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

/// From the first of these words to the last.
pub fn extent(words: &[Word<'_>]) -> Span {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// The line that holds this byte, without its line feed.
pub fn line_at(text: &str, offset: usize) -> Span {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[offset..].find('\n').map_or(text.len(), |newline| offset + newline)
}

/// The indices of the words that a span touches. Between words it is empty, and starts at the next one.
pub fn under(words: &[Word<'_>], span: &Span) -> std::ops::Range<usize> {
    let first = words.partition_point(|word| word.span.end <= span.start);
    first..words.partition_point(|word| word.span.start < span.end).max(first)
}

/// Whether a sentence would begin after this text.
pub fn at_sentence_start(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '[']);
    before.is_empty() || before.ends_with(['.', ')', ':', '\n', '—', '•', '"', '“']) || before.ends_with("[>]") || {
        before.strip_suffix('-').is_some_and(|dash| dash.is_empty() || dash.ends_with('\n'))
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// `"a", "b" or "c"`.
pub fn quoted_list<S: AsRef<str>>(items: &[S]) -> String {
    let quoted: Vec<_> = items.iter().map(|item| format!("\"{}\"", item.as_ref())).collect();
    match quoted.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => String::new(),
    }
}
