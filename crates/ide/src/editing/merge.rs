//! Joins two versions of a text that were made from one.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Some lines of the base, and what stands in their place.
type Hunk<'a> = (Range<usize>, &'a [&'a str]);

/// The text with the changes of both, unless they change one line in different ways or add different lines in one
/// place.
pub(crate) fn merge(base: &str, mine: &str, theirs: &str) -> Option<String> {
    let [base, mine, theirs] = [base, mine, theirs].map(|text| text.split('\n').collect::<Vec<_>>());
    let mut hunks = [hunks(&base, &mine), hunks(&base, &theirs)].concat();
    hunks.sort_by_key(|(lines, _)| (lines.start, lines.end));
    hunks.dedup();
    let collide = |a: &Range<usize>, b: &Range<usize>| b.start < a.end || a == b;
    // Both may have added the same line, one of them together with a change beside it. It would then stand twice.
    let repeat =
        |a: &Hunk<'_>, b: &Hunk<'_>| a.0.end == b.0.start && a.1.iter().any(|it| !it.is_empty() && b.1.contains(it));
    if hunks.windows(2).any(|pair| collide(&pair[0].0, &pair[1].0) || repeat(&pair[0], &pair[1])) {
        return None;
    }
    let (mut merged, mut done) = (Vec::<&str>::new(), 0);
    for (lines, new) in hunks {
        merged.extend(base[done..lines.start].iter().chain(new));
        done = lines.end;
    }
    merged.extend(&base[done..]);
    Some(merged.join("\n"))
}

fn hunks<'a>(base: &[&str], changed: &'a [&'a str]) -> Vec<Hunk<'a>> {
    let mut hunks = Vec::new();
    for (tag, old, new) in capture_diff_slices(Algorithm::Myers, base, changed).iter().map(|op| op.as_tag_tuple()) {
        match tag {
            DiffTag::Equal => {}
            _ if old.len() == new.len() => {
                hunks.extend(old.zip(new).map(|(old, new)| (old..old + 1, &changed[new..=new])))
            }
            _ => hunks.push((old, &changed[new])),
        }
    }
    hunks
}
