//! What one request does to the files: all of it or nothing, and one step to undo.

use std::collections::BTreeMap;

use rift_syntax::limits;

use crate::editing::history::History;
use crate::{Bytes, Project, Refusal};

/// A reply, and the changes to the set's files that the host must make before the page gets it.
#[derive(Debug)]
pub struct Answer {
    pub json: String,
    /// One for each file, and the removals last.
    pub writes: Vec<Write>,
}

/// A change to a file. `None` stands for no file. A host makes it only if the file still holds `before`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub path: String,
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
}

#[derive(Default)]
pub(crate) struct Transaction {
    writes: Vec<Write>,
    /// What the Undo button will call it.
    title: Option<String>,
    earlier: History,
}

impl Project {
    /// Answers a request of the page. `body` is JSON.
    ///
    /// # Errors
    /// If it is refused. No file has then changed.
    pub fn answer(&mut self, route: &str, body: &[u8]) -> Result<Answer, Refusal> {
        // The last request may have ended in a panic.
        self.roll_back(0);
        self.transaction = Transaction { earlier: self.history.clone(), ..Transaction::default() };
        let json = crate::routes::call(self, route, body).inspect_err(|_| self.roll_back(0))?;
        let writes = self.written();
        self.transaction.writes.clear();
        if let Some(title) = self.transaction.title.take().filter(|_| !writes.is_empty()) {
            self.history.record(title, writes.clone());
        }
        Ok(Answer { json, writes })
    }

    /// Takes back the writes of the last answer, which the host could not carry out.
    pub fn withdraw(&mut self, writes: &[Write]) {
        writes.iter().for_each(|write| self.store(&write.path, write.before.clone()));
        self.history = self.transaction.earlier.clone();
    }

    /// Writes files, or removes those with no contents. All that a request changes is undone as one step, under the
    /// first `title` that it gives: "Save Keg Roller".
    pub(crate) fn change(&mut self, title: &str, files: Vec<(String, Option<Bytes>)>) -> Result<(), Refusal> {
        self.transaction.title.get_or_insert_with(|| title.to_owned());
        self.write(files).map(drop)
    }

    /// As [`Self::change`], but it makes no step to undo.
    pub(crate) fn write(&mut self, files: Vec<(String, Option<Bytes>)>) -> Result<Vec<Write>, Refusal> {
        let start = self.mark();
        for (path, after) in files {
            if self.kind_of(&path).is_none() {
                return Err(Refusal::Forbidden(format!("{path} cannot be a file of the set")));
            } else if after.as_ref().is_some_and(|bytes| bytes.len() > limits::FILE_BYTES) {
                return Err(Refusal::Impossible(format!(
                    "{path} cannot be stored: {}",
                    rift_import::ReadError::TooLarge
                )));
            }
            let before = self.has(&path).then(|| self.bytes(&path)).transpose()?;
            if before != after {
                self.store(&path, after.clone());
                self.transaction.writes.push(Write { path, before, after });
            }
        }
        self.compile();
        Ok(self.transaction.writes[start..].to_vec())
    }

    /// How far the request has come, for [`Self::roll_back`].
    pub(crate) fn mark(&self) -> usize {
        self.transaction.writes.len()
    }

    pub(crate) fn roll_back(&mut self, mark: usize) {
        for write in self.transaction.writes.split_off(mark).into_iter().rev() {
            self.store(&write.path, write.before);
        }
        self.compile();
    }

    /// What the request's writes so far come to.
    pub(crate) fn written(&self) -> Vec<Write> {
        let mut by_path = BTreeMap::new();
        for write in &self.transaction.writes {
            by_path.entry(&write.path).or_insert_with(|| write.clone()).after.clone_from(&write.after);
        }
        let mut writes: Vec<_> = by_path.into_values().filter(|write| write.before != write.after).collect();
        writes.sort_by_key(|write| write.after.is_none());
        writes
    }
}
