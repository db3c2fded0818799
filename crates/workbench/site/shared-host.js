// The host of a shared file: the set that the file holds.
/** @import { Host } from "../page/script/host-types.js" */
/** @import { SharedSet } from "../page/script/types.js" */
import { fromBase64 } from "../page/script/bytes.js";
import { OpenSet } from "./open-set.js";
import { unpacked } from "./shared-file.js";

const opened = openSet().catch((cause) => {
  throw new Error("This file is damaged or cut short, or this browser is too old for it.", { cause });
});

/** @type {Host} */
export const host = {
  home: "shared",
  send: async (route, json) => (await opened).send(route, json),
  sendAside: async (route, json) => (await opened).sendAside(route, json),
  onTrouble() {},
};

async function openSet() {
  /** @type {Omit<SharedSet, "warnings">} */
  const { name, files } = await unpacked("set").json();
  const program = await WebAssembly.compile(await unpacked("program").arrayBuffer());
  return new OpenSet({ name, program, files: new Map(files.map(({ path, base64 }) => [path, fromBase64(base64)])) });
}
