// The host when `rift workbench` serves the page.
/** @import { Host } from "./host-types.js" */
import { Refusal } from "./refusal.js";

/** @type {Host} */
export const host = { home: "server", send, sendAside: send, onTrouble() {} };

// The secret is new at each start. It is stored, so that a tab from before a restart has it once a new tab has opened.
const SECRET = "secret";
takeSecret();
addEventListener("hashchange", takeSecret);

function takeSecret() {
  const words = new URLSearchParams(location.hash.slice(1));
  const secret = words.get(SECRET);
  if (secret === null) return;
  localStorage.setItem(SECRET, secret);
  words.delete(SECRET);
  history.replaceState(null, "", `#${words}`);
}

/** @type {Host["send"]} */
async function send(route, body) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${localStorage.getItem(SECRET)}` };
  const response = await fetch(`/api/${route}`, { method: "POST", headers, body }).catch(() => {
    const message = "The workbench has stopped. Run `rift workbench` again; what you typed is still here.";
    throw new DOMException(message, "NetworkError");
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.text();
}
