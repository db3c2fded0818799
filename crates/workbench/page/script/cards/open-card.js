/** @import { Draft, Review } from "../types.js" */
import { ask, Refusal } from "../api.js";
import { fill, make } from "../dom.js";
import { choose, toast } from "../notices.js";
import { set } from "../set.js";
import { showView } from "../shell/views.js";
import { Editor } from "./editor.js";
import { problemList, showReview } from "./review.js";

const PAUSE_MILLISECONDS = 120;

/** The card that is being written: its draft, and getting that safely to and from its file. */
class OpenCard {
  /** @type {Draft} */
  draft = { file: "", before: "", original: "", after: "", text: "", readOnly: true };
  /** @type {Review["subject"]} */
  subject = null;
  /** What the draft's file calls it, and held for it, when it was last opened or saved. */
  #saved = { subject: this.subject, text: "" };
  #timer = 0;
  /** @type {(() => unknown)[]} */
  #listeners = [];
  #fileName = make("span", { id: "file-name" });
  #state = make("span", { id: "save-state", role: "status" });
  #save = make("button", { id: "save", className: "primary", onclick: () => this.save() }, "Save");
  element = make("div", { className: "row" }, this.#fileName, this.#state, this.#save);
  editor = new Editor(
    (text) => this.#edited(text),
    (offset) => ask("complete", { draft: this.draft, offset }),
  );

  constructor() {
    set.onChange(() => this.draft.file && this.refresh());
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void this.save();
    });
    addEventListener("beforeunload", (event) => {
      if (this.#isEdited) event.preventDefault();
    });
  }

  /** @param {() => unknown} listener */
  onReview(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Review["subject"]} subject */
  async show(subject) {
    await showView("cards");
    await this.open(subject);
  }

  get #isEdited() {
    return this.draft.text !== this.#saved.text;
  }

  /**
   * Opens a definition, or a new card, unless that would lose unsaved work.
   * @param {Review["subject"]} subject
   */
  async open(subject) {
    if (this.#isEdited) {
      const choice = await choose(`Save ${this.subject?.name ?? "your changes"} first?`, [], ["Save", "Discard"]);
      if (choice === "" || (choice === "Save" && !(await this.save()))) return;
    }
    await this.#load(subject ? await ask("open", subject) : await ask("new", null), subject);
    const title = this.draft.text.indexOf("\n");
    if (!subject) this.editor.select({ start: "card ".length, end: title });
  }

  /** Follows a change on disk, as far as that loses nothing. */
  async refresh() {
    const { draft } = this;
    const stored = await this.#stored();
    if (draft !== this.draft || !stored) return this.#review();
    if (stored.text === this.#saved.text) this.draft = { ...stored, text: draft.text };
    else if (!this.#isEdited) return this.#load(stored, this.#saved.subject);
    else toast(`${draft.file} has changed on disk. Your edits are still here, and are not saved.`);
    return this.#review();
  }

  /** @returns {Promise<boolean>} Whether the draft is now in its file. */
  async save() {
    if (this.draft.readOnly) return false;
    try {
      const saved = await ask("save", this.draft);
      this.draft = { ...saved, text: this.draft.text };
      await this.#review();
      this.#saved = { subject: this.subject, text: saved.text };
      this.#showState();
      await set.refresh();
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.isConflict) return this.#settleConflict();
      throw error;
    }
  }

  /**
   * Adds a block at the end of the draft, and saves it.
   * @param {string} block
   */
  append(block) {
    const { text } = this.draft;
    this.editor.apply({ start: text.trimEnd().length, end: text.length, text: `\n\n${block}` });
    return this.save();
  }

  async #settleConflict() {
    const stored = await this.#stored();
    const body = [
      make("p", {}, `Nothing was saved. ${stored ? "This is what it holds now:" : "This card is not in it."}`),
      stored && make("pre", {}, stored.text),
    ];
    const [mine, theirs] = [stored ? "Replace it with mine" : "Add mine as a new card", "Use the file's"];
    const choice = await choose(`${this.draft.file} has changed on disk`, body, stored ? [theirs, mine] : [mine]);
    if (choice === theirs && stored) await this.#load(stored, this.#saved.subject);
    if (choice !== mine) return false;
    this.draft = { ...(stored ?? (await ask("new", null))), text: this.draft.text };
    return this.save();
  }

  /** The draft as its file has it now, if it has. */
  async #stored() {
    return this.#saved.subject && ask("open", this.#saved.subject).catch(() => null);
  }

  /**
   * @param {Draft} draft
   * @param {Review["subject"]} subject
   */
  async #load(draft, subject) {
    this.draft = draft;
    this.#saved = { subject: subject && { kind: subject.kind, name: subject.name }, text: draft.text };
    this.editor.load(draft);
    this.#showState();
    await this.#review();
  }

  /** @param {string} text */
  #edited(text) {
    this.draft = { ...this.draft, text };
    this.#showState();
    // A repair is an edit of the text that it was found in, so it cannot be offered for any other.
    for (const button of problemList.querySelectorAll("button")) button.disabled = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#review(), PAUSE_MILLISECONDS);
  }

  async #review() {
    const { draft } = this;
    const review = await ask("review", draft);
    if (draft.text !== this.draft.text) return;
    this.subject = review.subject;
    showReview(review, draft, this.editor);
    for (const listener of this.#listeners) listener();
  }

  #showState() {
    const isUnsaved = this.#isEdited || this.draft.original === "";
    const state = this.draft.readOnly
      ? "Read-only: `rift import` makes it editable"
      : isUnsaved
        ? "Not saved"
        : "Saved";
    fill(this.#fileName, this.draft.file);
    fill(this.#state, state);
    this.#save.disabled = this.draft.readOnly || !isUnsaved;
  }
}

export const openCard = new OpenCard();
