//! The effects that hold other effects: sequences, branches and loops.

use rift_engine::{Answer, Cursor, Game, Question};
use rift_ir::{Amount, Effect, Link, Meter, Selector, Var};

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
        Effect::OfKeyword { effect, .. } => run(game, effect),
        Effect::Record { effect, binds } => {
            game.begin_recording(binds);
            run(game, effect);
        }
        Effect::AtRandom { options } => game.one_at_random(options).into_iter().for_each(|option| run(game, option)),
        Effect::Search { among, var, find } => {
            run(game, find);
            game.search(among, *var);
        }
        Effect::By { players, first, effect } => {
            if cursor.stage == stage::READY {
                cursor.pending = game.in_turn_order(game.scope().players(players), game.first_of(*first)).into_vec();
            }
            return repeat(game, cursor, effect, Round::Performer);
        }
        Effect::ForEach { each, var, effect } => {
            let is_play = is_played_by_owner(effect, *var);
            if cursor.stage == stage::READY {
                cursor.pending = game.scope().each_of(each).into_vec();
                if is_play {
                    game.sort_by_owner(&mut cursor.pending);
                }
            }
            return repeat(game, cursor, effect, if is_play { Round::Play(*var) } else { Round::Variable(*var) });
        }
        Effect::Times { times, effect } => {
            if cursor.stage == stage::READY {
                let (scope, most) = (game.scope(), MOST_TIMES);
                cursor.pending = vec![scope.decider().into(); scope.count(times).min(most)];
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
    let Effect::By { players, effect, .. } = round else { return false };
    matches!(&**players, Selector::Of { link: Link::Owner, of } if **of == Selector::Bound { var: card })
        && matches!(**effect, Effect::Play { .. })
}

/// More rounds than the engine lets a game run without a decision, so that a larger number ends in its fault.
const MOST_TIMES: usize = 1_000_000;

/// What a round of a loop does with its thing.
#[derive(Clone, Copy)]
enum Round {
    Performer,
    Variable(Var),
    /// The same, for a card that its owner plays. They pick which of theirs is next (303.2).
    Play(Var),
    Plain,
}

fn repeat<'l>(game: &mut Game<'l>, mut cursor: Cursor<'l>, body: &'l Effect, round: Round) -> bool {
    let answer = if let Round::Play(_) = round { game.reply() } else { None };
    if let Some(answer) = answer {
        cursor.pending.sort_by_key(|card| Answer::Pick(card.entity) == answer);
    } else if cursor.stage == stage::READY {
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
    if let (Round::Play(_), None) = (round, answer)
        && let Some((owner, options)) = game.next_to_play(&cursor.pending)
    {
        resume(game, cursor);
        game.ask(owner, Question::BatchOrder, game.running(), options);
        return true;
    }
    resume(game, cursor);
    match (round, thing.entity.player()) {
        (Round::Performer, Some(player)) => game.perform_as(player),
        (Round::Variable(var) | Round::Play(var), _) => game.bind(var, [thing], 0),
        _ => {}
    }
    run(game, body);
    true
}
