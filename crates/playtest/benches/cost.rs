//! How near `rift cost` comes to the costs of printed cards, each left out of its own comparison.
//!
//! `cargo bench -p rift-playtest --bench cost -- POOL [SEED [CARDS [GAMES]]]` draws that many units and spells, 60
//! unless told otherwise. `all` in place of CARDS takes every card that has a cost, and gives the places of the banned
//! ones among them. Each report is a line of JSON on standard output, and the totals go to standard error.

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use rift_compiler::set::{Entry, Set};
use rift_deck::{Bans, Catalog};
use rift_ir::CardType;
use rift_playtest::{CardPool, CostReport, StudyOptions, Verdict};

const CHEAPER: u32 = 3;

#[expect(clippy::disallowed_methods, reason = "a benchmark is given its cards on the command line")]
fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let Some(path) = arguments.first() else {
        eprintln!("skipped: give the file of the printed cards after `--`");
        return Ok(());
    };
    let number = |nth: usize, usual: u64| arguments.get(nth).map_or(Ok(usual), |it| it.parse());
    let options =
        StudyOptions { seed: number(1, 1)?, most_games: number(3, StudyOptions::GAMES)?, bot: StudyOptions::BOT };
    let (set, bans) = (Set::new(&rift_disk::load(&[PathBuf::from(path)], &[])?), Bans::read(Bans::BUILT_IN)?);
    let mut cards: Vec<&Entry> = set.checked().filter(|it| it.header().cost.is_some()).collect();
    let is_all = arguments.get(2).is_some_and(|it| it == "all");
    if !is_all {
        cards.retain(|it| it.header().is(CardType::Unit) || it.header().is(CardType::Spell));
        fastrand::Rng::with_seed(options.seed).shuffle(&mut cards);
        cards.truncate(number(2, 60)?.try_into()?);
    }

    let (pool, mut reports, mut longest) = (CardPool::new(&set, &bans), Vec::new(), 0.0_f64);
    let mut cheaper = Vec::new();
    for card in cards {
        let start = Instant::now();
        let Ok(mut study) = pool.study(&card.name(), options).inspect_err(|error| eprintln!("skipped: {error}")) else {
            continue;
        };
        study.finish(None, &|_| {})?;
        longest = longest.max(start.elapsed().as_secs_f64());
        let report = study.report();
        // No game depends on the printed cost, so the same ones judge the cheaper card.
        cheaper.extend(report.cost.checked_sub(CHEAPER).map(|cost| study.report_at(cost)));
        println!("{}", serde_json::to_string(&report)?);
        reports.push(report);
    }
    let count = |test: &dyn Fn(&CostReport) -> bool| reports.iter().filter(|it| test(it)).count();
    eprintln!("{} cards, {} games", reports.len(), reports.iter().map(|it| it.games).sum::<u64>());
    eprintln!("best cost within 1 of the printed: {}", count(&|it| it.fair_energy.best.abs_diff(it.cost) <= 1));
    eprintln!("  from similar cards alone: {}", count(&|it| it.from_similar_cards.best.abs_diff(it.cost) <= 1));
    let by_games = count(&|it| it.from_games.is_some_and(|range| range.best.abs_diff(it.cost) <= 1));
    eprintln!("  from games alone: {by_games}");
    for verdict in [Verdict::Weak, Verdict::Fair, Verdict::Strong, Verdict::Unclear] {
        eprintln!("{}: {}", verdict.word(), count(&|it| it.verdict == verdict));
    }
    let strong = cheaper.iter().filter(|it| it.verdict == Verdict::Strong).count();
    eprintln!("strong when {CHEAPER} cheaper: {strong} of {}", cheaper.len());
    eprintln!(
        "  from similar cards alone: {}",
        cheaper.iter().filter(|it| it.cost < it.from_similar_cards.low).count()
    );
    eprintln!("longest study: {longest:.1} s");
    if is_all {
        let banned = bans.cards(&Catalog::new(&set));
        reports.sort_by(|a, b| b.bargain().total_cmp(&a.bargain()));
        for (report, place) in reports.iter().zip(1..).filter(|(it, _)| banned.contains(&it.card)) {
            eprintln!("banned, in place {place}: {} ({:+.1})", report.card, report.bargain());
        }
    }
    Ok(())
}
