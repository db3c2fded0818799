// What several journeys do.
/** @import { Page } from "playwright-core" */
/** @import { Files } from "./harness.js" */
import { readFile } from "node:fs/promises";

/**
 * @param {string} name
 * @param {string} [text]
 */
export function spell(name, text = "Draw 1.") {
  return `card ${name}\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: ${text}\n`;
}

/**
 * @param {Page} page
 * @param {string} item
 */
export async function fromSetMenu(page, item) {
  await page.locator("#set-name").click();
  await page.locator("#brand").getByRole("button", { name: item }).click();
}

/**
 * Answers the open dialog.
 * @param {Page} page
 * @param {string} choice
 */
export function answer(page, choice) {
  return page.locator("dialog").getByRole("button", { name: choice, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {Files} files
 */
export async function drop(page, files) {
  await page.locator("#set-name", { hasText: /./ }).waitFor();
  const dropped = Object.entries(files).map(([name, it]) => ({ name, bytes: Uint8Array.from(Buffer.from(it)) }));
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of dropped) dataTransfer.items.add(new File([bytes], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, dropped);
}

/**
 * The file that an act downloads.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function listed(page, name) {
  return page.locator("#cards .entry", { hasText: name });
}

/**
 * Opens a card, and changes its text without saving.
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export async function reword(page, name, text) {
  await listed(page, name).click();
  await page.locator("#backdrop", { hasText: `card ${name}` }).waitFor();
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace(/text: .*/, `text: ${text}`));
}

/** @param {Page} page */
export async function save(page) {
  await page.keyboard.press("Control+s");
  await page.locator("#save-state", { hasText: /^Saved$/ }).waitFor();
}
