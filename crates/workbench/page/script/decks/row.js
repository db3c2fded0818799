/** @import { Child } from "../dom.js" */
/** @import { DeckCard, DeckPile } from "../types.js" */
import { pictureOf } from "../api.js";
import { icon } from "../controls.js";
import { classes, make, symbols } from "../dom.js";
import { choose } from "../notices.js";

/** @typedef {(card: string, pile: DeckPile, adds: boolean) => Promise<unknown>} Change */

/**
 * A card on one line. Its name shows its picture.
 * @param {DeckCard} card
 * @param {Child} detail
 * @param {Child[]} controls
 */
export function cardRow({ name, cost, domains }, detail, ...controls) {
  const onclick = async () =>
    choose(name, [make("img", { className: "deck-picture", src: await pictureOf("card", name), alt: name })], []);
  const words = make("div", { className: "grow" }, make("button", { className: "link", onclick }, name), detail);
  return make(
    "li",
    { className: classes("deck-row", domains[0]) },
    words,
    make("span", { className: "cost" }, ...symbols(cost)),
    ...controls,
  );
}

/**
 * A button for one copy more or less. Unlike most buttons, it takes quick clicks.
 * @param {string} card
 * @param {DeckPile} pile
 * @param {boolean} adds
 * @param {Change} change
 * @param {string} place Tells it from the other buttons for that card.
 */
export function copyButton(card, pile, adds, change, place) {
  const label = `${adds ? "Add" : "Remove"} ${card}`;
  const element = make(
    "button",
    { className: "plain icon", title: label, ariaLabel: label },
    icon(adds ? "plus" : "minus"),
  );
  element.onclick = () => change(card, pile, adds);
  element.dataset.focus = `${place} ${label}`;
  return element;
}
