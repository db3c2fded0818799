//! 02: the wording of a card's text.

codes! {
    NOT_UNDERSTOOD "E0201" "Wording that is not understood" {
        what: "Every word is known, but not in this order. The wording may be fine.",
        why: "A card compiles whole or not at all. Try the wording that a printed card uses for the same thing.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Draw unit 1 a.\n",
    }
    UNSUPPORTED "E0202" "A combination that has no meaning yet" {
        what: "The sentence can be read, but rift cannot play its parts together. The wording may be fine.",
        why: "Refusing the card is safer than playing it wrongly. Try saying it in two sentences.",
        example: "",
    }
    UNFINISHED "E0203" "An unfinished sentence" {
        what: "The text stops where more must follow.",
        why: "The missing part, such as an amount or a target, cannot be guessed.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Deal 2 to\n",
    }
    AMBIGUOUS_REFERENT "E0204" "A word that could mean two things" {
        what: "A word such as \"it\" fits two things that the card has mentioned equally well.",
        why: "Players would disagree about the card. Name the one that you mean.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Choose a friendly unit and an enemy unit. Kill it.\n",
    }
    NO_REFERENT "E0205" "A word that refers to nothing" {
        what: "A word such as \"it\", \"them\" or \"there\" has nothing before it to stand for.",
        why: "Say what is meant, or choose it in an earlier sentence.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Stun it.\n",
    }
    UNKNOWN_WORD "E0206" "An unknown word" {
        what: "The word is not part of the card language.",
        why: "No word of a card is ever skipped. Reminder text goes in parentheses.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Befriend a unit.\n",
    }
    UNKNOWN_NAME "E0207" "An unknown tag or token" {
        what: "A name in the text is not a tag, a token or the card's own name.",
        why: "Define the token in a `token` block, or load a card that has the tag.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Play a 1 [M] Gremlin unit token.\n",
    }
    UNKNOWN_KEYWORD "E0208" "An unknown keyword" {
        what: "The word in brackets is not a keyword of the rules or of your set.",
        why: "A set can define its own in a `keyword` block.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: [Soaring]\n",
    }
    UNKNOWN_MARK "E0240" "An unknown counter or status" {
        what: "The text names a counter or a status that no file defines.",
        why: "A set defines its own in `counter` and `status` blocks, which say what can hold them and what they do.",
        example: "card Fog\n  type: Spell\n  cost: [1]\n  text: Put a Mist counter on a unit.\n",
    }
    UNKNOWN_SYMBOL "E0209" "An unknown symbol" {
        what: "The text has a symbol or a character that cards do not use.",
        why: "The symbols are numbers such as [1], the domains [R] [G] [B] [O] [P] [Y], and [A] [C] [M] [E] [>].",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: [1][Q]: Draw 1.\n",
    }
    UNBALANCED "E0210" "A bracket without its partner" {
        what: "A bracket, parenthesis or quotation mark is opened and not closed, or closed and not opened.",
        why: "Without it there is no telling where the keyword, reminder text or quoted ability ends.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: [Tank\n",
    }
    TEXT_LIMIT "E0211" "Text beyond a limit" {
        what: "The text is too long or too deeply nested, or has too large a number.",
        why: "The limits are far above any real card, so this is usually a slip in pasting. `docs/input.md` lists \
               them.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Draw 99999999999.\n",
    }
    KEYWORD_ON_WRONG_TYPE "E0212" "A keyword on the wrong type of card" {
        what: "The keyword means nothing on this type of card.",
        why: "Each keyword is for certain types. Change the type, or write out what you mean.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: [Tank]\n",
    }
    KEYWORD_PARAMETER "E0213" "A keyword with the wrong thing after it" {
        what: "The keyword lacks its cost or effect, or has a number that it does not take.",
        why: "The keyword's meaning depends on what follows it.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: [Deathknell]\n",
    }
    TOKEN_MISMATCH "E0214" "A token described wrongly" {
        what: "The text gives a token a Might or a type other than that of its definition.",
        why: "A token of one name is always the same. Define another token for another size.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Play a 5 [M] Recruit unit token.\n",
    }
    NOTHING_BEFORE "E0215" "A phrase that follows nothing" {
        what: "\"If you do\", \"instead\", \"otherwise\" or \"the additional cost\" has nothing before it to refer to.",
        why: "Add the choice, event or cost that the phrase depends on, or remove the phrase.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: If you do, draw 1.\n",
    }
    WRONG_OBJECT "E0216" "An action on the wrong kind of thing" {
        what: "The action or description does not apply to this kind of object.",
        why: "The instruction could never be carried out.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Stun a gear.\n",
    }
    NO_LOCATION "E0217" "\"Here\" on a card that is nowhere" {
        what: "The text speaks of the card's location, but spells and legends have none.",
        why: "Choose a battlefield first, and say \"there\".",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Deal 1 to all units here.\n",
    }
    WRONG_CARD_TYPE "E0218" "An ability that this type of card cannot have" {
        what: "The ability could never work on this type of card.",
        why: "A spell is a list of instructions. Any other card needs a trigger or a cost that says when it acts.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: Draw 1.\n",
    }
    MISSPELLING "E0230" "A misspelt word" {
        what: "The word is not part of the card language, and one that is spelt nearly like it fits in its place.",
        why: "When only one word fits, `rift check --fix` puts it in. A real word, in brackets or not, may be your \
              own, so its repair is only offered.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: When I conqure, draw 1.\n",
    }
    OTHER_GAME "E0231" "A word from another game" {
        what: "Riftbound has its own word for this, or has no such thing.",
        why: "Words that look alike often come with other rules, so cards use only Riftbound's. The message gives the \
              word, or says why there is none.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Destroy target artifact.\n",
    }
    MISWRITTEN_SYMBOL "E0232" "A symbol that is missing or miswritten" {
        what: "A cost, an amount of Might or a keyword is not written with the symbols and brackets that cards use.",
        why: "Energy is `[2]`, Power is `[R]`, Might is `+2 [M]`, exhausting is `[E]`, and `[>]` joins a keyword to \
              its text. Any other number stands without brackets.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Give a unit +2 this turn.\n",
    }
    DOUBLED_WORD "E0233" "A word written twice" {
        what: "The same words stand twice in a row.",
        why: "No word of a card is ever skipped. `rift check --fix` removes the second.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Deal 2 to to a unit.\n",
    }
    AMBIGUOUS "E0235" "A sentence with more than one reading" {
        what: "A duration, a condition or the like could belong to more than one thing, and each reading makes sense.",
        why: "Players would disagree about the card. The message has a wording for each reading: use the one that you mean.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Give a unit [Tank] and give it +2 [M] this turn.\n",
    }
    LOOSE_WORDING "E0250" "Wording that is not Riftbound's" {
        what: "The text makes sense, but is not worded or laid out as Riftbound cards are.",
        why: "The message has the card in official wording. `rift check --fix` writes it if it is the only reading, and \
              `--fix --unsafe` if it is the likeliest.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: tank, on attack: 2 dmg to enemy unit here\n",
    }
    OTHER_LANGUAGE "E0251" "Text in another language" {
        what: "Most of the words are not English.",
        why: "rift plays the English in `text`. What is drawn on the card can be in any language: put it in `printed`.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Piochez deux cartes.\n",
    }
    HIDDEN_RULE "E0252" "A rule in parentheses" {
        what: "Words in parentheses are a rule of the card, such as a limit or a condition, and not a reminder.",
        why: "Whatever is in parentheses is reminder text, which the game ignores, so the card would play without that \
              rule. If it is only a reminder, give the card `allow: rule-in-parentheses`.",
        example: "card Wither\n  type: Spell\n  cost: [2]\n  domain: Mind\n  \
                  text: Give a unit -3 [M] this turn (min 1).\n",
    }
    SLIP "W0234" "Wording that would look wrong in print" {
        what: "The card compiles, but has a slip of grammar or is not worded as printed cards are.",
        why: "Players read a difference in wording as a difference in meaning. Where the repair leaves the meaning \
              as it is, `rift check --fix` makes it. To keep the wording, give the card `allow: W0234`.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: Stun a enemy unit.\n",
    }
}
