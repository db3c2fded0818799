//! A card's cost: as symbols, or as an amount of Energy and a count of Power.

use rift_ir::{Domain, Power, Resources, cite};
use rift_syntax::{Definition, Diagnostic, Key, Value, codes, limits};

use super::count;

/// A cost as it is printed: `[2][R]`.
pub fn cost_symbols(cost: &Resources) -> String {
    let letter = |power: &Power| match power {
        Power::Domain { domain } => domain.letter(),
        Power::Any => 'A',
        Power::Own => 'C',
    };
    format!("[{}]", cost.energy) + &cost.power.iter().map(|power| format!("[{}]", letter(power))).collect::<String>()
}

pub(super) fn read(definition: &Definition, domains: &[Domain], faults: &mut Vec<Diagnostic>) -> Option<Resources> {
    let mut cost = definition.get(Key::Cost).map(|value| symbols(value, faults));
    let power = definition.get(Key::Power).map(|value| (value, power(value, domains, faults)));
    if let Some(value) = definition.get(Key::Energy) {
        let energy = count(value, "Energy cost", faults)?;
        if cost.get_or_insert(Some(Resources { energy, power: Vec::new() })).as_ref()?.energy != energy {
            faults.push(disagreement(value));
        }
    }
    let mut cost = cost??;
    if let Some((value, power)) = power {
        let power = power?;
        if cost.power.is_empty() {
            cost.power = power;
        } else if cost.power.len() != power.len() {
            faults.push(disagreement(value));
        }
    }
    cost.power.sort();
    Some(cost)
}

fn disagreement(value: &Value) -> Diagnostic {
    Diagnostic::new(&codes::BAD_COST, value.whole().clone(), "this disagrees with the card's cost")
        .help("give either the cost, or Energy and Power")
}

/// A count of Power is paid in the card's own domains.
fn power(value: &Value, domains: &[Domain], faults: &mut Vec<Diagnostic>) -> Option<Vec<Power>> {
    if !value.text().contains(|c: char| c.is_ascii_digit()) {
        return symbols(value, faults).map(|cost| cost.power);
    }
    let count = count(value, "Power cost", faults)? as usize;
    if count > limits::LIST_ITEMS {
        faults.push(too_much(value));
        return None;
    }
    let symbol = match domains {
        [] => Power::Any,
        [domain] => Power::Domain { domain: *domain },
        _ => Power::Own,
    };
    Some(vec![symbol; count])
}

fn too_much(value: &Value) -> Diagnostic {
    let message = format!("a cost can be at most {} Energy and {} Power", limits::NUMBER, limits::LIST_ITEMS);
    Diagnostic::new(&codes::BAD_COST, value.whole().clone(), message)
}

/// Reads `[2][R][R]`, and the ways that people type it: `2RR`, `{2}{R}{R}`, `:rb_energy_2::rb_rune_fury:`.
fn symbols(value: &Value, faults: &mut Vec<Diagnostic>) -> Option<Resources> {
    let text = value.text();
    // A spreadsheet may write a cost of 3 as 3.00, 3,0 or 3E+00.
    if text.contains(['.', ',', 'E', 'e']) && text.replace(',', ".").parse::<f64>().is_ok() {
        return count(value, "Energy cost", faults).map(|energy| Resources { energy, power: Vec::new() });
    }
    let (mut energy, mut power) = (None, Vec::new());
    for piece in text.split(|c: char| c.is_whitespace() || "[]{}:+".contains(c)).filter(|piece| !piece.is_empty()) {
        let name = piece.trim_start_matches("rb_energy_").trim_start_matches("rb_rune_");
        let (digits, letters) = name.split_at(name.find(|c: char| !c.is_ascii_digit()).unwrap_or(name.len()));
        let symbols = power_symbols(letters).filter(|_| digits.is_empty() || energy.is_none());
        let Some(symbols) = symbols else {
            let fault = Diagnostic::new(
                &codes::BAD_COST,
                value.span_of(piece),
                format!("\"{piece}\" cannot stand in this cost"),
            );
            let help = "write the Energy once, then [R], [G], [B], [O], [P], [Y], [A] or [C] for each Power: [2][R]";
            faults.push(fault.help(help).rule(cite::COST));
            return None;
        };
        power.extend(symbols);
        if !digits.is_empty() {
            energy = Some(digits.parse().unwrap_or(u32::MAX));
        }
        if energy > Some(limits::NUMBER) || power.len() > limits::LIST_ITEMS {
            faults.push(too_much(value));
            return None;
        }
    }
    if energy.is_none() && power.is_empty() {
        let fault = Diagnostic::new(&codes::BAD_COST, value.whole().clone(), "this cost has no symbols");
        faults.push(fault.help("a free card costs [0]"));
        return None;
    }
    Some(Resources { energy: energy.unwrap_or(0), power })
}

fn power_symbols(letters: &str) -> Option<Vec<Power>> {
    if let Some(domain) = Domain::ALL.into_iter().find(|domain| domain.word().eq_ignore_ascii_case(letters)) {
        return Some(vec![Power::Domain { domain }]);
    }
    let symbol = |letter: char| match letter.to_ascii_uppercase() {
        'A' => Some(Power::Any),
        'C' => Some(Power::Own),
        letter => Domain::ALL.into_iter().find(|d| d.letter() == letter).map(|domain| Power::Domain { domain }),
    };
    if letters.eq_ignore_ascii_case("rainbow") { Some(vec![Power::Any]) } else { letters.chars().map(symbol).collect() }
}
