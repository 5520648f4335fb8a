// What each receipt says of a record, by the same steps as audit/verdicts.py.
import { link, receipt } from "./chain.js";
import { hex } from "./sha256.js";

/** @typedef {import("./chat.js").Receipt} Receipt */
/** @typedef {{entry: number, events: [string, any][], link: string, session?: string}} Line */
/** @typedef {{session: string, entry: number, link: string}} Parent */
/**
 * `links` are worked out from the events, and `claimed` are as written. Both are hexadecimal.
 * @typedef {{id: string, name: string, parent?: Parent, links: string[], claimed: string[], damage?: number}} Evening
 */
/** @typedef {{given: Receipt, verdict: string, evening?: Evening, entry?: number, altered?: Evening}} Judged */

const MOST_SLIPS = 4;

/** @param {Line[]} lines @returns {Evening[]} */
export function eveningsOf(lines) {
  /** @type {Evening[]} */
  const evenings = [];
  let last;
  for (const line of lines) {
    if (line.session) {
      const start = line.events[0]?.[1]?.said?.command;
      evenings.push({ id: line.session, name: start?.name ?? line.session, parent: start?.parent, links: [], claimed: [] });
      last = undefined;
    }
    const evening = evenings[evenings.length - 1], number = evening.links.length + 1;
    last = link(last, evening.id, number, line.events);
    evening.links.push(hex(last));
    evening.claimed.push(line.link);
    if (line.entry !== number || line.link !== evening.links[number - 1]) evening.damage ??= number;
  }
  return evenings;
}

/** @param {number} number @param {string} hash */
export const receiptFor = (number, hash) =>
  receipt(number, Uint8Array.from(hash.slice(0, 20).match(/../g) ?? [], (pair) => parseInt(pair, 16)));

/** What the receipt's code would be, for that hash. @param {Receipt} given @param {string} hash */
const spelling = (given, hash) => (given.code.length === 64 ? hash : receiptFor(0, hash).slice(1).replace(/-/g, ""));

/** @param {Receipt} given */
const isMangled = ({ code }) => code.length !== 64 && (code.length !== 16 || code.includes("U"));

/** The entry that it matches, or 0. @param {Receipt} given @param {string[]} hashes */
function place(given, hashes) {
  if (given.entry === null) return hashes.indexOf(given.code) + 1;
  const hash = hashes[given.entry - 1];
  return hash && spelling(given, hash) === given.code ? given.entry : 0;
}

/** How many letters must be added, dropped or changed. @param {string} one @param {string} other */
function edits(one, other) {
  let row = Array.from({ length: other.length + 1 }, (_, at) => at);
  [...one].forEach((letter, at) => {
    const above = row;
    row = [at + 1];
    [...other].forEach((theirs, i) => row.push(Math.min(row[i] + 1, above[i + 1] + 1, above[i] + Number(letter !== theirs))));
  });
  return row[other.length];
}

/** @type {WeakMap<Evening, Map<string, number>>} */
const numbering = new WeakMap();

/** Each entry's number, by its code and by its hash. @param {Evening} evening */
function numbersOf(evening) {
  let numbers = numbering.get(evening);
  if (!numbers) {
    numbering.set(evening, (numbers = new Map()));
    for (const [at, hash] of evening.links.entries()) {
      numbers.set(hash, at + 1).set(receiptFor(0, hash).slice(1).replace(/-/g, ""), at + 1);
    }
  }
  return numbers;
}

/** The entry that it would match, but for its number or a few letters, or 0. @param {Receipt} given @param {Evening} evening */
function nearPlace(given, evening) {
  const renumbered = numbersOf(evening).get(given.code);
  if (renumbered) return renumbered;
  if (given.entry === null) {
    const letters = [...given.code];
    return evening.links.findIndex((hash) => letters.filter((letter, at) => letter !== hash[at]).length <= MOST_SLIPS) + 1;
  }
  const hash = evening.links[given.entry - 1];
  return hash && edits(given.code, spelling(given, hash)) <= MOST_SLIPS ? given.entry : 0;
}

/** @param {Evening} evening @param {Evening[]} evenings */
const parentOf = (evening, evenings) => evenings.find((each) => each.id === evening.parent?.session);

/** The nearest earlier evening that does not end as the next one says it did. @param {Evening} evening @param {Evening[]} evenings */
export function alteredBefore(evening, evenings) {
  // Forged evenings can follow one another in a ring.
  for (let steps = evenings.length; steps > 0; steps--) {
    const before = parentOf(evening, evenings);
    if (!before || !evening.parent) break;
    if (before.links[evening.parent.entry - 1] !== evening.parent.link) return before;
    evening = before;
  }
  return undefined;
}

/** @param {Receipt} given @param {Evening[]} evenings @returns {Judged} */
function judgeOne(given, evenings) {
  for (const evening of evenings) {
    const entry = place(given, evening.links);
    if (!entry) continue;
    const altered = alteredBefore(evening, evenings);
    return { given, verdict: altered ? "earlier_changed" : "matches", evening, entry, altered };
  }
  for (const evening of evenings) {
    const entry = place(given, evening.claimed);
    if (entry) return { given, verdict: "changed", evening, entry };
  }
  for (const evening of evenings) {
    const { parent } = evening;
    if (!parent || (given.entry ?? parent.entry) !== parent.entry || spelling(given, parent.link) !== given.code) continue;
    const before = parentOf(evening, evenings);
    return { given, verdict: before ? "changed" : "other_evening", evening: before, entry: parent.entry };
  }
  for (const evening of evenings) {
    const entry = nearPlace(given, evening);
    if (entry) return { given, verdict: "slip", evening, entry };
  }
  if (isMangled(given)) return { given, verdict: "slip" };
  return { given, verdict: evenings.every(({ links }) => (given.entry ?? 0) > links.length) ? "past_end" : "changed" };
}

/**
 * A chat is in order, so what follows another evening's opening receipt, or leads to its closing one, is its.
 * That is a reading and no proof, since a rewritten evening looks the same. So it never passes.
 * @param {Judged[]} judged
 */
function withTheirEvenings(judged) {
  if (!judged.some(({ verdict }) => verdict === "matches")) return judged;
  const placed = [...judged];
  for (const isForwards of [true, false]) {
    let isElsewhere = false;
    for (const [at, each] of isForwards ? judged.entries() : [...judged.entries()].reverse()) {
      const isLost = !each.evening && (each.verdict === "changed" || each.verdict === "past_end");
      if (isForwards ? isLost && each.given.entry === 1 : each.verdict === "other_evening") isElsewhere = true;
      else if (each.evening || each.verdict === "other_evening") isElsewhere = false;
      if (isLost && isElsewhere) placed[at] = { ...each, verdict: "other_evening" };
    }
  }
  return placed;
}

/** @param {Receipt[]} receipts @param {Evening[]} evenings @returns {Judged[]} */
export function judge(receipts, evenings) {
  const judged = withTheirEvenings(receipts.map((given) => judgeOne(given, evenings)));
  const vouched = new Map();
  for (const { verdict, evening, entry } of judged) {
    if (verdict === "matches") vouched.set(evening, Math.max(vouched.get(evening) ?? 0, entry ?? 0));
  }
  /** Other receipts vouch for that entry in every evening that has one. @param {Judged} each */
  const isForeign = ({ verdict, evening, given: { entry } }) =>
    verdict === "changed" && !evening && entry
    && evenings.every((other) => other.links.length < entry || vouched.get(other) >= entry);
  return judged.map((each) => (isForeign(each) ? { ...each, verdict: "other_session" } : each));
}
