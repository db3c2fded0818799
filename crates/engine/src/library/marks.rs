//! The counters and statuses of a library.

use rift_ir::{
    Ability, Aspect, Card, CardType, Condition, Document, Effect, Filter, MarkDefinition, MarkForm, MarkText, Name,
    Next, Node, Relation, Selector, Stat, Walk, marks_named,
};
use ustr::UstrMap;

use super::{Index, LibraryError};
use crate::object::type_bit;
use crate::{CardId, MarkId, WordId};

#[derive(Debug, Default)]
pub(super) struct MarkIndex<'l> {
    list: Vec<Mark<'l>>,
    ids: UstrMap<MarkId>,
    /// The statuses whose text can apply in a game where no card names any mark.
    ever_present: Vec<MarkId>,
}

/// A counter or a status, ready to play.
#[derive(Debug)]
pub(crate) struct Mark<'l> {
    pub definition: &'l MarkDefinition,
    pub types: u8,
    /// Its text for an object, and for a player. That of a derived status is under its condition.
    pub object_card: CardId,
    pub player_card: CardId,
    /// The other marks that can matter once it does.
    pub brings: Vec<MarkId>,
    /// How many more instructions give it to their own side than to the enemy.
    pub favour: i32,
}

impl MarkId {
    /// Buffs are counters too (702), though an object keeps their number itself.
    pub(crate) const BUFF: Self = Self(u16::MAX);
}

const BUFF: &str = "Buff";

impl Mark<'_> {
    pub fn is_derived(&self) -> bool {
        self.definition.form == MarkForm::Derived
    }

    pub fn has_text(&self) -> bool {
        self.definition.texts().any(|text| !text.abilities.is_empty())
    }
}

/// Two cards for each mark: its text for objects, and its text for players.
pub(super) fn cards(document: &Document) -> Vec<Card> {
    let card = |name: Name, text: MarkText| Card {
        name,
        supertype: None,
        types: Vec::new(),
        domains: Vec::new(),
        cost: None,
        might: None,
        bonus: None,
        tags: Vec::new(),
        abilities: match text.condition {
            Some(condition) => vec![Ability::While { condition, abilities: text.abilities, otherwise: Vec::new() }],
            None => text.abilities,
        },
        effect: Vec::new(),
        back: None,
    };
    let texts = |mark: &MarkDefinition| {
        [mark.objects.clone(), mark.players.clone().unwrap_or_default()].map(|text| card(mark.name, text))
    };
    document.marks.iter().flat_map(texts).collect()
}

impl<'l> Index<'l> {
    /// Indexes the marks, once all cards and tokens have been.
    pub(super) fn add_marks(&mut self, document: &'l Document, cards: &'l [Card]) -> Result<(), LibraryError> {
        self.add_word(BUFF.into(), None);
        for (definition, texts) in document.marks.iter().zip(cards.chunks(2)) {
            let first = self.definitions.len();
            for card in texts {
                let id = u16::try_from(self.definitions.len()).map_err(|_| LibraryError::TooManyCards)?;
                let defined = self.define(card, CardId(id), document.cards.len())?;
                self.definitions.push(defined);
            }
            self.add_word(definition.name, None::<Aspect>);
            self.marks.ids.insert(definition.name, MarkId(self.marks.list.len() as u16));
            self.marks.list.push(Mark {
                definition,
                types: definition.on.iter().fold(0, |set, &card_type| set | type_bit(card_type)),
                object_card: CardId(first as u16),
                player_card: CardId(first as u16 + 1),
                brings: Vec::new(),
                favour: 0,
            });
        }
        for number in 0..self.definitions.len() {
            let card = self.definitions[number].card;
            self.definitions[number].marks = self.named_by(card.name, card)?;
        }
        for (definition, number) in document.marks.iter().zip(0..) {
            self.link_mark(definition, MarkId(number))?;
        }
        if !document.marks.is_empty() {
            self.weigh_marks(document);
        }
        match rift_ir::circular_statuses(&document.marks).first() {
            Some(&status) => Err(LibraryError::CircularStatus { status }),
            None => Ok(()),
        }
    }

    fn weigh_marks(&mut self, document: &Document) {
        let has = |who: &Selector, side: Filter| who.contains_node(|it| matches!(it, Node::Filter(it) if *it == side));
        document.walk(&mut |node| {
            let (who, mark): (&Selector, _) = match node {
                Node::Effect(Effect::PutCounters { on: who, .. } | Effect::Become { subject: who, .. }) => {
                    (who, node.mark())
                }
                Node::Effect(Effect::By { players, effect, .. }) if effect.holders().is_some() => {
                    (players, Node::Effect(effect).mark())
                }
                _ => return Next::Descend,
            };
            let is_own = matches!(who, Selector::This | Selector::You) || has(who, Filter::Friendly);
            if let Some(id) = mark.and_then(|name| self.mark_id(name)) {
                self.marks.list[usize::from(id.0)].favour += i32::from(is_own) - i32::from(has(who, Filter::Enemy));
            }
            Next::Descend
        });
    }

    fn link_mark(&mut self, definition: &MarkDefinition, id: MarkId) -> Result<(), LibraryError> {
        let named = self.named_by(definition.name, definition)?;
        self.marks.list[usize::from(id.0)].brings.extend(named);
        if !self.mark(id).is_derived() || !self.mark(id).has_text() {
            return Ok(());
        }
        // Its text applies whether or not a card names it, but not before the marks that it follows from exist.
        let conditions = || definition.texts().filter_map(|text| text.condition.as_ref());
        if conditions().all(|condition| self.needs_marks(condition)) {
            for needed in conditions().flat_map(marks_named).filter_map(|name| self.mark_id(name)).collect::<Vec<_>>() {
                self.marks.list[usize::from(needed.0)].brings.push(id);
            }
        } else {
            self.marks.ever_present.push(id);
        }
        Ok(())
    }

    /// Whether a condition is plainly false of a holder with no named counter and no given status.
    fn needs_marks(&self, condition: &Condition) -> bool {
        let is_needy = |filter: &Filter| match filter {
            Filter::Stat { stat: Stat::Counters { of }, is } => {
                let is_positive = matches!(is.amount, rift_ir::Amount::Number { value: 1.. });
                of.name().is_some() && is_positive && matches!(is.relation, Relation::AtLeast | Relation::Exactly)
            }
            Filter::Marked { status } => self.mark_id(*status).is_some_and(|id| !self.mark(id).is_derived()),
            _ => false,
        };
        match condition {
            Condition::Is { subject: Selector::This | Selector::You, filters } => filters.iter().any(is_needy),
            Condition::And { conditions } => conditions.iter().any(|it| self.needs_marks(it)),
            Condition::Or { conditions } => conditions.iter().all(|it| self.needs_marks(it)),
            _ => false,
        }
    }

    /// The marks that some IR names, itself or in the tokens that it makes.
    fn named_by(&self, card: Name, part: &impl Walk) -> Result<Vec<MarkId>, LibraryError> {
        let (mut names, mut tokens) = (Vec::new(), Vec::new());
        note_names(part, &mut names, &mut tokens);
        let mut next = 0;
        while let Some(&token) = tokens.get(next) {
            next += 1;
            self.token(token).into_iter().for_each(|id| note_names(self.card(id), &mut names, &mut tokens));
        }
        names.into_iter().map(|mark| self.mark_id(mark).ok_or(LibraryError::UnknownMark { card, mark })).collect()
    }

    pub fn marks(&self) -> impl Iterator<Item = (MarkId, &'l MarkDefinition)> {
        self.mark_ids().map(|id| (id, self.mark(id).definition))
    }

    pub fn mark_id(&self, name: Name) -> Option<MarkId> {
        self.marks.ids.get(&name).copied()
    }

    pub(crate) fn mark(&self, id: MarkId) -> &Mark<'l> {
        &self.marks.list[usize::from(id.0)]
    }

    /// The definition of a mark, unless it is the buff.
    pub fn mark_definition(&self, id: MarkId) -> Option<&'l MarkDefinition> {
        self.marks.list.get(usize::from(id.0)).map(|mark| mark.definition)
    }

    pub fn mark_name(&self, id: MarkId) -> Name {
        self.mark_definition(id).map_or_else(|| BUFF.into(), |definition| definition.name)
    }

    /// The texts of a mark as they are played, which is where a trace's parts of them are.
    pub fn mark_cards(&self, id: MarkId) -> [&'l Card; 2] {
        [self.mark(id).object_card, self.mark(id).player_card].map(|card| self.card(card))
    }

    pub(crate) fn mark_word(&self, id: MarkId) -> Option<WordId> {
        self.word_id(self.mark_name(id))
    }

    pub(crate) fn mark_ids(&self) -> impl Iterator<Item = MarkId> + use<> {
        (0..self.marks.list.len() as u16).map(MarkId)
    }

    pub(crate) fn ever_present_marks(&self) -> &[MarkId] {
        &self.marks.ever_present
    }

    pub(crate) fn is_counter(&self, id: MarkId) -> bool {
        self.mark_definition(id).is_none_or(MarkDefinition::is_counter)
    }

    pub(crate) fn is_on_runes(&self, id: MarkId) -> bool {
        self.mark(id).types & type_bit(CardType::Rune) != 0
    }
}

fn note_names(part: &impl Walk, marks: &mut Vec<Name>, tokens: &mut Vec<Name>) {
    part.walk(&mut |node| {
        marks.extend(node.mark().filter(|name| !marks.contains(name)));
        if let Node::Effect(
            Effect::PlayToken { token, .. } | Effect::Create { token, .. } | Effect::Replace { token: Some(token), .. },
        ) = node
            && !tokens.contains(token)
        {
            tokens.push(*token);
        }
        Next::Descend
    });
}
