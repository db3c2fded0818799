//! The forms of the verbs that a set defines.

use rift_ir::{Name, OwnAction, Parameters};

use super::{canonical, cardinal, ordinal, past, with_s};

/// One way to write a set's verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnForm {
    /// In lower case.
    pub written: Name,
    pub verb: OwnAction,
    pub takes: Parameters,
    pub inflection: Inflection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inflection {
    Base,
    ThirdPerson,
    Past,
    Participle,
}

impl OwnForm {
    /// Every form of a verb, the usual one of each first. `irregular` is empty, or has the third person, the past and
    /// the participle. Of several words, the first is the one that changes: "takes root".
    pub fn all(verb: OwnAction, takes: Parameters, irregular: &[Name]) -> Vec<Self> {
        let base = verb.word();
        let (first, rest) = base.split_at(base.find(' ').unwrap_or(base.len()));
        let mut forms = vec![(first.to_owned(), Inflection::Base)];
        if irregular.is_empty() {
            let third = if first.ends_with(['z', 'o']) && !first.ends_with("oo") {
                format!("{first}es")
            } else {
                with_s(first)
            };
            forms.push((third, Inflection::ThirdPerson));
            let participle = super::Forms::of(first).map(|known| known.participle.to_owned());
            forms.extend(participle.map(|word| (word, Inflection::Participle)));
            let pasts = regular_pasts(first).into_iter();
            forms.extend(pasts.flat_map(|word| [(word.clone(), Inflection::Participle), (word, Inflection::Past)]));
        } else {
            let stated = irregular.iter().map(|word| word.to_lowercase());
            forms.extend(stated.zip([Inflection::ThirdPerson, Inflection::Past, Inflection::Participle]));
        }
        let form = |(word, inflection): (String, _)| {
            let written = Name::from(&if word.contains(' ') { word } else { word + rest });
            Self { written, verb, takes, inflection }
        };
        forms.into_iter().map(form).collect()
    }

    /// Whether the language has a meaning of its own for this spelling.
    pub fn is_taken(&self) -> bool {
        canonical(&self.written).is_some() || cardinal(&self.written).or(ordinal(&self.written)).is_some()
    }
}

/// Spelling alone does not show whether a last consonant doubles: "zapped", "tutored", "surveilled". So both are read.
fn regular_pasts(verb: &str) -> Vec<String> {
    let is_vowel = |letter: &char| "aeiou".contains(*letter);
    let letters: Vec<_> = verb.chars().collect();
    let [.., vowel, last] = letters[..] else { return vec![past(verb)] };
    if verb.ends_with("ee") {
        return vec![format!("{verb}d")];
    }
    if super::Forms::of(verb).is_some() || !is_vowel(&vowel) || is_vowel(&last) || "wxy".contains(last) {
        return vec![past(verb)];
    }
    let mut both = vec![format!("{verb}ed"), format!("{verb}{last}ed")];
    if letters.iter().copied().filter(is_vowel).count() == 1 {
        both.reverse();
    }
    both
}
