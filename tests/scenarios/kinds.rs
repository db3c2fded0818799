//! Which kinds of IR node some cards are made of. The kinds come from the IR's schema, so none can be forgotten.

use std::collections::BTreeSet;

use serde_json::Value;

/// The JSON Schema of a document.
pub struct Schema(pub Value);

impl Schema {
    /// Every variant of every enum, as in `Effect::perform`.
    pub fn kinds(&self) -> BTreeSet<String> {
        let types = self.0["$defs"].as_object().into_iter().flatten();
        types.flat_map(|(name, shape)| variants(shape).map(move |(kind, _)| format!("{name}::{kind}"))).collect()
    }

    /// Removes the kinds that occur in a document.
    pub fn cross_off(&self, document: &Value, kinds: &mut BTreeSet<String>) {
        self.visit(document, &self.0, kinds);
    }

    fn visit(&self, value: &Value, shape: &Value, kinds: &mut BTreeSet<String>) {
        if let Some(name) = shape["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
            let mut shape = &self.0["$defs"][name];
            if let Some((kind, variant)) = variants(shape).find(|(kind, _)| value["kind"] == *kind) {
                kinds.remove(&format!("{name}::{kind}"));
                shape = variant;
            }
            return self.visit(value, shape, kinds);
        }
        for optional in shape["anyOf"].as_array().into_iter().flatten() {
            self.visit(value, optional, kinds);
        }
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.visit(item, &shape["items"], kinds)),
            Value::Object(fields) => {
                fields.iter().for_each(|(name, field)| self.visit(field, &shape["properties"][name], kinds));
            }
            _ => {}
        }
    }
}

fn variants(shape: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = shape["oneOf"].as_array().into_iter().flatten();
    all.filter_map(|variant| Some((variant["properties"]["kind"]["const"].as_str()?, variant)))
}
