/** @import { Trial } from "../types.js" */
import { ask } from "../api.js";
import { openCard } from "../cards/open-card.js";
import { field } from "../controls.js";
import { make, symbols } from "../dom.js";
import { choose, toast } from "../notices.js";
import { set } from "../set.js";
import { reviewSnapshot } from "../tests/snapshot.js";

/**
 * Writes a trial down as a test of the open card.
 * @param {Trial} trial
 * @param {string} card
 */
export async function saveAsTest(trial, card) {
  const boxes = (await ask("expectations", trial)).map((value) =>
    make("input", { type: "checkbox", value, checked: true }),
  );
  const facts = boxes.map((box) =>
    make("label", { className: "check" }, box, make("span", {}, ...symbols(box.value.replace(/^expect /, "")))),
  );
  const title = make("input", { value: `${card} `, required: true });
  const body = [
    field("The test's name", title),
    make("p", { className: "quiet" }, "This is what happened. Untick what the card does not promise."),
    make("div", { className: "facts" }, ...facts),
  ];
  if (!(await choose("Save as test", body, ["Save"]))) return;

  const expectations = boxes.filter((box) => box.checked).map((box) => box.value);
  // A test belongs to the card that its title names.
  const named = title.value.includes(card) ? title.value : `${card}: ${title.value}`;
  const { block, provesNothing } = await ask("test", { ...trial, title: named, expectations });
  const doubt = `It passes just as well if ${card} has no text at all. That is right only for a test of what the card does not do.`;
  if (provesNothing && !(await choose("This test does not need the card", [make("p", {}, doubt)], ["Save anyway"])))
    return;
  if (openCard.draft.readOnly) {
    await choose(`${openCard.draft.file} cannot hold tests. Copy this into a .rift file`, [make("pre", {}, block)], []);
  } else if (await openCard.append(block)) {
    toast("The test is saved, and it passes.");
    const cards = set.overview.entries.filter(({ kind }) => kind === "card").map(({ name }) => name);
    const owner = [card, ...block.split('"')].find((name) => cards.includes(name));
    if (owner) await reviewSnapshot(owner);
  }
}
