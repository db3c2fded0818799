//! Noun phrases as selectors.

use rift_ir1::{Amount, Choice, Comparison, Filter, Group, Link, Query, Range, Relation, Selector, Timing, Var, Zone};
use rift_syntax::text::{Node, Rule};

use super::description::{Description, owner_need};
use super::{Host, Junction, Lowered, Lowerer, Stance, fail, items, junction, part, sole, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Rank, Seeks};
use crate::text::sort::{Holds, Kinds, Need};
use crate::text::{ProblemKind, Span};

/// The things that a noun describes, and how many of them it means.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub selector: Selector,
    pub quantifier: Quantifier,
    pub number: Number,
    pub group: Vec<Group>,
    /// The variable of the choice, if the description already speaks of it.
    pub var: Option<Var>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Quantifier {
    /// Particular things: "me", "it", "that unit".
    Definite,
    /// "A", "any", "another".
    Some,
    /// "Each", "all".
    Every,
    /// A plural with no determiner.
    Bare,
    No,
    /// A number, with the relation that is written beside it, if any.
    Counted(Option<Relation>, Amount),
    AnyNumber,
    Next,
    Nth(u32),
    /// "More" or "fewer", before "than".
    Versus(Relation),
    /// "The only".
    Only,
}

impl Extent {
    pub fn definite(selector: Selector, number: Number) -> Self {
        Self { selector, quantifier: Quantifier::Definite, number, group: Vec::new(), var: None }
    }

    /// What a count of the things has to be, in a test. A bare number means at least that many.
    pub fn threshold(&self) -> Option<Comparison> {
        match &self.quantifier {
            Quantifier::Some | Quantifier::Bare | Quantifier::Definite => Some(comparison(Relation::AtLeast, 1)),
            Quantifier::No => Some(comparison(Relation::AtMost, 0)),
            Quantifier::Counted(relation, amount) => {
                Some(comparison(relation.unwrap_or(Relation::AtLeast), amount.clone()))
            }
            _ => None,
        }
    }
}

pub(super) fn is_list(node: Node<'_>) -> bool {
    matches!(node.rule(), Rule::objects | Rule::subjects | Rule::targets | Rule::gap_subject)
}

/// Whether "attacker" or "defender" means a unit. A combat has only one player of each, who is "the attacker".
pub(super) fn names_fighters(phrase: Node<'_>) -> bool {
    phrase.child(Rule::player_word).is_some_and(|head| {
        matches!(head.word(), "attacker" | "defender")
            && (head.token().inflected || phrase.has(Rule::determiner) && phrase.word() != "the")
    })
}

/// The words at the end of a list that go with this item too: "a unit and a gear from your trash", "... you control".
fn shared_ending<'t>(list: Node<'t>, item: Node<'t>) -> Option<Node<'t>> {
    let is_bare = item.is(Rule::phrase)
        && item.last().is(Rule::kind)
        && item.find(Rule::side).is_none()
        && item.has(Rule::determiner)
        && !matches!(item.word(), "the" | "that" | "this" | "those");
    let last = list.last();
    last.child(Rule::kind).filter(|kind| is_bare && kind.word() != "card" && kind.text() != item.last().text())?;
    last.children().find(|words| match words.rule() {
        Rule::from | Rule::at => words.has(Rule::zones),
        rule => rule == Rule::gap && words.last_token().word == "control",
    })
}

/// Whether a noun names players by its own words.
pub(super) fn names_players(node: Node<'_>) -> bool {
    match node.rule() {
        Rule::you | Rule::player | Rule::anyone => true,
        Rule::phrase => node.has(Rule::player_word) && !names_fighters(node),
        Rule::partitive => names_players(node.last()),
        _ => is_list(node) && items(node).all(names_players),
    }
}

impl Lowerer<'_> {
    /// A noun or a list of nouns, read in the current stance.
    pub(super) fn things(&mut self, node: Node<'_>, need: Need) -> Lowered<Selector> {
        let node = sole(node);
        if is_list(node) && node.children().nth(1).is_some() {
            return self.list(node, need);
        }
        let extent = self.extent(node, need)?;
        // "Recycle 3 from your trash" takes as many as it can, so they are no targets (416.6).
        let stance = if node.is(Rule::portion) && self.stance == Stance::Target { Stance::Plain } else { self.stance };
        let selector = self.in_stance(stance, |this| this.select(node, extent))?;
        self.demand(node, &selector, need);
        Ok(selector)
    }

    /// A noun as a description to test things against.
    pub(super) fn tested(&mut self, node: Node<'_>, need: Need) -> Lowered<Selector> {
        self.in_stance(Stance::Test, |this| this.things(node, need))
    }

    /// Like [`Self::tested`], for a caller that makes its own sense of how many are meant.
    pub(super) fn counted(&mut self, node: Node<'_>, need: Need) -> Lowered<Extent> {
        let extent = self.in_stance(Stance::Test, |this| this.extent(node, need))?;
        if !extent.group.is_empty() {
            return unsupported(node);
        }
        self.demand(node, &extent.selector, need);
        Ok(extent)
    }

    fn list(&mut self, list: Node<'_>, need: Need) -> Lowered<Selector> {
        if self.stance != Stance::Test && junction(list)? == Junction::Or {
            return self.one_of(list, need);
        }
        let mut parts = Vec::new();
        for item in items(list) {
            let things = self.things(item, need)?;
            parts.push(self.with_ending(things, list, item)?);
        }
        let both = union(parts);
        if self.stance != Stance::Test && !names_players(list) {
            self.mention(list.span(), again(&both), Number::Many, Rank::Fresh);
        }
        Ok(both)
    }

    fn with_ending(&mut self, things: Selector, list: Node<'_>, item: Node<'_>) -> Lowered<Selector> {
        let things = match shared_ending(list, item).filter(|words| !self.claimed.contains(&words.span().start)) {
            None => return Ok(things),
            Some(gap) if gap.is(Rule::gap) => {
                let mut description = Description::new(self.kinds(&things), Quantifier::Some, Number::One);
                self.in_stance(Stance::Test, |this| this.restriction(gap, &mut description))?;
                restrict(things, description.filters)
            }
            Some(from) => self.coming_from(things, from)?,
        };
        if let Selector::Chosen { choice } = &things {
            self.discourse.sorts.ranges[usize::from(choice.var.0)] = Holds::Like(things.clone());
        }
        Ok(things)
    }

    /// "A unit at a battlefield or a gear" is one choice.
    fn one_of(&mut self, list: Node<'_>, need: Need) -> Lowered<Selector> {
        let (mut zones, mut options) = (Vec::new(), Vec::new());
        for item in items(list) {
            let extent = self.counted(item, need)?;
            match (self.with_ending(extent.selector, list, item)?, extent.quantifier) {
                (Selector::All { query: Query { among: Range::Zones { zones: own }, filters } }, Quantifier::Some) => {
                    zones.extend(own.iter().copied());
                    options.push((own, filters));
                }
                (one_of, Quantifier::Definite) if !self.kinds(&one_of).contains(Kinds::PLAYER) => {
                    zones.push(Zone::Board);
                    options.push((vec![Zone::Board], vec![Filter::Is { one_of }]));
                }
                _ => return unsupported(item),
            }
        }
        zones.sort();
        zones.dedup();
        let mut filters = options.first().map(|(_, filters)| filters.clone()).unwrap_or_default();
        // An owner, a controller or a place that they all have is said once.
        let is_link = |filter: &Filter| matches!(filter, Filter::Has { .. });
        filters.retain(|it| is_link(it) && options.iter().all(|(_, own)| own.contains(it) && !own.iter().all(is_link)));
        options.iter_mut().for_each(|(_, own)| own.retain(|filter| !filters.contains(filter)));
        let placed = |(own, mut filters): (Vec<Zone>, Vec<Filter>)| {
            if own != zones {
                filters.push(any_filter(own.into_iter().map(|zone| Filter::In { zone }).collect()));
            }
            every_filter(filters)
        };
        filters.push(any_filter(options.into_iter().map(placed).collect()));
        let selector = all(Range::Zones { zones }, filters);
        self.select(list, Extent { quantifier: Quantifier::Some, ..Extent::definite(selector, Number::One) })
    }

    /// Makes the choice that an extent calls for in the current stance, if it calls for one.
    pub(super) fn select(&mut self, node: Node<'_>, extent: Extent) -> Lowered<Selector> {
        let Extent { selector, quantifier, number, mut group, var } = extent;
        let quantity = match (quantifier, self.stance) {
            (Quantifier::Definite | Quantifier::Every | Quantifier::Bare, _) | (Quantifier::Some, Stance::Test)
                if group.is_empty() =>
            {
                return Ok(selector);
            }
            (Quantifier::Counted(None | Some(Relation::AtLeast), one), Stance::Test) if one == 1.into() => {
                return Ok(selector);
            }
            (_, Stance::Test) => return unsupported(node),
            (Quantifier::Some, _) => Comparison::exactly(1),
            (Quantifier::Counted(None | Some(Relation::Exactly), count), _) => Comparison::exactly(count),
            (Quantifier::Counted(Some(Relation::AtMost), count), _) => Comparison::at_most(count),
            (Quantifier::Counted(Some(Relation::AtLeast), count), _) => comparison(Relation::AtLeast, count),
            (Quantifier::AnyNumber, _) => Comparison::at_least(0),
            _ => return unsupported(node),
        };
        let query = match selector {
            Selector::All { query } => query,
            other => Query { among: within(other), filters: Vec::new() },
        };
        let is_public = match &query.among {
            Range::Zones { zones } => zones.iter().all(|zone| zone.is_public()),
            Range::Players | Range::Locations => true,
            Range::Buffs | Range::Within { .. } => false,
            Range::Anywhere => {
                return fail(
                    ProblemKind::Unfinished,
                    node,
                    format!("\"{}\" does not say where the card is", node.text()),
                );
            }
        };
        let timing = if is_public && self.stance == Stance::Target { Timing::Target } else { Timing::Plain };
        let is_one = [Comparison::exactly(1), Comparison::at_most(1)].contains(&quantity);
        // "One at each location" is as many as there are locations, all in different ones.
        let spread = group
            .iter()
            .find_map(|group| if let Group::Different { aspect } = group { Some(*aspect) } else { None })
            .filter(|_| is_one);
        let quantity = match (spread, quantity) {
            (Some(_), Comparison { relation: Relation::AtMost, .. }) => Comparison::at_least(0),
            (Some(aspect), _) => Comparison::exactly(Amount::Variety {
                aspect,
                among: Box::new(Selector::All { query: query.clone() }),
                only: Vec::new(),
            }),
            (None, _) if is_one && !group.is_empty() => return unsupported(node),
            (None, quantity) => quantity,
        };
        group.sort();
        let var = var.map_or_else(|| self.var(node, Holds::Kinds(Kinds::all())), Ok)?;
        let number = if is_one && spread.is_none() {
            Number::One
        } else if number == Number::One {
            Number::Many
        } else {
            number
        };
        let place = self.stated_place(node, &query.filters, var);
        let chosen = Selector::Chosen { choice: Box::new(Choice { var, timing, quantity, query, group }) };
        self.discourse.sorts.ranges[usize::from(var.0)] = Holds::Like(chosen.clone());
        if let Some((words, place)) = place {
            self.mention(words, place, Number::One, Rank::Fresh);
        }
        self.mention(node.span(), bound(var), number, Rank::Fresh);
        Ok(chosen)
    }

    /// After "a unit at a battlefield", "there" is where that unit is.
    fn stated_place(&self, node: Node<'_>, filters: &[Filter], var: Var) -> Option<(Span, Selector)> {
        let location = filters.iter().find_map(|filter| match filter {
            Filter::Has { link: Link::Location, one_of: location @ Selector::All { .. } } => Some(location),
            _ => None,
        })?;
        let place = if self.kinds(location) == Kinds::BATTLEFIELD { battlefield_of } else { location_of };
        Some((node.span(), place(bound(var))))
    }

    pub(super) fn extent(&mut self, node: Node<'_>, need: Need) -> Lowered<Extent> {
        let one = |selector| Ok(Extent::definite(selector, Number::One));
        match node.rule() {
            _ if is_list(node) && node.children().nth(1).is_none() => self.extent(node.first(), need),
            _ if is_list(node) => {
                let quantifier = if junction(node)? == Junction::Or { Quantifier::Some } else { Quantifier::Definite };
                let quantifier = if self.stance == Stance::Test { quantifier } else { Quantifier::Definite };
                Ok(Extent { quantifier, ..Extent::definite(self.list(node, need)?, Number::Many) })
            }
            Rule::you => one(Selector::You),
            Rule::anyone => {
                let quantifier = if node.word() == "anyone" { Quantifier::Some } else { Quantifier::No };
                Ok(Extent { quantifier, ..Extent::definite(all(Range::Players, Vec::new()), Number::One) })
            }
            Rule::me => one(self.myself(node)),
            Rule::pronoun => self.pronoun(node, need),
            Rule::subset => {
                let whole = self.pronoun(node.first(), need)?.selector;
                let mut description = Description::new(need.kinds, Quantifier::Definite, Number::Many);
                self.in_stance(Stance::Test, |this| this.restriction(node.last(), &mut description))?;
                if description.among.is_some() {
                    return unsupported(node);
                }
                Ok(Extent::definite(restrict(whole, description.filters), Number::Many))
            }
            Rule::here | Rule::there => one(self.place(node)?),
            Rule::rest => Ok(Extent::definite(self.referent(node, Seeks::Rest)?, Number::Many)),
            Rule::top => self.top(node),
            Rule::partitive => self.partitive(node, need),
            Rule::portion => self.portion(node, need),
            Rule::phrase | Rule::player => self.phrase(node, None, need),
            _ => unsupported(node),
        }
    }

    /// In effect text "I" is the wearer and "this" is the card (136.2.d).
    pub(super) fn myself(&mut self, node: Node<'_>) -> Selector {
        if node.word() != "this" {
            return Selector::This;
        }
        let card = if self.host == Host::Wearer { Selector::Grantor } else { Selector::This };
        self.mention(node.span(), card.clone(), Number::One, Rank::Weak);
        card
    }

    fn pronoun(&mut self, node: Node<'_>, need: Need) -> Lowered<Extent> {
        let (selector, number) = match node.word() {
            "it" | "itself" => (self.referent(node, Seeks::It(need))?, Number::One),
            "we" => (union(vec![Selector::This, self.referent(node, Seeks::It(need))?]), Number::Many),
            "mine" if need.kinds == Kinds::LOCATION => (self.here(node)?, Number::One),
            "mine" => return unsupported(node),
            word @ ("either" | "neither") => {
                let pair = all(within(self.referent(node, Seeks::Them(need))?), Vec::new());
                return Ok(Extent {
                    quantifier: if word == "either" { Quantifier::Some } else { Quantifier::No },
                    ..Extent::definite(pair, Number::One)
                });
            }
            _ => (self.referent(node, Seeks::Them(need))?, Number::Many),
        };
        Ok(Extent::definite(selector, number))
    }

    fn top(&mut self, node: Node<'_>) -> Lowered<Extent> {
        let count = node.child(Rule::count).map_or(Ok(1.into()), |count| self.amount(count))?;
        let deck = if node.says("rune") { Zone::RuneDeck } else { Zone::Deck };
        let (deck, of) = match node.child(Rule::zone) {
            Some(zone) => self.deck(zone)?,
            None => {
                (deck, self.occasion.as_ref().map_or(Selector::Performer, |event| Link::Owner.of(bound(event.subject))))
            }
        };
        let number = if count == 1.into() { Number::One } else { Number::Many };
        Ok(Extent::definite(Selector::Top { count: Box::new(count), deck, of: Box::new(of) }, number))
    }

    /// "One of your units", "each of them".
    fn partitive(&mut self, node: Node<'_>, need: Need) -> Lowered<Extent> {
        let share = node.first();
        let quantifier = match share.word() {
            _ if share.is(Rule::quantity) => self.quantifier(share)?,
            "any" | "either" => Quantifier::Some,
            "none" => Quantifier::No,
            _ => Quantifier::Every,
        };
        let whole = node.last();
        let mut extent = if whole.is(Rule::phrase) {
            self.phrase_as(whole, None, need, Some(quantifier.clone()))?
        } else {
            self.extent(whole, need)?
        };
        match (&extent.quantifier, &quantifier) {
            // "Each of up to two units" is just those units.
            (Quantifier::Counted(..) | Quantifier::AnyNumber, Quantifier::Every) => {}
            (Quantifier::Definite, _) => {
                (extent.selector, extent.quantifier) = (all(within(extent.selector), Vec::new()), quantifier)
            }
            (inner, _) if *inner == quantifier => {}
            _ => return unsupported(node),
        }
        Ok(extent)
    }

    /// A bare number of cards: from the zone that is named, else the verb's own zone, else the cards just shown.
    fn portion(&mut self, node: Node<'_>, need: Need) -> Lowered<Extent> {
        let quantifier = self.quantifier(part(node, Rule::quantity)?)?;
        let from = self.unclaimed(node).into_iter().find(|child| child.is(Rule::from));
        let mut description = Description::new(Kinds::CARD, quantifier.clone(), Number::Either);
        match (from, need.default_zone.filter(|_| need.zone.is_some())) {
            (Some(from), _) => self.restriction(from, &mut description)?,
            (None, Some(zone)) => description.own_zone(zone),
            (None, None) => description.among = Some(within(self.referent(node, Seeks::Pool)?)),
        }
        let selector = all(description.among.map_or_else(|| unsupported(node), Ok)?, description.filters);
        Ok(Extent { quantifier, ..Extent::definite(selector, Number::Many) })
    }

    /// Who or what a possessive names. `need` is what can have the thing possessed.
    pub(super) fn owner(&mut self, node: Node<'_>, need: Need) -> Lowered<Selector> {
        let extent = self.owner_extent(node, need)?;
        let selector = self.select(node, extent)?;
        self.demand(node, &selector, need);
        Ok(selector)
    }

    pub(super) fn owner_extent(&mut self, node: Node<'_>, need: Need) -> Lowered<Extent> {
        let links: Vec<_> = node.children().collect();
        let mut extent: Option<Extent> = None;
        for (index, link) in links.iter().copied().enumerate() {
            let need = links.get(index + 1).map_or(need, |next| owner_need(*next));
            let owner = extent.map(|extent| self.select(links[index.saturating_sub(1)], extent)).transpose()?;
            extent = Some(match link.word() {
                "my" => Extent::definite(Selector::This, Number::One),
                "your" => Extent::definite(Selector::You, Number::One),
                "its" => Extent::definite(self.referent(link, Seeks::It(need))?, Number::One),
                "their" => Extent::definite(self.referent(link, Seeks::Them(need))?, Number::Many),
                "our" => {
                    Extent::definite(union(vec![Selector::This, self.referent(link, Seeks::It(need))?]), Number::Many)
                }
                "this" if link.tokens().len() == 1 => Extent::definite(self.myself(link), Number::One),
                _ => self.phrase(link, owner, need)?,
            });
        }
        extent.map_or_else(|| unsupported(node), Ok)
    }
}
