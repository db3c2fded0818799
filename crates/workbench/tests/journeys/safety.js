// Nothing that a designer has typed is lost, and the page says what is true of the files.
import assert from "node:assert/strict";
import { journey } from "../harness.js";
import { goTo, open, press, retype, row, save, saved, spell, told } from "../steps.js";

const FILE = "sparks.rift";

const [SPARK, STUDY] = [spell("Spark", "Deal 2 to a unit."), spell("Study", "Draw 1.")];
const SET = { [FILE]: `${SPARK}\n${STUDY}` };

journey("both sides of a conflict survive", SET, async ({ page, read, write }) => {
  await open(page, "Spark");
  await page.getByRole("spinbutton", { name: "Energy" }).fill("2");
  await write(FILE, `${spell("Spark", "Deal 3 to a unit.")}\n${STUDY}`);
  await save(page);
  const merged = `${spell("Spark", "Deal 3 to a unit.", 2)}\n${STUDY}`;
  assert.equal(await read(FILE), merged);

  await retype(page, "Deal 3", "Deal 4");
  const theirs = merged.replace("Deal 3", "Deal 5");
  await write(FILE, theirs);
  await page.keyboard.press("Control+s");
  await page.locator("dialog .difference").first().waitFor();
  assert.deepEqual(await page.locator("dialog ins mark").allTextContents(), ["4", "5"]);
  await press(page, "Keep the other");
  await press(page, "Bring them back");
  await page.locator(".backdrop", { hasText: "Deal 4" }).first().waitFor();
  assert.equal(await read(FILE), theirs);

  await write(FILE, merged.replace("Deal 3", "Deal 6"));
  await page.keyboard.press("Control+s");
  await press(page, "Keep both");
  await row(page, "Spark Copy").waitFor();
  const both = [spell("Spark", "Deal 6 to a unit.", 2), spell("Spark Copy", "Deal 4 to a unit.", 2), STUDY];
  assert.equal(await read(FILE), both.join("\n"));
});

journey("unsaved edits outlast another card, a reload and a restart", SET, async ({ page, read, restart }) => {
  await open(page, "Spark");
  await page.getByLabel("Rules text").fill("Deal 7 to a unit.");
  await press(page, "New card");
  await page.locator("#card-name", { hasText: "New" }).waitFor();
  await page.getByLabel("Name", { exact: true }).fill("Ember");
  await row(page, "Ember").waitFor();
  await page.reload();
  await page.locator("#card-name", { hasText: "Ember" }).waitFor();
  await restart();
  await page.locator("#unsaved", { hasText: "2 not saved" }).waitFor();
  assert.equal(await read(FILE), SET[FILE]);

  await open(page, "Spark");
  await save(page);
  assert.equal(await read(FILE), SET[FILE].replace("Deal 2", "Deal 7"));
  await open(page, "Ember");
  await page.keyboard.press("Control+s");
  await page.keyboard.press("Control+s");
  await saved(page);
  await goTo(page, "Set");
  await page.locator("#set-table td.name", { hasText: "Ember" }).waitFor();
  assert.deepEqual(await page.locator("#set-table td.name").allTextContents(), ["Ember", "Spark", "Study"]);
});

journey("a card that is deleted elsewhere is not called saved", SET, async ({ page, read, write }) => {
  await open(page, "Spark");
  await write(FILE, STUDY);
  await page.locator("#remarks", { hasText: "no longer in sparks.rift" }).waitFor();
  assert.equal(await page.locator("#save-state").textContent(), "Not saved");
  await page.keyboard.press("Control+s");
  await press(page, "Put it back");
  await saved(page);
  assert.equal(await read(FILE), `${STUDY}\n${SPARK}`);
  await page.locator("#undo").click();
  await told(page, "Undone");
  assert.equal(await read(FILE), STUDY);
});

const ODD = {
  [FILE]: [SPARK, spell("Spark", "Draw 2."), spell("Miner's Luck", "Draw 3."), STUDY.replace("card", "crad")].join(
    "\n",
  ),
  "broken.json": '[{"name": "Cut", "type": "Unit", "energy": 1, "might": 1, "domains": ["Fury"], "text": "Dra',
};

journey("twins and mistyped blocks open, beside a file that cannot be read", ODD, async ({ page, read }) => {
  await page.locator("#cards-view .faults", { hasText: "broken.json" }).waitFor();
  await row(page, "Spark").nth(1).click();
  await page.locator(".backdrop", { hasText: "Draw 2." }).first().waitFor();
  await retype(page, "card Spark", "card Insight");
  await save(page);
  await page.locator("#cards .entry", { hasText: "Study" }).click();
  await page.locator(".backdrop", { hasText: "crad Study" }).waitFor();
  await retype(page, "crad", "card");
  await save(page);
  assert.equal(
    await read(FILE),
    [SPARK, spell("Insight", "Draw 2."), spell("Miner's Luck", "Draw 3."), STUDY].join("\n"),
  );
});

journey("a file in which no cards are found is named", { ...SET, "other.json": "[{" }, async ({ page }) => {
  await page.locator("#cards-view .faults .warning", { hasText: "other.json is passed over" }).waitFor();
});

const TESTED = `${spell("Miner's Luck", "Draw 1.")}
test Luck draws
  given you have "Miner's Luck" in hand
  you play "Miner's Luck"
  resolve
  expect you have 1 card in hand
`;

journey("the search finds states, and any apostrophe", { ...SET, "luck.rift": TESTED }, async ({ page }) => {
  await page.locator("#status.good", { hasText: "1 test" }).waitFor();
  /** @param {string} words */
  const found = async (words) => {
    await page.locator("#list .search").fill(words);
    return page.locator("#cards .name").allTextContents();
  };
  assert.deepEqual(await found("no test"), ["Spark", "Study"]);
  assert.deepEqual(await found("No  test draw"), ["Study"]);
  assert.deepEqual(await found("miner’s"), ["Miner's Luck"]);
  assert.deepEqual(await found("error"), []);
});

journey(
  "what is typed while the server is stopped is saved once it is back",
  SET,
  async ({ page, read, restart }) => {
    await open(page, "Spark");
    await page.route("**/api/*", (route) => route.abort());
    await page.getByLabel("Rules text").fill("Deal 9 to a unit.");
    await told(page, "has stopped");
    await page.unrouteAll();
    await restart();
    await page.locator("#backdrop", { hasText: "Deal 9" }).waitFor();
    await save(page);
    assert.equal(await read(FILE), SET[FILE].replace("Deal 2", "Deal 9"));
  },
  ["server"],
);
