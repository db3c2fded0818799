/** @import { Child } from "./dom.js" */
import { classes, make } from "./dom.js";

/** @typedef {"error" | "warning" | "good" | "info"} Tone */

const SVG = "http://www.w3.org/2000/svg";
const MARGIN_PIXELS = 8;

/** Strokes on a square of 20. */
const ICONS = {
  close: "M5 5l10 10M15 5L5 15",
  down: "M6 8.5l4 4 4-4",
  help: "M7.2 7.4a2.9 2.9 0 1 1 4.3 2.6c-.9.5-1.5 1-1.5 2.2M10 15.4v.1",
  list: "M3 5h14M3 10h14M3 15h14",
  minus: "M4 10h12",
  more: "M4 10h.4M9.8 10h.4M15.6 10h.4",
  plus: "M10 4v12M4 10h12",
  redo: "M13 4l4 4-4 4M17 8H7.5a4 4 0 0 0 0 8H11",
  undo: "M7 4L3 8l4 4M3 8h9.5a4 4 0 0 1 0 8H9",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 20 20");
  picture.ariaHidden = "true";
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return picture;
}

/**
 * A button that takes no second click while it is still acting on the first. It keeps the focus meanwhile.
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {string} [className]
 */
export function button(label, act, className = "") {
  const element = make("button", { type: "button", className }, ...[label].flat());
  element.onclick = async () => {
    if (element.ariaBusy || element.ariaDisabled === "true") return;
    element.ariaBusy = "true";
    try {
      await act();
    } finally {
      element.ariaBusy = null;
    }
  };
  return element;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} act
 */
export function iconButton(name, label, act) {
  return Object.assign(button(icon(name), act, "plain icon"), { title: label, ariaLabel: label });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.ariaLabel = label;
  return make("label", { className: "field" }, make("span", {}, label), control, hint && make("small", {}, hint));
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 * @param {(value: string) => unknown} [onChange]
 */
export function select(options, chosen, onChange) {
  const items = options.map(([value, label]) => make("option", { value, selected: value === chosen }, label));
  const list = make("select", {}, ...items);
  list.onchange = () => onChange?.(list.value);
  return list;
}

/**
 * @param {Tone} tone
 * @param {Child[]} children
 */
export function notice(tone, ...children) {
  return make("div", { className: `notice ${tone}` }, ...children);
}

/**
 * @param {string} text
 * @param {Tone | "quiet"} [tone]
 */
export function badge(text, tone = "quiet") {
  return make("span", { className: classes("badge", tone) }, text);
}

/**
 * What a view shows when it has nothing to show: why, and what to do.
 * @param {string} title
 * @param {Child[]} children
 */
export function empty(title, ...children) {
  return make("div", { className: "blank" }, make("h2", {}, title), ...children);
}

/**
 * A button that drops a list of buttons, among which the arrow keys move.
 * @param {Child | Child[]} label
 * @param {Child[]} items
 */
export function menu(label, ...items) {
  const list = make("div", { popover: "auto" }, ...items);
  const opener = make("button", { type: "button", popoverTargetElement: list }, ...[label].flat());
  const buttons = () => [...list.querySelectorAll("button")].filter((it) => !it.disabled && it.offsetParent);
  list.addEventListener("beforetoggle", () => {
    const { left, right, bottom } = opener.getBoundingClientRect();
    const opensLeft = left > innerWidth / 2;
    list.style.top = `${bottom + MARGIN_PIXELS / 2}px`;
    list.style.left = opensLeft ? "" : `${left}px`;
    list.style.right = opensLeft ? `${innerWidth - right}px` : "";
    list.style.maxHeight = `${innerHeight - bottom - 2 * MARGIN_PIXELS}px`;
  });
  // Before the item acts, so that a dialog which it opens gives the focus back to the opener.
  list.addEventListener("click", (event) => isInButton(event.target) && list.hidePopover(), { capture: true });
  const element = make("div", { className: "menu" }, opener, list);
  element.onkeydown = (event) => moveFocus(event, buttons());
  return element;
}

/** @param {EventTarget | null} target */
function isInButton(target) {
  return target instanceof Element && target.closest("button") !== null;
}

/**
 * Lets the up and down arrows, Home and End move the focus along a list.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} items
 */
export function moveFocus(event, items) {
  const at = items.findIndex((item) => item.contains(document.activeElement));
  const next = items[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 }[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
  return next;
}

/** How far a long job has come. It is hidden until it is set. */
export class Progress {
  #bar = make("progress", { ariaLabel: "Progress" });
  #text = make("span", {});
  element = make("div", { className: "progress", hidden: true }, this.#bar, this.#text);

  /** @param {() => unknown} [onCancel] */
  constructor(onCancel) {
    if (onCancel) this.element.append(button("Cancel", onCancel, "small"));
  }

  /**
   * @param {number} done
   * @param {number} total
   * @param {string} [text]
   */
  set(done, total, text = `${done} of ${total}`) {
    Object.assign(this.#bar, { max: Math.max(1, total), value: done });
    this.#text.textContent = text;
    this.element.hidden = false;
  }

  hide() {
    this.element.hidden = true;
  }
}
