//! Builds the `given` lines of a probe at random, from what a card needs.

use fastrand::Rng;
use rift_ir::{Action, Card, CardType, MarkDefinition, MarkForm, Stat, Zone};

use super::helpers;
use super::needs::Needs;
use super::witness::{Witness, Workshop};
use crate::script::Description;
use crate::script::State;
use crate::{Catalog, words};

/// The alias of the card being probed.
const SUBJECT: &str = "subject";
/// After this many fruitless boards, they are as crowded as they get.
const RAMP: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    You,
    Opponent,
}

/// Draws that are the same on every platform, as those of `usize` are not.
pub(super) trait Dice {
    fn one_in(&mut self, count: u32) -> bool;
    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T>;
}

impl Dice for Rng {
    fn one_in(&mut self, count: u32) -> bool {
        self.u32(..count) == 0
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.u32(..items.len().max(1) as u32) as usize)
    }
}

/// A game in which the card is played or present, and nothing else happens.
pub(super) fn simplest(card: &Card) -> Vec<String> {
    let name = quoted(card);
    match card.types.first() {
        Some(CardType::Battlefield) => vec![format!("given left is {name}")],
        Some(CardType::Legend) => vec![format!("given you have {name} as legend")],
        Some(CardType::Rune) => vec![format!("given you have {name} at base"), format!("you recycle {name}")],
        _ => vec![format!("given you have {name} in hand"), format!("you play {name}"), "resolve".to_owned()],
    }
}

/// The more boards have been fruitless, the more is put on this one.
pub(super) fn build(card: &Card, catalog: &Catalog, needs: &Needs, misses: u32, rng: &mut Rng) -> Vec<String> {
    let crowding = rng.u32(1..=2 + 5 * misses.min(RAMP) / RAMP);
    let mut board =
        Board { shop: Workshop { catalog, needs, rng }, crowding, lines: Vec::new(), units: Vec::new(), named: 0 };
    board.moment();
    if misses > RAMP && needs.wants_enemies_near && card.types.contains(&CardType::Unit) && board.one_in(2) {
        board.given(Side::You, &format!("{} as {SUBJECT} at left", quoted(card)));
        board.encounter();
        return board.lines;
    }
    board.subject(card);
    board.witnesses();
    board.helpers();
    board.bystanders();
    board.scores();
    board.marking();
    if misses > RAMP && needs.wants_enemies_near {
        board.encounter();
    }
    board.lines
}

/// The lines of a probe with more cards on its board, and perhaps without the end of its game.
pub(super) fn vary(lines: &[String], card: &Card, catalog: &Catalog, needs: &Needs, rng: &mut Rng) -> Vec<String> {
    let (givens, game) = lines.split_at(lines.iter().take_while(|line| line.starts_with("given")).count());
    let kept = if rng.bool() { game.len() } else { rng.u32(..=game.len() as u32) as usize };
    let numbers = lines.iter().flat_map(|line| line.split(|it: char| !it.is_ascii_digit()));
    let named = numbers.filter_map(|digits| digits.parse().ok()).max().unwrap_or(0);
    let crowding = rng.u32(1..6);
    let mut board =
        Board { shop: Workshop { catalog, needs, rng }, crowding, lines: givens.to_vec(), units: Vec::new(), named };
    for step in [Board::witnesses, Board::helpers, Board::bystanders, Board::scores] {
        if board.one_in(2) {
            step(&mut board);
        }
    }
    if let Some(line) = board.lines.iter().position(|line| line.contains(&format!(" as {SUBJECT} at "))) {
        let name = Some(card.name.to_string());
        let what =
            Description { name, card_type: card.types.first().copied(), might: card.might, ..Description::default() };
        let marks = board.marks(&Witness { what, ..Witness::default() });
        board.lines[line] += &marks;
    }
    [&board.lines, &game[..kept]].concat()
}

fn quoted(card: &Card) -> String {
    if card.name.contains('"') { format!("“{}”", card.name) } else { format!("\"{}\"", card.name) }
}

struct Board<'a> {
    shop: Workshop<'a>,
    /// The chance in ten of each thing that the card does not ask for.
    crowding: u32,
    lines: Vec<String>,
    /// The aliases of the units on the board.
    units: Vec<(Side, String)>,
    named: u32,
}

impl Side {
    fn has(self) -> &'static str {
        if self == Self::You { "you have" } else { "opponent has" }
    }
}

impl Board<'_> {
    fn one_in(&mut self, count: u32) -> bool {
        self.shop.rng.one_in(count)
    }

    fn crowds(&mut self) -> bool {
        self.shop.rng.u32(..10) < self.crowding
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.shop.rng.pick(items).copied()
    }

    fn side(&mut self) -> Side {
        if self.one_in(3) { Side::Opponent } else { Side::You }
    }

    /// One, or now and then as many as a number on the card.
    fn amount(&mut self) -> u32 {
        let number = self.pick(&self.shop.needs.numbers).filter(|_| self.crowds());
        number.unwrap_or(1).clamp(1, 12).unsigned_abs() + u32::from(self.crowds() && self.one_in(2))
    }

    fn given(&mut self, side: Side, rest: &str) {
        self.lines.push(format!("given {} {rest}", side.has()));
    }

    fn moment(&mut self) {
        let needs = self.shop.needs;
        let line = if needs.stats.contains(&Stat::Turns) && self.one_in(2) {
            self.pick(&["it is the start of the game", "it is your first turn"])
        } else if needs.waits() && self.one_in(2) {
            self.pick(&[
                "it is the start of your turn",
                "it is the start of your turn",
                "it is the start of opponent's turn",
            ])
        } else {
            self.one_in(if needs.waits() { 2 } else { 4 }).then_some("it is opponent's turn")
        };
        self.lines.extend(line.map(|line| format!("given {line}")));
        if needs.gambles {
            self.lines.push(format!("given the seed is {}", self.shop.rng.u32(..1000)));
        }
        if needs.speaks_of_players && self.crowds() && self.one_in(4) {
            self.lines.push("given the mode is teams".to_owned());
        }
    }

    fn subject(&mut self, card: &Card) {
        let card_type = card.types.first().copied().unwrap_or(CardType::Spell);
        let mut zones = match card_type {
            CardType::Battlefield => {
                let state = if self.shop.needs.is_of_back { ", transformed" } else { "" };
                return self.lines.push(format!("given left is {}{state}", quoted(card)));
            }
            CardType::Legend | CardType::Rune => vec![Zone::Board],
            CardType::Spell => vec![Zone::Hand; 4],
            CardType::Unit | CardType::Gear => vec![Zone::Hand, Zone::Hand, Zone::Board, Zone::Board, Zone::Board],
        };
        if !matches!(card_type, CardType::Legend | CardType::Rune) {
            zones.extend(
                self.shop.needs.zones.iter().filter(|zone| ![Zone::Chain, Zone::RuneDeck, Zone::Board].contains(zone)),
            );
            zones.extend(self.shop.needs.has_keyword(rift_ir::KeywordRule::Hidden).then_some(Zone::Facedown));
        }
        let mut witness = Witness { side: Some(Side::You), zone: self.pick(&zones), ..Witness::default() };
        witness.what.card_type = Some(card_type);
        witness.what.name = Some(card.name.to_string());
        witness.stays_afield = super::witness::stays_afield(&card.abilities);
        if card.back.is_some() && self.one_in(if self.shop.needs.is_of_back { 1 } else { 4 }) {
            witness.states.push(State::Transformed);
        }
        if card.bonus.is_some() && !self.one_in(3) {
            witness.states.push(State::Attached);
        }
        self.place(&quoted(card), &witness, &[SUBJECT.to_owned()]);
        let wants_twin = self.shop.needs.speaks_of_names && self.one_in(2);
        if card_type != CardType::Legend && (wants_twin || self.crowds() && self.one_in(4)) {
            zones.extend(if wants_twin { &[Zone::Trash; 4][..] } else { &[] });
            witness.zone = self.pick(&zones);
            let aliases = self.aliases("twin", 1);
            self.place(&quoted(card), &witness, &aliases);
        }
    }

    fn aliases(&mut self, stem: &str, count: u32) -> Vec<String> {
        self.named += count;
        (self.named - count..self.named).map(|number| format!("{stem}{}", number + 1)).collect()
    }

    fn add(&mut self, witness: &Witness, count: u32) {
        let stem = witness.what.card_type.map_or("card", CardType::word).to_lowercase();
        let aliases = self.aliases(&stem, count);
        self.place(&witness.phrase(count), witness, &aliases);
    }

    /// Writes the line for some cards, in a place where the rules let them be.
    fn place(&mut self, what: &str, witness: &Witness, aliases: &[String]) {
        let side = witness.side.unwrap_or_else(|| self.side());
        let card_type = witness.what.card_type.unwrap_or(CardType::Unit);
        let is_token =
            witness.is_token || witness.what.name.as_ref().is_some_and(|name| self.shop.catalog.token(name).is_some());
        let zone = if is_token { Zone::Board } else { witness.zone.unwrap_or(Zone::Board) };
        let mut place = match (card_type, zone) {
            (CardType::Battlefield, _) => return,
            (CardType::Legend, _) => "as legend".to_owned() + &self.marks(witness),
            (CardType::Rune, Zone::RuneDeck | Zone::Deck) => "on top of rune deck".to_owned(),
            (CardType::Rune, _) => {
                self.given(side, "bottomless resources");
                "at base".to_owned() + &self.marks(witness)
            }
            (_, Zone::Facedown) => {
                self.unit(side, "left");
                "facedown at left".to_owned()
            }
            (_, Zone::Deck | Zone::RuneDeck) => "on top of deck".to_owned(),
            (CardType::Spell, Zone::Board) | (_, Zone::Chain) => "in hand".to_owned(),
            (CardType::Gear, Zone::Board) if witness.states.contains(&State::Attached) => {
                format!("attached to {}", self.host(side))
            }
            (CardType::Gear, Zone::Board) if witness.stays_afield => {
                format!("at {}{}", self.pick(&["left", "left", "right"]).unwrap_or("left"), self.marks(witness))
            }
            (CardType::Gear, Zone::Board) => "at base".to_owned() + &self.marks(witness),
            (_, Zone::Board) => format!("at {}{}", self.location(side, witness.location), self.marks(witness)),
            (_, zone) => format!("in {}", words::zone(zone)),
        };
        if witness.is_champion {
            place += ", chosen champion";
        }
        self.given(side, &format!("{what} as {} {place}", aliases.join(", ")));
        if (card_type, zone) == (CardType::Unit, Zone::Board) {
            self.units.extend(aliases.iter().map(|alias| (side, alias.clone())));
            if witness.states.contains(&State::Equipped)
                || self.shop.needs.states.contains(&State::Equipped) && self.one_in(2)
            {
                let gear = self.aliases("gear", 1).concat();
                self.given(side, &format!("a +1 equipment as {gear} attached to {}", aliases[0]));
            }
        }
    }

    /// A location for a unit. A battlefield mostly holds one side's units, as it does between combats.
    fn location(&mut self, side: Side, wanted: Option<&'static str>) -> &'static str {
        let location = wanted.or_else(|| self.pick(&["base", "base", "left", "left", "right"])).unwrap_or("base");
        let is_rival = |line: &String| !line.contains(side.has()) && line.contains(&format!(" at {location}"));
        if location != "base" && self.lines.iter().any(is_rival) { "base" } else { location }
    }

    fn unit(&mut self, side: Side, location: &'static str) {
        let mut unit =
            Witness { side: Some(side), zone: Some(Zone::Board), location: Some(location), ..Witness::default() };
        unit.what.card_type = Some(CardType::Unit);
        self.shop.complete(&mut unit);
        self.add(&unit, 1);
    }

    /// The alias of a unit to attach something to.
    fn host(&mut self, side: Side) -> String {
        if self.units.iter().all(|(owner, _)| *owner != side) {
            let location = self.pick(&["base", "left"]).unwrap_or("base");
            self.unit(side, location);
        }
        let own: Vec<_> = self.units.iter().filter(|(owner, _)| *owner == side).map(|(_, alias)| alias).collect();
        self.shop.rng.pick(&own).map_or(String::new(), |alias| (*alias).clone())
    }

    /// The states that a card needs, and some of those that the probed card speaks of.
    fn marks(&mut self, witness: &Witness) -> String {
        let is_unit = witness.what.card_type == Some(CardType::Unit);
        let can_be_hurt = is_unit && witness.what.might.is_none_or(|might| might > 1);
        let can_turn = witness
            .what
            .name
            .as_ref()
            .is_none_or(|name| self.shop.catalog.card(name).is_some_and(|it| it.back.is_some()));
        let marks = [
            (State::Exhausted, ", exhausted", true),
            (State::Empowered, ", empowered", true),
            (State::Stunned, ", stunned", is_unit),
            (State::Buffed, ", buffed", is_unit),
            (State::Transformed, ", transformed", can_turn),
            (State::Damaged, ", with 1 damage", can_be_hurt),
        ];
        let mut has =
            |status| witness.states.contains(&status) || self.shop.needs.states.contains(&status) && self.one_in(2);
        let states = marks.iter().filter(|&&(status, _, is_possible)| is_possible && has(status));
        let mut states: String = states.map(|(_, mark, _)| *mark).collect();
        if self.shop.needs.stats.contains(&rift_ir::CounterKind::Any.stat()) && self.one_in(2) {
            let count = self.pick(&self.shop.needs.numbers).unwrap_or(2).clamp(2, 30);
            states = states.replace("buffed", &format!("with {count} buffs"));
        }
        let held = self.held(|mark| witness.what.card_type.is_some_and(|it| mark.on.contains(&it)));
        held.into_iter()
            .fold(states, |all, (is_counter, it)| format!("{all}, {}{it}", if is_counter { "with " } else { "" }))
    }

    /// Some of the counters and statuses that the probed card names, each with whether it is a counter.
    fn held(&mut self, fits: impl Fn(&MarkDefinition) -> bool) -> Vec<(bool, String)> {
        let needs = self.shop.needs;
        let held = |mark: &MarkDefinition| match mark.form {
            _ if !fits(mark) || self.one_in(2) => None,
            MarkForm::Counter { most } => {
                let count = self.pick(&needs.numbers).unwrap_or(1).clamp(1, 30).unsigned_abs();
                let count = (count + self.pick(&[0, 1, 1, 2, 3]).unwrap_or(1) - 1).max(1).min(most.unwrap_or(u32::MAX));
                Some((true, format!("{count} {} counter{}", mark.name, if count == 1 { "" } else { "s" })))
            }
            MarkForm::Given { .. } => Some((false, mark.name.to_string())),
            MarkForm::Derived => None,
        };
        needs.marks.iter().filter_map(held).collect()
    }

    /// Gives marks to the players and the left battlefield, and spells that give and take them.
    fn marking(&mut self) {
        let holders = [("you have", "you are"), ("opponent has", "opponent is"), ("left has", "left is")];
        for (has, is) in holders {
            let fits = |mark: &MarkDefinition| match has {
                "left has" => mark.on.contains(&CardType::Battlefield),
                _ => mark.players.is_some(),
            };
            for (is_counter, held) in self.held(fits) {
                self.lines.push(format!("given {} {held}", if is_counter { has } else { is }));
            }
        }
        for mark in &self.shop.needs.marks {
            let actions = self.shop.needs.actions.iter().filter(|action| action.is_of_marks());
            let count = self.pick(&self.shop.needs.numbers).filter(|_| self.one_in(2)).unwrap_or(1).clamp(1, 30);
            for text in actions.flat_map(|&action| helpers::marking(action, mark, count)) {
                if self.one_in(2) {
                    let (side, alias) = (self.side(), self.aliases("spell", 1).concat());
                    self.given(side, &format!("a spell with [Reaction] and \"{text}\" as {alias} in hand"));
                }
            }
        }
    }

    fn witnesses(&mut self) {
        let needs = self.shop.needs;
        let wanted = needs.queries.iter().map(|query| (query, None));
        for (query, zone) in wanted.chain(needs.played.iter().map(|query| (query, Some(Zone::Hand)))) {
            if self.one_in(4) {
                continue;
            }
            let mut witness = self.shop.witness(query);
            if zone.is_some() {
                let elsewhere = self.pick(&needs.zones).filter(|_| self.shop.rng.one_in(2));
                witness.zone = elsewhere.or(zone);
            }
            self.season(&mut witness);
            let count = self.amount();
            self.add(&witness, count);
        }
        for tag in &needs.tags {
            if self.crowds() || self.one_in(2) {
                let mut unit = Witness { side: Some(Side::You), ..Witness::default() };
                unit.what.tags =
                    needs.tags.iter().filter(|other| *other == tag || self.crowds()).map(|it| it.to_string()).collect();
                unit.what.tags.dedup();
                self.shop.complete(&mut unit);
                self.add(&unit, 1);
            }
        }
    }

    /// Now and then gives a card a keyword or a trigger that the probed card speaks of, or lets it be played at any time.
    fn season(&mut self, witness: &mut Witness) {
        let needs = self.shop.needs;
        let before = witness.what.clone();
        if let Some(keyword) = self.pick(&needs.keywords).filter(|_| self.shop.rng.one_in(4)) {
            self.shop.give_keyword(keyword, witness);
        }
        if let Some(action) = self.pick(&needs.triggers).filter(|_| witness.what.card_type == Some(CardType::Unit)) {
            witness.what.text.push(helpers::trigger(action).to_owned());
        }
        if witness.zone == Some(Zone::Facedown) {
            witness.what.text.insert(0, "[Hidden]".to_owned());
        } else if matches!(witness.zone, Some(Zone::Hand | Zone::Chain)) && self.one_in(3) {
            witness.what.text.insert(0, "[Reaction]".to_owned());
        }
        if self.shop.catalog.blank(&witness.what).is_err() {
            witness.what = before;
        }
    }

    fn helpers(&mut self) {
        let needs = self.shop.needs;
        let mut actions = needs.actions.clone();
        actions.extend(
            (needs.has_keyword(rift_ir::KeywordRule::Deflect) || needs.has_keyword(rift_ir::KeywordRule::Reaction))
                .then_some(Action::Choose),
        );
        actions.extend(needs.states.contains(&State::Mighty).then_some(Action::Reach));
        actions.extend(needs.zones.iter().any(|&zone| zone == Zone::Trash && self.crowds()).then_some(Action::Play));
        if self.crowds() {
            actions.extend(self.pick(&[Action::Kill, Action::Deal, Action::Move, Action::Ready]));
        }
        for action in actions {
            let side = if self.one_in(2) { Side::You } else { self.side() };
            let spells = helpers::spells(action, self.shop.catalog.vocabulary());
            if let Some(text) = self.pick(&spells.iter().collect::<Vec<_>>()).filter(|_| !self.shop.rng.one_in(4)) {
                let count = self.amount().min(3);
                let aliases = self.aliases("spell", count).join(", ");
                let what = if count == 1 { "a spell".to_owned() } else { format!("{count} spells") };
                self.given(side, &format!("{what} with [Reaction] and \"{text}\" as {aliases} in hand"));
            }
            if let Some((what, place)) = self.pick(helpers::others(action)).filter(|_| !self.shop.rng.one_in(3)) {
                let alias = self.aliases("helper", 1).concat();
                self.given(side, &format!("{what} as {alias} {place}"));
            }
            match action {
                Action::BurnOut => self.given(side, "an empty deck"),
                Action::Play if self.one_in(3) => self.given(side, "played a card this turn"),
                _ => {}
            }
        }
        for &action in &needs.triggers {
            let mut unit = Witness {
                side: Some(Side::You),
                zone: Some(if action == Action::Play { Zone::Hand } else { Zone::Board }),
                ..Witness::default()
            };
            unit.what.card_type = Some(CardType::Unit);
            unit.what.text.push(helpers::trigger(action).to_owned());
            self.shop.complete(&mut unit);
            self.add(&unit, 1);
        }
    }

    /// Cards that the probed card does not ask for, but which give the game something to do.
    fn bystanders(&mut self) {
        for side in [Side::You, Side::Opponent] {
            for location in ["base", "left", "right"] {
                if self.crowds() || location != "right" && self.shop.needs.fights() && self.one_in(2) {
                    self.unit(side, location);
                }
            }
            for zone in [Zone::Board, Zone::Hand, Zone::Trash, Zone::Deck] {
                let is_mentioned = zone != Zone::Board && side == Side::You && self.shop.needs.zones.contains(&zone);
                if (is_mentioned || self.crowds()) && self.one_in(2) {
                    let mut card = Witness { side: Some(side), zone: Some(zone), ..Witness::default() };
                    self.shop.complete(&mut card);
                    self.season(&mut card);
                    let count = self.amount();
                    self.add(&card, count);
                }
            }
        }
    }

    /// A weak enemy, which is attacking already or can be brought to the others, and spells to act on it meanwhile.
    fn encounter(&mut self) {
        let unit = self.aliases("unit", 1).concat();
        let is_attacking = !self.one_in(3);
        let location = if is_attacking { "left" } else { "base" };
        self.given(Side::Opponent, &format!("a 1 [M] unit as {unit} at {location}"));
        let vocabulary = self.shop.catalog.vocabulary();
        let deeds =
            self.shop.needs.actions.iter().filter_map(|&action| helpers::spells(action, vocabulary).into_iter().next());
        for text in deeds.chain((!is_attacking).then(|| helpers::SUMMON.to_owned())) {
            let spell = self.aliases("spell", 1).concat();
            self.given(Side::You, &format!("a spell with [Reaction] and \"{text}\" as {spell} in hand"));
        }
    }

    fn scores(&mut self) {
        let needs = self.shop.needs;
        if needs.counts_channeling && self.one_in(2) {
            self.given(Side::You, "an empty rune deck");
        }
        let is_race = needs.stats.contains(&Stat::Points) || needs.actions.contains(&Action::WinGame);
        for side in [Side::You, Side::Opponent] {
            if needs.stats.contains(&Stat::Xp) && !self.one_in(if side == Side::You { 5 } else { 2 }) {
                let xp = self.pick(&needs.numbers).filter(|_| !self.shop.rng.one_in(4)).unwrap_or(20);
                self.given(side, &format!("{} XP", xp.clamp(1, 99)));
            }
            if is_race && self.one_in(2) {
                let points = self.pick(&[1, 3, 5, 6, 7, 7]).unwrap_or(1);
                self.given(side, &format!("{points} points"));
            }
        }
    }
}
