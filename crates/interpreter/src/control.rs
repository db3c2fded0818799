//! The effects that hold other effects: sequences, branches and loops.

use rift_engine::{Cursor, Game, Things};
use rift_ir::{Amount, Effect, Meter, Var};

use crate::{action, question, resume, run, stage};

/// Takes one step of an effect whose choices are made. Returns whether it took effect.
pub(crate) fn step<'l>(game: &mut Game<'l>, mut cursor: Cursor<'l>) -> bool {
    match cursor.effect {
        Effect::Sequence { effects } => effects.iter().rev().for_each(|effect| run(game, effect)),
        Effect::If { condition, then, otherwise } => {
            let branch = if game.scope().holds(condition) { Some(then) } else { otherwise.as_ref() };
            branch.into_iter().for_each(|effect| run(game, effect));
        }
        Effect::Modes { modes, .. } => {
            for mode in modes.iter().rev() {
                if game.is_chosen(mode) {
                    run(game, mode);
                }
            }
        }
        Effect::Record { effect, binds } => {
            game.begin_recording(binds);
            run(game, effect);
        }
        Effect::By { players, first, effect } => {
            if cursor.stage == stage::READY {
                cursor.pending = game.in_turn_order(game.scope().players(players), game.first_of(*first));
            }
            return repeat(game, cursor, effect, Round::Performer);
        }
        Effect::ForEach { each, var, effect } => {
            if cursor.stage == stage::READY {
                cursor.pending = game.scope().each_of(each);
                if is_played_by_owner(effect, *var) {
                    game.sort_by_owner(&mut cursor.pending);
                }
            }
            return repeat(game, cursor, effect, Round::Variable(*var));
        }
        Effect::Times { times, effect } => {
            if cursor.stage == stage::READY {
                let (scope, most) = (game.scope(), MOST_TIMES);
                cursor.pending = Things::from_elem(scope.decider().into(), scope.count(times).min(most));
            }
            return repeat(game, cursor, effect, Round::Plain);
        }
        Effect::May { .. }
        | Effect::Costed { .. }
        | Effect::Unless { .. }
        | Effect::Either { .. }
        | Effect::Create { .. }
        | Effect::AddLegend { .. }
        | Effect::Name { .. }
        | Effect::Vote { .. }
        | Effect::Lose { meter: Meter::Xp, amount: Amount::Any { .. } }
        | Effect::Pay { .. } => return question::step(game, cursor),
        _ => return action::step(game, cursor),
    }
    true
}

/// "Its owner plays it": the players then take their rounds in turn order (303.2.a).
fn is_played_by_owner(round: &Effect, card: Var) -> bool {
    let owner =
        rift_ir::Selector::Of { link: rift_ir::Link::Owner, of: Box::new(rift_ir::Selector::Bound { var: card }) };
    matches!(round, Effect::By { players, effect, .. } if *players == owner && matches!(**effect, Effect::Play { .. }))
}

/// More rounds than the engine lets a game run without a decision, so that a larger number ends in its fault.
const MOST_TIMES: usize = 1_000_000;

/// What a round of a loop does with its thing.
#[derive(Clone, Copy)]
enum Round {
    Performer,
    Variable(Var),
    Plain,
}

fn repeat<'l>(game: &mut Game<'l>, mut cursor: Cursor<'l>, body: &'l Effect, round: Round) -> bool {
    if cursor.stage == stage::READY {
        cursor.pending.reverse();
        game.begin_loop();
    } else {
        let done = cursor.pending.pop().filter(|_| matches!(round, Round::Performer));
        game.end_round(body, done.and_then(|thing| thing.entity.player()));
    }
    let Some(&thing) = cursor.pending.last() else {
        game.end_loop();
        return false;
    };
    resume(game, cursor);
    match (round, thing.entity.player()) {
        (Round::Performer, Some(player)) => game.perform_as(player),
        (Round::Variable(var), _) => game.bind(var, [thing], 0),
        _ => {}
    }
    run(game, body);
    true
}
