//! The table of game actions, which the compiler and the engine both obey.

use macro_rules_attribute::apply;

use crate::{Currency, Kinds, Meter, Period, Role, Use, Zone};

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
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    struct Uses: u16 {
        /// It can trigger abilities, and is in the turn's history.
        const SEEN = 1 << Use::Trigger as u16 | 1 << Use::History as u16;
        const STOPPED = 1 << Use::Forbid as u16 | 1 << Use::Tax as u16;
        const REPLACED = 1 << Use::Instead as u16 | 1 << Use::Before as u16 | 1 << Use::After as u16;
        const RESIZED = 1 << Use::Resize as u16;
        const PERMITTED = 1 << Use::Permit as u16;
    }
}

impl ActionFacts {
    /// An action with no subject, that is only seen.
    const BASIC: Self = Self {
        is_plain: false,
        acts_on: Kinds::empty(),
        zone: None,
        default_zone: None,
        purpose: "",
        changes: Changes::empty(),
        has_amount: false,
        ignores_zone: false,
        uses: Uses::SEEN,
    };

    /// Whether the engine honours a pattern of this action in this use.
    pub fn allows(&self, use_: Use) -> bool {
        self.uses.bits() & (1 << use_ as u16) != 0
    }

    /// Whether, in this use, a pattern can test and bind this role.
    pub fn honours(&self, use_: Use, _role: Role) -> bool {
        self.allows(use_)
    }

    const fn plain(self) -> Self {
        Self { is_plain: true, ..self }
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

/// Declares `Action` and its facts. A row is `Variant: "purpose", on(kinds), changes(..), uses(..), traits..;`.
macro_rules! actions {
    ($(
        $(#[$meta:meta])* $name:ident $({ $field:ident: $type:ty })?: $purpose:literal,
        on($($kind:ident)|*), changes($($change:ident)|*), uses($($use:ident)|*) $(, $trait:ident $(($zone:ident))?)*;
    )*) => {
        /// What happens. Unless said otherwise, the subject is the object acted on.
        #[apply(part!)]
        #[derive(Copy)]
        #[repr(u8)]
        pub enum Action { $($(#[$meta])* $name $({ $field: $type })?),* }

        enum Number { $($name),* }

        impl Action {
            /// How many rows the table has.
            pub const COUNT: usize = [$(Number::$name),*].len();

            /// Its row in the table.
            #[inline]
            pub const fn number(self) -> u8 {
                match self { $(Self::$name { .. } => Number::$name as u8),* }
            }

            pub const fn facts(self) -> &'static ActionFacts {
                match self {
                    $(Self::$name { .. } => &const {
                        ActionFacts {
                            purpose: $purpose,
                            acts_on: Kinds::empty()$(.union(Kinds::$kind))*,
                            changes: Changes::empty()$(.union(Changes::$change))*,
                            uses: Uses::SEEN$(.union(Uses::$use))*,
                            ..ActionFacts::BASIC
                        }$(.$trait($(Zone::$zone)?))*
                    },)*
                }
            }
        }
    };
}

actions! {
    /// A card or token is played, `from` a zone and `to` a location. It triggers on resolution (419.4.a).
    Play: "be played", on(CARD | ABILITY), changes(ZONE | LOCATION),
        uses(STOPPED | REPLACED | RESIZED | PERMITTED), usually(Hand), anywhere;
    /// An activated ability, the subject, is used (377.2.a).
    Use: "be used", on(ABILITY), changes(), uses(STOPPED | PERMITTED), anywhere;
    /// A triggered ability, the subject, triggers. Only rules refer to this.
    Trigger: "trigger", on(ABILITY), changes(), uses(STOPPED), anywhere;
    /// A permanent or rune enters the board, `to` a location.
    Enter: "enter the board", on(ON_BOARD), changes(ZONE | LOCATION), uses(STOPPED | REPLACED), anywhere;
    /// A permanent dies. "You kill" is `by`, and "with a spell" is `with`.
    Kill: "be killed", on(PERMANENT), changes(ZONE | LOCATION), uses(STOPPED | REPLACED), plain, within(Board);
    Banish: "be banished", on(CARD | ON_BOARD), changes(ZONE | LOCATION), uses(STOPPED | REPLACED), plain, anywhere;
    Recycle: "be recycled", on(CARD | RUNE), changes(ZONE | LOCATION), uses(STOPPED | REPLACED), plain, anywhere;
    Discard: "be discarded", on(CARD | RUNE), changes(ZONE), uses(STOPPED | REPLACED),
        plain, within(Hand), usually(Hand), anywhere;
    Draw: "be drawn", on(CARD | RUNE), changes(ZONE), uses(STOPPED | REPLACED | RESIZED), plain, anywhere;
    Burn: "be burned", on(CARD | RUNE), changes(ZONE), uses(STOPPED | REPLACED | RESIZED), plain, anywhere;
    /// A card is returned or put `to` a zone; the actions above count too.
    Put: "be put there", on(CARD | RUNE), changes(ZONE | LOCATION), uses(STOPPED | REPLACED);
    /// With `from` the board, the subject leaves the board by any means. With `from` some locations, it ceases to be at
    /// such a location by any means: a move, a recall, or leaving the board.
    Leave: "leave", on(ON_BOARD), changes(ZONE | LOCATION), uses(STOPPED | REPLACED);
    /// The player `by` burns out (431).
    BurnOut: "burn out", on(), changes(), uses(STOPPED | REPLACED);
    Channel: "be channeled", on(RUNE), changes(ZONE | LOCATION), uses(STOPPED | REPLACED | RESIZED), anywhere;
    Hide: "be hidden", on(CARD | RUNE), changes(ZONE | LOCATION), uses(STOPPED | REPLACED | PERMITTED),
        usually(Hand), anywhere;
    /// Includes a facedown card being turned up to be played, `at` its battlefield.
    Reveal: "be revealed", on(CARD | RUNE), changes(), uses(STOPPED | REPLACED), plain, usually(Hand), anywhere;
    Look: "be looked at", on(CARD | RUNE), changes(), uses(STOPPED | REPLACED | PERMITTED), plain, anywhere;
    /// The player `by` predicts (436).
    Predict: "predict", on(), changes(), uses(STOPPED), counted;
    Move: "move", on(PERMANENT), changes(LOCATION), uses(STOPPED | REPLACED | PERMITTED), within(Board);
    Recall: "be recalled", on(PERMANENT), changes(LOCATION), uses(STOPPED | REPLACED), plain, within(Board);
    Ready: "be readied", on(ON_BOARD), changes(READINESS), uses(STOPPED | REPLACED), plain, within(Board);
    Exhaust: "be exhausted", on(ON_BOARD), changes(READINESS), uses(STOPPED | REPLACED), plain, within(Board);
    Stun: "be stunned", on(UNIT), changes(STUN), uses(STOPPED | REPLACED), plain, within(Board);
    Buff: "be buffed", on(UNIT), changes(BUFFS | MIGHT), uses(STOPPED | REPLACED), plain, within(Board);
    /// A buff is spent. It is performed on buffs, and the subject of the event is the unit that had one.
    SpendBuff: "be spent", on(BUFF | UNIT), changes(BUFFS | MIGHT), uses(STOPPED | REPLACED), plain;
    Empower: "be empowered", on(ON_BOARD | BATTLEFIELD), changes(EMPOWERMENT), uses(STOPPED | REPLACED),
        plain, within(Board);
    Disempower: "be disempowered", on(ON_BOARD | BATTLEFIELD), changes(EMPOWERMENT), uses(STOPPED | REPLACED),
        plain, within(Board);
    /// A unit is dealt an amount of damage, `with` its source.
    Deal: "be dealt damage", on(UNIT), changes(DAMAGE), uses(STOPPED | REPLACED | RESIZED), within(Board), counted;
    /// Damage to the subject is prevented; `by` and `with` are those of the damage.
    Prevent: "have damage prevented", on(UNIT), changes(), uses(STOPPED), within(Board), counted;
    Heal: "be healed", on(UNIT), changes(DAMAGE), uses(STOPPED | REPLACED), plain, within(Board);
    /// The subject is attached `to` a host.
    Attach: "be attached", on(GEAR), changes(ATTACHMENT | LOCATION), uses(STOPPED | REPLACED), within(Board);
    /// The subject is detached `from` a host.
    Detach: "be detached", on(GEAR), changes(ATTACHMENT), uses(STOPPED | REPLACED), plain, within(Board);
    /// The subject is targeted `with` a spell or ability (383.4.b).
    Choose: "be chosen", on(OBJECT | LOCATION | PLAYER), changes(), uses(STOPPED);
    Counter: "be countered", on(CARD | ABILITY), changes(ZONE), uses(STOPPED | REPLACED), within(Chain);
    /// The subject's Might is changed by an amount that an effect gives it, which is negative for a decrease.
    Give: "be given Might", on(UNIT), changes(MIGHT | ABILITIES), uses(STOPPED | REPLACED | RESIZED),
        within(Board), counted;
    /// The player `by` gains control of the subject.
    Control: "be controlled", on(OBJECT | BATTLEFIELD), changes(CONTROL), uses();
    /// The subject's Might rises, by any means. There is one event for each value that it gets to, which is the amount.
    /// To become Mighty is to reach [`crate::MIGHTY`] (709).
    Reach: "have Might", on(UNIT), changes(MIGHT), uses(REPLACED), within(Board), counted;
    /// From here to `Tie`, there is one event for the player, which a pattern with no subject matches, and one for each
    /// of their units `at` the battlefield.
    Attack: "attack", on(UNIT), changes(), uses();
    Defend: "defend", on(UNIT), changes(), uses();
    Conquer: "conquer", on(UNIT), changes(), uses(STOPPED | REPLACED);
    Hold: "hold", on(UNIT), changes(), uses(STOPPED | REPLACED);
    /// A conquer or a hold (469).
    Score: "score", on(UNIT), changes(), uses(STOPPED | REPLACED);
    WinCombat: "win a combat", on(UNIT), changes(), uses();
    LoseCombat: "lose a combat", on(UNIT), changes(), uses();
    /// A combat that `by` attacked in ties, and the attackers are recalled (740.3.a).
    Tie: "tie", on(UNIT), changes(), uses(STOPPED | REPLACED);
    /// From here on there is no subject, only `by` and an amount.
    Gain { meter: Meter }: "gain", on(), changes(), uses(STOPPED | REPLACED | RESIZED), counted;
    /// Points are lost, or XP is spent.
    Lose { meter: Meter }: "lose", on(), changes(), uses(STOPPED | REPLACED | RESIZED), counted;
    /// Resources are added `with` an ability.
    Add: "add", on(), changes(), uses(STOPPED | REPLACED), counted;
    /// Energy or Power is spent; `with` is what it pays for.
    Pay { currency: Currency }: "pay", on(), changes(), uses(), counted;
    WinGame: "win the game", on(), changes(), uses(STOPPED | REPLACED);
    /// `by` is the turn player, and a showdown or combat is `at` its battlefield.
    Start { period: Period }: "start", on(), changes(), uses(STOPPED | REPLACED);
    /// The end of the turn is the Ending Step (317.1). A combat also ends for each unit that was in it, as a subject.
    End { period: Period }: "end", on(UNIT), changes(), uses();
}

impl Action {
    pub const GAIN_POINTS: Self = Self::Gain { meter: Meter::Points };
    pub const LOSE_POINTS: Self = Self::Lose { meter: Meter::Points };
    pub const GAIN_XP: Self = Self::Gain { meter: Meter::Xp };
    pub const SPEND_XP: Self = Self::Lose { meter: Meter::Xp };
    pub const PAY_ENERGY: Self = Self::Pay { currency: Currency::Energy };
    pub const PAY_POWER: Self = Self::Pay { currency: Currency::Power };

    /// Whether "a unit" or "a spell" as this action's subject means a card in any zone.
    pub const fn ignores_zone(self) -> bool {
        self.facts().ignores_zone
    }
}
