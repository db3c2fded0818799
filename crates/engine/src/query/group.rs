//! Whether a group of targets can still be completed, told without trying its subsets (355.11).

use rift_ir::{Aspect, Choice, Comparison, Group, Relation, Stat};
use rustc_hash::FxHashSet;

use super::selector::Found;
use super::{Scope, Seen};
use crate::Entity;

impl Scope<'_, '_> {
    /// False only if no picks among `candidates` make a valid group with those that are `picked`.
    pub(crate) fn may_complete(
        &self,
        choice: &Choice,
        (fewest, most): (usize, usize),
        picked: &[Entity],
        candidates: &[Entity],
    ) -> bool {
        let seen = |all: &[Entity]| all.iter().filter_map(|&entity| self.see(entity.into())).collect::<Found>();
        let more = (fewest.saturating_sub(picked.len()), most.saturating_sub(picked.len()).min(candidates.len()));
        let (picked, candidates) = (seen(picked), seen(candidates));
        choice.group.iter().all(|group| match group {
            Group::Total { stat, is } => self.may_total(*stat, is, &picked, &candidates, more),
            Group::Different { aspect } => self.kinds_among(*aspect, &candidates) >= more.0,
            Group::Same { .. } => true,
        })
    }

    /// With between `fewest` and `most` of the candidates.
    fn may_total(
        &self,
        stat: Stat,
        is: &Comparison,
        picked: &[Seen],
        candidates: &[Seen],
        (fewest, most): (usize, usize),
    ) -> bool {
        let value = |it: &Seen| self.stat(stat, *it).unwrap_or(0);
        let so_far = picked.iter().map(value).fold(0, i32::saturating_add);
        let mut values: Vec<_> = candidates.iter().map(value).collect();
        values.sort_unstable();
        let Some(bound) = self.amount(&is.amount) else { return false };
        let (mut least, mut greatest) = (so_far, so_far);
        let is_in_reach = (0..=most.min(values.len())).any(|count| {
            if count > 0 {
                least = least.saturating_add(values[count - 1]);
                greatest = greatest.saturating_add(values[values.len() - count]);
            }
            count >= fewest
                && [least, bound.clamp(least, greatest), greatest].iter().any(|&it| is.relation.holds(it, bound))
        });
        if !is_in_reach || is.relation != Relation::Exactly {
            return is_in_reach;
        }
        // Each number of picks, with each total that so many can make.
        let mut totals: FxHashSet<(usize, i32)> = [(0, so_far)].into_iter().collect();
        for &value in &values {
            let grown = totals.iter().map(|&(count, total)| (count + 1, total.saturating_add(value)));
            let grown: Vec<_> =
                grown.filter(|&(count, total)| count <= most && (total <= bound || value < 0)).collect();
            totals.extend(grown);
        }
        totals.iter().any(|&(count, total)| count >= fewest && total == bound)
    }

    /// No more than this many of them can all differ.
    fn kinds_among(&self, aspect: Aspect, candidates: &[Seen]) -> usize {
        let (mut kinds, mut plain) = (Vec::new(), 0);
        for seen in candidates {
            match self.traits(aspect, *seen).first() {
                Some(kind) if !kinds.contains(kind) => kinds.push(*kind),
                Some(_) => {}
                None => plain += 1,
            }
        }
        kinds.len() + plain
    }
}
