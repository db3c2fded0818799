//! Playing cards, and making tokens.

use crate::TokenFacts;
use crate::amount::{figure, paying, symbols};
use crate::clause::term_of;
use crate::prelude::*;

/// "Ready" or "exhausted" after the object.
pub(super) fn arrival_status(clause: &mut Clause) -> Lowered<Option<Status>> {
    match take!(clause, AdjunctKind::State(_)) {
        Some(Adjunct { span, kind: AdjunctKind::State(state) }) => entering(span, &[state]).map(Some),
        _ => Ok(None),
    }
}

fn entering(span: Span, states: &[State]) -> Lowered<Status> {
    match states {
        [State::Ready] => Ok(Status::Ready),
        [State::Exhausted] => Ok(Status::Exhausted),
        [State::Transformed] => Ok(Status::Transformed),
        _ => unsupported(span),
    }
}

/// A token as a phrase describes it.
struct Described<'a> {
    token: &'a TokenFacts,
    count: Option<Amount>,
    status: Option<Status>,
    gains: Vec<Ability>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn play(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        if let Some(plays) = self.plays_apart(clause)? {
            return Ok(plays);
        }
        // Whoever plays a card controls it.
        if self.context.performer == Performer::You {
            clause.take_adverb(Adverb::UnderYourControl);
        }
        self.restore_tokens(clause);
        let place = take_place(clause);
        let nouns = match clause.object_noun() {
            Some(Noun { kind: NounKind::List(list), .. }) => list.items.clone(),
            noun => noun.into_iter().cloned().collect(),
        };
        let are_tokens: Vec<_> = nouns.iter().map(|noun| self.names_token(noun, clause)).collect::<Lowered<_>>()?;
        if !are_tokens.contains(&true) {
            clause.take_adverb(Adverb::Again).or_else(|| clause.take_adverb(Adverb::Back));
            let cards = self.acted_on(clause)?;
            if !self.kinds(&cards).intersects(Kinds::CARD) {
                return unsupported(clause.span);
            }
            return Ok(Effect::Play {
                cards: cards.sorted()?,
                arrival: Box::new(self.arrival(clause, place.as_ref())?),
                terms: Box::new(self.terms(clause)?),
            });
        }
        let junction = take_object!(clause, TermKind::Noun(Noun { kind: NounKind::List(list), .. }) => list.junction)
            .unwrap_or(Junction::And);
        clause.object = None;
        let is_spread =
            place.as_ref().and_then(Term::as_noun).is_some_and(|place| place.determiner() == Some(&Determiner::Each));
        let places = place.as_ref().filter(|_| is_spread).map(|places| self.tested_place(places)).transpose()?;
        let var = places.as_ref().map(|places| self.var_like(clause.span, places)).transpose()?;
        let mut arrival = self.arrival(clause, place.as_ref().filter(|_| !is_spread))?;
        arrival.to = var.map(Locations::bound).or(arrival.to);
        if nouns.len() > 1 && arrival.to.as_deref().is_some_and(chooses) {
            return unsupported(place.map_or(clause.span, |place| place.span));
        }
        if nouns.len() > 1 && has!(clause, AdjunctKind::ForEach(_)) {
            return fail(
                ProblemKind::Ambiguous,
                clause.span,
                "\"for each\" could count all of these or only the last: give each its own \"play\"",
            );
        }
        let mut plays = Vec::new();
        for (noun, is_token) in nouns.into_iter().zip(are_tokens) {
            if is_token {
                let Described { token, count, status, gains } = self.token(&noun)?;
                let arrival = Box::new(Arrival { status: status.or(arrival.status), ..arrival.clone() });
                plays.push(Effect::PlayToken { count: self.scaled(count, clause)?, token: token.name, gains, arrival });
            } else {
                // "That token and a Recruit token".
                clause.object = Some(term_of(noun));
                plays.push(Effect::Play {
                    cards: self.acted_on(clause)?.sorted()?,
                    arrival: Box::new(arrival.clone()),
                    terms: Box::default(),
                });
            }
        }
        let effect = if junction == Junction::Or { Effect::Either { options: plays } } else { sequence(plays) };
        Ok(match places.zip(var) {
            Some((each, var)) => Effect::ForEach { each, var, effect: Box::new(effect) },
            None => effect,
        })
    }

    /// "A Recruit here and a Gold exhausted": once the first has a place, the last words are the last one's alone.
    fn plays_apart(&mut self, clause: &mut Clause) -> Lowered<Option<Effect>> {
        let is_placed = |it: &Noun| {
            it.phrase().is_some_and(|it| {
                it.restrictions.iter().any(|it| matches!(&it.kind, RestrictionKind::At(place) if !place.is_zones()))
            })
        };
        let is_apart =
            |list: &List<Noun>| list.junction == Junction::And && list.items.iter().rev().skip(1).all(is_placed);
        let Some(mut list) =
            take_object!(clause, TermKind::Noun(Noun { kind: NounKind::List(list), .. }) if is_apart(list) => list)
        else {
            return Ok(None);
        };
        let (last, mut plays) = (list.items.pop(), Vec::new());
        for item in list.items {
            let mut own = Clause { object: Some(term_of(item)), adjuncts: Vec::new(), ..clause.clone() };
            plays.push(self.play(&mut own)?);
            own.finish()?;
        }
        clause.object = last.map(term_of);
        plays.push(self.play(clause)?);
        Ok(Some(sequence(plays)))
    }

    /// Whether a phrase names a token to make, rather than cards that exist.
    fn names_token(&self, noun: &Noun, clause: &Clause) -> Lowered<bool> {
        let Some(phrase @ NounPhrase { head: Head::Things { kinds, .. }, .. }) = noun.phrase() else {
            return Ok(false);
        };
        let Some(name) = kinds.iter().find_map(|kind| if let Kind::Name(name) = kind { Some(*name) } else { None })
        else {
            return Ok(false);
        };
        let is_sourced = phrase.restrictions.iter().any(|it| {
            matches!(&it.kind, RestrictionKind::From(place) | RestrictionKind::At(place) if place.is_zones())
                || matches!(it.kind, RestrictionKind::FromAmong(_))
        }) || has!(
            clause,
            AdjunctKind::From(_) | AdjunctKind::Ignoring(_) | AdjunctKind::Reducing { .. } | AdjunctKind::ForPrice(_)
        ) || kinds.contains(&Kind::Card)
            || matches!(phrase.determiner, Some(Determiner::That | Determiner::Those(_) | Determiner::This));
        let vocabulary = self.setting.vocabulary;
        if kinds.contains(&Kind::Token) || is_sourced || vocabulary.token(name).is_none() {
            return Ok(kinds.contains(&Kind::Token));
        }
        let has_might = phrase.adjectives.iter().any(|it| matches!(it.kind, AdjectiveKind::Might(_)));
        match has_might || !vocabulary.tags().contains(&name) {
            true => Ok(true),
            false => ambiguous(
                noun.span,
                &[format!("{} token", quote(noun.span)), format!("{} from your hand", quote(noun.span))],
            ),
        }
    }

    fn arrival(&mut self, clause: &mut Clause, place: Option<&Term>) -> Lowered<Arrival> {
        let to = match place.map(Term::noun).transpose()? {
            Some(noun) if matches!(noun.determiner(), Some(Determiner::Each | Determiner::All)) => {
                return unsupported(noun.span);
            }
            Some(noun) if noun.phrase().is_some_and(is_just_base) => Some(base_of(Selector::Performer)),
            // It is picked once for all that is played, and is no target (355.10.b).
            Some(noun) if is_one_place(noun) => {
                Some(self.in_stance(Stance::Plain, |this| this.things(noun, Need::LOCATION))?)
            }
            Some(noun) => Some(self.tested(noun, Need::LOCATION)?),
            None => None,
        };
        Ok(Arrival { status: arrival_status(clause)?, to: if_any(to)?, also_to: None })
    }

    /// "Ignoring its cost", "for [A]", "reducing its cost by [2]".
    pub fn terms(&mut self, clause: &mut Clause) -> Lowered<Terms> {
        let pricing = match take!(
            clause,
            AdjunctKind::Ignoring(_)
                | AdjunctKind::Reducing { .. }
                | AdjunctKind::ForPrice(_)
                | AdjunctKind::ForParameter
        )
        .map(|it| it.kind)
        {
            Some(AdjunctKind::Ignoring(part)) => Some(Pricing::Ignoring { part }),
            Some(AdjunctKind::Reducing { part, by, for_each }) => {
                Some(Pricing::Decrease { price: self.price_change(part, &by, for_each.as_deref())? })
            }
            Some(AdjunctKind::ForPrice(price)) => Some(Pricing::For { cost: paying(symbols(&price)?) }),
            Some(_) => Some(Pricing::For { cost: Cost { steps: vec![Effect::Parameter] } }),
            None => None,
        };
        Ok(Terms { pricing, ..Terms::default() })
    }

    /// Reads a token's description, which has to agree with its definition (187).
    fn token(&mut self, noun: &Noun) -> Lowered<Described<'a>> {
        let Some(NounPhrase {
            owner: None,
            determiner,
            adjectives,
            head: Head::Things { kinds, junction: _, alternatives },
            number: _,
            restrictions,
        }) = noun.phrase()
        else {
            return unsupported(noun.span);
        };
        let names: Vec<_> =
            kinds.iter().filter_map(|kind| if let Kind::Name(name) = kind { Some(*name) } else { None }).collect();
        let ([name], []) = (&names[..], &alternatives[..]) else { return unsupported(noun.span) };
        let Some(token) = self.setting.vocabulary.token(*name) else {
            return fail(ProblemKind::UnknownName, noun.span, format!("no token is called \"{name}\""));
        };
        let types = Kinds::of_types(&token.types);
        let mismatch = |span, truth: &str| fail(ProblemKind::TokenMismatch, span, format!("a {name} token {truth}"));
        let fits = |kind: &Kind| {
            matches!(kind, Kind::Name(_) | Kind::Token)
                || matches!(self.kinds_filter(&[*kind]).0, Filter::Type { is } if token.types.contains(&is))
        };
        if !kinds.iter().all(fits) {
            return mismatch(noun.span, &format!("is {}", types.describe()));
        }
        let count = match determiner {
            None | Some(Determiner::ANumberOf) => None,
            Some(Determiner::Quantity(quantity)) => Some(self.exact(quantity)?),
            Some(Determiner::A | Determiner::The | Determiner::Another) => Some(1.into()),
            Some(_) => return unsupported(noun.span),
        };
        let mut described = Described { token, count, status: None, gains: Vec::new() };
        for Adjective { span, kind } in adjectives {
            match kind {
                AdjectiveKind::States(states) if described.status.is_none() => {
                    described.status = Some(entering(*span, states)?)
                }
                AdjectiveKind::Contrast(Contrast::Additional) => {}
                AdjectiveKind::Might(might) if Some(figure(*might)) == token.might.map(Amount::from) => {}
                AdjectiveKind::Might(_) => {
                    return mismatch(
                        *span,
                        &token.might.map_or("has no Might".into(), |might| format!("has {might} [M]")),
                    );
                }
                _ => return unsupported(*span),
            }
        }
        for Restriction { span, kind } in restrictions {
            match kind {
                RestrictionKind::From(Term { kind: TermKind::Noun(region), .. })
                    if let Some([Kind::Name(tag)]) = region.bare_kinds() =>
                {
                    if !token.tags.contains(tag) {
                        return mismatch(*span, "does not have this tag");
                    }
                }
                RestrictionKind::With { features, rivals: None } => {
                    for feature in features {
                        described.gains.extend(self.token_gains(feature, types)?);
                    }
                }
                _ => return unsupported(*span),
            }
        }
        // What the token has anyway is not given again (184.3).
        described.gains.retain(|gain| !token.abilities.contains(gain));
        Ok(described)
    }

    fn token_gains(&mut self, feature: &Feature, kinds: Kinds) -> Lowered<Vec<Ability>> {
        let FeatureKind::Gifts(List { junction: Junction::And, items, span: _ }) = &feature.kind else {
            return unsupported(feature.span);
        };
        let gains = items.iter().map(|Gift { span, kind }| match kind {
            GiftKind::Quote(lines) => self.quoted(*span, lines, kinds),
            GiftKind::Keyword { keyword, argument: None } => {
                let keyword =
                    ast::KeywordUse { effect: None, objects: None, span: *span, keyword: *keyword, costs: Vec::new() };
                self.apart(*span, Host::Card(kinds), |inner| inner.keyword_use(&keyword, &[]))
            }
            _ => unsupported(*span),
        });
        gains.collect::<Lowered<Vec<_>>>().map(|gains| gains.concat())
    }

    /// "Add the ... battlefield token to the board" (440).
    pub(super) fn create(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        take!(clause, AdjunctKind::To(Term { kind: TermKind::Zones(board), .. }) if board.zones.iter().all(|it| it.zone == Zone::Board));
        let place = take_place(clause);
        let (noun, arrival) = (clause.need_noun()?, self.arrival(clause, place.as_ref())?);
        match self.token(&noun)? {
            Described { token, count: Some(Amount::Number { value: 1 }), status: None, gains }
                if gains.is_empty() && arrival.status.is_none() =>
            {
                let among =
                    if token.types.contains(&CardType::Battlefield) { Range::Locations } else { in_zone(Zone::Board) };
                let filters =
                    token.types.iter().copied().map(of_type).chain([Filter::Name { name: token.name }]).collect();
                self.mention(noun.span, all(among, filters), Number::One, Salience::Fresh);
                Ok(Effect::Create { token: token.name, at: arrival.to })
            }
            _ => unsupported(noun.span),
        }
    }

    /// In "Play two ... tokens. If ..., play four instead", the number is of the same tokens.
    fn restore_tokens(&mut self, clause: &mut Clause) {
        let is_more = clause.object.as_ref().is_some_and(crate::amount::is_relative);
        let mut earlier = self.discourse.tokens.take().filter(|_| self.context.is_restating || is_more);
        // They arrive as the first did, unless this says how.
        let state = clause.adjuncts.iter().find_map(|it| {
            if let AdjunctKind::State(state) = it.kind {
                Some(Adjective { span: it.span, kind: AdjectiveKind::States(vec![state]) })
            } else {
                None
            }
        });
        if let Some(earlier) = earlier.as_mut().filter(|_| state.is_some()) {
            earlier.adjectives.retain(|it| !matches!(it.kind, AdjectiveKind::States(_)));
        }
        if let Some(earlier) = earlier.as_mut().filter(|_| has!(clause, AdjunctKind::To(_) | AdjunctKind::At(_))) {
            earlier.restrictions.retain(|it| !matches!(it.kind, RestrictionKind::At(_)));
        }
        let Some(Term { kind: TermKind::Noun(noun), .. }) = &mut clause.object else { return };
        if let (NounKind::Portion { quantity, from: None, is_one }, Some(tokens)) = (&noun.kind, earlier) {
            let number = if *is_one { Number::One } else { Number::Many };
            let determiner = Some(Determiner::Quantity(quantity.clone()));
            noun.kind = NounKind::Phrase(Box::new(NounPhrase { determiner, number, ..tokens }));
        }
        let are_tokens = |it: &&NounPhrase| {
            matches!(&it.head, Head::Things { kinds, .. } if kinds.contains(&Kind::Token))
                && it.restrictions.iter().all(|it| match &it.kind {
                    RestrictionKind::At(place) => place.is_adverb(),
                    kind => matches!(kind, RestrictionKind::With { .. }),
                })
        };
        self.discourse.tokens = noun.phrase().filter(are_tokens).cloned();
        self.discourse.tokens.iter_mut().for_each(|tokens| tokens.adjectives.extend(state.clone()));
    }

    /// "Replace that battlefield with a ... token", "swap this back" (439).
    pub(super) fn replace(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let hung = clause.claim(|it| matches!(it, RestrictionKind::OccupiedBy(_)));
        clause.adjuncts.extend(hung);
        let with = match clause.main_verb() {
            Verb::Swap => clause.take_adverb(Adverb::Back).map(|_| None),
            _ => take!(clause, AdjunctKind::With(with) => Some(with).filter(|with| with.kind != TermKind::Replaced)),
        };
        let token = match with.ok_or_else(|| clause.lacks("with what"))? {
            Some(with) => match self.token(with.noun()?)? {
                Described { token, count: Some(Amount::Number { value: 1 }) | None, status: None, gains }
                    if gains.is_empty() =>
                {
                    Some(token)
                }
                _ => return unsupported(with.span),
            },
            None => None,
        };
        let is_place = token.is_some_and(|token| token.types == [CardType::Battlefield]);
        let need = Need::new(if is_place { Kinds::BATTLEFIELD } else { Need::OBJECT.kinds }, "be replaced with this");
        Ok(Effect::Replace {
            objects: self.things(&clause.need_noun()?, need)?.sorted()?,
            token: token.map(|token| token.name),
        })
    }
}

/// Where something is played to, which the parse may have hung on the object, as it may a "from" on the place.
fn take_place(clause: &mut Clause) -> Option<Term> {
    let is_place = |it: &RestrictionKind| matches!(it, RestrictionKind::At(place) if !place.is_zones());
    let stated = take!(clause, AdjunctKind::To(_))
        .or_else(|| take!(clause, AdjunctKind::At(place) if !place.is_zones()))
        .or_else(|| clause.claim(is_place));
    let (AdjunctKind::To(mut place) | AdjunctKind::At(mut place)) = stated?.kind else { return None };
    clause.adjuncts.extend(place.claim(|it| matches!(it, RestrictionKind::From(_))));
    Some(place)
}

/// "A single battlefield", "one location".
fn is_one_place(noun: &Noun) -> bool {
    noun.phrase().is_some_and(|phrase| {
        phrase.adjectives.iter().any(|it| it.kind == AdjectiveKind::Contrast(Contrast::Single))
            || phrase.number == Number::One && matches!(phrase.determiner, Some(Determiner::Quantity(_)))
    })
}

fn is_just_base(phrase: &NounPhrase) -> bool {
    matches!(phrase, NounPhrase { owner: None, determiner: None, adjectives, head: Head::Place(PlaceWord::Base), number: Number::One, restrictions }
        if adjectives.is_empty() && restrictions.is_empty())
}
