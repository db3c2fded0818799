// The page's end of one worker.

/** @typedef {Map<string, Uint8Array | null>} Changes Each file's new bytes, or null if it is gone. */
/** @typedef {{ status: number, text: string, writes: Changes }} Reply */
/**
 * @typedef {{ program: WebAssembly.Module, name: string }
 *   | { files: Changes }
 *   | { route: string, json: string }
 *   | { withdraw: true }} Message
 */

/** The worker is past use. */
export class Crash extends Error {}

// From memory, a worker can be started again with no network, and in a file on disk.
const WORKER = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** It takes one message at a time. */
export class Compiler {
  #worker = new Worker(WORKER);

  /**
   * @param {WebAssembly.Module} program
   * @param {string} name
   * @param {Changes} files
   */
  async open(program, name, files) {
    await this.#call({ program, name });
    await this.take(files);
  }

  /** @param {Changes} files */
  take(files) {
    return this.#call({ files });
  }

  /**
   * @param {string} route
   * @param {string} json
   */
  answer(route, json) {
    return this.#call({ route, json });
  }

  /** Takes back the writes of the last answer. */
  withdraw() {
    return this.#call({ withdraw: true });
  }

  stop() {
    this.#worker.terminate();
  }

  /**
   * @param {Message} message
   * @returns {Promise<Reply>}
   */
  #call(message) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => ("crash" in data ? reject(new Crash(data.crash)) : resolve(data.reply));
      this.#worker.onerror = (event) => reject(new Crash(event.message ?? "its worker did not start"));
      this.#worker.onmessageerror = () => reject(new Crash("its worker's reply was lost"));
      this.#worker.postMessage(message);
    });
  }
}
