/**
 * Acts on Ctrl, or on Command, with a letter, unless a dialog is open.
 * @param {string} letter
 * @param {(event: KeyboardEvent) => unknown} act
 * @param {(event: KeyboardEvent) => boolean} [applies] Where it does not, the browser has the key.
 */
export function onShortcut(letter, act, applies = () => true) {
  addEventListener("keydown", (event) => {
    // AltGr, which types letters and brackets, arrives as Ctrl and Alt.
    const isPressed = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === letter;
    if (!isPressed || !applies(event)) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) void act(event);
  });
}
