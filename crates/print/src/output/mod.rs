//! The formats that a drawing can be painted in.

mod pdf;
mod raster;
mod svg;

pub use pdf::{Paper, pdf};
pub use raster::{Sheet, png, tabletop_sheets};
pub use svg::svg;

#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    #[error("a card's art cannot be used: {0}")]
    Art(#[from] crate::ArtError),
    #[error("the PDF cannot be made: {0}")]
    Document(String),
    #[error("the picture cannot be made: {0}")]
    Picture(String),
}
