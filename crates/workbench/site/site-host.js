// The host of the static site: the sets in this browser's store.
/** @import { Host, Shelf } from "../page/script/host-types.js" */
/** @import { SetFile } from "../page/script/types.js" */
import { fromBase64 } from "../page/script/bytes.js";
import { OpenSet } from "./open-set.js";
import { sharedFile } from "./shared-file.js";
import { failure, NOTHING, Store } from "./store.js";

const FIRST_SET = "Example";
/** With it, the command line takes the folder for a set. */
const EMPTY_MANIFEST = "# This file marks the set's folder. Paths are relative to it.\nformat = 1\n";

/** @type {string[]} */
const troubles = [];
let onTrouble = (/** @type {string} */ message) => void troubles.push(message);

const programBytes = fetched(ASSETS.program).then((response) => response.arrayBuffer());
const store = Store.open();
const opened = openSet();

/** @type {Shelf} */
const shelf = {
  names: () => using((store) => store.names()),
  remove: (name) => using((store) => store.remove(name)),

  async create(wanted, start) {
    const files = await filesOf(start);
    return using(async (store) => {
      for (let number = 1; ; number++) {
        const name = number === 1 ? wanted : `${wanted} ${number}`;
        if (await store.commit(name, NOTHING, files)) return name;
      }
    });
  },

  open(name) {
    location.assign(name ? `?${new URLSearchParams({ set: name })}` : location.pathname);
  },
};

/** @type {Host} */
export const host = {
  home: "site",
  send: async (route, json) => (await opened).send(route, json),
  sendAside: async (route, json) => (await opened).sendAside(route, json),
  onTrouble(listener) {
    onTrouble = (message) => void listener(message);
    troubles.splice(0).forEach(onTrouble);
  },
  shelf,
  sharedFile: async (set) => sharedFile(await (await fetched(ASSETS.player)).text(), await programBytes, set),
};

async function openSet() {
  const [program, source] = await Promise.all([programBytes.then((bytes) => WebAssembly.compile(bytes)), findSet()]);
  const set = new OpenSet({ program, ...source, onTrouble: (message) => onTrouble(message) });
  addEventListener("beforeunload", (event) => set.isUnstored && event.preventDefault());
  return set;
}

/** The set that the address names, or the one that was opened last. A first visit gets the example. */
async function findSet() {
  const address = new URL(location.href);
  const wanted = address.searchParams.get("set");
  const known = await store.then((store) => store.choose(wanted)).catch(() => undefined);
  const files = known ? new Map() : await filesOf("example");
  const name = known ?? FIRST_SET;
  try {
    // If another tab has just done the same, this changes nothing.
    if (!known) await (await store).commit(name, NOTHING, files);
  } catch (error) {
    onTrouble(`${failure(error)}. Your work lasts only as long as this tab, so download it before you leave.`);
    return { name, files };
  }
  if (wanted && wanted !== name) onTrouble(`This browser has no set called ${wanted}, so this is ${name}.`);
  // A store that is full still opens its sets.
  (await store).noteOpened(name).catch(() => {});
  address.searchParams.set("set", name);
  history.replaceState(history.state, "", address.search + location.hash);
  return { name, store: await store };
}

/** @param {SetFile[] | "example" | "empty"} start */
async function filesOf(start) {
  /** @type {SetFile[]} */
  const given = start === "example" ? await (await fetched(ASSETS.example)).json() : start === "empty" ? [] : start;
  /** @type {import("./compiler.js").Changes} */
  const files = new Map([["rift.toml", new TextEncoder().encode(EMPTY_MANIFEST)]]);
  for (const { path, base64 } of given) files.set(path, fromBase64(base64));
  return files;
}

/**
 * @template Result
 * @param {(store: Store) => Promise<Result>} work
 */
function using(work) {
  return store.then(work).catch((error) => {
    throw new Error(`${failure(error)}.`);
  });
}

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error("A part of rift could not be loaded. Check your connection, and reload the page.");
  return response;
}
