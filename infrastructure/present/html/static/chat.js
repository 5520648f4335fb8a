// Picking receipts out of pasted chat, by the same steps as logformat/chat.py.
// No pattern looks behind, which older iPhones cannot parse.

/** @typedef {{text: string, entry: number | null, code: string}} Receipt */
/** @typedef {[pattern: string, isCode: (groups: string[]) => boolean]} Shape */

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
const START = "(^|[^0-9a-z])", END = "(?![0-9a-z])";
// Not the tail of a time, a date or a dashed name.
const CLEAR_START = "(^|[^0-9a-z:./-]|(?:^|[^0-9])[:./]|(?:^|[^0-9a-z])-)";
const DASH = "\n?-\n?";
const WRAPPED_GROUP = "(?:[0-9a-z]\n?){3}[0-9a-z]";
const LOOSE_CODE = "((?:[0-9a-z]{4}[- \n]{0,3}){3}[0-9a-z]{4})";
const ALONE = new RegExp(`^(?:(?:([0-9]{1,9})[- \n]+)?([0-9a-f]{64})|([0-9]{1,9})[- \n]+${LOOSE_CODE})$`, "i");
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;
const ADDRESS = /https?:\/\/[!-~]+/gi;
const WORD = /^(?:[a-z]*[aeiouy][a-z]*|[0-9]+(?:am|pm|st|nd|rd|th)?|[0-9]*d(?:[0-9]+|f))$/i;

/** @param {string} text */
const blank = (text) => "\0".repeat(text.length);
/** The groups that are no word, number, hour or dice. @param {string[]} groups */
const oddOf = (groups) => groups.filter((group) => !WORD.test(group));
/** @param {string[]} groups */
const hasDigit = (groups) => /[0-9]/.test(groups.join(""));
/** @param {string[]} groups */
const isAsPrinted = (groups) => /^[0-9A-HJKMNP-TV-Z]+$/.test(groups.join("")) && /[A-Z]/.test(groups.join(""));
/** @param {string[]} groups */
const isDashedCode = (groups) => isAsPrinted(groups) || oddOf(groups).length >= 2 || hasDigit(oddOf(groups));
/** @param {string[]} groups */
const isSpacedSlip = (groups) => isAsPrinted(groups) && oddOf(groups).length >= 3;

/** Without its dashes, a code could be any four short words, or a hexadecimal id. @param {string[]} groups */
function isLooseCode(groups) {
  const odd = oddOf(groups), code = groups.join("");
  if (/^[0-9a-f]+$/i.test(code)) return false;
  return odd.length >= 3 || (hasDigit(odd) && (odd.length === 2 || !/[ilou]/i.test(code)));
}

/** @type {Shape} */
const DASHED = [`${START}([0-9]{1,9})((?:${DASH}${WRAPPED_GROUP}){4})`, isDashedCode];
// The surest first: a hash, a letter too many or too few, no dashes, a group lost, and a slip with no dashes.
/** @type {Shape[]} */
const OTHER_SHAPES = [
  [`${START}(?:([0-9]{1,9})-)?([0-9a-f]{64})`, () => true],
  [`${CLEAR_START}([0-9]{1,7})((?:${DASH}[0-9a-z]{3,5}){3}${DASH}[0-9a-z]{1,5})`, isDashedCode],
  [`${CLEAR_START}([0-9]{1,9})[- \n]{1,3}${LOOSE_CODE}`, isLooseCode],
  [`${CLEAR_START}([0-9]{1,7})((?:-[0-9a-z]{4}){3})`, isLooseCode],
  [`${CLEAR_START}([0-9]{1,7})((?: [0-9a-z]{3,5}){4})`, isSpacedSlip],
];

/** @param {string} code @returns {string[]} */
function groupsOf(code) {
  const groups = code.replace(/\n/g, "").match(/[^- ]+/g) ?? [];
  return groups.length >= 4 ? groups : groups.join("").match(/.{1,4}/g) ?? [];
}

/** @param {string} text @param {string | undefined} number @param {string} typed @returns {Receipt} */
function receiptOf(text, number, typed) {
  const code = groupsOf(typed).join("");
  return {
    text: text.replace(/\n/g, text.includes("-") ? "" : " "),
    entry: number ? Number(number) : null,
    code: code.length === 64 ? code.toLowerCase() : code.toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1"),
  };
}

/**
 * Notes each receipt of one shape under its place, and gives the text with those blanked out.
 * @param {Shape} shape @param {string} text @param {Map<number, Receipt>} found
 */
function take([source, isCode], text, found) {
  const pattern = new RegExp(source + END, "gi");
  let kept = "", done = 0;
  for (let match; (match = pattern.exec(text)); ) {
    const place = match.index + match[1].length, written = text.slice(place, pattern.lastIndex);
    if (isCode(groupsOf(match[3]))) {
      found.set(place, receiptOf(written, match[2], match[3]));
      kept += text.slice(done, place) + blank(written);
      done = pattern.lastIndex;
    } else {
      pattern.lastIndex = place + 1;
    }
  }
  return kept + text.slice(done);
}

/**
 * Each once, in order. One that is mangled is still picked out, so that it fails and is not skipped.
 * @param {string} chat @returns {Receipt[]}
 */
export function receiptsIn(chat) {
  let text = TIDYING.reduce((tidied, [pattern, plain]) => tidied.replace(pattern, plain), chat);
  const whole = ALONE.exec(text);
  const alone = whole && receiptOf(whole[0], whole[1] ?? whole[3], whole[2] ?? whole[4]);
  if (alone && (alone.text.includes("-") || oddOf(groupsOf(alone.text)).length)) return [alone];
  /** @type {Map<number, Receipt>} */
  const found = new Map();
  text = take(DASHED, text.replace(UUID, blank), found).replace(ADDRESS, blank);
  for (const shape of OTHER_SHAPES) text = take(shape, text, found);
  const distinct = new Map();
  for (const [, each] of [...found].sort(([one], [other]) => one - other)) {
    const key = `${each.entry} ${each.code}`;
    if (!distinct.has(key)) distinct.set(key, each);
  }
  return [...distinct.values()];
}
