// Files come into a set and go out of it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { folderOf, PROGRAM, readFolder } from "../folders.js";
import { exampleSet, journey } from "../harness.js";
import { answer, downloaded, drop, fromSetMenu, listed, spell } from "../steps.js";

const SPARKS = { "sparks.rift": spell("Spark") };

journey("dropped files replace nothing without asking", SPARKS, async ({ page, read }) => {
  await drop(page, { "more.csv": "Name,Type,Cost,Text\nFlash,Spell,2,Draw 2.\n", "plan.docx": "" });
  await page.locator("dialog", { hasText: "plan.docx is left out" }).waitFor();
  await answer(page, "Close");
  await listed(page, "Flash").waitFor();

  await drop(page, { "sparks.rift": spell("Cancelled") });
  await answer(page, "Cancel");
  await drop(page, { "sparks.rift": spell("Ember") });
  await answer(page, "Keep both");
  await listed(page, "Ember").waitFor();
  assert.deepEqual([await read("sparks.rift"), await read("sparks-2.rift")], [spell("Spark"), spell("Ember")]);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromSetMenu(page, "Add files")]);
  await chooser.setFiles({ name: "sparks.rift", mimeType: "text/plain", buffer: Buffer.from(spell("Blaze")) });
  await answer(page, "Replace");
  await listed(page, "Blaze").waitFor();
  assert.equal(await read("sparks.rift"), spell("Blaze"));

  const sheet = await downloaded(page, async () => {
    await fromSetMenu(page, "Export");
    await page.getByLabel("For", { exact: true }).selectOption("csv");
    await answer(page, "Export");
  });
  assert.match(String(sheet.bytes), /^Name,.*\nFlash,.*\nEmber,.*\nBlaze,.*\n$/);
});

journey("a set's zip is the set, to the command line and to the page", exampleSet(), async ({ page, home }) => {
  await listed(page, "Lantern Eel").waitFor();
  const zip = await downloaded(page, () => fromSetMenu(page, "Download as a zip"));
  const folder = folderOf({ "set.zip": zip.bytes });
  try {
    execFileSync("unzip", ["-q", "set.zip"], { cwd: folder });
    const cwd = join(folder, zip.name.replace(/\.zip$/, ""));
    const { "rift.toml": _, ...files } = readFolder(cwd);
    assert.deepEqual(files, exampleSet());
    assert.equal(spawnSync(PROGRAM, ["deck"], { cwd }).status, 0);
  } finally {
    rmSync(folder, { recursive: true });
  }
  if (home !== "site") return;

  await drop(page, { "Copy.zip": zip.bytes });
  await answer(page, "Open it");
  await page.locator("#set-name", { hasText: /^Copy$/ }).waitFor();
  await listed(page, "Lantern Eel").waitFor();
  const again = await downloaded(page, () => fromSetMenu(page, "Download as a zip"));
  assert.deepEqual(unzipped(again.bytes), unzipped(zip.bytes));
});

/**
 * All of its files' bytes, in order.
 * @param {Buffer} zip
 */
function unzipped(zip) {
  const folder = folderOf({ "set.zip": zip });
  const contents = execFileSync("unzip", ["-p", "set.zip", "-x", "*/rift.toml"], { cwd: folder });
  rmSync(folder, { recursive: true });
  return contents;
}
