/** @import { Deal, PlayableDeck } from "../types.js" */
import { pictureOf } from "../api.js";
import { empty, field, select } from "../controls.js";
import { fill, make } from "../dom.js";

const NO_DECKS = "A game needs a legal deck list in the set, such as decks/mine.txt.";

/**
 * The choice of decks and of an opponent.
 * @param {PlayableDeck[]} decks
 * @param {Deal | undefined} last
 * @param {(deal: Deal) => unknown} start
 * @param {(() => unknown) | null} goBack
 */
export function lobby(decks, last, start, goBack) {
  const legal = decks.filter(({ problems }) => problems.length === 0);
  if (legal.length === 0) return [empty("There is no deck to play with", make("p", {}, NO_DECKS)), unplayable(decks)];
  const [near, far] = [side(legal, 0, last), side(legal, 1, last)];
  const opponents = select(
    [
      ["bot", "The bot"],
      ["person", "Someone at this screen"],
    ],
    last?.players ? "person" : "bot",
    () => arrange(),
  );
  const isShared = () => opponents.value === "person";
  const arrange = () => {
    near.arrange(isShared() ? "First player's" : "Your", isShared());
    far.arrange(isShared() ? "Second player's" : "The bot's", isShared());
  };
  arrange();
  const form = make(
    "form",
    {},
    make("h2", {}, "A new game"),
    field("Play against", opponents),
    make("div", { className: "sides" }, near.element, far.element),
    make(
      "div",
      { className: "toolbar" },
      make("button", { className: "primary" }, "Start the game"),
      goBack && make("button", { type: "button", onclick: goBack }, "Back to the game"),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const other = far.name() === near.name() ? `${far.name()} 2` : far.name();
    return start({ decks: [near.deck(), far.deck()], seed, players: isShared() ? [near.name(), other] : null });
  };
  return [form, unplayable(decks)];
}

/**
 * @param {PlayableDeck[]} decks
 * @param {0 | 1} seat
 * @param {Deal | undefined} last
 */
function side(decks, seat, last) {
  const legend = make("img", { alt: "" });
  const showLegend = async () => {
    const name = decks.find(({ file }) => file === list.value)?.legend;
    Object.assign(legend, { src: await pictureOf(name ? "card" : "back", name ?? ""), alt: name ?? "" });
  };
  const chosen = decks.find(({ file }) => file === last?.decks[seat]) ?? decks[seat] ?? decks[0];
  const list = select(
    decks.map((deck) => [deck.file, deck.title]),
    chosen?.file,
    showLegend,
  );
  const usualName = `Player ${seat + 1}`;
  const name = make("input", { value: last?.players?.[seat] ?? usualName, maxLength: 24 });
  const element = make("div", { className: "stack" });
  void showLegend();
  return {
    element,
    deck: () => list.value,
    name: () => name.value.trim() || usualName,
    /** @type {(whose: string, isNamed: boolean) => void} */
    arrange: (whose, isNamed) =>
      fill(element, isNamed && field(`${whose} name`, name), field(`${whose} deck`, list), legend),
  };
}

/** @param {PlayableDeck[]} decks */
function unplayable(decks) {
  const faulty = decks.filter(({ problems }) => problems.length > 0);
  const reasons = faulty.map(({ file, problems }) => make("li", {}, make("b", {}, file), `: ${problems.join("; ")}`));
  const summary = make("summary", {}, `${faulty.length} of the deck lists cannot be played`);
  return (
    faulty.length > 0 && make("details", { open: faulty.length === decks.length }, summary, make("ul", {}, ...reasons))
  );
}
