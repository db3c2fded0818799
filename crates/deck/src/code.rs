//! Piltover Archive's deck codes, versions 1 to 3, as `@piltoverarchive/riftbound-deck-codes` 1.1.0 reads them.

use crate::catalog::Number;

const FORMAT: u8 = 1;
const NEWEST_VERSION: u8 = 3;
const SETS: [&str; 4] = ["OGN", "OGS", "ARC", "SFD"];
const MOST_IN_DECK: usize = 12;
const MOST_IN_SIDEBOARD: usize = 3;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Decoded {
    /// Every card but the sideboard's, with its count.
    pub deck: Vec<(usize, Number)>,
    pub sideboard: Vec<(usize, Number)>,
    pub champion: Option<Number>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    #[error("this deck code is cut short or mistyped")]
    Damaged,
    #[error("this deck code is of version {0}, and the newest that can be read is {NEWEST_VERSION}")]
    Version(u8),
    #[error("this deck code has a card from a set that is not known here (number {0})")]
    Set(u8),
}

/// Whether a word has the look of a deck code. All begin with `C`, which encodes the format.
pub(crate) fn looks_like_one(word: &str) -> bool {
    word.len() >= 20 && word.starts_with(['C', 'c']) && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'=')
}

pub(crate) fn decode(code: &str) -> Result<Decoded, Error> {
    let code = code.trim_end_matches('=').to_ascii_uppercase();
    let mut bytes = Bytes(data_encoding::BASE32_NOPAD.decode(code.as_bytes()).map_err(|_| Error::Damaged)?.into_iter());
    let first = bytes.byte()?;
    let version = first & 0xf;
    if first >> 4 != FORMAT {
        return Err(Error::Damaged);
    }
    if version > NEWEST_VERSION {
        return Err(Error::Version(version));
    }
    let mut decoded = Decoded { deck: bytes.section(MOST_IN_DECK)?, ..Decoded::default() };
    if version >= 2 {
        decoded.sideboard = bytes.section(MOST_IN_SIDEBOARD)?;
    }
    if version >= 3 && bytes.byte()? == 1 {
        let set = bytes.set()?;
        decoded.champion = Some(bytes.number(set)?);
    }
    if bytes.0.len() == 0 { Ok(decoded) } else { Err(Error::Damaged) }
}

struct Bytes(std::vec::IntoIter<u8>);

impl Bytes {
    /// For each count from the highest down, groups of cards that share a set and a printing.
    fn section(&mut self, most: usize) -> Result<Vec<(usize, Number)>, Error> {
        let mut cards = Vec::new();
        for count in (1..=most).rev() {
            for _ in 0..self.varint()? {
                let (size, set) = (self.varint()?, self.set()?);
                for _ in 0..size {
                    cards.push((count, self.number(set)?));
                }
            }
        }
        Ok(cards)
    }

    /// A set, and the printing after it, which makes no difference to play.
    fn set(&mut self) -> Result<&'static str, Error> {
        let (set, _printing) = (self.byte()?, self.byte()?);
        SETS.get(usize::from(set)).copied().ok_or(Error::Set(set))
    }

    fn number(&mut self, set: &str) -> Result<Number, Error> {
        Ok(Number { set: set.to_owned(), series: String::new(), number: self.varint()? })
    }

    fn varint(&mut self) -> Result<u32, Error> {
        let mut value = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Error::Damaged)
    }

    fn byte(&mut self) -> Result<u8, Error> {
        self.0.next().ok_or(Error::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the reference package writes for the deck below, in which two cards are other printings.
    const CODE: &str = "CMAQCAAAA4AAAAAAAAAAAAACAEAQABABAMAYEAIBAEBAEAIBAEAABGACAAAQCAAACYAACAYBQIAQ";

    #[test]
    fn it_reads_what_the_reference_writes() {
        let card = |count, id| (count, Number::parse(id).unwrap());
        let expected = Decoded {
            deck: vec![
                card(12, "OGN-007"),
                card(3, "OGS-004"),
                card(3, "SFD-130"),
                card(2, "ARC-001"),
                card(1, "OGN-280"),
            ],
            sideboard: vec![card(2, "OGN-022")],
            champion: Number::parse("SFD-130"),
        };
        assert_eq!(decode(&CODE.to_lowercase()), Ok(expected));
    }

    #[test]
    fn a_code_that_is_cut_short_or_too_new_is_refused() {
        assert!((0..CODE.len()).all(|length| decode(&CODE[..length]) == Err(Error::Damaged)));
        assert_eq!(decode(&CODE.replacen("CM", "CQ", 1)), Err(Error::Version(4)));
    }
}
