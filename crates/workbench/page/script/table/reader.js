/** @import { CardReading, Draft, Words } from "../types.js" */
import { ask, svgUrl } from "../api.js";
import { fill, make, symbols } from "../dom.js";

const GAP_PIXELS = 12;
const MOST_AT_ONCE = 3;

/**
 * Words in which each card that is named can be pointed at.
 * @param {Words} parts
 */
export function words(parts) {
  return parts.flatMap(({ text, card }) =>
    card === null ? unbroken(text) : naming(make("b", { className: "card-name" }, ...symbols(text)), card),
  );
}

/** A price stays on one line. @param {string} text */
function unbroken(text) {
  const parts = text.split(/((?:\[[^[\]]{1,2}\]){2,})/);
  return parts.flatMap((part, index) =>
    index % 2 ? make("span", { className: "price" }, ...symbols(part)) : symbols(part),
  );
}

/**
 * Marks an element as standing for a card.
 * @template {HTMLElement} Element
 * @param {Element} element
 * @param {string} card
 */
export function naming(element, card) {
  element.dataset.card = card;
  return element;
}

/** Shows the whole card for whatever is pointed at, touched or focused. */
export class Reader {
  element = make("div", { className: "reader", popover: "manual", role: "tooltip" });
  /** @type {Map<string, Promise<CardReading>>} */
  #readings = new Map();
  #requests = 0;
  #draft;

  /**
   * @param {HTMLElement} within
   * @param {() => Draft | null} draft The unsaved text that the cards are played with.
   */
  constructor(within, draft) {
    this.#draft = draft;
    within.addEventListener("pointerover", ({ target }) => {
      const named = target instanceof Element && target.closest("[data-card]");
      return named ? this.#show([named], named) : this.hide();
    });
    within.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.hide());
    within.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof Element && target.matches(":focus-visible:not(ol)"))) return;
      return this.#show([target, ...target.querySelectorAll("[data-card]")], target);
    });
    within.addEventListener("focusout", () => this.hide());
    within.addEventListener("keydown", ({ key }) => key === "Escape" && this.hide());
  }

  /** The cards may have changed. */
  forget() {
    this.#readings.clear();
    this.hide();
  }

  hide() {
    this.#requests++;
    if (this.element.matches(":popover-open")) this.element.hidePopover();
    fill(this.element);
  }

  /**
   * @param {Element[]} elements
   * @param {Element} beside
   */
  async #show(elements, beside) {
    this.hide();
    const request = this.#requests;
    const names = [...new Set(elements.flatMap((element) => element.getAttribute("data-card") ?? []))];
    const cards = await Promise.all(names.slice(0, MOST_AT_ONCE).map((name) => this.#card(name)));
    if (request !== this.#requests || cards.length === 0 || !beside.isConnected) return;
    const state = beside.getAttribute("data-state");
    fill(this.element, make("div", {}, ...cards), state && make("p", {}, state));
    this.element.showPopover();
    const { width, height } = this.element.getBoundingClientRect();
    // Beside the panel, and not over the rest of what it says.
    const { left, right } = (beside.closest(".side") ?? beside).getBoundingClientRect();
    const fitsRight = right + GAP_PIXELS + width < innerWidth;
    const top = Math.min(beside.getBoundingClientRect().top - height / 3, innerHeight - height - GAP_PIXELS);
    this.element.style.left = `${Math.max(0, fitsRight ? right + GAP_PIXELS : left - GAP_PIXELS - width)}px`;
    this.element.style.top = `${Math.max(GAP_PIXELS, top)}px`;
  }

  /** @param {string} name */
  async #card(name) {
    const reading = this.#readings.get(name) ?? ask("reading", { name, draft: this.#draft() });
    this.#readings.set(name, reading);
    reading.catch(() => this.#readings.delete(name));
    const { picture, text } = await reading;
    if (picture === null) return make("p", {}, ...symbols(`A ${text}`));
    const image = make("img", { src: svgUrl(picture), alt: text });
    await image.decode();
    image.classList.toggle("wide", image.naturalWidth > image.naturalHeight);
    return image;
  }
}
