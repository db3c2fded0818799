//! From a word as it is written to its canonical spelling, which has no capital and no final -s.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{CONTRACTIONS, NEGATIVES, TOLERATED, UNINFLECTED, VARIANTS, WORDS};
use super::{CARDINALS, Forms, ORDINALS, WordClass, members, with_s};

/// One right way to write a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// In lower case.
    pub written: &'static str,
    /// The canonical spelling of the word or of its first part, or its class of tokens.
    pub word: &'static str,
    /// Whether it has a final -s or is a possessive.
    pub inflected: bool,
}

static CANONICAL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let quoted = rift_grammar::quoted().iter().copied().flat_map(members);
    quoted.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect()
});

/// By how each is written. Where two words are written alike, the later one holds.
static WRITTEN: LazyLock<BTreeMap<String, (&str, bool)>> = LazyLock::new(|| {
    let of_class = |class: WordClass| class.words().filter_map(|word| CANONICAL.get(&*word.to_lowercase()).copied());
    let verbs = Forms::all().map(|forms| forms.base);
    let with_an_s = of_class(WordClass::Noun).chain(verbs).map(|word| (with_s(word), word));
    let owning = of_class(WordClass::Owner).flat_map(|word| [(format!("{word}'s"), word), (with_s(word) + "'", word)]);
    let numbers = CARDINALS.map(|word| (word, "NUMBER")).into_iter().chain(ORDINALS.map(|word| (word, "ORDINAL")));
    let others = VARIANTS.into_iter().chain(NEGATIVES).chain(CONTRACTIONS);
    let plain = numbers.chain(others).chain(CANONICAL.iter().map(|word| (*word, *word)));
    let inflected = with_an_s.chain(owning).map(|(written, word)| (written, (word, true)));
    inflected.chain(plain.map(|(written, word)| (written.to_lowercase(), (word, false)))).collect()
});

/// Every right spelling, in alphabetical order.
pub fn spellings() -> impl Iterator<Item = Spelling> {
    WRITTEN.iter().map(|(written, &(word, inflected))| Spelling { written, word, inflected })
}

fn spelling(written: &str) -> Option<&'static Spelling> {
    static BY_WRITTEN: LazyLock<FxHashMap<&str, Spelling>> =
        LazyLock::new(|| spellings().map(|spelling| (spelling.written, spelling)).collect());
    BY_WRITTEN.get(written)
}

/// Whether a lower-case word is rightly spelled.
pub fn contains(written: &str) -> bool {
    spelling(written).is_some()
}

/// A lower-case word without its final -s, if it rightly has one.
pub fn stem(written: &str) -> Option<&'static str> {
    spelling(written).filter(|spelling| spelling.inflected && !written.contains('\'')).map(|spelling| spelling.word)
}

/// A word as cards write it inside a sentence. Anything that is not in the lexicon stays as it is.
pub fn in_mid_sentence(word: &str) -> &str {
    let Some(Spelling { written, .. }) = spelling(&word.to_lowercase()) else { return word };
    let mut listed = WORDS.iter().map(|(word, _)| *word).chain(CONTRACTIONS.map(|(word, _)| word));
    listed.find(|listed| listed.eq_ignore_ascii_case(written)).unwrap_or(written)
}

/// The canonical spelling of a lower-case word, and whether that dropped a final -s. This takes an -s off nearly any
/// word, so that a slip such as "enemys" is still read.
pub fn canonical(written: &str) -> Option<(&'static str, bool)> {
    let known = |word: &str| CANONICAL.get(word).copied();
    let variant = || VARIANTS.iter().chain(&TOLERATED).find(|(variant, _)| *variant == written).map(|(_, word)| *word);
    if let Some(word) = known(written).or_else(variant) {
        return Some((word, false));
    }
    let slip = || {
        let hisses = |stem: &&str| stem.ends_with(['h', 's', 'o']);
        let stem = written.strip_suffix('s').and_then(known);
        let stem = stem.or_else(|| written.strip_suffix("es").filter(hisses).and_then(known));
        stem.or_else(|| known(&format!("{}y", written.strip_suffix("ies")?))).filter(|stem| !UNINFLECTED.contains(stem))
    };
    stem(written).or_else(slip).map(|stem| (stem, true))
}

/// The verb of a word that is followed by "'t".
pub(in crate::text) fn negated(word: &str) -> Option<&'static str> {
    NEGATIVES.iter().find(|(negative, _)| negative.strip_suffix("'t") == Some(word)).map(|(_, verb)| *verb)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plain_word_that_may_be_suggested_is_read() {
        let is_plain = |it: &Spelling| !it.written.contains('\'') && it.written != "cannot";
        for Spelling { written, word, inflected } in spellings().filter(is_plain) {
            let expected = (!matches!(word, "NUMBER" | "ORDINAL")).then_some((word, inflected));
            assert_eq!(canonical(written), expected, "{written}");
        }
    }
}
