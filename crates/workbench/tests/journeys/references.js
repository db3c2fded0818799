import assert from "node:assert/strict";
import { exampleSet, journey } from "../harness.js";
import { fromMenu, goTo, open, press, retype, row, save, told } from "../steps.js";

const DECK = "decks/oriel.txt";

/** In the page: presses the down arrow for each row, and gives the texts that open. It stops at any message. */
async function goThroughList() {
  const source = /** @type {HTMLTextAreaElement} */ (document.getElementById("source"));
  const texts = [source.value];
  for (let left = document.querySelectorAll("#cards .entry").length - 1; left > 0; left--) {
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
    while (!document.activeElement?.ariaCurrent && !document.querySelector(".toast")) {
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(document.body, { childList: true, subtree: true });
      });
    }
    texts.push(source.value);
  }
  return texts;
}

journey("every row of the example set opens", exampleSet(), async ({ page }) => {
  await page.locator("#cards .entry[aria-current]").waitFor();
  const names = await page.locator("#cards .name").allTextContents();
  assert.ok(names.length > 150 && names.includes("Undertow"));
  await page.locator("#cards .entry").first().click();
  await page.locator("#cards li:first-child [aria-current]").waitFor();
  const texts = await page.evaluate(goThroughList);
  for (const [at, name] of names.entries()) {
    const headings = texts[at]?.match(/^\w.*/gm) ?? [];
    assert.ok(headings[0]?.includes(name), `${name} opened as ${texts[at]}`);
  }
  assert.equal(await page.locator(".toast").count(), 0);
});

journey("rename and delete leave the tests and the decks green", exampleSet(), async ({ page, read, rift }) => {
  const before = await read(DECK);
  await open(page, "Lantern Eel");
  await fromMenu(page, "Rename…");
  await page.locator("dialog .references", { hasText: DECK }).waitFor();
  await page.getByLabel("New name").fill("Glow Eel");
  await page.keyboard.press("Enter");
  await told(page, "Lantern Eel is now Glow Eel");
  assert.equal(await read(DECK), before.replace("Lantern Eel", "Glow Eel"));

  await page.locator("#undo").click();
  await page.locator("#card-name", { hasText: "Lantern Eel" }).waitFor();
  assert.equal(await read(DECK), before);

  await retype(page, "card Lantern Eel", "card Lamp Eel");
  await page.keyboard.press("Control+s");
  await press(page, "Rename everywhere");
  await row(page, "Lamp Eel").waitFor();
  assert.equal(await read(DECK), before.replace("Lantern Eel", "Lamp Eel"));

  await fromMenu(page, "Delete…");
  await page.getByLabel(/^Delete th.* too$/).check();
  await page.getByLabel("Put in its place").selectOption("Glass Navigator");
  await press(page, "Delete");
  await told(page, "Lamp Eel was deleted");
  assert.equal(await read(DECK), before.replace("Lantern Eel", "Glass Navigator"));

  for (const run of [await rift("test", "."), await rift("deck", DECK, "--with", ".")])
    assert.equal(run.status, 0, run.output);
});

const WISPS = {
  "wisp.rift": "token Wisp\n  type: Unit\n  might: 1\n",
  "zap.rift": "card Zap\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: Deal 2 to an enemy unit.\n",
  "caller.rift": "card Caller\n  type: Spell\n  cost: [1]\n  domain: Calm\n  text: Play a 1 [M] Wisp unit token.\n",
  "tests.rift": `test Zap hurts
  given you have "Zap" in hand
  given opponent has a 5 [M] unit as foe at base
  you play "Zap"
  resolve
  expect foe has 2 damage
`,
};

journey("what an edit breaks elsewhere is shown, and a snapshot accepted", WISPS, async ({ page, rift }) => {
  await goTo(page, "Tests");
  await press(page, "Store 2 snapshots");
  await told(page, "2 snapshots stored");
  await goTo(page, "Cards");

  await open(page, "Wisp");
  await page.locator("#users", { hasText: "Caller" }).waitFor();
  await retype(page, "type: Unit", "type: Gear");
  await page.locator("#problems").getByRole("button", { name: "Caller", exact: true }).waitFor();
  await fromMenu(page, "Go back to what is saved");

  await open(page, "Zap");
  await page.getByLabel("Rules text").fill("Deal 3 to an enemy unit.");
  await page.locator("#problems .error", { hasText: "Elsewhere: Zap hurts" }).waitFor();
  await save(page);
  await page.locator("#status", { hasText: "1 test failing" }).click();
  const failing = page.getByRole("region", { name: "Failing" });
  await failing.getByText("expect foe has 2 damage").first().waitFor();
  await failing.getByRole("button", { name: "Zap hurts" }).click();
  await page.locator("#file-name", { hasText: "tests.rift" }).waitFor();
  await retype(page, "2 damage", "3 damage");
  await save(page);
  assert.equal((await rift("test", ".")).status, 1);

  await open(page, "Zap");
  await press(page, "See the difference");
  await page.locator("dialog ins", { hasText: "foe has 3 damage" }).waitFor();
  await press(page, "Accept");
  await told(page, "snapshot of Zap is stored");
  assert.equal((await rift("test", ".")).status, 0);
});
