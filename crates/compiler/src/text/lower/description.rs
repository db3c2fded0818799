//! Noun phrases with a head: "another exhausted friendly unit or gear here".

use rift_ir1::{
    Action, Aspect, Domain, Filter, Group, Link, Name, Query, Range, Relation, Selector, Status, Var, Zone,
};
use rift_syntax::text::{Node, Rule, Value};

use super::amount::literal;
use super::noun::{Extent, Quantifier};
use super::{Host, Lowered, Lowerer, Stance, Verb, fail, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Rank, Seeks};
use crate::text::sort::{Holds, Kinds, Need, Side, Sort, kinds_passing};

/// A noun phrase, as far as it has been read.
#[derive(Clone, Debug)]
pub(super) struct Description {
    pub kinds: Kinds,
    pub quantifier: Quantifier,
    pub number: Number,
    /// Where the words say to look.
    pub among: Option<Range>,
    pub filters: Vec<Filter>,
    pub group: Vec<Group>,
    pub var: Option<Var>,
    /// How the phrase as a whole is read. Its restrictions are tests.
    pub stance: Stance,
}

impl Description {
    pub fn new(kinds: Kinds, quantifier: Quantifier, number: Number) -> Self {
        Self {
            kinds,
            quantifier,
            number,
            among: None,
            filters: Vec::new(),
            group: Vec::new(),
            var: None,
            stance: Stance::Test,
        }
    }

    /// How "at a battlefield" is read: it is a choice only in "all units at a battlefield" (355.10.b).
    pub fn place_stance(&self) -> Stance {
        if matches!(self.quantifier, Quantifier::Every | Quantifier::Bare) { self.stance } else { Stance::Test }
    }

    pub fn own_zone(&mut self, zone: Zone) {
        self.among = Some(in_zone(zone));
        self.filters.push(Link::Owner.is(Selector::Performer));
    }

    /// Whether the phrase picks out some of the things that it describes.
    pub fn is_picked(&self) -> bool {
        self.stance != Stance::Test && matches!(self.quantifier, Quantifier::Some | Quantifier::Counted(..))
    }

    /// Whether the phrase chooses several things at once.
    pub fn is_group(&self) -> bool {
        match &self.quantifier {
            Quantifier::Counted(relation, count) => *count != 1.into() || *relation == Some(Relation::AtLeast),
            quantifier => *quantifier == Quantifier::AnyNumber,
        }
    }

    pub(super) fn sort(&self) -> Sort {
        let side = self.filters.iter().find_map(|filter| match filter {
            Filter::Friendly | Filter::Has { link: Link::Controller, one_of: Selector::You } => Some(Side::Friendly),
            Filter::Enemy => Some(Side::Enemy),
            _ => None,
        });
        Sort { kinds: self.kinds, side }
    }
}

pub(super) fn head(phrase: Node<'_>) -> Option<Node<'_>> {
    phrase.children().find(|child| matches!(child.rule(), Rule::kind | Rule::player_word | Rule::place_word))
}

/// What can possess the thing that a phrase names.
pub(super) fn owner_need(phrase: Node<'_>) -> Need {
    let kind = head(phrase).unwrap_or(phrase).last_token();
    match kind.word {
        "owner" | "controller" => Need::new(Kinds::OBJECT | Kinds::BATTLEFIELD, "have a controller"),
        "location" | "battlefield" | "destination" => {
            Need::new(Kinds::PERMANENT | Kinds::PLAYER | Kinds::BATTLEFIELD, "have a location")
        }
        "base" => Need::new(Kinds::PERMANENT | Kinds::PLAYER, "have a base"),
        "ability" | "effect" | "trigger" => {
            Need::new(Kinds::OBJECT | Kinds::BATTLEFIELD | Kinds::PLAYER, "have abilities")
        }
        "buff" | "NAME" => Need::new(Kinds::UNIT | Kinds::PLAYER, "have this"),
        _ => Need::new(Kinds::PLAYER, "have this"),
    }
}

pub(super) fn name_of(node: Node<'_>) -> Lowered<Name> {
    match node.token().value {
        Value::Name(name) | Value::Keyword(name, _) => Ok(name),
        // A keyword that is also an ordinary word, written without brackets.
        _ => Ok(node
            .word()
            .char_indices()
            .map(|(index, letter)| if index == 0 { letter.to_ascii_uppercase() } else { letter })
            .collect::<String>()
            .as_str()
            .into()),
    }
}

pub(super) fn domain_of(node: Node<'_>) -> Lowered<Domain> {
    Domain::ALL
        .into_iter()
        .find(|domain| domain.word().eq_ignore_ascii_case(node.word()))
        .map_or_else(|| unsupported(node), Ok)
}

pub(super) fn aspect_of(node: Node<'_>) -> Aspect {
    match node.last_token().word {
        "location" => Aspect::Location,
        "controller" => Aspect::Controller,
        "name" => Aspect::Name,
        "type" => Aspect::Type,
        "tag" => Aspect::Tag,
        _ => Aspect::Domain,
    }
}

/// The state that an adjective names.
pub(super) fn status_of(word: &str) -> Option<Filter> {
    if let Some(opposite) = word.strip_prefix("un").filter(|_| word != "uncontrolled") {
        return status_of(opposite).map(not);
    }
    Some(status(match word {
        "ready" => Status::Ready,
        "exhausted" => Status::Exhausted,
        "stunned" => Status::Stunned,
        "buffed" => return Some(Filter::BUFFED),
        "damaged" => return Some(Filter::DAMAGED),
        "empowered" => Status::Empowered,
        "mighty" => return Some(Filter::MIGHTY),
        "attacking" | "attack" => Status::Attacking,
        "defending" | "defend" => Status::Defending,
        "alone" => Status::Alone,
        "attached" => return Some(Filter::attached()),
        "equipped" => Status::Equipped,
        "occupied" => return Some(Filter::occupied()),
        "uncontrolled" => Status::Uncontrolled,
        "open" => return Some(Filter::And { filters: vec![status(Status::Uncontrolled), not(Filter::occupied())] }),
        "detached" => return Some(not(Filter::attached())),
        "facedown" => return Some(Filter::In { zone: Zone::Facedown }),
        _ => return None,
    }))
}

/// The action whose triggered abilities a word names: "conquer effects".
pub(super) fn effect_action(word: &str) -> Action {
    match word {
        "conquer" => Action::Conquer,
        "hold" => Action::Hold,
        "attack" => Action::Attack,
        "defend" => Action::Defend,
        "move" => Action::Move,
        _ => Action::Play,
    }
}

pub(super) fn adjective<'t>(phrase: Node<'t>, word: &str) -> Option<Node<'t>> {
    phrase.all(Rule::adjective).find(|adjective| adjective.word() == word)
}

impl Lowerer<'_> {
    pub(super) fn phrase(&mut self, node: Node<'_>, owner: Option<Selector>, need: Need) -> Lowered<Extent> {
        self.phrase_as(node, owner, need, None)
    }

    /// `share` is the "one of" or "each of" before the phrase, which stands in for a missing determiner.
    pub(super) fn phrase_as(
        &mut self,
        node: Node<'_>,
        owner: Option<Selector>,
        need: Need,
        share: Option<Quantifier>,
    ) -> Lowered<Extent> {
        let Some(head) = head(node) else { return unsupported(node) };
        let owner = match node.child(Rule::owner) {
            Some(words) => Some(self.owner(words, owner_need(node))?),
            None => owner,
        };
        let last = node.all(Rule::alternative).last().unwrap_or(head).last_token();
        let is_invariant = last.word == "gear"
            || matches!(last.value, Value::Name(name) if ["Equipment", "Gold"].contains(&name.as_str()));
        let number = if last.inflected {
            Number::Many
        } else if is_invariant {
            Number::Either
        } else {
            Number::One
        };
        if let Some(selector) = self.particular(node, head, owner.as_ref())? {
            return self.narrowed(node, selector, number);
        }
        let mut description = Description::new(Kinds::all(), self.determiner(node, number, owner.is_some())?, number);
        if let (Some(share), Quantifier::Bare) = (share, &description.quantifier) {
            description.quantifier = share;
        }
        description.stance = self.stance;
        let default = self.heads(node, head, &mut description)?;
        description.kinds &= description.filters.iter().map(kinds_passing).fold(Kinds::all(), Kinds::intersection);
        if description.quantifier == Quantifier::Definite {
            let selector = self.recalled(node, &description)?;
            return self.narrowed(node, selector, number);
        }
        self.in_stance(Stance::Test, |this| this.restrictions(node, &mut description))?;
        if let Some(word) = node.children().take_while(|child| *child != head).find(|child| {
            matches!(child.word(), "another" | "other" | "different")
                || child.has(Rule::ordinal) && self.is_further(node)
        }) {
            if word.word() == "different" && description.is_group() {
                description.group.push(Group::Different { aspect: Aspect::Name });
            } else if !node.has(Rule::other_than) {
                let other = match self.rival_of {
                    Some(var) => bound(var),
                    None => self.referent(word, Seeks::Contrast(description.sort()))?,
                };
                description.filters.push(except(other));
            }
        }
        let extent = self.describe(node, description, default, owner, need)?;
        Ok(Extent { selector: self.ranked(node, extent.selector)?, ..extent })
    }

    /// Settles where to look, and what possession means there.
    fn describe(
        &mut self,
        node: Node<'_>,
        mut description: Description,
        default: Range,
        owner: Option<Selector>,
        need: Need,
    ) -> Lowered<Extent> {
        let is_placed = description.filters.iter().any(|filter| {
            matches!(
                filter,
                Filter::Has { link: Link::Location, .. }
                    | Filter::Has { link: Link::Controller, .. }
                    | Filter::Friendly
                    | Filter::Enemy
            )
        });
        match (&description.among, need.default_zone) {
            (None, Some(zone))
                if default != in_zone(Zone::Facedown) && self.stance != Stance::Test && owner.is_none() =>
            {
                description.own_zone(zone)
            }
            (None, _) if default == Range::Anywhere && is_placed && self.stance != Stance::Test => {
                description.among = Some(in_zone(Zone::Board))
            }
            _ => {}
        }
        let Description { quantifier, number, among, mut filters, group, var, kinds, .. } = description;
        let among = among.unwrap_or(default);
        let holds_only_cards =
            |zone: &Zone| matches!(zone, Zone::Hand | Zone::Trash | Zone::Deck | Zone::Facedown | Zone::ChampionZone);
        if matches!(&among, Range::Zones { zones } if zones.iter().all(holds_only_cards))
            || matches!(among, Range::Within { .. })
        {
            filters.retain(|filter| *filter != Filter::Card);
        }
        if let Some(owner) = owner {
            let in_play = |zone: &Zone| matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown);
            let is_owned = filters.contains(&Filter::ChosenChampion)
                || matches!(&among, Range::Zones { zones } if !zones.iter().any(in_play));
            match (self.kinds(&owner) == Kinds::PLAYER, kinds) {
                (true, Kinds::PLAYER) if owner == Selector::You => {}
                (true, Kinds::PLAYER) => {
                    // Another player's opponents include you, unless that player is on your side.
                    filters.retain(|filter| *filter != Filter::Enemy);
                    let var = self.var(node, Holds::Kinds(Kinds::PLAYER))?;
                    let is_foe = such_that(var, is(owner.clone(), vec![Filter::Enemy]));
                    filters.extend([except(owner), any_filter(vec![Filter::Enemy, is_foe])]);
                }
                (true, _) if is_owned => filters.push(Link::Owner.is(owner)),
                (true, _) => filters.push(Link::Controller.is(owner)),
                (false, Kinds::ABILITY) => filters.push(Link::Source.is(owner)),
                (false, _) => filters.push(Link::Host.is(owner)),
            }
        }
        Ok(Extent { selector: Selector::All { query: Query { among, filters } }, quantifier, number, group, var })
    }

    /// A phrase that names one thing by its relation to another: "its owner", "my battlefield", "this spell".
    fn particular(&mut self, node: Node<'_>, head: Node<'_>, owner: Option<&Selector>) -> Lowered<Option<Selector>> {
        let is_plain = !node.has(Rule::adjective);
        if head.is(Rule::place_word) {
            return self.particular_place(node, head, owner);
        }
        if node.word() == "the"
            && head.word() == "unit"
            && node.children().count() == 3
            && ["equipped", "attached"].into_iter().any(|word| adjective(node, word).is_some())
        {
            match self.host {
                Host::Wearer => return Ok(Some(Selector::This)),
                _ if let Some(host) = self
                    .trigger
                    .map(|event| bound(event.destination))
                    .filter(|host| self.kinds(host) == Kinds::UNIT) =>
                {
                    return Ok(Some(host));
                }
                Host::Card(Kinds::GEAR) => return Ok(Some(Link::Host.of(Selector::This))),
                Host::Card(_) => {}
            }
        }
        if node.word() == "this" && head.is(Rule::kind) && is_plain {
            let me = self.myself(node);
            let kinds = kinds_passing(&self.kind(head)?.0);
            if !self.kinds(&me).intersects(kinds) && head.word() != "ability" && head.word() != "card" {
                // In effect text "this unit" can only be the wearer.
                let is_wearer = me == Selector::Grantor && kinds == Kinds::UNIT;
                return if is_wearer {
                    Ok(Some(Selector::This))
                } else {
                    fail(ProblemKind::WrongObject, node, format!("this card is not {}", kinds.describe()))
                };
            }
            return Ok(Some(me));
        }
        if !head.is(Rule::player_word) || !is_plain {
            return Ok(None);
        }
        let of = match (owner, node.child(Rule::of)) {
            (Some(owner), _) => Some(owner.clone()),
            (None, Some(of)) => {
                self.claimed.push(of.span().start);
                Some(self.things(of.first(), Need::OBJECT)?)
            }
            _ => None,
        };
        let player = match (head.word(), of) {
            ("owner", Some(of)) => Link::Owner.of(of),
            ("controller", Some(Selector::This)) => Selector::You,
            ("controller", Some(of)) => Link::Controller.of(of),
            ("owner" | "controller", None) => return unsupported(node),
            _ => return Ok(None),
        };
        self.mention(node.span(), again(&player), Number::One, Rank::Fresh);
        Ok(Some(player))
    }

    /// Particular things, less those that fail the restrictions after the noun.
    fn narrowed(&mut self, node: Node<'_>, selector: Selector, number: Number) -> Lowered<Extent> {
        let mut description = Description::new(self.kinds(&selector), Quantifier::Definite, number);
        self.in_stance(Stance::Test, |this| this.restrictions(node, &mut description))?;
        if description.among.is_some() || !description.group.is_empty() {
            return unsupported(node);
        }
        Ok(Extent::definite(self.ranked(node, restrict(selector, description.filters))?, number))
    }

    /// "That unit", "the killed unit", "the remaining cards".
    fn recalled(&mut self, node: Node<'_>, description: &Description) -> Lowered<Selector> {
        let deed = node
            .all(Rule::adjective)
            .find_map(|adjective| Verb::of(adjective.word()).filter(|_| !adjective.has(Rule::effect_of)));
        let seeks = match deed {
            _ if adjective(node, "remaining").is_some()
                || adjective(node, "other").is_some() && description.number == Number::Many =>
            {
                Seeks::Rest
            }
            _ if is_of_pair(node) => Seeks::OfPair(usize::from(adjective(node, "first").is_none())),
            _ if adjective(node, "other").is_some() => Seeks::OfPair(1),
            Some((Verb::Choose, _)) if node.word() == "the" => return self.chosen(node, description),
            Some((verb, _)) if node.word() == "the" && !matches!(verb, Verb::Ready | Verb::Attach) => {
                Seeks::Objects(verb)
            }
            _ if Kinds::LOCATION.contains(description.kinds) => Seeks::Place(description.kinds),
            _ => Seeks::That(description.sort(), description.number),
        };
        self.referent(node, seeks)
    }

    /// "The chosen unit": in this ability, or else as the card was played.
    fn chosen(&mut self, node: Node<'_>, description: &Description) -> Lowered<Selector> {
        let lasting = self
            .discourse
            .deeds
            .iter()
            .any(|deed| deed.item.lasting && deed.item.verb == Verb::Choose && deed.reach.end <= node.span().start);
        self.referent(
            node,
            if lasting { Seeks::Objects(Verb::Choose) } else { Seeks::That(description.sort(), description.number) },
        )
    }

    /// In an instruction, "a third unit" is another one.
    fn is_further(&self, phrase: Node<'_>) -> bool {
        phrase.word() == "a" && self.stance != Stance::Test
    }

    fn determiner(&mut self, node: Node<'_>, number: Number, is_owned: bool) -> Lowered<Quantifier> {
        if is_of_pair(node) {
            return Ok(Quantifier::Definite);
        }
        if let Some(ordinal) = node.all(Rule::adjective).find_map(|adjective| adjective.child(Rule::ordinal))
            && !self.is_further(node)
        {
            return Ok(Quantifier::Nth(literal(ordinal)?));
        }
        let head_word = head(node).map_or("", |head| head.last_token().word);
        let is_restricted =
            self.unclaimed(node).last().is_some_and(|last| Some(*last) != head(node) && !last.is(Rule::alternative));
        let is_role = matches!(head_word, "attacker" | "defender" | "champion")
            || head_word == "player"
                && ["attacking", "defending"].into_iter().any(|role| adjective(node, role).is_some())
            || node.says("turn")
            || head(node).is_some_and(|head| head.word() == "turn");
        let is_token = head_word == "token" && node.mentions("NAME");
        let determiner = node.child(Rule::determiner);
        if let Some(quantity) = determiner.and_then(|determiner| determiner.child(Rule::quantity)) {
            return self.quantifier(quantity);
        }
        Ok(match determiner.map_or("", Node::word) {
            _ if adjective(node, "next").is_some() => Quantifier::Next,
            _ if adjective(node, "only").is_some() => Quantifier::Only,
            // "A number of tokens equal to ...": the verb reads how many.
            "a" if determiner.is_some_and(|words| words.says("number")) => {
                let rest = self.source[node.span().start..].split(['.', '\n']).next().unwrap_or_default();
                return if rest.contains("equal to") { Ok(Quantifier::Bare) } else { unsupported(node) };
            }
            "a" | "another" if number == Number::Many => {
                return fail(
                    ProblemKind::NotUnderstood,
                    node,
                    format!("\"{}\" is both singular and plural", node.text()),
                );
            }
            "a" | "another" | "any" => Quantifier::Some,
            "each" | "every" | "all" => Quantifier::Every,
            "both" if self.stance == Stance::Test => Quantifier::Every,
            "no" => Quantifier::No,
            "multiple" => Quantifier::Counted(Some(Relation::AtLeast), 2.into()),
            "more" => Quantifier::Versus(Relation::Greater),
            "fewer" => Quantifier::Versus(Relation::Less),
            "the" if node.find(Rule::best).is_some() && number == Number::One => Quantifier::Some,
            "" if is_owned && node.find(Rule::best).is_some() && number == Number::One => Quantifier::Some,
            "the" if is_restricted || is_role || is_token => Quantifier::Bare,
            "" if matches!(head_word, "something" | "anything") => Quantifier::Some,
            "" if number != Number::One || is_role || matches!(head_word, "legend" | "base") => Quantifier::Bare,
            "" if is_owned && head_word == "buff" => Quantifier::Some,
            "" if is_owned && head_word == "unit" => Quantifier::Definite,
            "" if is_owned || self.stance == Stance::Test => Quantifier::Bare,
            "" => {
                return fail(
                    ProblemKind::Unfinished,
                    node,
                    format!("\"{}\" needs \"a\", \"each\" or a number before it", node.text()),
                );
            }
            _ => Quantifier::Definite,
        })
    }
}

/// "The first unit", "the second unit".
fn is_of_pair(phrase: Node<'_>) -> bool {
    let is_early = |ordinal| matches!(literal(ordinal), Ok(1 | 2));
    phrase.word() == "the" && phrase.tokens().len() == 3 && phrase.find(Rule::ordinal).is_some_and(is_early)
}
