/** @import { LogLine } from "../types.js" */
import { moveFocus } from "../controls.js";
import { make } from "../dom.js";
import { words } from "./reader.js";

/** What has happened. Lines that stay the same are left alone, so that it can be read while the game goes on. */
export class Log {
  element = make("ol", { className: "log", tabIndex: 0, ariaLabel: "What has happened" });
  /** @type {string[]} */
  #shown = [];
  #read = 0;
  #follows = true;

  constructor() {
    this.element.ariaLive = "polite";
    new ResizeObserver(() => this.#follow()).observe(this.element);
    // Someone who scrolls back is left there until they next act.
    for (const input of ["wheel", "touchmove", "focusin"])
      this.element.addEventListener(input, () => (this.#follows = false), { passive: true });
    this.element.onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      this.#follows ||= scrollHeight - scrollTop - clientHeight < 1;
    };
    this.element.onkeydown = (event) => {
      const lines = [...this.element.querySelectorAll("li")];
      if (event.target !== this.element || event.key !== "ArrowUp") return void moveFocus(event, lines);
      event.preventDefault();
      lines.at(-1)?.focus();
    };
  }

  /** From now on only later lines stand out. */
  markRead() {
    this.#read = this.#shown.length;
    this.#follows = true;
  }

  #follow() {
    if (this.#follows) this.element.scrollTop = this.element.scrollHeight;
  }

  /**
   * Returns how many lines are new.
   * @param {LogLine[]} lines
   */
  show(lines) {
    const keys = lines.map((line) => JSON.stringify(line));
    const differs = keys.findIndex((key, index) => key !== this.#shown[index]);
    const same = differs < 0 ? keys.length : differs;
    const { element } = this;
    while (element.childElementCount > same) element.lastChild?.remove();
    for (const { level, text } of lines.slice(same))
      element.append(make("li", { className: level, tabIndex: -1 }, ...words(text)));
    this.#shown = keys;
    this.#read = Math.min(this.#read, same);
    for (const [index, line] of [...element.children].entries()) line.classList.toggle("fresh", index >= this.#read);
    this.#follow();
    return lines.length - same;
  }
}
