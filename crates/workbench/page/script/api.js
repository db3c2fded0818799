// The page's one door to its host: the server, or a worker with the compiler as WebAssembly.
/** @import { Download, Routes } from "./types.js" */
import { fromBase64 } from "./bytes.js";
import { host } from "./host.js";

export { Refusal } from "./refusal.js";
export const { home, onTrouble, shelf } = host;
const { sharedFile } = host;

const WATCH_MILLISECONDS = 1500;
/** A browser may still be reading a download after the click. */
const DOWNLOAD_MILLISECONDS = 60_000;
/** A picture holds its card's art, so it can be large. */
const MOST_PICTURES = 300;
/** Those that may take long, and need nothing but the set's files. @type {(keyof Routes)[]} */
const LONG_DOWNLOADS = ["archive", "export", "print"];

/** @type {Map<string, Promise<string>>} */
const pictures = new Map();
let picturesRevision = -1;
/** @type {Promise<void> | undefined} */
let checkingPictures;

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} body
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, body) {
  return JSON.parse(await host.send(route, JSON.stringify(body)));
}

/**
 * An address for an `<img>`, of the card as it is saved now.
 * @param {"card" | "art" | "back" | "file"} picture
 * @param {string} [name]
 */
export async function pictureOf(picture, name = "") {
  // The pictures that are asked for together share one check.
  checkingPictures ??= forgetOldPictures().finally(() => (checkingPictures = undefined));
  await checkingPictures;
  const key = `${picture} ${name}`;
  const url = pictures.get(key) ?? ask("picture", picture === "back" ? { picture } : { picture, name }).then(svgUrl);
  // The one that was used longest ago goes first.
  pictures.delete(key);
  pictures.set(key, url);
  if (pictures.size > MOST_PICTURES) pictures.delete(pictures.keys().next().value ?? "");
  url.catch(() => pictures.delete(key));
  return url;
}

async function forgetOldPictures() {
  const revision = await ask("revision", null);
  if (revision !== picturesRevision) pictures.clear();
  picturesRevision = revision;
}

/** @param {string} svg */
export function svgUrl(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * Saves the file that a route gives, and returns its warnings.
 * @template {{ [Name in keyof Routes]: Routes[Name][1] extends Download ? Name : never }[keyof Routes]} Route
 * @param {Route} route
 * @param {Routes[Route][0]} body
 */
export async function download(route, body) {
  const send = LONG_DOWNLOADS.includes(route) ? host.sendAside : host.send;
  /** @type {Download} */
  const { name, base64, warnings } = JSON.parse(await send(route, JSON.stringify(body)));
  save(name, new Blob([fromBase64(base64)], { type: "application/octet-stream" }));
  return warnings;
}

/** Saves the set as one page for a friend, and returns the warnings. Only the static site can. */
export const share =
  sharedFile &&
  (async () => {
    /** @type {Routes["share"][1]} */
    const set = JSON.parse(await host.sendAside("share", "null"));
    save(`${set.name}.html`, await sharedFile(set));
    return set.warnings;
  });

/**
 * @param {string} name
 * @param {Blob} contents
 */
function save(name, contents) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/**
 * Watches for changes to the set by whoever makes them: another program, another tab or this page.
 * @param {(revision: number) => unknown} listener It is called with the first revision too.
 * @param {(trouble: unknown) => unknown} onContact Called when looking starts to fail, and with null when it works again.
 */
export function onChange(listener, onContact) {
  let [known, trouble] = [-1, ""];
  const look = async () => {
    try {
      const revision = document.hidden ? known : await ask("revision", null);
      if (revision !== known) await listener(revision);
      if (trouble && !document.hidden) await onContact(null);
      [known, trouble] = [revision, document.hidden ? trouble : ""];
    } catch (error) {
      if (trouble !== String(error)) onContact(error);
      trouble = String(error);
    } finally {
      setTimeout(look, WATCH_MILLISECONDS);
    }
  };
  void look();
}
