//! What stands on a card.

use rift_ir::{CardType, Domain};
use rift_syntax::{Definition, Key, Kind};

use crate::color::Color;
use crate::drawing::Orientation;
use crate::markup::{self, Piece};
use crate::symbol::Symbol;
use crate::{Art, Drawing, frame};

/// No field is read further than this, which is far more than the smallest type can fit.
const MOST_CHARACTERS: usize = 6000;
const MOST_POWER: usize = 12;

/// A card's fields as they were written. They are not checked, so a card that does not compile has a face too.
#[derive(Clone, Debug)]
pub struct Face {
    pub(crate) name: String,
    /// Its supertype and types.
    pub(crate) kind: String,
    pub(crate) has_supertype: bool,
    pub(crate) orientation: Orientation,
    pub(crate) domains: Vec<Domain>,
    pub(crate) tags: Vec<String>,
    pub(crate) cost: Option<Cost>,
    pub(crate) might: Option<String>,
    pub(crate) bonus: Option<String>,
    pub(crate) text: String,
    pub(crate) effect: String,
    pub(crate) flavor: String,
    pub(crate) art: Option<Art>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cost {
    pub energy: String,
    pub power: Vec<Symbol>,
}

impl Face {
    /// The face of a card or token. A keyword has none.
    pub fn of(definition: &Definition) -> Option<Self> {
        let field = |key| shortened(definition.text(key));
        let short = |key| Some(one_line(&field(key))).filter(|text| !text.is_empty());
        let mut kind = one_line(&field(Key::Type));
        let mentions = |word: &str| kind.split(' ').any(|written| written.eq_ignore_ascii_case(word));
        let has_supertype = mentions("champion") || mentions("signature");
        let orientation =
            if mentions(CardType::Battlefield.word()) { Orientation::Sideways } else { Orientation::Upright };
        match definition.kind {
            Kind::Keyword | Kind::Action | Kind::Counter | Kind::Status | Kind::Tag => return None,
            Kind::Token if !mentions("token") => kind.push_str(" Token"),
            Kind::Token | Kind::Card => {}
            Kind::Face => {
                kind = kind
                    .split(' ')
                    .filter(|word| !word.eq_ignore_ascii_case(Kind::Face.word()))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        }
        Some(Self {
            name: one_line(&shortened(definition.name.text())),
            kind,
            has_supertype,
            orientation,
            domains: domains(&field(Key::Domain)),
            tags: field(Key::Tags).split(',').map(one_line).filter(|tag| !tag.is_empty()).collect(),
            cost: Cost::written(short(Key::Cost), short(Key::Energy), short(Key::Power)),
            might: short(Key::Might),
            bonus: short(Key::Bonus)
                .map(|bonus| if bonus.starts_with(['+', '-']) { bonus } else { format!("+{bonus}") }),
            text: field(if definition.get(Key::Printed).is_some() { Key::Printed } else { Key::Text }),
            effect: field(Key::Effect),
            flavor: field(Key::Flavor),
            art: None,
        })
    }

    /// Adds a line of reminder text below its rules text.
    pub fn with_reminder(self, reminder: &str) -> Self {
        Self { text: shortened(&format!("{}\n({reminder})", self.text)), ..self }
    }

    pub fn with_art(self, art: Art) -> Self {
        Self { art: Some(art), ..self }
    }

    pub fn draw(&self) -> Drawing {
        frame::lay_out(self)
    }

    /// Its picture alone.
    pub fn draw_art(&self) -> Drawing {
        let mut drawing = Drawing::new(&self.name, Orientation::Sideways);
        let window = drawing.bounds();
        frame::picture(&mut drawing, window, self);
        drawing
    }

    /// The colours of its first and last domains.
    pub(crate) fn colors(&self) -> (Color, Color) {
        let color = |domain: Option<&Domain>| domain.map_or(Color::NEUTRAL, |domain| Color::of(*domain));
        (color(self.domains.first()), color(self.domains.last()))
    }
}

impl Cost {
    /// A cost is given in symbols, or as an amount of Energy and a count of Power in the card's own domains.
    fn written(symbols: Option<String>, energy: Option<String>, power: Option<String>) -> Option<Self> {
        let fields = [symbols, energy, power];
        if fields.iter().all(Option::is_none) {
            return None;
        }
        let mut cost = Self { energy: "0".to_owned(), power: Vec::new() };
        let [symbols, energy, power] = fields.map(Option::unwrap_or_default);
        let counted = power.parse::<usize>().map(|count| "[C]".repeat(count.min(MOST_POWER)));
        let written = format!("{symbols} {energy} {}", counted.unwrap_or(power));
        for piece in markup::rules(&written).into_iter().flat_map(|paragraph| paragraph.words).flatten() {
            match piece {
                Piece::Symbol(Symbol::Energy(text)) | Piece::Letters(text, _) | Piece::Keyword(text) => {
                    cost.energy = text
                }
                Piece::Symbol(power) => cost.power.push(power),
            }
        }
        cost.power.truncate(MOST_POWER);
        Some(cost)
    }
}

fn domains(text: &str) -> Vec<Domain> {
    let mut domains = Vec::new();
    for word in text.split(|c: char| !c.is_alphabetic()) {
        let named = Domain::ALL.into_iter().find(|domain| domain.word().eq_ignore_ascii_case(word));
        domains.extend(named.filter(|domain| !domains.contains(domain)));
    }
    domains
}

fn shortened(text: &str) -> String {
    text.chars().take(MOST_CHARACTERS).collect()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
