//! What a spreadsheet's heading or a JSON key stands for, in English or French.

use rift_syntax::{Key, Kind, limits};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holds {
    Name,
    Field(Key),
    /// A part of the card's text.
    Ability,
    /// Keywords that the card has, with or without their brackets.
    Keywords,
    /// A number of copies.
    Quantity,
    /// Something that is plainly no rule.
    Note,
    /// Nothing that rift can tell.
    Unknown,
}

/// How surely a heading means its field. Of two for one field, the surer is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Own,
    Synonym,
    /// It means something else where the field has another heading.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    pub holds: Holds,
    pub fit: Fit,
    pub is_numbered: bool,
}

/// Headings without their accents, spaces and plural endings, besides those of [`Key::named`].
const HEADINGS: [(Holds, Fit, &str); 20] = [
    (Holds::Name, Fit::Own, "name"),
    (Holds::Name, Fit::Synonym, "nom"),
    (
        Holds::Name,
        Fit::Loose,
        "card carte title titre unitname spellname gearname legendname battlefieldname tokenname",
    ),
    (Holds::Ability, Fit::Own, "ability abilitie abilitytext passive passiveability trigger triggeredability"),
    (Holds::Ability, Fit::Own, "activeability activatedability capacite competence"),
    (Holds::Keywords, Fit::Own, "keyword motcle motclef"),
    (Holds::Quantity, Fit::Own, "qty quantity count copie amount total owned quantite qte nombre exemplaire"),
    (Holds::Field(Key::Text), Fit::Synonym, "oracle oracletext ruletext texte regle texteregle"),
    (Holds::Field(Key::Text), Fit::Loose, "description desc"),
    (Holds::Field(Key::Effect), Fit::Synonym, "effet texteeffet"),
    (Holds::Field(Key::Cost), Fit::Synonym, "cout"),
    (Holds::Field(Key::Energy), Fit::Synonym, "energie coutenergie"),
    (Holds::Field(Key::Power), Fit::Synonym, "essence essencerunique coutessence pouvoir coutpouvoir"),
    (Holds::Field(Key::Might), Fit::Synonym, "puissance"),
    (Holds::Field(Key::Bonus), Fit::Synonym, "bonupuissance"),
    (Holds::Field(Key::Domain), Fit::Synonym, "domaine"),
    (Holds::Field(Key::Domain), Fit::Loose, "color colour couleur faction"),
    (Holds::Field(Key::Tags), Fit::Synonym, "etiquette"),
    (Holds::Field(Key::Tags), Fit::Loose, "subtype soutype trait tribe"),
    (Holds::Field(Key::Flavor), Fit::Synonym, "ambiance texteambiance"),
];

/// Words that make any heading a note's.
const REMARKS: &str = "note comment remark reminder feedback todo changelog readme remarque commentaire";
/// Words that make a heading a note's, unless it also has one of [`RULES`].
const BOOKKEEPING: &str = "rarity artist illustrator illustration artwork art image img picture url link set expansion \
    number no num nr n collector code version revision statu author designer creator credit date created updated \
    modified edited done approved reviewed tested playtested rating price lore inspiration archetype source \
    orientation language lang locale slug uuid index history idea why rarete artiste illustrateur extension numero \
    auteur statut prix";
const RULES: &str = "ability abilitie effect text rule keyword cost might bonu capacite effet texte";
const ORDINALS: &str = "first second third fourth st nd rd th primary secondary";
const FILLERS: &str = "card carte de d du la en of the";

impl Heading {
    pub const UNKNOWN: Self = Self { holds: Holds::Unknown, fit: Fit::Own, is_numbered: false };

    /// Reads `Might`, `CARD NAME`, `Cost (Energy)`, `Ability 2`, `Coût` and `oracleText`.
    pub fn read(text: &str) -> Self {
        if text.len() > limits::NAME_CHARS {
            return Self::UNKNOWN;
        }
        let (main, remark) = text.split_once('(').unwrap_or((text, ""));
        let mut words = words_of(main);
        let is_numbered = text.contains(|c: char| c.is_ascii_digit()) || words.iter().any(|word| has(ORDINALS, word));
        words.retain(|word| !has(ORDINALS, word));
        let (holds, fit) = match meaning(main, &words) {
            (Holds::Name | Holds::Unknown, _) if main.contains(['#', '№']) && !is_numbered => (Holds::Note, Fit::Own),
            (Holds::Field(Key::Text | Key::Effect), _) if is_numbered && !remark.contains(char::is_alphabetic) => {
                (Holds::Ability, Fit::Own)
            }
            meaning => meaning,
        };
        // "Cost (Energy)" and "Cost (Power)" are two fields, and "Text (old)" gives way to "Text".
        let (holds, fit) = match (holds, meaning(remark, &words_of(remark)).0) {
            _ if !remark.contains(char::is_alphabetic) => (holds, fit),
            (Holds::Field(Key::Cost), narrower @ Holds::Field(Key::Energy | Key::Power))
            | (Holds::Field(Key::Text), narrower @ Holds::Field(Key::Flavor | Key::Effect)) => (narrower, fit),
            _ => (holds, fit.max(Fit::Synonym)),
        };
        Self { holds, fit, is_numbered }
    }

    /// Whether it stands for a part of a card.
    pub fn is_of_card(self) -> bool {
        match self.holds {
            Holds::Field(key) => Kind::Card.keys().contains(&key),
            Holds::Name | Holds::Ability | Holds::Keywords => true,
            Holds::Quantity | Holds::Note | Holds::Unknown => false,
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self.holds, Holds::Field(Key::Text) | Holds::Ability)
    }

    /// Makes each loose heading unknown whose field has a surer one.
    pub fn settle(headings: &mut [Self]) {
        let field = |it: &Self| if it.is_text() { Holds::Field(Key::Text) } else { it.holds };
        let sure: std::collections::HashSet<_> = headings.iter().filter(|it| it.fit != Fit::Loose).map(field).collect();
        for heading in headings.iter_mut().filter(|it| it.fit == Fit::Loose && sure.contains(&field(it))) {
            *heading = Self::UNKNOWN;
        }
    }

    /// Whether a table with these headings defines cards. A deck list or a checklist only names them.
    pub fn define_cards(headings: &[Self]) -> bool {
        let any = |holds| headings.iter().any(|it| it.holds == holds);
        let field = |key| any(Holds::Field(key));
        let (has_type, has_cost) = (field(Key::Type), field(Key::Cost) || field(Key::Energy));
        let has_rules = headings.iter().any(|it| it.is_text() && (it.fit != Fit::Loose || has_type || has_cost));
        let has_header = match has_type {
            true => has_cost || field(Key::Might) || !any(Holds::Note),
            false => has_cost && field(Key::Might),
        };
        has_rules || field(Key::Effect) || (has_header && (any(Holds::Keywords) || !any(Holds::Quantity)))
    }
}

fn meaning(text: &str, words: &[String]) -> (Holds, Fit) {
    let kept: String = words.iter().filter(|word| !has(FILLERS, word)).map(String::as_str).collect();
    let joined = if kept.is_empty() { words.concat() } else { kept };
    let listed = |word: &str| HEADINGS.iter().find(|(.., list)| has(list, word)).map(|&(holds, fit, _)| (holds, fit));
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).collect();
    let field = || {
        let key = Key::named(&letters).or_else(|| Key::named(&joined))?;
        let is_own = words.concat() == key.word().trim_end_matches('s');
        Some((Holds::Field(key), if is_own { Fit::Own } else { Fit::Synonym }))
    };
    let any_of = |list| words.iter().any(|word| has(list, word));
    let is_note = any_of(REMARKS) || (any_of(BOOKKEEPING) && !any_of(RULES));
    let (holds, fit) = listed(&joined)
        .or_else(field)
        .or_else(|| listed(joined.strip_prefix("card")?))
        .unwrap_or((if is_note { Holds::Note } else { Holds::Unknown }, Fit::Own));
    // "Name" wins over "Card Name".
    (holds, if holds == Holds::Name && words.concat() != "name" { fit.max(Fit::Synonym) } else { fit })
}

/// The words of `Mots-clés` or `imageUrl`, in lower case and without accents or a last `s`.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in text.nfd().filter(|c| !unicode_normalization::char::is_combining_mark(*c)) {
        if !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|c| c.is_alphabetic()));
        previous = letter;
    }
    spaced.split_whitespace().map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
