// Builds the static site: node crates/workbench/site/build.js [FOLDER]
// It needs Rust's wasm32-unknown-unknown target, and `npm ci` in crates/workbench. See docs/site.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const ROOT = join(import.meta.dirname, "../../..");
const PAGE = join(import.meta.dirname, "../page");
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const WASM = "wasm32-unknown-unknown";
/** The names of the files that this writes. */
const OWN_FILE = /^(index\.html|\w+-[0-9a-f]{12}\.\w+)$/;
/** Nothing is loaded or sent but what each page's own policy adds to this. */
const POLICY = "default-src 'none'; worker-src blob:; img-src data:; base-uri 'none'; form-action 'none'";

const { values, positionals } = parseArgs({ options: { program: { type: "string" } }, allowPositionals: true });
const out = positionals[0] ?? join(TARGET, "www");
const stranger = existsSync(out) && readdirSync(out).find((name) => !OWN_FILE.test(name));
if (stranger) throw new Error(`${out} holds ${stranger}, which is no part of the site; choose another folder`);

/** @type {Map<string, string | Uint8Array>} */
const files = new Map();
const program = asset("rift", "wasm", readFileSync(values.program ?? compiled()));
const WORKER_SOURCE = await bundled(join(import.meta.dirname, "worker.js"), "", {});
const player = asset("player", "txt", await playerPage());
files.set("index.html", await sitePage({ program, player, example: asset("example", "json", exampleSet()) }));

rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
for (const [name, contents] of files) writeFileSync(join(out, name), contents);
console.log(`Built the site in ${out}.`);

function compiled() {
  const args = ["build", "--locked", "--package", "rift-wasm", "--target", WASM, "--profile", "site"];
  execFileSync("cargo", args, { cwd: ROOT, stdio: "inherit" });
  return join(TARGET, WASM, "site/rift_wasm.wasm");
}

function exampleSet() {
  const folder = join(ROOT, "cards");
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  const wanted = paths.filter((path) => /\.(rift|txt|snap|toml)$/.test(path)).sort();
  return JSON.stringify(wanted.map((path) => ({ path, base64: readFileSync(join(folder, path), "base64") })));
}

/** @param {{ program: string, example: string, player: string }} ASSETS */
async function sitePage(ASSETS) {
  const { html, style, script } = await partsOf("index.html", "site-host.js", { ASSETS, WORKER_SOURCE });
  return withHead(html, "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'", [
    `<link rel="preload" href="${ASSETS.program}" as="fetch" crossorigin />`,
    `<link rel="stylesheet" href="${asset("style", "css", style)}" />`,
    `<script type="module" src="${asset("script", "js", script)}"></script>`,
  ]);
}

/** A shared file, up to where its data begins. HTML needs no end tags for the body and the page. */
async function playerPage() {
  const { html, style, script } = await partsOf("player.html", "shared-host.js", { WORKER_SOURCE });
  assert.doesNotMatch(script + style, /<!--|<\/(script|style)/i, "it would end its element early");
  const allow = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `script-src ${allow(script)} 'wasm-unsafe-eval'; style-src ${allow(style)}`;
  const page = withHead(html, policy, [`<style>${style}</style>`, `<script type="module">${script}</script>`]);
  return page.replace(/<\/body>\s*<\/html>\s*$/, "");
}

/**
 * A page without its styles and its module, and each of those as one text.
 * @param {string} name
 * @param {string} host
 * @param {Record<string, unknown>} constants
 */
async function partsOf(name, host, constants) {
  const [STYLE, MODULE] = [
    /\s*<link rel="stylesheet" href="(.+?)" \/>/g,
    /\s*<script type="module" src="(.+?)"><\/script>/,
  ];
  const source = readFileSync(join(PAGE, name), "utf8");
  const contents = [...source.matchAll(STYLE)].map(([, path]) => `@import "./${path}";`).join("\n");
  const styles = await build({
    stdin: { contents, loader: "css", resolveDir: PAGE },
    bundle: true,
    minify: true,
    write: false,
  });
  const script = await bundled(join(PAGE, MODULE.exec(source)?.[1] ?? ""), host, constants);
  return { html: source.replace(STYLE, "").replace(MODULE, ""), style: styles.outputFiles[0]?.text ?? "", script };
}

/**
 * @param {string} entry
 * @param {string} host What takes the place of the page's host.js.
 * @param {Record<string, unknown>} constants Those of built.d.ts.
 */
async function bundled(entry, host, constants) {
  const path = join(import.meta.dirname, host);
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    plugins: [{ name: "host", setup: (plugin) => plugin.onResolve({ filter: /\/host\.js$/ }, () => ({ path })) }],
  });
  return outputFiles[0]?.text ?? "";
}

/**
 * @param {string} html
 * @param {string} policy
 * @param {string[]} elements
 */
function withHead(html, policy, elements) {
  const head = [`<meta http-equiv="Content-Security-Policy" content="${POLICY}; ${policy}" />`, ...elements];
  assert.match(html, /<\/head>/);
  return html.replace("</head>", () => `  ${head.join("\n    ")}\n  </head>`);
}

/**
 * Adds a file to the site, and gives its name.
 * @param {string} stem
 * @param {string} extension
 * @param {string | Uint8Array} contents
 */
function asset(stem, extension, contents) {
  const name = `${stem}-${createHash("sha256").update(contents).digest("hex").slice(0, 12)}.${extension}`;
  files.set(name, contents);
  return name;
}
