// What the server sends. The Rust types of the same names are in ../../src.

export type Kind = "card" | "token" | "keyword";

export interface Listed {
  kind: Kind;
  name: string;
  type: string;
  domains: string[];
  energy: number | null;
  text: string;
  errors: number;
  warnings: number;
}

export interface Overview {
  name: string;
  revision: number;
  entries: Listed[];
  /** Cards and tokens that may be placed on the table but are not the set's own. */
  others: Pick<Listed, "kind" | "name" | "type">[];
  /** Faults that belong to no card. */
  faults: string[];
}

export interface Standing {
  passed: number;
  failed: number;
}

export type Comparison = "same" | "different" | "missing";

/** Part of a file that is being edited. The file held `before + original + after` when it was read. */
export interface Draft {
  file: string;
  before: string;
  original: string;
  after: string;
  text: string;
  readOnly: boolean;
}

/** UTF-16 offsets into a draft's text. */
export interface Extent {
  start: number;
  end: number;
}

export interface Edit extends Extent {
  text: string;
}

export interface Problem extends Extent {
  severity: "error" | "warning";
  code: string;
  message: string;
  notes: string[];
  state: string | null;
  related: Extent[];
  repair: Edit | null;
}

export interface Explanation {
  title: string;
  text: string;
  points: { text: string; rules: string[] }[];
}

export interface Review {
  subject: Pick<Listed, "kind" | "name"> | null;
  svg: string | null;
  problems: Problem[];
  explanation: Explanation[] | null;
  passed: number;
}

export interface Start {
  title: string;
  givens: string[];
  sequel: string[];
}

export interface Piece {
  id: number | null;
  /** Null if its face cannot be seen. */
  name: string | null;
  /** The card or token that can be drawn for it. */
  card: string | null;
  domain: string | null;
  energy: number | null;
  might: number | null;
  damage: number;
  exhausted: boolean;
  notes: string[];
}

export interface Seat {
  name: string;
  hasTurn: boolean;
  points: number;
  xp: number;
  pool: string;
  deck: number;
  legend: Piece[];
  runes: Piece[];
  base: Piece[];
  hand: Piece[];
  trash: Piece[];
  banishment: Piece[];
}

export interface Battlefield {
  piece: Piece;
  controller: string | null;
  contested: boolean;
  yours: Piece[];
  theirs: Piece[];
}

export interface Prompt {
  question: string;
  options: { label: string; piece: number | null }[];
  /** Adding resources first, and changing who decides. They are numbered on from `options`. */
  further: Prompt["options"];
  canResolve: boolean;
}

/** A game so far: the index of each answer among its options, and the cards that they were given for. */
export interface History {
  answers: number[];
  cards: string;
}

export type Step = { kind: "look" } | { kind: "answer"; option: number } | { kind: "resolve" };

export interface Scene {
  history: History;
  restarted: boolean;
  moment: string;
  seats: Seat[];
  battlefields: Battlefield[];
  chain: string[];
  prompt: Prompt | null;
  winners: string[];
  log: string[];
  played: string[];
}

export interface DeckFile {
  file: string;
  title: string;
  legend: string | null;
  problems: string[];
}

export interface Trial {
  draft: Draft;
  givens: string[];
  history: History | null;
}

/** Each request's body and reply. */
export interface Routes {
  revision: [null, number];
  overview: [null, Overview];
  standings: [null, Record<string, Standing>];
  snapshots: [null, Record<string, Comparison>];
  open: [Pick<Listed, "kind" | "name">, Draft];
  new: [null, Draft];
  review: [Draft, Review];
  complete: [{ draft: Draft; offset: number }, Edit[]];
  save: [Draft, Draft];
  starts: [Draft, Start[]];
  trial: [Trial & { step: Step }, Scene];
  expectations: [Trial, string[]];
  test: [Trial & { title: string; expectations: string[] }, string];
  decks: [null, DeckFile[]];
  game: [{ decks: [string, string]; seed: number; history: History | null; step: Step }, Scene];
}
