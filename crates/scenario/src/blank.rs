//! The cards that a test describes instead of naming.

use rift_ir::{Card, CardType, Domain, Supertype};
use rift_syntax::name_key;

use crate::script::{Description, State};
use crate::words;

/// The blanks that every test has: a card for the decks, a battlefield, and runes.
pub(crate) fn standard() -> Vec<Description> {
    let rune = Description::of_type(CardType::Rune);
    let basic = Domain::ALL.map(|domain| Description { domains: vec![domain], ..rune.clone() });
    [Description::default(), Description::of_type(CardType::Battlefield), rune].into_iter().chain(basic).collect()
}

pub(crate) fn is_rune_name(name: &str) -> bool {
    Domain::ALL.iter().any(|domain| words::same(name, &format!("{} Rune", domain.word())))
}

pub(crate) fn is_blank(card: &Card) -> bool {
    card.name.starts_with("blank ") || card.types == [CardType::Rune]
}

/// The card, but for its abilities.
pub(crate) fn card(what: &Description) -> Card {
    let card_type = what.card_type.unwrap_or(if what.might.is_some() { CardType::Unit } else { CardType::Spell });
    let is_played = matches!(card_type, CardType::Unit | CardType::Spell | CardType::Gear);
    Card {
        name: name(what).into(),
        supertype: what.supertype,
        types: vec![card_type],
        domains: what.domains.clone(),
        cost: is_played.then(|| what.cost.clone().unwrap_or_default()),
        might: (card_type == CardType::Unit).then(|| what.might.unwrap_or(1)),
        bonus: is_equipment(what).then(|| what.bonus.unwrap_or(0)),
        tags: what.tags.iter().map(|tag| tag.as_str().into()).collect(),
        abilities: Vec::new(),
        effect: Vec::new(),
        back: None,
    }
}

pub(crate) fn text(what: &Description) -> String {
    let needs_equip = is_equipment(what) && !what.text.iter().any(|line| name_key(line).starts_with("[equip]"));
    let lines: Vec<_> = what.text.iter().map(String::as_str).chain(needs_equip.then_some("[Equip] [0]")).collect();
    lines.join("\n")
}

fn is_equipment(what: &Description) -> bool {
    what.card_type == Some(CardType::Gear) && what.tags.iter().any(|tag| words::same(tag, words::EQUIPMENT))
}

/// A name that only alike blanks share. A basic rune has its real name (164).
pub(crate) fn name(what: &Description) -> String {
    if let [domain] = what.domains[..]
        && what.card_type == Some(CardType::Rune)
        && what.text.is_empty()
    {
        return format!("{} Rune", domain.word());
    }
    let mut parts = vec!["blank".to_owned()];
    parts.extend(what.states.contains(&State::Transformed).then(|| "two-faced".to_owned()));
    parts.extend(what.might.map(|might| format!("{might} [M]")));
    parts.extend(what.bonus.map(|bonus| format!("+{bonus}")));
    parts.extend(what.domains.iter().map(|domain| domain.word().to_owned()));
    parts.extend(what.supertype.map(|is| if is == Supertype::Champion { "champion" } else { "signature" }.to_owned()));
    parts.push(what.card_type.map_or("card", CardType::word).to_lowercase());
    parts.extend((!what.tags.is_empty()).then(|| format!("tagged {}", what.tags.join(" and "))));
    let quote =
        |line: &String| if line.starts_with('[') && line.ends_with(']') { line.clone() } else { format!("\"{line}\"") };
    let text: Vec<_> = what.text.iter().map(quote).collect();
    parts.extend((!text.is_empty()).then(|| format!("with {}", text.join(" and "))));
    parts.extend(what.cost.as_ref().map(|cost| format!("costing {}", words::symbols(cost))));
    parts.join(" ")
}
