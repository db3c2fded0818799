// Runs the journeys of one file in Chromium, in each home of the page. `cargo test --test browser` runs them all.
// By hand: RIFT=target/debug/rift node crates/workbench/tests/journeys/NAME.js
/** @import { Browser, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { folderOf, PROGRAM, readFolder } from "./folders.js";
import * as server from "./homes/server.js";
import * as site from "./homes/site.js";

/** @typedef {Record<string, string | Uint8Array>} Files By their paths in the set. */

/**
 * A set that is open in a page. Its files are reached as another program or another tab would reach them.
 * @typedef {object} Opened
 * @property {Page} page
 * @property {(path: string) => Promise<string>} read
 * @property {(path: string, contents: string | Uint8Array) => Promise<void>} write
 * @property {(path: string) => Promise<void>} remove
 * @property {() => Promise<Files>} files
 * @property {() => Promise<void>} restart Stops whatever answers the page, and opens the page anew.
 * @property {() => Promise<void>} close
 */

/** @typedef {(...args: string[]) => Promise<{ status: number | null, output: string }>} Rift */

/** @type {Record<string, { open: (browser: Browser, files: Files) => Promise<Opened> }>} */
const HOMES = { server, site };

const PATIENCE_MILLISECONDS = Number(process.env.RIFT_PATIENCE ?? 120_000);

/** @type {Promise<Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

/**
 * @param {string} title
 * @param {Files} files
 * @param {(opened: Opened & { rift: Rift, home: string, surprises: string[] }) => Promise<void>} steps
 * @param {string[]} [homes]
 */
export function journey(title, files, steps, homes = Object.keys(HOMES)) {
  for (const [home, { open }] of Object.entries(HOMES).filter(([name]) => homes.includes(name))) {
    const skip = home === "site" && !site.SITE && "RIFT_SITE names no built site";
    test(`${title} (${home})`, { skip }, async () => {
      const executablePath = process.env.RIFT_CHROMIUM ?? "/usr/bin/chromium";
      browser ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
      const opened = await open(await browser, files);
      /** @type {string[]} */
      const surprises = [];
      opened.page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      opened.page.on("pageerror", (error) => surprises.push(error.message));
      opened.page.on("dialog", (dialog) => {
        if (dialog.type() !== "beforeunload") surprises.push(dialog.message());
        return dialog.accept();
      });
      try {
        await steps({ ...opened, home, surprises, rift: async (...args) => run(await opened.files(), args) });
        assert.deepEqual(surprises, []);
      } catch (error) {
        if (process.env.RIFT_SCREENSHOT) await opened.page.screenshot({ path: process.env.RIFT_SCREENSHOT });
        throw error;
      } finally {
        await opened.close();
      }
    });
  }
}

/** The files of the example set. */
export function exampleSet() {
  return readFolder(join(import.meta.dirname, "../../../cards"));
}

/**
 * Runs the program in a copy of the set.
 * @param {Files} files
 * @param {string[]} args
 */
function run(files, args) {
  const cwd = folderOf(files);
  const { status, stdout, stderr } = spawnSync(PROGRAM, args, { cwd, encoding: "utf8" });
  rmSync(cwd, { recursive: true });
  return { status, output: stdout + stderr };
}
