//! "Y unless they X": each payer is asked in turn order (303.2.a), and then the effect happens or does not.

use rift_engine::{Answer, Cursor, Game, Question};
use rift_ir::{Cost, Effect, Payers, Players};

use crate::{run, stage};

/// The parts of an `Effect::Unless`.
pub(crate) struct Unless<'l> {
    pub payers: &'l Players,
    pub needs: Payers,
    pub cost: &'l Cost,
    pub effect: &'l Effect,
}

/// What the payers have done so far, as bits of the cursor's stage.
const SOME_PAID: u32 = 1 << 2;
const SOME_DECLINED: u32 = 1 << 3;

pub(crate) fn step<'l>(
    game: &mut Game<'l>,
    mut cursor: Cursor<'l>,
    unless: Unless<'l>,
    answer: Option<Answer>,
) -> bool {
    if cursor.stage == stage::READY {
        cursor.pending = game.in_turn_order(game.scope().players(unless.payers), game.first_of(None)).into_vec();
        cursor.stage = stage::RESUMED;
    }
    let Some(payer) = cursor.pending.first().and_then(|payer| payer.entity.player()) else {
        let is_stopped = cursor.stage & SOME_PAID != 0
            && match unless.needs {
                Payers::All => cursor.stage & SOME_DECLINED == 0,
                Payers::Any => true,
            };
        if !is_stopped {
            run(game, unless.effect);
        }
        return true;
    };
    let payable = game.scope().performed_by(payer).can_pay(unless.cost);
    // 445.1.b
    let is_free = || game.scope().performed_by(payer).is_free(unless.cost);
    let Some(answer) = answer.or_else(|| is_free().then_some(Answer::Yes)) else {
        game.push(cursor);
        game.ask_whether(payer, Question::May, game.running(), payable);
        return false;
    };
    let pays = payable && answer == Answer::Yes;
    cursor.pending.remove(0);
    cursor.stage |= if pays { SOME_PAID } else { SOME_DECLINED };
    game.push(cursor);
    if pays {
        game.perform_as(payer);
        game.pay(unless.cost);
    }
    false
}
