// Measures a built site in Chromium: RIFT_SITE=target/www node crates/workbench/site/bench.js
/** @import { Browser } from "playwright-core" */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { readFolder } from "../tests/folders.js";
import { open, SITE, serve } from "../tests/homes/site.js";
import { listed, spell } from "../tests/steps.js";

const [VISITS, CARDS, EDITS, PLAYTEST_MILLISECONDS] = [5, 1000, 40, 10_000];
/** As a designer types, and long enough for what the page does in a pause. */
const BETWEEN_EDITS_MILLISECONDS = 400;
const EXAMPLE = readFolder(join(import.meta.dirname, "../../../cards"));

if (!SITE) throw new Error("RIFT_SITE must name the folder of a built site");
const folder = SITE;
const brotli = (/** @type {Buffer} */ bytes) =>
  brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
for (const [name, compress] of Object.entries({ gzip: gzipSync, Brotli: brotli })) {
  const sizes = readdirSync(folder).map((file) => compress(readFileSync(join(folder, file))).length);
  console.log(`Size with ${name}: ${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB`);
}

const executablePath = process.env.RIFT_CHROMIUM ?? "/usr/bin/chromium";
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  report("First checked card, on a first visit", await firstVisits(browser));
  report(`An edit in a set of ${CARDS} cards`, await edits(browser));
  report("Between two frames, during a playtest", await framesInPlaytest(browser));
} finally {
  await browser.close();
}

/**
 * @param {string} title
 * @param {number[]} times
 */
function report(title, times) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(`${title}: median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms, of ${sorted.length}`);
}

/**
 * From the start of navigation, with an empty cache and store, until the first card is read back.
 * @param {Browser} browser
 */
async function firstVisits(browser) {
  const server = await serve();
  const times = [];
  while (times.length < VISITS) {
    const page = await browser.newPage();
    await page.goto(server.url, { waitUntil: "commit" });
    const shown = await page.waitForFunction(
      () => document.querySelector("#explanation")?.textContent && performance.now(),
    );
    times.push(Number(await shown.jsonValue()));
    await page.close();
  }
  server.stop();
  return times;
}

/**
 * From the input event until the page reads the new text back.
 * @param {Browser} browser
 */
async function edits(browser) {
  const { page, close } = await open(browser, largeSet());
  page.setDefaultTimeout(0);
  await listed(page, "Edited").click();
  await page.locator("#backdrop", { hasText: "card Edited" }).waitFor();
  const times = [];
  while (times.length < EDITS) {
    await page.waitForTimeout(BETWEEN_EDITS_MILLISECONDS);
    times.push(await page.evaluate(timeEdit, times.length + 100));
  }
  await close();
  return times;
}

/**
 * @param {number} amount
 * @returns {Promise<number>}
 */
function timeEdit(amount) {
  const source = /** @type {HTMLTextAreaElement} */ (document.querySelector("#source"));
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("#explanation")?.textContent?.includes(`${amount}`)) return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(document.body, { childList: true, subtree: true });
    source.value = source.value.replace(/Deal \d+/, `Deal ${amount}`);
    const start = performance.now();
    source.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
}

/** The example set, and one more file with renamed copies of its cards. */
function largeSet() {
  const texts = Object.entries(EXAMPLE).flatMap(([path, bytes]) => (path.endsWith(".rift") ? String(bytes) : []));
  const cards = texts.join("\n").match(/^card .*\n(?: {2}.*\n)+/gm) ?? [];
  const copy = (/** @type {number} */ number) => cards[number % cards.length]?.replace("\n", ` ${number}\n`);
  const copies = Array.from({ length: CARDS - cards.length - 1 }, (_, number) => copy(number));
  return { ...EXAMPLE, "copies.rift": [spell("Edited", "Deal 1 to an enemy unit. Draw 1."), ...copies].join("\n") };
}

/** @param {Browser} browser */
async function framesInPlaytest(browser) {
  const { page, close } = await open(browser, EXAMPLE);
  page.setDefaultTimeout(120_000);
  await page.getByRole("button", { name: "Playtest", exact: true }).click();
  await page.getByRole("checkbox", { checked: true }).first().waitFor();
  await page.getByLabel("Games", { exact: true }).fill("100000");
  await page.getByRole("button", { name: "Run the playtest" }).click();
  await page.getByText(/^[1-9]\d* of \d+ played$/).waitFor();
  const gaps = await page.evaluate(async (duration) => {
    const [start, gaps] = [await new Promise(requestAnimationFrame), /** @type {number[]} */ ([])];
    for (let last = start; last - start < duration; ) {
      const time = await new Promise(requestAnimationFrame);
      gaps.push(time - last);
      last = time;
    }
    return gaps;
  }, PLAYTEST_MILLISECONDS);
  // It was still running, or there would be nothing to cancel.
  await page.getByRole("button", { name: "Cancel" }).click();
  await close();
  return gaps;
}
