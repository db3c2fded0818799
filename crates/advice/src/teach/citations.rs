//! The Core Rules that say where a keyword can stand and what a game action applies to.

use rift_ir::cite;
use rift_syntax::text::lexicon;

use super::search::Scene;
use rift_text::ProblemKind;

const ACTIONS: [(&str, &str); 21] = [
    ("draw", cite::DRAW),
    ("exhaust", cite::EXHAUST),
    ("ready", cite::READY),
    ("recycle", cite::RECYCLE),
    ("deal", cite::DEAL),
    ("heal", cite::HEAL),
    ("play", cite::PLAY),
    ("move", cite::MOVE),
    ("hide", cite::HIDE),
    ("discard", cite::DISCARD),
    ("stun", cite::STUN),
    ("reveal", cite::REVEAL),
    ("counter", cite::COUNTER),
    ("buff", cite::BUFF),
    ("banish", cite::BANISH),
    ("kill", cite::KILL),
    ("channel", cite::CHANNEL),
    ("attach", cite::ATTACH),
    ("detach", cite::DETACH),
    ("empower", cite::EMPOWER),
    ("disempower", cite::DISEMPOWER),
];

/// The rule that a problem breaks.
pub fn rule(scene: &Scene<'_>) -> Option<&'static str> {
    // A keyword of several words is known by its first.
    let look_up = |table: &[(&str, &'static str)], key: &str| {
        let is_meant = |name: &str| name.split([' ', '-']).next().is_some_and(|first| first.eq_ignore_ascii_case(key));
        table.iter().find(|(name, _)| is_meant(name)).map(|&(_, rule)| rule)
    };
    match scene.problem.kind {
        ProblemKind::KeywordOnWrongType | ProblemKind::KeywordParameter => {
            scene.words[scene.marked.clone()].iter().find_map(|word| look_up(cite::KEYWORD_RULES, &word.key))
        }
        ProblemKind::WrongObject if scene.problem.message.ends_with("this counter") => Some(cite::COUNTERS),
        ProblemKind::WrongObject => {
            let clause = scene.words[..scene.marked.start].iter().rev().take_while(|word| !word.among(". , : and"));
            clause.into_iter().find_map(|word| look_up(&ACTIONS, lexicon::stem(&word.key).unwrap_or(&word.key)))
        }
        ProblemKind::NoLocation => Some(cite::KINDS_OF_LOCATION),
        ProblemKind::TokenMismatch => Some(cite::STANDARD_TOKENS),
        _ => None,
    }
}
