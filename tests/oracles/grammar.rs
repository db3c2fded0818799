//! Writes cards from the grammar in `abilities.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use regex_lite::{Captures, Regex};

use crate::sample::Sample;
use crate::{pattern, rows};

/// Once a card has made this many choices it takes first alternatives, which end it.
const CHOICES: usize = 32;

static RULES: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut rules: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (name, alternatives) in rows(include_str!("abilities.txt")).map(|row| row.split_once(" = ").unwrap()) {
        rules.entry(name).or_default().extend(alternatives.split('|').map(str::trim));
    }
    rules
});

/// Shrinking moves each choice towards the first alternative.
pub fn cards() -> impl Strategy<Value = Sample> {
    vec(any::<Index>(), CHOICES).prop_map(|choices| Sample::new(&tidy(&expand("<card>", &mut choices.into_iter()))))
}

fn expand(template: &str, choices: &mut impl Iterator<Item = Index>) -> String {
    let Some((before, (name, after))) =
        template.split_once('<').and_then(|(it, rest)| Some((it, rest.split_once('>')?)))
    else {
        return template.to_owned();
    };
    let alternatives = &RULES[name];
    let chosen = choices.next().map_or(alternatives[0], |choice| *choice.get(alternatives));
    [before, &expand(chosen, choices), &expand(after, choices)].concat()
}

/// Puts spaces, capitals and "a" or "an" right, as a designer would.
pub fn tidy(text: &str) -> String {
    static SPACES: LazyLock<Regex> = LazyLock::new(|| pattern(r" +([ ,.])"));
    static ARTICLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(a)n? (\w+)"));
    static START: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)(^|[.:¶] |^- |\[>\] )[a-z]"));
    let text = SPACES.replace_all(text, "$1");
    let text = ARTICLE.replace_all(&text, |found: &Captures| {
        let word = found[2].to_lowercase();
        let starts_with_vowel = word.starts_with(['a', 'e', 'i', 'o', 'u']) && !word.starts_with("unit");
        format!("{}{} {}", &found[1], if starts_with_vowel { "n" } else { "" }, &found[2])
    });
    START.replace_all(&text, |found: &Captures| found[0].to_uppercase()).trim().to_owned()
}
