/** @import { Reference } from "../types.js" */
import { badge } from "../controls.js";
import { make } from "../dom.js";

/** @type {Record<Reference["kind"], string>} */
const KINDS = { text: "Text", ownTest: "Its test", test: "Test", deck: "Deck", bans: "Bans", snapshot: "Snapshot" };

/**
 * The places that name a card.
 * @param {Reference[]} references
 */
export function referenceList(references) {
  const places = new Map(references.toReversed().map((it) => [[it.kind, it.file, it.title].join("\n"), it]));
  const rows = [...places.values()].toReversed().map(({ kind, title, file, quote }) => {
    const place = make("p", {}, title || file, " ", title !== file && make("small", { className: "quiet" }, file));
    return make("li", {}, badge(KINDS[kind]), make("div", {}, place, quote && make("code", {}, quote)));
  });
  return make("ul", { className: "references", tabIndex: 0, ariaLabel: "Where it is named" }, ...rows);
}
