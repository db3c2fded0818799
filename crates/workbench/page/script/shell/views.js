import { make } from "../dom.js";
import { set } from "../set.js";
import { remember, remembered } from "./address.js";

export { remember, remembered };

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {HTMLElement} element It fills the window under the bar.
 * @property {() => unknown} [show] Called on entering the view, and whenever the set changes while it is shown.
 * @property {() => unknown} [hide]
 */

/** @type {{ view: View, tab: HTMLElement }[]} */
const views = [];
/** @type {View | undefined} */
let shown;

export const navigation = make("nav", { ariaLabel: "Views" });

export function shownView() {
  return shown?.id ?? "";
}

/** @param {View} view */
export function addView(view) {
  const title = `Alt+${views.length + 1}`;
  const tab = make("button", { title, onclick: () => showView(view.id) }, view.title);
  views.push({ view, tab });
  navigation.append(tab);
  Object.assign(view.element, { hidden: true, tabIndex: -1, ariaLabel: view.title });
  document.body.append(view.element);
}

/** @param {string | null} id Any other than a view's stands for the first. */
export async function showView(id) {
  const wanted = (views.find(({ view }) => view.id === id) ?? views[0])?.view;
  if (!wanted || wanted === shown) return;
  const hadFocus = shown?.element.contains(document.activeElement);
  shown?.hide?.();
  shown = wanted;
  for (const { view, tab } of views) {
    view.element.hidden = view !== wanted;
    tab.ariaCurrent = view === wanted ? "page" : null;
  }
  if (hadFocus) wanted.element.focus();
  remember("view", wanted.id);
  await wanted.show?.();
}

set.onChange(() => shown?.show?.());

addEventListener("keydown", (event) => {
  // On a Mac, Option and a digit types a character, such as the brackets of some keyboards.
  const isTyping = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
  const digit = isTyping ? event.key : event.code.replace("Digit", "");
  const wanted = event.altKey && !event.ctrlKey && views[Number(digit) - 1];
  if (!wanted || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  void showView(wanted.view.id);
  wanted.view.element.focus();
});
