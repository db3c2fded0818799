//! Every word counts: deleting one, or swapping it for another of its class, changes a card's IR or is refused.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::grammar::tidy;
use crate::sample::{Sample, one_line};
use crate::search::{Fault, Verdict, hold};
use crate::{pattern, rows};

/// Words that can stand in one another's place.
const CLASSES: [&str; 21] = [
    "a an another each all every any no the that this one two",
    "one two three",
    "first second next last",
    "friendly enemy other",
    "your their my its opponent's",
    "you they I",
    "it them me this",
    "player opponent",
    "is was isn't wasn't",
    "are were aren't weren't",
    "have had haven't has hasn't",
    "do don't did didn't",
    "can can't may must would",
    "and or then but",
    "if unless while when until",
    "more less fewer most least",
    "to from at in on with without for by of among during",
    "here there",
    "hand trash deck base battlefield banishment board",
    "unit gear spell card rune legend token ability",
    "units gear spells cards runes legends tokens abilities",
];

/// Each verb can be swapped for another in the same form, or put in another tense.
const VERBS: [[&str; 3]; 24] = [
    ["attack", "attacks", "attacked"],
    ["banish", "banishes", "banished"],
    ["buff", "buffs", "buffed"],
    ["choose", "chooses", "chosen"],
    ["conquer", "conquers", "conquered"],
    ["control", "controls", "controlled"],
    ["defend", "defends", "defended"],
    ["die", "dies", "died"],
    ["discard", "discards", "discarded"],
    ["draw", "draws", "drawn"],
    ["exhaust", "exhausts", "exhausted"],
    ["gain", "gains", "gained"],
    ["heal", "heals", "healed"],
    ["hold", "holds", "held"],
    ["kill", "kills", "killed"],
    ["move", "moves", "moved"],
    ["own", "owns", "owned"],
    ["play", "plays", "played"],
    ["ready", "readies", "readied"],
    ["recall", "recalls", "recalled"],
    ["recycle", "recycles", "recycled"],
    ["reveal", "reveals", "revealed"],
    ["spend", "spends", "spent"],
    ["stun", "stuns", "stunned"],
];

/// One word changed, in lower case. `new` is empty if it was deleted.
struct Change {
    before: String,
    old: String,
    new: String,
    after: String,
}

/// A row of `synonyms.txt`.
struct Synonyms {
    before: Regex,
    words: Vec<&'static str>,
    after: Regex,
}

#[test]
fn every_word_counts() {
    hold(judge, 30);
}

fn judge(sample: &Sample) -> Verdict {
    let mut verdict = Verdict::default();
    let Some(meaning) = sample.meaning(&sample.texts()) else { return verdict };
    for (texts, change) in sample.variants(changes).into_iter().filter(|(_, change)| !change.keeps_the_meaning()) {
        verdict.claims += 1;
        if sample.meaning(&texts).as_ref() == Some(&meaning) {
            let kind = format!("\"{}\" can be changed to \"{}\"", change.old, change.new);
            verdict.faults.push(Fault { kind, evidence: format!("has the same IR as: {}", one_line(&texts)) });
        }
    }
    verdict
}

fn changes(text: &str) -> Vec<(String, Change)> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[[^\]]*\]|[+-]?\d+|[a-z][a-z'-]*"));
    let text = text.replace('’', "'");
    let mut changes = Vec::new();
    for word in WORD.find_iter(&text) {
        let (before, old, after) = (&text[..word.start()], word.as_str().to_lowercase(), &text[word.end()..]);
        for new in alternatives(&old) {
            let changed = tidy(&[before, &new, after].concat());
            let [before, new, after] = [before, &new, after].map(str::to_lowercase);
            changes.push((changed, Change { before, old: old.clone(), new, after }));
        }
    }
    changes
}

fn alternatives(word: &str) -> Vec<String> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+"));
    let tenses =
        VERBS.into_iter().flat_map(|[plain, third_person, past]| [vec![plain, past], vec![third_person, past]]);
    let classes = CLASSES.iter().map(|class| class.split(' ').collect::<Vec<_>>());
    let classes = classes.chain(tenses).chain((0..3).map(|form| VERBS.map(|verb| verb[form]).into()));
    let own = classes.filter(|class| class.iter().any(|other| other.eq_ignore_ascii_case(word)));
    let mut words: Vec<_> = own.flatten().chain([""]).map(str::to_owned).collect();
    if let Some(number) = NUMBER.find(word).and_then(|digits| digits.as_str().parse::<u32>().ok()) {
        words.extend([number + 1, number.saturating_sub(1)].map(|it| NUMBER.replace(word, it.to_string()).into()));
        words.extend(word.strip_prefix('+').map(|rest| format!("-{rest}")));
        words.extend(word.strip_prefix('-').map(|rest| format!("+{rest}")));
    }
    words.retain(|other| !other.eq_ignore_ascii_case(word));
    words.sort();
    words.dedup();
    words
}

impl Change {
    fn keeps_the_meaning(&self) -> bool {
        static TABLE: LazyLock<Vec<Synonyms>> = LazyLock::new(|| {
            let read = |row: &'static str| {
                let slot = pattern(r"\{[^}|]*\|[^}]*\}").find(row).unwrap();
                let (before, after) = (&row[..slot.start()], &row[slot.end()..]);
                let words = slot.as_str().trim_matches(['{', '}']);
                let (before, after) = (pattern(&format!("(?m){before}\\z")), pattern(&format!("(?m)\\A{after}")));
                Synonyms { before, words: words.split('|').collect(), after }
            };
            rows(include_str!("synonyms.txt")).map(read).collect()
        });
        TABLE.iter().any(|row| {
            [&self.old, &self.new].iter().all(|word| row.words.contains(&word.as_str()))
                && row.before.is_match(&self.before)
                && row.after.is_match(&self.after)
        })
    }
}
