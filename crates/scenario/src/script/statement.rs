//! What a line of a test says.

use rift_engine::{Deciding, Mode, PlayerId};
use rift_ir::{Action, CardType, Domain, Period, Relation, Resources, Supertype, Zone};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement {
    Given(Given),
    Move(PlayerId, Move),
    Wait(Wait),
    Expect(Check),
    Call { whose: Option<PlayerId>, what: Description, place: Option<Place>, aliases: Vec<String> },
    Proves(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Given {
    Mode(Mode),
    Seed(u64),
    /// What the first coins (`Action::Flip`) or dice will show.
    Results(Action, Vec<i32>),
    Cards {
        player: PlayerId,
        count: u32,
        what: Description,
        aliases: Vec<String>,
        place: Place,
        marks: Vec<Mark>,
    },
    Battlefield {
        index: u8,
        what: Description,
        alias: Option<String>,
        owner: PlayerId,
    },
    Control {
        battlefield: Name,
        player: Option<PlayerId>,
    },
    Pool(PlayerId, Resources),
    Bottomless(PlayerId),
    Points(PlayerId, i32),
    Xp(PlayerId, i32),
    /// A player, or else something on the board, has counters or a status.
    Holds(Holder, Held),
    /// How many blank cards a deck holds.
    DeckSize(PlayerId, Zone, u32),
    Turn(PlayerId),
    NthTurn(PlayerId, u32),
    StartOfTurn(PlayerId),
    StartOfGame,
    Mulligan,
    /// Something that a player did earlier this turn, to cards if there is a description.
    Earlier {
        player: PlayerId,
        action: Action,
        count: u32,
        what: Option<Description>,
    },
    Scored {
        player: PlayerId,
        action: Action,
        battlefield: Name,
    },
}

/// A state that a card is set up in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Holds(Held),
    Exhausted,
    Stunned,
    Transformed,
    Empowered,
    Buffs(u8),
    Damage(i32),
    Owner(PlayerId),
    ChosenChampion,
    JustHidden,
}

/// An action or an answer, with whatever it says about the decisions that follow.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Move {
    /// `None` for an answer.
    pub act: Option<Act>,
    pub to: Option<Name>,
    pub paying: Vec<Payment>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Act {
    Play { card: Name, from: Option<Zone> },
    Activate { source: Name, which: Which },
    Hide { card: Name, at: Name },
    Move { units: Vec<Name>, to: Name },
    Exhaust { count: u32, rune: Name },
    Recycle { count: u32, rune: Name },
    Pass,
    EndTurn,
    Invite,
    Concede,
    Decide(Deciding),
}

/// One written answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Pick(Name),
    /// The next in an order.
    Next(Name),
    Nothing,
    Done,
    /// Counted from 0.
    Mode(u8),
    Number(i32),
    Accept,
    Decline,
    /// Ends a payment by hand, or with a total picks that.
    Pay(Option<Resources>),
    Assign(i32, Name),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Payment {
    /// An optional cost: a keyword's, or the card's own. `nth` counts from 0 among those of its kind.
    Optional { keyword: Option<String>, nth: Option<usize> },
    /// Counted from 0.
    Alternative(usize),
    /// What the total cost is to come to.
    Total(Resources),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    Resolve,
    One,
    Chain,
    Until(PlayerId, Period),
}

/// A way to refer to an object, a player, a location or a word.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Name {
    /// An alias, or else a player, a battlefield or a word of the game.
    Word(String),
    Described {
        whose: Option<PlayerId>,
        what: Box<Description>,
    },
    Base(Option<PlayerId>),
    Ability {
        source: Box<Name>,
        which: Which,
        subject: Option<Box<Name>>,
    },
}

/// One of an object's abilities.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Which {
    Any,
    /// Counted from 0.
    Nth(usize),
    Keyword(String),
}

/// A kind of card: what set-up makes, and what a check counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Description {
    pub states: Vec<State>,
    pub name: Option<String>,
    pub card_type: Option<CardType>,
    pub supertype: Option<Supertype>,
    pub domains: Vec<Domain>,
    pub might: Option<i32>,
    pub bonus: Option<i32>,
    pub tags: Vec<String>,
    /// One ability each.
    pub text: Vec<String>,
    pub cost: Option<Resources>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum State {
    Ready,
    Exhausted,
    Stunned,
    Transformed,
    Buffed,
    Empowered,
    Damaged,
    Mighty,
    Attacking,
    Defending,
    Equipped,
    Attached,
    Facedown,
    Token,
    Gone,
    Uncontrolled,
    Contested,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    At(Name),
    Legend,
    /// Chosen with the deck, besides its starting legend (103.1).
    AdditionalLegend,
    AttachedTo(Name),
    Facedown(Name),
    In(Option<PlayerId>, Zone),
    Top(Zone),
    Bottom(Zone),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Check {
    pub claim: Claim,
    /// Whether the claim must be true.
    pub wanted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Claim {
    Object(Name, Trait),
    Player(PlayerId, Standing),
    ChainSize(Count),
    Turn(PlayerId, Period),
    Showdown { period: Period, at: Option<Name> },
    Over,
    VictoryScore(Count),
    Battlefields(Count),
}

/// What a check can say of an object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trait {
    Damage(Count),
    Might(Count),
    Buffs(Count),
    Holds(Held),
    Attachments(Count),
    Keyword(String, Option<i32>),
    Matches(Description),
    Lies(Place),
    ControlledBy(PlayerId),
    OwnedBy(PlayerId),
    Costs(Resources),
}

/// What a check can say of a player.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Standing {
    Points(Count),
    Xp(Count),
    Holds(Held),
    Has { count: Count, what: Description, place: Option<Place> },
    Pool(Resources),
    Paid(Resources),
    Controls(Name),
    Priority,
    Focus,
    Won,
    Lost,
    Sees(Name),
    Options(Vec<Item>),
    Can(Move),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Count {
    pub relation: Relation,
    pub number: i32,
}

impl Count {
    pub(crate) fn admits(self, actual: i32) -> bool {
        self.relation.holds(actual, self.number)
    }
}

impl Description {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::default() }
    }

    pub(crate) fn of_type(card_type: CardType) -> Self {
        Self { card_type: Some(card_type), ..Self::default() }
    }

    pub(crate) fn in_state(state: State) -> Self {
        Self { states: vec![state], ..Self::default() }
    }
}

impl Given {
    /// The card that the line needs.
    pub(crate) fn description(&self) -> Option<&Description> {
        match self {
            Self::Cards { what, .. } | Self::Battlefield { what, .. } => Some(what),
            Self::Earlier { what, .. } => what.as_ref(),
            _ => None,
        }
    }
}

impl Move {
    /// Every name in it.
    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        let acted_on: Vec<_> = match &self.act {
            Some(Act::Hide { card, at }) => vec![card, at],
            Some(Act::Move { units, to }) => units.iter().chain([to]).collect(),
            act => act.iter().filter_map(Act::object).collect(),
        };
        acted_on.into_iter().chain(&self.to).chain(self.items.iter().filter_map(Item::name))
    }
}

impl Act {
    /// Whether it may add resources, and so may be done when a payment is asked (430.3).
    pub(crate) fn adds(&self) -> bool {
        matches!(self, Self::Activate { .. } | Self::Exhaust { .. } | Self::Recycle { .. })
    }

    /// The card that it is done with, or the first of them.
    pub(crate) fn object(&self) -> Option<&Name> {
        match self {
            Self::Play { card, .. } | Self::Activate { source: card, .. } | Self::Hide { card, .. } => Some(card),
            Self::Exhaust { rune, .. } | Self::Recycle { rune, .. } => Some(rune),
            Self::Move { units, .. } => units.first(),
            Self::Pass | Self::EndTurn | Self::Invite | Self::Concede | Self::Decide(_) => None,
        }
    }
}

impl Item {
    pub(crate) fn name(&self) -> Option<&Name> {
        match self {
            Self::Pick(name) | Self::Next(name) | Self::Assign(_, name) => Some(name),
            _ => None,
        }
    }
}

/// Counters or a status that a set defines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Held {
    /// With no name, counters of every kind.
    Counters(Count, Option<String>),
    Status(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Holder {
    Player(PlayerId),
    Object(Name),
}
