/** @import { DeckCard, DeckPile, DeckSummary, DeckView } from "../types.js" */
import { ask } from "../api.js";
import { badge, button, empty, menu, moveFocus } from "../controls.js";
import { counted, fill, keepingFocus, make } from "../dom.js";
import { set } from "../set.js";
import { remember, remembered } from "../shell/views.js";
import { Collection } from "./collection.js";
import { deleteDeck, editText, newDeck } from "./dialogs.js";
import { curve, piles, problems } from "./piles.js";

export function decksView() {
  /** @type {Map<string, DeckCard>} */
  let cards = new Map();
  /** @type {{ list: DeckSummary, view: DeckView } | undefined} */
  let open;
  let requests = 0;
  /** Changes are made one after another, in the order of the clicks. */
  let changes = Promise.resolve();

  const lists = make("ul", { className: "deck-lists" });
  lists.onkeydown = (event) => moveFocus(event, [...lists.querySelectorAll("button")]);
  const title = make("h2", {});
  const standing = make("span", { className: "grow", role: "status" });
  const actions = menu(
    "More",
    button("Edit as text…", () => open && editText(open.view)),
    button("Duplicate…", () => open && create(`${open.list.title} copy`, open.view.text)),
    button("Delete", () => open && deleteDeck(open.list.title, open.view)),
  );
  const contents = make("div", { className: "stack" });
  const collection = new Collection(change);
  const deck = make(
    "section",
    { className: "page", ariaLabel: "Deck" },
    make("div", { className: "toolbar" }, title, standing, actions),
    contents,
  );
  const builder = make("div", { id: "builder" }, deck, collection.element);
  const blank = empty(
    "No deck yet",
    make("p", {}, "Start with an empty deck, paste a list, or have one built around a card."),
  );
  const aside = make(
    "aside",
    {},
    button("New deck", () => create("", "")),
    lists,
  );
  const element = make("main", { className: "split" }, aside, builder, blank);
  builder.hidden = blank.hidden = true;

  async function show() {
    const request = ++requests;
    const [summaries, all] = await Promise.all([ask("deckLists", null), ask("deckCards", null)]);
    const list = summaries.find(({ file }) => file === remembered("deck")) ?? summaries[0];
    const view = list && (await ask("deck", list.file));
    if (request !== requests) return;
    open = list && view && { list, view };
    cards = new Map(all.map((card) => [card.name, card]));
    keepingFocus(element, () => {
      fill(lists, ...summaries.map(listed));
      [builder.hidden, blank.hidden] = [!open, Boolean(open)];
      if (!open) return;
      const { errors } = open.list;
      fill(title, open.list.title);
      fill(standing, errors ? badge(`Not legal: ${counted(errors, "problem")}`, "error") : badge("Legal", "good"));
      fill(contents, curve(open.view, cards), ...piles(open.view, cards, change), problems(open.view));
      collection.show([...cards.values()], open.view);
    });
  }

  /** @param {DeckSummary} list */
  function listed({ file, title, legend, errors }) {
    const onclick = () => {
      remember("deck", file);
      return show();
    };
    const name = make("span", { className: "grow" }, make("b", {}, title), make("small", {}, legend ?? "No legend"));
    const ariaCurrent = file === open?.list.file ? "true" : null;
    const item = make(
      "button",
      { className: "plain row", ariaCurrent, onclick },
      name,
      errors > 0 && badge("not legal", "error"),
    );
    return make("li", {}, item);
  }

  /**
   * @param {string} card
   * @param {DeckPile} pile
   * @param {boolean} adds
   */
  function change(card, pile, adds) {
    const file = open?.view.file ?? "";
    const made = changes.then(() => ask("changeDeck", { file, card, pile, adds }));
    changes = made.then(
      () => {},
      () => {},
    );
    return made.then(set.refresh);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async function create(name, text) {
    // The view may not have its cards yet.
    const names = (await ask("deckCards", null)).map((card) => card.name);
    const file = await newDeck(name, text, names);
    if (!file) return;
    remember("deck", file);
    await set.refresh();
  }

  return { id: "decks", title: "Decks", element, show };
}
