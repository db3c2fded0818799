/** @import { Desk } from "./desk.js" */
/** @import { Overview, Scene, Start } from "./types.js" */
import { ask } from "./api.js";
import { fill, find, make } from "./dom.js";
import { choose, toast } from "./notices.js";
import { Table } from "./table.js";

const PAUSE_MILLISECONDS = 400;

/** Trying the card that is on the desk, with both sides in the designer's hands. */
export class Trial {
  #desk;
  #givens = find("textarea", "givens");
  #startList = find("select", "starts");
  /** @type {Start[]} */
  #starts = [];
  /** @type {Overview["others"]} */
  #placeable = [];
  /** The card that the set-up was made for. @type {string | null} */
  #subject = null;
  /** @type {Table} */
  #table = new Table(
    find("main", "table-view"),
    (history, step) => ask("trial", { ...this.#trial(), history, step }),
    (scene) => showPlayed(scene),
  );

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    let timer = 0;
    this.#givens.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.#table.restart(), PAUSE_MILLISECONDS);
    };
    this.#startList.onchange = () => this.#begin();
    find("button", "save-test").onclick = () => this.#saveTest();
    find("form", "place").onsubmit = (event) => {
      event.preventDefault();
      return this.#place();
    };
  }

  /** @param {Overview} overview */
  async show({ entries, others }) {
    this.#placeable = [...entries, ...others].filter(({ kind }) => kind !== "keyword");
    fill(find("datalist", "names"), ...this.#placeable.map(({ name }) => make("option", { value: name })));

    const subject = this.#desk.subject?.name ?? "";
    const isUntouched = this.#givens.value === this.#chosenGivens() && !this.#table.scene?.played.length;
    if (subject === this.#subject && !isUntouched) return this.#table.refresh();
    this.#subject = subject;
    this.#table.explain("Setting up the table…");
    this.#starts = await ask("starts", this.#desk.draft);
    fill(this.#startList, ...this.#starts.map(({ title }) => make("option", {}, title)));
    return this.#begin();
  }

  #chosenGivens() {
    return this.#starts[this.#startList.selectedIndex]?.givens.join("\n") ?? "";
  }

  #begin() {
    const sequel = this.#starts[this.#startList.selectedIndex]?.sequel ?? [];
    find("details", "sequel").hidden = sequel.length === 0;
    fill(find("pre", "sequel-lines"), sequel.join("\n"));
    this.#givens.value = this.#chosenGivens();
    return this.#table.restart();
  }

  #trial() {
    const givens = this.#givens.value.split("\n").filter((line) => line.trim());
    return { draft: this.#desk.draft, givens, history: this.#table.scene?.history ?? null };
  }

  #place() {
    const field = find("input", "place-what");
    const known = this.#placeable.find(({ name }) => name.toLowerCase() === field.value.trim().toLowerCase());
    const what = known ? (known.kind === "token" ? `a "${known.name}" token` : `"${known.name}"`) : field.value.trim();
    const [who, where] = [find("select", "place-who").value, find("select", "place-where").value];
    let line = `given ${who} ${what} ${known?.type.includes("Legend") ? "as legend" : where}`;
    if (known?.type.includes("Battlefield"))
      line = `given ${where === "at right" ? "right" : "left"} is "${known.name}"`;
    this.#givens.value = [...this.#trial().givens, line].join("\n");
    field.value = "";
    return this.#table.restart();
  }

  async #saveTest() {
    const trial = this.#trial();
    const boxes = (await ask("expectations", trial)).map(checkbox);
    const title = make("input", { value: `${this.#subject} `, required: true, ariaLabel: "The test's name" });
    const advice = make("p", { className: "quiet" }, "This is what happened. Keep what the card should make true.");
    const list = make("ul", {}, ...boxes.map((box) => make("li", {}, make("label", {}, box, box.value))));
    if (!(await choose("Save as test", [title, advice, list], ["Save"]))) return;

    const expectations = boxes.filter((box) => box.checked).map((box) => box.value);
    const block = await ask("test", { ...trial, title: title.value, expectations });
    const { readOnly, file } = this.#desk.draft;
    if (readOnly) await choose(`${file} cannot hold tests. Copy this into a .rift file`, [make("pre", {}, block)], []);
    else if (await this.#desk.append(block)) toast(`The test is saved in ${file}, and it passes.`);
  }
}

/** @param {Scene | undefined} scene */
function showPlayed(scene) {
  fill(find("ol", "played"), ...(scene?.played ?? []).map((line) => make("li", {}, line)));
  find("button", "save-test").disabled = !scene;
}

/** @param {string} value */
function checkbox(value) {
  return make("input", { type: "checkbox", value, checked: true });
}
