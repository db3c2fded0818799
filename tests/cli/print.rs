//! `rift print`.

use std::fs;

use crate::folder::{Folder, spell};

fn two_cards() -> Folder {
    Folder::with("set/cards.rift", spell("Spark", "Draw 1.") + &spell("Fizzle", "Wibble the frobnitz."))
}

#[test]
fn a_card_that_does_not_compile_is_printed() {
    let folder = two_cards();
    folder.run("print set --card fizzle --out fizzle.svg").exits(0).prints("Wrote 1 card to fizzle.svg.");
    assert!(folder.read("fizzle.svg").contains("Wibble the frobnitz."));
    folder.run("print set --out all.PDF --paper letter").exits(0).prints("Wrote 2 cards");
    assert!(fs::read(folder.path("all.PDF")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn a_deck_is_printed_with_every_copy_even_if_it_is_not_legal() {
    let folder = two_cards().and("deck.txt", "3 Spark\n2 Fizzle\n");
    folder.run("print set --deck deck.txt --out deck.pdf").exits(0).prints("Wrote 5 cards");
    folder.run("print deck.txt --with set --tabletop --out deck.png").exits(0).prints("width 3, height 2, number 5");
    assert!(folder.path("deck-back.png").exists());
    folder.write("deck.txt", "3 Spork\n");
    folder.run("print set --deck deck.txt --out deck.pdf").refuses("Spork");
}

#[test]
fn art_is_found_beside_the_card_and_missed_with_a_warning() {
    let folder = Folder::with("set/cards.rift", spell("Spark", "Draw 1.") + "  art: art/spark.png\n");
    let without = folder.run("print set --out set/art/spark.png").exits(0);
    assert!(without.err.contains("warning: Spark: its art is left out"), "{}", without.err);
    assert_eq!(folder.run("print set --out spark.svg").exits(0).err, "");
    assert!(folder.read("spark.svg").contains("<image"));
}

#[test]
fn what_cannot_be_printed_is_refused_with_the_reason() {
    let folder = two_cards();
    folder.run("print set --out one.png").refuses("a picture holds one card, and there are 2");
    folder.run("print set --out set/cards.rift").refuses("does not end in .pdf, .svg or .png");
    folder.run("print set --card Sprak --out one.png").refuses("did you mean \"Spark\"?");
    folder.run("print set --tabletop --out sheet.pdf").refuses("must end in .png");
}
