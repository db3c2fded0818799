//! What is assumed of the weights before any game, in log odds.
//!
//! The first round plays by these. The weights of what a side owns and of texts are also drawn toward them, and keep
//! their sign. So whatever the games show too seldom, such as a set's own counters, is still worth having.

use rift_playtest::fitting::{Features, Network};

/// Of the mover. The waiter's are the opposite.
const FACTS: [(&str, f32); 9] = [
    ("PointsToGo", -0.45),
    ("Held", 0.3),
    ("Safe", 0.2),
    ("Units", 0.1),
    ("Might", 0.07),
    ("Hand", 0.12),
    ("Champion", 0.12),
    ("Facedown", 0.2),
    ("Runes", 0.06),
];

/// The first whose name a feature's begins with.
const OTHERS: [(&str, f32); 22] = [
    ("lead.Xp", 0.02),
    ("lead.DeckIsLow", -0.1),
    ("lead.Tokens", 0.0),
    ("lead.Empowered", 0.1),
    ("lead.Marks", 0.06),
    ("lead.GearTokens", 0.02),
    ("lead.Gear", 0.12),
    ("lead.UseIncome", 0.2),
    ("lead.TriggerIncome", 0.05),
    ("lead.", 0.02),
    ("holding.Units", -0.06),
    ("holding.Gear", -0.1),
    ("holding.Spells", -0.06),
    ("holding.Might", 0.02),
    ("once.Drawback", -0.01),
    ("once.Discard", 0.0),
    ("once.", 0.01),
    ("lasting.Drawback", -0.01),
    ("lasting.Fleeting", -0.015),
    ("lasting.Expendable", -0.015),
    ("lasting.Add", 0.03),
    ("lasting.", 0.008),
];

/// A weight keeps this share of its guess.
const LEAST_SHARE: f32 = 0.3;

pub fn network() -> Network {
    let mut network = Network::default();
    for (weight, name) in network.direct.iter_mut().zip(Features::names()) {
        let fact = |side: &str| FACTS.iter().find(|(fact, _)| name.strip_prefix(side) == Some(fact)).map(|it| it.1);
        let other = OTHERS.iter().find(|(start, _)| name.starts_with(start)).map(|it| it.1);
        *weight = fact("mover.").or(fact("waiter.").map(|it| -it)).or(other).unwrap_or(0.0);
    }
    network
}

/// The nearest weight that agrees with a guess.
pub fn agreeing(weight: f32, guess: f32) -> f32 {
    if weight * guess < LEAST_SHARE * guess * guess { LEAST_SHARE * guess } else { weight }
}
