//! The subject or the object of a clause.

use crate::amount::stat_set;
use crate::prelude::*;

#[derive(Clone, Debug)]
pub struct Party {
    pub things: Selector,
    pub is_player: bool,
    pub quantifier: Quantifier,
    pub number: Number,
    /// Empty if the text does not name it.
    pub span: Span,
    /// The stat that the words name, if the things are only its bearer: "my Might".
    pub stat: Option<StatName>,
    /// That stat is their total.
    pub is_total: bool,
    /// The part of their cost that the words name: "[Repeat] costs".
    pub component: Option<Component>,
}

impl Party {
    pub fn known(things: Selector, kinds: Kinds) -> Self {
        let (is_player, quantifier, number) = (kinds == Kinds::PLAYER, Quantifier::Definite, Number::One);
        Self {
            things,
            is_player,
            quantifier,
            number,
            span: Span::default(),
            stat: None,
            is_total: false,
            component: None,
        }
    }
}

impl Lowerer<'_> {
    /// The subject of a clause, as a test.
    pub fn party(&mut self, clause: &Clause) -> Lowered<Party> {
        let Some(subject) = &clause.subject else { return unsupported(clause.span) };
        self.in_stance(Stance::Test, |this| this.subject(subject, clause, None))
    }

    /// The subject of a clause, with its choice made. `need` is what it has to be if it is no player.
    pub fn subject(&mut self, subject: &Term, clause: &Clause, need: Option<Need>) -> Lowered<Party> {
        let mut party = Party { span: subject.span, ..Party::known(Selector::This, Kinds::OBJECT) };
        let (noun, need) = match &subject.kind {
            TermKind::Stretch(_)
            | TermKind::Counters(_)
            | TermKind::Damage { .. }
            | TermKind::Amount(ast::Amount { kind: AmountKind::VictoryScore, .. }) => return Ok(party),
            TermKind::CostPart(cost) => {
                let (things, component) = self.cost_component(subject.span, cost)?;
                return Ok(Party { things, component: Some(component), quantifier: Quantifier::Bare, ..party });
            }
            TermKind::Amount(ast::Amount { kind: AmountKind::Stat { bearer, is_total, stat }, .. }) => {
                (party.stat, party.is_total) = (Some(*stat), *is_total);
                (&**bearer, Need::bearer(stat_set(*stat)?))
            }
            TermKind::Noun(noun)
                if let Some(Term { kind: TermKind::Counters(counters), .. }) = &clause.object
                    && crate::mark::is_about_holder(clause)
                    && let Some(need) = self.need_to_hold(noun, counters) =>
            {
                (noun, need)
            }
            TermKind::Noun(noun) => (noun, subject_need(noun, clause, need)),
            _ => return unsupported(subject.span),
        };
        let extent = self.extent(noun, need)?;
        (party.quantifier, party.number) = (extent.quantifier.clone(), extent.number);
        let is_choice = self.context.stance != Stance::Test
            && !matches!(party.quantifier, Quantifier::Next | Quantifier::Nth(_) | Quantifier::No | Quantifier::Only);
        let number = extent.meant_number();
        party.things = if is_choice || !extent.group.is_empty() || extent.for_each.is_some() {
            self.select(noun.span, extent)?
        } else {
            extent.things
        };
        let is_own_ability = noun.names_card() && noun.bare_kinds() == Some(&[Kind::Ability]);
        if !is_own_ability {
            self.demand(noun.span, &party.things, need)?;
        }
        if matches!(party.things, Selector::Chosen { .. }) {
            (party.quantifier, party.number) = (Quantifier::Definite, number);
        }
        party.is_player = !is_own_ability && self.kinds(&party.things) == Kinds::PLAYER;
        Ok(party)
    }

    /// The object of a clause that tells of an event.
    pub fn object_party(&mut self, noun: &Noun, need: Need) -> Lowered<Party> {
        if let NounKind::Portion { quantity, from: None, .. } = &noun.kind {
            let cards = Party::known(all(Range::Anywhere, vec![Filter::Card]), Kinds::CARD);
            return Ok(Party { quantifier: self.quantifier(quantity)?, span: noun.span, ..cards });
        }
        let read = |this: &mut Self| this.quantified(noun, need.anywhere());
        let Extent { things, quantifier, number, .. } =
            if noun.pronoun() == Some(Pronoun::It) { self.without_doer(read) } else { read(self) }?;
        Ok(Party { quantifier, number, span: noun.span, ..Party::known(things, need.kinds) })
    }
}

/// What the subject of a verb can be.
fn subject_need(noun: &Noun, clause: &Clause, stated: Option<Need>) -> Need {
    let verb = clause.main_verb();
    let of_things = match verb.action() {
        _ if crate::mark::is_about_holder(clause) => Some(Need::new(Holders::KINDS, "have a counter or a status")),
        Some(action) if clause.is_passive() => Some(Need::of(action).anywhere()),
        _ if verb == Verb::Die => Some(Need::new(Kinds::PERMANENT, "die")),
        _ if matches!(verb, Verb::Enter | Verb::Leave) => {
            Some(Need::new(Kinds::ON_BOARD | Kinds::CARD, "enter or leave"))
        }
        _ if clause.verb.state.is_some()
            && clause.mood.voice != Voice::Active
            && !matches!(clause.verb.state, Some(State::Attacking | State::Defending)) =>
        {
            Some(Need::OBJECT)
        }
        _ if clause.unit() == Some(Unit::Damage) && (verb == Verb::Take || clause.is_passive()) => {
            Some(Need::DAMAGED.anywhere())
        }
        _ if verb == Verb::Have && has!(clause, AdjunctKind::Gifts(_)) => Some(Need::OBJECT),
        _ => None,
    };
    let is_they = noun.pronoun() == Some(Pronoun::They);
    match (stated, of_things) {
        (_, Some(need)) if noun.names_players() && !need.kinds.contains(Kinds::PLAYER) => stated.unwrap_or(need),
        _ if noun.names_players() || is_they && of_things.is_none() && is_players_verb(clause) => Need::PLAYER,
        (Some(need), _) | (None, Some(need)) => need,
        (None, None) if is_they => Need::new(Kinds::OBJECT | Kinds::PLAYER, "stand here"),
        (None, None) => Need::OBJECT,
    }
}

/// Whether "they" before this verb can only be players.
fn is_players_verb(clause: &Clause) -> bool {
    let verb = clause.main_verb();
    let acts_on_object = clause.object.is_some() && verb.action().is_some();
    let is_about_players = matches!(clause.unit(), Some(Unit::Xp | Unit::Points | Unit::Energy | Unit::Power))
        || object_is!(clause, TermKind::ControlOf(_) | TermKind::TheGame | TermKind::Caused(_))
        || matches!(verb, Verb::Give | Verb::Have | Verb::Take)
            && object_is!(clause, TermKind::Noun(Noun { kind: NounKind::Phrase(_), .. }) | TermKind::Time(_));
    let is_own = matches!(
        verb,
        Verb::Do
            | Verb::Conquer
            | Verb::Hold
            | Verb::Control
            | Verb::Own
            | Verb::Pay
            | Verb::Spend
            | Verb::Predict
            | Verb::Skip
            | Verb::Name
            | Verb::Add
            | Verb::Score
            | Verb::Draw
            | Verb::Play
            | Verb::Rechoose
            | Verb::Flip
            | Verb::Roll
            | Verb::Search
            | Verb::Shuffle
    );
    acts_on_object || is_about_players || is_own || matches!(verb, Verb::Defined(verb) if verb.object.is_none())
}
