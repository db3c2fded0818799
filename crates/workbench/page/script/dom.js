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

/** @param {string} text */
export function capitalized(text) {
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

/**
 * Text with its bracketed symbols and keywords drawn.
 * @param {string} text
 * @returns {Child[]}
 */
export function symbols(text) {
  return text.split(/\[([^[\]]+)\]/).map((part, index) => {
    if (index % 2 === 0) return part;
    const className = part.length > 2 ? "keyword" : classes("symbol", DOMAINS[part] ?? "plain");
    return make("span", { className }, part);
  });
}

/**
 * A line of the test language, with its quoted names in bold.
 * @param {string} text
 */
export function phrase(text) {
  return text.split(/"([^"]*)"/).flatMap((part, index) => (index % 2 ? make("b", {}, part) : symbols(part)));
}
