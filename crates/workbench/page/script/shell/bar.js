/** @import { Child } from "../dom.js" */
import { icon, menu } from "../controls.js";
import { make } from "../dom.js";
import { set } from "../set.js";
import { navigation } from "./views.js";

/**
 * The bar at the top of every view.
 * @param {{ setMenu: Child[], tools: Child[] }} parts
 */
export function bar({ setMenu, tools }) {
  const name = make("span", { id: "set-name" });
  set.onChange(() => {
    name.textContent = set.overview.name;
    document.title = `${set.overview.name} · rift`;
  });
  const dropdown = menu([name, icon("down")], ...setMenu);
  dropdown.firstElementChild?.classList.add("plain");
  return make(
    "header",
    { id: "bar", className: "dark" },
    make("div", { id: "brand" }, make("h1", {}, "rift"), dropdown),
    navigation,
    make("div", { id: "bar-tools" }, ...tools),
  );
}
