//! Converts between this frozen copy of format 1 and the current IR.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn newer<New: DeserializeOwned>(old: &impl Serialize) -> Result<New, serde_json::Error> {
    let mut json = serde_json::to_value(old)?;
    rift_ir::migrate(&mut json);
    serde_json::from_value(json)
}

pub fn older<Old: DeserializeOwned>(new: &impl Serialize) -> Result<Old, serde_json::Error> {
    let mut json = serde_json::to_value(new)?;
    revert(&mut json);
    serde_json::from_value(json)
}

fn revert(json: &mut Value) {
    match json {
        Value::Array(items) => return items.iter_mut().for_each(revert),
        Value::Object(fields) => {
            fields.values_mut().for_each(revert);
            fields.retain(|name, value| !(value.is_null() || name == "found" && *value == json!([])));
        }
        _ => return,
    }
    let some = |amount| json!({ "kind": "compare", "amount": amount, "is": crate::Comparison::at_least(1) });
    *json = match json["kind"].as_str().unwrap_or_default() {
        "perform" => {
            let kind = json["action"]["kind"].as_str().unwrap_or_default();
            let field = match kind {
                "kill" | "ready" | "exhaust" | "empower" | "disempower" => "objects",
                "stun" | "buff" | "heal" | "recall" => "units",
                "spend_buff" => "buffs",
                _ => "cards",
            };
            json!({ "kind": kind, field: json["objects"] })
        }
        "costed" => json!({ "kind": "bargain", "cost": json["cost"], "effect": json["effect"] }),
        "unless" => {
            json!({ "kind": "bargain", "cost": json["cost"], "payer": json["payers"], "otherwise": json["effect"] })
        }
        "exists" => some(json!({ "kind": "count", "of": json["what"] })),
        "happened" => some(json!({ "kind": "times", "event": json["event"] })),
        "next" if json.get("query").is_some() => json!({ "kind": "next", "query": json["query"] }),
        "nth" => json!({ "kind": "nth", "n": json["n"] }),
        "leave" => json!({ "kind": "put" }),
        "attached" => json!(crate::Filter::attached()),
        "occupied" => json!(crate::Filter::occupied()),
        _ => return,
    };
}
