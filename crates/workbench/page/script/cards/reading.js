// The open card as it prints, and how it will be played.
/** @import { Explanation, Review } from "../types.js" */
import { ask, svgUrl } from "../api.js";
import { button } from "../controls.js";
import { fill, make, symbols } from "../dom.js";
import { set } from "../set.js";
import { KINDS } from "./fields.js";
import { openCard } from "./open-card.js";

/** @param {HTMLElement[]} tools What stands under the drawn card. */
export function reading(tools) {
  const drawn = make("img", { id: "drawn", alt: "The card as it prints", hidden: true });
  const about = make("div", { id: "about" });
  const explanation = make("div", { id: "explanation" });
  const users = make("div", { id: "users" });
  let shown = { id: openCard.id, svg: "", revision: -1 };
  openCard.onReview(async () => {
    const { review, id } = openCard;
    if (!review) return;
    const before = shown;
    shown = { id, svg: review.svg ?? "", revision: set.overview.revision };
    drawn.hidden = !shown.svg;
    if (shown.svg && shown.svg !== before.svg) drawn.src = svgUrl(shown.svg);
    const [title, meaning] = (!shown.svg && KINDS[review.subject?.kind ?? ""]) || [];
    fill(about, title && make("h2", {}, title), meaning && make("p", { className: "quiet" }, `${meaning}.`));
    explain(explanation, review, id === before.id);
    if (id !== before.id) fill(users);
    if (id === before.id && shown.revision === before.revision) return;
    const list = await usersOf(id);
    if (id === openCard.id) fill(users, ...list);
  });
  return make("section", { id: "reading", ariaLabel: "The card" }, drawn, about, ...tools, explanation, users);
}

/**
 * A card is broken for most of the time that it is being typed, so its last explanation stays, marked as old.
 * @param {HTMLElement} panel
 * @param {Review} review
 * @param {boolean} isSameCard
 */
function explain(panel, { svg, explanation }, isSameCard) {
  const abilities = explanation?.map(ability) ?? (isSameCard ? [...panel.querySelectorAll("article")] : []);
  const [isEmpty, isStale] = [abilities.length === 0, !explanation];
  const waiting = "Once it has no errors, this says how it will be played.";
  const remark = isStale ? isEmpty && waiting : isEmpty && "It has no abilities.";
  panel.classList.toggle("stale", isStale);
  const old = isStale && !isEmpty && make("p", { className: "quiet" }, "As it was before the error:");
  fill(panel, svg && remark && make("p", { className: "quiet" }, remark), old, ...abilities);
}

/** @param {Explanation} explanation */
function ability({ title, text, points }) {
  const items = points.map((point) => {
    const rules = make("span", { className: "rules", title: "In the Core Rules" }, point.rules.join(", "));
    return make("li", {}, ...symbols(point.text), " ", rules);
  });
  return make("article", {}, make("h3", {}, title), make("h4", {}, ...symbols(text)), make("ul", {}, ...items));
}

/**
 * The cards that use a token or a mechanic.
 * @param {string | null} key
 */
async function usersOf(key) {
  const entry = set.overview.entries.find((it) => it.key === key);
  if (!entry || ["card", "test", "broken"].includes(entry.kind)) return [];
  // It may have gone since it was listed, and then nothing uses it.
  const references = await ask("references", { key: entry.key }).catch(() => []);
  const users = new Map(references.flatMap(({ kind, key, title }) => (kind === "text" && key ? [[key, title]] : [])));
  const links = [...users].map(([key, title]) =>
    make(
      "li",
      {},
      button(title, () => openCard.show({ key }), "link"),
    ),
  );
  const none = links.length === 0 && make("p", { className: "quiet" }, "No card yet.");
  return [make("h3", {}, "Used by"), none, make("ul", {}, ...links)];
}
