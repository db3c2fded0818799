//! The word for each of the IR's plain values.

use rift_ir::{
    Action, Aspect, CardType, CostPart, Filter, Name, Period, Power, Resources, Speed, Stat, Status, Supertype, Zone,
};
use rift_syntax::text::Verb;

pub(super) fn card_type(card_type: CardType) -> String {
    card_type.word().to_lowercase()
}

pub(super) fn supertype(supertype: Supertype) -> &'static str {
    match supertype {
        Supertype::Champion => "Champion",
        Supertype::Signature => "Signature",
    }
}

/// "[Tank]", "[Level 3]".
pub(super) fn keyword(name: Name, value: Option<i32>) -> String {
    value.map_or(format!("[{name}]"), |value| format!("[{name} {value}]"))
}

pub(super) fn cost_part(part: CostPart) -> &'static str {
    match part {
        CostPart::Energy => "Energy cost",
        CostPart::Power => "Power cost",
        CostPart::Base => "cost",
        CostPart::Total => "total cost",
    }
}

pub(super) fn status(status: Status) -> &'static str {
    match status {
        Status::Ready => "ready",
        Status::Exhausted => "exhausted",
        Status::Stunned => "stunned",
        Status::Empowered => "[Empowered]",
        Status::Attacking => "attacking",
        Status::Defending => "defending",
        Status::InCombat => "in combat",
        Status::InShowdown => "in a showdown",
        Status::Alone => "alone",
        Status::OneOnOne => "one on one",
        Status::Equipped => "equipped",
        Status::Transformed => "transformed",
        Status::LethallyDamaged => "with lethal damage",
        Status::Uncontrolled => "uncontrolled",
    }
}

/// The adjective for a test that has one, though it is no [`Status`].
pub(super) fn adjective(filter: &Filter) -> Option<&'static str> {
    let adjectives = [
        (Filter::MIGHTY, "[Mighty]"),
        (Filter::BUFFED, "buffed"),
        (Filter::DAMAGED, "damaged"),
        (Filter::Attached, "attached"),
        (Filter::Occupied, "occupied"),
    ];
    adjectives.into_iter().find_map(|(own, word)| (own == *filter).then_some(word))
}

pub(super) fn stat(stat: Stat) -> String {
    let word = match stat {
        Stat::Might => "Might",
        Stat::BaseMight => "base Might",
        Stat::Bonus => "Might bonus",
        Stat::Energy => "Energy cost",
        Stat::Power => "Power cost",
        Stat::EnergySpent => "Energy spent",
        Stat::Buffs => "buffs",
        Stat::Damage => "damage",
        Stat::Empowered => "times empowered",
        Stat::Keyword { name } => return format!("[{name}]"),
        Stat::Counters { of } => return super::mark::counter(of, super::english::Number::Plural),
        Stat::Points => "points",
        Stat::Xp => "XP",
        Stat::Turns => "turns",
        Stat::ExcessDamage => "excess damage",
    };
    word.to_owned()
}

pub(super) fn zone(zone: Zone) -> &'static str {
    match zone {
        Zone::Board => "board",
        Zone::Facedown => "face down",
        Zone::Chain => "chain",
        Zone::Hand => "hand",
        Zone::Trash => "trash",
        Zone::Deck => "Main Deck",
        Zone::RuneDeck => "Rune Deck",
        Zone::ChampionZone => "Champion Zone",
        Zone::Banishment => "banishment",
    }
}

/// A zone with its article or its owner: "the board", "your hand".
pub(crate) fn zone_of(owner: &str, which: Zone) -> String {
    match which {
        Zone::Facedown => zone(which).to_owned(),
        Zone::Board | Zone::Chain => format!("the {}", zone(which)),
        _ => super::english::words([owner, zone(which)]),
    }
}

pub(crate) fn period(period: Period) -> &'static str {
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

pub(super) fn aspect(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Location => "location",
        Aspect::Controller => "controller",
        Aspect::Name => "name",
        Aspect::Type => "type",
        Aspect::Tag => "tag",
        Aspect::Domain => "domain",
        Aspect::Energy => "Energy cost",
        Aspect::Might => "Might",
        Aspect::Team => "team",
    }
}

pub(super) fn speed(speed: Speed) -> &'static str {
    match speed {
        Speed::Action => "[Action]",
        Speed::Reaction => "[Reaction]",
    }
}

/// "[2][R]", and "[0]" for nothing.
pub(super) fn symbols(resources: &Resources) -> String {
    let energy = (resources.energy > 0 || resources.power.is_empty()).then(|| format!("[{}]", resources.energy));
    let power = resources.power.iter().map(|power| match power {
        Power::Domain { domain } => format!("[{}]", domain.letter()),
        Power::Any => "[A]".to_owned(),
        Power::Own => "[C]".to_owned(),
    });
    energy.into_iter().chain(power).collect()
}

/// The verb with which a player does something. The lexicon has those that do just one action.
pub(super) fn verb(action: Action) -> &'static str {
    match action {
        Action::Own { verb } => verb.word(),
        Action::Trigger => "trigger",
        Action::Enter => "enter",
        Action::Put => "return",
        Action::Leave => "leave",
        Action::BurnOut => "burn out",
        Action::Look => "look at",
        Action::ShowOff => "show off",
        Action::Predict => "predict",
        Action::Flip => "flip",
        Action::Roll => "roll",
        Action::Search => "search",
        Action::Shuffle => "shuffle",
        Action::SpendBuff | Action::SPEND_XP | Action::PAY_ENERGY | Action::PAY_POWER => "spend",
        Action::Mark => "put",
        Action::Unmark { .. } => "remove",
        Action::Deal => "deal",
        Action::Prevent => "prevent",
        Action::Give => "give",
        Action::Control => "gain control of",
        Action::Reach => "become",
        Action::Attack => "attack",
        Action::Defend => "defend",
        Action::Conquer => "conquer",
        Action::Hold => "hold",
        Action::Score => "score",
        Action::WinCombat => "win a combat",
        Action::LoseCombat => "lose a combat",
        Action::Tie => "end in a tie",
        Action::GAIN_POINTS | Action::GAIN_XP => "gain",
        Action::LOSE_POINTS => "lose",
        Action::Add => "add",
        Action::WinGame => "win the game",
        Action::Start { .. } => "begin",
        Action::End { .. } => "end",
        _ => Verb::of_action(action).map_or(action.facts().purpose, |verb| verb.forms().base),
    }
}

/// "Killed this way", "dealt damage this way".
pub(super) fn this_way(verb: &str) -> String {
    format!("{} this way", super::english::participle(if verb == "damage" { "deal damage" } else { verb }))
}
