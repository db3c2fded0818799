import { onChange } from "./api.js";
import { cardsView } from "./cards/view.js";
import { decksView } from "./decks/view.js";
import { acceptDrops } from "./files/adding.js";
import { setMenu, troubleBand } from "./files/menu.js";
import { warn, withdrawWarning } from "./notices.js";
import { costPanel } from "./playtest/cost.js";
import { playtestView } from "./playtest/view.js";
import { printView } from "./print/view.js";
import { setView } from "./set/view.js";
import { set } from "./set.js";
import { bar } from "./shell/bar.js";
import { barTools } from "./shell/tools.js";
import { addView, remembered, showView } from "./shell/views.js";
import { gameView } from "./table/game.js";
import { trialView } from "./table/trial.js";
import { testsView } from "./tests/view.js";

addEventListener("unhandledrejection", (event) => {
  warn(event.reason);
  // Any request can be cut off by a reload or by the server's stopping, which is no fault of the page's.
  if (event.reason instanceof DOMException && event.reason.name === "NetworkError") event.preventDefault();
});

/** What stands under the drawn card. @type {HTMLElement[]} */
const tools = [costPanel()];

document.body.prepend(bar({ setMenu: setMenu(), tools: barTools() }), troubleBand());
acceptDrops();
const cards = cardsView(tools);
addView(cards);
addView(setView());
addView(testsView());
addView(trialView(() => set.overview.id));
addView(decksView());
addView(playtestView());
addView(gameView(() => set.overview.id));
addView(printView());

/** @param {unknown} trouble */
function onContact(trouble) {
  if (trouble) return warn(trouble);
  withdrawWarning();
  return set.refresh();
}

async function start() {
  try {
    await set.refresh();
    await cards.opened();
  } finally {
    onChange((revision) => revision === set.overview.revision || set.refresh(), onContact);
    await showView(remembered("view"));
  }
}

void start();
