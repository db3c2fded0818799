//! Writes a set as one `.rift` file.

use rift_syntax::{Code, Definition, Diagnostic, Key, Kind, Role, codes, write_block};

use super::{Entry, Set, cost_symbols};

/// What a back says to have none of its front's domains.
pub const NO_DOMAIN: &str = "none";

impl Set {
    /// The checked files as `.rift`, and what could not be carried over. Cards are written whether or not they
    /// compile, so that their mistakes can be mended there.
    pub fn to_rift(&self) -> (String, Vec<Diagnostic>) {
        let (mut blocks, mut losses) = (Vec::new(), [&self.loose[..], &self.partial_downloads].concat());
        for keyword in self.keywords.iter().filter(|keyword| keyword.role == Role::Checked) {
            blocks.push(block(&keyword.definition, written(&keyword.definition)));
            losses.extend(keyword.definition.diagnostics.iter().cloned());
        }
        for mark in self.marks.iter().filter(|mark| mark.role == Role::Checked) {
            blocks.push(block(&mark.definition, written(&mark.definition)));
            losses.extend(mark.definition.diagnostics.iter().cloned());
        }
        for action in self.actions.iter().filter(|action| action.role == Role::Checked) {
            blocks.push(block(&action.definition, written(&action.definition)));
            losses.extend(action.definition.diagnostics.iter().cloned());
        }
        for entry in
            self.tokens.iter().chain(&self.cards).chain(&self.faces).filter(|entry| entry.role() == Role::Checked)
        {
            let definition = entry.definition();
            let has = |code: &Code| entry.header_diagnostics().iter().any(|fault| fault.code.id == code.id);
            let note = if has(&codes::INCOMPLETE_SOURCE) {
                "# Its source has no bonus or effect text for this Equipment.\n"
            } else if has(&codes::OUTDATED_WORDING) {
                "# This text is outdated or faulty. The card is refused until it is corrected.\n"
            } else {
                ""
            };
            // A card that was read in part might compile as another card, so it is kept only as a comment.
            blocks.push(match block(definition, fields(entry)) {
                text if definition.diagnostics.is_empty() => note.to_owned() + &text,
                text => text.lines().flat_map(|line| ["# ", line, "\n"]).collect(),
            });
            losses.extend(definition.diagnostics.iter().cloned());
        }
        for test in &self.tests {
            let lines: String = test.lines.iter().flat_map(|line| ["  ", line.text(), "\n"]).collect();
            blocks.push(format!("test {}\n{lines}", test.name.text()));
        }
        (blocks.join("\n"), losses)
    }
}

fn block(definition: &Definition, mut fields: Vec<(Key, String)>) -> String {
    fields.sort();
    let fields = fields.iter().map(|(key, value)| (*key, value.as_str()));
    let comments: String = definition.comments().flat_map(|comment| ["  # ", comment, "\n"]).collect();
    write_block(definition.kind, definition.name.text(), fields).replacen('\n', &format!("\n{comments}"), 1)
}

fn written(definition: &Definition) -> Vec<(Key, String)> {
    definition.fields.iter().map(|field| (field.key, field.value.text().to_owned())).collect()
}

/// A header that can be read is written in the standard form, and any other as it was.
fn fields(entry: &Entry) -> Vec<(Key, String)> {
    let mut fields = written(entry.definition());
    // The card that an erratum has replaced is not written, so the erratum takes its place for good.
    let is_idle = entry.header_diagnostics().iter().any(|fault| fault.code.id == codes::IDLE_ERRATUM.id);
    fields.retain(|(key, _)| *key != Key::Errata || is_idle || rift_printed::named(&entry.name()).is_some());
    if entry.definition().printing.is_some() {
        let mut ids = entry.ids().to_vec();
        ids.sort();
        fields.retain(|(key, _)| *key != Key::Id);
        fields.push((Key::Id, ids.join(", ")));
    }
    let unreadable = [&codes::BAD_TYPE, &codes::BAD_COST, &codes::BAD_DOMAIN, &codes::BAD_VALUE, &codes::MISSING_FIELD];
    if !entry.header_diagnostics().iter().any(|fault| unreadable.contains(&fault.code)) {
        let is_inherited =
            |key| entry.definition().kind == Kind::Face && super::faces::inherits(entry.definition(), key);
        let standard = standard_header(entry).map(|(key, value)| match key {
            _ if is_inherited(key) => (key, String::new()),
            Key::Domain if value.is_empty() && entry.definition().kind == Kind::Face => (key, NO_DOMAIN.to_owned()),
            _ => (key, value),
        });
        let is_replaced =
            |key| matches!(key, Key::Supertype | Key::Energy | Key::Power) || standard.iter().any(|f| f.0 == key);
        fields.retain(|(key, _)| !is_replaced(*key));
        fields.extend(standard);
    }
    fields
}

/// The fields that make a card's characteristics. Those that it does not have are empty.
pub(super) fn standard_header(entry: &Entry) -> [(Key, String); 6] {
    let header = entry.header();
    [
        (Key::Type, header.type_line()),
        (Key::Cost, header.cost.as_ref().map(cost_symbols).unwrap_or_default()),
        (Key::Domain, header.domains.iter().map(|domain| domain.word()).collect::<Vec<_>>().join(", ")),
        (Key::Might, header.might.map(|might| might.to_string()).unwrap_or_default()),
        (Key::Tags, header.tags.iter().map(|tag| tag.as_str()).collect::<Vec<_>>().join(", ")),
        (Key::Bonus, header.bonus.map(|bonus| format!("{bonus:+}")).unwrap_or_default()),
    ]
}
