//! Amounts that the IR spells out of sums and differences: "to a maximum of 3", "the difference between".

use rift_ir::Amount;

use super::writer::Writer;

impl Writer<'_> {
    /// "The difference between my Might and its Might".
    pub(super) fn gap(&mut self, amount: &Amount) -> Option<String> {
        match amount {
            Amount::Sum { terms }
                if let [Amount::Difference { from, minus }, Amount::Difference { from: back, minus: again }] =
                    &terms[..]
                    && std::mem::discriminant(&**from) == std::mem::discriminant(&**again)
                    && std::mem::discriminant(&**minus) == std::mem::discriminant(&**back)
                    && self.naturally("between") =>
            {
                Some(format!("the difference between {} and {}", self.amount(from), self.amount(minus)))
            }
            Amount::Difference { from, minus }
                if let (Amount::Highest { stat, among }, Amount::Lowest { stat: same, among: both }) =
                    (&**from, &**minus)
                    && (stat, among) == (same, both)
                    && self.naturally("between") =>
            {
                let both = self.plural(among);
                Some(format!("the difference between {}", self.owned(&both, &super::words::stat(*stat))))
            }
            _ => None,
        }
    }
}

/// An amount and its ceiling, if it is written as itself less its excess over a number.
pub(super) fn capped(amount: &Amount) -> (&Amount, Option<i32>) {
    match amount {
        Amount::Difference { from, minus }
            if let Amount::Difference { from: same, minus: cap } = &**minus
                && let Amount::Number { value } = **cap
                && same == from =>
        {
            (from, Some(value))
        }
        _ => (amount, None),
    }
}

/// An amount and its floor, if it is written as itself plus what it lacks of a number.
pub(super) fn floored(amount: &Amount) -> (&Amount, Option<i32>) {
    match amount {
        Amount::Sum { terms }
            if let [own, Amount::Difference { from, minus }] = &terms[..]
                && let Amount::Number { value } = **from
                && **minus == *own =>
        {
            (own, Some(value))
        }
        _ => (amount, None),
    }
}
