//! A game as the page draws it.

use rift_engine::{ChainItem, Entity, Flags, Game, Location, Object, ObjectId, PlayerId, Slot};
use rift_ir::{Ability, CardType, Domain, Resources, Zone};
use rift_scenario::{describe_period, describe_resources};
use serde::Serialize;
use ts_rs::TS;

use super::log::LogLine;
use super::prompt::Prompt;
use super::text::{Text, capitalized, quoted, text};
use super::{Onlooker, Viewer};

const STATES: [(Flags, &str); 3] =
    [(Flags::STUNNED, "stunned"), (Flags::ATTACKING, "attacking"), (Flags::DEFENDING, "defending")];

#[derive(Serialize, TS)]
pub struct Scene {
    moment: Text,
    /// The points that win.
    victory: i32,
    /// The near one first.
    seats: Vec<Seat>,
    battlefields: Vec<Battlefield>,
    /// From the top down.
    chain: Vec<Link>,
    pub(super) prompt: Option<Prompt>,
    /// Who won, once the game is over.
    ending: Option<Text>,
    log: Vec<LogLine>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Seat {
    name: String,
    has_turn: bool,
    points: i32,
    xp: i32,
    /// Counters and statuses.
    marks: Vec<String>,
    pool: Option<String>,
    deck: usize,
    /// The cards of the deck that are being shown.
    shown: Vec<Piece>,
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
    controller: Option<String>,
    contested: bool,
    near: Vec<Piece>,
    far: Vec<Piece>,
}

#[derive(Serialize, TS)]
#[ts(rename = "ChainLink")]
struct Link {
    text: Text,
    words: Option<String>,
}

#[derive(Serialize, TS)]
struct Piece {
    /// Its place in this scene, which says nothing of any other.
    id: usize,
    /// Absent for a hidden card.
    face: Option<Face>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PieceFace")]
struct Face {
    label: String,
    card: String,
    /// A card that a set-up describes, which has no picture.
    is_blank: bool,
    domain: Option<&'static str>,
    cost: Option<String>,
    might: Option<i32>,
    damage: i32,
    exhausted: bool,
    notes: Vec<String>,
}

/// The cards that have pieces, in the order of their ids.
#[derive(Default)]
pub(super) struct Places(Vec<Slot>);

struct Drawing<'a, 'l> {
    onlooker: &'a Onlooker<'l>,
    game: &'a Game<'l>,
    near: PlayerId,
    places: Places,
}

impl Places {
    pub fn of(&self, id: ObjectId) -> Option<usize> {
        self.0.iter().position(|slot| *slot == id.slot)
    }
}

impl<'l> Onlooker<'l> {
    /// The game that it has watched up to now.
    pub fn scene(&self, game: &Game<'l>) -> Scene {
        let near = match self.memory.viewer {
            Viewer::Player(player) => player,
            Viewer::Public => game.decision().map_or(PlayerId(0), |decision| decision.player),
            Viewer::Designer => PlayerId(0),
        };
        let mut drawing = Drawing { onlooker: self, game, near, places: Places::default() };
        let count = game.mode().players();
        let seats = (0..count).map(|seat| drawing.seat(PlayerId((near.0 + seat) % count))).collect();
        let battlefields = (0..).zip(game.battlefields()).map(|(index, it)| drawing.battlefield(index, it)).collect();
        let chain = game.chain().into_iter().rev().filter(|item| self.log.shows(item.id, &self.memory));
        let link = |item| Link { text: self.item(&item).capitalized(), words: self.words_of_item(game, &item) };
        Scene {
            moment: self.moment(game).capitalized(),
            victory: game.victory_score(),
            seats,
            battlefields,
            chain: chain.map(link).collect(),
            prompt: Prompt::new(self, game, &drawing.places),
            ending: game.decision().is_none().then(|| self.ending(game).sentence()),
            log: self.log.written(&self.memory, &self.quotes),
        }
    }

    /// "The bot's Spark, choosing your Scout".
    pub(super) fn item(&self, item: &ChainItem<'l>) -> Text {
        let targets: Vec<_> = item.targets.iter().map(|it| self.memory.entity(*it, None).into()).collect();
        text![
            self.memory.object(item.id),
            (!targets.is_empty()).then(|| text![" (choosing ", Text::list(targets), ")"])
        ]
    }

    /// What it will do.
    pub(super) fn words_of_item(&self, game: &Game<'l>, item: &ChainItem<'l>) -> Option<String> {
        let ability = match item.ability {
            Some(ability) => ability.ability,
            None => {
                let card = game.card(self.memory.known(item.id)?.object.card);
                card.abilities.iter().find(|it| matches!(it, Ability::Instructions { .. }))
            }
        };
        self.quotes.ability(ability).map(|words| quoted(&words))
    }

    fn moment(&self, game: &Game<'l>) -> Text {
        let seating = &self.memory.seating;
        if game.turn_number() == 0 {
            return format!("opening hands; {} first", seating.does(game.first_player(), "go")).into();
        }
        format!("{} turn, {}", seating.whose(game.turn_player()), describe_period(game.phase())).into()
    }

    fn ending(&self, game: &Game<'l>) -> Text {
        let seating = &self.memory.seating;
        let winners: Vec<Text> = game.winners().iter().map(|winner| seating.name(winner).into()).collect();
        if winners.is_empty() { "the game is over".into() } else { text![Text::list(winners), " won the game"] }
    }
}

impl Drawing<'_, '_> {
    fn seat(&mut self, player: PlayerId) -> Seat {
        let (game, memory) = (self.game, &self.onlooker.memory);
        let on_board = |card_type| game.zone(player, Zone::Board).filter(move |object| object.is(card_type));
        let mut runes: Vec<_> = on_board(CardType::Rune).collect();
        runes.sort_by_key(|rune| (game.card(rune.card).name, rune.has(Flags::EXHAUSTED)));
        // Only its owner knows the order of a hand, and nobody that of a deck.
        let by_name = |cards: &mut Vec<&Object>| cards.sort_by_key(|it| memory.known(it.id).map(|it| memory.card(it)));
        let mut hand: Vec<_> = game.zone(player, Zone::Hand).collect();
        if !memory.viewer.knows_hand_of(player) {
            by_name(&mut hand);
        }
        let is_shown = |it: &&Object| memory.known(it.id).is_some() && game.players().any(|by| game.sees(by, it));
        let mut shown: Vec<_> = game.zone(player, Zone::Deck).filter(is_shown).collect();
        by_name(&mut shown);
        Seat {
            name: capitalized(memory.seating.name(player)),
            has_turn: game.turn_player() == player && game.turn_number() > 0,
            points: game.points(player),
            xp: game.xp(player),
            marks: self.marks(Entity::Player(player)),
            pool: Some(game.pool(player)).filter(|it| *it != Resources::default()).as_ref().map(describe_resources),
            deck: game.zone(player, Zone::Deck).count(),
            shown: self.pieces(shown),
            legend: self.pieces(on_board(CardType::Legend).chain(game.zone(player, Zone::ChampionZone))),
            runes: self.pieces(runes),
            base: self.present(player, Location::Base(player)),
            hand: self.pieces(hand),
            trash: self.pieces(game.zone(player, Zone::Trash)),
            banishment: self.pieces(game.zone(player, Zone::Banishment)),
        }
    }

    fn battlefield(&mut self, index: u8, battlefield: &rift_engine::Battlefield) -> Battlefield {
        let (game, location) = (self.game, Location::Battlefield(index));
        let (near, far): (Vec<_>, Vec<_>) = game.players().partition(|player| game.mode().allied(*player, self.near));
        Battlefield {
            piece: self.piece(game.at(battlefield.object.slot)),
            controller: battlefield.controller.map(|player| self.onlooker.memory.seating.name(player).to_owned()),
            contested: battlefield.contested.is_some(),
            near: near.into_iter().flat_map(|player| self.present(player, location)).collect(),
            far: far.into_iter().flat_map(|player| self.present(player, location)).collect(),
        }
    }

    /// In the order of entering, with what is attached after its host.
    fn present(&mut self, player: PlayerId, location: Location) -> Vec<Piece> {
        let all = self.game.zone(player, Zone::Board).chain(self.game.zone(player, Zone::Facedown));
        let is_here =
            |it: &&Object| it.location == Some(location) && !it.is(CardType::Rune) && !it.is(CardType::Legend);
        let entered: Vec<_> = all.filter(is_here).collect();
        let mut here = entered.clone();
        here.sort_by_key(|it| {
            (entered.iter().position(|host| host.id == it.host().unwrap_or(it.id)), it.host().is_some())
        });
        self.pieces(here)
    }

    fn pieces<'o>(&mut self, objects: impl IntoIterator<Item = &'o Object>) -> Vec<Piece> {
        objects.into_iter().map(|object| self.piece(object)).collect()
    }

    fn piece(&mut self, object: &Object) -> Piece {
        self.places.0.push(object.id.slot);
        Piece { id: self.places.0.len() - 1, face: self.face(object) }
    }

    fn face(&self, object: &Object) -> Option<Face> {
        let memory = &self.onlooker.memory;
        let known = memory.known(object.id)?;
        let (card, is_on_board) = (self.game.card(object.card), object.zone == Zone::Board);
        Some(Face {
            label: memory.label(known),
            card: card.name.to_string(),
            is_blank: memory.is_blank(known),
            domain: Domain::ALL.into_iter().find(|domain| object.has_domain(*domain)).map(Domain::word),
            cost: card.cost.as_ref().filter(|_| !is_on_board).map(describe_resources),
            might: object.is(CardType::Unit).then_some(object.might),
            damage: object.damage,
            exhausted: object.has(Flags::EXHAUSTED),
            notes: match object.zone {
                Zone::Board => self.states(object),
                Zone::Facedown => vec!["facedown".to_owned()],
                Zone::ChampionZone => vec!["champion".to_owned()],
                _ => Vec::new(),
            },
        })
    }

    fn marks(&self, holder: Entity) -> Vec<String> {
        self.game.marks(holder).iter().map(ToString::to_string).collect()
    }

    fn states(&self, object: &Object) -> Vec<String> {
        let memory = &self.onlooker.memory;
        let flags = STATES.into_iter().filter(|(flag, _)| object.has(*flag)).map(|(_, word)| word.to_owned());
        let counters = [(object.buffs, "buffed"), (object.empowered, "empowered")].into_iter();
        let counters = counters.filter(|(count, _)| *count > 0).map(|(count, word)| match count {
            1 => word.to_owned(),
            _ => format!("{word} ×{count}"),
        });
        let keywords = self.game.keywords(object).into_iter().filter(|_| object.is(CardType::Unit));
        let keywords =
            keywords.map(|(name, value)| value.map_or_else(|| name.to_string(), |it| format!("{name} {it}")));
        let host = object.host().and_then(|host| memory.known(host)).map(|host| format!("on {}", memory.label(host)));
        flags
            .chain(object.is_transformed.then(|| "transformed".to_owned()))
            .chain(counters)
            .chain(self.marks(Entity::Object(object.id)))
            .chain(host)
            .chain(keywords)
            .collect()
    }
}
