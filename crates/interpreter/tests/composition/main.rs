//! The language composes: an ability built from the IR's own pieces has a wording, that wording compiles back to the
//! same IR, and the card runs in a game without a fault.
//!
//! The abilities are drawn from a fixed seed. `RIFT_SEED` and `RIFT_ROUNDS` choose another and a larger sample.

mod actions;
mod effects;
mod events;
mod games;
mod marks;
mod pieces;

use pieces::Pieces;
use rift_compiler::set::Set;
use rift_compiler::text::canonicalise;
use rift_english::render::render;
use rift_ir::{Ability, Card, CardType, Document, Domain, FORMAT, MarkDefinition, Resources};
use rift_syntax::{Role, Source, parse};

/// Draws one ability of each of a family's kinds.
type Family = fn(&mut Pieces) -> Vec<Ability>;

#[test]
fn every_event_is_a_trigger() {
    composes(Pieces::triggers);
}

#[test]
fn every_event_can_be_replaced() {
    composes(Pieces::replacements);
}

#[test]
fn every_event_can_be_forbidden_or_taxed() {
    composes(Pieces::prohibitions);
}

#[test]
fn every_event_can_be_looked_back_on() {
    composes(Pieces::histories);
}

#[test]
fn every_instruction_takes_any_selector_and_amount() {
    composes(Pieces::instructions);
}

#[test]
fn every_condition_and_passive_goes_with_the_others() {
    composes(Pieces::passives);
}

#[test]
fn counters_and_statuses_go_with_everything() {
    composes(|pieces| {
        if pieces.marks.is_empty() {
            pieces.define_marks();
        }
        pieces.marked()
    });
}

#[allow(clippy::disallowed_methods, reason = "the size of the sample is set from outside")]
fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().expect("the setting is a whole number"))
}

fn composes(family: Family) {
    let seed = setting("RIFT_SEED", 1);
    let mut pieces = Pieces::new(seed);
    let abilities: Vec<_> = (0..setting("RIFT_ROUNDS", 2)).flat_map(|_| family(&mut pieces)).collect();
    let count = abilities.len();
    // Cards with instructions play beside the samples, so that there are events for them to meet.
    let abilities = abilities.into_iter().chain(pieces.instructions());
    let cards: Vec<_> = abilities.enumerate().map(|(index, ability)| card(index, ability)).collect();
    let (samples, company) = cards.split_at(count);

    let document = Document {
        format: FORMAT,
        rules: rift_ir::RULES_VERSION.into(),
        cards: samples.to_vec(),
        tokens: Vec::new(),
        keywords: Vec::new(),
        marks: pieces.marks.clone(),
        actions: Vec::new(),
    };
    let source = Source::new("samples.rift", render(&document).source);
    let set = Set::new(&[(Role::Checked, parse(&source))]);
    let mut failures: Vec<_> = samples.iter().filter_map(|card| mistranslation(card, &set)).collect();
    failures
        .extend(samples.iter().filter_map(|card| Some(format!("{}: {}", card.name, rift_ir::validate(card).err()?))));
    let is_lost = |mark: &&MarkDefinition| !set.library().marks.contains(mark);
    failures.extend(pieces.marks.iter().filter(is_lost).map(|mark| format!("{mark:?}\n    is not read back")));
    failures.extend(games::faults(samples, company, &pieces.marks, seed));
    assert!(failures.is_empty(), "{} of {count} abilities fail:\n{}", failures.len(), failures.join("\n"));
}

fn card(index: usize, ability: Ability) -> Card {
    let mut abilities = vec![ability];
    canonicalise(&mut abilities);
    Card {
        name: format!("Sample {index}").as_str().into(),
        supertype: None,
        types: vec![CardType::Unit],
        domains: vec![Domain::Mind],
        cost: Some(Resources { energy: 2, power: Vec::new() }),
        might: Some(3),
        bonus: None,
        tags: Vec::new(),
        abilities,
        effect: Vec::new(),
        back: None,
    }
}

/// What is wrong with the card that the set compiled from this one's wording.
fn mistranslation(card: &Card, set: &Set) -> Option<String> {
    let entry = set.card(&card.name).expect("every card is rendered");
    let fault = match entry.card() {
        Some(compiled) if compiled == card => return None,
        Some(compiled) => difference(card, compiled),
        None => {
            let error = &entry.diagnostics()[0];
            format!("is refused at \"{}\": {}", error.label.span.text(), error.message)
        }
    };
    Some(format!("{}\n    {fault}", entry.text().text))
}

/// The two cards from shortly before the first place where they differ.
fn difference(wanted: &Card, compiled: &Card) -> String {
    let [wanted, compiled] = [wanted, compiled].map(|card| format!("{:?}", card.abilities));
    let same = wanted.bytes().zip(compiled.bytes()).take_while(|(a, b)| a == b).count();
    let excerpt = |text: &str| text.chars().skip(same.saturating_sub(30)).take(130).collect::<String>();
    format!("means something else: ..{}.. became ..{}..", excerpt(&wanted), excerpt(&compiled))
}
