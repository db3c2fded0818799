//! Which function answers which request.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::checking::{review, snapshots, tests};
use crate::draft::Draft;
use crate::editing::{convert, create, delete, fields, history, references, rename, repairs, save};

use crate::table::{self, duel, trial};
use crate::{Project, Refusal, overview, picture, printing};

/// Something that is shown each request of the page's script: to answer one, or to declare them all.
pub(crate) trait Routes {
    fn add<Body: DeserializeOwned + TS + 'static, Reply: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        answer: fn(&mut Project, Body) -> Result<Reply, Refusal>,
    );
}

pub(crate) fn api(routes: &mut impl Routes) {
    routes.add("revision", |project, ()| Ok(project.revision()));
    routes.add("overview", |project, ()| Ok(overview::overview(project)));
    routes.add("picture", |project, picture| picture::svg(project, &picture));
    routes.add("art", |project, request| Ok(picture::choices(project, &request)));
    routes.add("print", |project, request| printing::print(project, &request));

    routes.add("open", |project, target| Ok(Draft::of(project.part(&target)?, project)));
    routes.add("new", |project, request| create::new(project, &request));
    routes.add("review", |project, draft| review::review(project, &draft));
    routes.add("examine", |project, draft| review::examine(project, &draft));
    routes.add("complete", |project, caret| Ok(review::complete(project, &caret)));
    routes.add("field", |_, change| fields::set(&change));

    routes.add("save", save::save);
    routes.add("duplicate", |project, draft| create::duplicate(project, &draft));
    routes.add("references", |project, target| Ok(references::to(project, project.part(&target)?)));
    routes.add("rename", |project, renaming| rename::answer(project, &renaming));
    routes.add("delete", |project, deletion| delete::delete(project, &deletion));
    routes.add("convert", |project, conversion| convert::convert(project, &conversion));
    routes.add("undo", |project, ()| history::undo(project));
    routes.add("redo", |project, ()| history::redo(project));

    routes.add("repairs", |project, step| repairs::proposals(project, step));
    routes.add("repair", repairs::accept);
    routes.add("tests", |project, step| Ok(tests::run(project, step)));
    routes.add("snapshots", |project, step| Ok(snapshots::compare(project, step)));
    routes.add("snapshot", |project, request| snapshots::versions(project, &request));
    routes.add("accept", |project, acceptance| snapshots::accept(project, &acceptance));

    crate::files::routes(routes);

    routes.add("starts", |project, draft| trial::starts::starts(project, &draft));
    routes.add("placeable", |project, ()| Ok(trial::placing::names(project)));
    routes.add("place", |project, placing| trial::placing::place(project, &placing));
    routes.add("trial", |project, turn| trial::play(project, &turn));
    routes.add("expectations", |project, trial| trial::saving::expectations(project, &trial));
    routes.add("test", |project, test| trial::saving::write(project, &test));
    routes.add("reading", |project, card| table::reading::read(project, &card));
    routes.add("gallery", |project, ()| Ok(table::reading::gallery(project)));
    routes.add("playable", |project, ()| Ok(table::decks::playable(project)));
    routes.add("game", |project, turn| duel::play(project, &turn));

    crate::balance::api(routes);
}

/// The reply to a request, in JSON.
pub(crate) fn call(project: &mut Project, route: &str, body: &[u8]) -> Result<String, Refusal> {
    let mut call = Call { route, body, project, reply: None };
    api(&mut call);
    call.reply.unwrap_or_else(|| Err(Refusal::Missing(format!("request called {route}"))))
}

struct Call<'a> {
    route: &'a str,
    body: &'a [u8],
    project: &'a mut Project,
    reply: Option<Result<String, Refusal>>,
}

impl Routes for Call<'_> {
    fn add<Body: DeserializeOwned, Reply: Serialize>(
        &mut self,
        name: &str,
        answer: fn(&mut Project, Body) -> Result<Reply, Refusal>,
    ) {
        if self.route == name {
            let body = serde_json::from_slice(self.body).map_err(Refusal::malformed);
            let reply = body.and_then(|body| answer(self.project, body));
            self.reply = Some(reply.and_then(|reply| serde_json::to_string(&reply).map_err(|_| Refusal::Defect)));
        }
    }
}
