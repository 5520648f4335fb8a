// The hash chain and receipts, as docs/format.md gives them.
// Browsers withhold crypto.subtle on plain HTTP over a LAN, so SHA-256 is worked out here.
"use strict";
const Chain = (() => {
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
  const START = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  const ROUNDS = Int32Array.from(primes, (prime) => fraction(Math.cbrt(prime)));
  const turn = (word, by) => (word >>> by) | (word << (32 - by));
  const schedule = new Int32Array(64);

  function compress(state, view, offset) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) {
        schedule[i] = view.getInt32(offset + 4 * i);
      } else {
        const x = schedule[i - 15], y = schedule[i - 2];
        schedule[i] = schedule[i - 16] + schedule[i - 7]
          + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      }
      const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + schedule[i];
      const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g; g = f; f = e; e = (d + one) | 0; d = c; c = b; b = a; a = (one + two) | 0;
    }
    return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
  }

  // SHA-256 of the parts, each behind its length.
  function digest(parts) {
    const length = parts.reduce((sum, part) => sum + 4 + part.length, 0);
    const bytes = new Uint8Array(Math.ceil((length + 9) / 64) * 64), view = new DataView(bytes.buffer);
    let at = 0;
    for (const part of parts) {
      view.setUint32(at, part.length);
      bytes.set(part, at + 4);
      at += 4 + part.length;
    }
    bytes[length] = 0x80;
    view.setUint32(bytes.length - 4, length * 8);
    let state = START;
    for (let offset = 0; offset < bytes.length; offset += 64) state = compress(state, view, offset);
    return Uint8Array.from({ length: 32 }, (_, i) => state[i >> 2] >>> (24 - 8 * (i & 3)));
  }

  const encoder = new TextEncoder();
  const CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  const hex = (link) => Array.from(link, (byte) => byte.toString(16).padStart(2, "0")).join("");

  // The link of entry `number`. The lines are canonical already, so writing them back gives the stored bytes.
  function link(before, session, number, events) {
    const texts = ["1", session, String(number), ...events.flatMap(([name, data]) => [name, JSON.stringify(data)])];
    return digest([before ?? new Uint8Array(32), ...texts.map((text) => encoder.encode(text))]);
  }

  function receipt(number, link) {
    const bits = Array.from(link.slice(0, 10), (byte) => byte.toString(2).padStart(8, "0")).join("");
    const code = bits.match(/.{5}/g).map((five) => CROCKFORD[parseInt(five, 2)]).join("");
    return [number, ...code.match(/.{4}/g)].join("-");
  }

  // The receipt or whole hash in a pasted line, in its usual spelling, or null.
  function read(typed) {
    const text = typed.trim().replace(/[\s\u2010-\u2015\u2212-]+/g, "-");
    const hash = /\b[0-9a-f]{64}\b/i.exec(text);
    if (hash) return hash[0].toLowerCase();
    const found = /\b(\d{1,9})-((?:[0-9a-z]{4}-?){3}[0-9a-z]{4})\b/i.exec(text);
    if (!found) return null;
    const code = found[2].toUpperCase().replace(/-/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
    return [Number(found[1]), ...code.match(/.{4}/g)].join("-");
  }

  return { link, receipt, read, hex };
})();

const byId = (id) => document.getElementById(id);
document.body.classList.add("scripted");
