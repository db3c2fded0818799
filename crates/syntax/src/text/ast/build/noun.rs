//! Nouns, up to their heads; and zones.

use rift_ir::{Action, Aspect, Domain, Name, Zone};

use super::amount::{amount, figure, quantity};
use super::clause::{clause, verb};
use super::line::keyword;
use super::restriction::restriction;
use super::{Built, Parts};
use crate::text::ast::*;
use crate::text::{Rule, Token, Value};

/// Nouns whose plural has no -s.
const MASS_NOUNS: [&str; 3] = ["gear", "Equipment", "Gold"];

pub fn noun(parts: &mut Parts<'_>) -> Built<Noun> {
    parts.marks(if parts.rule() == Rule::targets { &["to"] } else { &[] });
    let kind = match parts.rule() {
        Rule::objects | Rule::subjects | Rule::targets | Rule::gap_subject => match parts.list(noun)? {
            List { mut items, .. } if items.len() == 1 => return Ok(items.remove(0)),
            list => NounKind::List(with_teammates(list)),
        },
        Rule::owner => return owner(parts),
        Rule::you => parts.idiom(NounKind::You),
        Rule::here => parts.idiom(NounKind::Here),
        Rule::there => parts.idiom(NounKind::There),
        Rule::anyone if parts.says("anyone") => NounKind::Anyone,
        Rule::anyone => parts.idiom(NounKind::NoOne),
        Rule::me | Rule::pronoun | Rule::possessive => pronoun(parts)?,
        Rule::subset => {
            let whole = parts.flag(Rule::pronoun).unwrap_or_default();
            NounKind::Subset { whole, relatives: parts.next(|relatives| relatives.list(clause))? }
        }
        Rule::partitive => {
            parts.marks(&["of"]);
            NounKind::Partitive { share: parts.next(determiner)?, whole: Box::new(parts.next(noun)?) }
        }
        Rule::portion => NounKind::Portion {
            is_one: parts.node.word() == "one",
            quantity: parts.next(quantity)?,
            from: parts.next_if_any(restriction)?.map(Box::new),
        },
        Rule::none | Rule::further => {
            let is_none = parts.word() == "none";
            let count = Box::new(parts.spanned(AmountKind::Figure(Figure::Literal((!is_none).into())))?);
            let kind = if is_none {
                QuantityKind::Count { relation: None, count }
            } else {
                QuantityKind::Increment { degree: Degree::Up, count }
            };
            NounKind::Portion { quantity: parts.spanned(kind)?, from: None, is_one: false }
        }
        Rule::top => {
            parts.marks(&["the", "top", "card", "of"]);
            NounKind::Top {
                count: parts.optional(Rule::count, amount)?.map(Box::new),
                of_runes: parts.says("rune"),
                deck: parts.next_if_any(zone)?.map(Box::new),
            }
        }
        Rule::rest => {
            let kind = match parts.says("you") {
                true => NounKind::PassedOver { verb: parts.next_if_any(verb)?.map(|word| word.verb) },
                false => {
                    let last = parts.node.last_token();
                    let one = (last.word == "other" && !last.inflected).then_some(Figure::Literal(1));
                    NounKind::Rest { count: parts.next_if_any(figure)?.or(one) }
                }
            };
            parts.idiom(kind)
        }
        Rule::the_one => {
            parts.marks(&["the", "one"]);
            NounKind::TheOne(parts.rest(restriction)?)
        }
        Rule::nth_one => {
            parts.marks(&["the", "one"]);
            let nth = parts.next(|nth| figure(nth).and_then(|n| nth.spanned(AdjectiveKind::Ordinal(n))))?;
            NounKind::Phrase(Box::new(NounPhrase {
                owner: None,
                determiner: Some(Determiner::The),
                adjectives: vec![nth],
                head: Head::Things { kinds: vec![Kind::Something], junction: Junction::And, alternatives: Vec::new() },
                number: Number::One,
                restrictions: Vec::new(),
            }))
        }
        // "To die this turn" is "that has died this turn".
        Rule::nth_to => {
            parts.marks(&["to"]);
            let (mut phrase, mut done) = (parts.next(phrase)?, parts.next(clause)?);
            done.mood.tense = Tense::Past;
            let (span, junction) = (done.span, Junction::And);
            let kind = RestrictionKind::Relatives(List { span, junction, items: vec![done] });
            phrase.restrictions.push(Restriction { span, kind });
            NounKind::Phrase(Box::new(phrase))
        }
        Rule::possessor if parts.says("this") => NounKind::This,
        Rule::possessor if parts.peek().is_none() => parts.idiom(NounKind::Rest { count: Some(Figure::Literal(1)) }),
        Rule::the_copy => {
            let is_many = parts.says("each") || parts.node.last_token().inflected;
            parts.idiom(NounKind::TheCopy(if is_many { Number::Many } else { Number::One }))
        }
        Rule::phrase | Rule::player | Rule::possessor => {
            let mut phrase = phrase(parts)?;
            let is_random = phrase.adjectives.extract_if(.., |it| it.kind == AdjectiveKind::Random).next().is_some();
            let plain = NounKind::Phrase(Box::new(phrase));
            if is_random { NounKind::Random(Box::new(parts.spanned(plain)?)) } else { plain }
        }
        _ => return parts.unread(),
    };
    parts.spanned(kind)
}

/// Beside "you" or another player, an ally is a teammate.
fn with_teammates(mut list: List<Noun>) -> List<Noun> {
    let is_player = |noun: &Noun| match &noun.kind {
        NounKind::Phrase(phrase) => matches!(phrase.head, Head::Player(word) if word != PlayerWord::Ally),
        kind => *kind == NounKind::You,
    };
    if list.items.iter().any(is_player) {
        for item in &mut list.items {
            if let NounKind::Phrase(phrase) = &mut item.kind
                && phrase.head == Head::Player(PlayerWord::Ally)
            {
                phrase.head = Head::Player(PlayerWord::Teammate);
            }
        }
    }
    list
}

fn pronoun(parts: &mut Parts<'_>) -> Built<NounKind> {
    Ok(NounKind::Pronoun(match parts.word() {
        "i" | "me" | "myself" | "my" => return Ok(NounKind::Me),
        "this" => return Ok(NounKind::This),
        "your" => return Ok(NounKind::You),
        "it" => Pronoun::It,
        "that" if parts.says("zone") => Pronoun::It,
        "its" => Pronoun::Its,
        "itself" => Pronoun::Itself,
        "they" | "them" | "themselves" | "those" | "both" => Pronoun::They,
        "their" => Pronoun::Their,
        "we" | "our" => Pronoun::We,
        "mine" => Pronoun::Mine,
        "either" => Pronoun::Either,
        "neither" => Pronoun::Neither,
        "each" => Pronoun::Each,
        _ => return parts.unread(),
    }))
}

/// "Its owner's": each link of the chain owns the next.
fn owner(parts: &mut Parts<'_>) -> Built<Noun> {
    parts.marks(&["'s"]);
    let mut owner = parts.next(noun)?;
    while let Some(next) = parts.next_if_any(noun)? {
        let NounKind::Phrase(mut phrase) = next.kind else { return parts.unread() };
        let span = owner.span.to(next.span);
        phrase.owner = Some(owner);
        owner = Noun { span, kind: NounKind::Phrase(phrase) };
    }
    Ok(owner)
}

fn phrase(parts: &mut Parts<'_>) -> Built<NounPhrase> {
    let heads = [Rule::kind, Rule::alternative, Rule::player_word, Rule::place_word];
    let last = parts.node.children().filter(|child| heads.contains(&child.rule())).last();
    let number = last.map_or(Number::One, |head| number(head.last_token()));
    let is_given = parts.node.word() == "GIVEN" && parts.peek() == Some(Rule::determiner);
    let (owner, determiner) = (parts.optional(Rule::owner, noun)?, parts.optional(Rule::determiner, determiner)?);
    let mut adjectives = parts.all(Rule::adjective, adjective)?;
    adjectives.extend(is_given.then(|| Adjective { span: parts.span(), kind: AdjectiveKind::Given }));
    let alternative = |other: &mut Parts<'_>| {
        Ok(Alternative {
            span: other.span(),
            adjectives: other.all(Rule::adjective, adjective)?,
            kinds: other.next(kinds)?,
        })
    };
    let head = match parts.peek() {
        Some(Rule::player_word) => Head::Player(parts.next(player_word)?),
        Some(Rule::place_word) => Head::Place(parts.next(place_word)?),
        _ => Head::Things {
            kinds: parts.next(kinds)?,
            junction: parts.junction()?,
            alternatives: parts.all(Rule::alternative, alternative)?,
        },
    };
    let mut restrictions = parts.rest(restriction)?;
    free_from_region(&mut restrictions);
    // After a player, the grammar leaves "with" outside the restriction.
    parts.marks(&["with"]);
    if parts.says("choice") {
        parts.marks(&["of"]);
        let whose = if parts.word() == "your" { RestrictionKind::OfYourChoice } else { RestrictionKind::OfTheirChoice };
        restrictions.insert(0, parts.spanned(whose)?);
    }
    Ok(NounPhrase { owner, determiner, adjectives, head, number, restrictions })
}

/// In "a unit from Bilgewater here", it is the unit that is here.
fn free_from_region(restrictions: &mut Vec<Restriction>) {
    if let Some(Restriction {
        span,
        kind: RestrictionKind::From(Term { kind: TermKind::Noun(Noun { kind: NounKind::Phrase(region), .. }), .. }),
    }) = restrictions.last_mut()
        && matches!(&**region, NounPhrase { owner: None, determiner: None, number: Number::One, head: Head::Things { kinds, .. }, .. } if matches!(kinds[..], [Kind::Name(_)]))
        && let Some(first) = region.restrictions.first()
    {
        span.end = first.span.start.saturating_sub(1);
        let later = std::mem::take(&mut region.restrictions);
        restrictions.extend(later);
    }
}

fn number(head: &Token) -> Number {
    let spelled = if let Value::Name(name) = head.value { name.as_str() } else { head.word };
    match (head.inflected, MASS_NOUNS.contains(&spelled)) {
        (true, _) => Number::Many,
        (false, true) => Number::Either,
        (false, false) => Number::One,
    }
}

fn determiner(parts: &mut Parts<'_>) -> Built<Determiner> {
    if parts.rule() == Rule::quantity {
        return quantity(parts).map(Determiner::Quantity);
    }
    if parts.has(Rule::quantity) {
        return parts.next(determiner);
    }
    parts.marks(&["single", "of"]);
    match determiner_word(parts.word()) {
        Some(Determiner::A) if parts.says("number") => Ok(Determiner::ANumberOf),
        Some(Determiner::Those(_)) => parts.next_if_any(figure).map(Determiner::Those),
        Some(determiner) => Ok(determiner),
        None => parts.unread(),
    }
}

pub fn determiner_word(word: &str) -> Option<Determiner> {
    Some(match word {
        "a" => Determiner::A,
        "another" => Determiner::Another,
        "any" | "either" => Determiner::Any,
        "the" => Determiner::The,
        "this" => Determiner::This,
        "that" | "GIVEN" => Determiner::That,
        "those" | "these" => Determiner::Those(None),
        "each" | "every" => Determiner::Each,
        "all" => Determiner::All,
        "both" => Determiner::Both,
        "no" | "none" | "neither" => Determiner::No,
        "multiple" => Determiner::Multiple,
        "more" => Determiner::More,
        "fewer" => Determiner::Fewer,
        _ => return None,
    })
}

pub fn kinds(parts: &mut Parts<'_>) -> Built<Vec<Kind>> {
    parts.rest(kind)
}

fn kind(parts: &mut Parts<'_>) -> Built<Kind> {
    Ok(match parts.word() {
        "unit" => Kind::Unit,
        "gear" => Kind::Gear,
        "spell" => Kind::Spell,
        "rune" => Kind::Rune,
        "legend" => Kind::Legend,
        "battlefield" => Kind::Battlefield,
        "card" => Kind::Card,
        "token" => Kind::Token,
        "permanent" => Kind::Permanent,
        "champion" => Kind::Champion,
        "chosen" if parts.says("champion") => Kind::ChosenChampion,
        "ability" | "effect" | "trigger" => Kind::Ability,
        "activated" if parts.says("ability") => Kind::ActivatedAbility,
        "buff" => Kind::Buff,
        "something" | "anything" => Kind::Something,
        _ => Kind::Name(parts.next(name)?),
    })
}

pub fn player_word(parts: &mut Parts<'_>) -> Built<PlayerWord> {
    Ok(match parts.word() {
        "player" => PlayerWord::Player,
        "opponent" => PlayerWord::Opponent,
        "owner" => PlayerWord::Owner,
        "controller" => PlayerWord::Controller,
        "ally" => PlayerWord::Ally,
        "teammate" => PlayerWord::Teammate,
        "attacker" => PlayerWord::Attacker,
        "defender" => PlayerWord::Defender,
        "turn" if parts.says("player") => PlayerWord::TurnPlayer,
        _ => return parts.unread(),
    })
}

fn place_word(parts: &mut Parts<'_>) -> Built<PlaceWord> {
    Ok(match parts.word() {
        "battlefield" => PlaceWord::Battlefield,
        "base" => PlaceWord::Base,
        "location" => PlaceWord::Location,
        "destination" => PlaceWord::Destination,
        _ => return parts.unread(),
    })
}

fn adjective(parts: &mut Parts<'_>) -> Built<Adjective> {
    parts.marks(&["or"]);
    let is_negative = parts.says("non");
    let kind = match parts.peek() {
        Some(Rule::status | Rule::facedown) => AdjectiveKind::States(parts.rest(state)?),
        Some(Rule::domain) => AdjectiveKind::Domains(parts.rest(domain)?),
        Some(_) => parts.next(single_adjective)?,
        None => match parts.word() {
            "activated" => AdjectiveKind::Activated,
            "triggered" => AdjectiveKind::Triggered,
            "signature" => AdjectiveKind::Signature,
            "random" => AdjectiveKind::Random,
            _ => return parts.unread(),
        },
    };
    let adjective = parts.spanned(kind)?;
    if is_negative { parts.spanned(AdjectiveKind::Non(Box::new(adjective))) } else { Ok(adjective) }
}

fn single_adjective(parts: &mut Parts<'_>) -> Built<AdjectiveKind> {
    Ok(match parts.rule() {
        Rule::side => AdjectiveKind::Side(side(parts)?),
        Rule::head => AdjectiveKind::Kind(kind(parts)?),
        Rule::ordinal => AdjectiveKind::Ordinal(figure(parts)?),
        Rule::next => parts.idiom(AdjectiveKind::Next),
        Rule::printed_might => {
            parts.marks(&["[m]"]);
            AdjectiveKind::Might(parts.next(figure)?)
        }
        Rule::contrast => AdjectiveKind::Contrast(match parts.word() {
            "other" => Contrast::Other,
            "different" => Contrast::Different,
            "same" => Contrast::Same,
            "only" => Contrast::Only,
            "remaining" => Contrast::Remaining,
            "additional" => Contrast::Additional,
            "original" => Contrast::Original,
            "single" => Contrast::Single,
            "previous" => Contrast::Previous,
            _ => return parts.unread(),
        }),
        Rule::effect_of => AdjectiveKind::EffectOf(match parts.word() {
            "conquer" => Action::Conquer,
            "hold" => Action::Hold,
            "attack" => Action::Attack,
            "defend" => Action::Defend,
            "move" => Action::Move,
            "play" => Action::Play,
            _ => return parts.unread(),
        }),
        // In brackets, "[Hidden]" is the keyword and not the participle.
        Rule::participle if !matches!(parts.node.token().value, Value::Keyword(..)) => match verb(parts)?.verb {
            Verb::Hide => AdjectiveKind::States(vec![State::Facedown]),
            verb => AdjectiveKind::Participle(verb),
        },
        _ => AdjectiveKind::Keyword(keyword(parts)?),
    })
}

pub fn side(parts: &mut Parts<'_>) -> Built<Side> {
    Ok(if parts.word() == "enemy" { Side::Enemy } else { Side::Friendly })
}

pub fn state(parts: &mut Parts<'_>) -> Built<State> {
    parts.marks(&["down"]);
    parts.token().and_then(state_of).map_or_else(|| parts.unread(), Ok)
}

pub fn state_of(token: &Token) -> Option<State> {
    Some(match token.word {
        "STATUS" if let Value::Name(name) = token.value => State::Named(name),
        "ready" => State::Ready,
        "exhausted" => State::Exhausted,
        "stunned" => State::Stunned,
        "buffed" => State::Buffed,
        "unbuffed" => State::Unbuffed,
        "damaged" => State::Damaged,
        "undamaged" => State::Undamaged,
        "empowered" => State::Empowered,
        "mighty" => State::Mighty,
        "attacking" | "attack" => State::Attacking,
        "defending" | "defend" => State::Defending,
        "alone" => State::Alone,
        "attached" => State::Attached,
        "detached" | "unattached" => State::Detached,
        "equipped" => State::Equipped,
        "unequipped" => State::Unequipped,
        "transformed" => State::Transformed,
        "untransformed" => State::Untransformed,
        "occupied" => State::Occupied,
        "unoccupied" => State::Unoccupied,
        "uncontrolled" => State::Uncontrolled,
        "open" => State::Open,
        "facedown" | "face" | "hidden" => State::Facedown,
        "empty" => State::Empty,
        _ => return None,
    })
}

pub fn name(parts: &mut Parts<'_>) -> Built<Name> {
    match parts.token().map(|token| &token.value) {
        Some(Value::Name(name)) => Ok(*name),
        _ => parts.unread(),
    }
}

pub fn domain(parts: &mut Parts<'_>) -> Built<Domain> {
    let word = parts.word();
    Domain::ALL.into_iter().find(|domain| domain.word().eq_ignore_ascii_case(word)).map_or_else(|| parts.unread(), Ok)
}

pub fn aspect(parts: &mut Parts<'_>) -> Built<Aspect> {
    parts.marks(&["card"]);
    Ok(match parts.word() {
        "location" => Aspect::Location,
        "controller" => Aspect::Controller,
        "name" => Aspect::Name,
        "type" => Aspect::Type,
        "tag" => Aspect::Tag,
        "energy" if parts.says("cost") => Aspect::Energy,
        "might" => Aspect::Might,
        "domain" => Aspect::Domain,
        _ => return parts.unread(),
    })
}

pub fn zones(parts: &mut Parts<'_>) -> Built<Zones> {
    if parts.rule() == Rule::zone {
        return Ok(Zones { is_outside: false, zones: vec![zone(parts)?] });
    }
    parts.marks(&["or", "and", "and/or", "from"]);
    Ok(Zones { is_outside: parts.flag(Rule::outside).is_some(), zones: parts.rest(zone)? })
}

fn zone(parts: &mut Parts<'_>) -> Built<ZoneName> {
    let word = |word: &mut Parts<'_>| {
        word.flag(Rule::facedown);
        let zone = match word.word() {
            "hand" => Zone::Hand,
            "trash" => Zone::Trash,
            "main" | "deck" => Zone::Deck,
            "rune" => Zone::RuneDeck,
            "champion" => Zone::ChampionZone,
            "banishment" => Zone::Banishment,
            "board" => Zone::Board,
            "chain" => Zone::Chain,
            _ => Zone::Facedown,
        };
        word.marks(&["deck", "zone"]);
        Ok(zone)
    };
    parts.marks(&["single"]);
    Ok(ZoneName {
        span: parts.span(),
        number: number(parts.node.last_token()),
        owner: parts.optional(Rule::owner, noun)?,
        determiner: determiner_word(parts.word()),
        zone: parts.next(word)?,
    })
}

pub fn deck_end(parts: &mut Parts<'_>) -> Built<DeckEnd> {
    parts.marks(&["the", "or", "of"]);
    Ok(DeckEnd { top: parts.says("top"), bottom: parts.says("bottom"), deck: Box::new(parts.next(zone)?) })
}
