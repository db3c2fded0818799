//! Coins and dice: tossing them, and what they came to.

use ast::{Chance, CoinSide, Showing, Tossed};

use crate::amount::{figure, literal};
use crate::prelude::*;

/// The sides of a die whose size is not stated.
const USUAL_SIDES: u32 = 6;

/// Whether the last flip, and the last roll, may have been of more than one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tosses {
    several_coins: bool,
    several_dice: bool,
}

impl Tosses {
    /// Notes an effect that is done more than once.
    pub fn repeat(&mut self, effect: &Effect) {
        self.several_coins |=
            effect.contains_node(|node| matches!(node, Node::Effect(Effect::Flip { .. } | Effect::FlipUntilTails)));
        self.several_dice |= effect.contains_node(|node| matches!(node, Node::Effect(Effect::Roll { .. })));
    }
}

/// Whether a fact is about the toss just made: "it's heads", "you roll a 6".
pub fn asks_outcome(clause: &Clause) -> bool {
    let is_just_now =
        matches!(clause.main_verb(), Verb::Flip | Verb::Roll) && !clause.is_dated() && clause.mood.modal.is_none();
    object_is!(clause, TermKind::Chance(it) if matches!(**it, Chance::Outcome { .. }))
        || is_just_now
            && clause
                .object
                .as_ref()
                .is_some_and(|it| !matches!(&it.kind, TermKind::Chance(it) if !matches!(**it, Chance::Showing(_))))
}

/// "Until you flip tails", "until it's tails".
fn is_until_tails(duration: &ast::Duration) -> bool {
    let DurationKind::Until(fact) = &duration.kind else { return false };
    let is_tosser = |it: &Noun| it.kind == NounKind::You || it.pronoun() == Some(Pronoun::They);
    let tails = Showing::Coin(CoinSide::Tails);
    !fact.mood.is_negated
        && fact.adjuncts.is_empty()
        && fact.subject_noun().is_none_or(is_tosser)
        && asks_outcome(fact)
        && object_is!(fact, TermKind::Chance(it) if matches!(&**it, Chance::Showing(is) | Chance::Outcome { of: Tossed::TheOne, is } if *is == tails))
}

fn reading_of(side: CoinSide) -> Reading {
    if side == CoinSide::Heads { Reading::Heads } else { Reading::Tails }
}

impl Lowerer<'_> {
    /// "Flip a coin", "roll two six-sided dice".
    pub fn toss(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let (verb, object) = (clause.main_verb(), clause.need_object()?);
        let (count, sides) = match &object.kind {
            TermKind::Chance(it) if let (Verb::Flip, Chance::Coins(count)) = (verb, &**it) => (count, None),
            TermKind::Chance(it) if let (Verb::Roll, Chance::Dice { count, sides }) = (verb, &**it) => {
                (count, Some(sides.map_or(Ok(USUAL_SIDES), |sides| literal(object.span, sides))?))
            }
            _ => {
                let problem = Problem::new(
                    ProblemKind::WrongObject,
                    object.span,
                    "only a coin is flipped, and only a die is rolled",
                );
                return Err(Box::new(problem.help("to turn a card with two faces over, write \"transform\"")));
            }
        };
        let stated = count.as_ref().map(|count| self.amount(count)).transpose()?;
        let count = self.scaled(stated, clause)?;
        let is_several = count != 1.into() || has!(clause, AdjunctKind::Repetition(_));
        match sides {
            Some(0 | 1) => fail(ProblemKind::Unfinished, object.span, "a die has at least two sides"),
            Some(sides) => {
                self.discourse.tosses.several_dice = is_several;
                Ok(Effect::Roll { dice: count, sides })
            }
            None => {
                let until_tails =
                    take!(clause, AdjunctKind::Duration(it) if !is_several && is_until_tails(it)).is_some();
                self.discourse.tosses.several_coins = is_several || until_tails;
                Ok(if until_tails { Effect::FlipUntilTails } else { Effect::Flip { coins: count } })
            }
        }
    }

    /// A number that is read off the last toss.
    fn results(&mut self, at: Span, reading: Reading) -> Lowered<Amount> {
        let (verb, first) = match reading {
            Reading::Heads | Reading::Tails => (Verb::Flip, "Flip a coin."),
            _ => (Verb::Roll, "Roll a six-sided die."),
        };
        if !self.has_done(at, verb) {
            let problem =
                Problem::new(ProblemKind::NothingBefore, at, format!("\"{}\" has nothing to refer to", quote(at)));
            return Err(Box::new(problem.help(format!("begin with \"{first}\""))));
        }
        Ok(Amount::Results { reading, of: Box::new(self.done_to(at, verb, Number::One)?) })
    }

    /// "The result", "the highest result".
    pub fn result(&mut self, at: Span, degree: Option<Degree>) -> Lowered<Amount> {
        let reading =
            degree.map_or(Reading::Total, |it| if it == Degree::Up { Reading::Highest } else { Reading::Lowest });
        self.results(at, reading)
    }

    pub fn coins_showing(&mut self, at: Span, side: CoinSide) -> Lowered<Amount> {
        self.results(at, reading_of(side))
    }

    pub fn dice_showing(&mut self, at: Span, showing: &Showing) -> Lowered<Amount> {
        let Ok([is]) = <[_; 1]>::try_from(self.number_tests(at, showing)?.1) else { return unsupported(at) };
        self.results(at, Reading::Showing { is: Box::new(is) })
    }

    /// What an object after "flip" or "roll" says that the toss shows.
    fn showing(&mut self, object: Term) -> Lowered<Showing> {
        match object.kind {
            TermKind::Chance(ref it) if let Chance::Showing(showing) = &**it => Ok(showing.clone()),
            TermKind::Noun(Noun { kind: NounKind::Portion { ref quantity, from: None, .. }, span })
                if let QuantityKind::Count { relation, count } = &quantity.kind =>
            {
                let value = ast::Value { span, kind: ast::ValueKind::Amount((**count).clone()) };
                Ok(Showing::Limits(vec![ast::Limit {
                    span,
                    relation: relation.or(Some(Relation::Exactly)),
                    value,
                    is_might: false,
                }]))
            }
            _ => unsupported(object.span),
        }
    }

    /// The tests that a number has to pass, and how they are joined.
    fn number_tests(&mut self, span: Span, showing: &Showing) -> Lowered<(Junction, Vec<Comparison>)> {
        match showing {
            Showing::OneOf(numbers) => {
                Ok((Junction::Or, numbers.iter().map(|it| Comparison::exactly(figure(*it))).collect()))
            }
            Showing::Limits(limits)
                if limits.iter().all(|it| !it.is_might && !matches!(it.value.kind, ast::ValueKind::Noun(_))) =>
            {
                let tests =
                    self.term_limits(Some(Stat::Might), &Term { span, kind: TermKind::Limits(limits.clone()) })?;
                Ok((Junction::And, tests.into_iter().map(|(_, is)| is).collect()))
            }
            _ => unsupported(span),
        }
    }

    /// A fact of which [`asks_outcome`] holds, without its "not".
    pub fn outcome_fact(&mut self, clause: &mut Clause) -> Lowered<Condition> {
        let (span, object) = (clause.span, clause.need_object()?);
        let (of, is) = match &object.kind {
            TermKind::Chance(it) if let Chance::Outcome { of, is } = &**it => (of.clone(), is.clone()),
            _ => {
                let is_tosser = |it: &Noun| match it.kind {
                    NounKind::You => self.is_yours(span, clause.main_verb()),
                    _ => it.pronoun() == Some(Pronoun::They) && !self.is_yours(span, clause.main_verb()),
                };
                let is_tosser = clause.subject_noun().is_some_and(is_tosser);
                let is = self.showing(object)?;
                if !is_tosser || matches!(is, Showing::Coin(_)) != (clause.main_verb() == Verb::Flip) {
                    return unsupported(span);
                }
                clause.take_adverb(Adverb::ThisWay);
                (Tossed::Any, is)
            }
        };
        let Tosses { several_coins, several_dice } = self.discourse.tosses;
        let is_several = if matches!(is, Showing::Coin(_)) { several_coins } else { several_dice };
        let of = match (of, &is) {
            (Tossed::TheOne | Tossed::Result(None), Showing::Coin(_)) | (Tossed::TheOne, _) if is_several => {
                return ambiguous(
                    span,
                    &["any of them are ...".into(), "all of them are ...".into(), "the total is ...".into()],
                );
            }
            // "Any aren't heads" is not "none are heads".
            (Tossed::All | Tossed::None | Tossed::Counted(_) | Tossed::Any, _)
                if clause.mood.is_negated && clause.subject.is_none() =>
            {
                return unsupported(span);
            }
            (Tossed::TheOne | Tossed::Result(None), Showing::Coin(_)) => Tossed::Any,
            (Tossed::TheOne | Tossed::Any, Showing::Parity { .. } | Showing::Limits(_) | Showing::OneOf(_))
                if !is_several =>
            {
                Tossed::Result(None)
            }
            (of, _) => of,
        };
        let showing = match (&of, &is) {
            (Tossed::Result(degree), Showing::Parity { is_even }) => {
                return Ok(Condition::Parity { amount: self.result(span, *degree)?, is_even: *is_even });
            }
            (Tossed::Result(degree), _) => {
                let (result, (junction, tests)) = (self.result(span, *degree)?, self.number_tests(span, &is)?);
                return Ok(joined(
                    junction,
                    tests.into_iter().map(|is| Condition::compare(result.clone(), is)).collect(),
                ));
            }
            (_, Showing::Coin(side)) => self.coins_showing(span, *side)?,
            _ => self.dice_showing(span, &is)?,
        };
        let none = |amount| Condition::compare(amount, Comparison::at_most(0));
        Ok(match (of, is) {
            (Tossed::Any, _) => Condition::some(showing),
            (Tossed::None, _) => none(showing),
            (Tossed::Counted(quantity), _) => Condition::compare(
                showing,
                self.quantifier(&quantity)?.threshold().map_or_else(|| unsupported(span), Ok)?,
            ),
            (Tossed::All, Showing::Coin(side)) => {
                let other = if side == CoinSide::Heads { CoinSide::Tails } else { CoinSide::Heads };
                every(vec![Condition::some(showing), none(self.coins_showing(span, other)?)])
            }
            (Tossed::All | Tossed::TheOne | Tossed::Result(_), _) => return unsupported(span),
        })
    }

    /// What an event flips or rolls: "a coin", "heads", "a 4 or higher".
    pub fn toss_in_event(&mut self, event: &mut EventPattern, clause: &mut Clause) -> Lowered<()> {
        let Some(object) = clause.object.take() else { return Ok(()) };
        let is_any = |count: &Option<ast::Amount>| {
            count.as_ref().is_none_or(|it| it.kind == AmountKind::Figure(Figure::Literal(1)))
        };
        if let TermKind::Chance(it) = &object.kind {
            match (event.action, &**it) {
                (Action::Flip, Chance::Coins(count)) | (Action::Roll, Chance::Dice { count, sides: None })
                    if is_any(count) =>
                {
                    return Ok(());
                }
                (action, Chance::OneOrMore { are_coins }) if (action == Action::Flip) == *are_coins => {
                    event.occurrence = Some(Occurrence::OneOrMore);
                    return Ok(());
                }
                _ => {}
            }
        }
        let span = object.span;
        event.amount = Some(match (event.action, self.showing(object)?) {
            (Action::Flip, Showing::Coin(side)) => {
                Comparison::exactly(if side == CoinSide::Heads { HEADS } else { TAILS })
            }
            (Action::Roll, number) if let Ok([is]) = <[_; 1]>::try_from(self.number_tests(span, &number)?.1) => is,
            _ => return unsupported(span),
        });
        Ok(())
    }
}
