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

/** Without the punctuation around each, which a phone's keyboard may add unasked. @param {string} query */
const wordsIn = (query) => fold(query).split(/\s+/).map((word) => word.replace(/^[¿¡(]+|[.,;:!?)]+$/g, "")).filter(Boolean);

/** @param {string} query */
const bare = (query) => wordsIn(query).join(" ");

/** The number in "25", "#25" or "entry 25", if that is all of the query. @param {string} query */
export function numberIn(query) {
  const text = bare(query.replace(/#(?=\d)/, ""));
  const [digits] = /\d+/.exec(text) ?? [""];
  const spellings = [digits, bare(say("entry", { entry: digits }))];
  return digits && spellings.includes(text) ? Number(digits) : undefined;
}

/** A test for the entries that hold every word. A number is found whole, and as an entry's own. @param {string} query */
export function finder(query) {
  const number = numberIn(query);
  if (number !== undefined && bare(query) !== String(number)) return (/** @type {Entry} */ entry) => entry.number === number;
  const tests = wordsIn(query).map(wordFinder);
  const isNamed = nameFinder(query);
  return (/** @type {Entry} */ entry) => isNamed(entry) || tests.every((test) => test(entry));
}

/** A test for the entry that "ford 5" or "ford, entry 5" names. @param {string} query @returns {(entry: Entry) => boolean} */
function nameFinder(query) {
  const text = bare(query);
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  return ({ evening, number }) => {
    if (!numbers.includes(number)) return false;
    const start = `${bare(evening.dataset.name ?? "")} `;
    return text.startsWith(start) && numberIn(text.slice(start.length)) === number;
  };
}

/** @param {string} word @returns {(entry: Entry) => boolean} */
function wordFinder(word) {
  if (!/^\d+$/.test(word)) return (entry) => textOf(entry).includes(word);
  const whole = new RegExp(`(^|\\D)${word}(\\D|$)`);
  return (entry) => entry.number === Number(word) || whole.test(textOf(entry));
}
