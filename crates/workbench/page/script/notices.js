/** @import { Child } from "./dom.js" */
import { button, iconButton } from "./controls.js";
import { capitalized, make } from "./dom.js";

const TOAST_MILLISECONDS = 7000;
const toasts = make("div", { id: "toasts", className: "dark", popover: "manual", ariaLive: "polite" });
document.body.append(toasts);

/**
 * Says what has been done, for a few seconds.
 * @param {string} message
 * @param {{ label: string, run: () => unknown }} [action]
 */
export function toast(message, action) {
  const element = show(message, "status");
  if (action) {
    const run = () => {
      element.remove();
      return action.run();
    };
    element.lastChild?.before(button(action.label, run, "plain"));
  }
  setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}

/**
 * Says what went wrong, until that is dismissed or something else goes wrong.
 * @param {unknown} trouble
 */
export function warn(trouble) {
  show(trouble instanceof Error ? trouble.message : String(trouble), "alert").classList.add("error");
}

export function withdrawWarning() {
  toasts.querySelector('[role="alert"]')?.remove();
}

/**
 * @param {string} message
 * @param {"status" | "alert"} role It takes the place of the last one with this role.
 */
function show(message, role) {
  toasts.querySelector(`[role="${role}"]`)?.remove();
  const element = make("div", { className: "toast", role }, make("p", {}, capitalized(message)));
  element.append(iconButton("close", "Dismiss", () => element.remove()));
  toasts.append(element);
  // Showing it anew puts it above any dialog.
  toasts.hidePopover();
  toasts.showPopover();
  return element;
}

/**
 * Asks a question, and gives the choice that was made, or "" if there was none. The first choice is the default.
 * @param {string} title
 * @param {Child[]} body
 * @param {string[]} choices
 * @param {"" | "wide" | "danger"} [manner] With "danger", the first choice is red.
 * @returns {Promise<string>}
 */
export function choose(title, body, choices, manner = "") {
  const first = manner === "danger" ? "danger" : "primary";
  const buttons = choices.map((value, index) => make("button", { value, className: index ? "" : first }, value));
  const cancel = make("button", { formNoValidate: true }, choices.length > 0 ? "Cancel" : "Close");
  const form = make(
    "form",
    { method: "dialog" },
    make("h2", {}, title),
    make("div", { className: "stack" }, ...body),
    make("div", { className: "toolbar" }, ...buttons, cancel),
  );
  const dialog = make("dialog", { className: manner, ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
