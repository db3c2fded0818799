//! The state of a game in words, for a failed test.

use rift_engine::{Entity, Flags, Location, Object, PlayerId};
use rift_ir::{CardType, Resources, Zone};

use super::View;
use crate::script::{STATES, State};
use crate::words;

const PILES: [Zone; 4] = [Zone::Hand, Zone::Trash, Zone::Banishment, Zone::ChampionZone];

impl View<'_, '_> {
    /// The board, the chain, the pending decision and its options.
    pub(crate) fn report(self) -> String {
        let game = self.game;
        let mut lines = vec![format!("It is {}.", self.moment())];
        for (index, battlefield) in (0..).zip(game.battlefields()) {
            let location = Location::Battlefield(index);
            let control =
                battlefield.controller.map_or("uncontrolled".to_owned(), |it| self.whose(it).replace("your", "yours"));
            lines.push(format!("{} ({control})", self.location_label(location)));
            for player in game.players() {
                lines.extend(self.row(self.player(player), self.at(player, location)));
            }
        }
        game.players().for_each(|player| lines.extend(self.player_report(player)));
        lines.push(format!("chain: {}", self.chain_label()));
        match game.decision() {
            Some(decision) => {
                lines.push(format!("pending: {}", self.asking(decision)));
                lines.push(format!("options: {}", self.options(decision)));
            }
            None => lines.push("the game is over".to_owned()),
        }
        lines.join("\n")
    }

    pub(crate) fn moment(self) -> String {
        let phase = format!("{} {}", self.whose(self.game.turn_player()), words::period(self.game.phase()));
        let Some(showdown) = self.game.showdown() else { return phase };
        let kind = if showdown.combat.is_some() { "combat" } else { "showdown" };
        format!("{phase}, with a {kind} at {}", self.location_label(Location::Battlefield(showdown.battlefield)))
    }

    /// The chain from the top down.
    pub(crate) fn chain_label(self) -> String {
        let items = self.game.chain().into_iter().rev().map(|item| {
            let name = item.ability.map_or_else(|| self.label(item.id.slot), |info| self.ability_label(info));
            let targets: Vec<_> = item.targets.iter().map(|&target| self.entity_label(target)).collect();
            if targets.is_empty() { name } else { format!("{name} choosing {}", targets.join(", ")) }
        });
        let items: Vec<_> = items.collect();
        if items.is_empty() { "empty".to_owned() } else { items.join(", on top of ") }
    }

    fn player_report(self, player: PlayerId) -> Vec<String> {
        let game = self.game;
        let mut heading = format!("{}: {} points, {} XP", self.player(player), game.points(player), game.xp(player));
        heading.extend(game.marks(Entity::Player(player)).iter().map(|held| format!(", {held}")));
        heading += &format!(", {} cards in deck", game.zone(player, Zone::Deck).count());
        if game.pool(player) != Resources::default() {
            heading += &format!(", {} in pool", words::symbols(&game.pool(player)));
        }
        let of_type = |card_type| game.zone(player, Zone::Board).filter(move |it| it.is(card_type)).collect();
        let mut lines = vec![heading];
        lines.extend(self.row("legend", of_type(CardType::Legend)));
        lines.extend(self.row("base", self.at(player, Location::Base(player))));
        lines.extend(self.row("runes", of_type(CardType::Rune)));
        lines.extend(PILES.iter().filter_map(|&zone| self.row(words::zone(zone), game.zone(player, zone).collect())));
        lines
    }

    fn at(&self, player: PlayerId, location: Location) -> Vec<&Object> {
        let present = self.game.zone(player, Zone::Board).chain(self.game.zone(player, Zone::Facedown));
        present.filter(|object| object.location == Some(location) && !object.is(CardType::Rune)).collect()
    }

    fn row(self, heading: &str, objects: Vec<&Object>) -> Option<String> {
        let describe = |object: &&Object| match self.details(object) {
            details if details.is_empty() => self.label(object.id.slot),
            details => format!("{} ({})", self.label(object.id.slot), details.join(", ")),
        };
        let described: Vec<_> = objects.iter().map(describe).collect();
        let runs = described.chunk_by(|a, b| a == b);
        let runs: Vec<_> =
            runs.map(|run| if run.len() > 1 { format!("{} ×{}", run[0], run.len()) } else { run[0].clone() }).collect();
        (!runs.is_empty()).then(|| format!("  {heading}: {}", runs.join(", ")))
    }

    /// The state of an object on the board.
    pub(crate) fn details(self, object: &Object) -> Vec<String> {
        if !matches!(object.zone, Zone::Board | Zone::Facedown) || object.has(Flags::GONE) {
            return Vec::new();
        }
        let mut details = Vec::new();
        details.extend(object.is(CardType::Unit).then(|| format!("{} [M]", object.might)));
        details.extend((object.damage > 0).then(|| format!("{} damage", object.damage)));
        let unsaid = [State::Ready, State::Damaged, State::Mighty, State::Attached, State::Equipped];
        let states = STATES.iter().filter(|(_, state)| !unsaid.contains(state) && self.is_in_state(object, *state));
        details.extend(states.map(|(word, _)| (*word).to_owned()));
        details.extend(self.game.marks(Entity::Object(object.id)).iter().map(ToString::to_string));
        details.extend(self.game.keywords(object).into_iter().map(|(name, value)| words::keyword(&name, value)));
        details.extend(object.host().map(|host| format!("attached to {}", self.label(host.slot))));
        details
    }

    /// "at left", "in trash".
    pub(crate) fn whereabouts(self, object: &Object) -> String {
        match (object.zone, object.location) {
            _ if object.has(Flags::GONE) => "gone".to_owned(),
            (Zone::Board | Zone::Facedown, Some(location)) => format!("at {}", self.location_label(location)),
            (Zone::Board | Zone::Chain, _) => format!("on the {}", words::zone(object.zone)),
            (zone, _) => format!("in {} {}", self.whose(object.owner), words::zone(zone)),
        }
    }
}
