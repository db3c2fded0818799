/** @import { Deal, PlayableDeck } from "../types.js" */
import { ask } from "../api.js";
import { fill, make } from "../dom.js";
import { lobby } from "./lobby.js";
import { Sitting } from "./sitting.js";
import { Table } from "./table.js";

/**
 * A whole game, against the bot or against someone at the same screen.
 * @param {() => string} setId What the set's game is kept under.
 */
export function gameView(setId) {
  /** @type {Sitting<Deal>} */
  const sitting = new Sitting(({ setup, history }, step, seat) => ask("game", { deal: setup, history, step, seat }));
  const newGame = make("button", { className: "small", onclick: () => choose() }, "New game");
  const table = new Table(sitting, { tools: [newGame] });
  const choosing = make("div", { className: "lobby page", hidden: true });
  table.element.hidden = true;
  /** @type {PlayableDeck[] | null} */
  let listed = null;

  /** @param {HTMLElement} shown */
  function switchTo(shown) {
    for (const part of [choosing, table.element]) part.hidden = part !== shown;
  }

  async function choose() {
    const decks = await ask("playable", null);
    if (!choosing.hidden && JSON.stringify(decks) === JSON.stringify(listed)) return;
    listed = decks;
    table.pause();
    fill(choosing, ...lobby(decks, sitting.now?.setup, start, sitting.now && resume));
    switchTo(choosing);
    if (document.activeElement === document.body || document.activeElement === newGame)
      choosing.querySelector("select")?.focus();
  }

  /** @param {Deal} deal */
  function start(deal) {
    switchTo(table.element);
    table.explain("Shuffling…");
    return table.begin(deal).catch((error) => table.explain("This game cannot be played", error.message));
  }

  function resume() {
    switchTo(table.element);
    return table.refresh();
  }

  return {
    id: "game",
    title: "Play",
    element: make("main", { id: "game-view" }, choosing, table.element),
    show() {
      sitting.resume(`${setId()} game`);
      return sitting.now && choosing.hidden ? resume() : choose();
    },
    hide() {
      table.pause();
    },
  };
}
