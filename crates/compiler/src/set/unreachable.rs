//! Statuses whose condition can never hold.

use rift_ir::{Amount, Condition, Filter, MarkDefinition, MarkForm, Relation, Selector, Stat};
use rift_syntax::{Definition, Diagnostic, Key, codes};

use crate::text::Vocabulary;

pub(super) fn fault_of(mark: &MarkDefinition, block: &Definition, vocabulary: &Vocabulary) -> Option<Diagnostic> {
    let conditions: Vec<_> = mark.texts().filter_map(|text| text.condition.as_ref()).collect();
    let is_never = !conditions.is_empty() && conditions.iter().all(|condition| is_never(condition, vocabulary));
    let at = block.get(Key::While).filter(|_| is_never)?.whole().clone();
    let fault = Diagnostic::new(&codes::BAD_DEFINITION, at, format!("nothing can ever be {}", mark.name));
    Some(
        fault
            .labelled("this is never so")
            .help("ask for no more counters than their \"max\", and for nothing with its opposite"),
    )
}

fn is_never(condition: &Condition, vocabulary: &Vocabulary) -> bool {
    if let Condition::Or { conditions } = condition {
        return conditions.iter().all(|it| is_never(it, vocabulary));
    }
    let mut demands = Vec::new();
    gather(condition, &mut demands);
    let is_denied = |demand: &Filter| demands.contains(&Filter::Not { filter: Box::new(demand.clone()) });
    let is_out_of_range = |demand: &Filter| {
        let Filter::Stat { stat, .. } = demand else { return false };
        let ranges = demands.iter().filter_map(|other| range_of(other, *stat));
        let (least, most) = ranges.fold((0, most_of(*stat, vocabulary)), |a, b| (a.0.max(b.0), a.1.min(b.1)));
        least > most
    };
    demands.iter().any(|demand| is_denied(demand) || is_out_of_range(demand))
}

/// Gathers what a condition demands of the holder itself.
fn gather(condition: &Condition, demands: &mut Vec<Filter>) {
    match condition {
        Condition::Is { subject: Selector::This | Selector::You, filters } => demands.extend(filters.iter().cloned()),
        Condition::Not { condition }
            if let Condition::Is { subject: Selector::This | Selector::You, filters } = &**condition
                && let [filter] = &filters[..] =>
        {
            demands.push(Filter::Not { filter: Box::new(filter.clone()) });
        }
        Condition::And { conditions } => conditions.iter().for_each(|it| gather(it, demands)),
        _ => {}
    }
}

fn most_of(stat: Stat, vocabulary: &Vocabulary) -> i64 {
    let mark = if let Stat::Counters { of } = stat { of.name().and_then(|name| vocabulary.mark(name)) } else { None };
    if let Some(MarkForm::Counter { most: Some(most) }) = mark.map(|it| &it.form) { (*most).into() } else { i64::MAX }
}

/// The least and the most of a stat that pass a filter.
fn range_of(filter: &Filter, of: Stat) -> Option<(i64, i64)> {
    let Filter::Stat { stat, is } = filter else { return None };
    let (true, Amount::Number { value }) = (*stat == of, &is.amount) else { return None };
    let value = i64::from(*value);
    Some(match is.relation {
        Relation::Less => (0, value - 1),
        Relation::AtMost => (0, value),
        Relation::Exactly => (value, value),
        Relation::AtLeast => (value, i64::MAX),
        Relation::Greater => (value + 1, i64::MAX),
    })
}
