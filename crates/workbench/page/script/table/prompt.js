/** @import { Piece, Prompt, PromptOption } from "../types.js" */
/** @import { Offers } from "./pieces.js" */
import { classes, make } from "../dom.js";
import { words } from "./reader.js";

/** A longer list of options gets a field to search it with. */
const MOST_UNSEARCHED = 14;
const MOST_NUMBERED = 9;

let showsFurther = false;

/**
 * A button that a key presses too.
 * @param {string} key
 * @param {string} className
 * @param {() => unknown} onclick
 * @param {import("../dom.js").Child[]} label
 */
export function keyed(key, className, onclick, ...label) {
  const element = make(
    "button",
    { className, onclick },
    make("kbd", { ariaHidden: "true" }, key.toUpperCase()),
    make("span", {}, ...label),
  );
  element.dataset.key = key;
  return element;
}

/**
 * A question with its options, and what a click on a piece then does.
 * @param {Prompt} prompt
 * @param {(option: number) => unknown} answer
 * @param {string} movingOnKey
 * @returns {{ options: HTMLElement[], offers: Offers }}
 */
export function asking(prompt, answer, movingOnKey) {
  const all = [...prompt.options, ...prompt.further];
  const buttons = all.map((option, index) => {
    const isListed = index < prompt.options.length;
    const key = option.movesOn ? movingOnKey : isListed && index < MOST_NUMBERED ? String(index + 1) : "";
    const className = classes(isListed ? "option" : "further", option.movesOn && "moves-on");
    return keyed(key, className, () => answer(index), ...words(option.label));
  });
  /** @type {(test: (option: PromptOption, index: number) => boolean) => HTMLButtonElement[]} */
  const where = (test) => buttons.filter((_, index) => all[index] && test(all[index], index));
  const listed = where((option, index) => index < prompt.options.length && !option.movesOn);
  const further = buttons.slice(prompt.options.length);
  const byHand = make(
    "details",
    { className: "by-hand", open: showsFurther },
    make("summary", {}, "Pay by hand"),
    make("div", { className: "options" }, ...further),
  );
  byHand.ontoggle = () => (showsFurther = byHand.open);

  /** @param {Piece} piece */
  const click = (piece) => {
    const own = where((option) => option.pieces.includes(piece.id));
    const isFurther = own.every((button) => further.includes(button));
    if (own.length === 0 || (isFurther && !byHand.open)) return null;
    if (own.length === 1) return () => own[0]?.click();
    return () => {
      for (const button of buttons) button.classList.toggle("singled", own.includes(button));
      own[0]?.focus();
    };
  };
  const options = [
    ...(listed.length > MOST_UNSEARCHED ? [search(listed)] : []),
    make("div", { className: "options" }, ...listed),
    ...where((option) => option.movesOn),
    byHand,
  ];
  return { options, offers: { click, isPicked: (piece) => prompt.picked.includes(piece.id) } };
}

/** @param {HTMLElement[]} buttons */
function search(buttons) {
  const input = make("input", { type: "search", placeholder: "Find an option", ariaLabel: "Find an option" });
  input.oninput = () => {
    for (const button of buttons) button.hidden = !button.textContent.toLowerCase().includes(input.value.toLowerCase());
  };
  return input;
}
