// From a tap to its result: try the line, send it with fresh bits, and show the entry once this phone has checked it.

import { byId } from "../../../present/html/static/dom.js";
import { seatIn } from "./checks.js";
import { compose, composed, lacksTarget } from "./compose.js";
import { showKeypad } from "./keypad.js";
import { allSent, newSeat, ownSeat, random, send, sentAs, unanswered } from "./seat.js";
import { pause, request } from "./server.js";
import { session } from "./store.js";
import { copyOf } from "./story.js";
import { showTicks } from "./ticks.js";
import { chainOf, lastEntry, lastReceipt } from "./witness.js";
import { say } from "../../../present/html/static/words.js";

/** @typedef {import("./keypad.js").Faces} Faces */
/** @typedef {{line: string, command: any, call: number | null, plan: string, commitment: string, warnings: string[], after: number}} Trial */

export const SILENCE = 3000;
const dialog = byId("roller", HTMLDialogElement), problem = byId("problem"), progress = byId("progress");
/** What the dialog is open for. A reply that comes after it has moved on is dropped. */
let now = { kind: "", line: "", isBusy: false, awaited: "", entry: 0, shownAt: 0, doubts: "" };

/** @param {"compose" | "keypad" | "outcome"} step */
function showStep(step) {
  for (const id of ["compose", "keypad", "outcome"]) byId(id).hidden = id !== step;
  problem.textContent = "";
}

/** @param {string} text */
function showProgress(text) {
  showStep("outcome");
  Object.assign(progress, { textContent: text, className: "tumbling" });
  for (const id of ["result", "sequels"]) byId(id).replaceChildren();
  byId("done").hidden = true;
}

/** @param {string} text */
function showProblem(text) {
  if (!byId("outcome").hidden) showStep("compose");
  problem.textContent = text;
}

/** @param {DOMStringMap} tapped */
function begin(tapped) {
  now = { kind: tapped.kind ?? "", line: tapped.line ?? "", isBusy: false, awaited: "", entry: 0, shownAt: 0, doubts: "" };
  byId("doing").textContent = tapped.title ?? "";
  const first = compose(now.kind === "answer" ? { ...tapped, kind: "call" } : { ...tapped });
  showStep("compose");
  if (!dialog.open) dialog.showModal();
  first.focus();
  if (now.kind === "answer" || now.kind === "next") attempt(now.line, []);
}

/** Nothing is drawn or written by this. @param {string} line @param {Faces} faces */
async function attempt(line, faces) {
  const mine = now, chain = chainOf(session);
  if (mine.isBusy || !chain) return;
  if (unanswered().length) return showProblem(say("busy"));
  if (lacksTarget()) return showProblem(say("aimless"));
  mine.isBusy = true;
  if (!faces.length) showProgress(say("sending"));
  const body = { session, secret: ownSeat()?.secret, line, faces };
  let reply = await request("try", {}, { body });
  if (reply.retry) reply = await pause(reply.retry).then(() => request("try", {}, { body }));
  mine.isBusy = false;
  if (now !== mine || !dialog.open) return;
  const { data, refusal } = reply;
  if (!data) return showProblem(refusal?.error ?? say("unreachable"));
  const record = () => play({ ...data, after: lastEntry(chain) });
  if (!data.needs && !faces.length) return record();
  showStep("keypad");
  showKeypad({ faces, needs: data.needs ?? null, tryWith: (more) => attempt(line, more), record });
}

/** Bits go only against the commitment that this phone has from the log. @param {Trial} trial */
async function play({ line, command, call, plan, commitment, warnings, after }) {
  const mine = now;
  showProgress(say(plan ? "rolling" : "sending"));
  /** @param {import("./witness.js").Chain | null} chain */
  const isReady = (chain) => chain && (!plan || chain.commitments[seatIn(chain)] === commitment) && lastEntry(chain) >= (call ?? 0);
  for (let waited = 0; waited < SILENCE && !isReady(chainOf(session)); waited += 100) await pause(100);
  const chain = chainOf(session);
  if (now !== mine || !dialog.open) return;
  if (!isReady(chain)) return showProblem(say("stale"));
  if (unanswered().length) return showProblem(say("busy"));
  const dice = plan ? { commitment, plan, bits: random(32) } : {};
  mine.doubts = warnings.join(" ");
  expect(send("play", { line, receipt: lastReceipt(chain), ...dice }, { command, call, after }));
}

function takeSeat() {
  if (seatIn(chainOf(session))) return dialog.close();
  // A new secret would lose a seat that is granted and not yet seen.
  if (allSent().some(({ state, body }) => state !== "refused" && body.session === session)) return showProblem(say("busy"));
  showProgress(say("sending"));
  newSeat();
  expect(send("seat", { who: now.line, ...(now.kind === "pass" && { pass: composed() }) }));
}

/** @param {ReturnType<typeof send>} sending */
async function expect({ id, refusal }) {
  const mine = Object.assign(now, { awaited: id }), line = sentAs(id)?.body;
  const reason = await refusal;
  if (!reason || now !== mine) return;
  mine.awaited = "";
  showProblem(line?.bits ? say("refused", { line: line.line, reason }) : reason);
}

/** Called whenever the page or the chain has changed. @param {number} shown The last entry on the page. */
export async function showOutcome(shown) {
  const mine = now, entry = chainOf(session)?.mine[mine.awaited] ?? 0, sent = sentAs(mine.awaited);
  if (!dialog.open) return;
  if (entry && entry <= shown) {
    Object.assign(mine, { awaited: "", entry, shownAt: Date.now() });
    const copy = ["seat", "pass", "next"].includes(mine.kind) ? null : await copyOf(entry);
    if (now !== mine) return;
    if (!copy) return dialog.close();
    showStep("outcome");
    if (mine.kind === "line") byId("doing").textContent = composed();
    Object.assign(progress, { textContent: mine.doubts, className: "hint" });
    byId("result").replaceChildren(copy);
    showTicks(chainOf(session));
    byId("done").hidden = false;
    byId("done").focus();
  } else if (sent?.state === "refused" && !problem.textContent) {
    // The reason is in a notice or a warning, which this would hide.
    setTimeout(() => now === mine && mine.awaited && dialog.close());
  } else if (sent && Date.now() - sent.at > SILENCE) {
    progress.textContent = say("silent", { line: sent.body.line ?? sent.body.who });
  }
  if (!mine.entry) return;
  const sequels = Array.from(document.querySelectorAll(`#me .play[data-line$=" --on ${mine.entry}"], #me [data-sequel][data-line$=" ${mine.entry}"]`));
  if (mine.kind === "versus" || mine.kind === "area") sequels.push(...document.querySelectorAll("#summons [data-kind=next]"));
  const html = sequels.map((button) => button.outerHTML).join("");
  if (byId("sequels").innerHTML !== html) byId("sequels").innerHTML = html;
}

/** A result that has been seen gives way to a call or a turn. */
export function makeWay() {
  if (now.entry && !byId("sequels").querySelector(":not([data-sequel])") && Date.now() - now.shownAt > SILENCE) dialog.close();
}

/** A stat stands for the call that asks for it. @param {HTMLElement} button */
function orItsCall(button) {
  /** @param {string} [line] */
  const plain = (line) => line?.replaceAll('"', "").toLowerCase();
  const calls = Array.from(byId("summons").querySelectorAll("button"));
  return calls.find(({ dataset }) => dataset.standsFor && plain(dataset.standsFor) === plain(button.dataset.line)) ?? button;
}

/** The GM's QR code for a seat has its pass in the address, which is taken out again at once. */
export function usePass() {
  const given = new URLSearchParams(location.hash.slice(1)), pass = given.get("pass");
  if (!pass) return;
  history.replaceState(null, "", location.pathname + location.search);
  const seat = document.querySelector(`#choose:not([hidden]) [data-who="${Number(given.get("who"))}"]`);
  if (!(seat instanceof HTMLElement)) return;
  begin(seat.dataset);
  byId("words", HTMLInputElement).value = pass;
  byId("go").focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[data-kind]");
  if (button instanceof HTMLElement) begin(orItsCall(button).dataset);
  const isOutside = target === dialog && !now.awaited && !now.isBusy;
  if (isOutside || target === byId("done")) dialog.close();
});
byId("compose").addEventListener("submit", (event) => {
  event.preventDefault();
  if (now.kind === "seat" || now.kind === "pass") takeSeat();
  else attempt(composed(), []);
});
byId("real").addEventListener("click", () => byId("compose", HTMLFormElement).reportValidity() && attempt(composed(), [["", false]]));
byId("close").addEventListener("click", () => dialog.close());
