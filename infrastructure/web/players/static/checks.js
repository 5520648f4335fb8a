// What this phone checks in each entry: keys, faces, and whatever is done in its name.

import { checkable, drawsIn, facesOf, follow, unhex } from "./joint.js";
import { notify, warn, withdraw } from "./notes.js";
import { isOurs, ownSeat, sentAs } from "./seat.js";
import { hex, sha256 } from "../../../present/html/static/sha256.js";

/** @typedef {import("./joint.js").Fact} Fact */
/** @typedef {import("./witness.js").Chain} Chain */
/**
 * @typedef {object} Check
 * @property {"tick" | "ownTick" | "cross" | "unchecked"} verdict
 * @property {string[]} faces All that the entry drew.
 * @property {"all" | "some" | "more"} shows Whether a page pictures all of them, some, or an earlier roll's as well.
 */

const MOST_CHECKS = 500;

/** The character that this phone plays, or 0. @param {Chain | null} chain */
export function seatIn(chain) {
  const holder = ownSeat()?.holder;
  return Number(Object.entries(chain?.holders ?? {}).find(([, each]) => each === holder)?.[0] ?? 0);
}

/** @param {Chain} chain @param {number} entry @param {Fact[]} events */
export function check(chain, entry, events) {
  const all = events.map(unwrapped), restated = all.findIndex(([name]) => name === "entry.restated/1");
  const own = restated < 0 ? all : all.slice(0, restated), said = own[0][1].said;
  const before = seatIn(chain), promised = { ...chain.commitments };
  for (const fact of own) keepTrack(chain, fact);
  noteCorrections(chain, entry, all);
  if (before && !said.actor) noteGmsPart(chain, entry, own, before);
  for (const fact of all) noteChange(chain, fact);
  const who = seatIn(chain);
  if (before && !who) notify(chain.session, "unseated", { entry });
  if (who && !before) withdraw("unseated");
  const isOwn = Boolean(said.request && sentAs(said.request.id)) || (who > 0 && said.actor === who);
  const isAsSent = !isOwn || checkOwn(chain, entry, said, who);
  const dice = checkDice(chain, entry, own, promised);
  if (dice || !isAsSent) chain.checks[entry] = isAsSent && dice ? dice : { verdict: "cross", faces: [], shows: "more" };
  if (isOwn && chain.checks[entry]?.verdict === "tick") chain.checks[entry].verdict = "ownTick";
  if (isOwn && own.some(([name]) => name === "roll.spoiled/1")) notify(chain.session, "spoiled", { entry });
  delete chain.checks[entry - MOST_CHECKS];
}

/** @param {Fact} fact @returns {Fact} */
const unwrapped = ([name, data]) =>
  name === "rule.set/1" && data.name.includes("/") ? [data.name, JSON.parse(data.value)] : [name, data];

/** @param {Chain} chain @param {Fact} fact */
function keepTrack(chain, [name, data]) {
  if (name === "seat.taken/1") chain.holders[data.who] = data.holder;
  if (name === "seat.revoked/1") delete chain.holders[data.who];
  if (name === "keys.begun/1" || name === "key.used/1") chain.commitments[data.who] = data.commitment;
}

/** @param {Chain} chain @param {Fact} fact */
function noteChange(chain, [name, data]) {
  if (name === "deck.made/1") chain.decks.push([data.name, data.cards]);
  // Judged again, a roll may leave some of its faces out. Amended, it may have others.
  const shows = name === "entry.restated/1" && chain.checks[data.entry]?.shows;
  if (shows === "all") chain.checks[data.entry].shows = "some";
  if (shows === "more" || name === "entry.amended/1") delete chain.checks[data.entry];
}

/**
 * Tells of what entry `by` does to this phone's own. A roll can also be changed from afar, by a wound put in before it.
 * @param {Chain} chain @param {number} by @param {Fact[]} facts
 */
function noteCorrections(chain, by, facts) {
  const untold = new Set(Object.values(chain.mine));
  const rejudged = [];
  let restated = 0;
  /** @param {string} code @param {number} entry */
  const tell = (code, entry) => {
    const isOwn = untold.delete(entry);
    if (isOwn) notify(chain.session, code, { entry, by });
    return isOwn;
  };
  for (const fact of facts) {
    const [name, data] = fact;
    if (name === "entry.voided/1") tell("undone", data.entry);
    if (name === "entry.restored/1" && tell("restored", data.entry)) withdraw("undone", data.entry);
    if (name === "entry.voided/1") withdraw("restored", data.entry);
    if (name === "proposal.declined/1") tell("declined", data.entry);
    if (name === "entry.amended/1") tell("amended", data.entry);
    if (name === "roll.repeated/1" && !facts[0][1].said.actor) tell("repeated", data.entry);
    if (name === "entry.restated/1") restated = data.entry;
    if (drawsIn([fact]).length && untold.delete(restated)) rejudged.push(restated);
  }
  if (rejudged.length === 1) notify(chain.session, "rejudged", { entry: rejudged[0], by });
  if (rejudged.length > 1) notify(chain.session, "manyRejudged", { count: rejudged.length, by });
}

/**
 * Tells when the GM answers a call for this phone's character, or rules on a roll of theirs.
 * @param {Chain} chain @param {number} entry @param {Fact[]} facts @param {number} who
 */
function noteGmsPart(chain, entry, facts, who) {
  const { command, call } = facts[0][1].said, concerns = (chain.concerns ??= {});
  const rolledForUs = concerns[call] || drawsIn(facts).some(([, data]) => data.who === who);
  if (rolledForUs || (command.do === "ask" && command.by === who)) concerns[entry] = true;
  if (rolledForUs && call) notify(chain.session, "answered", { entry, call, by: entry });
  const ruled = facts.find(([name]) => name === "ruling.given/1")?.[1].entry;
  if (concerns[ruled] || Object.values(chain.mine).includes(ruled)) notify(chain.session, "ruled", { entry: ruled, by: entry });
}

/** @param {Chain} chain @param {number} entry @param {any} said @param {number} who */
function checkOwn(chain, entry, said, who) {
  const id = said.request?.id ?? "", sent = sentAs(id);
  const isGenuine = said.actor === who && isOurs(chain.session, { ...said.request, id }) && !chain.mine[id];
  if (sent || isGenuine) chain.mine[id] = entry;
  if (isGenuine && (!sent?.told || isAsTold(sent, entry, said))) return true;
  if (sent) warn(chain.session, "changed", { entry, line: sent.body.line ?? sent.body.who });
  else warn(chain.session, "forged", { entry });
  return false;
}

/** @param {import("./seat.js").Sent} sent @param {number} entry @param {any} said */
function isAsTold({ told, body }, entry, said) {
  // Entries that cross with a line can change how it is read, unless a plan holds it, and can lift a screen.
  const mayDiffer = told && entry > told.after + 1 && (!body.plan || told.command.do === "screened");
  return mayDiffer || JSON.stringify([said.command, said.call ?? null]) === JSON.stringify([told?.command, told?.call]);
}

/**
 * @param {Chain} chain @param {number} entry @param {Fact[]} facts @param {Chain["commitments"]} promised
 * @returns {Check | null}
 */
function checkDice(chain, entry, facts, promised) {
  const { actor, request, repeat } = facts[0][1].said, used = facts.find(([name]) => name === "key.used/1")?.[1];
  const draws = drawsIn(facts), joint = draws.filter(([, data]) => data.source === "joint");
  if (!used && !joint.length && !request?.bits) return null;
  const rolls = facts.filter(([, data]) => data.side?.faces).map(([, data]) => data.roll);
  const shows = repeat || rolls.some((roll) => roll !== entry) ? "more" : rolls.length === 1 && draws.length === 1 ? "all" : "some";
  /** @param {Check["verdict"]} verdict @returns {Check} */
  const as = (verdict) => ({ verdict, faces: draws.flatMap(facesOf), shows });
  const opened = used && used.who === actor && request?.bits && hex(sha256(unhex(used.key)));
  const isBeforeArrival = !promised[actor] && chain.first > 1;
  if (!opened || opened !== request.commitment || (opened !== promised[actor] && !isBeforeArrival)) {
    warn(chain.session, "key", { entry });
    return as("cross");
  }
  if (!draws.length && facts.some(([name]) => name === "roll.spoiled/1")) return null;
  const named = joint.find(([name]) => name === "cards.picked/1")?.[1].deck;
  const decks = named ? chain.decks.filter(([name]) => name === named).map(([, cards]) => cards) : [[]];
  const isWhole = joint.length > 0 && !draws.some(([, data]) => data.source === "generated");
  if (isWhole && decks.some((deck) => follow(joint, used.key, request.bits, deck))) {
    // A tick stands for every face, and for a promise that this phone saw. Typed faces could be anything.
    return isBeforeArrival || checkable(joint) < draws.length ? null : as("tick");
  }
  if (named && chain.first > 1) return as("unchecked");
  warn(chain.session, "faces", { entry });
  return as("cross");
}
