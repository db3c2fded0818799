// The page as the static site that RIFT_SITE names. A second tab reaches the set's files in the browser's store.
/** @import { Browser, BrowserContext } from "playwright-core" */
/** @import { Files, Opened } from "../harness.js" */
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

export const SITE = process.env.RIFT_SITE;
const SET = "rift-set";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/**
 * @param {Browser} browser
 * @param {Files} files
 * @returns {Promise<Opened>}
 */
export async function open(browser, files) {
  const server = await serve();
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const store = await storeTab(context, server.url);
  await store.change(files);
  const page = await context.newPage();
  await page.goto(server.url);
  return {
    page,
    read: async (path) => String((await store.files())[path] ?? (await Promise.reject(new Error(`no ${path}`)))),
    write: (path, contents) => store.change({ [path]: contents }),
    remove: (path) => store.change({ [path]: null }),
    files: store.files,
    async restart() {
      await page.goto("about:blank");
      await page.goto(server.url);
    },
    async close() {
      await context.close();
      server.stop();
    },
  };
}

/** Serves the site's files from a folder below the root, as a project's pages are, and the store's module. */
export async function serve() {
  const server = createServer(async ({ url = "" }, response) => {
    const path = new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const send = (/** @type {string | Buffer} */ contents) =>
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(contents);
    if (path === "/index.html") return send("<!doctype html>");
    const folder = path.startsWith("/rift/") ? String(SITE) : join(import.meta.dirname, "../../site");
    await readFile(join(folder, basename(path))).then(send, () => response.writeHead(404).end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/rift/`, stop: () => server.close().closeAllConnections() };
}

/**
 * @param {BrowserContext} context
 * @param {string} url
 */
async function storeTab(context, url) {
  const tab = await context.newPage();
  await tab.goto(new URL("/", url).href);
  /** @type {import("playwright-core").JSHandle<typeof import("../../site/store.js")>} */
  const module = await tab.evaluateHandle('import("/store.js")');
  const store = await module.evaluateHandle(({ Store }) => Store.open());
  return {
    /** @param {Record<string, string | Uint8Array | null>} files */
    async change(files) {
      const encoded = Object.entries(files).map(([path, contents]) => ({
        path,
        bytes: contents === null ? null : Uint8Array.from(Buffer.from(contents)),
      }));
      await tab.evaluate(
        async ({ module: { NOTHING }, store, name, encoded }) => {
          const changes = new Map(encoded.map(({ path, bytes }) => [path, bytes]));
          while (!(await store.commit(name, (await store.since(name, NOTHING))?.version ?? NOTHING, changes)));
        },
        { module, store, name: SET, encoded },
      );
    },

    /** @returns {Promise<Files>} */
    async files() {
      const files = await tab.evaluate(
        async ({ module, store, name }) => [...((await store.since(name, module.NOTHING))?.changes ?? [])],
        { module, store, name: SET },
      );
      return Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes ?? [])]));
    },
  };
}
