//! Words that are right by themselves, but doubled, missing, swapped or left over from an earlier wording.

use rift_syntax::codes;
use rift_syntax::text::lexicon::{self, WordClass};

use super::edit::{Edit, Evidence, Reason, cost};
use super::search::{Scene, is_garbled};
use super::words::{Word, extent};

/// In a list of words, these stand for a class of the lexicon.
const VERBS: &str = "VERBS";
const ADJECTIVES: &str = "ADJECTIVES";

const DETERMINERS: &str = "a an the your my its their each all another that this one two up any those";
const THINGS: &str = "unit gear spell card battlefield opponent player rune legend equipment";
/// Words that say so little that one too many is more likely a slip than a meaning.
const FILLERS: &str = "a an the to of at in on for is with your , . :";

/// A small word that is easily dropped, and where it could have stood. An empty list allows any neighbour.
struct Gap {
    word: &'static str,
    after: &'static [&'static str],
    before: &'static [&'static str],
}

/// The likeliest first.
const GAPS: [Gap; 27] = [
    Gap { word: "to", after: &[], before: &[DETERMINERS, "me it them base"] },
    Gap { word: "a", after: &[], before: &[THINGS, ADJECTIVES, "minimum"] },
    Gap { word: "at", after: &["unit units gear i'm"], before: &["a my that battlefields"] },
    Gap { word: "of", after: &["card cards number amount start end top one each control rest"], before: &[] },
    Gap { word: "to", after: &["up equal cost"], before: &[] },
    Gap { word: "the", after: &[], before: &["top start end rest number same additional"] },
    Gap { word: "this", after: &[], before: &["turn"] },
    Gap { word: "turn", after: &["this"], before: &[] },
    Gap { word: "you", after: &["when if unit units while"], before: &[VERBS, "have paid played"] },
    Gap { word: "I", after: &["when if ,"], before: &[VERBS, "have would"] },
    Gap { word: "me", after: &["play give ready buff exhaust return move"], before: &[", + - to"] },
    Gap { word: "at", after: &["look"], before: &[] },
    Gap { word: "from", after: &[THINGS, "cards"], before: &["your"] },
    Gap { word: "in", after: &[THINGS, "cards units"], before: &["your"] },
    Gap { word: "its", after: &["to ignoring"], before: &["owner's cost might"] },
    Gap { word: "your", after: &["to of from in"], before: &["hand trash main base beginning"] },
    Gap { word: "for", after: &[], before: &["each"] },
    Gap { word: "each", after: &["for"], before: &[THINGS, ADJECTIVES] },
    Gap { word: "with", after: &[THINGS, "token tokens units"], before: &["[ energy 1 2 3 4 5 6"] },
    Gap { word: "or", after: &[], before: &["more less fewer defend hold"] },
    Gap { word: "than", after: &["more less might"], before: &[] },
    Gap { word: "have", after: &["i units here"], before: &["+ - ["] },
    Gap { word: ",", after: &[], before: &[VERBS, "if i you it they each your this that then ["] },
    Gap { word: ":", after: &["[e] this me xp"], before: &[VERBS, "["] },
    Gap { word: "to", after: &[], before: &[VERBS] },
    Gap { word: ".", after: &[], before: &[VERBS, "if then when it its you"] },
    Gap { word: "and", after: &[], before: &[VERBS] },
];

pub fn edits(scene: &Scene<'_>) -> Vec<Edit> {
    if !is_garbled(scene.problem) {
        return Vec::new();
    }
    let mut edits = doubled(scene.text, &scene.words);
    for index in scene.suspects() {
        let mut guesses = missing(scene, index);
        guesses.extend(swapped(scene, index).into_iter().chain(stray(scene, index)));
        edits.extend(guesses.into_iter().map(|edit| Edit { cost: edit.cost + 2 * scene.distance(index), ..edit }));
    }
    edits
}

/// Up to three words that are written twice in a row.
pub fn doubled(text: &str, words: &[Word<'_>]) -> Vec<Edit> {
    let repeats = |run: &&[Word<'_>]| {
        let (first, second) = run.split_at(run.len() / 2);
        let can_repeat = |word: &Word<'_>| word.symbol().is_some() && !word.among("[m] [e] [>]") || word.among(". \n");
        let is_words = || first.iter().any(|word| word.is_alphabetic() || word.among("[m] [e] [>] ,"));
        first.iter().zip(second).all(|(a, b)| a.key == b.key) && is_words() && !first.iter().any(can_repeat)
    };
    let edit = |run: &[Word<'_>]| {
        let once = extent(&run[..run.len() / 2]);
        let message = format!("\"{}\" is written twice", &text[once.clone()]);
        let reason = Reason::new(&codes::DOUBLED_WORD, extent(run), message, "once is enough");
        // "A a" may as well be "at a", so it is no likelier than a mistyped word.
        let price = if once.len() <= 2 { cost::MISTYPED } else { cost::DOUBLED };
        reason.rewrite(&text[once], price, Evidence::Certain)
    };
    [2, 4, 6].into_iter().flat_map(|length| words.windows(length)).filter(repeats).map(edit).collect()
}

/// The words that may be missing before the one at this index.
fn missing(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let Some([previous, next]) = index.checked_sub(1).and_then(|first| scene.words.get(first..=index)) else {
        return Vec::new();
    };
    let is_in = |word: &Word<'_>, list: &str| match list {
        VERBS => lexicon::is_verb(&word.key),
        ADJECTIVES => WordClass::Adjective.has(&word.key),
        _ => word.among(list),
    };
    let fits = |word: &Word<'_>, lists: &[&str]| lists.is_empty() || lists.iter().any(|list| is_in(word, list));
    let is_possible = |gap: &Gap| {
        let is_mark = !gap.word.starts_with(char::is_alphabetic);
        let follows_article = previous.among(DETERMINERS) && !previous.among("this each one up");
        let is_open = !previous.among(", . : [") || !is_mark && !previous.is("[");
        fits(previous, gap.after) && fits(next, gap.before) && is_open && !follows_article && !previous.is(gap.word)
    };
    let edit = |(rank, gap): (u32, &Gap)| {
        let (span, written) = match gap.word.starts_with(char::is_alphabetic) {
            true => (next.span.start..next.span.start, format!("{} ", gap.word)),
            false => (previous.span.end..previous.span.end, gap.word.to_owned()),
        };
        // A capital says where a sentence was meant to begin.
        let is_new_sentence = next.is_capitalised() && lexicon::in_mid_sentence(next.text) != next.text;
        let price = if is_new_sentence && matches!(gap.word, "." | ":") { 0 } else { 1 + rank / 3 };
        let message = format!("something is missing between \"{}\" and \"{}\"", previous.text, next.text);
        let label = format!("is it \"{}\"?", gap.word);
        let reason = Reason::new(&codes::NOT_UNDERSTOOD, previous.span.start..next.span.end, message, label);
        reason.rewrite(written, cost::MISSING + price, Evidence::None).at(span)
    };
    (0..).zip(&GAPS).filter(|(_, gap)| is_possible(gap)).map(edit).collect()
}

/// The word at this index, exchanged with the next.
fn swapped(scene: &Scene<'_>, index: usize) -> Option<Edit> {
    let pair @ [first, second] = scene.words.get(index..index + 2)? else { return None };
    if !pair.iter().all(|word| word.is_alphabetic() || word.is_digits() || word.symbol().is_some()) {
        return None;
    }
    let meant = format!("{} {}", second.text, lexicon::in_mid_sentence(first.text));
    let message = format!("\"{}\" is not understood in this order", &scene.text[extent(pair)]);
    let reason = Reason::new(&codes::NOT_UNDERSTOOD, extent(pair), message, format!("did you mean \"{meant}\"?"));
    Some(reason.rewrite(meant, cost::SWAPPED, Evidence::None))
}

/// The word at this index, left out. The last of a sentence stays, since more was probably meant to follow.
fn stray(scene: &Scene<'_>, index: usize) -> Option<Edit> {
    let [word, next] = scene.words.get(index..index + 2)? else { return None };
    if !word.among(FILLERS) || word.is_alphabetic() && next.among(". ,") {
        return None;
    }
    let message = format!("\"{}\" is not understood before \"{}\"", word.text, next.text);
    let blame = scene.words[index.saturating_sub(1)].span.start..next.span.end;
    let reason = Reason::new(&codes::NOT_UNDERSTOOD, blame, message, format!("is \"{}\" one too many?", word.text));
    Some(reason.rewrite("", cost::STRAY, Evidence::None).at(word.span.clone()))
}
