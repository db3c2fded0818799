/** @import { Battlefield, Piece, Scene, Seat } from "../types.js" */
/** @import { Offers } from "./pieces.js" */
import { capitalized, classes, counted, make, symbols } from "../dom.js";
import { art, clickable, row, tile } from "./pieces.js";

/** With more cards than this, the far hand gets a row of its own. */
const MOST_IN_A_ROW = 7;

/**
 * Both sides of the table, with the battlefields between them. It always fits its room.
 * @param {Scene} scene
 * @param {Offers} offers
 */
export function board({ seats: [near, ...far], battlefields, victory }, offers) {
  return make(
    "section",
    { className: "board", ariaLabel: "The board" },
    ...far.map((other) => seat(other, "far", victory, offers)),
    make("div", { className: "battlefields" }, ...battlefields.map((it) => battlefield(it, offers))),
    near && seat(near, "near", victory, offers),
  );
}

/**
 * @param {Seat} player
 * @param {"near" | "far"} side
 * @param {number} victory
 * @param {Offers} offers
 */
function seat(player, side, victory, offers) {
  /** @type {(name: string, cards: Piece[]) => HTMLElement} */
  const zone = (name, cards) => {
    const element = make("section", { className: `zone ${name}` }, make("h3", {}, name), row(cards, offers));
    element.style.setProperty("--count", String(cards.length));
    return element;
  };
  const isClosed = player.hand.every((card) => card.face === null && !offers.click(card));
  const hand = !isClosed && zone("hand", player.hand);
  const sharesRow = side === "far" && player.hand.length + player.base.length + player.legend.length <= MOST_IN_A_ROW;
  const ownRow = !sharesRow && hand;
  const zones = make(
    "div",
    { className: "zones" },
    player.legend.length > 0 && zone("legend", player.legend),
    zone("base", player.base),
    sharesRow && hand,
  );
  const heading = standing(player, victory, isClosed, offers);
  const parts = side === "far" ? [heading, ownRow, zones] : [zones, ownRow, heading];
  const className = classes("seat", side, player.hasTurn && "turn", ownRow && "with-hand");
  return make("section", { className, ariaLabel: player.name }, ...parts);
}

/**
 * @param {Seat} player
 * @param {number} victory
 * @param {boolean} countsHand
 * @param {Offers} offers
 */
function standing(player, victory, countsHand, offers) {
  const ready = player.runes.filter(({ face }) => !face?.exhausted).length;
  const runes = player.runes.map((rune) => {
    const element = clickable(rune, "rune", offers);
    delete element.dataset.card;
    return Object.assign(element, { title: element.ariaLabel, tabIndex: -1 });
  });
  return make(
    "div",
    { className: "standing" },
    make("h4", {}, player.name),
    make("span", { className: "points" }, make("b", {}, String(player.points)), ` of ${victory} points`),
    player.xp > 0 && make("span", {}, `${player.xp} XP`),
    ...player.marks.map((mark) => make("span", {}, mark)),
    countsHand && make("span", { className: "in-hand" }, `${counted(player.hand.length, "card")} in hand`),
    make("span", {}, `${player.deck} in deck`),
    pile("Shown from the deck", player.shown, offers),
    pile("Trash", player.trash, offers),
    pile("Banished", player.banishment, offers),
    player.pool && make("span", {}, ...symbols(player.pool), " in pool"),
    runes.length > 0 && make("span", { className: "runes" }, `${ready} ready`, ...runes),
  );
}

/**
 * A button that opens the pile, and is lit if one of its cards is.
 * @param {string} title
 * @param {Piece[]} cards
 * @param {Offers} offers
 */
function pile(title, cards, offers) {
  if (cards.length === 0) return null;
  const spread = make("div", { className: "spread", popover: "auto" });
  spread.addEventListener("beforetoggle", () => {
    if (spread.hasChildNodes()) return;
    spread.append(make("h3", {}, title), ...cards.toReversed().map((card) => tile(card, offers)));
  });
  const className = classes("pile small", cards.some(offers.click) && "offered");
  return make(
    "span",
    {},
    make("button", { className, popoverTargetElement: spread }, `${title} ${cards.length}`),
    spread,
  );
}

/**
 * @param {Battlefield} field
 * @param {Offers} offers
 */
function battlefield({ piece, controller, contested, near, far }, offers) {
  const control = [controller ? `held by ${controller}` : "nobody's", contested && "contested"];
  const banner = clickable(piece, "banner", offers);
  const state = [...control, ...(piece.face?.notes ?? [])].filter(Boolean).join(", ");
  banner.append(make("span", {}, capitalized(piece.face?.label ?? "")), make("small", {}, state));
  banner.ariaLabel = null;
  const className = classes("battlefield", contested && "contested");
  return make("section", { className }, piece.face && art(piece.face), row(far, offers), banner, row(near, offers));
}
