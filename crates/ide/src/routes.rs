//! Which function answers which request.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::draft::Draft;
use crate::table::{duel, trial};
use crate::{Project, Refusal, Write, overview, picture, review, standing};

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
    routes.add("overview", |project, ()| overview::overview(project));
    routes.add("picture", |project, picture| picture::svg(project, &picture));
    routes.add("standings", |project, ()| standing::tests(project));
    routes.add("snapshots", |project, ()| standing::snapshots(project));

    routes.add("open", |project, subject| Draft::open(project, &subject));
    routes.add("new", |project, ()| Draft::new(project));
    routes.add("save", |project, draft: Draft| draft.save(project));
    routes.add("review", |project, draft| review::review(project, &draft));
    routes.add("complete", |project, caret| review::complete(project, &caret));

    crate::files::routes(routes);

    routes.add("starts", |project, draft| trial::starts(project, &draft));
    routes.add("trial", |project, turn| trial::play(project, &turn));
    routes.add("expectations", |project, trial| trial::expectations(project, &trial));
    routes.add("test", |project, test| trial::write_test(project, &test));

    routes.add("decks", |project, ()| duel::decks(project));
    routes.add("game", |project, turn| duel::play(project, &turn));
}

/// A reply, and the changes to the set's files that the host must make before the page gets it.
#[derive(Debug)]
pub struct Answer {
    pub json: String,
    pub writes: Vec<Write>,
}

impl Project {
    /// Answers a request of the page. `body` is JSON.
    ///
    /// # Errors
    /// If it is refused. No file has then changed.
    pub fn answer(&mut self, route: &str, body: &[u8]) -> Result<Answer, Refusal> {
        self.compile();
        let mut call = Call { route, body, project: self, reply: None };
        api(&mut call);
        let reply = call.reply.unwrap_or_else(|| Err(Refusal::Missing(format!("request called {route}"))));
        let writes = self.take_writes();
        let json = reply.inspect_err(|_| self.withdraw(&writes))?;
        Ok(Answer { json, writes })
    }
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
