//! A verb that the grammar does not quote is given to it as a class of tokens, so that a new verb needs no new rule.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Forms, VerbClass};

const VERB: &str = "VERB";
const PAST: &str = "PAST";
const PARTICIPLE: &str = "PARTICIPLE";

static CLASS_OF: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let mut class_of: FxHashMap<_, _> = Forms::all().flat_map(classes).collect();
    class_of.retain(|word, _| !rift_grammar::quoted().contains(word));
    class_of
});

/// The class of each form that a card may use. Where two forms are spelled alike, the later one holds.
fn classes(forms: &Forms) -> Vec<(&'static str, &'static str)> {
    match forms.class {
        VerbClass::Present => vec![(forms.base, VERB)],
        VerbClass::Tensed => vec![(forms.past, PAST), (forms.participle, PAST), (forms.base, VERB)],
        VerbClass::Describing => vec![(forms.past, PAST), (forms.participle, PARTICIPLE), (forms.base, VERB)],
        VerbClass::Helper => Vec::new(),
    }
}

/// How the grammar quotes a canonical word.
pub fn as_quoted(word: &'static str) -> &'static str {
    CLASS_OF.get(word).copied().unwrap_or(word)
}

/// The canonical words that something which the grammar quotes stands for.
pub fn members(quoted: &'static str) -> Vec<&'static str> {
    match quoted {
        VERB | PAST | PARTICIPLE => {
            CLASS_OF.iter().filter(|(_, class)| **class == quoted).map(|(word, _)| *word).collect()
        }
        _ => vec![quoted],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Quoting a verb anywhere takes it out of its class, so `words.pest` must then list it beside the class.
    #[test]
    fn the_grammar_reads_every_verb_as_its_class() {
        for (word, class) in Forms::all().flat_map(classes) {
            let particles = match word {
                "look" | "looked" => " at",
                "show" | "showed" | "shown" => " off",
                "make" => " new choice for",
                _ => "",
            };
            let line = match class {
                VERB => format!("{word}{particles} it : kill it"),
                PAST => format!("if you {word}{particles} it , kill it"),
                _ => format!("kill each card {word}{particles} this way"),
            };
            let spelled = |word| CLASS_OF.get(word).copied().unwrap_or(word);
            let phrases = rift_grammar::parse(line.split(' ').map(spelled)).unwrap_or_default();
            let is_verb = |phrase: &rift_grammar::Phrase| {
                phrase.rule == rift_grammar::Rule::verb && line.split(' ').nth(phrase.words.start) == Some(word)
            };
            // "Use" opens a limit on an ability, and is never a cost.
            assert!(phrases.iter().any(is_verb) || word == "use", "{word:?} is missing beside {class} in words.pest");
        }
    }
}
