//! What a name, an ability or a pronoun means.

use rift_compiler::set::{Entry, Keyword};
use rift_compiler::text::Field;
use rift_english::explain::{ExplainedAbility, Explanation, explain};
use rift_syntax::{Key, Span};

use super::pointer::InText;
use super::{Named, View};

/// In Markdown, with the words that it is about.
pub fn describe(view: &View<'_>, offset: usize) -> Option<(String, Span)> {
    let named = view.named_at(offset).map(|(named, words)| match named {
        Named::Entry(entry) => (card(view, entry), words),
        Named::Action(action) => (escaped(&action.summary()), words),
        Named::Mark(mark) => (escaped(&mark.summary()), words),
        Named::Keyword(named) => (keyword(named), words),
    });
    named.or_else(|| in_text(view, &view.text_at(offset)?))
}

fn card(view: &View<'_>, entry: &Entry) -> String {
    let definition = entry.definition();
    let might = entry.header().might.map(|might| format!("{might} [M]")).unwrap_or_default();
    let facts = [&entry.header().type_line(), definition.text(Key::Cost), &might, definition.text(Key::Tags)];
    let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    let mut parts = vec![format!("**{}** · {}", escaped(&entry.name()), escaped(&facts.join(" · ")))];
    match explain(entry, view.set) {
        Some(explanation) => {
            parts.extend(explanation.reads_as.parts().map(said_back));
            parts.extend(explanation.abilities.iter().map(|it| quotation(&it.text) + "\n\n" + &points(it)))
        }
        None => parts.extend([quotation(definition.text(Key::Text)), "It does not compile yet.".to_owned()]),
    }
    parts.join("\n\n")
}

fn keyword(keyword: &Keyword) -> String {
    let definition = &keyword.definition;
    format!("**{}** is short for:\n\n{}", escaped(definition.name.text()), quotation(definition.text(Key::Text)))
}

/// What the pronoun here refers to, or else how the ability here is played.
fn in_text(view: &View<'_>, InText { definition, field, value, offset }: &InText<'_>) -> Option<(String, Span)> {
    let Named::Entry(entry) = Named::of(definition, view.set)? else { return None };
    let references = entry.notes()?.references.iter().filter(|it| it.field == *field && it.pronoun.contains(offset));
    if let Some(reference) = references.min_by_key(|reference| reference.pronoun.len()) {
        let [pronoun, referent] = [&reference.pronoun, &reference.referent].map(|words| value.span(words.clone()));
        return Some((format!("\"{}\" means **{}**", escaped(pronoun.text()), escaped(referent.text())), pronoun));
    }
    let Explanation { mut abilities, reads_as, .. } = explain(entry, view.set)?;
    abilities.retain(|ability| ability.in_effect_text == (*field == Field::Effect) && ability.span.contains(offset));
    let mut parts: Vec<_> = abilities.iter().map(|it| format!("**{}**\n\n{}", it.kind.title(), points(it))).collect();
    parts.extend(reads_as.parts().filter(|(own, ..)| own == field).map(said_back));
    Some((parts.join("\n\n"), value.span(abilities.first()?.span.clone())))
}

fn said_back((_, heading, text): (Field, &str, &str)) -> String {
    format!("**{heading}**\n\n{}", quotation(text))
}

fn points(ability: &ExplainedAbility) -> String {
    let lines =
        ability.points.iter().map(|point| format!("- *{}:* {}", point.topic.title(), escaped(&point.to_string())));
    lines.collect::<Vec<_>>().join("\n")
}

fn quotation(text: &str) -> String {
    text.lines().map(|line| format!("> {}", escaped(line))).collect::<Vec<_>>().join("  \n")
}

/// A designer's text, made to stay text in Markdown.
fn escaped(text: &str) -> String {
    let escape = |letter: char| "\\`*_[]<>#&~|!".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escape).collect()
}
