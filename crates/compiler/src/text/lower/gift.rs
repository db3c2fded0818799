//! What can be given to an object: Might, keywords, quoted abilities.

use rift_ir1::{Ability, Amount, Borrowed, Change, Effect, Filter, Relation, Selector, Stat};
use rift_syntax::text::{Node, Rule, Value};

use super::amount::{figure, literal};
use super::clause::Clause;
use super::description::{domain_of, name_of};
use super::{Host, Junction, Lowered, Lowerer, Stance, Verb, items, junction, unsupported};
use crate::text::build::*;
use crate::text::discourse::Seeks;
use crate::text::sort::{Kinds, Need};

impl Lowerer<'_> {
    /// What has to be true of something for it to take these gifts.
    pub(super) fn recipient(&self, gifts: Node<'_>) -> Need {
        if gifts.has(Rule::might_change) {
            return Need::MIGHT;
        }
        let keywords =
            gifts.all(Rule::keyword_gift).filter_map(|gift| self.names.vocabulary.keyword(name_of(gift).ok()?));
        let kinds = keywords
            .filter(|keyword| !keyword.on.is_empty())
            .fold(Need::OBJECT.kinds, |kinds, keyword| kinds & Kinds::of_types(&keyword.on));
        Need::new(if kinds.contains(Kinds::SPELL) { kinds | Kinds::ABILITY } else { kinds }, "have this keyword")
    }

    /// The changes that a list of gifts makes. The clause's "for each" and limits belong to the last that has a number.
    pub(super) fn gifts(&mut self, list: Node<'_>, clause: &mut Clause<'_>, to: Kinds) -> Lowered<Vec<Change>> {
        if junction(list)? == Junction::Or {
            return unsupported(list);
        }
        let mut changes: Vec<Change> = Vec::new();
        let scaled = list.all(Rule::might_change).last().or_else(|| list.all(Rule::keyword_gift).last());
        for gift in items(list) {
            let mut bare = Clause { rest: Vec::new(), ..clause.clone() };
            let complements = if Some(gift) == scaled { &mut *clause } else { &mut bare };
            let change = self.gift(gift, complements, to)?;
            add_change(&mut changes, change);
        }
        Ok(changes)
    }

    /// What "loses ..." takes away.
    pub(super) fn losses(&mut self, list: Node<'_>) -> Lowered<Vec<Change>> {
        let lose = |loss: Node<'_>| match loss.rule() {
            Rule::all_abilities if loss.word() == "all" => Ok(Change::Lose { keyword: None }),
            Rule::keyword_gift
                if loss.tokens().len() == 1 && !matches!(loss.token().value, Value::Keyword(_, Some(_))) =>
            {
                Ok(Change::Lose { keyword: Some(name_of(loss)?) })
            }
            _ => unsupported(loss),
        };
        items(list).map(lose).collect()
    }

    fn might_change(&mut self, gift: Node<'_>, clause: &mut Clause<'_>) -> Lowered<Change> {
        let mut numbers = gift.children().filter(|part| !part.is(Rule::sign));
        let stated = numbers.next().map(|number| self.amount(number)).transpose()?;
        if let Some(second) = numbers.next() {
            return unsupported(second);
        }
        let mut by = self.scaled(stated, clause)?;
        // "To a maximum of +4 [M]" limits the change, where "to a maximum of 4 [M]" limits the result.
        if let Some(limit) = clause.take_where(|node| node.is(Rule::minimum) && node.says("maximum") && node.says("+"))
        {
            by = difference(by.clone(), difference(by, figure(limit.first())?));
        }
        let sign =
            if gift.child(Rule::sign).is_some_and(|sign| sign.word() == "+") { Verb::Increase } else { Verb::Reduce };
        self.stat_change(sign, Stat::Might, by, clause)
    }

    /// An increase or a reduction, with the limit that the clause puts on the result.
    pub(super) fn stat_change(
        &mut self,
        verb: Verb,
        stat: Stat,
        by: Amount,
        clause: &mut Clause<'_>,
    ) -> Lowered<Change> {
        let word = if verb == Verb::Reduce { "minimum" } else { "maximum" };
        let limit = clause
            .take_where(|node| node.is(Rule::minimum) && node.says(word) && !node.says("+") && node.has(Rule::number));
        let limit = limit.map(|limit| figure(limit.first())).transpose()?;
        Ok(if verb == Verb::Reduce {
            Change::Decrease { stat, by, minimum: limit }
        } else {
            Change::Increase { stat, by, maximum: limit }
        })
    }

    /// An ability in quotation marks, in which "I" is whatever has it.
    pub(super) fn quoted(&mut self, quote: Node<'_>, on: Kinds) -> Lowered<Vec<Ability>> {
        let Value::Quote(inside) = quote.token().value.clone() else { return unsupported(quote) };
        let abilities = self.apart(quote, Host::Card(on), |inner| {
            let (lines, problems) = inner.lines(inside);
            problems.into_iter().next().map_or_else(
                || Ok(lines.into_iter().map(|(ability, _)| ability).collect()),
                |problem| Err(Box::new(problem)),
            )
        })?;
        if abilities.is_empty() { unsupported(quote) } else { Ok(abilities) }
    }

    fn borrowed(&mut self, gift: Node<'_>) -> Lowered<Change> {
        let what = match () {
            () if gift.says("keyword") => Borrowed::Keywords,
            () if gift.says("text") => Borrowed::Text,
            () => Borrowed::ExhaustAbilities,
        };
        let from = match gift.child(Rule::owner) {
            Some(owner) => self.owner(owner, Need::OBJECT)?,
            None => self.things(gift.last(), Need::OBJECT)?,
        };
        Ok(Change::Borrow { what, from })
    }

    /// "Is a Mech", "become 1 [M] gear units", "becomes a copy of that unit".
    pub(super) fn identity(&mut self, object: Node<'_>) -> Lowered<Vec<Change>> {
        if object.is(Rule::named_aspect) && object.children().count() == 1 {
            return Ok(vec![Change::Domain { domain: domain_of(object)? }]);
        }
        if object.is(Rule::copy_of) {
            return Ok(vec![Change::Copy {
                of: self.things(object.last(), Need::new(Kinds::PERMANENT, "be copied"))?,
            }]);
        }
        let Selector::All { query } = self.in_stance(Stance::Test, |this| this.extent(object, Need::OBJECT))?.selector
        else {
            return unsupported(object);
        };
        let change = |filter| match filter {
            Filter::Tag { tag } => Ok(Change::Tag { tag }),
            Filter::Type { is } => Ok(Change::Type { is }),
            Filter::Domain { domain } => Ok(Change::Domain { domain }),
            Filter::Stat { stat: Stat::Might, is } if is == comparison(Relation::Exactly, is.amount.clone()) => {
                Ok(Change::SetMight { might: is.amount })
            }
            _ => unsupported(object),
        };
        query.filters.into_iter().map(change).collect()
    }

    /// "Choose one to give me this turn", before a list of gifts.
    pub(super) fn gift_modes(&mut self, block: Node<'_>) -> Lowered<Effect> {
        use rift_ir1::{Duration, Effect};
        let noun = block.children().nth(1).unwrap_or(block);
        let what = self.things(noun, self.recipient(block.last()))?;
        let duration =
            block.child(Rule::duration).map_or(Ok(Duration::Indefinite), |duration| self.duration(duration))?;
        let mut modes = Vec::new();
        for gifts in block.all(Rule::gifts) {
            let changes = self.gifts(gifts, &mut Clause::new(gifts.first().first())?, self.kinds(&what))?;
            modes.push(Effect::Give { to: again(&what), each: None, changes, duration: duration.clone() });
        }
        let modes = Effect::Modes { count: literal(block.first())?, fewest: None, fresh: None, modes };
        Ok(if chooses(&what) { sequence(vec![Effect::Choose { what }, modes]) } else { modes })
    }

    pub(super) fn gift(&mut self, gift: Node<'_>, clause: &mut Clause<'_>, to: Kinds) -> Lowered<Change> {
        Ok(match gift.rule() {
            Rule::might_change => self.might_change(gift, clause)?,
            Rule::keyword_gift => Change::Gain { abilities: vec![self.keyword_gift(gift, clause, to)?] },
            Rule::quote => Change::Gain { abilities: self.quoted(gift, to)? },
            Rule::borrowed => self.borrowed(gift)?,
            Rule::all_abilities if gift.word() == "no" => Change::Lose { keyword: None },
            Rule::named_word => Change::Named { word: self.referent(gift, Seeks::Objects(Verb::Name))? },
            Rule::tag_gift if gift.has(Rule::name) => Change::Tag { tag: name_of(gift.first())? },
            Rule::tag_gift => Change::Domain { domain: domain_of(gift.first())? },
            _ => return unsupported(gift),
        })
    }
}

/// Adds a change to a list, in which all that is gained together is one change.
pub(super) fn add_change(changes: &mut Vec<Change>, change: Change) {
    match (changes.last_mut(), change) {
        (Some(Change::Gain { abilities }), Change::Gain { abilities: more }) => abilities.extend(more),
        (_, change) => changes.push(change),
    }
}
