/** @import { Child } from "./dom.js" */
import { fill, find, make } from "./dom.js";

const TOAST_MILLISECONDS = 6000;
const banner = find("p", "toast");
const dialog = find("dialog", "dialog");
let timer = 0;

/** @param {unknown} message */
export function toast(message) {
  const text = message instanceof Error ? message.message : String(message);
  banner.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  banner.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (banner.hidden = true), TOAST_MILLISECONDS);
}

/**
 * Asks a question, and gives the choice that was made, or "" if there was none. The first choice is the default.
 * @param {string} title
 * @param {Child[]} body
 * @param {string[]} choices
 * @returns {Promise<string>}
 */
export function choose(title, body, choices) {
  const buttons = choices.map((value, index) => make("button", { value, className: index ? "" : "primary" }, value));
  const row = make("div", { className: "row" }, ...buttons, make("button", { formNoValidate: true }, "Cancel"));
  fill(dialog, make("form", { method: "dialog" }, make("h3", {}, title), ...body, row));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
