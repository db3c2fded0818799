//! The typography of card text: which characters are symbols, keywords and reminder text. Meaning is the compiler's
//! business, so any text at all has a markup.

use rift_syntax::text::in_brackets;

use crate::symbol::Symbol;

/// Brackets around anything longer are left as they are.
const LONGEST_KEYWORD: usize = 24;

/// One line of the source.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Paragraph {
    pub role: Role,
    /// A line may break between words, but not within one.
    pub words: Vec<Vec<Piece>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Ability,
    Mode,
    Flavor,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Letters(String, Voice),
    Keyword(String),
    Symbol(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Voice {
    Rules,
    /// Reminder text or flavor.
    Aside,
}

pub(crate) fn rules(text: &str) -> Vec<Paragraph> {
    let paragraph = |line: &str| match line.strip_prefix("- ").or_else(|| line.strip_prefix("• ")) {
        Some(mode) => Paragraph { role: Role::Mode, words: words(mode, Voice::Rules) },
        None => Paragraph { role: Role::Ability, words: words(line, Voice::Rules) },
    };
    lines(text).map(paragraph).collect()
}

pub(crate) fn flavor(text: &str) -> Vec<Paragraph> {
    lines(text).map(|line| Paragraph { role: Role::Flavor, words: words(line, Voice::Aside) }).collect()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn words(line: &str, usual: Voice) -> Vec<Vec<Piece>> {
    let (mut words, mut word) = (Vec::new(), Vec::new());
    let (mut rest, mut parentheses, mut previous) = (line, 0_usize, ' ');
    while let Some(character) = rest.chars().next() {
        if let Some((piece, after)) = bracketed(rest) {
            word.push(piece);
            (rest, previous) = (after, ']');
            continue;
        }
        parentheses += usize::from(character == '(');
        let voice = if parentheses > 0 { Voice::Aside } else { usual };
        parentheses = parentheses.saturating_sub(usize::from(character == ')'));
        match word.last_mut() {
            _ if character.is_whitespace() => words.push(std::mem::take(&mut word)),
            Some(Piece::Letters(letters, same)) if *same == voice => letters.push(curled(character, previous)),
            _ => word.push(Piece::Letters(curled(character, previous).into(), voice)),
        }
        (rest, previous) = (&rest[character.len_utf8()..], character);
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

/// The symbol or keyword that the text begins with, and what follows it.
fn bracketed(text: &str) -> Option<(Piece, &str)> {
    let inside = in_brackets(text.strip_prefix('[')?).filter(|inside| inside.chars().count() <= LONGEST_KEYWORD)?;
    let (name, after) = (inside.trim(), &text[inside.len() + "[]".len()..]);
    let piece = Symbol::written(name).map_or_else(|| Piece::Keyword(name.to_owned()), Piece::Symbol);
    (!name.is_empty()).then_some((piece, after))
}

fn curled(character: char, previous: char) -> char {
    match (character, previous.is_whitespace() || previous == '(') {
        ('"', true) => '“',
        ('"', false) => '”',
        ('\'', true) => '‘',
        ('\'', false) => '’',
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(text: &str, voice: Voice) -> Piece {
        Piece::Letters(text.to_owned(), voice)
    }

    #[test]
    fn punctuation_stays_with_its_symbol() {
        let expected = [
            vec![Piece::Keyword("Undertow 2".into())],
            vec![letters("(", Voice::Aside), Piece::Symbol(Symbol::Might), letters(".)", Voice::Aside)],
            vec![Piece::Symbol(Symbol::Energy("1".into())), Piece::Symbol(Symbol::Exhaust), letters(":", Voice::Rules)],
        ];
        assert_eq!(words("[Undertow 2]  ([M].) [1][E]:", Voice::Rules), expected);
    }

    #[test]
    fn brackets_that_do_not_close_are_letters() {
        assert_eq!(words("[Tank []", Voice::Rules), [[letters("[Tank", Voice::Rules)], [letters("[]", Voice::Rules)]]);
    }
}
