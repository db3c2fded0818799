/** @import { Placing } from "../types.js" */
import { ask } from "../api.js";
import { button, notice, select } from "../controls.js";
import { capitalized, fill, make } from "../dom.js";

const PLACES = ["in hand", "at base", "at left", "at right", "in trash", "on top of deck"];

/**
 * A form that adds a card to a set-up.
 * @param {() => Pick<Placing, "draft" | "givens">} setup
 * @param {(givens: string[]) => Promise<unknown>} use
 */
export function placingForm(setup, use) {
  const names = make("datalist", { id: "placeable" });
  const what = make("input", {
    id: "place-what",
    placeholder: "A name, or: a 3 [M] unit",
    ariaLabel: "Card",
    required: true,
  });
  what.setAttribute("list", names.id);
  const who = select([
    ["yours", "Yours"],
    ["theirs", "Opponent's"],
  ]);
  const where = select(PLACES.map((place) => [place, place]));
  Object.assign(who, { id: "place-who", ariaLabel: "Whose" });
  Object.assign(where, { id: "place-where", ariaLabel: "Where" });
  const trouble = make("div", { ariaLive: "polite" });
  const element = make(
    "form",
    { className: "placing" },
    what,
    names,
    make("div", { className: "row" }, who, where),
    make("button", { id: "place-card" }, "Place"),
    trouble,
  );

  /**
   * @param {string} typed
   * @returns {Promise<void>}
   */
  async function place(typed) {
    fill(trouble);
    try {
      const placed = await ask("place", {
        ...setup(),
        what: typed,
        isYours: who.value === "yours",
        place: where.value,
      });
      if (placed.kind === "unknown") return fill(trouble, unknown(typed, placed.suggestions));
      what.value = "";
      what.focus();
      await use(placed.givens);
    } catch (error) {
      fill(trouble, notice("error", capitalized(error instanceof Error ? error.message : String(error))));
    }
  }

  /**
   * @param {string} typed
   * @param {string[]} suggestions
   */
  function unknown(typed, suggestions) {
    const offers = suggestions.flatMap((name, index) => [index > 0 && " or ", button(name, () => place(name), "link")]);
    const advice =
      offers.length > 0 ? ["Did you mean ", ...offers, "?"] : ["Type a name, or describe one: a 3 [M] unit."];
    return notice("warning", `No card is called “${typed}”. `, ...advice);
  }

  element.onsubmit = (event) => {
    event.preventDefault();
    return place(what.value);
  };
  const refresh = async () => fill(names, ...(await ask("placeable", null)).map((value) => make("option", { value })));
  return { element, refresh };
}
