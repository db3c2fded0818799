// Generated from the Rust types in crates/ide. To renew it: INSTA_UPDATE=always cargo test --workspace --test ide

export type Adding = { files: Array<SetFile>,
/**
 * The paths that the designer has agreed to replace. Any other file gets a numbered name if its own is taken.
 */
replacing: Array<string>, };

export type Arrivals = { files: Array<SetFile>,
/**
 * The paths at which the set has something else.
 */
taken: Array<string>,
/**
 * Whether they are the folder of a whole set.
 */
is_set: boolean,
/**
 * Whether the printed cards are among them.
 */
has_printed: boolean,
/**
 * What is left out, and why.
 */
notes: Array<string>, };

export type Battlefield = { piece: Piece, controller: string | null, contested: boolean, yours: Array<Piece>, theirs: Array<Piece>, };

/**
 * In Base64.
 */
export type Bytes = string;

export type Caret = { draft: Draft,
/**
 * In UTF-16 units.
 */
offset: number, };

export type Choice = { label: string,
/**
 * The piece on the table that stands for it.
 */
piece: number | null, };

export type Comparison = "same" | "different" | "missing";

export type DeckFile = { file: string, title: string, legend: string | null,
/**
 * What keeps it from being played.
 */
problems: Array<string>, };

/**
 * A file for the designer to keep.
 */
export type Download = { name: string, base64: Bytes, warnings: Array<string>, };

/**
 * When it was read, the file held `before + original + after`. Saving replaces `original` and nothing else.
 */
export type Draft = { file: string, before: string,
/**
 * Empty for a card that is not in the file yet.
 */
original: string, after: string,
/**
 * Its lines end in `\n`, whatever the file's do.
 */
text: string, readOnly: boolean, };

export type Dropped = {
/**
 * Each with its name, or with its path if it was in a dropped folder.
 */
files: Array<SetFile>,
/**
 * Where single files go. If it is empty, each goes where its kind belongs.
 */
folder: string, };

export type Edit = { text: string, start: number, end: number, };

export type Explanation = { title: string, text: string, points: Array<Point>, };

export type ExportTarget = "tabletop" | "cockatrice" | "images" | "csv";

export type Exporting = { to: ExportTarget,
/**
 * The path of a deck list.
 */
deck: string | null,
/**
 * Where Tabletop Simulator will find the pictures.
 */
folder: string, };

/**
 * Part of a draft's text, in the UTF-16 units that the page counts.
 */
export type Extent = { start: number, end: number, };

export type GameTurn = {
/**
 * Yours, then the bot's.
 */
decks: [string, string], seed: number, history: History | null, step: Step, };

/**
 * A game so far.
 */
export type History = {
/**
 * The index of each answer among its decision's options, and then the further ones.
 */
answers: Array<number>,
/**
 * A digest of the game's cards. With other cards the same answers would mean something else.
 */
cards: string, };

export type Listed = { domains: Array<string>, energy: number | null, text: string, errors: number, warnings: number, kind: string, name: string, type: string, };

export type Named = { kind: string, name: string, type: string, };

export type NewTest = { title: string, expectations: Array<string>, draft: Draft, givens: Array<string>, history: History | null, };

export type Overview = { name: string, revision: number, entries: Array<Listed>, others: Array<Named>, faults: Array<string>, };

export type Picture = { "picture": "card", name: string, } | { "picture": "art", name: string, } | { "picture": "back" };

export type Piece = {
/**
 * Absent when even its place in the deck list would tell what it is.
 */
id: number | null, name: string | null, card: string | null, domain: string | null, energy: number | null, might: number | null, damage: number, exhausted: boolean, notes: Array<string>, };

export type Point = { text: string, rules: Array<string>, };

export type Problem = { severity: string, code: string, message: string, notes: Array<string>,
/**
 * The board, where a test failed.
 */
state: string | null, related: Array<Extent>, repair: Edit | null, start: number, end: number, };

export type Prompt = { question: string, options: Array<Choice>,
/**
 * Adding resources first, and changing who decides. They are numbered on from `options`.
 */
further: Array<Choice>, canResolve: boolean, };

export type Review = { subject: Subject | null, svg: string | null, problems: Array<Problem>,
/**
 * The card in official wording, and then each ability as it is played.
 */
explanation: Array<Explanation> | null,
/**
 * How many of the draft's tests pass.
 */
passed: number, };

export type Scene = { history: History, restarted: boolean, moment: string, seats: Array<Seat>, battlefields: Array<Battlefield>, chain: Array<string>, prompt: Prompt | null, winners: Array<string>, log: Array<string>,
/**
 * The statements of a test that plays the same.
 */
played: Array<string>, };

export type Seat = { name: string, hasTurn: boolean, points: number, xp: number,
/**
 * Counters and statuses.
 */
marks: Array<string>, pool: string, deck: number,
/**
 * With the Chosen Champion, until it is played.
 */
legend: Array<Piece>, runes: Array<Piece>, base: Array<Piece>, hand: Array<Piece>, trash: Array<Piece>, banishment: Array<Piece>, };

export type SetFile = { path: string, base64: Bytes, };

export type SharedSet = { name: string, files: Array<SetFile>, warnings: Array<string>, };

export type Standing = { passed: number, failed: number, };

/**
 * A board to start from.
 */
export type Start = { title: string, givens: Array<string>,
/**
 * How its probe or test goes on.
 */
sequel: Array<string>, };

export type Step = { "kind": "look" } | { "kind": "answer", option: number, } | { "kind": "resolve" };

/**
 * Names a card, token or keyword.
 */
export type Subject = { kind: string, name: string, };

export type Trial = { draft: Draft, givens: Array<string>, history: History | null, };

export type TrialTurn = { step: Step, draft: Draft, givens: Array<string>, history: History | null, };

/** Each request's body and reply. */
export interface Routes {
  revision: [null, number];
  overview: [null, Overview];
  picture: [Picture, string];
  standings: [null, { [key in string]: Standing }];
  snapshots: [null, { [key in string]: Comparison }];
  open: [Subject, Draft];
  new: [null, Draft];
  save: [Draft, Draft];
  review: [Draft, Review];
  complete: [Caret, Array<Edit>];
  arrivals: [Dropped, Arrivals];
  add: [Adding, Array<string>];
  archive: [null, Download];
  export: [Exporting, Download];
  share: [null, SharedSet];
  starts: [Draft, Array<Start>];
  trial: [TrialTurn, Scene];
  expectations: [Trial, Array<string>];
  test: [NewTest, string];
  decks: [null, Array<DeckFile>];
  game: [GameTurn, Scene];
}
