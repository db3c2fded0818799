//! Misspelt words: wrong letters, a space too many or too few, and a real word typed for another.

use rift_syntax::text::lexicon::{self, Spelling};
use rift_syntax::{codes, name_key};
use strsim::osa_distance;

use super::edit::{Draft, Edit, Evidence, Reason, cost};
use super::search::{Scene, is_garbled};
use super::words::{Word, capitalised, extent, words};
use super::{Subject, dictionary};
use crate::translate::{is_loose_word, loose_words};
use rift_text::{ProblemKind, Span};

/// How many spellings of one word are tried, unless more are only one slip away.
const MAX_SPELLINGS: usize = 6;
/// A word that costs less than this to put right is one slip away.
const ONE_SLIP: u32 = 10;
/// Longer than any name.
const MAX_LETTERS: usize = 40;

/// A word with one of these before it is another word, often its opposite, and no slip.
const PREFIXES: [&str; 6] = ["un", "de", "dis", "non", "anti", "re"];

/// Words that are written for one another.
const CONFUSED: [&str; 16] = [
    "its it's it",
    "your you're you",
    "their there they're",
    "they them their",
    "then than",
    "to too two",
    "of or off",
    "here there hear",
    "i me my",
    "effect affect",
    "lose loose",
    "choose chose chosen",
    "where were",
    "at in on to",
    "a and",
    "is if it",
];

pub fn edits(scene: &Scene<'_>) -> Vec<Edit> {
    match scene.problem.kind {
        ProblemKind::UnknownWord | ProblemKind::UnknownName | ProblemKind::UnknownKeyword => {
            let unknown = scene.marked.clone().filter(|index| scene.words[*index].is_alphabetic());
            unknown.take(2).flat_map(|index| respellings(scene, index)).collect()
        }
        _ if is_garbled(scene.problem) => {
            let suspects = scene.suspects().filter(|index| scene.words[*index].is_alphabetic());
            suspects.flat_map(|index| real_words(scene, index)).collect()
        }
        _ => Vec::new(),
    }
}

/// What the unknown word at this index may stand for.
fn respellings(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let word = &scene.words[index];
    // A word that players write is no slip of the finger.
    if word.key.len() > 2 && is_loose_word(&word.key) && !lexicon::contains(&word.key) {
        return Vec::new();
    }
    // Any other real word may be the designer's own, and so may a name in brackets that is more than one slip
    // from a keyword, begins otherwise, or is made from one as [Tanky] is.
    let is_real = dictionary::is_real(&word.key);
    let is_bracketed = scene.words[..index].iter().rev().take(2).take_while(|it| !it.is("]")).any(|it| it.is("["));
    // Nobody explains a slip in reminder text, or makes the same one again and again.
    let is_explained = scene.text[word.span.end..].split_once(']').is_some_and(|(_, rest)| rest.starts_with(" ("));
    let is_deliberate = is_bracketed && (is_explained || scene.subject.corpus.uses(&word.key) > 1);
    // The first word of an invented name may be meant too, such as "Fire Golem".
    let is_unknown_name = |next: &Word<'_>| next.is_capitalised() && !lexicon::contains(&next.key);
    let begins_name =
        scene.problem.kind == ProblemKind::UnknownName && scene.words.get(index + 1).is_some_and(is_unknown_name);
    let mut meant: Vec<_> =
        lookalikes(scene.subject, &word.key).map(|(cost, word)| (cost, index..index + 1, word)).collect();
    let pairs = [index.checked_sub(1), Some(index)].into_iter().flatten().map(|first| first..first + 2);
    for pair in pairs.filter(|pair| scene.words.get(pair.clone()).is_some_and(is_two_words)) {
        let (first, second) = (&scene.words[pair.start].key, &scene.words[pair.start + 1].key);
        let (joined, spaced) = (format!("{first}{second}"), format!("{first} {second}"));
        let is_whole = |word: &str| word.contains(' ') || word.eq_ignore_ascii_case(&joined);
        let whole = lookalikes(scene.subject, &spaced).filter(|(_, word)| is_whole(word));
        meant.extend(whole.map(|(cost, word)| (cost.saturating_sub(3), pair.clone(), word)));
        meant.extend(splits(&joined).map(|words| (6, pair.clone(), words)));
    }
    meant.extend(splits(&word.key).map(|words| (5, index..index + 1, words)));
    let is_derived =
        |meant: &str| word.key.strip_suffix(&meant.to_lowercase()).is_some_and(|it| PREFIXES.contains(&it));
    meant.retain(|(cost, _, meant)| (*cost < ONE_SLIP || !is_real) && !is_derived(meant));
    meant.sort_by_key(|(cost, ..)| *cost);
    let count = meant.partition_point(|(cost, ..)| *cost < ONE_SLIP).max(MAX_SPELLINGS);
    let edit = |(price, range, meant): (u32, std::ops::Range<usize>, String)| {
        let is_close = (price < ONE_SLIP || word.key.len() > 7 && price < 20) && (!begins_name || range.len() > 1);
        let is_unlike = !word.key.starts_with(meant.to_lowercase().chars().next().unwrap_or_default());
        let is_made_from = word.key.starts_with(&meant.to_lowercase());
        let is_coinage = is_bracketed && (price >= ONE_SLIP || is_unlike || is_made_from || is_deliberate);
        let may_be_meant = is_coinage || is_real && range.len() == 1;
        let span = extent(&scene.words[range]);
        let meant = in_case_of(&scene.text[span.clone()], &meant);
        let reason = misspelt(scene.text, span, &meant);
        let evidence = if is_close && !may_be_meant { Evidence::Certain } else { Evidence::None };
        reason.rewrite(meant, cost::MISSPELT + price, evidence)
    };
    meant.into_iter().take(count).map(edit).collect()
}

/// The text with each of these words put right, if it is no real word and is nearest to just one word that cards or
/// fans use.
pub fn respelt(subject: &Subject<'_>, mut unknown: Vec<Span>) -> Draft {
    unknown.sort_by_key(|span| std::cmp::Reverse(span.start));
    unknown.dedup_by(|earlier, later| earlier.end > later.start);
    let mut draft = Draft::new(subject.text);
    for span in unknown {
        let words = words(subject.text, span);
        let Some(word) = words.iter().find(|word| word.is_alphabetic() && !dictionary::is_real(&word.key)) else {
            continue;
        };
        let limit = if word.key.len() > 5 { 2 * ONE_SLIP } else { ONE_SLIP };
        let mut near: Vec<_> = lookalikes(subject, &word.key).filter(|(cost, _)| *cost < limit).collect();
        near.extend(splits(&word.key).map(|words| (ONE_SLIP - 1, words)));
        let loose = loose_words().filter(|loose| loose.len() > 3 && !lexicon::contains(loose));
        let loose =
            loose.filter_map(|loose| Some((slip(&word.key, loose, 1 + usize::from(loose.len() > 7))? + 2, loose)));
        near.extend(loose.filter(|(cost, _)| *cost < limit).map(|(cost, loose)| (cost, loose.to_owned())));
        near.sort();
        if let [(least, meant), others @ ..] = &near[..]
            && others.iter().all(|(cost, other)| cost > least || other.eq_ignore_ascii_case(meant))
            && word.key.len() > 2
        {
            draft.apply(misspelt(subject.text, word.span.clone(), meant).rewrite(
                meant,
                cost::MISSPELT,
                Evidence::Likely,
            ));
        }
    }
    draft
}

fn is_two_words(pair: &[Word<'_>]) -> bool {
    pair.iter().all(Word::is_alphabetic)
}

pub fn misspelt(text: &str, span: Span, meant: &str) -> Reason {
    let message = format!("\"{}\" looks like a misspelling of \"{meant}\"", &text[span.clone()]);
    Reason::new(&codes::MISSPELLING, span, message, format!("did you mean \"{meant}\"?"))
}

/// The words and names that are spelt nearly like this, each with how unlikely the slip is.
fn lookalikes<'a>(subject: &Subject<'a>, key: &'a str) -> impl Iterator<Item = (u32, String)> {
    let vocabulary = subject.vocabulary;
    let nouns = vocabulary.tags().iter().copied().chain(vocabulary.tokens().iter().map(|token| token.name));
    let nouns = nouns.filter(|name| name.len().abs_diff(key.len()) <= 3);
    let nouns = nouns.flat_map(|name| [(name.to_string(), 1), (lexicon::with_s(&name), 2)]);
    let keywords = vocabulary.keywords().iter().map(|keyword| (keyword.name.to_string(), 0));
    // Designers invent names freely, so a name has to be closer than a word before it is called a slip.
    let allowed = if key.len() < 6 { 1 } else { 2 };
    let names = keywords
        .chain(nouns)
        .filter_map(move |(name, rarity)| slip(key, &name_key(&name), allowed).map(|cost| (cost + rarity, name)));
    let allowed = match key.len() {
        0..=3 => 1,
        4..=8 => 2,
        _ => 3,
    };
    let words = lexicon::spellings().filter_map(move |Spelling { written: word, inflected, .. }| {
        slip(key, word, allowed).map(|cost| (cost + u32::from(inflected), word.to_owned()))
    });
    names.chain(words)
}

/// How unlikely it is that `typed` was typed for `meant`, if at most `allowed` letters differ. Under 10 is one slip.
pub fn slip(typed: &str, meant: &str, allowed: usize) -> Option<u32> {
    if typed.len() > MAX_LETTERS || typed.len().abs_diff(meant.len()) > allowed {
        return None;
    }
    // Each slip adds at most one letter and drops at most one, which rules out most words before they are aligned.
    let used = |word: &str| word.chars().fold(0_u32, |used, letter| used | 1 << (u32::from(letter) % 32));
    let (in_typed, in_meant) = (used(typed), used(meant));
    if (in_typed & !in_meant).count_ones().max((in_meant & !in_typed).count_ones()) as usize > allowed {
        return None;
    }
    let distance = u32::try_from(osa_distance(typed, meant)).ok().filter(|d| (1..=allowed).contains(&(*d as usize)))?;
    let letters = |word: &str| {
        let mut letters: Vec<_> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    let without_doubles = |word: &str| {
        let mut letters: Vec<_> = word.chars().filter(|letter| *letter != '\'').collect();
        letters.dedup();
        letters
    };
    let manner = match typed.len().cmp(&meant.len()) {
        _ if letters(typed) == letters(meant) || without_doubles(typed) == without_doubles(meant) => 0,
        std::cmp::Ordering::Less => 2,
        std::cmp::Ordering::Greater => 3,
        std::cmp::Ordering::Equal => 4,
    };
    let first_letter = if manner == 0 || typed.chars().next() == meant.chars().next() { 0 } else { 3 };
    Some(10 * (distance - 1) + manner + first_letter)
}

/// The ways to read this as two words.
fn splits(key: &str) -> impl Iterator<Item = String> {
    let halves = (1..key.len().min(MAX_LETTERS)).filter_map(|at| key.split_at_checked(at));
    let known = halves.filter(|(first, second)| lexicon::contains(first) && lexicon::contains(second));
    known.map(|(first, second)| format!("{first} {}", lexicon::in_mid_sentence(second)))
}

fn in_case_of(typed: &str, meant: &str) -> String {
    match meant.starts_with(char::is_lowercase) {
        true if typed.starts_with(char::is_uppercase) => capitalised(lexicon::in_mid_sentence(meant)),
        true => lexicon::in_mid_sentence(meant).to_owned(),
        false => meant.to_owned(),
    }
}

/// What the known word at this index may have been typed for.
fn real_words(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let word = &scene.words[index];
    let confused = CONFUSED.into_iter().filter(|group| word.among(group)).flat_map(|group| group.split(' '));
    let confused = confused.filter(|other| !word.is(other) && lexicon::contains(other));
    let confused = confused.map(|other| (if other.len() > 2 { cost::CONFUSED } else { cost::MISTYPED }, other));
    let near = lexicon::spellings().filter_map(|Spelling { written: other, .. }| {
        let price = slip(&word.key, other, 1).filter(|price| word.key.len() > 2 || *price < 4)?;
        // One verb for another makes sense too easily: "if it dies" is not "if it does".
        let is_verb = |word: &str| lexicon::Forms::of(lexicon::stem(word).unwrap_or(word)).is_some();
        (!is_verb(&word.key) || !is_verb(other)).then_some(())?;
        let is_apostrophe = other.replace('\'', "") == word.key.replace('\'', "");
        Some((if is_apostrophe { cost::CONFUSED } else { cost::MISTYPED } + price, other))
    });
    let edit = |span: Span, price: u32, meant: &str| {
        let meant = if word.is("i") { meant.to_owned() } else { in_case_of(word.text, meant) };
        let message = format!("\"{}\" is not understood here", &scene.text[span.clone()]);
        let reason = Reason::new(&codes::NOT_UNDERSTOOD, span, message, format!("did you mean \"{meant}\"?"));
        reason.rewrite(meant, price + 2 * scene.distance(index), Evidence::None)
    };
    let mut edits: Vec<_> = confused.chain(near).map(|(price, meant)| edit(word.span.clone(), price, meant)).collect();
    if let Some(next) = scene.words.get(index + 1) {
        let joined = [word.key.as_str(), &next.key].concat();
        if lexicon::contains(&joined) {
            edits.push(edit(word.span.start..next.span.end, cost::CONFUSED, &joined));
        }
    }
    edits
}
