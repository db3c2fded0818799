//! The workbench: one page, served on the loopback interface, on which a card is written, seen and played.
//!
//! This crate is only the page's host over a folder. `rift-ide` answers its requests.
#![allow(clippy::disallowed_methods, reason = "the workbench is where a socket and the set's files meet")]

mod folder;
mod guard;
mod http;
mod outside_decks;
mod page;

use std::net::{Ipv4Addr, TcpListener};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

pub use folder::Folder;
use guard::Secret;
use http::Response;
use rift_ide::Refusal;
use tiny_http::{Method, Request, Server};

/// Compiling and playing recurse, and get as much room as on a main thread.
const STACK_BYTES: usize = 8 << 20;

/// The ports that a set's own is chosen from. No system hands these out for outgoing connections.
const PORTS: Range<u16> = 20_000..30_000;

/// A workbench that is listening.
pub struct Workbench {
    server: Server,
    port: u16,
    secret: Secret,
    folder: Mutex<Folder>,
}

/// Why a workbench cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Set(#[from] rift_disk::Error),
    #[error("cannot listen on port {0}: {1}")]
    Port(u16, io::Error),
    #[error("the system gave no random numbers for the workbench's secret: {0}")]
    Secret(#[from] getrandom::Error),
}

impl Workbench {
    /// Reads the set at `path`, with more cards to refer to. With no port it takes the one that this set had last
    /// time, if that is free, since a browser keeps unsaved edits by address.
    pub fn new(path: &Path, with: &[PathBuf], port: Option<u16>) -> Result<Self, Error> {
        let folder = Folder::open(&[path.to_owned()], with)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| Error::Port(port, error));
        let usual = PORTS.start + (folder.digest() % PORTS.len() as u64) as u16;
        let listener = port.map_or_else(|| bind(usual).or_else(|_| bind(0)), bind)?;
        let port = listener.local_addr().map_err(|error| Error::Port(usual, error))?.port();
        let server =
            Server::from_listener(listener, None).map_err(|error| Error::Port(port, io::Error::other(error)))?;
        Ok(Self { server, port, secret: Secret::new()?, folder: Mutex::new(folder) })
    }

    /// Whoever has it can read and change the set. A browser does not send what follows the `#`, and the page does.
    pub fn url(&self) -> String {
        format!("http://{}:{}/#secret={}", Ipv4Addr::LOCALHOST, self.port, self.secret.text())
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
            let path = http::path(&request)?;
            guard::admit(&request, self.port)?;
            let missing = || Refusal::Missing(format!("page at {path}"));
            match (request.method(), path.strip_prefix("/api/")) {
                (Method::Post, Some(route)) => {
                    self.secret.require(&request)?;
                    let body = http::body(&mut request)?;
                    let reply = self.folder.lock().unwrap_or_else(PoisonError::into_inner).answer(route, &body)?;
                    Ok(Response::new("application/json", reply))
                }
                (Method::Get, _) => page::file(&path).ok_or_else(missing),
                _ => Err(missing()),
            }
        });
        let response = catch_unwind(answer).unwrap_or(Err(Refusal::Defect));
        _ = response.unwrap_or_else(Response::from).send(request);
    }
}
