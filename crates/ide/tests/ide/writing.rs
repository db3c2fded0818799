use serde_json::{Value, json};

use crate::{Bench, SPARK};

#[test]
fn a_draft_is_saved_into_its_file() {
    let mut bench = Bench::new(&[("set.rift", SPARK)]);
    let mut draft = bench.ask("open", json!({ "kind": "card", "name": "Spark" }));
    draft["text"] = SPARK.trim_end().replace('2', "3").into();
    bench.ask("save", draft);
    assert_eq!(bench.file("set.rift"), SPARK.replace('2', "3"));
    assert_eq!(bench.ask("overview", Value::Null)["entries"][0]["name"], "Spark");
}
