//! Which fields each type of card has.

use rift_ir::{CardType, Power, Supertype, cite};
use rift_syntax::{Definition, Diagnostic, Key, Kind, codes};

use super::Header;

pub(super) fn check(header: &Header, definition: &Definition, faults: &mut Vec<Diagnostic>) {
    let Some(first) = header.types.first() else { return };
    let noun = if definition.kind == Kind::Token { "token".to_owned() } else { first.word().to_lowercase() };
    let mut fit = Fit { header, definition, faults, noun };
    fit.cost();
    fit.might();
    fit.attachment();
    if definition.kind == Kind::Card {
        fit.deck();
    }
}

struct Fit<'a> {
    header: &'a Header,
    definition: &'a Definition,
    faults: &'a mut Vec<Diagnostic>,
    noun: String,
}

impl Fit<'_> {
    fn cost(&mut self) {
        let in_main_deck =
            [CardType::Unit, CardType::Spell, CardType::Gear].into_iter().any(|kind| self.header.is(kind));
        if !in_main_deck || self.definition.kind == Kind::Token {
            let given = |key: &Key| self.has(*key) && (*key != Key::Power || self.definition.text(*key) != "0");
            if let Some(key) = [Key::Cost, Key::Energy, Key::Power].into_iter().find(given) {
                self.misplaced(
                    key,
                    "a cost",
                    "only cards of the Main Deck are paid for, so remove it",
                    cite::MAIN_DECK_CARDS_HAVE_COSTS,
                );
            }
        } else if self.definition.kind == Kind::Card && !self.has(Key::Cost) && !self.has(Key::Energy) {
            self.missing(
                "Energy cost",
                "give it one such as \"cost: [2]\", or \"cost: [0]\" if it is free",
                cite::MAIN_DECK_CARDS_HAVE_COSTS,
            );
        }
    }

    fn might(&mut self) {
        if !self.header.is(CardType::Unit) {
            let help = "only units have Might; what an Equipment adds to a unit is its \"bonus\"";
            self.misplaced(Key::Might, "Might", help, cite::UNITS_HAVE_MIGHT);
        } else if !self.has(Key::Might) {
            self.missing(
                "Might",
                "every unit has Might, even if it is 0: add \"might: 2\" or the like",
                cite::UNITS_HAVE_MIGHT,
            );
        }
    }

    fn attachment(&mut self) {
        if self.header.tags.iter().any(|tag| tag.eq_ignore_ascii_case("Equipment")) && self.header.is(CardType::Gear) {
            if self.definition.unknowable.contains(&Key::Effect) {
                let message = format!("this file has no effect text or bonus for {}, an Equipment", self.name());
                let fault = Diagnostic::new(&codes::INCOMPLETE_SOURCE, self.definition.name.whole().clone(), message);
                self.faults.push(fault.help("use RiftCombo's card file, which has them"));
            } else if !self.has(Key::Bonus) {
                self.missing(
                    "Might bonus",
                    "every Equipment has one: add \"bonus: +1\", or \"bonus: +0\"",
                    cite::MIGHT_BONUS_VALUE,
                );
            }
        } else if self.has(Key::Bonus) || self.has(Key::Effect) {
            let text = self.definition.text(Key::Text).to_lowercase();
            let is_permanent = self.header.is(CardType::Gear) || self.header.is(CardType::Unit);
            if !(is_permanent && (text.contains("[equip") || text.contains("attach"))) {
                let help =
                    "it applies only while the card is attached, as a gear with [Equip] and the tag Equipment is";
                self.misplaced(Key::Bonus, "a Might bonus", help, cite::MIGHT_BONUS_APPLIES);
                self.misplaced(Key::Effect, "an effect text", help, cite::EFFECT_TEXT);
            }
        }
    }

    fn deck(&mut self) {
        let Header { supertype, domains, tags, cost, .. } = self.header;
        let is_legend = self.header.is(CardType::Legend);
        if self.header.is(CardType::Rune) && !self.has(Key::Domain) {
            self.missing(
                "domain",
                "a rune gives Power of its domain: add \"domain: Fury\" or another",
                cite::BASIC_RUNE_ABILITIES,
            );
        }
        if is_legend && !self.has(Key::Domain) {
            self.doubt(Key::Type, "this legend has no domain, so no rune could go in its deck", cite::DOMAIN_IDENTITY);
        }
        if tags.is_empty() && (is_legend || supertype.is_some()) {
            let (message, rule) = match supertype {
                None => ("this legend has no tag, so no champion could be chosen for it", cite::CHAMPION_TAG),
                Some(Supertype::Champion) => ("this champion has no tag to tie it to a legend", cite::CHAMPION_TAG),
                Some(Supertype::Signature) => {
                    ("this signature card has no tag to tie it to a legend", cite::SIGNATURE_TAG)
                }
            };
            self.doubt(Key::Type, message, rule);
        }
        let is_foreign = |power: &Power| matches!(power, Power::Domain { domain } if !domains.contains(domain));
        if !domains.is_empty() && cost.iter().flat_map(|cost| &cost.power).any(is_foreign) {
            let key = if self.has(Key::Power) { Key::Power } else { Key::Cost };
            self.doubt(key, "this cost needs Power of a domain that the card does not have", cite::RUNE_DOMAINS);
        }
    }

    fn has(&self, key: Key) -> bool {
        self.definition.get(key).is_some()
    }

    fn name(&self) -> &str {
        self.definition.name.text()
    }

    fn missing(&mut self, what: &str, help: &str, rule: &'static str) {
        let message = format!("the {} {} has no {what}", self.noun, self.name());
        let fault = Diagnostic::new(&codes::MISSING_FIELD, self.definition.name.whole().clone(), message);
        self.faults.push(fault.labelled(format!("its {what} is missing")).help(help).rule(rule));
    }

    /// Reports the field, if the card has it.
    fn misplaced(&mut self, key: Key, what: &str, help: &str, rule: &'static str) {
        let Some(value) = self.definition.get(key) else { return };
        let message = format!("this {} cannot have {what}", self.noun);
        self.faults
            .push(Diagnostic::new(&codes::MISPLACED_FIELD, value.whole().clone(), message).help(help).rule(rule));
    }

    fn doubt(&mut self, key: Key, message: &str, rule: &'static str) {
        let span = self.definition.get(key).unwrap_or(&self.definition.name).whole().clone();
        self.faults.push(Diagnostic::new(&codes::FITS_NO_DECK, span, message).rule(rule));
    }
}
