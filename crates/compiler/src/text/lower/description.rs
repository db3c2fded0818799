//! Noun phrases with a head: "another exhausted friendly unit or gear here".

use rift_ir::{
    Action, Aspect, CardType, Domain, Filter, Group, Name, Period, Query, Range, Relation, Selector, Stat, Status,
    Supertype, Time, Var, Zone,
};
use rift_syntax::text::{Figure, Node, Rule, Value};

use super::noun::{Extent, Quantifier};
use super::{Lowered, Lowerer, Stance, Verb, fail, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Seeks};
use crate::text::sort::{Kinds, Need, Side, Sort, kinds_passing};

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
        self.filters.push(Filter::OwnedBy { player: Selector::Performer });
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

    fn sort(&self) -> Sort {
        let side = self.filters.iter().find_map(|filter| match filter {
            Filter::Friendly | Filter::ControlledBy { player: Selector::You } => Some(Side::Friendly),
            Filter::Enemy => Some(Side::Enemy),
            _ => None,
        });
        Sort { kinds: self.kinds, side }
    }
}

fn head(phrase: Node<'_>) -> Option<Node<'_>> {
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
        "buffed" => Status::Buffed,
        "damaged" => Status::Damaged,
        "empowered" => Status::Empowered,
        "mighty" => Status::Mighty,
        "attacking" | "attack" => Status::Attacking,
        "defending" | "defend" => Status::Defending,
        "alone" => Status::Alone,
        "attached" => Status::Attached,
        "equipped" => Status::Equipped,
        "occupied" => Status::Occupied,
        "uncontrolled" => Status::Uncontrolled,
        "open" => Status::Open,
        "detached" => return Some(not(status(Status::Attached))),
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

fn adjective<'t>(phrase: Node<'t>, word: &str) -> Option<Node<'t>> {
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
        if let Some(word) = node
            .children()
            .take_while(|child| *child != head)
            .find(|child| matches!(child.word(), "another" | "other" | "different"))
        {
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
        self.describe(node, description, default, owner, need)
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
            matches!(filter, Filter::At { .. } | Filter::ControlledBy { .. } | Filter::Friendly | Filter::Enemy)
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
                    let var = self.var(node, crate::text::sort::Holds::Kinds(Kinds::PLAYER))?;
                    let is_foe = such_that(var, is(owner.clone(), vec![Filter::Enemy]));
                    filters.extend([except(owner), any_filter(vec![Filter::Enemy, is_foe])]);
                }
                (true, _) if is_owned => filters.push(Filter::OwnedBy { player: owner }),
                (true, _) => filters.push(Filter::ControlledBy { player: owner }),
                (false, Kinds::ABILITY) => filters.push(Filter::AbilityOf { source: owner }),
                (false, _) => filters.push(Filter::AttachedTo { host: owner }),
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
                super::Host::Wearer => return Ok(Some(Selector::This)),
                _ if let Some(host) = self
                    .trigger
                    .map(|event| bound(event.destination))
                    .filter(|host| self.kinds(host) == Kinds::UNIT) =>
                {
                    return Ok(Some(host));
                }
                super::Host::Card(Kinds::GEAR) => return Ok(Some(Selector::HostOf { of: Box::new(Selector::This) })),
                super::Host::Card(_) => {}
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
            ("owner", Some(of)) => Selector::OwnerOf { of: Box::new(of) },
            ("controller", Some(Selector::This)) => Selector::You,
            ("controller", Some(of)) => Selector::ControllerOf { of: Box::new(of) },
            ("owner" | "controller", None) => return unsupported(node),
            _ => return Ok(None),
        };
        self.mention(node.span(), again(&player), Number::One, crate::text::discourse::Rank::Fresh);
        Ok(Some(player))
    }

    /// Particular things, less those that fail the restrictions after the noun.
    fn narrowed(&mut self, node: Node<'_>, selector: Selector, number: Number) -> Lowered<Extent> {
        let mut description = Description::new(self.kinds(&selector), Quantifier::Definite, number);
        self.in_stance(Stance::Test, |this| this.restrictions(node, &mut description))?;
        if description.among.is_some() || !description.group.is_empty() {
            return unsupported(node);
        }
        Ok(Extent::definite(restrict(selector, description.filters), number))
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

    fn determiner(&mut self, node: Node<'_>, number: Number, is_owned: bool) -> Lowered<Quantifier> {
        if is_of_pair(node) {
            return Ok(Quantifier::Definite);
        }
        if let Some(ordinal) = node.all(Rule::adjective).find_map(|adjective| adjective.child(Rule::ordinal)) {
            return Ok(Quantifier::Nth(super::amount::literal(ordinal)?));
        }
        let head_word = head(node).map_or("", |head| head.last_token().word);
        let is_restricted =
            self.unclaimed(node).last().is_some_and(|last| Some(*last) != head(node) && !last.is(Rule::alternative));
        let is_role = matches!(head_word, "attacker" | "defender" | "champion")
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

    /// Reads the adjectives and heads into filters, and says where such things are by default (355.9.a).
    fn heads(&mut self, node: Node<'_>, head: Node<'_>, description: &mut Description) -> Lowered<Range> {
        let shared = self.adjectives(node)?;
        if !head.is(Rule::kind) {
            description.filters = shared;
            return self.person_or_place(head, description);
        }
        let alternatives: Vec<_> = node.all(Rule::alternative).collect();
        // In "Bird, Cat, and Dog units" the last noun belongs to every tag.
        let noun = alternatives
            .last()
            .map(|last| last.last())
            .filter(|last| last.word() == "NAME")
            .and_then(|last| last.child(Rule::compound));
        let sided = |filter: &Filter| matches!(filter, Filter::Friendly | Filter::Enemy);
        let (mut options, mut zones) = (Vec::new(), Vec::new());
        let mut is_shared = true;
        for (adjectives, kind) in
            std::iter::once((None, head)).chain(alternatives.iter().map(|option| (Some(*option), option.last())))
        {
            let mut own = adjectives.map_or(Ok(Vec::new()), |option| self.adjectives(option))?;
            is_shared &= !own.iter().any(sided) && (own.is_empty() || shared.iter().all(sided));
            let (filter, mut range) = match noun {
                Some(_) if kind.word() == "NAME" => self.kind_word(kind.first())?,
                _ => self.kind(kind)?,
            };
            let facedown = Filter::In { zone: Zone::Facedown };
            if own.contains(&facedown) || adjectives.is_none() && shared.contains(&facedown) {
                range = in_zone(Zone::Facedown);
            }
            own.push(filter);
            options.push(own);
            zones.push(range);
        }
        if is_shared {
            description.filters = shared;
        } else {
            let side = shared.iter().filter(|filter| sided(filter));
            options
                .iter_mut()
                .skip(1)
                .filter(|own| !own.iter().any(sided))
                .for_each(|own| own.extend(side.clone().cloned()));
            options[0].extend(shared);
        }
        match every_filter(vec![any_filter(options.into_iter().map(every_filter).collect())]) {
            Filter::And { filters } => description.filters.extend(filters),
            filter => description.filters.push(filter),
        }
        description.filters.extend(noun.map(|noun| self.kind_word(noun)).transpose()?.map(|(filter, _)| filter));
        description.filters.retain(|filter| *filter != Filter::And { filters: Vec::new() });
        if head.word() == "chosen" {
            return Ok(if self.stance == Stance::Test { Range::Anywhere } else { in_zone(Zone::ChampionZone) });
        }
        zones.sort();
        zones.dedup();
        let range = match &zones[..] {
            [range] => range.clone(),
            _ if zones.contains(&Range::Anywhere) => Range::Anywhere,
            _ => Range::Zones {
                zones: zones
                    .into_iter()
                    .flat_map(|range| if let Range::Zones { zones } = range { zones } else { Vec::new() })
                    .collect(),
            },
        };
        description.kinds = if range == Range::Buffs { Kinds::BUFF } else { Kinds::OBJECT | Kinds::BATTLEFIELD };
        if range == in_zone(Zone::Facedown) {
            description.filters.retain(|filter| *filter != Filter::In { zone: Zone::Facedown });
        }
        Ok(range)
    }

    fn person_or_place(&mut self, head: Node<'_>, description: &mut Description) -> Lowered<Range> {
        let is_player = head.is(Rule::player_word);
        description.kinds = if is_player { Kinds::PLAYER } else { Kinds::LOCATION };
        description.filters.extend(match head.word() {
            "opponent" => vec![Filter::Enemy],
            "ally" | "teammate" => vec![Filter::Friendly, except(Selector::You)],
            "attacker" => vec![status(Status::Attacking)],
            "defender" => vec![status(Status::Defending)],
            "turn" => {
                let var = self.var(head, crate::text::sort::Holds::Kinds(Kinds::PLAYER))?;
                vec![such_that(
                    var,
                    rift_ir::Condition::During { time: Time { period: Period::Turn, of: Some(bound(var)) } },
                )]
            }
            "battlefield" => vec![of_type(CardType::Battlefield)],
            "base" => vec![Filter::Base],
            "player" | "location" => Vec::new(),
            _ => return unsupported(head),
        });
        Ok(if is_player { Range::Players } else { Range::Locations })
    }

    /// A head and the nouns compounded with it: "token unit", "gear ability".
    pub(super) fn kind(&mut self, kind: Node<'_>) -> Lowered<(Filter, Range)> {
        let mut words = kind.children().map(|word| self.kind_word(word)).collect::<Lowered<Vec<_>>>()?;
        let Some((filter, range)) = words.pop() else { return unsupported(kind) };
        let Some(first_range) = words.first().map(|(_, range)| range.clone()) else { return Ok((filter, range)) };
        let mut filters: Vec<_> = words.into_iter().map(|(filter, _)| filter).collect();
        if filter == Filter::Ability {
            let source = Filter::AbilityOf { source: all(first_range, filters) };
            let activated = kind.mentions("activated").then_some(Filter::Activated);
            return Ok((Filter::And { filters: [filter, source].into_iter().chain(activated).collect() }, range));
        }
        filters.push(filter);
        let range = if filters.contains(&of_type(CardType::Battlefield)) { Range::Locations } else { range };
        Ok((Filter::And { filters }, range))
    }

    fn kind_word(&mut self, word: Node<'_>) -> Lowered<(Filter, Range)> {
        let board = |filter| (filter, in_zone(Zone::Board));
        let anything = Filter::And { filters: Vec::new() };
        Ok(match word.word() {
            "unit" => board(of_type(CardType::Unit)),
            "gear" => board(of_type(CardType::Gear)),
            "rune" => board(of_type(CardType::Rune)),
            "legend" => board(of_type(CardType::Legend)),
            "battlefield" => (of_type(CardType::Battlefield), Range::Locations),
            "token" => board(Filter::Token),
            "permanent" => board(any_filter(vec![of_type(CardType::Unit), of_type(CardType::Gear)])),
            "champion" => board(Filter::Supertype { is: Supertype::Champion }),
            "chosen" => board(Filter::ChosenChampion),
            "something" | "anything" => board(anything),
            "spell" => (of_type(CardType::Spell), in_zone(Zone::Chain)),
            "ability" | "effect" | "trigger" | "activated" => (Filter::Ability, in_zone(Zone::Chain)),
            "card" => (Filter::Card, Range::Anywhere),
            "buff" => (anything, Range::Buffs),
            _ => {
                let name = name_of(word)?;
                let is_tag = self.names.vocabulary.tags().contains(&name);
                board(if is_tag { Filter::Tag { tag: name } } else { Filter::Name { name } })
            }
        })
    }

    fn adjectives(&mut self, phrase: Node<'_>) -> Lowered<Vec<Filter>> {
        let mut filters = Vec::new();
        let is_definite = matches!(phrase.word(), "the" | "that" | "those" | "these");
        for adjective in phrase.all(Rule::adjective) {
            let first = adjective.first();
            let state = |word: Node<'_>| status_of(word.word()).map_or_else(|| unsupported(word), Ok);
            let filter = match (first.rule(), first.word()) {
                (Rule::side, "enemy") => Filter::Enemy,
                (Rule::side, _) => Filter::Friendly,
                (Rule::status, _) => any_filter(adjective.children().map(state).collect::<Lowered<_>>()?),
                (Rule::head, _) => self.kind_word(first)?.0,
                (Rule::domain, _) => any_filter(
                    adjective
                        .children()
                        .map(|word| Ok(Filter::Domain { domain: domain_of(word)? }))
                        .collect::<Lowered<_>>()?,
                ),
                (Rule::facedown, _) | (Rule::participle, "hidden") if first.token().value == Value::None => {
                    Filter::In { zone: Zone::Facedown }
                }
                (Rule::keyword | Rule::cost_keyword, _) | (Rule::participle, "hidden") => {
                    Filter::Keyword { name: name_of(first)? }
                }
                (Rule::printed_might, _) => {
                    Filter::Stat { stat: Stat::Might, is: comparison(Relation::Exactly, super::amount::figure(first)?) }
                }
                (Rule::effect_of, word) => Filter::TriggeredBy { action: effect_action(word) },
                (_, "activated") => Filter::Activated,
                (_, "triggered") => not(Filter::Activated),
                (_, "signature") => Filter::Supertype { is: Supertype::Signature },
                (Rule::ordinal | Rule::next, _) | (Rule::contrast, "other" | "different" | "only") => continue,
                (Rule::participle, _) | (Rule::contrast, "remaining" | "same") if is_definite => continue,
                (Rule::participle, word) if let Some((verb, _)) = Verb::of(word) => {
                    Filter::Is { one_of: self.referent(adjective, Seeks::Objects(verb))? }
                }
                _ => return unsupported(adjective),
            };
            if matches!(first.token().value, Value::Keyword(_, Some(Figure::Literal(_)))) {
                return unsupported(adjective);
            }
            filters.push(if adjective.word() == "non" { not(filter) } else { filter });
        }
        Ok(filters)
    }
}

/// "The first unit", "the second unit".
fn is_of_pair(phrase: Node<'_>) -> bool {
    let is_early = |ordinal| matches!(super::amount::literal(ordinal), Ok(1 | 2));
    phrase.word() == "the" && phrase.tokens().len() == 3 && phrase.find(Rule::ordinal).is_some_and(is_early)
}
