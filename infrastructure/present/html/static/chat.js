// Picking receipts out of pasted chat, by the same rule as logformat/chat.py.
// No pattern looks behind, which older iPhones cannot parse.

/** @typedef {{text: string, entry: number | null, code: string}} Receipt */

/** @type {[RegExp, string][]} */
const TIDYING = [
  [/[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, ""],
  [/[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]/g, "-"],
  [/\r\n?|[\u2028\u2029]/g, "\n"],
  [/[ \t\u00a0\u2000-\u200a\u202f\u3000]+/g, " "],
  [/ ?\n[ \n>]*/g, "\n"],
  [/[\\*_~`]{0,3}-[*_~`]{0,3}/g, "-"],
  [/^[ \n]|[ \n]$/g, ""],
];
const NUMBER = "([0-9]{1,9})", HASH = "([0-9a-f]{64})";
const GROUP = "(?:\n?-\n?[0-9a-z](?:\n?[0-9a-z]){3})";
const ONE_MISTYPED = [0, 1, 2, 3].map((at) => `${GROUP.repeat(at)}\n?-\n?[0-9a-z]{1,5}${GROUP.repeat(3 - at)}`).join("|");
const DASHED = `(${GROUP.repeat(4)}|${ONE_MISTYPED}|${GROUP.repeat(3)}(?!-[0-9a-z]))`;
const LOOSE = "((?:[0-9a-z]{4}[- \n]{0,3}){3}[0-9a-z]{4})";

const ADDRESS = /https?:\/\/[!-~]+/gi;
const AMONG_WORDS = new RegExp(`(?:^|[^0-9a-z])((?:${NUMBER}-)?${HASH}|${NUMBER}${DASHED})(?![0-9a-z])`, "gi");
const ALONE = new RegExp(`^((?:${NUMBER}[- \n]+)?${HASH}|${NUMBER}[- \n]+${LOOSE})$`, "i");

/** @param {string[]} found @returns {Receipt} */
function receiptOf([, text, beforeHash, hash, beforeCode, groups]) {
  const number = beforeHash ?? beforeCode;
  return {
    text: text.replace(/\n/g, text.includes("-") ? "" : " "),
    entry: number ? Number(number) : null,
    code: hash?.toLowerCase() ?? groups.replace(/[- \n]/g, "").toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1"),
  };
}

/** Each once, in order. Web addresses hold none. @param {string} chat @returns {Receipt[]} */
export function receiptsIn(chat) {
  const text = TIDYING.reduce((tidied, [pattern, plain]) => tidied.replace(pattern, plain), chat);
  const alone = ALONE.exec(text);
  if (alone) return [receiptOf(alone)];
  const distinct = new Map();
  for (const each of [...text.replace(ADDRESS, " ").matchAll(AMONG_WORDS)].map(receiptOf)) {
    const key = `${each.entry} ${each.code}`;
    if (!distinct.has(key)) distinct.set(key, each);
  }
  return [...distinct.values()];
}
