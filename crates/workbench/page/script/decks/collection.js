/** @import { DeckCard, DeckView } from "../types.js" */
/** @import { Change } from "./row.js" */
import { select } from "../controls.js";
import { fill, make, symbols } from "../dom.js";
import { folded } from "../set/search.js";
import { cardRow, copyButton } from "./row.js";

const MOST_SHOWN = 150;
const ORDER = ["legend", "main", "battlefields", "runes"];

/** The cards that can be added to a deck. */
export class Collection {
  /** @type {DeckCard[]} */
  #cards = [];
  /** @type {DeckView | undefined} */
  #deck;
  #change;
  #search = make("input", {
    type: "search",
    className: "grow",
    placeholder: "Search cards",
    ariaLabel: "Search cards",
  });
  #type = select([
    ["", "All types"],
    ...["Legend", "Champion", "Unit", "Spell", "Gear", "Battlefield", "Rune"].map(option),
  ]);
  #fitting = make("input", { type: "checkbox", checked: true });
  #toSideboard = make("input", { type: "checkbox" });
  #list = make("ul", {});
  #rest = make("p", { className: "quiet" });
  #filters = make(
    "div",
    { className: "toolbar", oninput: () => this.#draw() },
    this.#search,
    this.#type,
    make("label", { className: "check" }, this.#fitting, "Only what the legend allows"),
    make("label", { className: "check" }, this.#toSideboard, "Add to the sideboard"),
  );
  element = make(
    "section",
    { id: "collection", className: "page", ariaLabel: "Cards to add" },
    this.#filters,
    this.#list,
    this.#rest,
  );

  /** @param {Change} change */
  constructor(change) {
    this.#change = change;
    this.#type.ariaLabel = "Type";
  }

  /**
   * @param {DeckCard[]} cards
   * @param {DeckView} deck
   */
  show(cards, deck) {
    const rank = (/** @type {DeckCard} */ card) =>
      card.pile === "legend" && deck.allowed ? ORDER.length : ORDER.indexOf(card.pile);
    this.#cards = cards.toSorted(
      (a, b) =>
        rank(a) - rank(b) ||
        Number(b.own) - Number(a.own) ||
        (a.energy ?? 0) - (b.energy ?? 0) ||
        a.name.localeCompare(b.name),
    );
    this.#deck = deck;
    this.#draw();
  }

  #draw() {
    const allowed = this.#fitting.checked && this.#deck?.allowed && new Set(this.#deck.allowed);
    const words = folded(this.#search.value).split(/\s+/);
    const found = this.#cards.filter(({ name, type, text, domains, tags, pile }) => {
      const searched = folded([name, type, text, ...domains, ...tags].join(" "));
      const fits = !allowed || allowed.has(name) || pile === "legend";
      return fits && type.includes(this.#type.value) && words.every((word) => searched.includes(word));
    });
    fill(this.#list, ...found.slice(0, MOST_SHOWN).map((card) => this.#row(card)));
    const more = found.length - MOST_SHOWN;
    fill(this.#rest, more > 0 && `Search to see the other ${more}.`, found.length === 0 && "No card matches.");
  }

  /** @param {DeckCard} card */
  #row(card) {
    const aside = card.pile === "legend" ? "additionalLegends" : card.pile === "main" && "sideboard";
    const pile = (this.#toSideboard.checked && aside) || card.pile;
    const copies = this.#deck?.piles.flatMap(([, held]) => held) ?? [];
    const held = copies.reduce((sum, [name, count]) => sum + (name === card.name ? count : 0), 0);
    const facts = [
      card.type,
      ...card.tags,
      card.might !== null && `${card.might} Might`,
      card.pile === "legend" && card.domains.join(" and "),
    ];
    const detail = make(
      "small",
      {},
      facts.filter(Boolean).join(", "),
      card.text.trim() && " · ",
      ...symbols(card.text),
    );
    return cardRow(
      card,
      detail,
      make("b", { className: "copies" }, held > 0 && `${held}`),
      copyButton(card.name, pile, true, this.#change, "collection"),
    );
  }
}

/**
 * @param {string} word
 * @returns {[string, string]}
 */
function option(word) {
  return [word, word];
}
