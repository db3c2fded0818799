//! Cuts text into words as its writer sees them. Unlike the compiler's lexer, this takes anything.

use rift_syntax::plain;

use crate::text::Span;

/// The most bytes between parentheses that may be a symbol or a keyword rather than reminder text.
const SHORT_ASIDE: usize = 12;

const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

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
    let (mut found, mut start) = (Vec::new(), part.start);
    while let Some(first) = source[start..part.end].chars().next() {
        let rest = &source[start..part.end];
        if let Some(length) = reminder(rest) {
            start += length;
            continue;
        }
        let text = &rest[..length(rest, first)];
        if first == '\n' || !first.is_whitespace() {
            let key = match text.is_ascii() {
                true => text.to_ascii_lowercase(),
                false => text.chars().map(plain).flat_map(char::to_lowercase).collect(),
            };
            found.push(Word { text, key, span: start..start + text.len() });
        }
        start += text.len();
    }
    found
}

/// All the words of a text.
pub fn all_words(text: &str) -> Vec<Word<'_>> {
    words(text, 0..text.len())
}

fn reminder(rest: &str) -> Option<usize> {
    let mut depth = 0;
    rest.starts_with('(').then_some(())?;
    let close = rest.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    (close > SHORT_ASIDE + 1 || rest[..close].contains('.')).then_some(close + 1)
}

fn length(rest: &str, first: char) -> usize {
    let run = |fits: fn(char) -> bool| rest.find(|letter| !fits(letter)).unwrap_or(rest.len());
    let is_symbol = |inside: &str| {
        inside.len() == 1 || inside == ">>" || !inside.is_empty() && inside.bytes().all(|byte| byte.is_ascii_digit())
    };
    match first {
        '[' => rest[1..].split_once(']').filter(|(inside, _)| is_symbol(inside)).map_or(1, |(it, _)| it.len() + 2),
        ':' => rest.strip_prefix(":rb_").and_then(|icon| icon.find(':')).map_or(1, |end| ":rb_".len() + end + 1),
        '0'..='9' => run(|letter| letter.is_ascii_digit()),
        _ if first.is_alphabetic() => run(|letter| letter.is_alphabetic() || plain(letter) == '\''),
        _ => first.len_utf8(),
    }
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
        self.key.parse().ok().or_else(|| NUMBER_WORDS.iter().position(|word| self.is(word)))
    }

    /// What stands between the brackets of a symbol.
    pub fn symbol(&self) -> Option<&str> {
        self.text.strip_prefix('[')?.strip_suffix(']')
    }

    /// Whether a new sentence begins after it.
    pub fn ends_sentence(&self) -> bool {
        self.among(". : \n [>] • \"") || self.text == "—"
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

/// "a" or "an", as the sound at the start of this text demands.
pub fn article(before: &str) -> &'static str {
    let word = before.trim_start_matches([' ', '[']).to_lowercase();
    let starts = |list: &[&str]| list.iter().any(|start| word.starts_with(start));
    let is_vowel = starts(&["a", "e", "i", "o", "u", "8", "11", "18", "xp", "x "]) && !starts(&["uni", "use", "one"]);
    if is_vowel { "an" } else { "a" }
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
