import { ask } from "./api.js";
import { cardsView } from "./cards/view.js";
import { warn } from "./notices.js";
import { set } from "./set.js";
import { bar } from "./shell/bar.js";
import { addView, remembered, showView } from "./shell/views.js";
import { gameView } from "./table/game.js";
import { trialView } from "./table/trial.js";

const WATCH_MILLISECONDS = 1500;

addEventListener("unhandledrejection", (event) => warn(event.reason));

/** What stands under the drawn card. @type {HTMLElement[]} */
const tools = [];

document.body.prepend(bar({ setMenu: [], tools: [] }));
const cards = cardsView(tools);
addView(cards);
addView(trialView());
addView(gameView());

/** Follows changes that other programs make to the set's files. */
async function watch() {
  try {
    if (!document.hidden && (await ask("revision", null)) !== set.overview.revision) await set.refresh();
  } finally {
    setTimeout(watch, WATCH_MILLISECONDS);
  }
}

async function start() {
  try {
    await set.refresh();
    await cards.openFirst();
  } finally {
    void watch();
    await showView(remembered("view"));
  }
}

void start();
