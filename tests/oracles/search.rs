//! Puts an oracle to stored and generated cards.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::grammar;
use crate::sample::{STORED, Sample};

/// What an oracle has to say about one card.
#[derive(Default)]
pub struct Verdict {
    /// How many claims it could put to the test. A card that is refused allows few or none.
    pub claims: u32,
    pub faults: Vec<Fault>,
}

pub struct Fault {
    /// Faults of one kind are listed together.
    pub kind: String,
    pub evidence: String,
}

pub type Oracle = fn(&Sample) -> Verdict;

/// Tries `cases` stored cards and as many generated ones, and shrinks the first that fails. With `RIFT_FUZZ_ALL` it
/// tries every stored card, and lists every fault.
pub fn hold(oracle: Oracle, cases: u32) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u32>().unwrap());
    let cases = setting("RIFT_FUZZ_CASES").unwrap_or(cases);
    let rng_seed = RngSeed::Fixed(setting("RIFT_FUZZ_SEED").unwrap_or(1).into());
    let config = Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    let claims = if std::env::var_os("RIFT_FUZZ_ALL").is_some() {
        let mut runner = TestRunner::new(config);
        let generated = (0..cases).map(|_| grammar::cards().new_tree(&mut runner).unwrap().current());
        list_all(oracle, STORED.iter().cloned().chain(generated))
    } else {
        find_first(oracle, select(&STORED[..]).no_shrink(), config.clone())
            + find_first(oracle, grammar::cards(), config)
    };
    assert!(claims >= cases / 2, "only {claims} claims were tested on {cases} generated cards: too many are refused");
}

fn find_first(oracle: Oracle, samples: impl Strategy<Value = Sample>, config: Config) -> u32 {
    let claims = Cell::new(0);
    let outcome = TestRunner::new(config).run(&samples, |sample| {
        let verdict = oracle(&sample);
        claims.set(claims.get() + verdict.claims);
        let faults: String = verdict.faults.iter().map(|it| format!("{}\n{}\n", it.kind, it.evidence)).collect();
        if faults.is_empty() { Ok(()) } else { Err(TestCaseError::fail(faults)) }
    });
    outcome.map_or_else(|failure| panic!("{failure}"), |()| claims.get())
}

fn list_all(oracle: Oracle, samples: impl Iterator<Item = Sample>) -> u32 {
    let (mut cards, mut claims) = (0, 0);
    let mut kinds: BTreeMap<String, BTreeSet<(usize, String)>> = BTreeMap::new();
    for sample in samples {
        // A stack overflow cannot be caught, and this then names its card.
        eprintln!("{sample:?}");
        let verdict = catch_unwind(AssertUnwindSafe(|| oracle(&sample))).unwrap_or_else(|payload| {
            let evidence = payload.downcast_ref::<String>().cloned().unwrap_or_default();
            Verdict { claims: 0, faults: vec![Fault { kind: "a panic".to_owned(), evidence }] }
        });
        (cards, claims) = (cards + 1, claims + verdict.claims);
        for Fault { kind, evidence } in verdict.faults {
            let entry = format!("  {sample:?}\n    {}\n", evidence.replace('\n', "\n    "));
            kinds.entry(kind).or_default().insert((entry.len(), entry));
        }
    }
    for (kind, entries) in &kinds {
        let shortest_first: String = entries.iter().map(|(_, entry)| entry.as_str()).collect();
        println!("== {kind} ({})\n{shortest_first}", entries.len());
    }
    println!("{claims} claims were tested on {cards} cards.");
    assert!(kinds.is_empty(), "{} faults of {} kinds", kinds.values().map(BTreeSet::len).sum::<usize>(), kinds.len());
    claims
}
