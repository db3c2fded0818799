//! Makes up a blank card that passes a query's filters, as far as set-up can arrange that.

use fastrand::Rng;
use rift_ir::{
    Ability, Action, Amount, CardType, Comparison, Filter, Link, Name, Node, Power, Query, Range, Relation, Resources,
    Rule, Selector, Stat, Walk, Zone,
};

use super::board::{Dice, Side};
use super::needs::{Needs, state_of};
use crate::script::Description;
use crate::script::State;
use crate::{Catalog, blank, words};

/// A card for a `given` line.
#[derive(Clone, Debug, Default)]
pub(super) struct Witness {
    pub side: Option<Side>,
    pub what: Description,
    pub is_token: bool,
    pub zone: Option<Zone>,
    /// `base` or a battlefield.
    pub location: Option<&'static str>,
    pub states: Vec<State>,
    pub is_champion: bool,
    /// Whether, as a gear, it is not recalled from a battlefield.
    pub stays_afield: bool,
}

/// What a witness may draw on.
pub(super) struct Workshop<'a> {
    pub catalog: &'a Catalog<'a>,
    pub needs: &'a Needs,
    pub rng: &'a mut Rng,
}

impl Workshop<'_> {
    pub(super) fn witness(&mut self, query: &Query) -> Witness {
        let mut witness = Witness::default();
        match &query.among {
            Range::Zones { zones } => witness.zone = self.rng.pick(zones).copied(),
            Range::Anywhere | Range::Within { .. } => {
                let mut zones = vec![Zone::Board, Zone::Hand];
                zones.extend(self.needs.zones.iter().flat_map(|&zone| [zone; 3]));
                witness.zone = self.rng.pick(&zones).copied();
            }
            Range::Players | Range::Locations | Range::Buffs => {}
        }
        query.filters.iter().for_each(|filter| self.satisfy(filter, &mut witness));
        self.complete(&mut witness);
        witness
    }

    fn satisfy(&mut self, filter: &Filter, witness: &mut Witness) {
        let what = &mut witness.what;
        match filter {
            Filter::Type { is } => what.card_type = Some(*is),
            Filter::Supertype { is } => what.supertype = Some(*is),
            Filter::Token => witness.is_token = true,
            Filter::Tag { tag } => what.tags.push(tag.to_string()),
            Filter::Name { name } => what.name = Some(name.to_string()),
            Filter::Domain { domain } => what.domains.push(*domain),
            Filter::Keyword { name } => self.give_keyword(*name, witness),
            Filter::Named { .. } | Filter::Same { .. } => {
                what.tags.push(self.rng.pick(&self.needs.tags).map_or("Poro", |tag| tag.as_str()).to_owned());
            }
            Filter::ChosenChampion => {
                (witness.is_champion, what.supertype) = (true, Some(rift_ir::Supertype::Champion))
            }
            _ if let Some(state) = state_of(filter).filter(|state| *state != State::Mighty) => {
                witness.states.push(state)
            }
            Filter::Stat { stat, is } => self.satisfy_stat(*stat, is, what),
            Filter::Friendly => witness.side = Some(Side::You),
            Filter::Enemy => witness.side = Some(Side::Opponent),
            Filter::Has { link: Link::Controller, one_of: Selector::You }
            | Filter::Has { link: Link::Owner, one_of: Selector::You } => {
                witness.side = Some(Side::You);
            }
            Filter::Has { link: Link::Location, one_of: location } => {
                let is_base = matches!(location, Selector::Of { link: Link::Base, .. }) || self.rng.one_in(5);
                witness.location = Some(if is_base { "base" } else { "left" });
            }
            Filter::In { zone } | Filter::PlayedFrom { zone } => witness.zone = Some(*zone),
            Filter::Has { link: Link::Host, .. } => witness.states.push(State::Attached),
            Filter::Has { link: Link::Target, .. } => what.text.push("Give a unit +1 [M] this turn.".to_owned()),
            Filter::And { filters } => filters.iter().for_each(|filter| self.satisfy(filter, witness)),
            Filter::Or { filters } => {
                self.rng.pick(filters).into_iter().for_each(|filter| self.satisfy(filter, witness))
            }
            _ => {}
        }
    }

    fn satisfy_stat(&mut self, stat: Stat, is: &Comparison, what: &mut Description) {
        let value = match (&is.amount, is.relation) {
            (Amount::Number { value }, Relation::Less) => value.saturating_sub(1),
            (Amount::Number { value }, Relation::Greater) => value.saturating_add(1),
            (Amount::Number { value }, _) => *value,
            (_, Relation::Less | Relation::AtMost) => i32::from(matches!(stat, Stat::Might | Stat::BaseMight)),
            _ => self.rng.i32(1..12),
        };
        let value = value.clamp(0, 99);
        match stat {
            Stat::Might | Stat::BaseMight => what.might = Some(value),
            Stat::Bonus => what.bonus = Some(value),
            Stat::Energy | Stat::EnergySpent => what.cost.get_or_insert_default().energy = value.unsigned_abs(),
            Stat::Power => what.cost.get_or_insert_default().power = vec![Power::Any; value.unsigned_abs() as usize],
            _ => {}
        }
    }

    /// Gives a keyword, on a type of card that can have it.
    pub(super) fn give_keyword(&mut self, name: Name, witness: &mut Witness) {
        let definition = self.catalog.keyword(&name);
        witness.stays_afield |= definition.is_some_and(|it| stays_afield(&it.expansion));
        let what = &mut witness.what;
        if let Some(definition) = definition.filter(|it| !it.on.is_empty()) {
            let card_type = what.card_type.or_else(|| self.rng.pick(&definition.on).copied());
            if card_type.is_none_or(|card_type| !definition.on.contains(&card_type)) {
                return;
            }
            what.card_type = card_type;
        }
        let takes = definition.map(|definition| definition.takes()).unwrap_or_default();
        let (cost, effect) = (if takes.cost { " [2]" } else { "" }, if takes.effect { " — Draw 1." } else { "" });
        what.text.push(format!("[{name}]{cost}{effect}"));
    }

    /// Fills in at random what the filters left open.
    pub(super) fn complete(&mut self, witness: &mut Witness) {
        let Witness { what, zone, .. } = witness;
        if what.tags.iter().any(|tag| tag == words::EQUIPMENT) || what.bonus.is_some() {
            (what.card_type, what.bonus) = (Some(CardType::Gear), what.bonus.or(Some(1)));
        }
        let usual: &[_] = match zone {
            _ if what.might.is_some() || !what.tags.is_empty() || what.supertype.is_some() => &[CardType::Unit],
            Some(Zone::Chain) => &[CardType::Spell],
            Some(Zone::RuneDeck) => &[CardType::Rune],
            Some(Zone::Board) | None => &[CardType::Unit, CardType::Unit, CardType::Unit, CardType::Gear],
            Some(_) => &[CardType::Unit, CardType::Spell, CardType::Gear],
        };
        what.card_type = what.card_type.or_else(|| self.rng.pick(usual).copied());
        if what.card_type == Some(CardType::Unit) && what.might.is_none() {
            what.might = Some(if self.rng.one_in(4) { self.rng.i32(4..10) } else { self.rng.i32(1..4) });
        }
        let is_played = matches!(what.card_type, Some(CardType::Unit | CardType::Spell | CardType::Gear));
        if is_played && what.cost.is_none() && (*zone != Some(Zone::Board) || self.rng.one_in(3)) && !self.rng.one_in(4)
        {
            let power = vec![Power::Any; self.rng.u8(0..3).into()];
            what.cost = Some(Resources { energy: self.rng.u32(1..7), power });
        }
        if what.domains.is_empty() && what.card_type == Some(CardType::Rune) {
            what.domains.extend(self.rng.pick(&rift_ir::Domain::ALL));
        }
    }
}

/// Whether abilities keep their card from being recalled.
pub(super) fn stays_afield(abilities: &Vec<Ability>) -> bool {
    abilities.contains_node(|node| {
        matches!(node, Node::Rule(Rule::Forbid { event }) if event.action == Action::Recall && event.subject == Some(Selector::This))
    })
}

impl Witness {
    /// "a 2 [M] unit", "3 spells".
    pub(super) fn phrase(&self, count: u32) -> String {
        let name = match &self.what.name {
            Some(name) => format!("\"{name}\""),
            None => {
                let noun = self.what.card_type.map_or("card", CardType::word).to_lowercase();
                let token = if self.is_token { " token" } else { "" };
                let plural = if count > 1 && (self.is_token || noun != "gear") { "s" } else { "" };
                let name = blank::name(&self.what).replace(" Rune", " rune");
                name.trim_start_matches("blank ").replacen(&noun, &format!("{noun}{token}{plural}"), 1)
            }
        };
        match count {
            1 if name.starts_with(['8', 'O']) || name.starts_with("11 ") => format!("an {name}"),
            1 => format!("a {name}"),
            _ => format!("{count} {name}"),
        }
    }
}
