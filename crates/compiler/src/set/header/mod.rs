//! Reads everything on a card but its text.

mod cost;
mod fit;
mod type_line;

pub use cost::cost_symbols;
use rift_ir::{CardType, Domain, Name, Resources, Supertype, cite};
use rift_syntax::{Code, Definition, Diagnostic, Key, Span, Value, codes, limits, nearest, plain, printable};

/// A card's or a token's characteristics.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub supertype: Option<Supertype>,
    /// Empty if the type line has an error.
    pub types: Vec<CardType>,
    pub domains: Vec<Domain>,
    pub cost: Option<Resources>,
    pub might: Option<i32>,
    pub bonus: Option<i32>,
    pub tags: Vec<Name>,
    /// The warnings that are silenced.
    allowed: Vec<&'static Code>,
}

impl Header {
    /// Reads what can be read, and adds the rest to `faults`.
    pub fn read(definition: &Definition, faults: &mut Vec<Diagnostic>) -> Self {
        Self::of_face(definition, None, faults)
    }

    /// A back has its front's type, cost and domains unless it says otherwise.
    pub(super) fn of_face(definition: &Definition, front: Option<&Self>, faults: &mut Vec<Diagnostic>) -> Self {
        let from_front = |key| front.filter(|_| super::faces::inherits(definition, key));
        let (supertype, types) = from_front(Key::Type)
            .map_or_else(|| type_line::read(definition, faults), |front| (front.supertype, front.types.clone()));
        let own_domains = || definition.get(Key::Domain).map_or_else(Vec::new, |value| domains(value, faults));
        let domains = from_front(Key::Domain).map_or_else(own_domains, |front| front.domains.clone());
        let header = Self {
            supertype,
            types,
            cost: from_front(Key::Cost)
                .map_or_else(|| cost::read(definition, &domains, faults), |front| front.cost.clone()),
            domains,
            might: definition.get(Key::Might).and_then(|value| count(value, "Might", faults)).map(u32::cast_signed),
            bonus: definition.get(Key::Bonus).and_then(|value| number(value, "bonus", faults)),
            tags: definition.get(Key::Tags).map_or_else(Vec::new, |value| tags(value, faults)),
            allowed: definition.get(Key::Allow).map_or_else(Vec::new, |value| allowed(value, faults)),
        };
        fit::check(&header, definition, faults);
        header
    }

    pub fn is(&self, kind: CardType) -> bool {
        self.types.contains(&kind)
    }

    /// The value of the `type` field: `Champion Unit`.
    pub fn type_line(&self) -> String {
        let supertype = self.supertype.map(type_line::supertype_word);
        supertype.into_iter().chain(self.types.iter().map(|kind| kind.word())).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn allows(&self, code: &Code) -> bool {
        self.allowed.iter().any(|allowed| allowed.id == code.id)
    }
}

/// The words of a list whose items have no spaces in them.
pub(super) fn words(list: &str) -> impl Iterator<Item = &str> {
    let words = list.split(|c: char| c.is_whitespace() || ",;/|&+".contains(c));
    words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and")).take(limits::LIST_ITEMS + 1)
}

/// The choice that `word` names, in any letter case. `what` completes "is not ...".
pub(super) fn one_of<T: Copy>(
    word: &Span,
    choices: &[(&str, T)],
    code: &'static Code,
    what: &str,
    faults: &mut Vec<Diagnostic>,
) -> Option<T> {
    if let Some((_, choice)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text())) {
        return Some(*choice);
    }
    let names = || choices.iter().map(|(name, _)| *name);
    let fault = Diagnostic::new(code, word.clone(), format!("\"{}\" is not {what}", word.text()));
    faults.push(match nearest(word.text(), names()) {
        Some(meant) => fault.help(format!("did you mean \"{meant}\"?")).repair(word.clone(), meant),
        None => fault.help(format!("write one of {}", names().collect::<Vec<_>>().join(", "))),
    });
    None
}

fn domains(value: &Value, faults: &mut Vec<Diagnostic>) -> Vec<Domain> {
    const COLORS: [&str; 6] = ["red", "green", "blue", "orange", "purple", "yellow"];
    const NONE: [&str; 4] = ["colorless", "colourless", "none", "neutral"];
    let choices = Domain::ALL.map(|domain| (domain.word(), domain));
    let mut domains = Vec::new();
    for word in words(value.text()).filter(|word| !NONE.iter().any(|none| none.eq_ignore_ascii_case(word))) {
        let span = value.span_of(word);
        if let Some(index) = COLORS.iter().position(|color| color.eq_ignore_ascii_case(word)) {
            let meant = Domain::ALL[index].word();
            let fault =
                Diagnostic::new(&codes::BAD_DOMAIN, span.clone(), format!("\"{word}\" is a colour, not a domain"));
            faults.push(
                fault.help(format!("that colour's domain is {meant}")).rule(cite::SIX_DOMAINS).repair(span, meant),
            );
        } else {
            domains.extend(one_of(&span, &choices, &codes::BAD_DOMAIN, "a domain", faults));
        }
    }
    domains.sort();
    domains.dedup();
    domains
}

fn tags(value: &Value, faults: &mut Vec<Diagnostic>) -> Vec<Name> {
    let mut tags = Vec::new();
    let written = value.text().split([',', ';', '|', '/', '•', '·', '\n']).map(str::trim).filter(|tag| !tag.is_empty());
    for (index, tag) in written.enumerate() {
        if index == limits::LIST_ITEMS || tag.chars().count() > limits::NAME_CHARS || printable(tag) != tag {
            let (most, longest) = (limits::LIST_ITEMS, limits::NAME_CHARS);
            let message = format!("a card has at most {most} tags, each of at most {longest} visible characters");
            faults.push(Diagnostic::new(&codes::BAD_VALUE, value.span_of(tag), message));
            break;
        }
        let tag = tag.split_whitespace().collect::<Vec<_>>().join(" ");
        if !tags.iter().any(|known: &Name| known.eq_ignore_ascii_case(&tag)) {
            tags.push(Name::from(&tag));
        }
    }
    tags
}

fn allowed(value: &Value, faults: &mut Vec<Diagnostic>) -> Vec<&'static Code> {
    let warnings = codes::all().filter(|code| code.severity() == rift_syntax::Severity::Warning);
    let names = crate::lint::Lint::ALL.map(|lint| (lint.name(), lint.code()));
    let choices: Vec<_> = warnings.map(|code| (code.id, code)).chain(names).collect();
    let read = |word| one_of(&value.span_of(word), &choices, &codes::BAD_VALUE, "a warning", faults);
    words(value.text()).filter_map(read).collect()
}

/// A whole number, with the sign, the `.0` or the exponent that a spreadsheet may give it.
fn number(value: &Value, what: &str, faults: &mut Vec<Diagnostic>) -> Option<i32> {
    let text: String = value.text().trim_start_matches('\'').chars().map(plain).collect();
    let text = text.replace("+ ", "+").replace(',', ".");
    // "1,000" and "1.000" are a thousand in one country and one in another.
    let is_ambiguous = text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    let message = match text.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && !is_ambiguous) {
        Some(number) if number.abs() <= f64::from(limits::NUMBER) => return Some(number as i32),
        Some(_) => format!("a card's {what} can be at most {}", limits::NUMBER),
        None => format!("a card's {what} is a whole number, not \"{}\"", value.text()),
    };
    faults.push(Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), message));
    None
}

/// A [`number`] that is not negative.
fn count(value: &Value, what: &str, faults: &mut Vec<Diagnostic>) -> Option<u32> {
    let count = u32::try_from(number(value, what, faults)?).ok();
    if count.is_none() {
        let message = format!("a card's printed {what} cannot be below 0");
        faults.push(Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), message));
    }
    count
}
