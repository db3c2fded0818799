//! Files that come into a set from the designer's disk, and go out of it.

mod adding;
mod archive;
mod arrivals;
mod export;
mod manifest;
mod share;
mod zip;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Bytes;
use crate::routes::Routes;

/// Where a set keeps the cards that it builds on.
const PRINTED: &str = "printed";

pub(crate) fn routes(routes: &mut impl Routes) {
    routes.add("arrivals", |project, dropped| arrivals::sort(project, dropped));
    routes.add("add", adding::add);
    routes.add("archive", |project, ()| archive::archive(project));
    routes.add("export", |project, exporting| export::export(project, &exporting));
    routes.add("share", |project, ()| share::share(project));
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct SetFile {
    path: String,
    base64: Bytes,
}

impl SetFile {
    fn new(path: impl Into<String>, bytes: impl Into<Bytes>) -> Self {
        Self { path: path.into(), base64: bytes.into() }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
