// The hash chain and receipts, as docs/format.md gives them.
import { digest } from "./sha256.js";

const encoder = new TextEncoder();
const CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/**
 * The link of an entry. The lines are canonical already, so writing them back gives the stored bytes.
 * @param {Uint8Array | undefined} before @param {string} session @param {number} number
 * @param {[string, unknown][]} events
 */
export function link(before, session, number, events) {
  const texts = ["1", session, String(number), ...events.flatMap(([name, data]) => [name, JSON.stringify(data)])];
  return digest([before ?? new Uint8Array(32), ...texts.map((text) => encoder.encode(text))]);
}

/** @param {number} number @param {Uint8Array} link */
export function receipt(number, link) {
  const bits = Array.from(link.slice(0, 10), (byte) => byte.toString(2).padStart(8, "0")).join("");
  const code = bits.replace(/.{5}/g, (five) => CROCKFORD[parseInt(five, 2)]);
  return number + code.replace(/.{4}/g, "-$&");
}
