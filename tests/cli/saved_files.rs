//! Files as people save them give the same cards as clean ones.

use crate::folder::Folder;
use crate::workbook::workbook;

const RIFT: &str = "card Café Owl\n  type: Unit\n  cost: [2][R]\n  domain: Fury\n  might: 3\n  tags: Bird, Noxus\n  \
                    text:\n    [Tank]\n    When I hold, return a unit to its owner's hand.\n";
const CSV: &str = "Name,Type,Cost,Domain,Might,Tags,Text\n\
                   Café Owl,Unit,[2][R],Fury,3,\"Bird, Noxus\",\"[Tank]\nWhen I hold, return a unit to its owner's hand.\"\n";
const JSON: &str = r#"[{"name": "Café Owl", "type": "Unit", "energy": 2, "power": 1, "domains": ["Fury"], "might": 3,
    "tags": ["Bird", "Noxus"], "text": "[Tank]\nWhen I hold, return a unit to its owner's hand."}]"#;
const TEXT: &str = r"[Tank]\nWhen I hold, return a unit to its owner's hand.";

#[track_caller]
fn assert_all_same<B: AsRef<[u8]>>(name: &str, variants: impl IntoIterator<Item = B>) {
    let clean = Folder::with("clean.rift", RIFT).cards("clean.rift");
    for bytes in variants {
        let ran = Folder::with(name, &bytes).run(&format!("compile {name}"));
        assert_eq!(ran.err, "", "for\n{}", String::from_utf8_lossy(bytes.as_ref()));
        assert_eq!(ran.json()["cards"], clean, "for\n{}", String::from_utf8_lossy(bytes.as_ref()));
    }
}

#[test]
fn any_encoding_and_line_end() {
    for (name, text) in [("a.rift", RIFT), ("a.csv", CSV), ("a.json", JSON), ("a.txt", CSV)] {
        let curly = text.replace('\'', "’");
        let marked = format!("\u{feff}{curly}");
        let windows_1252 = curly.chars().map(|c| if c == '’' { 0x92 } else { c as u8 });
        assert_all_same(
            name,
            [
                marked.clone().into_bytes(),
                text.replace('\n', "\r\n").into_bytes(),
                text.replace('\n', "\r").into_bytes(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                windows_1252.collect(),
            ],
        );
    }
}

#[test]
fn a_legacy_encoding_is_detected_and_kept() {
    let sheet = |verb: &[u8]| [b"Name;Type;Cost;Text\n\xcc\xee\xeb\xed\xe8\xff;Spell;1;\"", verb, b" 1.\"\n"].concat();
    let folder = Folder::with("a.csv", sheet(b"Drwa"));
    folder.run("check a.csv --fix").exits(0);
    assert_eq!(std::fs::read(folder.path("a.csv")).unwrap(), sheet(b"Draw"));
    folder.run("import a.csv").prints("card Молния");
    // The first name happens to be valid UTF-8.
    let western = b"Name,Type,Cost,Text\nJOS\xc9\x92S Hat,Spell,1,Draw 1.\nCaf\xe9,Spell,1,Draw 1.\n";
    Folder::with("a.csv", western).run("import a.csv").prints("card JOSÉ’S Hat").prints("card Café");
}

#[test]
fn text_that_is_not_in_its_encoding_is_refused_with_the_cause() {
    let unmarked: Vec<_> = RIFT.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Folder::with("a.rift", unmarked).run("check a.rift").refuses("UTF-16 with no byte-order mark");
    Folder::with("a.rift", ["\u{feff}".as_bytes(), RIFT.as_bytes(), b"# caf\xe9\n"].concat())
        .run("check a.rift")
        .refuses("line 10 is not in UTF-8");
}

#[test]
fn any_spacing_and_case_in_a_rift_file() {
    let upper = RIFT.replace("card", "CARD").replace("type: Unit", "Type : UNIT").replace("Bird, Noxus", "bird; NOXUS");
    assert_all_same(
        "a.rift",
        [RIFT.replace("  ", "\t"), RIFT.replace(' ', "\u{a0}"), RIFT.replace('\n', " \n\n"), upper],
    );
}

#[test]
fn any_layout_of_a_spreadsheet() {
    assert_all_same(
        "a.csv",
        [
            format!("My set,,\n,,\n\n{CSV},,,\nTotal,,2\n"),
            format!(
                "sep=;\nNAME;TYPE;ENERGY;POWER;DOMAIN;MIGHT;TAGS;TEXT\nCafé Owl;unit;2,0;1,0E+00;fury;3;Bird, Noxus;{TEXT}"
            ),
            format!(
                "Notes\tCard Name\tType\tCost\tColor\tMight\tTag 1\tTag 2\tBonus\tEffect\nok\tCafé Owl\tUnit\t2R\tFury\t3.0\tBird\tNoxus\t—\t{TEXT}"
            ),
            CSV.replace(",\"", ", \""),
            CSV.replace("Text\n", "Text\r").replace("\"\n", "\"\r"),
        ],
    );
}

#[test]
fn a_workbook_with_a_cover_sheet() {
    let cards = format!(
        "My set\n\n|Name|Type|Energy|Power|Domain|Might|Tags|Text\n|Café Owl|Unit|2|1|Fury|3|Bird, Noxus|{TEXT}"
    );
    assert_all_same("a.xlsx", [workbook(&[("Read me", "These are my cards"), ("Cards", &cards)])]);
}

#[test]
fn an_error_in_a_spreadsheet_names_its_row_and_column() {
    let folder = Folder::with("a.csv", format!("Title\n\n{CSV}Pup,Unit,1,Fury,two,,\n"))
        .and("a.xlsx", workbook(&[("Units", "Name|Type|Cost|Might\n\nPup|Unit|1|two")]));
    folder.run("check a.csv").exits(1).prints("a.csv, row 5, column E");
    folder.run("check a.xlsx").exits(1).prints("a.xlsx, sheet Units, row 3, column D");
}

#[test]
fn an_ambiguous_spreadsheet_is_refused_with_the_cause() {
    for (sheet, cause) in [
        ("Pup,Unit,1\n", "no row has headings"),
        ("Nazwa,Type,Cost,Text\nPond,Spell,1,Draw 1.\n", "no column headed Name"),
        ("Name,Type,Cost,Words\nPond,Spell,1,Draw 1.\n", "no column headed Text"),
        ("Name,Type,Cost,cost\nPond,Spell,1,2\n", "\"Cost\" and \"cost\""),
        ("Name,Type,Text\nPond,Spell,\"Draw 1.\nLake,Spell,Draw 2.\n", "row 2, column C is not closed"),
        ("Name,Type,Text\nPond,Spell,\"Draw 1.\nLake,Spell,\"Draw 2.\"\n", "row 2, column C is not closed"),
    ] {
        Folder::with("a.csv", sheet).run("check a.csv").refuses(cause);
    }
}
