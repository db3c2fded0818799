// The host when `rift workbench` serves the page.
/** @import { Host } from "./host-types.js" */
import { Refusal } from "./refusal.js";

/** @type {Host} */
export const host = { home: "server", send, sendAside: send, onTrouble() {} };

/** @type {Host["send"]} */
async function send(route, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new Error("The workbench has stopped. Run `rift workbench` again; what you typed is still here.");
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.text();
}
