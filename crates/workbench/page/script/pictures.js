import { pictureOf } from "./api.js";
import { make } from "./dom.js";

/** @type {WeakMap<Element, () => Promise<void>>} */
const loaders = new WeakMap();
/** One at a time, so that whatever else is asked need not wait for them all. @type {Promise<unknown>} */
let queue = Promise.resolve();

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      watcher.unobserve(target);
      queue = queue.then(() => (target.isConnected ? loaders.get(target)?.() : undefined));
    }
  },
  { rootMargin: "200px" },
);

/**
 * A picture that is drawn only once it is in view.
 * @param {Parameters<typeof pictureOf>[0]} picture
 * @param {string} name
 */
export function lazyPicture(picture, name) {
  const frame = make("span", { className: "picture" });
  loaders.set(frame, () =>
    pictureOf(picture, name).then(
      (src) => frame.append(make("img", { src, alt: "" })),
      (error) => frame.append(make("small", {}, error.message)),
    ),
  );
  watcher.observe(frame);
  return frame;
}
