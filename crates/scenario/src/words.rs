//! The words that tests and traces use for the things in a game.

use rift_engine::{Mode, PlayerId};
use rift_ir::{Period, Power, Resources, Zone};
use rift_syntax::name_key;

pub(crate) const YOU: PlayerId = PlayerId(0);
pub(crate) const BATTLEFIELDS: [&str; 3] = ["left", "right", "middle"];
pub(crate) const EQUIPMENT: &str = "Equipment";
pub(crate) const MODES: [(&str, Mode); 4] =
    [("duel", Mode::Duel), ("skirmish", Mode::Skirmish), ("war", Mode::War), ("teams", Mode::Teams)];

const SEATS: [&str; 4] = ["you", "opponent", "third", "fourth"];
const TEAM_SEATS: [&str; 4] = ["you", "opponent", "ally", "rival"];

pub(crate) fn player(player: PlayerId, mode: Mode) -> &'static str {
    let seats = if mode == Mode::Teams { TEAM_SEATS } else { SEATS };
    seats[player.index()]
}

/// The player that a word stands for, if the mode seats them.
pub(crate) fn seat(word: &str, mode: Mode) -> Option<PlayerId> {
    let is_called = |seat: &PlayerId| {
        word.eq_ignore_ascii_case(SEATS[seat.index()]) || word.eq_ignore_ascii_case(player(*seat, mode))
    };
    (0..mode.players()).map(PlayerId).find(is_called)
}

pub(crate) fn possessive(owner: PlayerId, mode: Mode) -> String {
    if owner == YOU { "your".to_owned() } else { format!("{}'s", player(owner, mode)) }
}

/// A player and a verb that agrees with them: "you pass", "opponent passes".
pub(crate) fn does(subject: PlayerId, mode: Mode, verb: &str) -> String {
    let name = player(subject, mode);
    match verb {
        _ if subject == YOU => format!("{name} {verb}"),
        "have" => format!("{name} has"),
        "ready" => format!("{name} readies"),
        _ if verb.ends_with(['s', 'h', 'o']) => format!("{name} {verb}es"),
        _ => format!("{name} {verb}s"),
    }
}

pub(crate) fn letter(power: Power) -> char {
    match power {
        Power::Domain { domain } => domain.letter(),
        Power::Any => 'A',
        Power::Own => 'C',
    }
}

pub fn symbols(resources: &Resources) -> String {
    let energy = (resources.energy > 0 || resources.power.is_empty()).then(|| format!("[{}]", resources.energy));
    energy.into_iter().chain(resources.power.iter().map(|&power| format!("[{}]", letter(power)))).collect()
}

pub(crate) fn zone(zone: Zone) -> &'static str {
    match zone {
        Zone::Board => "board",
        Zone::Facedown => "facedown",
        Zone::Chain => "chain",
        Zone::Hand => "hand",
        Zone::Trash => "trash",
        Zone::Deck => "deck",
        Zone::RuneDeck => "rune deck",
        Zone::ChampionZone => "champion zone",
        Zone::Banishment => "banishment",
    }
}

pub fn period(period: Period) -> &'static str {
    match period {
        Period::Turn => "turn",
        Period::AwakenPhase => "Awaken Phase",
        Period::BeginningPhase => "Beginning Phase",
        Period::ChannelPhase => "Channel Phase",
        Period::DrawPhase => "Draw Phase",
        Period::MainPhase => "Main Phase",
        Period::EndingPhase => "Ending Phase",
        Period::Showdown => "showdown",
        Period::Combat => "combat",
    }
}

/// "a, b or c".
pub(crate) fn series(items: &[String], conjunction: &str) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// Whether two names are the same but for letter case and the shape of an apostrophe or a dash.
pub(crate) fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || !(a.is_ascii() && b.is_ascii()) && name_key(a) == name_key(b)
}

pub(crate) fn keyword(name: &str, value: Option<i32>) -> String {
    value.map_or_else(|| format!("[{name}]"), |value| format!("[{name} {value}]"))
}
