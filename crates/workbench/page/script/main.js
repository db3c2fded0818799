import { ask, Refusal } from "./api.js";
import { Desk } from "./desk.js";
import { find } from "./dom.js";
import { Game } from "./game.js";
import { toast } from "./notices.js";
import { SetList } from "./set.js";
import { Trial } from "./trial.js";

const WATCH_MILLISECONDS = 1500;

addEventListener("unhandledrejection", (event) => toast(event.reason));

const set = new SetList(({ kind, name }) => desk.open({ kind, name }));
const desk = new Desk({ onReview: () => showSubject(), onSave: () => set.refresh() });
const trial = new Trial(desk);
const game = new Game();

const views = { card: async () => {}, table: () => trial.show(set.overview), game: () => game.show() };
for (const [view, show] of Object.entries(views)) {
  find("button", `show-${view}`).onclick = () => {
    document.body.dataset.view = view;
    for (const other of Object.keys(views))
      find("button", `show-${other}`).ariaCurrent = other === view ? "page" : null;
    return show();
  };
}

find("button", "new-card").onclick = () => desk.open(null);
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  void desk.save();
});

/** The address names the open card, so that reloading the page keeps it. */
function showSubject() {
  set.select(desk.subject);
  history.replaceState(null, "", `#${new URLSearchParams({ card: desk.subject?.name ?? "" })}`);
}

/** Follows changes that other programs make to the set's files. */
async function watch() {
  try {
    if (!document.hidden && (await ask("revision", null)) !== set.overview.revision) {
      await set.refresh();
      await desk.refresh();
    }
  } catch (error) {
    toast(error instanceof Refusal ? `The set cannot be read: ${error.message}` : error);
  }
  setTimeout(watch, WATCH_MILLISECONDS);
}

const wanted = new URLSearchParams(location.hash.slice(1)).get("card");
await set.refresh();
const { entries } = set.overview;
const first = entries.find(({ name }) => name === wanted) ?? entries.find(({ errors }) => errors > 0) ?? entries[0];
await desk.open(first ? { kind: first.kind, name: first.name } : null);
void watch();
