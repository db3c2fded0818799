//! Compiled cards, indexed for play. A library is immutable, and any number of games share one.

mod actions;
mod marks;
mod plan;
mod program;
mod reads;
mod round;
mod zones;

use rift_ir::{
    Ability, Aspect, Card, CardType, Choice, Cost, Document, Domain, Effect, KeywordRule, Name, Next, Node, Pricing,
    Query, Rule, Selector, Trigger, Walk,
};
use rustc_hash::FxHashMap;
use self_cell::self_cell;
use thiserror::Error;
use ustr::UstrMap;

use crate::fast_path::{BoardQuery, hints};
pub(crate) use actions::Actions;
pub(crate) use hints::{Bearing, SHELVES, Summary};
pub(crate) use plan::{Ask, CostPlan, Guard, Planned, Spent};
pub(crate) use program::{Class, Kind, Leaf, LeafId, Program, cheapens, names_this};
pub(crate) use reads::{Reads, is_about_played_cards, may_be_rune};
pub(crate) use round::Round;

pub(crate) use crate::keywords::keyword;
use crate::object::{domain_bit, tag_bit, type_bit};
use crate::play::ResourceCost;
use crate::{CardId, KeywordId, WordId};

/// The cards that games are played with.
pub struct Library(Indexed);

self_cell!(
    struct Indexed {
        owner: Owned,
        #[covariant]
        dependent: Index,
    }
);

struct Owned {
    document: Document,
    /// The texts of its counters and statuses, as cards that are in no zone.
    mark_cards: Vec<Card>,
}

/// Why a document cannot be played.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum LibraryError {
    #[error("there are more than {} cards and tokens", u16::MAX)]
    TooManyCards,
    #[error("\"{card}\" makes a \"{token}\" token, which is not defined")]
    UnknownToken { card: Name, token: Name },
    #[error("\"{card}\" names the counter or status \"{mark}\", which is not defined")]
    UnknownMark { card: Name, mark: Name },
    #[error("the status \"{status}\" follows from itself")]
    CircularStatus { status: Name },
    #[error("\"{card}\" has more than {} things to refer to", rift_ir::Var::LIMIT)]
    TooManyVariables { card: Name },
}

/// What the engine has worked out about a library's cards.
#[derive(Debug, Default)]
pub struct Index<'l> {
    definitions: Vec<Definition<'l>>,
    /// How many of those are cards and tokens. The back faces follow them.
    fronts: usize,
    cards: UstrMap<CardId>,
    tokens: UstrMap<CardId>,
    keywords: Vec<Name>,
    keyword_ids: UstrMap<KeywordId>,
    marks: marks::MarkIndex<'l>,
    words: Vec<(Name, Option<Aspect>)>,
    word_ids: UstrMap<WordId>,
    /// The abilities that effects give or establish, by the address of their list.
    programs: FxHashMap<usize, Program<'l>>,
    /// Reflexive triggers, by address.
    reflexives: FxHashMap<usize, Leaf<'l>>,
    /// The costs that effects let cards be played for, by address.
    costs: FxHashMap<usize, CostPlan<'l>>,
    /// The choices in each instruction's own parts, by its address.
    choices: FxHashMap<usize, Box<[&'l Choice]>>,
    /// The queries of the board, by address.
    board_queries: FxHashMap<usize, BoardQuery<'l>>,
    /// The actions that some token looks back at.
    pub(crate) token_history: Actions,
    pub(crate) token_history_of_game: Actions,
    /// Whether some card waits for the Nth play.
    pub(crate) counts_plays: bool,
    /// How many leaves have been numbered.
    leaves: u32,
}

/// A card or token, ready to play.
#[derive(Debug)]
pub(crate) struct Definition<'l> {
    pub id: CardId,
    pub card: &'l Card,
    pub is_token: bool,
    pub back: Option<CardId>,
    /// Whether it can copy a spell or an ability.
    pub copies_items: bool,
    /// Whether it is a rune card with nothing but a domain.
    pub is_basic_rune: bool,
    pub tags: u16,
    pub types: u8,
    pub domains: u8,
    pub might: i32,
    pub cost: ResourceCost,
    pub text: Program<'l>,
    pub effect: Program<'l>,
    /// The actions whose history it looks back at.
    pub history: Actions,
    /// Those that it counts over the whole game.
    pub history_of_game: Actions,
    /// Whether it asks what a spell or ability chooses.
    pub reads_targets: bool,
    /// Whether it can let cards be played from zones that they usually cannot be.
    pub opens_zones: bool,
    pub names_mights: bool,
    /// The counters and statuses that it, or a token that it makes, names.
    pub marks: Vec<crate::MarkId>,
}

impl Library {
    /// Indexes a document's cards and tokens.
    pub fn new(document: Document) -> Result<Self, LibraryError> {
        let owned = Owned { mark_cards: marks::cards(&document), document };
        Indexed::try_new(owned, |owned| Index::new(&owned.document, &owned.mark_cards)).map(Self)
    }

    pub fn document(&self) -> &Document {
        &self.0.borrow_owner().document
    }

    pub fn index(&self) -> &Index<'_> {
        self.0.borrow_dependent()
    }

    /// The card of this name, or else the token.
    pub fn find(&self, name: &str) -> Option<CardId> {
        self.index().cards.get(&Name::from_existing(name)?).copied().or_else(|| self.find_token(name))
    }

    pub fn find_token(&self, name: &str) -> Option<CardId> {
        self.index().token(Name::from_existing(name)?)
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Library").field("cards", &self.document().cards.len()).finish_non_exhaustive()
    }
}

impl<'l> Index<'l> {
    fn new(document: &'l Document, mark_cards: &'l [Card]) -> Result<Self, LibraryError> {
        let mut index = Self::default();
        index.add_ruled_keywords(document);
        CardType::ALL.iter().for_each(|card_type| index.add_word(card_type.word().into(), Some(Aspect::Type)));
        Domain::ALL.iter().for_each(|domain| index.add_word(domain.word().into(), Some(Aspect::Domain)));
        let all = || document.cards.iter().chain(&document.tokens);
        all().flat_map(|card| &card.tags).for_each(|&tag| index.add_word(tag, Some(Aspect::Tag)));
        for (number, card) in all().enumerate() {
            let id = CardId(number.try_into().map_err(|_| LibraryError::TooManyCards)?);
            if number < document.cards.len() {
                index.cards.insert(card.name, id);
                index.add_word(card.name, Some(Aspect::Name));
            } else {
                index.tokens.insert(card.name, id);
            }
        }
        for (number, card) in all().enumerate() {
            let definition = index.define(card, CardId(number as u16), document.cards.len())?;
            if definition.is_token {
                index.token_history |= definition.history;
                index.token_history_of_game |= definition.history_of_game;
            }
            index.definitions.push(definition);
        }
        index.fronts = index.definitions.len();
        for (front, back) in all().enumerate().filter_map(|(front, card)| Some((front, card.back.as_deref()?))) {
            let id = CardId(index.definitions.len().try_into().map_err(|_| LibraryError::TooManyCards)?);
            back.tags.iter().for_each(|&tag| index.add_word(tag, Some(Aspect::Tag)));
            index.add_word(back.name, Some(Aspect::Name));
            let definition = index.define(back, id, document.cards.len())?;
            index.definitions[front].back = Some(id);
            index.definitions.push(Definition { is_token: index.definitions[front].is_token, ..definition });
        }
        index.add_marks(document, mark_cards)?;
        Ok(index)
    }

    fn define(&mut self, card: &'l Card, id: CardId, cards: usize) -> Result<Definition<'l>, LibraryError> {
        let mut nodes = Vec::new();
        card.walk(&mut |node| {
            nodes.push(node);
            Next::Descend
        });
        for &node in &nodes {
            self.declare(card, node)?;
        }
        for &node in &nodes {
            self.index_nested(node);
        }
        let domains = card.domains.iter().fold(0, |set, &domain| set | domain_bit(domain));
        Ok(Definition {
            id,
            card,
            is_token: id.index() >= cards,
            back: None,
            copies_items: nodes
                .iter()
                .any(|node| matches!(node, Node::Effect(Effect::Perform { action: rift_ir::Action::Copy, .. }))),
            is_basic_rune: id.index() < cards
                && card.types == [CardType::Rune]
                && card.abilities.is_empty()
                && card.tags.is_empty()
                && card.supertype.is_none(),
            types: card.types.iter().fold(0, |set, &card_type| set | type_bit(card_type)),
            tags: card.tags.iter().fold(0, |set, &tag| set | tag_bit(tag)),
            domains,
            might: card.might.unwrap_or(0),
            cost: card.cost.as_ref().map(|cost| ResourceCost::of(cost, domains)).unwrap_or_default(),
            text: Program::new(&card.abilities, self),
            effect: Program::new(&card.effect, self),
            history: nodes.iter().fold(Actions::default(), |set, &node| set | reads::history(node)),
            history_of_game: nodes.iter().fold(Actions::default(), |set, &node| set | reads::history_of_game(node)),
            reads_targets: nodes.iter().any(|&node| hints::is_targets(node)),
            marks: Vec::new(),
            names_mights: nodes.iter().any(|&node| reads::names_a_might(node)),
            opens_zones: nodes
                .iter()
                .any(|node| matches!(node, Node::Rule(Rule::Permit { event, .. }) if opens_zone(event))),
        })
    }

    /// Takes note of the names in a node, and checks that it can be played.
    fn declare(&mut self, card: &Card, node: Node) -> Result<(), LibraryError> {
        match node {
            Node::Ability(Ability::Keyword { name, .. })
            | Node::Condition(rift_ir::Condition::Keyword { name, .. }) => self.add_keyword(*name),
            Node::Effect(Effect::Name { options, .. }) => options.iter().for_each(|&word| self.add_word(word, None)),
            Node::Effect(Effect::Vote { options, .. }) => {
                options.iter().for_each(|ballot| self.add_word(ballot.word, None));
            }
            Node::Effect(
                Effect::PlayToken { token, .. }
                | Effect::Create { token, .. }
                | Effect::Replace { token: Some(token), .. },
            ) if !self.tokens.contains_key(token) => {
                return Err(LibraryError::UnknownToken { card: card.name, token: *token });
            }
            Node::EventPattern(event) => self.counts_plays |= event.action == rift_ir::Action::Play && event.is_nth(),
            Node::Var(var) if var.0 >= rift_ir::Var::LIMIT => {
                return Err(LibraryError::TooManyVariables { card: card.name });
            }
            _ => {}
        }
        Ok(())
    }

    fn index_nested(&mut self, node: Node<'l>) {
        if let Node::Effect(effect) = node {
            self.choices.insert(std::ptr::from_ref(effect).addr(), crate::Game::choices_in(effect).into_boxed_slice());
        }
        match node {
            Node::Change(rift_ir::Change::Gain { abilities } | rift_ir::Change::Confer { abilities })
            | Node::Effect(Effect::Establish { abilities, .. } | Effect::PlayToken { gains: abilities, .. })
            | Node::Rule(Rule::AdditionalCost { then: abilities, .. })
                if !abilities.is_empty() =>
            {
                let program = Program::new(abilities, self);
                self.programs.insert(abilities.as_ptr().addr(), program);
            }
            Node::Selector(Selector::All { query }) | Node::Choice(Choice { query, .. }) => {
                self.board_queries.extend(BoardQuery::of(query).map(|it| (std::ptr::from_ref(query).addr(), it)));
            }
            Node::Effect(Effect::Reflexive { trigger }) => {
                let leaf = Leaf::reflexive(trigger, self);
                self.reflexives.insert(std::ptr::from_ref::<Trigger>(trigger).addr(), leaf);
            }
            Node::Effect(Effect::Play { terms, .. }) => {
                if let Some(Pricing::For { cost }) = &terms.pricing {
                    self.costs.insert(std::ptr::from_ref(cost).addr(), CostPlan::new(cost));
                }
            }
            _ => {}
        }
    }

    /// A keyword that carries a rule by including another is not that rule's own. With none, the id has the rule's name.
    fn add_ruled_keywords(&mut self, document: &Document) {
        let mut names = [None; keyword::RULES.len()];
        let mut note = |name: Name, rule: Option<KeywordRule>, expansion: &[Ability]| {
            let index = keyword::RULES.iter().position(|it| Some(*it) == rule);
            if let Some(index) = index.filter(|_| expansion.iter().all(|it| it.keyword_rule() != rule)) {
                names[index].get_or_insert(name);
            }
        };
        document.keywords.iter().for_each(|it| note(it.name, it.rule, &it.expansion));
        document.walk(&mut |node| {
            if let Node::Ability(Ability::Keyword { name, rule, expansion, .. }) = node {
                note(*name, *rule, expansion);
            }
            Next::Descend
        });
        for ((name, rule), id) in names.into_iter().zip(keyword::RULES).zip(0..) {
            self.keywords.push(name.unwrap_or_else(|| rule.word().into()));
            self.keyword_ids.extend(name.map(|name| (name, KeywordId(id))));
        }
    }

    fn add_keyword(&mut self, name: Name) {
        self.keyword_ids.entry(name).or_insert_with(|| {
            self.keywords.push(name);
            KeywordId(self.keywords.len() as u32 - 1)
        });
    }

    fn next_leaf(&mut self) -> LeafId {
        self.leaves += 1;
        LeafId(self.leaves)
    }

    fn add_word(&mut self, word: Name, aspect: Option<Aspect>) {
        self.word_ids.entry(word).or_insert_with(|| {
            self.words.push((word, aspect));
            WordId(self.words.len() as u32 - 1)
        });
    }

    /// The cards, without the tokens.
    pub fn cards(&self) -> impl Iterator<Item = (CardId, &'l Card)> {
        self.definitions[..self.fronts]
            .iter()
            .filter(|it| !it.is_token)
            .map(|definition| (definition.id, definition.card))
    }

    pub fn tokens(&self) -> impl Iterator<Item = (CardId, &'l Card)> {
        self.definitions[..self.fronts]
            .iter()
            .filter(|it| it.is_token)
            .map(|definition| (definition.id, definition.card))
    }

    /// The printed face that an object shows.
    #[inline]
    pub(crate) fn face_up(&self, object: &crate::Object) -> &Definition<'l> {
        let front = self.definition(object.printed);
        if object.is_transformed { front.back.map_or(front, |back| self.definition(back)) } else { front }
    }

    pub fn card(&self, id: CardId) -> &'l Card {
        self.definition(id).card
    }

    pub fn token(&self, name: Name) -> Option<CardId> {
        self.tokens.get(&name).copied()
    }

    pub fn word(&self, id: WordId) -> Name {
        self.words[id.0 as usize].0
    }

    pub fn word_id(&self, word: Name) -> Option<WordId> {
        self.word_ids.get(&word).copied()
    }

    /// Whether a word is the name of a card of this type.
    pub(crate) fn names_card_of(&self, word: WordId, is: CardType) -> bool {
        let card = self.cards.get(&self.words[word.0 as usize].0);
        card.is_some_and(|&card| self.definition(card).card.types.contains(&is))
    }

    /// Every name, tag, type or domain that exists, and so may be named (762, 763).
    pub(crate) fn words(&self, aspect: Aspect) -> impl Iterator<Item = WordId> {
        let numbered = self.words.iter().zip(0..);
        numbered.filter(move |((_, of), _)| *of == Some(aspect)).map(|(_, number)| WordId(number))
    }

    #[inline]
    pub(crate) fn definition(&self, id: CardId) -> &Definition<'l> {
        &self.definitions[id.index()]
    }

    /// A keyword that no card has, has no id.
    pub(crate) fn keyword(&self, name: Name) -> Option<KeywordId> {
        self.keyword_ids.get(&name).copied()
    }

    pub(crate) fn keyword_name(&self, id: KeywordId) -> Name {
        self.keywords[id.0 as usize]
    }

    pub(crate) fn keywords(&self) -> impl Iterator<Item = (KeywordId, Name)> {
        (0..).map(KeywordId).zip(self.keywords.iter().copied())
    }

    /// The abilities in a list that a card of this library gives or establishes.
    pub(crate) fn leaves(&self, abilities: &[Ability]) -> &[Leaf<'l>] {
        self.programs.get(&abilities.as_ptr().addr()).map_or(&[], |program| &program.leaves)
    }

    #[inline]
    pub(crate) fn choices(&self, effect: &Effect) -> Option<&[&'l Choice]> {
        self.choices.get(&std::ptr::from_ref(effect).addr()).map(|choices| &**choices)
    }

    #[inline]
    pub(crate) fn board_query(&self, query: &Query) -> Option<&BoardQuery<'l>> {
        self.board_queries.get(&std::ptr::from_ref(query).addr())
    }

    pub(crate) fn cost_plan(&self, cost: &Cost) -> Option<&CostPlan<'l>> {
        self.costs.get(&std::ptr::from_ref(cost).addr())
    }

    pub(crate) fn reflexive(&self, trigger: &Trigger) -> Option<&Leaf<'l>> {
        self.reflexives.get(&std::ptr::from_ref(trigger).addr())
    }
}

fn opens_zone(permitted: &rift_ir::EventPattern) -> bool {
    permitted.action == rift_ir::Action::Play && permitted.from.is_some()
}
