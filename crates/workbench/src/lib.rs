//! The workbench: one page, served on the loopback interface, on which a card is written, seen and played.
//!
//! This crate is only the page's host over a folder. `rift-ide` answers its requests.
#![allow(clippy::disallowed_methods, reason = "the workbench is where a socket and the set's files meet")]

mod folder;
mod guard;
mod http;
mod page;

use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use folder::Folder;
use http::Response;
use rift_ide::Refusal;
use tiny_http::{Method, Request, Server};

/// Compiling and playing recurse, and get as much room as on a main thread.
const STACK_BYTES: usize = 8 << 20;

/// A workbench that is listening.
pub struct Workbench {
    server: Server,
    port: u16,
    folder: Mutex<Folder>,
}

/// Why a workbench cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Set(#[from] rift_disk::Error),
    #[error("cannot listen on port {0}: {1}")]
    Port(u16, io::Error),
}

impl Workbench {
    /// Reads the set at `path`, with more cards to refer to. Port 0 means any that is free.
    pub fn new(path: &Path, with: &[PathBuf], port: u16) -> Result<Self, Error> {
        let folder = Mutex::new(Folder::open(path, with)?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| Error::Port(port, error))?;
        let port = listener.local_addr().map_err(|error| Error::Port(port, error))?.port();
        let server =
            Server::from_listener(listener, None).map_err(|error| Error::Port(port, io::Error::other(error)))?;
        Ok(Self { server, port, folder })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Answers requests until the process ends. A connection that fails concerns nobody else.
    pub fn serve(&self) {
        thread::scope(|scope| {
            for request in self.server.incoming_requests() {
                _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || self.answer(request));
            }
        });
    }

    fn answer(&self, mut request: Request) {
        let answer = AssertUnwindSafe(|| {
            let (path, query) = http::address(&request)?;
            guard::admit(&request, self.port)?;
            let body = http::body(&mut request)?;
            let ask =
                |route, body: &[u8]| self.folder.lock().unwrap_or_else(PoisonError::into_inner).answer(route, body);
            let missing = || Refusal::Missing(format!("page at {path}"));
            match (request.method(), path.strip_prefix("/api/")) {
                (Method::Post, Some(route)) => Ok(Response::new("application/json", ask(route, &body)?)),
                (Method::Get, _) if ["/back.svg", "/card.svg", "/art.svg"].contains(&&*path) => {
                    let picture = serde_json::json!({ "picture": path[1..path.len() - 4], "name": query });
                    let svg: String =
                        serde_json::from_str(&ask("picture", picture.to_string().as_bytes())?).unwrap_or_default();
                    Ok(Response::new("image/svg+xml", svg))
                }
                (Method::Get, _) => page::file(&path).ok_or_else(missing),
                _ => Err(missing()),
            }
        });
        let response = catch_unwind(answer).unwrap_or(Err(Refusal::Defect));
        _ = response.unwrap_or_else(Response::from).send(request);
    }
}
