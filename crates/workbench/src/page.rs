//! The page's files, built into the program.

use crate::Response;

macro_rules! embedded {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../page", $path))),)*] };
}

const FILES: &[(&str, &str)] = embedded![
    "/index.html",
    "/script/api.js",
    "/script/backdrop.js",
    "/script/board.js",
    "/script/chart.js",
    "/script/completions.js",
    "/script/desk.js",
    "/script/dom.js",
    "/script/editor.js",
    "/script/game.js",
    "/script/main.js",
    "/script/notices.js",
    "/script/review.js",
    "/script/set.js",
    "/script/table.js",
    "/script/trial.js",
    "/style/base.css",
    "/style/editor.css",
    "/style/set.css",
    "/style/table.css",
];

pub(crate) fn file(path: &str) -> Option<Response> {
    let path = if path == "/" { "/index.html" } else { path };
    let (_, contents) = FILES.iter().find(|(name, _)| *name == path)?;
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        _ => "text/html",
    };
    Some(Response::new(media_type, *contents))
}
