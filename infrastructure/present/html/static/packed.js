// The data that a page carries, which a long one holds packed.
import { byId } from "./dom.js";

/** The text of a script element, unpacked if need be. @param {string} id */
export async function carried(id) {
  const block = byId(id, HTMLScriptElement);
  if (block.type !== "application/zlib") return block.text;
  const letters = atob(block.text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}
