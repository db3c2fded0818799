//! The effects that ask a player something on resolution.

use rift_engine::{Answer, Cursor, Entity, Game, Question};
use rift_ir::{Amount, Aspect, Ballot, Cost, Effect, Price, Selector};

use crate::unless::{self, Unless};
use crate::{action, resume, run, stage};

pub(crate) fn step<'l>(game: &mut Game<'l>, cursor: Cursor<'l>) -> bool {
    let (answer, scope) = (game.reply(), game.scope());
    let (player, source) = (scope.decider(), game.running());
    match (cursor.effect, answer) {
        (Effect::May { effect }, None) => {
            let possible = scope.performer().is_some() && scope.can_begin(effect);
            let is_idle = possible && scope.is_idle(effect);
            resume(game, cursor);
            if is_idle {
                game.ask_idly(player, Question::May, source);
            } else {
                game.ask_whether(player, Question::May, source, possible);
            }
        }
        (Effect::May { effect }, Some(Answer::Yes)) => {
            game.set_willing();
            run_accepted(game, effect);
            return true;
        }
        (Effect::Costed { cost, effect }, _) => return costed(game, cursor, cost, effect, answer),
        (Effect::Unless { payers, needs, cost, effect }, _) => {
            return unless::step(game, cursor, Unless { payers, needs: *needs, cost, effect }, answer);
        }
        (Effect::Either { options }, None) => match options.iter().find(|option| game.is_chosen(option)) {
            Some(option) => run(game, option),
            None => {
                let is_open = |option| if game.is_paying() { scope.can_complete(option) } else { true };
                let open: Vec<_> =
                    (0..).zip(options).filter(|(_, it)| is_open(it)).map(|(nth, _)| Answer::Mode(nth)).collect();
                if !open.is_empty() {
                    resume(game, cursor);
                    game.ask(player, Question::Mode { modes: options }, source, open);
                }
            }
        },
        (Effect::Either { options }, Some(Answer::Mode(nth))) => {
            options.get(usize::from(nth)).into_iter().for_each(|option| run(game, option));
            return true;
        }
        (Effect::Lose { amount: Amount::Any { var }, .. }, Some(Answer::Number(amount))) => {
            game.bind(*var, [player.into()], amount);
            return action::step(game, cursor);
        }
        (Effect::Lose { amount, .. }, _) => {
            let amounts: Vec<_> = scope.spendable_xp().map(Answer::Number).collect();
            if matches!(amount, Amount::Any { var } if game.take_prebound(*var)) {
                return action::step(game, cursor);
            }
            resume(game, cursor);
            game.ask(player, Question::Number, source, amounts);
        }
        (Effect::Name { aspect, options, of_type, .. }, None) => {
            let words = game.nameable(*aspect, options, *of_type);
            ask_word(game, cursor, player, words);
        }
        (Effect::Name { var, .. }, Some(Answer::Pick(word))) => {
            game.bind(*var, [word.into()], 0);
            return true;
        }
        (Effect::Create { token, .. }, Some(Answer::Place(to))) => return game.create(*token, to),
        (Effect::Create { token, at }, _) => match game.places_to_create(*token, at.as_deref())[..] {
            [] => {}
            [only] => return game.create(*token, only),
            ref places => {
                resume(game, cursor);
                game.ask_among(player, Question::Location, source, places.iter().copied().map(Answer::Place));
            }
        },
        (Effect::AddLegend { duration }, Some(Answer::Pick(name))) => return game.add_legend(name, duration),
        (Effect::AddLegend { duration }, _) => {
            let names = game.addable_legends(duration);
            ask_word(game, cursor, player, names);
        }
        (Effect::Vote { players, options }, _) => return vote(game, cursor, players, options, answer),
        (Effect::Pay { price }, _) => return pay(game, cursor, price, answer),
        _ => {}
    }
    false
}

/// Runs an effect that its player has agreed to. If it begins with a payment, they are not asked again.
fn run_accepted<'l>(game: &mut Game<'l>, effect: &'l Effect) {
    match effect {
        Effect::Costed { .. } | Effect::Pay { .. } => {
            game.push(Cursor { stage: stage::RESUMED, ..Cursor::new(effect) })
        }
        Effect::Record { effect, binds } => {
            game.begin_recording(binds);
            run_accepted(game, effect);
        }
        Effect::Sequence { effects } => {
            effects.iter().skip(1).rev().for_each(|effect| run(game, effect));
            effects.first().into_iter().for_each(|first| run_accepted(game, first));
        }
        _ => run(game, effect),
    }
}

/// Whether a payment of resources is yet to be agreed to. Any such payment may be declined (445.2), but [0] is
/// none (445.1.b).
fn must_ask(game: &Game, cursor: &Cursor, price: &Price) -> bool {
    cursor.stage == stage::READY
        && !game.is_paying()
        && Game::any_amount_in(price).is_none()
        && !game.scope().is_nothing(price)
}

fn costed<'l>(
    game: &mut Game<'l>,
    cursor: Cursor<'l>,
    cost: &'l Cost,
    effect: &'l Effect,
    answer: Option<Answer>,
) -> bool {
    let scope = game.scope();
    let (payer, payable) = (scope.decider(), scope.can_pay(cost));
    let may_decline = |step: &Effect| matches!(step, Effect::Pay { price } if must_ask(game, &cursor, price));
    if answer.is_none() && cost.steps.iter().any(may_decline) {
        resume(game, cursor);
        game.ask_whether(payer, Question::May, game.running(), payable);
        return false;
    }
    let pays = payable && answer != Some(Answer::No);
    if pays {
        run(game, effect);
        game.pay(cost);
    }
    pays
}

fn pay<'l>(game: &mut Game<'l>, cursor: Cursor<'l>, price: &Price, answer: Option<Answer>) -> bool {
    let (player, source) = (game.scope().decider(), game.running());
    match (Game::any_amount_in(price), answer) {
        (_, Some(Answer::No)) => return false,
        (Some(var), Some(Answer::Number(amount))) => game.bind(var, [player.into()], amount),
        (Some(var), _) if !game.take_prebound(var) => {
            let amounts: Vec<_> = game.scope().payable_amounts(price, var).map(Answer::Number).collect();
            if !amounts.is_empty() {
                resume(game, cursor);
                game.ask(player, Question::Number, source, amounts);
            }
            return false;
        }
        _ if must_ask(game, &cursor, price) => {
            let payable = game.scope().can_complete(cursor.effect);
            resume(game, cursor);
            game.ask_whether(player, Question::May, source, payable);
            return false;
        }
        _ => {}
    }
    game.pay_price(price)
}

fn vote<'l>(
    game: &mut Game<'l>,
    mut cursor: Cursor<'l>,
    players: &Selector,
    ballots: &[Ballot],
    answer: Option<Answer>,
) -> bool {
    if let Some(Answer::Pick(Entity::Word(word))) = answer {
        let voter = cursor.pending.remove(0);
        let ballot = ballots.iter().find(|ballot| ballot.word == game.word(word));
        ballot.into_iter().for_each(|ballot| game.bind_more(ballot.var, [voter], 0));
    } else {
        cursor.pending = game.in_turn_order(game.scope().players(players), game.first_of(None)).into_vec();
        ballots.iter().for_each(|ballot| game.bind(ballot.var, [], 0));
    }
    if let Some(voter) = cursor.pending.first().and_then(|voter| voter.entity.player()) {
        let words = game.nameable(Aspect::Name, &ballots.iter().map(|ballot| ballot.word).collect::<Vec<_>>(), None);
        ask_word(game, cursor, voter, words);
    }
    answer.is_some()
}

fn ask_word<'l>(game: &mut Game<'l>, cursor: Cursor<'l>, player: rift_engine::PlayerId, words: Vec<Entity>) {
    if !words.is_empty() {
        resume(game, cursor);
        game.ask_among(player, Question::Word, game.running(), words.into_iter().map(Answer::Pick));
    }
}
