//! Which of the Core Rules are proved by tests.

use std::collections::BTreeSet;

use serde::Serialize;

/// The rules of one section, by what is known of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Section {
    /// The number and title of the rule that heads it.
    pub heading: String,
    pub proved: Vec<String>,
    pub unproved: Vec<String>,
    pub untestable: Vec<Untestable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Untestable {
    pub rule: String,
    pub reason: String,
}

/// The rulebook, section by section.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Proofs {
    pub sections: Vec<Section>,
    /// Numbers that tests or the list of untestable rules give, and that the rulebook does not have.
    pub unknown: Vec<String>,
}

/// A title is short, and is not a sentence.
const LONGEST_TITLE: usize = 60;

impl Proofs {
    /// `rulebook` has a line for each entry that starts with its number. `untestable` has lines of `RULE[-RULE] reason`,
    /// where a range is every entry from one to the other. A rule that tests name is proved, whatever that list says.
    pub fn tally<'a>(rulebook: &str, untestable: &str, proved: impl IntoIterator<Item = &'a str>) -> Self {
        let entries: Vec<_> = rulebook.lines().filter_map(entry).collect();
        let proved: BTreeSet<_> = proved.into_iter().collect();
        let position = |rule: &str| entries.iter().position(|&(number, _)| number == rule.trim_end_matches('.'));
        let mut unknown: Vec<_> =
            proved.iter().filter(|rule| position(rule).is_none()).map(|&rule| rule.to_owned()).collect();

        let mut reasons = vec![None; entries.len()];
        for line in untestable.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (range, reason) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            match position(first).zip(position(last)).filter(|(start, end)| start <= end) {
                Some((start, end)) => reasons[start..=end].fill(Some(reason.trim())),
                None => unknown.push(range.to_owned()),
            }
        }

        let mut sections: Vec<Section> = Vec::new();
        for (&(number, text), reason) in entries.iter().zip(reasons) {
            let is_title =
                !number.contains('.') && text.len() <= LONGEST_TITLE && !text.ends_with(['.', ':', '"', '”', ')']);
            if is_title || sections.is_empty() {
                let title = if is_title { text } else { "" };
                sections
                    .push(Section { heading: format!("{number} {title}").trim_end().to_owned(), ..Section::default() });
            }
            let (Some(section), false) = (sections.last_mut(), is_title) else { continue };
            match reason {
                _ if proved.contains(number) => section.proved.push(number.to_owned()),
                Some(reason) => {
                    section.untestable.push(Untestable { rule: number.to_owned(), reason: reason.to_owned() })
                }
                None => section.unproved.push(number.to_owned()),
            }
        }
        sections.retain(|section| section.proved.len() + section.unproved.len() + section.untestable.len() > 0);
        Self { sections, unknown }
    }
}

/// The number and the text of a line such as `355.4.a. Text`.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (number, text) = line.split_once(char::is_whitespace)?;
    let number = number.strip_suffix('.')?;
    let chapter = number.split('.').next()?;
    (chapter.len() == 3 && chapter.bytes().all(|byte| byte.is_ascii_digit())).then_some((number, text.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_is_proved_unproved_or_untestable() {
        let rulebook = "100. Tea\n101. Boil water.\n101.1. Use a kettle.\n  Example: a red one.\n102. Be polite.\n\
                        102.1. Smile.\n200. Cake\n201. Slice it.\n";
        let proofs = Proofs::tally(rulebook, "# why\n102-102.1 manners\n900-901 nowhere\n", ["101.1", "201", "555"]);
        let tea = Section {
            heading: "100 Tea".to_owned(),
            proved: vec!["101.1".to_owned()],
            unproved: vec!["101".to_owned()],
            untestable: ["102", "102.1"]
                .map(|rule| Untestable { rule: rule.to_owned(), reason: "manners".to_owned() })
                .to_vec(),
        };
        assert_eq!(proofs.sections[0], tea);
        assert_eq!(proofs.sections[1].proved, ["201"]);
        assert_eq!(proofs.unknown, ["555", "900-901"]);
    }
}
