//! Text that compiles, but would look wrong in print: "a enemy unit", "Draw a card", a keyword without brackets.

use rift_syntax::codes;
use rift_syntax::text::lexicon::{self, WordClass, article};

use super::edit::{Edit, Evidence, Reason, cost};
use super::words::{Word, all_words, capitalised, extent, words};
use super::{order, symbols};
use crate::translate::Source;
use rift_text::{Span, Vocabulary};

/// Nouns that cards count.
const COUNTED: [&str; 11] =
    ["unit", "card", "spell", "rune", "token", "point", "battlefield", "buff", "opponent", "player", "time"];
/// Words that show that the noun before them is the last of its phrase.
const AFTER_NOUN: &str = "at to in from of with here there you this exhausted";
/// Keywords that are also verbs or adjectives of the language.
const ORDINARY: &str = "ambush empower empowered equip hidden repeat";

/// Every slip in a text, in order.
pub fn find(source: &Source<'_>) -> Vec<Edit> {
    let (text, vocabulary) = (source.text, source.host.vocabulary);
    let words = all_words(text);
    let mut edits = of_grammar(text, &words);
    edits.extend(source.unofficial(&words).into_iter().filter(|edit| !in_event(&words, edit.span.start)));
    for (index, word) in words.iter().enumerate() {
        match word.text {
            "(" => edits.extend(symbols::regrouped(vocabulary, text, &words[index..])),
            _ if word.is_capitalised() => edits.extend(bare_keyword(vocabulary, text, &words, index)),
            _ => {}
        }
    }
    edits.sort_by_key(|edit| edit.span.start);
    edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    edits.into_iter().map(|edit| edit.fitted(text)).collect()
}

/// Whether this byte is in a clause such as "when you draw a card", which is worded otherwise than an instruction.
fn in_event(words: &[Word<'_>], offset: usize) -> bool {
    let before = words.iter().rev().skip_while(|word| word.span.start >= offset);
    let mut clause = before.take_while(|word| !word.ends_sentence() && !word.is(","));
    clause.any(|word| word.among("when if time as unless can't"))
}

/// How many slips of grammar a part of a text has.
pub fn count(text: &str, part: Span) -> u32 {
    u32::try_from(of_grammar(text, &words(text, part)).len()).unwrap_or(u32::MAX)
}

fn of_grammar(text: &str, words: &[Word<'_>]) -> Vec<Edit> {
    let mut edits = order::doubled(text, words);
    for index in (0..words.len()).filter(|index| words[*index].is_alphabetic()) {
        let (before, [word, after @ ..]) = words.split_at(index) else { continue };
        let stem = word.key.ends_with('s').then(|| lexicon::stem(&word.key)).flatten().unwrap_or(&word.key);
        let meant = a_or_an(text, word, after)
            .or_else(|| noun_number(before, word, stem, after))
            .or_else(|| verb_person(before, stem))
            .or_else(|| needless_s(word));
        let Some(meant) = meant.filter(|meant| !word.is(meant)) else { continue };
        let meant = if word.is_capitalised() { capitalised(&meant) } else { meant };
        let message = format!("\"{}\" should be \"{meant}\" here", word.text);
        let reason = Reason::new(&codes::SLIP, word.span.clone(), message, format!("write \"{meant}\""));
        edits.push(reason.rewrite(meant, cost::CONFUSED, Evidence::Certain));
    }
    edits
}

fn a_or_an(text: &str, word: &Word<'_>, after: &[Word<'_>]) -> Option<String> {
    let next = after.first().filter(|next| (word.is("a") || word.is("an")) && next.symbol().is_none())?;
    Some(article(&text[next.span.start..]).to_owned())
}

/// The words before a noun, without its adjectives, the latest first.
fn before_adjectives<'a, 'w>(before: &'a [Word<'w>]) -> impl Iterator<Item = &'a Word<'w>> {
    before.iter().rev().skip_while(|word| WordClass::Adjective.has(&word.key))
}

/// "Two unit", "1 runes".
fn noun_number(before: &[Word<'_>], word: &Word<'_>, noun: &str, after: &[Word<'_>]) -> Option<String> {
    // In "all spell damage" and "two token units", it only describes the noun after it.
    let goes_on = |next: &Word<'_>| next.is_alphabetic() && !next.among(AFTER_NOUN) || next.is(",");
    if !COUNTED.contains(&noun) || after.first().is_some_and(goes_on) {
        return None;
    }
    let mut earlier = before_adjectives(before);
    let count = match noun {
        // "Two 1 [M] Recruit unit tokens"
        "token" => {
            earlier.find(|word| !(word.is_capitalised() || word.is_digits() || word.among("unit gear [m] ready")))
        }
        _ => earlier.next(),
    }?;
    // In "deal 2" and "draw 1", the number is complete without a noun.
    let is_verb = lexicon::is_verb(noun) && !word.key.ends_with('s');
    match count.number() {
        Some(1) => Some(noun.to_owned()),
        None if noun == "token" && count.among("a an") => Some(noun.to_owned()),
        Some(_) if !is_verb => Some(lexicon::with_s(noun)),
        None if count.is("all") => Some(lexicon::with_s(noun)),
        _ => None,
    }
}

/// "When I attacks", "Draws 1", "Each player draw 1".
fn verb_person(before: &[Word<'_>], verb: &str) -> Option<String> {
    if verb != "have" && !lexicon::is_verb(verb) {
        return None;
    }
    let starts_clause = |word: Option<&Word<'_>>| word.is_none_or(|it| it.ends_sentence() || it.among("when if while"));
    let is_noun = || WordClass::Noun.has(verb);
    let third_person = || lexicon::with_s(verb);
    let Some((subject, earlier)) = before.split_last().filter(|(subject, _)| !subject.ends_sentence()) else {
        return (!is_noun()).then(|| verb.to_owned());
    };
    let mut lead = before_adjectives(earlier);
    match subject.key.as_str() {
        "i" | "they" | "may" | "must" | "can" | "can't" | "would" => Some(verb.to_owned()),
        "you" if starts_clause(earlier.last()) => Some(verb.to_owned()),
        _ if is_noun() || verb == "ready" => None,
        "it" | "this" if starts_clause(earlier.last()) => Some(third_person()),
        "unit" | "player" | "opponent" | "controller" | "owner" => {
            let is_one = lead.next().is_some_and(|word| word.among("a an each another that its"));
            (is_one && starts_clause(lead.next())).then(third_person)
        }
        "units" | "players" | "opponents" => starts_clause(lead.find(|word| !word.is("your"))).then(|| verb.to_owned()),
        _ => None,
    }
}

/// "Enemys", "withs": the compiler takes an -s off any word.
fn needless_s(word: &Word<'_>) -> Option<String> {
    let stem = word.key.strip_suffix('s').filter(|stem| lexicon::contains(stem) && stem.len() > 1)?;
    let is_name = word.is_capitalised() || word.key.contains('\'');
    (!is_name && !lexicon::contains(&word.key)).then(|| match lexicon::with_s(stem) {
        inflected if lexicon::contains(&inflected) => inflected,
        _ => stem.to_owned(),
    })
}

fn bare_keyword(vocabulary: &Vocabulary, text: &str, words: &[Word<'_>], index: usize) -> Option<Edit> {
    let previous = index.checked_sub(1).map(|previous| &words[previous]);
    if previous.is_some_and(|word| word.among("[ ( -") || word.is_capitalised() && !lexicon::contains(&word.key)) {
        return None;
    }
    let symbols::Mention { bracketed: meant, words: length, .. } =
        symbols::keyword_at(vocabulary, text, &words[index..])?;
    let (span, next) = (extent(&words[index..index + length]), words.get(index + length));
    let stands_alone = previous.is_none_or(|word| word.is("\n")) && next.is_none_or(|word| !word.is_alphabetic());
    if words[index].among(ORDINARY) && !stands_alone || next.is_some_and(Word::is_capitalised) {
        return None;
    }
    if vocabulary.marks().iter().any(|mark| mark.name.eq_ignore_ascii_case(&text[span.clone()])) {
        return None;
    }
    let message = format!("the keyword {} has no brackets", &text[span.clone()]);
    let reason = Reason::new(&codes::SLIP, span, message, format!("write \"{meant}\""));
    Some(reason.rewrite(meant, cost::SYMBOL, Evidence::Certain))
}
