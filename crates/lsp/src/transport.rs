//! Reads messages off the wire. lsp-server's own reader ends the session at the first bad one, and trusts any length.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Room for the largest file that rift reads, escaped.
const MAX_BODY_BYTES: u64 = 4 * rift_syntax::limits::FILE_BYTES as u64;
const MAX_HEADER_BYTES: u64 = 1024;

/// Something that is no message.
pub struct Malformed {
    /// Null if none could be read.
    id: Value,
    code: ErrorCode,
    reason: String,
}

/// The next message, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, Malformed>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        // The body of a message without a length runs straight into the next header.
        let line = String::from_utf8_lossy(&line).to_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, number)) => length = number.trim().parse::<u64>().ok(),
            None if line.trim().is_empty() => break,
            None => {}
        }
    }
    let unreadable = |reason: String| Malformed { id: Value::Null, code: ErrorCode::ParseError, reason };
    let Some(length) = length else { return Ok(Some(Err(unreadable("the message has no Content-Length".into())))) };
    if length > MAX_BODY_BYTES {
        io::copy(&mut input.take(length), &mut io::sink())?;
        return Ok(Some(Err(unreadable(format!("a message can have at most {MAX_BODY_BYTES} bytes")))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let value = serde_json::from_slice(&body).map_err(|error| unreadable(format!("the message is not JSON: {error}")));
    Ok(Some(value.and_then(message)))
}

fn message(value: Value) -> Result<Message, Malformed> {
    let id = value.get("id").cloned().unwrap_or_default();
    let reason = "the message is not a request, a response or a notification".to_owned();
    serde_json::from_value(value).map_err(|_| Malformed { id, code: ErrorCode::InvalidRequest, reason })
}

impl Malformed {
    /// Sends the error response, which unlike lsp-server's may have a null id.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.reason });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}
