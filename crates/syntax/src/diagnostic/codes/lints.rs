//! 03: text that is legal, but probably not what was meant.

codes! {
    NO_DURATION "W0301" "A Might change with no duration" {
        what: "An instruction changes a unit's Might and does not say for how long.",
        why: "The change then lasts for as long as the unit stays on the board, with nothing to mark it. Add \"this \
              turn\" or \"this combat\", or use a buff. If it is meant to last, give the card `allow: no-duration`.",
        example: "card Second Wind\n  type: Spell\n  cost: [1]\n  domain: Body\n  text: Give a damaged unit +3 [M].\n",
    }
    OFF_DOMAIN "W0302" "A cost in another domain" {
        what: "The text asks for Power of a domain that the card does not have.",
        why: "Most decks that can hold the card have no such runes. Use the card's own symbol, or [A] for any domain. \
              If the card is meant to reward a second domain, give it `allow: off-domain`.",
        example: "card Tide Reader\n  type: Unit\n  cost: [2]\n  domain: Mind\n  might: 2\n  \
                  text: When I move, you may pay [R] to draw 1.\n",
    }
    NEVER_TRUE "W0303" "A condition that can never hold" {
        what: "A condition or a description contradicts itself, or the event that it is checked on.",
        why: "The part of the card that depends on it never does anything. `allow: never-true` silences this.",
        example: "card Gate Guard\n  type: Unit\n  cost: [2]\n  domain: Calm\n  might: 2\n  \
                  text: When I attack, if I'm defending, draw 1.\n",
    }
    WRONG_ZONE "W0304" "An ability that cannot work from its zone" {
        what: "The ability needs its card to be somewhere that it never is, or no longer is when the ability resolves.",
        why: "A unit that has died is in the trash, a spell is never on the board, and a legend is never played. To \
              save a unit, replace its death: \"If I would die, ... instead\". `allow: wrong-zone` silences this.",
        example: "card Stubborn Imp\n  type: Unit\n  cost: [2]\n  domain: Fury\n  might: 2\n  \
                  text: [Deathknell][>] Ready me.\n",
    }
    FEEDS_ITSELF "W0305" "An ability that feeds itself" {
        what: "A trigger's effect is the event that triggers it, or an activated ability gives back its own cost.",
        why: "It repeats without end. Limit it with \"once each turn\" or \"the first time ... each turn\", or give it \
              a cost that runs out. `allow: feeds-itself` silences this.",
        example: "card Eager Student\n  type: Unit\n  cost: [3]\n  domain: Mind\n  might: 2\n  \
                  text: When you gain XP, gain 1 XP.\n",
    }
    NO_EFFECT "W0306" "Text that changes nothing" {
        what: "An amount is 0, a keyword is repeated or implied by another, or the text says what the rules do anyway.",
        why: "Either the words can go, or something else was meant. `allow: no-effect` silences this.",
        example: "card Sleepy Troll\n  type: Unit\n  cost: [3]\n  domain: Body\n  might: 5\n  text: I enter exhausted.\n",
    }
    UNUSED_CHOICE "W0307" "A choice that is never used" {
        what: "Something is chosen, and no later instruction refers to it.",
        why: "Each \"a unit\" is a new choice; the one chosen before is \"it\" or \"that unit\". If the choice is there \
              only to set off other cards, give the card `allow: unused-choice`.",
        example: "card Marked Prey\n  type: Spell\n  cost: [2]\n  domain: Fury\n  \
                  text: Choose an enemy unit. Deal 3 to an enemy unit.\n",
    }
    TOO_SLOW "W0308" "A target that is never there in time" {
        what: "A spell or an ability chooses something on the chain without [Reaction], or a unit in combat without \
               [Action] or [Reaction].",
        why: "Without those keywords it can be played only with an empty chain and outside showdowns, when there is no \
              such target. `allow: too-slow` silences this.",
        example: "card Late Word\n  type: Spell\n  cost: [2]\n  domain: Calm\n  text: Counter an enemy spell.\n",
    }
    STALE_REMINDER "W0309" "Reminder text with another number" {
        what: "The number in a keyword's reminder text is not the keyword's own.",
        why: "The game ignores reminder text, but players believe it. `allow: stale-reminder` silences this.",
        example: "card Pike Runner\n  type: Unit\n  cost: [3]\n  domain: Fury\n  might: 2\n  \
                  text: [Assault 3] (I get +2 [M] when attacking.)\n",
    }
    RULE_IN_PARENTHESES "W0320" "Parentheses that may hold a rule" {
        what: "Words in parentheses read like an instruction and not like a reminder, but rift cannot word them as a rule.",
        why: "Whatever is in parentheses is reminder text, which the game ignores. `allow: rule-in-parentheses` silences \
              this.",
        example: "card Wither\n  type: Spell\n  cost: [2]\n  domain: Mind\n  \
                  text: Give a unit -3 [M] this turn. (Give its owner a hug.)\n",
    }
}
