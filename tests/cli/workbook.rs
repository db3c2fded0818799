//! Writes the smallest XLSX files that a spreadsheet would open.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A workbook with these named sheets, whose cells are separated by `|`.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let sheets: Vec<_> = sheets.iter().map(|(name, rows)| (*name, sheet_data(rows))).collect();
    from_sheet_data(&sheets)
}

/// A workbook whose sheets hold this XML.
pub fn from_sheet_data(sheets: &[(&str, String)]) -> Vec<u8> {
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (name, data)) in (1..).zip(sheets) {
        names += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="rId{id}"/>"#);
        links += &format!(r#"<Relationship Id="rId{id}" Target="worksheets/sheet{id}.xml" Type="{TYPES}/worksheet"/>"#);
        parts.push((
            format!("xl/worksheets/sheet{id}.xml"),
            format!("<worksheet><sheetData>{data}</sheetData></worksheet>"),
        ));
    }
    parts.push(("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")));
    let main = format!(r#"<Relationship Id="rId1" Target="xl/workbook.xml" Type="{TYPES}/officeDocument"/>"#);
    parts.push(("_rels/.rels".into(), format!("<Relationships>{main}</Relationships>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn sheet_data(rows: &str) -> String {
    let mut xml = String::new();
    for (number, row) in (1..).zip(rows.lines()) {
        xml += &format!(r#"<row r="{number}">"#);
        for (column, text) in ('A'..).zip(row.split('|')).filter(|(_, text)| !text.is_empty()) {
            xml += &match text.parse::<f64>() {
                Ok(_) => format!(r#"<c r="{column}{number}"><v>{text}</v></c>"#),
                Err(_) => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            };
        }
        xml += "</row>";
    }
    xml
}
