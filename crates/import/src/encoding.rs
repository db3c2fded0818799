//! Text as editors and spreadsheets save it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use rift_syntax::limits;

use crate::ReadError;

/// How a file's text was stored, so that it can be saved the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_mark: bool,
    /// Lines end in a carriage return alone.
    old_mac: bool,
}

/// The text of a file, without its byte-order mark. Lines end in `\n` or `\r\n`.
///
/// # Errors
/// If the file is too large or is not text.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), ReadError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let (charset, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or_else(|| (detected(bytes), 0));
    let (text, is_malformed) = charset.decode_without_bom_handling(&bytes[mark..]);
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if is_binary(text.as_bytes()) {
        return Err(ReadError::NotText);
    }
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(ReadError::MixedEncodings { line: before.split('\n').count(), encoding: charset.name() });
    }
    let [returns, feeds] = [b'\r', b'\n'].map(|end| text.bytes().filter(|byte| *byte == end).count());
    if returns.max(feeds) > limits::LINES {
        return Err(ReadError::TooManyLines);
    }
    let old_mac = returns > 2 * feeds;
    let encoding = Encoding { charset, has_mark: mark > 0, old_mac };
    Ok((if old_mac { text.replace('\r', "\n") } else { text.to_owned() }, encoding))
}

fn detected(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // The detector says the same of all valid UTF-8, but only after scoring it in every other encoding.
    if std::str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(4096)];
    let controls = sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    bytes.contains(&0) || controls * 16 > sample.len().max(64)
}

impl Encoding {
    /// The bytes of this text. One that the encoding cannot hold is stored as UTF-8, so that nothing is lost.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.old_mac { text.replace('\n', "\r") } else { text.to_owned() };
        let marked = format!("\u{feff}{text}");
        // encoding_rs reads UTF-16, and does not write it.
        if self.charset == UTF_16LE {
            return marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        } else if self.charset == UTF_16BE {
            return marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.charset.encode(&text) {
            (bytes, _, false) if !self.has_mark => bytes.into_owned(),
            _ => marked.into_bytes(),
        }
    }
}
