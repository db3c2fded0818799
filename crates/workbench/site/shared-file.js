// The one file that a friend gets: the player's page, followed by blocks of data.
// A block is gzipped and in Base64, so nothing in a set can become markup or script.
/** @import { SharedSet } from "../page/script/types.js" */
import { fromBase64, toBase64 } from "../page/script/bytes.js";

/**
 * @param {string} page
 * @param {ArrayBuffer} program
 * @param {SharedSet} set
 */
export async function sharedFile(page, program, { name, files }) {
  const blocks = [await block("program", program), await block("set", JSON.stringify({ name, files }))];
  return new Blob([page, ...blocks], { type: "text/html" });
}

/**
 * @param {"program" | "set"} name
 * @param {BlobPart} contents
 */
async function block(name, contents) {
  const packed = await piped(contents, new CompressionStream("gzip")).blob();
  return `<script type="application/octet-stream" id="shared-${name}">${await toBase64(packed)}</script>\n`;
}

/**
 * Takes a block out of the open file.
 * @param {"program" | "set"} name
 */
export function unpacked(name) {
  const element = document.getElementById(`shared-${name}`);
  element?.remove();
  return piped(fromBase64(element?.textContent ?? ""), new DecompressionStream("gzip"));
}

/**
 * @param {BlobPart} contents
 * @param {GenericTransformStream} through
 */
function piped(contents, through) {
  return new Response(new Blob([contents]).stream().pipeThrough(through));
}
