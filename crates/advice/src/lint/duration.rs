//! A Might change with no duration.

use rift_ir::{Change, Duration, Effect, Stat, cite};

use super::{Lint, Site, Warning};
use rift_text::Span;

pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    let lasts = site.effects().into_iter().any(|effect| match effect {
        Effect::Give { changes, duration: Duration::Indefinite, .. } => changes.iter().any(changes_might),
        Effect::Swap { duration: Duration::Indefinite, .. } => true,
        _ => false,
    });
    if !lasts {
        return Vec::new();
    }
    let message = "this Might change never ends";
    let label = "lasts for as long as the unit stays on the board";
    let help = "add \"this turn\" or \"this combat\"; the usual lasting bonus is a buff";
    let Some(words) = undated_might(site) else {
        return vec![
            site.warn(Lint::NoDuration, site.span.clone(), message, label)
                .help(help)
                .rule(cite::NEW_OBJECT_LOSES_CHANGES),
        ];
    };
    let end = insertion_point(site, &words);
    vec![
        site.warn(Lint::NoDuration, words, message, label)
            .help(help)
            .rule(cite::NEW_OBJECT_LOSES_CHANGES)
            .repair(end..end, " this turn"),
    ]
}

fn changes_might(change: &Change) -> bool {
    matches!(
        change,
        Change::Increase { stat: Stat::Might, .. }
            | Change::Decrease { stat: Stat::Might, .. }
            | Change::RaiseTo { .. }
            | Change::SetMight { .. }
    )
}

/// The first "+2 [M]", or failing that "Might", in a sentence that states no duration after it.
fn undated_might(site: &Site<'_>) -> Option<Span> {
    let undated = |words: &Span| {
        let sentence = site.text[words.end..site.span.end].split(['.', '\n']).next().unwrap_or_default();
        !["this turn", "this combat", "until ", "as long as"].iter().any(|duration| sentence.contains(duration))
    };
    let signed = site.occurrences("[M]").into_iter().filter_map(|symbol| {
        let before = site.text[..symbol.start].trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
        let unsigned = before.strip_suffix(['+', '-', '−', '–'])?;
        Some(unsigned.len()..symbol.end)
    });
    signed.chain(site.occurrences("Might")).find(undated)
}

/// Where the duration belongs: at the end of the clause, but before a count or another instruction.
fn insertion_point(site: &Site<'_>, words: &Span) -> usize {
    let clause = site.to_end_of_clause(words.clone());
    let rest = &site.text[words.end..clause.end];
    let next_instruction = rest.match_indices(" and ").find(|(at, and)| !rest[at + and.len()..].starts_with('['));
    let stops = [rest.find(" for each "), rest.find(" if "), rest.find(" instead"), next_instruction.map(|(at, _)| at)];
    words.end + stops.into_iter().flatten().min().unwrap_or(rest.len())
}
