/** @import { Comparison, Listed, Overview, Review, Standing } from "../types.js" */
import { ask } from "../api.js";
import { classes, counted, DOMAINS, fill, make } from "../dom.js";
import { set } from "../set.js";
import { costChart } from "./chart.js";

/** The list of the set's cards, with their states and the chart of their costs. */
export class SetList {
  /** @type {Map<string, Standing>} */
  #standings = new Map();
  /** @type {Map<string, Comparison>} */
  #snapshots = new Map();
  /** @type {Review["subject"]} */
  #selected = null;
  #domain = "";
  #search = make("input", { id: "search", type: "search", placeholder: "Search the set", ariaLabel: "Search the set" });
  #list = make("ul", { id: "cards" });
  #chart = make("div", { id: "chart" });
  #legend = make("div", { id: "legend" });
  #totals = make("p", { className: "quiet" });
  #onOpen;

  /**
   * @param {(entry: Listed) => void} onOpen
   * @param {HTMLElement} newCard
   */
  constructor(onOpen, newCard) {
    const costs = make("section", {}, make("h3", {}, "Energy costs by domain"), this.#chart, this.#legend);
    const tools = make("div", { className: "row" }, this.#search, newCard);
    this.element = make("aside", { id: "set" }, tools, this.#list, this.#totals, costs);
    set.onChange(() => this.#refresh());
    this.#onOpen = onOpen;
    this.#search.oninput = () => this.#draw();
  }

  #refresh() {
    this.#draw();
    void this.#refreshStandings(set.overview);
  }

  /** @param {Review["subject"]} subject */
  select(subject) {
    if (subject?.name === this.#selected?.name && subject?.kind === this.#selected?.kind) return;
    this.#selected = subject;
    this.#draw();
    this.#list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Tests take longer than listing the cards, and the probes of snapshots longer still, so each is shown as it comes.
   * @param {Overview} overview
   */
  async #refreshStandings(overview) {
    const standings = await ask("standings", null);
    if (overview !== set.overview) return;
    this.#standings = new Map(Object.entries(standings));
    this.#draw();
    const snapshots = await ask("snapshots", null);
    if (overview !== set.overview) return;
    this.#snapshots = new Map(Object.entries(snapshots));
    this.#draw();
  }

  #draw() {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const shown = set.overview.entries.filter((entry) => {
      const states = this.#states(entry).map(([text]) => text);
      const all = [entry.name, entry.type, entry.text, ...entry.domains, ...states].join(" ").toLowerCase();
      return words.every((word) => all.includes(word)) && (!this.#domain || entry.domains.includes(this.#domain));
    });
    const faults = set.overview.faults.map((fault) => make("li", { className: "problem error" }, make("p", {}, fault)));
    const none = shown.length === 0 && make("li", { className: "quiet" }, "No card matches.");
    fill(this.#list, ...faults, ...shown.map((entry) => this.#row(entry)), none);
    fill(this.#chart, ...costChart(shown));
    fill(this.#legend, ...Object.values(DOMAINS).map((domain) => this.#filter(domain)));
    this.#totals.textContent = this.#summary();
  }

  #summary() {
    const { entries, faults } = set.overview;
    const standings = [...this.#standings.values()];
    const errors = entries.reduce((sum, entry) => sum + entry.errors, faults.length);
    const passed = standings.reduce((sum, standing) => sum + standing.passed, 0);
    const failed = standings.reduce((sum, standing) => sum + standing.failed, 0);
    const parts = [counted(entries.filter(({ kind }) => kind === "card").length, "card"), counted(errors, "error")];
    if (passed + failed > 0) parts.push(`${passed} of ${counted(passed + failed, "test")} passed`);
    return parts.join("  ·  ");
  }

  /** @param {string} domain */
  #filter(domain) {
    const onclick = () => {
      this.#domain = this.#domain === domain ? "" : domain;
      this.#draw();
    };
    return make("button", { className: domain, ariaPressed: String(this.#domain === domain), onclick }, domain);
  }

  /** @param {Listed} entry */
  #row(entry) {
    const [first, second] = entry.domains;
    const isSelected = entry.name === this.#selected?.name && entry.kind === this.#selected.kind;
    const states = this.#states(entry).map(([text, tone]) => make("span", { className: `state ${tone}` }, text));
    const button = make(
      "button",
      { className: "entry", ariaCurrent: isSelected ? "true" : null, onclick: () => this.#onOpen(entry) },
      make("span", { className: classes("cost", first, second && `and-${second}`) }, entry.energy?.toString()),
      make("span", {}, make("span", { className: "name" }, entry.name), make("small", {}, entry.type)),
      make("span", { className: "states" }, ...states),
    );
    return make("li", {}, button);
  }

  /**
   * @param {Listed} entry
   * @returns {[text: string, tone: string][]}
   */
  #states(entry) {
    if (entry.errors > 0) return [[counted(entry.errors, "error"), "error"]];
    /** @type {[string, string][]} */
    const states = entry.warnings > 0 ? [[counted(entry.warnings, "warning"), "warning"]] : [];
    const standing = entry.kind === "card" && this.#standings.get(entry.name);
    if (!standing) return states;
    if (standing.failed > 0) states.push([`${counted(standing.failed, "test")} failing`, "error"]);
    else if (standing.passed > 0) states.push([`✓ ${counted(standing.passed, "test")}`, "good"]);
    else states.push(["no test", "quiet"]);
    const snapshot = this.#snapshots.get(entry.name);
    if (snapshot === "different") states.push(["snapshot differs", "warning"]);
    else if (snapshot) states.push([snapshot === "same" ? "✓ snapshot" : "no snapshot", "quiet"]);
    return states;
  }
}
