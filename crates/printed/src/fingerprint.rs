//! Telling wordings apart without keeping them.

use std::fmt;

/// Checksums of a card's rules text and effect text. Reminder text, layout, punctuation and letter case do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    text: u32,
    effect: u32,
}

/// The checksum of a text with no words.
const BLANK: u32 = 0;

impl Fingerprint {
    pub fn of(text: &str, effect: &str) -> Self {
        Self { text: checksum(text), effect: checksum(effect) }
    }

    pub(crate) fn parse(written: &str) -> Option<Self> {
        let (text, effect) = written.split_once('+').unwrap_or((written, "0"));
        Some(Self { text: u32::from_str_radix(text, 16).ok()?, effect: u32::from_str_radix(effect, 16).ok()? })
    }

    pub(crate) fn lacks_part_of(self, whole: Self) -> bool {
        (self.text == BLANK && whole.text != BLANK) || (self.effect == BLANK && whole.effect != BLANK)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.text)?;
        if self.effect == BLANK { Ok(()) } else { write!(f, "+{:08x}", self.effect) }
    }
}

fn checksum(text: &str) -> u32 {
    let (mut kept, mut depth) = (String::with_capacity(text.len()), 0_usize);
    let mut characters = text.chars().map(rift_syntax::plain).peekable();
    while let Some(character) = characters.next() {
        let is_sign = matches!(character, '+' | '-') && characters.peek().is_some_and(char::is_ascii_digit);
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && (is_sign || character.is_alphanumeric()) => kept.extend(character.to_lowercase()),
            _ => {}
        }
    }
    crc32fast::hash(kept.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_numbers_and_signs_count() {
        let of = |text| Fingerprint::of(text, "");
        let plain = of("Choose one —\n- Give a newt -2 [M].\n- Nap.");
        assert_eq!(of("choose one: (A mode (or two).) • Give a [Newt] \u{2212}2 [M] • Nap"), plain);
        assert_ne!(of("Choose one —\n- Give a newt +2 [M].\n- Nap."), plain);
        assert_ne!(of("Choose one —\n- Give a newt -3 [M].\n- Nap."), plain);
        assert_ne!(Fingerprint::of("Nap.", ""), Fingerprint::of("", "Nap."));
    }
}
