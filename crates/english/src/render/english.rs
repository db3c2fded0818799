//! English grammar that knows nothing of the game: agreement, lists and numbers.

use rift_syntax::text::lexicon;

/// A noun phrase, and what a verb must agree with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Noun {
    /// The form that stands after a verb. It is empty for the noun that a relative clause is about.
    pub text: String,
    pub person: Person,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Person {
    I,
    /// Third person singular.
    It,
    /// "You", "we" and "they", whose verbs have the same forms.
    They,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Singular,
    Plural,
}

/// The form of a verb phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tense {
    Present,
    PresentNot,
    Past,
    PastNot,
    Perfect,
    PerfectNot,
    /// After a word such as "would", "can't" or "to".
    After(&'static str),
}

impl Noun {
    pub fn new(text: impl Into<String>, person: Person) -> Self {
        Self { text: text.into(), person }
    }

    pub fn third(text: impl Into<String>, number: Number) -> Self {
        Self::new(text, number.pick(Person::It, Person::They))
    }

    pub fn number(&self) -> Number {
        if self.person == Person::They && self.text != "you" { Number::Plural } else { Number::Singular }
    }

    /// The form that stands before a verb.
    pub fn subject(&self) -> &str {
        match self.text.as_str() {
            "me" => "I",
            "them" => "they",
            "" => "that",
            text => text,
        }
    }

    pub fn possessive(&self) -> String {
        match self.text.as_str() {
            "me" => "my".to_owned(),
            "you" => "your".to_owned(),
            "it" => "its".to_owned(),
            "" => "whose".to_owned(),
            "them" => "their".to_owned(),
            text if text.ends_with('s') && self.person == Person::They => format!("{text}'"),
            text => format!("{text}'s"),
        }
    }

    /// The noun and its verb: "I'm stunned", "a unit has died". The verb may have words after it: "look at".
    pub fn does(&self, verb: &str, tense: Tense) -> String {
        let (subject, verb) = (self.subject(), conjugate(verb, self.person, tense));
        let (first, rest) = split_first_word(&verb);
        let is_helper = matches!(tense, Tense::Perfect);
        match (subject, first) {
            ("I", "am") => format!("I'm{rest}"),
            ("it", "is") => format!("it's{rest}"),
            ("you" | "they", "are") => format!("{subject}'re{rest}"),
            ("I" | "you" | "they", "have") if is_helper => format!("{subject}'ve{rest}"),
            _ => format!("{subject} {verb}"),
        }
    }
}

impl Number {
    pub fn pick<T>(self, singular: T, plural: T) -> T {
        match self {
            Self::Singular => singular,
            Self::Plural => plural,
        }
    }

    pub fn of(count: i32) -> Self {
        if count == 1 { Self::Singular } else { Self::Plural }
    }

    /// A noun in this number.
    pub fn inflect(self, noun: &str) -> String {
        if self == Self::Singular { noun.to_owned() } else { lexicon::plural(noun) }
    }
}

impl Tense {
    pub fn negated(self) -> Self {
        match self {
            Self::Present => Self::PresentNot,
            Self::Past => Self::PastNot,
            Self::Perfect => Self::PerfectNot,
            Self::PresentNot => Self::Present,
            Self::PastNot => Self::Past,
            Self::PerfectNot => Self::Perfect,
            Self::After(_) => self,
        }
    }
}

pub(super) fn conjugate(phrase: &str, person: Person, tense: Tense) -> String {
    let (verb, rest) = split_first_word(phrase);
    let by_person = |i: &str, it: &str, they: &str| {
        match person {
            Person::I => i,
            Person::It => it,
            Person::They => they,
        }
        .to_owned()
    };
    let form = match (verb, tense) {
        (_, Tense::After(word)) => words([word, verb]),
        (_, Tense::Perfect) => format!("{} {}", by_person("have", "has", "have"), participle(verb)),
        (_, Tense::PerfectNot) => format!("{} {}", by_person("haven't", "hasn't", "haven't"), participle(verb)),
        ("be", Tense::Present) => by_person("am", "is", "are"),
        ("be", Tense::PresentNot) => by_person("am not", "isn't", "aren't"),
        ("be", Tense::Past) => by_person("was", "was", "were"),
        ("be", Tense::PastNot) => by_person("wasn't", "wasn't", "weren't"),
        ("may" | "must" | "can" | "can't", Tense::Present) => verb.to_owned(),
        (_, Tense::Present) => by_person(verb, &lexicon::with_s(verb), verb),
        (_, Tense::PresentNot) => format!("{} {verb}", by_person("don't", "doesn't", "don't")),
        (_, Tense::Past) => lexicon::past(verb),
        (_, Tense::PastNot) => format!("didn't {verb}"),
    };
    form + rest
}

fn split_first_word(phrase: &str) -> (&str, &str) {
    phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()))
}

pub(super) fn participle(phrase: &str) -> String {
    let (verb, rest) = split_first_word(phrase);
    lexicon::participle(verb) + rest
}

/// Joins the parts that are not empty with spaces, except before a comma.
pub(super) fn words<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    let mut joined = String::new();
    for part in parts {
        let part = part.as_ref();
        if !joined.is_empty() && !part.is_empty() && !part.starts_with(',') {
            joined.push(' ');
        }
        joined.push_str(part);
    }
    joined
}

/// "A", "A and B", "A, B, and C".
pub(super) fn list<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [first, second] => format!("{first} {conjunction} {second}"),
        [most @ .., last] => format!("{}, {conjunction} {last}", most.join(", ")),
    }
}

/// The phrase with "a" or "an".
pub(super) fn indefinite(phrase: &str) -> String {
    format!("{} {phrase}", lexicon::article(phrase))
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// The text with a full stop, unless it ends in one already.
pub(super) fn full_stop(text: &str) -> String {
    if text.trim_end_matches('"').ends_with('.') { text.to_owned() } else { format!("{text}.") }
}

/// A count of things, which cards spell out when it is small.
pub(super) fn cardinal(count: i32) -> String {
    let small = &lexicon::CARDINALS[1..=6];
    let word = usize::try_from(count).ok().and_then(|count| small.get(count.checked_sub(1)?));
    word.map_or_else(|| count.to_string(), |word| (*word).to_owned())
}

pub(super) fn ordinal(n: u32) -> String {
    let word = (n as usize).checked_sub(1).and_then(|index| lexicon::ORDINALS.get(index));
    word.map_or_else(|| format!("{n}th"), |word| (*word).to_owned())
}

/// "Once", "twice", "three times".
pub(super) fn times(count: i32) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{} times", cardinal(count)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_agree_with_their_subjects() {
        let unit = Noun::third("a unit", Number::Singular);
        assert_eq!(unit.does("die", Tense::Perfect), "a unit has died");
        assert_eq!(unit.does("be readied", Tense::After("can't")), "a unit can't be readied");
        assert_eq!(unit.does("look at", Tense::Present), "a unit looks at");
        assert_eq!(Noun::new("me", Person::I).does("be stunned", Tense::Present), "I'm stunned");
        assert_eq!(Noun::new("you", Person::They).does("draw", Tense::Perfect), "you've drawn");
        assert_eq!(Noun::new("you", Person::They).does("have", Tense::Present), "you have");
        assert_eq!(Noun::new("them", Person::They).does("hold", Tense::PastNot), "they didn't hold");
    }

    #[test]
    fn articles_follow_the_sound() {
        assert_eq!(
            ["unit", "uncontrolled battlefield", "Equipment"].map(indefinite),
            ["a unit", "an uncontrolled battlefield", "an Equipment"]
        );
    }
}
