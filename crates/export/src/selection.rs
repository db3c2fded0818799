//! Which cards an export holds.

use std::collections::HashSet;

use rift_compiler::set::{Entry, Set, tokens_made};
use rift_ir::Name;
use rift_syntax::{Key, Role};

use crate::{Error, Painter, Request};

/// Each card and token once.
pub(crate) struct Selection<'s> {
    pub cards: Vec<&'s Entry>,
    /// With those that other tokens make.
    pub tokens: Vec<&'s Entry>,
}

impl<'s> Selection<'s> {
    pub fn new(request: &Request<'s>, painter: &mut Painter<'_>) -> Result<Self, Error> {
        let set = request.set;
        let (cards, mut tokens): (Vec<_>, Vec<_>) = match request.deck {
            Some(deck) => {
                let mut seen = HashSet::new();
                let names = deck.cards().filter(|name| seen.insert(*name));
                (names.filter_map(|name| set.entry(&name)).collect(), Vec::new())
            }
            None => (set.checked().collect(), set.tokens().iter().filter(|it| it.role() == Role::Checked).collect()),
        };
        if cards.is_empty() && tokens.is_empty() {
            return Err(Error::Empty);
        }
        for entry in cards.iter().chain(&tokens).filter(|entry| entry.card().is_none()) {
            painter.warn(entry, "it has errors, so any token that it makes may be missing");
        }

        // A status that follows from a condition applies in every game, whether or not a card names it.
        let unnamed = set.marks().iter().filter(|mark| mark.definition.get(Key::While).is_some());
        let mut made: Vec<_> = cards.iter().chain(&tokens).flat_map(|entry| tokens_of(entry, set)).collect();
        made.extend(unnamed.flat_map(|mark| tokens_made(&mark.compiled)));
        let mut seen: HashSet<_> = tokens.iter().map(|token| token.name()).collect();
        while !made.is_empty() {
            let new: Vec<_> = made.iter().filter(|name| seen.insert(**name)).filter_map(|it| set.token(it)).collect();
            made = new.iter().flat_map(|token| tokens_of(token, set)).collect();
            tokens.extend(new);
        }
        Ok(Self { cards, tokens })
    }

    /// Everything that has a picture: each card and token, followed by its back.
    pub fn faces(&self) -> impl Iterator<Item = &'s Entry> {
        self.cards.iter().chain(&self.tokens).flat_map(|entry| std::iter::once(*entry).chain(entry.back()))
    }
}

/// The tokens that a card makes by its own text, or by that of the counters and statuses that it names.
pub(crate) fn tokens_of(entry: &Entry, set: &Set) -> Vec<Name> {
    let mut names = entry.tokens_made().to_vec();
    let marks = entry.card().into_iter().flat_map(|card| set.marks_behind(card));
    for name in marks.flat_map(|mark| tokens_made(&mark.compiled)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// A card's text as it is drawn, with an Equipment's effect text after it.
pub(crate) fn rules_text(entry: &Entry) -> String {
    let definition = entry.definition();
    let text = definition.get(Key::Printed).or(definition.get(Key::Text));
    let parts: Vec<_> = [text, definition.get(Key::Effect)].into_iter().flatten().map(|it| it.text()).collect();
    parts.join("\n\n")
}
