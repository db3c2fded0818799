//! An accepted ability has an effect in some game, or draws a warning: from `rift check`, or from `rift test` for a
//! part that no probe reaches.

use std::sync::LazyLock;

use regex_lite::Regex;
use rift_engine::{Answer, Library, Question};
use rift_scenario::{Script, Session};

use crate::games::{self, Lines};
use crate::pattern;
use crate::sample::{Meaning, Sample};
use crate::search::{Fault, Verdict, hold};

/// At how many points of a game its boards are compared.
const LOOKS: usize = 16;

#[test]
fn an_accepted_ability_has_an_effect() {
    hold(judge, 20);
}

#[test]
fn going_on_the_chain_and_choosing_are_no_effect() {
    let board = ["given you have \"Specimen\" in hand", "given opponent has a 2 [M] unit as foe at base"];
    let game = [board, ["you play \"Specimen\" choosing foe", "resolve"]].concat();
    let game: Lines = game.into_iter().map(str::to_owned).collect();
    for (verb, has_effect) in [("stun", true), ("ready", false)] {
        let sample = Sample::new(&format!("Unit: When you play me, {verb} an enemy unit."));
        let meaning = sample.meaning(&sample.texts()).unwrap();
        assert_eq!(goes_otherwise(&sample, [&meaning, &Meaning::default()], &game), has_effect, "{verb}");
    }
}

#[test]
fn random_games_show_an_effect_only_where_there_is_one() {
    for (card, has_effect) in [
        ("Unit: Your spells cost [1] less.", true),
        ("Unit: When you play a spell, draw 1 if you have 90 or more XP.", false),
        ("Spell: Kill a unit if you have 90 or more XP.", false),
    ] {
        let sample = Sample::new(card);
        let meaning = sample.meaning(&sample.texts()).unwrap();
        let shows_it = |game: Lines| goes_otherwise(&sample, [&meaning, &Meaning::default()], &game);
        assert_eq!(random_games(&sample, &meaning, &[]).any(shows_it), has_effect, "{card}");
    }
}

fn judge(sample: &Sample) -> Verdict {
    let mut verdict = Verdict::default();
    let Some(meaning) = sample.meaning(&sample.texts()).filter(|_| sample.entry().diagnostics().is_empty()) else {
        return verdict;
    };
    let (tests, probed) = (games::tests(sample), LazyLock::new(|| games::probed(sample)));
    for (texts, ability) in sample.variants(without_each_ability) {
        // If the rest cannot stand without it, it does something for them.
        let Some(without) = sample.meaning(&texts).filter(|_| needs_a_game(&ability)) else { continue };
        verdict.claims += 1;
        let shows_it = |game: &Lines| goes_otherwise(sample, [&meaning, &without], game);
        if !(tests.iter().any(shows_it)
            || probed.probes.iter().any(shows_it)
            || !probed.unreached.is_empty()
            || random_games(sample, &meaning, &probed.probes).any(|game| shows_it(&game)))
        {
            let kind = "every part counts as executed, but no game differs";
            let probes: String = probed.probes.iter().map(|game| format!("\nprobe: {}", game.join("; "))).collect();
            verdict.faults.push(Fault { kind: kind.to_owned(), evidence: format!("no effect: {ability}{probes}") });
        }
    }
    verdict
}

fn random_games(sample: &Sample, meaning: &Meaning, probes: &[Lines]) -> impl Iterator<Item = Lines> {
    games::starts(sample, probes).into_iter().filter_map(|(start, seed)| {
        let library = games::library(sample, meaning, &start);
        let mut session = games::play(&library, &start)?;
        games::play_on(&mut session, seed);
        Some(session.lines())
    })
}

/// The text without each of its lines, and that line. Modes go with the line that leads to them.
fn without_each_ability(text: &str) -> Vec<(String, String)> {
    let lines: Vec<_> = text.lines().collect();
    let abilities: Vec<_> = lines.chunk_by(|_, next| next.starts_with("- ")).map(|lines| lines.join("\n")).collect();
    let without = |index: usize| [&abilities[..index], &abilities[index + 1..]].concat().join("\n");
    (0..abilities.len()).map(|index| (without(index), abilities[index].clone())).collect()
}

/// A bare keyword does what its definition says, and a rule for decks has had its effect before any game begins.
fn needs_a_game(ability: &str) -> bool {
    static EXEMPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\[[^\]]*\],? ?)+$|^Your deck can\b"));
    !EXEMPT.is_match(ability)
}

/// Whether a game comes to something else with one meaning than with the other, leaving the chain aside.
fn goes_otherwise(sample: &Sample, meanings: [&Meaning; 2], game: &[String]) -> bool {
    let libraries = meanings.map(|meaning| games::library(sample, meaning, game));
    let fitted = libraries.each_ref().map(|library| fit(library, game));
    let after = |end: usize| {
        let lines = |side: usize| fitted[side][..end].iter().flatten().cloned().collect::<Lines>();
        games::play(&libraries[0], &lines(0)).zip(games::play(&libraries[1], &lines(1)))
    };
    let off_the_chain = |session| games::happenings(session).into_iter().filter(|line| !is_about_the_chain(line));
    // An expectation may be about what no board shows, such as what a player can see.
    let fails_in_one = |(index, line): (usize, &String)| {
        line.starts_with("expect") && !is_about_the_chain(line) && fitted[0][index] != fitted[1][index]
    };
    let set_up = game.iter().rposition(|line| line.starts_with("given")).map_or(0, |last| last + 1);
    let mut points = (set_up..=game.len()).rev().step_by((game.len() - set_up) / LOOKS + 1).filter_map(after);
    let end = after(game.len());
    end.as_ref().is_some_and(|(one, other)| !off_the_chain(one).eq(off_the_chain(other)))
        || game.iter().enumerate().any(fails_in_one)
        || points.any(|(one, other)| at_rest(sample, &one).zip(at_rest(sample, &other)).is_some_and(|(a, b)| a != b))
}

/// What can be played of each line. A card that lacks an ability asks for less, so answers that do not fit are cut.
fn fit(library: &Library, game: &[String]) -> Vec<Option<String>> {
    let mut fitted: Vec<_> = game.iter().cloned().map(Some).collect();
    loop {
        let script = Script::parse(&fitted.iter().flatten().collect::<Vec<_>>()).unwrap();
        let at_fault = Session::start(library, &script).err().and_then(|failure| failure.line);
        let Some(line) = at_fault.and_then(|at| fitted.iter_mut().filter(|line| line.is_some()).nth(at)) else {
            return fitted;
        };
        let cut = |text: String| Some(text.rsplit_once(" choosing ").or(text.rsplit_once(" paying "))?.0.to_owned());
        *line = line.take().and_then(cut);
    }
}

/// The board and what can be done, if the chain is empty. That the card itself can be played or used is no effect yet.
fn at_rest(sample: &Sample, session: &Session<'_>) -> Option<(String, Vec<Answer>)> {
    let game = session.game();
    let decision = game.decision().filter(|it| matches!(it.question, Question::Priority) && game.chain_len() == 0)?;
    let is_of_others = |option: &Answer| match *option {
        Answer::Play { card } | Answer::Activate { source: card, .. } => {
            game.card(game.at(card.slot).printed).name != sample.name
        }
        _ => true,
    };
    let board = session.board().split("\nchain: ").next()?.to_owned();
    Some((board, decision.options.iter().copied().filter(is_of_others).collect()))
}

fn is_about_the_chain(line: &str) -> bool {
    ["chain", " resolves", " is withdrawn", "sets up a delayed ability"].iter().any(|words| line.contains(words))
}
