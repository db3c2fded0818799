//! The phrases of the house rules: coins and dice.

use super::{Amount, Degree, Figure, Limit, Quantity};

#[derive(Clone, Debug, PartialEq)]
pub enum Chance {
    /// "A coin", "three coins". With no number, a later phrase may give it.
    Coins(Option<Amount>),
    Dice {
        count: Option<Amount>,
        sides: Option<Figure>,
    },
    /// "One or more coins", "one or more dice".
    OneOrMore {
        are_coins: bool,
    },
    /// "Heads" or "a 6", after a verb.
    Showing(Showing),
    /// "It's heads", "the result is 4 or more". It is the object of a clause with no subject.
    Outcome {
        of: Tossed,
        is: Showing,
    },
}

/// What a coin or a die shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Showing {
    Coin(CoinSide),
    Parity { is_even: bool },
    Limits(Vec<Limit>),
    OneOf(Vec<Figure>),
}

/// To win a flip is to get heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoinSide {
    Heads,
    Tails,
}

/// Which of the coins or dice that were just tossed.
#[derive(Clone, Debug, PartialEq)]
pub enum Tossed {
    TheOne,
    /// "The result" and "the total", or with a degree "the highest result".
    Result(Option<Degree>),
    All,
    Any,
    None,
    Counted(Quantity),
}
