import { button } from "../controls.js";
import { make } from "../dom.js";
import { set } from "../set.js";
import { remember, remembered } from "../shell/address.js";
import { SetList } from "./list.js";
import { openCard } from "./open-card.js";
import { drawn, explanationPanel, problemList } from "./review.js";

/** @param {HTMLElement[]} tools What stands under the drawn card. */
export function cardsView(tools) {
  const list = new SetList(
    ({ kind, name }) => openCard.show({ kind, name }),
    button("New card", () => openCard.show(null)),
  );
  openCard.onReview(() => {
    list.select(openCard.subject);
    remember("card", openCard.subject?.name ?? null);
  });
  const writing = make("section", { id: "writing" }, openCard.element, openCard.editor.element, problemList);
  const reading = make("section", { id: "reading" }, drawn, ...tools, explanationPanel);
  const element = make(
    "main",
    { className: "split" },
    list.element,
    make("div", { id: "card-view" }, writing, reading),
  );
  const openFirst = () => {
    const { entries } = set.overview;
    const wanted = remembered("card");
    const first = entries.find(({ name }) => name === wanted) ?? entries.find(({ errors }) => errors > 0) ?? entries[0];
    return openCard.open(first ? { kind: first.kind, name: first.name } : null);
  };
  return { id: "cards", title: "Cards", element, openFirst };
}
