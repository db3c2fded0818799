/** @import { Listed } from "../types.js" */
import { select } from "../controls.js";
import { make } from "../dom.js";
import { STATES, statesOf } from "./states.js";

/** @type {Record<string, [label: string, kinds: string[]]>} */
const GROUPS = {
  cards: ["Cards", ["card", "face"]],
  tokens: ["Tokens", ["token"]],
  mechanics: ["Mechanics", ["keyword", "counter", "status", "action", "tag"]],
};

/** A state's words, a phrase in quotes, or a word. */
const TERM = new RegExp(`\\b(${Object.keys(STATES).join("|")})s?(?!\\S)|"([^"]*)"?|(\\S+)`, "g");

/**
 * Text without what people type in more than one way: capitals, accents, and the shapes of quotes, dashes and spaces.
 * @param {string} text
 */
export function folded(text) {
  const bare = text
    .replace(/[‘’ʼ´`]/g, "'")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase();
  return bare
    .replace(/[“”„]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/\s+/g, " ");
}

/** @type {WeakMap<Listed, string>} */
const texts = new WeakMap();

/** @param {Listed} entry */
function textOf(entry) {
  const { name, type, domains, tags, cost, text } = entry;
  const all = texts.get(entry) ?? ` ${[name, type, ...domains, ...tags, cost, text].map(folded).join(" \n ")} `;
  texts.set(entry, all);
  return all;
}

/** The field and the list by which the set is narrowed down. */
export class Search {
  field = make("input", { type: "search", className: "search", placeholder: "Search", ariaLabel: "Search the set" });

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    /** @type {[string, string][]} */
    const groups = Object.entries(GROUPS).map(([id, [label]]) => [id, label]);
    this.filter = select([["", "Everything"], ...groups, ...Object.entries(STATES)], "", onChange);
    this.filter.ariaLabel = "Show";
    this.field.oninput = onChange;
  }

  /** @param {Listed[]} entries */
  among(entries) {
    const terms = [...folded(this.field.value).matchAll(TERM)];
    const { value: filter } = this.filter;
    return entries.filter((entry) => {
      const has = (/** @type {string} */ state) => statesOf(entry).some(({ id }) => id === state);
      const isShown = !filter || (GROUPS[filter]?.[1].includes(entry.kind) ?? has(filter));
      /** @param {RegExpExecArray} term */
      const matches = ([typed, state, phrase, word]) =>
        state ? has(state) || textOf(entry).includes(` ${typed}`) : textOf(entry).includes(phrase ?? word ?? "");
      return isShown && terms.every(matches);
    });
  }
}
