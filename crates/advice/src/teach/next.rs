//! The words that can come next in a sentence, the likeliest first.

use std::cmp::Reverse;

use rift_ir::Domain;
use rift_syntax::text::lexicon::{self, Inflection, article};

use super::corpus::Corpus;
use super::words::Word;
use rift_text::Vocabulary;

/// These break ties where the loaded cards say nothing: at the start of a clause, and inside one.
const OPENING: &str = "when deal give draw you if i play kill move ready return [e] [1] then";
const INSIDE: &str = "a an unit friendly enemy to me it you i . , 1 2 [m] [1] at battlefield this turn your may here \
    attack conquer hold gear spell each and";

/// Something that can be written next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Word,
    /// A symbol, a number or a mark of punctuation.
    Symbol,
    Keyword,
    /// A tag or a token's name.
    Tag,
    Card,
    Field,
}

/// Writes out and ranks the words that the grammar `expected`, in sorted order, after these.
pub fn ranked(expected: &[&str], before: &[Word<'_>], vocabulary: &Vocabulary, corpus: &Corpus) -> Vec<Completion> {
    let frequency = corpus.followers(before);
    let usual = if before.last().is_none_or(|word| word.ends_sentence() || word.is(",")) { OPENING } else { INSIDE };
    let sound = before.last().filter(|word| word.among("a an"));
    let words = lexicon::spellings().filter(|it| expected.binary_search(&it.word).is_ok());
    let words = words.map(|it| (lexicon::in_mid_sentence(it.written).to_owned(), CompletionKind::Word, it.inflected));
    // The set's own verbs can stand wherever the lexicon's of that form can.
    let has = |word: &str| expected.contains(&word);
    let forms = [("recall", "VERB"), ("killed", "PARTICIPLE")].into_iter().filter(|it| has(it.0)).map(|it| it.1);
    let others = expected.iter().copied().chain(forms).flat_map(|class| members(class, vocabulary));
    let mut found: Vec<_> = words.chain(others.map(|(text, kind)| (text, kind, false))).collect();
    found.retain(|(text, ..)| sound.is_none_or(|word| word.is(article(text))));
    found.sort_by_cached_key(|(text, kind, inflected)| {
        let key = if *kind == CompletionKind::Keyword { text.trim_matches(['[', ']']) } else { text }.to_lowercase();
        let common = usual.split(' ').position(|word| word == key).unwrap_or(usize::MAX);
        let [after_two, after_one, anywhere] = frequency(&key);
        (Reverse((after_two, after_one)), common, Reverse(anywhere), *inflected, text.clone())
    });
    found.dedup();
    found.into_iter().map(|(text, kind, _)| Completion { text, kind }).collect()
}

/// What the grammar means by one of its words that is not in the lexicon as it is written.
fn members(class: &str, vocabulary: &Vocabulary) -> Vec<(String, CompletionKind)> {
    let symbols = |list: &str| list.split(' ').map(|symbol| (symbol.to_owned(), CompletionKind::Symbol)).collect();
    let keywords = vocabulary.keywords().iter().filter(|keyword| match class {
        "KEYWORD" => !keyword.takes().cost && !keyword.takes().objects,
        "OBJECT_KEYWORD" => keyword.takes().objects,
        "COST_KEYWORD" => keyword.takes().cost,
        _ => false,
    });
    match class {
        "NUMBER" => symbols("1 2 3"),
        "ENERGY" => symbols("[1] [2] [3]"),
        "POWER" => symbols(&(Domain::ALL.map(|domain| format!("[{}] ", domain.letter())).concat() + "[A] [C]")),
        "[m]" | "[e]" | "[>]" | "." | "," | ":" | "+" | "-" => symbols(&class.to_uppercase()),
        "COUNTER" | "STATUS" => {
            let marks = vocabulary.marks().iter().filter(|mark| mark.is_counter() == (class == "COUNTER"));
            let written = |name| if class == "COUNTER" { format!("{name} counter") } else { format!("{name}") };
            marks.map(|mark| (written(mark.name), CompletionKind::Tag)).collect()
        }
        "VERB" | "PARTICIPLE" => {
            let inflection = if class == "VERB" { Inflection::Base } else { Inflection::Participle };
            let mut forms: Vec<_> = vocabulary.verbs().iter().filter(|form| form.inflection == inflection).collect();
            forms.dedup_by_key(|form| form.verb);
            forms.into_iter().map(|form| (form.written.to_string(), CompletionKind::Word)).collect()
        }
        "NAME" => {
            let names = vocabulary.tags().iter().chain(vocabulary.tokens().iter().map(|token| &token.name));
            names.map(|name| (name.to_string(), CompletionKind::Tag)).collect()
        }
        _ => keywords.map(|keyword| (format!("[{}]", keyword.name), CompletionKind::Keyword)).collect(),
    }
}
