//! A set that is updated after an edit is the set that would be built from nothing, and keeps what the edit spared.

use rift_compiler::set::Set;
use rift_syntax::{File, Role, Source, parse};

const SET: &str = "\
keyword Scorch X
  on: Unit
  instances: add
  text: When I attack, deal X to an enemy unit here.

keyword Blaze
  on: Unit
  text: [Scorch 2]

token Wisp
  type: Unit
  might: 1

card Harpy Scout
  type: Unit
  cost: [2]
  might: 2
  tags: Harpy
  text: [Blaze]

card Rookery
  type: Spell
  cost: [1]
  text: Ready your Harpies.

card Kindle
  type: Spell
  cost: [1]
  text: Play a 1 [M] Wisp unit token.

card Hunt
  type: Spell
  cost: [1]
  text: Kill a Gryphon.

card Study
  type: Spell
  cost: [1]
  text: Draw 2.
";

fn files(text: &str) -> [(Role, File); 1] {
    [(Role::Checked, parse(&Source::new("set.rift", text)))]
}

#[test]
fn an_edit_reaches_every_card_that_it_bears_on_and_no_other() {
    let before = Set::new(&files(SET));
    assert_eq!(before.diagnostics().len(), 1);
    let edits = [
        ("tags: Harpy", "tags: Harp"),
        ("tags: Harpy", "tags: Harpy, Gryphon"),
        ("tags: Harpy", "tags: Harpy, Gryphin"),
        ("deal X to an enemy unit here", "draw X"),
        ("keyword Blaze", "keyword Blazing"),
        ("might: 1", "might: 3"),
        ("Ready your", "Redy your"),
    ];
    for (old, new) in edits {
        let files = files(&SET.replace(old, new));
        let (updated, fresh) = (before.updated(&files), Set::new(&files));
        assert_eq!(updated.library(), fresh.library(), "{new}");
        assert_eq!(format!("{:?}", updated.diagnostics()), format!("{:?}", fresh.diagnostics()), "{new}");
        let [earlier, later] = [&before, &updated].map(|set| set.card("Study").unwrap().card().unwrap());
        assert!(std::ptr::eq(earlier, later), "{new}");
    }
}
