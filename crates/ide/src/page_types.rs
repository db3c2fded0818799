//! The requests and replies in TypeScript, which the page's script is checked against.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::routes::{self, Routes};
use crate::{Project, Refusal};

const HEADING: &str = "// Generated from the Rust types in crates/ide. To renew it: INSTA_UPDATE=always cargo test --workspace --test ide";

/// The text of `page/script/types.d.ts`.
pub fn page_types() -> String {
    let mut found =
        Declarations { config: Config::new().with_large_int("number"), types: BTreeMap::new(), routes: String::new() };
    routes::api(&mut found);
    let types: String = found.types.into_values().collect();
    let text = format!(
        "{HEADING}\n\n{types}/** Each request's body and reply. */\nexport interface Routes {{\n{}}}",
        found.routes
    );
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    routes: String,
}

impl Routes for Declarations {
    fn add<Body: TS + 'static, Reply: TS + 'static>(
        &mut self,
        name: &str,
        _: fn(&mut Project, Body) -> Result<Reply, Refusal>,
    ) {
        self.routes += &format!("  {name}: [{}, {}];\n", Body::name(&self.config), Reply::name(&self.config));
        self.visit::<Body>();
        self.visit::<Reply>();
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_named = T::output_path().is_some();
        T::visit_generics(self);
        if !is_named {
            return;
        }
        let declaration = format!("{}export {}\n\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.types.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}
