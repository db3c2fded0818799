/** @import { DeckSummary } from "../types.js" */
import { ask, download } from "../api.js";
import { badge, button, empty, field, notice, Progress, select } from "../controls.js";
import { capitalized, fill, make } from "../dom.js";
import { showView } from "../shell/views.js";
import { Job } from "./job.js";
import { report } from "./report.js";

/** @type {Record<string, { label: string, players: number }>} */
const MODES = {
  duel: { label: "Duel", players: 2 },
  match: { label: "Match (best of three)", players: 2 },
  skirmish: { label: "Skirmish (three players)", players: 3 },
  war: { label: "War (four players)", players: 4 },
  teams: { label: "Teams (two against two)", players: 4 },
};

export function playtestView() {
  /** @type {DeckSummary[]} */
  let lists = [];
  /** The files of the decks that have been unticked. @type {Set<string>} */
  const left = new Set();
  /** @type {Job | undefined} */
  let running;

  const decks = make("div", { className: "stack", role: "group", ariaLabel: "Decks" });
  const mode = select(Object.entries(MODES).map(([value, { label }]) => [value, label]));
  const bot = select([
    ["", "Expert"],
    ["greedy", "Greedy (quicker)"],
    ["random", "Random (quickest)"],
  ]);
  const games = make("input", { type: "number", min: "1", max: "1000000", value: "400", required: true });
  const seed = make("input", { type: "number", min: "0", max: "4294967295", value: "1", required: true });
  const [old, replacement] = [select([]), select([])];
  const replacementField = field("With", replacement, "Each game is played with both, and compared.");
  old.onchange = () => (replacementField.hidden = !old.value);
  const start = make("button", { className: "primary" }, "Run the playtest");
  const progress = new Progress(() => {
    if (running) running.isCancelled = true;
    start.focus();
  });
  const result = make("div", { className: "stack grow" }, introduction());
  const form = make(
    "form",
    { className: "stack" },
    make("h3", {}, "Decks"),
    decks,
    field("Mode", mode),
    field("Bot", bot),
    make("div", { className: "row" }, field("Games", games), field("Seed", seed)),
    field("Swap a card", old),
    replacementField,
    start,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    void play();
  };
  const page = make("section", { className: "page" }, progress.element, result);
  const element = make("main", { id: "playtest-view", className: "split" }, make("aside", {}, form), page);

  const chosen = () => lists.filter(({ file, errors }) => errors === 0 && !left.has(file));

  async function show() {
    const [summaries, cards] = await Promise.all([ask("deckLists", null), ask("deckCards", null)]);
    lists = summaries;
    fill(
      decks,
      ...lists.map(tick),
      lists.length === 0 && button("Build a deck first", () => showView("decks"), "link"),
    );
    offer(
      replacement,
      cards.filter(({ pile }) => pile === "main").map(({ name }) => name),
    );
    showSwaps();
  }

  /** @param {DeckSummary} list */
  function tick({ file, title, errors }) {
    const box = make("input", { type: "checkbox", checked: errors === 0 && !left.has(file), disabled: errors > 0 });
    box.onchange = () => {
      if (box.checked) left.delete(file);
      else left.add(file);
      showSwaps();
    };
    return make(
      "label",
      { className: "check" },
      box,
      make("span", { className: "grow" }, title),
      errors > 0 && badge("not legal", "error"),
    );
  }

  function showSwaps() {
    offer(
      old,
      chosen().flatMap(({ main }) => main),
      "None",
    );
    replacementField.hidden = !old.value;
  }

  async function play() {
    if (running) running.isCancelled = true;
    const job = new Job();
    running = job;
    const [total, files] = [games.valueAsNumber, chosen().map(({ file }) => file)];
    const players = MODES[mode.value]?.players ?? 2;
    // Too few decks take several seats each.
    const seats = Array.from(
      { length: Math.max(files.length, players) },
      (_, seat) => files[seat % files.length] ?? [],
    ).flat();
    if (seats.length === 0) return fill(result, notice("warning", "Tick at least one legal deck."));
    let played = 0;
    fill(result);
    progress.set(0, total, "Shuffling");
    try {
      /** @type {[string, string] | null} */
      const swap = old.value ? [old.value, replacement.value] : null;
      await ask("startPlaytest", {
        job: job.name,
        decks: seats,
        mode: mode.value,
        bot: bot.value || null,
        seed: seed.valueAsNumber,
        swap,
      });
      await job.run(async (step) => {
        played = await ask("playtest", { job: job.name, games: Math.min(step, total - played) });
        if (running === job) progress.set(played, total, `${played} of ${total} played`);
        return played < total;
      });
      const nodes = await ask("playtestReport", job.name);
      if (running !== job) return;
      const title = make("h2", { className: "grow" }, "Playtest report");
      fill(
        result,
        make(
          "div",
          { className: "toolbar" },
          title,
          button("Download", () => download("playtestPage", job.name)),
        ),
        played < total && notice("info", `Cancelled after ${played} of ${total}. This is what they showed.`),
        report(nodes),
      );
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      if (running === job) fill(result, notice("error", `${capitalized(error.message)}.`));
    } finally {
      if (running === job) progress.hide();
    }
  }

  return { id: "playtest", title: "Playtest", element, show };
}

function introduction() {
  const words =
    "Bots play your decks against each other, and report which decks and cards win. A deck alone plays itself.";
  return empty("Is anything too strong?", make("p", {}, words));
}

/**
 * Gives a list these names, and keeps its choice if that is among them.
 * @param {HTMLSelectElement} list
 * @param {string[]} names
 * @param {string} [none] What choosing no name is called.
 */
function offer(list, names, none) {
  const chosen = list.value;
  const options = [...new Set(names)]
    .sort()
    .map((name) => make("option", { value: name, selected: name === chosen }, name));
  fill(list, none && make("option", { value: "" }, none), ...options);
}
