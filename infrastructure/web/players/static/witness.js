// The chain of each evening, from where this phone first saw it. All its tabs add to the one chain.

import { receipt } from "../../../present/html/static/chain.js";
import { check } from "./checks.js";
import { unhex } from "./joint.js";
import { warn } from "./notes.js";
import { allSent, keepSent, sentAs } from "./seat.js";
import { load, save } from "./store.js";
import { digest, hex } from "../../../present/html/static/sha256.js";

/** @typedef {{first: number, receipts: string[]}} History */
/**
 * @typedef {object} Known
 * @property {string} session
 * @property {string} link
 * @property {Record<number, string>} holders
 * @property {Record<number, string>} commitments
 * @property {[string, string[]][]} decks
 * @property {Record<string, number>} mine The entry for each request that this phone sent.
 * @property {Record<number, boolean>} [concerns] The calls for its seat, and the rolls that the GM made for it.
 * @property {Record<number, import("./checks.js").Check>} checks
 * @property {History[]} former Those that it saw before, and is no longer served.
 * @property {History | null} doubted One that the log being read again has yet to be compared with.
 */
/** @typedef {History & Known} Chain */
/**
 * @typedef {object} News
 * @property {string} session @property {number} after @property {string[]} records @property {boolean} more
 * @property {Record<string, string[]>} [decks] @property {Record<number, string>} [commitments] Both for a newcomer.
 */

const encoder = new TextEncoder();

/** @param {string} session @param {Partial<Chain>} given @returns {Chain} */
export const blank = (session, given = {}) => ({
  session, first: 1, receipts: [], link: "00".repeat(32), holders: {}, commitments: {}, decks: [], mine: {}, checks: {},
  former: [], doubted: null, ...given,
});

/** @param {string} session @returns {Chain | null} */
export function chainOf(session) {
  const fromFirstRelease = () => load(session)?.seen && blank(session, { doubted: { first: 1, receipts: load(session).seen } });
  return load(`chain:${session}`) ?? fromFirstRelease() ?? null;
}

/** @param {History} history */
export const lastEntry = (history) => history.first + history.receipts.length - 1;

/** @param {History | null} history */
export const lastReceipt = (history) => (history ? (history.receipts.at(-1) ?? "0") : undefined);

/** @param {History | null} history @param {string} given */
export const holds = (history, given) => history?.receipts[parseInt(given) - history.first] === given;

/** The name and the very bytes of each event. Parsing and writing them again could reorder keys. @param {string} line */
function eventsIn(line) {
  /** @type {[string, string][]} */
  const events = [];
  let depth = 0, start = 0, name = "";
  for (const { 0: token, index } of line.matchAll(/"(?:[^"\\]+|\\.)*"|[[\]{}]/g)) {
    if (token === "[" || token === "{") {
      if (++depth === 4) start = index;
    } else if (token === "]" || token === "}") {
      if (depth-- === 4) events.push([name, line.slice(start, index + 1)]);
    } else if (depth === 3) {
      name = JSON.parse(token);
    }
  }
  return events;
}

/** @param {Chain} chain @param {string} line */
function add(chain, line) {
  const entry = lastEntry(chain) + 1, claimed = JSON.parse(line).link, events = eventsIn(line);
  const texts = ["1", chain.session, String(entry), ...events.flat()];
  const isAnchor = entry === chain.first && entry > 1;
  if (!isAnchor && hex(digest([unhex(chain.link), ...texts.map((text) => encoder.encode(text))])) !== claimed) {
    warn(chain.session, "broken", { entry });
  }
  try {
    check(chain, entry, events.map(([name, data]) => [name, JSON.parse(data)]));
    if (entry === 1) checkParent(chain, JSON.parse(events[0][1]).said.command.parent);
  } catch {
    warn(chain.session, "broken", { entry });
  }
  chain.link = claimed;
  chain.receipts.push(receipt(entry, unhex(claimed)));
}

/** @param {Chain} chain @param {{session: string, entry: number, link: string} | undefined} parent */
function checkParent(chain, parent) {
  const before = parent && chainOf(parent.session), seen = before?.receipts[(parent?.entry ?? 0) - before.first];
  if (parent && seen && seen !== receipt(parent.entry, unhex(parent.link))) warn(chain.session, "parted", { receipt: seen });
}

/** @param {Chain} chain @param {History} seen */
function compare(chain, seen) {
  const differing = seen.receipts.find((each) => !holds(chain, each));
  chain.doubted = null;
  if (!differing) return;
  chain.former.push(seen);
  const entry = parseInt(differing), served = lastEntry(chain);
  if (entry > served) warn(chain.session, "shorter", { seen: lastEntry(seen), served });
  else warn(chain.session, "differs", { entry, receipt: differing });
}

/**
 * Takes in the answer to a request that named the last receipt of `known`.
 * @param {Chain | null} known @param {News} news @param {string} session
 * @param {string[]} answered The requests that the server had called recorded before it was asked.
 */
export function witness(known, news, session, answered) {
  const stored = chainOf(session);
  // Another tab got there first. The next request names its receipt, so that nothing goes unchecked.
  if (stored && lastReceipt(stored) !== lastReceipt(known)) return;
  let chain = known ?? blank(session, { first: news.after + 1, decks: Object.entries(news.decks ?? {}) });
  if (news.after !== lastEntry(chain)) {
    const doubted = chain.doubted ?? { first: chain.first, receipts: chain.receipts };
    chain = blank(session, { former: chain.former, doubted });
  }
  if (news.after === lastEntry(chain)) for (const line of news.records) add(chain, line);
  // They hold for the rolls to come. Of those already made, the server could say what it liked.
  if (!known) chain.commitments = { ...news.commitments, ...chain.commitments };
  const doubted = !news.more && chain.doubted;
  if (doubted) compare(chain, doubted);
  if (news.records.length || doubted) save(`chain:${session}`, chain);
  for (const { body } of allSent()) if (chain.mine[body.id]) keepSent(body.id, null);
  for (const id of news.more ? [] : answered) {
    const sent = sentAs(id);
    if (sent?.state !== "answered") continue;
    warn(session, "dropped", { line: sent.body.line ?? sent.body.who, id });
    keepSent(id, { ...sent, state: "refused" });
  }
}
