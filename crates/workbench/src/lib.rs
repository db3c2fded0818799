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
mod picture;
mod review;
mod routes;
mod standing;
mod table;

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{io, thread};

use error::Refusal;
use folder::Folder;
use http::{Request, Response};

/// Compiling and playing recurse, and get as much room as on a main thread.
const STACK_BYTES: usize = 8 << 20;

/// A workbench that is listening.
pub struct Workbench {
    listener: TcpListener,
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
        Ok(Self { listener, port, folder })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Answers requests until the process ends. A connection that fails concerns nobody else.
    pub fn serve(&self) {
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || self.converse(stream));
            }
        });
    }

    fn converse(&self, mut stream: TcpStream) {
        let answer = AssertUnwindSafe(|| {
            let mut request = Request::read(&mut stream)?;
            guard::admit(&request, self.port)?;
            request.read_body(&mut stream)?;
            routes::answer(&request, &self.folder)
        });
        let response = catch_unwind(answer).unwrap_or(Err(Refusal::Defect));
        _ = response.unwrap_or_else(Response::from).send(stream);
    }
}
