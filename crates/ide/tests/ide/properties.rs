//! Random edits to odd files: nothing panics, no other card changes, and undo gives back every byte.

use serde_json::{Value, json};

use crate::Bench;

const CASES: u64 = 120;
const FILES: [(&str, &str); 4] = [
    (
        "a.rift",
        "# Top\r\ntoken Élan\r\n\ttype: Unit\r\n\tmight: 1\r\n\r\ntest Élan’s one\r\n  given you have an “Élan” token at base\r\n  expect you have 1 token\r\ncrad X\r\nkeyword Keen X\r\n  text: When I hold, gain X XP.",
    ),
    (
        "b.rift",
        "card Oak, Old\r  type: Unit\r  cost: 1\r  might: 1\r  text:\r    [Keen 2]\r    When I die, play a 1 [M] Élan unit token.\r",
    ),
    (
        "c.csv",
        "Name,Type,Cost,Tag 1,Tag 2,Text,Notes\n\"A \"\"B\"\"\",Gear,1,X,Y,\"[Hidden]\\n[E]: Draw 1.\",é\n,,,\nLamp,Gear,2\nName;Odd\n",
    ),
    ("d.json", r#"{"cards": [{"name": "Rope", "type": "Gear", "energy": 1, "tags": ["X"], "text": null}]}"#),
];
const PIECES: [&str; 20] = [
    "",
    " ",
    "\n",
    "\n\n",
    "\n  ",
    "\r",
    "#",
    "é",
    "🔥",
    "\"",
    ",",
    ":",
    "=",
    "-",
    "\ncard Z",
    "\ntest T",
    "\n  tags: Q, R",
    "\n  text: [Tank]",
    "\n  # Notes: n",
    "[",
];

fn mangled(text: &str, random: &mut fastrand::Rng) -> String {
    let mut letters: Vec<_> = text.chars().collect();
    for _ in 0..random.usize(1..3) {
        let start = if random.bool() { letters.len() } else { random.usize(..=letters.len()) };
        let end = (start + random.usize(..4)).min(letters.len());
        letters.splice(start..end, PIECES[random.usize(..PIECES.len())].chars());
    }
    letters.into_iter().collect()
}

#[test]
fn any_edit_is_made_or_refused_and_can_be_undone() {
    let mut bench = Bench::new(&FILES);
    bench.put("deck.txt", "1 oak old\n2 Lamp");
    let (files, entries) = (bench.files(), bench.entries());
    let drafts: Vec<_> = entries.iter().map(|entry| bench.ask("open", json!({ "key": entry["key"] }))).collect();
    let mut made = 0;
    for seed in 0..CASES {
        let mut random = fastrand::Rng::with_seed(seed);
        let chosen = random.usize(..drafts.len());
        let mut draft = drafts[chosen].clone();
        let (text, word) = (mangled(draft["text"].as_str().unwrap(), &mut random), mangled("New", &mut random));
        draft["text"] = text.as_str().into();
        let target = json!({ "key": draft["key"] });
        let (route, body) = match random.u8(..10) {
            0 => ("rename", json!({ "target": target, "name": word })),
            1 => ("delete", json!({ "target": target, "otherTests": false })),
            2 => ("duplicate", draft.clone()),
            3 => ("field", json!({ "text": text, "key": "text", "value": word })),
            4 => ("complete", json!({ "draft": draft, "offset": random.usize(..200) })),
            5 => ("review", draft.clone()),
            _ => ("save", json!({ "draft": draft, "references": "leave" })),
        };
        let reply = bench.try_to(route, body);
        assert!(reply.as_ref().err().is_none_or(|refusal| refusal.status() != 500), "{route} {text:?}");
        if bench.files() == files {
            continue;
        }
        assert!(reply.is_ok(), "{route} {text:?}");
        for (_, other) in drafts.iter().enumerate().filter(|(index, _)| *index != chosen && route != "rename") {
            let mut namesakes = bench.entries().into_iter().filter(|entry| entry["file"] == other["file"]);
            // Lines that begin no block join the part above them.
            let keeps_it = |entry: Value| {
                let now = bench.ask("open", json!({ "key": entry["key"] }));
                now["text"].as_str().unwrap().starts_with(other["text"].as_str().unwrap())
            };
            assert!(namesakes.any(keeps_it), "{route} {text:?} changed {other}");
        }
        bench.ask("undo", Value::Null);
        assert!(bench.files() == files, "{route} {text:?}");
        made += 1;
    }
    assert!(made > CASES / 4, "{made}");
}
