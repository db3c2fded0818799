// A designer's first minutes, in a real browser. Run by `cargo test --test browser` as: node browser.js RIFT CHROMIUM
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [rift = "", executablePath] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "rift-workbench-"));
const set = join(scratch, "set");
const file = join(set, "sparks.rift");
const example = join(import.meta.dirname, "../../../cards");
const HEAD = "# Sparks — a tiny set.\n\ncard Spark\n  type: Spell\n  cost: [1]\n  domain: Fury\n  text: ";
const TAIL = "\n\n# Its name is text, not markup.\ncard <img src=x onerror=alert(1)>\n  type: Gear\n  cost: [1]\n";

mkdirSync(set);
writeFileSync(file, `${HEAD}Draw 1.${TAIL}`);
cpSync(join(example, "decks"), join(set, "decks"), { recursive: true });
const server = spawn(rift, ["workbench", set, "--with", example, "--no-open"], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => {
  server.kill();
  rmSync(scratch, { recursive: true });
});
const url = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("dialog", (dialog) => surprises.push(dialog.message()));
  await page.goto(`${url}#card=Spark`);
  for (const step of [listsNamesAsText, completes, repairs, playsAndSavesTest, keepsBothSidesOfConflict, playsTheBot]) {
    await step(page);
  }
  assert.deepEqual(surprises, []);
} finally {
  await browser.close();
  server.kill();
}

/** @param {Page} page */
async function listsNamesAsText(page) {
  await page.locator("#all-clear").waitFor();
  assert.deepEqual(await page.locator("#cards .name").allTextContents(), ["<img src=x onerror=alert(1)>", "Spark"]);
  assert.equal(await page.locator("#cards img").count(), 0);
}

/** @param {Page} page */
async function completes(page) {
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace("Draw 1.", "Deal 2 to a unit at a battlef"));
  await page.keyboard.type("i");
  await page.getByRole("option", { name: "battlefield", exact: true }).click();
  assert.match(await source.inputValue(), /at a battlefield$/);
}

/** @param {Page} page */
async function repairs(page) {
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace(/Deal.*/, "Deal 2 to an enemmy unit. (Zap — ouch.)"));
  await page.locator("#backdrop .error", { hasText: /^enemmy$/ }).waitFor();
  await page.getByRole("button", { name: "Change to “enemy”" }).click();
  await page.locator("#explanation", { hasText: "an enemy unit" }).waitFor();
  await page.keyboard.press("Control+s");
  await page.locator("#save-state", { hasText: /^Saved$/ }).waitFor();
  assert.equal(readFileSync(file, "utf8"), `${HEAD}Deal 2 to an enemy unit. (Zap — ouch.)${TAIL}`);
}

/** @param {Page} page */
async function playsAndSavesTest(page) {
  await page.getByRole("button", { name: "Try it" }).click();
  await page.locator("#table-view .board").waitFor();
  await page.locator("#starts").selectOption("A unit on each side");
  await page.locator("#place-what").fill("a 2 [M] unit as runt");
  await page.locator("#place-who").selectOption("Opponent's");
  await page.locator("#place-where").selectOption("at base");
  await page.locator("#place-card").click();
  await page.locator(".piece", { hasText: "runt" }).waitFor();

  await page.locator(".piece.offered", { hasText: "Spark" }).click();
  await page.locator(".piece.offered", { hasText: "runt" }).click();
  await page.locator(".chain", { hasText: "runt" }).waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await page.locator(".piece.offered", { hasText: "foe" }).click();
  await page.getByRole("button", { name: "Resolve" }).click();
  await page.locator(".log", { hasText: "foe is dealt 2 damage" }).waitFor();

  await page.getByRole("button", { name: "Save as test" }).click();
  await page.getByLabel("The test's name").fill("Spark hurts a foe");
  await page.keyboard.press("Enter");
  await page.locator("#toast", { hasText: "The test is saved" }).waitFor();
  const saved = readFileSync(file, "utf8");
  assert.match(saved, /you play "Spark" choosing foe\n {2}resolve\n[\s\S]*expect foe has 2 damage/);
  assert.ok(saved.startsWith(HEAD) && saved.endsWith(TAIL));
  const run = spawnSync(rift, ["test", set, "--no-snapshots", "--format", "json"], { encoding: "utf8" });
  assert.equal(run.status, 0, run.stdout);
  const [{ name, ok }] = JSON.parse(run.stdout).tests;
  assert.deepEqual([name, ok], ["Spark hurts a foe", true]);
}

/** @param {Page} page */
async function keepsBothSidesOfConflict(page) {
  await page.getByRole("button", { name: "Write" }).click();
  const source = page.locator("#source");
  await source.fill((await source.inputValue()).replace("cost: [1]", "cost: [2]"));
  const theirs = readFileSync(file, "utf8").replace("domain: Fury", "domain: Chaos");
  writeFileSync(file, theirs);
  await page.locator("#save").click();
  await page.locator("dialog", { hasText: "sparks.rift has changed on disk" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.equal(readFileSync(file, "utf8"), theirs);
  assert.match(await source.inputValue(), /cost: \[2\]/);
}

/**
 * Doing nothing at all loses to the bot.
 * @param {Page} page
 */
async function playsTheBot(page) {
  await page.getByRole("button", { name: "Play the bot" }).click();
  const table = page.locator('#game-view[aria-busy="false"]');
  const options = table.locator(".option");
  await table.locator(".far .hand .unseen").first().waitFor();
  while (await table.waitFor().then(() => options.count())) {
    const idle = options.filter({ hasText: /^(done|pass|end the turn)$/ });
    await ((await idle.count()) > 0 ? idle : options).first().click();
  }
  assert.equal(await table.locator(".question").textContent(), "opponent won the game");
  const draws = await table.locator(".log li", { hasText: /^opponent draws/ }).allTextContents();
  assert.ok(draws.includes("opponent draws a card"));
}
