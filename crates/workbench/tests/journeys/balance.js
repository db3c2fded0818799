import assert from "node:assert/strict";
import { journey } from "../harness.js";
import { goTo } from "../steps.js";

/**
 * @param {string} name
 * @param {number} cost
 * @param {number} might
 */
const unit = (name, cost, might) =>
  `card ${name}\n  type: Unit\n  cost: [${cost}]\n  domain: Calm\n  might: ${might}\n`;

/** A unit costs its Might, but for the first. */
const CARDS = [
  unit("<i>Bargain</i>", 1, 5),
  ...[..."ABCDEFGHIJKLMNOPQRST"].map((letter, nth) => unit(`Hand ${letter}`, 2 + (nth % 4), 2 + (nth % 4))),
  ...["Moor", "Fen", "Heath"].map((name) => `card ${name}\n  type: Battlefield\n`),
  `${unit("Ada, Mate", 3, 3).replace("Unit", "Champion Unit")}  tags: Ada\n`,
  "card Captain\n  type: Legend\n  domain: Calm\n  tags: Ada\n",
].join("\n");

journey("a deck is built, playtested, and its card costed", { "cards.rift": CARDS }, async ({ page, read, rift }) => {
  const press = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true }).first().click();
  await goTo(page, "Decks");
  await press("New deck");
  await page.getByRole("dialog").getByLabel("Name").fill("cheap");
  await page.getByLabel("Build it around").selectOption("<i>Bargain</i>");
  await press("Create");
  await page.getByText("Legal", { exact: true }).waitFor();
  await press("Add <i>Bargain</i>");
  await page.getByRole("group", { name: "Problems" }).getByText("4 copies of <i>Bargain</i>").waitFor();
  await press("Remove <i>Bargain</i>");
  await page.getByText("Legal", { exact: true }).waitFor();
  assert.match(await read("decks/cheap.txt"), /^3 <i>Bargain<\/i>$/m);
  assert.equal((await rift("deck", "decks", "--with", "cards.rift")).status, 0);

  await goTo(page, "Playtest");
  await page.getByRole("checkbox", { name: "cheap" }).waitFor();
  await page.getByLabel("Bot", { exact: true }).selectOption("random");
  await page.getByLabel("Games", { exact: true }).fill("1000000");
  await press("Run the playtest");
  await page.getByText(/^[1-9]\d* of 1000000 played$/).waitFor();
  await page.getByRole("main", { name: "Playtest" }).getByRole("button", { name: "Cancel" }).click();
  await page.getByText(/^Cancelled after/).waitFor();
  await page.getByLabel("Games", { exact: true }).fill("12");
  await press("Run the playtest");
  await page.getByText("12 of 12 games finished").waitFor();
  assert.equal(await page.locator(".report .histogram").count(), 1);
  assert.equal(await page.getByRole("cell", { name: "<i>Bargain</i>" }).count(), 2);

  await goTo(page, "Cards");
  await press("What should this cost?");
  await page.getByText("strong at 1").waitFor();
  await page.getByRole("region", { name: "Cost" }).getByRole("button", { name: "Cancel" }).click();
  await press("Show the games and similar cards");
  await page
    .getByRole("dialog")
    .getByRole("img", { name: /lead in points/ })
    .waitFor();
});
