//! Text as editors and spreadsheets save it.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use rift_syntax::limits;

use crate::ReadError;

/// How a file's text was stored, so that it can be saved the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: Charset,
    mark: &'static [u8],
    /// Lines end in a carriage return alone.
    old_mac: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Charset {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

const MARKS: [(&[u8], Charset); 3] =
    [(b"\xef\xbb\xbf", Charset::Utf8), (b"\xff\xfe", Charset::Utf16Le), (b"\xfe\xff", Charset::Utf16Be)];

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte-order mark. Lines end in `\n` or `\r\n`.
///
/// # Errors
/// If the file is too large, is not text, or mixes two encodings.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), ReadError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let (mark, charset) =
        MARKS.into_iter().find(|(mark, _)| bytes.starts_with(mark)).unwrap_or_else(|| (b"", guess(bytes)));
    let bytes = &bytes[mark.len()..];
    let strictly = |encoding: &'static encoding_rs::Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or(ReadError::NotText)
    };
    let text = match charset {
        Charset::Utf8 => std::str::from_utf8(bytes).map_err(|error| mixed(bytes, error.valid_up_to()))?.into(),
        Charset::Utf16Le => strictly(UTF_16LE)?,
        Charset::Utf16Be => strictly(UTF_16BE)?,
        Charset::Windows1252 => strictly(WINDOWS_1252)?,
    };
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if is_binary(text.as_bytes()) {
        return Err(ReadError::NotText);
    }
    let [returns, feeds] = [b'\r', b'\n'].map(|end| text.bytes().filter(|byte| *byte == end).count());
    if returns.max(feeds) > limits::LINES {
        return Err(ReadError::TooManyLines);
    }
    let old_mac = returns > 2 * feeds;
    Ok((if old_mac { text.replace('\r', "\n") } else { text.to_owned() }, Encoding { charset, mark, old_mac }))
}

fn guess(bytes: &[u8]) -> Charset {
    let sample = &bytes[..bytes.len().min(512)];
    let zeros = |parity: usize| sample.iter().skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    if zeros(1) * 3 > sample.len() {
        Charset::Utf16Le
    } else if zeros(0) * 3 > sample.len() {
        Charset::Utf16Be
    } else if std::str::from_utf8(bytes).is_err() && bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) {
        Charset::Windows1252
    } else {
        Charset::Utf8
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(4096)];
    let controls = sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    bytes.contains(&0) || controls * 16 > sample.len().max(64)
}

fn mixed(bytes: &[u8], at: usize) -> ReadError {
    let line = bytes[..at].split(|byte| *byte == b'\n').count();
    if is_binary(bytes) { ReadError::NotText } else { ReadError::MixedEncodings { line } }
}

impl Encoding {
    /// The bytes of this text. One that Windows-1252 cannot hold is stored as UTF-8, so that nothing is lost.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.old_mac { text.replace('\n', "\r") } else { text.to_owned() };
        let body = match self.charset {
            Charset::Utf8 => text.into_bytes(),
            Charset::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Charset::Windows1252 => match WINDOWS_1252.encode(&text) {
                (bytes, _, false) => bytes.into_owned(),
                (_, _, true) => [MARKS[0].0, text.as_bytes()].concat(),
            },
        };
        [self.mark, &body].concat()
    }
}
