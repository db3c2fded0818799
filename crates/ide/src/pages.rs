//! A long job that needs no memory, answered a few items at a time.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Project;

#[derive(Clone, Copy, Deserialize, TS)]
#[ts(rename = "PageRequest")]
pub(crate) struct Step {
    /// 0, or the `next` of the last reply.
    pub from: usize,
}

#[derive(Serialize, TS)]
#[ts(rename = "Paged")]
pub(crate) struct Page<T> {
    /// If this changes, the job must start again.
    revision: u64,
    next: Option<usize>,
    total: usize,
    items: Vec<T>,
}

impl<T> Page<T> {
    /// `end` is how many of the `total` have now been looked at.
    pub fn new(project: &Project, end: usize, total: usize, items: Vec<T>) -> Self {
        Self { revision: project.revision(), next: (end < total).then_some(end), total, items }
    }
}
