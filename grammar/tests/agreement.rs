//! The driver reads every line as pest's own parser does.

use std::ops::Range;

use pest::Parser;
use rift_grammar::Failure;

#[derive(pest_derive::Parser)]
#[grammar = "line.pest"]
#[grammar = "clause.pest"]
#[grammar = "complement.pest"]
#[grammar = "noun.pest"]
#[grammar = "amount.pest"]
#[grammar = "words.pest"]
struct Reference;

/// The rule and the words of each node, or the word that stops the line and those that could stand there.
type Reading = Result<Vec<(String, Range<usize>)>, (usize, Vec<String>)>;

fn by_pest(words: &[String]) -> Reading {
    let text: String = words.iter().map(|word| format!("{word} ")).collect();
    let index = |byte: usize| text[..byte].matches(' ').count();
    match Reference::parse(Rule::line, &text) {
        Ok(pairs) => Ok(pairs
            .flatten()
            .filter(|pair| pair.as_rule() != Rule::EOI)
            .map(|pair| (format!("{:?}", pair.as_rule()), index(pair.as_span().start())..index(pair.as_span().end())))
            .collect()),
        Err(error) => {
            let attempts = error.parse_attempts().unwrap();
            let expected = attempts.expected_tokens().into_iter().map(|word| word.to_string().trim_end().to_owned());
            Err((index(attempts.max_position), expected.collect()))
        }
    }
}

fn by_driver(words: &[String]) -> Reading {
    match rift_grammar::parse(words.iter().map(String::as_str)) {
        Ok(phrases) => Ok(phrases.into_iter().map(|phrase| (format!("{:?}", phrase.rule), phrase.words)).collect()),
        Err(Failure::Stuck { at, expected }) => Err((at, expected.into_iter().map(String::from).collect())),
        Err(Failure::TooInvolved) => panic!("{words:?} is too involved"),
    }
}

/// Each line grows by a word that the grammar expects, and is compared at every length.
#[test]
fn random_lines_have_the_same_tree_or_the_same_error() {
    pest::set_error_detail(true);
    let mut random = fastrand::Rng::with_seed(1);
    let mut trees = 0;
    for _ in 0..100 {
        let mut words = Vec::new();
        while words.len() < 14 {
            let (mut reading, reference) = (by_driver(&words), by_pest(&words));
            // Where a `!` inside a `!` gets furthest, pest forgets the first word that it wanted there.
            if let (Err((_, expected)), Err((_, remembered))) = (&mut reading, &reference)
                && let Some(forgotten) = expected.iter().position(|word| !remembered.contains(word))
            {
                expected.remove(forgotten);
            }
            assert_eq!(reading, reference, "{words:?}");
            trees += usize::from(reading.is_ok());
            let stopped = [&words[..], &["?".to_owned()]].concat();
            let (_, expected) = by_driver(&stopped).unwrap_err();
            words.push(random.choice(expected).unwrap_or_else(|| ".".to_owned()));
        }
    }
    assert!(trees > 100, "only {trees} of the lines were whole");
}

#[test]
fn endless_nesting_is_refused() {
    let words =
        ["kill"].into_iter().chain(["a", "unit", "with", "might", "equal", "to", "the", "might", "of"].repeat(30));
    assert_eq!(rift_grammar::parse(words), Err(Failure::TooInvolved));
}
