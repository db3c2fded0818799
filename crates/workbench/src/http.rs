//! One request and one response on a connection, each bounded in size and time.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use crate::Refusal;

const MOST_HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
/// A draft carries its file, and the part that is being edited twice.
const MOST_BODY_BYTES: usize = 3 * rift_syntax::limits::FILE_BYTES;
const PATIENCE: Duration = Duration::from_secs(30);

/// The page may load nothing from elsewhere, and no other page may embed it or its pictures.
const PROTECTION: &str = "Content-Security-Policy: default-src 'self'; img-src 'self' data:; base-uri 'none'; \
                          form-action 'none'; frame-ancestors 'none'\r\n\
                          Cross-Origin-Resource-Policy: same-origin\r\n\
                          X-Content-Type-Options: nosniff\r\n";

pub(crate) struct Request {
    pub method: String,
    pub path: String,
    /// Decoded.
    pub query: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub(crate) struct Response {
    status: &'static str,
    media_type: &'static str,
    body: String,
}

impl Request {
    /// Reads as far as the end of the headers.
    pub fn read(stream: &mut TcpStream) -> Result<Self, Refusal> {
        stream.set_read_timeout(Some(PATIENCE)).map_err(Refusal::malformed)?;
        let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
        while bytes.len() < MOST_HEAD_BYTES {
            match stream.read(&mut chunk).map_err(Refusal::malformed)? {
                0 => return Err(Refusal::malformed("it ends too early")),
                count => bytes.extend(&chunk[..count]),
            }
            if let Some(request) = Self::parse(&bytes)? {
                return Ok(request);
            }
        }
        Err(Refusal::TooLarge)
    }

    fn parse(bytes: &[u8]) -> Result<Option<Self>, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(length) = head.parse(bytes).map_err(Refusal::malformed)? else {
            return Ok(None);
        };
        let target = head.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let header = |it: &httparse::Header<'_>| (it.name.to_lowercase(), String::from_utf8_lossy(it.value).into());
        Ok(Some(Self {
            method: head.method.unwrap_or_default().to_owned(),
            path: path.to_owned(),
            query: percent_encoding::percent_decode_str(query).decode_utf8_lossy().into(),
            headers: head.headers.iter().map(header).collect(),
            body: bytes[length..].to_vec(),
        }))
    }

    pub fn read_body(&mut self, stream: &mut TcpStream) -> Result<(), Refusal> {
        let length = self.headers("content-length").next().unwrap_or("0");
        let length: usize = length.parse().map_err(|_| Refusal::malformed("its length is no number"))?;
        if length > MOST_BODY_BYTES {
            return Err(Refusal::TooLarge);
        }
        let rest = length.saturating_sub(self.body.len()) as u64;
        stream.take(rest).read_to_end(&mut self.body).map_err(Refusal::malformed)?;
        if self.body.len() == length { Ok(()) } else { Err(Refusal::malformed("its length is not as stated")) }
    }

    /// The values of the headers with this lower-case name.
    pub fn headers(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |(found, _)| found == name).map(|(_, value)| value.trim())
    }
}

impl Response {
    pub fn new(media_type: &'static str, body: impl Into<String>) -> Self {
        Self { status: "200 OK", media_type, body: body.into() }
    }

    pub fn send(self, mut stream: TcpStream) -> io::Result<()> {
        let Self { status, media_type, body } = self;
        let message = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n{PROTECTION}\
             Cache-Control: no-store\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(message.as_bytes())?;
        // Closing with some of the request unread would reset the connection, and lose the response.
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut stream.take(MOST_BODY_BYTES as u64), &mut io::sink()).map(drop)
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        Self { status: refusal.status(), media_type: "text/plain", body: refusal.to_string() }
    }
}
