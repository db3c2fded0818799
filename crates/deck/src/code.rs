//! Piltover Archive's deck codes, versions 1 to 6, as `@piltoverarchive/riftbound-deck-codes` 1.5.0 reads them.

use rift_printed::CollectorNumber;

const FORMAT: u8 = 1;
const NEWEST_VERSION: u8 = 6;
/// By their ids, which are added without a new version.
const SETS: [&str; 7] = ["OGN", "OGS", "ARC", "SFD", "UNL", "VEN", "RAD"];
/// By their prefix bytes.
const SERIES: [&str; 3] = ["", "R", "SP"];
const VARIANTS: u8 = 4;
const MOST_IN_DECK: usize = 12;
const MOST_IN_SIDEBOARD: usize = 3;

/// Cards, each with its number of copies.
type Cards = Vec<(usize, CollectorNumber)>;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Decoded {
    /// Every card but those of the sideboard and the additional legends.
    pub deck: Cards,
    pub sideboard: Cards,
    /// One of the copies in `deck`.
    pub champion: Option<CollectorNumber>,
    pub additional_legends: Vec<CollectorNumber>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    #[error("this deck code is cut short or mistyped")]
    Damaged,
    #[error("this deck code is of version {0}, and the newest that can be read is {NEWEST_VERSION}")]
    Version(u8),
    #[error("this deck code is mistyped, or has a card from a set that is newer than this rift (number {0})")]
    Set(u8),
}

/// Whether a word has the look of a deck code. All begin with `C`, which encodes the format, and a short one is told
/// from a name by a run of zero bits.
pub(crate) fn looks_like_one(word: &str) -> bool {
    let is_unlike_a_name = word.len() >= 20 || word.to_ascii_uppercase().contains("AAA");
    is_unlike_a_name && word.starts_with(['C', 'c']) && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'=')
}

pub(crate) fn decode(code: &str) -> Result<Decoded, Error> {
    let code = code.trim_end_matches('=').to_ascii_uppercase();
    let mut bytes = data_encoding::BASE32_NOPAD.decode(code.as_bytes()).map_err(|_| Error::Damaged)?.into_iter();
    let version = match bytes.next().map(|first| (first >> 4, first & 0xf)) {
        Some((FORMAT, version @ 1..=NEWEST_VERSION)) => version,
        Some((FORMAT, version @ 1..)) => return Err(Error::Version(version)),
        _ => return Err(Error::Damaged),
    };
    let prefixes = match version {
        ..=3 => Prefixes::Absent,
        4 => Prefixes::Runes,
        _ => match bytes.next() {
            Some(0) => Prefixes::Absent,
            Some(1) => Prefixes::All,
            _ => return Err(Error::Damaged),
        },
    };
    let mut reader = Reader { bytes, prefixes };
    let (deck, sideboard) = match version {
        1 => (reader.fixed_section(MOST_IN_DECK)?, Vec::new()),
        2..=4 => (reader.fixed_section(MOST_IN_DECK)?, reader.fixed_section(MOST_IN_SIDEBOARD)?),
        _ => (reader.sparse_section()?, reader.sparse_section()?),
    };
    let champion = if version >= 3 && reader.byte()? == 1 { Some(reader.reference()?) } else { None };
    let legends = if version >= 6 { reader.varint()? } else { 0 };
    let additional_legends = (0..legends).map(|_| reader.reference()).collect::<Result<_, _>>()?;
    Ok(Decoded { deck, sideboard, champion, additional_legends })
}

struct Reader {
    bytes: std::vec::IntoIter<u8>,
    prefixes: Prefixes,
}

/// What the byte before each card's number can say.
#[derive(Clone, Copy)]
enum Prefixes {
    Absent,
    Runes,
    All,
}

impl Reader {
    /// The cards with each number of copies, from the highest possible down.
    fn fixed_section(&mut self, most: usize) -> Result<Cards, Error> {
        let mut cards = Vec::new();
        (1..=most).rev().try_for_each(|copies| self.groups(copies, &mut cards))?;
        Ok(cards)
    }

    /// The numbers of copies that occur, each followed by its cards.
    fn sparse_section(&mut self) -> Result<Cards, Error> {
        let mut cards = Vec::new();
        for _ in 0..self.varint()? {
            match self.varint()? {
                0 => return Err(Error::Damaged),
                copies => self.groups(copies as usize, &mut cards)?,
            }
        }
        Ok(cards)
    }

    /// Groups of cards that share a set and a variant.
    fn groups(&mut self, copies: usize, cards: &mut Cards) -> Result<(), Error> {
        for _ in 0..self.varint()? {
            let (size, set) = (self.varint()?, self.set()?);
            for _ in 0..size {
                cards.push((copies, self.number(set)?));
            }
        }
        Ok(())
    }

    fn reference(&mut self) -> Result<CollectorNumber, Error> {
        let set = self.set()?;
        self.number(set)
    }

    /// A set, and the variant after it, which makes no difference to play.
    fn set(&mut self) -> Result<&'static str, Error> {
        let (set, variant) = (self.byte()?, self.byte()?);
        let set = SETS.get(usize::from(set)).ok_or(Error::Set(set))?;
        if variant < VARIANTS { Ok(set) } else { Err(Error::Damaged) }
    }

    fn number(&mut self, set: &str) -> Result<CollectorNumber, Error> {
        let prefix = match self.prefixes {
            Prefixes::Absent => 0,
            Prefixes::Runes => u8::from(self.byte()? == 1),
            Prefixes::All => self.byte()?,
        };
        let series = SERIES.get(usize::from(prefix)).ok_or(Error::Damaged)?;
        Ok(CollectorNumber { set: set.to_owned(), series: (*series).to_owned(), number: self.varint()? })
    }

    /// Seven bits a byte, the lowest first.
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
        self.bytes.next().ok_or(Error::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the reference package writes for the deck below, in which two cards are other printings.
    const CODE: &str = "CMAQCAAAA4AAAAAAAAAAAAACAEAQABABAMAYEAIBAEBAEAIBAEAABGACAAAQCAAACYAACAYBQIAQ";

    #[test]
    fn it_reads_what_the_reference_writes() {
        let card = |count, id| (count, CollectorNumber::parse(id).unwrap());
        let expected = Decoded {
            deck: vec![
                card(12, "OGN-007"),
                card(3, "OGS-004"),
                card(3, "SFD-130"),
                card(2, "ARC-001"),
                card(1, "OGN-280"),
            ],
            sideboard: vec![card(2, "OGN-022")],
            champion: CollectorNumber::parse("SFD-130"),
            additional_legends: Vec::new(),
        };
        assert_eq!(decode(&CODE.to_lowercase()), Ok(expected));
    }

    /// The library's test vectors of versions 2 and 6, with their decks as [`listed`] writes them.
    const VECTORS: [(&str, &str); 5] = [
        (
            "CIAAAAAAAAAQCAAAA4AACAIAABMQAAILAAAAICIMDMOVOX3AM5UHIAIDAAACO6XYAEAQKAAABX3QDGACUABKIAQAAEBQAAAWDBOQCAQAABMHE",
            "7 OGN-007, 5 OGN-089, 3 OGN-004, 3 OGN-009, 3 OGN-012, 3 OGN-027, 3 OGN-029, 3 OGN-087, 3 OGN-095, \
             3 OGN-096, 3 OGN-103, 3 OGN-104, 3 OGN-116, 2 OGN-039, 2 OGN-122, 2 OGN-248, 1 OGN-013, 1 OGN-247, \
             1 OGN-280, 1 OGN-288, 1 OGN-292; 2 OGN-022, 2 OGN-024, 2 OGN-093, 1 OGN-088, 1 OGN-114; ; ",
        ),
        (
            "CYAAEAYBAIAAABAJAEAQCAAABUAAAAYAACMAEAAAUABAAAFEAI",
            "3 OGN-004, 3 OGN-009, 1 OGN-013; ; ; OGN-280, OGN-288, OGN-292",
        ),
        (
            "CYAAEAYBAMAAABAJM4AQCAIAAAGQCAQBAIAAAFQYAEAAAZYDAAAJQAQAAGQAEBIAUQBA",
            "3 OGN-004, 3 OGN-009, 3 OGN-103, 1 OGN-013; 2 OGN-022, 2 OGN-024; OGN-103; OGN-280, OGN-288, VEN-292",
        ),
        (
            "CYAQCAYCAEAAAAAEAEBQAAICAAAAGAAAACMAEAAAACQAEAAAACSAE",
            "3 OGN-004, 3 SFD-R02; ; ; OGN-280, OGN-288, OGN-292",
        ),
        (
            "CYAQEFABAECQAADBAMAQCBIAAAAQCBABAECQAABSAECQAAABAMCQAAQBAAAABGACAYAAABI",
            "20 VEN-097, 3 VEN-001; 4 VEN-050; VEN-001; VEN-SP1, OGN-280, RAD-005",
        ),
    ];

    /// The deck, the sideboard, the champion and the additional legends.
    fn listed(code: &str) -> Result<String, Error> {
        let Decoded { deck, sideboard, champion, additional_legends } = decode(code)?;
        let counted = |cards: Cards| cards.iter().map(|(count, card)| format!("{count} {card}")).collect::<Vec<_>>();
        let single = |cards: &[CollectorNumber]| cards.iter().map(ToString::to_string).collect::<Vec<_>>();
        let parts = [counted(deck), counted(sideboard), single(champion.as_slice()), single(&additional_legends)];
        Ok(parts.map(|part| part.join(", ")).join("; "))
    }

    fn of_bytes(parts: &[&[u8]]) -> Result<String, Error> {
        listed(&data_encoding::BASE32_NOPAD.encode(&parts.concat()))
    }

    #[test]
    fn it_reads_the_published_vectors() {
        for (code, deck) in VECTORS {
            assert!(looks_like_one(code));
            assert_eq!(listed(code).as_deref(), Ok(deck));
        }
    }

    #[test]
    fn it_reads_versions_1_4_and_5() {
        assert_eq!(of_bytes(&[&[0x11], &[0; 11], &[1, 1, 4, 1, 0x98, 2]]).as_deref(), Ok("1 UNL-280; ; ; "));
        let (runes, champion) = ([1, 2, 5, 0, 0, 9, 1, 2], [1, 5, 0, 0, 9]);
        let fourth = of_bytes(&[&[0x14], &runes, &[0; 11], &[0; 3], &champion]);
        assert_eq!(fourth.as_deref(), Ok("12 VEN-009, 12 VEN-R02; ; VEN-009; "));
        let fifth = of_bytes(&[&[0x15, 1], &[1, 13, 1, 1, 5, 2, 2, 4], &[0], &[0]]);
        assert_eq!(fifth.as_deref(), Ok("13 VEN-SP4; ; ; "));
    }

    #[test]
    fn a_code_that_is_cut_short_mistyped_or_too_new_is_refused() {
        for code in VECTORS.map(|(code, _)| code).into_iter().chain([CODE]) {
            assert!((0..code.len()).all(|length| decode(&code[..length]) == Err(Error::Damaged)), "{code}");
        }
        assert_eq!(decode(&CODE.replacen("CM", "C4", 1)), Err(Error::Version(7)));
        let fifth = |flag, copies, set, variant, prefix| {
            of_bytes(&[&[0x15, flag, 1, copies, 1, 1, set, variant, prefix, 4, 0, 0]])
        };
        assert_eq!(fifth(1, 3, 6, 3, 0).as_deref(), Ok("3 RAD-004; ; ; "));
        assert_eq!(fifth(1, 3, 7, 3, 0), Err(Error::Set(7)));
        for damaged in [fifth(2, 3, 6, 3, 0), fifth(1, 0, 6, 3, 0), fifth(1, 3, 6, 4, 0), fifth(1, 3, 6, 3, 3)] {
            assert_eq!(damaged, Err(Error::Damaged));
        }
    }
}
