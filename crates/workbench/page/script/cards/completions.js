/** @import { Edit } from "../types.js" */
import { fill, make } from "../dom.js";

const MOST_SHOWN = 60;

/** The list of words that can come next, under the caret. */
export class Completions {
  element = make("ul", { id: "completions", role: "listbox", hidden: true });
  /** @type {Edit[]} */
  #edits = [];
  #current = 0;
  /** Enter makes a new line, unless the arrow keys have been used to pick a word. */
  #isPicked = false;
  #onAccept;

  /** @param {(edit: Edit) => void} onAccept */
  constructor(onAccept) {
    this.#onAccept = onAccept;
  }

  /**
   * @param {Edit[]} edits
   * @param {{ left: number, bottom: number }} place
   */
  show(edits, place) {
    this.#edits = edits.slice(0, MOST_SHOWN);
    this.#current = 0;
    this.#isPicked = false;
    this.#draw();
    const room = (this.element.parentElement?.clientWidth ?? 0) - this.element.offsetWidth - 8;
    this.element.style.left = `${Math.min(place.left - 12, room)}px`;
    this.element.style.top = `${place.bottom + 6}px`;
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
    if (key === "Shift") return false;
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
      return make("li", { role: "option", ariaSelected: String(index === this.#current), onmousedown }, edit.text);
    });
    fill(this.element, ...items);
    this.element.hidden = items.length === 0;
  }
}
