//! A saved object of Tabletop Simulator, with its sheets of pictures.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rift_compiler::set::Entry;
use rift_ir::{CardType, Name};
use serde_json::{Map, Value, json};

use crate::names::file_stem;
use crate::selection::rules_text;
use crate::{Error, Export, File, Painter, Request, Selection};

/// A card's id is its place on its sheet, plus this many times the sheet's number.
const IDS_TO_A_SHEET: usize = 100;
/// A little more than a card's width.
const PILE_SPACING: f64 = 2.75;
/// What a web address cannot hold of a file's name.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// The degrees that a pile is turned over by.
#[derive(Clone, Copy)]
enum Lying {
    FaceUp = 0,
    FaceDown = 180,
}

struct Pile<'s> {
    name: &'s str,
    lying: Lying,
    copies: Vec<&'s Entry>,
}

/// Where the picture of each face is.
struct Sheets {
    /// Each sheet as the simulator describes it. The first has the number 1.
    described: Vec<Value>,
    ids: HashMap<*const Entry, usize>,
}

pub(crate) fn export(
    request: &Request<'_>,
    selection: &Selection<'_>,
    painter: &mut Painter<'_>,
) -> Result<Export, Error> {
    let (stem, folder) = (file_stem(request.name), Folder::at(request.pictures_at)?);
    let drawn = selection.faces().filter_map(|face| Some((face, (painter.draw(face, &[])?, 1))));
    let (faces, drawings): (Vec<_>, Vec<_>) = drawn.unzip();
    let back = File::png(format!("{stem}-back.png"), rift_print::back());

    let mut sheets = Sheets { described: Vec::new(), ids: HashMap::new() };
    let (mut pictures, mut faces) = (Vec::new(), faces.into_iter());
    for (number, sheet) in (1..).zip(rift_print::tabletop_sheets(&drawings)?) {
        let picture = File::new(format!("{stem}-{number}.png"), sheet.png);
        sheets.described.push(json!({
            "FaceURL": folder.url_of(&picture), "BackURL": folder.url_of(&back),
            "NumWidth": sheet.columns, "NumHeight": sheet.rows, "BackIsHidden": true, "UniqueBack": false,
        }));
        sheets.ids.extend(faces.by_ref().take(sheet.cards).map(std::ptr::from_ref).zip(number * IDS_TO_A_SHEET..));
        pictures.push(picture);
    }
    pictures.push(back);

    let piles = piles(request, selection).into_iter().filter(|pile| !pile.copies.is_empty());
    let objects: Vec<_> = (0..).zip(piles).map(|(place, pile)| sheets.pile(&pile, place)).collect();
    let saved = json!({"SaveName": request.name, "ObjectStates": objects});
    let main = File::new(format!("{stem}.json"), format!("{saved:#}\n"));
    Ok(Export { main: Some(main), pictures, ..Export::default() })
}

fn piles<'s>(request: &Request<'s>, selection: &Selection<'s>) -> Vec<Pile<'s>> {
    let tokens = Pile { name: "Tokens", lying: Lying::FaceUp, copies: selection.tokens.clone() };
    let Some(deck) = request.deck else {
        return vec![Pile { name: request.name, lying: Lying::FaceUp, copies: selection.cards.clone() }, tokens];
    };
    let pile = |name, lying, names: &[Name]| Pile {
        name,
        lying,
        copies: names.iter().filter_map(|name| request.set.entry(name)).collect(),
    };
    vec![
        pile("Legend", Lying::FaceUp, deck.legend.as_slice()),
        pile("Chosen Champion", Lying::FaceUp, deck.champion.as_slice()),
        pile("Main Deck", Lying::FaceDown, &deck.main),
        pile("Rune Deck", Lying::FaceDown, &deck.runes),
        pile("Battlefields", Lying::FaceDown, &deck.battlefields),
        pile("Sideboard", Lying::FaceDown, &deck.sideboard),
        pile("Additional legends", Lying::FaceDown, &deck.additional_legends),
        tokens,
    ]
}

impl Sheets {
    /// The simulator has no deck of one card.
    fn pile(&self, pile: &Pile<'_>, place: u32) -> Value {
        let transform = json!({
            "posX": f64::from(place) * PILE_SPACING, "posY": 1, "posZ": 0,
            "rotX": 0, "rotY": 180, "rotZ": pile.lying as u8, "scaleX": 1, "scaleY": 1, "scaleZ": 1,
        });
        if let [only] = pile.copies[..] {
            return self.card(only, &transform);
        }
        let ids: Vec<_> = pile.copies.iter().map(|card| self.id(card)).collect();
        let cards: Vec<_> = pile.copies.iter().map(|card| self.card(card, &transform)).collect();
        json!({
            "Name": "DeckCustom", "Nickname": pile.name, "Description": "", "Transform": transform,
            "SidewaysCard": pile.copies.iter().all(|card| card.header().is(CardType::Battlefield)),
            "DeckIDs": ids, "CustomDeck": self.holding(&ids), "ContainedObjects": cards,
        })
    }

    /// A back face is the card's second state. As its reverse it would show in a deck and in a hand.
    fn card(&self, entry: &Entry, transform: &Value) -> Value {
        let id = self.id(entry);
        let mut card = json!({
            "Name": "Card", "Nickname": entry.name().as_str(), "Description": rules_text(entry), "Transform": transform,
            "SidewaysCard": entry.header().is(CardType::Battlefield), "CardID": id, "CustomDeck": self.holding(&[id]),
        });
        if let Some(back) = entry.back() {
            card["States"] = json!({"2": self.card(back, transform)});
        }
        card
    }

    fn id(&self, face: &Entry) -> usize {
        self.ids[&std::ptr::from_ref(face)]
    }

    fn holding(&self, ids: &[usize]) -> Map<String, Value> {
        let is_used = |number: usize| ids.iter().any(|id| id / IDS_TO_A_SHEET == number);
        let used = (1..).zip(&self.described).filter(|(number, _)| is_used(*number));
        used.map(|(number, sheet)| (number.to_string(), sheet.clone())).collect()
    }
}

/// Where the pictures will be, without a last slash.
enum Folder {
    Web(String),
    /// The simulator takes a path as it is, without escapes.
    Local(String),
}

impl Folder {
    fn at(place: &str) -> Result<Self, Error> {
        // Windows copies a path in quotation marks.
        let given = place.trim().trim_matches('"');
        let path = given.strip_prefix("file:///").map_or(given.to_owned(), |path| format!("/{path}"));
        let path = path.replace('\\', "/");
        match path.split_once(":/") {
            Some((scheme, _)) if ["http", "https"].contains(&&*scheme.to_lowercase()) => {
                Ok(Self::Web(given.trim_end_matches('/').to_owned()))
            }
            Some((drive, _)) if drive.len() == 1 => Ok(Self::Local(format!("/{}", path.trim_end_matches('/')))),
            _ if path.starts_with('/') => Ok(Self::Local(path.trim_end_matches('/').to_owned())),
            _ => Err(Error::Nowhere(place.to_owned())),
        }
    }

    fn url_of(&self, file: &File) -> String {
        match self {
            Self::Web(folder) => format!("{folder}/{}", utf8_percent_encode(&file.path, ESCAPED)),
            Self::Local(folder) => format!("file://{folder}/{}", file.path),
        }
    }
}
