//! A word in brackets that is used as a verb, and that the set does not define.

use super::Lesson;
use super::search::Scene;

const OBJECTS: [&str; 6] = ["unit", "gear", "permanent", "battlefield", "card", "player"];

/// "[Haunt 2] a unit": offers the block that would define it.
pub(super) fn action(scene: &Scene<'_>) -> Option<Lesson> {
    let span = &scene.problem.label.span;
    let open = scene.words.iter().rposition(|word| word.span.start <= span.start && word.is("["))?;
    let close = open + scene.words[open..].iter().position(|word| word.is("]"))?;
    let (number, name): (Vec<_>, Vec<_>) = scene.words[open + 1..close].iter().partition(|word| word.is_digits());
    let after = &scene.words[close + 1..];
    let has_object = after.first().is_some_and(|word| word.among("a an another all each up the that it them me this"));
    let is_ordered = open.checked_sub(1).is_some_and(|before| scene.words[before].among(": may then you"))
        || scene.words.first().is_some_and(|word| word.among("when at")) && open > 0 && scene.words[open - 1].is(",");
    (!name.is_empty() && (has_object || is_ordered)).then_some(())?;
    let named = after.iter().take(5).find_map(|word| match word.key.trim_end_matches('s') {
        "opponent" => Some("player"),
        noun => OBJECTS.into_iter().find(|object| *object == noun),
    });
    let name = name.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
    let number = if number.is_empty() { "" } else { " X" };
    let object = if has_object { format!(" {}", named.unwrap_or("unit").to_uppercase()) } else { String::new() };
    Some(Lesson {
        message: format!("this set has no action called {name}"),
        help: Some(format!(
            "add a block that begins `action {name}{number}{object}`, and has `text:` with what it does"
        )),
        ..super::advice::plain(scene.problem).labelled("an action that is not defined")
    })
}
