//! Faults in the definitions of a set's own mechanics.

codes! {
    CIRCULAR "E0124" "A mechanic that is defined by itself" {
        what: "The text of a keyword or an action uses that very mechanic, directly or by way of others.",
        why: "Spelt out, it would have no end. To have something happen again, write a triggered ability.",
        example: "action Brood\n  text: Draw 1, then brood.\n",
    }
    TAKEN_WORD "E0121" "A name that means something already" {
        what: "A form of an action's verb is a word of the language, or a form of another action.",
        why: "A card that used the word could be read in two ways. Choose another name.",
        example: "action Stun UNIT\n  text: Exhaust UNIT.\n",
    }
    UNUSED_PARAMETER "E0122" "A parameter that is never used" {
        what: "A parameter follows the name of a keyword or an action, and its text does not use it.",
        why: "Whatever a card wrote in its place would be ignored. Use it in the text, or take it off the name.",
        example: "action Ponder X\n  text: Draw 1.\n",
    }
    NEVER_APPLIES "E0123" "A mechanic that can never apply" {
        what: "The text of a keyword or an action has a condition that cannot hold, or a description that nothing fits.",
        why: "That part would do nothing on every card that uses it.",
        example: "action Rouse\n  text: Buff a ready exhausted unit.\n",
    }
}
