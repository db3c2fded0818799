// Runs crates/wasm off the page's thread. It answers each message with one.
/** @import { Message, Reply } from "./compiler.js" */

/**
 * @typedef {Record<"input" | "put" | "remove" | "answer" | "read", (length: number) => number>
 *   & Record<"output_start" | "output_length" | "written" | "withdraw", () => number>
 *   & { open: (length: number, revision: bigint) => void, memory: WebAssembly.Memory }} Exports
 */

/** More than a worker can go through, so that the next one starts above it. */
const REVISIONS_TO_A_MILLISECOND = 1000n;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
/** @type {Exports} */
let rift;

self.onmessage = async (/** @type {MessageEvent<Message>} */ { data }) => {
  try {
    postMessage({ reply: await handle(data) });
  } catch (error) {
    // A panic has left its message as the output.
    postMessage({ crash: (error instanceof WebAssembly.RuntimeError && decoder.decode(output())) || String(error) });
  }
};

/**
 * @param {Message} message
 * @returns {Promise<Reply | undefined>}
 */
async function handle(message) {
  if ("program" in message) {
    rift = /** @type {Exports} */ (
      (await WebAssembly.instantiate(message.program, importsOf(message.program))).exports
    );
    rift.open(give(message.name), BigInt(Date.now()) * REVISIONS_TO_A_MILLISECOND);
  } else if ("files" in message) {
    for (const [path, bytes] of message.files) rift[bytes ? "put" : "remove"](give(path, bytes));
  } else if ("withdraw" in message) {
    rift.withdraw();
  } else {
    const status = rift.answer(give(message.route, encoder.encode(message.json)));
    const text = decoder.decode(output());
    rift.written();
    /** @type {string[]} */
    const paths = JSON.parse(decoder.decode(output()));
    return { status, text, writes: new Map(paths.map((path) => [path, rift.read(give(path)) ? output() : null])) };
  }
}

/**
 * Some libraries declare what they could ask of a browser. rift uses only the random seeds of their hash tables.
 * @param {WebAssembly.Module} program
 */
function importsOf(program) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  const fillAtRandom = (/** @type {number} */ start, /** @type {number} */ length) =>
    crypto.getRandomValues(new Uint8Array(rift.memory.buffer, unsigned(start), length));
  for (const { module, name } of WebAssembly.Module.imports(program)) {
    const refuse = () => {
      throw new Error(`it asked the browser for ${name}`);
    };
    imports[module] = { ...imports[module], [name]: name.includes("getRandomValues") ? fillAtRandom : refuse };
  }
  return imports;
}

/**
 * Fills the input, and gives the length of its text.
 * @param {string} text
 * @param {Uint8Array | null} [bytes]
 */
function give(text, bytes) {
  const first = encoder.encode(text);
  const start = unsigned(rift.input(first.length + (bytes?.length ?? 0)));
  const memory = new Uint8Array(rift.memory.buffer);
  memory.set(first, start);
  memory.set(bytes ?? [], start + first.length);
  return first.length;
}

function output() {
  return new Uint8Array(rift.memory.buffer, unsigned(rift.output_start()), rift.output_length()).slice();
}

/** @param {number} address */
function unsigned(address) {
  return address >>> 0;
}
