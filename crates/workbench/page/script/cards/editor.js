/** @import { Edit, Extent } from "../types.js" */
/** @import { Mark } from "./backdrop.js" */
import { make } from "../dom.js";
import { locate, paint } from "./backdrop.js";
import { Completions } from "./completions.js";
import { applied, editBetween } from "./edits.js";

/** A field whose text is coloured and underlined, and which offers the words that can come next. */
export class Editor {
  field = make("textarea", { spellcheck: false, autocapitalize: "off" });
  backdrop = make("pre", { className: "backdrop", ariaHidden: "true" });
  #completions = new Completions(this.field, (edit) => this.apply(edit));
  #sheet = make("div", { className: "sheet" }, this.backdrop, this.field);
  element = make("div", { className: "editor" }, this.#sheet, this.#completions.element);
  #text = "";
  /** @type {Mark[]} */
  #marks = [];
  #options;

  /**
   * @param {object} options
   * @param {(text: string) => unknown} options.onChange
   * @param {(text: string, offset: number) => Promise<Edit[]>} [options.complete]
   * @param {(line: string) => string} [options.indentAfter]
   */
  constructor(options) {
    this.#options = options;
    this.field.oninput = (event) => {
      this.#follow();
      const typed = event instanceof InputEvent && event.inputType === "insertText" && event.data;
      if (typed && /^[\p{L}["]$/u.test(typed)) void this.#suggest();
      return options.onChange(this.#text);
    };
    this.field.onkeydown = (event) => this.#press(event);
    this.field.onblur = this.field.onmousedown = this.field.onwheel = () => this.#completions.hide();
    this.#follow();
  }

  /** @param {string} text The caret goes to the end of what has changed. */
  show(text) {
    if (text === this.#text) return;
    const edit = editBetween(this.#text, text);
    this.field.value = text;
    this.field.setSelectionRange(edit.start + edit.text.length, edit.start + edit.text.length);
    this.#completions.hide();
    this.#follow();
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#marks = marks;
    paint(this.backdrop, this.#text, marks);
  }

  /** @param {Extent} extent */
  select({ start, end }) {
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(start, end);
    const [word, frame] = [locate(this.backdrop, start), this.element.getBoundingClientRect()];
    const isInView = word.top > frame.top && word.bottom < frame.bottom;
    if (!isInView) this.element.scrollTop += word.top - frame.top - frame.height / 2;
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text It replaces what is selected. */
  insert(text) {
    this.apply({ start: this.field.selectionStart, end: this.field.selectionEnd, text });
  }

  /** @param {Edit} edit */
  apply(edit) {
    this.show(applied(this.#text, edit));
    this.select({ start: edit.start + edit.text.length, end: edit.start + edit.text.length });
    void this.#options.onChange(this.#text);
  }

  /** Moves the marks with the text, until new ones come. */
  #follow() {
    const { start, end, text } = editBetween(this.#text, this.field.value);
    /** @param {number} at */
    const moved = (at) => (at < start ? at : Math.max(at, end) - end + start + text.length);
    this.#text = this.field.value;
    this.mark(this.#marks.map((mark) => ({ ...mark, start: moved(mark.start), end: moved(mark.end) })));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.field.readOnly || event.isComposing) return;
    const { indentAfter } = this.#options;
    if (this.#completions.takes(event.key)) {
      event.preventDefault();
    } else if (event.key === " " && event.ctrlKey) {
      event.preventDefault();
      void this.#suggest();
    } else if (event.key === "Enter" && indentAfter) {
      event.preventDefault();
      this.insert(`\n${indentAfter(this.#text.slice(0, this.field.selectionStart).split("\n").at(-1) ?? "")}`);
    }
  }

  async #suggest() {
    const { value, selectionStart: offset } = this.field;
    const edits = (await this.#options.complete?.(value, offset)) ?? [];
    const hasMovedOn = value !== this.field.value || offset !== this.field.selectionStart;
    if (hasMovedOn || document.activeElement !== this.field) return;
    const useful = edits.filter(({ start, end, text }) => value.slice(start, end) !== text);
    this.#completions.show(useful, locate(this.backdrop, useful[0]?.start ?? offset));
  }
}
