// The page as `rift workbench` serves it.
/** @import { Browser } from "playwright-core" */
/** @import { Files, Opened } from "../harness.js" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { folderOf, PROGRAM, readFolder, writeInto } from "../folders.js";

/**
 * @param {Browser} browser
 * @param {Files} files
 * @returns {Promise<Opened>}
 */
export async function open(browser, files) {
  const folder = folderOf(files);
  let server = await serve(folder);
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const page = await context.newPage();
  await page.goto(server.url);
  return {
    page,
    read: (path) => readFile(join(folder, path), "utf8"),
    write: async (path, contents) => writeInto(folder, path, contents),
    remove: (path) => rm(join(folder, path)),
    files: async () => readFolder(folder),
    async restart() {
      await server.stop();
      await page.goto("about:blank");
      server = await serve(folder);
      await page.goto(server.url);
    },
    async close() {
      await context.close();
      await server.stop();
      await rm(folder, { recursive: true });
    },
  };
}

/** @param {string} folder */
async function serve(folder) {
  const child = spawn(PROGRAM, ["workbench", folder, "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  process.once("exit", () => child.kill());
  const url = /http\S+/.exec(String(await Promise.race([once(child.stdout, "data"), ended])))?.[0];
  if (!url) throw new Error("the workbench did not start");
  return { url, stop: () => child.kill() && ended };
}
