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

/** The receipt or whole hash in a pasted line, in its usual spelling, or null. @param {string} typed */
export function read(typed) {
  const text = typed.trim().replace(/[\s\u2010-\u2015\u2212-]+/g, "-");
  const hash = /\b[0-9a-f]{64}\b/i.exec(text);
  if (hash) return hash[0].toLowerCase();
  const found = /\b(\d{1,9})-((?:[0-9a-z]{4}-?){3}[0-9a-z]{4})\b/i.exec(text);
  if (!found) return null;
  const code = found[2].toUpperCase().replace(/-/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  return Number(found[1]) + code.replace(/.{4}/g, "-$&");
}
