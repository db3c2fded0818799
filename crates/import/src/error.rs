use rift_syntax::limits;

/// Why a whole file cannot be read. The message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is larger than the limit of {} MB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("it has more cards and tests than the limit of {}", limits::DEFINITIONS)]
    TooManyCards,
    #[error("it has more tokens and keywords than the limit of {}", limits::WORDS)]
    TooManyWords,
    #[error("it has more lines than the limit of {}", limits::LINES)]
    TooManyLines,
    #[error("one of its tests has more lines than the limit of {}", limits::STATEMENTS)]
    LongTest,
    #[error("it is not a text file, or is in UTF-16 with no byte-order mark; if it is text, save it as UTF-8")]
    NotText,
    #[error("line {line} is not in {encoding}, though other text in the file is; save the whole file as UTF-8")]
    MixedEncodings { line: usize, encoding: &'static str },
    #[error("it is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it is not valid JSON: {reason} at line {line} column {column}")]
    JsonAt { reason: String, line: usize, column: usize },
    #[error(
        "it is not valid JSON: it stops in the middle, at line {0}; if it is a partial download, download it again"
    )]
    CutShort(usize),
    #[error("its cards are in the locale {0:.20}, and only English can be read; download it with locale=en_US")]
    Locale(String),
    #[error("it holds no cards: expected a list of objects, each with a \"name\" and a \"type\"")]
    NotCards,
    #[error("no row has headings such as Name, Type, Cost and Text")]
    NoHeadings,
    #[error("it lists cards without defining them: it has no column for their text")]
    OnlyList,
    #[error("row {row} has no column headed Name")]
    NoNames { row: usize },
    #[error("row {row} has no column headed Text; the headings that are not known are {unknown}")]
    NoText { row: usize, unknown: String },
    #[error("row {row} has the headings \"{first}\" and \"{second}\" for one field; remove or rename one")]
    RepeatedColumn { row: usize, first: String, second: String },
    #[error("the quotation mark that opens the cell at {0} is not closed")]
    OpenQuote(rift_syntax::Cell),
    #[error("it unpacks to more than the limit of {} MB", limits::UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("it has more filled cells than the limit of {}", limits::CELLS)]
    TooManyCells,
    #[error("it is not a workbook that can be read ({0}); save it as .xlsx or .csv, without a password")]
    Workbook(String),
    #[error("in the sheet {0}, {1}")]
    InSheet(String, Box<ReadError>),
    #[error("it holds compiled cards, which `rift render` turns back into text")]
    Compiled,
    #[error("it is not the output of `rift compile`: {0}")]
    NotIr(String),
    #[error("its IR is in format {0}, and this rift reads format {known}; compile the cards again", known = rift_ir::FORMAT)]
    IrFormat(u64),
}

impl ReadError {
    /// Whether it says only that no cards were found, so that a file in a folder can be passed over.
    pub fn finds_no_cards(&self) -> bool {
        match self {
            Self::InSheet(_, error) => error.finds_no_cards(),
            _ => matches!(
                self,
                Self::NotCards | Self::Compiled | Self::OnlyList | Self::NoHeadings | Self::NoNames { .. }
            ),
        }
    }
}
