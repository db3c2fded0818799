// Whole games: against the bot, between two people, and in the file that a friend gets.
/** @import { TableState } from "../../page/script/types.js" */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { exampleSet, journey } from "../harness.js";
import { choose, logOf, playOn, startGame, stepByStep, table } from "../playing.js";
import { answer, downloaded, fromSetMenu } from "../steps.js";

journey("a game is played by keyboard, and survives a reload and a restart", exampleSet(), async (opened) => {
  const { page, read, write } = opened;
  await stepByStep(page);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByLabel("Your deck").waitFor();
  await write("decks/fresh.txt", await read("decks/oriel.txt"));
  await page.getByLabel("Your deck").selectOption("decks/fresh.txt");
  await startGame(page);

  const endTurn = table(page).locator(".option", { hasText: "End the turn" });
  await playOn(page, () => endTurn.isVisible());
  const before = await logOf(page);
  const history = () => page.evaluate(() => JSON.stringify(localStorage));
  await endTurn.click();
  await table(page).waitFor();
  const ended = await history();
  await table(page).locator(".option").first().dispatchEvent("click", { detail: 2 });
  await table(page).waitFor();
  assert.equal(await history(), ended);
  await page.keyboard.press("u");
  assert.deepEqual(await logOf(page), before);

  await page.reload();
  assert.deepEqual(await logOf(page), before);
  await page.getByRole("button", { name: "Restart" }).click();
  assert.ok((await logOf(page)).length < before.length);
  await page.keyboard.press("u");
  assert.deepEqual(await logOf(page), before);

  await playOn(page);
  assert.equal(await page.locator(".question:focus").textContent(), "The bot won the game.");
  assert.match((await logOf(page)).join("\n"), /The bot (holds|conquers) .* for 1 point: now \d+ of \d+ to win\./);
});

/** Each legend burns a whole deck every turn. */
function burningSet() {
  const files = exampleSet();
  const legends = Buffer.from(files["legends.rift"] ?? "").toString();
  const burning = "  text: At the start of your Beginning Phase, [Burn 45].\n";
  return { ...files, "legends.rift": legends.replace(/^ {2}text:.*\n(?: {4}.*\n)*/gm, burning) };
}

journey("no hidden card reaches the page, across a burn out too", burningSet(), async ({ page }) => {
  await stepByStep(page);
  // Every reply passes through here, whoever answers the page.
  const replies = await page.evaluateHandle(() => {
    /** @type {TableState[]} */
    const seen = [];
    const { parse } = JSON;
    JSON.parse = (text) => {
      const reply = parse(text);
      if (reply?.scene) seen.push(reply);
      return reply;
    };
    return seen;
  });
  // This deck reveals none of its own cards.
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByLabel("The bot's deck").selectOption("decks/marrow.txt");
  await startGame(page);
  await playOn(page, async () => (await logOf(page)).filter((line) => line.startsWith("The bot burns out")).length > 1);

  const scenes = (await replies.jsonValue()).map(({ scene }) => scene);
  const lines = scenes.at(-1)?.log.map(({ text }) => text) ?? [];
  const told = lines.map((text) => text.map((part) => part.text).join(""));
  const burnOut = told.findIndex((line) => line.startsWith("The bot burns out"));
  assert.ok(burnOut >= 0 && told.indexOf("The bot draws a card.", burnOut) > 0, told.join("\n"));
  assert.ok(told.some((line) => /^You gain 1 point for the burn out/.test(line)));
  assert.deepEqual(
    told.filter((line) => /^The bot draws (?!a card|\d+ cards)/.test(line)),
    [],
  );
  // The order of a recycled trash would be that of the deck.
  const recycled = lines[burnOut + 1]?.flatMap(({ card }) => card ?? []) ?? [];
  assert.ok(recycled.length > 5);
  assert.deepEqual(recycled, recycled.toSorted());
  for (const { seats } of scenes) {
    const hand = seats[1]?.hand ?? [];
    const first = hand[0]?.id ?? 0;
    assert.deepEqual(
      hand,
      hand.map((_, place) => ({ id: first + place, face: null })),
    );
  }
});

journey("two people share a screen, with a curtain between them", exampleSet(), async ({ page }) => {
  await startGame(page, "Someone at this screen");
  const hands = table(page).locator(".hand .piece");
  /** @type {Set<string | null>} */
  const shownTo = new Set();
  for (let turn = 0; turn < 2; turn++) {
    await table(page, '[data-waiting="curtain"]').waitFor();
    assert.equal(await hands.count(), 0);
    await choose(page, "show my cards");
    await table(page, '[data-waiting="answer"]').waitFor();
    assert.equal(await hands.count(), 4);
    shownTo.add(await page.locator(".near h4").textContent());
    await page.reload();
    await choose(page, "show my cards");
    await choose(page, "Keep this hand");
  }
  assert.deepEqual([...shownTo].sort(), ["Player 1", "Player 2"]);
  await table(page, '[data-waiting="curtain"]').waitFor();
  assert.ok(await page.locator(".side").getByRole("button", { name: "Undo" }).last().isDisabled());
});

journey(
  "a friend browses the shared file and plays a whole game in it, offline",
  exampleSet(),
  async ({ page }) => {
    await page.locator("#set-name", { hasText: /./ }).waitFor();
    await fromSetMenu(page, "Share");
    const { bytes } = await downloaded(page, () => answer(page, "Save the file"));
    const folder = mkdtempSync(join(tmpdir(), "rift-shared-"));
    writeFileSync(join(folder, "set.html"), bytes);
    try {
      await page.goto("about:blank");
      await page.context().setOffline(true);
      await page.goto(pathToFileURL(join(folder, "set.html")).href);
      await page.getByLabel("Search").fill("keg roller");
      await page.getByRole("button", { name: "Keg Roller" }).locator("img").waitFor();
      assert.equal(await page.locator(".gallery img, textarea").count(), 1);
      await stepByStep(page);
      await startGame(page);
      await playOn(page);
      assert.match((await page.locator(".question").textContent()) ?? "", /won the game/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
  ["site"],
);
