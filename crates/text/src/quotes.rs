//! Puts the card's own words into a problem's messages.

use rift_meaning::{Quote, QuoteStyle};

use super::Problem;

pub fn filled(mut problem: Problem, source: &str) -> Problem {
    let labels = std::iter::once(&mut problem.label).chain(&mut problem.related).map(|label| &mut label.message);
    for message in labels.chain([&mut problem.message]).chain(&mut problem.help) {
        *message = Quote::fill(message, |quote| words(quote, source));
    }
    problem
}

fn words(Quote { span, style }: Quote, source: &str) -> String {
    let words = source.get(span.start..span.end).unwrap_or_default();
    let bare = words.trim_start_matches([',', ' ']);
    let (initial, rest) = bare.split_at(bare.chars().next().map_or(0, char::len_utf8));
    match style {
        QuoteStyle::AsWritten => words.to_owned(),
        QuoteStyle::Bare => bare.to_owned(),
        QuoteStyle::Opening => initial.to_uppercase() + rest,
        QuoteStyle::Inner if initial == "I" && !rest.starts_with(char::is_alphabetic) => bare.to_owned(),
        QuoteStyle::Inner => initial.to_lowercase() + rest,
        QuoteStyle::Definite => format!("the {}", bare.split_once(' ').map_or(bare, |(_, rest)| rest)),
    }
}
