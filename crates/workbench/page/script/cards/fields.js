// What the form says about each field, and when it shows it.
/** @import { Values } from "./cost.js" */

/**
 * @typedef {object} Description
 * @property {string} label
 * @property {string} [hint]
 * @property {string[]} [choices]
 * @property {boolean} [isShort] Two or three fit on a line.
 * @property {(values: Values, kind: string) => boolean} [isUsual] Otherwise it is under "More fields" while empty.
 */

const TYPES = ["Unit", "Spell", "Gear", "Champion Unit", "Legend", "Battlefield", "Rune", "Unit Gear"];
const SIGNATURES = ["Signature Unit", "Signature Spell", "Signature Gear"];

const always = () => true;
/** @type {(pattern: RegExp, key?: string) => (values: Values) => boolean} */
const where =
  (pattern, key = "type") =>
  (values) =>
    pattern.test(values[key] ?? "");

/** In the order of the form. @type {Record<string, Description>} */
export const FIELDS = {
  name: { label: "Name", isUsual: always },
  type: { label: "Type", choices: [...TYPES, ...SIGNATURES], isUsual: always },
  supertype: { label: "Supertype", choices: ["Champion", "Signature"] },
  cost: {
    label: "Cost",
    isShort: true,
    isUsual: (values, kind) => kind === "card" && !where(/legend|battlefield|rune/i)(values),
  },
  energy: { label: "Energy", isShort: true },
  power: { label: "Power", isShort: true },
  might: { label: "Might", isShort: true, isUsual: (values, kind) => kind === "face" || where(/unit/i)(values) },
  bonus: { label: "Might bonus", isShort: true, isUsual: where(/equipment/i, "tags") },
  domain: { label: "Domain", isUsual: (values, kind) => kind === "card" && !where(/battlefield/i)(values) },
  tags: { label: "Tags", hint: "Such as: Pirate, Bird", isUsual: always },
  on: { label: "What can have it", hint: "Such as: Unit, Gear, Player", isUsual: always },
  instances: { label: "Several on one card", choices: ["add", "separate", "redundant"], isUsual: always },
  max: { label: "The most that one can have", isUsual: always },
  while: { label: "Had while", hint: "Such as: I have 3 or more Ember counters.", isUsual: always },
  lasts: { label: "Lasts", hint: "Such as: this turn", isUsual: always },
  text: { label: "Rules text", hint: "Such as: When you play me, draw 1.", isUsual: always },
  effect: { label: "Effect text", hint: "What the equipped unit has", isUsual: where(/equipment/i, "tags") },
  flavor: { label: "Flavour text", isUsual: always },
  art: { label: "Art", isUsual: always },
  printed: { label: "Text to print instead", hint: "Your own wording, or another language" },
  back: { label: "Back face", hint: "The name of a face" },
  forms: { label: "Forms of the verb", hint: "Such as: freezes, froze, frozen, freezing" },
  rule: { label: "Rule of the game", hint: "Such as: reaction" },
  id: { label: "Collector number", hint: "Such as: SET-001" },
  errata: { label: "Replaces a card of this name", choices: ["yes"] },
  allow: { label: "Warnings to silence", hint: "Such as: W0320" },
};

/** What each kind of thing in a set is, for those who have not met it. @type {Record<string, [string, string]>} */
export const KINDS = {
  card: ["Card", "A unit, spell, gear, legend or battlefield"],
  token: ["Token", "A unit or a gear that other cards play"],
  face: ["Back face", "What a card transforms into"],
  keyword: ["Keyword", "A word in brackets that is short for abilities"],
  counter: ["Counter", "Something that cards or players collect"],
  status: ["Status", "A state that a card or a player can be in"],
  action: ["Action", "A verb of your own, which cards can then use"],
  tag: ["Tag", "A tag that no card has yet"],
  test: ["Test", "A board, some plays, and what must then be true"],
};
