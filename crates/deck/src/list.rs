//! The lines of a deck list.

use std::sync::Arc;

use rift_compiler::set::Entry;
use rift_printed::CollectorNumber;
use rift_syntax::{Diagnostic, Source, Span, codes, limits};

use crate::catalog::Catalog;
use crate::code;

const LOAD_PRINTED: &str = "it is a printed card: name a download that has it in rift.toml, or with --with";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Legend,
    AdditionalLegends,
    Champion,
    Main,
    Runes,
    Battlefields,
    Sideboard,
}

pub(crate) struct List<'a> {
    pub items: Vec<Item<'a>>,
    pub headings: Vec<(Section, Span)>,
    /// Where a problem of the whole list is shown.
    pub first_line: Span,
    /// Whether every line was understood, without which no part can be said to be too small.
    pub is_whole: bool,
}

/// Some copies of a card.
pub(crate) struct Item<'a> {
    pub card: &'a Entry,
    pub count: usize,
    pub under: Option<Section>,
    pub span: Span,
}

pub(crate) fn parse<'a>(source: &Arc<Source>, catalog: &Catalog<'a>, problems: &mut Vec<Diagnostic>) -> List<'a> {
    let is_comment = |line: &str| line.is_empty() || line.starts_with('#') || line.starts_with("//");
    let lines = || source.text().lines().map(str::trim);
    let first_line = source.span_of(lines().find(|line| !is_comment(line)).unwrap_or(&source.text()[..0]));
    let list = List { items: Vec::new(), headings: Vec::new(), first_line, is_whole: true };
    let mut reader = Reader { source, catalog, problems, list, under: None, total: 0 };
    for line in lines() {
        if let Some(section) = heading(line).filter(|_| catalog.named(line).is_none() || line.ends_with(':')) {
            reader.under = Some(section);
            reader.list.headings.push((section, source.span_of(line)));
        } else if !is_comment(line) {
            reader.line(line);
        }
        if reader.problems.len() >= limits::PROBLEMS || reader.is_full() {
            break;
        }
    }
    List { is_whole: reader.problems.is_empty(), ..reader.list }
}

struct Reader<'a, 'r> {
    source: &'r Arc<Source>,
    catalog: &'r Catalog<'a>,
    problems: &'r mut Vec<Diagnostic>,
    list: List<'a>,
    under: Option<Section>,
    total: usize,
}

impl<'a> Reader<'a, '_> {
    fn line(&mut self, line: &str) {
        let span = self.source.span_of(line);
        let words = || line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        if let Some(card) = self
            .catalog
            .named(line)
            .filter(|_| counted(line).is_none_or(|(_, name)| self.catalog.named(name).is_none()))
        {
            self.add(card, 1, self.under, span);
        } else if let Some(deck_code) =
            line.rsplit(['=', ' ', '/']).find(|word| !word.is_empty()).filter(|word| code::looks_like_one(word))
        {
            self.deck_code(&self.source.span_of(deck_code));
        } else if words().all(|word| CollectorNumber::parse(word).is_some()) {
            words().take(limits::NUMBER as usize + 1).for_each(|word| self.card(1, word, self.under));
        } else if let Some((section, rest)) =
            line.split_once(':').and_then(|(label, rest)| Some((heading(label)?, rest)))
        {
            self.copies(rest.trim(), Some(section));
        } else {
            self.copies(line, self.under);
        }
    }

    fn copies(&mut self, text: &str, under: Option<Section>) {
        let text = text.split(" #").next().unwrap_or(text).trim_end();
        let text = ["- ", "* ", "• "].into_iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
        match counted(text) {
            Some((count, name)) => self.card(count, name, under),
            None if text.starts_with(char::is_alphabetic)
                || self.catalog.named(text).is_some_and(|_| !text.starts_with('-')) =>
            {
                self.card(1, text, under);
            }
            None => {
                let problem =
                    Diagnostic::new(&codes::BAD_DECK_LINE, self.source.span_of(text), "this line is not understood");
                self.report(problem.help("write a number and a card's name, such as \"6 Fury Rune\""));
            }
        }
    }

    fn card(&mut self, count: usize, name: &str, under: Option<Section>) {
        let span = self.source.span_of(name);
        match (self.catalog.named(name), CollectorNumber::parse(name)) {
            (Some(card), _) => self.add(card, count, under, span),
            (None, Some(number)) => self.numbered(count, &number, under, span),
            (None, None) => {
                let problem = Diagnostic::new(
                    &codes::UNKNOWN_CARD,
                    span.clone(),
                    format!("no card is named \"{name:.0$}\"", limits::NAME_CHARS),
                );
                self.report(match self.catalog.suggestion(name) {
                    _ if self.catalog.is_token(name) => problem.help("that is a token, and tokens do not go in a deck"),
                    _ if self.catalog.is_face(name) => {
                        problem.help("that is a back face; a deck lists the card by its front")
                    }
                    _ if Catalog::is_printed(name) => problem.help(LOAD_PRINTED),
                    Some(meant) => {
                        let message = format!("{}; did you mean \"{meant}\"?", problem.message);
                        Diagnostic { message, ..problem }.suggest(span, meant)
                    }
                    None => problem
                        .help("name the card's file in rift.toml or with --with, or put # before a title or a note"),
                });
            }
        }
    }

    fn numbered(&mut self, count: usize, number: &CollectorNumber, under: Option<Section>, span: Span) {
        match self.catalog.numbered(number) {
            Some(card) => self.add(card, count, under, span),
            None => {
                let (known_as, help) = match rift_printed::numbered(number) {
                    Some(card) => (format!(", which is {}", card.name), LOAD_PRINTED),
                    None => (String::new(), "if it is a reprint, also load a download that lists every printing"),
                };
                let message = format!("no loaded card has the number {number}{known_as}");
                self.report(Diagnostic::new(&codes::UNKNOWN_CARD, span, message).help(help));
            }
        }
    }

    fn deck_code(&mut self, span: &Span) {
        let decoded = match code::decode(span.text()) {
            Ok(decoded) => decoded,
            Err(error) => {
                let problem = Diagnostic::new(&codes::BAD_DECK_LINE, span.clone(), error.to_string());
                return self.report(problem.help("copy it again, or export the deck as text"));
            }
        };
        // The Chosen Champion is one of the copies that the deck lists.
        let mut chosen = decoded.champion.as_ref().and_then(|number| self.catalog.numbered(number)).map(Entry::name);
        if let Some(number) =
            decoded.champion.as_ref().filter(|it| chosen.is_some() || decoded.deck.iter().all(|(_, card)| card != *it))
        {
            self.numbered(1, number, Some(Section::Champion), span.clone());
        }
        for (count, number) in &decoded.deck {
            let name = self.catalog.numbered(number).map(Entry::name);
            let taken = usize::from(chosen.take_if(|chosen| Some(*chosen) == name).is_some());
            self.numbered(count - taken, number, Some(Section::Main), span.clone());
        }
        if let Some(name) = chosen {
            let message = format!("this deck code has {name} as its Chosen Champion, but not among its cards");
            self.report(Diagnostic::new(&codes::BAD_DECK_LINE, span.clone(), message).help("export the deck again"));
        }
        for number in &decoded.additional_legends {
            self.numbered(1, number, Some(Section::AdditionalLegends), span.clone());
        }
        for (count, number) in &decoded.sideboard {
            self.numbered(*count, number, Some(Section::Sideboard), span.clone());
        }
    }

    fn add(&mut self, card: &'a Entry, count: usize, under: Option<Section>, span: Span) {
        if self.is_full() || count == 0 {
            return;
        }
        self.total = self.total.saturating_add(count);
        if self.is_full() {
            let message = format!("a list can have at most {} cards", limits::NUMBER);
            self.report(Diagnostic::new(&codes::BAD_DECK_LINE, span, message));
        } else {
            self.list.items.push(Item { card, count, under, span });
        }
    }

    fn is_full(&self) -> bool {
        self.total > limits::NUMBER as usize
    }

    fn report(&mut self, problem: Diagnostic) {
        if self.problems.len() < limits::PROBLEMS {
            self.problems.push(problem);
        }
    }
}

/// Reads `3 Name`, `3x Name`, `3 x Name`, `x3 Name` and `Name x3`.
fn counted(text: &str) -> Option<(usize, &str)> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let count = |word: &str| {
        let digits = word.trim_matches(TIMES);
        (!digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit())).then(|| digits.parse().unwrap_or(usize::MAX))
    };
    if let Some((count, rest)) =
        text.split_once(is_gap).and_then(|(first, rest)| Some((count(first)?, rest.trim_start())))
    {
        let name = rest.strip_prefix(TIMES).filter(|name| name.starts_with(char::is_whitespace)).unwrap_or(rest);
        return Some((count, name.trim_start()));
    }
    let (name, last) = text.rsplit_once(char::is_whitespace).filter(|(_, last)| last.contains(TIMES))?;
    Some((count(last)?, name.trim_end()))
}

/// Reads `Legend:`, `MAIN DECK (40)`, `~~Runes~~`, `// Sideboard` and the like.
fn heading(line: &str) -> Option<Section> {
    if line.len() > limits::NAME_CHARS || line.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let letters: String = line.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    Some(match letters.trim_end_matches("cards").trim_end_matches('s') {
        "legend" | "championlegend" | "startinglegend" => Section::Legend,
        "additionallegend" | "extralegend" | "otherlegend" | "addedlegend" => Section::AdditionalLegends,
        "champion" | "chosenchampion" => Section::Champion,
        "main" | "maindeck" | "mainboard" | "deck" | "unit" | "spell" | "gear" => Section::Main,
        "rune" | "runedeck" | "runepool" => Section::Runes,
        "battlefield" => Section::Battlefields,
        "sideboard" | "side" | "sidedeck" | "sb" => Section::Sideboard,
        // They may be headed by the name of the card that brings them.
        words if words.ends_with("legend") && line.ends_with(':') && letters.ends_with('s') => {
            Section::AdditionalLegends
        }
        _ => return None,
    })
}

impl Section {
    /// As a message names it.
    pub fn words(self) -> &'static str {
        ["legend", "additional legends", "Chosen Champion", "Main Deck", "Rune Deck", "battlefields", "sideboard"]
            [self as usize]
    }
}
