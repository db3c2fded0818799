// What the browser keeps for a reload. A page that was opened from disk may have nowhere to keep it.

/** @type {Map<string, string>} */
const forThisVisit = new Map();

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  const json = JSON.stringify(value);
  forThisVisit.set(key, json);
  try {
    localStorage.setItem(`rift-table ${key}`, json);
  } catch {
    // The game then lasts as long as the page is open.
  }
}

/** @param {string} key */
export function kept(key) {
  try {
    return JSON.parse(forThisVisit.get(key) ?? localStorage.getItem(`rift-table ${key}`) ?? "null");
  } catch {
    return null;
  }
}
