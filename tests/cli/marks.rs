//! The commands know the counters and statuses of a set.

use crate::folder::Folder;

const MIST: &str = "counter Mist\n  on: Unit\n  max: 3\n  text: I have -1 [M].\n\n";

fn spell(text: &str) -> String {
    format!("card Fog\n  type: Spell\n  cost: [1]\n  domain: Mind\n  text: {text}\n")
}

fn fog() -> String {
    MIST.to_owned() + &spell("Put a Mist counter on a unit.")
}

#[test]
fn a_name_that_is_not_defined_leads_to_its_block() {
    for (text, help) in [
        ("Put a Rust counter on a unit.", "counter Rust"),
        ("Put a time counter on a unit.", "counter Time"),
        ("Put a Msit counter on a unit.", "write \"Mist\", or define"),
        ("A unit becomes Soaked.", "status Soaked"),
        ("Kill a Soaked unit.", "status Soaked"),
    ] {
        Folder::with("a.rift", MIST.to_owned() + &spell(text))
            .run("check a.rift")
            .exits(1)
            .prints("E0240")
            .prints(help);
    }
}

#[test]
fn a_bad_definition_is_refused_where_it_stands() {
    for (block, message) in [
        ("status Stunned\n  on: Unit", "already a word of the language"),
        ("status Ready\n  on: Unit", "already a word of the language"),
        ("counter Another\n  on: Unit", "already a word of the language"),
        ("status Tank\n  on: Unit", "E0120"),
        (
            "status Weird\n  on: Unit\n  while: I'm Eerie.\nstatus Eerie\n  on: Unit\n  while: I'm Weird.",
            "follows from itself",
        ),
        ("status Full\n  on: Unit\n  while: I have 4 or more Mist counters.", "nothing can ever be Full"),
        ("counter Ink\n  on: Spell", "never on the board"),
    ] {
        Folder::with("a.rift", format!("{MIST}{block}\n")).run("check a.rift").exits(1).prints(message);
    }
}

#[test]
fn a_counter_may_share_its_name_with_a_keyword() {
    let set = "counter Level\n  on: Unit\n\n".to_owned() + &spell("Put a Level counter on a unit.");
    Folder::with("a.rift", set).run("check a.rift").exits(0).prints("0 errors, 0 warnings");
}

#[test]
fn a_card_changes_with_the_counter_that_it_names() {
    let folder = Folder::with("old.rift", fog());
    folder.write("new.rift", fog().replace("max: 3", "max: 4"));
    folder.run("diff old.rift new.rift").prints("The limit of Mist counters is 4.");
}

#[test]
fn reminder_text_is_printed_if_it_is_asked_for() {
    let folder = Folder::with("a.rift", fog());
    folder.run("print a.rift --out plain.svg").exits(0);
    folder.run("print a.rift --reminders --out full.svg").exits(0);
    assert!(!folder.read("plain.svg").contains("limit") && folder.read("full.svg").contains("limit"));
}
