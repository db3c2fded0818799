//! Clauses inside a description: "you control", "that's stunned", "killed this way", "where you have units".

use super::state_filter;
use crate::discourse::{LooseDuration, in_reach};
use crate::prelude::*;

impl Lowerer<'_> {
    /// Clauses about the thing itself: "that's stunned", "that died".
    pub(super) fn relatives(&mut self, relatives: &List<Clause>, description: &mut Description) -> Lowered<()> {
        if let Some(clause) =
            relatives.sole().filter(|clause| recalls_deed(clause) && description.kinds != Kinds::PLAYER)
        {
            return self.acted_upon(clause.clone(), None, description);
        }
        let each =
            relatives.items.iter().map(|clause| self.relative(clause.clone(), description)).collect::<Lowered<_>>()?;
        description.filters.push(joined_filters(relatives.junction, each));
        Ok(())
    }

    fn relative(&mut self, mut clause: Clause, description: &mut Description) -> Lowered<Filter> {
        // Among several players' choices, "that hasn't been chosen for this spell" speaks of this very choice.
        if clause.main_verb() == Verb::Choose && take!(clause, AdjunctKind::ForThis).is_some() {
            let own = *description.var.insert(self.var(clause.span, description.kinds)?);
            clause.finish()?;
            return Ok(if clause.mood.is_negated { except(bound(own)) } else { Filter::Is { one_of: bound(own) } });
        }
        if crate::condition::asks_how_it_was(&clause)
            && (description.stance != Stance::Test || clause.verb.state.is_some() && !self.has_past(clause.span))
        {
            return self.unknowable(clause.span);
        }
        // What has died is not among the things that a description looks at.
        if clause.main_verb() == Verb::Die
            && clause.is_past()
            && !clause.is_dated()
            && !clause.says(Adverb::ThisWay)
            && description.quantifier != Quantifier::Definite
        {
            return Err(clause.lacks("when, such as \"this turn\""));
        }
        let looks_back = crate::condition::asks_how_it_was(&clause);
        self.whence(&mut clause, description)?;
        let (var, kinds) = (self.var(clause.span, description.kinds)?, description.kinds);
        // "The only unit at its location" is so at its own.
        if clause.object_noun().and_then(Noun::phrase).is_some_and(|it| super::phrase::has(it, Contrast::Only)) {
            self.focus(clause.span, clause.span, bound(var), Number::One);
        }
        let condition = self.within(
            |context| (context.described, context.counted_in) = (context.described.or(Some(var)), Stance::Test),
            |this| this.predication(&mut clause, &Party::known(bound(var), kinds)),
        )?;
        clause.finish()?;
        if looks_back {
            self.require_untouched(clause.span, &condition)?;
        }
        Ok(self.such_that(var, condition))
    }

    /// "Where you have units", "with an enemy unit", "with more units than you".
    pub(super) fn circumstance(
        &mut self,
        span: Span,
        kind: &RestrictionKind,
        description: &Description,
    ) -> Lowered<Filter> {
        // What has died is read as it last was.
        if let RestrictionKind::Where(died) = kind
            && (died.main_verb(), died.mood) == (Verb::Die, Mood { tense: Tense::Past, ..Mood::default() })
            && let Some(dead) =
                died.subject_noun().filter(|it| it.kind == NounKind::Me || it.pronoun() == Some(Pronoun::It))
            && !self.discourse.awaited.is_empty()
            && self.discourse.awaited.iter().all(|it| it.action == Action::Kill)
        {
            died.finish()?;
            let dead = self.tested(dead, Need::new(Kinds::PERMANENT, "die"))?;
            let is_awaited = self.context.event.is_some_and(|event| dead == bound(event.subject))
                || self.discourse.awaited.iter().all(|it| it.subject.as_ref() == Some(&dead));
            return if is_awaited { Ok(Filter::Is { one_of: location_of(dead) }) } else { unsupported(span) };
        }
        let var = self.var(span, description.kinds)?;
        let here = vec![Link::Location.is(bound(var))];
        self.focus(span, span, bound(var), Number::One);
        let condition = self.within(
            |context| (context.described, context.counted_in) = (context.described.or(Some(var)), Stance::Test),
            |this| match kind {
                RestrictionKind::Where(fact) if fact.shape == Shape::Existential => {
                    this.existence((**fact).clone(), here)
                }
                RestrictionKind::Where(fact) => this.fact_at((**fact).clone(), bound(var)),
                RestrictionKind::Whose(fact) => {
                    this.facts(span, &List { span, junction: Junction::And, items: vec![(**fact).clone()] })
                }
                RestrictionKind::OccupiedBy(things) => this.presence(things, &|_| here.clone()),
                RestrictionKind::Possessing { things, than } => {
                    this.holds(things, than.as_ref(), bound(var), Verb::Have)
                }
                _ => unsupported(span),
            },
        )?;
        Ok(self.such_that(var, condition))
    }

    /// A clause whose object is the thing: "you control", "you played this turn".
    pub(super) fn gap(&mut self, mut clause: Clause, description: &mut Description) -> Lowered<()> {
        let (span, verb) = (clause.span, clause.main_verb());
        let Some(subject) = clause.subject_noun().cloned() else { return unsupported(span) };
        if matches!(verb, Verb::Control | Verb::Own | Verb::Have) && !clause.is_dated() {
            return self.possessed(clause, &subject, description);
        }
        let party = self.party(&clause)?;
        let who = party.things.clone();
        let filter = match verb {
            _ if clause.is_dated() && clause.is_past() => {
                self.whence(&mut clause, description)?;
                let var = self.var(span, description.kinds)?;
                let condition = self.history(&mut clause, &party, Some(Party::known(bound(var), description.kinds)))?;
                self.such_that(var, condition)
            }
            Verb::Be
                if description.kinds == Kinds::BATTLEFIELD
                    && let Some(role) = clause.verb.state.and_then(state_filter) =>
            {
                let var = self.var(span, description.kinds)?;
                every_filter(vec![status(Status::InCombat), self.such_that(var, is(who, vec![role]))])
            }
            Verb::Play | Verb::Use | Verb::Activate if !clause.is_past() => {
                // That is also the time within which "the first" is counted.
                if matches!(description.quantifier, Quantifier::Nth(_))
                    && has!(clause, AdjunctKind::During(_))
                    && !has!(clause, AdjunctKind::EachTurn)
                {
                    clause.adjuncts.push(Adjunct { span, kind: AdjunctKind::EachTurn });
                }
                let who = self.on_own_turn(&mut clause, &subject, who)?;
                self.being_played(&mut clause, description)?;
                Link::Controller.is(who)
            }
            Verb::Attach if take!(clause, AdjunctKind::Stranded { to: true, from: false }).is_some() => {
                Filter::Is { one_of: Link::Host.of(who) }
            }
            Verb::Choose if !party.is_player && !clause.is_past() => {
                let var = self.var(span, description.kinds)?;
                self.such_that(var, is(who, vec![Link::Target.is(bound(var))]))
            }
            Verb::Move
                if let Some(event) = self.context.event
                    && let Some(ends) = take!(clause, AdjunctKind::Stranded { to, from } => [(from, event.origin), (to, event.destination)]) =>
            {
                Filter::Is {
                    one_of: union(
                        ends.into_iter().filter(|(is_said, _)| *is_said).map(|(_, var)| bound(var)).collect(),
                    ),
                }
            }
            Verb::Choose if !clause.mood.is_negated => {
                let chosen = Description {
                    number: if description.number == Number::Many { Number::Many } else { Number::Either },
                    ..description.clone()
                };
                description.among = Some(within(self.chosen(span, &chosen)?));
                return clause.finish();
            }
            _ if party.is_player || matches!(who, Selector::This | Selector::Grantor) => {
                return self.acted_upon(clause, Some(who).filter(|_| party.is_player), description);
            }
            _ => return unsupported(span),
        };
        description.filters.push(if clause.mood.is_negated { not(filter) } else { filter });
        clause.finish()
    }

    /// "You control", "each opponent owns", "they had in their hand".
    fn possessed(&mut self, mut clause: Clause, subject: &Noun, description: &mut Description) -> Lowered<()> {
        // Things come one after another as they are played, and not as they are controlled.
        if clause.mood.modal.is_some() || description.quantifier == Quantifier::Next {
            return unsupported(clause.span);
        }
        let link = if clause.main_verb() == Verb::Own { Link::Owner } else { Link::Controller };
        let player = match clause.mood.is_negated {
            true => Some(self.tested(subject, Need::PLAYER)?),
            false => self.inner_noun(subject, Need::PLAYER, link, description)?,
        };
        if let Some(place) = take!(clause, AdjunctKind::At(place) => place) {
            self.whereabouts(clause.span, &place, description)?;
        }
        let is_put_away = matches!(&description.among, Some(Range::Zones { zones }) if !zones.contains(&Zone::Board));
        if clause.main_verb() == Verb::Have {
            description.filters.retain(|filter| !matches!(filter, Filter::Has { link: Link::Owner, one_of } if *one_of == Selector::Performer || Some(one_of) == player.as_ref()));
        }
        let link = if clause.main_verb() == Verb::Have && is_put_away { Link::Owner } else { link };
        description
            .filters
            .extend(player.map(|player| if clause.mood.is_negated { not(link.is(player)) } else { link.is(player) }));
        if clause.is_past() {
            self.formerly(clause.span, description)?;
        }
        clause.finish()
    }

    /// "The gear they controlled" takes in what the last instruction has removed. Earlier than that, nothing is known.
    fn formerly(&mut self, span: Span, description: &mut Description) -> Lowered<()> {
        let mut deeds = in_reach(&self.discourse.deeds, span);
        deeds.retain(|deed| {
            deed.item.changes.intersects(Changes::ZONE | Changes::CONTROL)
                && self.kinds(&deed.item.objects).intersects(description.kinds)
        });
        let present = description.among.clone().unwrap_or(description.usual.clone());
        match &deeds[..] {
            // The subject of an event is tested as it last was.
            _ if description.stance == Stance::Test
                && deeds.is_empty()
                && self.has_past(span)
                && !Kinds::LOCATION.contains(description.kinds) =>
            {
                Ok(())
            }
            [deed] if deed.item.left.is_some_and(|zone| in_zone(zone) == present) => {
                description.among = Some(within(union(vec![deed.item.objects.clone(), all(present, Vec::new())])));
                Ok(())
            }
            _ => self.unknowable(span),
        }
    }

    /// Nothing dies or is discarded from a trash, so in "a unit that died this turn from your trash" it is there now.
    fn whence(&mut self, clause: &mut Clause, description: &mut Description) -> Lowered<()> {
        let is_trashed = matches!(clause.main_verb(), Verb::Die | Verb::Kill | Verb::Discard | Verb::Burn);
        let is_trash = |place: &Term| matches!(&place.kind, TermKind::Zones(it) if it.zones.iter().all(|it| it.zone == Zone::Trash));
        match take!(clause, AdjunctKind::From(trash) | AdjunctKind::At(trash) if is_trashed && is_trash(trash) => trash)
        {
            Some(trash) => self.whereabouts(trash.span, &trash, description),
            None => Ok(()),
        }
    }

    /// "You play on your turn", "they play on their turn": those of the players whose turn it is.
    fn on_own_turn(&mut self, clause: &mut Clause, subject: &Noun, who: Selector) -> Lowered<Selector> {
        let is_own = |it: &Noun| {
            if subject.kind == NounKind::You { it.kind == NounKind::You } else { it.pronoun() == Some(Pronoun::Their) }
        };
        let Some(own) = take!(clause, AdjunctKind::During(time) if time.owner.as_ref().is_some_and(is_own)) else {
            return Ok(who);
        };
        let var = self.var(own.span, Kinds::PLAYER)?;
        let during = Condition::During { time: Time { period: Period::Turn, of: Some(Players::bound(var)) } };
        Ok(restrict(who, vec![self.such_that(var, during)]))
    }

    /// What may follow "you play" or "played", when that describes cards as they are played.
    fn being_played(&mut self, clause: &mut Clause, description: &mut Description) -> Lowered<()> {
        description.among.get_or_insert(Range::Anywhere);
        self.discourse.being_played = Some(clause.span);
        if let Some(from) = take!(clause, AdjunctKind::From(from) => from) {
            description.filters.push(played_from(&from)?);
        }
        if let Some(at) = take!(clause, AdjunctKind::At(at) | AdjunctKind::To(at) => at) {
            description.filters.push(Link::Location.is(self.place(&at)?));
        }
        if let Some(stated) = take!(clause, AdjunctKind::Duration(it) if matches!(it.kind, DurationKind::This(Period::Turn) | DurationKind::ThisGame) => it)
        {
            self.discourse.loose_duration =
                Some(LooseDuration { duration: self.duration(&stated)?, span: stated.span, is_used: false });
        }
        if matches!(description.quantifier, Quantifier::Nth(_))
            && take!(clause, AdjunctKind::EachTurn).is_none()
            && !has!(clause, AdjunctKind::Duration(_) | AdjunctKind::During(_))
        {
            return Err(clause.lacks("in what time, such as \"each turn\""));
        }
        Ok(())
    }

    /// The things that an earlier instruction or cost acted on: "revealed this way", "you recycled".
    fn acted_upon(
        &mut self,
        mut clause: Clause,
        player: Option<Selector>,
        description: &mut Description,
    ) -> Lowered<()> {
        if clause.mood.modal.is_some() {
            return unsupported(clause.span);
        }
        self.take_this_way(&mut clause)?;
        take!(clause, AdjunctKind::ForThis);
        if let Some(zones) = take!(clause, AdjunctKind::To(Term { kind: TermKind::Zones(zones), .. }) => zones) {
            let (is_for_each, is_theirs) = (self.context.performer != Performer::You, |zone: &ast::ZoneName| {
                zone.owner.as_ref().and_then(Noun::pronoun) == Some(Pronoun::Their)
            });
            for zone in zones.zones.iter().filter(|zone| !super::is_owners(zone) || is_for_each && is_theirs(zone)) {
                description.filters.extend(self.zone_owner(zone)?.map(|player| Link::Owner.is(player)));
            }
        }
        let mut parts = Vec::new();
        for VerbWord { verb, .. } in clause.verbs() {
            parts.push(match &player {
                Some(player) => self.done_by(clause.span, verb, player)?,
                None => self.done_to(clause.span, verb, Number::Many)?,
            });
        }
        if parts.len() > 1 && clause.junction == Junction::And {
            return unsupported(clause.span);
        }
        match (clause.mood.is_negated, description.among.take()) {
            (true, among) => {
                description.among = among;
                description.filters.push(except(union(parts)));
            }
            (false, None) => description.among = Some(within(union(parts))),
            (false, Some(among)) => {
                description.filters.push(Filter::Is { one_of: all(among, Vec::new()) });
                description.among = Some(within(union(parts)));
            }
        }
        clause.finish()
    }

    /// A participle after the noun: "attached to me", "banished with this", "killed this turn".
    pub fn participle(&mut self, mut clause: Clause, description: &mut Description) -> Lowered<()> {
        let filter = match clause.main_verb() {
            Verb::Attach if let Some(host) = take!(clause, AdjunctKind::To(host) => host) => Link::Host.is(
                self.inner_things(host.noun()?, Need::on_board(Kinds::PERMANENT, "have cards attached"), description)?
            ),
            Verb::Banish
                if !clause.is_dated()
                    && let Some(source) =
                        take!(clause, AdjunctKind::With(source) | AdjunctKind::By(source) => source) =>
            {
                description.among = Some(in_zone(Zone::Banishment));
                Filter::BanishedWith { source: self.tested(source.noun()?, Need::OBJECT)?.sorted()? }
            }
            verb @ (Verb::Control | Verb::Own) => {
                let by = take!(clause, AdjunctKind::By(by) => by).ok_or_else(|| clause.lacks("by whom"))?;
                let link = if verb == Verb::Own { Link::Owner } else { Link::Controller };
                match same_players(by.noun()?).filter(|_| verb == Verb::Control && description.quantifier.is_several())
                {
                    Some(group) => description.group.push(group),
                    None => {
                        let player = self.inner_noun(by.noun()?, Need::PLAYER, link, description)?;
                        description.filters.extend(player.map(|player| link.is(player)));
                    }
                }
                return clause.finish();
            }
            _ if clause.is_dated() => {
                let var = self.var(clause.span, description.kinds)?;
                let condition = self.history(&mut clause, &Party::known(bound(var), description.kinds), None)?;
                self.such_that(var, condition)
            }
            Verb::Play if !clause.says(Adverb::ThisWay) => {
                self.being_played(&mut clause, description)?;
                return clause.finish();
            }
            verb => {
                take_object!(clause, TermKind::Measure(damage) if verb == Verb::Deal && damage.share.is_none() && damage.qualifiers.is_empty() => ());
                return self.acted_upon(clause, None, description);
            }
        };
        description.filters.push(filter);
        clause.finish()
    }
}

pub fn played_from(from: &Term) -> Lowered<Filter> {
    let TermKind::Zones(ast::Zones { is_outside, zones }) = &from.kind else { return unsupported(from.span) };
    // A player plays from their own zones.
    if let Some(zone) = zones.iter().find(|zone| {
        zone.owner.as_ref().is_some_and(|owner| {
            owner
                .phrase()
                .is_some_and(|it| it.head != Head::Player(PlayerWord::Player) || it.determiner != Some(Determiner::A))
        }) && !super::is_owners(zone)
    }) {
        return unsupported(zone.span);
    }
    let filter = any_filter(zones.iter().map(|it| Filter::PlayedFrom { zone: it.zone }).collect());
    Ok(if *is_outside { not(filter) } else { filter })
}

/// "The same player", "different players".
fn same_players(players: &Noun) -> Option<Group> {
    let phrase =
        players.phrase().filter(|it| it.head == Head::Player(PlayerWord::Player) && it.restrictions.is_empty())?;
    match &phrase.adjectives[..] {
        [Adjective { kind: AdjectiveKind::Contrast(Contrast::Same), .. }] => {
            Some(Group::Same { aspect: Aspect::Controller })
        }
        [Adjective { kind: AdjectiveKind::Contrast(Contrast::Different), .. }] => {
            Some(Group::Different { aspect: Aspect::Controller })
        }
        _ => None,
    }
}

/// "That died", "that was stunned this way": a clause that looks back at this ability's own event or instruction.
fn recalls_deed(clause: &Clause) -> bool {
    let is_deed = clause.verb.state.is_none() && !matches!(clause.main_verb(), Verb::Be | Verb::Do | Verb::Have);
    let is_bare = clause.object.is_none()
        && !clause.mood.is_negated
        && clause.adjuncts.iter().all(|it| it.kind == AdjunctKind::Adverb(Adverb::ThisWay));
    is_bare && (clause.is_past() && is_deed || clause.says(Adverb::ThisWay))
}
