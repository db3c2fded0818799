//! Keeps other web sites out. Any page that the designer visits can make their browser send requests here.

use tiny_http::{Method, Request};

use crate::Refusal;

/// What shows that a request comes from whoever started the workbench. Any account on the machine can reach its port.
///
/// It is new at each start: while the workbench is stopped another program can take the port, and hear the old one.
pub(crate) struct Secret(String);

impl Secret {
    pub fn new() -> Result<Self, getrandom::Error> {
        Ok(Self(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?)))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn require(&self, request: &Request) -> Result<(), Refusal> {
        let header = request.headers().iter().find(|header| header.field.equiv("authorization"));
        let given = header.and_then(|header| header.value.as_str().strip_prefix("Bearer ")).unwrap_or_default();
        constant_time_eq::constant_time_eq(given.as_bytes(), self.0.as_bytes()).then_some(()).ok_or(Refusal::Stranger)
    }
}

pub(crate) fn admit(request: &Request, port: u16) -> Result<(), Refusal> {
    let headers = |name: &'static str| {
        request.headers().iter().filter(move |header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    // A site can point a name of its own at 127.0.0.1, but that name is then in the Host header.
    let is_own = |host: &str| {
        let (name, number) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && number == port.to_string()
    };
    if !matches!(headers("host").collect::<Vec<_>>()[..], [host] if is_own(host)) {
        return Err(Refusal::Forbidden(format!("the workbench answers only at http://127.0.0.1:{port}/")));
    }
    if !headers("origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_own)) {
        return Err(Refusal::Forbidden("the workbench answers only its own page".to_owned()));
    }
    // A form cannot send JSON, and a script cannot send it to another site without leave, which is never given.
    let is_json = headers("content-type").any(|kind| kind.split(';').next() == Some("application/json"));
    if *request.method() == Method::Post && !is_json {
        return Err(Refusal::malformed("it is not marked as JSON"));
    }
    Ok(())
}
