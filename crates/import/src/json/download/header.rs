//! A card's name, type, domains and tags, which each database spells, omits or gets wrong in its own way.

use rift_ir::CardType;
use rift_printed::{Card, CollectorNumber};
use rift_syntax::{Key, Kind, Record, name_key};

use crate::json::node::Object;

/// Works out what it can from the entry alone.
pub(super) fn infer(record: &mut Record, entry: &Object<'_>, number: Option<&CollectorNumber>) {
    if let Some(described) = described_type(entry).filter(|kind| !has_word(record, Key::Type, kind.word())) {
        set(record, Key::Type, described.word());
    }
    if entry.text("signature") == "true" {
        set(record, Key::Supertype, "Signature");
    }
    record.name = true_name(record, &entry.text("subtitle"));

    let is_permanent = has_word(record, Key::Type, "Unit") || has_word(record, Key::Type, "Gear");
    let is_free_permanent = is_permanent && record.get(Key::Energy).is_empty();
    let is_token = entry.text("token") == "true" || number.is_some_and(|number| number.series == "T");
    if is_token || (is_free_permanent && rift_printed::named(&record.name).is_none()) {
        record.kind = Kind::Token;
    } else if record.get(Key::Supertype).is_empty() && is_named_as_champion(record) {
        set(record, Key::Supertype, "Champion");
    }
}

/// The printed card that the entry is a printing of.
pub(super) fn printed_card(record: &Record, entry: &Object<'_>) -> Option<&'static Card> {
    // Some databases write a champion's whole tag where the card has only its last word.
    let shortened = || {
        let (tag, title) = record.name.split_once(", ")?;
        rift_printed::named(&format!("{}, {title}", tag.rsplit(' ').next()?)).filter(|card| card.has_tag(tag))
    };
    // Where the type or the supertype is missing, a subtitle may have been joined or left out wrongly.
    let (name, subtitle) = (entry.text("name"), entry.text("subtitle"));
    let rejoined = || rift_printed::named(&format!("{name}, {subtitle}")).or_else(|| rift_printed::named(&name));
    rift_printed::named(&record.name).or_else(shortened).or_else(rejoined).filter(|_| record.kind == Kind::Card)
}

/// Databases get these wrong on many printings: reprints lack tags, and new cards have the wrong type or no domain.
pub(super) fn correct(record: &mut Record, card: &Card) {
    card.name.clone_into(&mut record.name);
    set(record, Key::Supertype, "");
    set(record, Key::Type, card.type_line);
    set(record, Key::Domain, card.domains);
    set(record, Key::Tags, card.tags);
    if record.unknowable == [Key::Supertype] {
        record.unknowable = &[];
    }
}

/// Riot's feed repeats an Equipment's bonus as its Might.
pub(super) fn drop_repeated_bonus(record: &mut Record) {
    let [might, bonus] = [Key::Might, Key::Bonus].map(|key| record.get(key).trim_start_matches('+'));
    if might == bonus && !has_word(record, Key::Type, "Unit") {
        set(record, Key::Might, "");
    }
}

/// Riot's feed calls a card with no domain "Colorless", so an empty list is one that was never filled in.
pub(super) fn lacks_domains(record: &Record, entry: &Object<'_>) -> bool {
    let is_unfilled = entry.at("domain.values").and_then(|node| node.list()).is_some_and(|list| list.is_empty());
    is_unfilled && record.kind == Kind::Card && !has_word(record, Key::Type, "Battlefield")
}

/// The description of the picture in Riot's feed begins "Riftbound Spell:", and is right where the type is not.
fn described_type(entry: &Object<'_>) -> Option<CardType> {
    let description = entry.text("cardImage.accessibilityText");
    let (word, _) = description.strip_prefix("Riftbound ")?.split_once(':')?;
    CardType::ALL.into_iter().find(|kind| kind.word() == word)
}

/// A card's name without what a database adds: its printing, its other face, and a legend's champion.
fn true_name(record: &Record, subtitle: &str) -> String {
    let front = record.name.split(" // ").next().unwrap_or_default();
    let name = front.split(" (").next().unwrap_or(front).trim_end_matches(" - Starter");
    let is_legend = has_word(record, Key::Type, "Legend");
    // On a signature card the subtitle is the champion's name.
    let takes_subtitle = has_word(record, Key::Type, "Unit") && !has_word(record, Key::Supertype, "Signature");
    match (name.split_once(" - "), subtitle) {
        (Some((_, title)), _) if is_legend => title.to_owned(),
        (Some((short, title)), _) => format!("{short}, {title}"),
        (None, "") => name.to_owned(),
        (None, title) if is_legend && has_word(record, Key::Tags, name) => title.to_owned(),
        (None, title) if takes_subtitle && !name.contains(',') => format!("{name}, {title}"),
        (None, _) => name.to_owned(),
    }
}

/// A champion is a unit named "Tag, Title". Neither half is enough: other units have titles, and signature units tags.
fn is_named_as_champion(record: &Record) -> bool {
    let Some((short, _)) = record.name.split_once(", ") else { return false };
    let letters = |name: &str| name_key(name).replace(|c: char| !c.is_alphanumeric(), "");
    let is_short_for = |tag: &str| [tag, tag.rsplit(' ').next().unwrap_or(tag)].map(letters).contains(&letters(short));
    has_word(record, Key::Type, "Unit") && record.get(Key::Tags).split(", ").any(is_short_for)
}

/// Whether the list in this field has the item.
fn has_word(record: &Record, key: Key, word: &str) -> bool {
    let is_type = key == Key::Type;
    record.get(key).split(|c| c == ',' || (is_type && c == ' ')).any(|own| own.trim().eq_ignore_ascii_case(word))
}

fn set(record: &mut Record, key: Key, value: &str) {
    record.set(key, value, record.origin().clone());
}
