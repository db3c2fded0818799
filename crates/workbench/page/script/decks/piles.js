/** @import { DeckCard, DeckPile, DeckView } from "../types.js" */
/** @import { Change } from "./row.js" */
import { badge, notice } from "../controls.js";
import { capitalized, make } from "../dom.js";
import { cardRow, copyButton } from "./row.js";

/** What each is called, and how many cards it needs. One that needs none is shown only if it has any. */
const PILES = /** @type {const} */ ({
  legend: ["Legend", 1],
  additionalLegends: ["Additional legends", 0],
  champion: ["Chosen Champion", 1],
  main: ["Rest of the Main Deck", 39],
  battlefields: ["Battlefields", 3],
  runes: ["Runes", 12],
  sideboard: ["Sideboard", 0],
});
/** The last column of the curve has every dearer card too. */
const DEAREST = 7;

/**
 * @param {DeckView} view
 * @param {Map<string, DeckCard>} cards
 * @param {Change} change
 */
export function piles(view, cards, change) {
  return view.piles.map(([pile, copies]) => {
    const [title, needed] = PILES[pile];
    const total = copies.reduce((sum, [, count]) => sum + count, 0);
    const known = copies.flatMap(([name, count]) => {
      const card = cards.get(name);
      return card ? [{ card, count }] : [];
    });
    known.sort((a, b) => (a.card.energy ?? 0) - (b.card.energy ?? 0) || a.card.name.localeCompare(b.card.name));
    const rows = known.map(({ card, count }) => row(view, pile, card, count, change));
    const size = total < needed ? badge(`${total} of ${needed}`, "warning") : total > 1 && badge(`${total}`);
    return (
      total + needed > 0 &&
      make("section", { ariaLabel: title }, make("h3", { className: "row" }, title, size), make("ul", {}, ...rows))
    );
  });
}

/**
 * @param {DeckView} view
 * @param {DeckPile} pile
 * @param {DeckCard} card
 * @param {number} count
 * @param {Change} change
 */
function row(view, pile, card, count, change) {
  const { name } = card;
  const problem = view.problems.find((it) => it.card === name);
  const canBeChosen = pile === "main" && view.champions.includes(name);
  const onclick = () => change(name, "champion", true);
  const more = copyButton(name, pile, true, change, pile);
  more.disabled = pile === "legend" || pile === "champion";
  return cardRow(
    card,
    problem && make("small", { className: problem.isError ? "error" : "warning" }, capitalized(problem.message)),
    canBeChosen && make("button", { className: "small", title: "Make it the Chosen Champion", onclick }, "Choose"),
    copyButton(name, pile, false, change, pile),
    make("b", { className: "copies" }, `${count}`),
    more,
  );
}

/**
 * It stays in sight at the foot of the deck, where it moves no button when it changes.
 * @param {DeckView} view
 */
export function problems(view) {
  const said = view.problems.map(({ message, help, isError }) =>
    notice(isError ? "error" : "warning", `${capitalized(message)}.`, help && ` ${capitalized(help)}`),
  );
  return (
    said.length > 0 &&
    make("div", { className: "deck-problems stack", tabIndex: 0, ariaLabel: "Problems", role: "group" }, ...said)
  );
}

/**
 * How many cards the deck has at each Energy cost.
 * @param {DeckView} view
 * @param {Map<string, DeckCard>} cards
 */
export function curve(view, cards) {
  const copies = view.piles.flatMap(([pile, held]) => (pile === "main" || pile === "champion" ? held : []));
  const counts = Array.from({ length: DEAREST + 1 }, (_, energy) =>
    copies.reduce(
      (sum, [name, count]) => sum + (Math.min(cards.get(name)?.energy ?? 0, DEAREST) === energy ? count : 0),
      0,
    ),
  );
  const columns = counts.map((count, energy) => {
    const bar = make("i", {});
    bar.style.height = `${(44 * count) / Math.max(1, ...counts)}px`;
    return make(
      "div",
      {},
      make("small", {}, count > 0 && `${count}`),
      bar,
      energy < DEAREST ? `${energy}` : `${energy}+`,
    );
  });
  const ariaLabel = `Cards by Energy cost, from 0: ${counts.join(", ")}`;
  return make("div", { className: "deck-curve", role: "img", ariaLabel, title: "Cards by Energy cost" }, ...columns);
}
