/** @import { DeckFile } from "../types.js" */
import { ask, pictureOf } from "../api.js";
import { field } from "../controls.js";
import { fill, make } from "../dom.js";
import { Table } from "./table.js";

const NO_DECKS = "There is no deck to play with. Put a legal deck list in the set's folder, such as decks/mine.txt.";

/** A whole game against the bot. */
export function gameView() {
  const game = new Game();
  return { id: "game", title: "Play", element: game.element, show: () => game.show() };
}

class Game {
  #stage = make("div", { id: "game-view" });
  #dealButton = make("button", { id: "deal", className: "primary", onclick: () => this.#start() }, "New game");
  #legend = make("img", { id: "your-legend", alt: "Your legend", hidden: true });
  #problems = make("div", { id: "deck-problems" });
  #yours = make("select", {});
  /** @type {DeckFile[]} */
  #decks = [];
  #bots = make("select", {});
  /** @type {{ decks: [string, string], seed: number }} */
  #deal = { decks: ["", ""], seed: 0 };
  #table = new Table(this.#stage, (history, step) => ask("game", { ...this.#deal, history, step }));

  constructor() {
    const decks = [field("Your deck", this.#yours), field("The bot's deck", this.#bots)];
    const lobby = make("aside", {}, ...decks, this.#dealButton, this.#legend, this.#problems);
    this.element = make("main", { className: "split" }, lobby, this.#stage);
  }

  async show() {
    const decks = await ask("decks", null);
    const legal = decks.filter(({ problems }) => problems.length === 0);
    this.#decks = legal;
    offer(this.#yours, legal, 0);
    offer(this.#bots, legal, 1);
    const problems = decks.flatMap(({ file, problems }) => problems.map((problem) => `${file}: ${problem}`));
    fill(this.#problems, ...problems.map((problem) => make("p", {}, problem)));
    this.#dealButton.disabled = legal.length === 0;
    if (legal.length === 0) return this.#table.explain(NO_DECKS);
    return this.#table.scene ? this.#table.refresh() : this.#start();
  }

  #start() {
    const legend = this.#decks.find(({ file }) => file === this.#yours.value)?.legend;
    if (legend) void pictureOf("card", legend).then((src) => Object.assign(this.#legend, { src, hidden: false }));
    this.#deal = { decks: [this.#yours.value, this.#bots.value], seed: Math.floor(Math.random() * 2 ** 32) };
    return this.#table.restart();
  }
}

/**
 * @param {HTMLSelectElement} list
 * @param {DeckFile[]} decks
 * @param {number} usual The deck to choose if none has been.
 */
function offer(list, decks, usual) {
  const chosen = decks.find(({ file }) => file === list.value) ?? decks[usual] ?? decks[0];
  fill(list, ...decks.map((deck) => make("option", { value: deck.file, selected: deck === chosen }, deck.title)));
}
