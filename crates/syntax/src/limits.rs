//! The limits on input, each far above real use. `docs/input.md` lists them.

/// The size of a file.
pub const FILE_BYTES: usize = 16 << 20;

/// The lines of a file.
pub const LINES: usize = 1_000_000;

/// The size of a workbook's parts once they are unpacked.
pub const UNPACKED_BYTES: usize = 64 << 20;

/// The filled cells of a spreadsheet.
pub const CELLS: usize = 1_000_000;

/// The definitions and tests in one file.
pub const DEFINITIONS: usize = 50_000;

/// The tokens and keywords in one file.
pub const WORDS: usize = 1_000;

/// The parts of the IR that one keyword is short for, with the keywords in it spelt out.
pub const KEYWORD_PARTS: usize = 2_000;

/// The statements of one test.
pub const STATEMENTS: usize = 20_000;

/// The characters in the name of a card, token, keyword or tag.
pub const NAME_CHARS: usize = 200;

/// The items in a list of tags, domains or symbols.
pub const LIST_ITEMS: usize = 100;

/// A cost, a Might, a bonus or a number of copies.
pub const NUMBER: u32 = 9_999;

/// The faults in layout that are reported for one file or block.
pub const PROBLEMS: usize = 100;
