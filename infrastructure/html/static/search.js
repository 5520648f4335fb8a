// Which entries a search finds, however its letters and marks were typed.
import { say } from "./words.js";

/** @typedef {import("./entries.js").Entry} Entry */

/**
 * The letters that Unicode does not take apart into a plain one and an accent.
 * @type {Record<string, string>}
 */
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ŧ: "t", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
const UNUSUAL = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/** @param {string} text */
const fold = (text) =>
  text
    .replace(/[‘’‚‛ʼʻ`´′]/g, "'")
    .replace(/[“”„«»"]/g, " ")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(UNUSUAL, (letter) => PLAIN[letter]);

/** @type {WeakMap<Entry, string>} */
const texts = new WeakMap();

/** @param {Entry} entry */
function textOf(entry) {
  const text = texts.get(entry) ?? fold(`${entry.line} ${entry.unseen}`);
  texts.set(entry, text);
  return text;
}

/** The number in "25", "#25" or "entry 25", if that is all of the query. @param {string} query */
export function numberIn(query) {
  const text = fold(query).trim();
  const [digits] = /\d+/.exec(text) ?? [""];
  const spellings = [digits, `#${digits}`, fold(say("entry", { entry: digits }))];
  return digits && spellings.includes(text) ? Number(digits) : undefined;
}

/** The anchor at the end of a pasted quotation, or of a link to somebody else's copy. @param {string} query */
export const anchorIn = (query) => /#((?:s\d+)?e\d+)\W*$/.exec(query)?.[1];

/** A test for the entries that hold every word. A number is found whole, and as an entry's own. @param {string} query */
export function finder(query) {
  const number = numberIn(query);
  if (number !== undefined && !/^\s*\d+\s*$/.test(query)) return (/** @type {Entry} */ entry) => entry.number === number;
  const tests = fold(query).split(/\s+/).filter(Boolean).map(wordFinder);
  return (/** @type {Entry} */ entry) => tests.every((test) => test(entry));
}

/** @param {string} word @returns {(entry: Entry) => boolean} */
function wordFinder(word) {
  if (!/^\d+$/.test(word)) return (entry) => textOf(entry).includes(word);
  const whole = new RegExp(`(^|\\D)${word}(\\D|$)`);
  return (entry) => entry.number === Number(word) || whole.test(textOf(entry));
}
