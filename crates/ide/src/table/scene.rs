//! A game as the page draws it.

use rift_compiler::set::Set;
use rift_engine::{Entity, Flags, Game, Location, Object, PlayerId};
use rift_ir::{CardType, Domain, Name, Zone};
use rift_scenario::Session;
use serde::Serialize;
use ts_rs::TS;

use super::prompt::Prompt;
use super::{History, Replay, YOU};

const STATES: [(Flags, &str); 3] =
    [(Flags::STUNNED, "stunned"), (Flags::ATTACKING, "attacking"), (Flags::DEFENDING, "defending")];

#[derive(Serialize, TS)]
pub(crate) struct Scene {
    history: History,
    restarted: bool,
    moment: String,
    seats: Vec<Seat>,
    battlefields: Vec<Battlefield>,
    chain: Vec<String>,
    prompt: Option<Prompt>,
    winners: Vec<&'static str>,
    pub(super) log: Vec<String>,
    /// The statements of a test that plays the same.
    pub(super) played: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Seat {
    name: &'static str,
    has_turn: bool,
    points: i32,
    xp: i32,
    /// Counters and statuses.
    marks: Vec<String>,
    pool: String,
    deck: usize,
    /// With the Chosen Champion, until it is played.
    legend: Vec<Piece>,
    runes: Vec<Piece>,
    base: Vec<Piece>,
    hand: Vec<Piece>,
    trash: Vec<Piece>,
    banishment: Vec<Piece>,
}

#[derive(Serialize, TS)]
struct Battlefield {
    piece: Piece,
    controller: Option<&'static str>,
    contested: bool,
    yours: Vec<Piece>,
    theirs: Vec<Piece>,
}

#[derive(Default, Serialize, TS)]
struct Piece {
    /// Absent when even its place in the deck list would tell what it is.
    id: Option<usize>,
    name: Option<String>,
    #[ts(as = "Option<String>")]
    card: Option<Name>,
    domain: Option<&'static str>,
    energy: Option<u32>,
    might: Option<i32>,
    damage: i32,
    exhausted: bool,
    notes: Vec<String>,
}

/// Whose eyes the table is seen with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    Everything,
    Yours,
}

pub(super) struct Onlooker<'a, 'l> {
    pub session: &'a Session<'l>,
    pub set: &'a Set,
    pub sight: Sight,
}

impl<'l> Onlooker<'_, 'l> {
    pub fn scene(&self, history: History, replay: Replay) -> Scene {
        let (session, game) = (self.session, self.game());
        Scene {
            history,
            restarted: replay == Replay::Restarted,
            moment: session.moment(),
            seats: (0..game.mode().players()).map(|seat| self.seat(PlayerId(seat))).collect(),
            battlefields: (0..).zip(game.battlefields()).map(|(index, it)| self.battlefield(index, it)).collect(),
            chain: session.chain(),
            prompt: game.decision().map(|decision| Prompt::new(self, decision)),
            winners: game.winners().iter().map(|player| session.player(player)).collect(),
            log: Vec::new(),
            played: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game<'l> {
        self.session.game()
    }

    fn seat(&self, player: PlayerId) -> Seat {
        let game = self.game();
        let pile = |zone| self.pieces(game.zone(player, zone));
        let on_board = |card_type| game.zone(player, Zone::Board).filter(move |object| object.is(card_type));
        let mut runes = self.pieces(on_board(CardType::Rune));
        runes.sort_by_key(|rune| (rune.domain, rune.exhausted));
        Seat {
            name: self.session.player(player),
            has_turn: game.turn_player() == player,
            points: game.points(player),
            xp: game.xp(player),
            marks: self.marks(Entity::Player(player)),
            pool: self.session.pool(player).unwrap_or_default(),
            deck: game.zone(player, Zone::Deck).count(),
            legend: self.pieces(on_board(CardType::Legend).chain(game.zone(player, Zone::ChampionZone))),
            runes,
            base: self.present(player, Location::Base(player)),
            hand: pile(Zone::Hand),
            trash: pile(Zone::Trash),
            banishment: pile(Zone::Banishment),
        }
    }

    fn battlefield(&self, index: u8, battlefield: &rift_engine::Battlefield) -> Battlefield {
        let (game, location) = (self.game(), Location::Battlefield(index));
        let (yours, theirs): (Vec<_>, Vec<_>) = game.players().partition(|player| game.mode().allied(*player, YOU));
        let side = |players: Vec<_>| players.into_iter().flat_map(|player| self.present(player, location)).collect();
        let mut piece = self.piece(game.at(battlefield.object.slot));
        let place = self.session.label(battlefield.object.slot);
        piece.name = Some(piece.card.map_or_else(|| place.clone(), |name| format!("{place}: {name}")));
        Battlefield {
            piece,
            controller: battlefield.controller.map(|player| self.session.player(player)),
            contested: battlefield.contested.is_some(),
            yours: side(yours),
            theirs: side(theirs),
        }
    }

    fn present(&self, player: PlayerId, location: Location) -> Vec<Piece> {
        let all = self.game().zone(player, Zone::Board).chain(self.game().zone(player, Zone::Facedown));
        let mut here: Vec<_> = all.filter(|it| it.location == Some(location) && !it.is(CardType::Rune)).collect();
        here.sort_by_key(|object| (object.host().unwrap_or(object.id).slot, object.host().is_some()));
        self.pieces(here.into_iter())
    }

    fn pieces<'o>(&self, objects: impl Iterator<Item = &'o Object>) -> Vec<Piece> {
        objects.map(|object| self.piece(object)).collect()
    }

    fn piece(&self, object: &Object) -> Piece {
        let game = self.game();
        if self.sight == Sight::Yours && !game.sees(YOU, object) {
            return Piece::default();
        }
        let card = game.card(object.card);
        let is_real = self.set.entry(&card.name).is_some();
        let alias = self.session.alias(object.id.slot).map(str::to_owned);
        let is_on_board = object.zone == Zone::Board;
        let name = match &alias {
            Some(alias) if !is_real => alias.clone(),
            _ => card.name.to_string(),
        };
        let mut notes: Vec<_> = alias.filter(|_| is_real).into_iter().collect();
        notes.extend((object.zone == Zone::Facedown).then(|| "facedown".to_owned()));
        notes.extend(is_on_board.then(|| self.states(object)).into_iter().flatten());
        Piece {
            id: Some(object.id.slot.index()),
            name: Some(name),
            card: is_real.then_some(card.name),
            domain: Domain::ALL.into_iter().find(|domain| object.has_domain(*domain)).map(Domain::word),
            energy: card.cost.as_ref().filter(|_| !is_on_board).map(|cost| cost.energy),
            might: object.is(CardType::Unit).then_some(object.might),
            damage: object.damage,
            exhausted: object.has(Flags::EXHAUSTED),
            notes,
        }
    }

    fn marks(&self, holder: Entity) -> Vec<String> {
        self.game().marks(holder).iter().map(ToString::to_string).collect()
    }

    fn states(&self, object: &Object) -> Vec<String> {
        let game = self.game();
        let flags = STATES.into_iter().filter(|(flag, _)| object.has(*flag)).map(|(_, word)| word.to_owned());
        let counters = [(object.buffs, "buffed"), (object.empowered, "empowered")].into_iter();
        let counters = counters.filter(|(count, _)| *count > 0).map(|(count, word)| match count {
            1 => word.to_owned(),
            _ => format!("{word} ×{count}"),
        });
        let keywords = game.keywords(object).into_iter().filter(|_| object.is(CardType::Unit));
        let keywords =
            keywords.map(|(name, value)| value.map_or_else(|| name.to_string(), |it| format!("{name} {it}")));
        let host = object.host().map(|host| format!("on {}", self.session.label(host.slot).trim_matches('"')));
        flags
            .chain(object.is_transformed.then(|| "transformed".to_owned()))
            .chain(counters)
            .chain(self.marks(Entity::Object(object.id)))
            .chain(keywords)
            .chain(host)
            .collect()
    }
}
