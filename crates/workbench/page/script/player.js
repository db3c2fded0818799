// The page of a shared set: its cards to look at and its decks to play, with nothing to edit.
import { ask } from "./api.js";
import { make } from "./dom.js";
import { warn } from "./notices.js";
import { addView, navigation, remembered, showView } from "./shell/views.js";
import { galleryView } from "./table/gallery.js";
import { gameView } from "./table/game.js";

addEventListener("unhandledrejection", (event) => warn(event.reason));

async function start() {
  const [{ name, cards }, decks] = await Promise.all([ask("gallery", null), ask("playable", null)]);
  document.title = name;
  const brand = make("div", { id: "brand" }, make("h1", { id: "set-name" }, name));
  document.body.prepend(make("header", { id: "bar", className: "dark" }, brand, navigation));
  addView(galleryView(cards, decks));
  addView(gameView(() => `shared ${name}`));
  await showView(remembered("view"));
}

void start();
