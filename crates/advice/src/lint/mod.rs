//! Warnings for text that is legal, but probably not what its designer meant.
//!
//! A lint reads the IR, so it holds for every wording. It looks at the text only to find the words to underline.

mod duration;
mod feedback;
mod idle;
mod impossible;
mod reminder;
mod site;
mod symbol;
mod timing;
mod zone;

use rift_ir::{Ability, Card};
use rift_syntax::{Code, codes};

use rift_text::{CardText, Field, Label, Notes, Repair, Span};
use site::Site;

/// Something suspicious in a card that compiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub lint: Lint,
    /// The text that the spans are in.
    pub field: Field,
    pub message: String,
    pub label: Label,
    pub help: Option<String>,
    /// The number of the Core Rule that explains it.
    pub rule: Option<&'static str>,
    /// The likeliest mend. It changes what the card does, so only its designer can approve it.
    pub repair: Option<Repair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lint {
    NoDuration,
    OffDomain,
    NeverTrue,
    WrongZone,
    FeedsItself,
    NoEffect,
    UnusedChoice,
    TooSlow,
    StaleReminder,
    /// Found by `teach`, which words the rule as text.
    RuleInParentheses,
}

/// Everything suspicious in a card, in the order of its text.
pub fn lint(compiled: &Card, card: &CardText<'_>, notes: &Notes) -> Vec<Warning> {
    const CHECKS: [fn(&Site<'_>) -> Vec<Warning>; 8] = [
        duration::check,
        symbol::check,
        impossible::check,
        zone::check,
        feedback::check,
        idle::check,
        timing::check,
        reminder::check,
    ];
    let fields: [(Field, &str, &[Ability], &[Span]); 2] = [
        (Field::Text, card.text, &compiled.abilities, &notes.abilities),
        (Field::Effect, card.effect, &compiled.effect, &notes.effect),
    ];
    let mut warnings = Vec::new();
    for (field, text, abilities, spans) in fields {
        let mut found = Vec::new();
        for (index, (ability, span)) in abilities.iter().zip(spans).enumerate() {
            let site = Site { card, field, text, span: span.clone(), ability, index, siblings: abilities };
            found.extend(CHECKS.iter().flat_map(|check| check(&site)));
        }
        found.sort_by_key(|warning| warning.label.span.start);
        found.dedup_by(|a, b| a.lint == b.lint && a.label.span == b.label.span);
        warnings.append(&mut found);
    }
    warnings
}

/// What can never be true in the abilities that a definition's text compiles to.
pub fn never_true(abilities: &[Ability], text: &str) -> Vec<Warning> {
    let card = &CardText { name: "", types: &[], domains: &[], tags: &[], text, effect: "" };
    let site = |(index, ability)| Site {
        card,
        field: Field::Text,
        text,
        span: 0..text.len(),
        ability,
        index,
        siblings: abilities,
    };
    abilities.iter().enumerate().map(site).flat_map(|site| impossible::check(&site)).collect()
}

impl Lint {
    pub const ALL: [Self; 10] = [
        Self::NoDuration,
        Self::OffDomain,
        Self::NeverTrue,
        Self::WrongZone,
        Self::FeedsItself,
        Self::NoEffect,
        Self::UnusedChoice,
        Self::TooSlow,
        Self::StaleReminder,
        Self::RuleInParentheses,
    ];

    pub fn code(self) -> &'static Code {
        self.identity().0
    }

    /// What a card's `allow` field calls it, besides its code.
    pub fn name(self) -> &'static str {
        self.identity().1
    }

    fn identity(self) -> (&'static Code, &'static str) {
        match self {
            Self::NoDuration => (&codes::NO_DURATION, "no-duration"),
            Self::OffDomain => (&codes::OFF_DOMAIN, "off-domain"),
            Self::NeverTrue => (&codes::NEVER_TRUE, "never-true"),
            Self::WrongZone => (&codes::WRONG_ZONE, "wrong-zone"),
            Self::FeedsItself => (&codes::FEEDS_ITSELF, "feeds-itself"),
            Self::NoEffect => (&codes::NO_EFFECT, "no-effect"),
            Self::UnusedChoice => (&codes::UNUSED_CHOICE, "unused-choice"),
            Self::TooSlow => (&codes::TOO_SLOW, "too-slow"),
            Self::StaleReminder => (&codes::STALE_REMINDER, "stale-reminder"),
            Self::RuleInParentheses => (&codes::RULE_IN_PARENTHESES, "rule-in-parentheses"),
        }
    }
}

impl Warning {
    fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    fn rule(mut self, number: &'static str) -> Self {
        self.rule = Some(number);
        self
    }

    fn repair(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.repair = Some(Repair { span, replacement: replacement.into() });
        self
    }
}
