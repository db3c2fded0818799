//! 00: files and their layout.

use const_format::formatcp;
use rift_ir::cite::UNIQUE_NAMES;

codes! {
    STRAY_LINE "E0001" "A line outside any block" {
        what: "A line at the left margin starts a block, so it must begin with `card`, `token`, `keyword` or `test`.",
        why: "The line may be part of the card above it, and a card never compiles with a part missing. Indent it, \
              or put `#` before a comment.",
        example: "card Spark\n  type: Spell\n  cost: [1]\ntext: Draw 1.\n",
    }
    NOT_A_FIELD "E0002" "A line that names no field" {
        what: "Each line of a card is a field: a name, a colon and a value.",
        why: "Further lines of a card's text are told from fields by being indented further than `text:`.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  text: [Action]\n  Draw 1.\n",
    }
    UNKNOWN_FIELD "E0003" "An unknown field" {
        what: "The block has a field that cards, tokens or keywords do not have.",
        why: "A misspelt field would otherwise be lost. Notes of your own go on a line that starts with `#`.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  txet: Draw 1.\n",
    }
    REPEATED_FIELD "E0004" "A field given twice" {
        what: "A block has the same field twice.",
        why: "Only you know which of the two is meant.",
        example: "card Spark\n  type: Spell\n  cost: [1]\n  cost: [2]\n  text: Draw 1.\n",
    }
    BAD_NAME "E0005" "A missing or unusable name" {
        what: "A block or a row has no name, or its name is very long or holds invisible control characters.",
        why: formatcp!("Tests and deck lists find a card by its name (rule {UNIQUE_NAMES})."),
        example: "card\n  type: Spell\n  cost: [1]\n",
    }
    NOT_A_CARD "W0006" "An entry that is not a card" {
        what: "An entry of a download has no card type, or a row has a single cell or a name that is struck through, so \
               it was left out.",
        why: "Downloads also list markers and other table aids, and spreadsheets have headings and notes.",
        file: "gallery.json",
        example: "[{\"name\": \"Score Marker\", \"type\": null, \"abilityHtml\": \"\"},\n \
                  {\"name\": \"Pond\", \"type\": \"Battlefield\"}]\n",
    }
    SOURCE_LACKS "W0007" "Something that the file's format leaves out" {
        what: "The file comes from a database that does not record part of a card, such as its errata.",
        why: "Cards that are known to be affected are refused. Load the cards from a fuller source, or convert the \
              file with `rift import` and add what is missing.",
        file: "gallery.json",
        example: "[{\"name\": \"Pup\", \"type\": \"Unit\", \"energy\": \"1\", \"might\": \"1\", \
                  \"abilityHtml\": \"\"}]\n",
    }
    BAD_ENTRY "E0008" "An entry that cannot be read" {
        what: "A value in a data file is not of a kind that a card can have, or a row does not fit the headings. Or a \
               workbook's cell has struck text, a date, or a formula with no result.",
        why: "The other entries are still read. In a CSV file, a cell that holds a comma needs double quotes.",
        file: "cards.csv",
        example: "Name,Type,Cost,Text\nSpark,Spell,1,Discard 1, then draw 1.\n",
    }
    UNREAD_COLUMN "W0009" "A column or a key that was not read" {
        what: "A spreadsheet's column or a JSON key is filled, and rift cannot tell which field it is.",
        why: "If it holds rules, the cards would play without them. Give it the name of a field, or `Ability` for more \
              text. If it holds none, put `notes` in its name.",
        file: "cards.csv",
        example: "Name,Type,Cost,Domian,Text\nSpark,Spell,1,Fury,Draw 1.\n",
    }
    PARTIAL_DOWNLOAD "W0010" "A download of which a part is missing" {
        what: "The file is a page of a longer list, or has fewer cards than it says or than its sets have, and no \
               other loaded file has the rest.",
        why: "Decks and tests cannot name the missing cards. Save every page, in one file or in one folder.",
        file: "feed.json",
        example: "{\"metadata\": {\"from\": 200, \"limit\": 200, \"totalItems\": 600},\n \
                  \"data\": [{\"name\": \"Pond\", \"type\": \"Battlefield\"}]}\n",
    }
    NOT_READ "W0011" "A file, a sheet or a table that was not read" {
        what: "It may hold cards, but it is hidden, has no headings that rift knows, or is in a format that rift cannot \
               read.",
        why: "Its cards would be missing from the set. Head its columns Name, Type, Cost and Text. If it holds no cards, \
              move the file out of the set's folder, or put `notes` in the sheet's name.",
        file: "cards.csv",
        example: "Pup,Unit,1,\nName,Type,Cost,Text\nSpark,Spell,1,Draw 1.\n",
    }
}
