//! What a card loses by waiting in the hand.
//!
//! The weights know what a card like it is worth on average, which includes the games in which its moment is about to
//! come. One that the bot could have paid for, and did not play, is less and less likely to be such a card.

use rift_engine::{CardId, Game};
use rift_ir::{CardType, Zone};
use smallvec::SmallVec;

use super::features::Supposition;
use super::judge::Judge;
use super::text::Profile;

/// After this many rounds in which it could have been paid for, a card keeps half its worth.
const HALF_LIFE: f32 = 2.0;
/// With fewer points than this to go, the game may end before a card is needed.
const NEAR_THE_END: i32 = 3;
/// The share that is kept by a unit, and by gear or a spell that can answer nothing.
const UNIT: f32 = 0.6;
const SLOW: f32 = 0.3;
/// A card that takes this much Energy and Power gets few chances.
const DEAR: i32 = 7;
/// Every card keeps this share, so that none is played for nothing. One that is dear keeps no more, nor does one that
/// can be played again from the trash.
const LEAST: f32 = 0.05;

/// For each card in a hand, what a copy of it loses by staying there.
pub(super) type Losses = SmallVec<[(CardId, f32); 8]>;

/// The cards that the bot has had the runes for.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiting(Vec<Wait>);

#[derive(Clone, Debug)]
struct Wait {
    card: CardId,
    copies: usize,
    /// The turn. It starts again when a copy leaves the hand.
    since: u32,
}

impl Waiting {
    pub fn losses(&mut self, world: &Game<'_>, judge: &mut Judge<'_>) -> Losses {
        let hand: SmallVec<[CardId; 8]> = world.zone(judge.player, Zone::Hand).map(|it| it.card).collect();
        self.note(world, &hand, judge);
        let mut later = world.clone();
        let goes_on = !hand.is_empty() && judge.end_turn(&mut later) && !later.is_over();
        let later = if goes_on { &later } else { world };
        let to_go = world.players().map(|it| world.victory_score().saturating_sub(world.points(it))).min();
        let time = to_go.unwrap_or(1).clamp(1, NEAR_THE_END) as f32 / NEAR_THE_END as f32;
        // What a trick is worth while there are runes for it is no part of what it loses.
        let worth = |judge: &mut Judge<'_>, hand: &[CardId]| {
            judge.supposing(later, Supposition { hand: Some(hand), is_spent: true, ..Supposition::default() })
        };
        let whole = worth(judge, &hand);
        let loss = |(nth, &card): (usize, &CardId)| {
            let mut rest = hand.clone();
            rest.remove(nth);
            let turns = self.0.iter().find(|it| it.card == card).map_or(0, |it| judge.turn.saturating_sub(it.since));
            let rounds = turns as f32 / world.players().count() as f32;
            let kept = share(judge.texts.card(world, card)) * time / (1.0 + rounds / HALF_LIFE);
            (card, (whole - worth(judge, &rest)).max(0.0) * (1.0 - kept.max(LEAST)))
        };
        hand.iter().enumerate().filter(|(nth, card)| !hand[..*nth].contains(card)).map(loss).collect()
    }

    fn note(&mut self, world: &Game<'_>, hand: &[CardId], judge: &mut Judge<'_>) {
        let runes = world.zone(judge.player, Zone::Board).filter(|it| it.is(CardType::Rune)).count() as i32;
        let copies = |card| hand.iter().filter(|it| **it == card).count();
        self.0.retain(|it| it.copies <= copies(it.card));
        for &card in hand {
            if let Some(wait) = self.0.iter_mut().find(|it| it.card == card) {
                wait.copies = copies(card);
            } else if judge.texts.card(world, card).energy <= runes {
                self.0.push(Wait { card, copies: copies(card), since: judge.turn });
            }
        }
    }
}

/// How much of its worth a card keeps before it has waited at all.
fn share(card: &Profile) -> f32 {
    match card {
        _ if card.is_replayable || card.energy + card.power >= DEAR => LEAST,
        _ if card.is_unit => UNIT,
        _ if card.is_quick() => 1.0,
        _ => SLOW,
    }
}
