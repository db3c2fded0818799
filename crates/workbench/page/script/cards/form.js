/** @import { Extent, Review } from "../types.js" */
/** @import { Values } from "./cost.js" */
/** @import { Card, Control } from "./form-controls.js" */
import { button } from "../controls.js";
import { capitalized, fill, make } from "../dom.js";
import { readCost } from "./cost.js";
import { FIELDS } from "./fields.js";
import { artControl, choiceControl, costControl, domainControl, lineControl, proseControl } from "./form-controls.js";
import { openCard } from "./open-card.js";
import { placesOf, within } from "./places.js";
import { marksOf } from "./source.js";

/** The open card's fields. Each change is made to the draft's text, from which the form is then filled again. */
export class Form {
  #fields = make("fieldset", {});
  #more = button("More fields", () => this.#toggleMore(), "link");
  element = make("form", { id: "form", ariaLabel: "Fields", onsubmit: () => false }, this.#fields, this.#more);
  /** @type {Map<string, Control>} */
  #controls = new Map();
  /** @type {Values} */
  #values = {};
  #showsAll = false;

  /** @type {Card} */
  #card = {
    values: () => this.#values,
    set: (values) => {
      Object.assign(this.#values, values);
      this.#show();
      return openCard.setFields(values);
    },
  };

  constructor() {
    openCard.onReview(() => openCard.review && this.#read(openCard.review));
    // The list of problems takes its room from the form, and must not hide the field that it is about.
    new ResizeObserver(() => {
      const watched = this.element.querySelector(":focus") ?? this.element.querySelector(".faulty, .error");
      watched?.closest(".field")?.scrollIntoView({ block: "nearest" });
    }).observe(this.element);
  }

  /**
   * Puts the caret at a part of the draft's text.
   * @param {Extent} extent
   * @returns {boolean} Whether that is in one of the fields.
   */
  select(extent) {
    for (const [key, control] of this.#controls) {
      const [part] = within(extent, this.#placesOf(key));
      if (!part || control.element.hidden) continue;
      control.select(part);
      return true;
    }
    return false;
  }

  /** @param {string} key */
  #placesOf(key) {
    return placesOf(key, this.#controls.get(key)?.typed?.() ?? this.#values[key] ?? "", openCard.draft.text);
  }

  /** @param {Review} review */
  #read(review) {
    const known = Object.keys(FIELDS);
    const rank = (/** @type {string} */ key) => (known.includes(key) ? known.indexOf(key) : known.length);
    const fields = review.fields.toSorted((one, other) => rank(one.key) - rank(other.key));
    if (fields.map(({ key }) => key).join() !== [...this.#controls.keys()].join()) {
      this.#controls = new Map(fields.map(({ key, isProse }) => [key, this.#control(key, isProse)]));
      fill(this.#fields, ...[...this.#controls.values()].map(({ element }) => element));
    }
    this.#values = Object.fromEntries([...fields.map(({ key, value }) => [key, value]), ...openCard.pendingFields]);
    this.#fields.disabled = openCard.draft.readOnly;
    this.#show();
    const marks = marksOf(review);
    for (const [key, { element, mark }] of this.#controls) {
      const places = this.#placesOf(key);
      const own = marks.flatMap((it) => within(it, places));
      mark?.(own);
      element.classList.toggle("faulty", !mark && own.some(({ style }) => style === "error"));
    }
  }

  #show() {
    const values = this.#values;
    const kind = openCard.subject?.kind ?? "";
    const hasNumbers = !values.cost && readCost(values) !== null && this.#controls.has("cost");
    for (const [key, { element, show }] of this.#controls) {
      const isWanted = this.#showsAll || !!values[key] || FIELDS[key]?.isUsual?.(values, kind);
      const isPartOfCost = ["energy", "power"].includes(key) && (hasNumbers || !values[key]);
      const holdsNumbers = key === "cost" && hasNumbers && !!(values.energy || values.power);
      element.hidden = !element.contains(document.activeElement) && (isPartOfCost || !(isWanted || holdsNumbers));
      show(values);
    }
    this.#more.hidden = !this.#showsAll && [...this.#controls.values()].every(({ element }) => !element.hidden);
  }

  #toggleMore() {
    this.#showsAll = !this.#showsAll;
    this.#more.textContent = this.#showsAll ? "Fewer fields" : "More fields";
    this.#show();
  }

  /**
   * @param {string} key
   * @param {boolean} isProse
   */
  #control(key, isProse) {
    const description = FIELDS[key] ?? { label: capitalized(key) };
    const special = { cost: costControl, domain: domainControl, art: artControl }[key];
    const general = description.choices ? choiceControl : isProse ? proseControl : lineControl;
    const control = special ? special(this.#card) : general(key, description, this.#card);
    control.element.classList.toggle("short", description.isShort === true);
    control.element.classList.toggle("type", key === "type");
    return control;
  }
}
