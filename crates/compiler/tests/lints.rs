//! Each lint on text that deserves it, and on the nearest text that does not.

use rift_compiler::lint::Lint;
use rift_compiler::set::Set;
use rift_syntax::{Colors, Diagnostic, Role, Source, parse};

const UNIT: &str = "type: Unit\n  cost: [2]\n  domain: Mind\n  might: 2";
const SPELL: &str = "type: Spell\n  cost: [2]\n  domain: Mind";
const GEAR: &str = "type: Gear\n  cost: [2]\n  domain: Mind";
const EQUIPMENT: &str = "type: Gear\n  cost: [2]\n  domain: Mind\n  tags: Equipment\n  bonus: +1";

fn source(header: &str, text: &str) -> String {
    format!("card Sample\n  {header}\n  text:\n    {}\n", text.replace('\n', "\n    "))
}

fn diagnostics(source: &str) -> Vec<Diagnostic> {
    Set::new(&[(Role::Checked, parse(&Source::new("sample.rift", source)))]).diagnostics()
}

fn codes(source: &str) -> Vec<&'static str> {
    diagnostics(source).iter().map(|diagnostic| diagnostic.code.id).collect()
}

/// Every `flagged` card draws this lint alone, unless it allows it or is repaired. No `fine` card draws anything.
fn check(lint: Lint, flagged: &[(&str, &str)], fine: &[(&str, &str)]) {
    let mut report = String::new();
    for (header, text) in flagged {
        let card = source(header, text);
        assert_eq!(codes(&card), [lint.code().id], "{card}");
        for allowed in [lint.name(), lint.code().id] {
            assert_eq!(codes(&format!("{card}  allow: {allowed}\n")), [""; 0], "{card}");
        }
        let warning = diagnostics(&card).remove(0);
        report += &format!("{card}\n{}\n", warning.render(Colors::Plain));
        if let Some(repaired) = warning.repair.and_then(|repair| repair.fixed_text) {
            assert_eq!(codes(&source(header, &repaired)), [""; 0], "{repaired}");
        }
    }
    for (header, text) in fine {
        assert_eq!(codes(&source(header, text)), [""; 0], "{text}");
    }
    insta::assert_snapshot!(lint.name(), report);
}

#[test]
fn no_duration() {
    let flagged = [
        (SPELL, "Give a damaged unit +3 [M]."),
        (UNIT, "When I move, give me +1 [M] this turn and give an enemy unit -1 [M] for each gear you control."),
        (UNIT, "When I hold, give me +1 [M] and [Tank] and draw 1."),
        (SPELL, "Double a stunned unit's Might."),
    ];
    let fine =
        [(SPELL, "Give a damaged unit +3 [M] this combat."), (SPELL, "Give a unit [Tank]."), (UNIT, "I have +1 [M].")];
    check(Lint::NoDuration, &flagged, &fine);
}

#[test]
fn off_domain() {
    let flagged = [(UNIT, "When I move, you may pay [1][R][R] to draw 1."), (EQUIPMENT, "[Equip] [2][G]")];
    let fine = [(UNIT, "When I move, you may pay [B][A] to draw 1."), (GEAR, "[1], [E]: [Add] [R].")];
    check(Lint::OffDomain, &flagged, &fine);
}

#[test]
fn never_true() {
    let flagged = [
        (UNIT, "When I attack, if I'm defending, draw 1."),
        (UNIT, "When I hold, if I'm in your base, draw 1."),
        (SPELL, "Kill an enemy unit you control."),
        (SPELL, "Stun a [Mighty] unit with 4 [M] or less."),
        (UNIT, "While you have 5 or more XP and you have 2 or fewer XP, I have [Tank]."),
    ];
    let fine = [
        (UNIT, "When I attack or defend, if I'm defending, draw 1."),
        (SPELL, "Stun a [Mighty] unit with 5 [M] or less."),
    ];
    check(Lint::NeverTrue, &flagged, &fine);
}

#[test]
fn wrong_zone() {
    let flagged = [(UNIT, "[Deathknell][>] Ready me."), (GEAR, "[1], Kill this: Draw 1, then ready this.")];
    let fine = [
        (UNIT, "[Deathknell][>] Return me to my owner's hand."),
        (UNIT, "If I would die, heal me and recall me instead."),
    ];
    check(Lint::WrongZone, &flagged, &fine);
}

#[test]
fn feeds_itself() {
    let flagged = [
        (UNIT, "When you gain XP, gain 1 XP."),
        (GEAR, "When you play a unit, play a 1 [M] Recruit unit token."),
        (GEAR, "[E]: Gain 1 XP and ready this."),
        (GEAR, "[1]: [Add] [2]."),
    ];
    let fine = [
        (UNIT, "The first time you gain XP each turn, gain 1 XP."),
        (GEAR, "When you play a non-token unit, play a 1 [M] Recruit unit token."),
        (GEAR, "When you play a unit, play a Gold gear token."),
        (GEAR, "When you play a gear, play a 1 [M] Recruit unit token."),
        (GEAR, "[1], [E]: Gain 1 XP and ready this."),
    ];
    check(Lint::FeedsItself, &flagged, &fine);
}

#[test]
fn no_effect() {
    let flagged = [
        (UNIT, "I enter exhausted."),
        (SPELL, "Give a unit +0 [M] this turn."),
        (UNIT, "[Tank]\n[Tank]"),
        (SPELL, "[Action]\n[Reaction]\nGain 2 XP."),
    ];
    check(Lint::NoEffect, &flagged, &[(GEAR, "I enter exhausted."), (UNIT, "[Assault]\n[Assault]")]);
}

#[test]
fn unused_choice() {
    let flagged = [(SPELL, "Choose an enemy unit. Deal 3 to an enemy unit.")];
    check(Lint::UnusedChoice, &flagged, &[(SPELL, "Choose an enemy unit. Deal 3 to it.")]);
}

#[test]
fn too_slow() {
    let flagged = [(SPELL, "Counter an enemy spell."), (GEAR, "[2], [E]: Stun a defending unit.")];
    let fine = [(SPELL, "[Hidden]\nCounter an enemy spell."), (GEAR, "[Action][>] [2], [E]: Stun a defending unit.")];
    check(Lint::TooSlow, &flagged, &fine);
}

#[test]
fn stale_reminder() {
    let flagged = [(UNIT, "[Assault 3] (I get +2 [M] when attacking.)")];
    let fine = [
        (UNIT, "[Assault 2] (I get +2 [M] when attacking.)"),
        (UNIT, "[Assault 2], [Shield] (I get +1 [M] when defending.)"),
    ];
    check(Lint::StaleReminder, &flagged, &fine);
}
