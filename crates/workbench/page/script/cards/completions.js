/** @import { Edit } from "../types.js" */
import { fill, make } from "../dom.js";

const MOST_SHOWN = 60;
const GAP_PIXELS = 6;
let lists = 0;

/** The list of words that can come next, under the caret. */
export class Completions {
  element = make("ul", { id: `completions-${++lists}`, className: "completions", role: "listbox", hidden: true });
  /** @type {Edit[]} */
  #edits = [];
  #current = 0;
  /** Enter makes a new line, unless the arrow keys have been used to pick a word. */
  #isPicked = false;
  #field;
  #onAccept;

  /**
   * @param {HTMLElement} field
   * @param {(edit: Edit) => void} onAccept
   */
  constructor(field, onAccept) {
    this.#field = field;
    this.#onAccept = onAccept;
    field.ariaAutoComplete = "list";
    field.setAttribute("aria-controls", this.element.id);
  }

  /**
   * @param {Edit[]} edits
   * @param {DOMRect} word Where it is in the window.
   */
  show(edits, word) {
    this.#edits = edits.slice(0, MOST_SHOWN);
    this.#current = 0;
    this.#isPicked = false;
    this.#draw();
    const { offsetWidth, offsetHeight, style } = this.element;
    const fitsBelow = word.bottom + offsetHeight + 2 * GAP_PIXELS < innerHeight;
    style.left = `${Math.min(word.left - 2 * GAP_PIXELS, innerWidth - offsetWidth - GAP_PIXELS)}px`;
    style.top = `${fitsBelow ? word.bottom + GAP_PIXELS : word.top - GAP_PIXELS - offsetHeight}px`;
  }

  hide() {
    this.#edits = [];
    this.#draw();
  }

  /**
   * Whether the key was meant for the list.
   * @param {string} key
   */
  takes(key) {
    const edit = this.#edits[this.#current];
    if (!edit) return false;
    if (key === "ArrowDown" || key === "ArrowUp") {
      this.#current = (this.#current + (key === "ArrowDown" ? 1 : this.#edits.length - 1)) % this.#edits.length;
      this.#isPicked = true;
      this.#draw();
      this.element.children[this.#current]?.scrollIntoView({ block: "nearest" });
      return true;
    }
    this.hide();
    const isAccepted = key === "Tab" || (key === "Enter" && this.#isPicked);
    if (isAccepted) this.#onAccept(edit);
    return isAccepted || key === "Escape";
  }

  #draw() {
    const items = this.#edits.map((edit, index) => {
      /** @param {Event} event */
      const onmousedown = (event) => {
        event.preventDefault();
        this.hide();
        this.#onAccept(edit);
      };
      const [id, ariaSelected] = [`${this.element.id}-${index}`, String(index === this.#current)];
      return make("li", { id, role: "option", ariaSelected, onmousedown }, edit.text);
    });
    fill(this.element, ...items);
    this.element.hidden = items.length === 0;
    this.#field.setAttribute("aria-activedescendant", items[this.#current]?.id ?? "");
  }
}
