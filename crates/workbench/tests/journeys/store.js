// The static site keeps a set in the browser, and loses none of it.
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { journey } from "../harness.js";
import { answer, downloaded, drop, fromSetMenu, listed, reword, save, spell } from "../steps.js";

const FILE = "sparks.rift";
const SET = { [FILE]: `${spell("Spark")}\n${spell("Flash")}` };

/** @type {(title: string, steps: Parameters<typeof journey>[2]) => void} */
const inSite = (title, steps) => journey(title, SET, steps, ["site"]);

inSite("a saved card survives a reload and a crash, and nothing is asked of another site", async ({ page, read }) => {
  const [context, address] = [page.context(), page.url()];
  /** @type {string[]} */
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  await reword(page, "Spark", "Draw 2.");
  await save(page);
  await page.reload();
  await reword(page, "Flash", "Draw 3.");
  await save(page);

  const session = await context.newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  const next = await context.newPage();
  await next.goto(address);
  await listed(next, "Flash").click();
  await next.locator("#backdrop", { hasText: "Draw 3." }).waitFor();
  assert.equal(await read(FILE), `${spell("Spark", "Draw 2.")}\n${spell("Flash", "Draw 3.")}`);
  const hosts = requests.filter((url) => /^https?:/.test(url)).map((url) => new URL(url).host);
  assert.deepEqual([...new Set(hosts)], [new URL(address).host]);
});

inSite("two tabs that save one file at once both keep their change", async ({ page, read }) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await reword(page, "Spark", "Draw 2.");
  await reword(other, "Flash", "Draw 3.");
  // Each has read the store, and has its answer, before either may write.
  await Promise.all([page, other].map((tab) => tab.evaluate(holdFirstWrite)));
  await Promise.all([save(page), save(other)]);
  assert.equal(await read(FILE), `${spell("Spark", "Draw 2.")}\n${spell("Flash", "Draw 3.")}`);
});

inSite("a full store is said at once, and the change can be made once there is room", async ({ page }) => {
  // Chromium remembers how much room a site had, so this is one that has stored nothing yet.
  const address = new URL(page.url().replace("127.0.0.1", "localhost").split("?")[0] ?? "");
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: address.origin, quotaSize: 2 << 20 });
  await page.goto(address.href);
  await page.evaluate(expectRefusals);
  const large = { "more.rift": spell("Zyzzyva"), "more.png": randomBytes(3 << 20) };
  await drop(page, large);
  await page.locator("#trouble", { hasText: "no more room" }).waitFor();
  const zip = await downloaded(page, () => page.getByRole("button", { name: "Download the set" }).click());
  assert.deepEqual([zip.bytes.includes("Example/gear.rift"), zip.bytes.includes("more.rift")], [true, false]);

  await session.send("Storage.overrideQuotaForOrigin", { origin: address.origin });
  await drop(page, large);
  await page.getByText("Added 2 files").waitFor();
  await page.reload();
  await listed(page, "Zyzzyva").waitFor();
});

inSite("a refused store is said at once, and the work can still be downloaded", async ({ page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("access is denied", "SecurityError");
    };
  });
  await page.reload();
  await page.locator("#trouble", { hasText: "refuses to keep your set (access is denied)" }).waitFor();
  await drop(page, { "more.rift": spell("Blaze") });
  await listed(page, "Blaze").waitFor();
  const zip = await downloaded(page, () => page.getByRole("button", { name: "Download the set" }).click());
  assert.ok(zip.bytes.includes("Example/more.rift"));
});

inSite("a crash of the compiler is said, and loses nothing", async ({ page, read }) => {
  await reword(page, "Spark", "Draw 2.");
  await page.evaluate(expectRefusals);
  await page.workers()[0]?.evaluate(() => {
    const encode = TextEncoder.prototype.encode;
    TextEncoder.prototype.encode = function (/** @type {string} */ text) {
      if (text === "save") throw new WebAssembly.RuntimeError("unreachable");
      return encode.call(this, text);
    };
  });
  await page.keyboard.press("Control+s");
  await page.getByText("The compiler failed on this").waitFor();
  assert.equal(await read(FILE), SET[FILE]);
  await save(page);
  assert.match(await read(FILE), /Draw 2/);
});

inSite("sets are started, kept apart and deleted", async ({ page, files }) => {
  await startSet(page, "Tides", "example");
  await listed(page, "Lantern Eel").waitFor();
  await startSet(page, "Tides", "empty", "Tides 2");
  assert.equal(await listed(page, "").count(), 0);
  await fromSetMenu(page, "Delete this set");
  await answer(page, "Delete the set");
  await page.locator("#set-name", { hasText: /^Tides$/ }).waitFor();
  await fromSetMenu(page, "Open a set");
  assert.deepEqual(await page.locator("dialog option").allTextContents(), ["Tides", "rift-set"]);
  assert.equal(String((await files())[FILE]), SET[FILE]);
});

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} start
 */
async function startSet(page, name, start, given = name) {
  await fromSetMenu(page, "New set");
  await page.locator("dialog").getByLabel("Name").fill(name);
  await page.locator("dialog").getByLabel("Start from").selectOption(start);
  await answer(page, "Create");
  await page.locator("#set-name", { hasText: new RegExp(`^${given}$`) }).waitFor();
}

/** Holds back a tab's request to save until the other tab has come as far. */
function holdFirstWrite() {
  const [channel, post] = [new BroadcastChannel("saving"), Worker.prototype.postMessage];
  const otherIsSaving = new Promise((resolve) => (channel.onmessage = resolve));
  Worker.prototype.postMessage = async function (/** @type {{ route?: string }} */ message) {
    if (message.route === "save") {
      channel.postMessage(null);
      await otherIsSaving;
    }
    post.call(this, message);
  };
}

/** The page shows them, and the harness would take them for faults of its script. */
function expectRefusals() {
  addEventListener("unhandledrejection", (event) => event.preventDefault());
}
