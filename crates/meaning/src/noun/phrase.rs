//! Noun phrases with a head: "another exhausted friendly unit or gear here".

use crate::prelude::*;

/// A noun phrase, as far as it has been read.
#[derive(Clone, Debug)]
pub struct Description {
    pub kinds: Kinds,
    pub quantifier: Quantifier,
    pub number: Number,
    /// Where the words say to look.
    pub among: Option<Range>,
    /// Where to look if they do not (355.9.a).
    pub usual: Range,
    pub filters: Vec<Filter>,
    pub group: Vec<Group>,
    pub for_each: Option<(Link, Selector)>,
    pub var: Option<Var>,
    /// How the phrase as a whole is read. Its restrictions are tests.
    pub stance: Stance,
}

impl Description {
    pub fn new(kinds: Kinds, quantifier: Quantifier, number: Number) -> Self {
        let (among, usual, stance) = (None, in_zone(Zone::Board), Stance::Test);
        Self {
            kinds,
            quantifier,
            number,
            among,
            usual,
            filters: Vec::new(),
            group: Vec::new(),
            for_each: None,
            var: None,
            stance,
        }
    }

    pub fn own_zone(&mut self, zone: Zone) {
        self.among = Some(in_zone(zone));
        self.filters.push(Link::Owner.is(Selector::Performer));
    }

    /// Whether the phrase picks out some of the things that it describes.
    pub fn is_picked(&self) -> bool {
        self.stance != Stance::Test
            && matches!(self.quantifier, Quantifier::Some | Quantifier::Counted(..) | Quantifier::AnyNumber)
    }

    pub fn sort(&self) -> Sort {
        let side = self.filters.iter().find_map(|filter| match filter {
            Filter::Friendly | Filter::Has { link: Link::Controller, one_of: Selector::You } => Some(Side::Friendly),
            Filter::Enemy => Some(Side::Enemy),
            _ => None,
        });
        Sort { kinds: self.kinds, side }
    }
}

pub(super) fn has(phrase: &NounPhrase, contrast: Contrast) -> bool {
    phrase.adjectives.iter().any(|adjective| adjective.kind == AdjectiveKind::Contrast(contrast))
}

pub(super) fn ordinal(phrase: &NounPhrase) -> Option<(Span, Figure)> {
    phrase
        .adjectives
        .iter()
        .find_map(|it| if let AdjectiveKind::Ordinal(n) = it.kind { Some((it.span, n)) } else { None })
}

pub(super) fn last_kind(phrase: &NounPhrase) -> Option<Kind> {
    if let Head::Things { kinds, .. } = &phrase.head { kinds.last().copied() } else { None }
}

/// What can possess the thing that a phrase names.
pub fn owner_need(phrase: &NounPhrase) -> Need {
    match (&phrase.head, last_kind(phrase)) {
        (Head::Player(PlayerWord::Owner | PlayerWord::Controller), _) => {
            Need::new(Kinds::OBJECT | Kinds::BATTLEFIELD, "have a controller")
        }
        (Head::Place(PlaceWord::Base), _) => Need::new(Kinds::PERMANENT | Kinds::PLAYER, "have a base"),
        (Head::Place(_), _) => Need::new(Kinds::PERMANENT | Kinds::PLAYER | Kinds::BATTLEFIELD, "have a location"),
        (_, Some(Kind::Ability | Kind::ActivatedAbility)) => {
            Need::new(Kinds::OBJECT | Kinds::BATTLEFIELD | Kinds::PLAYER, "have abilities")
        }
        (_, Some(Kind::Buff | Kind::Name(_))) => Need::new(Kinds::UNIT | Kinds::PLAYER, "have this"),
        _ => Need::new(Kinds::PLAYER, "have this"),
    }
}

/// "The first unit", "the second unit".
pub(super) fn of_pair(phrase: &NounPhrase) -> Option<usize> {
    let is_bare = phrase.determiner == Some(Determiner::The) && phrase.restrictions.is_empty();
    match ordinal(phrase).filter(|_| is_bare)? {
        (_, Figure::Literal(nth @ 1..=4)) => usize::try_from(nth - 1).ok(),
        _ => None,
    }
}

impl Lowerer<'_> {
    /// `share` is the "one of" or "each of" before the phrase, which stands in for a missing determiner.
    pub fn phrase(
        &mut self,
        span: Span,
        phrase: &NounPhrase,
        need: Need,
        share: Option<Quantifier>,
    ) -> Lowered<Extent> {
        if let Some(extent) = self.particular(span, phrase)? {
            return Ok(extent);
        }
        let NounPhrase { owner, determiner: _, adjectives: _, head: _, number, restrictions } = phrase;
        let quantifier = match (self.determiner(span, phrase)?, share) {
            (Quantifier::Bare, Some(share)) => share,
            (quantifier, _) => quantifier,
        };
        let is_both = matches!(&phrase.head, Head::Things { junction: Junction::And, alternatives, .. } if !alternatives.is_empty());
        if is_both && quantifier == Quantifier::Some && *number != Number::Many {
            return fail(
                ProblemKind::Ambiguous,
                span,
                format!("\"{}\" could be one thing or two: write \"or\", or give each its own \"a\"", quote(span)),
            );
        }
        let mut description =
            Description { stance: self.context.stance, ..Description::new(Kinds::all(), quantifier, *number) };
        let owner = owner
            .as_ref()
            .map(|owner| self.inner_noun(owner, owner_need(phrase), Link::Controller, &mut description))
            .transpose()?;
        self.head(span, phrase, need, &mut description)?;
        if description.quantifier == Quantifier::Definite {
            description.filters.extend(
                owner
                    .flatten()
                    .map(|owner| if owner == Selector::You { Filter::Friendly } else { Link::Controller.is(owner) }),
            );
            let things = self.recalled(span, phrase, &description)?;
            return self.narrowed(span, things, restrictions, *number);
        }
        self.own_restrictions(span, restrictions, &mut description)?;
        self.contrast(span, phrase, &mut description)?;
        let mut extent = self.describe(span, description, owner.flatten(), need)?;
        self.require_holders(span, &extent.things)?;
        self.rank(restrictions, &mut extent)?;
        Ok(extent)
    }

    /// "Another", "other", "different", "a third".
    fn contrast(&mut self, span: Span, phrase: &NounPhrase, description: &mut Description) -> Lowered<()> {
        let is_contrast = |it: &&Adjective| match it.kind {
            AdjectiveKind::Contrast(contrast) => matches!(contrast, Contrast::Other | Contrast::Different),
            AdjectiveKind::Ordinal(_) => self.is_further(phrase),
            _ => false,
        };
        let another = (phrase.determiner == Some(Determiner::Another))
            .then_some(Span { start: span.start, end: span.start + "another".len() });
        let Some(word) = another.or(phrase.adjectives.iter().find(is_contrast).map(|it| it.span)) else {
            return Ok(());
        };
        if has(phrase, Contrast::Different) && description.quantifier.is_several() {
            // Things that are picked on the board are told apart as objects. Elsewhere their names may be meant.
            let range = description.among.as_ref().unwrap_or(&description.usual);
            let is_plain = [in_zone(Zone::Board), Range::Locations, Range::Players].contains(range)
                && matches!(
                    (&phrase.head, last_kind(phrase)),
                    (Head::Place(_) | Head::Player(_), _) | (_, Some(Kind::Unit | Kind::Gear | Kind::Permanent))
                );
            if !is_plain || !description.is_picked() {
                let (before, after) =
                    (Span { start: span.start, end: word.start }, Span { start: word.end + 1, end: span.end });
                let plain = format!("{}{}", quote(before), quote(after));
                return ambiguous(word, &[format!("{plain} with different names"), plain]);
            }
        } else if !phrase
            .restrictions
            .iter()
            .any(|it| matches!(it.kind, RestrictionKind::OtherThan(_) | RestrictionKind::Else))
        {
            let other = match self.context.compared {
                Some(var) => bound(var),
                // This card is not in the zone that the event's subject has gone to.
                None if let Some(event) = self.context.event
                    && description
                        .among
                        .as_ref()
                        .is_some_and(|among| [Zone::Trash, Zone::Hand].map(in_zone).contains(among))
                    && self.discourse.awaited.iter().all(|it| matches!(it.subject, Some(Selector::All { .. })))
                    && !self.discourse.referents.iter().any(|it| self.discourse.is_choice(&it.item.things)) =>
                {
                    bound(event.subject)
                }
                None if let Some(outer) = self.outer_kin(word, description) => outer,
                None => {
                    self.require_one_contrast(word, span, description)?;
                    let other = self.other_than(word, description.sort())?;
                    if self.is_never(&other, description)
                        && self.discourse.sorts.of(&Selector::This).overlaps(description.sort())
                    {
                        Selector::This
                    } else {
                        other
                    }
                }
            };
            description.filters.push(except(other));
        }
        Ok(())
    }

    /// Settles where to look, and what possession means there.
    fn describe(
        &mut self,
        span: Span,
        mut description: Description,
        owner: Option<Selector>,
        need: Need,
    ) -> Lowered<Extent> {
        let is_placed = |filter: &Filter| {
            matches!(
                filter,
                Filter::Has { link: Link::Location | Link::Controller, .. } | Filter::Friendly | Filter::Enemy
            )
        };
        let is_placed = description.filters.iter().any(is_placed);
        if description.among.is_none() && description.stance != Stance::Test {
            let is_free = owner.is_none() && description.usual != in_zone(Zone::Facedown);
            let pool = self.shown_cards(span, &description, need).filter(|_| is_free && !is_placed);
            match (pool, need.default_zone) {
                (Some(pool), _) => {
                    self.require_shown(span)?;
                    description.among = Some(pool)
                }
                (None, Some(zone)) if is_free => description.own_zone(zone),
                // A player who has to give up a rune gives up one of their own.
                (None, None)
                    if is_free
                        && !is_placed
                        && description.kinds == Kinds::RUNE
                        && description.is_picked()
                        && description.stance == Stance::Plain
                        && matches!(need.action, Some(Action::Recycle | Action::Exhaust)) =>
                {
                    description.filters.push(Link::Controller.is(Selector::Performer))
                }
                _ if description.usual == Range::Anywhere && is_placed => {
                    description.among = Some(in_zone(Zone::Board))
                }
                _ => {}
            }
        }
        let Description { kinds, quantifier, number, among, usual, mut filters, group, mut for_each, var, stance: _ } =
            description;
        let among = among.unwrap_or(usual);
        let all_zones = |test: fn(&Zone) -> bool| matches!(&among, Range::Zones { zones } if zones.iter().all(test));
        if all_zones(|zone| {
            matches!(zone, Zone::Hand | Zone::Trash | Zone::Deck | Zone::RuneDeck | Zone::Facedown | Zone::ChampionZone)
        }) || matches!(among, Range::Within { .. })
        {
            filters.retain(|filter| *filter != Filter::Card);
        }
        let is_owned = filters.contains(&Filter::ChosenChampion)
            || all_zones(|zone| !matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown));
        if let Some((link @ Link::Controller, _)) = for_each.as_mut().filter(|_| is_owned) {
            *link = Link::Owner;
        }
        match owner.map(|owner| (self.kinds(&owner) == Kinds::PLAYER, owner)) {
            None => {}
            Some((true, Selector::You)) if kinds == Kinds::PLAYER => {}
            // Another player's opponents include you, unless that player is on your side.
            Some((true, owner)) if kinds == Kinds::PLAYER && filters.contains(&Filter::Enemy) => {
                filters.retain(|filter| *filter != Filter::Enemy);
                let var = self.var(span, Kinds::PLAYER)?;
                let is_foe = is(again(&owner), vec![Filter::Enemy]);
                // If you have a teammate, your opponents are one another's teammates (491.2).
                let in_teams = exists(all(Range::Players, vec![Filter::Friendly, except(Selector::You)]));
                let foes = every_filter(vec![
                    Filter::Enemy,
                    self.such_that(var, negate(every(vec![is_foe.clone(), in_teams]))),
                ]);
                let var = self.var(span, Kinds::PLAYER)?;
                let friends = every_filter(vec![Filter::Friendly, self.such_that(var, is_foe)]);
                filters.extend([except(owner), any_filter(vec![foes, friends])]);
            }
            Some(_) if kinds == Kinds::PLAYER => return unsupported(span),
            Some((true, owner)) => filters.push(if is_owned { Link::Owner } else { Link::Controller }.is(owner)),
            Some((false, owner)) => {
                filters.push(if kinds == Kinds::ABILITY { Link::Source } else { Link::Host }.is(owner))
            }
        }
        Ok(Extent { things: all(among, filters), quantifier, number, group, for_each, var })
    }

    /// Straight after a look or a reveal, "a unit" is one of those cards, if the verb can act on them.
    fn shown_cards(&mut self, span: Span, description: &Description, need: Need) -> Option<Range> {
        let pool = self.open_pool(span)?;
        let is_usable =
            need.action.is_some() && need.zone.is_none_or(|zone| self.discourse.zones_of(&pool) == Some(vec![zone]));
        let is_card = Kinds::CARD.intersects(description.kinds) && !description.filters.contains(&Filter::Token);
        (is_usable && is_card).then(|| self.rest(span).ok().map(within))?
    }

    /// A phrase that names one thing by its relation to another: "its owner", "my battlefield", "this spell".
    fn particular(&mut self, span: Span, phrase: &NounPhrase) -> Lowered<Option<Extent>> {
        let NounPhrase { owner, determiner, adjectives, head, number, restrictions } = phrase;
        if adjectives.iter().any(|it| it.kind == AdjectiveKind::Given) {
            return self.given(span, phrase).map(Some);
        }
        let mut restrictions = restrictions.clone();
        let is_relation = matches!(head, Head::Place(_) | Head::Player(PlayerWord::Owner | PlayerWord::Controller));
        let of = restrictions
            .extract_if(.., |it| is_relation && owner.is_none() && matches!(it.kind, RestrictionKind::Of(_)))
            .next();
        let of =
            owner.clone().or(of.and_then(|of| if let RestrictionKind::Of(noun) = of.kind { Some(noun) } else { None }));
        let things = match (head, of) {
            (Head::Place(word), of) => self.particular_place(span, phrase, *word, of.as_ref())?,
            (Head::Player(word), Some(of)) if is_relation && adjectives.is_empty() => {
                let player = match (word, self.things(&of, owner_need(phrase))?) {
                    (PlayerWord::Owner, of) => Link::Owner.of(of),
                    (_, Selector::This) if !self.context.is_shared => Selector::You,
                    (_, of) => Link::Controller.of(of),
                };
                self.mention(span, again(&player), *number, Salience::Fresh);
                Some(player)
            }
            (Head::Player(_), _) if is_relation => return unsupported(span),
            (Head::Things { kinds, junction: _, alternatives }, None) if alternatives.is_empty() => {
                self.own_card(span, determiner.as_ref(), adjectives, kinds, *number)?
            }
            _ => None,
        };
        things.map(|things| self.narrowed(span, things, &restrictions, *number)).transpose()
    }

    /// `UNIT` or the like, in the text of an action.
    fn given(&mut self, span: Span, phrase: &NounPhrase) -> Lowered<Extent> {
        let is_alone =
            !matches!(&phrase.head, Head::Things { kinds, alternatives, .. } if kinds.len() + alternatives.len() > 1);
        let Some(var) = self.discourse.given.filter(|_| is_alone && phrase.owner.is_none()) else {
            return unsupported(span);
        };
        self.mention(span, bound(var), Number::One, Salience::Fresh);
        self.narrowed(span, bound(var), &phrase.restrictions, Number::One)
    }

    /// "This spell", "the equipped unit", or the card's own short name.
    fn own_card(
        &mut self,
        span: Span,
        determiner: Option<&Determiner>,
        adjectives: &[Adjective],
        kinds: &[Kind],
        number: Number,
    ) -> Lowered<Option<Selector>> {
        let is_wearer = |it: &Adjective| matches!(&it.kind, AdjectiveKind::States(states) if matches!(states[..], [State::Equipped | State::Attached]));
        Ok(match (determiner, adjectives, kinds) {
            (None, [], [Kind::Name(name)]) if self.setting.short_name == Some(*name) && number == Number::One => {
                Some(self.this_card(span))
            }
            (None | Some(Determiner::The), [adjective], [Kind::Unit])
                if is_wearer(adjective) && number == Number::One =>
            {
                let attached_to = self
                    .context
                    .event
                    .map(|event| bound(event.destination))
                    .filter(|host| self.kinds(host) == Kinds::UNIT);
                match self.setting.host {
                    Host::Wearer => Some(Selector::This),
                    Host::Card(kinds) => attached_to.or((kinds == Kinds::GEAR).then(|| Link::Host.of(Selector::This))),
                }
            }
            (Some(Determiner::This), [], _) => {
                let (me, wanted) = (self.this_card(span), kinds_passing(&self.kinds_filter(kinds).0));
                match me {
                    _ if self.kinds(&me).intersects(wanted) || matches!(kinds, [Kind::Ability | Kind::Card]) => {
                        Some(me)
                    }
                    // In effect text "this unit" can only be the wearer.
                    Selector::Grantor if wanted == Kinds::UNIT => Some(Selector::This),
                    _ => {
                        return fail(ProblemKind::WrongObject, span, format!("this card is not {}", wanted.describe()));
                    }
                }
            }
            _ => None,
        })
    }

    /// Particular things, less those that fail the restrictions after the noun.
    fn narrowed(
        &mut self,
        span: Span,
        things: Selector,
        restrictions: &[Restriction],
        number: Number,
    ) -> Lowered<Extent> {
        let mut description = Description::new(self.kinds(&things), Quantifier::Definite, number);
        self.restrictions(restrictions, &mut description)?;
        if description.among.is_some() || !description.group.is_empty() || description.for_each.is_some() {
            return unsupported(span);
        }
        Ok(Extent::definite(self.ranked(restrictions, restrict(things, description.filters))?, number))
    }

    /// "That unit", "the killed unit", "the remaining cards".
    fn recalled(&mut self, span: Span, phrase: &NounPhrase, description: &Description) -> Lowered<Selector> {
        let deed = phrase.adjectives.iter().find_map(|adjective| match &adjective.kind {
            AdjectiveKind::Participle(verb) => Some((*verb, None)),
            AdjectiveKind::States(states) if let [state] = states[..] => {
                cause_of(state).filter(|verb| self.has_done(span, *verb)).map(|verb| (verb, Some(state)))
            }
            _ => None,
        });
        let is_other = has(phrase, Contrast::Other);
        let things = match (deed, of_pair(phrase)) {
            _ if has(phrase, Contrast::Remaining) || is_other && description.number == Number::Many => {
                self.rest(span)?
            }
            (_, Some(index)) => self.nth(span, index)?,
            _ if is_other => self.pair(span)?[1].clone(),
            (Some((Verb::Choose | Verb::Pick, _)), _) => return self.chosen(span, description),
            // What another ability of this card banished is linked to it (428.3).
            (Some((Verb::Banish, _)), _)
                if !self.has_done(span, Verb::Banish)
                    && self
                        .discourse
                        .deeds
                        .iter()
                        .any(|it| it.item.verb == Verb::Banish && it.item.result.is_some()) =>
            {
                let banished = all(
                    in_zone(Zone::Banishment),
                    vec![Filter::BanishedWith { source: self.this_card(span).sorted()? }],
                );
                let banished = restrict(banished, description.filters.clone());
                self.mention(span, banished.clone(), description.number, Salience::Fresh);
                return Ok(banished);
            }
            (Some((verb, state)), _) => {
                let mut rest = description.clone();
                rest.filters.retain(|filter| state.and_then(super::state_filter).as_ref() != Some(filter));
                let objects = self.done_to(span, verb, description.number)?;
                return Ok(self.narrow(objects, &rest));
            }
            _ if Kinds::LOCATION.contains(description.kinds) => {
                let place = self.there(span, description.kinds)?;
                let is_fitting = description
                    .filters
                    .iter()
                    .all(|it| matches!(it, Filter::Type { .. } | Filter::Base) || self.discourse.entails(&place, it));
                return if is_fitting {
                    Ok(place)
                } else {
                    self.described(span, description, phrase.determiner.as_ref())
                };
            }
            _ => return self.described(span, description, phrase.determiner.as_ref()),
        };
        Ok(self.narrow(things, description))
    }
}

/// The verb that puts something in a state.
pub fn cause_of(state: State) -> Option<Verb> {
    match state {
        State::Exhausted => Some(Verb::Exhaust),
        State::Stunned => Some(Verb::Stun),
        State::Buffed => Some(Verb::Buff),
        State::Empowered => Some(Verb::Empower),
        State::Damaged => Some(Verb::Deal),
        State::Detached => Some(Verb::Detach),
        State::Transformed => Some(Verb::Transform),
        _ => None,
    }
}
