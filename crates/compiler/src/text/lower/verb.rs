//! The verbs of the language and their forms.

macro_rules! verbs {
    ($($verb:ident: $($base:literal)|+ $(, $($past:literal)|+)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Verb { $($verb),* }

        impl Verb {
            /// The verb that a canonical word is a form of.
            pub(super) fn of(word: &str) -> Option<(Self, Form)> {
                match word {
                    $($($base)|+ => Some((Self::$verb, Form::Base)), $($($past)|+ => Some((Self::$verb, Form::Past)),)?)*
                    _ => None,
                }
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Base,
    /// The past tense or the past participle.
    Past,
}

verbs! {
    Activate: "activate", "activated";
    Add: "add", "added";
    Ambush: "ambush";
    Assign: "assign", "assigned";
    Attach: "attach", "attached";
    Attack: "attack", "attacked";
    Banish: "banish", "banished";
    Be: "is" | "be" | "being", "was" | "been";
    Become: "become", "became";
    Begin: "begin" | "start", "began" | "begun" | "started";
    Buff: "buff", "buffed";
    Burn: "burn", "burned";
    Channel: "channel", "channeled";
    Choose: "choose", "chose" | "chosen";
    Conquer: "conquer", "conquered";
    Control: "control", "controlled";
    Copy: "copy";
    Cost: "cost";
    Counter: "counter", "countered";
    Create: "create";
    Deal: "deal", "dealt";
    Defend: "defend", "defended";
    Detach: "detach" | "unattach", "detached" | "unattached";
    Die: "die", "died";
    Discard: "discard", "discarded";
    Disempower: "disempower", "disempowered";
    Do: "do" | "can", "did" | "could";
    Double: "double", "doubled";
    Draw: "draw", "drew" | "drawn";
    Empower: "empower", "empowered";
    End: "end", "ended";
    Enter: "enter", "entered";
    Equip: "equip";
    Exhaust: "exhaust", "exhausted";
    Gain: "gain", "gained";
    Give: "give", "gave" | "given";
    Go: "go";
    Have: "have" | "get", "had";
    Heal: "heal", "healed";
    Hide: "hide", "hid" | "hidden";
    Hold: "hold", "held";
    Ignore: "ignore";
    Increase: "increase", "increased";
    Kill: "kill", "killed";
    Leave: "leave", "left";
    Look: "look", "looked";
    Lose: "lose", "lost";
    Move: "move", "moved";
    Name: "name";
    Own: "own", "owned";
    Pay: "pay", "paid";
    Play: "play", "played";
    Predict: "predict", "predicted";
    Prevent: "prevent", "prevented";
    Put: "put" | "place" | "return", "returned";
    Ready: "ready", "readied";
    Recall: "recall", "recalled";
    Rechoose: "make";
    Recycle: "recycle", "recycled";
    Reduce: "reduce" | "decrease", "reduced" | "decreased";
    Repeat: "repeat";
    Replace: "replace";
    Reveal: "reveal", "revealed";
    Score: "score", "scored";
    Share: "share";
    Skip: "skip";
    Spend: "spend", "spent";
    Split: "split";
    Stun: "stun", "stunned";
    Swap: "swap";
    Take: "take", "took" | "taken";
    Trigger: "trigger", "triggered";
    Use: "use", "used";
    Win: "win", "won";
}

impl Verb {
    /// Whether a deed of this verb is one that `other` can refer back to.
    pub fn counts_as(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Die, Self::Kill) | (Self::Kill, Self::Die) | (Self::Name, Self::Choose))
    }
}
