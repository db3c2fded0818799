/** @import { Edit, Extent, Problem } from "../types.js" */

import { make } from "../dom.js";
import { locate, paint } from "./backdrop.js";
import { Completions } from "./completions.js";

/** The field in which a card is written. */
export class Editor {
  #source = make("textarea", { id: "source", spellcheck: false, ariaLabel: "The card and its tests" });
  #backdrop = make("pre", { id: "backdrop", ariaHidden: "true" });
  #completions = new Completions((edit) => this.apply(edit));
  #isApplying = false;
  #complete;
  element = make(
    "div",
    { id: "editor" },
    make("div", { id: "sheet" }, this.#backdrop, this.#source, this.#completions.element),
  );

  /**
   * @param {(text: string) => void} onChange
   * @param {(offset: number) => Promise<Edit[]>} complete
   */
  constructor(onChange, complete) {
    this.#complete = complete;
    this.#source.addEventListener("input", (event) => {
      paint(this.#backdrop, this.#source.value, []);
      onChange(this.#source.value);
      const typed = event instanceof InputEvent && !this.#isApplying && event.data;
      if (typed && /^[\p{L}["]$/u.test(typed)) void this.#suggest();
    });
    this.#source.onkeydown = (event) => this.#press(event);
    this.#source.onblur = this.#source.onmousedown = () => this.#completions.hide();
  }

  /** @param {{ text: string, readOnly: boolean }} draft */
  load({ text, readOnly }) {
    this.#source.value = text;
    this.#source.readOnly = readOnly;
    this.#source.setSelectionRange(0, 0);
    this.underline([]);
  }

  /** @param {Problem[]} problems */
  underline(problems) {
    paint(this.#backdrop, this.#source.value, problems);
  }

  /** @param {Extent} extent */
  select({ start, end }) {
    this.#source.focus({ preventScroll: true });
    this.#source.setSelectionRange(start, end);
    const frame = this.element;
    const { bottom } = locate(this.#backdrop, start);
    const isVisible = bottom > frame.scrollTop && bottom < frame.scrollTop + frame.clientHeight;
    if (!isVisible) frame.scrollTop = bottom - frame.clientHeight / 2;
  }

  /** @param {Edit} edit */
  apply(edit) {
    this.select(edit);
    this.#isApplying = true;
    // This is the only way to change a field that the browser's undo knows of. It needs the field to be in view.
    if (!(document.activeElement === this.#source && document.execCommand("insertText", false, edit.text))) {
      this.#source.setRangeText(edit.text, edit.start, edit.end, "end");
      this.#source.dispatchEvent(new Event("input"));
    }
    this.#isApplying = false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.#source.readOnly || event.isComposing) return;
    const { value, selectionStart: start, selectionEnd: end } = this.#source;
    if (this.#completions.takes(event.key)) {
      event.preventDefault();
    } else if (event.key === " " && event.ctrlKey) {
      event.preventDefault();
      void this.#suggest();
    } else if (event.key === "Enter") {
      event.preventDefault();
      const line = value.slice(0, start).split("\n").at(-1) ?? "";
      const opens = /^(card|token|keyword|test) |:$/.test(line);
      const indent = line.trim() ? (/^\s*/.exec(line)?.[0] ?? "") + (opens ? "  " : "") : "";
      this.apply({ start, end, text: `\n${indent}` });
    }
  }

  async #suggest() {
    const { value, selectionStart: offset } = this.#source;
    const edits = await this.#complete(offset);
    if (value !== this.#source.value || offset !== this.#source.selectionStart) return;
    const useful = edits.filter(({ start, end, text }) => value.slice(start, end) !== text);
    this.#completions.show(useful, locate(this.#backdrop, useful[0]?.start ?? offset));
  }
}
