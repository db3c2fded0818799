/** @import { Battlefield, Piece, Scene, Seat } from "../types.js" */
import { pictureOf } from "../api.js";
import { classes, counted, make, symbols } from "../dom.js";

/** @typedef {(piece: Piece) => (() => void) | null} Offer What a click on a piece does, if anything. */

const PEEK = { short: 270, long: 377, gap: 12 };
const peek = document.body.appendChild(make("img", { id: "peek", alt: "", hidden: true }));

/**
 * Both sides of the table, with the battlefields between them.
 * @param {Scene} scene
 * @param {Offer} offer
 */
export function board({ seats: [you, ...others], battlefields }, offer) {
  peek.hidden = true;
  return make(
    "div",
    { className: "board" },
    ...others.map((other) => seat(other, "far", offer)),
    make("div", { className: "battlefields" }, ...battlefields.map((it) => battlefield(it, offer))),
    you && seat(you, "near", offer),
  );
}

/**
 * @param {Seat} player
 * @param {"near" | "far"} side
 * @param {Offer} offer
 */
function seat(player, side, offer) {
  /** @type {(name: string, cards: Piece[], title?: string) => HTMLElement} */
  const zone = (name, cards, title = name) =>
    make("section", { className: `zone ${name}` }, make("h3", {}, title), pieces(cards, offer));
  /** @type {(name: string, cards: Piece[]) => HTMLElement | false} */
  const pile = (name, cards) => cards.length > 0 && zone(name, cards.toReversed(), `${name} ${cards.length}`);
  const standing = make(
    "div",
    { className: "standing" },
    make("h4", {}, player.name),
    make(
      "span",
      { className: "points" },
      make("b", {}, String(player.points)),
      player.points === 1 ? " point" : " points",
    ),
    player.xp > 0 && make("span", {}, `${player.xp} XP`),
    ...player.marks.map((mark) => make("span", {}, mark)),
    make("span", {}, `${counted(player.deck, "card")} in deck`),
    player.pool && make("span", {}, ...symbols(player.pool), " in pool"),
    make("span", { className: "runes" }, ...player.runes.map((it) => rune(it, offer))),
  );
  const zones = make(
    "div",
    { className: "zones" },
    player.legend.length > 0 && zone("legend", player.legend),
    zone("base", player.base),
    zone("hand", player.hand),
    pile("trash", player.trash),
    pile("banishment", player.banishment),
  );
  return make("section", { className: classes("seat", side, player.hasTurn && "turn") }, standing, zones);
}

/**
 * @param {Battlefield} field
 * @param {Offer} offer
 */
function battlefield({ piece, controller, contested, yours, theirs }, offer) {
  const control = [controller ? `held by ${controller}` : "uncontrolled", contested && "contested"].filter(Boolean);
  const banner = clickable(piece, "banner", offer);
  banner.append(piece.name ?? "", make("small", {}, control.join(", ")));
  const className = classes("battlefield", contested && "contested");
  const art = piece.card !== null && artOf(piece.card);
  return make("section", { className }, art, pieces(theirs, offer), banner, pieces(yours, offer));
}

/**
 * @param {Piece[]} cards
 * @param {Offer} offer
 */
function pieces(cards, offer) {
  return make("div", { className: "pieces" }, ...cards.map((card) => tile(card, offer)));
}

/**
 * @param {Piece} piece
 * @param {Offer} offer
 */
function tile(piece, offer) {
  if (piece.name === null)
    return Object.assign(clickable(piece, "piece unseen", offer), { ariaLabel: "A hidden card" });
  const notes = piece.notes.map((note) => make("span", {}, note));
  const hurt = piece.damage > 0 && make("span", { className: "hurt" }, `${piece.damage} damage`);
  const parts = [
    piece.card !== null && artOf(piece.card),
    piece.energy !== null && make("span", { className: "figure energy" }, String(piece.energy)),
    piece.might !== null && make("span", { className: "figure might" }, String(piece.might)),
    make("span", { className: "notes" }, hurt, ...notes),
    make("span", { className: "name" }, ...symbols(piece.name)),
  ];
  const button = clickable(piece, "piece", offer);
  button.append(...parts.filter((part) => part !== false));
  return button;
}

/**
 * @param {Piece} piece
 * @param {Offer} offer
 */
function rune(piece, offer) {
  const title = `${piece.name}, ${piece.exhausted ? "exhausted" : "ready"}`;
  return Object.assign(clickable({ ...piece, card: null }, "rune", offer), { title });
}

/**
 * @param {Piece} piece
 * @param {string} kind
 * @param {Offer} offer
 */
function clickable(piece, kind, offer) {
  const onclick = offer(piece);
  const className = classes(kind, piece.domain, piece.exhausted && "exhausted", onclick && "offered");
  const button = make("button", { className, onclick });
  const { card } = piece;
  if (card !== null) {
    button.onmouseenter = button.onfocus = () => showCard(card, button, kind === "banner" ? PEEK.long : PEEK.short);
    button.onmouseleave = button.onblur = () => (peek.hidden = true);
  }
  return button;
}

/**
 * Shows the whole card beside its piece.
 * @param {string} card
 * @param {HTMLElement} beside
 * @param {number} width
 */
function showCard(card, beside, width) {
  const { left, right, top } = beside.getBoundingClientRect();
  const fitsRight = right + PEEK.gap + width < innerWidth;
  void pictureOf("card", card).then((url) => (peek.src = url));
  peek.style.width = `${width}px`;
  peek.style.left = `${fitsRight ? right + PEEK.gap : left - PEEK.gap - width}px`;
  peek.style.top = `${Math.max(PEEK.gap, Math.min(top - PEEK.long / 3, innerHeight - PEEK.long - PEEK.gap))}px`;
  peek.hidden = false;
}

/** @param {string} card */
function artOf(card) {
  const image = make("img", { alt: "" });
  void pictureOf("art", card).then((url) => (image.src = url));
  return image;
}
