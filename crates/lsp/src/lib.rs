//! rift's language server. It knows no rule and parses no card: each feature asks the compiler, and translates.
//!
//! Messages are answered one at a time on one thread. An edit recompiles only the cards that changed, which is quick
//! enough that nothing needs cancelling. Errors are sent first as the compiler words them, and again with their repairs.

mod features;
mod position;
mod server;
mod transport;
mod uri;
mod workspace;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use server::Server;

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked the server to shut down first.
    Orderly,
    Abrupt,
}

/// Serves one editor until it leaves. `references` are files and folders of cards to refer to without checking them.
///
/// # Errors
/// If the streams fail. A malformed message is answered with an error instead.
pub fn serve(mut input: impl BufRead, mut output: impl Write, references: Vec<PathBuf>) -> io::Result<Ending> {
    let mut server = Server::new(references);
    while let Some(received) = transport::read(&mut input)? {
        match received {
            Ok(lsp_server::Message::Notification(notice)) if notice.method == "exit" => break,
            Ok(message) => {
                server.handle(message).iter().try_for_each(|reply| reply.write(&mut output))?;
                server.follow_up().iter().try_for_each(|notice| notice.write(&mut output))?;
            }
            Err(malformed) => malformed.write(&mut output)?,
        }
    }
    Ok(server.ending())
}
