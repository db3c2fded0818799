/** @import { GalleryCard, PlayableDeck } from "../types.js" */
import { ask, svgUrl } from "../api.js";
import { select } from "../controls.js";
import { counted, DOMAINS, fill, make } from "../dom.js";
import { choose } from "../notices.js";
import { lazyPicture } from "../pictures.js";

const TYPES = ["Legend", "Unit", "Spell", "Gear", "Battlefield", "Rune"];

/**
 * The set's cards and decks, for someone who only looks at them.
 * @param {GalleryCard[]} unsorted
 * @param {PlayableDeck[]} decks
 */
export function galleryView(unsorted, decks) {
  const cards = unsorted.toSorted((a, b) => TYPES.indexOf(a.types[0] ?? "") - TYPES.indexOf(b.types[0] ?? ""));
  const search = make("input", {
    type: "search",
    placeholder: "Search names and text",
    ariaLabel: "Search",
    oninput: () => list(),
  });
  /** @type {(label: string, all: string, options: [string, string][]) => HTMLSelectElement} */
  const filter = (label, all, options) =>
    Object.assign(
      select([["", all], ...options], "", () => list()),
      { ariaLabel: label },
    );
  /** @type {(words: string[]) => [string, string][]} */
  const own = (words) => words.map((word) => [word, word]);
  const deck = filter(
    "Deck",
    "The whole set",
    decks.map((it) => [it.file, `Deck: ${it.title}`]),
  );
  const type = filter("Type", "Every type", own(TYPES));
  const domain = filter("Domain", "Every domain", own(Object.values(DOMAINS)));
  const count = make("span", { className: "quiet", role: "status" });
  const grid = make("div", { className: "gallery" });

  function list() {
    const known = new Map(cards.map((card) => [card.name, card]));
    const listed =
      decks.find(({ file }) => file === deck.value)?.cards ?? cards.map(({ name }) => /** @type {const} */ ([name, 1]));
    const shown = listed.filter(([name]) => {
      const { text = name, types = [], domains = [] } = known.get(name) ?? {};
      const fits = ["", ...types].includes(type.value) && ["", ...domains].includes(domain.value);
      return fits && plain(text).includes(plain(search.value));
    });
    fill(
      count,
      counted(
        shown.reduce((sum, [, copies]) => sum + copies, 0),
        "card",
      ),
    );
    fill(
      grid,
      ...shown.map(([name, copies]) => {
        const picture = lazyPicture("card", name);
        return make(
          "button",
          { ariaLabel: name, onclick: () => enlarge(name) },
          picture,
          copies > 1 && make("b", {}, `×${copies}`),
        );
      }),
    );
  }

  list();
  const toolbar = make("div", { className: "toolbar" }, search, decks.length > 0 && deck, type, domain, count);
  return { id: "cards", title: "Cards", element: make("main", { className: "page" }, toolbar, grid) };
}

/** @param {string} text */
function plain(text) {
  return text.trim().toLowerCase().replaceAll("’", "'");
}

/** @param {string} name */
async function enlarge(name) {
  const { picture, text } = await ask("reading", { name, draft: null });
  await choose(name, [picture && make("img", { className: "enlarged", src: svgUrl(picture), alt: text })], []);
}
