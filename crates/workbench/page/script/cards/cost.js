// A cost as a designer thinks of it: so much Energy, and so much Power of the card's own domain.
import { DOMAINS } from "../dom.js";

/** @typedef {Record<string, string | undefined>} Values A card's fields, by their keys. */
/** @typedef {{ energy: string, power: string }} Cost */

const MOST_POWER = 100;

/** @param {string | undefined} value */
export function listOf(value = "") {
  return value.split(/[,/;&]/).flatMap((word) => word.trim() || []);
}

/** @param {Values} values */
function ownSymbol(values) {
  const [first, second] = listOf(values.domain).map((word) => word.toLowerCase());
  const letter = Object.keys(DOMAINS).find((it) => DOMAINS[it]?.toLowerCase() === first);
  return `[${second ? "C" : (letter ?? "A")}]`;
}

/**
 * @param {Values} values
 * @returns {Cost | null} Nothing, if two numbers cannot say it.
 */
export function readCost(values) {
  const { cost, energy = "", power = "" } = values;
  if (!cost) return /^\d*$/.test(energy + power) ? { energy, power } : null;
  const [, number, symbols = ""] = /^(?:\[(\d+)\])?(.*)/.exec(cost.replace(/^(\d+)$/, "[$1]")) ?? [];
  const count = symbols.split(ownSymbol(values)).length - 1;
  if (symbols !== ownSymbol(values).repeat(count) || energy || power) return null;
  return { energy: number ?? "", power: count > 0 ? String(count) : "" };
}

/**
 * The fields to set. A card that gives its cost as two numbers goes on doing so.
 * @param {Values} values
 * @param {Cost} cost
 * @returns {Record<string, string>}
 */
export function writeCost(values, { energy, power }) {
  if (values.energy || values.power) return { energy, power };
  const count = Math.max(0, Math.min(MOST_POWER, Math.trunc(Number(power))));
  return { cost: (energy && `[${energy}]`) + ownSymbol(values).repeat(count) };
}

/**
 * The fields to set for other domains, in which the card's Power is then paid.
 * @param {Values} values
 * @param {string} domain
 */
export function writeDomain(values, domain) {
  const cost = values.cost ? readCost(values) : null;
  return { domain, ...(cost?.power && writeCost({ ...values, domain }, cost)) };
}
