//! Where texts and tests speak of a definition.
//!
//! They are searched word by word, so that reminder text and cards with errors are found too. The same word may also be
//! a tag, an alias or plain English, which is why there are several [`Breadth`]s for a rename to try.

use rift_compiler::set::Set;
use rift_ir::{Name, OwnAction, Parameters};
use rift_syntax::text::lexicon::{article, plural, spells};
use rift_syntax::text::{Inflection, OwnForm, mentions};
use rift_syntax::{Definition, Key, Kind, Span, Test, Value, name_key};

use crate::language::quoted;
use crate::part::{is_entry, name_of};

/// The name of a definition, as others write it.
pub(crate) struct Word {
    pub kind: Kind,
    pub name: String,
    spellings: Vec<(String, Form)>,
    /// Other names that hold this one, as "Spark Jolt" holds "Spark".
    longer: Vec<Name>,
    /// Whether a tag or a definition of another kind has the same name.
    is_shared: bool,
    /// Whether both a card and a token have it.
    is_card_and_token: bool,
}

/// How readily an occurrence of the word is taken to mean the definition. A rename tries them in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breadth {
    Usual,
    Second,
    Last,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Name,
    Plural,
    /// What a champion's name says before its comma.
    Short,
    Verb(Inflection),
}

#[derive(Clone)]
pub(crate) struct Mention {
    pub span: Span,
    form: Form,
}

/// An occurrence, with the text on either side of it.
struct Occurrence<'t> {
    before: &'t str,
    word: &'t str,
    after: &'t str,
    form: Form,
}

impl Breadth {
    pub fn next(self) -> Option<Self> {
        [Self::Second, Self::Last].get(self as usize).copied()
    }
}

impl Word {
    pub fn new(definition: &Definition, set: &Set) -> Self {
        let (kind, name) = (definition.kind, name_of(definition).to_owned());
        let key = name_key(&name);
        let mut spellings = vec![(name.clone(), Form::Name)];
        if kind == Kind::Action {
            let forms = set.vocabulary().verbs().iter().filter(|form| name_key(&form.verb.name.name()) == key);
            spellings.splice(..0, forms.map(|form| (form.written.to_string(), Form::Verb(form.inflection))));
        }
        spellings
            .extend(name.split_once(", ").filter(|_| is_entry(kind)).map(|(short, _)| (short.to_owned(), Form::Short)));

        let entries = set.entries().map(|entry| (entry.definition().kind, entry.name()));
        let names = entries
            .chain(set.keywords().iter().map(|it| (Kind::Keyword, it.name)))
            .chain(set.actions().iter().map(|it| (Kind::Action, it.name)))
            .chain(set.marks().iter().map(|it| (it.definition.kind, it.name)))
            .chain(set.vocabulary().tags().iter().map(|tag| (Kind::Tag, *tag)));
        let holding: Vec<_> = names.filter(|(_, other)| spellings.iter().any(|(it, _)| mentions(other, it))).collect();
        let (same, longer): (Vec<_>, Vec<_>) = holding.into_iter().partition(|(_, other)| name_key(other) == key);
        let is_whole =
            |other: &Name| spellings.iter().any(|(it, _)| spells(other, it).is_some_and(|(n, _)| n == other.len()));
        Self {
            longer: longer.into_iter().map(|(_, other)| other).filter(|other| !is_whole(other)).collect(),
            is_shared: same.iter().any(|(other, _)| !matches!(other, Kind::Card | Kind::Face) && *other != kind),
            is_card_and_token: [Kind::Card, Kind::Token].iter().all(|kind| same.iter().any(|(other, _)| other == kind)),
            kind,
            name,
            spellings,
        }
    }

    /// Whether the text has the word at all, in whatever sense.
    pub fn occurs_in(&self, text: &str) -> bool {
        let has = |text: &str| self.spellings.iter().any(|(spelling, _)| mentions(text, spelling));
        has(text) || !(text.is_ascii() && self.name.is_ascii()) && name_key(text).contains(&name_key(&self.name))
    }

    /// `is_own` says whether this is the definition that has the name.
    pub fn in_definition(&self, definition: &Definition, is_own: bool, breadth: Breadth) -> Vec<Mention> {
        let back = definition.get(Key::Back).filter(|back| self.kind == Kind::Face && self.is(back.text()));
        let mut found: Vec<_> =
            back.map(|back| Mention { span: back.whole().clone(), form: Form::Name }).into_iter().collect();
        for value in [Key::Text, Key::Effect, Key::Printed, Key::While, Key::Lasts]
            .map(|key| definition.get(key))
            .into_iter()
            .flatten()
        {
            found.extend(self.find(value, |it| match self.kind {
                // Only its own text can call a card by its name, apart from "a card named…".
                Kind::Card | Kind::Face if !is_own => it.form == Form::Name && is_after(it, "named"),
                _ => (is_own || it.form != Form::Short) && self.counts(it, breadth),
            }));
        }
        found
    }

    /// In its statements.
    pub fn in_test(&self, test: &Test, breadth: Breadth) -> Vec<Mention> {
        let mut found = Vec::new();
        for line in &test.lines {
            let quotes: Vec<_> = quoted(line).collect();
            for quote in quotes.iter().filter(|quote| is_entry(self.kind) && self.is(quote.text().trim())) {
                let after = &line.text()[quote.range().end - line.range().start..];
                let says_token = first_word(after).is_some_and(|word| word.to_lowercase().starts_with("token"));
                let is_other =
                    self.is_card_and_token && breadth != Breadth::Last && says_token != (self.kind == Kind::Token);
                let is_tag = line.text()[..quote.range().start - line.range().start]
                    .trim_end_matches(['"', '“', ' '])
                    .ends_with("tagged");
                found.extend((!is_other && !is_tag).then(|| Mention { span: quote.clone(), form: Form::Name }));
            }
            // What is in quotation marks is a name, or the text of a blank card, which ends in a full stop.
            let is_text = |quote: &&Span| quote.text().contains(['.', '[']);
            let fits = |mention: &Mention| match (self.kind, quotes.iter().find(|quote| quote.contains(&mention.span)))
            {
                (Kind::Card | Kind::Face, _) | (Kind::Token, None) => false,
                (_, quote) => quote.is_none_or(|quote| is_text(&quote)),
            };
            let words = self.find(&Value::new(line.clone()), |it| it.form != Form::Short && self.counts(it, breadth));
            found.extend(words.into_iter().filter(fits));
        }
        found
    }

    pub fn in_title(&self, test: &Test) -> Vec<Mention> {
        self.find(&Value::new(test.name.clone()), |it| is_capitalised(it.word) == is_capitalised(&self.name))
    }

    /// Whether a title that has the word is about it, even if its test names only the cards that use it.
    pub fn is_unmistakable(&self) -> bool {
        !self.is_shared && !matches!(self.kind, Kind::Card | Kind::Face)
    }

    pub fn is(&self, name: &str) -> bool {
        name_key(name) == name_key(&self.name)
    }

    fn counts(&self, it: &Occurrence<'_>, breadth: Breadth) -> bool {
        let is_bracketed = it.before.ends_with('[');
        let as_written =
            is_capitalised(it.word) || !is_capitalised(&self.name) || is_bracketed || self.kind == Kind::Action;
        let mut after = it.after.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_type = |word: &&str| ["unit", "gear", "battlefield", "spell", "legend", "rune"].contains(word);
        let has_type = after.clone().next().is_some_and(|word| is_type(&word));
        let is_marked = match self.kind {
            Kind::Token => after.find(|word| !is_type(word)).is_some_and(|word| word.starts_with("token")),
            Kind::Counter => after.next().is_some_and(|word| word.starts_with("counter")),
            Kind::Keyword | Kind::Action => is_bracketed,
            Kind::Card | Kind::Face | Kind::Status | Kind::Tag => false,
        };
        match (self.is_shared, breadth) {
            (false, Breadth::Usual) => as_written || is_marked,
            (true, Breadth::Last) => as_written,
            (false, Breadth::Second) => true,
            (true, Breadth::Usual) | (false, Breadth::Last) => is_marked,
            (true, Breadth::Second) => is_marked && has_type,
        }
    }

    fn find(&self, value: &Value, counts: impl Fn(&Occurrence<'_>) -> bool) -> Vec<Mention> {
        let (text, mut found, mut done) = (value.text(), Vec::new(), 0);
        for (start, _) in text.char_indices().filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric)) {
            let rest = &text[start..];
            if start < done {
                continue;
            } else if let Some((length, _)) = self.longer.iter().filter_map(|other| spells(rest, other)).max() {
                done = start + length;
                continue;
            }
            let spelt = self.spellings.iter().filter_map(|(spelling, form)| match (spells(rest, spelling)?, form) {
                ((length, false), _) => Some((length, *form)),
                ((length, true), Form::Name) => Some((length, Form::Plural)),
                _ => None,
            });
            if let Some((length, form)) = spelt.min_by_key(|(length, _)| std::cmp::Reverse(*length)) {
                done = start + length;
                if counts(&Occurrence { before: &text[..start], word: &rest[..length], after: &rest[length..], form }) {
                    found.push(Mention { span: value.span(start..done), form });
                }
            }
        }
        found
    }
}

impl Mention {
    /// The edits that make it speak of another name, in the same form and with the right article.
    pub fn renamed(&self, name: &str) -> Vec<(Span, String)> {
        let new = match self.form {
            Form::Name => name.to_owned(),
            Form::Plural => plural(name),
            Form::Short => name.split_once(", ").map_or(name, |(short, _)| short).to_owned(),
            Form::Verb(Inflection::Base) if is_capitalised(self.span.text()) => name.to_owned(),
            Form::Verb(inflection) => {
                let verb = OwnAction { name: Name::from(name).into(), object: None };
                let forms = OwnForm::all(verb, Parameters::default(), &[]);
                let form = forms.iter().find(|form| form.inflection == inflection).map_or(name, |form| &form.written);
                in_the_case_of(self.span.text(), form)
            }
        };
        let (source, start) = (self.span.source(), self.span.range().start);
        let before = source.text()[..start].trim_end_matches(['"', '“', '[']).strip_suffix(' ').unwrap_or_default();
        let last = before.rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
        let is_article = ["a", "an"].iter().any(|it| it.eq_ignore_ascii_case(last)) && !before.ends_with("as a");
        let article = is_article.then(|| (source.span_of(last), in_the_case_of(last, article(&new.to_lowercase()))));
        article.into_iter().chain([(self.span.clone(), new)]).collect()
    }
}

fn is_capitalised(word: &str) -> bool {
    !word.starts_with(char::is_lowercase)
}

fn in_the_case_of(model: &str, word: &str) -> String {
    let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    if is_capitalised(model) { first.to_uppercase() + rest } else { word.to_owned() }
}

fn first_word(text: &str) -> Option<&str> {
    text.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty())
}

fn is_after(it: &Occurrence<'_>, word: &str) -> bool {
    it.before.trim_end_matches(['"', '“', ' ']).ends_with(word)
}
