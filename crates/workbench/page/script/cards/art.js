import { ask } from "../api.js";
import { button } from "../controls.js";
import { fill, make } from "../dom.js";
import { addFiles, pickFiles } from "../files/adding.js";
import { choose } from "../notices.js";
import { lazyPicture } from "../pictures.js";

/**
 * Lets the designer pick one of the set's pictures, or add one.
 * @param {string} file The card's file, from which its art is found.
 * @param {string} present
 * @returns {Promise<string | null>} The value for the card's field, or null to leave it as it is.
 */
export async function chooseArt(file, present) {
  const gallery = make("div", { className: "tiles art", role: "radiogroup", ariaLabel: "Pictures" });
  /** @param {(picture: { path: string, value: string }) => boolean} isChosen */
  const draw = async (isChosen) => {
    const pictures = await ask("art", { file });
    const tiles = pictures.map((it) => tile(it.value, it.path, lazyPicture("file", it.path), isChosen(it)));
    const none = make("span", { className: "no-art" }, "A landscape in the card's colours");
    fill(gallery, tile("", "No art", none, !pictures.some(isChosen)), ...tiles);
  };
  const add = button("Add a picture from this computer…", async () => {
    const added = await addFiles(await pickFiles(".png,.jpg,.jpeg,.webp"), "art");
    if (added.length > 0) await draw(({ path }) => path === added[0]);
  });
  await draw(({ value }) => value === present);
  const advice = make("span", { className: "quiet" }, "PNG, JPEG or WebP. 700 × 530 pixels or more print sharply.");
  const body = [make("div", { className: "toolbar" }, add, advice), gallery];
  if (!(await choose("Choose art", body, ["Use it"], "wide"))) return null;
  return [...gallery.querySelectorAll("input")].find(({ checked }) => checked)?.value ?? null;
}

/**
 * @param {string} value
 * @param {string} caption
 * @param {HTMLElement} picture
 * @param {boolean} checked
 */
function tile(value, caption, picture, checked) {
  const radio = make("input", { type: "radio", name: "art", value, checked });
  return make(
    "label",
    {},
    picture,
    make("span", { className: "check" }, radio, make("span", { className: "path" }, caption)),
  );
}
