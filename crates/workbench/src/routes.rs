//! Which function answers which request. `page/script/types.d.ts` has the other side of each.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::draft::Draft;
use crate::table::{duel, trial};
use crate::{Folder, Refusal, Request, Response, overview, page, picture, review, standing};

pub(crate) fn answer(request: &Request, folder: &Folder) -> Result<Response, Refusal> {
    let path = request.path.as_str();
    let missing = || Refusal::Missing(format!("page at {path}"));
    let svg = |drawing| Ok(Response::new("image/svg+xml", rift_print::svg(&drawing)));
    match (request.method.as_str(), path) {
        ("GET", "/back.svg") => svg(rift_print::back()),
        ("GET", "/card.svg") => svg(picture::named(folder, &request.query)?.draw()),
        ("GET", "/art.svg") => svg(picture::named(folder, &request.query)?.draw_art()),
        ("GET", _) => page::file(path).ok_or_else(missing),

        ("POST", "/api/revision") => json(request, |()| Ok(folder.contents()?.revision)),
        ("POST", "/api/overview") => json(request, |()| overview::overview(folder)),
        ("POST", "/api/standings") => json(request, |()| standing::tests(folder)),
        ("POST", "/api/snapshots") => json(request, |()| standing::snapshots(folder)),

        ("POST", "/api/open") => json(request, |subject| Draft::open(folder, &subject)),
        ("POST", "/api/new") => json(request, |()| Draft::new(folder)),
        ("POST", "/api/save") => json(request, |draft: Draft| draft.save(folder)),
        ("POST", "/api/review") => json(request, |draft| review::review(folder, &draft)),
        ("POST", "/api/complete") => json(request, |caret| review::complete(folder, &caret)),

        ("POST", "/api/starts") => json(request, |draft| trial::starts(folder, &draft)),
        ("POST", "/api/trial") => json(request, |turn| trial::play(folder, &turn)),
        ("POST", "/api/expectations") => json(request, |trial| trial::expectations(folder, &trial)),
        ("POST", "/api/test") => json(request, |test| trial::write_test(folder, &test)),

        ("POST", "/api/decks") => json(request, |()| duel::decks(folder)),
        ("POST", "/api/game") => json(request, |turn| duel::play(folder, &turn)),
        _ => Err(missing()),
    }
}

fn json<Body: DeserializeOwned, Reply: Serialize>(
    request: &Request,
    handle: impl FnOnce(Body) -> Result<Reply, Refusal>,
) -> Result<Response, Refusal> {
    let reply = handle(serde_json::from_slice(&request.body).map_err(Refusal::malformed)?)?;
    Ok(Response::new("application/json", serde_json::to_string(&reply).map_err(|_| Refusal::Defect)?))
}
