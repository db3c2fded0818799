// Runs crates/wasm off the page's thread. It answers each message with one.
/** @import { Message, Reply } from "./compiler.js" */

/**
 * @typedef {Record<"input" | "open" | "put" | "remove" | "answer" | "read", (length: number) => number>
 *   & Record<"output_start" | "output_length" | "written" | "withdraw", () => number>
 *   & { memory: WebAssembly.Memory }} Exports
 */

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
    rift = /** @type {Exports} */ ((await WebAssembly.instantiate(message.program)).exports);
    call("open", message.name);
  } else if ("files" in message) {
    for (const [path, bytes] of message.files) call(bytes ? "put" : "remove", path, bytes);
  } else if ("withdraw" in message) {
    rift.withdraw();
  } else {
    const status = call("answer", message.route, encoder.encode(message.json));
    const text = decoder.decode(output());
    rift.written();
    /** @type {string[]} */
    const paths = JSON.parse(decoder.decode(output()));
    return { status, text, writes: new Map(paths.map((path) => [path, call("read", path) ? output() : null])) };
  }
}

/**
 * @param {"open" | "put" | "remove" | "answer" | "read"} name
 * @param {string} text
 * @param {Uint8Array | null} [bytes]
 */
function call(name, text, bytes) {
  const first = encoder.encode(text);
  const start = unsigned(rift.input(first.length + (bytes?.length ?? 0)));
  const memory = new Uint8Array(rift.memory.buffer);
  memory.set(first, start);
  memory.set(bytes ?? [], start + first.length);
  return rift[name](first.length);
}

function output() {
  return new Uint8Array(rift.memory.buffer, unsigned(rift.output_start()), rift.output_length()).slice();
}

/** @param {number} address */
function unsigned(address) {
  return address >>> 0;
}
