use macro_rules_attribute::apply;

use crate::{
    Ability, Action, Amount, CardType, Choice, Cost, CostPart, Domain, EventPattern, Filter, Link, Name, Objects,
    Players, Price, Query, Range, Resources, Selector, Stat, Terms, Var, Words, Zone,
};

/// What a passive ability states.
#[apply(node!)]
pub enum Rule {
    /// Changes objects through the layers (475), for as long as they match. `each` names the object being changed.
    Modify { subject: Objects, each: Option<Var>, changes: Vec<Change> },
    /// "Can't", "don't" and "only" (054). "I don't deal combat damage" forbids `Deal` with `This` in combat, and
    /// "can only play units to their base" forbids `Play` to the other locations.
    Forbid { event: Box<EventPattern> },
    /// "May" and "can". For `Play`, a `to` adds locations and a `from` adds a zone, and a pricing is an alternative
    /// to the cost; for `Hide`, another cost; for `Move`, more routes for the standard move; for `Look`, sight.
    Permit { event: Box<EventPattern>, terms: Box<Terms> },
    /// An applied cost (204.4): `by` must pay to do it. Simultaneous events are bound and paid for together.
    Toll { event: Box<EventPattern>, cost: Cost },
    /// Changes what cards and abilities cost to play (356). `each` names the one being played.
    Cost { of: Objects, each: Option<Var>, component: Option<Component>, change: Box<CostChange> },
    /// An additional cost of playing cards (356.2). When it is paid the card has the abilities in `then`, which is
    /// where "If you do, I enter ready" and "If you do, I cost less" go. Instructions and triggers use
    /// `Condition::Paid`. A choice in the cost is bound before the total cost is worked out.
    /// One with no steps is a plain option: "you may pay [1] less". `per_turn` limits how often it is taken (386.3).
    AdditionalCost { of: Objects, optional: bool, cost: Cost, then: Vec<Ability>, per_turn: Option<u32> },
    /// The optional cost of executing this spell or ability once more (820). In it, `This` is the spell.
    Repeat { cost: Cost },
    /// More of the events that match: Bonus Damage on a `Deal` (712), or additional times for a `Trigger`.
    Bonus { event: Box<EventPattern>, amount: Amount },
    /// The effects of these objects that trigger on `effects` also trigger on `also`.
    AlsoTriggers { of: Objects, effects: Action, also: Action },
    /// These units must be assigned combat damage first or last (467.2.c.6).
    Assign { subject: Objects, order: Order },
    /// This much of the player's damage is lethal to these units (142.4.c).
    Lethal { by: Players, to: Objects, amount: Amount },
    /// Raises a limit that the rules set, or lifts it if there is no amount. `of` says whose limit it is.
    Raise { limit: Limit, of: Option<Selector>, by: Option<Amount> },
    /// The keyword is inactive for the matching `Choose` events (Deflect) or combat `Deal` events (764).
    Ignore {
        #[schemars(with = "String")]
        keyword: Name,
        event: Box<EventPattern>,
    },
    /// Deck-building text: how many copies of this card a deck may hold, with `None` for any number.
    Copies { limit: Option<u32> },
    /// Deck-building text: a deck with this card has this many different legends besides its starting one (103.1).
    Legends { fewest: u32, most: u32 },
    /// As this card is played, its controller may show off what the choice finds (832), which is then
    /// `Selector::ShownOff`. A keyword's definition has no choice, where its parameter goes.
    ShowOff { what: Option<Box<Choice>> },
}

impl Rule {
    /// What can be shown off at all: the cards in your hand, and friendly objects on the board (832.1.c).
    pub fn showable() -> Query {
        let is_own_or_public = vec![Link::Owner.is(Selector::You), Filter::In { zone: Zone::Board }];
        let filters = vec![Filter::Friendly, Filter::Or { filters: is_own_or_public }];
        Query { among: Range::Zones { zones: vec![Zone::Board, Zone::Hand] }, filters }
    }
}

/// A change to an object's characteristics (479).
#[apply(node!)]
pub enum Change {
    /// Of Might, or of an Equipment's bonus. Doubling is an increase by the object's own stat (433.1).
    Increase {
        stat: Stat,
        by: Amount,
        maximum: Option<Amount>,
    },
    Decrease {
        stat: Stat,
        by: Amount,
        minimum: Option<Amount>,
    },
    /// "Increase its Might to 5" (479.4.b).
    RaiseTo {
        might: Amount,
    },
    /// "Its Might becomes 4" (479.2.a).
    SetMight {
        might: Amount,
    },
    /// Keywords and other abilities. In them, `This` is the object that gains them. A keyword's `value` is read where
    /// the change is.
    Gain {
        abilities: Vec<Ability>,
    },
    /// Adds to an Equipment's effect text: "your Equipment each give [Assault]".
    Confer {
        abilities: Vec<Ability>,
    },
    /// Loses a keyword, or with `None` all abilities.
    Lose {
        #[schemars(with = "Option<String>")]
        keyword: Option<Name>,
    },
    /// "Can't have": loses a keyword, and nothing gives it back while this applies (054).
    Bar {
        #[schemars(with = "String")]
        keyword: Name,
    },
    /// Gains abilities or tags that other objects have.
    Borrow {
        what: Borrowed,
        from: Objects,
    },
    /// Becomes a copy (479.1).
    Copy {
        of: Objects,
    },
    Tag {
        #[schemars(with = "String")]
        tag: Name,
    },
    /// Has a status that a set defines.
    Status {
        #[schemars(with = "String")]
        status: Name,
    },
    /// Gains the tag or domain that `Effect::Name` bound.
    Named {
        word: Words,
    },
    /// Gains a type.
    Type {
        is: CardType,
    },
    Domain {
        domain: Domain,
    },
    Control {
        player: Players,
    },
}

#[apply(part!)]
#[derive(Copy)]
pub enum Borrowed {
    Keywords,
    /// Activated abilities with `[E]` in their cost.
    ExhaustAbilities,
    /// The printed rules text.
    Text,
    Tags,
}

/// A part of a total cost that a change is confined to (356.4.c).
#[apply(part!)]
#[derive(Copy)]
pub enum Component {
    OptionalCosts,
    /// The cost of a keyword: Repeat, Accelerate, Equip.
    Keyword {
        #[schemars(with = "String")]
        name: Name,
    },
}

#[apply(part!)]
pub enum CostChange {
    /// The minimum binds only this discount (356.4.e).
    Decrease {
        price: Price,
        minimum: Option<Resources>,
    },
    Increase {
        price: Price,
    },
    Ignoring {
        part: CostPart,
    },
}

#[apply(part!)]
#[derive(Copy)]
pub enum Order {
    First,
    Last,
}

#[apply(part!)]
#[derive(Copy)]
pub enum Limit {
    VictoryScore,
    /// Facedown cards at a battlefield (107.3.b).
    Facedown,
    /// Buffs on a unit (702.3).
    Buffs,
    /// Times that an object can be empowered (442.1.c.1).
    Empowered,
}
