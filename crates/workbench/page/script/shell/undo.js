// Undo and redo of what has been written to the set.
import { ask } from "../api.js";
import { toast } from "../notices.js";
import { set } from "../set.js";

/** @param {"undo" | "redo"} way */
export async function stepSet(way) {
  const title = await ask(way, null);
  await set.refresh();
  toast(`${way === "undo" ? "Undone" : "Done again"}: ${title}`);
}

/**
 * Says what has just been done to the set, and offers to take it back.
 * @param {string} message
 */
export function undoable(message) {
  const { revision } = set.overview;
  const run = () => {
    if (revision !== set.overview.revision) throw new Error("The set has changed since. Use Undo, at the top.");
    return stepSet("undo");
  };
  toast(message, { label: "Undo", run });
}
