//! The workbench: one page, served on the loopback interface, on which a card is written, seen and played.
//!
//! The server remembers nothing but the files that it last read. The page holds the draft and the answers given in a
//! game, and sends them with each request. The requests are between the two alone, and are no public interface.
#![allow(clippy::disallowed_methods, reason = "the workbench is where a socket and the set's files meet")]

mod draft;
mod error;
mod folder;
mod guard;
mod http;
mod overview;
mod page;
mod page_types;
mod picture;
mod review;
mod routes;
mod standing;
mod table;

use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{io, thread};

use error::Refusal;
use folder::Folder;
use http::Response;
pub use page_types::page_types;
use tiny_http::{Method, Request, Server};

/// Compiling and playing recurse, and get as much room as on a main thread.
const STACK_BYTES: usize = 8 << 20;

/// A workbench that is listening.
pub struct Workbench {
    server: Server,
    port: u16,
    folder: Folder,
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
        let folder = Folder::open(path, with)?;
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
            match request.method() {
                Method::Get => routes::get(&path, &query, &self.folder),
                Method::Post => routes::post(&path, &body, &self.folder),
                _ => Err(Refusal::Missing(format!("page at {path}"))),
            }
        });
        let response = catch_unwind(answer).unwrap_or(Err(Refusal::Defect));
        _ = response.unwrap_or_else(Response::from).send(request);
    }
}
