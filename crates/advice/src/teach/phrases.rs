//! Tables of phrases that Riftbound words differently, or has no word for.
//!
//! A table has a heading `= Game` before each game's rows. A row is `phrases | wordings | rule | note`, with `;`
//! between the items of a list, and all but the first column may be empty. The rule is a name in [`cite`].
//!
//! - In a phrase, `#` is any number, `=` the same number again and `*` any word. A wording repeats them in order.
//! - `~` after a verb adds its -s, -ed and -ing forms on both sides, and `^` after a noun its plural.
//! - Brackets around words are ignored in a phrase, so `scry #` also finds `[Scry 2]`.
//! - Wordings are tried in order. `-` leaves the phrase out, `@` is "me" or "this" (053), and a final `?` marks one
//!   that is only the nearest thing.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use rift_ir::{CardType, cite};
use rift_syntax::codes;
use rift_syntax::text::lexicon;

use super::edit::{Edit, Evidence, Reason, cost};
use super::search::{Scene, is_lexical};
use super::words::{Word, all_words, extent, overlap, quoted_list};
use rift_text::Span;

/// What does not compile.
static FOREIGN: LazyLock<Table> = LazyLock::new(|| Table::parse(include_str!("foreign.txt")));
/// What compiles, but is not how cards are printed.
pub static UNOFFICIAL: LazyLock<Table> = LazyLock::new(|| Table::parse(include_str!("unofficial.txt")));

/// Phrases by their first word.
pub struct Table(HashMap<String, Vec<Phrase>>);

#[derive(Debug)]
struct Phrase {
    pattern: Vec<String>,
    wordings: Vec<String>,
    game: &'static str,
    rule: Option<&'static str>,
    note: Option<&'static str>,
}

/// A phrase in a text.
pub struct Match {
    phrase: &'static Phrase,
    /// With its brackets.
    pub span: Span,
    captured: Vec<String>,
}

impl Table {
    fn parse(table: &'static str) -> Self {
        let (mut phrases, mut game) = (HashMap::<_, Vec<_>>::new(), "");
        for row in table.lines().filter(|row| !row.is_empty()) {
            if let Some(heading) = row.strip_prefix('=') {
                game = heading.trim();
                continue;
            }
            let mut columns = row.split('|').map(str::trim).map(|column| Some(column).filter(|it| !it.is_empty()));
            let [written, wordings, rule, note] = std::array::from_fn(|_| columns.next().flatten());
            let rule = rule.and_then(cite::named);
            let list = |column: Option<&'static str>| column.into_iter().flat_map(|it| it.split(';')).map(str::trim);
            for written in list(written) {
                let forms = if written.contains('~') { 4 } else { 1 + usize::from(written.contains('^')) };
                for form in 0..forms {
                    let pattern = all_words(&inflected(written, form)).into_iter().map(|word| word.key).collect();
                    let wordings = list(wordings).map(|wording| inflected(wording, form)).collect();
                    let phrase = Phrase { pattern, wordings, game, rule, note };
                    phrases.entry(phrase.pattern[0].clone()).or_default().push(phrase);
                }
            }
        }
        Self(phrases)
    }

    /// Every phrase that starts at one of these words, the longest first.
    pub fn find(&'static self, words: &[Word<'_>]) -> Vec<Match> {
        let mut found = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let keys = [Some(word.key.as_str()), word.number().map(|_| "#")];
            let phrases = keys.into_iter().flatten().filter_map(|key| self.0.get(key)).flatten();
            found.extend(phrases.filter_map(|phrase| phrase.at(words, index)));
        }
        found.sort_by_key(|found| std::cmp::Reverse(found.phrase.pattern.len()));
        found
    }
}

/// The plain, -s, -ed or -ing form of the marked words.
fn inflected(phrase: &str, form: usize) -> String {
    let inflect = |word: &str| {
        let Some(word) = word.strip_suffix(['~', '^']) else { return word.to_owned() };
        match form {
            0 => word.to_owned(),
            1 => lexicon::with_s(word),
            2 => lexicon::participle(word),
            _ => lexicon::with_ing(word),
        }
    };
    phrase.split(' ').map(inflect).collect::<Vec<_>>().join(" ")
}

impl Phrase {
    fn at(&'static self, words: &[Word<'_>], start: usize) -> Option<Match> {
        let mut rest = words.iter().enumerate().skip(start).filter(|(_, word)| !word.among("[ ]"));
        let (mut captured, mut end) = (Vec::<String>::new(), start);
        for wanted in &self.pattern {
            let (index, word) = rest.next()?;
            match wanted.as_str() {
                "#" => captured.push(word.number()?.to_string()),
                "*" if word.is_alphabetic() => captured.push(word.text.to_owned()),
                "=" if captured.last() == Some(&word.key) => {}
                _ if word.is(wanted) => {}
                _ => return None,
            }
            end = index + 1;
        }
        Some(Match { phrase: self, span: extent(&words[with_brackets(words, start..end)]), captured })
    }
}

fn with_brackets(words: &[Word<'_>], Range { start, end }: Range<usize>) -> Range<usize> {
    let count = |bracket| words[start..end].iter().filter(|word| word.is(bracket)).count();
    let (opens, closes) = (start > 0 && words[start - 1].is("["), words.get(end).is_some_and(|word| word.is("]")));
    match count("[").cmp(&count("]")) {
        std::cmp::Ordering::Equal if opens && closes => start - 1..end + 1,
        std::cmp::Ordering::Less if opens => start - 1..end,
        std::cmp::Ordering::Greater if closes => start..end + 1,
        _ => start..end,
    }
}

impl Match {
    /// What Riftbound says instead on a card of these types, and how closely each wording fits.
    fn wordings(&self, types: &[CardType]) -> impl Iterator<Item = (String, Evidence)> {
        let is_person = types.contains(&CardType::Unit) || types.contains(&CardType::Legend);
        self.phrase.wordings.iter().map(move |wording| {
            let evidence = if wording.ends_with('?') { Evidence::Likely } else { Evidence::Certain };
            let wording = if wording == "-" { "" } else { wording.trim_end_matches('?') };
            let wording = wording.replace('@', if is_person { "me" } else { "this" });
            (self.captured.iter().fold(wording, |wording, word| wording.replacen(['#', '*'], word, 1)), evidence)
        })
    }

    /// Tells of the phrase, whether or not it can be replaced.
    pub fn reason(&self, text: &str, types: &[CardType]) -> Reason {
        let (Phrase { game, rule, note, .. }, written) = (self.phrase, &text[self.span.clone()]);
        let message = match *game {
            "" => format!("Riftbound cards do not say \"{written}\""),
            _ => format!("\"{written}\" comes from {game}"),
        };
        let wordings: Vec<_> =
            self.wordings(types).map(|(words, _)| words).filter(|it| !it.is_empty()).take(2).collect();
        let label = match wordings.is_empty() {
            true if self.phrase.wordings.is_empty() => "Riftbound has no such thing".to_owned(),
            true => "leave this out".to_owned(),
            false => format!("Riftbound says {}", quoted_list(&wordings)),
        };
        Reason { note: *note, rule: *rule, ..Reason::new(&codes::OTHER_GAME, self.span.clone(), message, label) }
    }

    pub fn edits(&self, text: &str, types: &[CardType]) -> Vec<Edit> {
        // A long phrase explains more of a line than its words do one by one.
        let brevity = 2 * 6_u32.saturating_sub(u32::try_from(self.phrase.pattern.len()).unwrap_or(u32::MAX));
        let edit = |(rank, (wording, evidence)): (u32, (String, Evidence))| {
            let label = match evidence {
                _ if wording.is_empty() => "leave this out".to_owned(),
                Evidence::Certain => format!("Riftbound says \"{wording}\""),
                _ => format!("the nearest in Riftbound is \"{wording}\""),
            };
            Reason { label, ..self.reason(text, types) }.rewrite(wording, cost::PHRASE + brevity + rank, evidence)
        };
        (0..).zip(self.wordings(types)).map(edit).collect()
    }
}

/// The longest foreign phrase that these bytes are part of.
pub fn covering(words: &[Word<'_>], span: &Span) -> Option<Match> {
    FOREIGN.find(words).into_iter().find(|found| overlap(&found.span, span))
}

pub fn edits(scene: &Scene<'_>) -> Vec<Edit> {
    let near = match is_lexical(scene.problem) {
        true => scene.problem.label.span.clone(),
        false => extent(&scene.words[scene.suspects()]),
    };
    let found = FOREIGN.find(&scene.words).into_iter().chain(UNOFFICIAL.find(&scene.words));
    let edits = found.filter(|found| overlap(&found.span, &near));
    edits.flat_map(|found| found.edits(scene.text, scene.subject.types)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_is_named_in_the_table_of_rules() {
        let rows = [include_str!("foreign.txt"), include_str!("unofficial.txt")].into_iter().flat_map(str::lines);
        for rule in rows.filter_map(|row| row.split('|').nth(2)).map(str::trim).filter(|rule| !rule.is_empty()) {
            assert!(cite::named(rule).is_some(), "{rule}");
        }
    }

    #[test]
    fn every_wording_is_made_of_words_of_the_language() {
        let phrases = FOREIGN.0.values().chain(UNOFFICIAL.0.values()).flatten();
        for wording in phrases.flat_map(|phrase| &phrase.wordings) {
            let is_checked = |word: &Word<'_>| word.is_alphabetic() && !word.is_capitalised();
            let is_known = |word: &Word<'_>| lexicon::contains(&word.key) || word.key.ends_with("ing");
            let unknown: Vec<_> = all_words(wording).into_iter().filter(|it| is_checked(it) && !is_known(it)).collect();
            assert!(unknown.is_empty(), "{wording}: {unknown:?}");
        }
    }

    #[test]
    fn a_phrase_without_a_wording_says_why() {
        for phrase in FOREIGN.0.values().flatten().filter(|phrase| phrase.wordings.is_empty()) {
            assert!(phrase.note.is_some(), "{phrase:?}");
        }
    }
}
