// Everything on the page is built here, from nodes and never from markup, so card text stays text.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * A message as a sentence. It may begin with a file's name or with "rift", whose letters stay as they are.
 * @param {string} text
 */
export function capitalized(text) {
  if (/^(rift\b|\S+[./]\p{L})/u.test(text)) return text;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {(string | null | undefined | false)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {Record<string, string>} */
export const DOMAINS = { R: "Fury", G: "Calm", B: "Mind", O: "Body", P: "Chaos", Y: "Order" };

/** @type {Record<string, string>} */
const MEANINGS = { M: "Might", E: "Exhaust", C: "Power of the card's domain", A: "Power of any domain" };

/**
 * Text with its bracketed symbols and keywords drawn.
 * @param {string} text
 * @returns {Child[]}
 */
export function symbols(text) {
  return text.split(/\[([^[\]]+)\]/).map((part, index) => {
    if (index % 2 === 0) return part;
    const className = part.length > 2 ? "keyword" : classes("symbol", DOMAINS[part] ?? "plain");
    const meaning = DOMAINS[part] ? `${DOMAINS[part]} Power` : /^\d+$/.test(part) ? "Energy" : MEANINGS[part];
    return make("span", { className, ...(meaning && { title: meaning }) }, part);
  });
}

/**
 * A line of the test language, with its quoted names in bold.
 * @param {string} text
 */
export function phrase(text) {
  return text.split(/"([^"]*)"/).flatMap((part, index) => (index % 2 ? make("b", {}, part) : symbols(part)));
}

/**
 * Redraws part of the page, and gives the focus back to what stands for the element that had it: the one with the same
 * `data-focus`, or else the button with the same words.
 * @param {HTMLElement} part
 * @param {() => void} redraw
 */
export function keepingFocus(part, redraw) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && part.contains(focused);
  redraw();
  if (!hadFocus || focused === document.activeElement) return;
  /** @param {HTMLElement} element */
  const nameOf = (element) => element.dataset.focus ?? element.textContent;
  const candidates = [...part.querySelectorAll("button, [data-focus]")].filter((it) => it instanceof HTMLElement);
  const heir = candidates.find((it) => nameOf(it) === nameOf(focused)) ?? part.closest("main");
  heir?.focus({ preventScroll: true });
}

/**
 * Lets the left and right arrows move the focus along a row of buttons, at which Tab stops once.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} buttons
 */
export function moveAlong(event, buttons) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const next = buttons.at((buttons.findIndex((it) => it.matches(":focus")) + step) % buttons.length);
  for (const it of buttons) it.tabIndex = it === next ? 0 : -1;
  next?.focus();
}
