//! What the rules write in brackets (135.2.e).

use rift_ir::{Domain, Power};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol<'t> {
    /// Its digits, or the X that stands for them.
    Energy(&'t str),
    Power(Power),
    Might,
    Exhaust,
    /// Leads from a keyword to its ability.
    Arrow,
    DoubleArrow,
}

impl<'t> Symbol<'t> {
    /// The symbol with this shorthand, given without its brackets.
    pub fn written(shorthand: &'t str) -> Option<Self> {
        let upper = shorthand.to_ascii_uppercase();
        Some(match upper.as_str() {
            "M" | "S" => Self::Might,
            "E" | "T" => Self::Exhaust,
            ">" => Self::Arrow,
            ">>" => Self::DoubleArrow,
            "A" => Self::Power(Power::Any),
            "C" => Self::Power(Power::Own),
            "X" => Self::Energy(shorthand),
            _ if is_digits(shorthand) => Self::Energy(shorthand),
            _ => Self::of_domain(|domain| upper.chars().eq([domain.letter()]))?,
        })
    }

    /// The symbol that the card gallery spells `:rb_ICON:`.
    pub fn of_icon(icon: &'t str) -> Option<Self> {
        match (icon, icon.split_once('_')) {
            ("might", _) => Some(Self::Might),
            ("exhaust", _) => Some(Self::Exhaust),
            ("rune_rainbow", _) => Some(Self::Power(Power::Any)),
            (_, Some(("energy", amount))) => Self::written(amount),
            (_, Some(("rune", word))) => Self::of_domain(|domain| domain.word().eq_ignore_ascii_case(word)),
            _ => None,
        }
    }

    fn of_domain(is_meant: impl Fn(&Domain) -> bool) -> Option<Self> {
        Domain::ALL.into_iter().find(is_meant).map(|domain| Self::Power(Power::Domain { domain }))
    }
}

pub(in crate::text) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
