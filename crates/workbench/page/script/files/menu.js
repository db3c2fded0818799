import { onTrouble, share, shelf } from "../api.js";
import { button, iconButton } from "../controls.js";
import { make } from "../dom.js";
import { addFiles, pickFiles } from "./adding.js";
import { downloadSet, exportSet, shareSet } from "./exporting.js";
import { deleteSet, newSet, openSet } from "./sets.js";

/** The items of the Set menu. */
export function setMenu() {
  const items = [
    button("Add files…", async () => addFiles(await pickFiles())),
    button("Download as a zip", downloadSet),
    button("Export…", exportSet),
    share && button("Share with a friend…", shareSet),
  ];
  if (!shelf) return items;
  const sets = shelf;
  return [
    ...items,
    make("hr", {}),
    button("New set…", () => newSet(sets)),
    button("Open a set…", () => openSet(sets)),
    button("Delete this set…", () => deleteSet(sets)),
  ];
}

/** A band that says when the set is in danger. No other message takes its place. */
export function troubleBand() {
  const text = make("p", { className: "grow" });
  const band = make("div", { id: "trouble", role: "alert", hidden: true }, text);
  band.append(
    button("Download the set", downloadSet, "small"),
    iconButton("close", "Dismiss", () => (band.hidden = true)),
  );
  onTrouble((message) => {
    text.textContent = message;
    band.hidden = false;
  });
  return band;
}
