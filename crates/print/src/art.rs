//! A designer's picture.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rift_syntax::{Definition, Key};
use tiny_skia::{IntSize, Pixmap};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const LONGEST_SIDE: u32 = 8192;

/// A PNG or JPEG picture that is known to decode. It is kept compressed, since a set may have hundreds.
#[derive(Clone, Debug)]
pub struct Art {
    bytes: Arc<[u8]>,
    pub(crate) encoding: Encoding,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Png,
    /// In colour, which a PDF can hold as it is.
    ColorJpeg,
    OtherJpeg,
}

#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    #[error("it is not a PNG or JPEG picture")]
    UnknownFormat,
    #[error("it is more than {LONGEST_SIDE} pixels wide or high")]
    TooLarge,
    #[error("the picture is damaged ({0})")]
    Damaged(String),
}

impl Art {
    pub fn new(bytes: Vec<u8>) -> Result<Self, ArtError> {
        let (encoding, pixels) = decode(&bytes)?;
        Ok(Self { bytes: bytes.into(), encoding, width: pixels.width(), height: pixels.height() })
    }

    /// Where a card says that its art is, which it gives from the folder of its own file.
    pub fn path_in(definition: &Definition) -> Option<PathBuf> {
        let folder = Path::new(definition.span.file()).parent()?;
        definition.get(Key::Art).map(|path| folder.join(path.text()))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn pixels(&self) -> Result<Pixmap, ArtError> {
        decode(&self.bytes).map(|(_, pixels)| pixels)
    }
}

fn decode(bytes: &[u8]) -> Result<(Encoding, Pixmap), ArtError> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes).map(|pixels| (Encoding::Png, pixels)),
        [0xff, 0xd8, ..] => decode_jpeg(bytes),
        _ => Err(ArtError::UnknownFormat),
    }
}

fn decode_png(bytes: &[u8]) -> Result<Pixmap, ArtError> {
    // The decoder reserves memory for whatever size the header claims.
    let sides = bytes.get(16..24).unwrap_or_default().as_chunks::<4>().0;
    if sides.iter().any(|side| u32::from_be_bytes(*side) > LONGEST_SIDE) {
        return Err(ArtError::TooLarge);
    }
    Pixmap::decode_png(bytes).map_err(damaged)
}

fn decode_jpeg(bytes: &[u8]) -> Result<(Encoding, Pixmap), ArtError> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.info().and_then(|info| IntSize::from_wh(info.width.into(), info.height.into()));
    let size = size.ok_or_else(|| damaged("it has no size"))?;
    if size.width().max(size.height()) > LONGEST_SIDE {
        return Err(ArtError::TooLarge);
    }
    let encoding = match decoder.input_colorspace() {
        Some(ColorSpace::YCbCr) => Encoding::ColorJpeg,
        _ => Encoding::OtherJpeg,
    };
    let rgb = decoder.decode().map_err(damaged)?;
    let rgba = rgb.as_chunks::<3>().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
    Ok((encoding, Pixmap::from_vec(rgba, size).ok_or_else(|| damaged("its colours cannot be read"))?))
}

fn damaged(cause: impl ToString) -> ArtError {
    ArtError::Damaged(cause.to_string().trim().to_owned())
}
