//! rift's language server. It knows no rule and parses no card: each feature asks the compiler, and translates.
//!
//! Messages and changes on disk are dealt with one at a time. An edit recompiles only the cards that changed, which is
//! quick enough that nothing needs cancelling. Errors are sent first as the compiler words them, and again with their
//! repairs.

mod features;
mod listing;
mod params;
mod position;
mod server;
mod transport;
mod uri;
mod workspace;
mod workspaces;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::sync::mpsc;

use lsp_server::Message;
use rift_disk::Watcher;
use server::Server;

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked the server to shut down first.
    Orderly,
    Abrupt,
}

enum Event {
    Received(Result<Message, transport::Malformed>),
    DiskChanged,
    InputEnded(io::Result<()>),
}

/// Serves one editor until it leaves. `references` are files and folders of cards to refer to without checking them.
///
/// # Errors
/// If the streams fail. A malformed message is answered with an error instead.
pub fn serve(
    mut input: impl BufRead + Send + 'static,
    mut output: impl Write,
    references: Vec<PathBuf>,
) -> io::Result<Ending> {
    let (from_editor, events) = mpsc::sync_channel(0);
    // Not every editor can watch files for a server, and none watches those outside its folders.
    let from_disk = from_editor.clone();
    let mut server = Server::new(references, Watcher::new(move || _ = from_disk.send(Event::DiskChanged)));
    std::thread::spawn(move || {
        let mut messages = std::iter::from_fn(|| transport::read(&mut input).transpose());
        let end = messages.try_for_each(|read| {
            from_editor.send(Event::Received(read?)).map_err(|_| io::ErrorKind::BrokenPipe.into())
        });
        _ = from_editor.send(Event::InputEnded(end));
    });
    let mut waiting = None;
    while let Some(event) = waiting.take().or_else(|| events.recv().ok()) {
        let replies = match event {
            Event::InputEnded(end) => return end.map(|()| server.ending()),
            Event::Received(Ok(Message::Notification(notice))) if notice.method == "exit" => break,
            Event::Received(Ok(message)) => server.handle(message),
            Event::Received(Err(malformed)) => malformed.write(&mut output).map(|()| Vec::new())?,
            Event::DiskChanged => server.look_at_disk(),
        };
        replies.iter().try_for_each(|reply| reply.write(&mut output))?;
        waiting = events.try_recv().ok();
        // Repairs of a text that has already been typed over would only hold up the next diagnostics.
        if !matches!(&waiting, Some(Event::Received(Ok(Message::Notification(it)))) if it.method == "textDocument/didChange")
        {
            server.follow_up().iter().try_for_each(|notice| notice.write(&mut output))?;
        }
    }
    Ok(server.ending())
}
