// A designer's first minutes.
import assert from "node:assert/strict";
import { journey } from "../harness.js";
import { fromMenu, goTo, open, press, retype, save, told } from "../steps.js";

const FILE = "sparks.rift";
const HEAD = "# Sparks — a tiny set.\n\ncard Spark\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: ";
const MARKUP = "<img src=x onerror=alert(1)>";
const TAIL = `\n\n# Its name is text, not markup.\ncard ${MARKUP}\n  type: Gear\n  cost: [1]\n  text: ${MARKUP}\n`;
const SET = { [FILE]: `${HEAD}Draw 1.${TAIL}` };
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

journey("a first card is made by keyboard, and given art", {}, async ({ page, files, rift }) => {
  await page.getByRole("button", { name: "Write your first card" }).press("Enter");
  await page.locator("#form input:focus").waitFor();
  const { keyboard } = page;
  for (const typed of ["Reef Guard", "", "3", "1", "4"]) {
    await keyboard.type(typed);
    await keyboard.press("Tab");
  }
  for (const key of ["Space", "ArrowRight", "Space", "Tab"]) await keyboard.press(key);
  await keyboard.type("Crab");
  for (const key of ["Tab", "Tab"]) await keyboard.press(key);
  await keyboard.type("[Tank]\nWhen I hold, draw 1.");
  await page.locator("#explanation", { hasText: "When I hold, draw 1." }).waitFor();

  await press(page, "Choose art…");
  const choosing = page.waitForEvent("filechooser");
  await press(page, "Add a picture from this computer…");
  await (await choosing).setFiles({ name: "reef.png", mimeType: "image/png", buffer: Buffer.from(PIXEL, "base64") });
  await page.locator("dialog label:has(:checked) img").waitFor();
  await press(page, "Use it");
  await page.locator("#form .path", { hasText: "art/reef.png" }).waitFor();
  await save(page);

  const [, text] = Object.entries(await files()).find(([path]) => path.endsWith(".rift")) ?? [];
  const lines = Buffer.from(text ?? "")
    .toString()
    .trim()
    .split(/\n\s*/);
  const fields = ["type: Unit", "cost: [3][G]", "domain: Calm", "might: 4", "tags: Crab", "art: art/reef.png"];
  assert.deepEqual(lines.toSorted(), ["card Reef Guard", ...fields, "text:", "[Tank]", "When I hold, draw 1."].sort());
  assert.equal((await rift("check", ".")).status, 0);
});

journey("a word is completed, a slip repaired, and the repair undone", SET, async ({ page, read }) => {
  await open(page, "Spark");
  const [source, text] = [page.locator("#source"), page.getByLabel("Rules text")];
  await retype(page, "Draw 1.", "Deal 2 to a unit at a battlef");
  await page.keyboard.type("i");
  await page.getByRole("option", { name: "battlefield", exact: true }).click();
  assert.match(await source.inputValue(), /at a battlefield$/);
  await page.locator("#form .backdrop", { hasText: "at a battlefield" }).waitFor();

  await text.fill("Deal 2 to an ey unit.");
  for (const _ of "y unit.") await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("n");
  await page.getByRole("option", { name: "enemy", exact: true }).click();
  assert.equal(await text.inputValue(), "Deal 2 to an enemy unit.");

  await text.fill("Deal 2 to an enemmy unit. (Zap — ouch.)");
  await page.locator("#form .backdrop .error", { hasText: /^enemmy$/ }).waitFor();
  await press(page, "Change to “enemy”");
  await page.locator("#all-clear").waitFor();
  await page.keyboard.press("Control+z");
  await page.locator("#form .backdrop .error", { hasText: /^enemmy$/ }).waitFor();
  await page.keyboard.press("Control+Shift+z");
  await page.locator("#all-clear").waitFor();
  await save(page);
  assert.equal(await read(FILE), `${HEAD}Deal 2 to an enemy unit. (Zap — ouch.)${TAIL}`);
});

journey("a set's text is text in every view", SET, async ({ page }) => {
  await open(page, MARKUP);
  await page.locator("#problems .error").first().waitFor();
  await fromMenu(page, "Duplicate");
  await told(page, `${MARKUP} Copy was added`);
  for (const view of ["Set", "Print"]) {
    await goTo(page, view);
    await page.getByRole("main").getByText(MARKUP, { exact: true }).first().waitFor();
  }
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

journey("a keyword is made in the form, and a card uses it", SET, async ({ page, read }) => {
  await open(page, "Spark");
  await press(page, "New token or mechanic");
  await page.getByRole("button", { name: /^Keyword/ }).click();
  await page.locator("#about", { hasText: "Keyword" }).waitFor();
  await page.getByLabel("Name", { exact: true }).fill("Ponder");
  await page.getByLabel("What can have it").fill("Spell");
  await page.getByLabel("Rules text").fill("Draw 2.");
  await save(page);

  await open(page, "Spark");
  await page.getByLabel("Rules text").fill("[Ponder]");
  await save(page);
  await open(page, "Ponder");
  await page.locator("#users", { hasText: "Spark" }).waitFor();
  await fromMenu(page, "Rename…");
  await page.getByLabel("New name").fill("Muse");
  await page.keyboard.press("Enter");
  await told(page, "Ponder is now Muse");
  assert.ok((await read(FILE)).startsWith(`${HEAD}[Muse]\n`));
});
