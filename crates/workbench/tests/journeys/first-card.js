// A designer's first minutes.
/** @import { Opened, Rift } from "../harness.js" */
import assert from "node:assert/strict";
import { journey } from "../harness.js";

const FILE = "sparks.rift";
const HEAD = "# Sparks — a tiny set.\n\ncard Spark\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: ";
const TAIL = "\n\n# Its name is text, not markup.\ncard <img src=x onerror=alert(1)>\n  type: Gear\n  cost: [1]\n";

journey("a card is written, repaired, played and tested", { [FILE]: `${HEAD}Draw 1.${TAIL}` }, async (opened) => {
  for (const step of [listsNamesAsText, completes, repairs, playsAndSavesTest, keepsBothSidesOfConflict])
    await step(opened);
});

/** @param {Opened & { rift: Rift }} opened */
async function listsNamesAsText({ page }) {
  await page.locator("#cards .entry", { hasText: "Spark" }).click();
  await page.locator("#backdrop", { hasText: "card Spark" }).waitFor();
  await page.locator("#all-clear").waitFor();
  assert.deepEqual(await page.locator("#cards .name").allTextContents(), ["<img src=x onerror=alert(1)>", "Spark"]);
  assert.equal(await page.locator("#cards img").count(), 0);
}

/** @param {Opened & { rift: Rift }} opened */
async function completes({ page }) {
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace("Draw 1.", "Deal 2 to a unit at a battlef"));
  await page.keyboard.type("i");
  await page.getByRole("option", { name: "battlefield", exact: true }).click();
  assert.match(await source.inputValue(), /at a battlefield$/);
}

/** @param {Opened & { rift: Rift }} opened */
async function repairs({ page, read }) {
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace(/Deal.*/, "Deal 2 to an enemmy unit. (Zap — ouch.)"));
  await page.locator("#backdrop .error", { hasText: /^enemmy$/ }).waitFor();
  await page.getByRole("button", { name: "Change to “enemy”" }).click();
  await page.locator("#explanation", { hasText: "an enemy unit" }).waitFor();
  await page.keyboard.press("Control+s");
  await page.locator("#save-state", { hasText: /^Saved$/ }).waitFor();
  assert.equal(await read(FILE), `${HEAD}Deal 2 to an enemy unit. (Zap — ouch.)${TAIL}`);
}

/** @param {Opened & { rift: Rift }} opened */
async function playsAndSavesTest({ page, read, rift }) {
  await page.getByRole("button", { name: "Try it" }).click();
  await page.locator("#table-view .board").waitFor();
  await page.locator("#starts").selectOption("A unit on each side");
  await page.locator("#place-what").fill("a 2 [M] unit as runt");
  await page.locator("#place-who").selectOption("Opponent's");
  await page.locator("#place-where").selectOption("at base");
  await page.locator("#place-card").click();
  await page.locator(".piece", { hasText: "runt" }).waitFor();

  await page.locator(".piece.offered", { hasText: "Spark" }).click();
  await page.locator(".piece.offered", { hasText: "runt" }).click();
  await page.locator(".chain", { hasText: "runt" }).waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await page.locator(".piece.offered", { hasText: "foe" }).click();
  await page.getByRole("button", { name: "Resolve" }).click();
  await page.locator(".log", { hasText: "foe is dealt 2 damage" }).waitFor();

  await page.getByRole("button", { name: "Save as test" }).click();
  await page.getByLabel("The test's name").fill("Spark hurts a foe");
  await page.keyboard.press("Enter");
  await page.locator(".toast", { hasText: "The test is saved" }).waitFor();
  const saved = await read(FILE);
  assert.match(saved, /you play "Spark" choosing foe\n {2}resolve\n[\s\S]*expect foe has 2 damage/);
  assert.ok(saved.startsWith(HEAD) && saved.endsWith(TAIL));
  const run = await rift("test", ".", "--no-snapshots", "--format", "json");
  assert.equal(run.status, 0, run.output);
  const [{ name, ok }] = JSON.parse(run.output).tests;
  assert.deepEqual([name, ok], ["Spark hurts a foe", true]);
}

/** @param {Opened & { rift: Rift }} opened */
async function keepsBothSidesOfConflict({ page, read, write }) {
  await page.getByRole("button", { name: "Cards", exact: true }).click();
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace("cost: [1]", "cost: [2]"));
  const theirs = (await read(FILE)).replace("domain: Fury", "domain: Chaos");
  await write(FILE, theirs);
  await page.locator("#save").click();
  await page.locator("dialog", { hasText: "sparks.rift has changed on disk" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.equal(await read(FILE), theirs);
  assert.match(await source.inputValue(), /cost: \[2\]/);
}
