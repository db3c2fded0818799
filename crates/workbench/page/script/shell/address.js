// The address holds where the designer is, so that a reload comes back there.

/** @param {string} key */
export function remembered(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key);
}

/**
 * @param {string} key
 * @param {string | null} value
 */
export function remember(key, value) {
  if (remembered(key) === value) return;
  const words = new URLSearchParams(location.hash.slice(1));
  if (value === null) words.delete(key);
  else words.set(key, value);
  history.replaceState(null, "", `#${words}`);
}
