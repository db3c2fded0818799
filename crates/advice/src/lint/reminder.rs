//! Reminder text that was not updated with its keyword.

use rift_ir::{Ability, Amount};

use super::{Lint, Site, Warning};

/// "[Assault 2] (+1 [M] while ...)": the reminder has one number, and it is not the keyword's.
pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    stale_number(site).into_iter().collect()
}

fn stale_number(site: &Site<'_>) -> Option<Warning> {
    let Ability::Keyword { name, value: Some(Amount::Number { value }), .. } = site.ability else { return None };
    let line_start = site.text.get(..site.span.start)?.rfind('\n').map_or(0, |at| at + 1);
    let line = site.text[line_start..].lines().next()?;
    let (keywords, rest) = line.split_once('(')?;
    let (reminder, _) = rest.split_once(')')?;
    if keywords.matches('[').count() != 1 {
        return None;
    }
    let start = reminder.find(|c: char| c.is_ascii_digit())?;
    let digits = reminder[start..].split(|c: char| !c.is_ascii_digit()).next()?;
    let is_only_number = !reminder[start + digits.len()..].contains(|c: char| c.is_ascii_digit());
    if !is_only_number || digits.parse() == Ok(*value) {
        return None;
    }
    let at = line_start + keywords.len() + '('.len_utf8() + start;
    let span = at..at + digits.len();
    let message = format!("the reminder says {digits}, but the keyword is [{name} {value}]");
    let warning = site.warn(Lint::StaleReminder, span.clone(), message, "reminder text has no effect on the game");
    Some(warning.help("change the reminder, or the number in the keyword").repair(span, value.to_string()))
}
