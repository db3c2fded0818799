/** @import { Listed } from "../types.js" */
import { counted, DOMAINS, make } from "../dom.js";

const HIGHEST_COST = 8;
const BAR_PIXELS = 64;

/**
 * A stacked bar for each Energy cost. A card of two domains counts half in each.
 * @param {Listed[]} entries
 */
export function costChart(entries) {
  const columns = Array.from({ length: HIGHEST_COST + 1 }, (_, cost) =>
    entries.filter(({ energy }) => energy !== null && Math.min(energy, HIGHEST_COST) === cost),
  );
  const most = Math.max(1, ...columns.map((cards) => cards.length));
  return columns.map((cards, cost) => {
    const stack = make("div", { className: "bars" }, ...[...Object.values(DOMAINS), ""].map((it) => bar(cards, it)));
    stack.style.height = `${(BAR_PIXELS * cards.length) / most}px`;
    const count = make("span", { className: "quiet" }, cards.length > 0 && String(cards.length));
    const label = make("b", {}, cost === HIGHEST_COST ? `${cost}+` : String(cost));
    return make("div", { className: "column" }, count, stack, label);
  });
}

/**
 * @param {Listed[]} cards
 * @param {string} domain "" stands for no domain.
 */
function bar(cards, domain) {
  const own = cards.filter(({ domains }) => (domain ? domains.includes(domain) : domains.length === 0));
  if (own.length === 0) return null;
  const part = make("div", { className: domain, title: `${domain || "No domain"}: ${counted(own.length, "card")}` });
  part.style.flex = String(own.reduce((sum, { domains }) => sum + 12 / Math.max(1, domains.length), 0));
  return part;
}
