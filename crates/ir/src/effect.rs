use macro_rules_attribute::apply;

use crate::{
    Ability, Action, ActionText, Amount, Aspect, Binding, CardType, Change, Choice, Condition, Cost, Duration,
    Locations, Meter, Name, Next, Node, Objects, Order, OwnAction, Players, Price, Resources, Selector, Spending,
    Status, Terms, Trigger, Var, Walk, Zone,
};

/// Instructions (135.2.b). The performer carries them out: the controller, unless `By` names another player.
#[apply(node!)]
pub enum Effect {
    // Structure.
    /// One after another. It never holds just one effect, nor another sequence.
    Sequence {
        effects: Vec<Effect>,
    },
    /// Actions whose objects are all found first, and which then happen as one (370.1.a.2): "move me to its location
    /// and it to my original location". In a `ForEach` of damage among them, every round is part of that one: "they
    /// deal damage equal to their Mights to each other".
    Together {
        effects: Vec<Effect>,
    },
    /// When the condition is `Paid` or a dependent keyword, only the branch that applies has its targets chosen.
    If {
        condition: Condition,
        then: Box<Effect>,
        otherwise: Option<Box<Effect>>,
    },
    /// The performer decides on resolution.
    May {
        effect: Box<Effect>,
    },
    /// "X to Y": the performer may pay a cost on resolution (204.3.a), and if it is paid in full the effect happens.
    Costed {
        cost: Cost,
        effect: Box<Effect>,
    },
    /// "Y unless they X". Every payer is asked in turn order, and the effect happens unless enough of them paid.
    Unless {
        payers: Players,
        needs: Payers,
        cost: Cost,
        effect: Box<Effect>,
    },
    /// "X or Y": the performer picks one on resolution.
    Either {
        options: Vec<Effect>,
    },
    /// A list of modes, of which `count` are chosen at finalization (355.3).
    Modes {
        count: u32,
        /// How few may be chosen, if not just `count`: "one or both", "up to two".
        fewest: Option<u32>,
        /// For how long a mode that was chosen cannot be chosen again: this turn, or indefinitely.
        fresh: Option<Duration>,
        modes: Vec<Effect>,
    },
    /// Each of the players in turn order performs the effect, and is `Performer` in it. Afterwards, a variable bound
    /// inside holds what it held for all of them.
    By {
        players: Players,
        first: Option<FirstPlayer>,
        effect: Box<Effect>,
    },
    /// The effect once for each thing, which is bound to `var`. Variables bound inside gather as in `By`.
    ForEach {
        each: Selector,
        var: Var,
        effect: Box<Effect>,
    },
    Times {
        times: Amount,
        effect: Box<Effect>,
    },
    /// Binds what the effect really does, as it does it: "if you do", "this way", "that much". `Role::Subject` is what
    /// was acted on, chosen or made, or the performer if the action has no object.
    Record {
        effect: Box<Effect>,
        binds: Vec<Binding>,
    },
    /// Keeps a variable on this card, for `Selector::Linked`.
    Remember {
        var: Var,
    },
    /// "Do this:" puts a new ability on the chain (387). With events, as in "if this kills it, do this:", it does so
    /// for each one that happens up to the end of the cleanup after this resolution.
    Reflexive {
        trigger: Box<Trigger>,
    },
    /// A delayed trigger, replacement or passive (390), which sees the variables bound so far. With `uses` it ends
    /// after triggering, replacing or permitting that often: "the next time".
    Establish {
        abilities: Vec<Ability>,
        duration: Duration,
        uses: Option<u32>,
    },
    /// The instructions in the expansion of one of a spell's keywords, where the keyword stands among the spell's own.
    OfKeyword {
        #[schemars(with = "String")]
        name: Name,
        effect: Box<Effect>,
    },
    /// Where a cost or effect parameter goes. It occurs only in the definition of a keyword or an action.
    Parameter,
    /// Where the effect goes, in a definition that has a cost too.
    SecondParameter,

    // Choices.
    /// Makes the choices in the selector, and nothing else.
    Choose {
        what: Selector,
    },
    /// The performer names a card, tag, type or domain (759), among `options` if there are any.
    Name {
        aspect: Aspect,
        #[schemars(with = "Vec<String>")]
        options: Vec<Name>,
        /// Of a card's name: only cards of this type can be named.
        of_type: Option<CardType>,
        var: Var,
    },
    /// Each player in turn order picks one of the words. A word's variable holds the players who picked it.
    Vote {
        players: Players,
        options: Vec<Ballot>,
    },
    /// The performer makes new choices for a spell or ability (750).
    Rechoose {
        item: Objects,
        /// "New targets": the modes stay as they are.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        keeps_modes: bool,
    },

    // Game actions (414-445).
    /// Performs a plain action (see `ActionFacts::is_plain`) on objects. "Draw 2" draws the `Top` of the performer's
    /// deck, and buffs to spend are selected from `Range::Buffs`.
    Perform {
        action: Action,
        objects: Objects,
    },
    /// Does an action that a set defines: one event for each object, or just one if it has none. The text is carried
    /// out for each event that is not stopped or replaced, and abilities then see those events together.
    Act {
        verb: OwnAction,
        objects: Option<Selector>,
        amount: Option<Amount>,
        text: Box<ActionText>,
    },
    /// Returns or puts cards into their owners' zone. In a deck they go first, where the performer orders several, or
    /// last, which is not a recycle.
    Put {
        cards: Objects,
        zone: Zone,
        order: Option<Order>,
    },
    /// Puts a card into its owner's Main Deck under so many cards, or under all if there are fewer.
    Bury {
        card: Objects,
        under: u32,
    },
    Predict {
        count: Amount,
    },
    Channel {
        count: Amount,
        status: Option<Status>,
    },
    /// Hides a card at a battlefield at no cost.
    Hide {
        cards: Objects,
        at: Locations,
    },
    /// Deals damage to each unit. The source is the spell or ability, unless units are named (418.6).
    Deal {
        source: Option<Objects>,
        amount: Amount,
        to: Objects,
    },
    /// Deals the damage that is being replaced to these units. It keeps its amount, its source and the player
    /// responsible for it (375).
    Redirect {
        to: Objects,
    },
    /// Damage divided on resolution among the targets, of which there are no more than the amount (355.14).
    Split {
        source: Option<Objects>,
        amount: Amount,
        among: Objects,
    },
    Move {
        units: Objects,
        to: Locations,
    },
    Attach {
        cards: Objects,
        to: Objects,
    },
    /// Pays an Equipment's Equip cost, less a discount, to attach it (821.1.c).
    Equip {
        equipment: Objects,
        less: Resources,
        to: Objects,
    },
    /// Counters chain items. A countered card goes to `to` if that is given, else to the trash.
    Counter {
        items: Objects,
        to: Option<Zone>,
    },
    /// Puts cards on the chain, to be finalized after this resolution (354.3).
    Play {
        cards: Objects,
        arrival: Box<Arrival>,
        terms: Box<Terms>,
    },
    /// Plays tokens. `gains` is what they are given beyond their definition (184.3).
    PlayToken {
        count: Amount,
        #[schemars(with = "String")]
        token: Name,
        gains: Vec<Ability>,
        arrival: Box<Arrival>,
    },
    /// Adds a token to the board without playing it (440).
    Create {
        #[schemars(with = "String")]
        token: Name,
        at: Option<Locations>,
    },
    /// The performer picks one of the further legends of their deck (`Rule::Legends`) that does not exist yet, and
    /// creates it in their Legend Zone. It ceases to exist when the duration ends (440.3.b, 440.3.c).
    AddLegend {
        duration: Duration,
    },
    /// Replaces objects with a token, or with `None` swaps back what they replaced (439).
    Replace {
        objects: Objects,
        #[schemars(with = "Option<String>")]
        token: Option<Name>,
    },
    /// Changes the objects that match now, by amounts fixed now (479.4.b). `each` names the object being changed.
    /// A duration that reads it is tested for each object by itself: "give two units +2 until they move".
    Give {
        to: Objects,
        each: Option<Var>,
        changes: Vec<Change>,
        duration: Duration,
    },
    /// Swaps the Might of two units (434).
    Swap {
        units: Objects,
        duration: Duration,
    },
    /// Ends the effects that give the performer control of these.
    Release {
        objects: Objects,
    },
    /// Triggers these objects' effects for an action as if it had happened (383.4.g).
    Trigger {
        effects: Action,
        of: Objects,
    },
    Add {
        price: Price,
        only: Option<Box<Spending>>,
    },
    /// Outside a cost, the performer may decline (445.2).
    Pay {
        price: Price,
    },
    /// "Gain 1 point", "score 1 point" and "gain 2 XP".
    Gain {
        meter: Meter,
        amount: Amount,
    },
    /// "Lose 1 point" and "spend 2 XP".
    Lose {
        meter: Meter,
        amount: Amount,
    },
    /// Puts counters on holders. With `CounterKind::Any`, each gets that many of every kind that it has.
    PutCounters {
        of: crate::CounterKind,
        amount: Amount,
        on: crate::Holders,
        spread: crate::Spread,
    },
    /// Puts on each holder as many as it has (433).
    DoubleCounters {
        of: crate::CounterKind,
        on: crate::Holders,
    },
    /// Takes counters off holders: all of them if there is no amount. The performer picks which (742.1), and picks an
    /// `Amount::Any` within the limit.
    TakeCounters {
        of: crate::CounterKind,
        amount: Option<Amount>,
        limit: Option<crate::Comparison>,
        from: crate::Holders,
        spread: crate::Spread,
        fate: crate::Fate,
    },
    /// Gives a status, for as long as its definition says unless there is a duration.
    Become {
        subject: crate::Holders,
        #[schemars(with = "String")]
        status: Name,
        duration: Option<Duration>,
    },
    /// Ends a status that was given.
    Cease {
        subject: crate::Holders,
        #[schemars(with = "String")]
        status: Name,
    },
    /// The performer takes a turn after this one (735).
    ExtraTurn,
    WinGame,
    LoseGame,

    // House rules, which `docs/house-rules.md` states.
    /// Each coin is one event.
    Flip {
        coins: Amount,
    },
    /// One coin after another, for as long as they are heads.
    FlipUntilTails,
    Roll {
        dice: Amount,
        sides: u32,
    },
    /// Carries out one of the options, each of which is as likely as any other.
    AtRandom {
        options: Vec<Effect>,
    },
    /// The performer looks through cards, and those that nothing keeps them from searching are bound to `var`. Then
    /// `find` chooses among them.
    Search {
        among: Objects,
        var: Var,
        find: Box<Effect>,
    },
    /// Shuffles each of these players' Main Deck or Rune Deck.
    Shuffle {
        deck: Zone,
        of: Players,
    },
    /// Banishes permanents, unless the duration is over already. When it ends, they enter their owners' bases.
    BanishUntil {
        objects: Objects,
        duration: Duration,
    },
}

impl Effect {
    pub const NOTHING: Self = Self::Sequence { effects: Vec::new() };

    /// Visits the choices in its own parts and in the passives that it sets up, not those in the effects inside it.
    pub fn own_choices<'a>(&'a self, visit: &mut dyn FnMut(&'a Choice)) {
        self.walk_inside(&mut |node| match node {
            Node::Choice(choice) => {
                choice.with_inner_first(visit);
                Next::Skip
            }
            Node::Ability(Ability::Passive { .. }) => Next::Descend,
            Node::Effect(_) | Node::Ability(_) => Next::Skip,
            _ => Next::Descend,
        });
    }
}

/// Who must pay to stop the effect of an `Effect::Unless`.
#[apply(part!)]
#[derive(Copy)]
pub enum Payers {
    All,
    Any,
}

/// Who goes first when it is not the turn player (303.2.a).
#[apply(part!)]
#[derive(Copy)]
pub enum FirstPlayer {
    You,
    /// The player after you.
    Next,
}

#[apply(part!)]
pub struct Ballot {
    #[schemars(with = "String")]
    pub word: Name,
    pub var: Var,
}

/// Where and how a permanent that an effect plays enters the board.
#[apply(part!)]
#[derive(Default)]
pub struct Arrival {
    /// Ready or exhausted (184.1), or else transformed.
    pub status: Option<Status>,
    /// The locations that it must be played to one of, as an `All` or a fixed place. The player picks while finalizing
    /// it, so this is no target (355.10.b).
    pub to: Option<Locations>,
    /// Locations that it may be played to, besides the usual ones.
    pub also_to: Option<Locations>,
}
