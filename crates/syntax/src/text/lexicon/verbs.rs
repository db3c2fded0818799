//! The verbs of the language and their forms.

use std::sync::LazyLock;

use rift_ir::{Action, OwnAction};
use rustc_hash::FxHashMap;

macro_rules! verbs {
    (@action) => { None };
    (@action $action:ident) => { Some(Action::$action) };
    (@forms $base:ident $third:ident $past:ident $participle:ident $ing:ident $class:ident) => {
        Forms {
            base: stringify!($base),
            third_person: stringify!($third),
            past: stringify!($past),
            participle: stringify!($participle),
            ing: stringify!($ing),
            class: VerbClass::$class,
        }
    };
    ($($verb:ident $(($action:ident))?: $($($form:ident)+, $class:ident)|+;)*) => {
        /// What a verb means. Several words may mean the same: "put", "place" and "return".
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Verb {
            $($verb,)*
            /// One that a set defines.
            Defined(OwnAction),
        }

        impl Verb {
            pub const ALL: &[Self] = &[$(Self::$verb),*];

            /// The game action that it does to its object.
            pub fn action(self) -> Option<Action> {
                match self {
                    $(Self::$verb => verbs!(@action $($action)?),)*
                    Self::Defined(verb) => Some(verb.action()),
                }
            }

            /// Each word with this meaning, the usual one first. Those of a set's verb are its [`OwnForm`](super::OwnForm)s.
            pub fn words(self) -> &'static [Forms] {
                match self {
                    $(Self::$verb => &[$(verbs!(@forms $($form)+ $class)),+],)*
                    Self::Defined(_) => Self::Do.words(),
                }
            }
        }
    };
}

// Meaning(action): base, third person, past, participle and -ing, then the class.
verbs! {
    // Verbs that do a game action to their object.
    Attach(Attach): attach attaches attached attached attaching, Describing;
    Banish(Banish): banish banishes banished banished banishing, Describing;
    Buff(Buff): buff buffs buffed buffed buffing, Describing;
    Burn(Burn): burn burns burned burned burning, Describing;
    Channel(Channel): channel channels channeled channeled channeling, Describing;
    Choose(Choose): choose chooses chose chosen choosing, Describing;
    Copy(Copy): copy copies copied copied copying, Describing;
    Counter(Counter): counter counters countered countered countering, Describing;
    Detach(Detach): detach detaches detached detached detaching, Describing
                  | unattach unattaches unattached unattached unattaching, Tensed;
    Discard(Discard): discard discards discarded discarded discarding, Describing;
    Disempower(Disempower): disempower disempowers disempowered disempowered disempowering, Describing;
    Draw(Draw): draw draws drew drawn drawing, Describing;
    Empower(Empower): empower empowers empowered empowered empowering, Describing;
    Exhaust(Exhaust): exhaust exhausts exhausted exhausted exhausting, Describing;
    Heal(Heal): heal heals healed healed healing, Describing;
    Hide(Hide): hide hides hid hidden hiding, Describing;
    Kill(Kill): kill kills killed killed killing, Describing;
    Look(Look): look looks looked looked looking, Describing;
    Move(Move): move moves moved moved moving, Tensed;
    Play(Play): play plays played played playing, Describing;
    Put(Put): put puts put put putting, Present
            | place places placed placed placing, Tensed
            | return returns returned returned returning, Describing;
    Ready(Ready): ready readies readied readied readying, Describing;
    Recall(Recall): recall recalls recalled recalled recalling, Describing;
    Recycle(Recycle): recycle recycles recycled recycled recycling, Describing;
    Reveal(Reveal): reveal reveals revealed revealed revealing, Describing;
    ShowOff(ShowOff): show shows showed shown showing, Describing;
    Stun(Stun): stun stuns stunned stunned stunning, Describing;
    Transform(Transform): transform transforms transformed transformed transforming, Describing;
    Use(Use): use uses used used using, Tensed;

    // Verbs that do an action which is written with one of those.
    Activate(Use): activate activates activated activated activating, Tensed;
    Ambush(Play): ambush ambushes ambushed ambushed ambushing, Present;
    Equip(Attach): equip equips equipped equipped equipping, Present;

    // Verbs whose meaning depends on the rest of the clause.
    Add: add adds added added adding, Tensed;
    Assign: assign assigns assigned assigned assigning, Tensed;
    Attack: attack attacks attacked attacked attacking, Tensed;
    Be: be is was been being, Helper;
    Become: become becomes became become becoming, Helper;
    Begin: begin begins began begun beginning, Tensed
         | start starts started started starting, Tensed;
    Conquer: conquer conquers conquered conquered conquering, Tensed;
    Control: control controls controlled controlled controlling, Describing;

    Cost: cost costs cost cost costing, Present;
    Create: create creates created created creating, Present;
    Deal: deal deals dealt dealt dealing, Tensed;
    Defend: defend defends defended defended defending, Tensed;
    Die: die dies died died dying, Tensed;
    Do: do does did done doing, Helper;
    Double: double doubles doubled doubled doubling, Tensed;
    End: end ends ended ended ending, Tensed;
    Enter: enter enters entered entered entering, Tensed;
    Flip: flip flips flipped flipped flipping, Tensed;
    Gain: gain gains gained gained gaining, Tensed;
    Give: give gives gave given giving, Tensed;
    Go: go goes went gone going, Present;
    Have: have has had had having, Helper
        | get gets got got getting, Present;
    Hold: hold holds held held holding, Tensed;
    Ignore: ignore ignores ignored ignored ignoring, Present;
    Increase: increase increases increased increased increasing, Tensed;
    Leave: leave leaves left left leaving, Tensed;
    Lose: lose loses lost lost losing, Tensed;
    Name: name names named named naming, Present
        | guess guesses guessed guessed guessing, Present;
    Own: own owns owned owned owning, Describing;
    Pay: pay pays paid paid paying, Tensed;
    Predict: predict predicts predicted predicted predicting, Tensed;
    Prevent: prevent prevents prevented prevented preventing, Tensed;
    Pick: pick picks picked picked picking, Describing;
    Rechoose: make makes made made making, Present;
    Reduce: reduce reduces reduced reduced reducing, Tensed
          | decrease decreases decreased decreased decreasing, Tensed;
    Remove: remove removes removed removed removing, Describing;
    Repeat: repeat repeats repeated repeated repeating, Present;
    Replace: replace replaces replaced replaced replacing, Present;
    Roll: roll rolls rolled rolled rolling, Tensed;
    Score: score scores scored scored scoring, Tensed;
    Search: search searches searched searched searching, Tensed;
    Share: share shares shared shared sharing, Present;
    Shuffle: shuffle shuffles shuffled shuffled shuffling, Tensed;
    Skip: skip skips skipped skipped skipping, Present;
    Spend: spend spends spent spent spending, Describing;
    Split: split splits split split splitting, Present
        | distribute distributes distributed distributed distributing, Present;
    Survive: survive survives survived survived surviving, Tensed;
    Swap: swap swaps swapped swapped swapping, Present | exchange exchanges exchanged exchanged exchanging, Present;
    Take: take takes took taken taking, Tensed;
    Trigger: trigger triggers triggered triggered triggering, Tensed;
    Win: win wins won won winning, Tensed;
}

/// How one verb is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forms {
    pub base: &'static str,
    pub third_person: &'static str,
    pub past: &'static str,
    pub participle: &'static str,
    pub ing: &'static str,
    pub class: VerbClass,
}

/// Which of a verb's forms a card may use, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerbClass {
    /// The present tense alone.
    Present,
    /// The past tense and the participle too: "if you paid", "was dealt".
    Tensed,
    /// Its participle may also describe a noun: "the killed unit".
    Describing,
    /// It may stand before another verb, and the grammar quotes each form.
    Helper,
}

/// The form that a verb was read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Base,
    /// The past tense or the past participle.
    Past,
}

/// Canonical words that mean a verb without being its base or its past.
const OTHER_FORMS: [(&str, (Verb, Form)); 4] = [
    ("is", (Verb::Be, Form::Base)),
    ("being", (Verb::Be, Form::Base)),
    ("can", (Verb::Do, Form::Base)),
    ("could", (Verb::Do, Form::Past)),
];

impl Verb {
    /// The verb that a canonical word is a form of.
    pub fn of(word: &str) -> Option<(Self, Form)> {
        static BY_WORD: LazyLock<FxHashMap<&str, (Verb, Form)>> = LazyLock::new(|| {
            let mut by_word = FxHashMap::from_iter(OTHER_FORMS);
            for (verb, forms) in Verb::ALL.iter().flat_map(|verb| verb.words().iter().map(|forms| (*verb, forms))) {
                if forms.class != VerbClass::Present {
                    by_word.extend([forms.past, forms.participle].map(|word| (word, (verb, Form::Past))));
                }
                by_word.insert(forms.base, (verb, Form::Base));
            }
            by_word
        });
        BY_WORD.get(word).copied()
    }

    /// The verb that an action is written with, if some verb has it as its [`action`](Self::action).
    pub fn of_action(action: Action) -> Option<Self> {
        Self::ALL.iter().copied().find(|verb| verb.action() == Some(action))
    }

    /// The forms of its usual word.
    pub fn forms(self) -> &'static Forms {
        &self.words()[0]
    }

    /// Whether `other` can refer back to something done with this verb.
    pub fn counts_as(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Die, Self::Kill) | (Self::Kill, Self::Die) | (Self::Name | Self::Pick, Self::Choose)
            )
    }
}

impl Forms {
    /// Every verb of the language.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Verb::ALL.iter().flat_map(|verb| verb.words())
    }

    /// The forms of the verb with this base.
    pub fn of(base: &str) -> Option<&'static Self> {
        Verb::of(base)?.0.words().iter().find(|forms| forms.base == base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_read_in_the_forms_of_its_class() {
        assert_eq!(Verb::of("drew"), Some((Verb::Draw, Form::Past)));
        assert_eq!(Verb::of("returned"), Some((Verb::Put, Form::Past)));
        assert_eq!(Verb::of("become"), Some((Verb::Become, Form::Base)));
        assert_eq!(Verb::of("equipped"), None);
    }

    #[test]
    fn an_action_is_written_with_its_own_verb() {
        assert_eq!(Verb::Ambush.action(), Some(Action::Play));
        assert_eq!(Verb::of_action(Action::Play).map(|verb| verb.forms().ing), Some("playing"));
        assert_eq!(Verb::of_action(Action::Use), Some(Verb::Use));
    }
}
