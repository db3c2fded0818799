//! Each kind of mistake in a card's text is named, placed and repaired.

use crate::folder::{Folder, spell};

/// A spell's text, the code and the underlined words that it draws, and its repair if it has one.
const MISTAKES: [(&str, &str, &str, Option<&str>); 18] = [
    ("Stun an enemy unti.", "E0230", "unti", Some("Stun an enemy unit.")),
    ("Stun a unit at a battle field.", "E0230", "battle field", Some("Stun a unit at a battlefield.")),
    ("Give a unit -4 [M] thisturn.", "E0230", "thisturn", Some("Give a unit -4 [M] this turn.")),
    ("Draw 4, than discard 3.", "E0201", "than", Some("Draw 4, then discard 3.")),
    ("Deal 7 an enemy unit.", "E0201", "7 an", Some("Deal 7 to an enemy unit.")),
    ("Deal 7 to to a unit.", "E0233", "to to", Some("Deal 7 to a unit.")),
    ("Destroy target tapped creature.", "E0231", "Destroy", Some("Kill an exhausted unit.")),
    ("Exile an artifact.", "E0231", "Exile", Some("Banish a gear.")),
    ("Gain 3 life.", "E0231", "life", None),
    ("You may pay {2}{R} to draw 4.", "E0232", "{2}", Some("You may pay [2][R] to draw 4.")),
    ("Give a unit +6 this turn.", "E0232", "+6", Some("Give a unit +6 [M] this turn.")),
    ("Give a unit [Assault 6 this turn.", "E0210", "[Assault 6", Some("Give a unit [Assault 6] this turn.")),
    ("Play a 3 [M] Fire Golem unit token.", "E0207", "Fire Golem", None),
    ("Draw 4. Stun those units.", "E0205", "those units", None),
    ("Draw 4. Stun those cards.", "E0216", "those cards", None),
    ("Stun a enemy unit.", "W0234", "a", Some("Stun an enemy unit.")),
    ("Stun two unit.", "W0234", "unit", Some("Stun two units.")),
    ("Draw a card.", "W0234", "Draw a card", Some("Draw 1.")),
];

#[test]
fn a_mistake_draws_one_diagnostic_with_its_repair() {
    for (text, code, underlined, repaired) in MISTAKES {
        let found = Folder::with("set.rift", spell("Spark", text)).diagnostics("set.rift");
        let told: Vec<_> =
            found.iter().map(|it| ["code", "underlined", "fixed_text"].map(|key| it[key].as_str())).collect();
        assert_eq!(told, [[Some(code), Some(underlined), repaired]], "{text}");
    }
}

#[test]
fn only_a_repair_that_is_certain_is_made_by_fix() {
    for (text, fixable) in [("Stun an enemy unti.", true), ("Deal 7 an enemy unit.", false)] {
        let found = Folder::with("set.rift", spell("Spark", text)).diagnostics("set.rift");
        assert_eq!(found[0]["fixable"], fixable, "{text}");
    }
}

#[test]
fn wording_that_only_resembles_a_slip_is_left_alone() {
    for text in ["Buff two friendly token units.", "When you draw a card this turn, gain 1 XP."] {
        assert_eq!(Folder::with("set.rift", spell("Spark", text)).codes("set.rift"), [""; 0], "{text}");
    }
}

#[test]
fn wording_that_is_not_understood_shows_a_card_that_compiles() {
    let cards = [spell("Spark", "Deal 7 to a unit than spell deck."), spell("Jolt", "Deal 7 to a unit.")].join("\n");
    Folder::with("set.rift", cards).run("check set.rift").exits(1).prints("this compiles, on Jolt: Deal 7 to a unit.");
}
