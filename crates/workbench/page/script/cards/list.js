/** @import { Listed } from "../types.js" */
import { button, icon, menu, moveFocus } from "../controls.js";
import { classes, counted, fill, keepingFocus, make } from "../dom.js";
import { Search } from "../set/search.js";
import { statesOf } from "../set/states.js";
import { set } from "../set.js";
import { checks } from "../tests/checks.js";
import { KINDS } from "./fields.js";
import { openCard } from "./open-card.js";
import { titleOf, unsaved } from "./unsaved.js";

/** The list of everything in the set. Tab stops at it once, and the arrow keys move within it. */
export class CardList {
  search = new Search(() => this.#draw());
  #list = make("ul", { id: "cards", ariaLabel: "The set" });
  #count = make("span", { className: "quiet" });
  /** Rows are made again only when they change. @type {Map<string, { row: HTMLElement, state: string }>} */
  #rows = new Map();
  #onOpen;

  /**
   * @param {(key: string) => unknown} onOpen
   * @param {(kind: string) => unknown} onNew
   */
  constructor(onOpen, onNew) {
    this.#onOpen = onOpen;
    const kinds = Object.entries(KINDS).map(([kind, [title, meaning]]) =>
      button([title, make("small", {}, meaning)], () => onNew(kind)),
    );
    const others = menu(icon("down"), ...kinds);
    Object.assign(others.firstElementChild ?? {}, { ariaLabel: "New token or mechanic", className: "primary" });
    const adding = make(
      "div",
      { className: "joined" },
      button([icon("plus"), " New card"], () => onNew("card"), "primary grow"),
      others,
    );
    const narrowing = make("div", { className: "row filter" }, this.search.filter, this.#count);
    this.element = make("aside", { id: "list" }, adding, this.search.field, narrowing, this.#list);

    const buttons = () => [...this.#list.querySelectorAll("button")];
    this.#list.onkeydown = (event) => {
      const key = moveFocus(event, buttons())?.dataset.focus;
      if (key) return openCard.open({ key }, { isPassing: true });
    };
    this.search.field.onkeydown = (event) => {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      buttons()[0]?.focus();
      buttons()[0]?.click();
    };
    set.onChange(() => this.#draw());
    unsaved.onChange(() => this.#draw());
    checks.onChange((isFinished) => isFinished && this.#draw());
    let { id } = openCard;
    openCard.onChange(() => {
      if (id === openCard.id) return;
      id = openCard.id;
      this.#draw();
      this.reveal();
    });
  }

  reveal() {
    this.#list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { entries } = set.overview;
    const edited = new Set(unsaved.ids());
    const listed = new Set(entries.map(({ key }) => key));
    const shown = this.search.among(entries);
    const isNew = openCard.isOpen && openCard.draft.key === null;
    const loose = [...new Set([...edited, ...(isNew ? [openCard.id ?? ""] : [])])].filter((id) => !listed.has(id));
    const before = this.#rows;
    this.#rows = new Map();
    const rows = [...loose.map(looseEntry), ...shown].map((entry) => {
      const { key, name, type, domains, energy } = entry;
      const isEdited = edited.has(key);
      const [standing] = "kind" in entry ? statesOf(/** @type {Listed} */ (entry)) : [];
      const state = JSON.stringify([name, type, domains, energy, isEdited, standing]);
      const known = before.get(key);
      const row = known?.state === state ? known.row : this.#row(entry, isEdited, standing);
      this.#rows.set(key, { row, state });
      return row;
    });
    const none = entries.length > 0 && shown.length === 0 && make("li", { className: "quiet" }, "Nothing matches.");
    const isSame =
      !none && rows.length === this.#list.children.length && rows.every((row, at) => row === this.#list.children[at]);
    if (!isSame) keepingFocus(this.#list, () => fill(this.#list, ...rows, none));
    const buttons = [...this.#list.querySelectorAll("button")];
    const current = buttons.find(({ dataset }) => dataset.focus === openCard.id);
    for (const it of buttons) {
      it.ariaCurrent = it === current ? "true" : null;
      it.tabIndex = it === (current ?? buttons[0]) ? 0 : -1;
    }
    const cards = counted(entries.filter(({ kind }) => kind === "card").length, "card");
    this.#count.textContent = shown.length === entries.length ? cards : `${shown.length} of ${entries.length}`;
  }

  /**
   * @param {ReturnType<typeof looseEntry>} entry
   * @param {boolean} isEdited
   * @param {{ text: string, tone: string } | undefined} state
   */
  #row(entry, isEdited, state) {
    const dot = isEdited && make("span", { className: "dot", title: "Not saved", role: "img", ariaLabel: "Not saved" });
    const element = make(
      "button",
      { className: "entry", title: entry.name, onclick: () => this.#onOpen(entry.key) },
      costDisc(entry),
      make("span", { className: "name" }, entry.name),
      dot,
      make("small", {}, entry.type),
      state && make("span", { className: `state ${state.tone}` }, state.text),
    );
    element.dataset.focus = entry.key;
    return make("li", {}, element);
  }
}

/**
 * A draft that is in no file.
 * @param {string} key
 * @returns {Pick<Listed, "key" | "name" | "type" | "domains" | "energy">}
 */
function looseEntry(key) {
  const draft = unsaved.get(key)?.draft ?? openCard.draft;
  return { key, name: titleOf(draft), type: "Not saved", domains: [], energy: null };
}

/** @param {Pick<Listed, "domains" | "energy">} entry */
function costDisc({ domains: [first, second], energy }) {
  const className = classes("disc", first, second && `and-${second}`, !first && energy === null && "hollow");
  return make("span", { className }, energy?.toString());
}
