//! Playing cards, and making tokens.

use rift_ir1::{
    Ability, Amount, Arrival, CardType, Cost, Effect, Filter, Pricing, Range, Selector, Status, Terms, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::amount::figure;
use super::clause::Clause;
use super::cost::{cost_part, paying, symbols};
use super::description::name_of;
use super::place::landmark;
use super::{Host, Lowered, Lowerer, Stance, Verb, fail, items, part, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Rank};
use crate::text::sort::{Kinds, Need};
use crate::text::{ProblemKind, TokenFacts};

/// "Ready" or "exhausted" after the object.
pub(super) fn arrival_status(clause: &mut Clause<'_>) -> Lowered<Option<Status>> {
    clause.take(Rule::state).map(status_word).transpose()
}

fn status_word(word: Node<'_>) -> Lowered<Status> {
    match word.word() {
        "ready" => Ok(Status::Ready),
        "exhausted" => Ok(Status::Exhausted),
        _ => unsupported(word),
    }
}

/// Whether a phrase names a token to make, rather than cards that exist.
fn is_token(phrase: Node<'_>) -> bool {
    phrase.is(Rule::phrase)
        && phrase.child(Rule::kind).is_some_and(|kind| kind.mentions("token") && kind.mentions("NAME"))
}

/// A token as a phrase describes it.
struct Described<'a> {
    token: &'a TokenFacts,
    count: Option<Amount>,
    status: Option<Status>,
    gains: Vec<Ability>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn play(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let object = clause.object.ok_or_else(|| clause.lacks("what"))?;
        let tokens: Vec<_> = if object.is(Rule::objects) { items(object).collect() } else { vec![object] };
        if !tokens.iter().copied().any(is_token) {
            clause.take_word("again");
            let arrival = Box::new(self.arrival(clause, object)?);
            let cards = self.acted_on(clause)?;
            if !self.kinds(&cards).intersects(Kinds::CARD) {
                return unsupported(object);
            }
            return Ok(Effect::Play { cards, arrival, terms: Box::new(self.terms(clause)?) });
        }
        let is_spread = |node: Node<'_>| matches!(node.rule(), Rule::to | Rule::at) && landmark(node).word() == "each";
        let spread =
            clause.take_where(is_spread).or_else(|| is_spread(object.last()).then(|| self.claim(object, Rule::at))?);
        let places = spread.map(|to| self.tested(landmark(to), Need::LOCATION)).transpose()?;
        let var = places.as_ref().map(|places| self.var_like(object, places)).transpose()?;
        clause.object = None;
        let mut arrival = self.arrival(clause, object)?;
        if let Some(var) = var
            && arrival.to.replace(bound(var)).is_some()
        {
            return unsupported(clause.node);
        }
        let mut plays = Vec::new();
        for phrase in tokens {
            if !is_token(phrase) {
                // "That token and a Recruit token".
                clause.object = Some(phrase);
                let (cards, arrival) = (self.acted_on(clause)?, Box::new(arrival.clone()));
                plays.push(Effect::Play { cards, arrival, terms: Box::default() });
                continue;
            }
            let Described { token, count, status, gains } = self.token(phrase)?;
            let arrival = Box::new(Arrival { status: status.or(arrival.status), ..arrival.clone() });
            plays.push(Effect::PlayToken { count: self.scaled(count, clause)?, token: token.name, gains, arrival });
        }
        Ok(match places.zip(var) {
            Some((each, var)) => Effect::ForEach { each, var, effect: Box::new(sequence(plays)) },
            None => sequence(plays),
        })
    }

    fn arrival<'t>(&mut self, clause: &mut Clause<'t>, object: Node<'t>) -> Lowered<Arrival> {
        let stated =
            clause.take(Rule::to).or_else(|| clause.take_where(|node| node.is(Rule::at) && !node.has(Rule::zones)));
        let is_hung = |at: Node<'_>| at.is(Rule::at) && !at.has(Rule::zones);
        let last = if object.is(Rule::objects) { object.last() } else { object };
        let place = stated.or_else(|| last.children().any(is_hung).then(|| self.claim(last, Rule::at))?).map(landmark);
        // "A token here with [Tank]" has hung nothing on the place, but "to a battlefield from your hand" has.
        clause.rest.extend(place.and_then(|place| self.claim(place, Rule::from)));
        let to = match place {
            Some(base) if base.tokens().len() == 1 && base.word() == "base" => Some(base_of(Selector::Performer)),
            Some(place) if place.word() == "each" => return unsupported(place),
            Some(place) => Some(self.in_stance(Stance::Test, |this| this.place(place))?),
            None => None,
        };
        Ok(Arrival { status: arrival_status(clause)?, to, also_to: None })
    }

    /// "Ignoring its cost", "for [A]", "reducing its cost by [2]".
    pub(super) fn terms(&mut self, clause: &mut Clause<'_>) -> Lowered<Terms> {
        let pricing = if let Some(ignoring) =
            clause.take_where(|node| node.is(Rule::ignoring) && !node.has(Rule::keyword))
        {
            Some(Pricing::Ignoring { part: cost_part(ignoring) })
        } else if let Some(reducing) = clause.take(Rule::reducing) {
            Some(Pricing::Decrease {
                price: self.price_change(
                    reducing.first(),
                    part(reducing, Rule::by)?,
                    reducing.child(Rule::for_each),
                )?,
            })
        } else if let Some(price) = clause.take(Rule::for_price).map(Node::first) {
            let cost =
                if price.is(Rule::price) { paying(symbols(price)?) } else { Cost { steps: vec![Effect::Parameter] } };
            Some(Pricing::For { cost })
        } else {
            None
        };
        Ok(Terms { pricing, ..Terms::default() })
    }

    /// Reads a token's description, which has to agree with its definition (187).
    fn token(&mut self, phrase: Node<'_>) -> Lowered<Described<'a>> {
        let kind = part(phrase, Rule::kind)?;
        let Some(name) = kind.children().find(|word| word.word() == "NAME") else { return unsupported(phrase) };
        let Some(token) = self.names.vocabulary.token(name_of(name)?) else {
            return fail(ProblemKind::UnknownName, name, format!("no token is called \"{}\"", name.text()));
        };
        let mismatch = |words: Node<'_>, truth: String| {
            fail(ProblemKind::TokenMismatch, words, format!("a {} token {truth}", token.name))
        };
        for word in kind.children().filter(|word| *word != name && word.word() != "token") {
            if !token.types.iter().any(|is| is.word().eq_ignore_ascii_case(word.word())) {
                return mismatch(word, format!("is {}", Kinds::of_types(&token.types).describe()));
            }
        }
        let mut described = Described { token, count: None, status: None, gains: Vec::new() };
        for part in self.unclaimed(phrase) {
            match (part.rule(), part.first().rule()) {
                (Rule::kind, _) => {}
                (Rule::determiner, _) if part.says("number") && part.word() == "a" => {}
                (Rule::determiner, Rule::quantity) => described.count = Some(self.amount(part.first())?),
                (Rule::determiner, _) if matches!(part.word(), "a" | "the" | "another") => {
                    described.count = Some(1.into())
                }
                (Rule::adjective, Rule::status) => described.status = Some(status_word(part)?),
                (Rule::adjective, Rule::contrast) if part.word() == "additional" => {}
                (Rule::adjective, Rule::printed_might) if Some(figure(part)?) == token.might.map(Amount::from) => {}
                (Rule::adjective, Rule::printed_might) => {
                    return mismatch(
                        part,
                        token.might.map_or("has no Might".into(), |might| format!("has {might} [M]")),
                    );
                }
                (Rule::from, _) if part.last_token().word == "NAME" => {
                    if !token.tags.contains(&name_of(part.last())?) {
                        return mismatch(part, "does not have this tag".into());
                    }
                }
                (Rule::having, _) => {
                    for held in items(part) {
                        described.gains.extend(self.token_gains(held, token)?);
                    }
                }
                _ => return unsupported(part),
            }
        }
        Ok(described)
    }

    /// The abilities after "with" that the token does not have anyway (184.3).
    fn token_gains(&mut self, held: Node<'_>, token: &TokenFacts) -> Lowered<Vec<Ability>> {
        if !held.is(Rule::gifts_held) {
            return unsupported(held);
        }
        let (kinds, mut gains) = (Kinds::of_types(&token.types), Vec::new());
        for item in items(held) {
            if item.is(Rule::quote) {
                gains.extend(self.quoted(item, kinds)?);
            } else {
                gains.extend(self.apart(item, Host::Card(kinds), |inner| inner.keyword_use(item, None))?);
            }
        }
        gains.retain(|gain| !rift_ir1::bridge::newer(gain).is_ok_and(|gain| token.abilities.contains(&gain)));
        Ok(gains)
    }

    /// "Add the ... battlefield token to the board" (439).
    pub(super) fn create(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let phrase = clause.need_object()?;
        let on_board = clause.take_where(|node| node.is(Rule::to) && node.last_token().word == "board");
        let at = on_board.map_or_else(|| self.arrival(clause, phrase), |_| Ok(Arrival::default()))?;
        match self.token(phrase)? {
            Described { token, count: Some(Amount::Number { value: 1 }), status: None, gains }
                if gains.is_empty() && at.status.is_none() =>
            {
                let among =
                    if token.types.contains(&CardType::Battlefield) { Range::Locations } else { in_zone(Zone::Board) };
                let filters =
                    token.types.iter().copied().map(of_type).chain([Filter::Name { name: token.name }]).collect();
                self.mention(phrase.span(), all(among, filters), Number::One, Rank::Fresh);
                Ok(Effect::Create { token: token.name, at: at.to })
            }
            _ => unsupported(phrase),
        }
    }

    /// "Replace that battlefield with a ... token", "swap this back" (438).
    pub(super) fn replace(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let object = clause.need_object()?;
        let with = match clause.verb {
            Verb::Swap => clause.take_word("back").map(|_| None).ok_or_else(|| clause.lacks("with what"))?,
            _ => Some(
                clause
                    .take(Rule::with)
                    .or_else(|| self.claim(object, Rule::occupied_by))
                    .map(landmark)
                    .ok_or_else(|| clause.lacks("with what"))?,
            ),
        };
        let (token, kinds) = match with.filter(|with| !with.is(Rule::it_replaced)) {
            Some(phrase) => match self.token(phrase)? {
                Described { token, status: None, gains, .. } if gains.is_empty() => {
                    (Some(token.name), Kinds::of_types(&token.types))
                }
                _ => return unsupported(phrase),
            },
            None => (None, Need::OBJECT.kinds),
        };
        let need =
            Need::new(if kinds == Kinds::BATTLEFIELD { kinds } else { Need::OBJECT.kinds }, "be replaced with this");
        Ok(Effect::Replace { objects: self.things(object, need)?, token })
    }
}
