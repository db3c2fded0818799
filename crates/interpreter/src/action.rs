//! The instructions that are game actions, each handed to the engine.

use rift_engine::{Cursor, Entry, Events, Game, GameAction, ObjectId, Part, Scope};
use rift_ir::{Action, Effect, Selector};

use crate::{resume, run, stage};

/// Carries out an instruction whose choices are made. Returns whether it took effect.
pub(crate) fn step<'l>(game: &mut Game<'l>, cursor: Cursor<'l>) -> bool {
    let effect = cursor.effect;
    if let Effect::Act { verb, objects, amount, text } = effect {
        return game.use_action(*verb, objects.as_ref(), amount.as_ref(), text);
    }
    if let Some((game_action, cards)) = GameAction::of(effect) {
        if cursor.stage == stage::READY && game.is_showing_watched(game_action, cards) {
            resume(game, cursor);
            game.announce_showing(game_action);
            return false;
        }
        if let Some(took_effect) = game.act_on_deck(game_action, cards) {
            return took_effect;
        }
    }
    let (scope, mut events) = (game.scope(), Events::new());
    if gather(&scope, effect, &mut events) {
        return game.commit(events);
    }
    let performer = scope.performer();
    let number = |amount| scope.amount(amount).unwrap_or(0);
    match effect {
        Effect::Together { effects } => together(game, effects),
        Effect::Choose { what } => {
            let chosen = scope.things(what);
            game.record_things(&chosen);
            !chosen.is_empty()
        }
        Effect::Remember { var } => {
            game.remember_variable(*var);
            true
        }
        Effect::Rechoose { item, keeps_modes } => {
            let items = scope.things(item).into_iter().rev().filter_map(|it| it.entity.object());
            items.filter(|&item| game.rechoose(item, *keeps_modes)).count() > 0
        }
        Effect::Flip { coins } => game.flip(scope.count(coins)),
        Effect::FlipUntilTails => {
            let goes_on = game.take_heads() || cursor.stage == stage::READY;
            goes_on && {
                resume(game, cursor);
                game.flip(1)
            }
        }
        Effect::Roll { dice, sides } => game.roll(scope.count(dice), *sides),
        Effect::Shuffle { deck, of } => game.shuffle(*deck, of),
        Effect::BanishUntil { objects, duration } if cursor.stage == stage::READY => {
            resume(game, cursor);
            game.banish_until(objects, duration)
        }
        Effect::BanishUntil { .. } => {
            game.note_banished();
            false
        }
        Effect::Reflexive { trigger } => game.reflexive(trigger),
        Effect::Establish { abilities, duration, uses } => game.establish(abilities, duration, *uses),
        Effect::Give { to, each, changes, duration } => game.give(to, *each, changes, duration),
        Effect::Swap { units, duration } => game.swap(units, duration),
        Effect::Release { objects } => game.release(objects),
        Effect::Predict { count } => game.predict(scope.count(count)),
        Effect::Channel { count, status } => game.channel(scope.count(count), *status),
        Effect::Split { source, amount, among } => game.split(source.as_deref(), amount, among),
        Effect::Equip { equipment, less, to } => {
            object(&scope, equipment).zip(object(&scope, to)).is_some_and(|(gear, unit)| game.equip(gear, less, unit))
        }
        Effect::Play { cards, arrival, terms } => game.play(cards, arrival, terms),
        Effect::PlayToken { count, token, gains, arrival } => {
            game.play_tokens(scope.count(count), *token, gains, arrival)
        }

        Effect::Replace { objects, token } => game.replace_objects(objects, *token),
        Effect::Trigger { effects, of } => game.activate_effects(*effects, &scope.things(of)),
        Effect::Add { price, only } => game.add(price, only.as_deref()),
        Effect::Gain { meter, amount } => game.affect_performer(Action::Gain { meter: *meter }, number(amount)),
        Effect::Lose { meter, amount } => game.affect_performer(Action::Lose { meter: *meter }, number(amount)),
        Effect::WinGame => game.affect_performer(Action::WinGame, 0),
        Effect::LoseGame => performer.map(|player| game.remove_player(player)).is_some(),
        Effect::ExtraTurn => performer.map(|player| game.add_turn(player)).is_some(),
        _ if effect.holders().is_some() => game.change_marks(effect),
        // A keyword's parameter is filled in by the compiler, and everything else was handled before this.
        _ => false,
    }
}

/// Adds the events of an instruction that is nothing but events. Returns whether it is one.
fn gather(scope: &Scope, effect: &Effect, events: &mut Events) -> bool {
    match (GameAction::of(effect), effect) {
        (_, Effect::Act { .. }) => return false,
        (Some((game_action, objects)), _) => scope.action_events(game_action, objects, events),
        (_, Effect::Deal { source, amount, to }) => scope.deals(source.as_deref(), amount, to, events),
        (_, Effect::ForEach { each, var, effect })
            if matches!(**effect, Effect::Deal { .. }) && Game::choices_in(effect).is_empty() =>
        {
            scope.for_each(each, *var, |round| _ = gather(round, effect, events))
        }
        (_, Effect::Redirect { to }) => scope.redirections(to, events),
        (_, Effect::Move { units, to }) => scope.moves(units, to, events),
        (_, Effect::Attach { cards, to }) => scope.attachings(cards, to, events),
        (_, Effect::Hide { cards, at }) => scope.hidings(cards, at, events),
        _ => return false,
    }
    true
}

/// Finds the objects of all the actions, and then has them happen as one. Any other instruction follows them.
fn together<'l>(game: &mut Game<'l>, effects: &'l [Effect]) -> bool {
    let (mut events, mut others) = (Events::new(), Vec::new());
    for effect in effects {
        let before = events.len();
        if !gather(&game.scope(), effect, &mut events) {
            others.push(effect);
        } else if events.len() > before {
            game.log(|| Entry::Used(Part::Effect(effect)));
            if let Effect::ForEach { effect, .. } = effect {
                game.log(|| Entry::Used(Part::Effect(effect)));
            }
        }
    }
    for effect in others.into_iter().rev() {
        match effect {
            Effect::Record { .. } | Effect::Sequence { .. } => run(game, effect),
            _ => game.push(Cursor { stage: stage::READY, ..Cursor::new(effect) }),
        }
    }
    game.commit(events)
}

fn object(scope: &Scope, selector: &Selector) -> Option<ObjectId> {
    scope.first(selector)?.thing.entity.object()
}
