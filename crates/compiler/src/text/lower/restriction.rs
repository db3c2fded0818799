//! What follows a noun and narrows it: "at a battlefield", "with [Tank]", "you control", "that's stunned".

use rift_ir1::{
    Action, Aspect, CardType, Condition, Filter, Group, Link, Range, Relation, Selector, Stat, Status, Zone,
};
use rift_syntax::text::{Figure, Node, Rule, Value};

use super::amount::one_stat;
use super::clause::Clause;
use super::description::{Description, aspect_of, domain_of, name_of, status_of};
use super::event::Party;
use super::noun::Quantifier;
use super::place::{landmark, zone_of};
use super::{Junction, Lowered, Lowerer, Stance, Verb, fail, items, junction, part, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Seeks};
use crate::text::sort::{Holds, Kinds, Need};

impl Lowerer<'_> {
    pub(super) fn restrictions(&mut self, phrase: Node<'_>, description: &mut Description) -> Lowered<()> {
        let is_head = |child: &Node<'_>| {
            matches!(child.rule(), Rule::kind | Rule::alternative | Rule::player_word | Rule::place_word)
        };
        let children = self.unclaimed(phrase);
        let after_head = children.iter().rposition(is_head).map_or(0, |head| head + 1);
        children[after_head..].iter().try_for_each(|restriction| self.restriction(*restriction, description))
    }

    /// A test of the most or the least comes last, since it is among the things that pass all the others.
    pub(super) fn ranked<'t>(&mut self, phrase: Node<'t>, things: Selector) -> Lowered<Selector> {
        let best_in = |part: Node<'t>| part.child(Rule::property).unwrap_or(part).child(Rule::best);
        let Some(best) = self.unclaimed(phrase).into_iter().find_map(best_in) else { return Ok(things) };
        let stated = self.unclaimed(phrase).into_iter().find_map(|part| part.child(Rule::rivals));
        let rivals = match stated {
            Some(rivals) => self.tested(rivals.first(), Need::ANY)?,
            None => again(&things),
        };
        if matches!(&rivals, Selector::All { query } if query.among == Range::Anywhere) {
            return fail(ProblemKind::Unfinished, best, format!("\"{}\" does not say among which cards", best.text()));
        }
        let filter = if self.kinds(&things) == Kinds::PLAYER && !best.has(Rule::stat) {
            let var = self.var(best, Holds::Kinds(Kinds::PLAYER))?;
            such_that(var, self.has_most(best, bound(var), rivals)?)
        } else {
            let (stat, amount) = self.extreme(best, rivals)?;
            Filter::Stat { stat, is: comparison(Relation::Exactly, amount) }
        };
        Ok(restrict(things, vec![filter]))
    }

    pub(super) fn restriction(&mut self, node: Node<'_>, description: &mut Description) -> Lowered<()> {
        let filter = match node.rule() {
            Rule::at | Rule::from => return self.whereabouts(node, description),
            Rule::anywhere if node.word() == "everywhere" => {
                description.among = Some(Range::Anywhere);
                return Ok(());
            }
            Rule::anywhere => return Ok(()),
            Rule::in_fight => in_fight(node),
            Rule::of_word => return self.feature(node.first(), description),
            Rule::worn => Filter::attached(),
            Rule::having => return self.features(node, description),
            Rule::choosing => Link::Target.is(self.tested(node.first(), Need::ANY)?),
            Rule::relatives if let Some(verb) = deed_recalled(node) => {
                return self
                    .referent(node, Seeks::Objects(verb))
                    .map(|objects| description.among = Some(within(objects)));
            }
            Rule::relatives => {
                let each = items(node).map(|relative| self.relative(relative, description)).collect::<Lowered<_>>()?;
                if junction(node)? == Junction::And { every_filter(each) } else { any_filter(each) }
            }
            // In "units or abilities of units", it narrows only the abilities.
            Rule::of if description.kinds.contains(Kinds::ABILITY) && description.kinds != Kinds::ABILITY => {
                any_filter(vec![not(Filter::Ability), Link::Source.is(self.tested(node.first(), Need::OBJECT)?)])
            }
            Rule::lacking => {
                let mut lacked = Description::new(description.kinds, Quantifier::Some, Number::One);
                if node.first().has(Rule::best) || node.first().has(Rule::total) {
                    return unsupported(node);
                }
                self.feature(node.first(), &mut lacked)?;
                not(every_filter(lacked.filters))
            }
            Rule::property => return self.feature(node, description),
            Rule::costing => every_filter(self.cost_test(node.first())?),
            Rule::doing => every_filter(node.children().filter_map(|word| status_of(word.word())).collect()),
            Rule::other_than if node.word() == "else" => {
                except(self.referent(node, Seeks::Contrast(description.kinds.into()))?)
            }
            Rule::other_than => except(self.tested(
                node.first(),
                Need::new(
                    description.kinds
                        | if description.kinds == Kinds::BATTLEFIELD { Kinds::BASE } else { Kinds::empty() },
                    "stand here",
                ),
            )?),
            Rule::of if description.kinds == Kinds::ABILITY => {
                Link::Source.is(self.tested(node.first(), Need::OBJECT)?)
            }
            Rule::worn_by => Link::Host.is(self.tested(node.first(), Need::on_board(Kinds::UNIT, "have this on it"))?),
            Rule::for_scoring => {
                let action = match (node.first().says("conquering"), node.first().says("holding")) {
                    (true, false) => Action::Conquer,
                    (false, true) => Action::Hold,
                    _ => Action::Score,
                };
                description.filters.retain(|filter| *filter != Filter::Triggered { action, at: None });
                Filter::Triggered { action, at: Some(self.place(landmark(node.last()))?) }
            }
            Rule::called if node.has(Rule::me) => Filter::Same { aspect: Aspect::Name, with: Selector::This },
            Rule::called => Filter::Name { name: name_of(node.first())? },
            Rule::gap => return self.gap(node, description),
            Rule::passive => return self.passive(node, description),
            Rule::measure | Rule::possessing | Rule::relative | Rule::where_clause | Rule::occupied_by => {
                self.relative(node, description)?
            }
            _ => return unsupported(node),
        };
        description.filters.push(filter);
        Ok(())
    }

    fn whereabouts(&mut self, node: Node<'_>, description: &mut Description) -> Lowered<()> {
        let place = landmark(node);
        let is_pool = node.says("among") || node.is(Rule::from) && place.is(Rule::pronoun);
        match place.rule() {
            _ if description.among.is_some() && (is_pool || place.is(Rule::zones)) => return unsupported(node),
            Rule::phrase if node.is(Rule::from) && place.tokens().len() == 1 && place.word() == "NAME" => {
                description.filters.push(Filter::Tag { tag: name_of(place)? })
            }
            Rule::phrase | Rule::zones
                if place.word() == "each"
                    && description.is_picked()
                    && (description.is_group() || place.tokens().len() > 2 && place.is(Rule::phrase)) =>
            {
                return unsupported(node);
            }
            Rule::zones => {
                if place.word() == "each" && description.is_picked() {
                    description.group.push(Group::Different { aspect: Aspect::Controller });
                }
                let (among, filters) = self.in_stance(Stance::Test, |this| this.zones(place))?;
                description.among = Some(among);
                description.filters.extend(filters);
            }
            Rule::pronoun if is_pool => description.among = Some(within(self.referent(place, Seeks::Pool)?)),
            _ if is_pool => description.among = Some(within(self.things(place, Need::OBJECT)?)),
            Rule::phrase if place.word() == "each" && place.tokens().len() == 2 && description.is_picked() => {
                description.group.push(Group::Different { aspect: Aspect::Location });
                description.filters.extend(any_place(place).map(|location| Link::Location.is(location)));
            }
            Rule::phrase
                if description.is_group()
                    && place.tokens().len() <= 3
                    && !place.has(Rule::owner)
                    && (place.mentions("same") || place.mentions("different")) =>
            {
                let aspect = Aspect::Location;
                description.group.push(if place.mentions("same") {
                    Group::Same { aspect }
                } else {
                    Group::Different { aspect }
                });
                description.filters.extend(any_place(place).map(|location| Link::Location.is(location)));
            }
            Rule::phrase | Rule::here | Rule::there | Rule::partitive => {
                let location = self.in_stance(description.place_stance(), |this| this.place(place))?;
                if description.is_group() && place.word() == "a" && description.stance != Stance::Test {
                    description.group.push(Group::Same { aspect: Aspect::Location });
                }
                description.filters.push(Link::Location.is(location));
            }
            _ => return unsupported(node),
        }
        Ok(())
    }

    /// What stands after "with".
    pub(super) fn feature(&mut self, node: Node<'_>, description: &mut Description) -> Lowered<()> {
        let filter = match node.rule() {
            Rule::property if node.has(Rule::best) => return Ok(()),
            Rule::property if node.has(Rule::total) => {
                let totals = self.property(node)?.into_iter().map(|(stat, is)| Group::Total { stat, is });
                description.group.extend(totals);
                return Ok(());
            }
            Rule::property => every_filter(self.stat_filters(node)?),
            Rule::costed => Filter::Stat { stat: one_stat(node)?, is: comparison(Relation::AtLeast, 1) },
            Rule::gifts_held => self.keywords_held(node)?,
            Rule::rivals => return unsupported(node),
            Rule::likeness => {
                let aspect = aspect_of(part(node, Rule::aspect)?);
                let is_same = !node.says("different");
                if description.is_group()
                    && node.children().count() == 1
                    && !matches!(node.word(), "my" | "this" | "its")
                {
                    description.group.push(if is_same { Group::Same { aspect } } else { Group::Different { aspect } });
                    return Ok(());
                }
                let with = match node.children().nth(1) {
                    Some(other) => self.things(other, Need::OBJECT)?,
                    None if matches!(node.word(), "my" | "this") => self.myself(node),
                    None => self.referent(node, Seeks::It(Need::OBJECT))?,
                };
                if is_same { Filter::Same { aspect, with } } else { not(Filter::Same { aspect, with }) }
            }
            // Unless a word was named, "that name" is the name of the thing just spoken of.
            Rule::named_word
                if node.word() == "that" && self.discourse.deeds.iter().all(|deed| deed.item.verb != Verb::Name) =>
            {
                Filter::Same { aspect: aspect_of(node), with: self.referent(node, Seeks::It(Need::OBJECT))? }
            }
            Rule::named_word => Filter::Named { word: self.referent(node, Seeks::Objects(Verb::Name))? },
            Rule::tag_gift if node.has(Rule::name) => Filter::Tag { tag: name_of(node.first())? },
            Rule::tag_gift => Filter::Domain { domain: domain_of(node.first())? },
            _ if node.says("buff") => Filter::BUFFED,
            _ if node.says("damage") => Filter::DAMAGED,
            _ if name_of(node.first())?.as_str() == "Equipment" => status(Status::Equipped),
            _ => return unsupported(node),
        };
        description.filters.push(filter);
        Ok(())
    }

    /// A test for the keywords in a list.
    pub(super) fn keywords_held(&mut self, list: Node<'_>) -> Lowered<Filter> {
        let mut filters = Vec::new();
        for item in items(list) {
            let name = name_of(item)?;
            filters.push(match item.token().value {
                _ if item.tokens().len() > 1 || item.is(Rule::quote) => return unsupported(item),
                Value::Keyword(_, Some(Figure::Literal(value))) => {
                    Filter::Stat { stat: Stat::Keyword { name }, is: comparison(Relation::AtLeast, value) }
                }
                _ => Filter::Keyword { name },
            });
        }
        Ok(if junction(list)? == Junction::And { every_filter(filters) } else { any_filter(filters) })
    }

    /// A clause about the thing itself: "that's stunned", "where you have units".
    fn relative(&mut self, node: Node<'_>, description: &mut Description) -> Lowered<Filter> {
        let var = self.var(node, Holds::Kinds(description.kinds))?;
        let here = vec![Link::Location.is(bound(var))];
        if matches!(node.rule(), Rule::occupied_by | Rule::where_clause) {
            self.mention_in(node.span(), node.span(), bound(var), Number::One);
        }
        let condition = match node.rule() {
            Rule::measure => self.has_measure(node, bound(var))?,
            Rule::possessing => self.possession(&mut Clause::new(node)?, &Party::known(bound(var), Kinds::PLAYER))?,
            Rule::occupied_by => self.presence(node.first(), here)?,
            Rule::where_clause => match node.first().child(Rule::existential) {
                Some(existential) => self.existence(existential, here)?,
                None => self.fact_at(Clause::new(node.first())?, here)?,
            },
            _ => {
                let mut clause = Clause::new(node)?;
                // Among several players' choices, "that hasn't been chosen for this spell" speaks of this very choice.
                if clause.verb == Verb::Choose && clause.take(Rule::for_this).is_some() {
                    let own = self.var(node, Holds::Kinds(description.kinds))?;
                    description.var = Some(own);
                    clause.finish()?;
                    return Ok(if clause.mood.negated {
                        except(bound(own))
                    } else {
                        Filter::Is { one_of: bound(own) }
                    });
                }
                self.whence(&mut clause, description)?;
                self.described.push(var);
                let condition = self.predication(&mut clause, &Party::known(bound(var), description.kinds));
                self.described.pop();
                let condition = condition?;
                clause.finish()?;
                condition
            }
        };
        Ok(such_that(var, condition))
    }

    /// A clause whose object is the thing: "you control", "you played this turn".
    fn gap(&mut self, node: Node<'_>, description: &mut Description) -> Lowered<()> {
        let mut clause = Clause::new(node)?;
        let party = self.party(part(node, Rule::gap_subject)?, &clause)?;
        let player = party.selector.clone();
        let is_history = clause.has(Rule::past_turn) && clause.mood.past;
        let verb = clause.verb;
        let filter = match verb {
            // Nothing remembers who controlled a battlefield.
            Verb::Control if clause.mood.past && Kinds::LOCATION.contains(description.kinds) => {
                return unsupported(node);
            }
            Verb::Control => Link::Controller.is(player),
            Verb::Own => Link::Owner.is(player),
            Verb::Have => {
                clause.take(Rule::at).map(|at| self.whereabouts(at, description)).transpose()?;
                description.filters.retain(|filter| *filter != Link::Owner.is(Selector::Performer));
                if description.among.is_some() { Link::Owner.is(player) } else { Link::Controller.is(player) }
            }
            Verb::Be
                if description.kinds == Kinds::BATTLEFIELD
                    && let Some(role) = status_of(clause.word.word()) =>
            {
                let var = self.var(node, Holds::Kinds(description.kinds))?;
                every_filter(vec![status(Status::InCombat), such_that(var, is(player, vec![role]))])
            }
            Verb::Play | Verb::Use | Verb::Activate if !clause.mood.past => {
                self.being_played(&mut clause, description)?;
                Link::Controller.is(player)
            }
            Verb::Attach
                if clause
                    .take_where(|route| route.is(Rule::route) && route.tokens().len() == 1 && route.word() == "to")
                    .is_some() =>
            {
                Filter::Is { one_of: Link::Host.of(player) }
            }
            Verb::Choose if !party.is_player && !clause.mood.past => {
                let var = self.var(node, Holds::Kinds(description.kinds))?;
                such_that(var, is(player, vec![Link::Target.is(bound(var))]))
            }
            Verb::Move if let (Some(route), Some(event)) = (clause.take(Rule::route), self.trigger) => {
                let ends = [("from", event.origin), ("to", event.destination)]
                    .into_iter()
                    .filter(|(word, _)| route.says(word));
                Filter::Is { one_of: union(ends.map(|(_, var)| bound(var)).collect()) }
            }
            Verb::Choose if !is_history => {
                description.among =
                    Some(within(self.referent(node, Seeks::That(description.kinds.into(), Number::Either))?));
                return clause.finish();
            }
            _ if is_history => {
                self.whence(&mut clause, description)?;
                let var = self.var(node, Holds::Kinds(description.kinds))?;
                let condition = self.history(&mut clause, &party, Some(Party::known(bound(var), description.kinds)))?;
                description.filters.push(such_that(var, condition));
                return clause.finish();
            }
            _ => return self.done_to(clause, description),
        };
        description.filters.push(if clause.mood.negated { not(filter) } else { filter });
        clause.finish()
    }

    /// Nothing dies or is discarded from a trash, so in "a unit that died this turn from your trash" it is there now.
    fn whence(&mut self, clause: &mut Clause<'_>, description: &mut Description) -> Lowered<()> {
        let is_trashed = matches!(clause.verb, Verb::Die | Verb::Kill | Verb::Discard | Verb::Burn);
        match clause.take_where(|node| {
            is_trashed && matches!(node.rule(), Rule::from | Rule::at) && node.last_token().word == "trash"
        }) {
            Some(trash) => self.whereabouts(trash, description),
            None => Ok(()),
        }
    }

    /// What may follow "you play" or "played", when that describes cards as they are played.
    fn being_played(&mut self, clause: &mut Clause<'_>, description: &mut Description) -> Lowered<()> {
        description.among.get_or_insert(Range::Anywhere);
        if let Some(from) = clause.take(Rule::from) {
            description.filters.push(self.played_from(from)?);
        }
        if let Some(at) = clause.take(Rule::at) {
            description.filters.push(Link::Location.is(self.place(landmark(at))?));
        }
        if let Some(turn) = clause.take(Rule::past_turn) {
            self.ambient = Some((this_turn(), turn.span(), false));
        }
        if matches!(description.quantifier, Quantifier::Nth(_)) {
            clause.take(Rule::each_turn);
        }
        Ok(())
    }

    pub(super) fn played_from(&mut self, from: Node<'_>) -> Lowered<Filter> {
        let zones = part(from, Rule::zones)?;
        let each = zones.all(Rule::zone).map(|zone| Ok(Filter::PlayedFrom { zone: zone_of(zone)? }));
        let filter = any_filter(each.collect::<Lowered<_>>()?);
        Ok(if zones.has(Rule::outside) { not(filter) } else { filter })
    }

    /// The things that an earlier instruction or cost acted on: "revealed this way", "you recycled".
    fn done_to(&mut self, mut clause: Clause<'_>, description: &mut Description) -> Lowered<()> {
        clause.take(Rule::this_way).or_else(|| clause.take(Rule::for_this));
        if let Some(zone) = clause.take(Rule::to_zone).map(Node::first).filter(|zone| !zone.mentions("owner")) {
            description.filters.extend(self.zone_owner(zone)?.map(|player| Link::Owner.is(player)));
        }
        let objects = self.referent(clause.node, Seeks::Objects(clause.verb))?;
        if clause.mood.negated {
            description.filters.push(except(objects));
        } else {
            description.among = Some(within(objects));
        }
        clause.finish()
    }

    /// A participle after the noun: "attached to me", "banished with this", "killed this turn".
    fn passive(&mut self, node: Node<'_>, description: &mut Description) -> Lowered<()> {
        let mut clause = Clause::new(node)?;
        clause.mood.is = true;
        let verb = clause.verb;
        let filter = match verb {
            Verb::Attach if let Some(to) = clause.take(Rule::to) => {
                Link::Host.is(self.tested(landmark(to), Need::on_board(Kinds::PERMANENT, "have cards attached"))?)
            }
            Verb::Banish
                if !clause.has(Rule::past_turn)
                    && let Some(with) = clause.take(Rule::with).or_else(|| clause.take(Rule::by)) =>
            {
                description.among = Some(in_zone(Zone::Banishment));
                Filter::BanishedWith { source: self.tested(landmark(with), Need::OBJECT)? }
            }
            Verb::Control
                if description.is_group()
                    && let Some(by) = clause.take_where(|by| {
                        by.is(Rule::by)
                            && by.last_token().word == "player"
                            && (by.mentions("same") || by.mentions("different"))
                    }) =>
            {
                let aspect = Aspect::Controller;
                description.group.push(if by.mentions("same") {
                    Group::Same { aspect }
                } else {
                    Group::Different { aspect }
                });
                return clause.finish();
            }
            Verb::Control => {
                Link::Controller.is(self.tested(landmark(clause.need(Rule::by, "by whom")?), Need::PLAYER)?)
            }
            Verb::Own => Link::Owner.is(self.tested(landmark(clause.need(Rule::by, "by whom")?), Need::PLAYER)?),
            Verb::Play if !clause.has(Rule::past_turn) && !clause.has(Rule::this_way) => {
                self.being_played(&mut clause, description)?;
                return clause.finish();
            }
            _ if clause.has(Rule::past_turn) => {
                let var = self.var(node, Holds::Kinds(description.kinds))?;
                such_that(var, self.history(&mut clause, &Party::known(bound(var), description.kinds), None)?)
            }
            _ => {
                clause.object.take_if(|object| object.tokens().len() == 1);
                return self.done_to(clause, description);
            }
        };
        description.filters.push(filter);
        clause.finish()
    }

    /// That there are as many of these as the noun says, among those that pass the filters.
    pub(super) fn presence(&mut self, nouns: Node<'_>, filters: Vec<Filter>) -> Lowered<Condition> {
        self.presence_with(nouns, &|_| filters.clone())
    }

    /// In "a different name and a lower cost than that unit", both are compared with that unit.
    fn features(&mut self, list: Node<'_>, description: &mut Description) -> Lowered<()> {
        let rival = list.last().child(Rule::versus).map(Node::last).filter(|rival| !rival.is(Rule::contrasted));
        let is_ranked = list.first().has(Rule::best);
        for feature in items(list).filter(|feature| !is_ranked || !feature.is(Rule::rivals)) {
            match rival
                .filter(|_| feature.is(Rule::likeness) && feature.says("different") && feature.children().count() == 1)
            {
                Some(rival) => description.filters.push(not(Filter::Same {
                    aspect: aspect_of(feature.first()),
                    with: self.things(rival, Need::OBJECT)?,
                })),
                None => self.feature(feature, description)?,
            }
        }
        Ok(())
    }
}

pub(super) fn in_fight(node: Node<'_>) -> Filter {
    status(if node.mentions("combat") { Status::InCombat } else { Status::InShowdown })
}

/// Every location of the kind that a phrase names, or `None` if any will do.
fn any_place(phrase: Node<'_>) -> Option<Selector> {
    let filter = match phrase.last_token().word {
        "battlefield" => of_type(CardType::Battlefield),
        "base" => Filter::Base,
        _ => return None,
    };
    Some(all(Range::Locations, vec![filter]))
}

/// The verb of a bare "that died", which looks back at this ability's own event or instruction.
fn deed_recalled(relatives: Node<'_>) -> Option<Verb> {
    let clause = Clause::new(relatives.first()).ok().filter(|_| relatives.children().count() == 1)?;
    let is_bare = clause.mood.past
        && !clause.mood.negated
        && clause.object.is_none()
        && clause.rest.is_empty()
        && relatives.word() == "that";
    (is_bare && status_of(clause.word.word()).is_none() && !matches!(clause.verb, Verb::Be | Verb::Do))
        .then_some(clause.verb)
}
