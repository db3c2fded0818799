//! The words of tests, for a game that is not a test.

use rift_engine::{Answer, Decision, Game};

use crate::table::{Aliases, View};

/// Who is being asked what.
pub fn describe_decision<'l>(game: &Game<'l>, decision: &Decision<'l>) -> String {
    View { game, aliases: &Aliases::default() }.asking(decision)
}

/// One option of the pending decision.
pub fn describe_answer(game: &Game<'_>, answer: Answer) -> String {
    View { game, aliases: &Aliases::default() }.option_label(answer)
}
