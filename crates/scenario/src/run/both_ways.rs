//! A test runs with a trace, and so without the engine's short cuts. Bots take them, so a test that has passed is played
//! again with them, and has to go the same way.

use rift_engine::{Answer, Game};

use crate::table::{Aliases, View};

/// A comparison reads every object, so a game with more than this is compared only every few answers, and at its end.
const OBJECTS_AN_ANSWER: usize = 200;

/// Gives some answers to a game that has not started, with and without short cuts.
pub(super) fn compare<'l>(mut fast: Game<'l>, answers: &[Answer], aliases: &Aliases) -> Result<(), String> {
    let mut traced = fast.clone();
    traced.start_trace();
    let mut outcomes = [&mut traced, &mut fast].map(rift_interpreter::start);
    let mut answers = answers.iter().copied();
    loop {
        let is_due = answers.len().is_multiple_of(1 + fast.objects().len() / OBJECTS_AN_ANSWER);
        let fault = outcomes.iter().find_map(|it| it.as_ref().err().map(ToString::to_string));
        let broken = is_due.then(|| fast.broken_invariant()).flatten().or(fault);
        if broken.is_some() || (is_due && fast.outline() != traced.outline()) {
            let [without, with] = [&traced, &fast].map(|game| View { game, aliases }.report());
            let broken = broken.map_or(String::new(), |broken| format!(" ({broken})"));
            return Err(format!(
                "this passes, but the game goes wrong with the short cuts that bots take{broken}, which is a defect in \
                 rift\n\nWithout them:\n{without}\n\nWith them:\n{with}"
            ));
        }
        let Some(answer) = answers.next() else { return Ok(()) };
        // A traced game numbers its tokens differently, so an answer is known by its place.
        let place = offered(&traced).iter().position(|&option| option == answer);
        let same = place.and_then(|place| offered(&fast).get(place).copied()).unwrap_or(answer);
        traced.take_trace();
        outcomes = [rift_interpreter::answer(&mut traced, answer), rift_interpreter::answer(&mut fast, same)];
    }
}

fn offered(game: &Game<'_>) -> Vec<Answer> {
    game.decision().into_iter().flat_map(|it| it.options.iter().copied()).chain(game.resource_options()).collect()
}
