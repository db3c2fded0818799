//! What can be read from a game. These are copies, which stay as they are when the game goes on.

use std::fmt;

use rift_engine::{Answer, Entity, Flags, Game, Held, Location, PlayerId};
use rift_ir::{CardType, Name};

/// One of a game's players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(pub(crate) PlayerId);

/// A question for one player. A large choice is asked one pick at a time.
///
/// It displays in the words of rift's tests, in which seat 0 is "you". The wording may change between versions.
#[derive(Clone, Debug)]
pub struct Decision {
    player: Player,
    prompt: String,
    choices: Vec<Choice>,
    resource_choices: Vec<Choice>,
}

/// One answer to a [`Decision`], which can always be carried through. It displays as that does.
#[derive(Clone, Debug)]
pub struct Choice {
    pub(crate) answer: Answer,
    label: String,
    object: Option<Object>,
}

/// What sort of answer a [`Choice`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChoiceKind {
    /// Passes priority or focus.
    Pass,
    /// Ends the turn.
    EndTurn,
    /// Begins to play a card.
    Play,
    /// Begins to use an ability.
    Activate,
    /// Hides a card.
    Hide,
    /// Begins a standard move, whose units are picked next.
    Move,
    /// Says yes to something optional.
    Accept,
    /// Says no to it.
    Decline,
    /// Picks no more.
    Done,
    /// Picks one of what the decision asks for: an object, a player, a place, a mode, a number and so on.
    Pick,
    /// Exhausts a rune for Energy.
    ExhaustRune,
    /// Recycles a rune for Power.
    RecycleRune,
}

/// A card or a token in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    name: Name,
    might: Option<i32>,
    damage: i32,
    exhausted: bool,
    transformed: bool,
    battlefield: Option<Name>,
    marks: Marks,
}

/// The counters and statuses of a set's own that an object or a player has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub(crate) Vec<Held>);

/// A place where a player has cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zone {
    /// The units, gear, runes and legend that they control.
    Board,
    /// Their hand.
    Hand,
    /// Their Main Deck.
    Deck,
    /// Their trash.
    Trash,
    /// Their banished cards.
    Banishment,
}

impl Player {
    /// The index of the player's deck among those that the game began with.
    pub fn seat(self) -> usize {
        self.0.index()
    }
}

impl Decision {
    pub(crate) fn new<'c>(game: &Game<'c>, decision: &rift_engine::Decision<'c>) -> Self {
        let choices = decision.options.iter().map(|answer| Choice::new(game, *answer)).collect();
        let resource_choices = game.resource_options().into_iter().map(|answer| Choice::new(game, answer)).collect();
        let prompt = rift_scenario::describe_decision(game, decision);
        Self { player: Player(decision.player), prompt, choices, resource_choices }
    }

    /// Who must answer.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The legal answers, of which there is at least one.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The runes and Add abilities that the player may use first, if they have priority or are asked whether to pay.
    /// They are then asked again. Nobody needs these, since costs are paid by themselves.
    pub fn resource_choices(&self) -> &[Choice] {
        &self.resource_choices
    }
}

impl Choice {
    fn new(game: &Game<'_>, answer: Answer) -> Self {
        let id = match answer {
            Answer::Play { card: id }
            | Answer::Hide { card: id, .. }
            | Answer::Activate { source: id, .. }
            | Answer::Ability { source: id, .. }
            | Answer::Assign { unit: id, .. }
            | Answer::ExhaustRune { rune: id }
            | Answer::RecycleRune { rune: id, .. }
            | Answer::Pick(Entity::Object(id) | Entity::Buff(id, _)) => Some(id),
            Answer::Move { to: place } | Answer::Place(place) => game.entity(place).object(),
            _ => None,
        };
        let object = id.map(|id| Object::new(game, game.at(id.slot)));
        Self { answer, label: rift_scenario::describe_answer(game, answer), object }
    }

    /// What sort of answer it is.
    pub fn kind(&self) -> ChoiceKind {
        match self.answer {
            Answer::Pass => ChoiceKind::Pass,
            Answer::EndTurn => ChoiceKind::EndTurn,
            Answer::Play { .. } => ChoiceKind::Play,
            Answer::Activate { .. } => ChoiceKind::Activate,
            Answer::Hide { .. } => ChoiceKind::Hide,
            Answer::Move { .. } => ChoiceKind::Move,
            Answer::Yes => ChoiceKind::Accept,
            Answer::No => ChoiceKind::Decline,
            Answer::Done => ChoiceKind::Done,
            Answer::ExhaustRune { .. } => ChoiceKind::ExhaustRune,
            Answer::RecycleRune { .. } => ChoiceKind::RecycleRune,
            _ => ChoiceKind::Pick,
        }
    }

    /// The card that it plays, uses or picks, or the battlefield that it goes to.
    pub fn object(&self) -> Option<&Object> {
        self.object.as_ref()
    }
}

impl Object {
    pub(crate) fn new(game: &Game<'_>, object: &rift_engine::Object) -> Self {
        let name_of = |object: &rift_engine::Object| game.card(object.card).name;
        let battlefield = object.location.filter(|location| matches!(location, Location::Battlefield(_)));
        Self {
            name: name_of(object),
            might: object.is(CardType::Unit).then_some(object.might),
            damage: object.damage,
            exhausted: object.has(Flags::EXHAUSTED),
            marks: Marks(game.marks(Entity::Object(object.id))),
            transformed: object.is_transformed,
            battlefield: battlefield.and_then(|it| game.entity(it).object()).map(|id| name_of(game.at(id.slot))),
        }
    }

    /// Its name, or that of the card that it is copying.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A unit's Might, with every effect applied.
    pub fn might(&self) -> Option<i32> {
        self.might
    }

    /// The damage marked on it.
    pub fn damage(&self) -> i32 {
        self.damage
    }

    /// Whether it is exhausted.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Whether it shows its back face, whose name and Might it then has.
    pub fn is_transformed(&self) -> bool {
        self.transformed
    }

    /// The name of the battlefield that it is at.
    pub fn battlefield(&self) -> Option<&str> {
        self.battlefield.as_deref()
    }

    /// Its counters and statuses.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }
}

impl Marks {
    /// The name of each kind of counter, and how many there are of it.
    pub fn counters(&self) -> impl Iterator<Item = (&str, i32)> {
        self.0
            .iter()
            .filter_map(|it| if let Held::Counters(name, count) = it { Some((name.as_str(), *count)) } else { None })
    }

    /// The name of each status.
    pub fn statuses(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|it| if let Held::Status(name) = it { Some(name.as_str()) } else { None })
    }
}

impl Zone {
    pub(crate) fn to_ir(self) -> rift_ir::Zone {
        match self {
            Self::Board => rift_ir::Zone::Board,
            Self::Hand => rift_ir::Zone::Hand,
            Self::Deck => rift_ir::Zone::Deck,
            Self::Trash => rift_ir::Zone::Trash,
            Self::Banishment => rift_ir::Zone::Banishment,
        }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.prompt)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}
