/** @import { Child } from "../dom.js" */
/** @import { Listed } from "../types.js" */
import { create } from "../cards/actions.js";
import { openCard } from "../cards/open-card.js";
import { badge, button, empty } from "../controls.js";
import { classes, counted, DOMAINS, fill, keepingFocus, make, symbols } from "../dom.js";
import { set } from "../set.js";
import { remember, remembered } from "../shell/address.js";
import { shownView } from "../shell/views.js";
import { checks } from "../tests/checks.js";
import { editCell } from "./cells.js";
import { costChart } from "./chart.js";
import { setFaults } from "./faults.js";
import { reviewRepairs } from "./repairs.js";
import { Search } from "./search.js";
import { statesOf } from "./states.js";

/** More rows are added as these are scrolled through, so that a large set costs no more to show than a small one. */
const ROWS_AT_ONCE = 100;
const GRAVITY = ["error", "warning", "quiet", "good"];

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(entry: Listed) => Child[]} draw
 * @property {(entry: Listed) => string | number | null} order With null or "", a row comes last either way.
 */

/** By the keys of their fields. @type {Record<string, Column>} */
const COLUMNS = {
  name: { title: "Name", draw: ({ name }) => [make("span", {}, name)], order: ({ name }) => name },
  type: { title: "Type", draw: ({ type }) => [type], order: ({ type }) => type },
  domain: {
    title: "Domain",
    draw: ({ domains }) => domains.map((domain) => make("span", { className: `dotted ${domain}` }, domain)),
    order: ({ domains }) => domains.join(),
  },
  cost: {
    title: "Cost",
    draw: ({ cost }) => symbols(cost),
    order: ({ energy, cost }) => (energy === null ? null : energy + cost.replace(/\[\d+\]/, "").length / 1000),
  },
  might: { title: "Might", draw: ({ might }) => [might?.toString()], order: ({ might }) => might },
  tags: { title: "Tags", draw: ({ tags }) => [tags.join(", ")], order: ({ tags }) => tags.join() },
  text: { title: "Rules text", draw: ({ text }) => symbols(text), order: ({ text }) => text },
  state: {
    title: "State",
    draw: (entry) =>
      statesOf(entry)
        .filter(({ id }) => id !== "no snapshot")
        .map(({ text, tone }) => badge(text, tone)),
    order: (entry) => GRAVITY.indexOf(statesOf(entry)[0]?.tone ?? "good"),
  },
};

export function setView() {
  const table = new SetTable();
  return { id: "set", title: "Set", element: table.element, show: () => table.show() };
}

/** The whole set as a table, which is sorted, searched and edited as a spreadsheet is. */
class SetTable {
  #search = new Search(() => this.#narrow());
  #domain = "";
  #limit = ROWS_AT_ONCE;
  /** @type {Listed[]} */
  #shown = [];
  #isEditing = false;
  #head = make("tr", {});
  #body = make("tbody", {});
  #table = make(
    "table",
    { id: "set-table", className: "data", role: "grid", ariaLabel: "The set" },
    make("thead", {}, this.#head),
    this.#body,
  );
  #foot = make("div", { id: "set-foot" });
  #chart = make("div", { id: "chart", role: "img", ariaLabel: "Energy costs by domain" });
  #legend = make("div", { id: "legend", role: "group", ariaLabel: "Show one domain" });
  #totals = make("p", { id: "totals", className: "quiet", role: "status" });

  constructor() {
    const tools = make(
      "div",
      { className: "toolbar" },
      this.#search.field,
      this.#search.filter,
      button("Repairs…", reviewRepairs),
    );
    const left = make(
      "div",
      { className: "stack grow" },
      make("div", {}, make("h2", {}, "The set"), this.#totals),
      tools,
      this.#legend,
    );
    const top = make("div", { id: "set-top" }, left, make("figure", {}, make("h3", {}, "Energy costs"), this.#chart));
    this.element = make("main", { id: "set-view", className: "page" }, top, setFaults("full"), this.#table, this.#foot);
    this.#body.onkeydown = (event) => this.#press(event);
    this.#body.addEventListener(
      "focusin",
      ({ target }) => target instanceof HTMLTableCellElement && this.#stopAt(target),
    );
    checks.onChange((isFinished) => isFinished && shownView() === "set" && this.#draw());
    const onNear = (/** @type {IntersectionObserverEntry[]} */ seen) => seen.at(-1)?.isIntersecting && this.#extend();
    new IntersectionObserver(onNear, { root: this.element, rootMargin: "800px" }).observe(this.#foot);
  }

  show() {
    this.#draw();
    void checks.resume();
  }

  #narrow() {
    this.#limit = ROWS_AT_ONCE;
    this.#draw();
  }

  #extend() {
    this.#body.append(...this.#shown.slice(this.#limit, this.#limit + ROWS_AT_ONCE).map((it) => this.#row(it)));
    this.#limit += ROWS_AT_ONCE;
  }

  #draw() {
    if (this.#isEditing) return;
    const { entries } = set.overview;
    const [, minus, sortedBy = "name"] = /^(-?)(\w+)$/.exec(remembered("sort") ?? "") ?? [];
    const found = this.#search.among(entries).filter(({ domains }) => !this.#domain || domains.includes(this.#domain));
    this.#shown = sorted(found, COLUMNS[sortedBy], minus ? -1 : 1);
    const headings = Object.entries(COLUMNS).map(([key, { title }]) => {
      const sort = () => {
        remember("sort", key === sortedBy && !minus ? `-${key}` : key);
        this.#narrow();
      };
      const ariaSort = key !== sortedBy ? null : minus ? "descending" : "ascending";
      return make("th", { className: key, ariaSort }, button(title, sort, "plain"));
    });
    keepingFocus(this.element, () => {
      fill(this.#head, ...headings);
      fill(this.#body, ...this.#shown.slice(0, this.#limit).map((entry) => this.#row(entry)));
      fill(this.#legend, ...Object.values(DOMAINS).map((domain) => this.#domainButton(domain)));
    });
    if (!this.#body.contains(document.activeElement)) this.#stopAt(this.#body.querySelector("td"));
    fill(this.#chart, ...costChart(found));
    this.#totals.textContent = totals(found, entries.length);
    this.#table.hidden = found.length === 0;
    const start =
      entries.length === 0 &&
      empty(
        "The set is empty",
        button("Write a card", () => create("card"), "primary"),
      );
    fill(this.#foot, start || (found.length === 0 && empty("Nothing matches")));
  }

  /** @param {string} domain */
  #domainButton(domain) {
    const toggle = () => {
      this.#domain = this.#domain === domain ? "" : domain;
      this.#narrow();
    };
    return Object.assign(button(domain, toggle, classes("domain", domain)), {
      ariaPressed: String(this.#domain === domain),
    });
  }

  /** @param {Listed} entry */
  #row(entry) {
    const cells = Object.entries(COLUMNS).map(([key, { draw }]) => {
      const cell = make("td", { className: key, tabIndex: -1 }, ...draw(entry));
      cell.dataset.focus = `${key} ${entry.key}`;
      if (key === "name" || key === "state") cell.onclick = () => openCard.show({ key: entry.key });
      else cell.ondblclick = () => this.#edit(cell, entry, key);
      return cell;
    });
    return make("tr", {}, ...cells);
  }

  /**
   * @param {HTMLElement} cell
   * @param {Listed} entry
   * @param {string} key
   */
  async #edit(cell, entry, key) {
    if (this.#isEditing) return;
    this.#isEditing = true;
    try {
      await editCell(cell, entry, key);
    } finally {
      this.#isEditing = false;
      this.#draw();
    }
  }

  /** @param {HTMLElement | null} cell The one at which Tab enters the table. */
  #stopAt(cell) {
    for (const other of this.#body.querySelectorAll('[tabindex="0"]')) other.setAttribute("tabindex", "-1");
    if (cell) cell.tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target: cell, key } = event;
    if (!(cell instanceof HTMLTableCellElement && cell.parentElement instanceof HTMLTableRowElement)) return;
    const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const [down, across] = Object.entries(moves).find(([name]) => name === key)?.[1] ?? [];
    if (key === "Enter" || key === "F2") {
      cell.dispatchEvent(new MouseEvent(cell.onclick ? "click" : "dblclick"));
    } else if (down !== undefined && across !== undefined) {
      const cells = [...(this.#body.rows[cell.parentElement.sectionRowIndex + down]?.cells ?? [])];
      const ahead = across < 0 ? cells.slice(0, cell.cellIndex).reverse() : cells.slice(cell.cellIndex + across);
      ahead.find(({ offsetParent }) => offsetParent)?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}

/**
 * @param {Listed[]} entries
 * @param {Column | undefined} column
 * @param {number} direction
 */
function sorted(entries, column, direction) {
  const words = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
  const keyed = entries.map((entry) => ({ entry, by: column?.order(entry) ?? "" }));
  keyed.sort(({ by: one }, { by: other }) => {
    if (one === "" || other === "") return Number(one === "") - Number(other === "");
    return direction * (typeof one === "number" ? one - Number(other) : words.compare(one, String(other)));
  });
  return keyed.map(({ entry }) => entry);
}

/**
 * @param {Listed[]} found
 * @param {number} all
 */
function totals(found, all) {
  if (found.length < all) return `${found.length} of ${all}`;
  /** @type {(noun: string, ...kinds: string[]) => string[]} */
  const part = (noun, ...kinds) => {
    const { length } = found.filter(({ kind }) => kinds.includes(kind));
    return length > 0 ? [counted(length, noun)] : [];
  };
  const parts = [
    part("card", "card"),
    part("token", "token"),
    part("mechanic", "keyword", "counter", "status", "action"),
  ];
  return all === 0 ? "" : `${parts.flat().join(", ")}. Click a name to open it, or double-click a cell to change it.`;
}
