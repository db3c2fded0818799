/** @import { Extent } from "../types.js" */
import { button, iconButton } from "../controls.js";
import { make } from "../dom.js";
import { setFaults } from "../set/faults.js";
import { set } from "../set.js";
import { remember, remembered } from "../shell/address.js";
import { onShortcut } from "../shell/keys.js";
import { showView } from "../shell/views.js";
import { checks } from "../tests/checks.js";
import { create } from "./actions.js";
import { Form } from "./form.js";
import { heading, remarks } from "./heading.js";
import { introduction } from "./introduction.js";
import { CardList } from "./list.js";
import { openCard } from "./open-card.js";
import { placesOf } from "./places.js";
import { problemList } from "./problems.js";
import { reading } from "./reading.js";
import { sourceEditor } from "./source.js";
import { unsaved } from "./unsaved.js";
import { welcome } from "./welcome.js";

const PANES = { form: "Form", both: "Side by side", source: "Text and tests" };

/**
 * The list of the set, the open card as a form and as text, and the card as it prints.
 * @param {HTMLElement[]} tools What stands under the drawn card.
 */
export function cardsView(tools) {
  const [form, source] = [new Form(), sourceEditor()];
  const panes = make("div", { id: "panes" }, form.element, source.element);
  const tabs = Object.entries(PANES).map(([value, label]) =>
    Object.assign(
      button(label, () => showPanes(value)),
      { value },
    ),
  );
  const switcher = make("div", { className: "tabs", role: "group", ariaLabel: "Show the card as" }, ...tabs);

  /** @param {string} value */
  function showPanes(value) {
    remember("panes", value === "both" ? null : value);
    layOut();
  }

  /** Where there is no room for both, the form stands for them. What has no fields has only its text. */
  function layOut() {
    const hasForm = !!openCard.review?.fields.length;
    const hasRoom = matchMedia("(min-width: 1321px)").matches;
    const wanted = tabs.find(({ value }) => value === remembered("panes"))?.value ?? "both";
    panes.className = !hasForm ? "source" : wanted === "both" && !hasRoom ? "form" : wanted;
    for (const tab of tabs) {
      tab.ariaPressed = String(tab.value === panes.className);
      tab.disabled = !hasForm && tab.value !== "source";
      tab.hidden = tab.value === "both" && !hasRoom;
    }
  }

  /** @param {Extent} extent */
  function select(extent) {
    if (panes.className !== "source" && form.select(extent)) return;
    if (panes.className === "form") showPanes("source");
    source.select(extent);
  }

  /** @param {string} kind */
  async function startNew(kind) {
    await create(kind);
    showList(false);
    const [name] = placesOf("name", openCard.title, openCard.draft.text);
    select({ start: name?.inText ?? 0, end: name ? name.inText + name.length : 0 });
  }

  /** @param {boolean} isShown In a narrow window, the list lies over the card until one is chosen. */
  function showList(isShown) {
    const hadFocus = list.element.contains(document.activeElement);
    element.classList.toggle("listing", isShown);
    if (isShown) list.search.field.focus();
    else if (hadFocus && listButton.offsetParent) listButton.focus();
    list.reveal();
  }

  const list = new CardList((key) => openCard.open({ key }).then(() => showList(false)), startNew);
  const listButton = Object.assign(
    iconButton("list", "The list of cards", () => showList(true)),
    { id: "show-list" },
  );
  const parts = [heading(listButton), remarks(), switcher, panes, problemList(select)];
  const writing = make("section", { id: "writing", ariaLabel: "Writing" }, ...parts);
  const card = make("div", { id: "card-view", hidden: true }, writing, reading(tools));
  const first = Object.assign(
    welcome(() => startNew("card")),
    { hidden: true },
  );
  const content = make(
    "div",
    {
      id: "card-room",
      onclick: ({ target }) => listButton.contains(/** @type {Node} */ (target)) || element.classList.remove("listing"),
    },
    introduction(),
    setFaults("brief"),
    card,
    first,
  );
  const element = make("main", { id: "cards-view", className: "split" }, list.element, content);
  list.element.onkeyup = ({ key }) => key === "Escape" && showList(false);

  const showState = () => {
    card.hidden = !openCard.isOpen;
    first.hidden = openCard.isOpen || set.overview.entries.length + unsaved.ids().length > 0;
    element.classList.toggle("bare", !first.hidden);
  };
  openCard.onChange(() => {
    showState();
    if (openCard.isOpen) remember("card", openCard.id);
  });
  openCard.onReview(layOut);
  addEventListener("resize", layOut);
  let following = Promise.resolve();
  set.onChange(() => (following = followSet().finally(showState)));

  onShortcut("s", () => openCard.isOpen && openCard.save());
  onShortcut("k", async () => {
    await showView("cards");
    showList(true);
    list.search.field.select();
  });

  const show = () => {
    list.reveal();
    void checks.resume();
  };
  return { id: "cards", title: "Cards", element, show, opened: () => following };
}

let setId = "";

/** Keeps the open card up to date, and opens one if none is. */
async function followSet() {
  const { id, entries } = set.overview;
  const isSameSet = id === setId;
  setId = id;
  if (isSameSet && openCard.isOpen) return openCard.refresh();
  const keys = [...entries.map(({ key }) => key), ...unsaved.ids()];
  const wanted = remembered("card");
  const named = entries.find(({ name }) => name === wanted)?.key;
  const likeliest = entries.find(({ errors }) => errors > 0) ?? entries.find(({ kind }) => kind === "card");
  const key = keys.find((it) => it === wanted) ?? named ?? unsaved.ids()[0] ?? likeliest?.key ?? keys[0];
  return key === undefined ? openCard.take(null) : openCard.open({ key });
}
