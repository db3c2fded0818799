//! Seeded fuzzing: files are damaged at random, and everything that reads them must still keep its promises.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use rift_compiler::set::Set;
use rift_deck::Catalog;
use rift_syntax::{Colors, Diagnostic, Role, Source, codes};

use crate::workbook::from_sheet_data;

/// Pieces that mean something to one of the readers.
const PIECES: [&str; 40] = [
    "\n",
    "\r",
    "\n  ",
    "\n    ",
    "\t",
    " ",
    "\u{a0}",
    "#",
    ":",
    ",",
    ";",
    "\"",
    "'",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "-",
    "—",
    "\\",
    "\\u0000",
    "<br>",
    "<li>",
    "&gt;",
    ":rb_might:",
    "[>]",
    "0",
    "99999999999",
    "é",
    "İ",
    "🂡",
    "\u{1b}",
    "\u{feff}",
    "\u{2028}",
    "card ",
    "text: ",
    "x",
    ". ",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Gives `check` damaged copies of the samples, and shows the one that makes it fail.
fn fuzz(samples: &[(&str, &str)], check: impl Fn(&str, &str)) {
    let mut rng = Rng::with_seed(setting("RIFT_FUZZ_SEED", 1));
    for _ in 0..setting("RIFT_FUZZ_CASES", 60) {
        let (name, sample) = samples[rng.usize(..samples.len())];
        let mut text = sample.to_owned();
        for _ in 0..rng.usize(1..4) {
            let other = samples[rng.usize(..samples.len())].1;
            damage(&mut text, other, &mut rng);
        }
        assert!(catch_unwind(AssertUnwindSafe(|| check(name, &text))).is_ok(), "for {name} with {text:?}");
    }
}

fn damage(text: &mut String, other: &str, rng: &mut Rng) {
    let mut stretch = |text: &str| {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.ceil_char_boundary((start + rng.usize(..20)).min(text.len()));
        // Half of the time it is whole words, which gets further into the grammar.
        let word_start = |at: usize| text[..at].rfind(' ').map_or(at, |space| space + 1);
        if rng.bool() { start..end } else { word_start(start)..word_start(end).max(word_start(start)) }
    };
    let (range, borrowed) = (stretch(text), &other[stretch(other)]);
    match rng.usize(..4) {
        0 => text.replace_range(range, ""),
        1 => text.replace_range(range, borrowed),
        2 => text.insert_str(range.start, borrowed),
        _ => text.insert_str(range.start, PIECES[rng.usize(..PIECES.len())]),
    }
}

fn compile(name: &str, bytes: &[u8]) -> Option<Set> {
    Some(Set::new(&[(Role::Checked, rift_import::read(name, bytes).ok()?)]))
}

fn assert_can_be_shown(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let report = diagnostic.render(Colors::Plain);
        assert!(report.contains(diagnostic.label.span.file()), "{report}");
        assert!(!report.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{report:?}");
    }
}

/// Errors can be shown, a card has an error or IR, and repairing, importing and formatting change no good card.
fn keeps_its_promises(name: &str, text: &str) {
    let Some(set) = compile(name, text.as_bytes()) else { return };
    let (diagnostics, cards) = (set.diagnostics(), set.document().cards);
    assert_can_be_shown(&diagnostics);
    for card in set.checked() {
        assert_eq!(card.card().is_none(), card.diagnostics().iter().any(Diagnostic::is_error));
    }
    let Ok((text, _)) = rift_import::decode(text.as_bytes()) else { return };
    let repairs: Vec<_> = diagnostics.iter().filter_map(|diagnostic| diagnostic.repair.as_ref()).collect();
    let (repaired, _) = rift_import::repair(&text, &repairs).unwrap();
    assert!(compile(name, repaired.as_bytes()).is_some(), "a repair made the file unreadable: {repaired:?}");

    if let Some(imported) = compile("a.rift", set.to_rift().0.as_bytes()) {
        let imported = imported.document().cards;
        assert!(cards.iter().all(|card| imported.contains(card)), "importing lost a card");
    }
    if let (true, Ok(formatted)) = (name.ends_with(".rift"), rift_syntax::format(&Source::new(name, text))) {
        assert_eq!(compile(name, formatted.as_bytes()).unwrap().document().cards, cards);
        assert_eq!(rift_syntax::format(&Source::new(name, formatted.clone())).unwrap(), formatted);
    }
}

#[test]
fn damaged_cards() {
    let files = [
        include_str!("../../cards/gear.rift"),
        include_str!("../../cards/chaos-spells.rift"),
        include_str!("../../cards/mind-units.rift"),
        include_str!("../../cards/vocabulary.rift"),
    ];
    let blocks = files.into_iter().flat_map(|file| file.split("\n\n")).filter(|block| !block.starts_with("test"));
    fuzz(&blocks.map(|block| ("a.rift", block)).collect::<Vec<_>>(), keeps_its_promises);
}

#[test]
fn damaged_files_of_every_format() {
    let mut samples: Vec<_> = codes::all().map(|code| (code.example_file, code.example)).collect();
    samples.retain(|(name, _)| !name.ends_with(".txt"));
    let data = [
        ("a.csv", "Title\nName,Type,Energy,Power,Domain,Tags,Text\nA,Spel,1,1,Fury,\"B, C\",\"[Action]\nDraw 1.\"\n"),
        (
            "a.json",
            r#"[{"name":"A","type":"Unit","energy":1,"might":1,"domains":["Fury"],"text":"[Tank]\nI entr ready."}]"#,
        ),
        (
            "a.json",
            r#"{"cards":[{"id":"ogn-1a-2","name":"A - B (C)","type":"Spell","energy":"1","abilityHtml":"<p>Draw 1.</p>"}]}"#,
        ),
    ];
    samples.extend(data.repeat(10));
    fuzz(&samples, keeps_its_promises);
}

#[test]
fn damaged_workbooks() {
    let sheet = r#"<row r="1"><c r="A1" t="str"><v>Name</v></c><c r="B1" t="inlineStr"><is><t>Type</t></is></c></row>
        <row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" s="1"><v>2</v></c><c t="b"><v>1</v></c></row>"#;
    fuzz(&[("a.xlsx", sheet), ("a.xlsx", &sheet.replace("t=\"s\"", "t=\"n\""))], |name, data| {
        if let Some(set) = compile(name, &from_sheet_data(&[("Cards", data.to_owned())])) {
            assert_can_be_shown(&set.diagnostics());
        }
    });
}

#[test]
fn damaged_deck_lists() {
    let set = compile("a.rift", include_bytes!("../../cards/legends.rift")).unwrap();
    let catalog = Catalog::new(&set);
    let samples = [
        "Legend:\n1 Oriel, Voice of the Bells\nChampion: Oriel, Bell-Warden\nRunes (12)\n6x Calm Rune\nMind Rune x6\n",
        "OGN-265-1 OGN-246a SFD-R01\n",
        "CMAQCAAAA4AAAAAAAAAAAAAAAAAAAAAAAA\n",
    ];
    fuzz(&samples.map(|text| ("deck.txt", text)), |name, text| {
        assert_can_be_shown(&rift_deck::read(&Source::new(name, text), &catalog).problems);
    });
}
