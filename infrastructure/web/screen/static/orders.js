// Sending orders, one at a time, and seeing each through its keypad and its questions.
import { byId } from "../../../present/html/static/dom.js";
import { morphChildren, parsed } from "./morph.js";
import { dismiss, showBeside, showLine, showProblem } from "./replies.js";
import { app, go, isHidden, refresh, request, set, view } from "./view.js";
import { say } from "../../../present/html/static/words.js";

/** @typedef {{line: string, [more: string]: unknown}} Order */
/** @typedef {{kind: string, line: string, html?: string, last?: number, new_side?: boolean, entry?: number, discreet?: boolean}} Answer */
/** @typedef {{face?: string, typed?: boolean, back?: boolean, draw?: boolean, agree?: boolean}} Choice */

const TRIES = 3;
const dialog = byId("asking", HTMLDialogElement);
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** What was chosen in the dialog and is not yet dealt with. Keys can be tapped faster than they are answered. */
const choices = /** @type {Choice[]} */ ([]);
let wake = () => {};
/** Until a click has begun in the dialog, one that comes is the second half of the double click that opened it. */
let isClickedIn = false;

/** A lost reply is asked for again under the same id, which the server records once. @param {Order} order @returns {Promise<Answer>} */
export async function send(order) {
  const id = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  const body = { session: app.dataset.session, seen: Number(app.dataset.last), ...order, id };
  for (let tried = 1; tried <= TRIES; tried++) {
    try {
      const response = await request("run", view, body);
      if (response.ok) return await response.json();
      throw new RangeError(await response.text());
    } catch (error) {
      if (error instanceof RangeError) throw error;
      await new Promise((resolve) => setTimeout(resolve, 200 * tried));
    }
  }
  throw new RangeError(say("unanswered"));
}

/** @param {Choice} choice */
function choose(choice) {
  choices.push(choice);
  wake();
}

/** Nothing, if the dialog is closed. @returns {Promise<Choice | undefined>} */
async function nextChoice() {
  while (dialog.open && !choices.length) await new Promise((resolve) => (wake = () => resolve(null)));
  return dialog.open ? choices.shift() : undefined;
}

/** @param {Answer} answer */
function ask(answer) {
  dismiss();
  morphChildren(dialog, parsed(answer.html ?? ""));
  if (!dialog.open || answer.kind === "question") isClickedIn = false;
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("input")?.focus();
}

/** The last answer to an order, or nothing if the GM called it off. @param {Order} first */
async function converse(first) {
  let answer = await send(first);
  /** @type {Answer[]} */
  const before = [];
  let agreed;
  while (answer.kind === "faces" || answer.kind === "question") {
    if (isHidden()) return undefined;
    ask(answer);
    /** @type {Answer | undefined} */
    let next;
    while (!next) {
      const choice = await nextChoice();
      if (!choice) return undefined;
      if (choice.back) {
        next = before.pop();
        continue;
      }
      if (choice.agree) agreed = answer.last;
      const { session, uploads, pressed } = first;
      const line = choice.draw ? answer.line.replace(/^(\S+\s+\S+)/, "$1 --draw") : answer.line;
      next = await send({ line, session, uploads, pressed, agreed, face: choice.face, new_side: answer.new_side });
      if (next.kind === "refused" && choice.face) {
        showBeside(byId("faces"), next.html ?? "");
        byId("face", HTMLInputElement).value ||= choice.typed ? choice.face : "";
        choices.length = 0;
        next = undefined;
      } else if (choice.face) before.push(answer);
    }
    answer = next;
  }
  return answer;
}

/** @param {Order} order @param {Element} cause @param {(answer: Answer) => void} then */
async function carryOut(order, cause, then) {
  const stays = cause.closest("#reply");
  let answer;
  try {
    answer = await converse(order);
  } catch (error) {
    showProblem(cause, error instanceof Error ? error.message : "");
  } finally {
    dialog.close();
    if (dialog.querySelector("#reply")) dismiss();
    choices.length = 0;
  }
  if (!answer) return;
  then(answer);
  if (answer.kind === "restate") return;
  showLine(answer.line, answer.kind);
  const html = answer.html?.trim();
  if (html) showBeside(answer.kind === "done" || stays ? null : cause, html);
  else if (!stays) dismiss();
  if (answer.entry) await go(`panel=entry&entry=${answer.entry}`, false);
  else await (answer.kind === "done" ? set(order.after ? "until=&after=" : "until=") : refresh());
  if (answer.kind === "done") document.getElementById("entries")?.scrollTo(0, 0);
}

/** An order may wait its turn, so it keeps the session and the Secret switch of the moment when it was given. */
const asItStands = () => ({ session: app.dataset.session, secret: view.has("secret") });

/**
 * `then` hears the last answer, unless the order was called off.
 * @param {Order} order @param {Element} cause @param {(answer: Answer) => void} then
 */
export function give(order, cause, then) {
  const given = { ...asItStands(), ...order };
  return inTurn(() => carryOut(given, cause, then));
}

/**
 * The page is drawn only after the last line, or after one that does not simply go through.
 * @param {string[]} lines @param {Element} cause
 */
export function giveAll(lines, cause) {
  const given = asItStands();
  return inTurn(async () => {
    for (const line of lines) {
      const answer = line === lines.at(-1) ? null : await send({ line, ...given }).catch(() => undefined);
      if (answer === undefined) return showProblem(cause, say("unanswered"));
      let isCalledOff = answer?.kind !== "done";
      if (isCalledOff) await carryOut({ line, ...given }, cause, () => (isCalledOff = false));
      if (isCalledOff) return;
    }
  });
}

/** @param {() => Promise<void>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

dialog.addEventListener("close", () => wake());
// The field is emptied at once, so that a second Enter sends nothing and the next face can be typed.
dialog.addEventListener("submit", () => {
  const field = byId("face", HTMLInputElement);
  const face = field.value.trim();
  field.value = "";
  if (face) choose({ face, typed: true });
});
dialog.addEventListener("click", (event) => {
  const data = event.target instanceof Element ? event.target.closest("button")?.dataset : undefined;
  isClickedIn ||= event.detail < 2;
  if (!data || !isClickedIn) return;
  if (data.digit) byId("face", HTMLInputElement).value += data.digit;
  else if (data.face) choose({ face: data.face });
  else if ("back" in data) choose({ back: true });
  else if ("draw" in data) choose({ draw: true });
  else if ("agree" in data && !choices.length) choose({ agree: true });
});
