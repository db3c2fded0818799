//! Undo and redo of what the page has done to the files.

use std::sync::Arc;

use super::merge::merge;
use crate::{Bytes, FileKind, Project, Refusal, Write};

const MOST_STEPS: usize = 200;
/// Older steps are forgotten once the files that are kept for them come to more than this.
const MOST_BYTES: usize = 128 << 20;

#[derive(Clone, Default)]
pub(crate) struct History {
    done: Vec<Arc<Step>>,
    undone: Vec<Arc<Step>>,
}

struct Step {
    title: String,
    writes: Vec<Write>,
}

impl History {
    pub fn record(&mut self, title: String, writes: Vec<Write>) {
        self.undone.clear();
        self.done.push(Arc::new(Step { title, writes }));
        let mut size = 0;
        let fits = |step: &&Arc<Step>| {
            size +=
                step.writes.iter().flat_map(|it| [&it.before, &it.after]).flatten().map(|it| it.len()).sum::<usize>();
            size <= MOST_BYTES
        };
        let kept = self.done.iter().rev().take(MOST_STEPS).take_while(fits).count().max(1);
        self.done.drain(..self.done.len() - kept);
    }

    /// Those of the steps that would be undone and redone.
    pub fn titles(&self) -> [Option<String>; 2] {
        [&self.done, &self.undone].map(|steps| steps.last().map(|step| step.title.clone()))
    }
}

pub(crate) fn undo(project: &mut Project) -> Result<String, Refusal> {
    let step = project.history.done.last().cloned().ok_or_else(|| Refusal::impossible("there is nothing to undo"))?;
    let reversal = reverse(project, &step)?;
    project.history.done.pop();
    project.history.undone.push(reversal);
    Ok(step.title.clone())
}

pub(crate) fn redo(project: &mut Project) -> Result<String, Refusal> {
    let step = project.history.undone.last().cloned().ok_or_else(|| Refusal::impossible("there is nothing to redo"))?;
    let reversal = reverse(project, &step)?;
    project.history.undone.pop();
    project.history.done.push(reversal);
    Ok(step.title.clone())
}

/// Takes a step's changes out of its files, and keeps what other programs have done to them since.
fn reverse(project: &mut Project, step: &Step) -> Result<Arc<Step>, Refusal> {
    let mut files = Vec::new();
    for Write { path, before, after } in &step.writes {
        let now = project.has(path).then(|| project.bytes(path)).transpose()?;
        let restored = if now == *after || now == *before {
            Some(before.clone())
        } else {
            merged(path, [after, before, &now]).map(Some)
        };
        files.push((path.clone(), restored.ok_or_else(|| Refusal::Changed(path.clone()))?));
    }
    let writes = project.write(files)?;
    Ok(Arc::new(Step { title: step.title.clone(), writes }))
}

fn merged(path: &str, versions: [&Option<Bytes>; 3]) -> Option<Bytes> {
    let is_text = FileKind::of(path) != Some(FileKind::Picture);
    let [base, mine, theirs] = versions.map(|bytes| rift_import::decode(bytes.as_ref().filter(|_| is_text)?).ok());
    let (theirs, encoding) = theirs?;
    Some(encoding.encode(&merge(&base?.0, &mine?.0, &theirs)?).into())
}
