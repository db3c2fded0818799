//! A card's types and supertype.

use rift_ir::{CardType, Supertype, cite};
use rift_syntax::{Definition, Diagnostic, Key, Kind, Span, codes, plain};

use super::{one_of, words};

/// Other games' names for a type.
const FOREIGN: [(&str, CardType); 10] = [
    ("creature", CardType::Unit),
    ("minion", CardType::Unit),
    ("follower", CardType::Unit),
    ("instant", CardType::Spell),
    ("sorcery", CardType::Spell),
    ("artifact", CardType::Gear),
    ("enchantment", CardType::Gear),
    ("item", CardType::Gear),
    ("location", CardType::Battlefield),
    ("hero", CardType::Legend),
];

#[derive(Clone, Copy)]
enum Word {
    Type(CardType),
    Super(Supertype),
}

pub(super) fn supertype_word(supertype: Supertype) -> &'static str {
    match supertype {
        Supertype::Champion => "Champion",
        Supertype::Signature => "Signature",
    }
}

/// There are no types if there is any error.
pub(super) fn read(definition: &Definition, faults: &mut Vec<Diagnostic>) -> (Option<Supertype>, Vec<CardType>) {
    let Some(line) = definition.get(Key::Type) else {
        let name = &definition.name;
        let fault =
            Diagnostic::new(&codes::MISSING_FIELD, name.whole().clone(), format!("{} has no type", name.text()));
        faults.push(fault.help("add \"type:\" with Unit, Spell, Gear, Legend, Battlefield or Rune"));
        return (None, Vec::new());
    };
    let known = faults.len();
    let (mut supertypes, mut types) = (Vec::new(), Vec::new());
    let values = definition.get(Key::Supertype).into_iter().chain([line]);
    for span in values.flat_map(|value| words(value.text()).map(|word| value.span_of(word))) {
        match word(&span, definition.kind, faults) {
            Some(Word::Type(kind)) => types.push(kind),
            Some(Word::Super(supertype)) => supertypes.push(supertype),
            None if faults.len() > known => return (None, Vec::new()),
            None => {}
        }
    }
    types.sort();
    types.dedup();
    supertypes.dedup();
    // "Champion Legend" is the rules' own name for any legend (103.2).
    supertypes.retain(|supertype| *supertype != Supertype::Champion || types != [CardType::Legend]);

    let (message, rule) = match (&supertypes[..], &types[..]) {
        (_, []) => ("this does not say whether the card is a Unit, a Spell or another type", cite::SUPERTYPES),
        ([_, _, ..], _) => ("a card cannot be both a Champion and a Signature card", cite::SIGNATURE_IS_NO_CHAMPION),
        ([Supertype::Champion], _) if !types.contains(&CardType::Unit) => {
            ("only a unit can be a Champion", cite::CHAMPION_SUPERTYPE)
        }
        (_, [CardType::Spell]) if definition.kind == Kind::Token => ("a spell cannot be a token", cite::SPELL_TYPE),
        (_, [_] | [CardType::Unit, CardType::Gear]) => return (supertypes.first().copied(), types),
        _ => ("a card has one type, or is both a Unit and a Gear", cite::MAIN_DECK_TYPES),
    };
    faults.push(Diagnostic::new(&codes::BAD_TYPE, line.whole().clone(), message).rule(rule));
    (None, Vec::new())
}

/// `None` without a fault is a word that adds nothing, as in "Basic Rune".
fn word(span: &Span, kind: Kind, faults: &mut Vec<Diagnostic>) -> Option<Word> {
    let lower: String = span.text().to_lowercase().chars().map(plain).collect();
    let fault = |message: &str| Diagnostic::new(&codes::BAD_TYPE, span.clone(), message);
    let fault = match &*lower {
        "basic" => return None,
        "token" if kind != Kind::Card => return None,
        "face" if kind == Kind::Face => return None,
        "face" => fault("a back face is not a card").help("start its block with \"face\""),
        "token" => fault("a token is not a card").help("start its block with \"token\" in place of \"card\""),
        "equipment" => fault("Equipment is a tag, not a type").help("write \"type: Gear\" and \"tags: Equipment\""),
        "-" => fault("tags do not go in the type").help("put what follows the dash in \"tags\"").rule(cite::TAGS),
        _ => {
            let Some((_, meant)) = FOREIGN.iter().find(|(foreign, _)| *foreign == lower) else {
                let supertypes =
                    [Supertype::Champion, Supertype::Signature].map(|s| (supertype_word(s), Word::Super(s)));
                let choices = [&CardType::ALL.map(|kind| (kind.word(), Word::Type(kind)))[..], &supertypes].concat();
                return one_of(span, &choices, &codes::BAD_TYPE, "a type of card", faults);
            };
            let fault = fault(&format!("\"{}\" is another game's type", span.text()));
            fault.help(format!("the nearest in Riftbound is {}", meant.word())).suggest(span.clone(), meant.word())
        }
    };
    faults.push(fault);
    None
}
