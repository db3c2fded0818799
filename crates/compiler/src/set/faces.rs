//! Gives each card the back that it names.

use std::sync::Arc;

use rift_ir::{Ability, Action, Card, CardType, Change, Effect, Next, Node, Outcome, Selector, Status, Walk};
use rift_syntax::{Definition, Diagnostic, Key, Kind, Value, codes, name_key, nearest};

use super::merge::Candidate;
use super::{Header, wording};

pub(super) type Headed = (Candidate, Header);

/// The fields that a face has from its front, unless it gives one of the group.
const INHERITED: [&[Key]; 2] = [&[Key::Cost, Key::Energy, Key::Power], &[Key::Domain]];

/// Gives the fronts their backs. Returns each face as the back of the first front that names it.
pub(super) fn pair(
    faces: &[Candidate],
    mut fronts: Vec<&mut Headed>,
    mut declare: impl FnMut(&mut Header),
) -> Vec<Headed> {
    let mut read = |face: &Candidate, front: Option<&Headed>| {
        let mut face = face.clone();
        face.front = front.map(|(front, _)| Arc::clone(&front.definition));
        let mut header = Header::of_face(&face.definition, front.map(|(_, header)| header), &mut face.faults);
        declare(&mut header);
        (face, header)
    };
    let mut paired: Vec<Option<Headed>> = vec![None; faces.len()];
    for at in 0..fronts.len() {
        let Some(named) = fronts[at].0.definition.get(Key::Back).cloned() else { continue };
        let is_named = |it: &Candidate| name_key(&it.name()) == name_key(named.text());
        let Some(index) = faces.iter().rposition(is_named) else {
            let namesake = fronts.iter().enumerate().find(|(other, (it, _))| *other != at && is_named(it));
            let fault = unknown(&named, faces, namesake.map(|(_, (it, _))| &*it.definition));
            fronts[at].0.faults.push(fault);
            continue;
        };
        let back = read(&faces[index], Some(fronts[at]));
        paired[index].get_or_insert_with(|| back.clone());
        let (front, header) = &mut *fronts[at];
        front.faults.extend(misfit(&named, header, &back.1));
        front.back = Some(Box::new(back));
    }
    let alone = |face: &Candidate| {
        let message = format!("no card has {} as its back", face.name());
        let fault = Diagnostic::new(&codes::ONE_FACE, face.definition.name.whole().clone(), message);
        fault.help(format!("add \"back: {}\" to its front", face.name()))
    };
    let settle = |(face, paired): (&Candidate, Option<Headed>)| {
        paired.unwrap_or_else(|| {
            let mut headed = read(face, None);
            headed.0.faults.push(alone(face));
            headed
        })
    };
    faces.iter().zip(paired).map(settle).collect()
}

fn unknown(named: &Value, faces: &[Candidate], namesake: Option<&Definition>) -> Diagnostic {
    let (name, span) = (named.text(), named.whole());
    let fault = Diagnostic::new(&codes::BAD_BACK, span.clone(), format!("no face is named \"{name}\""));
    let is_row = span.origin().is_some();
    match (namesake, nearest(name, faces.iter().map(|face| face.name().as_str()))) {
        (Some(other), _) => {
            fault.related(other.name.whole().clone(), format!("this is a {}", other.kind.word())).help(if is_row {
                "put \"Face\" in its type, as in \"Face Unit\""
            } else {
                "begin its block with \"face\""
            })
        }
        (None, Some(meant)) => fault.help(format!("did you mean \"{meant}\"?")).repair(span.clone(), meant),
        (None, None) if is_row => {
            fault.help(format!("add a card named \"{name}\" whose type is \"Face Unit\" or the like"))
        }
        (None, None) => fault.help(format!("add a block \"face {name}\" with the back's type, Might and text")),
    }
}

/// A card stays where it is when it turns over, so both faces must be able to be there.
fn misfit(named: &Value, front: &Header, back: &Header) -> Option<Diagnostic> {
    let (own, other) = (*front.types.first()?, *back.types.first()?);
    let [word, other_word] = [own, other].map(|it| it.word().to_lowercase());
    let (message, help) = match (own, other) {
        (CardType::Spell | CardType::Rune, _) => {
            (format!("a {word} cannot have a back"), "only a unit, a gear, a legend or a battlefield turns over".into())
        }
        (CardType::Unit | CardType::Gear, CardType::Unit | CardType::Gear) => return None,
        _ if own == other => return None,
        _ => {
            let fitting = if matches!(own, CardType::Unit | CardType::Gear) { "unit or a gear" } else { &word };
            (format!("a {word} cannot turn into a {other_word}"), format!("make its back a {fitting}"))
        }
    };
    Some(Diagnostic::new(&codes::BAD_BACK, named.whole().clone(), message).help(help))
}

pub(super) fn transforms_itself(card: &Card) -> bool {
    let mut transforms = false;
    card.abilities.walk(&mut |node| {
        match node {
            // In these "me" is another card.
            Node::Change(Change::Gain { .. } | Change::Confer { .. }) | Node::Effect(Effect::PlayToken { .. }) => {
                return Next::Skip;
            }
            Node::Effect(Effect::Perform { action: Action::Transform, objects }) => {
                transforms |= **objects == Selector::This
            }
            Node::Ability(Ability::Replacement { replacement }) => {
                transforms |= matches!(replacement.outcome, Outcome::Enter { status: Some(Status::Transformed), .. })
                    && replacement.events.iter().any(|event| event.subject == Some(Selector::This));
            }
            _ => {}
        }
        Next::Descend
    });
    transforms
}

/// The warning for a card that transforms itself, if it has nothing to turn into.
pub(super) fn lacks_back(definition: &Definition) -> Option<Diagnostic> {
    (definition.kind != Kind::Face && definition.get(Key::Back).is_none()).then(|| {
        let message = "this card has one face, so it does not transform";
        Diagnostic::new(&codes::ONE_FACE, wording::mention(definition, "transform"), message)
            .help("add \"back: NAME\" to it, and a block \"face NAME\" with the back's type, Might and text")
    })
}

/// Whether a face has this field from its front.
pub(super) fn inherits(face: &Definition, key: Key) -> bool {
    match key {
        Key::Supertype | Key::Type => {
            super::header::words(face.text(Key::Type)).all(|it| it.eq_ignore_ascii_case(Kind::Face.word()))
        }
        _ => INHERITED.iter().any(|group| group.contains(&key) && group.iter().all(|key| face.get(*key).is_none())),
    }
}

/// A face with the fields that it has from its front.
pub(super) fn completed(face: &Definition, front: &Definition) -> Definition {
    let own = face.fields.iter().filter(|field| !inherits(face, field.key));
    let fields = own.chain(front.fields.iter().filter(|field| inherits(face, field.key))).cloned().collect();
    Definition { fields, ..face.clone() }
}
