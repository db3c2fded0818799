//! Brings IR that was written in format 1 up to date.

use serde_json::{Map, Value, json};

/// The effects of format 1 that `Effect::Perform` replaced, each with the field that held its objects.
const PLAIN_ACTIONS: [(&str, &str); 18] = [
    ("draw", "cards"),
    ("discard", "cards"),
    ("burn", "cards"),
    ("recycle", "cards"),
    ("banish", "cards"),
    ("kill", "objects"),
    ("reveal", "cards"),
    ("look", "cards"),
    ("ready", "objects"),
    ("exhaust", "objects"),
    ("stun", "units"),
    ("buff", "units"),
    ("spend_buff", "buffs"),
    ("empower", "objects"),
    ("disempower", "objects"),
    ("heal", "units"),
    ("recall", "units"),
    ("detach", "cards"),
];

/// Keywords once carried a rule of the game by their name alone. Says so of each that is silent about its rule.
pub(crate) fn declare_keyword_rules(document: &mut Value) {
    fn visit(json: &mut Value, asked: &mut Vec<Value>) {
        match json {
            Value::Array(items) => items.iter_mut().for_each(|item| visit(item, asked)),
            Value::Object(fields) => {
                let name = fields.get("name").cloned().unwrap_or_default();
                if fields.contains_key("instances") && !fields.contains_key("rule") {
                    fields.insert("rule".to_owned(), rule_named(&name));
                } else if fields.get("kind").is_some_and(|kind| kind == "keyword") && fields.len() == 2 {
                    asked.push(name);
                }
                fields.values_mut().for_each(|field| visit(field, asked));
            }
            _ => {}
        }
    }
    let mut asked = Vec::new();
    visit(document, &mut asked);
    // A facedown card or an ability has a timing that no card need state, so one that a filter asks about is defined.
    let Some(keywords) = document.get_mut("keywords").and_then(Value::as_array_mut) else { return };
    for name in ["Action", "Reaction"].map(Value::from) {
        if asked.contains(&name) && keywords.iter().all(|keyword| keyword["name"] != name) {
            let on = ["unit", "spell", "gear"].map(|kind| json!({ "kind": kind }));
            let (instances, rule) = (json!({ "kind": "redundant" }), rule_named(&name));
            keywords.push(json!({ "name": name, "on": on, "instances": instances, "rule": rule, "expansion": [] }));
        }
    }
}

fn rule_named(name: &Value) -> Value {
    match name.as_str() {
        Some(name @ ("Action" | "Reaction" | "Hidden" | "Ganking" | "Deflect" | "Unique" | "Equip")) => {
            json!({ "kind": name.to_lowercase() })
        }
        _ => Value::Null,
    }
}

/// Rewrites the JSON of a document of format 1, or of any part of one, as format 2.
///
/// What is not format 1 is left as it is, for the reader to refuse.
pub fn migrate(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(migrate),
        Value::Object(fields) => {
            fields.values_mut().for_each(migrate);
            match fields.get("kind").and_then(Value::as_str) {
                Some(kind) => migrate_variant(kind, fields).into_iter().for_each(|newer| *json = newer),
                None => migrate_struct(fields),
            }
        }
        _ => {}
    }
}

/// Several enums share names of variants, so a variant is known by its name together with its fields.
fn migrate_variant(kind: &str, fields: &Map<String, Value>) -> Option<Value> {
    let field = |name: &str| fields.get(name).filter(|value| !value.is_null());
    if let Some((_, objects)) = PLAIN_ACTIONS.iter().find(|(action, _)| *action == kind) {
        return Some(json!({ "kind": "perform", "action": { "kind": kind }, "objects": field(objects)? }));
    }
    Some(match kind {
        "bargain" => match (field("payer"), field("effect"), field("otherwise")) {
            (None, Some(effect), None) => json!({ "kind": "costed", "cost": field("cost")?, "effect": effect }),
            (Some(payers), None, Some(effect)) => json!({
                "kind": "unless", "payers": payers, "needs": { "kind": "all" }, "cost": field("cost")?, "effect": effect,
            }),
            _ => return None,
        },
        "compare" if is_at_least_one(field("is")?) => {
            let amount = field("amount")?;
            match amount["kind"].as_str()? {
                "count" => json!({ "kind": "exists", "what": amount["of"] }),
                "times" => json!({ "kind": "happened", "event": amount["event"] }),
                _ => return None,
            }
        }
        "next" => json!({ "kind": "next", "query": field("query")?, "by": { "kind": "performer" } }),
        "nth" => json!({ "kind": "nth", "n": field("n")?, "since": { "kind": "turn" }, "per": { "kind": "player" } }),
        "has" if field("link")?["kind"] == "host" && is_all_on_board(field("one_of")?, &json!([])) => {
            json!({ "kind": "attached" })
        }
        "is" if is_where_units_are(field("one_of")?) => json!({ "kind": "occupied" }),
        _ => return None,
    })
}

fn migrate_struct(fields: &mut Map<String, Value>) {
    let is_absent = |name: &str| fields.get(name).is_none_or(Value::is_null);
    let is_leaving = fields.get("action").is_some_and(|action| action["kind"] == "put")
        && fields.get("from") == Some(&json!({ "kind": "in", "zone": { "kind": "board" } }))
        && is_absent("by")
        && is_absent("to");
    let is_trigger = fields.contains_key("events") && fields.contains_key("effect");
    if is_leaving {
        fields.insert("action".into(), json!({ "kind": "leave" }));
    } else if is_trigger {
        fields.entry("found").or_insert(json!([]));
    } else if fields.get("format") == Some(&json!(1)) {
        fields.insert("format".into(), json!(2));
    }
}

fn is_at_least_one(comparison: &Value) -> bool {
    comparison["relation"]["kind"] == "at_least" && comparison["amount"] == json!({ "kind": "number", "value": 1 })
}

fn is_all_on_board(selector: &Value, filters: &Value) -> bool {
    selector["kind"] == "all"
        && selector["query"]["among"] == json!({ "kind": "zones", "zones": [{ "kind": "board" }] })
        && selector["query"]["filters"] == *filters
}

fn is_where_units_are(selector: &Value) -> bool {
    selector["kind"] == "of"
        && selector["link"]["kind"] == "location"
        && is_all_on_board(&selector["of"], &json!([{ "kind": "type", "is": { "kind": "unit" } }]))
}
