//! What a workbook can hold that a CSV file cannot.

use std::io::{Cursor, Write};

use crate::folder::Folder;

const TWO_SPELLS: &str = "Name,Type,Cost,Domain,Text\nZap,Spell,1,Fury,Draw 1.\nBolt,Spell,2,Fury,Draw 2.\n";

fn with_saved(name: &str) -> Folder {
    Folder::with(name, std::fs::read(format!("{}/tests/cli/workbooks/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// An OpenDocument file whose rows have cells between `|`. A cell is its text, or `attributes>text`, or whole XML.
fn ods(rows: &str) -> Vec<u8> {
    let cell = |cell: &str| match cell.split_once('>').unwrap_or(("", cell)) {
        _ if cell.starts_with("<table:") => cell.to_owned(),
        (attributes, text) => format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"),
    };
    let row =
        |row: &str| format!("<table:table-row>{}</table:table-row>", row.split('|').map(cell).collect::<String>());
    let content = format!(
        r#"<office:document-content><style:style style:name="cut">
           <style:text-properties style:text-line-through-style="solid"/></style:style><table:table table:name="Cards">
           {}<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/>
           </table:table-row></table:table></office:document-content>"#,
        ["Name|Type|Cost|Domain|Text"].into_iter().chain(rows.lines()).map(row).collect::<String>()
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(content.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn merged_cells_fill_their_rows_in_every_format() {
    let merged = ods("Zap|Spell|office:value=\"1\">1,00 €|table:number-rows-spanned=\"2\">Fury|>Draw<text:s/>1.\n\
                      Bolt|Spell|2|<table:covered-table-cell/>|>Draw 2.<office:annotation><text:p>Hm</text:p></office:annotation>");
    let clean = Folder::with("a.csv", TWO_SPELLS).cards(".");
    for folder in [with_saved("merged-domain.xlsx"), with_saved("merged.xls"), Folder::with("a.ods", merged)] {
        assert_eq!(folder.codes("."), [""; 0]);
        assert_eq!(folder.cards("."), clean);
    }
}

#[test]
fn a_card_may_be_merged_across_rows() {
    let two = "table:number-rows-spanned=\"2\">";
    let covered = "<table:covered-table-cell table:number-columns-repeated=\"4\"/>";
    let folder =
        Folder::with("a.ods", ods(&format!("{two}Zap|{two}Spell|{two}1|{two}Fury|[Action]\n{covered}|Draw 1.")))
            .and("a.csv", "Name,Type,Cost,Domain,Text\nZap,Spell,1,Fury,[Action]\\nDraw 1.\n");
    assert_eq!(folder.cards("a.ods"), folder.cards("a.csv"));
}

#[test]
fn a_cell_that_does_not_say_what_it_shows_keeps_its_card_from_compiling() {
    let zap = |text: &str| Folder::with("a.ods", ods(&format!("Zap|Spell|1|Fury|{text}")));
    for (folder, cause, compiled) in [
        (with_saved("strike.xlsx"), "row 2, column G has text that is struck through", "2 of 3"),
        (with_saved("formula-nocache.xlsx"), "row 3, column G has a formula whose result was not saved", "1 of 3"),
        (with_saved("date.xlsx"), "column A has a date", "0 of 1"),
        (zap(">Draw 1. <text:span text:style-name=\"cut\">Draw 2.</text:span>"), "struck through", "0 of 1"),
        (zap("table:style-name=\"cut\">Draw 1."), "struck through", "0 of 1"),
        (zap("<table:table-cell table:formula=\"of:=A1\"/>"), "has a formula", "0 of 1"),
    ] {
        folder.run("check .").exits(1).prints(cause).prints(compiled);
    }
    with_saved("strike.xls").run("check .").exits(1).prints("struck through");
}

#[test]
fn every_sheet_is_read_or_named() {
    with_saved("second-sheet.xlsx").run("check .").exits(1).prints("Bolt has no type");
    let with_deck =
        with_saved("deck-sheet.xlsx").run("check .").exits(0).prints("3 of 3 cards compiled: 0 errors, 0 w");
    assert!(with_deck.err.contains("of deck-sheet.xlsx is passed over"), "{}", with_deck.err);
    with_saved("cut-and-hidden.xlsx")
        .run("check .")
        .prints("row 3 is struck through, so it is left out")
        .prints("row 4, column E has text that is struck through")
        .prints("the sheet Ideas 2 is not read: it is hidden")
        .prints("the sheet Einheiten is not read")
        .prints("1 of 2 cards");
}

#[test]
fn a_damaged_or_swollen_workbook_is_refused() {
    let whole = std::fs::read(with_saved("merged.xls").path("merged.xls")).unwrap();
    Folder::with("a.xls", &whole[..whole.len() / 2]).run("check a.xls").refuses("not a workbook that can be read");
    let swollen = ods("table:number-columns-repeated=\"999999999\">x");
    Folder::with("a.ods", swollen).run("check a.ods").refuses("more filled cells than the limit");
}
