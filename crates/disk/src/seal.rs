//! A checksum in a PNG, PDF, XML or JSON file, by which rift knows that it wrote the file and that nobody has changed it.

/// The file with a comment that holds its checksum.
pub fn sealed(bytes: &[u8]) -> Vec<u8> {
    let (before, after) = bytes.split_at(place(bytes));
    [before, &seal(bytes), after].concat()
}

/// Whether the file is just as [`sealed`] gave it.
pub fn is_sealed(bytes: &[u8]) -> bool {
    let end = place(bytes);
    end.checked_sub(seal(bytes).len()).is_some_and(|start| sealed(&[&bytes[..start], &bytes[end..]].concat()) == bytes)
}

const PNG: &[u8] = b"\x89PNG";
const PDF: &[u8] = b"%PDF";
/// How an indented JSON object begins.
const JSON: &[u8] = b"{\n  ";

/// Just before what ends the file, where a comment moves nothing that an offset points to.
fn place(bytes: &[u8]) -> usize {
    let last = |word: &[u8]| bytes.windows(word.len()).rposition(|part| part == word);
    let place = match bytes.get(..4) {
        Some(PNG) => last(b"\0\0\0\0IEND"),
        Some(PDF) => last(b"startxref"),
        Some(JSON) => last(b"\n}"),
        _ => last(b"</svg>"),
    };
    place.unwrap_or(bytes.len())
}

fn seal(bytes: &[u8]) -> Vec<u8> {
    let text = format!("Written by rift {:08x}", crc32fast::hash(bytes));
    match bytes.get(..4) {
        Some(PNG) => {
            let chunk = format!("tEXtComment\0{text}").into_bytes();
            [&(chunk.len() as u32 - 4).to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
        }
        Some(PDF) => format!("% {text}\n").into_bytes(),
        Some(JSON) => format!(",\n  \"Note\": \"{text}\"").into_bytes(),
        _ => format!("<!-- {text} -->").into_bytes(),
    }
}
