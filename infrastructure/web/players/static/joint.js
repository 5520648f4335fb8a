// Joint dice, as docs/format.md gives them: the faces that a key and a player's bits must come to.

import { hex, sha256 } from "../../../present/html/static/sha256.js";

/** @typedef {[string, any]} Fact */
/** @typedef {(choices: number) => number} Pick */

const DRAWS = ["dice.rolled/1", "cards.drawn/1", "cards.picked/1", "card.picked/1"];
const NUMBER_CARDS = ["A", 2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap((rank) => Array.from("shdc", (suit) => rank + suit));
const SPAN = 1n << 256n;

/** @param {string} digits */
export const unhex = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {Uint8Array} key No longer than 64 bytes. @param {Uint8Array[]} parts */
export function hmac(key, ...parts) {
  /** @param {number} pad */
  const padded = (pad) => Uint8Array.from({ length: 64 }, (_, at) => (key[at] ?? 0) ^ pad);
  return sha256(padded(0x5c), sha256(padded(0x36), ...parts));
}

/** @param {Fact[]} facts */
export const drawsIn = (facts) => facts.filter(([name]) => DRAWS.includes(name));

/** @param {Fact} draw @returns {string[]} */
export const facesOf = ([, data]) => (data.faces ?? data.cards ?? (data.card ? [data.card] : [])).map(String);

/** @param {string} key @param {string} bits @returns {Pick} */
function stream(key, bits) {
  let position = 0;
  return (choices) => {
    const even = SPAN - (SPAN % BigInt(choices));
    for (;;) {
      const place = unhex((position++).toString(16).padStart(16, "0"));
      const number = BigInt(`0x${hex(hmac(unhex(key), unhex(bits), place))}`);
      if (number < even) return Number(number % BigInt(choices));
    }
  };
}

/** A card that was typed without its suit stands for the first of its rank. @param {string[]} left @param {string} card */
function take(left, card) {
  const at = left.includes(card) ? left.indexOf(card) : left.findIndex((each) => each.slice(0, -1) === card);
  if (at >= 0) left.splice(at, 1);
  return card;
}

/** @param {Fact} draw @param {Pick} pick @param {string[]} deck @returns {unknown[]} */
function redrawn([name, data], pick, deck) {
  /** @param {string} mask */
  const among = (mask) => deck.filter((_, at) => (BigInt(`0x${mask || 0}`) >> BigInt(at)) & 1n);
  if (name === "dice.rolled/1") {
    return data.dice.map((/** @type {number | "F"} */ die) => (die === "F" ? pick(3) - 1 : pick(die) + 1));
  }
  if (name === "card.picked/1") return [data.among[pick(data.among.length)]];
  const jokers = Array(data.deck.jokers ?? 0).fill("joker");
  let left = name === "cards.drawn/1" ? [...NUMBER_CARDS, ...(data.deck.faces ?? []), ...jokers] : among(data.left);
  for (const card of data.out ?? []) take(left, card);
  return data.cards.map(() => {
    if (!left.length) left = among(data.refill);
    return take(left, left[pick(left.length)]);
  });
}

/** How many come before any hidden dice. Where later faces begin is not known without those. @param {Fact[]} draws */
export function checkable(draws) {
  const hidden = draws.findIndex(([, data]) => data.dice?.length === 0);
  return hidden < 0 ? draws.length : hidden + 1;
}

/**
 * Whether the draws are those of this key and these bits.
 * @param {Fact[]} draws @param {string} key @param {string} bits @param {string[]} deck Any that they name.
 */
export function follow(draws, key, bits, deck) {
  const pick = stream(key, bits);
  try {
    return draws.slice(0, checkable(draws)).every((draw) => JSON.stringify(redrawn(draw, pick, deck).map(String)) === JSON.stringify(facesOf(draw)));
  } catch {
    return false;
  }
}
