//! The adjectives and nouns at the head of a phrase.

use crate::amount::figure;
use crate::prelude::*;

/// Whether "attacker" or "defender" means a unit. A combat has only one player of each, who is "the attacker".
pub fn names_fighters(phrase: &NounPhrase) -> bool {
    matches!(phrase.head, Head::Player(PlayerWord::Attacker | PlayerWord::Defender))
        && (phrase.number == Number::Many || phrase.determiner.as_ref().is_some_and(|it| *it != Determiner::The))
}

pub fn side_of(phrase: &NounPhrase) -> Option<ast::Side> {
    phrase.adjectives.iter().find_map(|it| if let AdjectiveKind::Side(side) = it.kind { Some(side) } else { None })
}

/// The test for a state of an object or a location.
pub fn state_filter(state: State) -> Option<Filter> {
    Some(match state {
        State::Ready => status(Status::Ready),
        State::Exhausted => status(Status::Exhausted),
        State::Stunned => status(Status::Stunned),
        State::Empowered => status(Status::Empowered),
        State::Attacking => status(Status::Attacking),
        State::Defending => status(Status::Defending),
        State::Alone => status(Status::Alone),
        State::Uncontrolled => status(Status::Uncontrolled),
        State::Equipped => status(Status::Equipped),
        State::Transformed => status(Status::Transformed),
        State::Untransformed => not(status(Status::Transformed)),
        State::Unequipped => not(status(Status::Equipped)),
        State::Buffed => Filter::BUFFED,
        State::Unbuffed => not(Filter::BUFFED),
        State::Damaged => Filter::DAMAGED,
        State::Undamaged => not(Filter::DAMAGED),
        State::Mighty => Filter::MIGHTY,
        State::Attached => Filter::Attached,
        State::Detached => not(Filter::Attached),
        State::Occupied => Filter::Occupied,
        State::Unoccupied => not(Filter::Occupied),
        State::Open => Filter::And { filters: vec![status(Status::Uncontrolled), not(Filter::Occupied)] },
        State::Facedown => Filter::In { zone: Zone::Facedown },
        State::Named(status) => Filter::Marked { status },
        State::Empty => return None,
    })
}

const ANYTHING: Filter = Filter::And { filters: Vec::new() };
const FACEDOWN: Filter = Filter::In { zone: Zone::Facedown };

impl Lowerer<'_> {
    /// Reads the adjectives and heads into filters, and says where such things usually are (355.9.a).
    pub(super) fn head(
        &mut self,
        span: Span,
        phrase: &NounPhrase,
        need: Need,
        description: &mut Description,
    ) -> Lowered<()> {
        let shared = self.adjectives(&phrase.adjectives, description)?;
        let unit = |filter| (Kinds::UNIT, in_zone(Zone::Board), [vec![of_type(CardType::Unit)], filter].concat());
        let player = |filters| (Kinds::PLAYER, Range::Players, filters);
        let place = |filters| (Kinds::LOCATION, Range::Locations, filters);
        let role = |role| if names_fighters(phrase) { unit(vec![status(role)]) } else { player(vec![status(role)]) };
        let (kinds, usual, filters) = match &phrase.head {
            Head::Things { kinds, junction: _, alternatives } => {
                return self.alternatives(kinds, alternatives, shared, description);
            }
            Head::Player(PlayerWord::Player) => player(Vec::new()),
            Head::Player(PlayerWord::Opponent) => player(vec![Filter::Enemy]),
            // Where no player can be meant, an ally is another unit on your side.
            Head::Player(PlayerWord::Ally) if !need.kinds.contains(Kinds::PLAYER) => unit(
                [Filter::Friendly]
                    .into_iter()
                    .chain(self.this().contains(Kinds::UNIT).then(|| except(Selector::This)))
                    .collect(),
            ),
            Head::Player(PlayerWord::Ally) if need.kinds.contains(Kinds::UNIT) => {
                let message =
                    format!("\"{}\" could be players or units: write \"teammate\" or \"friendly unit\"", quote(span));
                return fail(ProblemKind::Ambiguous, span, message);
            }
            Head::Player(PlayerWord::Ally | PlayerWord::Teammate) => {
                player(vec![Filter::Friendly, except(Selector::You)])
            }
            Head::Player(PlayerWord::Attacker) => role(Status::Attacking),
            Head::Player(PlayerWord::Defender) => role(Status::Defending),
            Head::Player(PlayerWord::TurnPlayer) => {
                let var = self.var(span, Kinds::PLAYER)?;
                player(vec![self.such_that(
                    var,
                    Condition::During { time: Time { period: Period::Turn, of: Some(Players::bound(var)) } },
                )])
            }
            Head::Place(PlaceWord::Battlefield) => place(vec![of_type(CardType::Battlefield)]),
            Head::Place(PlaceWord::Base) => place(vec![Filter::Base]),
            Head::Place(PlaceWord::Location) => place(Vec::new()),
            Head::Player(PlayerWord::Owner | PlayerWord::Controller) | Head::Place(PlaceWord::Destination) => {
                return unsupported(span);
            }
        };
        description.filters = [shared, filters].concat();
        (description.kinds, description.usual) = (passing(kinds, &description.filters), usual);
        Ok(())
    }

    /// "Enemy unit or gear", "friendly unit or enemy gear", "Bird, Cat, and Dog units".
    fn alternatives(
        &mut self,
        kinds: &[Kind],
        alternatives: &[ast::Alternative],
        shared: Vec<Filter>,
        description: &mut Description,
    ) -> Lowered<()> {
        // After a list of tags, the last noun belongs to every one.
        let noun = alternatives
            .last()
            .and_then(|last| if let [Kind::Name(_), noun, ..] = last.kinds[..] { Some(noun) } else { None });
        let is_side = |filter: &Filter| matches!(filter, Filter::Friendly | Filter::Enemy);
        let (mut options, mut ranges, mut is_shared) = (Vec::new(), Vec::new(), true);
        let others = alternatives.iter().map(|it| (&it.adjectives[..], &it.kinds[..]));
        for (index, (adjectives, kinds)) in std::iter::once((&[][..], kinds)).chain(others).enumerate() {
            let mut own = self.adjectives(adjectives, description)?;
            is_shared &= !own.iter().any(is_side) && (own.is_empty() || shared.iter().all(is_side));
            let (filter, range) = self.kinds_filter(if noun.is_some() && matches!(kinds[0], Kind::Name(_)) {
                &kinds[..1]
            } else {
                kinds
            });
            let is_facedown = own.contains(&FACEDOWN) || index == 0 && shared.contains(&FACEDOWN);
            own.push(filter);
            options.push(own);
            ranges.push(if is_facedown { in_zone(Zone::Facedown) } else { range });
        }
        if is_shared {
            description.filters = shared;
        } else {
            let side: Vec<_> = shared.iter().filter(|filter| is_side(filter)).cloned().collect();
            options.iter_mut().skip(1).filter(|own| !own.iter().any(is_side)).for_each(|own| own.extend(side.clone()));
            options[0].extend(shared);
        }
        match any_filter(options.into_iter().map(every_filter).collect()) {
            Filter::And { filters } => description.filters.extend(filters),
            filter => description.filters.push(filter),
        }
        description.filters.extend(noun.map(|noun| self.kind_filter(noun).0));
        ranges.sort();
        ranges.dedup();
        description.usual = match &ranges[..] {
            _ if kinds[0] == Kind::ChosenChampion && description.stance == Stance::Test => Range::Anywhere,
            _ if kinds[0] == Kind::ChosenChampion => in_zone(Zone::ChampionZone),
            [range] => range.clone(),
            _ if ranges.contains(&Range::Anywhere) => Range::Anywhere,
            _ => Range::Zones {
                zones: ranges
                    .into_iter()
                    .flat_map(|it| if let Range::Zones { zones } = it { zones } else { Vec::new() })
                    .collect(),
            },
        };
        let is_facedown = description.usual == in_zone(Zone::Facedown);
        description.filters.retain(|filter| *filter != ANYTHING && !(is_facedown && *filter == FACEDOWN));
        let kinds = if description.usual == Range::Buffs { Kinds::BUFF } else { Kinds::OBJECT | Kinds::BATTLEFIELD };
        description.kinds = passing(kinds, &description.filters);
        Ok(())
    }

    /// A head and the nouns compounded with it: "token unit", "gear ability".
    pub fn kinds_filter(&self, kinds: &[Kind]) -> (Filter, Range) {
        let mut words: Vec<_> = kinds.iter().map(|kind| self.kind_filter(*kind)).collect();
        let (filter, range) = words.pop().unwrap_or((ANYTHING, Range::Anywhere));
        let Some(first_range) = words.first().map(|(_, range)| range.clone()) else { return (filter, range) };
        let mut filters: Vec<_> = words.into_iter().map(|(filter, _)| filter).collect();
        if filter == Filter::Ability {
            let source = Link::Source.is(all(first_range, filters));
            let activated = kinds.contains(&Kind::ActivatedAbility).then_some(Filter::Activated);
            return (Filter::And { filters: [filter, source].into_iter().chain(activated).collect() }, range);
        }
        filters.push(filter);
        (Filter::And { filters }, if kinds.contains(&Kind::Battlefield) { Range::Locations } else { range })
    }

    fn kind_filter(&self, kind: Kind) -> (Filter, Range) {
        let board = |filter| (filter, in_zone(Zone::Board));
        match kind {
            Kind::Unit => board(of_type(CardType::Unit)),
            Kind::Gear => board(of_type(CardType::Gear)),
            Kind::Rune => board(of_type(CardType::Rune)),
            Kind::Legend => board(of_type(CardType::Legend)),
            Kind::Battlefield => (of_type(CardType::Battlefield), Range::Locations),
            Kind::Token => board(Filter::Token),
            Kind::Permanent => board(any_filter(vec![of_type(CardType::Unit), of_type(CardType::Gear)])),
            Kind::Champion => board(Filter::Supertype { is: Supertype::Champion }),
            Kind::ChosenChampion => board(Filter::ChosenChampion),
            Kind::Something => board(ANYTHING),
            Kind::Spell => (of_type(CardType::Spell), in_zone(Zone::Chain)),
            Kind::Ability | Kind::ActivatedAbility => (Filter::Ability, in_zone(Zone::Chain)),
            Kind::Card => (Filter::Card, Range::Anywhere),
            Kind::Buff => (ANYTHING, Range::Buffs),
            Kind::Name(name) if self.setting.vocabulary.tags().contains(&name) => board(Filter::Tag { tag: name }),
            Kind::Name(name) => board(Filter::Name { name }),
        }
    }

    fn adjectives(&mut self, adjectives: &[Adjective], description: &Description) -> Lowered<Vec<Filter>> {
        adjectives.iter().filter_map(|adjective| self.adjective(adjective, description).transpose()).collect()
    }

    /// `None` is for an adjective that the phrase as a whole has read, as a determiner or as a reference.
    fn adjective(
        &mut self,
        Adjective { span, kind }: &Adjective,
        description: &Description,
    ) -> Lowered<Option<Filter>> {
        let is_definite = description.quantifier == Quantifier::Definite;
        Ok(Some(match kind {
            AdjectiveKind::Side(ast::Side::Friendly) => Filter::Friendly,
            AdjectiveKind::Side(ast::Side::Enemy) => Filter::Enemy,
            AdjectiveKind::States(states) => any_filter(
                states
                    .iter()
                    .map(|it| state_filter(*it).map_or_else(|| unsupported(*span), Ok))
                    .collect::<Lowered<_>>()?,
            ),
            AdjectiveKind::Domains(domains) => {
                any_filter(domains.iter().map(|domain| Filter::Domain { domain: *domain }).collect())
            }
            AdjectiveKind::Non(adjective) => return Ok(self.adjective(adjective, description)?.map(not)),
            AdjectiveKind::Kind(kind) => self.kind_filter(*kind).0,
            AdjectiveKind::Might(might) => Filter::Stat { stat: Stat::Might, is: Comparison::exactly(figure(*might)) },
            AdjectiveKind::EffectOf(action) => Filter::Triggered { action: *action, at: None },
            AdjectiveKind::Activated => Filter::Activated,
            AdjectiveKind::Triggered => not(Filter::Activated),
            AdjectiveKind::Signature => Filter::Supertype { is: Supertype::Signature },
            // In "[Tank] Other units have ...", the keyword may be the card's own.
            AdjectiveKind::Keyword(keyword)
                if self.context.line == Some(span.start)
                    && self
                        .setting
                        .vocabulary
                        .keyword(keyword.name)
                        .is_some_and(|it| Kinds::of_types(&it.on).intersects(self.this())) =>
            {
                let problem = Problem::new(
                    ProblemKind::Ambiguous,
                    *span,
                    format!("{} could be this card's, or describe what follows", quote(*span)),
                );
                return Err(Box::new(
                    problem.help(format!("give it a line of its own, or write \"... with {}\"", quote(*span))),
                ));
            }
            AdjectiveKind::Keyword(keyword) if keyword.value.is_none() => Filter::Keyword { name: keyword.name },
            AdjectiveKind::Ordinal(_) | AdjectiveKind::Contrast(Contrast::Other | Contrast::Different) => {
                return Ok(None);
            }
            AdjectiveKind::Next if description.quantifier == Quantifier::Next => return Ok(None),
            AdjectiveKind::Contrast(Contrast::Single) if description.quantifier == Quantifier::Some => return Ok(None),
            AdjectiveKind::Contrast(Contrast::Only) if description.quantifier == Quantifier::Only => return Ok(None),
            AdjectiveKind::Participle(_) | AdjectiveKind::Contrast(Contrast::Remaining | Contrast::Same)
                if is_definite =>
            {
                return Ok(None);
            }
            AdjectiveKind::Participle(verb) => Filter::Is { one_of: self.done_to(*span, *verb, Number::Many)? },
            AdjectiveKind::Keyword(_)
            | AdjectiveKind::Next
            | AdjectiveKind::Random
            | AdjectiveKind::Given
            | AdjectiveKind::Contrast(_) => {
                return unsupported(*span);
            }
        }))
    }
}

fn passing(kinds: Kinds, filters: &[Filter]) -> Kinds {
    filters.iter().map(kinds_passing).fold(kinds, Kinds::intersection)
}
