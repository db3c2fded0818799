//! Cards from their definitions to the bytes of each format.

use rift_print::{Art, ArtError, Drawing, Face, Flaw, Paper, pdf, png, svg, tabletop_sheets};
use rift_syntax::Source;
use tiny_skia::Pixmap;

fn face(block: &str) -> Face {
    Face::of(&rift_syntax::parse(&Source::new("set.rift", block)).definitions[0]).unwrap()
}

fn spell(text: &str) -> Drawing {
    face(&format!("card Spark\n  type: Spell\n  cost: [1][R]\n  domain: Fury\n  text: {text}\n")).draw()
}

fn pixel(picture: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    let pixel = picture.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn count(haystack: &[u8], needle: &str) -> usize {
    haystack.windows(needle.len()).filter(|window| *window == needle.as_bytes()).count()
}

#[test]
fn a_png_is_63_by_88_millimetres_and_a_battlefield_lies_sideways() {
    let size = |drawing| Pixmap::decode_png(&png(&drawing).unwrap()).map(|it| (it.width(), it.height())).unwrap();
    assert_eq!(size(spell("Draw 1.")), (744, 1039));
    assert_eq!(size(face("card Ford\n  type: Battlefield\n").draw()), (1039, 744));
}

#[test]
fn markup_in_a_card_stays_text_in_svg() {
    let picture = svg(&face("card </title><script>x\n  type: Spell\n  text: <b>R&D</b> \u{1}\n").draw());
    assert!(picture.contains("<title>&lt;/title&gt;&lt;script&gt;x</title>"));
    assert!(picture.contains("&lt;b&gt;R&amp;D&lt;/b&gt;"));
    assert!(!picture.contains("<script") && !picture.contains("<b>") && !picture.contains('\u{1}'));
}

#[test]
fn long_text_shrinks_and_keeps_its_last_word() {
    let card = spell(&("Deal 1 to a unit at a battlefield. ".repeat(30) + "Finally."));
    assert_eq!(card.flaws(), []);
    assert!(svg(&card).contains("Finally."));
}

#[test]
fn what_cannot_be_drawn_is_reported() {
    assert_eq!(spell(&"Draw 1. ".repeat(700)).flaws(), [Flaw::TooLong]);
    assert_eq!(spell(&"m".repeat(200)).flaws(), [Flaw::TooLong]);
    assert_eq!(spell("Draw 火.").flaws(), [Flaw::NotInFont("火".to_owned())]);
}

#[test]
fn a_pdf_has_nine_cards_to_a_page_and_stores_each_card_once() {
    let document = pdf(&[(spell("Draw 1."), 9), (spell("Draw 2."), 1)], Paper::Letter).unwrap();
    assert_eq!(count(&document, "/MediaBox [0 0 612 792]"), 2);
    assert_eq!(count(&document, "/Subtype /Form"), 2);
    assert_eq!(count(&document, " Do\n"), 10);
}

#[test]
fn a_tabletop_sheet_leaves_its_last_place_to_the_back() {
    let sheets = tabletop_sheets(&[(face("card Blank\n").draw(), 70)]).unwrap();
    let grids: Vec<_> = sheets.iter().map(|sheet| (sheet.columns, sheet.rows, sheet.cards)).collect();
    assert_eq!(grids, [(10, 7, 69), (2, 2, 1)]);
}

#[test]
fn art_fills_the_window_in_every_format() {
    let mut magenta = Pixmap::new(2400, 40).unwrap();
    magenta.fill(tiny_skia::Color::from_rgba8(255, 0, 255, 255));
    let card = face("card Spark\n  text: Draw 1.\n").with_art(Art::new(magenta.encode_png().unwrap()).unwrap()).draw();
    let picture = Pixmap::decode_png(&png(&card).unwrap()).unwrap();
    assert_eq!([pixel(&picture, 40, 40), pixel(&picture, 700, 450)], [[255, 0, 255]; 2]);
    assert_ne!(pixel(&picture, 10, 300), [255, 0, 255]);
    assert!(svg(&card).contains("data:image/png;base64,"));
    assert_eq!(count(&pdf(&[(card, 3)], Paper::A4).unwrap(), "/Subtype /Image"), 1);
}

#[test]
fn bad_art_is_refused_with_its_cause() {
    let mut picture = Pixmap::new(4, 4).unwrap().encode_png().unwrap();
    assert!(matches!(Art::new(b"GIF89a".to_vec()), Err(ArtError::UnknownFormat)));
    assert!(matches!(Art::new(picture[..30].to_vec()), Err(ArtError::Damaged(_))));
    assert!(matches!(Art::new(vec![0xff, 0xd8, 0xff]), Err(ArtError::Damaged(_))));
    picture[16] = 1;
    assert!(matches!(Art::new(picture), Err(ArtError::TooLarge)));
}

#[test]
fn any_fields_can_be_drawn() {
    let scraps =
        ["[", "]", "(", ")", "[R]", "[99999]", "[C]", "- ", "\n    ", "—", "é", " ", "9", "Fury", ",", "[Tank 2]"];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let mut value = || (0..random.usize(..12)).map(|_| scraps[random.usize(..scraps.len())]).collect::<String>();
        let keys = ["type", "cost", "power", "domain", "might", "tags", "bonus", "text", "effect", "flavor"];
        let fields = keys.map(|key| format!("  {key}: {}\n", value())).concat();
        let picture = svg(&face(&format!("card Scrap\n{fields}")).draw());
        assert!(!picture.contains("NaN") && !picture.contains("inf"), "{fields}");
    }
}
