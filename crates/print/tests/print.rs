//! Cards from their definitions to the bytes of each format.

use std::io::Cursor;

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage};
use rift_print::{Art, ArtError, Drawing, Face, Flaw, Paper, pdf, png, svg, tabletop_sheets};
use rift_syntax::Source;

fn face(block: &str) -> Face {
    Face::of(&rift_syntax::parse(&Source::new("set.rift", block)).definitions[0]).unwrap()
}

fn spell(text: &str) -> Drawing {
    face(&format!("card Spark\n  type: Spell\n  cost: [1][R]\n  domain: Fury\n  text: {text}\n")).draw()
}

fn painted(drawing: &Drawing) -> RgbImage {
    image::load_from_memory(&png(drawing).unwrap()).unwrap().into_rgb8()
}

fn saved(picture: RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    DynamicImage::from(picture).write_to(Cursor::new(&mut bytes), format).unwrap();
    bytes
}

fn with_art(name: &str, bytes: Vec<u8>) -> Drawing {
    face(&format!("card {name}\n  text: Draw 1.\n")).with_art(Art::new(bytes).unwrap()).draw()
}

/// Red on the left, and blue on the right.
fn halves() -> RgbImage {
    RgbImage::from_fn(64, 64, |x, _| Rgb(if x < 32 { [255, 0, 0] } else { [0, 0, 255] }))
}

/// Whether the top left, top right and bottom left of the card's window are red.
fn red_corners(card: &Drawing) -> [bool; 3] {
    let picture = painted(card);
    [(60, 60), (680, 60), (60, 450)].map(|(x, y)| picture.get_pixel(x, y).0[0] > 200)
}

fn count(haystack: &[u8], needle: &str) -> usize {
    haystack.windows(needle.len()).filter(|window| *window == needle.as_bytes()).count()
}

#[test]
fn a_png_is_63_by_88_millimetres_and_a_battlefield_lies_sideways() {
    let size = |drawing| painted(&drawing).dimensions();
    assert_eq!(size(spell("Draw 1.")), (744, 1039));
    assert_eq!(size(face("card Ford\n  type: Battlefield\n").draw()), (1039, 744));
}

#[test]
fn a_png_records_300_pixels_to_the_inch() {
    let reader = png::Decoder::new(Cursor::new(png(&spell("Draw 1.")).unwrap())).read_info().unwrap();
    let recorded = reader.info().pixel_dims.unwrap();
    assert_eq!((recorded.xppu, recorded.yppu, recorded.unit), (11_811, 11_811, png::Unit::Meter));
}

#[test]
fn an_accent_is_drawn_alike_whether_or_not_it_is_composed() {
    let art = Art::new(saved(halves(), ImageFormat::Png)).unwrap();
    let card = |word| {
        face(&format!("card {word}\n  type: Spell\n  text: [{word}] {word} ({word})\n")).with_art(art.clone()).draw()
    };
    assert!(painted(&card("E\u{301}lan a\u{303}")) == painted(&card("Élan ã")));
    assert!(painted(&card("Elan a")) != painted(&card("Élan ã")));
    assert_eq!(card("q\u{301}").flaws(), []);
}

#[test]
fn copied_text_keeps_its_symbols_and_keywords() {
    let text = "[Hunt 2] [>] [1][R], [E]: Give me +1 [M].";
    let picture = svg(&spell(text));
    let untagged = |line: &str| line.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect::<String>();
    let copied: Vec<_> = picture.lines().map(|line| untagged(line).trim().replace("&gt;", ">")).collect();
    assert!(copied.iter().any(|line| line == text), "{copied:?}");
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
    assert_eq!(count(&pdf(&[(spell("Draw 1."), 9)], Paper::Letter).unwrap(), "/MediaBox"), 1);
    assert_eq!(count(&document, "/PrintScaling /None"), 1);
}

#[test]
fn a_tabletop_sheet_leaves_its_last_place_to_the_back() {
    let sheets = tabletop_sheets(&[(face("card Blank\n").draw(), 70)]).unwrap();
    let grids: Vec<_> = sheets.iter().map(|sheet| (sheet.columns, sheet.rows, sheet.cards)).collect();
    assert_eq!(grids, [(10, 7, 69), (2, 2, 1)]);
}

#[test]
fn art_fills_the_window_in_every_format() {
    let card = with_art("Spark", saved(RgbImage::from_pixel(2400, 40, Rgb([255, 0, 255])), ImageFormat::Png));
    let picture = painted(&card);
    assert_eq!([picture.get_pixel(40, 40).0, picture.get_pixel(700, 450).0], [[255, 0, 255]; 2]);
    assert_ne!(picture.get_pixel(10, 300).0, [255, 0, 255]);
    assert!(svg(&card).contains("data:image/png;base64,"));
    assert_eq!(count(&pdf(&[(card, 3)], Paper::A4).unwrap(), "/Subtype /Image"), 1);
}

#[test]
fn a_photograph_is_turned_as_its_camera_says() {
    const QUARTER_TURN_CLOCKWISE: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut turned = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut turned);
    encoder.set_exif_metadata(QUARTER_TURN_CLOCKWISE.to_vec()).unwrap();
    halves().write_with_encoder(encoder).unwrap();
    assert_eq!(red_corners(&with_art("Spark", saved(halves(), ImageFormat::Jpeg))), [true, false, true]);
    assert_eq!(red_corners(&with_art("Spark", turned)), [true, true, false]);
}

#[test]
fn webp_is_art_too() {
    assert_eq!(red_corners(&with_art("Spark", saved(halves(), ImageFormat::WebP))), [true, false, true]);
}

#[test]
fn a_picture_on_many_cards_is_stored_once() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let cards: Vec<_> = (0..10).map(|n| (with_art(&format!("Spark {n}"), saved(halves(), format)), 1)).collect();
        assert_eq!(count(&pdf(&cards, Paper::A4).unwrap(), "/Subtype /Image"), 1, "{format:?}");
    }
}

#[test]
fn bad_art_is_refused_with_its_cause() {
    let picture = saved(halves(), ImageFormat::Png);
    assert!(matches!(Art::new(b"GIF89a".to_vec()), Err(ArtError::UnknownFormat)));
    assert!(matches!(Art::new(picture[..30].to_vec()), Err(ArtError::Damaged(_))));
    assert!(matches!(Art::new(vec![0xff, 0xd8, 0xff]), Err(ArtError::Damaged(_))));
    assert!(matches!(Art::new(saved(RgbImage::new(8193, 1), ImageFormat::Png)), Err(ArtError::TooLarge)));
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
