//! A designer's picture.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use rift_syntax::{Definition, Key};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;

const LONGEST_SIDE: u32 = 8192;
/// A picture that has to be encoded again keeps this many pixels on its shorter side: 600 to the inch across a card.
const SHARP_SIDE: f32 = 1500.0;
const SCREEN_SIDE: f32 = 600.0;
const JPEG_QUALITY: u8 = 95;

/// An upright PNG or JPEG picture that is known to decode, which every format can hold as it is. It is kept
/// compressed, since a set may have hundreds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Art {
    pub(crate) bytes: Arc<Vec<u8>>,
    pub(crate) format: ImageFormat,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    #[error("it is not a PNG, JPEG or WebP picture")]
    UnknownFormat,
    #[error("it is more than {LONGEST_SIDE} pixels wide or high")]
    TooLarge,
    #[error("the picture is damaged ({0})")]
    Damaged(String),
}

impl Art {
    /// Takes a PNG, JPEG or WebP file, and turns it as its camera says.
    pub fn new(bytes: Vec<u8>) -> Result<Self, ArtError> {
        let format = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled);
        let format = format.ok_or(ArtError::UnknownFormat)?;
        let (pixels, orientation) = decode(&bytes, format)?;
        let (width, height) = (pixels.width(), pixels.height());
        if orientation == Orientation::NoTransforms && format != ImageFormat::WebP && !is_in_inks(&bytes) {
            return Ok(Self { bytes: bytes.into(), format, width, height });
        }
        let is_photograph = format != ImageFormat::Png && !pixels.has_alpha();
        let mut pixels = shrunk(pixels, SHARP_SIDE / width.min(height) as f32);
        pixels.apply_orientation(orientation);
        Self::encode(&pixels, if is_photograph { ImageFormat::Jpeg } else { ImageFormat::Png })
    }

    /// Where a card says that its art is, which it gives from the folder of its own file.
    pub fn path_in(definition: &Definition) -> Option<PathBuf> {
        let folder = Path::new(definition.span.file()).parent()?;
        definition.get(Key::Art).map(|path| folder.join(path.text()))
    }

    /// The picture with as many pixels as a screen shows of it, which is far quicker to send.
    pub fn for_screen(self) -> Result<Self, ArtError> {
        let scale = SCREEN_SIDE / self.width.min(self.height) as f32;
        if scale >= 1.0 {
            return Ok(self);
        }
        let pixels = shrunk(decode(&self.bytes, self.format)?.0, scale);
        match pixels.has_alpha() {
            true => Self::encode(&pixels, ImageFormat::Png),
            false => Self::encode(&pixels.into_rgb8().into(), ImageFormat::Jpeg),
        }
    }

    /// The picture with no more pixels than it takes to cover this many.
    pub(crate) fn covering(&self, width: f32, height: f32) -> Result<Self, ArtError> {
        let scale = (width / self.width as f32).max(height / self.height as f32);
        if scale >= 1.0 {
            return Ok(self.clone());
        }
        Self::encode(&shrunk(decode(&self.bytes, self.format)?.0, scale), ImageFormat::Png)
    }

    fn encode(pixels: &DynamicImage, format: ImageFormat) -> Result<Self, ArtError> {
        let mut bytes = Vec::new();
        match format {
            ImageFormat::Jpeg => pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)),
            _ => pixels.write_to(Cursor::new(&mut bytes), format),
        }?;
        Ok(Self { bytes: bytes.into(), format, width: pixels.width(), height: pixels.height() })
    }
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<(DynamicImage, Orientation), ArtError> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE {
        return Err(ArtError::TooLarge);
    }
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// Whether it is a JPEG in CMYK, which each viewer would show in other colours.
fn is_in_inks(bytes: &[u8]) -> bool {
    let mut jpeg = JpegDecoder::new(ZCursor::new(bytes));
    jpeg.decode_headers().is_ok() && jpeg.info().is_some_and(|info| info.components == 4)
}

fn shrunk(pixels: DynamicImage, scale: f32) -> DynamicImage {
    let [width, height] = [pixels.width(), pixels.height()].map(|side| (side as f32 * scale).ceil() as u32);
    if scale < 1.0 { pixels.resize_exact(width, height, FilterType::Triangle) } else { pixels }
}

impl From<ImageError> for ArtError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            _ => Self::Damaged(error.to_string().trim().to_owned()),
        }
    }
}
