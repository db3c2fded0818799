//! Says why an action is not among a player's options. The engine only lists what is legal, so this is worked out
//! from the commonest causes.

use rift_engine::{Flags, Object, PlayerId};
use rift_ir::{CardType, Zone};

use crate::script::{Act, State};
use crate::table::Table;
use crate::words;

impl Table<'_> {
    pub(super) fn refusal(&self, player: PlayerId, act: &Act) -> String {
        let view = self.view();
        let (deed, name) = match act {
            Act::Play { card, .. } => (format!("play {card}"), Some(card)),
            Act::Activate { source, .. } => (format!("activate {source}"), Some(source)),
            Act::Hide { card, at } => (format!("hide {card} at {at}"), Some(card)),
            Act::Move { units, to } => (format!("move to {to}"), units.first()),
            Act::Exhaust { rune, .. } => (format!("exhaust {rune}"), None),
            Act::Recycle { rune, .. } => (format!("recycle {rune}"), None),
            Act::Pass => ("pass, since there is no chain and no showdown".to_owned(), None),
            Act::EndTurn => ("end the turn now".to_owned(), None),
            Act::Invite | Act::Concede | Act::Decide(_) => ("do that now".to_owned(), None),
        };
        let refusal = format!("{} cannot {deed}", view.player(player));
        let objects = match name.map(|name| view.objects(name)) {
            None => return refusal,
            Some(Err(unknown)) => return unknown,
            Some(Ok(objects)) => objects,
        };
        let likeliest = objects.into_iter().min_by_key(|it| (it.controller != player, it.zone != Zone::Hand));
        let cause = likeliest.map_or("it is not in this game".to_owned(), |object| self.cause(player, act, object));
        format!("{refusal}: {cause}")
    }

    fn cause(&self, player: PlayerId, act: &Act, object: &Object) -> String {
        let view = self.view();
        let is_in_reach = match act {
            Act::Play { from: Some(zone), .. } => object.zone == *zone,
            Act::Play { .. } | Act::Hide { .. } => {
                matches!(object.zone, Zone::Hand | Zone::ChampionZone | Zone::Facedown)
            }
            _ => object.zone == Zone::Board && !object.has(Flags::GONE),
        };
        let has = |rule| self.game.has_keyword_for(object, rule);
        let is_fast = has(rift_ir::KeywordRule::Reaction) || object.zone == Zone::Facedown;
        match act {
            _ if !is_in_reach => format!("it is {}", view.whereabouts(object)),
            _ if self.game.controller_of(object) != Some(player) => "it is another player's".to_owned(),
            Act::Play { .. } if object.has(Flags::JUST_HIDDEN) => "it was hidden this turn".to_owned(),
            Act::Play { .. } if self.game.chain_len() > 0 && !is_fast => {
                "there is a chain, and it has no [Reaction]".to_owned()
            }
            Act::Play { .. } if !self.is_open() && !is_fast && !has(rift_ir::KeywordRule::Action) => {
                "there is a showdown, and it has no [Action] or [Reaction]".to_owned()
            }
            Act::Play { .. } => self.shortfall(player, object).unwrap_or_else(|| {
                "it has no legal target, a cost of it cannot be paid, or an ability forbids it".to_owned()
            }),
            Act::Move { .. } if !self.is_open() => "units move only when there is no chain and no showdown".to_owned(),
            Act::Move { .. } | Act::Activate { .. } if object.has(Flags::EXHAUSTED) => "it is exhausted".to_owned(),
            Act::Move { .. } => format!("it is {}, and has no legal way there", view.whereabouts(object)),
            _ => "its timing, its cost, its targets or an ability rule that out".to_owned(),
        }
    }

    /// Says so if a player's runes and pool fall short of a card's cost.
    fn shortfall(&self, player: PlayerId, card: &Object) -> Option<String> {
        let cost = self.game.cost_of(card.id).filter(|_| !self.bottomless.contains(&player))?;
        let runes: Vec<_> = self.game.zone(player, Zone::Board).filter(|it| it.is(CardType::Rune)).collect();
        let ready = runes.iter().filter(|rune| self.view().is_in_state(rune, State::Ready)).count();
        let pool = self.game.pool(player);
        let lacks_power = cost.power.iter().any(|&power| {
            let gives =
                |rune: &&&Object| !matches!(power, rift_ir::Power::Domain { domain } if !rune.has_domain(domain));
            cost.power.iter().filter(|&&other| other == power).count()
                > runes.iter().filter(gives).count() + pool.power.len()
        });
        (lacks_power || cost.energy as usize > ready + pool.energy as usize).then(|| {
            format!(
                "its cost of {} cannot be paid with {} runes, {ready} of them ready",
                words::symbols(&cost),
                runes.len()
            )
        })
    }
}
