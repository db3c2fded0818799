use rift_syntax::limits;

/// Why a whole file cannot be read. The message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is larger than the limit of {} MB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("it has more cards than the limit of {}", limits::DEFINITIONS)]
    TooManyCards,
    #[error("it is not a text file")]
    NotText,
    #[error("line {line} is not in UTF-8, though other text in the file is; save the whole file as UTF-8")]
    MixedEncodings { line: usize },
    #[error("it is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it holds no cards: expected a list of objects, each with a \"name\" and a \"type\"")]
    NotCards,
    #[error("it holds compiled cards, which `rift render` turns back into text")]
    Compiled,
    #[error("it is not the output of `rift compile`: {0}")]
    NotIr(String),
    #[error("its IR is in format {0}, and this rift reads format {known}; compile the cards again", known = rift_ir::FORMAT)]
    IrFormat(u64),
}
