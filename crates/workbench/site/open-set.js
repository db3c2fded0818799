// The set that a tab has open. A worker answers the page's requests, and what it writes is stored before the page hears.
/** @import { Changes, Reply } from "./compiler.js" */
/** @import { Store } from "./store.js" */
import { Refusal } from "../page/script/refusal.js";
import { Compiler, Crash } from "./compiler.js";
import { failure, NOTHING } from "./store.js";

const STATUS = { done: 200, crashed: 500, notStored: 507 };

export class OpenSet {
  /** Whether it has changes that only this tab holds. */
  isUnstored = false;
  #name;
  #program;
  #store;
  #onTrouble;
  /** The set as it is saved, from which a worker can be started at any time. */
  #files;
  #version = NOTHING;
  /** @type {Compiler | undefined} */
  #compiler;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {object} source
   * @param {string} source.name
   * @param {WebAssembly.Module} source.program
   * @param {Store} [source.store] Without one, the set is `files` and lasts as long as the tab.
   * @param {Changes} [source.files]
   * @param {(message: string) => void} [source.onTrouble]
   */
  constructor({ name, program, store, files = new Map(), onTrouble = () => {} }) {
    this.#name = name;
    this.#program = program;
    this.#store = store;
    this.#files = files;
    this.#onTrouble = onTrouble;
  }

  /**
   * @param {string} route
   * @param {string} json
   */
  send(route, json) {
    return this.#inTurn(async () => {
      for (;;) {
        await this.#catchUp();
        const compiler = await this.#running();
        const reply = await compiler.answer(route, json);
        // If another tab wrote first, the request is answered again over what it wrote, and so sees any conflict.
        if (reply.writes.size === 0 || (await this.#keep(reply.writes, compiler))) return textOf(reply);
      }
    });
  }

  /**
   * A worker of its own leaves the first free to answer, and gives its memory back afterwards.
   * @param {string} route
   * @param {string} json
   */
  async sendAside(route, json) {
    const files = await this.#inTurn(() => this.#catchUp().then(() => new Map(this.#files)));
    const compiler = new Compiler();
    try {
      await compiler.open(this.#program, this.#name, files);
      return textOf(await compiler.answer(route, json));
    } catch (error) {
      throw error instanceof Crash ? refusalFor(error) : error;
    } finally {
      compiler.stop();
    }
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work).catch((error) => {
      if (!(error instanceof Crash)) throw error;
      this.#compiler?.stop();
      this.#compiler = undefined;
      throw refusalFor(error);
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #running() {
    if (!this.#compiler) {
      this.#compiler = new Compiler();
      await this.#compiler.open(this.#program, this.#name, this.#files);
    }
    return this.#compiler;
  }

  /** Takes what other tabs have stored. If the store is lost, this tab still has the set, and goes on with it. */
  async #catchUp() {
    if (!this.#store) return;
    const news = await this.#store.since(this.#name, this.#version).catch(failure);
    if (typeof news !== "object") {
      this.#store = undefined;
      this.isUnstored = true;
      const cause = news ?? "This set has been deleted from the browser";
      return this.#onTrouble(`${cause}. It now lasts only as long as this tab, so download it before you leave.`);
    }
    this.#version = news.version;
    this.#note(news.changes);
    if (news.changes.size > 0) await this.#compiler?.take(news.changes);
  }

  /**
   * Stores an answer's writes. Gives false if the set had changed meanwhile.
   * @param {Changes} writes
   * @param {Compiler} compiler
   */
  async #keep(writes, compiler) {
    const version = this.#store ? await this.#store.commit(this.#name, this.#version, writes).catch(failure) : NOTHING;
    if (typeof version !== "object") {
      await compiler.withdraw();
      if (version === undefined) return false;
      this.#onTrouble(`${version}. Your last change was not saved. Download the set, make room and try again.`);
      throw new Refusal(`${version}, so nothing was saved.`, STATUS.notStored);
    }
    this.#version = version;
    this.#note(writes);
    this.isUnstored = !this.#store;
    return true;
  }

  /** @param {Changes} changes */
  #note(changes) {
    for (const [path, bytes] of changes) {
      if (bytes) this.#files.set(path, bytes);
      else this.#files.delete(path);
    }
  }
}

/** @param {Reply} reply */
function textOf({ status, text }) {
  if (status !== STATUS.done) throw new Refusal(text, status);
  return text;
}

/** @param {Crash} crash */
function refusalFor(crash) {
  return new Refusal(
    `The compiler failed on this, and has been started again. Nothing is lost. (${crash.message})`,
    STATUS.crashed,
  );
}
