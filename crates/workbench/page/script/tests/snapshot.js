import { ask } from "../api.js";
import { notice } from "../controls.js";
import { difference } from "../difference.js";
import { make } from "../dom.js";
import { choose } from "../notices.js";
import { set } from "../set.js";
import { undoable } from "../shell/undo.js";

/**
 * Shows how a card's play differs from its snapshot, and stores the new one if the designer accepts it.
 * @param {string} card
 * @returns {Promise<boolean>} Whether the snapshot is now true of the card.
 */
export async function reviewSnapshot(card) {
  const { comparison, stored, now, isSound } = await ask("snapshot", { card });
  if (comparison === "same") return true;
  const words =
    stored === null
      ? "This is how it plays now. Store it, and rift will tell you whenever that changes."
      : "Red is how it played when its snapshot was stored, and green is how it plays now. Accept this if you meant it.";
  const body = [
    isSound ? make("p", {}, words) : notice("error", "One of its tests fails. Mend that, and then accept this."),
    Object.assign(stored === null ? make("pre", {}, now) : difference(stored, now), { tabIndex: 0 }),
  ];
  const [title, choice] = stored === null ? [`${card} has no snapshot`, "Store it"] : [`${card} has changed`, "Accept"];
  if (!(await choose(title, body, isSound ? [choice] : [], "wide"))) return false;
  const { refused } = await ask("accept", { snapshots: [{ card, now }] });
  if (refused.length > 0) throw new Error(`The snapshot was not stored, as a test of ${card} fails.`);
  await set.refresh();
  undoable(`The snapshot of ${card} is stored.`);
  return true;
}
