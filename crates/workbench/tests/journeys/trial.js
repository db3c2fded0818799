// Trying a card, and keeping what it did as a test.
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { exampleSet, journey } from "../harness.js";
import { assertFits, choose, logOf, table } from "../playing.js";
import { answer, goTo, listed, reword, spell, told } from "../steps.js";

const FILE = "sparks.rift";
const TEXT = "Deal 2 to an enemy unit.";
const SPARKS = { [FILE]: `${spell("Spark", TEXT)}\ncard Keg Roller\n  type: Unit\n  cost: [1]\n  might: 1\n` };

/**
 * @param {Page} page
 * @param {string} card
 */
async function tryCard(page, card) {
  await goTo(page, "Cards");
  await listed(page, card).first().click();
  await page.locator("#backdrop", { hasText: `card ${card}` }).waitFor();
  await goTo(page, "Try it");
  await table(page).locator(".piece", { hasText: card }).first().waitFor();
}

/**
 * @param {Page} page
 * @param {string} what
 */
async function place(page, what) {
  await page.locator("#place-what").fill(what);
  await page.locator("#place-who").selectOption("Opponent's");
  await page.locator("#place-where").selectOption("at base");
  await page.locator("#place-card").click();
}

journey("a saved test fails when the card's effect is removed", SPARKS, async ({ page, read, write, rift }) => {
  await tryCard(page, "Spark");
  await place(page, "a 5 [M] unit");
  await table(page)
    .getByRole("button", { name: /^5 \[M\] unit/ })
    .waitFor();
  await table(page).locator(".piece.offered", { hasText: "Spark" }).click();
  await table(page).locator(".piece.offered", { hasText: "unit" }).click();
  await choose(page, "Resolve");
  await page.locator(".log", { hasText: "unit takes 2 damage" }).waitFor();

  await page.getByRole("button", { name: "Save as test" }).click();
  await page.getByLabel("The test's name").fill("Spark hurts a big unit");
  await answer(page, "Save");
  await page.locator("dialog", { hasText: "Spark has no snapshot" }).getByText("Spark hurts a big unit").waitFor();
  await answer(page, "Store it");
  await told(page, "The snapshot of Spark is stored");
  const saved = await read(FILE);
  assert.match(saved, /expect unit1 has 2 damage/);
  const run = await rift("test", ".", "--filter", "Spark");
  assert.equal(run.status, 0, run.output);
  for (const other of ["Choose an enemy unit.", "Stun an enemy unit.", "Deal 1 to an enemy unit."]) {
    await write(FILE, saved.replace(TEXT, other));
    const { status, output } = await rift("test", ".", "--no-snapshots");
    assert.deepEqual([status, output.includes("expected that unit1 has 2 damage")], [1, true], output);
  }
});

journey("a set-up and its game outlast a slip, another card, an edit and a reload", SPARKS, async ({ page }) => {
  await tryCard(page, "Spark");
  await place(page, "Keg Rollr");
  await page.locator(".notice", { hasText: "Did you mean" }).getByRole("button", { name: "Keg Roller" }).click();
  await table(page).locator(".piece", { hasText: "Keg Roller" }).waitFor();
  await choose(page, "Play Spark");
  await choose(page, "foe");
  await choose(page, "Resolve");
  const played = await logOf(page);
  await page.locator("#givens").pressSequentially("nonsense ");
  await page.locator(".setup .notice.error").waitFor();
  assert.deepEqual(await logOf(page), played);

  await tryCard(page, "Keg Roller");
  await page.locator(".setup h2", { hasText: "Keg Roller" }).waitFor();
  await goTo(page, "Cards");
  await listed(page, "Spark").click();
  await page.locator("#backdrop", { hasText: "card Spark" }).waitFor();
  await goTo(page, "Try it");
  await page.locator(".log", { hasText: "foe takes 2 damage" }).waitFor();
  await page.reload();
  assert.deepEqual(await logOf(page), played);

  await goTo(page, "Cards");
  await reword(page, "Spark", "Deal 1 to an enemy unit.");
  await goTo(page, "Try it");
  await page.locator(".log", { hasText: "foe takes 1 damage" }).waitFor();
  await page.locator(".log .card-name", { hasText: "Spark" }).first().hover();
  await page.locator('.reader img[alt*="Deal 1 to an enemy unit"]').waitFor();
});

journey("a full board fits at each width, and a playable card lights its pile", exampleSet(), async ({ page }) => {
  await tryCard(page, "Keg Roller");
  const crowd = ["you have", "opponent has"].flatMap((who) => [
    `${who} 5 "Admiral of the Dry Fleet" at base`,
    `${who} 2 "Abyssal Archivist" at base, exhausted`,
    `${who} 4 "Causeway Pikeman" ${who === "you have" ? "at left" : "at right"}, buffed`,
    `${who} 8 "Last Lamplighter" in hand`,
    `${who} 12 Mind runes`,
    `${who} "Take Soundings" in trash`,
  ]);
  await page.locator("#givens").fill(crowd.map((line) => `given ${line}`).join("\n"));
  await table(page).locator(".near .pile.offered").waitFor();
  for (const [width, height] of /** @type {const} */ ([
    [1440, 900],
    [1024, 768],
    [768, 1024],
  ])) {
    await page.setViewportSize({ width, height });
    await assertFits(page);
  }
  await page.locator(".near .pile").click();
  await page.locator(".spread .piece.offered").click();
  await page.locator(".log", { hasText: "You play Take Soundings from your trash" }).waitFor();
});
