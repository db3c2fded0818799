// The controls of the form, one kind for each way of filling in a field.
/** @import { Edit, Extent } from "../types.js" */
/** @import { Mark } from "./backdrop.js" */
/** @import { Values } from "./cost.js" */
/** @import { Description } from "./fields.js" */
import { ask } from "../api.js";
import { button, field } from "../controls.js";
import { classes, DOMAINS, fill, make, moveAlong, symbols } from "../dom.js";
import { chooseArt } from "./art.js";
import { listOf, readCost, writeCost, writeDomain } from "./cost.js";
import { Editor } from "./editor.js";
import { applied } from "./edits.js";
import { openCard } from "./open-card.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(values: Values) => void} show
 * @property {(extent: Extent) => void} select
 * @property {() => string} [typed] Its value with the spaces that the draft does not keep.
 * @property {(marks: Mark[]) => void} [mark]
 */

/** @typedef {{ values: () => Values, set: (values: Record<string, string>) => unknown }} Card */

/** Stands for the caret while a field is put into the draft's text. It is in no language. */
const CARET = "\uE000";

const SYMBOLS = {
  "[M]": "Might",
  "[E]": "Exhaust",
  "[1]": "1 Energy",
  "[C]": "Power of this card's domain",
  "[A]": "Power of any domain",
  "[>]": "What a keyword leads to",
};

/**
 * Whether a field that is being typed in already says what the draft does, which keeps no spaces at the ends of lines.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} value
 */
function says(input, value) {
  /** @param {string} text */
  const bare = (text) =>
    text
      .trim()
      .replace(/\s*\n\s*/g, "\n")
      .replace(/[^\S\n]+/g, " ");
  return input === document.activeElement ? bare(input.value) === bare(value) : input.value === value;
}

/**
 * @param {string} key
 * @param {Description} description
 * @param {Card} card
 * @returns {Control}
 */
export function lineControl(key, { label, hint = "" }, card) {
  const input = make("input", {
    placeholder: hint,
    autocomplete: "off",
    oninput: () => card.set({ [key]: input.value }),
  });
  return {
    element: field(label, input),
    show: ({ [key]: value = "" }) => says(input, value) || Object.assign(input, { value }),
    select({ start, end }) {
      input.focus();
      input.setSelectionRange(start, end);
    },
  };
}

/**
 * @param {string} key
 * @param {Description} description
 * @param {Card} card
 * @returns {Control}
 */
export function choiceControl(key, { label, choices = [] }, card) {
  const list = make("select", { onchange: () => card.set({ [key]: list.value }) });
  return {
    element: field(label, list),
    show({ [key]: value = "" }) {
      if (list.length > 0 && list.value === value) return;
      const all = new Set([...(key === "type" ? [] : [""]), ...choices, value]);
      fill(list, ...[...all].map((it) => make("option", { value: it, selected: it === value }, it)));
    },
    select: () => list.focus(),
  };
}

/**
 * @param {string} key
 * @param {Description} description
 * @param {Card} card
 * @returns {Control}
 */
export function proseControl(key, { label, hint = "" }, card) {
  const isRules = !["flavor", "printed"].includes(key);
  const editor = new Editor({
    onChange: (text) => card.set({ [key]: text }),
    complete: async (value, offset) => (isRules ? complete(key, value, offset) : []),
  });
  Object.assign(editor.field, { id: `field-${key}`, ariaLabel: label, placeholder: hint, spellcheck: !isRules });
  const heading = make("span", { className: "row" }, make("label", { htmlFor: editor.field.id }, label));
  if (key === "text" || key === "effect") heading.append(symbolButtons(editor));
  return {
    element: make("div", { className: `field prose ${key}` }, heading, editor.element),
    show: ({ [key]: value = "" }) => says(editor.field, value) || editor.show(value),
    select: (extent) => editor.select(extent),
    typed: () => editor.field.value,
    mark: (marks) => editor.mark(marks),
  };
}

/** @param {Editor} editor */
function symbolButtons(editor) {
  const buttons = Object.entries(SYMBOLS).map(([symbol, title], index) =>
    Object.assign(
      button(symbols(symbol), () => editor.insert(symbol), "plain"),
      { title: `${title}: ${symbol}`, ariaLabel: `Insert ${symbol}`, tabIndex: index === 0 ? 0 : -1 },
    ),
  );
  const bar = make("span", { className: "symbols", role: "toolbar", ariaLabel: "Symbols" }, ...buttons);
  bar.onkeydown = (event) => moveAlong(event, buttons);
  return bar;
}

/**
 * The words that can stand at the caret, as edits of the field's value.
 * @param {string} key
 * @param {string} value
 * @param {number} caret
 * @returns {Promise<Edit[]>}
 */
async function complete(key, value, caret) {
  const { draft } = openCard;
  const marked = applied(value, { start: caret, end: caret, text: CARET });
  const text = applied(draft.text, await ask("field", { text: draft.text, key, value: marked }));
  const offset = text.indexOf(CARET);
  const edits = await ask("complete", { draft: { ...draft, text: text.replace(CARET, "") }, offset });
  return edits.map(({ start, end, text }) => ({ start: start - offset + caret, end: end - offset + caret, text }));
}

/**
 * Two numbers, or the cost as it is written if they cannot say it.
 * @param {Card} card
 * @returns {Control}
 */
export function costControl(card) {
  const oninput = () =>
    energy.validity.valid &&
    power.validity.valid &&
    card.set(writeCost(card.values(), { energy: energy.value, power: power.value }));
  const [energy, power] = [make("input", { oninput }), make("input", { oninput })];
  for (const input of [energy, power]) Object.assign(input, { type: "number", min: "0", max: "100" });
  const numbers = make("div", { className: "numbers" }, field("Energy", energy), field("Power", power));
  const written = lineControl("cost", { label: "Cost" }, card);
  return {
    element: make("div", { className: "cost-field" }, numbers, written.element),
    show(values) {
      const cost = written.element.contains(document.activeElement) ? null : readCost(values);
      [numbers.hidden, written.element.hidden] = [!cost, !!cost];
      written.show(values);
      if (cost && energy.value !== cost.energy) energy.value = cost.energy;
      if (cost && Number(power.value) !== Number(cost.power)) power.value = cost.power;
    },
    select: (extent) => (numbers.hidden ? written.select(extent) : energy.focus()),
  };
}

/**
 * @param {Card} card
 * @returns {Control}
 */
export function domainControl(card) {
  const names = Object.values(DOMAINS);
  /** @param {Values} values */
  const chosen = (values) =>
    listOf(values.domain).flatMap((word) => names.find((it) => it.toLowerCase() === word.toLowerCase()) ?? []);
  const buttons = names.map((name, index) => {
    const onclick = () => {
      const before = chosen(card.values());
      const after = before.includes(name) ? before.filter((it) => it !== name) : [...before, name];
      return card.set(writeDomain(card.values(), after.join(", ")));
    };
    return make(
      "button",
      { type: "button", className: classes("domain", name), tabIndex: index ? -1 : 0, onclick },
      name,
    );
  });
  const group = make("div", { className: "domains", role: "toolbar", ariaLabel: "Domain" }, ...buttons);
  group.onkeydown = (event) => moveAlong(event, buttons);
  return {
    element: make("div", { className: "field" }, make("span", {}, "Domain"), group),
    show(values) {
      for (const it of buttons) it.ariaPressed = String(chosen(values).includes(it.textContent ?? ""));
    },
    select: () => buttons[0]?.focus(),
  };
}

/**
 * @param {Card} card
 * @returns {Control}
 */
export function artControl(card) {
  const path = make("span", { className: "grow quiet path" });
  const choose = button("Choose art…", async () => {
    const art = await chooseArt(openCard.draft.file, card.values().art ?? "");
    if (art !== null) await card.set({ art });
  });
  return {
    element: make("div", { className: "row" }, choose, path),
    show: ({ art }) => fill(path, art),
    select: () => choose.focus(),
  };
}
