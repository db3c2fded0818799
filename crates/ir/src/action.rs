//! The table of game actions, which the compiler and the engine both obey.

use macro_rules_attribute::apply;

use crate::{Currency, Kinds, Meter, ObjectType, OwnAction, Period, Removal, Role, Use, Zone};

/// What is known of a game action without a game.
#[derive(Clone, Copy, Debug)]
pub struct ActionFacts {
    /// `Effect::Perform` can do it: it needs its objects and nothing more.
    pub is_plain: bool,
    /// What the subject of its event can be. It is empty if there is no subject.
    pub acts_on: Kinds,
    /// The zone that its object has to be in.
    pub zone: Option<Zone>,
    /// Where to look for its object if the text does not say: the performer's own zone.
    pub default_zone: Option<Zone>,
    /// Completes "only a unit can ...".
    pub purpose: &'static str,
    /// What it can change about its object.
    pub changes: Changes,
    pub has_amount: bool,
    /// "A unit" or "a spell" as its subject means a card in any zone.
    pub ignores_zone: bool,
    uses: Uses,
    roles: Roles,
}

bitflags::bitflags! {
    /// What can be different about an object after an action.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Changes: u16 {
        const READINESS = 1;
        const STUN = 1 << 1;
        const BUFFS = 1 << 2;
        const EMPOWERMENT = 1 << 3;
        const DAMAGE = 1 << 4;
        const LOCATION = 1 << 5;
        const ZONE = 1 << 6;
        const MIGHT = 1 << 7;
        const ABILITIES = 1 << 8;
        const ATTACHMENT = 1 << 9;
        const CONTROL = 1 << 10;
        /// Counters and statuses.
        const MARKS = 1 << 15;
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    struct Uses: u16 {
        /// It can trigger abilities, and is in the turn's history.
        const SEEN = 1 << Use::Trigger as u16 | 1 << Use::History as u16;
        const FORBIDDEN = 1 << Use::Forbid as u16;
        const STOPPED = Self::FORBIDDEN.bits() | 1 << Use::Tax as u16;
        const SWAPPED = 1 << Use::Instead as u16;
        const FOLLOWED = 1 << Use::After as u16;
        const REPLACED = Self::SWAPPED.bits() | 1 << Use::Before as u16 | Self::FOLLOWED.bits();
        const RESIZED = 1 << Use::Resize as u16;
        const PERMITTED = 1 << Use::Permit as u16;
    }
}

bitflags::bitflags! {
    /// The parts that its events have, besides the subject and the amount.
    #[derive(Clone, Copy, Debug)]
    struct Roles: u8 {
        const PERFORMER = 1;
        const SOURCE = 1 << 1;
        const LOCATION = 1 << 2;
        /// A location or a host, or else a zone.
        const ORIGIN = 1 << 3;
        const DESTINATION = 1 << 4;
        /// Always a zone, which can be tested but not bound.
        const FROM_ZONE = 1 << 5;
        const TO_ZONE = 1 << 6;
    }
}

impl ActionFacts {
    /// What a row starts from.
    const BASIC: Self = Self {
        is_plain: false,
        acts_on: Kinds::empty(),
        zone: None,
        default_zone: None,
        purpose: "",
        changes: Changes::empty(),
        has_amount: false,
        ignores_zone: false,
        uses: Uses::empty(),
        roles: Roles::empty(),
    };

    /// Whether the engine honours a pattern of this action in this use.
    pub fn allows(&self, use_: Use) -> bool {
        self.uses.bits() & (1 << use_ as u16) != 0
    }

    /// Whether, in this use, a pattern can test this role. [`crate::EventPattern::unsupported`] has the exceptions
    /// that depend on more than the row.
    pub fn honours(&self, use_: Use, role: Role) -> bool {
        self.allows(use_)
            && match role {
                Role::Subject => !self.acts_on.is_empty(),
                Role::Performer => self.roles.contains(Roles::PERFORMER),
                // A player uses a permission of their own accord.
                Role::Source => self.roles.contains(Roles::SOURCE) && use_ != Use::Permit,
                Role::Origin => self.roles.intersects(Roles::ORIGIN | Roles::FROM_ZONE),
                Role::Destination => self.roles.intersects(Roles::DESTINATION | Roles::TO_ZONE),
                Role::Location => self.roles.contains(Roles::LOCATION),
                Role::Amount => self.has_amount,
            }
    }

    /// Whether, in this use, a pattern can bind this role. An event with no amount of its own counts as one.
    pub fn binds(&self, use_: Use, role: Role) -> bool {
        match role {
            Role::Origin => self.allows(use_) && self.roles.contains(Roles::ORIGIN),
            Role::Destination => self.allows(use_) && self.roles.contains(Roles::DESTINATION),
            Role::Amount => self.allows(use_),
            _ => self.honours(use_, role),
        }
    }

    const fn within(self, zone: Zone) -> Self {
        Self { zone: Some(zone), ..self }
    }

    const fn usually(self, zone: Zone) -> Self {
        Self { default_zone: Some(zone), ..self }
    }

    const fn anywhere(self) -> Self {
        Self { ignores_zone: true, ..self }
    }

    const fn counted(self) -> Self {
        Self { has_amount: true, ..self }
    }
}

macro_rules! bare {
    ($name:ident) => {
        Some(Action::$name)
    };
    ($name:ident $field:ident) => {
        None
    };
}

/// Declares `Action` and its facts. A row is `Variant: "purpose", on(kinds), changes(..), is(..), uses(..), roles(..)`.
/// A plain action adds `in file` after its name, which is its file in the engine.
macro_rules! actions {
    ($dollar:tt $(
        $(#[$meta:meta])* $name:ident $({ $field:ident: $type:ty })? $(in $file:ident)?: $purpose:literal,
        on($($kind:ident)|*), changes($($change:ident)|*), is($($trait:ident $(($zone:ident))?),*),
        uses($($use:ident)|*), roles($($role:ident)|*);
    )*) => {
        /// What happens. Unless said otherwise, the subject is the object acted on.
        #[apply(part!)]
        #[derive(Copy)]
        #[repr(u8)]
        pub enum Action { $($(#[$meta])* $name $({ $field: $type })?),* }

        /// Calls a macro with `Variant in file` for each plain action.
        #[macro_export]
        macro_rules! plain_actions {
            ($dollar callback:ident) => { $dollar callback! { $($($name in $file)?)* } };
        }

        enum Number { $($name),* }

        impl Action {
            /// How many rows the table has.
            pub const COUNT: usize = [$(Number::$name),*].len();

            /// The rows that have no field.
            const BARE: &[Option<Self>] = &[$(bare!($name $($field)?)),*];

            /// Its row in the table.
            #[inline]
            pub const fn number(self) -> u8 {
                match self { $(Self::$name { .. } => Number::$name as u8),* }
            }

            const fn row(self) -> &'static ActionFacts {
                match self {
                    $(Self::$name { .. } => &const {
                        ActionFacts {
                            purpose: $purpose,
                            acts_on: Kinds::empty()$(.union(Kinds::$kind))*,
                            changes: Changes::empty()$(.union(Changes::$change))*,
                            is_plain: !concat!($(stringify!($file))?).is_empty(),
                            uses: Uses::empty()$(.union(Uses::$use))*,
                            roles: Roles::empty()$(.union(Roles::$role))*,
                            ..ActionFacts::BASIC
                        }$(.$trait($(Zone::$zone)?))*
                    },)*
                }
            }
        }
    };
}

actions! {
    $
    /// A card or token is played, `from` a zone and `to` a location. It triggers on resolution (420.4.a).
    Play: "be played", on(CARD | ABILITY), changes(ZONE | LOCATION), is(usually(Hand), anywhere),
        uses(SEEN | STOPPED | REPLACED | RESIZED | PERMITTED),
        roles(PERFORMER | FROM_ZONE | DESTINATION | LOCATION);
    /// An activated ability, the subject, is used (377.2.a).
    Use: "be used", on(ABILITY), changes(), is(anywhere),
        uses(SEEN | STOPPED), roles(PERFORMER | LOCATION);
    /// A triggered ability, the subject, triggers. Only rules refer to this.
    Trigger: "trigger", on(ABILITY), changes(), is(anywhere),
        uses(FORBIDDEN), roles(PERFORMER | LOCATION);
    /// A permanent or rune enters the board, `to` a location.
    Enter: "enter the board", on(ON_BOARD), changes(ZONE | LOCATION), is(anywhere),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | FROM_ZONE | DESTINATION | LOCATION);
    /// A permanent dies. "You kill" is `by`, and "with a spell" is `with`.
    Kill in kill: "be killed", on(PERMANENT), changes(ZONE | LOCATION), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN | TO_ZONE);
    Banish in banish: "be banished", on(CARD | ON_BOARD), changes(ZONE | LOCATION), is(anywhere),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN | TO_ZONE);
    Recycle in recycle: "be recycled", on(CARD | RUNE), changes(ZONE | LOCATION), is(anywhere),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN | TO_ZONE);
    Discard in discard: "be discarded", on(CARD | RUNE), changes(ZONE), is(within(Hand), usually(Hand), anywhere),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | FROM_ZONE | TO_ZONE);
    Draw in draw: "be drawn", on(CARD | RUNE), changes(ZONE), is(anywhere),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | FROM_ZONE | TO_ZONE);
    Burn in burn: "be burned", on(CARD | RUNE), changes(ZONE), is(anywhere),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | FROM_ZONE | TO_ZONE);
    /// A card is returned or put `to` a zone; the actions above count too.
    Put: "be put there", on(CARD | RUNE), changes(ZONE | LOCATION), is(),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN | TO_ZONE);
    /// With `from` the board, the subject leaves the board by any means. With `from` some locations, it ceases to be at
    /// such a location by any means: a move, a recall, or leaving the board.
    Leave: "leave", on(ON_BOARD), changes(ZONE | LOCATION), is(),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN | DESTINATION);
    /// The player `by` burns out (432).
    BurnOut: "burn out", on(), changes(), is(),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER);
    Channel: "be channeled", on(RUNE), changes(ZONE | LOCATION), is(anywhere),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | DESTINATION);
    Hide: "be hidden", on(CARD | RUNE), changes(ZONE | LOCATION), is(usually(Hand), anywhere),
        uses(SEEN | STOPPED | REPLACED | PERMITTED), roles(PERFORMER | SOURCE | FROM_ZONE | LOCATION);
    /// Includes a facedown card being turned up to be played, `at` its battlefield.
    Reveal in reveal: "be revealed", on(CARD | RUNE), changes(), is(usually(Hand), anywhere),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | FROM_ZONE | LOCATION);
    Look in look: "be looked at", on(CARD | RUNE), changes(), is(anywhere),
        uses(SEEN | STOPPED | REPLACED | PERMITTED), roles(PERFORMER | SOURCE | FROM_ZONE | LOCATION);
    /// The subject is shown off `with` a card that is being played (832).
    ShowOff: "be shown off", on(CARD | ON_BOARD), changes(), is(anywhere),
        uses(SEEN), roles(PERFORMER | SOURCE);
    /// The player `by` predicts (437).
    Predict: "predict", on(), changes(), is(counted),
        uses(SEEN | FORBIDDEN), roles(PERFORMER | SOURCE);
    Move: "move", on(PERMANENT), changes(LOCATION), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED | PERMITTED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN | DESTINATION);
    Recall in recall: "be recalled", on(PERMANENT), changes(LOCATION), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN | DESTINATION);
    Ready in ready: "be readied", on(ON_BOARD), changes(READINESS), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    Exhaust in exhaust: "be exhausted", on(ON_BOARD), changes(READINESS), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    Stun in stun: "be stunned", on(UNIT), changes(STUN), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    Buff in buff: "be buffed", on(UNIT), changes(BUFFS | MIGHT), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    /// A buff is spent. It is performed on buffs, and the subject of the event is the unit that had one.
    SpendBuff in spend_buff: "be spent", on(BUFF | UNIT), changes(BUFFS | MIGHT), is(),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    Empower in empower: "be empowered", on(ON_BOARD | BATTLEFIELD), changes(EMPOWERMENT), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    Disempower in disempower: "be disempowered", on(ON_BOARD | BATTLEFIELD), changes(EMPOWERMENT), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    /// An amount of counters is put on the subject, or it comes to have a status. The pattern's `mark` says which.
    Mark: "hold a counter or a status", on(ON_BOARD | BATTLEFIELD | PLAYER), changes(MARKS | MIGHT | ABILITIES),
        is(within(Board), counted), uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | LOCATION);
    /// Counters are taken off the subject, or it ceases to have a status, while it stays on the board.
    Unmark { removal: Removal }: "hold a counter or a status", on(ON_BOARD | BATTLEFIELD | PLAYER),
        changes(MARKS | MIGHT | ABILITIES), is(within(Board), counted),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | LOCATION);
    /// A unit is dealt an amount of damage, `with` its source.
    Deal: "be dealt damage", on(UNIT), changes(DAMAGE), is(within(Board), counted),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | LOCATION);
    /// Damage to the subject is prevented; `by` and `with` are those of the damage.
    Prevent: "have damage prevented", on(UNIT), changes(), is(within(Board), counted),
        uses(SEEN | FORBIDDEN), roles(PERFORMER | SOURCE | LOCATION);
    Heal in heal: "be healed", on(UNIT), changes(DAMAGE), is(within(Board), counted),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    /// The subject is attached `to` a host.
    Attach: "be attached", on(GEAR), changes(ATTACHMENT | LOCATION), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | DESTINATION);
    /// The subject is detached `from` a host.
    Detach in detach: "be detached", on(GEAR), changes(ATTACHMENT), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION | ORIGIN);
    /// The subject is targeted `with` a spell or ability (383.4.b).
    Choose: "be chosen", on(OBJECT | LOCATION | PLAYER), changes(), is(),
        uses(SEEN | STOPPED), roles(PERFORMER | SOURCE | LOCATION);
    Counter: "be countered", on(CARD | ABILITY), changes(ZONE), is(within(Chain)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | TO_ZONE);
    /// The subject's Might is changed by an amount that an effect gives it, which is negative for a decrease.
    Give: "be given Might", on(UNIT), changes(MIGHT | ABILITIES), is(within(Board), counted),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | LOCATION);
    /// The player `by` gains control of the subject, which may be a battlefield.
    Control: "be controlled", on(OBJECT | BATTLEFIELD), changes(CONTROL), is(),
        uses(SEEN), roles(PERFORMER | LOCATION);
    /// The subject's Might rises, by any means. There is one event for each value that it gets to, which is the amount.
    /// To become Mighty is to reach [`crate::MIGHTY`] (709). Replacing it hides the rise from other abilities, and
    /// does not undo it (370.1.a.1).
    Reach: "have Might", on(UNIT), changes(MIGHT), is(within(Board), counted),
        uses(SEEN | SWAPPED | FOLLOWED), roles(LOCATION);
    /// From here to `WinCombat`, there is one event for the player, which a pattern with no subject matches, and one for each
    /// of their units `at` the battlefield.
    Attack: "attack", on(UNIT), changes(), is(),
        uses(SEEN), roles(PERFORMER | LOCATION);
    Defend: "defend", on(UNIT), changes(), is(),
        uses(SEEN), roles(PERFORMER | LOCATION);
    Conquer: "conquer", on(UNIT), changes(), is(),
        uses(SEEN | FORBIDDEN | FOLLOWED), roles(PERFORMER | LOCATION);
    Hold: "hold", on(UNIT), changes(), is(),
        uses(SEEN | FORBIDDEN | FOLLOWED), roles(PERFORMER | LOCATION);
    /// A conquer or a hold (471).
    Score: "score", on(UNIT), changes(), is(),
        uses(SEEN | FORBIDDEN | FOLLOWED), roles(PERFORMER | LOCATION);
    WinCombat: "win a combat", on(UNIT), changes(), is(),
        uses(SEEN), roles(PERFORMER | LOCATION);
    /// The loser has no units left there, so there is no subject.
    LoseCombat: "lose a combat", on(), changes(), is(),
        uses(SEEN), roles(PERFORMER | LOCATION);
    /// A combat that `by` attacked in ties, and the attackers are recalled (740.3.a).
    Tie: "tie", on(), changes(), is(),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | LOCATION);
    /// An action that a set defines. It has a subject if it has an object, and its amount is its number, or else 1.
    Own { verb: OwnAction }: "have this done to it", on(), changes(), is(counted),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | LOCATION);
    /// From here on there is no subject, only `by` and an amount.
    Gain { meter: Meter }: "gain", on(), changes(), is(counted),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE | LOCATION);
    /// Points are lost, or XP is spent.
    Lose { meter: Meter }: "lose", on(), changes(), is(counted),
        uses(SEEN | STOPPED | REPLACED | RESIZED), roles(PERFORMER | SOURCE);
    /// Resources are added `with` an ability.
    Add: "add", on(), changes(), is(counted),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE);
    /// Energy or Power is spent; `with` is what it pays for.
    Pay { currency: Currency }: "pay", on(), changes(), is(counted),
        uses(SEEN), roles(PERFORMER | SOURCE);
    /// The game is then over, so nothing sees it.
    WinGame: "win the game", on(), changes(), is(),
        uses(FORBIDDEN | SWAPPED), roles(PERFORMER);
    /// `by` is the turn player, and a showdown or combat is `at` its battlefield.
    Start { period: Period }: "start", on(), changes(), is(),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | LOCATION);
    /// The end of the turn is the Ending Step (317.1). A combat also ends for each unit that was in it, as a subject.
    End { period: Period }: "end", on(UNIT), changes(), is(),
        uses(SEEN), roles(PERFORMER | LOCATION);
    /// From here on they are house rules. The subject turns to its other face.
    Transform in transform: "be transformed", on(ON_BOARD | BATTLEFIELD), changes(MIGHT | ABILITIES), is(within(Board)),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | LOCATION);
    /// The subject is copied. The copy, once it exists, is the host in `to`.
    Copy in copy: "be copied", on(SPELL | ABILITY), changes(), is(within(Chain), anywhere),
        uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE | DESTINATION);
    /// A coin is flipped. Once it has been, the amount is [`crate::HEADS`] or [`crate::TAILS`].
    Flip: "flip a coin", on(), changes(), is(counted), uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE);
    /// A die is rolled. Once it has been, the amount is its result.
    Roll: "roll a die", on(), changes(), is(counted), uses(SEEN | STOPPED | REPLACED), roles(PERFORMER | SOURCE);
    /// The zone in `from` is searched. The subject is the player whose zone it is.
    Search: "have a zone", on(PLAYER), changes(), is(), uses(SEEN | STOPPED | REPLACED),
        roles(PERFORMER | SOURCE | FROM_ZONE);
    /// The deck in `from` is shuffled. The subject is the player whose deck it is.
    Shuffle: "have a deck", on(PLAYER), changes(), is(), uses(SEEN | STOPPED | REPLACED),
        roles(PERFORMER | SOURCE | FROM_ZONE);
}

impl Action {
    pub const GAIN_POINTS: Self = Self::Gain { meter: Meter::Points };
    pub const LOSE_POINTS: Self = Self::Lose { meter: Meter::Points };
    pub const GAIN_XP: Self = Self::Gain { meter: Meter::Xp };
    pub const SPEND_XP: Self = Self::Lose { meter: Meter::Xp };
    pub const PAY_ENERGY: Self = Self::Pay { currency: Currency::Energy };
    pub const PAY_POWER: Self = Self::Pay { currency: Currency::Power };

    pub const fn facts(self) -> &'static ActionFacts {
        /// The row of a set's action, for each type of object. Its text can change anything about that.
        const WITH_OBJECT: [ActionFacts; ObjectType::ALL.len()] = {
            let row = *Action::Own { verb: OwnAction { name: crate::ShortName::FIRST, object: None } }.row();
            let (mut all, mut index) = ([row; ObjectType::ALL.len()], 0);
            while index < all.len() {
                let object = ObjectType::ALL[index];
                let changes = Changes::all().difference(Changes::ZONE);
                let facts = ActionFacts { acts_on: object.kinds(), changes, ..row };
                all[index] = match object {
                    ObjectType::Unit | ObjectType::Gear | ObjectType::Permanent => facts.within(Zone::Board),
                    ObjectType::Card => facts.anywhere(),
                    ObjectType::Battlefield | ObjectType::Player => facts,
                };
                index += 1;
            }
            all
        };
        match self {
            Self::Own { verb: OwnAction { object: Some(object), .. } } => &WITH_OBJECT[object as usize],
            _ => self.row(),
        }
    }

    /// Every action of the rules. Those with a meter, a currency or a period come once for each.
    pub fn all() -> impl Iterator<Item = Self> {
        let meters = [Meter::Points, Meter::Xp].map(|meter| [Self::Gain { meter }, Self::Lose { meter }]);
        let periods = Period::ALL.map(|period| [Self::Start { period }, Self::End { period }]);
        let valued = meters.into_iter().chain(periods).flatten().chain([Self::PAY_ENERGY, Self::PAY_POWER]);
        Self::BARE.iter().flatten().copied().chain(valued).chain([Self::UNMARK, Self::SPEND_COUNTERS])
    }

    /// Whether "a unit" or "a spell" as this action's subject means a card in any zone.
    pub const fn ignores_zone(self) -> bool {
        self.facts().ignores_zone
    }
}
