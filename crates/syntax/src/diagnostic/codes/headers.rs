//! 01: a card's type, cost and other fields, and how definitions fit together.

use const_format::formatcp;
use rift_ir::cite::{DECK_CONSTRUCTION, SIX_DOMAINS, TAGS, UNIQUE_NAMES};

codes! {
    MISSING_FIELD "E0101" "A field that this type of card needs" {
        what: "Every card has a type. A unit has Might, a unit, spell or gear has a cost, an Equipment has a bonus, \
               and a rune has a domain.",
        why: "The game reads these numbers, so none is assumed. Write `[0]` or `+0` where that is what you mean.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n",
    }
    MISPLACED_FIELD "E0102" "A field that this type of card cannot have" {
        what: "Only units have Might, only cards of the Main Deck have a cost, and only cards that can be attached \
               have a bonus or an effect text.",
        why: "The game would ignore the value, which suggests that the type or the field is a slip.",
        example: "card Lamp\n  type: Gear\n  cost: [1]\n  might: 2\n",
    }
    BAD_TYPE "E0103" "An unknown or impossible type" {
        what: "The types are Unit, Spell, Gear, Legend, Battlefield and Rune. Champion or Signature may come first.",
        why: formatcp!(
            "Other words of a type line, such as Equipment or Dragon, are tags and go in `tags` (rule {TAGS})."
        ),
        example: "card Pup\n  type: Creature\n  cost: [1]\n  might: 1\n",
    }
    BAD_COST "E0104" "A cost that cannot be read" {
        what: "A cost is an amount of Energy, then a symbol for each Power: `[2][R]`.",
        why: "The symbols are [R] Fury, [G] Calm, [B] Mind, [O] Body, [P] Chaos, [Y] Order, [A] for any domain and \
              [C] for the card's own. Other costs go in the card's text.",
        example: "card Pup\n  type: Unit\n  cost: [1][W]\n  might: 1\n",
    }
    BAD_DOMAIN "E0105" "An unknown domain" {
        what: formatcp!("The domains are Fury, Calm, Mind, Body, Chaos and Order (rule {SIX_DOMAINS})."),
        why: "Domains decide which decks a card may go in, and which runes pay for it.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  domain: Red\n  might: 1\n",
    }
    BAD_VALUE "E0106" "A value that the field cannot take" {
        what: "The field takes a whole number or one of a few words, and has something else.",
        why: "A Might that varies is written as a number, with the rest in the card's text.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: two\n",
    }
    DEFINED_TWICE "E0107" "A name defined twice" {
        what: "Two cards, two tokens or two keywords have the same name.",
        why: formatcp!(
            "A name stands for one card (rule {UNIQUE_NAMES}). Rename one, or give the new version `errata: yes` to \
             have it replace the other."
        ),
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n\ncard Pup\n  type: Unit\n  cost: [2]\n  might: 2\n",
    }
    BROKEN_DEPENDENCY "E0108" "A token or keyword that has errors of its own" {
        what: "The card's text uses a token or a keyword whose definition does not compile.",
        why: "The card could not be played as written. Mend the definition, and this error goes with it.",
        example: "token Newt\n  type: Unit\n  might: 1\n  text: Frolic.\n\ncard Pond\n  type: Spell\n  cost: [1]\n  \
                  text: Play a 1 [M] Newt unit token.\n",
    }
    INCOMPLETE_SOURCE "E0109" "A card that its file holds only part of" {
        what: "A download lacks the card's text or its domain, or has no place for an Equipment's effect text and bonus.",
        why: "Played without them it would be another card. Load it from a source that has them, or write it out in \
              a `.rift` file with `errata: yes`.",
        file: "riftcodex.json",
        example: "[{\"name\": \"Club\", \"classification\": {\"type\": \"Gear\"}, \"attributes\": {\"energy\": 1},\n  \
                  \"tags\": [\"Equipment\"], \"text\": {\"rich\": \"<p>[Equip] :rb_energy_1:</p>\"}}]\n",
    }
    FITS_NO_DECK "W0110" "A card that fits no deck" {
        what: "The card lacks the tag or the domain that deck building asks of its type, or its cost has a symbol from \
               outside its domains.",
        why: formatcp!(
            "Champions and signature cards are tied to their legend by a tag, and a deck's runes are those of its \
             legend's domains (rule {DECK_CONSTRUCTION})."
        ),
        example: "card Pup, the Bold\n  type: Champion Unit\n  cost: [1]\n  domain: Fury\n  might: 1\n",
    }
    BAD_DEFINITION "E0120" "A counter or a status that cannot work" {
        what: "Its name is taken, its `while` leads back to itself or can never hold, or it is on something that can \
               hold nothing.",
        why: "Card text has to be able to tell its name from every other word, and the game has to be able to tell \
              who has it.",
        example: "status Adrift\n  on: Unit\n  while: I'm not Adrift.\n",
    }
    OUTDATED_WORDING "E0111" "A printed card whose text is out of date" {
        what: "The text is one that errata have replaced, or a known slip of a database. Or it comes from a download \
               that lacks errata, and is not the card's current text. rift knows wordings by their fingerprints.",
        why: "The card would not play as it does today. Use RiftCombo's card file, which has the errata. To play a \
              wording of your own choice, write the card in a `.rift` file with `errata: yes`.",
        file: "gallery.json",
        example: "[{\"name\": \"Disintegrate\", \"type\": \"Spell\", \"energy\": \"4\", \
                  \"abilityHtml\": \"<p>Draw 7.</p>\"}]\n",
    }
    IDLE_ERRATUM "E0119" "An erratum that replaces nothing" {
        what: "A definition has `errata: yes`, and no other that is loaded or printed has its name.",
        why: "With a misspelt name it would be a new card, and the old one would stay as it was. Correct the name, or \
              load the card that it replaces with `with` in `rift.toml`.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n\ncard Pupp\n  errata: yes\n  type: Unit\n  \
                  cost: [1]\n  might: 2\n",
    }
    BAD_BACK "E0130" "A back that the card cannot have" {
        what: "The card's `back` names no `face` block, or names one whose type could not stay where the card is.",
        why: "A card turns over on the board. A unit or a gear may have either as its back, a legend a legend, and a \
              battlefield a battlefield.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  back: Wolf\n",
    }
    ONE_FACE "W0131" "A face without its other side" {
        what: "The card transforms itself and has no `back`, or no card has this face as its `back`.",
        why: "A card with one face does not transform, and a face is in no game without a front.",
        example: "card Pup\n  type: Unit\n  cost: [1]\n  might: 1\n  text: [1]: Transform me.\n",
    }
}
