//! Numbers, stats and comparisons.

use rift_ir1::{Action, Amount, Aspect, Filter, Name, Range, Relation, Selector, Stat, Zone};
use rift_syntax::text::{Figure, Node, Rule, Value};

use super::clause::Clause;
use super::description::{Description, aspect_of, name_of};
use super::noun::Quantifier;
use super::{Lowered, Lowerer, Verb, fail, part, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Placed, Seeks};
use crate::text::sort::{Holds, Kinds, Need};

/// The number in a node's first token.
pub(super) fn figure(node: Node<'_>) -> Lowered<Amount> {
    match node.token().value {
        Value::Number(figure) | Value::Energy(figure) => Ok(amount_of(figure)),
        _ => unsupported(node),
    }
}

pub(super) fn amount_of(figure: Figure) -> Amount {
    match figure {
        Figure::Literal(value) => value.into(),
        Figure::Parameter => Amount::Parameter,
    }
}

/// A number that has to be written out.
pub(super) fn literal(node: Node<'_>) -> Lowered<u32> {
    match figure(node)? {
        Amount::Number { value } => Ok(value.unsigned_abs()),
        _ => unsupported(node),
    }
}

/// The stat that a node names, or `None` for a card's whole cost.
pub(super) fn stat_named(node: Node<'_>) -> Lowered<Option<Stat>> {
    let has = |word| node.mentions(word);
    Ok(Some(match () {
        () if has("resource") => return unsupported(node),
        () if has("bonus") => Stat::Bonus,
        () if has("base") && !has("cost") => return unsupported(node),
        () if has("might") || has("[m]") => Stat::Might,
        () if has("energy") => Stat::Energy,
        () if has("power") => Stat::Power,
        () if has("cost") => return Ok(None),
        () if has("point") || has("score") => Stat::Points,
        () if has("xp") => Stat::Xp,
        () if has("damage") => Stat::Damage,
        () => Stat::Keyword { name: name_of(node)? },
    }))
}

pub(super) fn one_stat(node: Node<'_>) -> Lowered<Stat> {
    stat_named(node)?.map_or_else(
        || fail(ProblemKind::Unfinished, node, "a cost has two parts: write \"Energy cost\" or \"Power cost\""),
        Ok,
    )
}

/// What can have a stat.
pub(super) fn bearer(stat: Option<Stat>) -> Need {
    match stat {
        Some(Stat::Might) => Need::MIGHT,
        Some(Stat::Points | Stat::Xp) => Need::new(Kinds::PLAYER, "have points or XP"),
        Some(Stat::Damage) => Need::new(Kinds::UNIT, "have damage"),
        Some(Stat::Bonus) => Need::new(Kinds::GEAR, "have a Might bonus"),
        Some(Stat::Keyword { .. }) => Need::OBJECT,
        _ => Need::new(Kinds::CARD.union(Kinds::ABILITY), "have a cost"),
    }
}

pub(super) fn is_upward(degree: Node<'_>) -> bool {
    ["more", "greater", "higher"].into_iter().any(|word| degree.mentions(word))
}

/// The relation that words such as "no more than", "or less" and "at least" state.
pub(super) fn relation_of(node: Node<'_>) -> Relation {
    let Some(degree) = node.child(Rule::degree) else {
        return match node.last_token().word {
            "least" => Relation::AtLeast,
            "most" => Relation::AtMost,
            _ if node.word() == "up" => Relation::AtMost,
            _ => Relation::Exactly,
        };
    };
    match (is_upward(degree), node.says("no"), node.says("or")) {
        (true, true, _) | (false, false, true) => Relation::AtMost,
        (false, true, _) | (true, false, true) => Relation::AtLeast,
        (true, false, false) => Relation::Greater,
        (false, false, false) => Relation::Less,
    }
}

/// The relation before or after a number, if there is one.
pub(super) fn stated_relation(node: Node<'_>) -> Lowered<Option<Relation>> {
    match (node.child(Rule::relation), node.child(Rule::or_beyond)) {
        (Some(_), Some(second)) => unsupported(second),
        (before, after) => Ok(before.or(after).map(relation_of)),
    }
}

impl Lowerer<'_> {
    pub(super) fn amount(&mut self, node: Node<'_>) -> Lowered<Amount> {
        match node.rule() {
            Rule::amount | Rule::count => self.arithmetic(node),
            Rule::equal_to => self.amount(node.first()),
            Rule::number => figure(node),
            Rule::multiple => Ok(product(multiplier(node.first())?, self.amount(node.last())?)),
            Rule::that_much => Ok(Amount::Bound { var: self.refer(node, Seeks::Amount)? }),
            Rule::half if node.says("rounded") => {
                Ok(Amount::Quotient { of: Box::new(self.amount(node.first())?), by: 2, rounds_up: node.says("up") })
            }
            Rule::half => fail(
                ProblemKind::Unfinished,
                node,
                "a half has to say \"rounded up\" or \"rounded down\", outside parentheses",
            ),
            Rule::for_each if node.children().count() > 1 => {
                Ok(Amount::Sum { terms: node.children().map(|term| self.countable(term)).collect::<Lowered<_>>()? })
            }
            Rule::number_of | Rule::for_each => self.countable(node.first()),
            // "Draw 1. If ..., draw 1 more" is one more instruction.
            Rule::quantity
                if node.children().count() == 2
                    && node.last().is(Rule::increment)
                    && is_upward(node.last())
                    && !self.is_restating =>
            {
                self.amount(node.first())
            }
            Rule::victory_score => Ok(Amount::VictoryScore),
            Rule::extreme => {
                let among = self.tested(node.last(), bearer(stat_named(part(node, Rule::stat)?)?))?;
                Ok(self.extreme(node, among)?.1)
            }
            Rule::stat_of => {
                let stat = one_stat(part(node, Rule::stat)?)?;
                Ok(stat_of(stat, self.stat_bearer(node)?))
            }
            Rule::portion if node.children().count() == 1 => self.amount(node.first()),
            Rule::quantity if node.children().count() == 1 && node.has(Rule::count) => self.amount(node.first()),
            _ => unsupported(node),
        }
    }

    fn arithmetic(&mut self, node: Node<'_>) -> Lowered<Amount> {
        let mut parts = node.children();
        let mut total = match parts.next() {
            Some(first) if first.is(Rule::multiplier) => {
                product(multiplier(first)?, self.amount(parts.next().unwrap_or(first))?)
            }
            first => self.amount(first.unwrap_or(node))?,
        };
        while let (Some(operator), Some(term)) = (parts.next(), parts.next()) {
            total = combine(total, operator, self.amount(term)?);
        }
        Ok(total)
    }

    /// Whose stat a phrase such as "its Might" or "the cost of that unit" is.
    pub(super) fn stat_bearer(&mut self, node: Node<'_>) -> Lowered<Selector> {
        let need = bearer(stat_named(part(node, Rule::stat)?)?);
        match node.child(Rule::owner) {
            Some(owner) => self.owner(owner, need),
            None => self.things(node.last(), need),
        }
    }

    pub(super) fn extreme(&mut self, node: Node<'_>, among: Selector) -> Lowered<(Stat, Amount)> {
        let (stat, among) = (one_stat(part(node, Rule::stat)?)?, Box::new(among));
        let is_highest = matches!(node.first().word(), "highest" | "greatest" | "most");
        Ok((stat, if is_highest { Amount::Highest { stat, among } } else { Amount::Lowest { stat, among } }))
    }

    pub(super) fn quantifier(&mut self, quantity: Node<'_>) -> Lowered<Quantifier> {
        match quantity.child(Rule::count) {
            _ if quantity.has(Rule::increment) => unsupported(quantity),
            Some(count) => Ok(match (stated_relation(quantity)?, self.amount(count)?) {
                (Some(Relation::Less), Amount::Number { value }) => {
                    Quantifier::Counted(Some(Relation::AtMost), (value - 1).into())
                }
                (relation, count) => Quantifier::Counted(relation, count),
            }),
            None if quantity.word() == "any" => Ok(Quantifier::AnyNumber),
            None if quantity.says("both") => Ok(Quantifier::Counted(Some(Relation::AtLeast), 1.into())),
            None => unsupported(quantity),
        }
    }

    /// An amount with the complements that work on it: "equal to ...", "plus 1", "for each ...".
    pub(super) fn scaled(&mut self, stated: Option<Amount>, clause: &mut Clause<'_>) -> Lowered<Amount> {
        let mut amount = match stated {
            Some(amount) => amount,
            None => self.amount(clause.need(Rule::equal_to, "how much")?)?,
        };
        if let Some(plus) = clause.take(Rule::plus) {
            amount = combine(amount, plus, self.amount(plus.first())?);
        }
        match clause.take(Rule::for_each) {
            Some(each) => Ok(product(amount, self.amount(each)?)),
            None => Ok(amount),
        }
    }

    /// The amount that an instruction's object states: "3", "2 XP", "damage equal to my Might".
    pub(super) fn stated_amount(&mut self, clause: &mut Clause<'_>) -> Lowered<Amount> {
        let object = clause.object.take().ok_or_else(|| clause.lacks("how much"))?;
        let stated = match (object.rule(), object.child(Rule::quantity)) {
            (Rule::measure, Some(quantity))
                if quantity.word() == "any" && matches!(clause.verb, Verb::Pay | Verb::Spend) =>
            {
                Some(self.any_amount(quantity)?)
            }
            (Rule::measure, Some(quantity)) => Some(self.amount(quantity)?),
            (Rule::measure, None) if object.word() == "a" => Some(1.into()),
            (Rule::measure, None) if object.first().span().start == object.span().start => None,
            _ => Some(self.amount(object)?),
        };
        self.scaled(stated, clause)
    }

    /// "Draw 1 more" goes on from an earlier instruction, or an event, with the same verb.
    pub(super) fn require_earlier(&self, clause: &Clause<'_>) -> Lowered<()> {
        let more = clause.object.filter(|it| !it.is(Rule::gifts)).and_then(|it| it.first().find(Rule::increment));
        match more.filter(|_| self.discourse.deeds.iter().all(|deed| deed.item.verb != clause.verb)) {
            Some(more) => {
                fail(ProblemKind::NothingBefore, more, format!("nothing says what this is {} than", more.word()))
            }
            None => Ok(()),
        }
    }

    /// What a clause makes of an amount that there would have been: "1 less", "an additional 2", "double damage", or
    /// just another amount.
    pub(super) fn resized(&mut self, clause: &mut Clause<'_>, old: Amount) -> Lowered<Amount> {
        let Some(object) = clause.object.take_if(|object| is_relative(*object)) else {
            return self.stated_amount(clause);
        };
        if object.word() == "double" {
            return Ok(product(2.into(), old));
        }
        let by = object.find(Rule::count).map_or(Ok(1.into()), |count| self.amount(count))?;
        let by = self.scaled(Some(by), clause)?;
        Ok(match object.find(Rule::increment) {
            Some(increment) if !is_upward(increment) => difference(old, by),
            _ => Amount::Sum { terms: vec![old, by] },
        })
    }

    /// A number that the performer picks.
    pub(super) fn any_amount(&mut self, words: Node<'_>) -> Lowered<Amount> {
        let var = self.var(words, Holds::Kinds(Kinds::all()))?;
        self.discourse.amounts.push(Placed::after(words.span(), Amount::Bound { var }));
        Ok(Amount::Any { var })
    }

    /// What stands after "for each" or "the number of".
    pub(super) fn countable(&mut self, node: Node<'_>) -> Lowered<Amount> {
        match node.rule() {
            Rule::batch => match (literal(node)?, self.countable(node.last())?) {
                (0, _) => unsupported(node),
                (1, each) => Ok(each),
                (by, each) => Ok(Amount::Quotient { of: Box::new(each), by, rounds_up: false }),
            },
            Rule::tag_list => {
                let among = Box::new(self.tested(node.first(), Need::OBJECT)?);
                Ok(Amount::Variety { aspect: Aspect::Tag, among, only: self.listed_tags(node)? })
            }
            Rule::variety => Ok(Amount::Variety {
                aspect: aspect_of(node.first()),
                among: Box::new(self.tested(node.last(), Need::OBJECT)?),
                only: Vec::new(),
            }),
            Rule::times => self.times_this_turn(node.first()),
            Rule::cost_units => {
                let stat = if node.word() == "energy" { Stat::Energy } else { Stat::Power };
                let need = bearer(Some(stat));
                Ok(stat_of(
                    stat,
                    if node.has(Rule::owner) {
                        self.owner(node.first(), need)?
                    } else {
                        self.things(node.first(), need)?
                    },
                ))
            }
            Rule::tally => self.tally(node),
            Rule::passive => {
                let mut description = Description::new(Kinds::OBJECT, Quantifier::Every, Number::Many);
                self.restriction(node, &mut description)?;
                Ok(count(all(description.among.map_or_else(|| unsupported(node), Ok)?, description.filters)))
            }
            _ if let Some(beyond) = self.claim(node, Rule::beyond_first) => {
                let taxed =
                    self.occasion.as_ref().filter(|_| node.children().count() == 2).map(|event| bound(event.subject));
                let counted = match taxed {
                    Some(taxed) => taxed,
                    None if node.children().count() > 2 => self.tested(node, Need::ANY)?,
                    None => return unsupported(beyond),
                };
                Ok(difference(count(counted), 1.into()))
            }
            _ => Ok(how_many(self.tested(node, Need::ANY)?)),
        }
    }

    pub(super) fn listed_tags(&mut self, node: Node<'_>) -> Lowered<Vec<Name>> {
        if let Some(names) = node.child(Rule::names) {
            self.tags = names.all(Rule::name).map(name_of).collect::<Lowered<_>>()?;
        }
        match node.child(Rule::number).map(literal).transpose()? {
            _ if self.tags.is_empty() => fail(ProblemKind::NoReferent, node, "no list of tags goes with this"),
            Some(stated) if stated as usize != self.tags.len() => {
                fail(ProblemKind::NoReferent, node, format!("the list has {} tags", self.tags.len()))
            }
            _ => Ok(self.tags.clone()),
        }
    }

    /// "Point you scored this turn", "XP you have", "damage on me".
    fn tally(&mut self, node: Node<'_>) -> Lowered<Amount> {
        let unit = node.first();
        let Some(gap) = node.child(Rule::gap) else {
            return match node.last() {
                bearer if bearer != unit && unit.word() == "damage" => {
                    Ok(stat_of(Stat::Damage, self.things(bearer, Need::MIGHT)?))
                }
                _ => unsupported(node),
            };
        };
        let mut clause = Clause::new(gap)?;
        let party = self.party(gap.first(), &clause)?;
        let verb = clause.verb;
        let amount = match verb {
            Verb::Have => stat_of(one_stat(unit)?, party.selector),
            _ if clause.take(Rule::past_turn).is_some() => {
                clause.object = Some(node);
                let [event] = <[_; 1]>::try_from(self.patterns(&mut clause, &party, None, None)?)
                    .or_else(|_| unsupported(gap))?;
                Amount::Tally { event: Box::new(event) }
            }
            Verb::Spend if unit.word() == "energy" && clause.take(Rule::for_this).is_some() => {
                stat_of(Stat::EnergySpent, Selector::This)
            }
            _ => {
                clause.take(Rule::this_way);
                Amount::Bound { var: self.refer(gap, Seeks::Amount)? }
            }
        };
        clause.finish().map(|()| amount)
    }

    /// "Once", "twice", "3 or more times".
    pub(super) fn repetition(&mut self, node: Node<'_>) -> Lowered<(Option<Relation>, Amount)> {
        let times = match node.child(Rule::count) {
            Some(count) => self.amount(count)?,
            None if node.says("twice") => 2.into(),
            None if node.says("any") => return unsupported(node),
            None => 1.into(),
        };
        Ok((stated_relation(node)?, times))
    }

    /// "Twice each turn".
    pub(super) fn per_turn(&mut self, frequency: Node<'_>) -> Lowered<u32> {
        match self.repetition(frequency.first())? {
            (None | Some(Relation::AtMost), Amount::Number { value }) if value > 0 => Ok(value.unsigned_abs()),
            _ => unsupported(frequency),
        }
    }
}

/// Whether an object is stated as a change to some other amount.
pub(super) fn is_relative(object: Node<'_>) -> bool {
    let is_added = object
        .children()
        .any(|part| matches!(part.rule(), Rule::qualifier | Rule::adjective) && part.word() == "additional");
    is_added
        || object.is(Rule::measure) && object.word() == "double" && !object.has(Rule::quantity)
        || object.first().find(Rule::increment).is_some()
}

fn multiplier(node: Node<'_>) -> Lowered<Amount> {
    if node.has(Rule::number) { figure(node) } else { Ok(2.into()) }
}

fn combine(left: Amount, operator: Node<'_>, right: Amount) -> Amount {
    match (operator.word(), left) {
        ("minus", left) => difference(left, right),
        (_, Amount::Sum { mut terms }) => {
            terms.push(right);
            Amount::Sum { terms }
        }
        (_, left) => Amount::Sum { terms: vec![left, right] },
    }
}

/// How many things there are. Things that have changed zones since are new objects (124), so "cards you've played
/// this turn" counts the plays.
pub(super) fn how_many(selector: Selector) -> Amount {
    let Selector::All { mut query } = selector.clone() else { return count(selector) };
    let changed_zones = |filter: &Filter| match filter {
        Filter::Where { var, condition } => match condition.as_happened() {
            Some(event) if event.subject == Some(bound(*var)) => (event.action.ignores_zone()
                || matches!(event.action, Action::Kill | Action::Put | Action::Counter))
            .then(|| Box::new(event.clone())),
            _ => None,
        },
        _ => None,
    };
    let is_present = matches!(&query.among, Range::Zones { zones } if !zones.iter().any(|zone| matches!(zone, Zone::Board | Zone::Chain)));
    let Some((index, mut event)) = query
        .filters
        .iter()
        .enumerate()
        .find_map(|(index, filter)| Some((index, changed_zones(filter)?)))
        .filter(|_| !is_present)
    else {
        return count(selector);
    };
    query.filters.remove(index);
    event.subject = Some(Selector::All { query });
    Amount::Times { event }
}

/// Like [`stat_named`], where the stat is given a value: what is set is the base Might (477.1.a.1).
pub(super) fn stat_set(node: Node<'_>) -> Lowered<Option<Stat>> {
    if node.word() == "base" && node.last_token().word == "might" { Ok(Some(Stat::Might)) } else { stat_named(node) }
}
