//! 05: deck lists. The examples use the cards of the built-in set.

use const_format::formatcp;
use rift_ir::cite::{
    BATTLEFIELD_COPY_LIMIT, CHAMPION_TAG, COPY_LIMIT, DECK_CONSTRUCTION, DOMAIN_IDENTITY, SIGNATURE_CARDS,
    SIGNATURE_TAG, UNIQUE,
};

codes! {
    BAD_DECK_LINE "E0501" "A line of a deck list that cannot be read" {
        what: "A line is a heading, a number and a card's name, some collector numbers, or a deck code.",
        why: "A deck is never played with a line left out. Notes go after `#`.",
        file: "deck.txt",
        example: "-2 Fury Rune\n",
    }
    UNKNOWN_CARD "E0502" "A card that is not loaded" {
        what: "No loaded card has this name or collector number.",
        why: "The name may be misspelt. If not, name the card's file in the set's `rift.toml`, or with `--with`.",
        file: "deck.txt",
        example: "6 Furry Rune\n",
    }
    WRONG_SECTION "E0503" "A card under the wrong heading" {
        what: "The card's type does not belong in this part of a deck.",
        why: formatcp!(
            "The Main Deck and the sideboard hold units, spells and gear. The rest have parts of their own (rule \
             {DECK_CONSTRUCTION})."
        ),
        file: "deck.txt",
        example: "Battlefields:\n3 Fury Rune\n",
    }
    WRONG_SIZE "E0504" "Too many or too few cards in a part of the deck" {
        what: "A deck has one legend, one Chosen Champion, at least 40 cards in its Main Deck counting that champion, \
               12 runes, 3 battlefields, a sideboard of at most 10, and only the additional legends that its \
               cards allow.",
        why: formatcp!("Rule {DECK_CONSTRUCTION} sets the sizes, and each mode of play asks for three battlefields."),
        file: "deck.txt",
        example: "11 Fury Rune\n",
    }
    TOO_MANY_COPIES "E0505" "Too many copies" {
        what: "A deck has at most 3 copies of a card, 1 of a Unique card or a battlefield, and 3 signature cards in \
               all. Copies in the sideboard and the Chosen Champion count. Its legends must all be different.",
        why: formatcp!(
            "Only a card's own text can change its limit (rules {COPY_LIMIT}, {SIGNATURE_CARDS}, \
             {BATTLEFIELD_COPY_LIMIT} and {UNIQUE})."
        ),
        file: "deck.txt",
        example: "4 Lantern Eel\n",
    }
    OUTSIDE_IDENTITY "E0506" "A card outside the legend's domains" {
        what: "The card has a domain that the deck's legend does not have.",
        why: formatcp!("The legend's domains are the deck's Domain Identity (rule {DOMAIN_IDENTITY})."),
        file: "deck.txt",
        example: "1 Voice of the Bells\n12 Fury Rune\n",
    }
    WRONG_CHAMPION "E0507" "A champion or signature card of another legend" {
        what: "The Chosen Champion is not a champion unit with the legend's tag, or a signature card lacks that tag.",
        why: formatcp!("The tag is what ties them to the legend (rules {CHAMPION_TAG} and {SIGNATURE_TAG})."),
        file: "deck.txt",
        example: "Legend:\n1 Voice of the Bells\nChampion:\n1 Lantern Eel\n",
    }
    UNPLAYABLE_CARD "W0508" "A card in a deck that does not compile" {
        what: "The list may be legal, but one of its cards has errors.",
        why: "The deck cannot be played until `rift check` accepts that card.",
        example: "",
    }
    BANNED_CARD "W0509" "A banned card" {
        what: "The card is on the ban list, whose date the message gives.",
        why: "The deck can be played here, but not at an event. Bans change, and some regions and limited play have \
              fewer, so `--bans FILE`, or `bans` in a set's `rift.toml`, replaces the list.",
        example: "",
    }
}
