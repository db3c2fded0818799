//! Who sits at a table, and with whose eyes it is seen.

use rift_engine::{Mode, PlayerId, Players};
use rift_ir::Zone;

/// Whose eyes the table is seen with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A designer who plays every side.
    Designer,
    Player(PlayerId),
    /// Anyone at the screen, who sees only what every player may.
    Public,
}

/// What each seat is called. One of them may be "you".
#[derive(Clone, Debug)]
pub struct Seating(Vec<Option<String>>);

impl Viewer {
    pub(super) fn is_among(self, audience: Players, mode: Mode) -> bool {
        match self {
            Self::Designer => true,
            Self::Player(player) => audience.has(player),
            Self::Public => audience.count() == u32::from(mode.players()),
        }
    }

    pub(super) fn knows_hand_of(self, player: PlayerId) -> bool {
        self == Self::Designer || self == Self::Player(player)
    }
}

impl Seating {
    pub fn against_bot() -> Self {
        Self(vec![None, Some("the bot".to_owned())])
    }

    pub(super) fn named(names: &[String]) -> Self {
        Self(names.iter().cloned().map(Some).collect())
    }

    /// As a test has them.
    pub(super) fn of_test(mode: Mode) -> Self {
        let others = match mode {
            Mode::Teams => ["the opponent", "the ally", "the rival"],
            _ => ["the opponent", "the third player", "the fourth player"],
        };
        Self([None].into_iter().chain(others.map(|name| Some(name.to_owned()))).collect())
    }

    pub(super) fn name(&self, player: PlayerId) -> &str {
        self.0[player.index()].as_deref().unwrap_or("you")
    }

    pub(super) fn whose(&self, player: PlayerId) -> String {
        self.0[player.index()].as_ref().map_or("your".to_owned(), |name| format!("{name}'s"))
    }

    /// A player and a verb that agrees with them: "you pass", "the bot looks at".
    pub(super) fn does(&self, player: PlayerId, verb: &str) -> String {
        let Some(name) = &self.0[player.index()] else { return format!("you {verb}") };
        let (verb, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
        match verb {
            "ready" => format!("{name} readies{rest}"),
            "have" => format!("{name} has{rest}"),
            _ if verb.ends_with(['s', 'h', 'o']) => format!("{name} {verb}es{rest}"),
            _ => format!("{name} {verb}s{rest}"),
        }
    }

    /// "Your trash", "the chain".
    pub(super) fn zone(&self, owner: PlayerId, zone: Zone) -> String {
        let pile = match zone {
            Zone::Board => return "the board".to_owned(),
            Zone::Chain => return "the chain".to_owned(),
            Zone::Facedown => "facedown cards",
            Zone::Hand => "hand",
            Zone::Trash => "trash",
            Zone::Deck => "deck",
            Zone::RuneDeck => "rune deck",
            Zone::ChampionZone => "Champion Zone",
            Zone::Banishment => "banishment",
        };
        format!("{} {pile}", self.whose(owner))
    }
}
