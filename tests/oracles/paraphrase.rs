//! Wordings that mean the same play alike.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::games::{self, Lines};
use crate::grammar::tidy;
use crate::sample::{Meaning, Sample, one_line};
use crate::search::{Fault, Verdict, hold};
use crate::{pattern, rows};

/// An entry of `paraphrases.txt`.
struct Rewrite {
    name: &'static str,
    from: Regex,
    to: &'static str,
    /// It does not hold if this is found in the matched words or in the rest of the text.
    unless: Option<Regex>,
    /// Nor if this is found anywhere in the text.
    never: Option<Regex>,
}

#[test]
fn paraphrases_play_alike() {
    hold(judge, 60);
}

#[test]
fn wordings_that_differ_are_told_apart() {
    for (card, other) in [
        ("Spell: Stun all enemy units.", "Stun all units."),
        ("Spell: Kill a unit, then draw 1 for each enemy unit.", "Draw 1 for each enemy unit, then kill a unit."),
        ("Unit: When you stun an enemy unit, draw 1.", "When an enemy unit is stunned, draw 1."),
    ] {
        let sample = Sample::new(card);
        let meanings = [sample.texts(), [other.to_owned(), String::new()]].map(|it| sample.meaning(&it).unwrap());
        assert!(difference(&sample, &meanings).is_some(), "{card}");
    }
}

fn judge(sample: &Sample) -> Verdict {
    let mut verdict = Verdict::default();
    let Some(meaning) = sample.meaning(&sample.texts()) else { return verdict };
    for (texts, name) in sample.variants(paraphrases) {
        let Some(other) = sample.meaning(&texts) else { continue };
        verdict.claims += 1;
        if other != meaning
            && let Some(game) = difference(sample, &[meaning.clone(), other])
        {
            let evidence = format!("plays otherwise than: {}\n{game}", one_line(&texts));
            verdict.faults.push(Fault { kind: name.to_owned(), evidence });
        }
    }
    verdict
}

/// The text with each rewrite made in each place, and the name of the rewrite.
fn paraphrases(text: &str) -> Vec<(String, &'static str)> {
    static REWRITES: LazyLock<Vec<Rewrite>> = LazyLock::new(|| read_rewrites(include_str!("paraphrases.txt")));
    let mut paraphrases = Vec::new();
    let is_found = |regex: &Option<Regex>, text| regex.as_ref().is_some_and(|regex| regex.is_match(text));
    for Rewrite { name, from, to, unless, never } in REWRITES.iter() {
        for found in from.captures_iter(text) {
            let words = found.get(0).unwrap();
            if !is_found(unless, &text[words.start()..]) && !is_found(never, text) {
                let mut new = text[..words.start()].to_owned();
                found.expand(to, &mut new);
                paraphrases.push((tidy(&(new + &text[words.end()..])), *name));
            }
        }
    }
    paraphrases
}

fn read_rewrites(table: &'static str) -> Vec<Rewrite> {
    let (mut name, mut shorthands, mut rewrites) = ("", Vec::<(&str, String)>::new(), Vec::<Rewrite>::new());
    for (key, value) in rows(table).map(|row| row.split_once(": ").unwrap()) {
        let spelled_out = shorthands.iter().rev().fold(value.to_owned(), |it, (short, long)| it.replace(short, long));
        let regex = || pattern(&format!("(?m){spelled_out}"));
        match key {
            "name" => name = value,
            "from" => rewrites.push(Rewrite { name, from: regex(), to: "", unless: None, never: None }),
            "to" => rewrites.last_mut().unwrap().to = value,
            "unless" => rewrites.last_mut().unwrap().unless = Some(regex()),
            "never" => rewrites.last_mut().unwrap().never = Some(regex()),
            shorthand => shorthands.push((shorthand, format!("(?:{spelled_out})"))),
        }
    }
    rewrites
}

/// A game that goes otherwise with one meaning than with the other.
fn difference(sample: &Sample, meanings: &[Meaning; 2]) -> Option<String> {
    let starts = games::starts(sample, &games::probed(sample).probes);
    starts.into_iter().find_map(|(start, seed)| difference_from(sample, meanings, &start, seed))
}

fn difference_from(sample: &Sample, meanings: &[Meaning; 2], start: &Lines, seed: u64) -> Option<String> {
    let [(lines, one), (_, other)] = meanings.each_ref().map(|meaning| {
        let library = games::library(sample, meaning, start);
        let Some(mut session) = games::play(&library, start) else {
            return (start.clone(), vec!["these lines cannot be played".to_owned()]);
        };
        games::play_on(&mut session, seed);
        (session.lines(), games::happenings(&session))
    });
    // One wording may ask more questions, and so get less far with as many answers.
    let at = one.iter().zip(&other).position(|(one, other)| one != other)?;
    let [lead, one, other] = [&one[at.saturating_sub(3)..at], &one[at..=at], &other[at..=at]].map(|it| it.join("; "));
    Some(format!("after: {lead}\nthe card: {one}\nthe paraphrase: {other}\nin the game: {}", lines.join("; ")))
}
