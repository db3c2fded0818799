/** @import { Piece, PieceFace } from "../types.js" */
import { pictureOf } from "../api.js";
import { classes, fill, make, symbols } from "../dom.js";
import { naming } from "./reader.js";

/**
 * What the prompt makes of the pieces.
 * @typedef {object} Offers
 * @property {(piece: Piece) => (() => void) | null} click
 * @property {(piece: Piece) => boolean} isPicked
 */

const GAP_PIXELS = 4;
/** A piece's greatest width, and its usual width for each unit of its height. */
const SHAPE = { widest: 104, ratio: 0.86, flattest: 1.8 };

const fitter = new ResizeObserver((rows) => {
  for (const { target, contentRect } of rows) if (target instanceof HTMLElement) fit(target, contentRect);
});

/** Stops fitting the rows that are about to be replaced. @param {Element} within */
export function release(within) {
  for (const row of within.querySelectorAll(".pieces")) fitter.unobserve(row);
}

/**
 * Pieces that share whatever room the row has, however many they are.
 * @param {Piece[]} cards
 * @param {Offers} offers
 */
export function row(cards, offers) {
  const element = make("div", { className: "pieces" }, ...cards.map((card) => tile(card, offers)));
  fitter.observe(element);
  return element;
}

/**
 * Takes the number of lines that makes the pieces widest, since that is what their names need.
 * @param {HTMLElement} element
 * @param {DOMRectReadOnly} room
 */
function fit(element, room) {
  const count = element.childElementCount;
  let best = { width: 0, height: 0 };
  for (let lines = 1; lines <= count; lines++) {
    const share = (/** @type {number} */ whole, /** @type {number} */ parts) =>
      (whole + GAP_PIXELS) / parts - GAP_PIXELS;
    const height = Math.min(share(room.height, lines), SHAPE.widest / SHAPE.ratio);
    const width = Math.min(share(room.width, Math.ceil(count / lines)), SHAPE.widest, height * SHAPE.flattest);
    if (width > best.width) best = { width, height };
    if (best.width >= Math.min(SHAPE.widest / 1.6, room.height * SHAPE.ratio)) break;
  }
  const width = Math.min(best.width, Math.max(best.height * SHAPE.ratio, SHAPE.widest / 1.3));
  element.style.setProperty("--width", `${Math.floor(width)}px`);
  element.style.setProperty("--side", `${Math.sqrt(width * best.height)}px`);
  element.style.setProperty("--height", `${Math.floor(best.height)}px`);
}

/**
 * @param {Piece} piece
 * @param {Offers} offers
 */
export function tile(piece, offers) {
  const { face } = piece;
  const element = clickable(piece, face ? "piece" : "piece unseen", offers);
  if (!face) return element;
  const name = make("span", { className: "name" }, make("span", {}, ...symbols(face.label)));
  name.style.setProperty("--letters", String(Math.max(...face.label.split(/[ -]/).map((word) => word.length))));
  name.style.setProperty("--length", String(face.label.length));
  const hurt = face.damage > 0 && make("span", { className: "hurt" }, `${face.damage} damage`);
  fill(
    element,
    art(face),
    face.cost !== null && make("span", { className: "cost" }, ...symbols(face.cost)),
    face.might !== null && make("span", { className: "might" }, String(face.might)),
    make("span", { className: "notes" }, hurt, ...face.notes.map((note) => make("span", {}, note))),
    name,
  );
  return element;
}

/** A card that is not saved yet has none. @param {PieceFace} face */
export function art(face) {
  if (face.isBlank) return false;
  const image = make("img", { alt: "", hidden: true });
  pictureOf("art", face.card).then(
    (src) => Object.assign(image, { src, hidden: false }),
    () => image.remove(),
  );
  return image;
}

/**
 * @param {Piece} piece
 * @param {string} kind
 * @param {Offers} offers
 */
export function clickable(piece, kind, offers) {
  const { face } = piece;
  const [onclick, isPicked] = [offers.click(piece), offers.isPicked(piece)];
  const className = classes(
    kind,
    face?.domain,
    face?.exhausted && "exhausted",
    onclick && "offered",
    isPicked && "picked",
  );
  const element = make("button", {
    className,
    onclick,
    ariaLabel: face ? [face.label, ...states(face)].join(", ") : "A hidden card",
  });
  if (!face) return element;
  element.dataset.state = states(face).join(", ");
  return naming(element, face.card);
}

/** @param {PieceFace} face */
function states({ might, damage, exhausted, notes }) {
  const figures = [might !== null && `${might} Might`, damage > 0 && `${damage} damage`, exhausted && "exhausted"];
  return [...figures, ...notes].filter(Boolean);
}
