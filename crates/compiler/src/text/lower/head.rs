//! The adjectives and nouns at the head of a phrase.

use super::amount::figure;
use super::description::Description;
use super::description::domain_of;
use super::description::effect_action;
use super::description::name_of;
use super::description::status_of;
use super::noun::names_fighters;
use super::{Lowered, Lowerer, Stance, Verb, unsupported};
use crate::text::build::*;
use crate::text::discourse::Seeks;
use crate::text::sort::{Holds, Kinds};
use rift_ir1::{
    CardType, Condition, Filter, Link, Period, Range, Relation, Selector, Stat, Status, Supertype, Time, Zone,
};
use rift_syntax::text::{Figure, Node, Rule, Value};

impl Lowerer<'_> {
    /// Reads the adjectives and heads into filters, and says where such things are by default (355.9.a).
    pub(super) fn heads(&mut self, node: Node<'_>, head: Node<'_>, description: &mut Description) -> Lowered<Range> {
        let shared = self.adjectives(node)?;
        if names_fighters(node) {
            let role = if head.word() == "attacker" { Status::Attacking } else { Status::Defending };
            description.filters = [shared, vec![of_type(CardType::Unit), status(role)]].concat();
            description.kinds = Kinds::UNIT;
            return Ok(in_zone(Zone::Board));
        }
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
                let var = self.var(head, Holds::Kinds(Kinds::PLAYER))?;
                vec![such_that(var, Condition::During { time: Time { period: Period::Turn, of: Some(bound(var)) } })]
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
            let source = Link::Source.is(all(first_range, filters));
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
                    Filter::Stat { stat: Stat::Might, is: comparison(Relation::Exactly, figure(first)?) }
                }
                (Rule::effect_of, word) => Filter::Triggered { action: effect_action(word), at: None },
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
