//! Which kinds of IR node some cards are made of. The kinds are read from the IR's source, so none can be forgotten.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;
use syn::{Fields, GenericArgument, Item, PathArguments, Type};

/// The fields of each struct and variant of the IR, by its name (`Card`, `Effect::Draw`), with what each holds.
pub struct Schema(BTreeMap<String, Vec<(String, String)>>);

impl Schema {
    pub fn read(folder: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut shapes = BTreeMap::new();
        for file in std::fs::read_dir(folder)? {
            for item in syn::parse_file(&std::fs::read_to_string(file?.path())?)?.items {
                match item {
                    Item::Struct(it) => shapes.extend([(it.ident.to_string(), fields(&it.fields))]),
                    Item::Enum(it) if it.attrs.iter().any(|attribute| attribute.path().is_ident("apply")) => {
                        let name = |variant: &syn::Variant| format!("{}::{}", it.ident, variant.ident);
                        shapes.extend(it.variants.iter().map(|variant| (name(variant), fields(&variant.fields))));
                    }
                    _ => {}
                }
            }
        }
        Ok(Self(shapes))
    }

    /// Every variant of every enum.
    pub fn kinds(&self) -> BTreeSet<&str> {
        self.0.keys().map(String::as_str).filter(|name| name.contains("::")).collect()
    }

    /// Removes the kinds that occur in the JSON form of a value of the named type.
    pub fn cross_off(&self, value: &Value, of_type: &str, kinds: &mut BTreeSet<&str>) {
        if let Value::Array(items) = value {
            return items.iter().for_each(|item| self.cross_off(item, of_type, kinds));
        }
        let name = match value.get("kind").and_then(Value::as_str) {
            Some(kind) => format!("{of_type}::{}", kind.split('_').map(capitalized).collect::<String>()),
            None => of_type.to_owned(),
        };
        kinds.remove(name.as_str());
        for (field, of_type) in self.0.get(&name).filter(|_| value.is_object()).into_iter().flatten() {
            self.cross_off(&value[field], of_type, kinds);
        }
    }
}

fn fields(fields: &Fields) -> Vec<(String, String)> {
    fields.iter().filter_map(|field| Some((field.ident.as_ref()?.to_string(), content(&field.ty)?))).collect()
}

/// The name of a type, inside any `Option`, `Box` or `Vec`.
fn content(of: &Type) -> Option<String> {
    let Type::Path(path) = of else { return None };
    let last = path.path.segments.last()?;
    match &last.arguments {
        PathArguments::AngleBracketed(inner) if let Some(GenericArgument::Type(of)) = inner.args.first() => content(of),
        _ => Some(last.ident.to_string()),
    }
}

fn capitalized(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
