//! The forms of any word: from its row if it has one, and otherwise by the regular rules of English.

use super::{Forms, WordClass};

/// The plural of a noun, or of a phrase that ends in one.
pub fn plural(noun: &str) -> String {
    let last = noun.rsplit([' ', '-']).next().unwrap_or(noun);
    if WordClass::Mass.has(last) { noun.to_owned() } else { with_s(noun) }
}

/// A verb in the third person, or a noun with the ending of a plural.
pub fn with_s(word: &str) -> String {
    if let Some(forms) = Forms::of(word) {
        return forms.third_person.to_owned();
    }
    // The "ch" of "Mech" is hard, and a name keeps its "y".
    let hisses = ["s", "x", "sh", "ch"].iter().any(|end| word.ends_with(end)) && !word.ends_with("ech");
    match before_y(word).filter(|_| !word.starts_with(char::is_uppercase)) {
        Some(stem) => format!("{stem}ies"),
        None if hisses => format!("{word}es"),
        None => format!("{word}s"),
    }
}

pub fn past(verb: &str) -> String {
    match (Forms::of(verb), before_y(verb)) {
        (Some(forms), _) => forms.past.to_owned(),
        (None, Some(stem)) => format!("{stem}ied"),
        (None, None) => before_vowel(verb) + "ed",
    }
}

pub fn participle(verb: &str) -> String {
    Forms::of(verb).map_or_else(|| past(verb), |forms| forms.participle.to_owned())
}

pub fn with_ing(verb: &str) -> String {
    Forms::of(verb).map_or_else(|| before_vowel(verb) + "ing", |forms| forms.ing.to_owned())
}

/// "a" or "an", as the sound at the start of this text demands.
pub fn article(text: &str) -> &'static str {
    let word = text.trim_start_matches([' ', '[']).to_lowercase();
    let starts = |list: &[&str]| list.iter().any(|start| word.starts_with(start));
    let is_vowel = starts(&["a", "e", "i", "o", "u", "8", "11", "18", "xp", "x "]) && !starts(&["uni", "use", "one"]);
    if is_vowel { "an" } else { "a" }
}

/// What stands before a final "y" that follows a consonant.
fn before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
}

/// The stem for an ending that starts with a vowel: "exil" and "tapp".
fn before_vowel(verb: &str) -> String {
    if verb.ends_with("ap") { format!("{verb}p") } else { verb.trim_end_matches('e').to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_have_their_plurals() {
        let plurals = ["ability", "trash", "Mech", "Poppy", "friendly gear", "unit token"].map(plural);
        assert_eq!(plurals, ["abilities", "trashes", "Mechs", "Poppys", "friendly gear", "unit tokens"]);
    }

    #[test]
    fn verbs_have_their_forms_with_or_without_a_row() {
        let forms = |verb| [with_s(verb), past(verb), participle(verb), with_ing(verb)];
        assert_eq!(forms("choose"), ["chooses", "chose", "chosen", "choosing"]);
        assert_eq!(forms("tap"), ["taps", "tapped", "tapped", "tapping"]);
        assert_eq!(forms("exile"), ["exiles", "exiled", "exiled", "exiling"]);
        assert_eq!(forms("scry"), ["scries", "scried", "scried", "scrying"]);
    }
}
