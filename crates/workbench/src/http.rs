//! What the workbench takes from a request, and puts in every response.

use std::io::{self, Read};

use tiny_http::{Header, Request};

use crate::Refusal;

const MOST_ADDRESS_BYTES: usize = 64 << 10;
/// Several files may be added at once, in Base64.
const MOST_BODY_BYTES: usize = 6 * rift_syntax::limits::FILE_BYTES;

/// The page may load nothing from elsewhere and turn no text into markup, and no other page may embed it.
const HEADERS: [(&str, &str); 6] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data: blob:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

pub(crate) struct Response {
    status: u16,
    media_type: &'static str,
    body: Vec<u8>,
}

/// Without its query.
pub(crate) fn path(request: &Request) -> Result<String, Refusal> {
    if request.url().len() > MOST_ADDRESS_BYTES {
        return Err(Refusal::TooLarge);
    }
    Ok(request.url().split('?').next().unwrap_or_default().to_owned())
}

pub(crate) fn body(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    if request.body_length().is_some_and(|length| length > MOST_BODY_BYTES) {
        return Err(Refusal::TooLarge);
    }
    let mut body = Vec::new();
    request.as_reader().take(MOST_BODY_BYTES as u64 + 1).read_to_end(&mut body).map_err(Refusal::malformed)?;
    if body.len() > MOST_BODY_BYTES { Err(Refusal::TooLarge) } else { Ok(body) }
}

impl Response {
    pub fn new(media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, media_type, body: body.into() }
    }

    pub fn send(self, request: Request) -> io::Result<()> {
        let media_type = format!("{}; charset=utf-8", self.media_type);
        let headers = [("Content-Type", media_type.as_str())].into_iter().chain(HEADERS);
        let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
        let length = Some(self.body.len());
        let response = tiny_http::Response::new(self.status.into(), headers, &self.body[..], length, None);
        request.respond(response.with_chunked_threshold(usize::MAX))
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        Self { status: refusal.status(), media_type: "text/plain", body: refusal.to_string().into() }
    }
}
