// The sets that the static site keeps in this browser.
/** @import { Shelf } from "../host-types.js" */
import { field, select } from "../controls.js";
import { make } from "../dom.js";
import { choose } from "../notices.js";
import { set } from "../set.js";

const LONGEST_NAME = 80;

/** @param {Shelf} shelf */
export async function newSet(shelf) {
  const name = make("input", { required: true, pattern: ".*\\S.*", maxLength: LONGEST_NAME, value: "My set" });
  const start = select([
    ["empty", "Nothing"],
    ["example", "The example set"],
  ]);
  const kept = make("p", { className: "quiet" }, `${set.overview.name} stays in this browser too.`);
  if (!(await choose("New set", [field("Name", name), field("Start from", start), kept], ["Create"]))) return;
  shelf.open(await shelf.create(name.value.trim(), start.value === "example" ? "example" : "empty"));
}

/** @param {Shelf} shelf */
export async function openSet(shelf) {
  const names = await shelf.names();
  const list = select(
    names.map((name) => [name, name]),
    set.overview.name,
  );
  const advice = make(
    "p",
    { className: "quiet" },
    "To open a set from your disk, drop its zip or its folder on the page.",
  );
  if (await choose("Open a set", [field("Sets in this browser", list), advice], ["Open"])) shelf.open(list.value);
}

/** @param {Shelf} shelf */
export async function deleteSet(shelf) {
  const { name } = set.overview;
  const warning = make(
    "p",
    {},
    "This cannot be undone. Unless you have downloaded it, this browser has the only copy.",
  );
  if (!(await choose(`Delete ${name}?`, [warning], ["Delete the set"], "danger"))) return;
  await shelf.remove(name);
  shelf.open();
}
