//! Settles which definition each name stands for.

use std::cmp::Reverse;
use std::sync::Arc;

use rift_ir::{Name, cite};
use rift_printed::CollectorNumber;
use rift_syntax::{
    Definition, Diagnostic, File, Key, Kind, Role, codes, is_plain, limits, name_key, nearest, printable,
};
use rustc_hash::FxHashMap;

use super::Header;
use super::mechanic::split_name;

/// A definition that no other replaces, with what is known to be wrong with it so far.
#[derive(Clone)]
pub(super) struct Candidate {
    name: Name,
    pub definition: Arc<Definition>,
    pub role: Role,
    pub faults: Vec<Diagnostic>,
    /// The ids of all its printings.
    pub ids: Vec<String>,
    errata: bool,
    pub back: Option<Box<super::faces::Headed>>,
    /// What it is the back of.
    pub front: Option<Arc<Definition>>,
    /// Whether it stands in place of a definition that is no erratum.
    replaces: bool,
}

enum Winner {
    Earlier,
    Later,
    Neither,
}

/// The definitions of one kind, with reprints merged and errata applied. `files` are in the order of their roles.
pub(super) fn definitions(files: &[(Role, &File)], kind: Kind) -> Vec<Candidate> {
    let mut kept: Vec<Candidate> = Vec::new();
    let mut by_name = FxHashMap::default();
    for (role, file) in files {
        for definition in file.definitions.iter().filter(|definition| definition.kind == kind) {
            let mut later = Candidate::new(Arc::clone(definition), *role);
            let index = *by_name.entry(name_key(&later.name())).or_insert(kept.len());
            match kept.get_mut(index).map(|earlier| (winner(earlier, &later), earlier)) {
                None => kept.push(later),
                Some((Winner::Earlier, earlier)) => {
                    earlier.replaces |= !later.errata;
                    earlier.add_ids(later.ids);
                }
                Some((Winner::Later, earlier)) => {
                    let replaced = std::mem::replace(earlier, later);
                    earlier.replaces = replaced.replaces || !replaced.errata;
                    earlier.add_ids(replaced.ids);
                }
                Some((Winner::Neither, earlier)) => {
                    later.replaces = true;
                    later.faults.push(defined_twice(earlier, &later));
                    kept.push(later);
                }
            }
        }
    }
    // A file of errata that is checked alone has nothing to be held against.
    let is_alone = kept.iter().all(|it| it.role == Role::Prelude || (it.errata && !it.replaces));
    let is_idle = |it: &Candidate| {
        let is_printed = || kind == Kind::Card && rift_printed::named(&it.name).is_some();
        it.errata && !it.replaces && it.role == Role::Checked && !is_alone && !is_printed()
    };
    let originals: Vec<_> = kept.iter().filter(|it| !it.errata).map(|it| it.name.as_str()).collect();
    for (index, erratum) in kept.iter_mut().filter(|it| is_idle(it)).enumerate() {
        let meant = if index < limits::PROBLEMS { nearest(&erratum.name, originals.iter().copied()) } else { None };
        let fault = replaces_nothing(erratum, meant);
        erratum.faults.push(fault);
    }
    kept
}

impl Candidate {
    fn new(definition: Arc<Definition>, role: Role) -> Self {
        let mut faults = definition.diagnostics.clone();
        let name = definition.name.text();
        if name.chars().count() > limits::NAME_CHARS {
            let message = format!("this name is longer than {} characters", limits::NAME_CHARS);
            faults.push(Diagnostic::new(&codes::BAD_NAME, definition.name.whole().clone(), message));
        } else if !is_plain(name) && printable(name) != name {
            let message = "this name holds an invisible control character";
            faults.push(Diagnostic::new(&codes::BAD_NAME, definition.name.whole().clone(), message).help("retype it"));
        }
        let errata = definition.get(Key::Errata).is_some_and(|value| match &*value.text().to_lowercase() {
            "yes" | "y" | "true" | "x" | "1" => true,
            "no" | "n" | "false" | "0" => false,
            _ => {
                faults.push(Diagnostic::new(&codes::BAD_VALUE, value.whole().clone(), "errata is \"yes\" or \"no\""));
                false
            }
        });
        let ids = definition.text(Key::Id).split([',', '\n']).map(str::trim).filter(|id| !id.is_empty());
        let ids = ids.take(limits::LIST_ITEMS).map(str::to_owned).collect();
        let name = split_name(definition.kind, name).0;
        let name = &name[..name.floor_char_boundary(4 * limits::NAME_CHARS)];
        let name = if is_plain(name) {
            name.into()
        } else {
            Name::from(&name.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let printed = rift_printed::named(&name).filter(|_| definition.kind == Kind::Card && !errata);
        if printed.is_some_and(|card| card.has_superseded(definition.text(Key::Text), definition.text(Key::Effect))) {
            let message = format!("this text of {name} is outdated or faulty; RiftCombo's card file has today's");
            let fault = Diagnostic::new(&codes::OUTDATED_WORDING, definition.name.whole().clone(), message);
            faults.push(fault.labelled("rift knows this wording as one that was corrected").help(rift_printed::CURE));
        }
        Self { name, definition, role, faults, ids, errata, replaces: false, back: None, front: None }
    }

    pub fn name(&self) -> Name {
        self.name
    }

    fn is_download(&self) -> bool {
        self.definition.printing.is_some()
    }

    /// Whether it has the number of a printing of the printed card with its name.
    fn is_printed(&self) -> bool {
        let mut cards = self.ids.iter().filter_map(|id| rift_printed::numbered(&CollectorNumber::parse(id)?));
        cards.any(|card| name_key(card.name) == name_key(&self.name))
    }

    /// Of two printings of a card, the one with more of this is used.
    fn merit(&self) -> impl Ord {
        let is_sound = !self.faults.iter().any(Diagnostic::is_error);
        (self.role, is_sound, Reverse(self.definition.unknowable.len()), !self.is_download(), self.definition.printing)
    }

    fn has_id(&self, id: &str) -> bool {
        self.ids.iter().any(|own| own.eq_ignore_ascii_case(id))
    }

    fn is_data(&self) -> bool {
        self.definition.span.origin().is_some()
    }

    fn add_ids(&mut self, mut ids: Vec<String>) {
        ids.retain(|id| !self.has_id(id));
        self.ids.extend(ids);
        self.ids.truncate(limits::LIST_ITEMS);
    }
}

fn winner(earlier: &Candidate, later: &Candidate) -> Winner {
    let are_printings = || match (earlier.is_download(), later.is_download()) {
        (true, true) => true,
        (false, false) => false,
        _ => earlier.ids.iter().any(|id| later.has_id(id)) || (earlier.is_printed() && later.is_printed()),
    };
    let later_if = |wins| if wins { Winner::Later } else { Winner::Earlier };
    if earlier.role == Role::Prelude {
        // The rules define the standard tokens (187); a download only pictures them.
        later_if(!(later.is_download() && later.definition.kind == Kind::Token))
    } else if earlier.errata && later.errata && earlier.role == later.role {
        if is_reprint(earlier, later) { Winner::Earlier } else { Winner::Neither }
    } else if earlier.errata || later.errata {
        later_if(later.errata)
    } else if are_printings() {
        later_if(later.merit() > earlier.merit())
    } else if (earlier.role != later.role || earlier.is_data() || later.is_data()) && is_reprint(earlier, later) {
        later_if(later.role > earlier.role)
    } else {
        Winner::Neither
    }
}

fn is_reprint(a: &Candidate, b: &Candidate) -> bool {
    let (a, b) = (&a.definition, &b.definition);
    let same = |key| name_key(a.text(key)) == name_key(b.text(key));
    let mut faults = [a.diagnostics.as_slice(), b.diagnostics.as_slice()].concat();
    let same_header =
        !matches!(a.kind, Kind::Card | Kind::Token) || Header::read(a, &mut faults) == Header::read(b, &mut faults);
    same_header
        && !faults.iter().any(Diagnostic::is_error)
        && name_key(a.name.text()) == name_key(b.name.text())
        && [
            Key::Text,
            Key::Effect,
            Key::Back,
            Key::On,
            Key::Instances,
            Key::Rule,
            Key::Max,
            Key::While,
            Key::Lasts,
            Key::Forms,
        ]
        .into_iter()
        .all(same)
}

fn replaces_nothing(erratum: &Candidate, meant: Option<&str>) -> Diagnostic {
    let (name, kind) = (erratum.definition.name.whole(), erratum.definition.kind.word());
    let message = format!("this is an erratum, and no other {kind} is named \"{}\"", erratum.name());
    Diagnostic::new(&codes::IDLE_ERRATUM, name.clone(), message).help(match meant {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None => format!("load the {kind} that it replaces, or remove \"errata\" if it is a new one"),
    })
}

fn defined_twice(earlier: &Candidate, later: &Candidate) -> Diagnostic {
    let (first, kind) = (earlier.definition.name.whole(), later.definition.kind.word());
    let message = format!("the {kind} \"{}\" is defined twice; the first is at {}", later.name(), first.address());
    Diagnostic::new(&codes::DEFINED_TWICE, later.definition.name.whole().clone(), message)
        .labelled("defined again here")
        .related(first.clone(), "first defined here")
        .help(match later.errata {
            true => "both are errata, and nothing says which is newer; keep one",
            false => "rename one of them, or give this one \"errata: yes\" if it replaces the other",
        })
        .rule(cite::UNIQUE_NAMES)
}
