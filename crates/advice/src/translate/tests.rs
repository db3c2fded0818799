use rift_syntax::text::lexicon;

use super::gist::GRAMMAR;
use super::table::{Piece, Wording};
use super::tables::{FINISH, LOOSE, NONSENSE, NUDGES, UNOFFICIAL};

#[test]
fn every_row_can_be_read() {
    assert_eq!([&LOOSE, &FINISH, &UNOFFICIAL, &NUDGES, &NONSENSE].map(|table| table.faults.join("\n")), [""; 5]);
    assert_eq!(GRAMMAR.faults, [""; 0]);
}

#[test]
fn every_wording_is_of_the_language_or_is_rewritten_further() {
    let wordings = LOOSE.rows.iter().chain(&UNOFFICIAL.rows).chain(&NUDGES.rows).flat_map(|row| &row.wordings);
    let pieces = wordings.flat_map(|wording| if let Wording::Pieces(pieces) = wording { &pieces[..] } else { &[] });
    let words = pieces.filter_map(|piece| if let Piece::Word(word) = piece { Some(word.to_lowercase()) } else { None });
    let is_known = |word: &String| lexicon::contains(word) || LOOSE.knows(word) || word.ends_with("ing");
    let unknown: Vec<_> = words.filter(|word| word.chars().all(char::is_alphabetic) && !is_known(word)).collect();
    assert_eq!(unknown, [""; 0]);
}
