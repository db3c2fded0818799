// What several journeys do.
/** @import { Page } from "playwright-core" */
/** @import { Files } from "./harness.js" */
import { readFile } from "node:fs/promises";

/**
 * @param {string} name
 * @param {string} [text]
 * @param {number} [energy]
 */
export function spell(name, text = "Draw 1.", energy = 1) {
  return `card ${name}\n  type: Spell\n  cost: [${energy}]\n  domain: Fury\n  text: ${text}\n`;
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
  await retype(page, /text: .*/, `text: ${text}`);
}

/**
 * @param {Page} page
 * @param {string} title
 */
export function goTo(page, title) {
  return page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: title, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function row(page, name) {
  return page.locator("#cards .entry", { has: page.getByText(name, { exact: true }) });
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function open(page, name) {
  await row(page, name).click();
  await row(page, name).and(page.locator("[aria-current]")).waitFor();
}

/**
 * Changes words in the open card's text.
 * @param {Page} page
 * @param {string | RegExp} words
 * @param {string} replacement
 */
export async function retype(page, words, replacement) {
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace(words, replacement));
}

/** @param {Page} page */
export function saved(page) {
  return page.locator("#save-state", { hasText: /^Saved$/ }).waitFor();
}

/** @param {Page} page */
export async function save(page) {
  await page.locator("#save-state", { hasText: "Not saved" }).waitFor();
  await page.keyboard.press("Control+s");
  await saved(page);
}

/**
 * @param {Page} page
 * @param {string | RegExp} words
 */
export function told(page, words) {
  return page.locator(".toast", { hasText: words }).waitFor();
}

/**
 * Chooses from the open card's menu.
 * @param {Page} page
 * @param {string} item
 */
export async function fromMenu(page, item) {
  await press(page, "More for this card");
  await press(page, item);
}
