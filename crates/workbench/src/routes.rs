//! Which function answers which request.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::draft::Draft;
use crate::table::{duel, trial};
use crate::{Folder, Refusal, Response, overview, page, picture, review, standing};

/// Something that is shown each request of the page's script: to answer one, or to declare them all.
pub(crate) trait Routes {
    fn add<Body: DeserializeOwned + TS + 'static, Reply: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        answer: fn(&Folder, Body) -> Result<Reply, Refusal>,
    );
}

pub(crate) fn api(routes: &mut impl Routes) {
    routes.add("revision", |folder, ()| Ok(folder.contents()?.revision));
    routes.add("overview", |folder, ()| overview::overview(folder));
    routes.add("standings", |folder, ()| standing::tests(folder));
    routes.add("snapshots", |folder, ()| standing::snapshots(folder));

    routes.add("open", |folder, subject| Draft::open(folder, &subject));
    routes.add("new", |folder, ()| Draft::new(folder));
    routes.add("save", |folder, draft: Draft| draft.save(folder));
    routes.add("review", |folder, draft| review::review(folder, &draft));
    routes.add("complete", |folder, caret| review::complete(folder, &caret));

    routes.add("starts", |folder, draft| trial::starts(folder, &draft));
    routes.add("trial", |folder, turn| trial::play(folder, &turn));
    routes.add("expectations", |folder, trial| trial::expectations(folder, &trial));
    routes.add("test", |folder, test| trial::write_test(folder, &test));

    routes.add("decks", |folder, ()| duel::decks(folder));
    routes.add("game", |folder, turn| duel::play(folder, &turn));
}

pub(crate) fn get(path: &str, query: &str, folder: &Folder) -> Result<Response, Refusal> {
    let svg = |drawing| Ok(Response::new("image/svg+xml", rift_print::svg(&drawing)));
    match path {
        "/back.svg" => svg(rift_print::back()),
        "/card.svg" => svg(picture::named(folder, query)?.draw()),
        "/art.svg" => svg(picture::named(folder, query)?.draw_art()),
        _ => page::file(path).ok_or_else(|| Refusal::Missing(format!("page at {path}"))),
    }
}

pub(crate) fn post(path: &str, body: &[u8], folder: &Folder) -> Result<Response, Refusal> {
    let mut call = Call { path, body, folder, reply: Err(Refusal::Missing(format!("page at {path}"))) };
    api(&mut call);
    Ok(Response::new("application/json", call.reply?))
}

struct Call<'a> {
    path: &'a str,
    body: &'a [u8],
    folder: &'a Folder,
    reply: Result<String, Refusal>,
}

impl Routes for Call<'_> {
    fn add<Body: DeserializeOwned, Reply: Serialize>(
        &mut self,
        name: &str,
        answer: fn(&Folder, Body) -> Result<Reply, Refusal>,
    ) {
        if self.path.strip_prefix("/api/") == Some(name) {
            let body = serde_json::from_slice(self.body).map_err(Refusal::malformed);
            let reply = body.and_then(|body| answer(self.folder, body));
            self.reply = reply.and_then(|reply| serde_json::to_string(&reply).map_err(|_| Refusal::Defect));
        }
    }
}
