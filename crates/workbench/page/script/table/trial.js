/** @import { Start } from "../types.js" */
import { ask } from "../api.js";
import { openCard } from "../cards/open-card.js";
import { button, iconButton, notice } from "../controls.js";
import { capitalized, fill, make } from "../dom.js";
import { placingForm } from "./placing.js";
import { saveAsTest } from "./saving.js";
import { Sitting } from "./sitting.js";
import { Table } from "./table.js";

const PAUSE_MILLISECONDS = 500;

/**
 * Trying the open card, with both sides in the designer's hands.
 * @param {() => string} setId What the set's trials are kept under.
 */
export function trialView(setId) {
  const trial = new Trial();
  return { id: "trial", title: "Try it", element: trial.element, show: () => trial.show(setId()) };
}

class Trial {
  #name = make("h2", { className: "grow" });
  #givens = make("textarea", { id: "givens", spellcheck: false, ariaLabel: "Set-up lines" });
  #trouble = make("div", { ariaLive: "polite" });
  #startList = make("select", { id: "starts", ariaLabel: "Start from" });
  #sequel = make("details", { className: "sequel", hidden: true });
  #played = make("ol", { className: "played" });
  #save = button("Save as test", () => this.#saveTest(), "small primary");
  #opener = make(
    "button",
    { className: "small opener", ariaExpanded: "false", onclick: () => this.#toggle() },
    "Set-up",
  );
  /** @type {Start[]} */
  #starts = [];
  #visits = 0;
  /** @type {Sitting<string[]>} */
  #sitting = new Sitting(({ setup, history }, step) =>
    ask("trial", { draft: openCard.draft, givens: setup, history, step }),
  );
  #table = new Table(this.#sitting, {
    tools: [this.#opener, this.#save],
    draft: () => openCard.draft,
    onState: () => this.#showState(),
  });
  #placing = placingForm(
    () => ({ draft: openCard.draft, givens: this.#sitting.now?.setup ?? [] }),
    (givens) => this.#table.begin(givens),
  );
  #setup = make(
    "aside",
    { className: "setup", ariaLabel: "Set-up" },
    make(
      "div",
      { className: "row" },
      this.#name,
      iconButton("close", "Close the set-up", () => this.#toggle()),
    ),
    make("h3", {}, "Start from"),
    this.#startList,
    this.#sequel,
    make("h3", {}, "Place a card"),
    this.#placing.element,
    make("h3", {}, "Set-up"),
    this.#givens,
    this.#trouble,
    make("h3", {}, "Played so far"),
    this.#played,
  );
  element = make("main", { id: "trial-view" }, this.#setup, this.#table.element);

  constructor() {
    let timer = 0;
    this.#givens.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.#use(this.#typed(), this.#sitting.now?.history.length === 0), PAUSE_MILLISECONDS);
    };
    this.#startList.onchange = () => this.#use(this.#starts[this.#startList.selectedIndex]?.givens ?? []);
  }

  /** @param {string} setId */
  async show(setId) {
    if (!openCard.isOpen) return this.#table.explain("There is no card to try", "Write one first, under Cards.");
    const [visit, name] = [++this.#visits, openCard.title];
    this.#name.textContent = name;
    this.#sitting.resume(`${setId} trial ${name}`);
    fill(this.#trouble);
    if (this.#sitting.now) await this.#table.refresh();
    else this.#table.explain("Setting up the table…");
    const starts = await ask("starts", openCard.draft);
    if (visit !== this.#visits) return;
    this.#starts = starts;
    fill(
      this.#startList,
      ...starts.map(({ title }) => make("option", {}, title)),
      make("option", { hidden: true }, "Your own set-up"),
    );
    if (this.#sitting.now) this.#showState();
    else
      await this.#table
        .begin(starts[0]?.givens ?? [])
        .catch((error) => this.#table.explain(`${name} cannot be tried yet`, error.message));
    await this.#placing.refresh();
  }

  #typed() {
    return this.#givens.value.split("\n").filter((line) => line.trim());
  }

  /**
   * @param {string[]} givens
   * @param {boolean} [forgets]
   */
  async #use(givens, forgets) {
    try {
      await this.#table.begin(givens, forgets);
    } catch (error) {
      fill(this.#trouble, notice("error", capitalized(error instanceof Error ? error.message : String(error))));
    }
  }

  #showState() {
    const setup = (this.#sitting.now?.setup ?? []).join("\n");
    if (document.activeElement !== this.#givens) this.#givens.value = setup;
    const fits = (/** @type {Start | undefined} */ start) => start?.givens.join("\n") === setup;
    const chosen = fits(this.#starts[this.#startList.selectedIndex])
      ? this.#startList.selectedIndex
      : this.#starts.findIndex(fits);
    this.#startList.selectedIndex = chosen < 0 ? this.#starts.length : chosen;
    const sequel = this.#starts[this.#startList.selectedIndex]?.sequel ?? [];
    this.#sequel.hidden = sequel.length === 0;
    fill(this.#sequel, make("summary", {}, "How it goes on"), make("pre", {}, sequel.join("\n")));
    fill(this.#played, ...(this.#table.state?.played ?? []).map((line) => make("li", {}, line)));
    fill(this.#trouble);
    this.#save.disabled = !this.#table.state;
  }

  /** In a narrow window the set-up lies over the board. */
  #toggle() {
    const isOpen = this.#setup.classList.toggle("open");
    this.#opener.ariaExpanded = String(isOpen);
    (isOpen ? this.#startList : this.#opener).focus();
  }

  #saveTest() {
    const { now } = this.#sitting;
    return (
      now && saveAsTest({ draft: openCard.draft, givens: now.setup, history: now.history }, this.#name.textContent)
    );
  }
}
