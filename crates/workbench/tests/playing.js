// What the journeys of the table do.
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";

/**
 * The table once it is at rest. `waiting` may say for what.
 * @param {Page} page
 * @param {string} [waiting]
 */
export function table(page, waiting = "[data-waiting]") {
  return page.locator(`main:not([hidden]) .table[aria-busy="false"]${waiting}`);
}

/**
 * @param {Page} page
 * @param {string | RegExp} label
 */
export function choose(page, label) {
  return table(page).locator(".option", { hasText: label }).first().click();
}

/** @param {Page} page */
export async function logOf(page) {
  await table(page).waitFor();
  return table(page).locator(".log li").allTextContents();
}

/**
 * @param {Page} page
 * @param {string} [opponent]
 */
export async function startGame(page, opponent = "The bot") {
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByLabel("Play against").selectOption(opponent);
  // The same deal each time.
  await page.evaluate(() => Object.assign(crypto, { getRandomValues: () => Uint32Array.of(7) }));
  await page.getByRole("button", { name: "Start the game" }).click();
  await table(page).waitFor();
}

/**
 * Plays by keyboard: a card whenever one can be played, and otherwise whatever moves the game on.
 * @param {Page} page
 * @param {() => Promise<boolean>} [isEnough]
 */
export async function playOn(page, isEnough = async () => false) {
  for (;;) {
    const { waiting, keys, first } = await table(page).evaluate((it) => ({
      waiting: it.getAttribute("data-waiting"),
      keys: [...it.querySelectorAll(".option")].map((option) => option.getAttribute("data-key")),
      first: it.querySelector(".option span")?.textContent ?? "",
    }));
    if (waiting === "nothing" || (await isEnough())) return;
    const takesFirst = first.startsWith("Play ") || !keys.includes("0");
    await page.keyboard.press(waiting === "next" ? "n" : takesFirst ? "1" : "0");
  }
}

/**
 * Has the bot wait for a key before each of its steps.
 * @param {Page} page
 */
export function stepByStep(page) {
  return page.evaluate(() => localStorage.setItem("rift-table pace", '"click"')).then(() => page.reload());
}

/**
 * No piece is cut off, and no name is broken inside a word.
 * @param {Page} page
 */
export async function assertFits(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const faults = await table(page).evaluate((it) =>
    [...it.querySelectorAll(".pieces .piece")].flatMap((piece) => {
      const [own, room] = [piece, piece.parentElement ?? piece].map((part) => part.getBoundingClientRect());
      const name = piece.querySelector(".name > span") ?? piece;
      const isInside =
        own && room && own.bottom <= Math.min(innerHeight, room.bottom + 4) && own.right <= room.right + 4;
      return isInside && own.width > 30 && name.scrollWidth <= name.clientWidth + 1 && name.scrollHeight <= own.height
        ? []
        : [piece.ariaLabel];
    }),
  );
  assert.deepEqual(faults, []);
}
