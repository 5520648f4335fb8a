// Following the table. A browser has few connections to share, so one tab waits for news and the others take its word.

import { byId } from "../../../present/html/static/dom.js";
import { seatIn } from "./checks.js";
import { noteLeftBehind, notify, warn } from "./notes.js";
import { allSent, ownSeat, random } from "./seat.js";
import { pause, request } from "./server.js";
import { campaign, load, onChange, save, session } from "./store.js";
import { blank, chainOf, holds, lastReceipt, witness } from "./witness.js";
import { say } from "../../../present/html/static/words.js";

/**
 * @typedef {object} Shown
 * @property {string} receipt @property {string} heading @property {boolean} play @property {boolean} whole
 * @property {[number, string][]} entries @property {number[]} cast @property {Record<string, string>} parts
 */
/** @typedef {import("./witness.js").News & Shown & {next: string | null, ended: boolean, left_behind: Record<string, string>}} View */

const WAIT = 8;
const tab = random(8);
const isEarlier = "earlier" in byId("top").dataset;
let shown = byId("top").dataset.receipt ?? "";
let shownFor = 0;
let asking = { stop: new AbortController(), isWaiting: false, isInterrupted: false };
let rouse = () => {};

/** @param {string} code */
function setStatus(code) {
  if (byId("status").className !== code) Object.assign(byId("status"), { className: code, textContent: say(code) });
}

/** @param {string} evening */
const answeredIn = (evening) =>
  allSent().filter(({ state, body }) => state === "answered" && body.session === evening).map(({ body }) => body.id);

function holdsTheLine() {
  const lease = load("lease");
  if (document.hidden || (lease && lease.tab !== tab && Math.abs(lease.at - Date.now()) < 1500 * WAIT)) return false;
  save("lease", { tab, at: Date.now() });
  return true;
}

function letGo() {
  if (load("lease")?.tab === tab) save("lease", null);
}

function askAtOnce() {
  asking.isInterrupted = true;
  asking.stop.abort();
  rouse();
}

/** The evenings since the one that this phone last saw, so that its chains have no gap. @param {string} evening */
async function catchUp(evening) {
  for (const done = new Set(); evening && evening !== session && !done.has(evening);) {
    const known = chainOf(evening) ?? blank(evening), answered = answeredIn(evening);
    const { data, refusal, retry } = await request("news", { session: evening, after: lastReceipt(known) });
    if (refusal?.code === "not-found") warn(session, "gone", { receipt: lastReceipt(known) });
    if (refusal) return;
    if (!data) {
      setStatus("offline");
      await pause(retry ?? 0);
      continue;
    }
    witness(known, data, evening, answered);
    if (data.more) continue;
    done.add(evening);
    evening = data.next;
  }
}

/** @param {(view: View, who: number) => Promise<void>} show */
export async function keepFollowing(show) {
  setStatus("connecting");
  // It is kept under both names, so that changing either one does not silence the witness.
  const names = [`at:${location.pathname}`, `at:${campaign}`];
  const before = isEarlier ? [] : Array.from(new Set(names.map(load))).filter((each) => each && each !== session);
  for (const evening of before) await catchUp(evening);
  let wasSeated = before.some((evening) => seatIn(chainOf(evening))), isLive = false;
  for (;;) {
    const known = chainOf(session) ?? (before.length || ownSeat() ? blank(session) : null);
    const who = isEarlier ? 0 : seatIn(known), answered = answeredIn(session);
    const isBehind = !isLive || who !== shownFor || shown !== lastReceipt(known) || answered.length > 0;
    const mine = (asking = { stop: new AbortController(), isWaiting: !isBehind && !isEarlier && holdsTheLine(), isInterrupted: false });
    const query = { session, after: lastReceipt(known), shown: who === shownFor ? shown : "", who, wait: mine.isWaiting ? WAIT : 0 };
    const { data, refusal, retry } = await request("view", query, { stop: mine.stop, patience: 4000 });
    /** @type {View | undefined} */
    const view = data;
    isLive = Boolean(view);
    if (!view) {
      if (mine.isInterrupted) continue;
      if (refusal?.code === "not-found" && known) warn(session, "gone", { receipt: lastReceipt(known) });
      setStatus(refusal ? "moved" : "offline");
      await rest(retry ?? 5000);
      continue;
    }
    witness(known, view, session, answered);
    if (view.more) continue;
    const chain = chainOf(session), was = shown;
    if (wasSeated && !seatIn(chain)) notify(session, "unseated", { entry: 1 });
    wasSeated = false;
    noteLeftBehind(view.left_behind);
    if (!isEarlier) for (const name of names) if (load(name) !== session) save(name, session);
    if (view.next && !isEarlier) return goToLatest();
    [shown, shownFor] = [view.receipt, who];
    await show(view, who);
    setStatus(view.ended ? "ended" : "live");
    const isDone = holds(chain, shown) && shown === lastReceipt(chain) && (isEarlier || seatIn(chain) === who);
    if (!isDone && shown === was) await pause(50);
    else if (isDone && (isEarlier || !holdsTheLine())) await rest(document.hidden || isEarlier ? 10000 : 2000);
  }
}

/** @param {number} milliseconds @returns {Promise<void>} */
function rest(milliseconds) {
  return new Promise((resolve) => {
    rouse = resolve;
    setTimeout(resolve, milliseconds);
  });
}

function goToLatest() {
  const address = new URL(location.href);
  for (const name of ["session", "before"]) address.searchParams.delete(name);
  history.replaceState(null, "", address.pathname + address.search);
  location.reload();
}

onChange(() => {
  const chain = chainOf(session), waiting = asking;
  if (chain && lastReceipt(chain) !== shown && byId("status").className !== "offline") rouse();
  if (!answeredIn(session).length) return;
  rouse();
  // A recorded line ends the wait by itself. One that was only said to be recorded would not.
  if (waiting.isWaiting) setTimeout(() => asking === waiting && askAtOnce(), 500);
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) letGo();
  else setStatus("connecting");
  askAtOnce();
});
addEventListener("pagehide", letGo);
addEventListener("online", askAtOnce);
addEventListener("offline", () => setStatus("offline"));
