//! The words of the language as they are written. The grammar knows each by one spelling, without a final -s.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rift_syntax::text::known_words;
use rustc_hash::{FxHashMap, FxHashSet};

/// Nouns that have a plural.
pub const NOUNS: &str = "unit card spell rune token ability legend buff effect player opponent owner controller ally \
    teammate attacker defender battlefield base location hand trash deck turn combat showdown point cost keyword tag \
    type domain name time copy choice permanent champion trigger might zone phase value";

/// Verbs that take an -s.
pub const VERBS: &str = "play give draw deal choose move kill ready control pay activate add assign attach attack \
    banish begin buff burn channel conquer copy cost counter create decrease defend detach die discard disempower do \
    double empower end enter equip exhaust gain get heal hide hold ignore increase leave look lose make name own place \
    predict prevent put recall recycle reduce repeat replace return reveal score share skip spend split start stun \
    swap take trigger use win become";

/// Words that may stand between a number or an article and its noun.
pub const ADJECTIVES: &str = "friendly enemy other different additional ready exhausted stunned buffed damaged \
    attacking defending attached detached equipped open occupied facedown";

/// Other spellings, each with the word that the grammar knows it or its first part by.
const IRREGULAR: &str = "an:a am:is are:is were:was has:have can't:can cannot:can don't:do doesn't:do didn't:did \
    isn't:is aren't:is wasn't:was weren't:was hasn't:have haven't:have couldn't:could i'm:i i've:i it's:it you're:you \
    you've:you they're:they that's:that there's:there two:NUMBER three:NUMBER four:NUMBER five:NUMBER six:NUMBER \
    seven:NUMBER eight:NUMBER nine:NUMBER ten:NUMBER second:ORDINAL third:ORDINAL fourth:ORDINAL fifth:ORDINAL";

const OWNERS: &str = "owner controller opponent player unit card spell ability gear";

/// How a written word relates to the grammar's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    Inflected,
}

/// By their spelling in lower case: the grammar's word for each.
static WORDS: LazyLock<BTreeMap<String, (&'static str, Form)>> = LazyLock::new(|| {
    let inflected = [NOUNS, VERBS].into_iter().flat_map(str::split_whitespace).map(|word| (with_s(word), word));
    let owning = OWNERS.split(' ').flat_map(|word| [(format!("{word}'s"), word), (with_s(word) + "'", word)]);
    let irregular = IRREGULAR.split(' ').filter_map(|pair| pair.split_once(':'));
    let plain = irregular.chain(known_words().map(|word| (word, word))).filter(|(word, _)| !word.is_empty());
    let inflected = inflected.chain(owning).map(|(written, word)| (written, (word, Form::Inflected)));
    inflected.chain(plain.map(|(written, word)| (written.to_owned(), (word, Form::Plain)))).collect()
});

/// Every word as it is written in lower case, with the grammar's word for it.
pub fn entries() -> impl Iterator<Item = (&'static str, &'static str, Form)> {
    WORDS.iter().map(|(written, (word, form))| (written.as_str(), *word, *form))
}

/// [`WORDS`] again, for the look-ups that are made for every word of every card.
static BY_SPELLING: LazyLock<FxHashMap<&str, (&str, Form)>> =
    LazyLock::new(|| entries().map(|(written, word, form)| (written, (word, form))).collect());

pub fn contains(key: &str) -> bool {
    BY_SPELLING.contains_key(key)
}

/// Whether it is one of [`VERBS`].
pub fn is_verb(key: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| VERBS.split(' ').collect());
    ALL.contains(key)
}

/// The word without its final -s, if it has one.
pub fn stem(key: &str) -> Option<&'static str> {
    BY_SPELLING.get(key).filter(|(_, form)| *form == Form::Inflected && !key.contains('\'')).map(|(word, _)| *word)
}

/// A plural, or a verb in the third person.
pub fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word.ends_with(['s', 'x']) || word.ends_with("sh") || word.ends_with("ch") || word == "do" => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    }
}

/// A word as cards write it inside a sentence. Anything that is not in the dictionary stays as it is.
pub fn in_mid_sentence(word: &str) -> &str {
    const CAPITALISED: [&str; 16] = [
        "I", "I'm", "I've", "XP", "Might", "Energy", "Power", "Main", "Mighty", "Victory", "Fury", "Calm", "Mind",
        "Body", "Chaos", "Phase",
    ];
    let special = CAPITALISED.into_iter().find(|special| special.eq_ignore_ascii_case(word));
    special.or_else(|| WORDS.get_key_value(&word.to_lowercase()).map(|(key, _)| key.as_str())).unwrap_or(word)
}
