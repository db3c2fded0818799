// How each card stands: its errors, its tests and its snapshot.
/** @import { Tone } from "../controls.js" */
/** @import { Listed } from "../types.js" */
import { counted } from "../dom.js";
import { checks } from "../tests/checks.js";

/** Each state, by the words that find it in a search, with what a list of such cards is called. */
export const STATES = {
  error: "With errors",
  warning: "With warnings",
  failing: "With failing tests",
  "no test": "With no test",
  "snapshot differs": "Snapshot differs",
  "no snapshot": "With no snapshot",
};

/** @typedef {{ id: keyof typeof STATES | "passing", text: string, tone: Tone | "quiet" }} State */

/** @typedef {Map<string, { passed: number, failed: number }>} Counts */

/** @type {Counts} */
let byCard = new Map();
/** The same, by the key of what holds the tests. @type {Counts} */
let byKey = new Map();
/** @type {Map<string, string>} */
let snapshots = new Map();

checks.onChange((isFinished) => {
  if (!isFinished) return;
  [byCard, byKey] = [new Map(), new Map()];
  for (const { card, key, failures } of checks.tests.items ?? []) {
    count(byKey, key, failures.length === 0);
    if (card !== null) count(byCard, card, failures.length === 0);
  }
  snapshots = new Map(checks.snapshots.items?.map(({ card, comparison }) => [card, comparison]));
});

/**
 * @param {Counts} counts
 * @param {string} id
 * @param {boolean} hasPassed
 */
function count(counts, id, hasPassed) {
  const { passed, failed } = counts.get(id) ?? { passed: 0, failed: 0 };
  counts.set(id, { passed: passed + Number(hasPassed), failed: failed + Number(!hasPassed) });
}

/**
 * The gravest comes first.
 * @param {Listed} entry
 * @returns {State[]}
 */
export function statesOf({ kind, name, key, errors, warnings }) {
  const [own, held] = [kind === "card" ? byCard.get(name) : byKey.get(key), byKey.get(key)];
  const failed = Math.max(own?.failed ?? 0, held?.failed ?? 0);
  const snapshot = kind === "card" && snapshots.get(name);
  /** @type {(State | false)[]} */
  const states = [
    errors > 0 && { id: "error", text: counted(errors, "error"), tone: "error" },
    failed > 0 && { id: "failing", text: `${failed} failing`, tone: "error" },
    snapshot === "different" && { id: "snapshot differs", text: "snapshot differs", tone: "warning" },
    warnings > 0 && { id: "warning", text: counted(warnings, "warning"), tone: "warning" },
    !!own && failed === 0 && { id: "passing", text: `✓ ${counted(own.passed, "test")}`, tone: "good" },
    !own && kind === "card" && checks.tests.items !== null && { id: "no test", text: "no test", tone: "quiet" },
    snapshot === "missing" && { id: "no snapshot", text: "no snapshot", tone: "quiet" },
  ];
  return states.filter((state) => state !== false);
}
