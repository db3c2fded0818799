/** @import { Draft, Edit, Listed, Review, Target } from "../types.js" */
/** @import { Unsaved } from "./unsaved.js" */
import { ask, Refusal } from "../api.js";
import { toast } from "../notices.js";
import { set } from "../set.js";
import { showView } from "../shell/views.js";
import { applied } from "./edits.js";
import { History } from "./history.js";
import { saveDraft } from "./saving.js";
import { titleOf, unsaved } from "./unsaved.js";

const PAUSE_MILLISECONDS = 300;
const NOT_FOUND = 404;

/** What is being written: its draft, what the compiler makes of it, and getting it safely to and from its file. */
class OpenCard {
  /** @type {Unsaved | null} */
  #edits = null;
  /** What has become of it in its file since it was opened. @type {"same" | "changed" | "gone"} */
  stored = "same";
  history = new History();
  /** @type {Review | null} */
  review = null;
  /** The draft that the review is of. @type {Draft | null} */
  #reviewed = null;
  /** Whether the designer is in the middle of typing. */
  isTyping = false;
  /** The last that was asked for: there is no need to open those before it. @type {Target | null} */
  #wanted = null;
  #timer = 0;
  #isReviewing = false;
  /** The list as it was when the draft was last compared with its file. @type {Listed[]} */
  #entries = [];
  /** Whatever replaces the draft takes its turn. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Record<"change" | "review", (() => unknown)[]>} */
  #listeners = { change: [], review: [] };

  get isOpen() {
    return this.#edits !== null;
  }

  get id() {
    return this.#edits?.id ?? null;
  }

  get #present() {
    if (!this.#edits) throw new Error("Write a card first, under Cards.");
    return this.#edits;
  }

  get draft() {
    return this.#present.draft;
  }

  get subject() {
    return this.review?.subject ?? null;
  }

  get title() {
    return this.subject?.name || titleOf(this.draft);
  }

  /** Changes made in the form that the draft's text does not have yet. */
  get pendingFields() {
    return this.#edits?.fields ?? [];
  }

  get isEdited() {
    return this.#edits !== null && (this.draft.text !== this.#edits.savedText || this.pendingFields.length > 0);
  }

  get isSaved() {
    return !this.isOpen || (!this.isEdited && this.draft.key !== null && this.stored !== "gone");
  }

  /** Whether the review is of the text as it stands. */
  get isReviewed() {
    return this.isOpen && this.#reviewed?.text === this.draft.text;
  }

  /** @param {() => unknown} listener Called when the draft is edited, saved or replaced. */
  onChange(listener) {
    this.#listeners.change.push(listener);
  }

  /** @param {() => unknown} listener */
  onReview(listener) {
    this.#listeners.review.push(listener);
  }

  /** @param {Target} target */
  async show(target) {
    await this.open(target);
    await showView("cards");
  }

  /**
   * Opens a card with its unsaved edits, if it has any. Those of the card that was open are kept too.
   * @param {Target} target
   * @param {{ isPassing?: boolean }} [options] Whether the designer may only be going through the list.
   */
  open(target, { isPassing = false } = {}) {
    this.#wanted = target;
    return this.#inTurn(async () => {
      if (target !== this.#wanted) return;
      // Loading it anew would drop whatever is typed meanwhile.
      if ("key" in target && target.key === this.id && this.#entries === set.overview.entries) return;
      const kept = "key" in target ? unsaved.get(target.key) : null;
      const edits = kept ?? editsOf(await ask("open", target));
      await this.#load(unsaved.get(edits.id) ?? edits, isPassing);
      if (this.isEdited) await this.#compare();
    });
  }

  /** @param {Draft | null} draft */
  take(draft) {
    return this.#inTurn(() => this.#load(draft && editsOf(draft)));
  }

  /**
   * @param {string} text
   * @param {string | null} [typedIn] The field in which it was typed, if it was.
   */
  edit(text, typedIn = null) {
    if (text !== this.draft.text) this.history.record(this.draft.text, typedIn);
    this.#setText(text, typedIn !== null);
  }

  /** @param {Edit} edit */
  apply(edit) {
    this.edit(applied(this.draft.text, edit));
  }

  /** @param {Record<string, string>} values */
  setFields(values) {
    const edits = this.#present;
    edits.fields = [...new Map([...edits.fields, ...Object.entries(values)])];
    this.#changed();
    return this.#inTurn(() => this.#writeFields());
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    return this.#inTurn(async () => this.#setText(this.history.step(way, this.draft.text), false));
  }

  /** Goes back to what is saved. That can be undone, as any edit can. */
  discard() {
    return this.#inTurn(async () => {
      const edits = this.#present;
      const stored = await this.#readStored();
      unsaved.forget(edits.id);
      edits.fields = [];
      if (stored) this.#rebase(stored, stored.text);
      else this.edit(edits.savedText);
    });
  }

  /** @returns {Promise<boolean>} Whether the draft is now in its file. */
  save() {
    return this.#inTurn(async () => {
      await this.#writeFields();
      await this.#compare();
      if (this.isSaved) return true;
      const { id, draft: sent } = this.#present;
      const result = await saveDraft(sent);
      if (!result) return false;
      const { draft, isMine } = result;
      unsaved.forget(id);
      if (!draft) await this.#load(null);
      else if (this.draft.text === sent.text) this.#rebase(draft, draft.text);
      // More was typed meanwhile, on top of what was sent, and the next save merges it from there.
      else this.#rebase(draft.text === sent.text ? draft : { ...draft, original: sent.text }, this.draft.text);
      if (!isMine) toast("Your edits were set aside.", { label: "Bring them back", run: () => this.step("undo") });
      await set.refresh();
      return isMine;
    });
  }

  /**
   * Adds a block at the end of the draft, and saves it.
   * @param {string} block
   */
  append(block) {
    this.edit(`${this.draft.text.trimEnd()}\n\n${block.trimEnd()}`);
    return this.save();
  }

  /** Follows a change of the set, as far as that loses nothing. */
  refresh() {
    return this.#inTurn(async () => {
      if (!this.isOpen) return;
      await this.#writeFields();
      await this.#compare();
      this.#reviewed = null;
      this.#reviewSoon(false);
    });
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} job
   */
  async #inTurn(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @param {Unsaved | null} edits
   * @param {boolean} [isPassing] Then its tests wait for a pause.
   */
  async #load(edits, isPassing = false) {
    const review = edits && (await ask("review", edits.draft));
    this.#edits = edits;
    this.#reviewed = edits?.draft ?? null;
    this.#entries = set.overview.entries;
    Object.assign(this, { review, stored: "same", history: new History(), isTyping: false });
    this.#tell("change");
    this.#tell("review");
    await this.#writeFields();
    this.#reviewSoon(isPassing);
  }

  /**
   * Carries on from another saved state of the same card.
   * @param {Draft} draft
   * @param {string} text
   */
  #rebase(draft, text) {
    this.#edits = { ...editsOf(draft), draft: { ...draft, text: this.draft.text }, fields: this.pendingFields };
    this.stored = "same";
    this.edit(text);
  }

  async #writeFields() {
    for (let field = this.pendingFields[0]; field; field = this.pendingFields[0]) {
      const [{ text }, [key, value]] = [this.draft, field];
      const edit = await ask("field", { text, key, value }).catch((error) => {
        // A value that is refused would be refused for ever. One that found no workbench can wait for it.
        if (error instanceof Refusal && error.status === 422) this.#present.fields.shift();
        throw error;
      });
      if (text !== this.draft.text) continue;
      this.#present.fields = this.pendingFields.filter((it) => it[0] !== key || it[1] !== value);
      this.edit(applied(text, edit), key);
    }
  }

  /** Learns what the draft's file holds now, and takes that if there are no edits to lose. */
  async #compare() {
    const edits = this.#edits;
    if (!edits || edits.draft.key === null) return;
    const stored = await this.#readStored();
    const successor = stored ?? (this.isEdited ? null : await this.#readMoved());
    this.#entries = set.overview.entries;
    if (successor?.text === edits.savedText || successor?.text === this.draft.text) {
      this.#rebase(successor, this.draft.text);
    } else if (successor && !this.isEdited) {
      this.#rebase(successor, successor.text);
      this.history = new History();
      this.#tell("change");
    } else {
      this.stored = stored ? "changed" : "gone";
      this.#tell("change");
    }
  }

  async #readStored() {
    const { key } = this.draft;
    if (key === null) return null;
    return ask("open", { key }).catch((error) => {
      if (error instanceof Refusal && error.status === NOT_FOUND) return null;
      throw error;
    });
  }

  /** The draft's card under a new key: with its name in another file, or in its place with another name. */
  async #readMoved() {
    const known = new Map(this.#entries.map((entry) => [entry.key, entry]));
    const old = known.get(this.draft.key ?? "");
    const fresh = set.overview.entries.filter(({ key }) => !known.has(key));
    const next =
      fresh.find(({ kind, name }) => kind === old?.kind && name === old.name) ??
      fresh.find(({ file, line }) => file === old?.file && line === old.line);
    return next ? ask("open", { key: next.key }) : null;
  }

  /**
   * @param {string} text
   * @param {boolean} isTyped
   */
  #setText(text, isTyped) {
    this.#present.draft = { ...this.draft, text };
    this.#reviewSoon(isTyped);
    this.#changed();
  }

  #changed() {
    if (this.isEdited) unsaved.keep(this.#present);
    else unsaved.forget(this.#present.id);
    this.#tell("change");
  }

  /**
   * The card is drawn at once. Repairs and tests take longer, and wait for a pause.
   * @param {boolean} isTyping
   */
  #reviewSoon(isTyping) {
    this.isTyping = isTyping;
    clearTimeout(this.#timer);
    if (isTyping) this.#timer = setTimeout(() => this.#reviewSoon(false), PAUSE_MILLISECONDS);
    else if (this.isReviewed) this.#tell("review");
    void this.#keepReviewed();
  }

  async #keepReviewed() {
    if (this.#isReviewing) return;
    this.#isReviewing = true;
    try {
      while (this.isOpen && (!this.isReviewed || (!this.isTyping && !this.review?.examined))) {
        const [{ draft }, { revision }] = [this, set.overview];
        const review = await ask(this.isReviewed ? "examine" : "review", draft);
        if (draft !== this.#edits?.draft || revision !== set.overview.revision) continue;
        [this.review, this.#reviewed] = [review, draft];
        this.#tell("review");
      }
    } finally {
      this.#isReviewing = false;
    }
  }

  /** @param {"change" | "review"} event */
  #tell(event) {
    for (const listener of this.#listeners[event]) listener();
  }
}

/**
 * @param {Draft} draft
 * @returns {Unsaved}
 */
function editsOf(draft) {
  return { id: draft.key ?? `new ${Date.now()}`, draft, savedText: draft.text, fields: [] };
}

export const openCard = new OpenCard();
