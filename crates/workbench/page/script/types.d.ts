// Generated from the Rust types in crates/ide. To renew it: INSTA_UPDATE=always cargo test --workspace --test ide

export type Acceptance = { repairs: Array<Accepted>, };

export type Accepted = { key: string, before: string, after: string, };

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

export type ArtChoice = { path: string,
/**
 * What the card's `art` must say.
 */
value: string, };

export type ArtRequest = {
/**
 * That of the card which is to have the picture.
 */
file: string, };

export type Battlefield = { piece: Piece, controller: string | null, contested: boolean, near: Array<Piece>, far: Array<Piece>, };

/**
 * In Base64.
 */
export type Bytes = string;

export type CardReading = {
/**
 * As SVG. A card that a set-up describes has none.
 */
picture: string | null, text: string, };

export type CardToRead = { name: string,
/**
 * The unsaved text that the game is played with.
 */
draft: Draft | null, };

export type Caret = { draft: Draft,
/**
 * In UTF-16 units.
 */
offset: number, };

export type ChainLink = { text: Words, words: string | null, };

export type Colour = "opening" | "title" | "field" | "comment" | "keyword" | "tag" | "symbol" | "action" | "pronoun" | "cardName";

export type Coloured = { colour: Colour, start: number, end: number, };

export type Compared = { card: string, comparison: Comparison, };

export type Comparison = "same" | "different" | "missing";

export type Conversion = { file: string, };

export type Converted = { file: string,
/**
 * What could not be carried over.
 */
warnings: Array<string>, };

export type CostAnswer = { card: string, cost: number, verdict: "weak" | "fair" | "strong" | "unclear", reason: string, low: number, best: number, high: number, grounds: Array<ReportNode>, };

export type CostProgress = { played: number, most: number, done: boolean,
/**
 * What the games so far say.
 */
answer: CostAnswer, };

export type CostQuestion = { job: string, draft: Draft, };

export type Deal = { decks: [string, string], seed: number,
/**
 * The names of two people. Without them the second seat is the bot's.
 */
players: [string, string] | null, };

/**
 * A card that a deck could have.
 */
export type DeckCard = { name: string, type: string,
/**
 * Where it goes, unless it goes in the sideboard.
 */
pile: DeckPile, domains: Array<string>, cost: string, energy: number | null, might: number | null, text: string, tags: Array<string>,
/**
 * Whether it is one of the set's own.
 */
own: boolean, };

/**
 * One copy more or less, in the list as it is now.
 */
export type DeckChange = { file: string, card: string, pile: DeckPile, adds: boolean, };

export type DeckPile = "legend" | "additionalLegends" | "champion" | "main" | "battlefields" | "runes" | "sideboard";

export type DeckProblem = { message: string, help: string | null, card: string | null, isError: boolean, };

export type DeckSource = { "text": string } | { "around": string };

export type DeckSummary = { file: string, title: string, legend: string | null, errors: number,
/**
 * The names in its Main Deck.
 */
main: Array<string>, };

export type DeckText = { file: string, before: string,
/**
 * With none, the list is deleted.
 */
text: string | null, };

export type DeckView = { file: string, text: string, piles: Array<[DeckPile, Array<[string, number]>]>, problems: Array<DeckProblem>,
/**
 * The cards that its legend allows, if it has one.
 */
allowed: Array<string> | null,
/**
 * Those that could be its Chosen Champion.
 */
champions: Array<string>, };

export type Deletion = { target: Target,
/**
 * Whether the tests of other cards that name it go too.
 */
otherTests: boolean,
/**
 * The card that takes its place in decks. With none, its lines are removed.
 */
replacement: string | null, };

/**
 * A file for the designer to keep.
 */
export type Download = { name: string, base64: Bytes, warnings: Array<string>, };

export type Draft = { file: string,
/**
 * `None` until it is saved.
 */
key: string | null,
/**
 * The part as it was when it was opened.
 */
original: string,
/**
 * Its lines end in `\n`, whatever the file's do.
 */
text: string, readOnly: boolean,
/**
 * Digests of the other parts that had its name, so that none is mistaken for it once the files have changed.
 */
namesakes: Array<string>, };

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

export type Examined = {
/**
 * How many tests pass, in the draft and elsewhere.
 */
passed: number, elsewhere: Array<Trouble>,
/**
 * How many tests elsewhere bear on it and were not run.
 */
untried: number, };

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

export type Extent = { start: number, end: number, };

export type Failure = { message: string,
/**
 * The words at fault.
 */
quote: string, notes: Array<string>,
/**
 * The board, where a test failed.
 */
state: string | null, };

export type Field = { key: string,
/**
 * Empty if the field is absent.
 */
value: string,
/**
 * Whether it may have several lines.
 */
isProse: boolean, };

export type FieldChange = { text: string, key: string,
/**
 * A blank one removes the field.
 */
value: string, };

export type Following = "follow" | "leave";

export type Gallery = { name: string, cards: Array<GalleryCard>, };

export type GalleryCard = { name: string, types: Array<string>, domains: Array<string>, text: string, };

export type GameTurn = { deal: Deal, history: History,
/**
 * Which of two people has the screen to themselves.
 */
seat: number | null, step: TableStep, };

/**
 * A digest of each answer and of what it was given to. So the same game can be played with cards that have been
 * edited, for as long as they ask the same questions.
 */
export type History = Array<number>;

export type JobStep = { job: string, games: number, };

export type Listed = { key: string, kind: string, name: string, type: string, file: string,
/**
 * Or its row.
 */
line: number, domains: Array<string>, energy: number | null, cost: string, might: number | null, tags: Array<string>, text: string, errors: number, warnings: number, readOnly: boolean, };

export type LogLevel = "turn" | "score" | "action" | "detail";

export type LogLine = { level: LogLevel, text: Words, };

export type NewDeck = { title: string, source: DeckSource, };

export type NewPart = { kind: string, };

export type NewTest = { title: string, expectations: Array<string>, draft: Draft, givens: Array<string>, history: History, };

export type Other = { kind: string, name: string, type: string, };

export type Overview = {
/**
 * The same whenever this set is opened.
 */
id: string, name: string, revision: number, entries: Array<Listed>,
/**
 * The cards and tokens that the set builds on.
 */
others: Array<Other>,
/**
 * Files that cannot be read, and errors that lie in no part.
 */
faults: Array<string>,
/**
 * Those of the faults that keep a whole file from being used.
 */
unreadable: Array<string>,
/**
 * Warnings that lie in no part.
 */
notices: Array<string>,
/**
 * The files that can be turned into `.rift` files.
 */
convertible: Array<string>, undo: string | null, redo: string | null, };

export type PageRequest = {
/**
 * 0, or the `next` of the last reply.
 */
from: number, };

export type Paged<T> = {
/**
 * If this changes, the job must start again.
 */
revision: number, next: number | null, total: number, items: Array<T>, };

export type Paper = "a4" | "letter";

export type Picture = { "picture": "card", name: string, } | { "picture": "art", name: string, } | { "picture": "file", name: string, } | { "picture": "back" };

export type Piece = {
/**
 * Its place in this scene, which says nothing of any other.
 */
id: number,
/**
 * Absent for a hidden card.
 */
face: PieceFace | null, };

export type PieceFace = { label: string, card: string,
/**
 * A card that a set-up describes, which has no picture.
 */
isBlank: boolean, domain: string | null, cost: string | null, might: number | null, damage: number, exhausted: boolean, notes: Array<string>, };

export type Placed = { "kind": "givens", givens: Array<string>, } | { "kind": "unknown", suggestions: Array<string>, };

export type Placing = { draft: Draft, givens: Array<string>, what: string, isYours: boolean,
/**
 * As a set-up says it: "in hand".
 */
place: string, };

export type PlayableDeck = { file: string, title: string, legend: string | null,
/**
 * Each card with its number of copies, in the order of the list.
 */
cards: Array<[string, number]>,
/**
 * What keeps it from being played.
 */
problems: Array<string>, };

export type PlaytestPlan = { job: string,
/**
 * Their files.
 */
decks: Array<string>, mode: string,
/**
 * Or else the usual one.
 */
bot: string | null, seed: number,
/**
 * An old card and a new one.
 */
swap: [string, string] | null, };

export type Point = { text: string, rules: Array<string>, };

export type PrintFormat = "pdf" | "png" | "svg";

export type Printing = {
/**
 * With none and no deck, the set's own cards and tokens.
 */
cards: Array<string>, deck: string | null, format: PrintFormat, paper: Paper,
/**
 * Whether to add reminder text for the set's own mechanics.
 */
reminders: boolean, };

export type Problem = { severity: string, code: string, message: string, notes: Array<string>,
/**
 * The board, where a test failed.
 */
state: string | null, related: Array<Extent>, repair: Edit | null, start: number, end: number, };

export type Prompt = {
/**
 * The player who is asked.
 */
who: string, question: Words,
/**
 * The card's words, and what else bears on the answer.
 */
notes: Array<Words>,
/**
 * The pieces that have been picked for it so far.
 */
picked: Array<number>, options: Array<PromptOption>,
/**
 * Adding resources first, and changing who decides. They are numbered on from `options`.
 */
further: Array<PromptOption>, };

export type PromptOption = { label: Words,
/**
 * The pieces on the table that stand for it.
 */
pieces: Array<number>,
/**
 * Passing, ending the turn or closing a list.
 */
movesOn: boolean, };

export type Proposal = { key: string, name: string, before: string, after: string,
/**
 * Whether nothing else can have been meant.
 */
safe: boolean, errorsLeft: number,
/**
 * What was wrong.
 */
reasons: Array<string>, readOnly: boolean, };

export type Reference = { kind: ReferenceKind,
/**
 * That of the part which holds it.
 */
key: string | null, file: string, title: string, quote: string, };

export type ReferenceKind = "text" | "ownTest" | "test" | "deck" | "bans" | "snapshot";

export type Renamed = { draft: Draft,
/**
 * Those that were written or removed.
 */
files: Array<string>, };

export type Renaming = { target: Target, name: string, };

export type Repaired = {
/**
 * The keys of the parts that have changed since their repairs were found.
 */
skipped: Array<string>, };

/**
 * A part of a report: text, or a tag with its attributes and children.
 */
export type ReportNode = string | [string, [string, string][], ReportNode[]];

export type Review = { subject: Subject | null, svg: string | null, problems: Array<Problem>,
/**
 * The card in official wording, and then each ability as it is played.
 */
explanation: Array<Explanation> | null, fields: Array<Field>, colours: Array<Coloured>,
/**
 * How many tests the draft has.
 */
tests: number,
/**
 * `None` until repairs have been searched for and tests have been run.
 */
examined: Examined | null, };

export type Saved = { "outcome": "saved", draft: Draft | null, merged: boolean, } | { "outcome": "conflict", base: string, mine: string, theirs: Draft | null, overwrite: Draft, } | { "outcome": "referred", name: string, renamedTo: string | null, references: Array<Reference>, };

export type Saving = { draft: Draft,
/**
 * What becomes of the references to a name that the draft no longer defines. With `None` the page is asked.
 */
references: Following | null, };

export type Scene = { moment: Words,
/**
 * The points that win.
 */
victory: number,
/**
 * The near one first.
 */
seats: Array<Seat>, battlefields: Array<Battlefield>,
/**
 * From the top down.
 */
chain: Array<ChainLink>, prompt: Prompt | null,
/**
 * Who won, once the game is over.
 */
ending: Words | null, log: Array<LogLine>, };

export type Seat = { name: string, hasTurn: boolean, points: number, xp: number,
/**
 * Counters and statuses.
 */
marks: Array<string>, pool: string | null, deck: number,
/**
 * The cards of the deck that are being shown.
 */
shown: Array<Piece>,
/**
 * With the Chosen Champion, until it is played.
 */
legend: Array<Piece>, runes: Array<Piece>, base: Array<Piece>, hand: Array<Piece>, trash: Array<Piece>, banishment: Array<Piece>, };

export type SeenSnapshot = { card: string,
/**
 * What the designer was shown, if anything.
 */
now: string | null, };

export type SetFile = { path: string, base64: Bytes, };

export type SharedSet = { name: string, files: Array<SetFile>, warnings: Array<string>, };

export type SnapshotAcceptance = { snapshots: Array<SeenSnapshot>, };

export type SnapshotRequest = { card: string, };

export type SnapshotVersions = { comparison: Comparison, stored: string | null, now: string,
/**
 * Whether all of its tests pass, without which it cannot be accepted.
 */
isSound: boolean, };

export type SnapshotsAccepted = {
/**
 * The cards with an error or a failing test.
 */
refused: Array<string>, };

/**
 * A board to start from.
 */
export type Start = { title: string, givens: Array<string>,
/**
 * How its probe or test goes on.
 */
sequel: Array<string>, };

/**
 * The first definition in a draft.
 */
export type Subject = { kind: string, name: string, };

/**
 * A game after a step.
 */
export type TableState = { scene: Scene, history: History,
/**
 * The cards or the decks have changed, so only the start of the game could be played again. The step was not taken.
 */
isCutShort: boolean, waiting: TableWaiting,
/**
 * The statements of a test that plays the same.
 */
played: Array<string>, };

export type TableStep = { "kind": "look" } | { "kind": "answer", option: number, } | { "kind": "pass" } | { "kind": "next" };

/**
 * What the game needs next.
 */
export type TableWaiting = { "kind": "answer", canResolve: boolean, } | { "kind": "next" } | { "kind": "curtain", seat: number, name: string, canPass: boolean, };

/**
 * Names a part.
 */
export type Target = { key: string, } | { kind: string | null, name: string, };

export type TestResult = { name: string,
/**
 * That of the part which holds it.
 */
key: string, file: string, line: number,
/**
 * The card whose test it is.
 */
card: string | null, failures: Array<Failure>, };

export type Trial = { draft: Draft, givens: Array<string>, history: History, };

export type TrialTurn = { step: TableStep, draft: Draft, givens: Array<string>, history: History, };

export type Trouble = {
/**
 * That of the part which has it. A deck has none.
 */
key: string | null, file: string, title: string, message: string,
/**
 * The words at fault.
 */
quote: string, notes: Array<string>,
/**
 * The board, where a test failed.
 */
state: string | null, };

export type Words = Array<WordsPart>;

export type WordsPart = { text: string,
/**
 * The card that these words name.
 */
card: string | null, };

export type WrittenTest = {
/**
 * It has been run, and passes.
 */
block: string,
/**
 * It passes as well if the card has no text.
 */
provesNothing: boolean, };

/** Each request's body and reply. */
export interface Routes {
  revision: [null, number];
  overview: [null, Overview];
  picture: [Picture, string];
  art: [ArtRequest, Array<ArtChoice>];
  print: [Printing, Download];
  open: [Target, Draft];
  new: [NewPart, Draft];
  review: [Draft, Review];
  examine: [Draft, Review];
  complete: [Caret, Array<Edit>];
  field: [FieldChange, Edit];
  save: [Saving, Saved];
  duplicate: [Draft, Draft];
  references: [Target, Array<Reference>];
  rename: [Renaming, Renamed];
  delete: [Deletion, null];
  convert: [Conversion, Converted];
  undo: [null, string];
  redo: [null, string];
  repairs: [PageRequest, Paged<Proposal>];
  repair: [Acceptance, Repaired];
  tests: [PageRequest, Paged<TestResult>];
  snapshots: [PageRequest, Paged<Compared>];
  snapshot: [SnapshotRequest, SnapshotVersions];
  accept: [SnapshotAcceptance, SnapshotsAccepted];
  arrivals: [Dropped, Arrivals];
  add: [Adding, Array<string>];
  archive: [null, Download];
  export: [Exporting, Download];
  share: [null, SharedSet];
  starts: [Draft, Array<Start>];
  placeable: [null, Array<string>];
  place: [Placing, Placed];
  trial: [TrialTurn, TableState];
  expectations: [Trial, Array<string>];
  test: [NewTest, WrittenTest];
  reading: [CardToRead, CardReading];
  gallery: [null, Gallery];
  playable: [null, Array<PlayableDeck>];
  game: [GameTurn, TableState];
  deckLists: [null, Array<DeckSummary>];
  deckCards: [null, Array<DeckCard>];
  deck: [string, DeckView];
  changeDeck: [DeckChange, DeckView];
  newDeck: [NewDeck, string];
  writeDeck: [DeckText, null];
  startPlaytest: [PlaytestPlan, null];
  playtest: [JobStep, number];
  playtestReport: [string, Array<ReportNode>];
  playtestPage: [string, Download];
  compileCards: [number, number | null];
  startCost: [CostQuestion, null];
  cost: [JobStep, CostProgress];
}
